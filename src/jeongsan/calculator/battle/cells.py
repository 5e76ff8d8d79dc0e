"""A calculator's hidden formulas, which refer to each other, and the choice of which get a cell of their own.

`FormulaGrid.cell` gives a token to use in other formulas. Equal formulas share a token, and one that nothing uses is
dropped. When the tabs are written, short formulas are put in place of their tokens (`inlining`), as many as it takes to
keep a long grid within its `most_cells` a row.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jeongsan.calculator.battle.capacity import check_formula
from jeongsan.calculator.battle.expressions import EMPTY, joined, when
from jeongsan.calculator.battle.inlining import TOKEN, inlined, used_by
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.sheet import Area, Computed, Sheet, Style, column_letter, tab_prefix

ROW = "\x03"  # stands for the number of the row that a formula is in
_ROW_ABOVE, _INDEX = "\x04", "\x05"
_COLUMNS = 1000  # on one hidden tab. LibreOffice had only 1,024 before version 7.4
_MOST_JOINED = 100  # cells in one run of &. formualizer fails at about 250, and Excel's 8,192 characters at about 690
_WIDEST_ROW = "9999"
_PLAIN = Style()


@dataclass(eq=False)
class _Node:
    grid: "FormulaGrid"
    formula: str
    own_cell: bool = False
    always: bool = False  # it is worked out in an empty row too
    shown: bool = False  # it is written in a visible cell, and not in a hidden one
    start: str = ""  # the formula above its first row
    ratio: Ratio | None = None  # the exact value, of which the formula is the whole part


@dataclass(eq=False)
class FormulaGrid:
    """Formulas that are the same in each of `rows` rows, from row `top`. With no rows, each is there just once."""

    nodes: list[_Node]
    top: int = 0
    rows: int = 0
    most_cells: int | None = None  # in each row. Fewer cells take longer formulas
    filled: str = ""  # a cell that is 0 in an empty row, where the other formulas are then skipped
    tests: dict[str, str] = field(default_factory=dict)  # the test that each flag was made from
    _known: dict[str, str] = field(default_factory=dict)

    def cell(self, formula: str) -> str:
        """A token that stands for a formula. A constant or a token stands for itself."""
        if constant(formula) is not None or formula == EMPTY or TOKEN.fullmatch(formula):
            return formula
        if formula not in self._known:
            self._known[formula] = self._add(_Node(self, formula))
        return self._known[formula]

    def fraction(self, ratio: Ratio) -> str:
        """A token for a number that may have a fraction. It stands for the number rounded down, except to `ratio`."""
        if ratio.bottom == "1":
            return self.cell(ratio.top)
        key = " over ".join(ratio)
        if key not in self._known:
            self._known[key] = self._add(_Node(self, f"INT({ratio.top}/{ratio.bottom})", ratio=ratio))
        return self._known[key]

    def ratio(self, cell: str) -> Ratio:
        """The exact value of a token or a constant."""
        found = TOKEN.fullmatch(cell)
        return (self.nodes[int(found[1])].ratio if found and not found[2] else None) or Ratio(cell)

    def fetched(self, cell: str, fetch: Callable[[str], str]) -> str:
        """A cell of another grid, with any fraction. `fetch` gives the formula that reads a whole number from there."""
        top, bottom = self.ratio(cell)
        return self.fraction(Ratio(self.cell(fetch(top)), bottom if constant(bottom) else self.cell(fetch(bottom))))

    def all_joined(self, texts: Sequence[str]) -> str:
        """Joins any number of texts, in runs that are short enough for a spreadsheet."""
        runs = (texts[start : start + _MOST_JOINED] for start in range(0, len(texts), _MOST_JOINED))
        return self.cell(joined(self.cell(joined(run)) for run in runs))

    def flag(self, test: str) -> str:
        """1 if a test holds, or else 0."""
        flag = self.cell(when(self.cell(test), "1"))
        if constant(flag) is None:
            self.tests[flag] = self.cell(test)
        return flag

    def kept(self, formula: str = "", *, always: bool = False) -> str:
        """A formula with a cell of its own. One that reads itself in the row above is given later, to `define`."""
        return self._add(_Node(self, formula, own_cell=True, always=always))

    def shown(self, formula: str) -> str:
        """A formula that will be written in the cell that shows it, rather than read from a hidden one."""
        return self._add(_Node(self, formula, own_cell=True, shown=True))

    def define(self, token: str, formula: str, start: str) -> None:
        """Gives a `kept` cell its formula, and the `start` value that the first row finds above it."""
        node = self.nodes[_number(token)]
        node.formula, node.start = formula, start

    def above(self, token: str) -> str:
        """Refers to a `kept` cell in the row above."""
        return f"{token[:-1]}^\x02"

    def column(self, formula: str) -> str:
        """The range of a formula's cells."""
        return f"{self._placed(formula)[:-1]}:\x02"

    def at(self, formula: str, index: int) -> str:
        """A formula's cell in one row, counted from 1."""
        return f"{self._placed(formula)[:-1]}@{index}\x02"

    @property
    def index(self) -> str:
        """Stands for the row's place in the grid, from 1."""
        return _INDEX + str(self.top - 1) + _INDEX

    def _placed(self, formula: str) -> str:
        """A token for a formula that is sure to have a cell in this grid."""
        token = self.cell(formula)
        if not token.startswith("\x01") or not token[-2].isdigit() or self.nodes[_number(token)].grid is not self:
            token = self._known.setdefault(f"={formula}", self.kept(formula))
        self.nodes[_number(token)].own_cell = True
        return token

    def _add(self, node: _Node) -> str:
        self.nodes.append(node)
        return f"\x01{len(self.nodes) - 1}\x02"


