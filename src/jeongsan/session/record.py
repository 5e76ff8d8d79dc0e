"""A campaign's record: the rows that were given, the tables as they first stood, and every edit since.

It is the one thing that a result depends on besides the tables and the log. Its tables are those of the latest format,
after any upgrade, so that neither opening an older campaign nor saving it as a copy is an edit.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit, PlainTables, edits_between, with_edits
from jeongsan.session.reply_names import with_known_reply_names
from jeongsan.session.row_marks import RowMark

_MOST_WITHDRAWN = 20


class NumberedEdit(NamedTuple):
    number: int  # by which organisers name it
    edit: Edit
    is_backdated: bool = False


class EditGroup(NamedTuple):
    """Edits with no row given between them."""

    rows_above: int  # how many of the record's rows came before them
    edits: tuple[NumberedEdit, ...]
    withdrawn: tuple[RowMark, ...] = ()  # deleted rows that came before them, and still do if they are put back


@dataclass(frozen=True)
class Record:
    oldest: PlainTables = field(default_factory=dict)  # with no edit backdated
    rows: Sequence[RowMark] = ()  # from the top of the log to the last that was given
    groups: tuple[EditGroup, ...] = ()
    refusals: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # a code and its words, by the row's trail
    first_rows: int = 0  # how many of `rows` it began with. Only those are read as an older format read them
    last_first_row: int = 0  # the last of those, by its number in the log
    order: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each table's names, when all was backdated
    deleted: Sequence[str] = ()  # the ids of rows that were deleted on purpose, which no bot may put back

    @property
    def edits(self) -> list[NumberedEdit]:
        return [each for group in self.groups for each in group.edits]

    @property
    def newest(self) -> PlainTables:
        return with_edits(self.oldest, (each.edit for each in self.edits))

    def moved(self, rows: Sequence[RowMark], places: Mapping[int, int]) -> "Record":
        """The record for a log that now has these `rows`. `places` is what `row_marks.matched` gives for them."""
        groups: list[EditGroup] = []
        for group in self.groups:
            group = self._moved(group, rows, places)
            groups.append(group._replace(rows_above=max(group.rows_above, groups[-1].rows_above if groups else 0)))
        first_rows = self._moved(EditGroup(self.first_rows, ()), rows, places).rows_above
        return replace(self, rows=rows, first_rows=first_rows)._with_groups(groups)

    def _moved(self, group: EditGroup, rows: Sequence[RowMark], places: Mapping[int, int]) -> EditGroup:
        """The group, below the last of the rows above it that is still in the log, or has been put back."""
        kept = next((index for index in reversed(range(group.rows_above)) if index in places), -1)
        rows_above = places.get(kept, -1) + 1
        withdrawn = [*(mark for mark in self.rows[kept + 1 : group.rows_above] if mark.id), *group.withdrawn]
        below = next((places[index] for index in range(kept + 1, len(self.rows)) if index in places), len(rows))
        for index in range(rows_above, below):
            likenesses = [(mark.id, mark.words) for mark in withdrawn]
            if (likeness := (rows[index].id, rows[index].words)) in likenesses:
                rows_above, withdrawn = index + 1, withdrawn[likenesses.index(likeness) + 1 :]
        return EditGroup(rows_above, group.edits, tuple(withdrawn[-_MOST_WITHDRAWN:]))

    def edited(self, today: PlainTables, rows_above: int) -> "Record":
        """The record with whatever makes its tables today's, as edits below that many rows."""
        newest = self.newest
        edits = edits_between(newest, with_known_reply_names(today, newest))
        if not edits:
            return self
        first = max((each.number for each in self.edits), default=0) + 1
        numbered = tuple(NumberedEdit(number, edit) for number, edit in enumerate(edits, first))
        rows_above = max([rows_above, *(group.rows_above for group in self.groups)])
        return self._with_groups([*self.groups, EditGroup(rows_above, numbered)])

    def _with_groups(self, groups: Iterable[EditGroup]) -> "Record":
        """The record with these groups. Two with no row between them become one, and one with none above is dropped."""
        oldest = before_last = tables = self.oldest
        kept: list[EditGroup] = []
        for group in groups:
            before, tables = tables, with_edits(tables, (each.edit for each in group.edits))
            if not kept and not group.rows_above and not group.withdrawn:
                oldest = tables
            elif kept and _are_one(kept[-1], group):
                earlier = kept.pop()
                if edits := _renumbered(edits_between(before_last, tables), [*earlier.edits, *group.edits]):
                    kept.append(earlier._replace(edits=edits))
                else:
                    before_last = with_edits(oldest, (each.edit for group in kept[:-1] for each in group.edits))
            else:
                kept.append(group)
                before_last = before
        return replace(self, oldest=oldest, groups=tuple(kept))


def setting_in(tables: PlainTables, key: str) -> str:
    return tables.get(terms.SETTINGS, {}).get(key, {}).get(terms.VALUE, "")


def _are_one(earlier: EditGroup, later: EditGroup) -> bool:
    """Whether no ruling was given between two groups, nor can come back there. Backdating gives rulings too."""
    is_backdated = any(each.is_backdated for each in (*earlier.edits, *later.edits))
    return earlier.rows_above == later.rows_above and not (earlier.withdrawn or later.withdrawn or is_backdated)


def _renumbered(edits: Sequence[Edit], known: Sequence[NumberedEdit]) -> tuple[NumberedEdit, ...]:
    """Number the edits that replace those `known`. One of the same cell keeps the number that staff were told."""
    numbers = {each.edit[:3]: each.number for each in reversed(known)}
    taken = {numbers.get(edit[:3]) for edit in edits}
    last = max(each.number for each in known)
    free = iter([*(each.number for each in known if each.number not in taken), *range(last + 1, last + 1 + len(edits))])
    return tuple(NumberedEdit(numbers.get(edit[:3]) or next(free), edit) for edit in edits)
