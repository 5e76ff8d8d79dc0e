"""The tables that a record's rows are ruled under, once its backdated edits count from the start."""

from collections.abc import Mapping, Sequence

from jeongsan.engine.schema.edits import DatedEdits, Edit, Past, PlainTables, edits_between, with_edits
from jeongsan.engine.schema.setup import Row
from jeongsan.session.record import EditGroup, Record


def versions_of(record: Record) -> list[PlainTables]:
    """The tables before each group of edits, and after the last.

    A backdated edit is made in every earlier version, so it also overrides the earlier edits of its cell.
    """
    versions = [record.oldest]
    for group in record.groups:
        versions.append(with_edits(versions[-1], (each.edit for each in group.edits)))
    backdated: list[Edit] = []
    for index, group in reversed(list(enumerate(record.groups))):
        backdated = [*(each.edit for each in group.edits if each.is_backdated), *backdated]
        backdated = _with_earlier_names(backdated, group)
        versions[index] = with_edits(versions[index], backdated)
    if record.order:
        versions[0] = _in_order(versions[0], record.order)
    return versions


def _with_earlier_names(edits: Sequence[Edit], group: EditGroup) -> list[Edit]:
    """The edits, naming each row as it was called before this group."""
    renames = [each.edit for each in group.edits if each.edit.renames and not each.is_backdated]
    earlier = {(each.table, each.now): each.was for each in renames}
    return [each._replace(name=earlier.get((each.table, each.name), each.name)) for each in edits]


def _in_order(tables: PlainTables, order: Mapping[str, Sequence[str]]) -> PlainTables:
    """The tables with their rows in that order. An empty one that it lacks is dropped, or it would shape the system."""
    ordered = {}
    for table in {**order, **tables}:
        rows = tables.get(table, {})
        if rows or table in order:
            ordered[table] = {**{name: rows[name] for name in order.get(table, ()) if name in rows}, **rows}
    return ordered


def past_of(record: Record, log: Sequence[Row]) -> Past:
    """The record as the engine takes it. The log must start with the record's rows."""
    versions = versions_of(record)
    by_row = {0: versions[0]}  # the tables that count below each row number. Of several there, only the last does
    for group, tables in zip(record.groups, versions[1:], strict=True):
        by_row[log[group.rows_above - 1].number if group.rows_above else 0] = tables
    dated, before = [], by_row[0]
    for after, tables in by_row.items():
        if edits := edits_between(before, tables):
            dated.append(DatedEdits(after, edits))
        before = tables
    return Past(by_row[0], dated)
