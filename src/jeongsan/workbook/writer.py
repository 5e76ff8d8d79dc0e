"""Sheets to an .xlsx file."""

import errno
import io
from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date, time, timedelta
from itertools import groupby
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.cell.cell import Cell as FileCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.styles.cell_style import StyleArray
from openpyxl.styles.styleable import StyleableObject
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.properties import Outline
from openpyxl.worksheet.worksheet import Worksheet

from jeongsan.sheet import (
    MOST_TIP_LENGTH,
    Area,
    Cell,
    Check,
    Checkbox,
    Computed,
    Dropdown,
    Sheet,
    Style,
    WholeNumber,
    column_letter,
)
from jeongsan.tables.drafts import draft_of, move_over
from jeongsan.wording import Complaint, Text
from jeongsan.workbook import CREATOR, untouched
from jeongsan.workbook.escapes import escape
from jeongsan.workbook.stored import can_store_results, with_values_of

_FONT = "맑은 고딕"
_FORMULA_STARTS = "=+-@'"

_LOCKED = Text(
    "{path} can't be written. If it is open in Excel, close it; or choose another name.",
    "{path} 파일을 쓸 수 없습니다. 엑셀에서 열려 있다면 닫거나, 다른 이름을 골라 주세요.",
)
_READ_ONLY = Text(
    "{path} can't be written, because its folder is read-only or isn't yours. Choose another folder.",
    "폴더가 읽기 전용이거나 권한이 없어 {path} 파일을 쓸 수 없습니다. 다른 폴더를 골라 주세요.",
)
_DISK_FULL = Text(
    "{path} can't be written, because the disk is full. Free some space, and try again.",
    "디스크가 가득 차서 {path} 파일을 쓸 수 없습니다. 공간을 비우고 다시 해 주세요.",
)
_NOT_WRITTEN = Text(
    "{path} can't be written. Check its folder and name, and the space on the disk ({reason}).",
    "{path} 파일을 쓸 수 없습니다. 폴더와 파일 이름, 디스크 여유 공간을 확인해 주세요({reason}).",
)


def write_sheets(sheets: Sequence[Sheet], path: Path) -> None:
    try:
        content = content_of(sheets)
    except OSError as error:  # openpyxl writes each tab to a temporary file first
        raise _failure(error, path, _NOT_WRITTEN) from None
    save(content, path)


def content_of(sheets: Sequence[Sheet]) -> bytes:
    """The sheets as an .xlsx file."""
    return with_values(file_of(sheets), sheets)


def file_of(sheets: Sequence[Sheet], identifier: str | None = None) -> bytes:
    """The sheets as an .xlsx file, without their formulas' results."""
    book = workbook_of(sheets)
    book.properties.identifier = identifier
    return to_bytes(book)


def workbook_of(sheets: Sequence[Sheet], book: Workbook | None = None) -> Workbook:
    """A new workbook of the sheets, or `book` with them added, for a caller that has more to do to it."""
    if book is None:
        book = Workbook()
        del book[book.sheetnames[0]]
    book.properties.creator = CREATOR
    painter = _Painter()
    for sheet in sheets:
        _fill(tab := book.create_sheet(sheet.name), sheet, painter)
        _lay_out(tab, sheet, painter)
    return book


def to_bytes(book: Workbook) -> bytes:
    untouched.mark(book)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def with_values(content: bytes, sheets: Sequence[Sheet]) -> bytes:
    """The file of `sheets` with each formula's result stored, since previews and Protected View don't calculate."""
    has_formulas = any(isinstance(cell.value, Computed) for sheet in sheets for cell in sheet.cells.values())
    if not has_formulas or not can_store_results():
        return content
    idle = _idle_rows(sheets)
    calculated = file_of([_without(sheet, idle.get(sheet.name, ())) for sheet in sheets]) if idle else content
    return with_values_of(calculated, content, [sheet.name for sheet in sheets], idle)


def _idle_rows(sheets: Sequence[Sheet]) -> dict[str, list[Area]]:
    """By tab, the parts of its filled-down columns whose results are alike: after the typed rows and the next one."""
    long = [sheet for sheet in sheets if sheet.filled_down]
    cells = (each for sheet in long for each in sheet.cells.items())
    top = 2 + max((row for (row, _), (value, _) in cells if not isinstance(value, Computed | None)), default=0)
    return {
        sheet.name: [a._replace(top=max(a.top, top)) for a in sheet.filled_down if a.bottom > top] for sheet in long
    }


