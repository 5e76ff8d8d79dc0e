"""The roster's and skills' kind of table, laid out for a phone: narrow columns, with the names and any mistake pinned.

An example is never put in the cells that are typed in, where part of it could be left behind unseen. It has locked rows
of its own, and stands in for the table only while that is wholly empty.
"""

from collections.abc import Sequence

from jeongsan.calculator.battle.cells import CellGraph
from jeongsan.calculator.battle.expressions import EMPTY, joined, literal, when
from jeongsan.calculator.battle.plan import Values
from jeongsan.calculator.battle.table import HEADER, PHONE_WIDTH, InputTable
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number
from jeongsan.engine.telling.plain import title_of
from jeongsan.sheet import Area, Column, Highlight, Style, column_letter, styles, text_width
from jeongsan.wording import Language, Term

_NAME = 2  # its column
_WORDS_WIDTH, _LEAST_WIDTH, _MOST_WIDTH = 10, 5, 16
_NARROW_WORDS_WIDTH, _NARROW_WIDTH = 8, 4
_ROW_HEIGHT, _EXAMPLE_HEIGHT, _TURNED_HEIGHT = 28, 16, 64
_SIZE = 9
_EXAMPLE = styles.LABEL._replace(colour=styles.GREY, size=_SIZE, align="center")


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
        self._examples, self.top = examples, HEADER + 1 + len(examples)
        super().__init__(graph, language, title, fields, rows, hint)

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

    def _width(self, field: Field, cells: Sequence[object]) -> float:
        """A title may take two lines, and so may a name."""
        words = title_of(field.key, self.language).split()
        if isinstance(field.kind, Choice):
            words += [option.say(self.language) for option in field.kind.options]
        elif not isinstance(field.kind, Number | Flag):
            words += [" " * (_WORDS_WIDTH - 1), *(word for cell in cells for word in str(cell or "").split())]
        return min(max(max(map(text_width, words)) + 1, _LEAST_WIDTH), _MOST_WIDTH)

    def close(self, table_rows: Sequence[Values]) -> str:
        """Lays the tab out. Returns a cell that has its first problem as a sentence, or is empty."""
        sheet, problem = self.sheet, self._first_problem()
        self._lay_out(table_rows)
        needed = max(column for key, column in self.columns.items() if self.fields[key].required)
        if is_crowded := self._width_of(_NAME, needed + 1 - _NAME) > PHONE_WIDTH:
            self._narrow()
        if (spare := PHONE_WIDTH - 1 - self._width_of(_NAME, len(self.columns))) > 0:
            for column in self.columns.values():
                sheet.columns[column] = Column(sheet.columns[column].width + spare / len(self.columns))
        sheet.frozen = (HEADER, _NAME)
        sheet.heights = dict.fromkeys([HEADER, *self.rows], _ROW_HEIGHT)
        for (row, column), cell in sheet.cells.items():
            sheet.cells[row, column] = cell._replace(style=cell.style._replace(size=_SIZE))
            sheet.fit(row, str(cell.value or ""), sheet.columns[column].width + 1, _SIZE)
        if is_crowded:
            sheet.heights[HEADER] = _TURNED_HEIGHT
        for key, column in self.columns.items():
            for row, text in enumerate(self._example_texts(key), HEADER + 1):
                sheet.put(row, column, text, _EXAMPLE)
                sheet.heights[row] = _EXAMPLE_HEIGHT
        self._pin(problem)
        self._mark_mistakes()
        return problem

    def _narrow(self) -> None:
        """Turns the titles of numbers and choices on their side, so that the needed columns fit one screen."""
        sheet = self.sheet
        for key, column in self.columns.items():
            kind, (title, style) = self.fields[key].kind, sheet.cells[HEADER, column]
            if isinstance(kind, Number | Flag | Choice):
                sheet.put(HEADER, column, title, style._replace(turned=True))
            if not isinstance(kind, Choice):
                words = " ".join(str(sheet.cells[row, column].value or "") for row in self.rows).split()
                least = _NARROW_WIDTH if isinstance(kind, Number | Flag) else _NARROW_WORDS_WIDTH
                sheet.columns[column] = Column(min(max([least, *(text_width(w) + 1 for w in words)]), _MOST_WIDTH))

    def _pin(self, problem: str) -> None:
        """Puts the first problem, or else the hint, beside the names. Google Sheets can't freeze half a merged cell."""
        sheet, span = self.sheet, 1
        while _NAME + span + 1 < self._end and self._width_of(_NAME, span + 2) <= PHONE_WIDTH:
            span += 1
        sheet.put(1, _NAME, self.title.say(self.language), styles.HEADING._replace(align="center"))
        shown = when(f'{problem}=""', literal(self._hint), problem)
        self.graph.show(sheet, [1], _NAME + 1, shown, styles.HINT._replace(size=_SIZE), span)
        sheet.fit(1, self._hint, self._width_of(_NAME + 1, span), _SIZE)
        area, first = Area(1, _NAME + 1, 1, _NAME + span), f"${column_letter(_NAME + 1)}$1"
        sheet.highlights.append(Highlight(area, f'LEFT({first},1)="⚠"', styles.PALE_RED, styles.RED))

    def _width_of(self, left: int, span: int) -> float:
        return sum(self.sheet.columns[left + each].width for each in range(span))

    def _mark_mistakes(self) -> None:
        """Colours the name in a wrong row, and each of its blank cells that must be filled in."""
        sheet, top, bottom, problems = self.sheet, self.rows[0], self.rows[-1], self._end + 1
        sheet.columns[problems] = Column(hidden=True)  # a highlight can read only its own tab, in Google Sheets
        self.graph.show(sheet, self.rows, problems, self.problem, Style())
        is_wrong = f'${column_letter(problems)}{top}<>""'
        for key, column in self.columns.items():
            if column == _NAME or self.fields[key].required:
                test = is_wrong if column == _NAME else f'AND({is_wrong},{column_letter(column)}{top}="")'
                sheet.highlights.append(Highlight(Area(top, column, bottom, column), test, styles.PALE_RED, styles.RED))
