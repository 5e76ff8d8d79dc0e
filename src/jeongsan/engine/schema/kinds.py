"""What a cell may hold. Each kind reads cleaned, non-blank text, or complains with the fix."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from decimal import Context
from fractions import Fraction
from math import floor
from typing import Any, Literal, NamedTuple, TypeVar

from jeongsan import limits
from jeongsan.engine.reading.clock import clock_face, time_of_day
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact, simplest
from jeongsan.formula.shares import check_no_lone_share, check_shares
from jeongsan.wording import Complaint, Language, Term, Text, say, spelling_index, squash, suggestion

N = TypeVar("N", bound=Exact)

_NUMBER = re.compile(
    r"(?:lv\.?\s*+)?([-+−]?)\s*+([0-9]{1,3}(?:[, ][0-9]{3}){1,9}|[0-9]{1,30})(?:\.0{1,2})?\s*+(.*)", re.I | re.DOTALL
)
_MONEY = ("", "g", "갈레온", "실링", "골드", "원", "점", "galleons", "shillings", "gold")
_YES = set("yes y true 1 o ○ ◯ ⭕ ㅇ v ✓ ✔ ✔️ ☑ ✅ 예 네 참 확정 ok".split())
_NO = set("no n false 0 x × ✗ ❌ ☐ ㄴ 아니오 아니요 거짓".split())
_EXPONENT = re.compile(r"([-+]?[0-9])(?:[.,]([0-9]{1,15}))?E([-+][0-9]{2,3})", re.I)
_DECIMAL = re.compile(r"(-?[0-9]{1,10})[.,]([0-9]{1,20}) ?(%?)")
_WITH_DECIMALS = re.compile(r"([-+−]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{0,10})\.[0-9]{1,20}) ?([^0-9]*)")
_HAS_DECIMALS = re.compile(r"[0-9][.,][0-9]")
_SPAN = re.compile(r"([0-9]{1,10}) ?[~∼〜–-] ?[0-9]{1,10}[^0-9]*")
_COUNT = re.compile(r"(?<![0-9])(-?[0-9]{1,10}+) ?([^\s0-9/()]*)")
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")
_LINES = re.compile(r"[;\n]")
_LIST = re.compile(r"[,、\n]")

_NOT_A_NUMBER = Text(
    "'{text}' is not a whole number. {advice}",
    "'{text}'에서 정수를 읽을 수 없습니다. {advice}",
    key="kinds.not_a_number",
)
_TWO_PLACES = Text(
    "'{text}' has too many decimal places. Write two at most, as in 7.25.",
    "'{text}'의 소수점 아래가 너무 깁니다. 7.25처럼 둘째 자리까지만 적어 주세요.",
    key="kinds.two_places",
)
_WITH_A_POINT = Text(
    "'{text}' can't be read as a number. Write the number alone, with a point before any decimals: 7.5.",
    "'{text}'에서 숫자를 읽을 수 없습니다. 7.5처럼 숫자만, 소수는 마침표로 적어 주세요.",
    key="kinds.with_a_point",
)
_DIGITS = Text("Write it in digits.", "숫자로 적어 주세요.", key="kinds.digits")
_ALONE = Text("Write the number alone, such as {number}.", "{number}처럼 숫자만 적어 주세요.", key="kinds.alone")
_NO_SPAN = Text(
    "Write one number, such as {number}.", "범위 대신 {number}처럼 숫자 하나만 적어 주세요.", key="kinds.no_span"
)
_EITHER = Text("Write {first} or {second}.", "{first} 또는 {second:으로/로} 적어 주세요.", key="kinds.either")
_NO_PERCENTAGE = Text(
    "This is no percentage. Set the cell's format to General, and write the number itself, without %.",
    "백분율을 적는 칸이 아닙니다. 셀 서식을 '일반'으로 바꾸고 % 없이 숫자만 적어 주세요.",
    key="kinds.no_percentage",
)
WAS_A_PERCENTAGE = Text(
    "If you typed {share}%, the spreadsheet made it {number}: set the cell's format to General, and type {share}.",
    "{share}%라고 적었다면 스프레드시트가 {number:으로/로} 바꾼 것입니다. "
    "셀 서식을 '일반'으로 바꾸고 {share:을/를} 적어 주세요.",
    key="kinds.was_a_percentage",
)
SHORTENED = Text(
    "The spreadsheet saved a number in its short form, which can lose digits. "
    "Format the cell as text, and type it again.",
    "스프레드시트가 숫자를 지수 표기로 줄여 저장했고, 자릿수가 빠졌을 수 있습니다. "
    "셀 서식을 텍스트로 바꾸고 다시 적어 주세요.",
    key="kinds.shortened",
)
_OUT_OF_RANGE = Text(
    "{number} is out of range: write a number from {low} to {high}.{hint}",
    "{number:은/는} 범위 밖입니다. {low}부터 {high}까지의 수를 적어 주세요.{hint}",
    key="kinds.out_of_range",
)
_NOT_A_FLAG = Text(
    "'{text}' is neither yes nor no. Write yes or no.", "'{text}' 대신 O 또는 X로 적어 주세요.", key="kinds.not_a_flag"
)
_NOT_A_CHOICE = Text(
    "'{text}' is not one of: {choices}.{hint}",
    "'{text}' 대신 다음 중 하나를 적어 주세요: {choices}.{hint}",
    key="kinds.not_a_choice",
)
_WRONG_COUNT = Text(
    "Write {count} numbers, with commas between.",
    "숫자 {count}개를 쉼표로 구분해 적어 주세요.",
    key="kinds.wrong_count",
)
_NO_DICE_HERE = Text(
    "This formula can't roll dice of its own. It can use: {names}.",
    "이 수식에서는 다이스를 따로 굴릴 수 없습니다. 쓸 수 있는 이름: {names}.",
    key="kinds.no_dice_here",
)


class Kind(ABC):
    takes_times = False  # a cell that the spreadsheet made a date or a time is no mistake here

    @abstractmethod
    def read(self, text: str) -> Any: ...

    def write(self, value: Any, language: Language) -> str | float:
        """The cell that reads back as `value`."""
        return say(value, language)


Basis = Literal["rulebook", "ruling", "assumed"]


class Field(NamedTuple):
    """A column of a table, a setting, or a number that a formula may use."""

    key: Term
    kind: Kind
    help: Text
    default: str = ""  # as it would be typed; with none, a blank reads as None
    basis: Basis | None = None
    required: bool = False
    fixed: bool = False  # `adjust` can't change it
    secret: bool = False  # never repeated in a message
    optional: bool = False  # many games have no use for it, so a workbook keeps it out of the way

    def read(self, text: str) -> Any:
        """The value of a cell's text. A blank is the default or, with none, None or an empty list."""
        text = text or self.default
        if text:
            return self.kind.read(text)
        return () if isinstance(self.kind, Words) else None


