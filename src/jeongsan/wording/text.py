"""Words and sentences that exist in both languages."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from string import Formatter
from typing import Literal, Self, cast

from jeongsan.wording.particles import with_particle

Language = Literal["ko", "en"]
LANGUAGES: tuple[Language, ...] = ("ko", "en")


class _OwnWords(str):
    """A language, with a campaign's own templates."""

    templates: Mapping[tuple[str, str], str]

    def __repr__(self) -> str:
        return f"{self}{sorted(self.templates.items())}"


def in_own_words(language: Language, templates: Mapping[tuple[str, str], str]) -> Language:
    """Equal to `language`. A `Text` that is said in it uses the template that is kept under its English and Korean."""
    own = _OwnWords(language)
    own.templates = templates
    return cast(Language, own)


class Term(str):
    """A word of the contract. It is its English key, and knows its Korean label and other accepted spellings."""

    ko: str
    also: tuple[str, ...]
    spellings: tuple[str, ...]

    def __new__(cls, key: str, ko: str = "", *also: str) -> Self:
        term = super().__new__(cls, key)
        term.ko, term.also = ko or key, also
        term.spellings = (str(key), term.ko, *also)
        return term

    def say(self, language: Language) -> str:
        return self.ko if language == "ko" else str(self)


MESSAGES: dict[str, "Text"] = {}  # those that have a key, of the modules imported so far


class Text:
    """A sentence with `{fields}`. In Korean, `{name:이/가}` picks the particle. Calling it fills the fields in.

    A campaign can reword one that has a `key`. Its `wording` tab stores the key and the fields' names, so keep both.
    """

    __slots__ = ("en", "fields", "ko")

    def __init__(self, en: str, ko: str, fields: Mapping[str, object] | None = None, *, key: str = "") -> None:
        self.en, self.ko, self.fields = en, ko, fields or {}
        if key and MESSAGES.setdefault(key, self) is not self:
            raise ValueError(f"Two messages have the key {key}")

    def __call__(self, /, **fields: object) -> "Text":
        return Text(self.en, self.ko, fields)

    def parts(self, language: Language) -> tuple[tuple[str, str | None, str | None], ...]:
        """The sentence as (literal text, field, particle)."""
        return _parts(self.ko if language == "ko" else self.en)

    def say(self, language: Language) -> str:
        said, template = "", self.ko if language == "ko" else self.en
        if isinstance(language, _OwnWords):
            template = language.templates.get((self.en, self.ko), template)
        for literal, field, particle in _parts(template):
            if field is None:
                said += literal
                continue
            word = self.fields[field]
            if type(word) is not str:
                word = str(word) if type(word) is int else say(word, language)
            said += literal + (with_particle(word, particle) if particle else word)
        return said


@cache
def _parts(template: str) -> tuple[tuple[str, str | None, str | None], ...]:
    return tuple((literal, field, particle) for literal, field, particle, _ in Formatter().parse(template))


def say(value: object, language: Language) -> str:
    """Anything that a sentence may hold, as text. A list is joined with commas."""
    if type(value) is str:
        return value
    if isinstance(value, (Text, Term)):
        return value.say(language)
    if isinstance(value, (list, tuple)):
        return ", ".join([say(each, language) for each in value])
    if isinstance(value, Fraction):
        return digits(value)
    return "" if value is None else str(value)


def verbatim(text: str) -> Text:
    """Words that are already in their reader's language, for wherever a `Text` is wanted."""
    return Text("{text}", "{text}", {"text": text})


def abridged(text: str, most: int) -> str:
    """The text, cut to `most` characters with an ellipsis if it is longer."""
    return text if len(text) <= most else text[: most - 1] + "…"


def digits(number: int | Fraction) -> str:
    """A number as people write it, to two decimal places at most: 7, 7.5, 3.33…"""
    if number.denominator == 1:
        return f"{number.numerator:d}"  # str() would show a flag as True or False
    hundredths, rest = divmod(abs(number.numerator) * 100, number.denominator)
    shown = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    return f"{'-' if number < 0 else ''}{shown}{'…' if rest else ''}"


class Complaint(Exception):
    """Something that a person can put right, told in their language."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.say("en")
