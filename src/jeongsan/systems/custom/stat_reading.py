"""Reads the stats that are derived or that conditions change, and finds the range of each of a fighter's numbers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.reading.own_formulas import read_formula, read_named_formula
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Setup
from jeongsan.formula import Formula
from jeongsan.formula.bounds import Bounds
from jeongsan.formula.change import SIGNS, split_change
from jeongsan.formula.grammar import quoted_words, tokens
from jeongsan.formula.word_table import WordTable
from jeongsan.own_rules import words as own
from jeongsan.own_rules.columns import classes_in, condition_rows
from jeongsan.own_rules.lexicon import ANY, merged_ranges
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.cell_problems import CellPlace, CellProblems
from jeongsan.systems.custom.declarations import lines_of, split_named
from jeongsan.systems.custom.procedure import WIDEST, ComputedStat, Cycle, dependency_order, range_of
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Complaint, Term, spelling_index, squash, suggestion

# The ranges of the further names that a reaction, and the setting `damage`, may use.
FROM_THE_ATTACK: dict[Term, Bounds] = {words.INCOMING: (0, limits.NUMBER), words.IS_CRITICAL: (0, 1)}
OF_THE_DAMAGE: dict[Term, Bounds] = {**FROM_THE_ATTACK, words.BLOCKED: (0, limits.NUMBER)}


class _StatFormula(NamedTuple):
    """The formula that derives a stat or, if it has a `condition`, that condition's change to the stat."""

    condition: str | None
    formula: Formula
    cell: CellPlace


class StatReader:
    def __init__(self, setup: Setup, problems: CellProblems) -> None:
        self.settings, self.problems = setup.settings, problems
        self.stats = Stats(setup.settings, classes_in(setup))
        self.items = [Term(table_row[terms.NAME]) for table_row in setup.items]
        self.condition_rows = condition_rows(setup)
        # What a formula of one fighter's own numbers may use.
        self.names = [*(Term(table_row[terms.NAME]) for table_row in self.condition_rows), *self.stats.names()]
        self.ranges = merged_ranges(
            dict.fromkeys(self.names, (0, 1)),
            {table_row[terms.NAME]: (0, table_row[own.STACKS]) for table_row in self.condition_rows},
            dict.fromkeys(self.items, ANY),
            self.stats.state_ranges(),
            self.stats.basic_ranges(),
        )
        self.computed_stats: dict[Term, ComputedStat] = {}
        self.equipment: list[str] = []  # the items that a derived stat counts

    def read(self) -> None:
        formulas = self._stat_formulas()
        if self.problems.found:
            return
        needs = {stat: _needed_by(stat, own_formulas) for stat, own_formulas in formulas.items()}
        try:
            order = dependency_order(needs)
        except Cycle as cycle:
            first, second = cycle.names[:2]
            at_fault = next(each for each in formulas[Term(first)] if second in each.formula.names)
            self.problems.report(*at_fault.cell, cycle.text)
            return
        self.equipment = [item for item in self.items if any(item in each for each in needs.values())]
        for pool in self.stats.pools:
            self._check_setting(pool.default)
        for stat in order:
            self._add_computed_stat(stat, formulas[stat])
        self.ranges |= {words.TARGET + name: each for name, each in self.ranges.items()}
        for key in (words.SPEED, words.SPEED_TIES, words.POINTS_PER_TURN, words.DECIDED_BY):
            self._check_setting(key)
        self._check_setting(words.DAMAGE, OF_THE_DAMAGE)

    def _stat_formulas(self) -> dict[Term, list[_StatFormula]]:
        settings, stats = self.settings, self.stats
        formulas: dict[Term, list[_StatFormula]] = {}
        derived = [(each.name, each.as_formula(), words.LOOKUPS) for each in stats.scales]
        derived += [(stat, text, words.DERIVED) for stat, text in stats.derived.items()]
        for stat, text, setting in derived:
            with self.problems.at(settings, setting):
                formula = read_named_formula(text, [*self.items, *self.names], words=self.quotable_classes(text))
                formulas[stat] = [_StatFormula(None, formula, (settings, setting))]
        for table_row in self.condition_rows:
            cell = table_row, words.FORMULAS
            with self.problems.at(*cell):
                for stat, change in map(self._read_stat_change, lines_of(table_row[words.FORMULAS] or "")):
                    formulas.setdefault(stat, []).append(_StatFormula(table_row[terms.NAME], change, cell))
        return formulas

    def _read_stat_change(self, line: str) -> tuple[Term, Formula]:
        """Reads `strength += 3`, a named formula such as `strength = 3`, or a formula that begins with its stat."""
        change = split_change(line)
        source = change.new_value if change and change.sign and change.has_equals else line
        changeable = [*self.stats.basic_ranges(), *(each.name for each in self.stats.scales), *self.stats.derived]
        name, text = split_named(source) or (tokens(source)[0].text, source)
        known = spelling_index(changeable).get(squash(name))
        if known is None:
            raise Complaint(wording.NOT_A_CHANGE(line=line[:60], names=changeable))
        if text[0] in SIGNS:  # `strength: +3` adds, but `strength = -3` could mean either
            if "=" in source.removesuffix(text):
                raise Complaint(wording.SET_OR_CHANGE(line=line[:60], change=f"{name} {text}"[:60]))
            text = f"{name.replace(' ', '_')} {text}"
        return known, read_formula(text, self.names, words=self.quotable_classes(text))

    def _add_computed_stat(self, name: Term, formulas: Sequence[_StatFormula]) -> None:
        """Adds the stat, with a range that holds whichever conditions are in force."""
        limit = next(((stat.low, stat.high) for stat in self.stats.numbers if stat.name == name), WIDEST)
        for condition, formula, cell in formulas:
            with self.problems.at(*cell):
                low, high = range_of(formula, self.ranges, limit)
                if condition:
                    low_without, high_without = self.ranges[name]
                    if self.ranges[condition][1] > 1:  # each stack moves it again, as far as its limit
                        low = limit[0] if low < low_without else low
                        high = limit[1] if high > high_without else high
                    low, high = min(low, low_without), max(high, high_without)
                self.ranges[name] = low, high
        derivation = None if formulas[0].condition else formulas[0].formula
        changes = [(each.condition, each.formula) for each in formulas if each.condition]
        self.computed_stats[name] = ComputedStat(derivation, changes, limit)

    def _check_setting(self, key: Term, further: Mapping[Term, Bounds] | None = None) -> None:
        """Reports a setting whose formula could divide by zero."""
        if isinstance(formula := self.settings[key], Formula):
            with self.problems.at(self.settings, key):
                self.quotable_classes(formula.source)
                if not set(formula.names) <= {*self.ranges, *(further or ())}:
                    raise Complaint(wording.NO_CLASSES)
                range_of(formula, merged_ranges(self.ranges, further or {}))

    def quotable_classes(self, text: str) -> WordTable | None:
        """The words that a formula of a fighter's own numbers may quote. Any other that it does quote is a mistake."""
        table, quoted = self.stats.class_words, quoted_words(text)
        for word in quoted:
            if table.number_of(word) is None:
                raise Complaint(wording.NOT_A_CLASS(word=word, hint=suggestion(word, table.words)))
        return table if quoted else None


def _needed_by(stat: Term, formulas: Iterable[_StatFormula]) -> list[str]:
    """The names that must be computed before a stat. A condition's change may read the stat itself."""
    return [name for each in formulas for name in each.formula.names if not each.condition or name != stat]
