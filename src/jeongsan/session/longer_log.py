"""A copy of a campaign's log tab, to which a program adds rows. They are read as if somebody had typed them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time, timedelta

from jeongsan import limits
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.tables import log
from jeongsan.tables.cells import Grid, Separated, is_blank, label_of, put_cell
from jeongsan.tables.table import TOO_MANY_ROWS, Findings, Table
from jeongsan.tables.tabs import tab_of
from jeongsan.tables.upgrade import row_reader
from jeongsan.wording import Complaint, Term, Text, squash

_COLUMNS = {squash(spelling): key for key in log.COLUMNS for spelling in key.spellings}
_Cell = str | int | float | date | time | timedelta | None
NO_ACTION = Text("A row needs an action.", "행동을 적어 주세요.")


class LongerLog:
    """Puts each new row on the first spare row of the log, and adds on the right any column that the log lacks."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._tab = tab_of(terms.LOG, campaign.tabs)
        self._header_row, self._columns = 1, dict[str, int]()
        self._grid: list[Sequence[object]] = [[]]
        if typed := campaign.typed.get(terms.LOG):
            self._header_row, self._columns = typed.header_row, dict(typed.columns)
            self._grid = [*campaign.tabs[self._tab][: typed.header_row], *typed.rows]
        last = campaign.log[-1].number if campaign.log else self._header_row
        while len(self._grid) > last and self._is_spare(self._grid[-1]):
            self._grid.pop()
        self._played = [row.number for row in campaign.log]
        self._keys = log.columns_of(typed)
        self._reader: log.RowReader | None = None

    def add(self, given: Mapping[str, object]) -> Row:
        cells = self._cells(given)
        if len(self._played) >= limits.LOG_ROWS:
            raise Complaint(TOO_MANY_ROWS(limit=f"{limits.LOG_ROWS:,}"))
        if not log.has_an_action(cells.get(terms.ACTION)):
            raise Complaint(NO_ACTION)
        if absent := [key for key in cells if key not in self._columns]:
            self._add_columns(absent)
        self._reader = self._reader or self._read_so_far()
        by_column = {column: cells.get(key, key == terms.READY or None) for key, column in self._columns.items()}
        self._grid.append([by_column.get(column) for column in range(len(self._grid[self._header_row - 1]))])
        self._played.append(len(self._grid))
        row = self._reader.read(len(self._grid), self._grid[-1])
        assert row
        return row

    def tabs(self) -> Mapping[str, Grid]:
        return {**self._campaign.tabs, self._tab: self._as_given()} if self._columns else self._campaign.tabs

    def _cells(self, given: Mapping[str, object]) -> dict[str, object]:
        """The given cells, by column. A cell of one of the organiser's own columns is accepted, and dropped."""
        own = {squash(label_of(cell)) for cell in self._grid[self._header_row - 1]}
        cells: dict[str, object] = {}
        for name, value in given.items():
            key = _COLUMNS.get(squash(name))
            if key is None and squash(name) not in own:
                raise TypeError(f"The log has no column '{name}'. It has: {', '.join(log.COLUMNS)}")
            if key in cells:
                raise TypeError(f"The column '{key}' is given twice")
            if key:
                cells[key] = _cell(key, value)
        return cells

    def _is_spare(self, row: Sequence[object]) -> bool:
        filled_ahead = (self._columns.get(terms.ID), self._columns.get(terms.READY))
        return all(is_blank(cell) for column, cell in enumerate(row) if column not in filled_ahead)

    def _add_columns(self, keys: Iterable[str]) -> None:
        for key in keys:
            header, column = self._grid[self._header_row - 1], max(map(len, self._grid[self._header_row - 1 :]))
            filling: dict[int, object] = {}
            if key == terms.READY:  # with no such column, every row was ready
                filling = dict.fromkeys(self._played, True)
            filling |= {number: key for number, row in enumerate(self._grid, 1) if row == header}  # it may be repeated
            for number, cell in filling.items():
                put_cell(self._grid, number, column, cell)
            self._columns[key] = column
        self._reader = None

    def _read_so_far(self) -> log.RowReader:
        """A reader that has read the rows so far, since a time is read from the one above it."""
        table = Table(self._tab, self._as_given(), self._keys, [terms.ACTION], limits.LOG_ROWS, Findings())
        reader = row_reader(self._campaign, table)
        for number, cells in table.rows():
            reader.read(number, cells)
        return reader

    def _as_given(self) -> Grid:
        """The longer log, as the same kind of grid that the campaign came with."""
        is_separated = isinstance(self._campaign.tabs.get(self._tab), Separated)
        return Separated(self._grid) if is_separated else list(self._grid)  # type: ignore[arg-type]


def _cell(key: Term, value: object) -> object:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if not isinstance(value, _Cell):
        raise TypeError(f"'{key}' takes text, a number, a time or a list, not a {type(value).__name__}")
    return value
