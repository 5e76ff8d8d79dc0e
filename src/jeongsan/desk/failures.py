"""Wording whatever goes wrong, and noting the desk's own faults in a file."""

import errno
import logging
import traceback
from contextlib import suppress
from pathlib import Path
from time import strftime

from jeongsan.desk.home import write_privately
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.gsheets.doctor import located
from jeongsan.wording import Complaint, Text

_DISK_FULL = Text(
    "The disk is full, so this wasn't saved. Free some space, and try again.",
    "디스크가 가득 차서 저장하지 못했습니다. 공간을 비운 뒤 다시 해 주세요.",
)
_NOT_ALLOWED = Text(
    "{path} can't be used. Close it if it is open in another program, or choose a folder that you can write in.",
    "{path} 위치에 접근할 수 없습니다. 다른 프로그램에서 열려 있다면 닫고, 아니라면 다른 폴더를 골라 주세요.",
)
_FILE_TROUBLE = Text("{path} can't be read or written ({reason}).", "{path} 위치를 읽거나 쓸 수 없습니다({reason}).")
_A_FILE = Text("A file", "파일")
_FAULT = Text(
    "Jeongsan itself failed ({error}). Check what was done before you try again, and please report it.",
    "정산 내부에서 오류({error})가 났습니다. 어디까지 처리되었는지 확인한 뒤 다시 해 보시고, 제보해 주세요.",
)


def explained(error: Exception) -> list[Text]:
    """What to tell the organiser, a line each. A fault's own words aren't repeated, since they could hold a token."""
    if isinstance(error, Complaint):
        return [error.text]
    if isinstance(error, CampaignError):
        return list(map(located, error.problems))
    if isinstance(error, OSError):
        return [_file_trouble(error)]
    logging.getLogger(__name__).error("A fault", exc_info=error)
    return [_FAULT(error=type(error).__name__)]


def _file_trouble(error: OSError) -> Text:
    path = str(error.filename) if error.filename else _A_FILE
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _DISK_FULL
    if isinstance(error, PermissionError):
        return _NOT_ALLOWED(path=path)
    return _FILE_TROUBLE(path=path, reason=error.strerror or type(error).__name__)


class LastFault(logging.Handler):
    """Keeps the libraries' logging off the terminal, and the latest fault in a file that is safe to send in a report.

    Only the places in the code are kept. A logged message may have the desk's key, and an error's may have a token.
    """

    def __init__(self, home: Path) -> None:
        super().__init__(logging.ERROR)
        self._path = home / "last-fault.txt"

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            places = "".join(traceback.format_tb(error.__traceback__))
            with suppress(OSError):
                write_privately(self._path, f"{strftime('%Y-%m-%d %H:%M:%S')} {type(error).__name__}\n{places}")
