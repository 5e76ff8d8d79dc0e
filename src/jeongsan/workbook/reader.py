"""An .xlsx or .xlsm file as tabs of stored values."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_excel, from_ISO8601

from jeongsan import limits
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.sheet import column_letter
from jeongsan.tables.cells import Grid, Percentage, Uncalculated, fill_merges
from jeongsan.tables.table import TOO_MANY_COLUMNS
from jeongsan.tables.tabs import check_rows_seen, is_product_tab, record_number, table_named
from jeongsan.wording import Text
from jeongsan.workbook.escapes import read_text
from jeongsan.workbook.package import NumberStyle, Package, joined_runs, tag_of

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# A cell or row with no address follows the one before it, so an empty one is dropped only if the next has its own.
_EMPTY_CELL = re.compile(rb"<(?:x:)?c r=[^>]*+(?<=/)>(?=<(?:x:)?c r=|</)")
_EMPTY_ROW = re.compile(rb"<(?:x:)?row r=[^>]*+(?:(?<=/)>|></(?:x:)?row>)(?=<(?:x:)?row r=|</)")
_ROW_ENDS = (b"</c></row>", b"</x:c></x:row>")  # of a row with something in it. HanCell gives its tags the prefix

_OLD_OR_ENCRYPTED = Text(
    "This is an old .xls file, or has a password. Save it as .xlsx, with no password.",
    "예전 형식(.xls)이거나 암호가 걸린 파일입니다. 암호 없이 .xlsx로 다시 저장해 주세요.",
)
_DAMAGED = Text(
    "This is not an .xlsx or .xlsm workbook, or it is damaged. Open it and save it again as .xlsx.",
    ".xlsx나 .xlsm 파일이 아니거나 손상되었습니다. 파일을 열어 .xlsx로 다시 저장해 주세요.",
)
_TOO_BIG = Text(
    "Unpacked, a workbook can be at most {limit} MB. Delete the unused rows and any pictures, and save it again.",
    "압축을 푼 크기가 {limit}MB를 넘는 파일은 읽을 수 없습니다. 안 쓰는 행과 그림을 지우고 다시 저장해 주세요.",
)


def read_workbook(path: Path, own_tabs: bool = False) -> dict[str, Grid]:
    """Every tab by its title. All but the campaign's tables and record are left empty, unless `own_tabs` are wanted."""
    with open_workbook(path) as book:
        return {title: read_tab(book, title, title) if _is_wanted(title, own_tabs) else () for title in book.tabs}


