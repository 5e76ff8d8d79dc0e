"""Tabs of rows that all have the same formulas: `Entries` are typed in, and a `View` is only read."""

from collections.abc import Sequence

from jeongsan.battle.combat import Source
from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.expressions import NEW_LINE, joined, literal, when
from jeongsan.calculator.battle.plan import Values
from jeongsan.calculator.battle.table import HEADER, SIZE, InputTable
from jeongsan.calculator.tools.tool import TEXT, WIDTH, SayIf, Tool, Toolbox, style_of
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.sheet import Area, Column, Highlight, Sheet, column_letter, styles
from jeongsan.wording import Term, Text


class Entries(Tool):
    """Typed rows. A choice is its place from 1, and `ok` is whether a row is filled in with nothing wrong."""

    def __init__(self, box: Toolbox, name: str, title: Term, hint: Text, fields: Sequence[Field], rows: int) -> None:
        self._hint = hint.say(box.book.language)
        self.table = table = InputTable(box.graph, box.book.language, title, fields, rows)
        super().__init__(box, name, table.grid)
        self.sheet, self.names["name"] = table.sheet, table.text[terms.NAME]
        self.cells = table.numbers | {f"{key}.typed": self.grid.flag(f'{text}<>""') for key, text in table.text.items()}
        self.cells |= {"row": self.grid.index, "filled": table.filled}
        self.cells["ok"] = self.grid.flag(f'AND({table.filled},{table.problem}="")')

    def close(self, table_rows: Sequence[Values], result: Sequence[SayIf], summary: Sequence[SayIf] = ()) -> None:
        """Lays it out within a phone's width, with `result` beside each right row and `summary` above them all."""
        table, sheet = self.table, self.sheet
        widths = [10, *[6] * (len(table.columns) - 1)]
        table.lay_out(table_rows, widths)
        sheet.heights = {1: 56, HEADER: 30} | dict.fromkeys(table.rows, 48)
        column, show, problem = table.end + 1, self.box.graph.show, table.problem
        sheet.columns[column] = Column(WIDTH - sum(widths))
        sheet.put(HEADER, column, wording.CHECK.say(self.language), styles.HEADER._replace(size=SIZE))
        outcome = self.grid.cell(when(f'{problem}=""', self.shown(result, "ok"), f'"⚠ "&{problem}'))
        show(sheet, table.rows, column, outcome, TEXT)
        area, first = Area(table.rows[0], column, table.rows[-1], column), f"{column_letter(column)}{table.rows[0]}"
        sheet.highlights.append(Highlight(area, f'LEFT({first},1)="⚠"', styles.PALE_RED, styles.RED))
        top = joined([literal(self._hint), *([NEW_LINE, self.grid.at(self.says(summary), 1)] if summary else [])])
        show(sheet, [1], 2, top, TEXT._replace(border=None), span=len(widths) + 2)


class View(Tool):
    """Rows that are only read."""

    def __init__(self, box: Toolbox, name: str, title: Term, hint: Text, rows: int, height: int) -> None:
        super().__init__(box, name, box.graph.grid(HEADER + 1, rows))
        self.sheet = sheet = Sheet(title.say(self.language), styles.GREEN)
        self.rows, self._hint = range(HEADER + 1, HEADER + 1 + rows), hint
        sheet.protected, sheet.gridlines, sheet.frozen = True, False, (HEADER, 0)
        sheet.heights = {HEADER: 30} | dict.fromkeys(self.rows, height)
        self.cells["row"] = self.grid.index

    def carry(self, **formulas: Source) -> None:
        """Numbers that the next row reads as `before.NAME`, and the first as 0. Declare them all at once."""
        kept = {name: self.grid.kept() for name in formulas}
        self.cells |= kept | {f"before.{name}": self.grid.above(cell) for name, cell in kept.items()}
        for name, source in formulas.items():
            self.grid.define(kept[name], self.scope.number(source), "0")

    def column(
        self,
        title: Term | Text,
        width: float,
        value: str | Sequence[SayIf],
        only_if: Source = "1",
        out_of: int = 0,
        between: str = " ",
    ) -> None:
        column = len(self.sheet.columns) + 1
        self.sheet.columns[column] = Column(width)
        self.sheet.put(HEADER, column, title.say(self.language), styles.HEADER._replace(size=9, wrap=True))
        style = style_of(value, out_of)._replace(size=9)
        self.box.graph.show(self.sheet, self.rows, column, self.shown(value, only_if, out_of, between), style)

    def close(self) -> None:
        self.sheet.paragraph(1, self._hint.say(self.language), styles.HINT, len(self.sheet.columns))
