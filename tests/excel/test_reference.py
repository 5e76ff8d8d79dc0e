"""Each example in the reference does what it says when typed into a sheet."""

import re

import formualizer

from jeongsan.excel.catalogue import FUNCTIONS
from tests.excel.engine import trimmed, with_functions
from tests.support.campaigns import ROOT

_TABLE = r"\n\n((?:\|.*\n)+)"


def rows_of(markdown):
    header, _, *rows = [line[2:-2].split(" | ") for line in markdown.splitlines()]
    return [[cell.replace("<br>", "\n") for cell in row] for row in (header, *rows)]


def test_every_function_has_an_example_that_works():
    text, engine = (
        (ROOT / "docs/excel.md").read_text(encoding="utf-8"),
        with_functions(formualizer.Workbook()),
    )
    for tab, table in re.findall(rf"Tab `(\w+)`:{_TABLE}", text):
        engine.add_sheet(tab)
        for row, cells in enumerate(rows_of(table), 1):
            for column, cell in enumerate(cells, 1):
                engine.set_value(tab, row, column, cell or None)
    examples = re.findall(rf"`(=(js_\w+)\(.*\))` →(?: `(.*)`|{_TABLE})", text)
    assert [name for _, name, _, _ in examples] == [function.name for function in FUNCTIONS]
    for formula, name, value, table in examples:
        engine.add_sheet(tab := name[-31:])
        engine.set_formula(tab, 1, 1, f"{formula}={value}" if value else formula)
        engine.evaluate_all()
        found = trimmed([engine.get_value(tab, row, column) for column in range(1, 20)] for row in range(1, 9))
        shown = [[f"{cell:g}" if isinstance(cell, float) else cell for cell in row] for row in found]
        assert shown == ([[True]] if value else rows_of(table)), formula
