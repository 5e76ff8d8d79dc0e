"""Using a quick tab as a runner does. What is typed is `{(key, side): text}`, where dice have the side None."""

from copy import copy
from importlib import import_module
from typing import NamedTuple

import formualizer
from openpyxl import load_workbook

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import add_quick
from jeongsan.systems.gauge.calculator.quick import QuickBlow
from jeongsan.workbook.writer import file_of
from tests.support.spreadsheets import convert

ATTACK_DICE, DEFENCE_DICE, DAMAGE_DICE = (("attack dice", None), ("defence dice", None), ("damage dice", None))


class Screen(NamedTuple):
    tiles: list
    status: str
    why: str
    lines: list
    beside: dict  # what the grey cell beside each input says


class QuickRunner:
    def __init__(self, campaign, language="en", with_roster=False):
        book, system = Calculator(campaign, language, with_roster), str(campaign.system.key)
        tab = (
            QuickBlow(book).tab
            if system == "gauge"
            else import_module(f"jeongsan.systems.{system}.quick").quick_tab(book)
        )
        self.layout, self._engine = add_quick(tab), None
        self.sheet, self.places = self.layout.sheet, self.layout.places
        self.hidden = book.hidden
        self.inputs = [(each.key, each.side) for each in self.layout.inputs]

    def only_asked(self, typed):
        return {key: text for key, text in typed.items() if key in self.inputs}

    def cells(self, typed):
        """Every input's text, by its place."""
        assert set(typed) <= set(self.inputs), set(typed) - set(self.inputs)
        return {self.places[key]: None if typed.get(key) in (None, "") else str(typed[key]) for key in self.inputs}

    def screen(self, value_at):
        def read(name):
            value = value_at(*self.places[name]) if name in self.places else None
            return "" if value is None else int(value) if isinstance(value, float) and value % 1 == 0 else value

        lines = [read(name) for name in self.places if isinstance(name, str) and name.startswith("line")]
        beside = {key: read((*key, "beside")) for key in self.inputs}
        return Screen([read(f"tile {n}") for n in (1, 2, 3)], read("status"), read("why"), lines, beside)

    def formualizer(self, typed):
        self._engine = self._engine or formualizer.load_workbook_bytes(file_of([self.sheet]))
        for place, text in self.cells(typed).items():
            self._engine.set_value(self.sheet.name, *place, text)
        self._engine.evaluate_all()
        return self.screen(lambda *place: self._engine.get_value(self.sheet.name, *place))

    def filled(self, typed, name=None):
        """A copy of the tab, which refers to no other, with something typed."""
        sheet = copy(self.sheet)
        sheet.name, sheet.cells = name or sheet.name, dict(sheet.cells)
        for place, text in self.cells(typed).items():
            sheet.cells[place] = sheet.cells[place]._replace(value=text)
        return sheet


def in_libreoffice(cases, folder):
    """The screen of each (runner, typed), from one workbook. No cell of it may be an error."""
    sheets = [runner.filled(typed, f"case{number}") for number, (runner, typed) in enumerate(cases)]
    for sheet in sheets:  # these only take time
        sheet.checks, sheet.highlights, sheet.merges = [], [], []
        sheet.cells = {place: cell for place, cell in sheet.cells.items() if cell.value is not None}
    (path := folder / "cases.xlsx").write_bytes(file_of(sheets))
    book = load_workbook(convert([path], folder / "calculated")[0], data_only=True)
    assert [(tab.title, cell.coordinate) for tab in book for row in tab for cell in row if cell.data_type == "e"] == []
    return [
        runner.screen(lambda *place, tab=tab: tab.cell(*place).value)
        for (runner, _), tab in zip(cases, book, strict=True)
    ]
