"""One side's choice of action. Every action has rows of its own, and the results are picked from the chosen one's."""

from collections.abc import Sequence
from math import lcm

from jeongsan.calculator.battle.expressions import EMPTY
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.cells import RowGroup
from jeongsan.calculator.quick.dice import ActionRoll, DiceCell
from jeongsan.calculator.quick.sums import Sums
from jeongsan.calculator.quick.tab import QuickTab
from jeongsan.engine.schema.kinds import Choice, Field
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.wording import Term, Text

MOST_ACTIONS = 60  # in one list


class ActionChoice:
    """The actions that a side may choose among, with the `sums` and the `rolls` of each, and a cell for their dice.

    With a `due` cell, they act only while that is 1. A blank choice is the first, or what the formula `blank` gives.
    """

    def __init__(
        self, tab: QuickTab, side: int, dice: Text, names: Sequence[Term], due: str = "1", blank: str = ""
    ) -> None:
        self.tab, self.side, self._names, self._due = tab, side, names, due
        self.place = "0"  # of the chosen one, from 0
        if len(names) > 1:
            field = Field(wording.ACTION, Choice(*names), wording.ACTION_HELP, str(names[0]))
            self.place = tab.ask(side, field, blank=blank).top
        self._needs = [self.place, due]
        self.sums = [tab.sums(name if len(names) > 1 else wording.SIDES[side]) for name in names]
        for place, (name, sums) in enumerate(zip(names, self.sums, strict=True)):
            if tests := [
                f"{cell}={wanted}" for cell, wanted in ((self.place, place), (due, 1)) if not cell.isdecimal()
            ]:
                sums.gate = tab.cells.step(wording.CHOSEN(what=name), f'IF(AND({",".join(tests)}),1,"")')
        self._dice = DiceCell(tab.cells, dice)
        self.rolls = [ActionRoll(self._dice, sums) for sums in self.sums]

    def roll_for_all(self, sums: Sums) -> ActionRoll:
        """Has every action take the same dice."""
        self.rolls = [ActionRoll(self._dice, sums)]
        return self.rolls[0]

    # The chosen action's results.

    def pick(self, label: object, values: Sequence[Ratio | None]) -> Ratio:
        """The chosen action's value, or 0 if they aren't due. Where it is None, it is blank and the tab says why."""
        bottoms = [constant(each.bottom) if each else 1 for each in values]
        if all(bottoms):
            common = lcm(*filter(None, bottoms))
            tops, bottom = [self._top_over(common, label, each) if each else EMPTY for each in values], str(common)
        else:
            tops = [each.top if each else EMPTY for each in values]
            bottom = self._chosen([each.bottom if each else "1" for each in values], "1")
        picked = self.tab.cells.fraction(label, Ratio(self._chosen(tops, "0"), bottom), self._needs)
        self.tab.picks.update(picked)
        self.tab.want("".join(self._needs))
        for value, sums in zip(values, self.sums, strict=True):
            if value:
                self.tab.want(value.top, sums.gate)
            else:
                self.tab.gaps.append(f"{sums.gate}=1" if sums.gate else "1")
        return picked

    def _top_over(self, bottom: int, label: object, value: Ratio) -> str:
        factor = bottom // int(value.bottom)
        return value.top if factor == 1 else self.tab.cells.part_of_fraction(label, f"{value.top}*{factor}")

    def pick_named(self, label: object, name: str) -> Ratio:
        """Picks each action's own formula of this name, or 0 if it has none."""
        return self.pick(label, [each.if_followed(name) if name in each.given else Ratio("0") for each in self.sums])

    def pick_text(self, label: object, texts: Sequence[str]) -> str:
        return self.tab.cells.step(label, self._chosen(texts, EMPTY), self._needs, RowGroup.PLUMBING)

    def pick_word(self, label: object, words: Sequence[Term]) -> str:
        cells = self.tab.cells
        if len(set(words)) == 1:
            return cells.words(words[0])
        listed = cells.column(each.say(cells.language) for each in words)
        return cells.step(label, f"INDEX({listed},{self.place}+1)", [self.place], RowGroup.PLUMBING)

    def _chosen(self, options: Sequence[str], otherwise: str) -> str:
        chosen = options[0] if len(set(options)) == 1 else f"CHOOSE({self.place}+1,{','.join(options)})"
        return chosen if self._due == "1" else f"IF({self._due}=1,{chosen},{otherwise})"

    # The line to paste.

    def command(self, target: str = EMPTY, value: str = EMPTY) -> list[str]:
        """The start of a line, as the log reads it: `[attack/Sea] dice: 8 15`. Call it once all the dice are taken."""
        rolls, dice = self.rolls, self._dice

        def picked(counts: Sequence[str]) -> str:
            label = wording.COUNT(what=wording.TO_ROLL)
            return self.tab.cells.step(label, self._chosen(counts, "0"), self._needs, RowGroup.PLUMBING)

        most, enough = picked([each.count for each in rolls]), picked([each.enough or each.count for each in rolls])
        wanted = self._chosen([each.notation for each in rolls], EMPTY)
        dice.expect(most, enough, wanted, [face for each in rolls for face in each.faces])
        self.tab.inputs.append(dice.input)
        self.tab.want(dice.input.value)

        parts = ['"["', self.pick_word(wording.ACTION, self._names)]
        if value != EMPTY:
            parts.append(f'IF({target}&{value}="","","/"&{target})&IF({value}="","","/"&{value})')
        elif target != EMPTY:
            parts.append(f'IF({target}="","","/"&{target})')
        return [*parts, '"]"', dice.said(enough)]

    @property
    def ready(self) -> list[str]:
        """The cells that are numbers once they are due and their dice are typed."""
        label, due = wording.DUE(what=self._dice.label), f'IF({self._due}=1,1,"")'
        is_due = [] if self._due == "1" else [self.tab.cells.step(label, due, section=RowGroup.PLUMBING)]
        return [self._dice.input.value, *is_due]
