"""A cell as any route delivers it, turned into the text that its author meant."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.reading.clock import clock_face, is_dated
from jeongsan.engine.schema.kinds import Flag
from jeongsan.wording import LANGUAGES, Complaint, Text, clean

Grid = Sequence[Sequence[object]]  # rows from the top of the tab; they may be ragged

ERRORS = frozenset(
    "#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #SPILL! #CALC! #FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! "
    "#GETTING_DATA #PYTHON! #ERROR!".split()
)
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # in a number format
_MARKUP = re.compile(r"(?:`{3,}|~{3,})[a-z]*|:?-{3,}:?")
_UNTICKED = ("FALSE", *(Flag().write(False, language) for language in LANGUAGES))
_NOTHING = frozenset(["-", "–", "—", "―", "−", "ㅡ"])

_ERROR = Text(
    "The cell shows the error {error}. Mend it, or type the value.",
    "셀에 {error} 오류가 있습니다. 고치거나 값을 직접 적어 주세요.",
)
_UNCALCULATED = Text(
    "The cell has a formula with no stored result. Open the file in a spreadsheet program and save it again; "
    "or, if it is meant as a rule, delete the = in front.",
    "셀에 계산 결과가 저장되지 않은 수식이 있습니다. 파일을 스프레드시트 프로그램에서 열어 다시 저장해 주세요. "
    "규칙의 수식이라면 맨 앞의 =를 지웁니다.",
)
_BECAME_A_DATE = Text(
    "The spreadsheet turned this cell into a date or time ({text}). Format it as text, and type it again.",
    "스프레드시트가 이 셀을 날짜나 시각({text})으로 바꿨습니다. 셀 서식을 텍스트로 바꾸고 다시 적어 주세요.",
)
_TOO_LONG = Text("A cell can hold at most {limit} characters.", "한 셀에는 {limit}자까지 적을 수 있습니다.")


class Uncalculated(NamedTuple):
    """A formula whose result the file doesn't hold."""

    formula: str


class Merged(NamedTuple):
    """A cell that shows the value of the one above, being merged with it."""

    value: object


class Percentage(NamedTuple):
    """A number shown as a percentage. It reads as it was typed: 0.15 as `15%`. Zero is zero in any column."""

    fraction: float

    def __str__(self) -> str:
        return f"{self.fraction * 100:.15g}%" if self.fraction else "0"  # a spreadsheet keeps 15 digits


class Unescaped(str):
    """A workbook's text that was stored with escapes. A seed or an id is read as `for_dice`, to keep its dice."""

    for_dice: str


class Separated(list[list[str]]):
    """The grid of a CSV file, where a row longer than the header means that a separator went astray."""


class Unformatted(list[Sequence[object]]):
    """A grid whose floats came without their formats, so that 1.0 may have been typed as 100%."""


class Frozen(NamedTuple):
    """A copy of some cells, equal to another only if they read alike. TRUE equals 1, but reads otherwise."""

    rows: list[tuple[object, ...]]
    kinds: list[type]


def frozen(rows: Iterable[Sequence[object]]) -> Frozen:
    copied = list(map(tuple, rows))
    if isinstance(rows, Separated):  # it has only text
        return Frozen(copied, [])
    return Frozen(copied, list(map(type, chain.from_iterable(copied))))


def shows_percentage(number_format: str) -> bool:
    """Whether a number format shows 0.15 as 15%. A % that is quoted or escaped is only a label."""
    return "%" in _LITERAL.sub("", number_format).partition(";")[0]


def bare(cell: object) -> object:
    """A cell as a seed or an id is read, whose text decides the dice: with no percentage, and with its escapes."""
    if isinstance(cell, Unescaped):
        return cell.for_dice
    if isinstance(cell, Merged) and isinstance(cell.value, Unescaped):
        return Merged(cell.value.for_dice)
    return cell.fraction if isinstance(cell, Percentage) else cell


