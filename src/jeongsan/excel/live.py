"""The formulas that keep an .xlsm up to date.

Each function is called once, in a fixed array on a hidden tab, and plain formulas show its cells. So this works
without dynamic arrays, and no array stands in the way of inserting a row in the log.

Excel fills a fixed array's spare cells with #N/A, but repeats a result that is one row, one column or one cell.
"""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.result import Result
from jeongsan.excel import campaigns
from jeongsan.excel.function import FAILURE_MARK, ExcelFunction
from jeongsan.reports import views
from jeongsan.sheet import Area, Column, Computed, Highlight, Sheet, column_letter, styles, tab_prefix, text_width
from jeongsan.tables.tabs import marked
from jeongsan.wording import LANGUAGES, Language, Term, Text
from jeongsan.workbook.results import row_highlights

START = Term("start", "시작")
_WORKINGS = Term("workings", "계산")

RECALCULATION = (1, 2)  # the row and column, on the hidden tab, of the cell that stands for the workbook
SPARE_RULINGS = 1_500  # rows, below the log's own spare ones
SPARE_ROWS = 100
SPARE_ENTRIES = 500  # rows of a system's own table, such as a ledger, which may grow with the log
_SPARE_COLUMNS = 6
_PIECES = 16  # of a long ruling or message
_OUTBOX_WIDTHS = (7, 16, 76, 28)
_NEWEST, _NEWEST_HEIGHT, _OLDER_HEIGHT = 6, 155, 95  # messages, and points for ten lines and for six
_WIDE: dict[str, int] = dict.fromkeys([terms.FIGHTERS, terms.DUE, terms.CONDITIONS, views.HERE], 28)
_WIDTHS: dict[str, int] = {**_WIDE, terms.DEADLINE: 19, terms.TIME: 19, views.HP_BAR: 20}
_PROSE_WIDTH = 70  # of the last column of a report

_NOT_RUNNING = Text(
    "{mark} The functions aren't running yet. Follow the tab '{tab}'.",
    "{mark} 함수가 아직 연결되지 않았습니다. '{tab}' 탭의 안내를 따라 주세요.",
)
_OUT_OF_ROOM = Text(
    "{mark} There is more than this file can show. Make a roomier one: jeongsan new THIS.xlsm --out NEW.xlsm",
    "{mark} 이 파일에 다 보여 줄 수 없습니다. 새로 만들어 주세요: jeongsan new 이파일.xlsm --out 새파일.xlsm",
)


class ArrayCall(NamedTuple):
    """One array formula. The arguments in `leading` come before the ranges."""

    function: ExcelFunction
    leading: tuple[str, ...]
    area: Area


def live_name(title: Term, language: Language) -> str:
    return marked(heading(title, language))


