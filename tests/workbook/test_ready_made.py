"""The calculators in `templates/`, which `python -m tools.refresh` writes."""

import re

import pytest
from openpyxl import load_workbook

from jeongsan.sheet import Computed
from jeongsan.systems import NAMES
from jeongsan.tables.cells import ERRORS
from jeongsan.wording import LANGUAGES
from tools.refresh import fingerprint, ready_made, ready_made_sheets

# Each is in Excel 2016, Google Sheets and LibreOffice.
PORTABLE = set(
    "ABS AND BITAND BITOR CHAR CHOOSE COLUMN COUNT COUNTIF FIND GCD IF IFERROR INDEX INT ISNUMBER LARGE LEFT LEN LOG "
    "LOWER MAX MID MIN MOD NA NOT OR REPLACE REPT RIGHT ROUND ROW SMALL SUBSTITUTE SUM SUMIF SUMPRODUCT TEXT TRIM "
    "TRUNC UNICODE VALUE".split()
)
QUOTED = re.compile(r'"(?:[^"]|"")*"|\'[^\']*\'')


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", NAMES.options)
def test_a_ready_made_calculator_is_up_to_date_and_portable(system, language):
    sheets, book = (
        ready_made_sheets(system, language),
        load_workbook(ready_made(system, language), True, data_only=True),
    )
    assert book.properties.identifier == fingerprint(sheets), "run: python -m tools.refresh"

    formulas = (cell.value for sheet in sheets for cell in sheet.cells.values() if isinstance(cell.value, Computed))
    assert sum(len(each.formula) for each in formulas) <= 8_000_000  # which a phone must read, shared ones expanded

    for sheet in sheets:
        assert sheet.protected
        for formula in {
            cell.value.formula
            for (row, _), cell in sheet.cells.items()
            if row < 200 and isinstance(cell.value, Computed)
        }:
            bare = QUOTED.sub("", formula)
            assert set(re.findall(r"([A-Z][A-Z.]+)\(", bare)) <= PORTABLE
            assert len(formula) < 8192 and "{" not in bare
        assert all(cell.style.locked for cell in sheet.cells.values() if isinstance(cell.value, Computed))

    # LibreOffice passes an edit on through a shared formula only if its stored result is a number.
    for sheet in (each for each in sheets if each.hidden and each.filled_down):
        top = sheet.filled_down[0].top
        [results] = book[sheet.name].iter_rows(top, top, 1, values_only=True)
        assert {type(results[area.left - 1]) for area in sheet.filled_down} == {int}

    # A preview shows stored results: the first tab's are all there, and none is an error or a warning.
    first, stored = sheets[0], list(book.worksheets[0].iter_rows(min_row=1, min_col=1, values_only=True))
    shown = [
        stored[row - 1][column - 1]
        for (row, column), cell in first.cells.items()
        if isinstance(cell.value, Computed) and not first.columns[column].hidden
    ]
    assert any(shown) and not any(str(value) in ERRORS or "⚠" in str(value) for value in shown)
