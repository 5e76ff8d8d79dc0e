"""Writing the upgraded rows into the copy of the log."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.tables.cells import Merged, is_blank
from jeongsan.tables.log import KEPT_REFUSED, WAIVERS
from jeongsan.tables.table import Table
from jeongsan.tables.upgrade.working_copy import WorkingCopy
from jeongsan.wording import Term, Text


class Rewrite(NamedTuple):
    """What one row needs, to be ruled today as it once was."""

    typed: Row
    cells: Mapping[Term, str]  # the new text, by column
    note: str  # what those cells held, for the row's note
    reasons: Sequence[tuple[Term, Text]]  # for the owner, each with the column that it is about

    def then(self, later: "Rewrite") -> "Rewrite":
        """This and a further rewrite of the same row, as one."""
        note = "\n".join(filter(None, (self.note, later.note)))
        return Rewrite(self.typed, {**self.cells, **later.cells}, note, [*self.reasons, *later.reasons])


def combined(first: Rewrite | None, second: Rewrite | None) -> Rewrite | None:
    return first.then(second) if first and second else first or second


def rewrite_log(working: WorkingCopy, table: Table, rewrites: Sequence[Rewrite]) -> None:
    wanted = {key for each in rewrites for key in each.cells}
    if any(each.note for each in rewrites):
        wanted.add(terms.NOTE)
    absent = [key for key in (terms.NOTE, KEPT_REFUSED, WAIVERS) if key in wanted and key not in table.columns]
    columns = {**table.columns, **_add_columns(working, table, absent)}
    for typed, cells, note, reasons in rewrites:
        for key, text in cells.items():
            working.put(table, typed.number, columns[key], text)
        if note:
            row = working.rows(table)[typed.number - 1]
            own = row[columns[terms.NOTE]] if columns[terms.NOTE] < len(row) else None
            working.put(table, typed.number, columns[terms.NOTE], _below(own, note))
        for key, reason in reasons:
            working.note(table.cell(typed.number, key), reason)


def _add_columns(working: WorkingCopy, table: Table, keys: Sequence[Term]) -> dict[str, int]:
    """Add columns on the right, and give their places."""
    rows, headers = working.rows(table), set(working.header_rows(table))
    # In a CSV file, the cells past the header's end refuse their row, so they must stay past it.
    first = len(table.header) if table.is_separated else max(map(len, rows))
    for index, row in enumerate(rows):
        if index + 1 in headers or len(row) > first:
            added = keys if index + 1 in headers else [None] * len(keys)
            rows[index] = [*row[:first], *[None] * (first - len(row)), *added, *row[first:]]
    return {key: first + place for place, key in enumerate(keys)}


def _below(own: object, note: str) -> str:
    if isinstance(own, Merged):
        own = own.value
    return note if is_blank(own) else f"{own}\n{note}"