def _number(token: str) -> int:
    found = TOKEN.fullmatch(token)
    assert found, token
    return int(found[1])


def _mark_filled_down(sheet: Sheet, rows: Sequence[int], column: int, formula: str) -> None:
    """Marks a column of a long grid if its rows all have one formula, so that the file need hold that only once.

    No other grid's are shared. LibreOffice passes no edit on through a shared formula whose stored result is an empty
    text, a truth value or an error, and only the hidden cells of a row that is skipped are sure to be numbers.
    """
    if len(rows) > 1 and _INDEX not in formula:
        sheet.filled_down.append(Area(rows[0], column, rows[-1], column))


class _Shown(NamedTuple):
    sheet: Sheet
    rows: Sequence[int]
    column: int
    formula: str
    style: Style
    span: int


class CellGraph:
    """All of a calculator's grids of formulas, and the visible cells that are worked out from them."""

    def __init__(self) -> None:
        self._nodes: list[_Node] = []
        self._grids: list[FormulaGrid] = []
        self._shown: list[_Shown] = []
        self._places: dict[int, tuple[str, int]] = {}  # each cell's tab and column; for a cell of `once`, its row
        self.once = self.grid(0, 0)  # for formulas that are needed once, and not in each row

    def grid(self, top: int, rows: int, most_cells: int | None = None) -> FormulaGrid:
        self._grids.append(grid := FormulaGrid(self._nodes, top, rows, most_cells))
        return grid

    def show(self, sheet: Sheet, rows: Sequence[int], column: int, formula: str, style: Style, span: int = 1) -> None:
        """Asks for a formula to be shown in a column of a visible tab, once the tabs are written."""
        self._shown.append(_Shown(sheet, rows, column, formula, style, span))

    def place(self, token: str) -> tuple[str, int]:
        """The tab and column of a kept cell, once the tabs are written."""
        return self._places[_number(token)]

    def write(self) -> list[Sheet]:
        """Fills in the visible cells, and returns the hidden tabs."""
        needed = self._needed()
        formulas: dict[int, str] = {}
        tabs: dict[str, Sheet] = {}
        for grid in self._grids:
            own = {number: self._nodes[number] for number in sorted(needed) if self._nodes[number].grid is grid}
            kept = {number for number, node in own.items() if node.own_cell}
            cells = inlined({number: node.formula for number, node in own.items()}, kept, grid.most_cells or len(own))
            formulas |= cells
            for place, number in enumerate(each for each in cells if not self._nodes[each].shown):
                starts_tab = place % _COLUMNS == 0 if grid.rows else place == 0
                if starts_tab:
                    name = f"_{len(tabs) + 1}"
                    tabs[name] = Sheet(name)
                    tabs[name].hidden = tabs[name].protected = True
                self._places[number] = name, (place % _COLUMNS if grid.rows else place) + 1
        for number, (name, place) in self._places.items():
            node, formula = self._nodes[number], formulas[number]
            grid = node.grid
            guarded = f"IF({grid.filled},{formula},0)" if grid.filled and not node.always else formula
            in_row = self._with_addresses(guarded, name)
            if node.start:
                tabs[name].put(grid.top - 1, place, self._with_addresses(node.start, name)(0), _PLAIN)
            for row in range(grid.top, grid.top + grid.rows) or [place]:
                tabs[name].put(row, place if grid.rows else 1, in_row(row), _PLAIN)
            if grid.filled:
                _mark_filled_down(tabs[name], range(grid.top, grid.top + grid.rows), place, guarded)
        for sheet, rows, column, formula, style, span in self._shown:
            inline = TOKEN.fullmatch(formula) and self._nodes[_number(formula)].shown
            written = formulas[_number(formula)] if inline else formula
            in_row = self._with_addresses(written, sheet.name)
            for row in rows:
                sheet.put(row, column, in_row(row), style, span)
            if inline and self._nodes[_number(formula)].grid.filled:
                _mark_filled_down(sheet, rows, column, written)
        return list(tabs.values())

    def _needed(self) -> set[int]:
        """Every formula that a visible cell depends on. One that is read from another grid is given its own cell."""
        needed: set[int] = set()
        waiting: list[tuple[FormulaGrid | None, str]] = [(None, each.formula) for each in self._shown]
        waiting += [(None, grid.filled) for grid in self._grids]
        while waiting:
            grid, formula = waiting.pop()
            for number in used_by(formula):
                node = self._nodes[number]
                node.own_cell |= node.grid is not grid
                if number not in needed:
                    needed.add(number)
                    waiting += [(node.grid, node.formula), (None, node.start)]
        return needed

    def _with_addresses(self, formula: str, on: str) -> Callable[[int], Computed]:
        """Replaces a formula's tokens with addresses, as seen from the tab `on`. The result takes the row."""

        def address(found: re.Match[str]) -> str:
            grid, (tab, place), reach = self._nodes[int(found[1])].grid, self._places[int(found[1])], found[2]
            prefix, letter = "" if tab == on else tab_prefix(tab), column_letter(place)
            if not grid.rows:
                return f"{prefix}$A${place}"
            if reach == ":":
                return f"{prefix}${letter}${grid.top}:${letter}${grid.top + grid.rows - 1}"
            if reach.startswith("@"):
                return f"{prefix}${letter}${grid.top + int(reach[1:]) - 1}"
            return f"{prefix}{letter}{_ROW_ABOVE if reach else ROW}"

        text = TOKEN.sub(address, formula)
        skipped = int(text.split(_INDEX)[1]) if _INDEX in text else 0
        text = text.replace("{", "{{").replace("}", "}}").replace(ROW, "{0}").replace(_ROW_ABOVE, "{1}")
        template = text.replace(f"{_INDEX}{skipped}{_INDEX}", "{2}")
        check_formula(template.format(*[_WIDEST_ROW] * 3))
        return lambda row: Computed(template.format(str(row), str(row - 1), str(row - skipped)))
