"""Words in formulas, such as the zone in `zone = "Harbour"`."""

from collections.abc import Iterable
from zlib import crc32

from jeongsan.formula.arithmetic import Exact
from jeongsan.wording import digits, fold

# A counter can hold a word, and results show the counter as a number, so released results depend on this numbering.
_FIRST_NUMBER = 987_000_000
LARGEST_PLAIN_NUMBER = 899_999_999
_FIXED_NUMBERS = range(LARGEST_PLAIN_NUMBER + 1, _FIRST_NUMBER)
_LONGEST_NUMERAL = 8  # so that none is as large as a word's number


class WordTable:
    """Formulas work on numbers, so each word has one. The table turns a word into its number, and back to show it."""

    def __init__(self, fixed: Iterable[str] = ()) -> None:
        """Each `fixed` word has the same number in every table, so formulas that were read apart agree on it."""
        self.words: list[str] = []
        self._numbers: dict[str, int] = {}  # by the word, without case or spaces
        self._by_number: dict[Exact, str] = {}
        for word in fixed:
            self._add(word, _FIXED_NUMBERS[crc32(fold(word).encode()) % len(_FIXED_NUMBERS)])
        self._fixed = len(self.words)

    def add(self, word: str) -> None:
        """A numeral is its own number, so that `zone + 1` leads from zone 7 to zone 8."""
        self._add(word, _FIRST_NUMBER + len(self.words) - self._fixed)

    def _add(self, word: str, number: int) -> None:
        if fold(word) in self._numbers:
            return
        if word.isascii() and word.isdecimal() and len(word) <= _LONGEST_NUMERAL and word[0] != "0":
            number = int(word)
        self.words.append(word)
        self._numbers[fold(word)] = number
        self._by_number[number] = word

    def number_of(self, word: str | None) -> int | None:
        """No word at all is 0. Gives None for a word that isn't in the table."""
        return self._numbers.get(fold(word)) if word else 0

    def word_or_number(self, number: Exact) -> str | Exact:
        """What a counter holds, which may be a word."""
        return self._by_number.get(number, number) if number > LARGEST_PLAIN_NUMBER else number

    def show(self, number: Exact) -> str:
        """The word that has this number or, if none has, the number's digits."""
        return self._by_number.get(number) or digits(number)