def _without(sheet: Sheet, idle: Sequence[Area]) -> Sheet:
    """The sheet with only the top cell of each area. A battle's empty rows would take most of formualizer's time."""
    short, columns = copy(sheet), {area.left for area in idle}
    below = {(row, area.left) for area in idle for row in range(area.top + 1, area.bottom + 1)}
    short.cells = {place: cell for place, cell in sheet.cells.items() if place not in below}
    short.filled_down = [area for area in sheet.filled_down if area.left not in columns]
    return short


def save(content: bytes, path: Path) -> None:
    """Write a file. It is replaced in one step, so an interrupted write leaves the old one whole."""
    refused = _READ_ONLY  # once the folder has taken the draft, a refusal comes from the old file
    try:
        if path.with_name(f"~${path.name}").exists() and path.exists():  # Excel's mark of an open file
            raise Complaint(_LOCKED(path=str(path)))
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path, content) as draft:
            refused = _LOCKED
            move_over(draft, path)
    except OSError as error:
        raise _failure(error, path, refused) from None


def _failure(error: OSError, path: Path, refused: Text) -> Complaint:
    """The complaint for a failed write. `refused` is the one for a lack of permission."""
    causes = {errno.EROFS: _READ_ONLY, errno.ENOSPC: _DISK_FULL}
    text = refused if isinstance(error, PermissionError) else causes.get(error.errno or 0, _NOT_WRITTEN)
    return Complaint(text(path=str(path), reason=error.strerror))


class _Painter:
    """Gives a cell or a column its style. openpyxl is slow to register one, so each is registered once and copied."""

    def __init__(self) -> None:
        self._known: dict[Style, StyleArray] = {}

    def __call__(self, target: StyleableObject, style: Style) -> None:
        if style in self._known:
            target._style = copy(self._known[style])  # type: ignore[attr-defined]
            return
        target.font = Font(name=_FONT, size=style.size, bold=style.bold, color=style.colour)
        target.alignment = Alignment(
            horizontal=style.align, vertical="center", wrap_text=style.wrap, text_rotation=90 * style.turned
        )
        target.protection = Protection(locked=style.locked)
        target.number_format = style.format or "General"
        if style.fill:
            target.fill = PatternFill("solid", fgColor=style.fill)
        if style.border:
            line = Side(style="thin", color=style.border)
            target.border = Border(left=line, right=line, top=line, bottom=line)
        self._known[style] = copy(target._style)  # type: ignore[attr-defined]


def _fill(tab: Worksheet, sheet: Sheet, paint: _Painter) -> None:
    for (row, column), (value, style) in _cells_to_write(sheet).items():
        cell = tab.cell(row, column)
        paint(cell, style)
        set_value(cell, value)
    for row, height in sheet.heights.items():
        tab.row_dimensions[row].height, tab.row_dimensions[row].hidden = height or None, not height


def _lay_out(tab: Worksheet, sheet: Sheet, paint: _Painter) -> None:
    """Give a tab its merges, columns, checks, highlights and view."""
    # openpyxl's `merge_cells` compares each range with all before it, and registers the borders anew for each.
    tab.merged_cells = MultiCellRange(
        [CellRange(min_col=a.left, min_row=a.top, max_col=a.right, max_row=a.bottom) for a in sheet.merges]
    )
    buttons = {first - 1 for first, _ in sheet.folds()}
    if buttons:
        tab.sheet_properties.outlinePr = Outline(summaryBelow=True, summaryRight=False)
        tab.column_dimensions.max_outline = 1
    looks = {number: (column, number in buttons) for number, column in sheet.columns.items()}
    for _, run in groupby(enumerate(sorted(looks)), lambda each: (each[1] - each[0], looks[each[1]])):
        numbers = [number for _, number in run]
        layout, dimension = sheet.columns[numbers[0]], tab.column_dimensions[column_letter(numbers[0])]
        dimension.min, dimension.max = numbers[0], numbers[-1]
        dimension.width, dimension.hidden = layout.width, layout.hidden or layout.folded
        dimension.outlineLevel = int(layout.folded)
        dimension.collapsed = numbers[0] in buttons
        if layout.style:
            paint(dimension, layout.style)
    for check in sheet.checks:
        tab.add_data_validation(_validation(check))
    for area, condition, fill, colour in sheet.highlights:
        rule = FormulaRule(
            formula=[condition], fill=PatternFill(bgColor=fill) if fill else None, font=Font(color=colour)
        )  # type: ignore[no-untyped-call]
        tab.conditional_formatting.add(str(area), rule)
    if any(sheet.frozen):
        tab.freeze_panes = f"{column_letter(sheet.frozen[1] + 1)}{sheet.frozen[0] + 1}"
    tab.sheet_view.showGridLines = sheet.gridlines
    tab.sheet_properties.tabColor = sheet.colour
    tab.sheet_state = "hidden" if sheet.hidden else "visible"
    tab.protection.sheet = sheet.protected
    tab.protection.formatColumns = tab.protection.formatRows = False  # still allowed, when it is protected
    _fit_to_page(tab, sheet)


