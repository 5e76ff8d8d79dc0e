"""Reads all of a campaign's own rules, from its skills, items and settings, into one `Script`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.formula import Formula
from jeongsan.own_rules import words
from jeongsan.own_rules.lexicon import Lexicon
from jeongsan.own_rules.quantities import Quantities, UseValues
from jeongsan.own_rules.reading import RuleReader
from jeongsan.own_rules.rule import OwnRule, Requirement
from jeongsan.own_rules.use import Use
from jeongsan.wording import Complaint, Term, Text

NO_RULE = OwnRule("")  # stands in for the rule when a test comes from the settings

_BREAKS = Text("{name}: {why}", "{name}: {why}", key="effects.script.breaks")
_NEEDS = Text(
    "The roster must satisfy: {test} (here {steps}).",
    "명단 조건에 맞지 않습니다: {test}(현재 {steps}).",
    key="effects.script.needs",
)
_CLASH = Text(
    "'{name}' already has a meaning. Choose another name for the counter.",
    "{name:은/는} 이미 쓰이는 이름입니다. 변수에 다른 이름을 붙여 주세요.",
    key="effects.script.clash",
)
_NO_TARGET = Text(
    "A setting has no target and no value, so it can't use '{name}'.",
    "설정에는 대상이나 값이 없어 '{name}' 이름을 쓸 수 없습니다.",
    key="effects.script.no_target",
)
NOT_ABOVE = Text(
    "'{name}' must be an action or reaction in a row above this one.",
    "{name:은/는} 이 행보다 위에 있는 행동이나 반응이어야 합니다.",
)
_BORROWED = (
    terms.AMOUNT,
    words.REQUIRES,
    words.CHANGES,
    words.PREFERS,
    words.TARGET_WEIGHT,
    words.SUCCESS,
    words.INFLICTS_IF,
)


class Script(NamedTuple):
    """A campaign's own rules, and the mistakes found in them."""

    lexicon: Lexicon
    rules: Mapping[str, OwnRule]  # of every row of the skills and items that isn't a condition
    roster_requires: Sequence[Requirement]
    wins_game_if: Formula | None
    problems: Sequence[Problem]


@lru_cache(maxsize=8)
def read_script(setup: Setup) -> Script:
    """Reads the own rules of a built-in system. `custom` reads its rows itself, and then calls `with_settings`."""
    reader, rules = RuleReader(setup, Lexicon(setup)), {}
    for table_row, sources in cell_sources(setup):
        if (like := table_row.get(words.LIKE)) and like not in rules:
            reader.problems.append(table_row.problem(words.LIKE, NOT_ABOVE(name=like)))
        if table_row.get(terms.EFFECT) != words.CONDITION:
            rule = rules[table_row[terms.NAME]] = reader.rule(table_row, borrowed=sources, with_chances=True)
            if rule.when and rule.needs_target and not rule.aim:
                reader.check_has_target(table_row, rule)
    return with_settings(setup, reader, rules)


def cell_sources(setup: Setup) -> Iterator[tuple[TableRow, Mapping[Term, TableRow]]]:
    """Each skill and item, with the row that gives each cell: itself or, for a blank, the row that it is `like`."""
    above: dict[str, Mapping[Term, TableRow]] = {}
    for table_row in (*setup.skills, *setup.items):
        filled = {key: table_row for key in _BORROWED if _is_filled(table_row.get(key))}
        above[table_row[terms.NAME]] = sources = {**above.get(table_row.get(words.LIKE, ""), {}), **filled}
        yield table_row, sources


def _is_filled(cell: object) -> bool:
    """A blank `amount` is read as the formula 0."""
    return cell is not None and str(cell) not in ("", "0")


def with_settings(setup: Setup, reader: RuleReader, rules: Mapping[str, OwnRule]) -> Script:
    """Reads the rules that are in the settings, and makes a script of them and the rows' `rules`."""

    def requirement(line: str) -> Requirement:
        read = reader.requirement(line)
        _check_no_target(reader, read.test)
        return read

    settings = setup.settings
    reader.problems += [settings.problem(words.COUNTERS, _CLASH(name=name)) for name in reader.lexicon.clashes]
    roster_requires = reader.lines(settings, words.ROSTER_REQUIRES, requirement)
    return Script(
        reader.lexicon, rules, roster_requires, setting_test(setup, reader, words.WINS_GAME_IF), reader.problems
    )


def setting_test(setup: Setup, reader: RuleReader, key: Term) -> Formula | None:
    """Reads a setting that holds one test, or is blank."""

    def test(line: str) -> Formula:
        read = reader.test(line)
        _check_no_target(reader, read)
        return read

    return reader.only_test(setup.settings, key, reader.lines(setup.settings, key, test))


def check_roster(script: Script, quantities: Quantities) -> Iterator[Problem]:
    """Reports each character who breaks `roster_requires`. `quantities` are those of a game before its first row."""
    for table_row in quantities.game.setup.roster:
        name = table_row[terms.NAME]
        if name in quantities.game.npcs:
            continue
        values = UseValues(quantities, Use(NO_RULE, quantities.game.characters[name], None), None)
        for each in script.roster_requires:
            if not each.test.holds(values):
                why = (
                    values.say(each.refusal) if each.refusal else _NEEDS(test=each.typed, steps=each.test.steps(values))
                )
                yield table_row.problem(terms.NAME, _BREAKS(name=name, why=why))


def _check_no_target(reader: RuleReader, formula: Formula) -> None:
    for key in formula.names:
        name = reader.lexicon.used[key]
        if name.of_target or name.of_value or name.is_value:
            raise Complaint(_NO_TARGET(name=name.key))
