"""Fitting a text into posts."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from jeongsan.wording import abridged

_FOLDED_FROM = 200  # characters
_SUMMARY = 100
_NUMBERING = len(" (999/999)")
_WORKING = re.compile(r" ?\((?:[^()]|\([^()]*+\))*+\)")
_PIECES, _LINE_BREAK = re.compile(r"\S*\s*"), re.compile("\n")


def split(text: str, room: int, length: Callable[[str], int]) -> list[tuple[str, str]]:
    """Each post's summary and text. A long text is folded under its first and last lines, without their working."""
    if length(text) <= min(room, _FOLDED_FROM):
        return [("", text)]
    lines = _WORKING.sub("", text).splitlines() or [""]
    ends = list(dict.fromkeys([lines[0], lines[-1]]))
    summary = " / ".join(abridged(line, min(_SUMMARY, room // 3) // len(ends)) for line in ends)
    parts = list(_parts(text, room - length(summary) - _NUMBERING, length))
    if len(parts) == 1:
        return [(summary, text)]
    return [(f"{summary} ({number}/{len(parts)})", part) for number, part in enumerate(parts, 1)]


def _parts(text: str, room: int, length: Callable[[str], int]) -> Iterator[str]:
    """The text in parts that fit, cut between lines, or else between words, or else anywhere.

    A cut in the first half of the room would waste a post.
    """
    while length(text) > room:
        head = text[:room]
        ends = [
            *range(1, len(head) + 1),
            *(end for end in accumulate(map(len, _PIECES.findall(head)[:-2])) if end > room // 2),
            *(found.end() for found in _LINE_BREAK.finditer(head, room // 2)),
        ]
        end = next((end for end in reversed(ends) if length(head[:end]) <= room), 1)
        yield text[:end].rstrip()
        text = text[end:].lstrip()
    if text:
        yield text