def text_of(cell: object, is_time: bool = False) -> str:
    """Clean text, empty for a blank. An error is never a blank: it raises a `Complaint`."""
    if cell is None:
        return ""
    if isinstance(cell, str):
        return _typed_text(cell)
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else str(cell)
    if isinstance(cell, Merged):
        return text_of(cell.value, is_time)
    if isinstance(cell, Uncalculated):
        raise Complaint(_UNCALCULATED)
    if isinstance(cell, date | time | timedelta):
        if not is_time:
            raise Complaint(_BECAME_A_DATE(text=_time_text(cell)))
        return _time_text(cell)
    return str(cell)


def readable_text(cell: object, is_time: bool = False) -> str | None:
    """As `text_of`, but None for a cell that can't be read."""
    try:
        return text_of(cell, is_time)
    except Complaint:
        return None


@lru_cache(maxsize=8192)
def _typed_text(cell: str) -> str:
    if len(cell) > limits.CELL_LENGTH:
        raise Complaint(_TOO_LONG(limit=f"{limits.CELL_LENGTH:,}"))
    text = clean(cell)
    if text in ERRORS:
        raise Complaint(_ERROR(error=text))
    if text in _NOTHING:
        return ""
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def _time_text(cell: date | time | timedelta) -> str:
    if isinstance(cell, time):
        cell = timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second, microseconds=cell.microsecond)
    if isinstance(cell, timedelta):
        return clock_face(timedelta(seconds=round(cell.total_seconds()) % 86_400))
    if not isinstance(cell, datetime):
        return cell.isoformat()
    moment = cell.replace(microsecond=0, tzinfo=None) + timedelta(seconds=round(cell.microsecond / 1e6))
    # A spreadsheet keeps a time alone as a moment on its day zero, or on day one if it passed midnight.
    return f"{moment.date()} {clock_face(moment)}" if is_dated(moment) and moment.year > 1904 else clock_face(moment)


def label_of(cell: object) -> str:
    """The text of a cell that is only being looked over, such as a title or a header."""
    if isinstance(cell, Merged):
        return label_of(cell.value)
    return clean(cell[:200]) if isinstance(cell, str) else ""


def is_blank(cell: object) -> bool:
    return cell is None or isinstance(cell, Merged) or (isinstance(cell, str) and not cell.strip())


def says_nothing(cell: object) -> bool:
    """Whether a cell is blank, or is a box that isn't ticked, as a Google Sheet has in each spare row."""
    return is_blank(cell) or cell is False or cell in _UNTICKED


def is_markup(row: Sequence[object]) -> bool:
    """Whether a row is only what Markdown puts round a pasted table: a code fence, or the rule under the header."""
    filled = [cell for cell in row if not is_blank(cell)]
    return bool(filled) and all(isinstance(cell, str) and _MARKUP.fullmatch(cell.strip()) for cell in filled)


def copied(grid: Grid) -> list[Sequence[object]]:
    """A grid whose rows may be replaced. It keeps its class, which says how its cells are to be read."""
    return copy(grid) if isinstance(grid, list) else list(grid)


def put_cell(grid: list[Sequence[object]], number: int, column: int, cell: object) -> None:
    """Replace row `number`, from 1, by a copy that has this cell. The row itself may be shared with another grid."""
    grid[number - 1] = _with_cell(grid[number - 1], column, cell)


def _with_cell(row: Sequence[object], column: int, cell: object) -> list[object]:
    return [*row[:column], *[None] * (column - len(row)), cell, *row[column + 1 :]]


def fill_merges(grid: list[list[object]], merges: Iterable[tuple[int, int, int]]) -> None:
    """Repeat a merged cell down its rows. Each merge is its first row, last row and first column, from 0."""
    for top, bottom, column in merges:
        if top < len(grid) and column < len(grid[top]) and grid[top][column] is not None:
            for index, row in enumerate(grid[top + 1 : bottom + 1], top + 1):
                if row:
                    grid[index] = _with_cell(row, column, Merged(grid[top][column]))
