"""Upgrading every table but the rows of the log."""

from collections.abc import Iterable, Sequence

from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import HIDE_NPCS
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.tables import log
from jeongsan.tables.cells import Percentage, bare, label_of, text_of
from jeongsan.tables.rewording import OWN, STOCK
from jeongsan.tables.settings import fields_by_spelling, named_system, read_settings, typed_settings
from jeongsan.tables.table import OWN_MARK, Table, read_cell
from jeongsan.tables.tabs import WORDING, has_rows, is_empty, table_named
from jeongsan.tables.timestamps import TIMESTAMP
from jeongsan.tables.upgrade.additions import RENAMED_MESSAGES, TABS, Additions
from jeongsan.tables.upgrade.rounding import round_columns, round_settings
from jeongsan.tables.upgrade.working_copy import WorkingCopy
from jeongsan.wording import Complaint, Term, Text, spells, squash

_OWN_TAB = Text(
    "Format {format} has no such table, so this tab is left alone. A copy calls it '{name}'.",
    "형식 {format}에는 없는 표라서 읽지 않았습니다. 사본에서는 '{name}' 탭이 됩니다.",
)
_OWN_COLUMN = Text(
    "Format {format} has no column '{typed}', so it is left alone. A copy calls it '{name}'.",
    "형식 {format}에는 '{typed}' 열이 없어 읽지 않았습니다. 사본에서는 '{name}' 열이 됩니다.",
)
_NO_SUCH_SETTING = Text(
    "Format {format} has no setting '{key}', so it is left out. Set it again in a copy, if you want it.",
    "형식 {format}에는 '{key}' 설정이 없어 읽지 않았습니다. 필요하다면 사본에서 다시 적어 주세요.",
)
_NO_ITEM = Term("no item yet", "아직 없음")
_ONLY_A_HEADER = Text(
    "In format {format} this tab counted even with no rows, so it is read as having one: '{name}'.",
    "형식 {format}에서는 행이 없어도 이 탭이 적용되었으므로 '{name}' 행이 하나 있는 것으로 읽었습니다.",
)
_AS_A_FRACTION = Text(
    "{shown} is read as {number}, since no percentage belongs here.",
    "%를 쓰는 칸이 아니어서 {shown:을/를} {number:으로/로} 읽었습니다.",
)


def upgrade_tables(working: WorkingCopy) -> None:
    try:
        whole_system = named_system(working.settings())
    except CampaignError:  # it is raised again when the campaign is read
        return
    added = Additions(whole_system.key, working.format)
    _leave_out_settings(working, whole_system, added)
    _keep_npcs_open(working, whole_system)
    if working.format == 1:
        _read_settings_as_fractions(working, whole_system)
    # The settings and the tabs that remain decide which columns the system has.
    _set_tabs_aside(working, added)
    filled = [key for tab, grid in working.tabs.items() if (key := table_named(tab)) and not is_empty(grid)]
    system, _ = read_settings(working.settings(), filled)
    if whole_system.tailor and terms.ITEMS in filled:
        _keep_items_on(working)
    round_settings(working, system)
    for key, fields in system.tables.items():
        known = [field for field in fields if not added.has(key, field.key)]
        table = working.table(key, [field.key for field in known], [field.key for field in known if field.required])
        _set_columns_aside(working, table, [field.key for field in fields if field not in known])
        _set_columns_aside(working, table, [each for each in (TIMESTAMP, terms.PORTRAIT) if added.has(key, each)])
        if working.format == 1:
            _read_columns_as_fractions(working, table, known)
        round_columns(working, table, known)
    _set_columns_aside(working, working.log(), [key for key in log.ALL_COLUMNS if added.has(terms.LOG, key)])
    _rename_messages(working, working.settings())
    _rename_messages(working, working.table(WORDING, (terms.KEY, STOCK, OWN), (terms.KEY, OWN)))


