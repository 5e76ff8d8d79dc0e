"""Bringing a tab's formats up to date by the rows and columns that differ.

Reading formats back from Google is slow, so digests of what was last painted are kept in the spreadsheet instead.
"""

import copy
import hashlib
import json
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from jeongsan.gsheets import layout
from jeongsan.gsheets.connection import Request, Rows, Tab
from jeongsan.sheet import Area, Sheet, runs

_MOST_RUNS = 1500  # of rows with the same formats. More digests than this wouldn't fit in a cell


class FormatDigests(NamedTuple):
    """Digests of a tab's formats."""

    size: str  # of its grid. If that has changed, somebody has moved rows, and their formats with them
    properties: str
    highlights: str
    columns: Sequence[str]
    rows: Sequence[str]

    @classmethod
    def of(cls, tab: Tab, sheet: Sheet, more_rows: int = 0) -> "FormatDigests":
        height, width = layout.extent(sheet)
        parts: dict[int, list[object]] = defaultdict(list)
        for (row, column), cell in sheet.cells.items():
            parts[row].append((column, cell.style))
        for area in sheet.merges:
            parts[area.top].append((area, sheet.heights.get(area.top)))
        rows = [_digest(*parts[row]) for row in range(1, height + 1)]
        if len(list(groupby(rows))) > _MOST_RUNS or not _paints_by_row(sheet):
            rows = [_digest(*rows, *sheet.columns.values(), repr(sheet.checks))] * height
        columns = [_digest(sheet.columns.get(column)) for column in range(1, width + 1)]
        properties = _digest(sheet.colour, sheet.frozen, sheet.gridlines)
        return cls(_size(tab), properties, _digest(*sheet.highlights), columns, rows + rows[-1:] * more_rows)

    @classmethod
    def read(cls, text: str, tab: Tab | None) -> "FormatDigests | None":
        """Read stored digests. None if they are missing, or the tab has been resized since."""
        try:
            size, properties, highlights, columns, counted = json.loads(text)
            rows = [digest for digest, count in counted for _ in range(count)]
        except (TypeError, ValueError):
            return None
        return cls(size, properties, highlights, columns, rows) if tab and size == _size(tab) else None

    def scrolled(self, count: int, height: int) -> "FormatDigests":
        """The digests after `layout.scroll` on a tab of this height."""
        return self._replace(rows=[*self.rows[:1], *["-"] * count, *self.rows[1:]][:height])

    def write(self) -> str:
        counted = [(digest, len(list(run))) for digest, run in groupby(self.rows)]
        return json.dumps([self.size, self.properties, self.highlights, self.columns, counted])


def repaint(
    tab: Tab, sheet: Sheet, below: Rows, old: FormatDigests | None, new: FormatDigests, locale: str
) -> Iterator[Request]:
    """The requests that change a tab's formats from `old` to `new`.

    Google may or may not drop a range's highlights and merges when its formats are written. So they are taken off first
    and put back last, which is right either way.
    """
    if not old or old.properties != new.properties:
        yield layout.properties(tab, sheet)
    rows = _differing(old.rows, new.rows) if old else set(range(1, tab.rows + 1))
    columns = _differing(old.columns, new.columns) if old and _paints_by_row(sheet) else set(sheet.columns)
    if old and (old.highlights, old.columns, old.rows) == (new.highlights, new.columns, new.rows):
        return
    yield from [{"deleteConditionalFormatRule": {"sheetId": tab.id, "index": 0}}] * tab.highlights
    for top, bottom in runs(rows):
        where = layout.grid_range(tab, Area(top, 1, bottom, tab.columns))
        if tab.merges:
            yield {"unmergeCells": {"range": where}}
        yield {"updateCells": {"range": where, "fields": "userEnteredFormat"}}
    yield from layout.formats(tab, _part(layout.extended(sheet, below, rows), rows, columns), locale)


def _paints_by_row(sheet: Sheet) -> bool:
    """Whether no format but a highlight reaches from one row into another."""
    tall_merges = any(area.top < area.bottom for area in sheet.merges)
    return not (tall_merges or sheet.checks or any(column.style for column in sheet.columns.values()))


def _part(sheet: Sheet, rows: Container[int], columns: Container[int]) -> Sheet:
    part = copy.copy(sheet)
    part.cells = {(row, column): cell for (row, column), cell in sheet.cells.items() if row in rows}
    part.columns = {number: column for number, column in sheet.columns.items() if number in columns}
    part.merges = [area for area in sheet.merges if area.top in rows]
    return part


def _differing(old: Sequence[str], new: Sequence[str]) -> set[int]:
    return {number for number, (before, after) in enumerate(zip_longest(old, new), 1) if before != after}


def _size(tab: Tab) -> str:
    return f"{tab.rows}x{tab.columns}"


@lru_cache(maxsize=1024)
def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]
