"""Telling which of a result's rulings are new, without looking through the others."""

from collections.abc import Sequence

from jeongsan.engine.telling.ruling import Ruling


class Bookmark:
    """Stands after the last ready row seen. While no row above changes, a result has the very same ruling there."""

    def __init__(self) -> None:
        self._count = 0
        self._last: Ruling | None = None

    def move_on(self, rulings: Sequence[Ruling]) -> int:
        """Move to the last ready row, and give how many rulings at the top are unchanged: none, after a replay."""
        is_in_place = 0 < self._count <= len(rulings) and rulings[self._count - 1] is self._last
        same = self._count if is_in_place else 0
        self._count = next((count for count in range(len(rulings), 0, -1) if rulings[count - 1].row.ready), 0)
        self._last = rulings[self._count - 1] if self._count else None
        return same
