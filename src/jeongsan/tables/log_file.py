"""Editing log.csv, in its own encoding, separator and line ending."""

import codecs
import csv
import io
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from jeongsan.engine.schema import terms
from jeongsan.tables.csv_folder import decoded, read_csv, separator_of
from jeongsan.tables.drafts import draft_of, move_over
from jeongsan.tables.log_edit import GridEdit

LOG_FILE = f"{terms.LOG}.csv"
_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class LogFile:
    """A CSV file's text, to edit. The rows that aren't edited keep their exact text."""

    def __init__(self, content: bytes, name: str) -> None:
        found = decoded(content, name)
        self._name, self._text = name, str(found)
        self._mark = next(filter(content.startswith, _BYTE_ORDER_MARKS), b"")
        self._encoding = _BYTE_ORDER_MARKS.get(self._mark) or ("ascii" if content.isascii() else found.encoding)
        self._separator, self._ending = separator_of(self._text), "\r\n" if "\r\n" in self._text else "\n"

    def edit(self, edit: GridEdit) -> None:
        log, text = edit.log, self._text
        if text and not text.endswith(("\n", "\r")):
            text += self._ending
        if edit.below == log.header_row + len(log.rows) and not (edit.new_columns or edit.cells or edit.deleted):
            self._text = text + "".join(map(self._line, edit.padded_rows()))  # so that no row need be parsed
            return
        grid = read_csv(text, self._name)
        kept = dict(zip(map(id, grid), self._texts_of_rows(text), strict=True))
        self._text = "".join(kept.get(id(row)) or self._line(row) for row in edit.applied_to(grid))

    def content(self) -> bytes:
        """The file's bytes. If its own encoding would lose or blur anything, it becomes UTF-8, marked for Excel."""
        try:
            content = self._mark + self._text.encode(self._encoding)
        except UnicodeEncodeError:
            return self._text.encode("utf-8-sig")
        return content if str(decoded(content, self._name)) == self._text else self._text.encode("utf-8-sig")

    def _texts_of_rows(self, text: str) -> Iterable[str]:
        """Each row's text, which may be several lines."""
        lines, start = list(io.StringIO(text, newline="")), 0
        reader = csv.reader(lines, delimiter=self._separator, skipinitialspace=True)
        for _ in reader:
            yield "".join(lines[start : reader.line_num])
            start = reader.line_num

    def _line(self, cells: Sequence[object]) -> str:
        return csv_line(cells, self._separator, self._ending)


def csv_line(cells: Sequence[object], separator: str = ",", ending: str = "\r\n") -> str:
    """A row as CSV. A space goes before what a spreadsheet would take for a formula, and every reader trims it."""
    texts = ("" if cell is None else str(cell) for cell in cells)
    line = io.StringIO()
    writer = csv.writer(line, delimiter=separator, lineterminator="\r\n")  # so that it quotes either line break
    writer.writerow(f" {text}" if text.startswith(_STARTS_A_FORMULA) else text for text in texts)
    return line.getvalue().removesuffix("\r\n") + ending


def rewrite(path: Path, content: bytes) -> None:
    """Replace a file's content, whole or not at all, so that half a row is never there to be played."""
    path = path.resolve()
    with draft_of(path, content) as draft:
        if path.exists():
            path.open("ab").close()  # a file that is read-only, or that Excel holds, refuses here
            shutil.copymode(path, draft)
        move_over(draft, path)
