"""Places a quick tab on a sheet: the form, which fits a phone, and below it a labelled row for every formula."""

from jeongsan import limits
from jeongsan.calculator.battle.capacity import check_formula
from jeongsan.calculator.battle.expressions import EMPTY, all_of, any_of, when
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.cells import BOTTOM, TOKEN, TOP, VALUE, LabelledRow, RowGroup, TabCell
from jeongsan.calculator.quick.inputs import Input
from jeongsan.calculator.quick.tab import QuickTab
from jeongsan.engine.schema import terms
from jeongsan.sheet import (
    Area,
    Check,
    Column,
    Computed,
    Dropdown,
    Highlight,
    Sheet,
    Style,
    column_letter,
    styles,
    tab_prefix,
    text_width,
)
from jeongsan.wording import Text, say

_WIDTHS = (15, 11, 7, 11, 7)  # 51 characters are 360 pixels, which leaves 30 of a phone's 390 for the row numbers
_ACROSS = len(_WIDTHS)
_OF_SIDE = (2, 4)  # the column of each side's inputs. Its grey values are in the next
_TILES = ((1, 1), (2, 2), (4, 2))  # each result's column and span
_STATUS_ROW, _INPUT_HEIGHT, _LINE_HEIGHT = 3, 22, 42
_MOST_ROOMY, _LOW_INPUT_HEIGHT = 10, 18  # with more rows of inputs, each is lower, to stay on one screen
_MOST_EXACT = 10**12  # a numerator or denominator up to this can be multiplied by a small number, and stay exact

_HEADER = styles.HEADER._replace(size=9)
_LABEL = styles.LABEL._replace(size=9)
_INPUT = styles.INPUT._replace(format="@", wrap=True)
_GREY = Style(colour=styles.GREY, size=8, wrap=True, align="center", border=styles.LINE)
_UNUSED = Style(fill=styles.PALE_GREY, border=styles.LINE)
_TEXT = Style(size=9, wrap=True, align="left", border=styles.LINE)
_SMALL = _TEXT._replace(size=8)


