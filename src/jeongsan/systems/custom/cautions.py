"""Rules that can be played, but likely don't do what their author meant. Each is a warning at its cell."""

from collections.abc import Iterator

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Setup, TableRow, TypedTable
from jeongsan.formula import Formula
from jeongsan.formula.grammar import tokens
from jeongsan.formula.tree import COMPARISONS, Binary
from jeongsan.own_rules import words as own
from jeongsan.parts.inventory import PRICE
from jeongsan.parts.shop import Shop
from jeongsan.sheet import column_letter
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.checking import rulebook_of
from jeongsan.systems.custom.rulebook import OwnAction, Rulebook
from jeongsan.wording import Term, Text, spelling_index, squash

_NOTES = ("note", "memo", "comment", "description", "flavo", "메모", "설명", "비고")
_ONE_ENEMY = ("enemy", "적")

_NO_RULE = Text(
    "'{typed}' is no column that Jeongsan knows, so nothing in it takes effect. A rule of your own goes in 'requires' "
    "or 'changes'. If it is only for people to read, put 'note' in its header.",
    "'{typed}' 열은 정산이 모르는 열이라 적용되지 않습니다. 규칙이라면 '사용_조건'이나 '변화' 열에 적고, "
    "읽기만 하는 열이라면 머리글에 '메모'를 넣어 주세요.",
    key="custom.cautions.no_rule",
)
_SWITCHED_OFF = Text(
    "The column '{typed}' is not being read. {how}",
    "'{typed}' 열은 읽지 않았습니다. {how}",
    key="custom.cautions.switched_off",
)
_NEEDS_CONQUEST = Text(
    "It needs the setting 'conquest'.", "'점령_방식' 설정이 있어야 합니다.", key="custom.cautions.needs_conquest"
)
_NEEDS_A_PURSE = Text(
    "It needs the setting 'purse'.", "'화폐' 설정이 있어야 합니다.", key="custom.cautions.needs_a_purse"
)
# The columns that a part brings, and how to switch that part on.
_OF_PARTS: dict[Term, dict[Term, Text]] = {
    terms.ROSTER: {
        terms.MONEY: Text(
            "It needs 'purse' set to personal. A faction's purse starts at 0: fill it with an adjust row.",
            "'화폐' 설정이 개인이어야 합니다. 진영의 돈은 0에서 시작하니 조정 행으로 넣어 주세요.",
            key="custom.cautions.of_parts.roster.money",
        ),
        terms.ITEMS: Text(
            "It needs an items tab.", "아이템 탭이 있어야 합니다.", key="custom.cautions.of_parts.roster.items"
        ),
        terms.ZONE: Text("It needs a map tab.", "지도 탭이 있어야 합니다.", key="custom.cautions.of_parts.roster.zone"),
    },
    terms.ITEMS: {column.key: _NEEDS_A_PURSE for column in Shop.columns[terms.ITEMS]},
    terms.MAP: {
        terms.OWNER: _NEEDS_CONQUEST,
        words.WORTH: _NEEDS_CONQUEST,
        PRICE.key: Text(
            "It needs the settings 'conquest', 'purse' and 'zone_price'.",
            "'점령_방식', '화폐', '구역_가격' 설정이 있어야 합니다.",
            key="custom.cautions.of_parts.map.price",
        ),
    },
}
_LEFT_OUT = Text(
    "This doesn't use '{name}', so the {column} of {row} makes no difference to the damage. "
    "The usual formula is (incoming - blocked) * if(is_critical, 2, 1).",
    "이 수식에 '{name}' 항목이 없어 {row}의 {column:이/가} 피해에 반영되지 않습니다. "
    "기본 수식은 (공격값 - 방어값) * if(치명타_여부, 2, 1)입니다.",
    key="custom.cautions.left_out",
)
_DOES_NOTHING = Text(
    "{name} does nothing when it is used. Say what it does in '{column}'.",
    "{name:은/는} 써도 아무 일이 없습니다. '{column}' 칸에 할 일을 적어 주세요.",
    key="custom.cautions.does_nothing",
)
_A_COMPARISON = Text(
    "This is a comparison, so the amount is only ever 0 or 1. Move the test to 'success'.",
    "비교식이라 수치가 0 아니면 1이 됩니다. 조건은 '성공_조건' 칸으로 옮겨 주세요.",
    key="custom.cautions.a_comparison",
)
_BELOW_ZERO = Text(
    "This is always below 0, and so counts as 0. Write the size alone, such as 10. For 1 to 8, write d8.",
    "항상 음수라 0으로 계산됩니다. 10처럼 크기만 적고, 1부터 8까지라면 d8로 적어 주세요.",
    key="custom.cautions.below_zero",
)
_ONLY_IN_BATTLE = Text(
    "This counts only in a battle, so it doesn't limit {name}. Use 'daily' or, for a limit in all, a counter: "
    "used < 1 in 'requires', and used + 1 in 'changes'.",
    "전투 중에만 세는 값이라 {name:은/는} 제한되지 않습니다. '하루_횟수'를 쓰거나, 평생 횟수라면 변수를 만들어 "
    "'사용_조건'에 사용함 < 1, '변화'에 사용함 + 1처럼 적어 주세요.",
)
_A_SUM = Text(
    "'{typed}' is the sum over all enemies. For the one opposite, write target.{name}; for the sum, enemies.{name}.",
    "{typed:은/는} 모든 적의 합계입니다. 상대 한 명의 값은 대상.{name}, 합계는 적군.{name:으로/로} 적어 주세요.",
    key="custom.cautions.a_sum",
)


