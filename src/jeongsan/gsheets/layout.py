"""A `Sheet` as requests to Google Sheets. Nothing here sends them."""

import copy
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from jeongsan.gsheets.connection import Json, Request, Rows, Tab
from jeongsan.sheet import Area, Check, Checkbox, Computed, Highlight, Sheet, Style, WholeNumber, runs
from jeongsan.tables.log_edit import GridEdit

_CELL_UNITS = 50_000  # of UTF-16
_ROWS_TOGETHER = 50
# Google takes semicolons between arguments everywhere, and commas only where decimals have a point.
_TAKES_COMMAS = re.compile(r"(ko|ja|zh|en(?!_ZA))(_|$)")
_QUOTED_OR_COMMA = re.compile(r""""[^"]*"|'[^']*'|,""")


def size_of(value: object) -> int:
    """A value's size in bytes, as it is sent."""
    return len(json.dumps(value))


def extent(sheet: Sheet) -> tuple[int, int]:
    rows = max((row for row, _ in sheet.cells), default=1)
    return rows, max([1, *sheet.columns, *(column for _, column in sheet.cells)])


def extended(sheet: Sheet, below: Rows, numbers: Iterable[int]) -> Sheet:
    """A copy of the sheet with those rows of `below` whose `numbers` on the tab are given, styled as its last row."""
    (last, width), longer = extent(sheet), copy.copy(sheet)
    looks = [cell.style if (cell := sheet.cells.get((last, column))) else None for column in range(1, width + 1)]
    longer.cells = dict(sheet.cells)
    for number in numbers:
        if last < number <= last + len(below):
            for column, (value, style) in enumerate(zip(below[number - last - 1], looks, strict=False), 1):
                longer.put(number, column, value, style)
    return longer


def rows_of(sheet: Sheet) -> Rows:
    """The sheet's values, as Google would give them back."""
    height, width = extent(sheet)
    rows: Rows = [[""] * width for _ in range(height)]
    for (row, column), cell in sheet.cells.items():
        rows[row - 1][column - 1] = _storable(cell.value)
    return list(map(trimmed, rows))


def trimmed(row: Sequence[object]) -> list[object]:
    """A row without the blanks at its end, which Google leaves out."""
    end = len(row)
    while end and row[end - 1] == "":
        end -= 1
    return list(row[:end])


def scroll(tab: Tab, count: int) -> list[Request]:
    """Insert blank rows below the header, and delete as many at the bottom."""
    return [
        {"insertDimension": {"range": _span(tab, "ROWS", 2, count + 1), "inheritFromBefore": False}},
        {"deleteDimension": {"range": _span(tab, "ROWS", tab.rows + 1, tab.rows + count)}},
    ]


def edit_log(tab: Tab, edit: GridEdit) -> Iterator[Request]:
    for row, column, text in edit.cells:
        area, cell = grid_range(tab, Area(row, column + 1, row, column + 1)), _cell(text or None, "")
        yield {"updateCells": {"range": area, "rows": [{"values": [cell]}], "fields": "userEnteredValue"}}
    if edit.new_rows:
        like_above = edit.below > edit.log.header_row or edit.below == tab.rows  # or else like the row below
        yield from _insert(tab, edit.below, edit.new_rows, like_above)
    if edit.deleted:
        if tab.rows == edit.log.header_row + 1:  # Google keeps at least one row that isn't frozen
            yield from grow(tab, tab.rows + 1)
        yield {"deleteDimension": {"range": _span(tab, "ROWS", edit.deleted, edit.deleted)}}


def _insert(tab: Tab, below: int, rows: Sequence[Sequence[object]], like_above: bool) -> list[Request]:
    """Insert rows under row `below`, and fill them. No existing row is written to, even if rows have moved since."""
    span = _span(tab, "ROWS", below + 1, below + len(rows))
    area = grid_range(tab, Area(below + 1, 1, below + len(rows), max(map(len, rows))))
    cells = [{"values": [_cell(value, "") for value in row]} for row in rows]
    return [
        {"insertDimension": {"range": span, "inheritFromBefore": like_above}},
        {"updateCells": {"range": area, "rows": cells, "fields": "userEnteredValue"}},
    ]


def grid_range(tab: Tab, area: Area) -> dict[str, int]:
    rows = {"startRowIndex": area.top - 1, "endRowIndex": area.bottom}
    return {"sheetId": tab.id, **rows, "startColumnIndex": area.left - 1, "endColumnIndex": area.right}


