"""A folder or a lone workbook, on the desk."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import Timeout

from jeongsan.desk.stores.store import Kind
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.gsheets.doctor import located
from jeongsan.reports.album import without_organisers_mark
from jeongsan.session.record import Record
from jeongsan.session.record_file import LEDGER
from jeongsan.session.record_text import record_in
from jeongsan.tables.bundled import is_bundled
from jeongsan.tables.cells import Grid
from jeongsan.tables.log_edit import GridEdit
from jeongsan.wording import Complaint, Text
from jeongsan.workbook.files import load_campaign
from jeongsan.workbook.folder import campaign_at, tables_workbook
from jeongsan.workbook.live_files import LiveFiles, has_a_bot
from jeongsan.workbook.store import NOT_FOUND

_NOT_READ = Text(
    "{path} can't be read just now ({reason}). It is read again as soon as it can be.",
    "지금은 {path} 파일을 읽을 수 없습니다({reason}). 읽을 수 있게 되면 바로 다시 읽습니다.",
)
_IN_USE = Text(
    "{path} is open in a spreadsheet program, or is read-only, so nothing was changed. Close it there, and try again. "
    "If LibreOffice crashed with it open, delete the hidden file .~lock.{path}# beside it.",
    "{path} 파일이 스프레드시트 프로그램에서 열려 있거나 읽기 전용이라 아무것도 바꾸지 않았습니다. 파일을 닫고 다시 "
    "해 주세요. LibreOffice가 비정상 종료되었다면 옆의 숨김 파일(.~lock.{path}#)을 지웁니다.",
)
_NOT_WRITTEN = Text(
    "{path} can't be written ({reason}), so nothing was changed. Check the space on the disk, and try again.",
    "{path}에 쓸 수 없어({reason}) 아무것도 바꾸지 않았습니다. 디스크 여유 공간을 확인하고 다시 해 주세요.",
)
_BUSY = Text(
    "The bot or another desk is busy with this folder. Try again in a moment.",
    "봇이나 다른 데스크가 이 폴더에 쓰는 중입니다. 잠시 뒤에 다시 해 주세요.",
)
_THE_DESK = Text("the desk", "데스크")


class DeskFiles:
    """A `DeskStore`. The samples that ship with Jeongsan are only shown."""

    def __init__(self, given: Path) -> None:
        if not given.exists():
            raise Complaint(located(Problem(str(given), NOT_FOUND)))
        self._path = path = campaign_at(given).absolute()
        self._files = LiveFiles(path)
        self.kind: Kind = "folder" if path.is_dir() else "workbook"
        self.place, self.name = str(path), without_organisers_mark(path.resolve().name if path.is_dir() else path.stem)
        self.workbook = None if path.is_dir() else path
        self.keeps_a_record = not is_bundled(path)
        self.can_change_log = self.keeps_a_record and self.kind == "folder"
        self.has_bot = self._has_had_a_record = False

    def bot_last_seen(self) -> float:
        try:
            return (self._path / LEDGER).stat().st_mtime
        except OSError:
            return 0

    def is_time_to_look(self) -> bool:
        return True

    @contextmanager
    def turn_to_write(self) -> Iterator[None]:
        if not self.can_change_log:
            yield
            return
        with self._writing():
            turn = self._files.turn_to_write().acquire()
        with turn:
            yield

    def look(self) -> bool:
        self.has_bot = self.can_change_log and has_a_bot(self._path)
        with self._reading():
            return self._files.has_changed()

    def read(self) -> tuple[Mapping[str, Grid], Sequence[Problem]]:
        with self._reading():
            if self.kind == "folder":
                with suppress(CampaignError):  # a damaged workbook is still the one to open
                    self.workbook = tables_workbook(self._path)
            return self._files.read(), ()

    def check(self, campaign: Campaign) -> Sequence[Problem]:
        file = self._files.record_file
        if record_in(campaign.tabs):
            self._has_had_a_record = True
        elif self._has_had_a_record:
            file.check_none_was_lost(campaign, witness=_THE_DESK)
        elif file.is_marked_in_ledger():
            file.check_none_was_lost(campaign)
        return list(file.left_behind(campaign))

    def keep(self, record: Record) -> bool:
        with self.turn_to_write(), self._writing():
            is_kept = self._files.keep(record)
        self._has_had_a_record |= is_kept
        return is_kept

    def edit_log(self, edit: GridEdit, record: Record | None) -> bool:
        with self._writing():
            self._files.check_log_is_closed()
            return (record is None or self._files.keep(record)) and self._files.edit_log(edit)

    def whole(self) -> Campaign:
        return load_campaign(self._path, own_tabs=True)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Complaint(_NOT_READ(path=str(error.filename or self._path), reason=error.strerror)) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise Complaint(_BUSY) from None
        except OSError as error:
            path = Path(error.filename2 or error.filename or self._path)
            is_in_use = isinstance(error, PermissionError) and not path.name.startswith(".")
            text = _IN_USE(path=path.name) if is_in_use else _NOT_WRITTEN(path=self.place, reason=error.strerror)
            raise Complaint(text) from None
