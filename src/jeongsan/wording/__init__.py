"""Saying things in Korean and English, and recognising them however they were typed."""

from jeongsan.wording.spelling import clean, fold, nearest, spelling_index, spells, squash, suggestion
from jeongsan.wording.text import (
    LANGUAGES,
    MESSAGES,
    Complaint,
    Language,
    Term,
    Text,
    abridged,
    digits,
    in_own_words,
    say,
    verbatim,
)

__all__ = [
    "LANGUAGES",
    "MESSAGES",
    "Complaint",
    "Language",
    "Term",
    "Text",
    "abridged",
    "clean",
    "digits",
    "fold",
    "in_own_words",
    "nearest",
    "say",
    "spelling_index",
    "spells",
    "squash",
    "suggestion",
    "verbatim",
]
