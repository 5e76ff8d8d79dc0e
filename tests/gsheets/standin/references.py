"""Keeps the references in formulas right when cells are filled or moved, or tabs are renamed."""

import re
from functools import cache

from openpyxl.utils import column_index_from_string, get_column_letter

from . import a1

STRING = r'"(?:[^"]|"")*"'
QUOTED = r"'(?:[^']|'')+'"
COLUMN, ROW = r"\$?[A-Za-z]{1,3}", r"\$?\d+"
CELLS = f"{COLUMN}{ROW}(?::{COLUMN}(?:{ROW})?)?|{COLUMN}:{COLUMN}|{ROW}:{ROW}"
# Strings and quoted names are matched too, so that nothing inside them is taken for a reference.
REFERENCE = re.compile(rf"{STRING}|(?<![\w.$])(?:(?P<tab>{QUOTED}|\w+)!)?(?P<cells>{CELLS})(?![\w(!])|{QUOTED}")


def _rewrite(formula, change):
    def replace(match):
        if not match["cells"]:
            return match[0]
        return change(f"{match['tab']}!" if match["tab"] else "", match["cells"])

    return REFERENCE.sub(replace, formula)


def _title(prefix):
    return prefix[1:-2].replace("''", "'") if prefix.startswith("'") else prefix[:-1]


@cache
def titles_in(formula):
    return {_title(f"{match['tab']}!") for match in REFERENCE.finditer(formula) if match["tab"]}


def without_missing_tabs(book, formula):
    return _rewrite(formula, lambda tab, cells: tab + cells if not tab or book.by_title(_title(tab)) else "#REF!")


def _rewrite_all(book, target, change):
    """Applies `change(prefix, cells)` to every reference to the tab `target`."""

    def rewritten(formula, home):
        def if_target(prefix, cells):
            tab = book.by_title(_title(prefix)) if prefix else home
            return change(prefix, cells) if tab is target else prefix + cells

        return _rewrite(formula, if_target)

    book.names = {name: rewritten(formula, None) for name, formula in book.names.items()}
    for tab in book.tabs:
        for position, formula in tab.formulas().items():
            if tab is target or any(book.by_title(title) is target for title in titles_in(formula)):
                entered = {"formulaValue": rewritten(formula, tab)}
                tab.cells[position] = tab.cells[position] | {"userEnteredValue": entered}


def filled(formula, down, across):
    def move(match):
        part = match[0]
        if part.startswith("$"):
            return part
        return str(int(part) + down) if part.isdigit() else get_column_letter(column_index_from_string(part) + across)

    return _rewrite(formula, lambda prefix, cells: prefix + re.sub(f"{COLUMN}|{ROW}", move, cells))


def tab_renamed(book, tab, title):
    _rewrite_all(book, tab, lambda prefix, cells: (prefix and f"{a1.quote(title)}!") + cells)


def tab_deleted(book, tab):
    _rewrite_all(book, tab, lambda prefix, cells: "#REF!")


def moved_span(start, end, index, step):
    """Where rows or columns [start, end) are once `step` are inserted at `index` or, if negative, deleted."""
    return (start if start < index else max(start + step, index)), (end if end <= index else max(end + step, index))


def rows_moved(book, tab, index, step):
    def change(prefix, cells):
        rows = [int(row) for row in re.findall(r"\d+", cells)]
        if not rows:
            return prefix + cells
        is_open = ":" in cells and len(rows) == 1
        start, end = moved_span(rows[0] - 1, float("inf") if is_open else rows[-1], index, step)
        if start >= end:
            return "#REF!"
        moved = iter((start + 1, end))
        return prefix + re.sub(r"\d+", lambda _: str(next(moved)), cells)

    _rewrite_all(book, tab, change)


def columns_moved(book, tab, index, step):
    def change(prefix, cells):
        columns = [column_index_from_string(letters) for letters in re.findall("[A-Za-z]+", cells)]
        if not columns:
            return prefix + cells
        start, end = moved_span(columns[0] - 1, columns[-1], index, step)
        if start >= end:
            return "#REF!"
        moved = iter((start + 1, end))
        return prefix + re.sub("[A-Za-z]+", lambda _: get_column_letter(next(moved)), cells)

    _rewrite_all(book, tab, change)
