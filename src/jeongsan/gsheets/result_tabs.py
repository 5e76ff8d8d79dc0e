"""The organisers' results as tabs. A long one costs little more than the rows that are new in it."""

from jeongsan.engine.play.state import Report
from jeongsan.engine.telling.plain import Plain, plain
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.gsheets.connection import Rows
from jeongsan.gsheets.own_tabs import LONG, PendingWrite
from jeongsan.reports import views
from jeongsan.session.follower import PerRuling
from jeongsan.sheet import Area, Column, Sheet
from jeongsan.tables.tabs import marked
from jeongsan.wording import Language
from jeongsan.workbook.results import map_sheet, report_sheet, row_highlights

_NARROWEST = 20  # of a long tab's column that has nothing in its first rows


class ResultTabs:
    def __init__(self) -> None:
        self._rulings = PerRuling(_plain_ruling)

    def show(self, draft: PendingWrite, result: Result) -> None:
        language, (status, *others) = result.language, views.state_reports(result)
        rulings = list(self._rulings(result).values())
        sheet, below = listing(Report(views.RULINGS, views.RULING_HEADERS, rulings), language, is_plain=True)
        draft.show(sheet, below=below)
        sheet, below = listing(views.outbox(result), language)
        draft.scroll(sheet, below)
        draft.show(sheet, below=below)
        for each in filter(None, (report_sheet(status, language), map_sheet(views.picture(result), language))):
            each.name = marked(each.name)
            draft.show(each)
        for sheet, below in (listing(report, language) for report in others):
            draft.show(sheet, below=below)


def listing(report: Report, language: Language, is_plain: bool = False) -> tuple[Sheet, Rows]:
    """A sheet of the first rows, which decide how all of them look, and the values of those below."""
    sheet = report_sheet(report._replace(rows=report.rows[:LONG]), language)
    sheet.name = marked(sheet.name)
    rest = report.rows[LONG:]
    if rest:
        sheet.highlights = row_highlights(report, Area(2, 1, len(report.rows) + 1, len(report.headers)), language)
        for number, column in sheet.columns.items():
            if all(sheet.cells[row, number].value == "" for row in range(2, LONG + 2)):
                sheet.columns[number] = Column(max(column.width, _NARROWEST))
    return sheet, [list(row) if is_plain else [plain(cell, language) for cell in row] for row in rest]


def _plain_ruling(ruling: Ruling, language: Language) -> list[Plain]:
    return [plain(cell, language) for cell in views.ruling_cells(ruling)]
