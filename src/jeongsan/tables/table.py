"""One table of a campaign: where its header is, and which column is which."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import SALT
from jeongsan.engine.schema.kinds import SHORTENED, Field, FormulaText, Word, in_full, is_shortened
from jeongsan.engine.schema.setup import Problem, TypedTable
from jeongsan.sheet import column_letter
from jeongsan.tables.cells import (
    ERRORS,
    Grid,
    Merged,
    Separated,
    Uncalculated,
    Unformatted,
    bare,
    is_blank,
    label_of,
    put_cell,
    says_nothing,
    text_of,
)
from jeongsan.wording import Complaint, Term, Text, nearest, spelling_index, spells, squash

BASIS = Term("basis", "근거")
DESCRIPTION = Term("description", "설명")
OWN_MARK = Term("(own)", "(참고)")  # ends the name of a tab or column that is never taken for a misspelt one
# Columns that Jeongsan writes for people and never reads, by a column that only their table has.
_PRODUCT_COLUMNS = {terms.KEY: (BASIS, DESCRIPTION), terms.ACTION: (terms.RULING,)}

HEADER_SEARCH = 50  # the rows with anything in them among which a header is looked for
_MOST_CELL_WARNINGS = 20
_LOOKS_MISSPELT = 0.75
WORD = re.compile(r"[^\W\d_]+")
_SETS_THE_SEED = re.compile(r"(seed|시드)([ _]?(salt|덧말))?\s*=", re.IGNORECASE)  # as the value of an `adjust`

_NO_COLUMN = Text(
    "There is no '{column}' column. The table needs a header row that names it.{hint}",
    "'{column}' 열이 없습니다. 머리글 행에 이 이름을 적어 주세요.{hint}",
)
_RENAME = Text(
    " If '{typed}' is that column, rename it '{column}'.",
    " '{typed}' 열이 그 열이라면 머리글을 {column:으로/로} 바꿔 주세요.",
)
_REPEATED = Text(
    "The column '{column}' is also in {other}. Rename or delete one.",
    "'{column}' 열이 {other}에도 있습니다. 하나를 지우거나 이름을 바꿔 주세요.",
)
_MISSPELT = Text(
    "The column '{typed}' is being left alone. Did you mean '{column}'?",
    "'{typed}' 열은 읽지 않았습니다. 혹시 '{column}'인가요?",
)
_NO_NAME = Text(
    "This header is an error, or a formula with no stored result ({cell}). Type the column's name.",
    "머리글이 오류이거나, 계산 결과가 저장되지 않은 수식입니다({cell}). 열 이름을 직접 적어 주세요.",
)
TOO_MANY_ROWS = Text("This table can have at most {limit} rows.", "이 표는 {limit}행까지 쓸 수 있습니다.")
TOO_MANY_COLUMNS = Text("A table can have at most {limit} columns.", "표는 {limit}열까지 쓸 수 있습니다.")
SPILT = Text(
    "This row has more cells than the header. Put quotes round any value that holds the separator.",
    "이 행은 머리글보다 칸이 많습니다. 구분 기호가 들어간 값은 큰따옴표로 감싸 주세요.",
)


class Table:
    """A grid whose header has been found. Mistakes go into `findings`, and with no usable header there are no rows."""

    def __init__(
        self, tab: str, grid: Grid, keys: Sequence[Term], required: Sequence[Term], most_rows: int, findings: "Findings"
    ) -> None:
        self.tab, self.grid, self.findings = tab, grid, findings
        self.is_separated, self.is_unformatted = isinstance(grid, Separated), isinstance(grid, Unformatted)
        self._spellings = spelling_index(reversed(keys)) | {squash(key): key for key in keys}
        self.columns: dict[str, int] = {}
        self.own: dict[int, str] = {}  # the headers of the organiser's own columns
        self.header_row = len(grid)
        self.header: Sequence[object] = ()
        problems = len(findings.problems)
        filled = list(islice((n for n, row in enumerate(grid) if not all(map(is_blank, row))), HEADER_SEARCH))
        if filled and self._read_header(max(filled, key=lambda n: self._likeness(grid[n], required)), keys, required):
            self._check_size(most_rows)
        self.unreadable = len(findings.problems) > problems

    def __bool__(self) -> bool:
        return bool(self.header)

    def rows(self, after: int = 0) -> Iterator[tuple[int, Sequence[object]]]:
        """Each row that has anything in a known column, with its number on the tab, padded to the header's width."""
        columns, width = list(self.columns.values()), len(self.header)
        after = max(after, self.header_row)
        for number, row in enumerate(islice(self.grid, after, None), after + 1):
            if row and row != self.header:
                cells = row if len(row) >= width else [*row, *[None] * (width - len(row))]
                for column in columns:
                    if cells[column] is not None and not is_blank(cells[column]):
                        yield number, cells
                        break

    def spills(self, row: Sequence[object]) -> bool:
        """Whether a CSV row has cells past the header's end, which means that a separator went astray."""
        width = len(self.header)
        return len(row) > width and self.is_separated and not all(map(is_blank, row[width:]))

    def cell(self, number: int, key: str) -> str:
        """The address of a row's cell, as `roster!C5`, or of the whole row, `roster!5:5`, if the column is absent."""
        column = self.columns.get(key)
        return f"{self.tab}!{number}:{number}" if column is None else self.address(number, column)

    def as_typed(self) -> TypedTable:
        return TypedTable(self.tab, self.header_row, self.header, self.columns, self.grid[self.header_row :])

    def address(self, number: int, column: int) -> str:
        return f"{self.tab}!{column_letter(column + 1)}{number}"

    def _key(self, cell: object) -> Term | None:
        return self._spellings.get(squash(label_of(cell)))

    def _likeness(self, row: Sequence[object], required: Sequence[Term]) -> tuple[int, bool]:
        """How much a row looks like the header."""
        known = {self._key(cell) for cell in row[: limits.COLUMNS]} - {None}
        return len(known), known >= set(required)

    def _read_header(self, index: int, keys: Sequence[Term], required: Sequence[Term]) -> bool:
        header, number, problems = self.grid[index], index + 1, self.findings.problems
        if not all(map(is_blank, header[limits.COLUMNS :])):
            problems.append(Problem(self.tab, TOO_MANY_COLUMNS(limit=limits.COLUMNS)))
            return False
        for column, cell in enumerate(header):
            key, where = self._key(cell), self.address(number, column)
            if key in self.columns and self._is_spare(index, column):
                continue
            if key in self.columns and not self._is_spare(index, self.columns[key]):
                problems.append(Problem(where, _REPEATED(column=key, other=self.cell(number, key))))
            elif key:
                self.columns[key] = column
            elif label_of(cell) in ERRORS or isinstance(cell, Uncalculated):
                problems.append(Problem(where, _NO_NAME(cell=cell)))
            elif label_of(cell) and not is_product_column(cell, keys):
                self.own[column] = label_of(cell)
        unknown = {self.address(number, column): label for column, label in self.own.items()}
        missing = [key for key in required if key not in self.columns]
        for key in missing:
            close = [where for where, label in unknown.items() if nearest(label, [key]) or looks_like(label, [key])]
            hint = _RENAME(typed=unknown[close[0]], column=key) if close else None
            problems.append(Problem(close[0] if close else self.address(number, 0), _NO_COLUMN(column=key, hint=hint)))
        if missing:
            return False
        for where, label in unknown.items():
            if meant := looks_like(label, [key for key in keys if key not in self.columns]):
                self.findings.warnings.append(Problem(where, _MISSPELT(typed=label, column=meant)))
        self.header, self.header_row = header, number
        if required and not self.is_separated:
            self._unmerge(self.columns[required[0]])
        if terms.ID in self.columns:
            self._keep_dice(self.columns[terms.ID])
            self._check_ids(self.columns[terms.ID])
        if terms.ACTION in self.columns and terms.VALUE in self.columns:
            self._keep_dice(self.columns[terms.VALUE], only=_SETS_THE_SEED)
        return True

    def _is_spare(self, header: int, column: int) -> bool:
        """Whether a column has nothing under its header. People add one anew, not seeing that it is folded away."""
        return all(says_nothing(row[column]) for row in self.grid[header + 1 :] if column < len(row))

    def _keep_dice(self, column: int, only: re.Pattern[str] | None = None) -> None:
        """Read a column whose text decides dice as `bare` does: all its cells, or `only` those that match."""
        if self.is_separated:  # it has only plain text
            return
        grid = list(self.grid)
        for number, row in enumerate(self.grid, 1):
            cell = row[column] if column < len(row) else None
            if cell and bare(cell) is not cell and (only is None or only.match(label_of(cell))):
                put_cell(grid, number, column, bare(cell))
                self.grid = grid

    def _check_ids(self, column: int) -> None:
        """Warn of an id that the spreadsheet shortened, since an id's text decides its dice."""
        for index, row in enumerate(self.grid):
            cell = row[column] if len(row) > column else None
            if isinstance(cell, str) and "+" in cell and is_shortened(cell):
                self.findings.warnings.append(Problem(self.address(index + 1, column), SHORTENED))
                break

    def _unmerge(self, main: int) -> None:
        """Blank each row that is only the lower half of a merged one, so that it isn't read as a second row.

        A row that has a cell of its own is kept: two actors beside one merged action are two rows.
        """
        own = [column for key, column in self.columns.items() if key not in (terms.ID, terms.READY, terms.NOTE)]
        halves = [n for n, row in enumerate(self.grid) if len(row) > main and isinstance(row[main], Merged)]
        if halves:
            self.grid = grid = list(self.grid)
            for index in halves:
                if index == self.header_row:  # a header two rows deep
                    self.header_row += 1
                elif all(is_blank(cell) for column, cell in enumerate(grid[index]) if column in own):
                    grid[index] = [None if isinstance(cell, Merged) else cell for cell in grid[index]]

    def _check_size(self, most: int) -> None:
        if len(self.grid) - self.header_row > most and next(islice(self.rows(), most, None), None):
            self.findings.problems.append(Problem(self.tab, TOO_MANY_ROWS(limit=f"{most:,}")))
            self.header_row = len(self.grid)


