"""Knowing a log's rows again, after some have been inserted, corrected or deleted."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from hashlib import blake2s
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row, TypedTable
from jeongsan.tables import log
from jeongsan.tables.cells import readable_text

_RULED_COLUMNS = [key for key in log.ALL_COLUMNS if key not in (terms.READY, terms.NOTE)]
_MATCHED_EXACTLY = 5_000  # rows. Among more, those that are often repeated are matched only by their neighbours


class RowMark(NamedTuple):
    """What a record keeps of a row. These fields are stored in this order."""

    id: str
    words: str  # a digest of its actor, action, target and value, as they were typed
    clock: str  # its time of day, unless that is the time of the row above


class LogMarks:
    """The marks of a log's rows. When it is given the log again, it works out only those below the first change."""

    def __init__(self) -> None:
        self.marks: list[RowMark] = []
        self.trails: list[str] = []  # for each row, a digest of its cells and those of every ready row above
        self._rows: Sequence[Row] = ()

    def update(self, campaign: Campaign) -> None:
        rows, typed = campaign.log, campaign.log_to_copy
        known = _shared_start(self._rows, rows)
        del self.marks[known:], self.trails[known:]
        above = next((row.time for row in reversed(rows[:known]) if row.ready), None)
        trail = self.trails[-1] if known else ""
        for row in rows[known:]:
            assert typed
            clock = f"{row.time:%H:%M}" if row.time and row.time != above else ""
            self.marks.append(RowMark(row.id, words_of(row.as_typed or row), clock))
            if row.ready:
                above, trail = row.time, digest_of((trail, _cells(row, typed)), size=8)
            self.trails.append(trail)
        self._rows = rows


def words_of(row: Row) -> str:
    return digest_of((row.actor, row.action, row.target, row.value))


def digest_of(cells: object, size: int = 5) -> str:
    """A short digest. Records and the bot's ledgers store these, so the method must not change."""
    text = cells if isinstance(cells, str) else repr(cells)
    return blake2s(text.encode(errors="replace"), digest_size=size).hexdigest()


def _cells(row: Row, typed: TypedTable) -> list[str]:
    """A row's filled cells as they were typed, so that they are the same whatever a later release can make of them."""
    cells, texts = typed.rows[row.number - typed.header_row - 1], []
    for key in _RULED_COLUMNS:
        column = typed.columns.get(key, len(cells))
        if column < len(cells) and (text := readable_text(cells[column], is_time=key == terms.TIME)) != "":
            texts.append(f"{key}={text or '#'}")
    return texts


def _shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    shorter = min(len(old), len(new))
    if list(old[:shorter]) == list(new[:shorter]):
        return shorter
    return next(index for index in range(shorter) if old[index] != new[index])


def is_same_log(old: Sequence[RowMark], new: Sequence[RowMark]) -> bool:
    """Whether `new` is `old` with corrections, rather than a log that was cleared and begun again.

    Ids alone prove nothing, since a workbook's are filled in ahead.
    """
    if not old or not new:
        return False
    if _shared_start(old, new) == len(old):
        return True
    timed_words = {(mark.words, mark.clock) for mark in old}
    timed_ids = {(mark.id, mark.clock) for mark in old if mark.id and mark.clock}
    # Retiming every row leaves the log as long as it was.
    retimed = {(mark.id, mark.words) for mark in old} if len(new) >= len(old) else set()
    known = sum(
        (words, clock) in timed_words or (id, clock) in timed_ids or (id, words) in retimed for id, words, clock in new
    )
    return 2 * known >= min(len(old), len(new))


def is_reordered(old: Sequence[RowMark], new: Sequence[RowMark]) -> bool:
    """Whether the old rows that are still in the log are in another order now."""
    rows = [(mark.id, mark.words) for mark in new]
    present, below = set(rows), iter(rows)
    return not all((id, words) in below for id, words, _ in old if (id, words) in present)


# The ways to know a row again, the surest first. A row with no id is like no other by its id.
_LIKENESSES: tuple[Callable[[RowMark], Hashable], ...] = (
    lambda mark: mark,
    lambda mark: (mark.id, mark.words),
    lambda mark: (mark.words, mark.clock),
    lambda mark: mark.id or object(),
)


def matched(old: Sequence[RowMark], new: Sequence[RowMark]) -> dict[int, int]:
    """For the index of each old row that is still in the log, its index now. Both run from the top down."""
    same = _shared_start(old, new)
    pairs = dict(zip(range(same), range(same), strict=True))
    pairs.update(_pairs(old, new, range(same, len(old)), range(same, len(new)), _LIKENESSES))
    return pairs


def _pairs(
    old: Sequence[RowMark],
    new: Sequence[RowMark],
    old_span: range,
    new_span: range,
    likenesses: Sequence[Callable[[RowMark], Hashable]],
) -> Iterator[tuple[int, int]]:
    if not old_span or not new_span:
        return
    if not likenesses:  # a row that stands where another stood is that row, corrected, unless their ids say otherwise
        yield from ((i, j) for i, j in zip(old_span, new_span, strict=False) if not (old[i].id and new[j].id))
        return
    likeness, *others = likenesses
    before, after = [likeness(old[i]) for i in old_span], [likeness(new[j]) for j in new_span]
    matcher = SequenceMatcher(None, before, after, autojunk=len(before) > _MATCHED_EXACTLY)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind == "equal":
            yield from zip(old_span[start:end], new_span[first:last], strict=True)
        else:
            yield from _pairs(old, new, old_span[start:end], new_span[first:last], others)
