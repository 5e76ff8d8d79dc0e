"""A campaign's folder, with the ledger as a SQLite file in it."""

import sqlite3
from dataclasses import replace
from functools import partial
from pathlib import Path

from filelock import Timeout

from jeongsan.chat import wording
from jeongsan.chat.ledger import SavedLedger
from jeongsan.chat.platform import Unavailable
from jeongsan.chat.store import Decider, LogEdit, cells_of
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets.connection import Clock
from jeongsan.session.follower import Follower, outcome_of
from jeongsan.session.record import Record
from jeongsan.session.record_file import LEDGER, RecordNotWritten
from jeongsan.tables.log_edit import CellEdit, GridEdit
from jeongsan.wording import Complaint
from jeongsan.workbook.live_files import LiveFiles, bots_lock


class FolderStore:
    """Keeps the folder marked as served, so a second copy of the bot waits until this one stops."""

    can_repair = True

    def __init__(self, folder: Path, clock: Clock) -> None:
        self._folder, self._clock, self._since = folder, clock, clock.now()
        self._database: sqlite3.Connection | None = None
        self._saved = SavedLedger()
        self._follower, self._files, self._serving = Follower(), LiveFiles(folder), bots_lock(folder)
        self._has_kept_a_record = False
        self._last: Result | CampaignError | None = None

    def update(self, decider: Decider) -> bool:
        try:
            database = self._database or self._open()
            decider.load("".join(self._saved.state[:1]), lambda: self._saved)
            with self._files.turn_to_write():
                return self._step(database, decider)
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise Complaint(wording.LEDGER_DAMAGED) from None
            is_taken = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise Unavailable(wording.SECOND_COPY if is_taken else wording.CANNOT_WRITE(path=LEDGER)) from None
        except OSError as error:
            raise Unavailable(wording.CANNOT_WRITE(path=str(error.filename or self._folder))) from None
        except RecordNotWritten as failure:
            raise Unavailable(failure.text) from None

    def rest(self, seconds: float) -> None:
        self._clock.sleep(min(max(self._since + seconds - self._clock.now(), 0), seconds))
        self._since = self._clock.now()

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None
        self._serving.release(force=True)

    def _step(self, database: sqlite3.Connection, decider: Decider) -> bool:
        if not self._last or self._follower.recorder.holds_rows_back or self._files.has_changed():
            self._last = None
            self._last = outcome_of(partial(self._settle, decider))
        outcome = self._last
        ledger, edit, _, record = decider.decide(outcome, self._follower.recorder)
        if record and not self._keep(database, record):
            return False
        self._save(database, ledger)
        if edit.rows or edit.repairs:
            assert isinstance(outcome, Result)
            return self._files.edit_log(_grid_edit(outcome, edit)) and not edit.repairs
        return True

    def _open(self) -> sqlite3.Connection:
        try:
            self._serving.acquire()
        except Timeout:
            raise Unavailable(wording.SECOND_COPY) from None
        database = self._database = sqlite3.connect(self._folder / LEDGER, timeout=0)
        database.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            "CREATE TABLE IF NOT EXISTS lines (part, place, line, PRIMARY KEY (part, place)); COMMIT"
        )
        query = "SELECT line FROM lines WHERE part = ? ORDER BY place"
        parts = ([line for (line,) in database.execute(query, [part])] for part in SavedLedger._fields)
        self._saved = SavedLedger(*parts)
        self._has_kept_a_record = database.execute("PRAGMA user_version").fetchone()[0] > 0
        return database

    def _keep(self, database: sqlite3.Connection, record: Record) -> bool:
        """Store the record, and mark the ledger so that any command can tell if that file goes missing."""
        if record != self._follower.recorder.stored:
            self._last = None
            if not self._files.keep(record):
                return False
        if not self._has_kept_a_record:
            database.execute("PRAGMA user_version = 1")
            self._has_kept_a_record = True
        return True

    def _save(self, database: sqlite3.Connection, ledger: SavedLedger) -> None:
        with database:
            for part, old, new in zip(SavedLedger._fields, self._saved, ledger, strict=True):
                if new is not old:
                    changed = [(part, n, line) for n, line in enumerate(new) if n >= len(old) or line != old[n]]
                    database.executemany("REPLACE INTO lines VALUES (?, ?, ?)", changed)
                    database.execute("DELETE FROM lines WHERE part = ? AND place >= ?", (part, len(new)))
        self._saved = ledger

    def _settle(self, decider: Decider) -> Result:
        result = self._follower.settle(self._files.read(), playable=decider.playable)
        if self._has_kept_a_record:
            self._files.record_file.check_none_was_lost(result.campaign)
        return result


def _grid_edit(result: Result, edit: LogEdit) -> GridEdit:
    log = result.campaign.typed[terms.LOG]
    if edit.repairs:
        return GridEdit(log, cells=[CellEdit(each.row, log.columns[each.column], each.text) for each in edit.repairs])
    # Excel drops the seconds of what it takes for a time.
    rows = [cells_of(replace(row, time=row.time.replace(" ", "T")), log, result.language) for row in edit.rows]
    return GridEdit(log, new_rows=rows, below=edit.below or log.header_row + len(log.rows))
