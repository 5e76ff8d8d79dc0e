"""The file that keeps which messages were sent. No ruling depends on it."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from jeongsan.session.row_marks import RowMark


@dataclass(eq=False)
class SentRow:
    """What was sent of one ready row of the log."""

    mark: RowMark  # to know the row again, wherever it moves
    label: str  # how a correction names it
    sent: dict[str, list[str]] = field(default_factory=dict)  # by recipient, a digest of each text, the latest last
    gist: str = ""  # these two are as in `RulingEntry`, and tell a reworded ruling from a changed one
    edition: str = ""


class SentFile:
    """A line of JSON for each row. A change is one more line at the end, which replaces the row's earlier one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._count: int | None = None  # of the rows in the file, or None if it must be written afresh

    def read(self) -> list[SentRow] | None:
        """None if there is no file. A line that can't be read is left out, so its messages count as unsent."""
        if not self.path.is_file():
            return None
        rows: dict[int, SentRow] = {}
        for line in self.path.read_bytes().splitlines():
            with suppress(TypeError, ValueError):
                place, mark, label, sent, gist, edition = json.loads(line)
                rows[int(place)] = SentRow(RowMark(*mark), label, dict(sent), gist, edition)
        return [rows[place] for place in sorted(rows)]

    def forget_places(self) -> None:
        """The rows have moved, so the next `write` starts afresh."""
        self._count = None

    def write(self, rows: Sequence[SentRow], changed: Iterable[int] = ()) -> None:
        """Store the rows at the `changed` places, and those that are new at the end."""
        count, self._count = self._count, None  # a failure may leave half a line
        if count is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft = self.path.with_suffix(".tmp")
            draft.write_bytes(_lines(rows, range(len(rows))))
            draft.replace(self.path)
        else:
            with self.path.open("ab") as file:
                file.write(_lines(rows, {*changed, *range(count, len(rows))}))
        self._count = len(rows)


def _lines(rows: Sequence[SentRow], places: Iterable[int]) -> bytes:
    return "".join(json.dumps([place, *vars(rows[place]).values()]) + "\n" for place in places).encode()
