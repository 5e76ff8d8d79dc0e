"""What the readers of both earlier formats' logs share."""

from collections.abc import Sequence

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.setup import Row
from jeongsan.tables.log import RowReader
from jeongsan.tables.table import Table
from jeongsan.tables.upgrade.log_formulas import LogFormulas
from jeongsan.tables.upgrade.rewrites import Rewrite, combined


class OldLogReader(RowReader):
    """Gives each row as it is once upgraded, and keeps the rewrites that make it so."""

    def __init__(self, table: Table, campaign: Campaign) -> None:
        super().__init__(table, campaign.settings)
        self.rewrites: list[Rewrite] = []
        self._formulas = LogFormulas(campaign)

    def read(self, number: int, cells: Sequence[object]) -> Row | None:
        typed = super().read(number, cells)
        if not (typed and typed.ready):
            return typed
        row, rounded = self._formulas.upgrade(typed)
        row, marks = self.upgrade(row)
        if not (rewrite := combined(rounded, marks)):
            return typed
        self.rewrites.append(rewrite)
        return row._replace(as_typed=typed)

    def upgrade(self, typed: Row) -> tuple[Row, Rewrite | None]:
        """The next ready row as today's format must get it, and what that changes."""
        raise NotImplementedError
