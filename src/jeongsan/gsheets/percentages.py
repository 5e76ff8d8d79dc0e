"""Telling `100%` from 1. Google gives a cell's value or its text but not both, so this takes another read."""

import re
from collections.abc import Iterator, Mapping, Sequence

from jeongsan.gsheets.connection import Rows, Spreadsheet, Tab
from jeongsan.gsheets.failures import TemporaryFailure
from jeongsan.tables.cells import Percentage
from jeongsan.wording import Text

_TRUSTED_FOR = 60  # seconds. Retyping 1 as 100% changes no value, so formats are read again this often
_DIGITS = re.compile(r"\d+")

_EDITED = Text("The sheet was edited while it was being read.", "읽는 도중에 시트가 수정되었습니다.")


class Percentages:
    """Finds the numbers that are shown as percentages. A row is read again only if it changes, or after a minute."""

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        self._spreadsheet, self._now = spreadsheet, spreadsheet.google.clock.now
        self._values: dict[str, Rows] = {}
        self._marked: dict[str, Rows] = {}
        self._looked = float("-inf")

    def marked(self, tabs: Sequence[Tab], values: Mapping[str, Rows]) -> dict[str, Rows]:
        """`values`, with a `Percentage` for each number in `tabs` that is shown as one."""
        if abs(self._now() - self._looked) >= _TRUSTED_FOR:
            self._values, self._looked = {}, self._now()
        marked, unsure = {tab.title: list(values[tab.title]) for tab in tabs}, {}
        for title, rows in marked.items():
            before, changed = self._values.get(title, ()), []
            for index, row in enumerate(rows):
                if index < len(before) and row == before[index]:
                    rows[index] = self._marked[title][index]
                elif any(map(_is_number, row)):
                    changed.append(index)
            if changed:
                unsure[title] = range(changed[0], changed[-1] + 1)
        self._look([tab for tab in tabs if tab.title in unsure], unsure, values, marked)
        self._values, self._marked = {title: values[title] for title in marked}, marked
        return {**values, **marked}

    def _look(
        self, tabs: Sequence[Tab], rows: Mapping[str, range], values: Mapping[str, Rows], marked: Mapping[str, Rows]
    ) -> None:
        agree = True
        for title, shown in self._spreadsheet.values(tabs, "FORMATTED_VALUE", rows).items():
            for row in rows[title]:
                marked[title][row] = list(values[title][row])
            for row, column, text in _with_a_percent_sign(shown):
                cells = marked[title][rows[title][row]]
                value = cells[column] if column < len(cells) else ""
                if _is_number(value) and _shows(text, float(value) * 100):
                    cells[column] = Percentage(float(value))
                elif value != text:
                    agree = False
        # Either the sign is only part of a format, as in 0"%", or cells moved between the two reads.
        if not agree and self._spreadsheet.values(tabs) != {tab.title: values[tab.title] for tab in tabs}:
            raise TemporaryFailure(_EDITED)


def _is_number(cell: object) -> bool:
    return type(cell) in (int, float)


def _with_a_percent_sign(shown: Rows) -> Iterator[tuple[int, int, str]]:
    return ((r, c, text) for r, row in enumerate(shown) for c, text in enumerate(row) if "%" in text)


def _shows(text: str, number: float) -> bool:
    """Whether a text is the number, rounded, in any locale. A last group of three digits may be thousands."""
    groups = _DIGITS.findall(text)
    if not groups:
        return False
    decimals = [0] if len(groups) == 1 else [0, 3] if len(groups[-1]) == 3 else [len(groups[-1])]
    return any(abs(abs(number) * 10.0**places - float("".join(groups))) < 1 for places in decimals if places < 100)
