"""The factions' colours, as a setting gives them."""

import re
from collections.abc import Iterable, Sequence
from itertools import cycle

from jeongsan.engine.schema.kinds import Words
from jeongsan.wording import Complaint, Term, Text, fold

# The first seven are Okabe and Ito's, which the colour-blind can tell apart.
_PALETTE = "56B4E9 E69F00 009E73 CC79A7 F0E442 0072B2 D55E00 E8E8E8 8E6BD8 9CCB5A 8C5A3C 7FE0D4".split()
_NAMED = {
    Term("red", "빨강", "빨간색", "적색"): "D9453D",
    Term("orange", "주황", "주황색"): "E69F00",
    Term("yellow", "노랑", "노란색", "금색", "gold"): "F0D442",
    Term("green", "초록", "초록색", "녹색"): "009E73",
    Term("sky", "하늘", "하늘색"): "56B4E9",
    Term("blue", "파랑", "파란색", "청색"): "2468C8",
    Term("purple", "보라", "보라색"): "8E6BD8",
    Term("pink", "분홍", "분홍색"): "F09CC4",
    Term("brown", "갈색"): "8C5A3C",
    Term("white", "하양", "하얀색", "흰색", "백색"): "F2F0EA",
    Term("grey", "회색", "은색", "gray", "silver"): "A3AAB5",
    Term("black", "검정", "검은색", "흑색"): "08090C",
}
_BY_WORD = {fold(spelling): colour for word, colour in _NAMED.items() for spelling in word.spellings}
_ENTRY = re.compile(r"(.*[^\s=:])[\s=:]+#?(\w+)")
_HEX = re.compile(r"[0-9A-Fa-f]{6}")

_NOT_A_COLOUR = Text(
    "'{text}' is not a faction and its colour. Write North = #3366CC, or use one of these words: {words}.",
    "'{text}'에서 진영과 색을 읽을 수 없습니다. 북부 = #3366CC처럼 적거나 다음 색 이름을 써 주세요: {words}",
    key="colours.not_a_colour",
)


class Colours(Words):
    """`North = #3366CC, South = red`."""

    def read(self, text: str) -> tuple[str, ...]:
        entries = super().read(text.replace(";", ","))
        chosen(entries)
        return entries


def chosen(entries: Iterable[str]) -> dict[str, str]:
    """Each faction as it was typed, and its colour in hex."""
    colours = {}
    for entry in entries:
        name, colour = match.groups() if (match := _ENTRY.fullmatch(entry)) else ("", "")
        if not _HEX.fullmatch(colour := _BY_WORD.get(fold(colour), colour)):
            raise Complaint(_NOT_A_COLOUR(text=entry, words=list(_NAMED)))
        colours[name] = colour.upper()
    return colours


def colours_of(factions: Sequence[str], entries: Iterable[str]) -> dict[str, str]:
    """A faction that was given none takes the colour that it is named after, or else the next that is free."""
    given = _BY_WORD | {fold(name): colour for name, colour in chosen(entries).items()}
    taken = {given.get(fold(name)) for name in factions}
    free = cycle([colour for colour in _PALETTE if colour not in taken] or _PALETTE)
    return {name: given.get(fold(name)) or next(free) for name in factions}


def is_light(colour: str) -> bool:
    """Whether dark text contrasts more with this background than light text does, by WCAG's luminance."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19)
