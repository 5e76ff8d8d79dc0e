"""The campaign that is open on the desk, kept settled as it changes. This is all that a screen uses of `stores`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from threading import Event, Thread

from jeongsan.desk.sent.unsent import Unsent
from jeongsan.desk.stores.disk import DeskFiles
from jeongsan.desk.stores.log_changes import LogChange, LogPlanner, PlannedEdit
from jeongsan.desk.stores.previews import Preview, replayed, tried
from jeongsan.desk.stores.settling import OVERTAKEN, TRIES
from jeongsan.desk.stores.sheet import DeskSheet
from jeongsan.desk.stores.store import DeskStore
from jeongsan.desk.stores.timers import Timers
from jeongsan.desk.stores.writing import LogWriter
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import connection, is_url
from jeongsan.gsheets.signin import sign_in
from jeongsan.session.backdating import Backdating, backdate, numbers_in
from jeongsan.session.follower import own_fault
from jeongsan.session.record import Record
from jeongsan.session.record_text import UnusableRecord
from jeongsan.session.recorder import Recorder
from jeongsan.wording import Complaint, Text
from jeongsan.workbook.files import write_folder

__all__ = ["LogChange", "OpenCampaign", "Preview", "place_id"]

_BEAT = 1  # seconds between the background thread's turns
_LAST_WRITE = 5  # seconds
_SENT, _PAUSED = "sent.jsonl", "paused"  # the desk's own files of a campaign

_MISSED = Text(
    "Somebody moved the log's rows at that very moment, so the change reached whatever had become row {row}. "
    "Put that row back from the Sheet's version history, and then try again.",
    "바로 그 순간 누군가 기록의 행을 옮겨서, 그때 {row}행 자리에 있던 다른 행이 바뀌었습니다. 시트의 버전 기록에서 "
    "그 행을 되돌린 뒤 다시 해 주세요.",
)
_GONE_SINCE = Text(
    "This was entered already, and its row has since been taken out of the log. To enter it again, type it afresh.",
    "이미 입력한 내용이고, 그 행은 이후에 기록에서 빠졌습니다. 다시 넣으려면 지우고 새로 입력해 주세요.",
)


class OpenCampaign:
    """A folder, a lone workbook or a Google Sheet. Any thread may use it, but nothing that writes within `settled`.

    It opens even if its tables can't be read, with `problems`. A place that can't be reached raises a `Complaint`.
    """

    def __init__(self, place: str, home: Path) -> None:
        self._store = store = _store_at(place)
        self._home = home
        self.place, self.kind, self.can_change_log = store.place, store.kind, store.can_change_log
        self._writer = LogWriter(store, connection.WALL_CLOCK.now)
        self._settling, self.timers = self._writer.settling, Timers(self._writer, self._own_file(_PAUSED))
        self.unsent = Unsent(self._own_file(_SENT), store.bot_last_seen)  # for use within `settled`
        self._settling.on_result = lambda result: self.unsent.follow(result, by_bot=store.has_bot)
        self._settling.update()
        self._closed = Event()
        self._thread = Thread(target=self._keep_up_until_closed, name="desk", daemon=True)
        self._thread.start()

    @property
    def name(self) -> str:
        return self._store.name

    @property
    def workbook(self) -> Path | None:
        """The file in which its tables are edited, if they are in one."""
        return self._store.workbook

    @property
    def has_bot(self) -> bool:
        """Whether a bot is serving it, and so posts its messages and fires its timers."""
        return self._store.has_bot

    @property
    def revision(self) -> str:
        """It changes whenever anything that a screen shows may have."""
        return self._settling.revision

    @property
    def problems(self) -> Sequence[Problem]:
        """Why it can't be settled just now."""
        return error.problems if (error := self._settling.error) else ()

    def touch(self) -> None:
        """Have every page draw itself again."""
        self._settling.touch()

    def refresh(self) -> None:
        """Settle it again, if its files have changed. A Sheet is left to the background, which minds the quota."""
        if self.kind != "sheet":
            self._update()

    def keep_up(self) -> None:
        """One turn of the background thread: follow any change, and fire a timer that is due."""
        self._update()
        self.timers.fire()

    def close(self) -> None:
        """Stop the background thread. A write that has begun is given time to finish."""
        self._closed.set()
        self._thread.join(_LAST_WRITE)

    # Reading. All but `settled` and `now` are for use within `settled`.

    @contextmanager
    def settled(self) -> Iterator[Result]:
        """The last result that could be read. Its game moves on with the next row, so use it only in this block."""
        with self._settling.shown() as given:
            yield given.result

    def now(self) -> datetime:
        """In the campaign's time zone."""
        return self._writer.now()

    @property
    def recorder(self) -> Recorder:
        return self._settling.recorder

    @property
    def replay(self) -> Replay:
        """For asking what may be done next. Whatever is played in it must be undone."""
        with self._settling.shown() as given:
            return given.follower.replay

    def cells_of(self, number: int) -> dict[str, str]:
        """A row's cells as they were typed, by their English keys."""
        return self._writer.planner().log.cells_of(number)

    def mark_of(self, number: int) -> str:
        """For a `LogChange` to name this row by, as it now is."""
        return self._writer.planner().log.mark_of(number)

    # The log.

    def change_log(self, change: LogChange) -> int:
        """Make a change, unless it has been made, and give its row's number. Its ruling is then in `settled`."""

        def plan(planner: LogPlanner) -> PlannedEdit | None:
            return None if self._made(change, planner) else self._plan(change, planner)

        with self._writer.turn:
            planned = self._writer.write(plan)
            planner = self._writer.planner()
            may_have_missed = self.kind == "sheet" and planned and (planned.edit.cells or planned.edit.deleted)
            if planned and may_have_missed and planner.log.row_marked(planned.number, change.mark):
                raise Complaint(_MISSED(row=planned.number))
            return planned.number if planned and planned.target else self.number_of(change)

    def preview(self, change: LogChange) -> Preview:
        """What a change would come to. A new last row is only tried, and anything else costs a replay."""
        with self._settling.shown() as given:
            planner = self._writer.planner()
            planned = self._plan(change, planner)
            is_last = given.record and planned.edit.new_rows and planned.edit.below >= planner.end
            if is_last and (rulings := tried(given.follower.replay, given.result.campaign, planned.edit)):
                return Preview(rulings[-1])
        return replayed(given.result, given.record, planned, self._settling.playable)

    def has_made(self, change: LogChange) -> bool:
        return self._made(change, self._writer.planner()) is not None

    def number_of(self, change: LogChange) -> int:
        """Where the row of a change that has been made now stands. Another row may have a new one's first number."""
        planner = self._writer.planner()
        number = planner.made_already(change) if change.is_a_new_row else self._made(change, planner)
        if number is None:
            raise Complaint(_GONE_SINCE)
        return number

    @property
    def lost_rows(self) -> list[Mapping[str, str]]:
        """The cells of the desk's own rows that something else has taken out of the log, such as an older copy."""
        return [row.cells for row in self._settling.lost.rows]

    def put_lost_rows_back(self) -> None:
        lost = self._settling.lost
        for _ in range(len(lost.rows)):
            if not self._writer.write(lambda planner: planner.putting_back(lost.first_run()) if lost.rows else None):
                break

    def forget_lost_rows(self) -> None:
        self._settling.lost.rows = []
        self.touch()

    def _made(self, change: LogChange, planner: LogPlanner) -> int | None:
        return planner.made_already(change) or self._writer.made.get(change.ticket)

    def _plan(self, change: LogChange, planner: LogPlanner) -> PlannedEdit:
        now = self.now()
        planned = planner.plan(change, now)
        if change.kind != "add" or change.cells.get(terms.TIME, "").strip():
            return planned
        before = self.timers.rows_before(planned, now)
        return planner.plan(change, now, before) if before else planned

    # The record.

    def backdate(self, which: str, undo: bool = False, preview: bool = False) -> Backdating:
        """Make edits (`3`, `3, 4` or `all`) count from the start, or `undo` that. A `preview` stores nothing."""
        with self._writer.turn:
            for _ in range(TRIES):
                with self._writer.up_to_date() as given:
                    numbers = numbers_in(which, given.record)
                    done = backdate(given.result, self.recorder, numbers, undo, self._settling.playable)
                if preview or self._settling.store_record(done.record):
                    return done
        raise Complaint(OVERTAKEN)

    @property
    def record_is_unusable(self) -> bool:
        """Whether `problems` say that the record is damaged, missing or another campaign's."""
        return isinstance(self._settling.error, UnusableRecord)

    @property
    def can_put_record_back(self) -> bool:
        """Whether the desk still holds the last good copy of an unusable record."""
        return self.record_is_unusable and self._settling.last_record is not None

    def put_record_back(self) -> None:
        if self.can_put_record_back:
            self._replace_record(self._settling.last_record)

    def start_record_afresh(self) -> None:
        """Replace an unusable record, settling every row under today's tables. A file is kept as `.old`."""
        self._replace_record(None)

    def _replace_record(self, record: Record | None) -> None:
        with self._writer.turn:
            self._settling.update()
            if self.record_is_unusable and not self._settling.store_record(record or self._settling.new_record()):
                raise Complaint(OVERTAKEN)

    # Copies.

    def with_own_tabs(self) -> Campaign:
        """The campaign for a copy or a backup: read afresh, with its record and the organiser's own tabs."""
        with self._writer.up_to_date():
            return self._store.whole()

    def as_folder(self, path: Path) -> None:
        """Copy it into a new folder, whose log the desk can change. Every ruling and die stays as it is."""
        write_folder(self.with_own_tabs(), path)
        self.hand_over_to(str(path))

    def hand_over_to(self, place: str) -> None:
        """Have a copy that is about to be opened, in a folder or a Sheet, know which messages are still unsent."""
        with self.settled():
            self.unsent.copy_to(_own_file(_SENT, place, not is_url(place), self._home))

    def _own_file(self, name: str) -> Path:
        return _own_file(name, self.place, self.kind == "folder" and self.can_change_log, self._home)

    def _update(self) -> None:
        with self._writer.turn:
            if self._store.is_time_to_look():
                self._settling.update()

    def _keep_up_until_closed(self) -> None:
        while not self._closed.wait(_BEAT):
            try:
                self.keep_up()
            except Exception as error:  # or else the timers would stop, and nobody would know
                self._settling.fail(own_fault(error))


def place_id(place: str) -> str:
    """A short name for a campaign's path or URL, which a header or a file's name can hold."""
    return sha256(place.encode(errors="surrogatepass")).hexdigest()[:16]


def _own_file(name: str, place: str, is_a_folder: bool, home: Path) -> Path:
    """A folder keeps the desk's files of it. Any other campaign's are in the desk's `home`."""
    return Path(place, f".jeongsan-{name}") if is_a_folder else home / f"{place_id(place)}-{name}"


def _store_at(place: str) -> DeskStore:
    if not is_url(place):
        return DeskFiles(Path(place))
    return DeskSheet(connection.Google(sign_in(), tell=lambda text: None).open(place))
