"""A description's keys and values, as people read them in a table or a message."""

from datetime import datetime
from fractions import Fraction

from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.telling.turns_left import TurnsLeft
from jeongsan.wording import Language, Term, say

Plain = str | int | float


def heading(key: Term, language: Language) -> str:
    return key.say(language).replace("_", " ")


def title_of(key: Term, language: Language) -> str:
    """A heading for a form, in which HP and its like are in capitals in either language."""
    capitals = key.ko.split("_")
    return " ".join(word.upper() if word.upper() in capitals else word for word in heading(key, language).split())


def plain(value: object, language: Language) -> Plain:
    if isinstance(value, bool):
        return "✓" if value else ""
    if isinstance(value, int):
        return value
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, datetime):
        return stamp(value)
    if isinstance(value, TurnsLeft):
        return value.say(language)
    if isinstance(value, dict):
        return ", ".join(f"{say(name, language)} ×{count}" for name, count in value.items() if count)
    return say(value, language)
