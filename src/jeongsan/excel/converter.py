"""How xlwings reads an argument."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from xlwings import Range
from xlwings.conversion import Accessor, ConversionContext, Pipeline, ValueAccessor

from jeongsan.excel.cells import filled, rows_of
from jeongsan.excel.open_tabs import open_tabs
from jeongsan.excel.recording import CallingWorkbook
from jeongsan.tables.cells import Grid, Percentage, shows_percentage

_TALL = 10_000  # rows; a shorter range is read as it is
_FIRST_LOOK = 128  # rows


class Cells(Accessor):
    """Reads a range raw. xlwings' own converter would visit every cell on every call."""

    @classmethod
    def reader(cls, options: dict[str, object]) -> Pipeline:
        def read(context: ConversionContext) -> None:
            if context.range is None:
                ValueAccessor.reader(options)(context)  # type: ignore[no-untyped-call]
            else:
                context.value = _read(context.range)

        return Pipeline([read])


class WorkbookOfCell(Accessor):
    """Reads a cell as the workbook that it is in. Anything else, such as a plain value, is read as None."""

    @classmethod
    def reader(cls, options: dict[str, object]) -> Pipeline:
        def read(context: ConversionContext) -> None:
            cell = context.range
            context.value = None if cell is None else CallingWorkbook(cell.raw_value, _path(cell), partial(_tabs, cell))

        return Pipeline([read])


def _path(cell: Range) -> Path | None:
    try:
        path = Path(cell.sheet.book.fullname)
    except Exception:  # xlwings can't always find the folder of a file in OneDrive
        return None
    return path if path.is_absolute() and path.is_file() else None


def _tabs(cell: Range) -> Mapping[str, Grid] | None:
    try:
        return open_tabs(cell.sheet.book, _read)
    except Exception:  # whatever COM raises while Excel calculates
        return None


def _values(cells: Range) -> object:
    """A range's values, with its percentages marked. Any other 1.0 becomes an int, to show that it isn't 100%."""
    raw = cells.raw_value
    rows = rows_of(raw)
    marked: dict[int, list[object]] = {}
    try:
        for column, values in enumerate(zip(*rows, strict=True)):
            numbers = {index: value for index, value in enumerate(values) if type(value) is float}
            for index, is_percentage in _formats(cells, column, list(numbers)):
                value = numbers[index]
                if is_percentage or value == 1:
                    marked.setdefault(index, list(rows[index]))[column] = Percentage(value) if is_percentage else 1
    except Exception:  # whatever COM raises while Excel calculates. The tables then warn of what may be a percentage
        return raw
    return [marked.get(index, row) for index, row in enumerate(rows)] if marked else raw


def _formats(cells: Range, column: int, rows: Sequence[int]) -> Iterator[tuple[int, bool]]:
    """Each row, and whether its cell is a percentage. Calls are slow, so a run is halved only if its formats differ."""
    if not rows:
        return
    number_format = cells[rows[0] : rows[-1] + 1, column].number_format
    if number_format is None and len(rows) > 1:
        yield from _formats(cells, column, rows[: len(rows) // 2])
        yield from _formats(cells, column, rows[len(rows) // 2 :])
    else:
        is_percentage = shows_percentage(number_format)
        yield from ((row, is_percentage) for row in rows)


def _read(cells: Range) -> object:
    """A range's values. Only the filled top of a tall one is fetched, since whole columns have a million rows."""
    if cells.shape[0] < _TALL:
        return _values(cells)
    rows = rows_of(_values(cells.resize(min(_enough_rows(cells), cells.shape[0]))))
    return filled(rows) or rows[:1]


def _enough_rows(cells: Range) -> int:
    """A height below which the range is empty. COUNTA sees hidden rows, and `UsedRange` is said to clear undo."""
    height, whole = _FIRST_LOOK, cells.shape[0]
    try:
        count = cells.api.Application.WorksheetFunction.CountA
        while height < whole and count(cells[height:, :].api):
            height *= 2
    except Exception:  # whatever COM raises while Excel calculates
        return max(int(cells.sheet.used_range.last_cell.row - cells.row) + 1, 1)
    return height
