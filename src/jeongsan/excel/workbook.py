"""The campaign workbook as an .xlsm, wired to the Excel functions."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.worksheet.dimensions import RowDimension
from openpyxl.worksheet.table import Table, TableColumn, TableFormula
from openpyxl.worksheet.worksheet import Worksheet

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import resolve
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.result import Result
from jeongsan.excel import campaigns, config
from jeongsan.excel.cells import rows_of
from jeongsan.excel.function import FAILURE_MARK
from jeongsan.excel.live import FunctionsTab
from jeongsan.excel.recording import LIVE, Settlement
from jeongsan.excel.start import start_sheet
from jeongsan.reports.views import ruling_line
from jeongsan.session.recorder import Recorder
from jeongsan.sheet import Area, Check, Column, Computed, Highlight, Sheet, column_letter, styles, tab_prefix
from jeongsan.tables import log
from jeongsan.tables.tabs import WORDING, record_number, table_named
from jeongsan.wording import Language, Term, Text
from jeongsan.workbook.campaign import campaign_sheets
from jeongsan.workbook.stored import with_values_of
from jeongsan.workbook.supplied import supplied_tables
from jeongsan.workbook.writer import save, set_value, to_bytes, workbook_of

_ACTION = log.COLUMNS.index(terms.ACTION) + 1
_NARROWER = {terms.TIME: 17, terms.ACTOR: 11, terms.TARGET: 14, terms.VALUE: 10, terms.DICE: 9, terms.NOTE: 16}
_ROOM_FOR_COLUMNS = 26
_SETTINGS_COLUMNS = {1: 1, 2: 4, 3: 2}  # a message's key, stock wording and own wording: key, description and value

_RULING_TIP = Text(
    "Filled in by itself. If a row has none, copy the cell above into it.",
    "자동으로 채워집니다. 비어 있는 행에는 위 셀을 복사해 넣으세요.",
)

CellAddress = tuple[str, int, int]


def write_xlsm(campaign: Campaign, path: Path, language: Language | None = None) -> None:
    language = language or campaign.language
    sheets = campaign_sheets(campaign, language)
    tables = {table: sheet for table in campaigns.TABLES for sheet in sheets if sheet.name == table.say(language)}
    wording = next((sheet for sheet in sheets if sheet.name == WORDING.say(language)), None)
    if wording:
        sheets.remove(wording)
        _put_below_settings(wording, tables[terms.SETTINGS])
    widths = _widths(campaign)
    ranges = [_columns(tables[table], widths[table]) if table in widths else '""' for table in campaigns.TABLES]
    cells = [_cells(tables[table], widths[table]) if table in widths else None for table in campaigns.TABLES]

    log_sheet = tables[terms.LOG]
    last = max(row for row, _ in log_sheet.cells)
    workings = FunctionsTab(ranges, last, language)
    ruling, place = workings.ruling(_ACTION), widths[terms.LOG] + 1
    _add_rulings(log_sheet, place, last, ruling, language)
    after_log = sheets.index(log_sheet) + 1
    result = _settled(sheets)
    sheets[after_log:after_log] = workings.tabs(result)

    book = _with_macros([start_sheet(language), *sheets, workings.sheet, _config_sheet()])
    book[log_sheet.name].add_table(_log_table(log_sheet, place, last, ruling))
    _fit_rows(book[log_sheet.name], log_sheet, place, result)
    assert book.vba_archive
    with book.vba_archive:  # openpyxl leaves it open, and collecting it can then print a traceback
        save(_with_results(book, dict(_answers(workings, [*cells, Settlement(result, LIVE)]))), path)


def _settled(sheets: Sequence[Sheet]) -> Result:
    """What the functions will make of these tabs, under the record that is among them."""
    read = [sheet for sheet in sheets if table_named(sheet.name) or record_number(sheet.name)]
    return resolve(Recorder().read({each.name: _cells(each, max(column for _, column in each.cells)) for each in read}))


def _put_below_settings(wording: Sheet, settings: Sheet) -> None:
    """Move the wording tab's rows below the settings, where they work too, even if only the ranges can be read."""
    below = max(row for row, _ in settings.cells)
    for (row, column), cell in wording.cells.items():
        if row > 1:
            settings.put(below + row, _SETTINGS_COLUMNS.get(column, column + 1), *cell)
    settings.heights |= {below + row: height for row, height in wording.heights.items() if row > 1}


def _widths(campaign: Campaign) -> Mapping[Term, int]:
    """How many columns of each table the functions are given. The rulings beyond them would be a circular reference."""
    room = dict.fromkeys(campaign.system.open_tables, _ROOM_FOR_COLUMNS)
    widths = {key: len(table.columns) + room.get(key, 0) for key, table in supplied_tables(campaign).items()}
    return widths | {terms.SETTINGS: 2, terms.LOG: len(log.columns_of(campaign.log_to_copy))}


def _columns(sheet: Sheet, width: int) -> str:
    """A table's range. It is whole columns, so that no row is ever outside it, and no insertion moves it."""
    return f"{tab_prefix(sheet.name)}$A:${column_letter(width)}"


