"""The only code that writes outside the job's own tabs. It adds tabs and fills empty cells, and deletes nothing."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Flag
from jeongsan.engine.schema.setup import TypedTable
from jeongsan.gsheets import layout, lookup
from jeongsan.gsheets.connection import Outline, Request, Rows, Spreadsheet, Tab
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.own_tabs import ORGANISERS, OwnTabs
from jeongsan.gsheets.reading import campaign_in
from jeongsan.session.recorder import Recorder
from jeongsan.sheet import Area, Checkbox, Column, Highlight, Sheet, column_letter, styles
from jeongsan.tables.cells import text_of
from jeongsan.tables.tabs import PRODUCT_MARK, table_named
from jeongsan.wording import Complaint, Language, Text, fold
from jeongsan.workbook.campaign import campaign_sheets

_SPARE_ROWS, _SPARE_COLUMNS = 100, 4
_BATCH_BYTES = 1_800_000
_RULING_WIDTH = 70

NOT_EMPTY = Text(
    "These tabs of {url} hold something, and are never replaced: {tabs}. Use a new, empty spreadsheet. If this one "
    "is a converted campaign workbook, prepare it on the desk's Connect screen, or run: jeongsan prepare {url}",
    "{url} 시트의 다음 탭에 내용이 있어 덮어쓰지 않습니다: {tabs}. 비어 있는 새 스프레드시트를 써 주세요. "
    "커뮤 파일을 변환한 시트라면 데스크의 연결 화면에서 준비하거나, 실행해 주세요: jeongsan prepare {url}",
)
_NO_LOG = Text(
    "There is no log tab with an action column, so there is nowhere to show rulings. Add one.",
    "행동 열이 있는 기록 탭이 없어 판정을 보여 줄 곳이 없습니다. 기록 탭을 만들어 주세요.",
)
_COLUMN_TAKEN = Text(
    "{cell} is called 'ruling' already, but is not a working lookup. Delete or rename that column, and try again.",
    "{cell} 열의 이름이 이미 '판정'인데 판정을 불러오는 열이 아닙니다. 그 열을 지우거나 이름을 바꾼 뒤 다시 해 주세요.",
)


def set_up(spreadsheet: Spreadsheet, campaign: Campaign, language: Language | None = None) -> None:
    """Make a campaign of a spreadsheet, with the same layout as the workbook."""
    sheets = campaign_sheets(campaign, language)
    tabs = []
    for sheet, tab_id in zip(sheets, count(1 + secrets.randbelow(2**30))):
        rows, columns = layout.extent(sheet)
        tabs.append(Tab(tab_id, sheet.name, rows + _SPARE_ROWS, columns + _SPARE_COLUMNS))
        _fit_checks(sheet, rows)
    outline = spreadsheet.google.with_retries(spreadsheet.outline)
    first, *more = _batches(_building(tabs, sheets, outline.locale))
    spreadsheet.google.with_retries(partial(_add_tabs, spreadsheet, tabs, first))
    for batch in more:  # only the values of a very long log, which are safe to send twice
        spreadsheet.google.with_retries(partial(spreadsheet.send, batch))
    prepare(spreadsheet)


def prepare(spreadsheet: Spreadsheet) -> None:
    """Give a campaign's spreadsheet the job's tabs, and its log the ruling column. Doing it again changes nothing."""
    job = Job(spreadsheet, (), tell=lambda text: None)
    job.once()
    spreadsheet.google.with_retries(partial(_add_lookup, spreadsheet))
    job.once()


def _fit_checks(sheet: Sheet, last: int) -> None:
    """Extend each column's check to the end of the grid, and spell each yes or no as its checkbox does."""
    for index, check in enumerate(sheet.checks):
        if check.area.top < check.area.bottom == last:
            sheet.checks[index] = check._replace(area=check.area._replace(bottom=last + _SPARE_ROWS))
        if isinstance(check.rule, Checkbox):
            for row in range(check.area.top, check.area.bottom + 1):
                value, style = sheet.cells[row, check.area.left]
                with suppress(Complaint):
                    sheet.put(row, check.area.left, check.rule[not Flag().read(text_of(value))], style)


def _building(tabs: Sequence[Tab], sheets: Sequence[Sheet], locale: str) -> Iterator[Request]:
    """The requests that build the tabs. All are added first, since formulas and dropdowns name other tabs."""
    pairs = list(zip(tabs, sheets, strict=True))
    yield from (layout.add_tab(tab, sheet.hidden, index) for index, (tab, sheet) in enumerate(pairs))
    for tab, sheet in pairs:
        yield layout.properties(tab, sheet)
        yield from layout.formats(tab, sheet, locale)
    for tab, sheet in pairs:
        yield from layout.values(tab, sheet, [], locale)


