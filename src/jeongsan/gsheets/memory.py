"""The last ruling of each row, and the list of rulings that have changed since they were given.

Both live in the spreadsheet and are written in one batch, so a restart or a second copy carries on from the same place.
A batch that was worked out from an older memory is refused: see version.py.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.gsheets import layout, lookup
from jeongsan.gsheets.own_tabs import PendingWrite, Snapshot
from jeongsan.gsheets.result_tabs import listing
from jeongsan.session.changes import CHANGES, HEADERS, RulingEntry, change_of, placed
from jeongsan.session.row_marks import RowMark, is_same_log
from jeongsan.sheet import hidden_sheet, styles
from jeongsan.tables.tabs import marked
from jeongsan.wording import Language

_BUDGET = 700_000  # bytes in one batch
_CELL_BYTES, _REQUEST_BYTES = 45, 200


class Memory:
    """The hidden tab of rulings. An entry keeps its place there, so a row inserted in the log changes only numbers."""

    def __init__(self, seen: Snapshot, entries: Callable[[Result], Mapping[Ruling, RulingEntry]]) -> None:
        """`entries` gives each ruling's `entry_of`."""
        self._entries_of = entries
        self._entries = [_stored(row) for row in seen.own_rows(lookup.MEMORY)[1:]]
        listed = seen.own_rows(*map(marked, CHANGES.spellings))[1:]
        self._changes = [(*row, *[""] * len(HEADERS))[: len(HEADERS)] for row in listed]
        self.news = 0  # how many changes this poll has listed
        self.complete = True

    def update(self, result: Result, joined: Mapping[int, str], time: str) -> None:
        """Take in the new rulings and list those that changed, as far as one batch can hold them."""
        fresh, room = _entries(self._entries_of(result).values(), joined), _BUDGET
        if self._is_another_log(fresh):
            if not any(each.given for each in fresh):  # the clearing may yet be undone
                return
            self._entries, self._changes = [], []
        news = []
        for place, new in list(placed(self._entries, fresh)):
            self._entries += [None] * (place + 1 - len(self._entries))
            old = self._entries[place]
            if old and new and new.status not in (terms.OK, terms.REFUSED):
                new = new._replace(withdrawn=old.given, gist=old.gist, edition=old.edition)
            if new == old:
                continue
            change = change_of(old, new, result.language) if old else None
            only_moved = old and new and old._replace(row=new.row) == new
            cells = [0] if only_moved else [*(new or RulingEntry(0, "")), *(change or ())]
            room -= layout.size_of(cells) + _CELL_BYTES * len(cells) + _REQUEST_BYTES
            if room < 0:
                self.complete = False
                break
            self._entries[place] = new
            if change:
                news.append((time, *change))
        self._changes += sorted(news)  # in the order of the log
        self.news = len(news)

    def _is_another_log(self, fresh: Sequence[RulingEntry]) -> bool:
        """Whether the log has been cleared or begun again, as the record judges that. Deleting one row is neither."""
        before = [_mark(each) for each in self._entries if each and each.given]
        return len(before) > 1 and not is_same_log(before, list(map(_mark, fresh)))

    def show(self, draft: PendingWrite, waiting: str) -> None:
        """Add the hidden tab to the draft. The lookup shows `waiting` beside a row that is new or has been edited."""
        header = (*RulingEntry._fields[:2], waiting, *RulingEntry._fields[3:])
        below = [list(entry or ()) for entry in self._entries]
        draft.show(hidden_sheet(lookup.MEMORY, [header]), whole=True, below=below)

    def show_changes(self, draft: PendingWrite, language: Language) -> None:
        sheet, below = listing(Report(CHANGES, HEADERS, self._changes), language)
        sheet.colour = styles.RED
        draft.show(sheet, whole=True, below=below)


def _mark(entry: RulingEntry) -> RowMark:
    return RowMark(entry.id, f"{entry.actor}/{entry.action}", entry.content)


def _stored(row: Sequence[object]) -> RulingEntry | None:
    if len(row) < 2 or not isinstance(row[0], int):
        return None
    return RulingEntry(row[0], *map(str, row[1 : len(RulingEntry._fields)]))


def _entries(ruled: Iterable[RulingEntry], joined: Mapping[int, str]) -> list[RulingEntry]:
    """The entries to store. A row whose action is only a dash gets an empty one, or it would be shown as waiting."""
    entries = {row: RulingEntry(row, joined.get(row, ""), *rest) for row, _, *rest in ruled}
    for row in joined.keys() - entries.keys():
        if not joined[row].startswith(lookup.JOINT):
            entries[row] = RulingEntry(row, joined[row])
    return sorted(entries.values())
