"""Reads the rows of the skills and items as conditions, actions and reactions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.reading.names import Names
from jeongsan.engine.reading.own_formulas import check_test, read_amount, read_formula, read_named_formula, read_test
from jeongsan.engine.reading.own_messages import read_message
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.formula import Formula
from jeongsan.formula.bounds import Bounds
from jeongsan.own_rules import words as own
from jeongsan.own_rules.conditions import Definition
from jeongsan.own_rules.lexicon import ANY, Lexicon, Quantity, merged_ranges
from jeongsan.own_rules.reading import PARTIES, RuleReader, given_by
from jeongsan.own_rules.rule import OwnRule
from jeongsan.own_rules.script import NOT_ABOVE
from jeongsan.replies.index import index_of
from jeongsan.systems.custom import advice, tables, wording
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.cell_problems import CellProblems
from jeongsan.systems.custom.declarations import TWICE, read_named
from jeongsan.systems.custom.procedure import Cycle, Procedure, range_of
from jeongsan.systems.custom.rulebook import CustomCondition, OwnAction
from jeongsan.systems.custom.stat_reading import FROM_THE_ATTACK, StatReader
from jeongsan.wording import Complaint, Term, Text, fold, squash

_MESSAGES = (words.ON_SUCCESS, words.ON_FAILURE, words.ON_CRITICAL)
_RULE_COLUMNS = (own.REQUIRES, own.CHANGES, own.PREFERS, own.TARGET_WEIGHT)  # which `RuleReader` reads
_WITH_AN_ENEMY = (own.HIT, own.ATTACKED, own.HURT, own.FALL, own.ENEMY_MOVES)  # moments that may give one
_OF_EVERY_CHANGE: dict[Term, Bounds] = {own.DAMAGE: ANY, words.IS_CRITICAL: (0, 1)}  # further names in `changes`


class _CellText(NamedTuple):
    """A formula or a message as typed, and the cell that it is in."""

    text: str
    table_row: TableRow
    column: Term


class SkillReader:
    """Call `gather` for each row, and then `read_actions` and `read_reactions`, once `numbers` has been read."""

    def __init__(self, setup: Setup, numbers: StatReader, problems: CellProblems) -> None:
        self.setup, self.numbers, self.problems = setup, numbers, problems
        self.table_rows = {table_row[terms.NAME]: table_row for table_row in (*setup.skills, *setup.items)}
        self.both_fighters = [*numbers.names, *map(words.of_target, numbers.names)]
        self.conditions: dict[str, CustomCondition] = {}
        self.actions: dict[str, OwnAction] = {}
        self.rules: dict[str, OwnRule] = {name: OwnRule(name) for name in numbers.items}
        self._texts: dict[str, dict[Term, _CellText]] = {}  # each row's formulas and messages
        self._of_attacks: dict[Term, Bounds] = {}  # the ranges of attacks' named formulas, which reactions may read

    def _rows(self, *effects: Term) -> list[TableRow]:
        return [table_row for table_row in self.table_rows.values() if table_row[terms.EFFECT] in effects]

    def gather(self, table_row: TableRow) -> None:
        """Collects a row's formulas and messages. Those that it lacks come from the row that it is `like`."""
        like, used = table_row[words.LIKE], tables.USED_BY[table_row[terms.EFFECT]]
        if like and like not in self._texts:
            self.problems.report(table_row, words.LIKE, NOT_ABOVE(name=like))
        sources = {name: each for name, each in self._texts.get(like, {}).items() if each.column in used}
        with self.problems.at(table_row, words.FORMULAS):
            for name, text in read_named(table_row[words.FORMULAS] or "").items():
                borrowed = next((each for each in sources if squash(each) == squash(name)), name)
                sources[borrowed] = _CellText(text, table_row, words.FORMULAS)
                if squash(name) in map(squash, self.numbers.names):
                    raise Complaint(TWICE(name=name))
        for column in (*words.RESULTS, *_MESSAGES, *_RULE_COLUMNS):
            name = words.RESULTS.get(column) or Term(f"{column}!")  # no formula's name can have a `!`
            source = _CellText(table_row[column], table_row, column) if table_row[column] else sources.get(name)
            if source:
                sources.pop(name, None)  # so that it comes after the named formulas, and in its column's place
                sources[name] = source
        self._texts[table_row[terms.NAME]] = sources

    def read_actions(self) -> None:
        stats = self.numbers.stats
        worked_out = [*(each.name for each in (*stats.lookups, *stats.scales)), *stats.derived]
        quantities = [Quantity(name, "system", settable=True) for name in (words.SHIELD, words.POINTS, words.COOLDOWN)]
        quantities = [each for each in quantities if each.key not in self.numbers.names]
        quantities += [
            Quantity(name, "system", self.numbers.ranges[name]) for name in worked_out if name is not terms.CLASS
        ]
        self.rule_reader = RuleReader(
            self.setup, Lexicon(self.setup, quantities, advice.for_names(self.setup.settings, stats))
        )
        for table_row in self.numbers.condition_rows:
            self._add_condition(table_row)
        for table_row in self._rows(*words.HEALING_FIRST, terms.FLEE, words.OTHER):
            ranges = self._add_action(table_row, {})
            if table_row[terms.EFFECT] == terms.DAMAGE:
                self._widen_attack_ranges(ranges)

    def _add_condition(self, table_row: TableRow) -> None:
        tick = message = None
        if amount := table_row[terms.AMOUNT]:
            with self.problems.at(table_row, terms.AMOUNT):
                tick = read_amount(amount, self.numbers.names, words=self.numbers.quotable_classes(amount))
                range_of(tick, self.numbers.ranges)
        if table_row[words.ON_SUCCESS]:
            with self.problems.at(table_row, words.ON_SUCCESS):
                message = read_message(table_row[words.ON_SUCCESS], (terms.NAME, *PARTIES, words.AMOUNT, words.DAMAGE))
        name, ((number, unit), stacks, skips, _) = table_row[terms.NAME], Definition.of(table_row)
        in_turns = unit == own.TURNS
        turns = number if in_turns else 0
        self.conditions[name] = CustomCondition(name, turns, tick, skips, message, is_simple=in_turns and stacks == 1)

    def _widen_attack_ranges(self, ranges: Mapping[Term, Bounds]) -> None:
        for name, (low, high) in ranges.items():
            if name not in words.RESULTS.values():
                known_low, known_high = self._of_attacks.get(name, (low, high))
                self._of_attacks[name] = min(known_low, low), max(known_high, high)

    def read_reactions(self) -> None:
        for table_row in self._rows(*words.ANSWERS):
            self._add_action(table_row, self._of_attacks | FROM_THE_ATTACK)
        if self.problems.found:
            return
        reactions = [action for action in self.actions.values() if action.answers]
        for table_row in self._rows(terms.DAMAGE):
            if not table_row[own.WHEN]:
                self._allow_reactions(table_row, reactions)

    def _allow_reactions(self, table_row: TableRow, reactions: Sequence[OwnAction]) -> None:
        """Gives an attack its reactions, and reports any that reads a named formula which this attack lacks."""
        attack, listed = self.actions[table_row[terms.NAME]], table_row[words.REACTIONS]
        names = Names(wording.THE_REACTIONS, ((action.name, action) for action in reactions))
        with self.problems.at(table_row, words.REACTIONS):
            if len(listed) != 1 or squash(listed[0]) not in words.NONE.spellings:
                allowed = names.find_all(", ".join(listed)) or reactions
                attack.reactions = [action for action in reactions if action in allowed]
        for reaction in attack.reactions:
            formulas = reaction.procedure.formulas
            for name in dict.fromkeys(name for formula in formulas.values() for name in formula.names):
                if name in self._of_attacks and name not in formulas and name not in attack.procedure.formulas:
                    text = wording.ATTACK_LACKS(reaction=reaction.name, name=name, attack=attack.name)
                    self.problems.report(table_row, words.FORMULAS, text)

    def _add_action(self, table_row: TableRow, given: Mapping[Term, Bounds]) -> dict[Term, Bounds]:
        """Reads an action whose formulas may also use `given`. Returns the range of each of its formulas."""
        texts, effect = self._texts[table_row[terms.NAME]], table_row[terms.EFFECT]
        typed = {name: each for name, each in texts.items() if each.column not in (*_MESSAGES, *_RULE_COLUMNS)}
        if tables.NEEDED_BY.get(effect) == terms.AMOUNT and words.AMOUNT not in typed:
            self.problems.report(table_row, terms.AMOUNT, wording.NEEDED(column=terms.AMOUNT, effect=effect))
        given = {**given, **given_by(table_row)}
        formulas = self._read_formulas(typed, [*self.both_fighters, *given, *typed])
        messages = self._read_messages(texts.values(), [*PARTIES, words.DAMAGE, words.AMOUNT, *typed])
        if len(formulas) < len(typed):
            return {}
        try:
            procedure = Procedure(formulas)
        except Cycle as cycle:
            at_fault = typed[Term(cycle.names[0])]
            self.problems.report(at_fault.table_row, at_fault.column, cycle.text)
            return {}
        results = self._check_formulas(procedure, typed, given)

        read = [name for each in formulas.values() for name in each.names if name not in (*formulas, *given)]
        for_changes = _OF_EVERY_CHANGE | (FROM_THE_ATTACK if effect in words.ANSWERS else {}) | results
        borrowed = {each.column: each.table_row for each in texts.values() if each.column in _RULE_COLUMNS}
        rule = self.rule_reader.rule(table_row, for_changes, formulas.values(), borrowed)
        reads_more = any(name not in self.both_fighters for name in read)
        is_item, has_replies = rule.name in self.numbers.items, fold(rule.name) in index_of(self.setup.replies).commands
        action = OwnAction(table_row, procedure, messages, rule, is_item, reads_more, has_replies)
        action.is_opposed = effect == terms.FLEE and (
            rule.needs_target or any(n.startswith(words.TARGET) for n in read)
        )
        if isinstance(uses := table_row[terms.USES], str):
            with self.problems.at(table_row, terms.USES):
                action.uses_formula = self._read_uses(uses)
        if rule.when and not (rule.aim or action.area or action.on_self):
            if action.hostile:
                self.rule_reader.check_has_target(table_row, rule, _WITH_AN_ENEMY)
            elif effect == words.OTHER and rule.needs_target:
                self.rule_reader.check_has_target(table_row, rule)
        self.actions[rule.name], self.rules[rule.name] = action, rule
        return results

    def _read_uses(self, text: str) -> Formula:
        try:
            formula = read_formula(text, self.numbers.names, words=self.numbers.quotable_classes(text))
        except Complaint:
            if set(text).isdisjoint("+-*/("):  # words such as `2턴` were meant as a number
                tables.uses_as_a_number(text)
            raise
        range_of(formula, self.numbers.ranges)
        return formula

    def _read_formulas(self, typed: Mapping[Term, _CellText], known: Sequence[Term]) -> dict[Term, Formula]:
        formulas = {}
        for name, (text, table_row, column) in typed.items():
            with self.problems.at(table_row, column):
                read = read_named_formula if column == words.FORMULAS else read_amount
                if name in wording.TESTS:
                    read = read_test
                formulas[name] = self.rule_reader.parsed(read, text, known, dice=True)
        return formulas

    def _read_messages(self, texts: Iterable[_CellText], fields: Sequence[Term]) -> dict[Term, Text]:
        messages = {}
        for text, table_row, column in texts:
            if column in _MESSAGES:
                with self.problems.at(table_row, column):
                    messages[column] = read_message(text, fields)
        return messages

    def _check_formulas(
        self, procedure: Procedure, typed: Mapping[Term, _CellText], given: Mapping[Term, Bounds]
    ) -> dict[Term, Bounds]:
        """Reports a division by zero, and a test that is no test. Returns the range of each formula."""
        ranges = merged_ranges(self.rule_reader.lexicon.ranges(), self.numbers.ranges, given)
        for name in procedure.order:
            formula = procedure.formulas[name]
            ranges[name] = (1, 1)  # if this formula is wrong, those that use it aren't reported too
            with self.problems.at(typed[name].table_row, typed[name].column):
                ranges[name] = range_of(formula, ranges)
                if name == words.IS_CRITICAL:
                    advice.check_critical(formula)
                if name in wording.TESTS:
                    check_test(formula, ranges)
        return {name: ranges[name] for name in procedure.formulas}
