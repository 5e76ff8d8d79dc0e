"""The record of a workbook or a folder, which is a file beside the workbook or in the folder."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import plain_tables
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.session.record import Record, setting_in
from jeongsan.session.record_text import MISSING, START_AFRESH, UnusableRecord, record_in, text_of_record, with_record
from jeongsan.session.row_marks import LogMarks, is_same_log, matched
from jeongsan.tables.cells import Grid
from jeongsan.tables.drafts import draft_of, move_over, replace_file
from jeongsan.wording import Complaint, Text

_SUFFIX = ".record.json"
_IN_A_FOLDER = f"jeongsan{_SUFFIX}"
LEDGER = ".jeongsan-chat.sqlite"
_USER_VERSION = slice(60, 64)  # in the header of any SQLite file

_NOT_WRITTEN = Text(
    "The record of past edits, {path}, can't be written ({reason}), so no ruling is given. Check the space on the "
    "disk, or move the campaign to a folder that you can write in.",
    "수정 이력 파일({path})을 쓸 수 없어({reason}) 판정을 내보내지 않았습니다. 디스크 여유 공간을 확인하거나, 쓸 수 "
    "있는 폴더로 커뮤를 옮겨 주세요.",
)
_LEFT_BEHIND = Text(
    "This record of past edits has rows of this workbook that the workbook has no record of, so its edits reach the "
    "past. If the workbook was renamed or copied, copy the record too, as {name}",
    "이 수정 이력에 든 행이 이 파일에도 있는데 이 파일에는 그 이력이 없어, 표를 고친 내용이 지난 판정에도 "
    "적용됩니다. 파일 이름을 바꿨거나 복사했다면 이력도 다음 이름으로 복사해 주세요: {name}",
)


class RecordNotWritten(Complaint):
    """No ruling may be sent, since a later edit would change it."""


class RecordFile:
    """The file is replaced in one step, so a kill leaves the old record or the new one, whole."""

    def __init__(self, campaign: Path) -> None:
        self._is_in_a_folder = campaign.is_dir()
        self.path = campaign / _IN_A_FOLDER if self._is_in_a_folder else campaign.with_name(campaign.name + _SUFFIX)
        self._aside = self.path.with_name(f"{self.path.name}.old")
        self._seen: bytes | None = None
        self._stamp: object = None
        self._written: tuple[bytes, Record] | None = None

    def has_changed(self) -> bool:
        """Whether the file was written, replaced or deleted since `added_to`. It isn't read to find out."""
        return self._stamp != self._stamp_now()

    def _stamp_now(self) -> object:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def added_to(self, tabs: Mapping[str, Grid]) -> Mapping[str, Grid]:
        """The tabs with the file's record, which is newer than any that `jeongsan new` put among them."""
        self._stamp, self._seen = self._stamp_now(), self._content()
        return tabs if self._seen is None else self._with(tabs, self._seen, self.path)

    def _with(self, tabs: Mapping[str, Grid], content: bytes, path: Path) -> Mapping[str, Grid]:
        known = self._written[1] if self._written and self._written[0] == content else None
        return with_record(tabs, content.decode("utf-8-sig", errors="replace"), path.name, known)

    def write(self, record: Record) -> bool:
        """Store the record. False, with nothing written, if another job has stored a different one since `added_to`.

        If the record has begun afresh, the one before it is kept as `.old`.
        """
        content = text_of_record(record).encode()
        if content == self._seen:
            return True
        try:
            with draft_of(self.path, content) as draft:
                if self._content() not in (self._seen, content):
                    return False
                if self._seen is not None and not self._leads_to(self._seen, record):
                    replace_file(self._aside, self._seen)
                move_over(draft, self.path)
        except OSError as error:
            raise RecordNotWritten(_NOT_WRITTEN(path=str(self.path), reason=error.strerror)) from None
        self._stamp, self._seen, self._written = self._stamp_now(), content, (content, record)
        return True

    def _leads_to(self, content: bytes, record: Record) -> bool:
        """Whether a stored record has nothing that `record` has lost: it began from the same tables, or has no row."""
        try:
            earlier = record_in(self._with({}, content, self.path))
        except CampaignError:
            return False
        return not (earlier and earlier.rows) or earlier.oldest == record.oldest

    def set_aside(self) -> None:
        """Rename the file, if there is one, so that it is no longer read."""
        with suppress(FileNotFoundError):
            self.path.replace(self._aside)
        self._seen = None

    def is_marked_in_ledger(self) -> bool:
        """Whether the folder's bot has stored a record. It sets its ledger's `user_version`, and keeps that locked."""
        if not self._is_in_a_folder:
            return False
        try:
            with self.path.with_name(LEDGER).open("rb") as ledger:
                header = ledger.read(_USER_VERSION.stop)
        except (FileNotFoundError, PermissionError):
            return False
        return header.startswith(b"SQLite") and any(header[_USER_VERSION])

    def check_none_was_lost(self, campaign: Campaign, witness: str | Text = LEDGER) -> None:
        """Stop if the file is gone though `witness` shows that there was one, unless the log has been cleared too."""
        if self._seen is None and campaign.has_ready_rows:
            problem = Problem(self.path.name, MISSING(witness=witness, afresh=START_AFRESH))
            raise UnusableRecord([problem], campaign.language)

    def left_behind(self, campaign: Campaign) -> Iterator[Problem]:
        """For a workbook with no record file, a warning of each one beside it that would rule its rows otherwise."""
        if self._is_in_a_folder or self._seen is not None:
            return
        for path in sorted(self.path.parent.glob(f"*{_SUFFIX}")):
            with suppress(OSError, CampaignError):
                other = record_in(self._with({}, path.read_bytes(), path))
                if other and _knows_more(other, campaign):
                    yield Problem(path.name, _LEFT_BEHIND(name=self.path.name))


def _knows_more(other: Record, campaign: Campaign) -> bool:
    """Whether a record has given more of a campaign's rows than any inside its workbook, and under other tables."""
    own, today, log = record_in(campaign.tabs) or Record(), plain_tables(campaign), LogMarks()
    if setting_in(other.newest, terms.SEED) != setting_in(today, terms.SEED):
        return False
    log.update(campaign)
    if not is_same_log(other.rows, log.marks) or len(matched(other.rows, log.marks)) <= len(own.rows):
        return False
    return other.edited(today, len(other.rows)).edits != own.edits
