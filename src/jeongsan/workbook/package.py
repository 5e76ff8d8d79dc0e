"""The parts of an .xlsx file that say what its cells mean: the tabs, the shared strings and the number formats.

Nothing else is parsed, so a font, a fill or a print title that some program writes oddly can't stop a read. Tags are
matched without their namespaces, in which Strict Open XML differs.
"""

import posixpath
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, cached_property
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from jeongsan.tables.cells import shows_percentage
from jeongsan.workbook.escapes import read_text, unescape

# Built-in dates and times whose pattern depends on the locale: Korean, Japanese and Chinese, and then Thai.
_LOCAL_DATES = dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 82)], "yyyy-mm-dd")


class NumberStyle(Enum):
    """What a number format makes of a number."""

    PLAIN = auto()
    PERCENTAGE = auto()
    DATE = auto()
    DURATION = auto()


class _Link(NamedTuple):
    kind: str  # the last word of its type, such as `worksheet`
    part: str


class Package:
    """An open workbook file. A damaged one raises whatever the zip and XML parsers raise."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {_normal(name): name for name in archive.namelist()}
        main = _linked(self._links(""), "officeDocument", "xl/workbook.xml")
        self._book_links, book = self._links(main), self._root(main)
        if tag_of(book) != "workbook":
            raise ValueError(book.tag)
        is_1904 = any(each.get("date1904") in ("1", "true") for each in _descendants(book, "workbookPr"))
        self.epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        self.tabs: dict[str, str] = {}  # the part of each tab that has cells, by title
        self.has_chart_tabs = False
        for tab in _descendants(book, "sheets", "sheet"):
            link = self._book_links.get(next((value for key, value in tab.items() if key.endswith("}id")), ""))
            if link and link.kind == "worksheet":
                self.tabs[unescape(tab.attrib["name"])] = link.part
            elif link:
                self.has_chart_tabs = True

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._parts[part])

    def core_property(self, name: str) -> str:
        """One of the file's properties, such as `creator`, or an empty text."""
        part = _linked(self._links(""), "core-properties", "docProps/core.xml")
        return self._root(part).findtext(f"{{*}}{name}", "") if part in self._parts else ""

    @cached_property
    def shared_strings(self) -> list[str]:
        strings = []
        with self.open(_linked(self._book_links, "sharedStrings", "xl/sharedStrings.xml")) as source:
            for _, element in iterparse(source):
                if tag_of(element) == "si":
                    strings.append(read_text(joined_runs(element), is_shared=True))
                    element.clear()
        return strings

    @cached_property
    def number_styles(self) -> dict[int, NumberStyle]:
        """By the number that a cell gives for its style."""
        part = _linked(self._book_links, "styles", "xl/styles.xml")
        if part not in self._parts:
            return {}
        styles = self._root(part)
        formats = {str(number): code for number, code in (BUILTIN_FORMATS | _LOCAL_DATES).items()}
        for each in _descendants(styles, "numFmts", "numFmt"):
            formats[each.get("numFmtId", "")] = each.get("formatCode", "")
        codes = (formats.get(each.get("numFmtId", "0"), "") for each in _descendants(styles, "cellXfs", "xf"))
        return dict(enumerate(map(_number_style, codes)))

    def _root(self, part: str) -> Element:
        with self.open(part) as source:
            return parse(source).getroot()

    def _links(self, part: str) -> dict[str, _Link]:
        """The relationships of a part, by id. Those of the file itself belong to the part with no name."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self._parts:
            return {}
        links = {}
        for each in self._root(listing):
            target = posixpath.join(folder, each.get("Target", "").replace("\\", "/"))
            links[each.get("Id", "")] = _Link(posixpath.basename(each.get("Type", "")), _normal(target))
        return links


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def joined_runs(string: Element) -> str:
    """The text of a string, which is in several runs if parts of it are formatted. Phonetic guides are left out."""
    pieces = []
    for child in string:
        match tag_of(child):
            case "t":
                pieces.append(child.text or "")
            case "r":
                pieces.append(joined_runs(child))
            case "AlternateContent":
                pieces += map(joined_runs, _last_branch(child))
    return "".join(pieces)


def _children(parent: Element) -> Iterator[Element]:
    for child in parent:
        if tag_of(child) == "AlternateContent":
            for branch in _last_branch(child):
                yield from _children(branch)
        else:
            yield child


def _last_branch(alternatives: Element) -> list[Element]:
    """HanCell wraps some elements in `AlternateContent`. Its last branch, if it has any, is for other programs."""
    return [branch for branch in alternatives if len(branch)][-1:]


def _descendants(root: Element, *path: str) -> list[Element]:
    found = [root]
    for tag in path:
        found = [child for parent in found for child in _children(parent) if tag_of(child) == tag]
    return found


def _linked(links: dict[str, _Link], kind: str, usual_part: str) -> str:
    return next((link.part for link in links.values() if link.kind == kind), _normal(usual_part))


def _normal(part: str) -> str:
    """A part's name in one spelling. The format ignores letter case and percent-encoding."""
    return posixpath.normpath(unquote(part).replace("\\", "/")).lstrip("/").lower()


@cache
def _number_style(code: str) -> NumberStyle:
    if is_date_format(code):
        return NumberStyle.DURATION if is_timedelta_format(code) else NumberStyle.DATE
    return NumberStyle.PERCENTAGE if shows_percentage(code) else NumberStyle.PLAIN