def _cells_to_write(sheet: Sheet) -> dict[tuple[int, int], Cell]:
    """The sheet's cells as a file holds them: merged ones are empty, and a filled-down formula has its text once."""
    cells = dict(sheet.cells)
    for top, left, bottom, right in sheet.merges:
        first = cells.get((top, left), Cell(None, Style()))
        places = ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
        cells |= dict.fromkeys(places, Cell(None, first.style)) | {(top, left): first}
    for number, area in enumerate(sheet.filled_down):
        head, style = cells[area.top, area.left]
        assert isinstance(head, Computed)
        places = ((row, area.left) for row in range(area.top, area.bottom + 1))
        cells |= dict.fromkeys(places, Cell(_SharedFormula(number), style))
        cells[area.top, area.left] = Cell(_SharedFormula(number, head.formula, area), style)
    return cells


class _SharedFormula(ArrayFormula):
    """A filled-down formula. openpyxl has no class for one, but writes whatever attributes this one gives."""

    def __init__(self, number: int, formula: str = "", area: Area | None = None) -> None:
        super().__init__(str(area) if area else "", f"={escape(formula)}")
        self._number = number

    def __iter__(self) -> Iterator[tuple[str, str]]:
        yield "t", "shared"
        if self.ref:
            yield "ref", self.ref
        yield "si", str(self._number)


def set_value(cell: FileCell | MergedCell, value: object) -> None:
    """Put a value in an openpyxl cell. Text stays text, and only a `Computed` becomes a formula."""
    assert isinstance(cell, FileCell)  # merges are only listed, so none of their cells is replaced
    if isinstance(value, Computed):
        formula = f"={escape(value.formula)}"
        cell.value = ArrayFormula(str(value.fills), formula) if value.fills else formula
    elif isinstance(value, str):
        if value:
            cell.value = escape(ILLEGAL_CHARACTERS_RE.sub("", value))
            cell.data_type = "s"  # whatever it looks like
            if value[0] in _FORMULA_STARTS and cell.number_format != "@":
                cell.quotePrefix = True  # and it stays text when it is edited
    else:
        if isinstance(value, date | time | timedelta):
            cell.number_format = "General"
        cell.value = value  # type: ignore[assignment]


def _validation(check: Check) -> DataValidation:
    rule = Dropdown(tuple(check.rule)) if isinstance(check.rule, Checkbox) else check.rule
    validation = DataValidation(allow_blank=True, error=check.complaint[:MOST_TIP_LENGTH] or None)
    validation.prompt, validation.showInputMessage = check.tip[:MOST_TIP_LENGTH] or None, bool(check.tip)
    if isinstance(rule, WholeNumber):
        validation.type, validation.operator, validation.showErrorMessage = "whole", "between", True
        validation.formula1, validation.formula2 = str(rule.low), str(rule.high)
    elif rule:
        validation.type, validation.showErrorMessage = "list", rule.strict
        validation.formula1 = rule.source or '"' + ",".join(rule.options).replace('"', '""') + '"'
    validation.add(str(check.area))
    return validation


def _fit_to_page(tab: Worksheet, sheet: Sheet) -> None:
    width = sum(column.width for column in sheet.columns.values() if not (column.hidden or column.folded))
    tab.page_setup.orientation = "landscape" if width > 100 else "portrait"
    tab.page_setup.fitToHeight = 0
    tab.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