class Number(Kind):
    def __init__(self, low: int = 0, high: int = limits.NUMBER, units: Sequence[str] = ()) -> None:
        self.low, self.high, self.units = low, high, (*_MONEY, *units)
        self.is_a_percentage = "%" in units

    def read(self, text: str) -> int:
        found = _NUMBER.fullmatch(text)
        if not found or found[3].lower() not in self.units:
            raise Complaint(self._complaint(text))
        size = int(found[2].replace(",", "").replace(" ", ""))
        return self.within(-size if found[1] in ("-", "−") else size)

    def _complaint(self, text: str) -> Text:
        return _NOT_A_NUMBER(text=text[:60], advice=self._advice(text))

    def _advice(self, text: str) -> Text:
        """Advice on what to write in place of text that is no whole number."""
        if is_shortened(text):
            return SHORTENED
        if text.endswith("%") and "%" not in self.units:
            return _NO_PERCENTAGE
        if decimal := _DECIMAL.fullmatch(text):
            whole, part, sign = decimal.groups()
            is_thousands = len(part) == 3 and int(whole)
            other = int(whole + part) if is_thousands else int(whole) + (-1 if whole[0] == "-" else 1)
            share = int(whole + part.ljust(2, "0"))
            likely_share = share <= self.high and abs(share) < (300 if self.is_a_percentage else 100)
            if "%" in self.units and not sign and len(part) <= 2 and likely_share:
                return WAS_A_PERCENTAGE(share=share, number=text)
            return _EITHER(first=int(whole), second=other)
        if span := _SPAN.fullmatch(text):
            return _NO_SPAN(number=span[1])
        counts = sorted(_COUNT.findall(text), key=lambda count: not count[1] or count[1] not in self.units)
        return _ALONE(number=counts[0][0]) if counts else _DIGITS

    def signed(self) -> "Number":
        """The kind of an amount that is added to such a number, or taken from it."""
        return Number(-limits.NUMBER, units=self.units)

    def rounded(self, number: Exact) -> Exact:
        """A formula's result, as such a number keeps it."""
        return floor(number)

    def within(self, number: N) -> N:
        if not self.low <= number <= self.high:
            low, high = f"{self.low:,}", f"{self.high:,}"
            raise Complaint(_OUT_OF_RANGE(number=number, low=low, high=high, hint=self.way_round(number)))
        return number

    def way_round(self, number: Exact) -> Text | None:
        """How to have a number that is out of range, where the range is the organiser's to set."""
        return None

    def write(self, value: Any, language: Language) -> str | float:
        return value if isinstance(value, int) else float(value)


