"""Telling an output as it was written, which can be made again, from one that somebody has worked in since."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.tables.cells import Merged, Percentage
from jeongsan.tables.tabs import table_named
from jeongsan.workbook import CREATOR
from jeongsan.workbook.escapes import unescape
from jeongsan.workbook.package import Package
from jeongsan.workbook.reader import open_workbook, read_tab

_MARK = "jeongsan-contents-"  # among the file's keywords, which every spreadsheet program keeps
_PICTURE_MARK = b"tEXtSoftware\0Jeongsan"  # it follows a PNG's header, until an editor saves the file
_PAGE_MARK = b"<!-- Jeongsan's fight page -->"
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_FITTED_TO_PAGE = re.compile(rb'fitToPage="(?:1|true)"')


def mark(book: Workbook) -> None:
    """Store a digest of the workbook's contents in its keywords, just before it is saved."""
    book.properties.keywords = _digest((tab.title, _values_to_save(tab)) for tab in book.worksheets)


def is_output(path: Path) -> bool:
    """Whether Jeongsan wrote the file, and it isn't a campaign."""
    try:
        with open_workbook(path) as book:
            return book.core_property("creator") == CREATOR and terms.SETTINGS not in map(table_named, book.tabs)
    except CampaignError:
        return False


def is_replaceable(path: Path) -> bool:
    """Whether writing over the file would lose nothing: it is an output with no tab added, and no cell typed in."""
    with path.open("rb") as file:
        start = file.read(64)
    if not start or _PICTURE_MARK in start or _PAGE_MARK in start:
        return True
    try:
        with open_workbook(path) as book:
            return is_output(path) and _is_untouched(book)
    except CampaignError:
        return False


def _is_untouched(book: Package) -> bool:
    if book.has_chart_tabs:
        return False
    keywords = book.core_property("keywords")
    if _MARK not in keywords:  # the first release left no digest. Its tabs are fitted to the page, and new ones aren't
        return all(_FITTED_TO_PAGE.search(_xml_of(book, title)) for title in book.tabs)
    return _digest((title, _saved_values(book, title)) for title in book.tabs) in keywords


def _xml_of(book: Package, title: str) -> bytes:
    with book.open(book.tabs[title]) as source:
        return source.read()


def _values_to_save(tab: Worksheet) -> list[object]:
    cells = [cell for _, cell in sorted(tab._cells.items())]
    if any(cell.data_type == "f" for cell in cells):
        return []
    return [unescape(cell.value) if isinstance(cell.value, str) else cell.value for cell in cells]


def _saved_values(book: Package, title: str) -> Iterator[object]:
    if _FORMULA.search(_xml_of(book, title)):
        return
    for row in read_tab(book, title):
        for cell in row:
            if not isinstance(cell, Merged):
                yield cell.fraction if isinstance(cell, Percentage) else cell


def _digest(tabs: Iterable[tuple[str, Iterable[object]]]) -> str:
    """A digest of the tabs' titles and values, less their white space, which a spreadsheet program may change.

    A tab with formulas is given with no values. It is a calculator's, and is there to be typed in and cleared.
    """
    digest = hashlib.sha256()
    for title, values in tabs:
        texts = (f"{each:.9g}" if isinstance(each, int | float) else str(each) for each in values if each is not None)
        contents = hashlib.sha256("".join("".join(texts).split()).encode(errors="replace"))
        digest.update(title.encode() + contents.digest())
    return _MARK + digest.hexdigest()[:32]
