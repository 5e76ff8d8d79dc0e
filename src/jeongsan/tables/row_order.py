"""Noticing a log that somebody has sorted. Rows are played from the top, so sorting them rewrites the whole campaign.

Staff also insert and move rows on purpose, and times may run a little backwards. So a log counts as sorted only if it
is exactly what sorting would have made: one column is in order, and rows that tie in it are still as they were played.
"""

from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby, pairwise
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Row
from jeongsan.tables.table import Table
from jeongsan.wording import Term, Text

_SORT_COLUMNS = (terms.ACTOR, terms.ACTION, terms.TARGET, terms.ID)
_FEWEST_ROWS = 6  # fewer are often in order by chance
_LIKELY, _CERTAIN = 2, 3  # breaks in the order. Inserting or moving a block of rows makes one
_LONGEST_STEP = timedelta(hours=12)  # a time with no date that is further on than this may really be earlier

_SORTED = Text(
    "The rows are out of order: the log looks sorted by {column}. Rows are played from the top, so undo the sort, "
    "or sort by {original}, smallest first. Don't renumber the ids, since they decide the dice.",
    "행 순서가 뒤섞였습니다. 기록이 {column} 열로 정렬된 것 같습니다. 행은 위에서부터 정산하므로, 정렬을 되돌리거나 "
    "{original} 열의 값이 작은 것부터 오도록 다시 정렬해 주세요. 번호는 다이스를 정하므로 새로 매기지 마세요.",
)


class SortedLog(Problem):
    """The log looks sorted."""


class _NumberedRow(NamedTuple):
    """A row, and a number that says where it stood when it was played."""

    row: Row
    number: float


def check_order(rows: Sequence[Row], table: Table) -> None:
    """Report a sorted log. It stops the reading where the ids leave no doubt, and is otherwise a warning."""
    ready = [row for row in rows if row.ready]
    if len(ready) < _FEWEST_ROWS or _times_run_on(ready):
        return
    numbered = [row for row in ready if row.id.isdecimal() and len(row.id) < 20]
    has_ids = len(numbered) >= _FEWEST_ROWS
    placed = numbered if has_ids else [row for row in ready if row.time]
    numbers = [int(row.id) if has_ids else _seconds(row) for row in placed]
    if numbers == sorted(numbers) or (breaks := _breaks(numbers)) < _LIKELY:
        return
    places = list(map(_NumberedRow, placed, numbers))
    for column in _SORT_COLUMNS:
        if _is_sorted_by(column, places):
            problem = SortedLog(table.tab, _SORTED(column=column, original=terms.ID if has_ids else terms.TIME))
            if has_ids and breaks >= _CERTAIN:
                table.findings.problems.append(problem)
            else:
                table.findings.warnings.insert(0, problem)
            return


def _seconds(row: Row) -> float:
    assert row.time
    return (row.time - row.time.min).total_seconds()


def _times_run_on(rows: Sequence[Row]) -> bool:
    """Whether the times show that the rows are in order, whatever their ids."""
    steps = [later - earlier for earlier, later in pairwise(row.time for row in rows if row.time)]
    is_timed = 2 * sum(map(bool, steps)) >= len(rows)
    return is_timed and all(timedelta(0) <= step <= _LONGEST_STEP for step in steps)


def _breaks(numbers: Sequence[float]) -> int:
    """How often the order is broken, going down the rows or counting up the numbers, whichever is more."""
    rows_by_number = sorted(range(len(numbers)), key=numbers.__getitem__)
    return max(sum(a > b for a, b in pairwise(numbers)), sum(a > b for a, b in pairwise(rows_by_number)))


def _is_sorted_by(column: Term, places: Sequence[_NumberedRow]) -> bool:
    """Whether sorting by this column, up or down, gives these rows."""
    groups = []  # the column's values, from the top
    for value, tied in groupby(places, lambda place: getattr(place.row, column).casefold()):
        if any(above.number > below.number for above, below in pairwise(tied)):
            return False
        groups.append(value)
    if len(set(groups)) < len(groups):
        return False
    if all(group.isdecimal() for group in groups) and _is_in_order([group.zfill(20) for group in groups]):
        return True
    # Spreadsheets put blanks last, and differ on whether Latin letters go before Hangul.
    latin, others = ([group for group in groups if group and group.isascii() == each] for each in (True, False))
    return _is_in_order(latin) and _is_in_order(others)


def _is_in_order(texts: list[str]) -> bool:
    return texts in (sorted(texts), sorted(texts, reverse=True))
