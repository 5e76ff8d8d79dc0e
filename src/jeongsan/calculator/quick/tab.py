"""What a system puts on its quick tab: inputs, three results, and lines to paste. `layout` then places them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from jeongsan import limits
from jeongsan.calculator.battle.expressions import EMPTY, literal
from jeongsan.calculator.book import Calculator
from jeongsan.calculator.quick import inputs, wording
from jeongsan.calculator.quick.cells import RowGroup, TabCells
from jeongsan.calculator.quick.inputs import SIDES, Fighter, Input
from jeongsan.calculator.quick.sums import Sums
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Formulas
from jeongsan.engine.telling.plain import title_of
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.ratios import Ratio
from jeongsan.wording import Term, Text, say

Part = str | Sequence[str]  # of a line: a formula for text, or several


class Headline(NamedTuple):
    label: Term | Text
    formula: str


class QuickTab:
    """`fighters` can be picked by name, if the calculator has the roster.

    `labels` has the Korean of each name that the system's formulas use, other than its settings and its inputs.
    """

    def __init__(self, book: Calculator, fighters: Sequence[Fighter] = (), labels: Mapping[str, str] = {}) -> None:
        self.book, self.cells = book, TabCells(book.language)
        self.inputs: list[Input] = []
        self.tiles: list[Headline] = []
        self.lines: list[str] = []
        self.outcome = EMPTY  # what the top says when nothing is wrong or missing
        self.hints: list[Text] = [wording.HINT]
        self.mistakes: list[tuple[str, str]] = []  # those of no single input
        self.gaps: list[str] = []  # the tests of when a number isn't shown, since a rule can't be followed
        self.kept: list[str] = []  # cells that another tab reads
        self.picks: set[str] = set()  # cells that need only the one that they choose
        self.wanted: list[tuple[str, str]] = []

        settings = book.campaign.system.settings
        used = (each for field in settings if isinstance(field.kind, Formulas) for each in field.kind.uses)
        self.labels = {str(field.key): field.key for field in (*used, *settings)}
        self.labels |= {name: Term(name, korean) for name, korean in (wording.LABELS | dict(labels)).items()}
        self._fighters = _as_many_as_fit(fighters) if book.with_roster else []
        self.names, self._picked = zip(*map(self._ask_name, SIDES), strict=True)

    def _ask_name(self, side: int) -> tuple[str, str]:
        cells, names = self.cells, [str(each[terms.NAME]) for each in self._fighters]
        made = inputs.new_input(cells, terms.NAME, terms.NAME, side, wording.PICK_HELP if names else wording.NAME_HELP)
        self.inputs.append(made)
        self.kept.append(made.typed)
        if not names:
            return made.typed, ""
        made.options = cells.column(names)
        return made.typed, inputs.place_among(cells, made, [_names_of(each) for each in self._fighters])

    def sums(self, title: object = "", with_settings: bool = True) -> Sums:
        """An organiser's own formulas read no settings, and may use their names for something else."""
        return Sums(self.cells, self.book.settings if with_settings else {}, self.labels, title)

    # Inputs. One that no result depends on is left off the form.

    def ask(self, side: int, field: Field, when: str = "", blank: str = "") -> Ratio:
        """An input. Left blank, it is the picked fighter's value or else the field's default, or else it is asked for.

        `when` is a cell that is 1 if it can matter, and `blank` a formula in place of the default.
        """
        cells, language = self.cells, self.book.language
        self.labels.setdefault(field.key, field.key)
        default = inputs.written(field.kind, field.read(""), language)
        blank = blank or (cells.words(default) if default else "")
        listed = [inputs.written(field.kind, each.get(field.key), language) for each in self._fighters]
        if any(listed):
            picked, column = self._picked[side], cells.column(each or default for each in listed)
            blank = f'IF({picked}>0,INDEX({column},{picked})&"",{blank or EMPTY})'
        label = Term(*(title_of(field.key, each) for each in ("en", "ko")))
        made = inputs.new_input(cells, field.key, label, side, field.help, blank)
        made.when = when and f"{when}=1"
        self.inputs.append(made)
        return inputs.read(cells, made, field.kind)

    def input_of(self, value: Ratio) -> Input:
        return next(each for each in self.inputs if each.value == value.top)

    def entry(self, label: object, table: Sequence[Exact], place: str) -> Ratio:
        """A table's entry at a place, counted from 0."""
        bottom = lcm(*(each.denominator for each in table))
        column = self.cells.column(int(each * bottom) for each in table)
        return self.cells.fraction(label, Ratio(f"INDEX({column},{place}+1)", str(bottom)), [place], RowGroup.GIVEN)

    def want(self, cell: str, gate: str = "") -> None:
        """Has the inputs behind a cell asked for, in the order of these calls, while `gate` is a number."""
        self.wanted.append((cell, gate))

    def refuse(self, wrong: str, text: Text) -> None:
        """Shows a mistake while the cell `wrong` is 1."""
        self.mistakes.append((f"{wrong}=1", self.cells.words(text)))

    # Results.

    def show(
        self, label: Term | Text, cell: str | None, *instead: tuple[str, Text | Term], wanted: bool = True
    ) -> None:
        """Adds one of the three results. Each of `instead` is a test, and a word to show when it holds."""
        formula = cell or EMPTY
        for test, word in reversed(instead):
            formula = f"IF({test},{self.cells.words(word)},{formula})"
        self.tiles.append(Headline(label, formula))
        if cell and wanted:
            self.want(cell)

    def says(self, label: object, *parts: str, when: str = "") -> str:
        """A part of a line, like ` · attack 8+15 = 23`. It is left out if its last part is blank, or unless `when`."""
        cells, said = self.cells, say(label, self.book.language)
        text = "&".join([literal(f" · {said} " if parts else f" · {said}"), *parts])
        if parts:
            text = f'IF({parts[-1]}="","",{text})'
        return cells.plumbing(wording.IN_WORDS(what=label), f'IF({when},{text},"")' if when else text)

    def worked(self, label: object, sums: Sums, name: str, final: str = "") -> str:
        """A part of a line with a formula's working and, if it differs, the `final` number that it leads to."""
        working, (top, bottom) = sums.working(name), sums[name]
        if final and (final, "1") != (top, bottom):
            same = f"{final}={top}" if bottom == "1" else f"{final}*{bottom}={top}"
            changed = f'IF({same},{working},{working}&" → "&{final})'
            working = self.cells.step(wording.IN_WORDS(what=label), changed, [final, top], RowGroup.PLUMBING)
        return self.says(label, working)

    def hp_left(self, before: Ratio, after: Ratio, label: object = "HP") -> str:
        return self.says(label, before.top, '" → "', after.top)

    def line(self, ready: Sequence[str], *parts: Part) -> None:
        """Adds a line to paste, which appears once all of `ready` are numbers."""
        cells, label = self.cells, wording.NTH(what=wording.LINES, number=len(self.lines) + 1)
        once = cells.step(wording.CHECKED(what=label), "1", ready, RowGroup.PLUMBING)
        self.lines.append(cells.text(label, cells.joined(label, _flat(parts), once), once))

    def conclude(self, ready: str, *parts: Part) -> None:
        """Sets what the top says once the cell `ready` is a number."""
        text = self.cells.joined(wording.DAMAGE, _flat(parts), ready)
        self.outcome = self.cells.text(wording.IN_WORDS(what=wording.DAMAGE), f"MID({text},4,999)", ready)

    def needed(self) -> dict[Input, str]:
        """The inputs that the results wait for, each with the test of when they do.

        They are in the order to ask for them: as on the form, but each cell of dice before whatever only a later
        result needs.
        """
        gates: dict[Input, list[str]] = {}
        for cell, gate in self.wanted:
            reached = self.cells.reached_from([cell], self.picks)
            for each in self.inputs:
                if each.value in reached:
                    gates.setdefault(each, []).append(gate)
        dice_before = dict(zip(gates, accumulate((each.side is None for each in gates), initial=0), strict=False))
        in_order = sorted(gates, key=lambda each: (dice_before[each], each.side is None, self.inputs.index(each)))
        return {each: _while_any(gates[each]) for each in in_order}


def _while_any(gates: Sequence[str]) -> str:
    return "1" if "" in gates else f"COUNT({','.join(dict.fromkeys(gates))})>0"


def _flat(parts: Iterable[Part]) -> list[str]:
    return [each for part in parts for each in ([part] if isinstance(part, str) else part)]


def _names_of(fighter: Fighter) -> tuple[str, ...]:
    aliases = fighter.get(terms.ALIASES)
    return str(fighter[terms.NAME]), *(aliases if isinstance(aliases, tuple) else ())


def _as_many_as_fit(fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those whose names fit in the one cell where they are looked up. Anybody else's numbers are asked for."""
    lengths = accumulate(sum(2 * len(name) + 5 for name in _names_of(each)) for each in fighters)
    fitting = (each for each, length in zip(fighters, lengths, strict=True) if length <= limits.CALCULATOR_NAMES)
    return list(fitting)[: inputs.MOST_LISTED]