def cautions(setup: Setup) -> Iterator[Problem]:
    rulebook = rulebook_of(setup)
    rows = [(row, rulebook.actions.get(row[terms.NAME])) for row in (*setup.skills, *setup.items)]
    actions = [(table_row, action) for table_row, action in rows if action]
    yield from _unread_columns(setup)
    yield from _left_out_of_damage(setup.settings, actions)
    for table_row, action in actions:
        if not action.has_replies:
            yield from _does_nothing(table_row, action)
        yield from _odd_amount(table_row, action)
        yield from _uncounted(table_row, action)
        if action.hostile or action.answers:
            yield from _enemy_sums(table_row, rulebook)


def _unread_columns(setup: Setup) -> Iterator[Problem]:
    """Warns of a filled column that isn't read. On the roster and map, where people keep notes, only of a known one."""
    for key, table in setup.typed.items():
        switched = _OF_PARTS.get(Term(key), {})
        spelt = spelling_index(switched)
        for where, typed in _filled_but_unread(table):
            if column := spelt.get(squash(typed)):
                yield Problem(where, _SWITCHED_OFF(typed=typed, how=switched[column]))
            elif key in (terms.SKILLS, terms.ITEMS) and not any(note in squash(typed) for note in _NOTES):
                yield Problem(where, _NO_RULE(typed=typed))


def _filled_but_unread(table: TypedTable) -> Iterator[tuple[str, str]]:
    for index, header in enumerate(table.header):
        cells = (row[index] for row in table.rows if len(row) > index)
        if header and index not in table.columns.values() and any(cell not in (None, "") for cell in cells):
            yield f"{table.tab}!{column_letter(index + 1)}{table.header_row}", str(header).strip()


def _left_out_of_damage(settings: TableRow, actions: list[tuple[TableRow, OwnAction]]) -> Iterator[Problem]:
    """Warns of an amount or critical that the setting `damage` ignores, unless another cell may be using it."""
    read = {name for _, action in actions for formula in action.procedure.formulas.values() for name in formula.names}
    for name, effect, column in (
        (words.INCOMING, terms.DAMAGE, terms.AMOUNT),
        (words.BLOCKED, terms.GUARD, terms.AMOUNT),
        (words.IS_CRITICAL, terms.DAMAGE, words.CRITICAL),
    ):
        if name in settings[words.DAMAGE].names or read & {name, words.RESULTS[column]}:
            continue
        for table_row, action in actions:
            if (
                action.effect == effect
                and table_row[column]
                and not (action.rule.changes or table_row[words.ON_CRITICAL])
            ):
                yield settings.problem(words.DAMAGE, _LEFT_OUT(name=name, column=column, row=action.name))
                break


def _does_nothing(table_row: TableRow, action: OwnAction) -> Iterator[Problem]:
    """Warns of an action that does nothing."""
    column = {words.OTHER: own.CHANGES, terms.GUARD: terms.AMOUNT}.get(action.effect)
    if column and not (action.procedure.formulas or action.rule.changes or action.inflicts or action.messages):
        yield table_row.problem(terms.EFFECT, _DOES_NOTHING(name=action.name, column=column))


def _odd_amount(table_row: TableRow, action: OwnAction) -> Iterator[Problem]:
    """Warns of an amount that is a comparison, or is always negative."""
    amount: Formula | None = action.procedure.formulas.get(words.AMOUNT)
    if amount is None or not table_row[terms.AMOUNT] or action.effect == words.OTHER:
        return
    if isinstance(amount.tree, Binary) and amount.tree.operator in COMPARISONS:
        yield table_row.problem(terms.AMOUNT, _A_COMPARISON)
    elif not amount.names and amount.bounds({})[1] < 0:
        yield table_row.problem(terms.AMOUNT, _BELOW_ZERO)


def _uncounted(table_row: TableRow, action: OwnAction) -> Iterator[Problem]:
    """Warns of a limit that only a battle counts, on a row that is for outside one."""
    if action.usable == words.OUTSIDE:
        limited = (key for key in (terms.USES, words.COOLDOWN) if table_row[key])
        yield from (table_row.problem(key, _ONLY_IN_BATTLE(name=action.name)) for key in limited)


def _enemy_sums(table_row: TableRow, rulebook: Rulebook) -> Iterator[Problem]:
    """Warns of `enemy.wit`, which looks like one enemy's stat but is the sum of all. A trial duel wouldn't show it."""
    stats = spelling_index(rulebook.stats.names())
    for column in (words.FORMULAS, *words.RESULTS, own.CHANGES):
        for token in tokens(table_row[column] or ""):
            who, _, name = token.text.partition(".")
            is_set = column == own.CHANGES and table_row[column][: token.start].rstrip(" ")[-1:] in ("", ";", ":", "\n")
            if who.lower() in _ONE_ENEMY and squash(name) in stats and not is_set:
                yield table_row.problem(column, _A_SUM(typed=token.text, name=name))
                break