class FunctionsTab:
    """The hidden tab. Its first column holds the whole ruling of the log row of the same number."""

    def __init__(self, ranges: Sequence[str], log_rows: int, language: Language) -> None:
        self.sheet, self.calls = Sheet(live_name(_WORKINGS, language)), list[ArrayCall]()
        self.sheet.hidden = self.sheet.protected = True
        # RAND is calculated whenever anything is, so the functions also follow the tabs that their ranges leave out.
        self.sheet.put(*RECALCULATION, Computed("RAND()"))
        self._ranges, self._language = [*ranges, _cell(*RECALCULATION)], language
        self._rulings = self._call(campaigns.RESOLVE, (), log_rows + SPARE_RULINGS, _PIECES + 1)
        top_line = self._call(campaigns.REPORT, (campaigns.TOP_LINE,), 1, 1)
        self._top_line = _cell(top_line.top, top_line.left)

    def ruling(self, action_column: int) -> Computed:
        """The formula for a log row's ruling. It is the same on every row, so rows can be inserted, moved or copied."""
        action, here = column_letter(action_column), tab_prefix(self.sheet.name)
        line = f'IF(ROW()>{self._rulings.bottom},{self._text(_OUT_OF_ROOM)},INDEX({here}$A:$A,ROW())&"")'
        return Computed(f'IF(ISBLANK(INDEX(${action}:${action},ROW())),"",{line})')

    def tabs(self, result: Result) -> list[Sheet]:
        """A tab for each table of the result."""
        shown: list[tuple[ExcelFunction, Report]] = [
            (campaigns.STATUS, views.status(result)),
            (campaigns.BATTLES, views.battles(result)),
            *([(campaigns.ZONES, views.zones(result))] if terms.MAP in result.campaign.system.tables else []),
            (campaigns.SCORE, views.score(result)),
            *((campaigns.REPORT, report) for report in result.game.reports()),
            (campaigns.REPORT, campaigns.warnings_report(result.warnings)),
        ]
        tabs = [self._outbox_tab(views.outbox(result)), *(self._tab(function, report) for function, report in shown)]
        status = next(call.area for call in self.calls if call.function is campaigns.STATUS)
        self._join_rulings(failure=_cell(1, status.left - 1))  # the status has a header to tell a failure from
        return tabs

    def _text(self, text: Text) -> str:
        return _quoted(text(mark=FAILURE_MARK, tab=live_name(START, self._language)).say(self._language))

    def _call(self, function: ExcelFunction, leading: tuple[str, ...], rows: int, columns: int) -> Area:
        """Add a function's array, leaving a column to its left for the formulas that check it."""
        left = self.calls[-1].area.right + 2 if self.calls else RECALCULATION[1] + 1
        area = Area(1, left, rows, left + columns - 1)
        arguments = ",".join([*map(_quoted, leading), *self._ranges])
        self.sheet.put(1, left, Computed(f"{function.name}({arguments})", area))
        self.calls.append(ArrayCall(function, leading, area))
        return area

    def _join_rulings(self, failure: str) -> None:
        area = self._rulings
        for row in range(1, area.bottom + 1):
            line = _joined([f"{column_letter(n)}{row}" for n in range(area.left, area.right + 1)])
            self.sheet.put(row, 1, Computed(f'IF({failure}="",{line},{failure})'))

    def _outbox_tab(self, report: Report) -> Sheet:
        """The outbox tab. Its rows have set heights, since Excel doesn't fit a row to a formula's new result."""
        rows, columns = views.OUTBOX_LENGTH + 2, len(report.headers)  # with the header, and the line about older ones
        area = self._call(campaigns.OUTBOX, (), rows + 1, columns + _PIECES)
        count, notice = self._add_checks(area, report.headers[0])
        here, sheet = tab_prefix(self.sheet.name), _blank_tab(report, rows, columns, self._language)
        sheet.put(1, 1, Computed(here + notice), styles.HINT, span=columns)
        sheet.columns = {number: Column(width) for number, width in enumerate(_OUTBOX_WIDTHS, 1)}
        sheet.highlights[:0] = row_highlights(report, Area(3, 1, rows + 1, columns), self._language)
        for row in range(1, rows + 1):
            label, to, accounts, *text = (f"{here}{column_letter(n)}{row}" for n in range(area.left, area.right + 1))
            for column, cell in enumerate((label, to, _joined(text), accounts), 1):
                style = _BODY._replace(bold=row == 1, align="left" if row > 1 and column > 1 else "center")
                sheet.put(row + 1, column, Computed(f'IF({here}{count}<{row},"",IFERROR({cell}&"",""))'), style)
            sheet.heights.setdefault(row + 1, _NEWEST_HEIGHT if row <= 1 + _NEWEST else _OLDER_HEIGHT)
        return sheet

    def _tab(self, function: ExcelFunction, report: Report) -> Sheet:
        rows, columns, leading = 1 + len(report.rows), len(report.headers), tuple[str, ...]()
        if function is campaigns.REPORT:  # its columns never change
            rows += SPARE_ROWS if report.title == campaigns.WARNINGS else SPARE_ENTRIES
            leading = (str(report.title),)
        else:
            rows, columns = rows + SPARE_ROWS, columns + _SPARE_COLUMNS
        area = self._call(function, leading, rows + 1, columns + 1)  # one more of each, to see an overflow
        count, notice = self._add_checks(area, report.headers[0])
        here, sheet = tab_prefix(self.sheet.name), _blank_tab(report, rows, columns, self._language)
        sheet.put(1, 1, Computed(here + notice), styles.HINT, span=columns)
        text_column = columns if function is campaigns.REPORT else None
        if text_column:
            sheet.columns[text_column] = Column(_PROSE_WIDTH)
        for row in range(1, rows + 1):
            for column in range(1, columns + 1):
                cell = f"{here}{column_letter(area.left + column - 1)}{row}"
                shown = Computed(f'IF({here}{count}<{row},"",IFERROR(IF({cell}="","",{cell}),""))')
                style = _BODY._replace(bold=row == 1, align="left" if column == text_column else "center")
                sheet.put(row + 1, column, shown, style)
        return sheet

    def _add_checks(self, area: Area, first_header: Term) -> tuple[str, str]:
        """Write an array's failure, its rows to show and the notice above its tab. Give the last two cells."""
        left = area.left
        failure, count, notice = (_cell(row, left - 1) for row in (1, 2, 3))
        corner = _cell(1, left)
        is_header = ",".join(f"{corner}={_quoted(heading(first_header, each))}" for each in LANGUAGES)
        repeated = f"AND({corner}={_cell(2, left)},{_cell(1, left + 1)}={_cell(2, left + 1)})"
        below, beside = f"{_cell(area.bottom, left)}&{_cell(area.bottom, left + 1)}", _cell(1, area.right)
        overflows = f'AND({count}>1,OR(IFERROR({below}<>"",FALSE),IFERROR(AND({beside}<>"",{beside}<>{corner}),FALSE)))'
        formulas = (
            f'IF(ISERROR({corner}),{self._text(_NOT_RUNNING)},IF(OR({is_header}),"",{corner}))',
            f'IF({failure}<>"",0,IF(IFERROR({repeated},TRUE),1,{area.bottom}))',
            f'IF({failure}<>"",{failure},IF({overflows},{self._text(_OUT_OF_ROOM)},{self._top_line}))',
        )
        for row, formula in enumerate(formulas, 1):
            self.sheet.put(row, left - 1, Computed(formula))
        return count, notice


