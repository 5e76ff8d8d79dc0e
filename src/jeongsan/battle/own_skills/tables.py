"""The columns and tabs that give a built-in system an organiser's own rules, and the mistakes in them."""

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan import replies
from jeongsan.battle.followed import COLUMN, unfollowed_columns, unfollowed_settings
from jeongsan.battle.own_skills.cooldowns import Cooldowns
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.system import System
from jeongsan.engine.reading.own_formulas import read_formula
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.fields import optional
from jeongsan.engine.schema.kinds import Choice, Field, FormulaText, Word, Words
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.formula import Formula
from jeongsan.formula.change import split_change
from jeongsan.own_rules import columns, words
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.own_rules.triggers import Triggers
from jeongsan.parts.belongings import Belongings
from jeongsan.parts.inventory import PRICE, Inventory
from jeongsan.parts.shop import BUY, Shop
from jeongsan.wording import Complaint, Term, Text

Parts = Sequence[type[Part]]

TOTALS = (Term("attack", "공격값", "공격력"), Term("defence", "방어값", "방어력", "defense"))

_USING = (
    columns.USABLE,
    optional(
        words.INFLICTS,
        Words((terms.SKILLS, terms.NAME)),
        "The conditions that it gives its target.",
        "대상에게 거는 상태.",
    ),
    optional(
        words.INFLICTS_IF,
        FormulaText(),
        "When it gives them: d100 <= 30. Blank is whenever it works.",
        "상태를 거는 조건: d100 <= 30. 비우면 성공할 때마다.",
    ),
    optional(
        words.SUCCESS,
        FormulaText(),
        "When it works: d100 <= 70. Blank is always. These dice follow its own.",
        "성공하는 조건: d100 <= 70. 비우면 항상 성공. 이 다이스는 원래 다이스 뒤에 적습니다.",
    ),
    columns.COOLDOWN,
    optional(
        words.LIKE,
        Word((terms.SKILLS, terms.NAME)),
        "A row above, whose amount, tests and changes are used where this one gives none.",
        "위쪽 행의 이름. 이 행에 적지 않은 수치, 조건, 변화를 그 행에서 가져옵니다.",
    ),
    *columns.COLUMNS,
)
_OF_A_CONDITION = (
    optional(
        words.FORMULAS,
        Words(),
        "What a condition does to its bearer's totals: attack + 3, defence / 2.",
        "상태가 공격값과 방어값을 바꾸는 방법: 공격값 + 3, 방어값 / 2.",
    ),
    *columns.CONDITION_COLUMNS,
)
_ITEMS = (
    fields.NAME,
    fields.choice(
        terms.EFFECT, terms.HEAL, words.OTHER, en="other only makes its changes.", ko="기타는 변화만 일으킵니다."
    ),
    fields.amount(fields.given(terms.HP, "", ""), fields.given(terms.MAX_HP, "", "", 1)),
    PRICE,
    *(each._replace(kind=Word((terms.ITEMS, terms.NAME))) if each.key == words.LIKE else each for each in _USING),
    columns.SECRET,
)
_OF_AIMING = (words.TARGETS, words.PREFERS, words.TARGET_WEIGHT)
_NOT_FOR_A_TRIGGER = (words.INFLICTS, words.INFLICTS_IF, words.SUCCESS, words.COOLDOWN, terms.COST, terms.USES)

_ONLY_A_CONDITION = Text(
    "This is only for a row whose effect is 'condition'.", "이 칸은 효과가 '상태'인 행에만 적습니다."
)
_NOT_FOR_A_CONDITION = Text(
    "A condition has no use for this. Make a trigger of it: a row with 'when', that requires {name}.",
    "상태에는 쓰이지 않는 칸입니다. 사용_조건에 {name:을/를} 적은 발동 행을 따로 만들어 주세요.",
)
_NEEDS_A_DURATION = Text("A condition needs a duration.", "상태에는 지속 시간이 필요합니다.")
_NOT_A_CONDITION = Text(
    "'{name}' is not a condition. Give its row the effect 'condition'.",
    "{name:은/는} 상태가 아닙니다. 그 행의 효과를 '상태'로 적어 주세요.",
)
_ONLY_CHANGES = Text(
    "Here only the column 'changes' does anything. Make the effect 'other', and write this there, like hp + 10.",
    "이 행에서는 '변화' 칸만 적용됩니다. 효과를 '기타'로 하고, HP + 10처럼 변화 칸에 적어 주세요.",
)
_SYSTEM_CHOOSES = Text(
    "Damage, guard and healing choose their targets as usual. Make the effect 'other' to choose others.",
    "피해, 방어, 회복의 대상은 원래 규칙대로 정합니다. 다른 대상을 고르려면 효과를 '기타'로 적어 주세요.",
)
_ONE_TOTAL = Text(
    "Change one of the two on each line, like attack + 3.", "공격값 + 3처럼 한 줄에 둘 중 하나만 바꿔 주세요."
)


class Boost(NamedTuple):
    condition: str
    total: Term
    formula: Formula


class _Conditions(OwnConditions):
    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return has_own_rules(setup)


class _Triggers(Triggers):
    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return has_own_rules(setup)