def _span(tab: Tab, dimension: str, first: int, last: int) -> Json:
    """Whole rows or columns, counted from 1."""
    return {"sheetId": tab.id, "dimension": dimension, "startIndex": first - 1, "endIndex": last}


def add_tab(tab: Tab, hidden: bool = False, index: int | None = None) -> Request:
    size = {"rowCount": tab.rows, "columnCount": tab.columns}
    properties = {"sheetId": tab.id, "title": tab.title, "gridProperties": size, "hidden": hidden}
    return {"addSheet": {"properties": properties | ({} if index is None else {"index": index})}}


def grow(tab: Tab, rows: int = 0, columns: int = 0) -> list[Request]:
    """Grow a tab to at least this size."""
    lacking = {"ROWS": rows - tab.rows, "COLUMNS": columns - tab.columns}
    return [
        {"appendDimension": {"sheetId": tab.id, "dimension": dimension, "length": length}}
        for dimension, length in lacking.items()
        if length > 0
    ]


def values(tab: Tab, sheet: Sheet, now: Rows, locale: str) -> Iterator[Request]:
    """Write the sheet's values, where they differ from what the tab holds `now`."""
    wanted = {place: value for place, cell in sheet.cells.items() if (value := _storable(cell.value)) != ""}
    held = {(r, c): value for r, row in enumerate(now, 1) for c, value in enumerate(row, 1) if value != ""}
    spans: dict[int, tuple[int, int]] = {}
    for row, column in sorted(place for place in wanted.keys() | held.keys() if wanted.get(place) != held.get(place)):
        spans[row] = spans.get(row, (column,))[0], column
    for area in _areas(spans):
        rows = [
            {"values": [_cell(wanted.get((row, column)), locale) for column in range(area.left, area.right + 1)]}
            for row in range(area.top, area.bottom + 1)
        ]
        yield {"updateCells": {"range": grid_range(tab, area), "rows": rows, "fields": "userEnteredValue"}}