class DecimalNumber(Number):
    """A number that may have two decimal places, such as a stat of 7.5."""

    SCALE = 100

    def read(self, text: str) -> Any:
        """Gives an `int`, or a `Fraction` if it has decimals."""
        found = _WITH_DECIMALS.fullmatch(text)
        if not found or found[2].lower() not in self.units:
            return super().read(text)
        # A spreadsheet keeps 15 digits, and may store its own 0.1 + 0.2 as 0.30000000000000004.
        number = Fraction(Context(prec=15).create_decimal(found[1].replace("−", "-").replace(",", "")))
        if len(found[1].partition(".")[2]) == 3 or number != self.rounded(number):  # 1.500 may mean 1,500
            raise Complaint(_TWO_PLACES(text=text[:60]))
        return self.within(simplest(number))

    def _complaint(self, text: str) -> Text:
        if _HAS_DECIMALS.search(text) and not is_shortened(text):
            return _WITH_A_POINT(text=text[:60])
        return super()._complaint(text)

    def signed(self) -> "DecimalNumber":
        return DecimalNumber(-limits.NUMBER, units=self.units)

    def rounded(self, number: Exact) -> Exact:
        return simplest(Fraction(floor(number * self.SCALE), self.SCALE))


def is_shortened(text: str) -> bool:
    """Whether a spreadsheet wrote a number in its short form, as in `1.23E+11`."""
    return bool(_EXPONENT.fullmatch(text))


def in_full(text: str) -> str:
    """`3.20E+02` as 320. Any other text is left as it is, and so is `3.2E+02`, which may have been 324."""
    if found := _EXPONENT.fullmatch(text):
        first, rest, places = found[1], found[2] or "", int(found[3])
        if 0 <= places <= len(rest) and not rest[places:].strip("0"):
            return first + rest[:places]
    return text


SIGNED = Number(-limits.NUMBER)
SIGNED_DECIMAL = DecimalNumber(-limits.NUMBER)
PERCENT = Number(0, 100, units=("%",))


class Numbers(Kind):
    """A small table in one cell: a fixed count of numbers."""

    def __init__(self, count: int, each: Number = SIGNED) -> None:
        self.count, self.each = count, each

    def read(self, text: str) -> tuple[int, ...]:
        parts = text.replace(",", " ").split()
        if len(parts) != self.count:
            raise Complaint(_WRONG_COUNT(count=self.count))
        return tuple(map(self.each.read, parts))


