"""Carrying what people typed into a new workbook, their own columns and tabs included."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Flag
from jeongsan.engine.schema.setup import TypedTable
from jeongsan.session.record_text import cells_of_text, record_for_a_copy, text_of_record
from jeongsan.sheet import Column, Sheet, hidden_sheet, styles
from jeongsan.tables.cells import Grid, Merged, Percentage, Uncalculated, is_blank, label_of
from jeongsan.tables.table import is_product_column
from jeongsan.tables.tabs import RECORD, table_named
from jeongsan.wording import LANGUAGES, Language, Term

_NAME_UNITS = 31  # of UTF-16, in which an emoji takes two
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
_RESERVED_NAME = "History"  # Excel's own
_UNTICKED = [Flag().write(False, language) for language in LANGUAGES]


def copy_table(
    sheet: Sheet, typed: TypedTable | None, keys: Sequence[Term], boxes: Container[str], language: Language
) -> list[list[object]]:
    """Write the header and the organiser's own columns, and give the typed cells of the known ones.

    Spare rows at the end are left out, though their checkboxes, in the columns `boxes`, say that they are unticked.
    """
    headers, own = own_columns(typed)
    sheet.put_row(1, [key.say(language) for key in keys] + headers, styles.HEADER)
    sheet.heights[1], sheet.frozen = 22, (1, 1)
    sheet.columns |= dict.fromkeys(range(len(keys) + 1, len(keys) + len(own) + 1), Column(20))
    if typed is None:
        return []
    rows = [() if all(map(is_blank, row)) else row for row in typed.rows]
    kept = [column for key, column in typed.columns.items() if key != terms.ID] + own
    unticked = {(column, word) for key, column in typed.columns.items() if key in boxes for word in _UNTICKED}
    while rows and all(
        is_blank(cell) or cell is False or (column, cell) in unticked
        for column, cell in zip(kept, pick(rows[-1], kept), strict=True)
    ):
        rows.pop()
    for number, row in enumerate(rows, 2):
        sheet.put_row(number, pick(row, own), styles.BODY, left=len(keys) + 1)
    known = [typed.columns.get(key) for key in keys]
    return [[None] * len(keys) if row == typed.header else pick(row, known) for row in rows]


def own_columns(typed: TypedTable | None) -> tuple[list[str], list[int]]:
    """The headers and places of the columns that Jeongsan doesn't know."""
    if typed is None:
        return [], []
    used = {column for row in (typed.header, *typed.rows) for column, cell in enumerate(row) if not is_blank(cell)}
    headers = {column: pick(typed.header, [column])[0] for column in sorted(used - set(typed.columns.values()))}
    own = {column: header for column, header in headers.items() if not is_product_column(header, typed.columns)}
    return [label_of(str(header or "")) for header in own.values()], list(own)


def pick(row: Sequence[object], columns: Sequence[int | None]) -> list[object]:
    """A row's cells in these columns, as values to write. A column that is None gives a blank."""
    return [None if column is None or column >= len(row) else _kept(row[column]) for column in columns]


def _kept(cell: object) -> object:
    if isinstance(cell, Merged):
        return _kept(cell.value)
    if isinstance(cell, Percentage):
        return str(cell)
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell.formula if isinstance(cell, Uncalculated) else cell


def own_sheets(tabs: Mapping[str, Grid], taken: Iterable[str]) -> list[Sheet]:
    """Copies of the organiser's own tabs, under names that Excel accepts and that aren't `taken`."""
    used = {name.casefold() for name in (*taken, _RESERVED_NAME)}
    sheets = []
    for title, grid in tabs.items():
        # A name that was cut or cleaned must not turn into a table's, or the copy would be read as that table.
        free = (name for name in _excel_names(title) if name.casefold() not in used)
        name = next(name for name in free if table_named(name) in (None, table_named(title)))
        used.add(name.casefold())
        sheets.append(sheet := Sheet(name))
        for number, row in enumerate(grid, 1):
            sheet.put_row(number, map(_kept, row))
    return sheets


def record_sheets(campaign: Campaign) -> list[Sheet]:
    """The hidden tab that carries a campaign's record inside its copy, if it has one."""
    record = record_for_a_copy(campaign)
    return [hidden_sheet(RECORD, cells_of_text(text_of_record(record)))] if record else []


def _excel_names(title: str) -> Iterator[str]:
    """Names for a tab, best first: its title as far as Excel allows, and then that with (2), (3) and so on."""
    allowed = _NOT_IN_A_NAME.sub(" ", title).strip() or "_"
    for suffix in chain([""], (f" ({number})" for number in count(2))):
        units = allowed.encode("utf-16le", "ignore")[: 2 * (_NAME_UNITS - len(suffix))]
        yield units.decode("utf-16le", "ignore").rstrip() + suffix
