"""A campaign's tables as plain text, and the edits that turn one such form into another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, split_list
from jeongsan.engine.schema.numbered_rows import NumberedRows
from jeongsan.engine.schema.schema import Schema
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.wording import Complaint, fold

Cells = Mapping[str, str]  # by English key. A cell that is blank or holds its default is left out
# By table and row name, in the rows' order, which can decide rulings. A setting is a row whose only cell is `value`.
PlainTables = Mapping[str, Mapping[str, Cells]]

ADDED, DELETED = "added", "deleted"
_LIKE = "like"
# Settings that decide no ruling. They are in no plain form, and today's always count.
UNDATED = (
    *(fields.LANGUAGE, fields.FORMAT, fields.SALT, fields.TITLE, fields.COLOURS, fields.PUBLIC_KINDS),
    *(fields.CHAT_ORGANISERS, fields.CHAT_PUBLIC, fields.CHAT_WATCH, fields.CHAT_POST_LIMIT, fields.TIME_ZONE),
)


class Edit(NamedTuple):
    """One change to a table. An empty `was` or `now` is a blank cell, which means the column's default.

    A row that was added or deleted has no `column`, ADDED or DELETED as `now`, and its `cells`. A row that was renamed
    has the column `name`, and its new name in both `name` and `now`.
    """

    table: str
    name: str
    column: str
    was: str
    now: str
    cells: Cells = {}

    @property
    def adds(self) -> bool:
        return not self.column and self.now == ADDED

    @property
    def deletes(self) -> bool:
        return not self.column and self.now == DELETED

    @property
    def renames(self) -> bool:
        return self.column == terms.NAME

    def field(self, system: Schema) -> Field | None:
        """The setting or column, if the system has it. It gives the label, the default, and whether it is secret."""
        if self.table == terms.SETTINGS:
            return next((each for each in system.settings if each.key == self.name), None)
        columns = next((columns for table, columns in system.tables.items() if table == self.table), ())
        return next((each for each in columns if each.key == self.column), None)


class DatedEdits(NamedTuple):
    """Edits that were made together. They count for the log's rows whose `number` is greater than `after`."""

    after: int
    edits: Sequence[Edit]


class Past(NamedTuple):
    """A campaign's tables as they first stood, and every edit since, oldest first."""

    oldest: PlainTables
    edits: Sequence[DatedEdits] = ()


def plain_tables(setup: Setup) -> PlainTables:
    """The tables, whatever their language, their order of columns and their notes. It can be stored as JSON.

    Compare two with `edits_between`, to which neither the order of rows nor an account is an edit.
    """
    dated = [each for each in setup.system.settings if each not in UNDATED]
    settings = _cells(setup.settings, dated) | {str(terms.SYSTEM): str(setup.system.key)}
    plain: dict[str, Mapping[str, Cells]] = {}
    plain[str(terms.SETTINGS)] = {key: {str(terms.VALUE): text} for key, text in settings.items()}
    for table, (identity, *columns) in setup.system.tables.items():
        if table == terms.REPLIES:
            plain[str(table)] = _plain_replies(setup.replies, (identity, *columns))
        else:
            plain[str(table)] = {str(row[identity.key]): _cells(row, columns) for row in setup.rows_of(table)}
    return plain


@lru_cache(maxsize=2)
def _plain_replies(rows: NumberedRows, columns: tuple[Field, ...]) -> Mapping[str, Cells]:
    return {name: _cells(row, columns) for name, row in zip(rows.names, rows, strict=True)}


def _cells(row: TableRow, columns: Iterable[Field]) -> dict[str, str]:
    texts = {str(field.key): plain_text(field, row.texts.get(field.key, "")) for field in columns}
    return {key: text for key, text in texts.items() if text}