_BODY = styles.BODY._replace(border=None)


def _blank_tab(report: Report, rows: int, columns: int, language: Language) -> Sheet:
    """A report's tab with no cells yet. Its colours are conditional, since the table's size changes."""
    sheet = Sheet(live_name(report.title, language), styles.AMBER)
    sheet.frozen, sheet.protected, sheet.heights = (2, 0), True, {1: 32, 2: 22}
    sheet.columns = dict.fromkeys(range(1, columns + 1), Column(13))
    cells = views.plain_rows(report, language)
    for index, key in enumerate(report.headers):
        longest = max(text_width(str(row[index])) for row in cells) + 4
        is_tick = any(isinstance(row[index], bool) for row in report.rows)
        has_values = any(row[index] != "" for row in cells[1:])
        narrowest = 10 if is_tick else _WIDTHS.get(key, 12 if has_values else 18)
        sheet.columns[index + 1] = Column(max(narrowest, min(longest, 50)))
    sheet.highlights += [
        Highlight(Area(1, 1, 1, columns), f'LEFT($A$1,1)="{FAILURE_MARK}"', styles.PALE_RED, styles.RED),
        Highlight(Area(2, 1, 2, columns), 'A$2<>""', styles.NAVY, styles.WHITE),
        Highlight(
            Area(3, 1, rows + 1, columns),
            f'AND(A$2<>"",$A3&${column_letter(len(report.headers))}3<>"",MOD(ROW(),2)=0)',
            styles.PALE_GREY,
        ),
    ]
    return sheet


def _joined(pieces: Sequence[str]) -> str:
    """A formula that joins a long text's pieces. Anything in the last cell means that the text was cut."""
    first, second, *others, extra = pieces
    rest = "&".join([second, *(f'IFERROR({each},"")' for each in others)])
    cut = f'IF(IFERROR({extra},"")="","","…")'
    return f'IFERROR({first},"")&IF(IFERROR(OR({second}="",{second}={first}),TRUE),"",{rest}&{cut})'


def _cell(row: int, column: int) -> str:
    return f"${column_letter(column)}${row}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
