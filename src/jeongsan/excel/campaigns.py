"""The functions that take a campaign's ranges. They share one replay, and know no system."""

from collections.abc import Callable, Sequence

from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.excel.cells import MOST_ROWS, RangeCache, filled, for_excel, one_cell, pieces, rows_of, shortened
from jeongsan.excel.function import Argument, ExcelFunction, argument_error, language_in
from jeongsan.excel.recording import CallingWorkbook, RecordedWorkbooks, Settlement
from jeongsan.reports import views
from jeongsan.session.follower import Follower, PerRuling
from jeongsan.tables.cells import Grid, text_of
from jeongsan.wording import Complaint, Language, Term, Text

WARNINGS = Term("warnings", "주의")
TOP_LINE = "top line"  # the name by which the generated .xlsm asks `js_report` for the line above its tabs
_WARNING_COLUMNS = (Term("where", "위치"), Term("what", "내용"))

_REQUIRED, _OPTIONAL = (terms.SETTINGS, terms.ROSTER, terms.LOG), (terms.MAP, terms.SKILLS, terms.ITEMS, terms.REPLIES)
TABLES = (*_REQUIRED, *_OPTIONAL)  # in the order of the arguments

_RANGE = Text("The {table} table, with its header.", "{table} 표의 범위(머리글 포함).")
_WORKBOOK = Text(
    "The generated .xlsm gives a cell that holds =RAND(). The workbook's own tabs are then settled, under its record.",
    "만들어진 .xlsm은 =RAND()가 든 셀을 넘깁니다. 그러면 그 파일의 탭을 수정 이력에 따라 정산합니다.",
)
_RANGES = (
    *(Argument(str(table), _RANGE(table=table), table in _OPTIONAL) for table in TABLES),
    Argument("workbook", _WORKBOOK, optional=True, is_workbook=True),
)
_TOO_LONG = Text(
    "Excel can show at most {limit} rulings: use jeongsan resolve.",
    "엑셀에서는 판정을 {limit}행까지만 보여 줄 수 있으니 jeongsan resolve를 쓰세요.",
)


def _replay(*grids: Grid) -> Result | CampaignError:
    """Settle the ranges. A failure is returned rather than raised, so that it is cached too."""
    language = language_in(grids[0])
    tabs = {table.say(language): grid for table, grid in zip(TABLES, grids, strict=True)}
    try:
        result = _follower.settle(tabs)
    except CampaignError as error:
        return error
    except Exception:
        _replayed.forget(lambda outcome: True)
        raise
    # An earlier result that shares this game is no longer true, since the game has played on.
    _replayed.forget(lambda outcome: isinstance(outcome, Result) and outcome.game is result.game)
    return result


def _in_pieces(ruling: Ruling, language: Language) -> list[str]:
    return list(pieces(views.ruling_line(ruling, language)))


_follower, _replayed, _lines = Follower(), RangeCache(_replay), PerRuling(_in_pieces)
_workbooks = RecordedWorkbooks()


def _settlement(arguments: Sequence[object]) -> Settlement:
    """Settle the workbook, if that is given and can be read, and otherwise the ranges alone."""
    *ranges, workbook = arguments
    if isinstance(workbook, Settlement):  # while the .xlsm is being written
        return workbook
    if isinstance(workbook, CallingWorkbook) and (settlement := _workbooks.settle(workbook)):
        return settlement
    return Settlement(_replayed(*ranges))


def result_of(arguments: Sequence[object]) -> Result:
    outcome = _settlement(arguments).outcome
    if isinstance(outcome, CampaignError):
        raise outcome.with_traceback(None)
    return outcome