@contextmanager
def open_workbook(path: Path) -> Iterator[Package]:
    """Open a workbook to read. Damage raises a `CampaignError`, whether it is met now or within the block."""
    with path.open("rb") as file:
        if file.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
            raise CampaignError([Problem(path.name, _OLD_OR_ENCRYPTED)])
        try:
            archive = ZipFile(file)
            if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
                raise CampaignError([Problem(path.name, _TOO_BIG(limit=limits.FILE_BYTES // 10**6))])
            yield Package(archive)
        except CampaignError:
            raise
        except Exception as error:  # the zip and XML parsers raise whatever they happen to meet
            raise CampaignError([Problem(path.name, _DAMAGED)]) from error


def _is_wanted(title: str, own_tabs: bool) -> bool:
    return bool(table_named(title) or record_number(title) or (own_tabs and not is_product_tab(title)))


def read_tab(book: Package, title: str, limited_as: str | None = None) -> Grid:
    """The values that a tab stores. With `limited_as`, a tab that is too large for that table is refused.

    openpyxl's row reader is no use here: it drops merges, and can't tell a formula with no result from a blank.
    """
    grid: list[list[object]] = []
    blank: list[object] = []
    merges, number = [], 0
    for element in _rows_and_merges(book, title, limited_as):
        if tag_of(element) == "row":
            number = int(element.get("r", number + 1))
            if values := _row(book, element, title, number, is_limited=limited_as is not None):
                if not len(grid) < number <= limits.SHEET_ROWS:
                    raise ValueError(number)
                grid += [blank] * (number - len(grid) - 1)
                grid.append(values)
        elif tag_of(element) == "mergeCell":
            left, top, _, bottom = range_boundaries(element.attrib["ref"])
            merges.append(((top or 1) - 1, (bottom or 1) - 1, (left or 1) - 1))
    fill_merges(grid, merges)
    return grid


def _rows_and_merges(book: Package, title: str, limited_as: str | None) -> Iterator[Element]:
    """Parse a tab a piece at a time, so that only a few of its rows are elements at once."""
    pieces = _without_empty_cells(book, title, limited_as)[::-1]
    builder = TreeBuilder()
    document, parser = builder.start("document", {}), XMLParser(target=builder)  # the tree can be read as it grows
    while pieces:
        parser.feed(pieces.pop())
        for rows_so_far in document.iterfind("*/{*}sheetData"):
            yield from rows_so_far[:-1]  # the last may be unfinished
            del rows_so_far[:-1]
    parser.close()
    yield from document.iterfind("*/{*}sheetData/*")
    yield from document.iterfind("*/{*}mergeCells/*")


def _without_empty_cells(book: Package, title: str, limited_as: str | None) -> list[bytes]:
    """A tab's XML in pieces, less its empty cells, of which a sheet formatted to its last row has millions.

    The rows are counted here, before any is parsed, so that a tab past the limit is refused at once.
    """
    pieces, rows = [], 0
    with book.open(book.tabs[title]) as source:
        rest = b""
        while chunk := source.read(1 << 16):
            whole, row_end, rest = (rest + chunk).rpartition(b"row>")  # so that no row is cut in two
            if not row_end:
                whole, rest = rest, b""
            pieces.append(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", whole + row_end)))
            rows += sum(map(pieces[-1].count, _ROW_ENDS))
            if limited_as:
                check_rows_seen(limited_as, rows)
    return [*pieces, rest]


def _row(book: Package, row: Element, title: str, number: int, is_limited: bool) -> list[object]:
    values: list[object] = []
    namespace, column = row.tag.removesuffix("row"), 0
    for cell in row.findall(f"{namespace}c"):
        address = cell.get("r")
        column = column_index_from_string(address.rstrip("0123456789")) if address else column + 1
        value = _value(book, cell, namespace)
        if value is None:
            continue
        if is_limited and column > limits.COLUMNS:
            where = f"{title}!{column_letter(column)}{number}"
            raise CampaignError([Problem(where, TOO_MANY_COLUMNS(limit=limits.COLUMNS))])
        values += [None] * (column - len(values))
        values[column - 1] = value
    return values


def _value(book: Package, cell: Element, namespace: str) -> object:
    kind = cell.get("t", "n")
    if kind == "inlineStr" and (string := cell.find(f"{namespace}is")) is not None:
        return read_text(joined_runs(string)) or None
    if not (stored := cell.findtext(f"{namespace}v")):
        formula = cell.find(f"{namespace}f")
        if formula is None or (kind == "str" and stored == ""):  # a formula's result may be an empty text
            return None
        return Uncalculated(f"={formula.text or ''}")
    match kind:
        case "s":
            return book.shared_strings[int(stored)]
        case "n":
            return _number(book, stored, book.number_styles.get(int(cell.get("s") or 0)))
        case "b":
            return stored.strip().lower() not in ("0", "false")
        case "d":
            return from_ISO8601(stored)
        case _:  # a formula's text, or an error
            return read_text(stored)


def _number(book: Package, stored: str, style: NumberStyle | None) -> object:
    number = int(stored) if stored.strip().lstrip("+-").isdecimal() else float(stored)
    if style in (NumberStyle.DATE, NumberStyle.DURATION):
        try:
            return from_excel(number, book.epoch, timedelta=style is NumberStyle.DURATION)
        except (OverflowError, ValueError):
            return "#VALUE!"
    return Percentage(number) if style is NumberStyle.PERCENTAGE else number
