"""An edit of the log's cells, whether those are in a CSV file or a Google Sheet."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.schema.setup import TypedTable
from jeongsan.tables.cells import Grid, Separated, put_cell

Cells = Sequence[str | None]


class CellEdit(NamedTuple):
    row: int  # from 1
    column: int  # from 0
    text: str


class GridEdit(NamedTuple):
    """Its parts are made in this order. Every row number is as it was before the edit."""

    log: TypedTable
    new_columns: Sequence[str] = ()  # headers, to go on the right
    cells: Sequence[CellEdit] = ()
    new_rows: Sequence[Cells] = ()
    below: int = 0  # the row above the new ones
    deleted: int | None = None

    def applied_to(self, grid: Grid) -> Grid:
        """A copy of the log's grid. A row that isn't edited is the very same object."""
        rows: list[Sequence[object]] = list(grid) if self.log.header else [()]  # with no header, it is blank
        if self.new_columns:
            rows = [self._widened(row) for row in rows]
        for number, column, text in self.cells:
            put_cell(rows, number, column, text)
        rows[self.below : self.below] = [[cell or "" for cell in row] for row in self.padded_rows()]
        if self.deleted:
            del rows[self.deleted - 1]
        return Separated(rows) if isinstance(grid, Separated) else rows  # type: ignore[arg-type]

    def number_after(self, number: int) -> int:
        """What a row's number becomes."""
        return number + (len(self.new_rows) if number > self.below else 0) - (number > (self.deleted or number))

    def padded_rows(self) -> list[Cells]:
        """The new rows, as wide as the header."""
        width = len(self.log.header) + len(self.new_columns)
        return [[*row, *[None] * (width - len(row))] for row in self.new_rows]

    def _widened(self, row: Sequence[object]) -> Sequence[object]:
        """Cells that had strayed past the header's end stay past it."""
        header = self.log.header
        if list(row) == list(header):
            return [*row, *self.new_columns]
        if len(row) > len(header):
            return [*row[: len(header)], *[""] * len(self.new_columns), *row[len(header) :]]
        return row


def under_header(cells: Mapping[str, str], columns: Mapping[str, int]) -> list[str | None]:
    """A new row, with each cell in its key's column. A cell that has no column is left out."""
    by_column = {column: cells.get(key) or None for key, column in columns.items()}
    return [by_column.get(column) for column in range(max(by_column) + 1)]
