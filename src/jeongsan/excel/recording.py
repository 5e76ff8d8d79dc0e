"""Settling the workbook that calls a function, under the record beside it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.result import Result
from jeongsan.excel.function import FAILURE_MARK
from jeongsan.session.follower import Follower
from jeongsan.session.record_file import RecordFile, RecordNotWritten
from jeongsan.tables.cells import Grid
from jeongsan.wording import Text

LIVE = Text("Follows the log by itself. For organisers only.", "기록에 따라 자동으로 바뀝니다. 총괄 전용.")
NO_RECORD = Text(
    "{mark} The record can't be reached, so edits of the tables reach the past. "
    "Save this file in a folder on this computer that you can write in.",
    "{mark} 수정 이력을 쓸 수 없어, 표를 고치면 지난 판정도 바뀝니다. "
    "이 파일을 이 컴퓨터의 쓸 수 있는 폴더에 저장해 주세요.",
)(mark=FAILURE_MARK)
_LEFT_BEHIND = Text(
    "{mark} This file has no record, so edits reach the past. If it was renamed or copied, copy {other} to {own}",
    "{mark} 이 파일에는 수정 이력이 없어 지난 판정도 바뀝니다. 이름을 바꿨거나 복사했다면 {other} 파일을 {own} "
    "이름으로 복사해 주세요.",
)


class CallingWorkbook(NamedTuple):
    """The open workbook, as the argument `workbook` is read when it is a cell."""

    recalculation: object  # that cell's value, which is new each time that Excel recalculates
    path: Path | None  # None if it isn't saved on this computer
    read_tabs: Callable[[], Mapping[str, Grid] | None]  # None if Excel doesn't let them be read


class Settlement(NamedTuple):
    outcome: Result | CampaignError
    top_line: Text = NO_RECORD


class RecordedWorkbooks:
    """Settles each workbook once in a recalculation, however many functions ask."""

    def __init__(self) -> None:
        self._followers: dict[Path | None, Follower] = {}
        self._last: tuple[object, Settlement | None] | None = None

    def settle(self, workbook: CallingWorkbook) -> Settlement | None:
        """None if the tabs can't be read now. Excel may call once with cells that it has yet to calculate."""
        if workbook.recalculation is None:
            return None
        key = workbook.path, workbook.recalculation
        if not self._last or self._last[0] != key:
            self._last, tabs = None, workbook.read_tabs()
            try:
                self._last = key, None if tabs is None else self._settle(tabs, workbook.path)
            except CampaignError as error:
                self._last = key, Settlement(error, LIVE)
        return self._last[1]

    def _settle(self, tabs: Mapping[str, Grid], path: Path | None) -> Settlement:
        follower = self._followers.setdefault(path, Follower())
        if path is None:
            return Settlement(follower.settle(tabs))
        file, recorder = RecordFile(path), follower.recorder
        while True:
            try:
                result = follower.settle(file.added_to(tabs))
            except OSError:
                return Settlement(follower.settle(tabs))
            if warnings := list(file.left_behind(result.campaign)):
                return Settlement(result, _LEFT_BEHIND(mark=FAILURE_MARK, other=warnings[0].where, own=file.path.name))
            record = recorder.record_after(result)
            try:
                if record is None or record == recorder.stored or file.write(record):
                    return Settlement(result, recorder.news[-1].text if recorder.news else LIVE)
            except RecordNotWritten:
                return Settlement(result)
