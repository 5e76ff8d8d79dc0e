"""The tab that lists the dated edits, and in which organisers backdate one by ticking its box.

A tick is a request. The job unticks the box in the same write that stores the record, so each is carried out once.
"""

from collections.abc import Iterator

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.telling.plain import heading
from jeongsan.gsheets.own_tabs import PendingWrite, Snapshot
from jeongsan.session import history
from jeongsan.session.record import Record
from jeongsan.sheet import Area, Check, Checkbox, Column, styles
from jeongsan.tables.tabs import marked
from jeongsan.wording import Term, Text
from jeongsan.workbook.results import report_sheet

_ASK = Term("tick_to_backdate_or_undo", "체크하면_소급_또는_취소")
_TICKED, _UNTICKED = "yes", "no"
_TIP = Text(
    "Tick to make this edit count from the start, as for a typo. The changes tab then lists the rulings that change. "
    "Tick again to undo it.",
    "체크하면 오타를 고칠 때처럼 이 수정을 처음부터 적용하고, 바뀐 판정은 변경 탭에 나옵니다. "
    "다시 체크하면 소급을 취소합니다.",
)


def show_history(draft: PendingWrite, record: Record | None, campaign: Campaign) -> None:
    """Add the tab to the draft, if there are any edits."""
    report, language = history.report(record, campaign), campaign.language
    if not report.rows:
        return
    sheet, column, last = report_sheet(report, language), len(report.headers) + 1, len(report.rows) + 1
    sheet.name, sheet.columns[column] = marked(sheet.name), Column(28)
    sheet.put(1, column, heading(_ASK, language), styles.HEADER)
    for row in range(2, last + 1):
        sheet.put(row, column, _UNTICKED, styles.TYPED._replace(align="center", format=None))
    sheet.checks += [
        Check(Area(1, column, 1, column), None, tip=_TIP.say(language)),
        Check(Area(2, column, last, column), Checkbox(_TICKED, _UNTICKED)),
    ]
    draft.show(sheet, whole=True)


def ticked(seen: Snapshot, record: Record | None) -> Iterator[tuple[list[int], bool]]:
    """The numbers of the edits to backdate, and of those to undo, each with whether they are to be undone."""
    known = {each.number for each in record.edits} if record else set()
    rows = [row for row in seen.own_rows(*map(marked, history.HISTORY.spellings))[1:] if row[4:5] == [_TICKED]]
    for undo in (True, False):
        if numbers := [row[0] for row in rows if row[0] in known and bool(row[3]) == undo]:
            yield numbers, undo
