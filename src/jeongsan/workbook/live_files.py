"""A campaign on the disk, for the bot and the desk, which follow it as it changes and add to its log."""

import codecs
import errno
import os
import time
from collections.abc import Mapping
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from jeongsan.engine.schema import terms
from jeongsan.session.record import Record
from jeongsan.session.record_file import RecordFile
from jeongsan.tables import log_file
from jeongsan.tables.cells import Grid
from jeongsan.tables.csv_folder import GrowingCsv, csv_files, read_folder
from jeongsan.tables.log_edit import GridEdit
from jeongsan.tables.log_file import LOG_FILE, LogFile
from jeongsan.workbook.folder import Stamp, csv_named, stamp_of, tables_workbook, together, workbooks_in
from jeongsan.workbook.reader import read_workbook

_WRITING, _SERVING = ".jeongsan.lock", ".jeongsan-chat.lock"
_LONGEST_WAIT = 10  # seconds for another job to finish writing
_PAUSE, _MOST_PAUSES = 0.2, 10  # seconds, and how many, for a program to finish saving

_Files = dict[Path, bytes | Stamp]


class LiveFiles:
    """A folder, or a lone workbook, which is never written to. Any method may raise an `OSError`."""

    def __init__(self, path: Path) -> None:
        self.path, self._is_a_folder = path, path.is_dir()
        self.record_file = RecordFile(path)
        self._log = GrowingCsv()
        self._seen: _Files | None = None
        self._written: bytes | None = None  # the log, as it was last written from here
        self._workbook: tuple[Path, Stamp, Mapping[str, Grid]] | None = None
        self._writing = FileLock(path / _WRITING, timeout=_LONGEST_WAIT, poll_interval=0.005)

    def turn_to_write(self) -> BaseFileLock:
        """A folder's lock, to hold from reading until writing. Waiting too long for it raises a `Timeout`."""
        return self._writing

    def has_changed(self) -> bool:
        """Whether anybody else has saved a file since `read`."""
        return self._files() != self._seen or self.record_file.has_changed()

    def read(self) -> Mapping[str, Grid]:
        """The campaign's tabs, with its record."""
        files = self._files_once_saved()
        try:
            return self.record_file.added_to(self._tabs())
        finally:
            self._seen = files

    def keep(self, record: Record) -> bool:
        """Store the record. False, with nothing written, if a file has been saved since `read`."""
        return self._files() == self._seen and self.record_file.write(record)

    def edit_log(self, edit: GridEdit) -> bool:
        """Edit the log, or begin one. False, with nothing written, if a file has been saved since `read`."""
        path = self._log_file()
        self.check_log_is_closed()
        old = (self._seen or {}).get(path) or codecs.BOM_UTF8
        assert isinstance(old, bytes)
        file = LogFile(old, path.name)
        file.edit(edit)
        new = file.content()
        if self._files() != self._seen:
            return False
        log_file.rewrite(path, new)
        self._written = new
        return True

    def check_log_is_closed(self) -> None:
        """A spreadsheet program that has the log open would save over an edit. On Windows, Excel also locks it."""
        path = self._log_file()
        if any(path.with_name(mark).exists() for mark in (f".~lock.{path.name}#", f"~${path.name}")):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    def _files_once_saved(self) -> _Files:
        """Half a log would be taken for one whose rows were deleted, and the record would follow it.

        So if the log has done anything but grow, this waits until it stays as it is.
        """
        files, path = self._files(), self._log_file() if self._is_a_folder else self.path
        old, new = (self._seen or {}).get(path), files.get(path)
        if not isinstance(old, bytes) or (isinstance(new, bytes) and (new.startswith(old) or new == self._written)):
            return files
        for _ in range(_MOST_PAUSES):
            time.sleep(_PAUSE)
            earlier, files = files, self._files()
            if files == earlier:
                break
        return files

    def _log_file(self) -> Path:
        return csv_named(self.path, terms.LOG) or self.path / LOG_FILE

    def _files(self) -> _Files:
        """A CSV file is compared whole, since an edit may change neither its size nor, on some disks, its time."""
        if not self._is_a_folder:
            return {self.path: stamp_of(self.path)}
        files: _Files = {path: path.read_bytes() for path in csv_files(self.path)}
        return files | {path: stamp_of(path) for path in workbooks_in(self.path)}

    def _tabs(self) -> Mapping[str, Grid]:
        """As `folder.read_tabs`, but an unchanged workbook and the log's old rows aren't parsed again."""
        if not self._is_a_folder:
            return self._read_workbook(self.path)
        files, workbook = read_folder(self.path, log=self._log), tables_workbook(self.path)
        return together(files, workbook, self._read_workbook(workbook)) if workbook else files

    def _read_workbook(self, path: Path) -> Mapping[str, Grid]:
        stamp = stamp_of(path)
        if not self._workbook or self._workbook[:2] != (path, stamp):
            self._workbook = path, stamp, read_workbook(path)
        return self._workbook[2]


def bots_lock(folder: Path) -> BaseFileLock:
    """The lock that a bot holds for as long as it serves the folder. The system frees it if the bot is killed."""
    return FileLock(folder / _SERVING, timeout=0.2, poll_interval=0.01, thread_local=False)


def has_a_bot(folder: Path) -> bool:
    if not (folder / _SERVING).exists():
        return False
    try:
        with bots_lock(folder).acquire(timeout=0):
            return False
    except Timeout:
        return True
    except OSError:
        return False
