"""The organiser's own files: listing a folder for the page's chooser, and opening one in its usual program."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from string import ascii_uppercase

import click
import platformdirs

from jeongsan.wording import Complaint, Text

_HIDDEN = (".", "~$")  # the second is Excel's mark on an open workbook

_HOME, _DESKTOP = Text("Home", "홈"), Text("Desktop", "바탕 화면")
_DOCUMENTS, _DOWNLOADS = Text("Documents", "문서"), Text("Downloads", "다운로드")
_NOT_A_PATH = Text(
    "'{path}' is not the whole path of a file or a folder. Choose one from the list.",
    "'{path}' 경로를 읽을 수 없습니다. 전체 경로를 적거나 목록에서 골라 주세요.",
)
_NOT_THERE = Text("There is no file or folder at {path}.", "{path} 위치에 파일이나 폴더가 없습니다.")
_NOT_OPENED = Text(
    "This computer has no program that opens {path}. Install one, such as LibreOffice, or open the file yourself.",
    "이 컴퓨터에서 {path} 파일을 열 프로그램을 찾지 못했습니다. 리브레오피스 등을 설치하거나 직접 열어 주세요.",
)


def typed_path(text: str) -> Path:
    """A whole path as somebody pasted it. Windows's "Copy as path" puts quotes round one."""
    path = Path(os.path.expanduser(text.strip().strip('"')))  # noqa: PTH111, which raises for an unknown ~name
    if not path.is_absolute() or "\0" in text:
        raise Complaint(_NOT_A_PATH(path=text))
    return path


def existing(path: Path) -> Path:
    if not path.exists():
        raise Complaint(_NOT_THERE(path=str(path)))
    return path


def free_path(folder: Path, name: str) -> Path:
    """A path in the folder at which there is nothing yet, with a number after the name if need be."""
    paths = (folder / (f"{name} ({number})" if number > 1 else name) for number in count(1))
    return next(each for each in paths if not each.exists())


def open_in_system(path: Path) -> None:
    """Open a file in its usual program, or a folder in the file manager."""
    if click.launch(str(existing(path).resolve())):
        raise Complaint(_NOT_OPENED(path=str(path)))


def usual_places() -> list[tuple[Text | str, Path]]:
    """Where people keep things, by name."""
    places: list[tuple[Text | str, Path]] = [
        (_DOCUMENTS, platformdirs.user_documents_path()),
        (_DESKTOP, platformdirs.user_desktop_path()),
        (_DOWNLOADS, platformdirs.user_downloads_path()),
        (_HOME, Path.home()),
    ]
    if os.name == "nt":
        places += [(f"{letter}:", Path(f"{letter}:/")) for letter in ascii_uppercase]
    return [(name, path) for name, path in places if _is_folder(path)]


def entries(folder: Path, suffixes: Sequence[str]) -> tuple[list[Path], list[Path]]:
    """The folders in a folder, and its files of these kinds."""
    shown = sorted((each for each in folder.iterdir() if not each.name.startswith(_HIDDEN)), key=_by_name)
    folders = set(filter(_is_folder, shown))
    files = [each for each in shown if each not in folders and each.suffix.lower() in suffixes]
    return sorted(folders, key=_by_name), files


def _by_name(path: Path) -> str:
    return path.name.casefold()


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112, which raises for a drive with no disk, or a folder that is off limits
