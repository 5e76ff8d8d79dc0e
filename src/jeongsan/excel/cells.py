"""Cells as Excel sends them, and as it can take them back."""

from collections import deque
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Generic, TypeVar

from jeongsan.tables.cells import Grid, Percentage, Unformatted, frozen, text_of
from jeongsan.wording import Complaint, Text

T = TypeVar("T")
RangeRows = tuple[tuple[object, ...], ...]

LONGEST = 255  # one longer text in an array can turn the whole of it into #VALUE!
MOST_ROWS = 65_535  # in an array that a function returns

_COM_ERRORS = -0x7FF60000  # COM sends an error cell as this plus its code, and a number always as a float
_ERROR_CODES = range(2000, 2100)
_ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2043: "#GETTING_DATA",
    2045: "#SPILL!",
    2046: "#CONNECT!",
    2047: "#BLOCKED!",
    2048: "#UNKNOWN!",
    2049: "#FIELD!",
    2050: "#CALC!",
    2051: "#BUSY!",
}
_OTHER_ERROR = "#ERROR!"
_READY_TO_READ = frozenset([type(None), str, float, bool])

_ONE_CELL = Text("Give one cell, not a range.", "범위 대신 셀 하나를 지정해 주세요.")


def rows_of(argument: object) -> RangeRows:
    """An argument as rows, whether it came as one cell, one row or a range."""
    if not isinstance(argument, list | tuple):
        return () if argument is None else ((argument,),)
    if argument and not isinstance(argument[0], list | tuple):
        return (tuple(argument),)
    return tuple(map(tuple, argument))


def filled(rows: RangeRows) -> RangeRows:
    """The rows without the blank ones at the end, of which whole columns have a million."""
    end = len(rows)
    while end and rows[end - 1].count(None) + rows[end - 1].count("") == len(rows[end - 1]):
        end -= 1
    return rows[:end]


def grid_of(rows: RangeRows) -> Grid:
    """Cells of the kinds that the tables know. An error becomes its name, which they refuse."""
    return Unformatted(row if _READY_TO_READ.issuperset(map(type, row)) else tuple(map(_cell, row)) for row in rows)


def _cell(cell: object) -> object:
    if isinstance(cell, int) and cell - _COM_ERRORS in _ERROR_CODES:
        return _ERRORS.get(cell - _COM_ERRORS, _OTHER_ERROR)
    if isinstance(cell, datetime):  # pywin32 calls it UTC, but it is the time that was typed
        return datetime.combine(cell.date(), cell.time())
    if isinstance(cell, Decimal):  # formatted as currency
        return float(cell)
    is_known = cell is None or isinstance(cell, str | int | float | Percentage | date | time | timedelta)
    return cell if is_known else _OTHER_ERROR


def one_cell(argument: object) -> object:
    rows = rows_of(argument)
    if sum(map(len, rows)) > 1:
        raise Complaint(_ONE_CELL)
    return _cell(rows[0][0]) if rows else None


def listed(argument: object) -> str:
    """A list typed in one cell, or spread over several."""
    return ", ".join(text for row in grid_of(filled(rows_of(argument))) for cell in row if (text := text_of(cell)))


class RangeCache(Generic[T]):
    """Remembers what `compute` gave for the last few sets of ranges, since many cells pass the same ones."""

    def __init__(self, compute: Callable[..., T]) -> None:
        self._compute = compute
        self._known: deque[tuple[object, T]] = deque(maxlen=4)

    def __call__(self, *ranges: object) -> T:
        tables = [filled(rows_of(each)) for each in ranges]
        cells = list(map(frozen, tables))
        for key, value in self._known:
            if key == cells:
                return value
        value = self._compute(*map(grid_of, tables))
        self._known.appendleft((cells, value))
        return value

    def forget(self, is_stale: Callable[[T], bool]) -> None:
        self._known = deque((each for each in self._known if not is_stale(each[1])), self._known.maxlen)


def pieces(text: str) -> Iterator[str]:
    """Parts short enough for an array, which join back into `text`. They end with a line or word where they can."""
    while len(head := _head(text, LONGEST)) < len(text):
        end = head.rfind("\n") + 1 or head.rfind(" ") + 1 or len(head)
        yield text[:end]
        text = text[end:]
    yield text


def shortened(text: str, length: int = LONGEST) -> str:
    return text if _head(text, length) == text else _head(text, length - 1) + "…"


def _head(text: str, length: int) -> str:
    """The start of a text, at most `length` long as Excel counts, where an emoji is two."""
    if len(text) * 2 <= length:
        return text
    return text[:length].encode("utf-16-le", "replace")[: length * 2].decode("utf-16-le", "ignore")


def for_excel(value: str | float) -> str | float:
    """A value that Excel can take: text is shortened, and an integer too wide for 32 bits becomes a float."""
    if isinstance(value, str):
        return shortened(value)
    return value if abs(value) < 2**31 else float(value)
