"""A folder of CSV files as tabs."""

import csv
import io
import re
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.tables.cells import Grid, Separated
from jeongsan.tables.log import COLUMNS
from jeongsan.tables.table import HEADER_SEARCH
from jeongsan.tables.tabs import check_rows_seen, table_named
from jeongsan.tables.timestamps import TIMESTAMP
from jeongsan.wording import Text, clean, spelling_index, squash

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_8", "cp949", "utf_16"]
_SEPARATORS = ",;\t|"
_SEARCHED = 100_000  # characters at the top of a file, in which its header is looked for
# Some Hangul is valid UTF-8 too: 체 has the bytes of ü. Accents stand inside Latin words, so a file that has nothing
# but ASCII and whole words of Hangul is Korean. The bytes of signs such as · and ÷, which do stand alone, are left out.
_ONLY_KOREAN = re.compile(rb"(?:[\0-\x7f]++|(?<![A-Za-z])(?:(?!\xc2|\xc3\xb7)[\xb0-\xc8][\xa1-\xfe])++(?![A-Za-z]))*+")
_CLOSING_FENCE = re.compile(r"```\s*+\Z")
_FIRST_COLUMNS = (terms.KEY, terms.NAME, terms.ZONE, terms.COMMAND, TIMESTAMP)
_HEADERS = set(spelling_index((*_FIRST_COLUMNS, *COLUMNS)))

_TOO_BIG = Text("A CSV file can be at most {limit} MB.", "CSV 파일은 {limit}MB까지 읽을 수 있습니다.")
_NOT_TEXT = Text(
    "This is not text in UTF-8, CP949 or UTF-16. Save it again as CSV UTF-8.",
    "UTF-8, CP949, UTF-16 텍스트가 아닙니다. 'CSV UTF-8'로 다시 저장해 주세요.",
)
_BROKEN = Text(
    "The CSV breaks off at row {row}. Look there for a quote that isn't closed, or a huge cell.",
    "{row}행에서 CSV를 읽을 수 없습니다. 닫히지 않은 큰따옴표나 지나치게 긴 셀이 있는지 확인해 주세요.",
)
_TWICE = Text(
    "Another CSV file here has the same name. Remove one.", "같은 이름의 CSV 파일이 또 있습니다. 하나를 옮겨 주세요."
)


class GrowingCsv:
    """Reads a log again and again. If it has only grown, only its new lines are parsed."""

    def __init__(self) -> None:
        self._text = self._separator = ""
        self._rows: list[list[str]] = []

    def read(self, text: str, name: str) -> Separated:
        separator = separator_of(text)
        if text.startswith(self._text) and self._text.endswith("\n") and separator == self._separator:
            grid = _parsed(text[len(self._text) :], separator, name, self._rows)
        else:
            grid = _parsed(text, separator, name, [])
        self._text, self._separator, self._rows = text, separator, list(grid)
        return grid


def read_folder(folder: Path, own_tabs: bool = False, log: GrowingCsv | None = None) -> dict[str, Grid]:
    """Each CSV file by name. Those that aren't tables are left empty, unless `own_tabs` are wanted."""
    tabs: dict[str, Grid] = {}
    for path in csv_files(folder):
        tab = clean(path.stem)
        if tab in tabs and table_named(tab):
            raise CampaignError([Problem(path.name, _TWICE)])
        tabs[tab] = _read_file(path, log) if own_tabs or table_named(tab) else ()
    return tabs


def csv_files(folder: Path) -> list[Path]:
    """Less hidden files, and the marks that spreadsheet programs put beside an open one."""
    named = (path for path in folder.iterdir() if path.suffix.lower() in (".csv", ".tsv"))
    return sorted(path for path in named if not path.name.startswith((".", "~$")) and path.is_file())


def _read_file(path: Path, log: GrowingCsv | None) -> Grid:
    if path.stat().st_size > limits.CSV_BYTES:
        raise CampaignError([Problem(path.name, _TOO_BIG(limit=limits.CSV_BYTES // 10**6))])
    content = path.read_bytes()
    table = table_named(clean(path.stem))
    if table == terms.REPLIES:
        return Separated(_long_table(content, path.name))
    if table != terms.LOG:
        return _read_table(content, path.name)
    return (log.read if log else read_csv)(str(decoded(content, path.name)), path.name)


def _read_table(content: bytes, name: str) -> Separated:
    """Any file but the log. A closing code fence that was pasted onto its last cell is left off."""
    return read_csv(_CLOSING_FENCE.sub("", str(decoded(content, name))), name)


# The bot reads the folder again for each command, and the replies may be thousands of rows.
_long_table = lru_cache(maxsize=1)(_read_table)


def decoded(content: bytes, name: str) -> "CharsetMatch":
    """A file's text and encoding. The library neither weighs how likely the words look, nor believes a `charset=`."""
    from charset_normalizer import from_bytes  # the Excel functions run where only Jeongsan is installed

    is_korean = not content.isascii() and _ONLY_KOREAN.fullmatch(content)
    encodings = ["cp949"] if is_korean else _ENCODINGS
    text = from_bytes(
        content, steps=1, chunk_size=1, threshold=1.0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if text is None:
        raise CampaignError([Problem(name, _NOT_TEXT)])
    return text


def separator_of(text: str) -> str:
    """The separator of the header row. The search ends at the table's first row, so no cell's text has a say."""
    lines = (line for line in io.StringIO(text[:_SEARCHED], newline="") if line.strip(_SEPARATORS + " \r\n"))
    separator, most_names = ",", 0
    for line in islice(lines, HEADER_SEARCH):
        if most_names and (separator in line or line.lstrip().startswith('"')):
            break
        for candidate in _SEPARATORS:  # a title above the header may name some columns too
            if (names := _column_names(line, candidate)) > most_names:
                separator, most_names = candidate, names
        if most_names and separator not in line:  # a table of one column
            break
    return separator


def _column_names(line: str, separator: str) -> int:
    """How many of the line's cells are the names of columns."""
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return len(_HEADERS.intersection(map(squash, cells)))


def read_csv(text: str, name: str = "") -> Separated:
    return _parsed(text, separator_of(text), name, [])


def _parsed(text: str, separator: str, name: str, rows_above: list[list[str]]) -> Separated:
    grid, filled, tab = Separated(rows_above), sum(map(any, rows_above)), Path(name).stem
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True):
            grid.append(row)
            filled += any(row)
            check_rows_seen(tab, filled if len(grid) <= limits.SHEET_ROWS else len(grid))
    except csv.Error:
        raise CampaignError([Problem(name, _BROKEN(row=len(grid) + 1))]) from None
    return grid
