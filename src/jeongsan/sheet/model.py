"""Cells, styles and checks. Rows and columns count from 1."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

LINE_HEIGHT = 15  # points, for the default size of type
MAX_HEIGHT = 409
MOST_TIP_LENGTH = 255  # Excel won't open a file whose validation says more


class Style(NamedTuple):
    fill: str | None = None  # RRGGBB
    colour: str | None = None
    bold: bool = False
    size: int = 10
    wrap: bool = False
    align: Literal["left", "center", "right"] | None = None
    border: str | None = None  # its colour
    format: str | None = None  # "@" keeps what is typed as text
    locked: bool = True
    turned: bool = False  # its text runs upwards


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return f"{column_letter(self.left)}{self.top}:{column_letter(self.right)}{self.bottom}"

    @property
    def absolute(self) -> str:
        return f"${column_letter(self.left)}${self.top}:${column_letter(self.right)}${self.bottom}"


class Computed(NamedTuple):
    """A formula, without its `=`. Only this is ever written as one: a string is text, whatever it starts with."""

    formula: str
    fills: Area | None = None  # for an array formula


class Cell(NamedTuple):
    value: object
    style: Style


class Column(NamedTuple):
    width: float = 10
    hidden: bool = False
    style: Style | None = None  # for its cells that have no style of their own
    folded: bool = False  # it opens with a + above the nearest column to its left that isn't folded


class Dropdown(NamedTuple):
    """A list of `options`, or of the cells in a `source` range. If it isn't `strict`, anything may be typed."""

    options: Sequence[str] = ()
    source: str | None = None
    strict: bool = True


class WholeNumber(NamedTuple):
    low: int
    high: int


class Checkbox(NamedTuple):
    """A checkbox with these two values. In an .xlsx it is a dropdown of them."""

    yes: str
    no: str


class Check(NamedTuple):
    """A data validation: what an area's cells accept, and the tip that they show."""

    area: Area
    rule: Dropdown | WholeNumber | Checkbox | None
    complaint: str = ""
    tip: str = ""  # shown when the cell is selected


class Highlight(NamedTuple):
    """Colours the cells of which `condition`, written for the top left one, is true."""

    area: Area
    condition: str
    fill: str | None = None
    colour: str | None = None


class Sheet:
    def __init__(self, name: str, colour: str | None = None) -> None:
        self.name, self.colour = name, colour
        self.cells: dict[tuple[int, int], Cell] = {}
        self.columns: dict[int, Column] = {}
        self.heights: dict[int, float] = {}  # 0 hides a row; a row with none fits itself to its cells
        self.merges: list[Area] = []
        # Columns whose formulas are copies of the top one, stored only once. All their empty rows have one result.
        self.filled_down: list[Area] = []
        self.checks: list[Check] = []
        self.highlights: list[Highlight] = []
        self.frozen = (0, 0)  # rows and columns
        self.gridlines = True
        self.protected = False
        self.hidden = False

    def put(self, row: int, column: int, value: object, style: Style | None = None, span: int = 1) -> None:
        for each in range(span):
            self.cells[row, column + each] = Cell(None if each else value, style or Style())
        if span > 1:
            self.merges.append(Area(row, column, row, column + span - 1))

    def put_row(self, row: int, values: Iterable[object], style: Style | None = None, left: int = 1) -> None:
        for column, value in enumerate(values, left):
            self.put(row, column, value, style)

    def folds(self) -> list[tuple[int, int]]:
        """The first and last column of each run of folded ones."""
        return list(runs(number for number, column in self.columns.items() if column.folded))

    def paragraph(self, row: int, text: str, style: Style, span: int, left: int = 1) -> None:
        """Text across several columns. A merged cell never fits its row to itself, so that is done here."""
        self.put(row, left, text, style._replace(wrap=True), span)
        self.fit(row, text, sum(self.columns[left + each].width for each in range(span)), style.size)

    def fit(self, row: int, text: str, width: float, size: int = 10) -> None:
        """Make a row tall enough for `text` wrapped to `width`."""
        room = max(width * 10 / size - 2, 1)
        lines = sum(int(text_width(line) // room) + 1 for line in text.split("\n"))
        self.heights[row] = min(max(self.heights.get(row, 0), lines * LINE_HEIGHT * size / 10 + 5), MAX_HEIGHT)


def hidden_sheet(title: str, rows: Iterable[Iterable[object]] = ()) -> Sheet:
    sheet = Sheet(title)
    sheet.hidden = True
    for number, row in enumerate(rows, 1):
        sheet.put_row(number, row)
    return sheet


def runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
        together = [number for _, number in run]
        yield together[0], together[-1]


@cache
def column_letter(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letter(before) if before else "") + chr(ord("A") + last)


def tab_prefix(name: str) -> str:
    """What goes before an address on another tab."""
    return "'" + name.replace("'", "''") + "'!"


def text_width(text: str) -> int:
    """A text's width, counted in digits. A Hangul syllable is as wide as two."""
    return len(text) if text.isascii() else sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> int:
    return 1 + (unicodedata.east_asian_width(letter) in "WF")
