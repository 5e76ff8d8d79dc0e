"""Rows that the desk added, and that something else has taken out of the log.

A spreadsheet program that had log.csv open, and left no mark of it, saves its older copy over them.
"""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import NamedTuple

from jeongsan.desk.stores.typed_log import TypedLog, is_the_desks
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms


class LostRow(NamedTuple):
    cells: Mapping[str, str]  # with its id, so that it gets its dice back
    above: str  # the id of the nearest row above it that was still there, or "" for the top


class LostRows:
    def __init__(self) -> None:
        self.rows: list[LostRow] = []

    def follow(self, before: Campaign, after: Campaign, deleted: Collection[str]) -> None:
        """Note what the log has lost between two readings, and forget what is back."""
        present = {row.id for row in after.log}
        rows = [row for row in self.rows if row.cells[terms.ID] not in present]
        log, above = TypedLog(before), ""
        for row in before.log:
            if row.id in present:
                above = row.id or above
            elif row.ready and is_the_desks(row.id) and row.id not in deleted:
                rows.append(LostRow(log.cells_of(row.number, with_ticket=True), above))
        self.rows = rows

    def first_run(self) -> list[LostRow]:
        """The first of them that stood together."""
        return list(takewhile(lambda row: row.above == self.rows[0].above, self.rows))
