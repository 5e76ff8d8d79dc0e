"""The copy of a campaign's tabs that the upgrade rewrites."""

from collections.abc import Mapping, Sequence

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import Problem
from jeongsan.tables import log
from jeongsan.tables.cells import Grid, copied, put_cell
from jeongsan.tables.settings import setting_named, settings_table, typed_settings
from jeongsan.tables.table import Table, read_cell
from jeongsan.tables.tabs import tab_of, unchecked_table
from jeongsan.wording import Complaint, Term, Text


def format_of(tabs: Mapping[str, Grid]) -> int:
    """The format that the settings name. A blank is the latest, and so is a mistake, which the reader reports."""
    setting = setting_named(terms.FORMAT, typed_settings(settings_table(tabs)))
    try:
        return int(read_cell(fields.FORMAT, setting.value if setting else None))
    except Complaint:
        return fields.LATEST_FORMAT


class WorkingCopy:
    """The grids that it was given are never changed: a grid is copied when its first cell is rewritten."""

    def __init__(self, tabs: Mapping[str, Grid], format: int) -> None:
        self.tabs, self.format = dict(tabs), format
        self.notes: list[Problem] = []
        self._copies: dict[str, list[Sequence[object]]] = {}
        settings = self.settings()
        named = setting_named(terms.FORMAT, typed_settings(settings))
        assert named
        self.format_cell = settings.cell(named.number, terms.VALUE)
        self.put(settings, named.number, settings.columns[terms.VALUE], str(fields.LATEST_FORMAT))

    def settings(self) -> Table:
        return settings_table(self.tabs)

    def log(self) -> Table:
        return self.table(terms.LOG, log.COLUMNS, [terms.ACTION])

    def table(self, key: Term, columns: Sequence[Term], required: Sequence[Term]) -> Table:
        """A table as it now stands."""
        tab = tab_of(key, self.tabs)
        return unchecked_table(tab, self.tabs.get(tab, ()), columns, required)

    def note(self, where: str, text: Text) -> None:
        self.notes.append(Problem(where, text))

    def rows(self, table: Table) -> list[Sequence[object]]:
        """The table's grid, in which a row may be replaced."""
        if table.tab not in self._copies:
            self.tabs[table.tab] = self._copies[table.tab] = copied(self.tabs[table.tab])
        return self._copies[table.tab]

    def put(self, table: Table, number: int, column: int, cell: object) -> None:
        put_cell(self.rows(table), number, column, cell)

    def header_rows(self, table: Table) -> list[int]:
        """The numbers of the header's row and of its repeats further down."""
        return [number for number, row in enumerate(table.grid, 1) if row == table.header]

    def rename_tab(self, old: str, new: str) -> None:
        self.tabs = {new if tab == old else tab: grid for tab, grid in self.tabs.items()}
