"""The labelled rows below the quick tab's form, and its hidden lists.

A formula refers to a cell by a token, which becomes an address once the rows are laid out. A cell that nothing on the
form depends on is never written, so a rule that couldn't be followed leaves no trace in the file.

A number that isn't known yet is the empty text, and so is whatever is worked out from it.
"""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from jeongsan.calculator.battle.expressions import EMPTY, literal
from jeongsan.calculator.quick import wording
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.sheet import Computed
from jeongsan.wording import Language, Text, say

TOKEN = re.compile(r"\x01[0-9]+\x02")
LONGEST_PART = 90  # characters. A longer part of a formula gets a row of its own
VALUE, TOP, BOTTOM = 4, 6, 7  # the columns of a row's value and, if it may have a fraction, of that fraction
_LONGEST_LITERAL = 30


class RowGroup(IntEnum):
    """The rows are in this order."""

    GIVEN = 0
    DICE = 1
    STEPS = 2
    PLUMBING = 3


@dataclass(eq=False)
class LabelledRow:
    section: RowGroup
    label: str


@dataclass(eq=False)
class TabCell:
    """A cell of a labelled row or, with no row, a range of cells that the layout places."""

    content: Computed | int | str | tuple[object, ...] | None
    row: LabelledRow | None = None
    column: int = VALUE
    also: Sequence[str] = ()  # the cells within a range that its formula names only by its ends


class TabCells:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.all: dict[str, TabCell] = {}
        self.as_words: dict[str, str] = {}  # for a number that stands for a word, such as a class: that word
        self._known: dict[object, str] = {}

    def add(self, cell: TabCell) -> str:
        self.all[token := f"\x01{len(self.all)}\x02"] = cell
        return token

    def put(self, section: RowGroup, label: object, content: Computed | int | str, also: Sequence[str] = ()) -> str:
        """A row of its own for a value or a formula. Equal ones share a row."""
        key = section, say(label, self.language), content
        if key not in self._known:
            self._known[key] = self.add(TabCell(content, LabelledRow(*key[:2]), also=also))
        return self._known[key]

    def plumbing(self, label: object, formula: str, also: Sequence[str] = ()) -> str:
        return self.put(RowGroup.PLUMBING, label, Computed(formula), also)

    def column(self, values: Iterable[object]) -> str:
        """The range of a hidden list."""
        key = tuple(values)
        if key not in self._known:
            self._known[key] = self.add(TabCell(key))
        return self._known[key]

    # Numbers.

    def unknown(self) -> Ratio:
        """A number that is always blank."""
        return Ratio(self.plumbing(wording.UNKNOWN, EMPTY))

    def guarded(self, formula: str, needs: Iterable[str] | None = None) -> Computed:
        """A formula that is blank until the cells that it `needs`, which are usually all that it reads, are numbers."""
        tokens = dict.fromkeys(TOKEN.findall(formula if needs is None else "".join(needs)))
        unsure = [each for each in tokens if isinstance(self.all[each].content, Computed)]
        return Computed(f'IF(COUNT({",".join(unsure)})={len(unsure)},{formula},"")' if unsure else formula)

    def step(
        self, label: object, formula: str, needs: Iterable[str] | None = None, section: RowGroup = RowGroup.STEPS
    ) -> str:
        return self.put(section, label, self.guarded(formula, needs))

    def part_of_fraction(self, label: object, formula: str) -> str:
        token = self.step(wording.PART(what=label), formula)
        self.all[token].column = TOP
        return token

    def fraction(
        self, label: object, ratio: Ratio, needs: Sequence[str] | None = None, section: RowGroup = RowGroup.STEPS
    ) -> Ratio:
        """A row for a number that may have a fraction. Its decimal value is only there to be read."""
        if ratio.bottom == "1":
            return Ratio(self.step(label, ratio.top, needs, section))
        row, needs = LabelledRow(section, say(label, self.language)), ratio if needs is None else needs
        fixed = constant(ratio.bottom)
        bottom = self.add(TabCell(fixed or self.guarded(ratio.bottom, needs), row, BOTTOM))
        top = self.add(TabCell(self.guarded(ratio.top, needs), row, TOP))
        self.all[top].also = [bottom, self.add(TabCell(self.guarded(f"{top}/{bottom}"), row))]
        return Ratio(top, ratio.bottom if fixed else bottom)

    # Text.

    def words(self, text: object) -> str:
        """Fixed text, for a formula."""
        said = say(text, self.language)
        return literal(said) if len(said) <= _LONGEST_LITERAL else self.put(RowGroup.PLUMBING, wording.MESSAGE, said)

    def joined(self, label: object, parts: Iterable[str], once: str = "") -> str:
        """A formula that joins text formulas. Each long run gets a row, which is blank until the cell `once` isn't."""
        runs = [""]
        for part in parts:
            if part != EMPTY:
                if runs[-1] and len(runs[-1]) + len(part) > LONGEST_PART:
                    runs.append("")
                runs[-1] += f"&{part}" if runs[-1] else part
        if len(runs) == 1 and len(runs[0]) <= LONGEST_PART:
            return runs[0] or EMPTY
        return self.joined(label, [self.text(wording.PART(what=label), run, once) for run in runs], once)

    def text(self, label: Text, formula: str, once: str = "") -> str:
        """A row of text. It may belong to a branch that isn't taken, and whose numbers are blank."""
        return self.plumbing(label, f'IF({once}="","",IFERROR({formula},""))' if once else formula)

    # What depends on what.

    def reached_from(self, formulas: Iterable[str], stop: Container[str] = ()) -> set[str]:
        """Every cell that the formulas depend on, without looking beyond those in `stop`."""
        reached: set[str] = set()
        waiting = TOKEN.findall("".join(formulas))
        while waiting:
            if (token := waiting.pop()) not in reached:
                reached.add(token)
                cell = self.all[token]
                if token not in stop:
                    waiting += cell.also
                    waiting += TOKEN.findall(cell.content.formula) if isinstance(cell.content, Computed) else ()
        return reached
