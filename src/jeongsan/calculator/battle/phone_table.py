"""The roster's and skills' kind of table, laid out for a phone: narrow columns, with the names and any mistake pinned.

An example is never put in the cells that are typed in, where part of it could be left behind unseen. It has locked rows
of its own, and stands in for the table only while that is wholly empty.
"""

from collections.abc import Sequence

from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.cells import CellGraph
from jeongsan.calculator.battle.expressions import EMPTY, joined, literal, sentence, when
from jeongsan.calculator.battle.plan import Values
from jeongsan.calculator.battle.table import HEADER, SIZE, InputTable, displaced
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number
from jeongsan.engine.telling.plain import title_of
from jeongsan.sheet import Area, Column, Highlight, Style, column_letter, styles, text_width
from jeongsan.wording import Language, Term

_NAME = 2  # its column
_PHONE_WIDTH, _MOST_WIDTH = 52, 16  # in digits
_WORDS_WIDTH, _LEAST_WIDTH = (10, 8), (5, 4)  # each with level titles, and with turned ones
_ROW_HEIGHT, _EXAMPLE_HEIGHT, _TURNED_HEIGHT = 28, 16, 64
_EXAMPLE = styles.LABEL._replace(colour=styles.GREY, size=SIZE, align="center")


class PhoneTable(InputTable):
    def __init__(
        self,
        graph: CellGraph,
        language: Language,
        title: Term,
        fields: Sequence[Field],
        rows: int,
        hint: str,
        examples: Sequence[Values] = (),
    ) -> None:
        self._hint, self._examples, self.top = hint, examples, HEADER + 1 + len(examples)
        super().__init__(graph, language, title, fields, rows)

    def _texts(self) -> dict[str, str]:
        grid, typed = self.grid, super()._texts()
        if not self._examples:
            return typed
        is_empty = self.graph.once.cell(f"SUM({grid.column(f'LEN({joined(typed.values())})')})=0")
        row = f"MIN({grid.index},{len(self._examples) + 1})"
        for key in typed:
            if any(cells := self._example_texts(key)):
                example = f"CHOOSE({row},{','.join(map(literal, cells))},{EMPTY})"
                typed[key] = grid.cell(when(is_empty, example, typed[key]))
        return typed

    def _example_texts(self, key: str) -> list[str]:
        written = (self._written(self.fields[key], example.get(key)) for example in self._examples)
        return ["" if each is None else str(each) for each in written]

    def close(self, table_rows: Sequence[Values]) -> str:
        """Lays the tab out. Returns a cell that has its first problem as a sentence, or is empty."""
        sheet, problem, fields = self.sheet, self._first_problem(), list(self.fields.values())
        widths = [self._width(field, table_rows, is_turned=False) for field in fields]
        needed = max(place for place, field in enumerate(fields, 1) if field.required)
        if is_crowded := sum(widths[:needed]) > _PHONE_WIDTH:
            widths = [self._width(field, table_rows, is_turned=True) for field in fields]
        spare = max(_PHONE_WIDTH - 1 - sum(widths), 0) / len(widths)
        self.lay_out(table_rows, (width + spare for width in widths))
        sheet.frozen = (HEADER, _NAME)
        sheet.heights = dict.fromkeys([HEADER, *self.rows], _ROW_HEIGHT)
        for (row, column), (value, style) in sheet.cells.items():
            if row == HEADER and is_crowded and isinstance(fields[column - _NAME].kind, Number | Flag | Choice):
                sheet.put(row, column, value, style._replace(turned=True))
                sheet.heights[row] = _TURNED_HEIGHT
            else:
                sheet.fit(row, str(value or ""), sheet.columns[column].width + 1, SIZE)
        for key, column in self.columns.items():
            for row, text in enumerate(self._example_texts(key), HEADER + 1):
                sheet.put(row, column, text, _EXAMPLE)
                sheet.heights[row] = _EXAMPLE_HEIGHT
        self._pin(problem)
        self._mark_mistakes()
        return problem

    def _width(self, field: Field, table_rows: Sequence[Values], is_turned: bool) -> float:
        """Room for the longest word. Where the needed columns wouldn't fit one screen, titles are on their side."""
        texts = [str(self._written(field, table_row.get(field.key)) or "") for table_row in table_rows]
        texts += [] if is_turned else [title_of(field.key, self.language)]
        least = _LEAST_WIDTH if isinstance(field.kind, Number | Flag | Choice) else _WORDS_WIDTH
        if isinstance(field.kind, Choice):
            texts += [option.say(self.language) for option in field.kind.options]
        widths = (text_width(word) + 1 for text in texts for word in text.split())
        return min(max([least[is_turned], *widths]), _MOST_WIDTH)

    def _first_problem(self) -> str:
        grid, once, problem = self.grid, self.graph.once, self.problem
        first = once.cell(f"MIN({grid.column(when(f'{problem}={EMPTY}', '9999', grid.index))})")
        fields = {"row": f"({first}+{self.top - 1})", "problem": f"INDEX({grid.column(problem)},{first})"}
        in_a_row = when(f"{first}=9999", EMPTY, sentence(wording.ON_TAB(tab=self.title), self.language, fields))
        moved = literal(wording.DISPLACED(tab=self.title).say(self.language))
        return once.cell(when(displaced(self.graph, grid, self.sheet.name, self.end), moved, in_a_row))

    def _pin(self, problem: str) -> None:
        """Puts the first problem, or else the hint, beside the names. Google Sheets can't freeze half a merged cell."""
        sheet, span = self.sheet, 1
        while _NAME + span + 1 < self.end and self._width_of(_NAME, span + 2) <= _PHONE_WIDTH:
            span += 1
        sheet.put(1, _NAME, self.title.say(self.language), styles.HEADING._replace(align="center"))
        shown = when(f'{problem}=""', literal(self._hint), problem)
        self.graph.show(sheet, [1], _NAME + 1, shown, styles.HINT._replace(size=SIZE), span)
        sheet.fit(1, self._hint, self._width_of(_NAME + 1, span), SIZE)
        area, first = Area(1, _NAME + 1, 1, _NAME + span), f"${column_letter(_NAME + 1)}$1"
        sheet.highlights.append(Highlight(area, f'LEFT({first},1)="⚠"', styles.PALE_RED, styles.RED))

    def _width_of(self, left: int, span: int) -> float:
        return sum(self.sheet.columns[left + each].width for each in range(span))

    def _mark_mistakes(self) -> None:
        """Colours the name in a wrong row, and each of its blank cells that must be filled in."""
        sheet, top, bottom, problems = self.sheet, self.rows[0], self.rows[-1], self.end + 1
        sheet.columns[problems] = Column(hidden=True)  # a highlight can read only its own tab, in Google Sheets
        self.graph.show(sheet, self.rows, problems, self.problem, Style())
        is_wrong = f'${column_letter(problems)}{top}<>""'
        for key, column in self.columns.items():
            if column == _NAME or self.fields[key].required:
                test = is_wrong if column == _NAME else f'AND({is_wrong},{column_letter(column)}{top}="")'
                sheet.highlights.append(Highlight(Area(top, column, bottom, column), test, styles.PALE_RED, styles.RED))
