"""A tab that runners type rows into, with a column for each field, and formulas for what is wrong with each row."""

from collections.abc import Callable, Iterable, Sequence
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
    Sheet,
    WholeNumber,
    column_letter,
    styles,
    tab_prefix,
)
from jeongsan.wording import Language, Term, Text, say

HEADER = 2
SIZE = 9  # of the type
MOST_WITH_DECIMALS = 10_000_000  # so that its hundredths are within the limit on any number
NO_AND_YES = Term("no", "X", "0", "false", "아니오"), Term("yes", "O", "1", "true", "예")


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
        names = [(name, value) for value, each in enumerate(NO_AND_YES) for name in each.spellings]
        blank = int(bool(default))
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
    low, high = (min(max(end, -MOST_WITH_DECIMALS), MOST_WITH_DECIMALS) for end in (kind.low, kind.high))
    value = grid.cell(f"IFERROR(ROUND(VALUE({text})*{kind.SCALE},0),0)")
    typed = grid.cell(f"{value}/{kind.SCALE}")
    wrong = f'AND({text}<>"",OR({typed}&""<>{text},{typed}<{low},{typed}>{high}))'
    check(wrong, wording.DECIMAL_NUMBER(title=title, low=f"{low:,}", high=f"{high:,}"))
    return grid.cell(when(f'{text}=""', str((0 if field.required else field.read("") or 0) * kind.SCALE), value))


class InputTable:
    """`text` has each column's text, and `numbers` its number. A choice is its place from 1, or 0 if blank."""

    top = HEADER + 1  # the first row that is typed in

    def __init__(self, graph: CellGraph, language: Language, title: Term, fields: Sequence[Field], rows: int) -> None:
        self.graph, self.language, self.title = graph, language, title
        self.fields = {str(field.key): field for field in fields}
        self.sheet = Sheet(title.say(language), styles.BLUE)
        self.grid = graph.grid(self.top, rows)
        self.rows = range(self.top, self.top + rows)
        self.columns = {key: column for column, key in enumerate(self.fields, 2)}
        self.end = len(fields) + 2  # the locked column after the inputs
        self._checks: list[tuple[str, str]] = []
        self.text = self._texts()
        self.filled = self.grid.cell(f'IF({joined(self.text.values())}="",0,1)')
        self.numbers = {key: value for key, field in self.fields.items() if (value := self._read(field))}

    def _texts(self) -> dict[str, str]:
        return {key: self.grid.cell(typed_in(self.sheet.name, n, self.end)) for key, n in self.columns.items()}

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

    def lay_out(self, table_rows: Sequence[Values], widths: Iterable[float]) -> None:
        """Writes the header, and the yellow cells with `table_rows` in them. Row 1 and the heights are the caller's."""
        sheet, language = self.sheet, self.language
        check_names(self.title, (say(table_row.get(terms.NAME), language) for table_row in table_rows))
        sheet.protected, sheet.gridlines, sheet.frozen = True, False, (HEADER, 0)
        sheet.columns = dict.fromkeys((1, self.end), Column(hidden=True))
        for (key, column), width in zip(self.columns.items(), widths, strict=True):
            field = self.fields[key]
            title, rule = title_of(field.key, language), self._rule(field)
            cells = [self._written(field, table_row.get(key)) for table_row in table_rows]
            sheet.columns[column] = Column(width)
            sheet.put(HEADER, column, title, styles.HEADER._replace(size=SIZE))
            style = styles.INPUT._replace(size=SIZE, format=None if isinstance(field.kind, Number) else "@", wrap=True)
            for row, cell in zip(self.rows, cells + [None] * len(self.rows), strict=False):
                sheet.put(row, column, cell, style)
            sheet.checks.append(
                Check(Area(self.rows[0], column, self.rows[-1], column), rule, tip=say(field.help, language))
            )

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
