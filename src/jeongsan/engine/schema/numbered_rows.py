"""A table whose rows have no unique name: the replies."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from jeongsan.engine.schema import terms

if TYPE_CHECKING:
    from jeongsan.engine.schema.setup import TableRow


class NumberedRows:
    """Each row is named by its command, its keyword and its place among those that share both: `search/desk #2`.

    It may be thousands of rows long, so readers give the same object while the table is unchanged, and whatever is
    worked out from it is cached by that object.
    """

    def __init__(self, rows: "Iterable[TableRow]" = ()) -> None:
        self._rows, self.names = list(rows), list[str]()
        seen = Counter[str]()
        for row in self._rows:
            label = "/".join(filter(None, (row.get(terms.COMMAND), ", ".join(row.get(terms.KEYWORD, ())))))
            seen[label] += 1
            self.names.append(f"{label} #{seen[label]}")

    def __iter__(self) -> "Iterator[TableRow]":
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


NO_ROWS = NumberedRows()