def _leave_out_settings(working: WorkingCopy, system: System, added: Additions) -> None:
    table, fields = working.settings(), fields_by_spelling(system)
    for number, key, _ in typed_settings(table):
        if (field := fields.get(squash(key))) and added.has(terms.SETTINGS, field.key):
            working.note(table.cell(number, terms.KEY), _NO_SUCH_SETTING(format=working.format, key=key))
            working.rows(table)[number - 1] = []


def _keep_npcs_open(working: WorkingCopy, system: System) -> None:
    """Runners were told an NPC's numbers, and an NPC's account got its messages."""
    if HIDE_NPCS in system.settings:
        table = working.settings()
        working.rows(table).append([])
        for column, cell in ((terms.KEY, str(HIDE_NPCS.key)), (terms.VALUE, "no")):
            working.put(table, len(working.rows(table)), table.columns[column], cell)


def _set_tabs_aside(working: WorkingCopy, added: Additions) -> None:
    for tab, grid in list(working.tabs.items()):
        if (key := table_named(tab)) and added.has(TABS, key):
            name = _own_name(tab, working.tabs)
            working.rename_tab(tab, name)
            if not is_empty(grid[1:]):
                working.note(tab, _OWN_TAB(format=working.format, name=name))


def _keep_items_on(working: WorkingCopy) -> None:
    """An items tab with only its header switched on the shop and its money. Today that takes a row."""
    table = working.table(terms.ITEMS, [terms.NAME], [terms.NAME])
    if table and not has_rows(table.grid):
        name = _NO_ITEM.say("en" if table.tab.isascii() else "ko")
        working.rows(table).append([])
        working.put(table, len(working.rows(table)), table.columns[terms.NAME], name)
        working.note(table.tab, _ONLY_A_HEADER(format=working.format, name=name))


def _set_columns_aside(working: WorkingCopy, table: Table, keys: Sequence[Term]) -> None:
    """Rename each of the organiser's own columns that today's format would take for one of `keys`."""
    for column, typed in table.own.items():
        if table and spells(typed, *keys):
            name = _own_name(typed, table.own.values())
            for number in working.header_rows(table):
                working.put(table, number, column, name)
            where = table.address(table.header_row, column)
            working.note(where, _OWN_COLUMN(format=working.format, typed=typed, name=name))


def _own_name(typed: str, taken: Iterable[str]) -> str:
    mark = OWN_MARK.say("en" if typed.isascii() else "ko")
    name, taken = f"{typed} {mark}", set(taken)
    while name in taken:
        name += f" {mark}"
    return name


def _read_settings_as_fractions(working: WorkingCopy, system: System) -> None:
    table, fields = working.settings(), fields_by_spelling(system)
    for number, key, cell in typed_settings(table):
        if field := fields.get(squash(key)):
            _read_as_fraction(working, table, number, terms.VALUE, field, cell)


def _read_columns_as_fractions(working: WorkingCopy, table: Table, fields: Sequence[Field]) -> None:
    for number, row in table.rows():
        for field in fields:
            if field.key in table.columns:
                _read_as_fraction(working, table, number, field.key, field, row[table.columns[field.key]])


def _read_as_fraction(
    working: WorkingCopy, table: Table, number: int, column: Term, field: Field, cell: object
) -> None:
    """Format 1 saw only the number in a cell that shows a percentage, so 500% could stand for 5."""
    if isinstance(cell, Percentage) and not _is_readable(field, cell) and _is_readable(field, bare(cell)):
        working.put(table, number, table.columns[column], bare(cell))
        working.note(table.cell(number, column), _AS_A_FRACTION(shown=str(cell), number=text_of(bare(cell))))


def _is_readable(field: Field, cell: object) -> bool:
    try:
        read_cell(field, cell)
    except Complaint:
        return False
    return True


def _rename_messages(working: WorkingCopy, table: Table) -> None:
    for number, row in table.rows():
        column = table.columns[terms.KEY]
        if renamed := RENAMED_MESSAGES.get(label_of(row[column]).lower()):
            working.put(table, number, column, renamed)
