"""The cells `requires`, `changes`, `when` and `prefers`, read as an `OwnRule`. A mistake is reported at its cell."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar

from jeongsan.engine.play.refusal import some
from jeongsan.engine.reading.clock import time_of_day
from jeongsan.engine.reading.own_formulas import check_test, read_formula, read_named_formula, read_test
from jeongsan.engine.reading.own_messages import read_message
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, split_lines
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.formula import Formula
from jeongsan.formula.bounds import Bounds
from jeongsan.formula.change import split_change
from jeongsan.formula.grammar import UnknownName, quoted_words
from jeongsan.formula.word_table import WordTable
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import condition_rows
from jeongsan.own_rules.lexicon import ANY, Lexicon, Reference, merged_ranges
from jeongsan.own_rules.rule import Assignment, ChangeLine, Command, Moment, OwnMessage, OwnRule, Requirement
from jeongsan.wording import Complaint, Term, Text, fold, spelling_index, spells, squash, suggestion

T = TypeVar("T")
Given = Mapping[Term, Bounds]  # names that only this row has, such as its own results
FormulaReader = Callable[[str, list[Term], bool, WordTable], Formula]  # `read_formula` or `read_test`

MOST_LINES = 60  # in one cell

_IF = re.compile(r"^(?:if|만약) (?!\()", re.IGNORECASE)
_FIRST_WORD = re.compile(r"([^\s:]++)[\s:]++([^=+\-−*×/÷<>!].*)")
# "when" is not among these words: "when hit" means being attacked, whereas the moment `hit` is landing a blow.
_AROUND_A_MOMENT = re.compile(r"^(?:(?:on|at|every|each) |매일 ?|매 )|(?<![0-9 ]) ?(?:시|때|마다)$", re.IGNORECASE)
_FIELD_NAME = re.compile(r"\{([^{}:]*)")
_COMPARES = re.compile(r"[<>=≤≥%]|이하|이상|미만")
_COMMANDS_WITH_TEXT = spelling_index((words.SAY, words.REVEAL, words.ANNOUNCE, words.USE))
_BARE_COMMANDS = spelling_index((words.WIN, words.LOSE, words.DRAW, words.LEAVE, words.WIN_GAME))
_OUTCOMES = spelling_index((words.ALWAYS, words.FAILURE))
_COUNTS = ("condition", "tag", "item", "counter", "field")
PARTIES = (terms.ACTOR, terms.TARGET, terms.ACTION)  # the fields that every message may have

_TOO_MANY = Text(
    "One cell can have at most {limit} lines.",
    "한 칸에는 {limit}줄까지 적을 수 있습니다.",
    key="effects.reading.too_many",
)
_NOT_A_CHANGE = Text(
    "'{line}' is not a change. Write one like hp + 5, target.Poison = 0 or roll = 6: hp - 3, or one of: {commands}.",
    "'{line}' 부분은 변화가 아닙니다. HP + 5, 대상.중독 = 0, 눈 = 6: HP - 3처럼 적거나 "
    "다음 중에서 골라 주세요: {commands}.",
    key="effects.reading.not_a_change",
)
_UNKNOWN = Text(
    "'{name}' is nothing that can be changed.{hint} A number of your own is named in the setting 'counters'.",
    "{name:은/는} 바꿀 수 있는 이름이 아닙니다.{hint} 새 변수라면 설정의 '변수'에 먼저 적어 주세요.",
    key="effects.reading.unknown",
)
_NOT_SO = Text(
    "'{name}' is nothing that can be changed.{advice}",
    "{name:은/는} 바꿀 수 있는 이름이 아닙니다.{advice}",
    key="effects.reading.not_so",
)
_A_TEST = Text(
    "'{text}' is a test, and this column takes a moment. Write one here, such as hurt or turn start, and move the "
    "test to 'requires'.",
    "'{text}' 부분은 시점이 아니라 조건입니다. 여기에는 피해 입음, 턴 시작 같은 시점을 적고, "
    "조건은 '사용_조건' 열로 옮겨 주세요.",
    key="effects.reading.a_test",
)
_WORKED_OUT = Text(
    "'{name}' is worked out from other things, so it can't be set. Change those, or use a condition.",
    "{name:은/는} 다른 값으로 계산되는 수라 직접 바꿀 수 없습니다. 그 값을 바꾸거나 상태를 써 주세요.",
    key="effects.reading.worked_out",
)
_ONLY_SET = Text(
    "Set '{name}' with =, as in {name} = {example}.",
    "{name:은/는} {name} = {example}처럼 =로 정해 주세요.",
    key="effects.reading.only_set",
)
_NO_SUCH_ACTION = Text(
    "'{name}' is not an action that can be used.{hint}",
    "{name:은/는} 사용할 수 있는 행동이 아닙니다.{hint}",
    key="effects.reading.no_such_action",
)
_NO_TARGET = Text(
    "Nobody is the target at '{moment}'. Say in the column 'targets' who is, such as enemy.",
    "'{moment}' 시점에는 대상이 없습니다. '대상' 열에 적처럼 누구인지 적어 주세요.",
    key="effects.reading.no_target",
)
_NO_VALUE = Text(
    "A trigger has no row of the log, so it can't use 'value'.",
    "저절로 발동하는 효과는 기록에 적는 행동이 아니어서 '값'을 쓸 수 없습니다.",
    key="effects.reading.no_value",
)
_KNOWN = Text(" Known: {names}.", " 쓸 수 있는 이름: {names}.", key="effects.reading.known")
_ALSO_TIMES = Text(
    "{what} It may also be a time, like 22:00, or a condition's name and 'ends'.",
    "{what} 22:00 같은 시각이나, 상태 이름 뒤에 '종료'를 붙여 적어도 됩니다.",
    key="effects.reading.also_times",
)


_ONE_TEST = Text(
    "Write one test here. Join several with 'and' or 'or'.",
    "조건은 하나만 적고, 여럿은 그리고/또는으로 이어 주세요.",
    key="effects.script.one_test",
)


class RuleReader:
    """Reads rows into `OwnRule`s, and collects their mistakes in `problems`."""

    def __init__(self, setup: Setup, lexicon: Lexicon) -> None:
        self.lexicon, self.problems = lexicon, list[Problem]()
        rows = [*setup.skills, *setup.items]
        self._conditions = [row[terms.NAME] for row in condition_rows(setup)]
        usable = [
            row[terms.NAME] for row in rows if row[terms.NAME] not in self._conditions and not row.get(words.WHEN)
        ]
        self._actions = {fold(name): name for name in usable}
        self._shared = shared_with(rows)
        self._read: list[str] = []  # the keys of the names that the current row has used so far
        self._formulas: list[Formula] = []  # and its formulas

    def rule(
        self,
        table_row: TableRow,
        given: Given | None = None,
        others: Iterable[Formula] = (),
        borrowed: Mapping[Term, TableRow] | None = None,
        with_chances: bool = False,
    ) -> OwnRule:
        """Reads one row.

        Its changes may also use the names in `given`. `others` are those of its formulas that a system reads.
        `borrowed` gives, for a column, the row whose cell is read in place of this row's. `with_chances` reads
        `success` and `inflicts_if` too.
        """

        def cell(key: Term, read: Callable[[str], T]) -> list[T]:
            return self.lines((borrowed or {}).get(key, table_row), key, read)

        self._formulas = list(others)
        self._read = [name for formula in self._formulas for name in formula.names if name not in (given or ())]
        when = self._read_each(table_row, words.WHEN, table_row.get(words.WHEN, ()), self.moment)
        event = given_by(table_row)
        requires = cell(words.REQUIRES, lambda line: self.requirement(line, event))
        changes = cell(words.CHANGES, lambda line: self._change(line, {**event, **(given or {})}))
        prefers = cell(words.PREFERS, lambda line: self.formula(line, event, dice=True))
        weights = cell(words.TARGET_WEIGHT, lambda line: self.formula(line, event, read=read_named_formula))
        success, inflicts_if = (
            self.only_test(table_row, key, cell(key, partial(self.test, dice=True))) if with_chances else None
            for key in (words.SUCCESS, words.INFLICTS_IF)
        )
        rule = OwnRule(
            name=table_row[terms.NAME],
            requires=requires,
            changes=changes,
            when=when,
            aim=table_row.get(words.TARGETS),
            prefers=next(iter(prefers), None),
            daily=table_row.get(words.DAILY),
            names=list(dict.fromkeys(self._names_since(0))),
            target_weight=next(iter(weights), None),
            shares=self._shared.get(table_row[terms.NAME]),
            success=success,
            inflicts_if=inflicts_if,
            value_words=[
                word for each in self._formulas if words.VALUE in each.names for word in quoted_words(each.source)
            ],
        )
        if when and rule.takes_value:
            self.problems.append(table_row.problem(words.WHEN, _NO_VALUE))
        return rule

    def check_has_target(
        self, table_row: TableRow, rule: OwnRule, moments: Container[str] = words.WITH_ANOTHER
    ) -> None:
        """Reports each moment that gives no target, in a trigger that needs one and can't choose one."""
        for typed, moment in zip(table_row[words.WHEN], rule.when, strict=False):
            if moment.what not in moments:
                self.problems.append(table_row.problem(words.WHEN, _NO_TARGET(moment=typed)))

    def lines(self, table_row: TableRow, key: Term, read: Callable[[str], T]) -> list[T]:
        """Reads each line of a cell."""
        lines = split_lines(table_row.get(key) or "")
        if len(lines) > MOST_LINES:
            self.problems.append(table_row.problem(key, _TOO_MANY(limit=MOST_LINES)))
        return self._read_each(table_row, key, lines[:MOST_LINES], read)

    def only_test(self, table_row: TableRow, key: Term, tests: Sequence[Formula]) -> Formula | None:
        """The test of a cell that may hold one at most."""
        if len(tests) > 1:
            self.problems.append(table_row.problem(key, _ONE_TEST))
        return tests[0] if tests else None

    def _read_each(self, table_row: TableRow, key: Term, texts: Iterable[str], read: Callable[[str], T]) -> list[T]:
        """A text that can't be read is reported at the cell, and left out."""
        results = []
        for text in texts:
            try:
                results.append(read(text))
            except Complaint as complaint:
                self.problems.append(table_row.problem(key, complaint.text))
        return results

    # Formulas and messages.

    def formula(self, text: str, given: Given, dice: bool = False, read: FormulaReader = read_formula) -> Formula:
        formula = self.parsed(read, text, given, dice)
        formula.bounds(merged_ranges(self.lexicon.ranges(), given))
        self._read += [name for name in formula.names if name not in given]
        return formula

    def test(self, text: str, given: Given | None = None, dice: bool = False) -> Formula:
        given = given or {}
        test = self.parsed(read_test, text, given, dice)
        ranges = merged_ranges(self.lexicon.ranges(), given)
        test.bounds(ranges)
        # A count may stand alone as a test: `Poison` asks whether there is any.
        counts = [key for key, name in self.lexicon.used.items() if name.quantity.source in _COUNTS]
        check_test(test, ranges, [key for key in counts if key not in given], dice)
        self._read += [name for name in test.names if name not in given]
        return test

    def parsed(self, read: FormulaReader, text: str, given: Collection[Term], dice: bool) -> Formula:
        """Parses a formula that may use the lexicon's names and `given`. An unknown name gets the lexicon's advice."""
        self.lexicon.check_quoted_words(text)
        try:
            formula = read(text, [*self.lexicon.names_in(text), *given], dice, self.lexicon.word_table)
        except UnknownName as unknown:
            known = [*given, *self.lexicon.candidates(unknown.name)]
            hint = self.lexicon.advice(unknown.name) or suggestion(unknown.name, known)
            hint = hint or _KNOWN(names=some(dict.fromkeys(known), 20))
            raise UnknownName(unknown.name, hint, text, unknown.position) from None
        self._formulas.append(formula)
        return formula.hiding_answers(words.VALUE)

    def requirement(self, line: str, given: Given | None = None) -> Requirement:
        typed, _, refusal = (part.strip() for part in line.partition(":"))
        start = len(self._read)
        test, message = self.test(typed, given), self._message(refusal, given or {}) if refusal else None
        return Requirement(test, typed, message, self._names_target(start), self._names_since(start))

    def _message(self, text: str, given: Given) -> OwnMessage:
        fields = " ".join(field.replace(" ", "_") for field in _FIELD_NAME.findall(text))
        known = [*self.lexicon.names_in(fields), *given, *PARTIES]
        if unknown := [field for field in fields.split() if not spells(field, *known)]:
            known += map(Term, self.lexicon.candidates(unknown[0]))  # for the complaint to suggest
        said = read_message(text, known)
        used = [field for _, field, _ in said.parts("en") if field]
        self._read += [name for name in used if name not in given]
        if terms.TARGET in used and (target := self.lexicon.find(f"{words.TARGET}.{terms.NAME}")):
            self._read.append(target.key)
        return OwnMessage(said, [name for name in used if name not in PARTIES])

    def _names_since(self, start: int) -> list[Reference]:
        return [self.lexicon.used[key] for key in self._read[start:] if key in self.lexicon.used]

    def _names_target(self, start: int) -> bool:
        return any(name.of_target for name in self._names_since(start))

    # Changes.

    def _change(self, line: str, given: Given) -> ChangeLine:
        """Reads a line of `changes`. Tests, `always`, `failure` and `quietly` may come first, each with a colon."""
        start, outcome, tests, quiet = len(self._read), None, [], False
        while not (command := self._command(line, given)) and ":" in line:
            before, _, line = (part.strip() for part in line.partition(":"))
            if squash(before) in _OUTCOMES:
                outcome = _OUTCOMES[squash(before)]
            elif spells(before, words.QUIETLY):
                quiet = True
            else:
                tests.append(self.test(_IF.sub("", before), given, dice=True))
        does = command or self._assignment(line, given)
        formulas = [*tests, does.formula] if isinstance(does, Assignment) else tests
        by_damage = any(words.DAMAGE in formula.names for formula in formulas)
        return ChangeLine(does, outcome, tests, by_damage or self._names_target(start), quiet)

    def _command(self, line: str, given: Given) -> Command | None:
        if word := _BARE_COMMANDS.get(squash(line)):
            return Command(word)
        if line.endswith(words.USE.ko) and ":" not in line:
            line = f"{words.USE} {line.removesuffix(words.USE.ko)}"
        found = _FIRST_WORD.fullmatch(line.strip())
        word = _COMMANDS_WITH_TEXT.get(squash(found[1])) if found else None
        if not found or not word:
            return None
        if word != words.USE:
            return Command(word, self._message(found[2], given))
        name, _, value = (part.strip() for part in found[2].partition("/"))
        if fold(name) not in self._actions:
            raise Complaint(_NO_SUCH_ACTION(name=name, hint=suggestion(name, self._actions.values())))
        return Command(word, action=self._actions[fold(name)], value=value)

    def _assignment(self, line: str, given: Given) -> Assignment:
        change = split_change(line)
        if not change or not change.amount or any(sign in change.name for sign in "<>!"):  # `hp >= 3` is a test
            commands = [*_COMMANDS_WITH_TEXT.values(), *_BARE_COMMANDS.values()]
            raise Complaint(_NOT_A_CHANGE(line=line[:60], commands=list(dict.fromkeys(commands))))
        typed = change.name.replace(" ", "_")
        name, source = self._settable(typed), change.new_value
        self._read.append(name.key)
        if name.quantity.is_word:
            if change.sign and name.quantity.key != terms.ZONE:
                raise Complaint(_ONLY_SET(name=typed, example=terms.FACTION))
            if not change.sign and self.lexicon.word_table.number_of(source) and not self.lexicon.find(source):
                source = f'"{source}"'  # so that the zone D5 isn't read as a die
        return Assignment(name, self.formula(source, given, dice=True))

    def _settable(self, typed: str) -> Reference:
        name = self.lexicon.find(typed)
        if name is None and (advice := self.lexicon.advice(typed)):
            raise Complaint(_NOT_SO(name=typed, advice=advice))
        if name is None:
            raise Complaint(_UNKNOWN(name=typed, hint=suggestion(typed, self.lexicon.candidates(typed))))
        if not name.quantity.settable:
            raise Complaint(_WORKED_OUT(name=typed))
        return name

    # Triggers.

    def moment(self, typed: str) -> Moment:
        text = _bare_moment(typed)
        for name in self._conditions:
            if {squash(typed), squash(text)} & {squash(name + ending) for ending in words.ENDS.spellings}:
                return Moment(words.ENDS, name)
        if _COMPARES.search(text):
            raise Complaint(_A_TEST(text=typed[:60]))
        if any(map(str.isdecimal, text)):
            return Moment(words.MIDNIGHT, time_of_day(text) % timedelta(days=1))
        try:
            what = Choice(*words.MOMENTS).read(text)
        except Complaint as complaint:
            raise Complaint(_ALSO_TIMES(what=complaint.text)) from None
        return Moment(what, timedelta() if what == words.MIDNIGHT else None)


def _bare_moment(typed: str) -> str:
    """A moment without the small words around it, as in `on kill`, `매일 자정` and `피격 시`."""
    return _AROUND_A_MOMENT.sub("", typed) or typed


def given_by(table_row: TableRow) -> dict[Term, Bounds]:
    """The names that a trigger has from its event."""
    amounts = spelling_index(words.WITH_AN_AMOUNT)
    moments = map(_bare_moment, table_row.get(words.WHEN, ()))
    return {words.DAMAGE: ANY} if any(squash(each) in amounts for each in moments) else {}


def shared_with(rows: Iterable[TableRow]) -> dict[str, str]:
    """For each row that shares its uses and cooldown with another, the name of the first of them.

    They are those with the same word in `shares`, and the row of that name if there is one.
    """
    groups: dict[str, list[str]] = {}
    for row in rows:
        groups.setdefault(fold(row.get(words.SHARES) or row[terms.NAME]), []).append(row[terms.NAME])
    return {name: names[0] for names in groups.values() if len(names) > 1 for name in names}
