"""A tab that runners type rows into, with a column for each field and one more that says what is wrong."""

from collections.abc import Callable, Sequence
from functools import cached_property

from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.capacity import check_names
from jeongsan.calculator.battle.cells import ROW, CellGraph, FormulaGrid
from jeongsan.calculator.battle.expressions import (
    EMPTY,
    directory,
    entry,
    joined,
    key_of,
    literal,
    look_up,
    sentence,
    when,
)
from jeongsan.calculator.battle.plan import Values
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, DecimalNumber, Field, Flag, Number, Words
from jeongsan.engine.telling.plain import title_of
from jeongsan.formula import Formula
from jeongsan.sheet import (
    Area,
    Check,
    Column,
    Dropdown,
    Highlight,
    Sheet,
    Style,
    WholeNumber,
    column_letter,
    styles,
    tab_prefix,
    text_width,
)
from jeongsan.wording import Language, Term, Text, say

HEADER = 2
PHONE_WIDTH = 52  # in digits
_ROW_HEIGHT, _NAME_WIDTH = 35, 14  # a name can take two lines, of seven Hangul each
_MOST_WITH_DECIMALS = 10_000_000  # so that its hundredths fit in the state
_FLAGS = ("X", "no", "false", "0", "아니오"), ("O", "yes", "true", "1", "예")


def typed_in(tab: str, column: int, last: int) -> str:
    """The text of an input cell. It is found by position between two locked columns, so cutting it breaks nothing."""
    return f'IFERROR(TRIM(INDEX({tab_prefix(tab)}A{ROW}:{column_letter(last)}{ROW},{column})),"?")'


def displaced(graph: CellGraph, grid: FormulaGrid, tab: str, last: int) -> str:
    """A cell that is nonzero once a tab's rows or columns have been inserted, deleted or moved.

    The hidden tabs would then no longer line up with it. `last` is the locked column after the inputs.
    """
    marker = f"{tab_prefix(tab)}{column_letter(last)}{ROW}"
    each = grid.kept(f"IFERROR(ABS(ROW({marker})-ROW())+ABS(COLUMN({marker})-{last}),1)", always=True)
    return graph.once.cell(f"SUM({grid.column(each)})")


def read_field(
    graph: CellGraph, grid: FormulaGrid, language: Language, field: Field, text: str, check: Callable[[str, Text], None]
) -> str | None:
    """The number that an input's text stands for, if its kind has one. `check` is told what can be wrong with it."""
    kind, title = field.kind, title_of(field.key, language)
    default = None if field.required else field.read("")
    if field.required:
        check(f'{text}=""', wording.NEEDED(title=title))
    if isinstance(kind, DecimalNumber):
        return _hundredths(grid, field, kind, title, text, check)
    if isinstance(kind, Number):
        value = grid.cell(f"IFERROR(INT(VALUE({text})),0)")
        wrong = f'AND({text}<>"",OR({value}&""<>{text},{value}<{kind.low},{value}>{kind.high}))'
        check(wrong, wording.WHOLE_NUMBER(title=title, low=f"{kind.low:,}", high=f"{kind.high:,}"))
        return grid.cell(when(f'{text}=""', str(default or 0), value))
    if isinstance(kind, Choice):
        names = [(name, place) for place, option in enumerate(kind.options, 1) for name in option.spellings]
        blank = kind.options.index(default) + 1 if default else 0
    elif isinstance(kind, Flag):
        names, blank = [(name, value) for value, each in enumerate(_FLAGS) for name in each], int(bool(default))
    else:
        return None
    known = graph.once.cell(directory(names))
    value = grid.cell(when(f'{text}=""', str(blank), look_up(known, grid.cell(key_of(text)))))
    check(f"{value}<0", wording.FROM_THE_LIST(title=title))
    return value