class QuickLayout:
    """`places` has the row and column of each input by its key and side, and of `status`, `tile 1`, `line 1`…"""

    def __init__(self, tab: QuickTab) -> None:
        self.tab, self.cells, self.language = tab, tab.cells, tab.book.language
        self.sheet = sheet = Sheet(wording.TITLE.say(self.language), styles.GREEN)
        sheet.protected, sheet.gridlines, sheet.frozen = True, False, (_STATUS_ROW, 0)
        sheet.columns = {column: Column(width) for column, width in enumerate((*_WIDTHS, 11, 11), 1)}
        self.places: dict[object, tuple[int, int]] = {}
        self._addresses: dict[str, str] = {}
        self._formulas: dict[tuple[int, int], str] = {}  # with tokens
        self._dropdowns: list[tuple[Area, Input]] = []
        self._row = 0

        results = [*(tile.formula for tile in tab.tiles), *tab.lines, tab.outcome, *tab.kept, *tab.gaps]
        reached = self.cells.reached_from([*results, *(test for test, _ in tab.mistakes)])
        self.inputs = [each for each in tab.inputs if each.typed in reached]
        self._needed = {each: test for each, test in tab.needed().items() if each in self.inputs}
        self._values, self._fractions = self.cells.add(TabCell(None)), self.cells.add(TabCell(None))
        self.mistake = self._first_mistake()
        self._add_results()
        self._add_sides()
        self._add_dice()
        self._add_lines()
        self.form_rows = self._row
        self._add_rows_below()
        self._write_formulas()

    def address(self, cell: str) -> str:
        """A labelled row's cell, as another tab refers to it."""
        address = self._addresses[cell]
        return f"{tab_prefix(self.sheet.name)}${address[0]}${address[1:]}"

    # What is wrong, and what is missing.

    def _first_mistake(self) -> str:
        sizes = ((self._values, limits.NUMBER), (self._fractions, _MOST_EXACT))
        tests = [f"MAX(MAX({cells}),-MIN({cells}))>{most}" for cells, most in sizes]
        too_large = f"IFERROR({any_of(*tests)},1)", self.cells.words(wording.TOO_LARGE)
        mistakes = [mistake for each in self.inputs for mistake in each.mistakes]
        return self._first_of(wording.FIRST_MISTAKE, [*mistakes, *self.tab.mistakes, too_large])

    def _first_of(self, label: Text, messages: list[tuple[str, str]]) -> str:
        """The cell of the first message whose test holds."""
        first = ""
        for test, text in messages:
            own = when(test, text, EMPTY)
            first = self.cells.plumbing(label, f'IF({first}="",{own},{first})' if first else own)
        return first or EMPTY

    def _missing(self, made: Input) -> tuple[str, str]:
        """The test of whether an input is waited for, and what to say then."""
        test = all_of(f'{made.used}=""', made.when or "1", self._needed.get(made, "0"))
        return made.missing or (test, self.cells.words(wording.FILL_IN(what=made.title)))

    # The form.

    def _next_row(self, height: float) -> int:
        self._row += 1
        self.sheet.heights[self._row] = height
        return self._row

    def _put(self, column: int, content: object, style: Style, span: int = 1) -> None:
        self.sheet.put(self._row, column, say(content, self.language) or None, style, span)

    def _show(self, name: object, column: int, formula: str, style: Style, span: int = 1) -> None:
        self.sheet.put(self._row, column, None, style, span)
        self._formulas[self._row, column], self.places[name] = formula, (self._row, column)

    def _unless_wrong(self, formula: str) -> str:
        return when(f'{self.mistake}=""', formula, EMPTY)

    def _add_results(self) -> None:
        tiles = list(zip(self.tab.tiles, _TILES, strict=True))
        self._next_row(18)
        for tile, (column, span) in tiles:
            self._put(column, tile.label, _HEADER, span)
        self._next_row(40)
        for number, (tile, (column, span)) in enumerate(tiles, 1):
            fill, colour = (styles.PALE_GREEN, styles.GREEN) if number == len(tiles) else (None, styles.NAVY)
            style = styles.OUTPUT._replace(size=20, fill=fill, colour=colour)
            self._show(f"tile {number}", column, self._unless_wrong(tile.formula), style, span)
        row = self._next_row(30)
        missing = self._first_of(wording.FIRST_MISSING, [self._missing(each) for each in self._needed])
        status = f'IF({self.mistake}<>"",{self.mistake},IF({missing}<>"",{missing},{self.tab.outcome}))'
        self._show("status", 1, status, _TEXT._replace(bold=True, colour=styles.NAVY, align="center"), _ACROSS)
        self._highlight(Area(row, 1, row, _ACROSS), f"$A{row}")
        if self.tab.gaps:
            self._next_row(28)
            why = when(any_of(*self.tab.gaps), self.cells.words(wording.NOT_FOLLOWED), EMPTY)
            self._show("why", 1, why, _SMALL._replace(colour=styles.AMBER), _ACROSS)

    def _highlight(self, area: Area, cell: str) -> None:
        self.sheet.highlights += [
            Highlight(area, f'LEFT({cell},1)="⚠"', styles.PALE_RED, styles.RED),
            Highlight(area, f'OR(LEFT({cell},1)="→",LEFT({cell},1)="←")', colour=styles.BLUE),
        ]

    def _add_header(self, *titles: object) -> None:
        self._next_row(17)
        for title, (column, span) in zip(titles, _TILES if len(titles) > 1 else [(1, _ACROSS)], strict=True):
            self._put(column, title, _HEADER, span)

    def _add_sides(self) -> None:
        self._add_header("", *wording.SIDES)
        top, rows = self._row, dict[str, list[Input]]()
        for each in sorted(self.inputs, key=lambda each: each.key not in (terms.NAME, wording.ACTION)):
            if each.side is not None:
                rows.setdefault(each.key, []).append(each)
        for both in rows.values():
            self._next_row(_INPUT_HEIGHT if len(rows) <= _MOST_ROOMY else _LOW_INPUT_HEIGHT)
            self._put(1, both[0].label, _LABEL)
            if text_width(label := say(both[0].label, self.language)) > _WIDTHS[0]:
                self.sheet.fit(self._row, label, _WIDTHS[0], _LABEL.size)
            for side, column in enumerate(_OF_SIDE):
                if made := next((each for each in both if each.side == side), None):
                    self._add_input(made, column, top, top + len(rows) + 1)
                else:
                    self._put(column, "", _UNUSED, 2)

    def _add_dice(self) -> None:
        self._add_header("", wording.DICE, wording.TO_ROLL)
        top, dice = self._row, [each for each in self.inputs if each.side is None]
        for made in dice:
            self._next_row(_INPUT_HEIGHT + 6)
            self._put(1, made.label, _LABEL._replace(bold=True))
            self._add_input(made, _OF_SIDE[0], top, top + len(dice) + 1)

    def _add_input(self, made: Input, column: int, top: int, bottom: int) -> None:
        """It is found by its place between two locked rows, so that cutting and pasting it breaks nothing."""
        row, letter = self._row, column_letter(column)
        self._addresses[made.cell] = f"INDEX({letter}{top}:{letter}{bottom},{row - top + 1})"
        self.places[made.key, made.side] = row, column
        span = 1 if made.value and made.side is not None else 2
        self._put(column, "", _INPUT._replace(size=12) if made.side is None else _INPUT._replace(size=9), span)
        self._dropdowns.append((Area(row, column, row, column), made))
        if not made.value:
            return
        wrong = any_of(*(test for test, _ in made.mistakes))
        if made.beside:
            beside, style = (
                f'IF({wrong},"⚠ ",IF({self._missing(made)[0]},"← ",""))&{made.beside}',
                _GREY._replace(size=9),
            )
        else:
            grey = when(self._missing(made)[0], '"←"', f'IF({made.typed}="",{made.used},"")')
            beside, style = f'IF({wrong},"⚠",{grey})', _GREY
        self._show((made.key, made.side, "beside"), column + span, beside, style, span)
        self._highlight(Area(row, column + span, row, column + span), f"{column_letter(column + span)}{row}")

    def _add_lines(self) -> None:
        self._add_header(wording.LINES)
        for number, line in enumerate(self.tab.lines, 1):
            self._next_row(_LINE_HEIGHT if len(self.tab.lines) < 3 else _LINE_HEIGHT - 12)
            self._show(f"line {number}", 1, self._unless_wrong(line), _TEXT, _ACROSS)

    # Below the form.

    def _add_rows_below(self) -> None:
        hints = " ".join(each.say(self.language) for each in self.tab.hints)
        self.sheet.paragraph(self._next_row(0), hints, styles.HINT._replace(size=8), _ACROSS)
        reached = self.cells.reached_from([*self._formulas.values(), *self.tab.kept, *(e.options for e in self.inputs)])
        rows: dict[LabelledRow, list[str]] = {}
        for token, cell in self.cells.all.items():
            if token in reached and cell.row:
                rows.setdefault(cell.row, []).append(token)
            elif token in reached and isinstance(cell.content, tuple):
                self._add_list(token, cell.content)
        in_order = sorted(rows, key=lambda row: row.section)
        top = self._add_labelled(
            wording.WORKING, {row: rows[row] for row in in_order if row.section < RowGroup.PLUMBING}
        )
        self._addresses[self._values] = str(Area(top, VALUE, self._row, VALUE))
        self._addresses[self._fractions] = str(Area(top, TOP, self._row, BOTTOM))
        if any((row, TOP) in self.sheet.cells for row in range(top, self._row + 1)):
            self.sheet.put_row(top, (each.say(self.language) for each in (wording.TOP, wording.BOTTOM)), _HEADER, TOP)
        self._add_labelled(wording.PLUMBING, {row: rows[row] for row in in_order if row.section == RowGroup.PLUMBING})

    def _add_labelled(self, title: Text, rows: dict[LabelledRow, list[str]]) -> int:
        """Adds a heading and its rows. Gives the heading's row."""
        self._next_row(12)
        self._add_header(title)
        top = self._row
        for row, tokens in rows.items():
            self._add_row(row, tokens)
        return top

    def _add_row(self, row: LabelledRow, tokens: list[str]) -> None:
        number = self._next_row(0)
        self.sheet.paragraph(number, row.label, _LABEL._replace(size=8), VALUE - 1)
        style = _SMALL._replace(wrap=False) if row.section == RowGroup.PLUMBING else _TEXT._replace(align="center")
        self.sheet.put(number, VALUE, None, style)
        self.sheet.put(number, VALUE + 1, None, style)
        self.sheet.merges.append(Area(number, VALUE, number, VALUE + 1))
        for token in tokens:
            cell = self.cells.all[token]
            self._addresses[token] = f"{column_letter(cell.column)}{number}"
            self.sheet.put(number, cell.column, cell.content, style)
            if isinstance(cell.content, Computed):
                self._formulas[number, cell.column] = cell.content.formula

    def _add_list(self, token: str, values: tuple[object, ...]) -> None:
        """It is on this tab since Google Sheets drops a dropdown whose list is on another."""
        column = len(self.sheet.columns) + 1
        self.sheet.columns[column] = Column(hidden=True)
        self._addresses[token] = Area(1, column, len(values), column).absolute
        for row, value in enumerate(values, 1):
            self.sheet.put(row, column, value)

    def _write_formulas(self) -> None:
        for place, formula in self._formulas.items():
            check_formula(written := TOKEN.sub(lambda token: self._addresses[token[0]], formula))
            self.sheet.cells[place] = self.sheet.cells[place]._replace(value=Computed(written))
        for area, made in self._dropdowns:
            dropdown = Dropdown(source=self._addresses[made.options], strict=False) if made.options else None
            self.sheet.checks.append(Check(area, dropdown, tip=made.tip.say(self.language)))


def add_quick(tab: QuickTab) -> QuickLayout:
    """Makes it the calculator's first tab."""
    layout = QuickLayout(tab)
    tab.book.tabs.insert(0, layout.sheet)
    return layout
