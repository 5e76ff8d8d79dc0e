"""The font, and fitting words into a space. Sizes are in a canvas's units."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont

_MEASURED_AT = 100
_NO_SUCH_CHARACTER = "\U0010ffff"
_MISSING = "□"
_WORD = re.compile(r"\S+?(?:(?<=[^\W\d])-(?=[^\W\d])|\s+|$)")  # with the space or hyphen at which a line may break


@cache
def _font_file() -> bytes:
    return (files(__package__) / "font" / "PretendardJP-SemiBold.otf").read_bytes()


@lru_cache(maxsize=12)  # each holds a copy of the file
def font(pixels: int) -> ImageFont.FreeTypeFont:
    """The font at a size. It uses the basic layout, which every installation of Pillow has."""
    return ImageFont.truetype(BytesIO(_font_file()), max(pixels, 1), layout_engine=ImageFont.Layout.BASIC)


@cache
def _measuring_font() -> ImageFont.FreeTypeFont:
    return font(_MEASURED_AT)


@cache
def _has(character: str) -> bool:
    glyph, missing = (bytes(_measuring_font().getmask(each)) for each in (character, _NO_SUCH_CHARACTER))
    return character == " " or glyph != missing


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text as the font can draw it: a fancy letter is made plain, an emoji is dropped, and any other is a box."""
    drawn = []
    for character in " ".join(unicodedata.normalize("NFC", text).split()):
        category, plain = unicodedata.category(character), unicodedata.normalize("NFKC", character)
        if category[0] in "CM":
            continue
        if _has(character):
            drawn.append(character)
        elif all(map(_has, plain)):
            drawn.append(plain)
        elif category[0] in "LN":
            drawn.append(_MISSING)
    return " ".join("".join(drawn).split()) or (_MISSING if text.strip() else "")


@lru_cache(maxsize=16384)
def _length(text: str) -> float:
    return _measuring_font().getlength(drawable(text)) / _MEASURED_AT


def width(text: str, size: float) -> float:
    return _length(text) * size


def shortened(text: str, size: float, room: float) -> str:
    if width(text, size) <= room:
        return text
    text = text[: int(room / size * 4)]  # no letter is narrower than a quarter of its size
    while len(text) > 1 and width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def squeezed(text: str, largest: float, smallest: float, room: float) -> tuple[str, float]:
    """One line and its size. It is made smaller to fit, and shortened only at the smallest size."""
    size = max(min(largest, room / max(width(text, 1), 1)), smallest)
    return shortened(text, size, room + 1), size


def wrapped(text: str, size: float, room: float, most: int = 1000) -> list[str]:
    """The text as at most `most` lines. It breaks within a word only if that is longer than a line."""
    lines = [""]
    for word in _WORD.findall(drawable(text)):
        for piece in [word] if width(word, size) <= room else word:
            if lines[-1] and width(lines[-1] + piece, size) > room:
                if len(lines) == most:
                    return [*lines[:-1], shortened(lines[-1] + piece, size, room)]
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]


def fitted(text: str, largest: float, smallest: float, room: float, height: float) -> tuple[list[str], float]:
    """The lines and the largest size at which they fit a box with no word broken, or else the smallest size."""
    size = largest
    while size > smallest:
        whole = all(width(word, size) <= room for word in _WORD.findall(text))
        if whole and len(lines := wrapped(text, size, room)) * size * 1.15 <= height:
            return lines, size
        size *= 0.9
    return wrapped(text, smallest, room, max(int(height / (smallest * 1.15)), 1)), smallest