def _cells(sheet: Sheet, width: int) -> list[list[object]]:
    grid: list[list[object]] = [[None] * width for _ in range(max(row for row, _ in sheet.cells))]
    for (row, column), cell in sheet.cells.items():
        if column <= width:
            grid[row - 1][column - 1] = cell.value
    return grid


def _with_results(book: Workbook, answers: dict[CellAddress, object]) -> bytes:
    """The file of `book`, with results. To calculate them, `answers` are typed over the arrays, which spoils `book`."""
    content = to_bytes(book)
    for (tab, row, column), value in answers.items():
        set_value(book[tab].cell(row, column), value)
    return with_values_of(to_bytes(book), content, book.sheetnames)


def _answers(workings: FunctionsTab, cells: Sequence[object]) -> Iterator[tuple[CellAddress, object]]:
    for function, leading, area in workings.calls:
        for row, values in enumerate(rows_of(function.answer(*leading, *cells)), area.top):
            for column, value in zip(range(area.left, area.right + 1), values, strict=False):
                yield (workings.sheet.name, row, column), value


def _add_rulings(sheet: Sheet, place: int, last: int, ruling: Computed, language: Language) -> None:
    """Insert the rulings as column `place`, before the organiser's own columns."""
    sheet.cells = {(row, column + (column >= place)): cell for (row, column), cell in sheet.cells.items()}
    sheet.columns = {column + (column >= place): layout for column, layout in sheet.columns.items()}
    for key, width in _NARROWER.items():  # so that a row and its ruling fit on one screen
        column = log.COLUMNS.index(key) + 1
        sheet.columns[column] = sheet.columns[column]._replace(width=width)
    sheet.columns[place] = Column(70, style=styles.BODY)
    sheet.put(1, place, terms.RULING.say(language), styles.HEADER)
    for row in range(2, last + 1):
        sheet.put(row, place, ruling, styles.BODY)
    area, first = Area(2, place, last, place), f"{column_letter(place)}2"
    sheet.checks.append(Check(Area(1, place, 1, place), None, tip=_RULING_TIP.say(language)))
    sheet.highlights += [
        Highlight(area, f'LEFT({first},1)="{FAILURE_MARK}"', styles.PALE_RED, styles.RED),
        Highlight(area, f'AND({first}="",${column_letter(_ACTION)}2<>"")', styles.PALE_YELLOW),
    ]


class _FittedRow(RowDimension):
    """A height that Excel may still change by itself, when the row is edited."""

    @property
    def customHeight(self) -> bool:
        return False


def _fit_rows(tab: Worksheet, sheet: Sheet, place: int, result: Result) -> None:
    for ruling in result.rulings:
        row = ruling.row.number
        sheet.fit(row, ruling_line(ruling, result.language), sheet.columns[place].width)
        for column in range(1, place):
            if sheet.cells[row, column].style.wrap:
                sheet.fit(row, str(sheet.cells[row, column].value or ""), sheet.columns[column].width)
        tab.row_dimensions[row] = _FittedRow(tab, index=row, ht=sheet.heights[row])


def _log_table(sheet: Sheet, place: int, last: int, ruling: Computed) -> Table:
    """Make the log an Excel table with no sort buttons, so that an inserted or added row gets the ruling formula."""
    columns = [TableColumn(id=number, name=name) for number, name in enumerate(_table_headers(sheet), 1)]
    columns[place - 1].calculatedColumnFormula = TableFormula(attr_text=ruling.formula)
    return Table(displayName="JeongsanLog", ref=str(Area(1, 1, last, len(columns))), tableColumns=columns)


def _table_headers(sheet: Sheet) -> list[str]:
    """The log's headers, the organiser's included, up to the first that an Excel table doesn't allow."""
    headers: dict[str, str] = {}
    while cell := sheet.cells.get((1, len(headers) + 1)):
        name = str(cell.value or "")
        if not name or not name.isprintable() or name.lower() in headers:
            break
        headers[name.lower()] = name
    return list(headers.values())


def _config_sheet() -> Sheet:
    sheet = Sheet(config.TAB, styles.GREY)
    sheet.columns = {1: Column(34), 2: Column(70)}
    for row, (key, value) in enumerate(config.configuration().items(), 1):
        sheet.put(row, 1, key, styles.LABEL)
        sheet.put(row, 2, value, styles.TYPED)
    return sheet


def _with_macros(sheets: Sequence[Sheet]) -> Workbook:
    """A workbook of the sheets, with the installed xlwings' own VBA, which names that version's DLL."""
    with (files("xlwings") / "quickstart_standalone.xlsm").open("rb") as file, warnings.catch_warnings(action="ignore"):
        book = load_workbook(file, keep_vba=True)
    modules = [tab.sheet_properties.codeName for tab in book.worksheets]
    for name in book.sheetnames:
        del book[name]
    workbook_of(sheets, book)
    for tab, module in zip(book.worksheets, modules, strict=False):  # the VBA project expects a tab for each
        tab.sheet_properties.codeName = module
    book.properties.lastModifiedBy = None
    return book