def _areas(spans: Mapping[int, tuple[int, int]]) -> Iterator[Area]:
    """Join neighbouring rows that change in the same columns into areas, each small enough for one request."""
    for _, run in groupby(enumerate(spans), lambda n: (n[1] - n[0], spans[n[1]], n[1] // _ROWS_TOGETHER)):
        rows = [row for _, row in run]
        yield Area(rows[0], spans[rows[0]][0], rows[-1], spans[rows[0]][1])


def _storable(value: object) -> object:
    if isinstance(value, Computed | int | float):
        return value
    text = "" if value is None else str(value)
    return (
        text
        if len(text) < _CELL_UNITS // 2
        else text.encode("utf-16le")[: 2 * _CELL_UNITS].decode("utf-16le", "ignore")
    )


def _cell(value: object, locale: str) -> Json:
    """A value as Google's CellData. Text is sent as text, whatever it starts with."""
    if value is None:
        return {}
    if isinstance(value, Computed):
        return {"userEnteredValue": {"formulaValue": _formula(value.formula, locale)}}
    kind = "boolValue" if isinstance(value, bool) else "stringValue" if isinstance(value, str) else "numberValue"
    return {"userEnteredValue": {kind: value}}


def _formula(formula: str, locale: str) -> str:
    if _TAKES_COMMAS.match(locale):
        return f"={formula}"
    return "=" + _QUOTED_OR_COMMA.sub(lambda found: ";" if found[0] == "," else found[0], formula)


def properties(tab: Tab, sheet: Sheet) -> Request:
    grid = {
        "frozenRowCount": sheet.frozen[0],
        "frozenColumnCount": sheet.frozen[1],
        "hideGridlines": not sheet.gridlines,
    }
    fields = ",".join(["tabColorStyle", *(f"gridProperties.{name}" for name in grid)])
    colour = {"tabColorStyle": _colour(sheet.colour)} if sheet.colour else {}
    return {
        "updateSheetProperties": {"properties": {"sheetId": tab.id, "gridProperties": grid, **colour}, "fields": fields}
    }


def formats(tab: Tab, sheet: Sheet, locale: str) -> Iterator[Request]:
    """Give a tab the sheet's formats. Only merged rows get a height, since Google fits the others by itself.

    Painting may wipe merges and highlights, so they follow it. A checkbox may wipe its cell, so `values` come last.
    """
    for number, column in sheet.columns.items():
        yield _resize(tab, "COLUMNS", number, round(column.width * 7 + 5), column.hidden)
        if column.style:
            yield _paint(tab, Area(1, number, tab.rows, number), column.style)
    for first, last in sheet.folds():
        span = _span(tab, "COLUMNS", first, last)
        yield {"addDimensionGroup": {"range": span}}
        group = {"range": span, "depth": 1, "collapsed": True}
        yield {"updateDimensionGroup": {"dimensionGroup": group, "fields": "collapsed"}}
    for row in sorted({area.top for area in sheet.merges} & sheet.heights.keys()):
        yield _resize(tab, "ROWS", row, round(sheet.heights[row] * 4 / 3), not sheet.heights[row])
    yield from (_paint(tab, area, style) for area, style in _patches(sheet))
    yield from ({"mergeCells": {"range": grid_range(tab, area), "mergeType": "MERGE_ALL"}} for area in sheet.merges)
    yield from (_highlight(tab, highlight, locale) for highlight in sheet.highlights)
    yield from (request for check in sheet.checks for request in _check(tab, check))


def _resize(tab: Tab, dimension: str, number: int, pixels: int, hidden: bool) -> Request:
    span = _span(tab, dimension, number, number)
    size = {"hiddenByUser": True} if hidden else {"pixelSize": pixels}
    return {"updateDimensionProperties": {"range": span, "properties": size, "fields": ",".join(size)}}


def _patches(sheet: Sheet) -> Iterator[tuple[Area, Style]]:
    """The styled cells, as few rectangles."""
    rows_of: dict[tuple[int, Style], list[int]] = defaultdict(list)
    for (row, column), cell in sheet.cells.items():
        rows_of[column, cell.style].append(row)
    columns_of: dict[tuple[int, int, Style], list[int]] = defaultdict(list)
    for (column, style), rows in rows_of.items():
        if style != Style():
            for top, bottom in runs(rows):
                columns_of[top, bottom, style].append(column)
    for (top, bottom, style), columns in columns_of.items():
        yield from ((Area(top, left, bottom, right), style) for left, right in runs(columns))


def _paint(tab: Tab, area: Area, style: Style) -> Request:
    look = _colours(style.fill, style.colour)
    look["textFormat"] = look.get("textFormat", {}) | {"bold": style.bold, "fontSize": style.size}
    look |= {"verticalAlignment": "MIDDLE", "wrapStrategy": "WRAP" if style.wrap else "OVERFLOW_CELL"}
    if style.align:
        look["horizontalAlignment"] = style.align.upper()
    if style.border:
        line = {"style": "SOLID", "colorStyle": _colour(style.border)}
        look["borders"] = dict.fromkeys(("top", "bottom", "left", "right"), line)
    if style.format:
        look["numberFormat"] = {"type": "TEXT" if style.format == "@" else "NUMBER", "pattern": style.format}
    cell = {"userEnteredFormat": look}
    return {"repeatCell": {"range": grid_range(tab, area), "cell": cell, "fields": "userEnteredFormat"}}


def _colours(fill: str | None, text: str | None) -> Json:
    background = {"backgroundColorStyle": _colour(fill)} if fill else {}
    return background | ({"textFormat": {"foregroundColorStyle": _colour(text)}} if text else {})


def _colour(rrggbb: str) -> Json:
    shares = (round(part / 255, 4) for part in bytes.fromhex(rrggbb))
    return {"rgbColor": dict(zip(("red", "green", "blue"), shares, strict=True))}


def _highlight(tab: Tab, highlight: Highlight, locale: str) -> Request:
    condition = _condition("CUSTOM_FORMULA", _formula(highlight.condition, locale))
    rule = {"condition": condition, "format": _colours(highlight.fill, highlight.colour)}
    return {"addConditionalFormatRule": {"rule": {"ranges": [grid_range(tab, highlight.area)], "booleanRule": rule}}}


def _check(tab: Tab, check: Check) -> Iterator[Request]:
    where, rule = grid_range(tab, check.area), check.rule
    if check.tip:
        yield {"repeatCell": {"range": where, "cell": {"note": check.tip}, "fields": "note"}}
    if rule is None:
        return
    validation: Json = {"strict": True}
    if isinstance(rule, Checkbox):
        validation["condition"] = _condition("BOOLEAN", *rule)
    elif isinstance(rule, WholeNumber):
        validation["condition"] = _condition("NUMBER_BETWEEN", *map(str, rule))
    else:
        kind, options = ("ONE_OF_RANGE", [f"={rule.source}"]) if rule.source else ("ONE_OF_LIST", rule.options)
        validation = {"condition": _condition(kind, *options), "strict": rule.strict, "showCustomUi": True}
    yield {"setDataValidation": {"range": where, "rule": validation}}


def _condition(kind: str, *values: str) -> Json:
    return {"type": kind, "values": [{"userEnteredValue": value} for value in values]}