def plain_text(field: Field, typed: str) -> str:
    """One spelling for all that read alike, such as `1,000G` and `1000`. The field's default is a blank."""
    if not typed or typed == field.default:
        return ""
    value = field.read(typed)
    if value is None:
        return typed
    written = str(field.kind.write(value, "en"))
    if field.default and written == str(field.kind.write(field.read(""), "en")):
        return ""
    try:
        return written if written == typed or field.read(written) == value else typed
    except Complaint:
        return typed


def edits_between(old: PlainTables, new: PlainTables) -> list[Edit]:
    """The edits that turn `old` into `new`, table by table."""
    edits: list[Edit] = []
    for table in {**new, **old}:
        before, after = old.get(table, {}), new.get(table, {})
        if before == after:
            continue
        if table == terms.SETTINGS:
            for key in {**after, **before}:
                edits += _cell_edits(table, key, before.get(key, {}), after.get(key, {}))
        else:
            edits += _row_edits(table, before, after)
    return edits


def _row_edits(table: str, before: Mapping[str, Cells], after: Mapping[str, Cells]) -> Iterator[Edit]:
    old_names = _old_names(before, after)
    for name, cells in before.items():
        if name not in after and name not in old_names.values():
            yield Edit(table, name, "", "", DELETED, cells)
    for name, cells in after.items():
        if name in old_names:
            yield Edit(table, name, str(terms.NAME), old_names[name], name)
        if name in old_names or name in before:
            yield from _cell_edits(table, name, before[old_names.get(name, name)], cells)
        else:
            yield Edit(table, name, "", "", ADDED, cells)


def _old_names(before: Mapping[str, Cells], after: Mapping[str, Cells]) -> dict[str, str]:
    """For each new name, the vanished one that is among its aliases, or that differs only in case and spaces."""
    gone = {fold(name): name for name in before if name not in after}
    old_names = {}
    for name, cells in after.items():
        if gone and name not in before:
            spellings = map(fold, (name, *split_list(cells.get(terms.ALIASES, ""))))
            if old := next((each for each in spellings if each in gone), None):
                old_names[name] = gone.pop(old)
    return old_names


def _cell_edits(table: str, name: str, before: Cells, after: Cells) -> Iterator[Edit]:
    for column in {**after, **before}:
        was, now = before.get(column, ""), after.get(column, "")
        if was != now and (table, column) != (terms.ROSTER, terms.ACCOUNT):
            yield Edit(table, name, column, was, now)


def with_edits(tables: PlainTables, edits: Iterable[Edit]) -> PlainTables:
    """The tables once these edits are made. Rows keep their order, and a new one comes last.

    Whatever a cell holds is replaced, even if it isn't the edit's `was`. An edit of a row that is absent does nothing.
    """
    edited = dict(tables)
    for edit in edits:
        rows = dict(edited.get(edit.table, {}))
        if edit.adds:
            rows[edit.name] = edit.cells
        elif edit.deletes:
            rows.pop(edit.name, None)
        elif edit.renames:
            rows = {edit.now if name == edit.was else name: cells for name, cells in rows.items()}
        elif edit.name in rows or edit.table == terms.SETTINGS:
            cells = {**rows.get(edit.name, {}), edit.column: edit.now}
            rows[edit.name] = {column: text for column, text in cells.items() if text}
            if edit.table == terms.SETTINGS and not edit.now:
                del rows[edit.name]
        if rows or edit.table in edited:
            edited[edit.table] = _models_first(rows) if edit.column == _LIKE or _LIKE in edit.cells else rows
    return edited


def _models_first(rows: Mapping[str, Cells]) -> dict[str, Cells]:
    """The rows, with each that another is `like` moved above it. A table needs that, but moving a row is no edit."""
    names, ordered = {fold(name): name for name in rows}, dict[str, Cells]()
    for name in rows:
        chain = [name]
        while (model := names.get(fold(rows[chain[0]].get(_LIKE, "")))) and model not in chain:
            chain.insert(0, model)
        ordered |= {each: rows[each] for each in chain}
    return ordered