class Flag(Kind):
    """Yes or no. Where `blank_differs` from no, a Sheet offers a list, since an untouched checkbox reads as no."""

    def __init__(self, blank_differs: bool = False) -> None:
        self.blank_differs = blank_differs

    def read(self, text: str) -> bool:
        word = text.lower()
        if word not in _YES and word not in _NO:
            raise Complaint(_NOT_A_FLAG(text=text))
        return word in _YES

    def write(self, value: bool, language: Language) -> str:
        return (("X", "O") if language == "ko" else ("no", "yes"))[value]


class Choice(Kind):
    def __init__(self, *options: Term) -> None:
        self.options = options
        self._spellings = spelling_index(reversed(options))

    def read(self, text: str) -> Term:
        option = self._spellings.get(squash(text))
        if option is None:
            raise Complaint(_NOT_A_CHOICE(text=text, choices=self.options, hint=suggestion(text, self.options)))
        return option


class Word(Kind):
    """A name, or any other text. `among` lists the (table, column) where a name must be found.

    If it is not `strict`, a name that isn't found there is kept, with a warning. The `listed` names count as being in
    this column, though no row has them.
    """

    def __init__(self, *among: tuple[Term, Term], strict: bool = True, listed: Sequence[str] = ()) -> None:
        self.among, self.strict, self.listed = among, strict, listed

    def read(self, text: str) -> Any:
        return text


class FormulaText(Word):
    """Formulas, one on a line and perhaps named, that are kept as typed until the names that they may use are known."""


class Words(Word):
    """A list of names."""

    def read(self, text: str) -> tuple[str, ...]:
        return split_list(text)


def listed_names(kind: Kind) -> Sequence[str]:
    """The names that a column may hold, as far as those are known without its rows."""
    return kind.options if isinstance(kind, Choice) else kind.listed if isinstance(kind, Word) else ()


def split_lines(text: str) -> list[str]:
    """The lines of a cell of rules, which end at a line break or a semicolon."""
    return [line for part in _LINES.split(text) if (line := part.strip())]


def split_list(text: str) -> tuple[str, ...]:
    return tuple(name for part in _LIST.split(text) if (name := part.strip()))


class AsTyped(Kind):
    """Text that `reader` accepts. It is kept as typed, so that a copy of the campaign reads the same."""

    def __init__(self, reader: Callable[[str], object]) -> None:
        self.reader = reader

    def read(self, text: str) -> str:
        self.reader(text)
        return text


class TimeOfDay(Kind):
    takes_times = True

    def read(self, text: str) -> timedelta:
        return time_of_day(text)

    def write(self, value: timedelta, language: Language) -> str:
        """A time past midnight is written as 24:30, so that it stays on the day before."""
        return f"{value // timedelta(hours=1):02}{clock_face(value)[2:]}"


def without_thousands(text: str) -> str:
    """`1,000` as `1000`, where that number is the whole of a formula's cell."""
    return text.replace(",", "") if _THOUSANDS.fullmatch(text) else text


class Formulas(Kind):
    """A formula of a built-in system, whose result is rounded down. It may use the given numbers.

    Their ranges show before play whether it could divide by zero.
    """

    def __init__(self, *uses: Field, dice: bool = False) -> None:
        self.uses, self.dice = uses, dice

    def read(self, text: str) -> Formula:
        names = [field.key for field in self.uses]
        formula = Formula(without_thousands(text), names)
        if formula.sides and not self.dice:
            raise Complaint(_NO_DICE_HERE(names=names))
        check_no_lone_share(formula)
        check_shares(formula)
        formula.bounds(dict(_ranges(self.uses)))
        return formula.rounded_down()

    def write(self, value: Formula, language: Language) -> str | int:
        return value.spelt(language)


def _ranges(fields: Iterable[Field]) -> Iterable[tuple[str, tuple[int, int]]]:
    for field in fields:
        kind = field.kind
        if isinstance(kind, Flag):
            yield field.key, (0, 1)
        else:
            number = kind if isinstance(kind, Number) else SIGNED
            yield field.key, (number.low, number.high)
