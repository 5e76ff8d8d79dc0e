"""Finds cells that are valid alone, but have no effect given the other cells. Each is an error, so none is ignored."""

from collections.abc import Iterator, Mapping

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import BY_SPEED, ORDER_BY_WORD, Order
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.own_rules import words as own
from jeongsan.own_rules.reading import shared_with
from jeongsan.parts.hours import HOURS_END, HOURS_START
from jeongsan.parts.inventory import PRICE
from jeongsan.parts.purse import CURRENCY
from jeongsan.parts.zone_sales import ZONE_PRICE
from jeongsan.systems.custom import advice, switches, tables, wording
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.declarations import TWICE
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Term, Text, squash

_NO_MONEY_TO_NAME = Text(
    "This names the money, but there is none. Add the setting 'purse': personal or faction.",
    "돈의 이름만 있고 누가 갖는지가 없습니다. '화폐' 설정에 개인 또는 진영을 적고, 이름은 '화폐_이름'에 적어 주세요.",
)


def unused_settings(setup: Setup) -> Iterator[Problem]:
    """Settings that need another setting, or a map."""
    settings = setup.settings
    orders = {key: ORDER_BY_WORD[settings[key]] for key in (words.TURNS, words.TEAM_TURNS) if settings[key]}
    if settings[words.SPEED] is None:
        yield from (settings.problem(key, wording.NO_SPEED) for key, order in orders.items() if order is Order.SPEED)
        if settings[words.SPEED_TIES]:
            yield settings.problem(words.SPEED_TIES, wording.NO_SPEED)
    elif not any(order in BY_SPEED for order in orders.values()):
        yield settings.problem(words.SPEED, wording.SPEED_UNUSED)
    if settings[terms.DIAGONALS] and settings[words.GRID] == words.HEX:
        yield settings.problem(terms.DIAGONALS, wording.NO_DIAGONALS)
    if (settings[HOURS_START.key] is None) != (settings[HOURS_END.key] is None):
        given = HOURS_END if settings[HOURS_START.key] is None else HOURS_START
        yield settings.problem(given.key, wording.BOTH_HOURS)
    has_map = terms.MAP in setup.system.tables
    if settings[ZONE_PRICE.key] is not None and not (has_map and settings[words.CONQUEST] and settings[words.PURSE]):
        yield settings.problem(ZONE_PRICE.key, wording.NO_CONQUEST)
    if not has_map:
        for field in switches.OF_THE_MAP:
            if settings[field.key] != field.read(""):
                yield settings.problem(field.key, wording.NO_MAP)
    if settings[CURRENCY.key] and not settings[words.PURSE]:
        yield settings.problem(CURRENCY.key, _NO_MONEY_TO_NAME)
    if settings[words.PURSE] and terms.MONEY in Stats(settings).names():
        yield settings.problem(words.PURSE, TWICE(name=str(terms.MONEY)))


def stats_without_commas(setup: Setup, stats: Stats) -> Iterator[Text]:
    """Finds `strength luck` typed for two stats: the roster has a column for each word, and none for the whole."""
    roster = setup.typed.get(terms.ROSTER)
    headers = {squash(str(cell)) for cell in roster.header} if roster else set()
    for stat in stats.numbers:
        if squash(stat.name) not in headers and headers.issuperset(map(squash, names := stat.name.split())):
            yield wording.NO_COMMAS(name=stat.name, names=names)


def misplaced_cells(
    setup: Setup, table_row: TableRow, rows: Mapping[str, TableRow], stats: Stats
) -> Iterator[tuple[Term, Text]]:
    """The column and message of each such cell in a row of the skills or items. `rows` has all the rows, by name."""
    effect, is_item = table_row[terms.EFFECT], PRICE.key in table_row
    if rows[table_row[terms.NAME]] is not table_row:
        yield terms.NAME, TWICE(name=table_row[terms.NAME])
    for field in (tables.ITEMS if is_item else tables.SKILLS)[2:]:
        if table_row[field.key] == field.read(""):
            continue
        if effect is None and field.key not in tables.USED_BY[None]:
            yield terms.EFFECT, wording.NEEDED(column=terms.EFFECT, effect=field.key)
        elif field.key not in tables.USED_BY[effect]:
            yield (
                field.key,
                wording.NOT_USED(column=field.key, effect=effect, hint=advice.for_column(field.key, effect)),
            )
        elif table_row[own.WHEN] and field.key in tables.NOT_FOR_TRIGGERS:
            yield field.key, wording.NOT_FOR_TRIGGERS(column=field.key)
    needed = tables.NEEDED_BY.get(effect)
    if needed and table_row[needed] in (None, ()) and not (needed == terms.AMOUNT and table_row[words.LIKE]):
        yield needed, wording.NEEDED(column=needed, effect=effect)
    if table_row[words.INFLICTS_IF] and not table_row[words.INFLICTS]:
        yield words.INFLICTS, wording.NEEDED(column=words.INFLICTS, effect=words.INFLICTS_IF)
    if table_row[terms.COST] and not stats.pool:
        yield terms.COST, wording.NO_POOL
    if is_item and table_row[PRICE.key] is not None and not setup.settings[words.PURSE]:
        yield PRICE.key, wording.NO_PURSE
    if table_row[words.SELF] and (table_row[terms.AREA] or table_row[own.TARGETS]):
        yield words.SELF, wording.AREA_AND_SELF
    if table_row[own.SHARES] and table_row[terms.NAME] not in shared_with(rows.values()):
        yield own.SHARES, wording.SHARES_WITH_NONE(word=table_row[own.SHARES])
    for name in table_row[words.INFLICTS]:
        if rows[name][terms.EFFECT] != words.CONDITION:
            yield words.INFLICTS, wording.NOT_A_CONDITION(name=name)