def _rulings(*ranges: object) -> list[list[str]]:
    result, log = result_of(ranges), rows_of(ranges[TABLES.index(terms.LOG)])
    height = len(log) if len(log) <= MOST_ROWS else len(filled(log))
    if height > MOST_ROWS:
        raise Complaint(_TOO_LONG(limit=f"{MOST_ROWS:,}"))
    lines = [[""]] * max(height, 1, *(ruling.row.number for ruling in result.rulings[-1:]))
    if typed := result.campaign.typed.get(terms.LOG):
        lines[typed.header_row - 1] = [terms.RULING.say(result.campaign.language)]
    for ruling, line in _lines(result).items():
        lines[ruling.row.number - 1] = line
    return _rectangle(lines)


def _outbox(*ranges: object) -> list[list[str]]:
    """The outbox's rows. The message comes last, so that a long one can continue in the next columns."""
    result = result_of(ranges)
    rows = (map(str, row) for row in views.plain_rows(views.outbox(result), result.language))
    return _rectangle([[*map(shortened, (label, to, accounts)), *pieces(text)] for label, to, text, accounts in rows])


def _rectangle(rows: Sequence[list[str]]) -> list[list[str]]:
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _table(report: Report, language: Language) -> list[list[object]]:
    return [[for_excel(cell) for cell in row] for row in views.plain_rows(report, language)]


def _showing(view: Callable[[Result], Report]) -> Callable[..., object]:
    def show(*ranges: object) -> object:
        result = result_of(ranges)
        return _table(view(result), result.language)

    return show


def warnings_report(problems: Sequence[Problem]) -> Report:
    return Report(WARNINGS, _WARNING_COLUMNS, problems)


def _report(name: object, *ranges: object) -> object:
    outcome, top_line = _settlement(ranges)
    if one_cell(name) == TOP_LINE:
        return shortened(top_line.say(language_in(ranges[0])))
    if isinstance(outcome, CampaignError):  # the warnings then list everything that is wrong
        reports, language = [warnings_report(outcome.problems)], language_in(ranges[0])
    else:
        reports, language = [warnings_report(outcome.warnings), *outcome.game.reports()], outcome.language
    titles = {report.title: report for report in reports}
    try:
        title = Choice(*titles).read(text_of(one_cell(name)))
    except Complaint as complaint:
        result_of(ranges)
        raise argument_error("name", complaint) from None
    return _table(titles[title], language)


RESOLVE = ExcelFunction(
    "js_resolve",
    Text(
        "The ruling of each row of the log, aligned with its range.",
        "기록의 각 행에 대한 판정을 같은 줄에 보여 줍니다.",
    ),
    _RANGES,
    _rulings,
)
OUTBOX = ExcelFunction(
    "js_outbox",
    Text(
        "The messages to send, newest first, each with its recipients and their accounts.",
        "보낼 메시지와 받는 사람, 계정. 최근 것이 위에 옵니다.",
    ),
    _RANGES,
    _outbox,
)
STATUS = ExcelFunction(
    "js_status",
    Text("Every character's HP and state, and who is due.", "캐릭터별 HP와 상태, 차례."),
    _RANGES,
    _showing(views.status),
)
BATTLES = ExcelFunction(
    "js_battles",
    Text("The open battles, and whom each is waiting for.", "진행 중인 전투와 기다리는 차례."),
    _RANGES,
    _showing(views.battles),
)
ZONES = ExcelFunction(
    "js_zones",
    Text("Each zone's owner, and who is in it.", "구역별 소유 진영과 있는 캐릭터."),
    _RANGES,
    _showing(views.zones),
)
SCORE = ExcelFunction(
    "js_score", Text("Each faction's score, and the winner.", "진영별 점수와 승자."), _RANGES, _showing(views.score)
)
REPORT = ExcelFunction(
    "js_report",
    Text(
        "The warnings about the tables, or one of a system's further tables.",
        "표에 대한 주의 사항, 또는 시스템 고유의 표.",
    ),
    (Argument("name", Text("warnings, or the title of a table.", "주의, 또는 표의 이름.")), *_RANGES),
    _report,
)
FUNCTIONS = (RESOLVE, OUTBOX, STATUS, BATTLES, ZONES, SCORE, REPORT)
