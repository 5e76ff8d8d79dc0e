"""Reading an open workbook's tabs, as `resolve` finds them in its file.

Only the columns that a table has are read for their values. The log's rulings, and an organiser's own column, may
depend on the calling function, and reading one would be a circular reference. So headers are found among typed cells.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, pairwise, zip_longest

from xlwings import Book, Range, Sheet

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.excel.cells import filled, grid_of, rows_of
from jeongsan.tables import log, settings
from jeongsan.tables.applications import answer_columns
from jeongsan.tables.cells import Grid, Unformatted, fill_merges
from jeongsan.tables.rewording import OWN, STOCK
from jeongsan.tables.table import HEADER_SEARCH, Table
from jeongsan.tables.tabs import WORDING, has_rows, newest_record, table_named, unchecked_table
from jeongsan.wording import Term

ReadRange = Callable[[Range], object]


def open_tabs(book: Book, read: ReadRange) -> dict[str, Grid]:
    """Every tab by its title. All but the campaign's tables and record are left empty."""
    sheets = {sheet.name: sheet for sheet in book.sheets}
    tables = {title: key for title in sheets if (key := table_named(title))}
    tabs: dict[str, Grid] = dict.fromkeys(sheets, ())
    tabs |= {title: _typed_top(sheets[title]) for title in tables}
    columns: dict[Term, Sequence[Term]] = {terms.LOG: log.ALL_COLUMNS, WORDING: (terms.KEY, STOCK, OWN)}
    for title in [title for title, key in tables.items() if key == terms.SETTINGS]:
        tabs[title] = _values(sheets[title], unchecked_table(title, tabs[title], settings.COLUMNS, ()), read)
        columns |= _columns_of_the_system(title, tabs, tables)
    for title, key in tables.items():
        if key in columns:
            top = tabs[title]
            answers = answer_columns(title, top, columns[key]) if key == terms.ROSTER else ()
            tabs[title] = _values(sheets[title], unchecked_table(title, top, columns[key], ()), read, answers)
    if record := newest_record(sheets):
        tabs[record] = rows_of(read(_whole_columns(sheets[record], 0, 0)))
    return tabs


def _typed_top(sheet: Sheet) -> Grid:
    typed = rows_of(sheet.range((1, 1), (2 * HEADER_SEARCH, limits.COLUMNS)).formula)
    return [[cell or None for cell in row] for row in filled(typed)]


def _columns_of_the_system(
    settings_tab: str, tabs: Mapping[str, Grid], tables: Mapping[str, Term]
) -> dict[Term, Sequence[Term]]:
    with suppress(CampaignError):  # it is raised again when the campaign is read
        table = unchecked_table(settings_tab, tabs[settings_tab], settings.COLUMNS, ())
        if len(table.columns) == len(settings.COLUMNS):
            system, _ = settings.read_settings(table, [key for title, key in tables.items() if has_rows(tabs[title])])
            return {key: [field.key for field in fields] for key, fields in system.tables.items()}
    return {}


def _values(sheet: Sheet, table: Table, read: ReadRange, others: Collection[int] = ()) -> Grid:
    """The table's header and, below that, the values of its known columns and of the `others`."""
    known = {*table.columns.values(), *others}
    if not known:
        return table.grid
    columns: list[Sequence[object]] = []
    for is_known, run in groupby(range(max(known) + 1), known.__contains__):
        places = list(run)
        rows = rows_of(read(_whole_columns(sheet, places[0], places[-1]))) if is_known else ()
        columns += list(zip(*rows, strict=True)) or [()] * len(places)
    below = tuple(zip_longest(*columns))[table.header_row :]
    grid = grid_of((*[()] * (table.header_row - 1), tuple(table.header), *below))
    with suppress(Exception):  # whatever COM raises while Excel calculates
        if merges := [merge for column in sorted(known) for merge in _merges(sheet, grid, column)]:
            merged = [list(row) if any(cell is not None for cell in row) else [] for row in grid]
            fill_merges(merged, merges)
            return Unformatted(merged)
    return grid


def _merges(sheet: Sheet, grid: Grid, column: int) -> Iterator[tuple[int, int, int]]:
    """A column's cells that are merged downwards, as `fill_merges` takes them. Most columns cost one call."""
    if sheet.range((1, column + 1), (len(grid), column + 1)).merge_cells is False:  # None if only some are
        return
    cells = [row[column] if column < len(row) else None for row in grid]
    for top, (cell, below) in enumerate(pairwise(cells)):
        if cell is not None and below is None:
            yield top, top + sheet.range((top + 1, column + 1)).merge_area.shape[0] - 1, column


def _whole_columns(sheet: Sheet, first: int, last: int) -> Range:
    return sheet.range((1, first + 1), (limits.SHEET_ROWS, last + 1))
