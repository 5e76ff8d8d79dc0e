"""The base of every list: named formulas, and sentences made of them.

A formula may use the campaign's settings and steps, the tool's inputs and what it `let`s, and also `INPUT.typed`,
`VARIANT.name`, `row`, `before.name`, `ENTRIES.n3.name` (of row 3) and `ENTRIES.sum.name`.
"""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cached_property

from jeongsan.battle.combat import Filling, NameOf, Say, Source
from jeongsan.calculator.battle.cells import CellGraph, FormulaGrid
from jeongsan.calculator.battle.expressions import EMPTY, joined, literal, sentence, when
from jeongsan.calculator.battle.scope import Scope
from jeongsan.calculator.book import Calculator
from jeongsan.formula import Formula
from jeongsan.formula.built_in import parsed
from jeongsan.sheet import Sheet, Style, styles
from jeongsan.wording import Text

WIDTH = 51  # characters, which is 360 pixels, and leaves 30 of a phone's 390 for the row numbers
TEXT = Style(size=9, wrap=True, border=styles.LINE, align="left")
SayIf = tuple[Source, Say]  # a sentence that is said when the formula holds


def name_at(entries: str, row: str) -> NameOf:
    """The name in a row of some `Entries`."""
    return NameOf(f"{entries}:{row}")


class Toolbox:
    """All the tabs of one calculator, by name."""

    def __init__(self, book: Calculator) -> None:
        self.book, self.graph = book, CellGraph()
        self.tools: dict[str, Tool] = {}

    def finish(self, *order: str) -> None:
        """Adds the tabs to the calculator, with those in `order` first."""
        sheets = [self.tools[name].sheet for name in dict.fromkeys([*order, *self.tools])]
        self.book.tabs += [*sheets, *self.graph.write()]


class Tool:
    sheet: Sheet

    def __init__(self, box: Toolbox, name: str, grid: FormulaGrid) -> None:
        box.tools[name] = self
        self.box, self.grid, self.language = box, grid, box.book.language
        self.cells: dict[str, str] = {}
        self.names: dict[str, str] = {}  # texts, for `NameOf`
        self._steps: dict[str, Formula] = {}
        self._tables: dict[str, tuple[Sequence[int], Source]] = {}
        self._variants: dict[str, Scope] = {}

    def let(self, **formulas: object) -> None:
        """Defines named formulas."""
        self._steps |= {name: parsed(str(source)) for name, source in formulas.items()}

    def look_up(self, name: str, table: Sequence[int], place: Source) -> None:
        """Defines `name` as the table's entry at `place`, counted from 0."""
        self._tables[name] = table, place

    def variant(self, name: str, **formulas: object) -> None:
        """Defines `name.x` as what any `x` would be with these formulas in place of the usual ones."""
        self._variants[name] = self._scope({key: parsed(str(source)) for key, source in formulas.items()})

    @cached_property
    def scope(self) -> Scope:
        return self._scope({})

    def _scope(self, changed: dict[str, Formula]) -> Scope:
        own = ChainMap(changed, self._steps)
        rules = ChainMap(own, self.box.book.settings)

        def find(name: str) -> str | None:
            if name in self._tables:
                table, place = self._tables[name]
                return f"CHOOSE({scope.number(place)}+1,{','.join(map(str, table))})"
            return None if name in own else self.find(name)

        scope = Scope(self.grid, rules, find)
        return scope

    def find(self, name: str) -> str | None:
        head, _, rest = name.partition(".")
        if name in self.cells or name.endswith("()"):
            return self.cells.get(name)
        if rest and head in self._variants:
            return self._variants[head][rest]
        if rest and head in self.box.tools:
            other, (row, _, key) = self.box.tools[head], rest.partition(".")
            cell = other.scope[key]
            return f"SUM({other.grid.column(cell)})" if row == "sum" else other.grid.at(cell, int(row[1:]))
        return None

    def fetched(self, cell: str, row: str, absent: str = "0") -> str:
        """One of its cells, in the row whose number a formula gives."""
        return when(f"{row}>0", f"INDEX({self.grid.column(cell)},{row})", absent)

    def says(self, lines: Sequence[SayIf], between: str = " ") -> str:
        said = (
            self.grid.cell(when(self.scope.test(test), f"{literal(between)}&{self._said(say.text, say.fields)}", EMPTY))
            for test, say in lines
        )
        return self.grid.cell(f"MID({joined(said)},{len(between) + 1},9999)")

    def _said(self, text: Text, fields: Mapping[str, Filling]) -> str:
        return sentence(text, self.language, {key: self.grid.cell(self._filled(each)) for key, each in fields.items()})

    def _filled(self, filling: Filling) -> str:
        if isinstance(filling, NameOf):
            entries, row = filling.whom.split(":")
            other = self.box.tools[entries]
            return other.fetched(other.names["name"], self.scope.number(row), EMPTY)
        return self.scope.number(str(filling))

    def shown(self, value: str | Sequence[SayIf], only_if: Source, out_of: int = 0, between: str = " ") -> str:
        """A cell that shows a number, its share `out_of` another, or some sentences.

        An error is shown as a blank, since an edited formula may divide by an input that is still empty.
        """
        cell = self.scope.number(value) if isinstance(value, str) else self.says(value, between)
        return self.grid.cell(
            f'IFERROR({when(self.scope.test(only_if), f"{cell}/{out_of}" if out_of else cell, EMPTY)},"")'
        )


def style_of(value: object, out_of: int) -> Style:
    return styles.OUTPUT._replace(format="0.00%" if out_of else None) if isinstance(value, str) else TEXT
