"""Reading portraits. A path comes from a table, so it may lead only to an image inside one folder."""

import warnings
from pathlib import Path, PureWindowsPath

from PIL import Image, ImageOps

from jeongsan import limits
from jeongsan.wording import Complaint, Text

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # Pillow would hand some others to an outside program
_PIXELS = 640  # of a side: all that a card can show
_FACE = (0.5, 0.2)  # where a picture that isn't square is cropped: a face is near the top

_LEFT_OUT = Text("{name}'s portrait, '{path}', is left out. {why}", "{name}의 초상화({path})는 빼고 그렸습니다. {why}")
NO_FOLDER = Text(
    "Name the folder that holds the portraits, with --portraits.", "초상화가 든 폴더를 --portraits로 알려 주세요."
)
_OUTSIDE = Text(
    "It must be a file inside the campaign's folder, such as portraits/sky.png. Links to the web aren't followed.",
    "커뮤 폴더 안에 있는 파일만 쓸 수 있습니다(예: 초상화/하늘.png). 인터넷 주소는 열지 않습니다.",
)
_MISSING = Text("There is no such file in {folder}.", "{folder} 폴더에 그런 파일이 없습니다.")
_TOO_BIG = Text(
    "A portrait can be at most {megabytes} MB and {megapixels} megapixels. Save it smaller.",
    "초상화는 {megabytes}MB, {megapixels}메가픽셀까지 쓸 수 있습니다. 크기를 줄여 다시 저장해 주세요.",
)(megabytes=limits.PORTRAIT_BYTES // 10**6, megapixels=limits.PORTRAIT_PIXELS // 10**6)
_NOT_AN_IMAGE = Text(
    "It is damaged, or isn't a PNG, JPEG, WebP or GIF. Save it again as PNG.",
    "파일이 손상되었거나 PNG, JPEG, WebP, GIF가 아닙니다. PNG로 다시 저장해 주세요.",
)


def folder_of(campaign: Path) -> Path:
    """Where the paths of a campaign's portraits start: in its folder, or in the one that holds its workbook."""
    return campaign if campaign.is_dir() else campaign.parent


class Portraits:
    """The portraits in a folder. One that can't be used is left out, and `problems` says why."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._read: dict[str, Image.Image | None] = {}
        self.problems: list[Text] = []

    def of(self, name: str, path: str) -> Image.Image | None:
        """A character's portrait, as a square."""
        if path and path not in self._read:
            try:
                self._read[path] = _square(self._file(path))
            except Complaint as complaint:
                self._read[path] = None
                self.problems.append(_LEFT_OUT(name=name, path=path[:100], why=complaint.text))
        return self._read.get(path)

    def image_file(self, typed: str) -> Path:
        """The file that a path leads to. A `Complaint` unless it can be used as a portrait."""
        _square(file := self._file(typed))
        return file

    def _file(self, typed: str) -> Path:
        # The text is checked before the disk is, since even looking for \\host\share would reach the network.
        path = PureWindowsPath(typed.strip('"'))  # which takes either slash
        if path.anchor or ":" in typed or ".." in path.parts:
            raise Complaint(_OUTSIDE)
        if self._folder is None:
            raise Complaint(NO_FOLDER)
        folder = self._folder.resolve()
        try:
            file = folder.joinpath(*path.parts).resolve()
            if not file.is_relative_to(folder):  # by a symbolic link
                raise Complaint(_OUTSIDE)
            if file.is_file():
                return file
        except (OSError, ValueError, RuntimeError):  # a name that no file could have, or a loop of links
            pass
        raise Complaint(_MISSING(folder=str(folder)))


def _square(file: Path) -> Image.Image:
    try:
        if file.stat().st_size > limits.PORTRAIT_BYTES:
            raise Complaint(_TOO_BIG)
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise Complaint(_TOO_BIG)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            return ImageOps.fit(upright, (_PIXELS, _PIXELS), Image.Resampling.LANCZOS, centering=_FACE)
    except Complaint:
        raise
    except Image.DecompressionBombError:
        raise Complaint(_TOO_BIG) from None
    except Exception:  # a decoder raises whatever it happens to meet
        raise Complaint(_NOT_AN_IMAGE) from None