class Rewording(NamedTuple):
    """A campaign's own wording of one message, as it was typed."""

    where: str
    key: str
    cell: object


class Findings:
    """Everything wrong with a campaign, gathered so that it can all be told at once."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.rewordings: list[Rewording] = []  # from the wording tab, and from rows of the settings
        self.unknown_names: dict[int, str] = {}  # those in settings' formulas, by their place in `problems`

    def warn(self, where: str, texts: Iterable[Text]) -> None:
        """Add warnings about one cell, up to a limit, since a whole column may have the same fault."""
        if len(self.warnings) < _MOST_CELL_WARNINGS:
            self.warnings += [Problem(where, text) for text in texts]


def read_cell(field: Field, cell: object) -> Any:
    """The value of a cell, of whatever type its field reads."""
    return field.read(cell_text(field, cell))


def cell_text(field: Field, cell: object) -> str:
    """The text that a field reads from a cell."""
    text = text_of(bare(cell) if field.key in (terms.SEED, SALT.key) else cell, field.kind.takes_times)
    # A name or a seed is kept as it stands, since stored rows and dice depend on its text.
    if is_shortened(text) and (isinstance(field.kind, FormulaText) or not isinstance(field.kind, Word)):
        text = in_full(text)
        if is_shortened(text):
            raise Complaint(SHORTENED)
    return text


def looks_like(label: str, words: Sequence[Term]) -> str | None:
    """The word that a header or a tab's name may have been meant for: `dcie`, or `dice (d20)`."""
    if label.endswith(OWN_MARK.spellings):
        return None
    parts = set(WORD.findall(label.lower()))
    within = (each for word in words for each in word.spellings if len(each) > 1 and each.lower() in parts)
    return nearest(label, words, _LOOKS_MISSPELT) or next(within, None)


def is_product_column(header: object, keys: Container[str]) -> bool:
    products = [product for key, listed in _PRODUCT_COLUMNS.items() if key in keys for product in listed]
    return spells(label_of(header), *products)
