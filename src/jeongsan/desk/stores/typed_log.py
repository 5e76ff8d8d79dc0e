"""The log as it was typed: a row's cells, and finding again the row that a page saw or sent."""

import re
import secrets
from collections import Counter, defaultdict
from functools import cached_property

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row, TypedTable
from jeongsan.session.row_marks import digest_of
from jeongsan.tables.cells import label_of, text_of
from jeongsan.tables.tabs import table_named
from jeongsan.wording import Complaint

_DESKS_ID = re.compile(r"d[0-9a-f]{10}")
_TICKET_MARK = "desk:"
_FURTHEST_MOVE = 40  # among rows with no ids, how many are looked at for one that has moved


def new_id() -> str:
    """It starts with a letter, or a spreadsheet would take it for a number, and so change its dice."""
    return f"d{secrets.token_hex(5)}"


def is_the_desks(id: str) -> bool:
    return bool(_DESKS_ID.fullmatch(id))


def ticket_tag(ticket: str) -> str:
    """What a new row's note ends in. It is stored in the same write as the row, so even a kill can't double that."""
    return _TICKET_MARK + digest_of(ticket, size=6)


class TypedLog:
    def __init__(self, campaign: Campaign) -> None:
        self.rows = campaign.log
        tab = next((tab for tab in campaign.tabs if table_named(tab) == terms.LOG), terms.LOG)
        self.table = campaign.typed.get(terms.LOG) or TypedTable(tab, 1, (), {}, ())

    @cached_property
    def by_number(self) -> dict[int, Row]:
        return {row.number: row for row in self.rows}

    def cells_of(self, number: int, with_ticket: bool = False) -> dict[str, str]:
        """A row's cells by their English keys."""
        cells = {str(key): self._cell(number, key) for key in self.table.columns}
        if terms.NOTE in cells and not with_ticket:
            cells[terms.NOTE] = cells[terms.NOTE].removesuffix(self.tag_of(number)).rstrip()
        return cells

    def tag_of(self, number: int) -> str:
        last_word = self._cell(number, terms.NOTE).rpartition(" ")[2]
        return last_word if last_word.startswith(_TICKET_MARK) else ""

    def number_of_ticket(self, ticket: str) -> int | None:
        column, tag = self.table.columns.get(terms.NOTE), ticket_tag(ticket)
        if column is None:
            return None
        notes = [row[column] if len(row) > column else None for row in self.table.rows]
        found = (index for index, note in enumerate(notes) if note and tag in str(note))
        return next((self.table.header_row + 1 + index for index in found), None)

    def mark_of(self, number: int) -> str:
        """What tells this row, as it now is, from every other. It ends in the row's id."""
        row, cells = self.by_number[number], self.cells_of(number)
        alike = [number] if row.id and self._id_counts[row.id] == 1 else self._alike[row.id, row.action]
        twins = [each for each in alike if each == number or self.cells_of(each) == cells]
        filled = sorted((key, text) for key, text in cells.items() if text)
        return f"{digest_of((filled, twins.index(number), len(twins)))}:{row.id}"

    def row_marked(self, number: int, mark: str) -> Row | None:
        """The row with this mark, which had that number. None if it has been changed or deleted."""
        near = sorted(self.rows_with_id_of(mark), key=lambda row: abs(row.number - number))
        return next((row for row in near[:_FURTHEST_MOVE] if self.mark_of(row.number) == mark), None)

    def rows_with_id_of(self, mark: str) -> list[Row]:
        return [row for row in self.rows if row.id == id_in(mark)]

    @cached_property
    def _id_counts(self) -> Counter[str]:
        return Counter(row.id for row in self.rows)

    @cached_property
    def _alike(self) -> dict[tuple[str, str], list[int]]:
        alike = defaultdict(list)
        for row in self.rows:
            alike[row.id, row.action].append(row.number)
        return alike

    def _cell(self, number: int, key: str) -> str:
        row = self.table.rows[number - self.table.header_row - 1]
        column = self.table.columns.get(key, len(row))
        if column >= len(row):
            return ""
        try:
            return text_of(row[column], is_time=True)  # dice that became a date are shown as that date
        except Complaint:
            return label_of(row[column])


def id_in(mark: str) -> str:
    return mark.partition(":")[2]
