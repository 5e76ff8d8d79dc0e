"""A name that was replaced in the tables and in the log at once, as by Find and Replace. That is no edit.

Taken for one, it would leave the earlier rows naming somebody who didn't exist yet. So the record is respelled too.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse, islice, product

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Cells, Edit, PlainTables
from jeongsan.engine.schema.kinds import split_list
from jeongsan.engine.schema.setup import Row
from jeongsan.session.record import Record
from jeongsan.session.row_marks import RowMark, words_of

Renames = Mapping[str, str]  # each name, and what takes its place

_NAMING_CELLS = ((terms.ROSTER, terms.FACTION), (terms.REPLIES, terms.COMMAND), (terms.REPLIES, terms.KEYWORD))
_MOST_GUESSES, _ROWS_TRIED = 1_000, 5


def with_replaced_names(record: Record, today: PlainTables, log: Sequence[Row], marks: Sequence[RowMark]) -> Record:
    """The record, with each name that its rows show to have been replaced. `marks` are those of today's log."""
    gone, known = set(record.rows) - set(marks), set(record.rows)
    if not gone or len(marks) < len(record.rows):
        return record
    changed = [(mark, row) for mark, row in zip(marks, log, strict=True) if mark not in known]
    unchanged = "\n".join(_typed(row) for mark, row in zip(marks, log, strict=True) if mark in known)
    earlier = _without_latest_edits(record)  # a job may have seen the tables change before the log did
    old_names: dict[str, str] = {}
    for guess in islice(_guesses(earlier.newest, today), _MOST_GUESSES):
        naming = (each for each in changed if any(new in _typed(each[1]) for new in guess))
        for mark, row in islice(naming, _ROWS_TRIED):
            if _mark_before(mark, row, guess) in gone:
                old_names |= {new: old for new, old in guess.items() if new in _typed(row)}
    old_names = {new: old for new, old in old_names.items() if not _as_a_word([old]).search(unchanged)}
    if not old_names:
        return record
    now = {_mark_before(mark, row, old_names): mark for mark, row in changed}
    respelled = _Respelling({old: new for new, old in old_names.items()}, today).record(earlier)
    return replace(respelled, rows=tuple(now.get(mark, mark) if mark in gone else mark for mark in record.rows))


def _without_latest_edits(record: Record) -> Record:
    """The record without the edits that no ruling has been given under."""
    for last in record.groups[-1:]:
        if last.rows_above == len(record.rows) and not any(each.is_backdated for each in last.edits):
            return replace(record, groups=record.groups[:-1])
    return record


def _guesses(before: PlainTables, today: PlainTables) -> Iterator[Renames]:
    """Which new name may stand for which old one: all of them in their rows' order, and then each pair alone."""
    kinds = zip(_names_by_kind(before), _names_by_kind(today), strict=True)
    changes = [(_lacking(new, old), _lacking(old, new)) for old, new in kinds]
    yield {new: old for added, deleted in changes for new, old in zip(added, deleted, strict=False)}
    yield from ({new: old} for added, deleted in changes for new, old in product(added, deleted))


def _names_by_kind(tables: PlainTables) -> Iterator[list[str]]:
    """The names that a log may use: of each table's rows, of the roster's columns, and those in some cells."""
    for table in (terms.ROSTER, terms.MAP, terms.SKILLS, terms.ITEMS):
        yield list(tables.get(table, ()))
    yield [column for cells in tables[terms.ROSTER].values() for column in cells]
    for table, column in _NAMING_CELLS:
        yield [name for cells in tables.get(table, {}).values() for name in split_list(cells.get(column, ""))]


def _lacking(names: Sequence[str], others: Sequence[str]) -> list[str]:
    """The names that aren't among the others, each once."""
    return list(filterfalse(set(others).__contains__, dict.fromkeys(names)))


def _typed(row: Row) -> str:
    row = row.as_typed or row
    return "\n".join((row.actor, row.action, row.target, row.value))


def _mark_before(mark: RowMark, row: Row, old_names: Renames) -> RowMark:
    """The mark that a row had with the old names. They may have been replaced inside words, as before a particle."""
    names, row = _anywhere(old_names), row.as_typed or row
    actor, action, target, value = (
        names.sub(lambda found: old_names[found[0]], text) for text in (row.actor, row.action, row.target, row.value)
    )
    return mark._replace(words=words_of(row._replace(actor=actor, action=action, target=target, value=value)))


def _anywhere(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))


def _as_a_word(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{_anywhere(names).pattern})(?!\w)")


class _Respelling:
    """Replaces names in a record, except in a name or a cell that still has the old one today."""

    def __init__(self, new_names: Renames, today: PlainTables) -> None:
        self._new_names, self._today = new_names, today
        # Where no longer word has kept an old name, it was replaced inside those too: `Imp` in the zone `Imp2`.
        texts = (text for rows in today.values() for name, cells in rows.items() for text in (name, *cells.values()))
        self._new = _anywhere(new_names.values())  # one may hold its old name, as `Potion II` does
        rest = self._new.sub("\n", "\n".join(texts))
        self._old = _as_a_word(new_names) if _anywhere(new_names).search(rest) else _anywhere(new_names)
        self._old_word = _as_a_word(new_names)
        self._roster_columns = {column for cells in today[terms.ROSTER].values() for column in cells}

    def record(self, record: Record) -> Record:
        oldest = {
            table: {self._name(table, name): self._cells(table, name, cells) for name, cells in rows.items()}
            for table, rows in record.oldest.items()
        }
        groups = tuple(
            group._replace(edits=tuple(each._replace(edit=self._edit(each.edit)) for each in group.edits))
            for group in record.groups
        )
        order = {table: [self._name(table, name) for name in names] for table, names in record.order.items()}
        return replace(record, oldest=oldest, groups=groups, order=order)

    def _edit(self, edit: Edit) -> Edit:
        table, name, column, was, now, cells = edit
        if column:
            was, now = (self._cell(table, name, column, text) for text in (was, now))
        return Edit(
            table, self._name(table, name), self._column(table, column), was, now, self._cells(table, name, cells)
        )

    def _name(self, table: str, name: str) -> str:
        return name if table == terms.SETTINGS or name in self._today.get(table, {}) else self._text(name)

    def _column(self, table: str, column: str) -> str:
        """A stat is a column of the roster."""
        return column if table != terms.ROSTER or column in self._roster_columns else self._text(column)

    def _cells(self, table: str, name: str, cells: Cells) -> Cells:
        return {self._column(table, key): self._cell(table, name, key, text) for key, text in cells.items()}

    def _cell(self, table: str, name: str, column: str, text: str) -> str:
        today = self._today.get(table, {}).get(self._name(table, name), {}).get(column, "")
        is_the_seed = (table, name) == (terms.SETTINGS, terms.SEED)  # the dice that were given depend on its text
        return text if is_the_seed or self._old_word.search(self._new.sub("\n", today)) else self._text(text)

    def _text(self, text: str) -> str:
        return self._old.sub(lambda found: self._new_names[found[0]], text)
