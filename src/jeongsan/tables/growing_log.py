"""Reading a log again and again as it grows, at the cost of only its new rows."""

from operator import itemgetter
from typing import Generic, TypeVar

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.tables.cells import Frozen, frozen
from jeongsan.tables.log import RowReader
from jeongsan.tables.table import Table

R = TypeVar("R", bound=RowReader)


class GrowingLog(Generic[R]):
    """Remembers a log down to its last ready row. The rows below that, pending or spare, are read every time."""

    def __init__(self, reader: R, context: object) -> None:
        """`context` is whatever else decides how a row is read. The log is read afresh once that has changed."""
        self.reader, self._context = reader, context
        self._layout = _layout(reader.table)
        self._rows: list[Row] = []
        self._last, self._warnings = reader.table.header_row, 0
        self._cells = _ruled_cells(reader.table, 0, self._last)

    def is_start_of(self, table: Table, context: object) -> bool:
        """Whether the rows that are remembered are unchanged in `table`."""
        if context != self._context or _layout(table) != self._layout:
            return False
        return _ruled_cells(table, 0, self._last) == self._cells

    def read_on(self, table: Table) -> list[Row]:
        """Every row of `table`, which must start with those that are remembered."""
        reader, top, pending = self.reader, self._last, list[Row]()
        reader.table = table
        del reader.warnings[self._warnings :]  # a pending row leaves no other trace in the reader
        for number, cells in table.rows(after=top):
            if row := reader.read(number, cells):
                pending.append(row)
                if row.ready:
                    self._rows += pending
                    self._last, self._warnings, pending = number, len(reader.warnings), []
        more = _ruled_cells(table, top, self._last)
        self._cells = Frozen(self._cells.rows + more.rows, self._cells.kinds + more.kinds)
        rows = self._rows + pending
        reader.finish(rows)
        return rows


def _layout(table: Table) -> object:
    return table.tab, table.header_row, list(table.header), table.columns, table.is_separated


def _ruled_cells(table: Table, after: int, last: int) -> Frozen:
    """The cells that a ruling can depend on: not a note, nor the ruling that a spreadsheet shows beside its row."""
    rows, width = table.grid[after:last], len(table.header)
    if not table:
        return frozen(rows)
    if table.is_separated:  # every cell counts, since one past the header's end refuses its row
        return Frozen(list(map(tuple, rows)), [])  # it has only text
    ruled = itemgetter(table.columns[terms.ACTION], *(n for key, n in table.columns.items() if key != terms.NOTE))
    blanks, header = [None] * width, table.header
    return frozen(() if row == header else ruled(row if len(row) >= width else [*row, *blanks]) for row in rows)
