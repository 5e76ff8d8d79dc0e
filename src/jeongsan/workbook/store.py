"""A campaign on the disk: a workbook with its record beside it, or a folder with its record inside."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.session.record import Record
from jeongsan.session.record_file import RecordFile
from jeongsan.session.record_text import without_record
from jeongsan.session.recorder import Recorder
from jeongsan.tables.cells import Grid
from jeongsan.wording import Text
from jeongsan.workbook.folder import campaign_at, read_tabs

NOT_FOUND = Text("There is no such file or folder.", "그런 파일이나 폴더가 없습니다.")
_UNREADABLE = Text("It can't be read ({reason}).", "읽을 수 없습니다({reason}).")
_ONE_CSV = Text(
    "A campaign is several CSV files. Give the folder that holds them.",
    "커뮤의 표는 CSV 파일 여러 개입니다. 파일이 든 폴더를 지정해 주세요.",
)


class DiskStore:
    """A `RecordStore`. Libraries are imported where they are needed, to start quickly."""

    def __init__(self, path: Path) -> None:
        self._path = campaign_at(path)

    def load(self, recorder: Recorder, own_tabs: bool = False, with_record: bool = True) -> Campaign:
        try:
            self._file = file = RecordFile(self._path)
            # The record is read first. A newer one would have rows that the log seemed to have lost.
            record, tabs = file.added_to({}), self._tabs(own_tabs)
            tabs = {**without_record(tabs), **record} if record else tabs
            campaign = recorder.read(tabs if with_record else without_record(tabs))
            if not with_record:
                return campaign
            if not recorder.stored and file.is_marked_in_ledger():
                file.check_none_was_lost(campaign)
            return replace(campaign, warnings=[*file.left_behind(campaign), *campaign.warnings])
        except OSError as error:
            text = NOT_FOUND if isinstance(error, FileNotFoundError) else _UNREADABLE(reason=error.strerror)
            raise CampaignError([Problem(str(error.filename or self._path), text)]) from None

    def keep(self, record: Record) -> bool:
        return self._file.write(record)

    def _tabs(self, own_tabs: bool) -> Mapping[str, Grid]:
        if self._path.is_dir():
            return read_tabs(self._path, own_tabs)
        if self._path.suffix.lower() == ".csv":
            raise CampaignError([Problem(str(self._path), _ONE_CSV)])
        from jeongsan.workbook.reader import read_workbook

        return read_workbook(self._path, own_tabs)