def _batches(requests: Iterable[Request]) -> list[list[Request]]:
    batches: list[list[Request]] = []
    room = 0
    for request in requests:
        if (size := layout.size_of(request)) > room:
            batches.append([])
            room = _BATCH_BYTES
        batches[-1].append(request)
        room -= size
    return batches


def _add_tabs(spreadsheet: Spreadsheet, tabs: Sequence[Tab], requests: list[Request]) -> None:
    outline = spreadsheet.outline()
    if any(tab.id == tabs[0].id for tab in outline.tabs):  # the last try worked, and only its reply was lost
        return
    titles = {fold(tab.title) for tab in tabs}
    # A tab with the mark may belong to a spreadsheet that runners can see.
    in_the_way = [
        tab for tab in outline.tabs if fold(tab.title) in titles or table_named(tab.title) or PRODUCT_MARK in tab.title
    ]
    if filled := [title for title, rows in spreadsheet.values(in_the_way, "FORMULA").items() if rows]:
        raise Complaint(NOT_EMPTY(url=spreadsheet.url, tabs=filled))
    spreadsheet.send([*(_set_aside(tab, outline) for tab in in_the_way), *requests])


def _set_aside(tab: Tab, outline: Outline) -> Request:
    """Rename a tab that is in the way. It isn't deleted, since it may hold a picture, or be in use right now."""
    names = (f"{tab.title} ({number})" for number in count(1))
    title = next(name for name in names if all(fold(other.title) != fold(name) for other in outline.tabs))
    return {"updateSheetProperties": {"properties": {"sheetId": tab.id, "title": title}, "fields": "title"}}


def _add_lookup(spreadsheet: Spreadsheet) -> None:
    """Add or renew the ruling column. The one cell written is the header of an empty column, or of the old lookup."""
    tabs = OwnTabs(spreadsheet, ORGANISERS)
    seen = tabs.look(also=table_named)
    campaign, locale = campaign_in(seen, Recorder()), seen.outline.locale
    if (log := campaign.typed.get(terms.LOG)) is None:
        raise Complaint(_NO_LOG)
    tab = next(tab for tab in seen.outline.tabs if tab.title == log.tab)
    rows = max(tab.rows, log.header_row + 1)
    entered = spreadsheet.values([tab], "FORMULA")[tab.title]
    if column := _lookup_column(log, entered):
        is_whole = lookup.JOINED in seen.own and lookup.MEMORY in entered[log.header_row - 1][column - 1]
        if is_whole and not lookup.is_out_of_date(seen, log):
            return
        ruling, making = _ruling_column(log, rows, column, campaign.language), []
    else:
        column = 1 + max(map(len, (*entered, *seen.values[tab.title])))
        ruling = _ruling_column(log, rows, column, campaign.language)
        making = [*_empty_column(tab, rows, column), *layout.formats(tab, ruling, locale)]
    draft = tabs.draft(seen)
    draft.keep_formula(lookup.JOINED, lookup.joining_formula(log), tab, rows, anew=True)
    spreadsheet.send([*draft.finish(), *making, *layout.values(tab, ruling, [], locale)])


def _lookup_column(log: TypedTable, entered: Rows) -> int | None:
    for column, cell in enumerate(log.header, 1):
        if lookup.ruling_column(cell):
            if lookup.is_lookup("".join(map(str, entered[log.header_row - 1][column - 1 : column]))):
                return column
            raise Complaint(_COLUMN_TAKEN(cell=f"{log.tab}!{column_letter(column)}{log.header_row}"))
    return None


def _empty_column(tab: Tab, rows: int, column: int) -> Iterator[Request]:
    """Make room for the lookup. An added column is cleared, since it may inherit its neighbour's checkboxes."""
    yield from layout.grow(tab, rows, column)
    if column > tab.columns:
        added = layout.grid_range(tab, Area(1, column, rows, column))
        yield {"updateCells": {"range": added, "fields": "dataValidation,userEnteredValue"}}


def _ruling_column(log: TypedTable, rows: int, column: int, language: Language) -> Sheet:
    sheet, letter, top = Sheet(log.tab), column_letter(column), log.header_row + 1
    sheet.columns[column] = Column(_RULING_WIDTH, style=styles.BODY)
    sheet.put(log.header_row, column, lookup.ruling_formula(log, language), styles.HEADER)
    below = Area(top, column, rows, column)
    sheet.highlights = [
        Highlight(below, f"ISERROR({letter}${log.header_row})", styles.RED, styles.WHITE),
        Highlight(below, f'OR(LEFT({letter}{top},1)="✗",LEFT({letter}{top},1)="⚠")', styles.PALE_RED),
        Highlight(below, f'LEFT({letter}{top},1)="⏳"', colour=styles.GREY),
    ]
    return sheet
