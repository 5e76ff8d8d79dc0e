"""Seeing the same word through different typing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from jeongsan.wording.text import Term, Text

W = TypeVar("W", bound=str)

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SPACES = dict.fromkeys([0x09, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000, 0x3164], 0x20)
_UNSEEN = dict.fromkeys(
    [*range(0x09), *range(0x0B, 0x20), 0x7F, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, 0xFFFE, 0xFFFF]
)
_PLAIN: dict[int, int | None] = {**_FULL_WIDTH, **_SPACES, **_UNSEEN}
_JOINERS = re.compile(r"[\s_]+")

_DID_YOU_MEAN = Text(" Did you mean '{word}'?", " 혹시 '{word}'인가요?")


def clean(text: str) -> str:
    """Trimmed NFC text, with full-width characters and odd spaces made plain."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", text.translate(_PLAIN)).strip()


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A name without its letter case and spaces."""
    return "".join(clean(text).casefold().split())


@lru_cache(maxsize=8192)
def squash(text: str) -> str:
    """One of our own words, in which an underscore is as good as a space."""
    return _JOINERS.sub("", fold(text))


def spellings_of(word: str) -> tuple[str, ...]:
    return word.spellings if isinstance(word, Term) else (word,)


def spells(text: str, *words: str) -> bool:
    """Whether the text is any spelling of one of these words."""
    return any(squash(text) == squash(spelling) for word in words for spelling in spellings_of(word))


def spelling_index(words: Iterable[W]) -> dict[str, W]:
    """Maps every spelling of the words, squashed, to its word. Of two with one spelling, the later wins."""
    return {squash(spelling): word for word in words for spelling in spellings_of(word)}


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known spelling most like `word`. Hangul is compared letter by letter, not by syllable."""
    from difflib import get_close_matches

    spellings = (each for name in known for each in spellings_of(name))
    letters = {unicodedata.normalize("NFD", fold(each)): each for each in spellings}
    close = get_close_matches(unicodedata.normalize("NFD", fold(word[:100])), letters, n=1, cutoff=cutoff)
    return letters[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> Text | None:
    """A sentence, with its leading space, that offers the nearest known spelling."""
    close = nearest(word, known)
    return None if close is None else _DID_YOU_MEAN(word=close)