def with_own_rules(system: System, own_rules: type[Part], for_a_shop: Parts = ()) -> System:
    """The system with further, optional columns for its skills, and with a shop once it has an items tab."""
    roster = columns.roster_with_columns(system.tables[terms.ROSTER], {})
    usual = columns.owned_by_classes([*map(_with_more_effects, system.tables[terms.SKILLS])], roster)
    skills = (*usual, *_USING, *_OF_A_CONDITION, columns.SECRET)

    def tailor(typed: Mapping[str, str], filled: Collection[str]) -> System:
        shop, with_classes = terms.ITEMS in filled, columns.roster_with_columns(system.tables[terms.ROSTER], typed)
        selling: Parts = (*for_a_shop, Inventory, Belongings, Shop) if shop else ()
        items = {terms.ITEMS: _ITEMS} if shop else {}
        replying: Parts = replies.PARTS if terms.REPLIES in filled else ()
        return replace(
            system,
            parts=(*system.parts, *selling, _Conditions, Cooldowns, own_rules, _Triggers, *replying),
            tables={**system.tables, terms.ROSTER: with_classes, terms.SKILLS: skills, **items},
            verbs=tuple(BUY if shop and verb.key == BUY.key else verb for verb in system.verbs),
            tailor=tailor,
            open_tables=(terms.ROSTER, terms.SKILLS, terms.ITEMS),
        )

    return tailor({}, ())


def _with_more_effects(column: Field) -> Field:
    if not isinstance(column.kind, Choice) or column.key != terms.EFFECT:
        return column
    more = (words.OTHER, words.CONDITION)
    return column._replace(kind=Choice(*column.kind.options, *more))


def has_own_rules(setup: Setup) -> bool:
    settings = any(setup.settings.get(setting.key) for setting in columns.SETTINGS)
    return settings or bool(setup.items or setup.replies) or any(map(_is_own, setup.skills))


def unfollowed_rules(setup: Setup, usual: Sequence[Field], hidden: Container[str]) -> Iterator[Text]:
    """A sentence for each own rule that could change a fight, and so keeps a battle tab from being exact.

    `usual` are the system's own columns for skills. A row that runners can't ask for in a tab changes nothing there: an
    item, a `hidden` skill, or one for outside a battle.
    """
    unknown = {setting.key for setting in columns.SETTINGS} - {words.CLASSES, words.COUNTERS, words.ROSTER_REQUIRES}
    yield from unfollowed_settings(setup, {setting.key for setting in setup.system.settings} - unknown)
    for row in (*setup.skills, *setup.items):
        name, effect = row[terms.NAME], row[terms.EFFECT]
        can_be_asked_for = not (row in setup.items or name in hidden or row[words.USABLE] == words.OUTSIDE)
        if row[words.WHEN]:
            yield COLUMN(key=words.WHEN, name=name)
        elif effect == words.CONDITION or (effect == words.OTHER and can_be_asked_for):
            yield COLUMN(key=terms.EFFECT, name=name)
        elif can_be_asked_for:
            yield from unfollowed_columns(setup, row, [field.key for field in usual])


def _is_own(row: TableRow) -> bool:
    return row[terms.EFFECT] in (words.OTHER, words.CONDITION) or bool(_filled(row, (*_USING, *_OF_A_CONDITION)))


def _filled(row: TableRow, among: Sequence[Field]) -> list[Term]:
    return [field.key for field in among if field.key in row and row[field.key] != field.read("")]


def boosts_of(setup: Setup) -> list[Boost]:
    return [_boost(row, line) for row in setup.skills for line in _lines(row)]


def _lines(row: TableRow) -> list[str]:
    return [line for part in row[words.FORMULAS] for line in part.split(";") if line.strip()]


def _boost(row: TableRow, line: str) -> Boost:
    """Reads a formula of one total, such as `attack + 3`, or a change with `=`, such as `defence = 0`."""
    change = split_change(line)
    if change and not change.has_equals:
        change = split_change(line, signs="")  # a later `=` still sets the total, and never compares
    subject, source = (change.name, change.new_value) if change else (line, line)
    named, formula = read_formula(subject, TOTALS), read_formula(source, TOTALS)
    if not named.names or len({*named.names, *formula.names}) != 1:
        raise Complaint(_ONE_TOTAL)
    formula.bounds(dict.fromkeys(TOTALS, (0, 10**9)))
    return Boost(row[terms.NAME], next(total for total in TOTALS if total in named.names), formula)


def check_rows(setup: Setup) -> Iterator[Problem]:
    conditions = {row[terms.NAME] for row in columns.condition_rows(setup)}
    for row in (*setup.skills, *setup.items):
        is_item, name = PRICE.key in row, row[terms.NAME]
        if name in conditions and not is_item:
            yield from _check_condition(row)
            continue
        yield from (row.problem(key, _ONLY_A_CONDITION) for key in _filled(row, _OF_A_CONDITION))
        strays = [each for each in row[words.INFLICTS] if each not in conditions]
        yield from (row.problem(words.INFLICTS, _NOT_A_CONDITION(name=each)) for each in strays)
        only_changes, has_amount = row[terms.EFFECT] == words.OTHER, row[terms.AMOUNT].source != "0"
        if has_amount and (only_changes or row[words.WHEN]):
            yield row.problem(terms.AMOUNT, _ONLY_CHANGES)
        elif row[words.WHEN]:
            yield from (row.problem(key, _ONLY_CHANGES) for key in _NOT_FOR_A_TRIGGER if row.get(key))
        elif not (only_changes or is_item):
            yield from (row.problem(key, _SYSTEM_CHOOSES) for key in _OF_AIMING if row[key])
            if row[words.USABLE] not in (None, terms.BATTLE):
                yield row.problem(words.USABLE, _ONLY_CHANGES)


def _check_condition(row: TableRow) -> Iterator[Problem]:
    unused = [*_filled(row, _USING), *([terms.AMOUNT] if row[terms.AMOUNT].source != "0" else ())]
    yield from (row.problem(key, _NOT_FOR_A_CONDITION(name=row[terms.NAME])) for key in unused)
    if row[words.DURATION] is None:
        yield row.problem(words.DURATION, _NEEDS_A_DURATION)
    try:
        for line in _lines(row):
            _boost(row, line)
    except Complaint as complaint:
        yield row.problem(words.FORMULAS, complaint.text)
