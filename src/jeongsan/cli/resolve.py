"""`jeongsan resolve`."""

import sys
from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.state import Report
from jeongsan.engine.telling.result import Result
from jeongsan.wording import Complaint, Text

ROW_REFUSED = 1

_CHANGED = Text(
    "These rulings have changed: {ids}. The changes tab has the old and the new.",
    "판정이 바뀐 번호: {ids}. 이전 판정과 새 판정은 '변경' 탭에 있습니다.",
)
_LOST = Text(
    "{path} was settled under a record of past edits, which this campaign no longer has, and {count} rulings would "
    "change. Put the record back: its name ends in .record.json. To go on without it, choose another name for --out.",
    "{path} 파일은 수정 이력에 따라 정산한 결과인데 지금은 그 이력이 없어 판정 {count}건이 바뀝니다. "
    "이름이 .record.json으로 끝나는 이력 파일을 되돌려 주세요. 이력 없이 계속하려면 --out에 다른 이름을 적습니다.",
)
_BEGUN_AGAIN = Text(
    "Warning: the record of past edits that {path} was settled under is missing. No ruling changes, and a new one "
    "begins.",
    "주의: {path} 파일을 정산할 때 쓴 수정 이력이 없습니다. 바뀌는 판정은 없으며, 이력을 새로 시작합니다.",
)
_ROW = Text("row {number}", "{number}행")


def resolve(call: Invocation) -> int:
    result = call.result()
    path = call.out() if call.options.out else None
    if path:
        result, changes = _given(call, result, path)
    if call.options.json:
        for piece in result.json_pieces():
            sys.stdout.write(piece)
        print()
    else:
        from jeongsan.cli.terminal import show_result

        show_result(result)
    if path:
        from jeongsan.workbook.results import result_sheets
        from jeongsan.workbook.writer import write_sheets

        with call.busy():
            is_recorded = call.keeps_a_record and result.campaign.has_ready_rows
            write_sheets(result_sheets(result, changes, is_recorded), path)
        if changes.rows:
            listed = some((row_id or _ROW(number=number) for number, row_id, *_ in changes.rows), 30)
            call.report(_CHANGED(ids=listed))
        call.wrote(path)
    return ROW_REFUSED if call.options.strict and result.refused else 0


def _given(call: Invocation, result: Result, path: Path) -> tuple[Result, Report]:
    """Record the result as given. Also gives the rulings that differ from the earlier results at `path`."""
    from jeongsan.workbook.earlier import compared_with

    earlier = compared_with(path, result)
    if earlier.lost_their_record:
        if earlier.changes.rows:
            raise Complaint(_LOST(path=str(path), count=len(earlier.changes.rows)))
        call.complain(_BEGUN_AGAIN(path=str(path)))
    given = call.give(result)
    return given, (earlier if given is result else compared_with(path, given)).changes
