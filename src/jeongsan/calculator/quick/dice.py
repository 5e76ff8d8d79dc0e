"""A yellow cell of dice: the faces that are typed in it, and the dice that an action takes from them."""

from collections.abc import Sequence
from functools import partial

from jeongsan.calculator.battle.expressions import literal
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.cells import RowGroup, TabCells
from jeongsan.calculator.quick.inputs import new_input
from jeongsan.calculator.quick.sums import Sums
from jeongsan.calculator.typed_dice import TypedDice
from jeongsan.engine.play.dice import notation
from jeongsan.formula import Formula
from jeongsan.formula.ratios import constant
from jeongsan.wording import Text

_WRONG = '"⚠"'  # in place of a face that its die lacks


class DiceCell:
    def __init__(self, cells: TabCells, label: Text) -> None:
        self.cells, self.label = cells, label
        self.input = new_input(cells, label.en, label, None, wording.DICE_HELP)
        self._typed = TypedDice(self.input.typed, partial(cells.plumbing, wording.PART(what=label)))
        self._count, self.is_wrong = self._typed.count, self._typed.is_wrong

    def face_after(self, skipped: str) -> str:
        """The cell of the face that comes after so many others."""
        known = constant(skipped)
        label = self.label if known is None else wording.NTH(what=self.label, number=known + 1)
        formula = f'IF({self._count}>{skipped},IFERROR({self._typed.face(skipped)},""),"")'
        return self.cells.step(wording.AS_TYPED(what=label), formula, [skipped], RowGroup.PLUMBING)

    def expect(self, most: str, enough: str, wanted: str, faces: Sequence[str]) -> None:
        """Checks the count and the `faces`. `wanted` is a formula for the dice's notation."""
        cells, made, label = self.cells, self.input, self.label
        to_roll = f"IF({most}=0,{cells.words(wording.NO_DICE)},{wanted})"
        made.beside = cells.step(wording.TO_ROLL, to_roll, [most], RowGroup.PLUMBING)

        def with_notation(text: Text) -> str:
            return f"{cells.words(text(what=label))}&{made.beside}"

        made.mistakes.append((self._typed.unreadable, cells.words(wording.NOT_DICE(what=label))))
        made.mistakes.append((f'IF({most}="",0,{self._count}>{most})', with_notation(wording.TOO_MANY_DICE)))
        if faces:
            wrong = cells.plumbing(wording.CHECKED(what=label), f"COUNTIF({faces[0]}:{faces[-1]},{_WRONG})", faces)
            made.mistakes.append((f"{wrong}>0", with_notation(wording.IMPOSSIBLE_FACE)))
        least = most if enough == most else f'IF({enough}="",{most},{enough})'
        made.missing = f'IF({most}="",0,{self._count}<{least})', with_notation(wording.TYPE_DICE)
        made.value = cells.step(
            wording.COMPLETE(what=label), f'IF({self._count}>={enough},1,"")', [enough], RowGroup.PLUMBING
        )

    def said(self, count: str) -> str:
        """The cell of a text such as ` dice: 8 15`, with the first so many faces."""
        word = literal(f" {wording.DICE.say(self.cells.language)}: ")
        text = f'IF({count}=0,"",{word}&{self._typed.first(count)})'
        return self.cells.step(wording.IN_WORDS(what=self.label), text, [count], RowGroup.PLUMBING)


class ActionRoll:
    """The dice of one action, in the order that they are typed."""

    def __init__(self, typed: DiceCell, sums: Sums) -> None:
        self._typed, self.sums = typed, sums
        self._dice: list[tuple[str, str]] = []  # each one's sides, and whether it is rolled
        self.faces: list[str] = []
        self.enough = ""  # the cell of how many will do, where the last of them may not be needed

    def take(self, label: object, sides: str, when: str = "1", faces: range | None = None) -> str:
        """The cell of the next die's face, which is 0 if it isn't rolled. It may show `faces`, or else 1 to `sides`."""
        typed = self._typed.face_after(self.count)
        is_wrong = f"OR({typed}<{faces[0]},{typed}>{faces[-1]})" if faces else self._typed.is_wrong(typed, sides)
        face = f'IF({typed}="","",IF({is_wrong},{_WRONG},{typed}))'
        formula = face if when == "1" else f"IF({when}=0,0,{face})"
        self._dice.append((sides, when))
        self.faces.append(self.sums.cells.step(label, formula, [self.sums.gate, sides, when], RowGroup.DICE))
        return self.faces[-1]

    def take_for(self, name: str, formula: Formula, when: str = "1") -> None:
        """Takes the dice of a formula, which becomes the name's."""
        self.sums.given[name] = formula
        self.sums.faces[name] = [
            self.take(f"{self.sums.label(name)} d{sides} ({number})", str(sides), when)
            for number, sides in enumerate(formula.sides, 1)
        ]

    @property
    def count(self) -> str:
        """How many have been taken so far."""
        unsure = [when for _, when in self._dice if when != "1"]
        sure = len(self._dice) - len(unsure)
        if not unsure:
            return str(sure)
        total = "+".join([*unsure, str(sure)] if sure else unsure)
        return self.sums.cells.step(wording.COUNT(what=self._typed.label), total, section=RowGroup.PLUMBING)

    @property
    def notation(self) -> str:
        """A formula for the dice as people write them."""
        if all(constant(sides) and when == "1" for sides, when in self._dice):
            return literal(notation([int(sides) for sides, _ in self._dice]))
        each = (f'"d"&{sides}&" "' if when == "1" else f'IF({when}=1,"d"&{sides}&" ","")' for sides, when in self._dice)
        label, cells = wording.IN_WORDS(what=self._typed.label), self.sums.cells
        return cells.text(label, f"TRIM({cells.joined(label, each)})", self.count)
