"""Making the folder that the desk and the bot run: a workbook of the tables, and beside it the log and the record."""

import shutil
from pathlib import Path

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.session.record_file import RecordFile
from jeongsan.session.record_text import record_for_a_copy
from jeongsan.tables.cells import is_blank, readable_text
from jeongsan.tables.drafts import draft_beside, replace_file
from jeongsan.tables.log_file import LOG_FILE, csv_line
from jeongsan.wording import Complaint, Language, Text
from jeongsan.workbook.campaign import campaign_sheets, log_sheet
from jeongsan.workbook.writer import write_sheets

_UNREADABLE = "#VALUE!"
_LEFT_BY_THE_SYSTEM = (".DS_Store", "desktop.ini", "Thumbs.db")

_EXISTS = Text(
    "{path} exists already, and a folder is never written over. Choose another name.",
    "{path} 폴더나 파일이 이미 있습니다. 폴더는 덮어쓰지 않으니 다른 이름을 골라 주세요.",
)
_NOT_MADE = Text(
    "The folder {path} can't be made. Check its place and name, and the space on the disk ({reason}).",
    "{path} 폴더를 만들 수 없습니다. 위치와 이름, 디스크 여유 공간을 확인해 주세요({reason}).",
)


def make_folder(campaign: Campaign, folder: Path, language: Language | None = None) -> None:
    """The files are written elsewhere and then moved in, so a failure leaves nothing that looks like a campaign."""
    language, place = language or campaign.language, folder.resolve()
    draft = draft_beside(place)
    try:
        if place.exists() and (place.is_file() or any(e.name not in _LEFT_BY_THE_SYSTEM for e in place.iterdir())):
            raise Complaint(_EXISTS(path=str(folder)))
        draft.mkdir(parents=True)
        # Excel can't open two workbooks of one name, so each takes its folder's.
        workbook = f"{place.name.lstrip('.~$') or terms.SETTINGS}.xlsx"
        write_sheets(campaign_sheets(campaign, language, log_beside=True), draft / workbook)
        replace_file(draft / LOG_FILE, _log_text(campaign, language).encode("utf-8-sig", errors="replace"))
        if record := record_for_a_copy(campaign):
            RecordFile(draft).write(record)
        if place.exists():
            for file in sorted(draft.iterdir(), key=lambda file: file.name == workbook):
                file.replace(place / file.name)
        else:
            draft.replace(place)
    except OSError as error:
        raise Complaint(_NOT_MADE(path=str(folder), reason=error.strerror)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _log_text(campaign: Campaign, language: Language) -> str:
    """The log tab that a workbook would have, without its spare rows."""
    cells = log_sheet(campaign, {}, language, spare_rows=0).cells
    rows, columns = max(row for row, _ in cells), max(column for _, column in cells)
    grid = (
        [_as_text(cell.value) if (cell := cells.get((row, column))) else "" for column in range(1, columns + 1)]
        for row in range(1, rows + 1)
    )
    return "".join(map(csv_line, grid))


def _as_text(value: object) -> str:
    """A cell that couldn't be read, such as dice that became a date, still can't be, so its row is ruled as it was."""
    if isinstance(value, str) or is_blank(value):
        return str(value or "")
    return readable_text(value) or _UNREADABLE
