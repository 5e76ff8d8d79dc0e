"""Korean particles, which change with the last sound of the word before them."""

import re
from functools import lru_cache

_SYLLABLES = range(ord("가"), ord("힣") + 1)
_FINALS = 28
_RIEUL = 8

_DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))
_SPELT_OUT = {"l": "엘", "m": "엠", "n": "엔", "r": "알"}
_CLOSED_ENGLISH = re.compile(r"(m|n|ng|ck|[^aeiou][aeiou][bckpt])$")


def _final_sound(word: str) -> int | None:
    """The final consonant's number in Hangul order, 0 for a vowel, or None if the word can't be read aloud."""
    if word == "?":  # in place of a boss's number, it is read as 물음표
        return 0
    word = word.rstrip(" '\"’”)]}」』.!?")
    last = _DIGITS.get(word[-1:], word[-1:])
    if last.isascii() and last.isalpha():
        if len(word) > 1 and last.islower():
            return _RIEUL if word.endswith(("l", "le")) else int(bool(_CLOSED_ENGLISH.search(word.lower())))
        last = _SPELT_OUT.get(last.lower(), "이")
    if last and ord(last) in _SYLLABLES:
        return (ord(last) - _SYLLABLES.start) % _FINALS
    return None


@lru_cache(maxsize=4096)
def with_particle(word: str, particle: str) -> str:
    """Attach the right half of a pair such as 이/가, whose first half is the one that follows a consonant."""
    closed, open_ = particle.split("/")
    sound = _final_sound(word)
    if sound is None:
        return f"{word}(으)로" if closed == "으로" else f"{word}{closed}({open_})"
    return word + (open_ if sound == 0 or (sound == _RIEUL and closed == "으로") else closed)