def _hundredths(
    grid: FormulaGrid, field: Field, kind: DecimalNumber, title: str, text: str, check: Callable[[str, Text], None]
) -> str:
    """A number with decimals is read in hundredths, so that formulas stay in whole numbers."""
    low, high = (min(max(end, -_MOST_WITH_DECIMALS), _MOST_WITH_DECIMALS) for end in (kind.low, kind.high))
    value = grid.cell(f"IFERROR(ROUND(VALUE({text})*{kind.SCALE},0),0)")
    typed = grid.cell(f"{value}/{kind.SCALE}")
    wrong = f'AND({text}<>"",OR({typed}&""<>{text},{typed}<{low},{typed}>{high}))'
    check(wrong, wording.DECIMAL_NUMBER(title=title, low=f"{low:,}", high=f"{high:,}"))
    return grid.cell(when(f'{text}=""', str((0 if field.required else field.read("") or 0) * kind.SCALE), value))


class InputTable:
    """`text` has each column's text, and `numbers` its number. A choice is its place from 1, or 0 if blank."""

    top = HEADER + 1  # the first row that is typed in

    def __init__(
        self, graph: CellGraph, language: Language, title: Term, fields: Sequence[Field], rows: int, hint: str
    ) -> None:
        self.graph, self.language, self.title = graph, language, title
        self.fields = {str(field.key): field for field in fields}
        self.sheet = Sheet(title.say(language), styles.BLUE)
        self.grid = graph.grid(self.top, rows)
        self.rows = range(self.top, self.top + rows)
        self.columns = {key: column for column, key in enumerate(self.fields, 2)}
        self._end = len(fields) + 2
        self._hint = hint
        self._checks: list[tuple[str, str]] = []
        self.text = self._texts()
        self.filled = self.grid.cell(f'IF({joined(self.text.values())}="",0,1)')
        self.numbers = {key: value for key, field in self.fields.items() if (value := self._read(field))}

    def _texts(self) -> dict[str, str]:
        return {key: self.grid.cell(typed_in(self.sheet.name, n, self._end)) for key, n in self.columns.items()}

    def key(self, column: str) -> str:
        return self.grid.cell(key_of(self.text[column]))

    def directory(self, key: str) -> str:
        """A directory that gives, for each value of the formula `key`, the first row that has it."""
        each = self.grid.cell(when(f'{key}=""', EMPTY, entry(key, self.grid.index)))
        return self.graph.once.all_joined([self.grid.at(each, n) for n in range(1, self.grid.rows + 1)])

    def value(self, name: str, fetch: Callable[[str], str] = str) -> str | None:
        """A column, as a formula reads it. `fetch` gives a cell of this tab's rows as the reader sees it.

        A choice is its place among the options, from 0, and `column.option` is whether it is that one.
        """
        key, _, option = name.partition(".")
        if key not in self.numbers:
            return None
        kind, held = self.fields[key].kind, fetch(self.numbers[key])
        if not isinstance(kind, Choice):
            return held
        return f"IF({held}={kind.options.index(kind.read(option)) + 1},1,0)" if option else f"MAX(0,{held}-1)"

    def check(self, wrong: str, text: Text) -> None:
        self._checks.append((wrong, literal(text.say(self.language))))

    def check_unique(self, column: str) -> None:
        key = self.key(column)
        self.check(f"{look_up(self.directory(key), key)}<>{self.grid.index}", wording.REPEATED)

    def _read(self, field: Field) -> str | None:
        return read_field(self.graph, self.grid, self.language, field, self.text[field.key], self.check)

    @cached_property
    def problem(self) -> str:
        """What is wrong with each row. Don't read it until every check has been added."""
        problem = EMPTY
        for wrong, text in reversed(self._checks):
            problem = self.grid.cell(when(wrong, text, problem))
        return self.grid.kept(when(self.filled, problem, EMPTY))

    def finish(
        self, table_rows: Sequence[Values], result: str = EMPTY, width: int = 44, style: Style = styles.BODY
    ) -> str:
        """Lays the tab out. Returns a cell that has its first problem as a sentence, or is empty."""
        sheet, problem = self.sheet, self.problem
        self._lay_out(table_rows)
        span, used = 0, 0.0
        while span < len(self.columns) and (used := used + sheet.columns[span + 2].width) <= PHONE_WIDTH:
            span += 1
        sheet.paragraph(1, self._hint, styles.HINT, max(span, 1), left=2)
        self.add_column(wording.CHECK, when(f'{problem}=""', result, f'"⚠ "&{problem}'), width, style)
        area = Area(self.rows[0], self._end + 1, self.rows[-1], self._end + 1)
        first_cell = f"{column_letter(area.left)}{area.top}"
        sheet.highlights.append(Highlight(area, f'LEFT({first_cell},1)="⚠"', styles.PALE_RED, styles.RED))
        return self._first_problem()

    def _first_problem(self) -> str:
        grid, once, problem = self.grid, self.graph.once, self.problem
        first = once.cell(f"MIN({grid.column(when(f'{problem}={EMPTY}', '9999', grid.index))})")
        fields = {"row": f"({first}+{self.top - 1})", "problem": f"INDEX({grid.column(problem)},{first})"}
        in_a_row = when(f"{first}=9999", EMPTY, sentence(wording.ON_TAB(tab=self.title), self.language, fields))
        moved = literal(wording.DISPLACED(tab=self.title).say(self.language))
        return once.cell(when(displaced(self.graph, grid, self.sheet.name, self._end), moved, in_a_row))

    def add_column(self, title: Text, formula: str, width: int = 44, style: Style = styles.BODY) -> None:
        column = max(self.sheet.columns) + 1
        self.sheet.columns[column] = Column(width)
        self.sheet.put(HEADER, column, title.say(self.language), styles.HEADER)
        self.graph.show(self.sheet, self.rows, column, self.grid.cell(formula), style)

    def _lay_out(self, table_rows: Sequence[Values]) -> None:
        sheet, language = self.sheet, self.language
        check_names(self.title, (say(table_row.get(terms.NAME), language) for table_row in table_rows))
        sheet.protected, sheet.gridlines, sheet.frozen = True, False, (HEADER, 0)
        sheet.columns = dict.fromkeys((1, self._end), Column(hidden=True))
        sheet.heights = {HEADER: 22} | dict.fromkeys(self.rows, _ROW_HEIGHT)
        for key, column in self.columns.items():
            field = self.fields[key]
            title, rule = title_of(field.key, language), self._rule(field)
            cells = [self._written(field, table_row.get(key)) for table_row in table_rows]
            sheet.columns[column] = Column(self._width(field, cells))
            sheet.put(HEADER, column, title, styles.HEADER)
            style = styles.INPUT._replace(format=None if isinstance(field.kind, Number) else "@", wrap=True)
            for row, cell in zip(self.rows, cells + [None] * len(self.rows), strict=False):
                sheet.put(row, column, cell, style)
                sheet.fit(row, str(cell or ""), sheet.columns[column].width)
            sheet.checks.append(
                Check(Area(self.rows[0], column, self.rows[-1], column), rule, tip=say(field.help, language))
            )

    def _width(self, field: Field, cells: Sequence[object]) -> float:
        rule = self._rule(field)
        options = rule.options if isinstance(rule, Dropdown) else ()
        widest = max(text_width(str(each or "")) for each in (title_of(field.key, self.language), *cells, *options))
        least = _NAME_WIDTH if field.key == terms.NAME else 6 if rule or isinstance(field.kind, Number) else 12
        return min(max(widest + 2, least), 30)

    def _rule(self, field: Field) -> Dropdown | WholeNumber | None:
        match field.kind:
            case DecimalNumber():
                return None
            case Number(low=low, high=high):
                return WholeNumber(low, high)
            case Choice(options=options):
                return Dropdown([option.say(self.language) for option in options])
            case Flag() as flag:
                return Dropdown([flag.write(each, self.language) for each in (True, False)])
        return None

    def _written(self, field: Field, value: object) -> object:
        """A value as a runner would type it."""
        if value is None or (
            isinstance(field.kind, Flag) and not field.required and bool(value) == bool(field.read(""))
        ):
            return None
        if isinstance(value, Formula):
            return value.spelt(self.language)
        return say(value, self.language) if isinstance(field.kind, Words) else field.kind.write(value, self.language)
