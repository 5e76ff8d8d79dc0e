"""A Google Sheet, on the desk. It writes only the record and the log's rows: the result tabs are `sync`'s."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from jeongsan.chat.sheet import HEARTBEAT, is_served, last_beat
from jeongsan.desk.stores.store import Kind
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem
from jeongsan.gsheets.connection import Spreadsheet
from jeongsan.gsheets.own_tabs import ORGANISERS, OwnTabs, Snapshot
from jeongsan.gsheets.reading import campaign_in, is_to_be_read, tabs_in
from jeongsan.gsheets.record_tab import check_none_was_lost, show_record
from jeongsan.session.record import Record
from jeongsan.session.recorder import Recorder
from jeongsan.tables.cells import Grid
from jeongsan.tables.log_edit import GridEdit
from jeongsan.tables.tabs import table_named
from jeongsan.wording import Complaint, Text

# Google allows an account 60 reads a minute. `sync` or the bot takes 24, and a change made on the desk takes 4.
_SECONDS_A_READ = 60 / 15
_LONGEST_REST = 30  # seconds

_NO_COLUMNS = Text(
    "The desk needs a log tab with these columns, which this Sheet lacks: {columns}. Add them to its header.",
    "데스크에서 행을 적으려면 시트의 기록 탭에 다음 열이 있어야 합니다: {columns}. 머리글에 추가해 주세요.",
)


class DeskSheet:
    """A `DeskStore`."""

    kind: Kind = "sheet"
    workbook: Path | None = None
    keeps_a_record = can_change_log = True

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        self._google, self._tabs = spreadsheet.google, OwnTabs(spreadsheet, ORGANISERS)
        self.place, self.name, self.has_bot = spreadsheet.url, "", False
        self._next_look = 0.0
        self._seen: Snapshot
        self._last_read = ""
        self.look()

    def bot_last_seen(self) -> float:
        return last_beat(self._seen)

    def is_time_to_look(self) -> bool:
        return not 0 < self._next_look - self._google.clock.now() <= _LONGEST_REST

    def turn_to_write(self) -> AbstractContextManager[object]:
        return nullcontext()  # Google refuses a write that another job's has overtaken

    def look(self) -> bool:
        reads = self._google.reads
        try:
            self._seen = seen = self._tabs.look(lambda title: is_to_be_read(title) or title == HEARTBEAT, results=False)
        finally:
            now, cost = self._google.clock.now(), max(self._google.reads - reads, 2) * _SECONDS_A_READ
            self._next_look = min(max(self._next_look, now) + cost, now + _LONGEST_REST)
        self.name, self.has_bot = seen.outline.title, is_served(seen, now)
        tabs, _ = tabs_in(seen.outline, seen.values)
        return repr(tabs) != self._last_read

    def read(self) -> tuple[Mapping[str, Grid], Sequence[Problem]]:
        tabs, warnings = tabs_in(self._seen.outline, self._seen.values)
        self._last_read = repr(tabs)  # TRUE equals 1, but reads otherwise
        return tabs, warnings

    def check(self, campaign: Campaign) -> Sequence[Problem]:
        check_none_was_lost(self._seen, campaign)
        return ()

    def keep(self, record: Record) -> bool:
        return self._write(None, record)

    def edit_log(self, edit: GridEdit, record: Record | None) -> bool:
        if edit.new_columns or terms.LOG not in map(table_named, self._seen.values):
            raise Complaint(_NO_COLUMNS(columns=list(edit.new_columns)))
        return self._write(edit, record)

    def whole(self) -> Campaign:
        return campaign_in(self._tabs.look(lambda title: is_to_be_read(title, True), results=False), Recorder())

    def _write(self, edit: GridEdit | None, record: Record | None) -> bool:
        draft = self._tabs.draft(self._seen)
        if record:
            show_record(draft, self._seen, record)
        draft.log_edit = edit
        return not (draft.requests or edit) or self._tabs.write(self._seen, draft.finish(), edit)
