"""The organiser's campaign workbook: the tables to type in, and a page on how."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import plain_text
from jeongsan.engine.schema.fields import LANGUAGE
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Formulas, FormulaText, Number, Word, Words
from jeongsan.engine.telling.plain import heading
from jeongsan.formula import Formula
from jeongsan.sheet import (
    MOST_TIP_LENGTH,
    Area,
    Check,
    Checkbox,
    Column,
    Dropdown,
    Sheet,
    Style,
    styles,
    text_width,
)
from jeongsan.tables import log
from jeongsan.tables.cells import is_blank, label_of, readable_text
from jeongsan.tables.table import BASIS, DESCRIPTION
from jeongsan.tables.tabs import newest_record
from jeongsan.wording import Language, Term, Text, squash
from jeongsan.workbook.copying import copy_table, own_columns, own_sheets, pick, record_sheets
from jeongsan.workbook.dropdowns import first_column, lists_sheet
from jeongsan.workbook.how_to import BASES, how_to_sheet, log_help
from jeongsan.workbook.purposes import by_purpose
from jeongsan.workbook.rewording import wording_sheet
from jeongsan.workbook.supplied import SuppliedColumn, SuppliedTable, supplied_tables

SPARE_LOG_ROWS = 500
_SPARE_ROWS = 40
_HEADER_HEIGHT, _LONG_WIDTH, _MOST_WIDTH = 22, 18, 44
_SENTENCES = ("on_success", "on_failure", "on_critical", "description", "text", "requires", "items")
_LOG_WIDTHS = dict(zip(log.ALL_COLUMNS, (7, 19, 16, 42, 16, 14, 12, 7, 24, 36, 20), strict=True))

_KEPT_REFUSED = Text(
    "A row with anything here stays refused. To have it read again, clear this, and put back what its note holds.",
    "여기에 내용이 있는 행은 그대로 거부됩니다. 다시 정산하려면 이 칸을 비우고, 메모에 옮겨진 내용을 되돌려 주세요.",
)
_WAIVERS = Text(
    "Rules that are set aside for this row alone. Clearing it can change the row's ruling.",
    "이 행에만 적용하는 예외입니다. 지우면 판정이 달라질 수 있습니다.",
)
_IF_BLANK = Text("{help} Blank is {default}.", "{help} 비우면 {default}.")
_FOR = Text("[{purpose}] {help}", "[{purpose}] {help}")
_BEHIND = Text("\nThe + above opens: {columns}.", "\n위의 +를 누르면 나오는 열: {columns}.")
_FROM_THE_LIST = Text("Choose from the list.", "목록에서 골라 주세요.")


def campaign_sheets(campaign: Campaign, language: Language | None = None, log_beside: bool = False) -> list[Sheet]:
    """The tabs of a campaign workbook, each with its header in row 1. `language` also becomes the campaign's.

    With `log_beside`, it is a folder's workbook, whose log and record are files of their own.
    """
    language = language or campaign.language
    supplied = supplied_tables(campaign)
    sheets = [
        how_to_sheet(campaign.system, supplied, language, log_beside),
        _settings_sheet(campaign, language),
        *(_table_sheet(campaign, key, table, language) for key, table in supplied.items()),
    ]
    hidden = []
    if not log_beside:
        lists, sources = lists_sheet(campaign, supplied, language)
        sheets.append(log_sheet(campaign, sources, language, SPARE_LOG_ROWS))
        hidden = [lists, *record_sheets(campaign)]
    if wording := wording_sheet(campaign, language):
        sheets.append(wording)
    return [*sheets, *own_sheets(campaign.own_tabs, taken=[sheet.name for sheet in (*sheets, *hidden)]), *hidden]


def _settings_sheet(campaign: Campaign, language: Language) -> Sheet:
    """The settings tab. Every default is written out, so that a campaign keeps it if a later release changes it."""
    sheet = Sheet(terms.SETTINGS.say(language), styles.GREY)
    typed = campaign.typed[terms.SETTINGS]
    headers, places = own_columns(typed)
    notes = {squash(label_of(pick(row, [typed.columns[terms.KEY]])[0])): pick(row, places) for row in typed.rows}
    sheet.columns = {1: Column(24), 2: Column(58, style=styles.TYPED), 3: Column(10), 4: Column(70)}
    sheet.columns |= dict.fromkeys(range(5, 5 + len(headers)), Column(24))
    sheet.put_row(
        1, [key.say(language) for key in (terms.KEY, terms.VALUE, BASIS, DESCRIPTION)] + headers, styles.HEADER
    )
    sheet.frozen = (1, 1)
    values = {**campaign.settings, terms.LANGUAGE: LANGUAGE.read(language)}
    shown = campaign.settings_shown()
    for row, field in _settings_rows(sheet, campaign, language):
        value = _setting_text(campaign, field, values[field.key], language) if field in shown else ""
        help = _setting_help(field, language)
        basis = field.basis if field in shown else None
        marked = styles.BODY._replace(fill=styles.PALE_YELLOW if basis in ("assumed", "ruling") else None)
        sheet.put(row, 1, field.key.say(language), styles.LABEL)
        sheet.put(row, 2, value, styles.TYPED._replace(wrap=True))
        sheet.put(row, 3, basis and BASES[basis].say(language), marked._replace(align="center"))
        sheet.put(row, 4, help, styles.BODY._replace(colour=styles.GREY))
        sheet.fit(row, help, 70)
        sheet.fit(row, value, 58)
        own = next((notes[key] for key in map(squash, field.key.spellings) if key in notes), ())
        sheet.put_row(row, own, styles.BODY, left=5)
        if isinstance(field.kind, Choice | Flag):
            sheet.checks.append(Check(Area(row, 2, row, 2), Dropdown(_options(field.kind, language), strict=False)))
    return sheet


def _setting_text(campaign: Campaign, field: Field, value: object, language: Language) -> str:
    """A setting in the workbook's language. Under a record, a formula stays as typed, or it would count as edited."""
    if value is None:
        return ""
    typed = campaign.settings.texts.get(field.key, "")
    if isinstance(value, Formula) and newest_record(campaign.tabs) and plain_text(field, typed):
        return typed
    return str(field.kind.write(value, language))


def _settings_rows(sheet: Sheet, campaign: Campaign, language: Language) -> Iterator[tuple[int, Field]]:
    """Each setting with its row. The optional ones come last, under headings that this writes.

    A heading is beside the keys and values, where nothing is read.
    """
    settings, shown, rows = campaign.system.settings, campaign.settings_shown(), count(2)
    yield from ((next(rows), field) for field in settings if not field.optional)
    optional = (field for field in settings if field.optional and (field in shown or not field.secret))
    for purpose, fields in by_purpose(terms.SETTINGS, optional).items():
        row, style = next(rows), styles.HEADING._replace(fill=styles.LINE, format="@")
        sheet.put_row(row, [None, None, None, purpose.title.say(language)], style)
        sheet.heights[row] = _HEADER_HEIGHT
        yield from ((next(rows), field) for field in fields)


def _setting_help(field: Field, language: Language) -> str:
    """An optional setting is left blank, so its default is told."""
    if field.optional and field.default:
        return _IF_BLANK(help=field.help, default=field.kind.write(field.read(""), language)).say(language)
    return field.help.say(language)


def _table_sheet(campaign: Campaign, key: Term, table: SuppliedTable, language: Language) -> Sheet:
    sheet, fields = Sheet(key.say(language), styles.BLUE), [column.field for column in table.columns]
    boxes = [field.key for field in fields if isinstance(field.kind, Flag)]
    rows = copy_table(sheet, table.typed, [field.key for field in fields], boxes, language)
    last = len(rows) + 1 + _SPARE_ROWS
    for column, (field, purpose, folded) in enumerate(table.columns, 1):
        cells = [row[column - 1] for row in rows]
        width, style = _look(field, cells, language)
        sheet.columns[column] = Column(width, style=style, folded=folded)
        _put_column(sheet, column, cells, last, style)
        for row, cell in enumerate(cells, 2):
            if isinstance(cell, str) and ("\n" in cell or text_width(cell) > width - 2):
                sheet.fit(row, cell, width)
        if purpose:
            sheet.put(1, column, field.key.say(language), styles.HEADER._replace(fill=purpose.colour))
        sheet.checks.append(Check(Area(1, column, 1, column), None, tip=_tip(table.columns[column - 1 :], language)))
        if rule := _rule(field, campaign, language):
            sheet.checks.append(Check(Area(2, column, last, column), rule, _FROM_THE_LIST.say(language)))
    return sheet


def _look(field: Field, cells: Sequence[object], language: Language) -> tuple[int, Style]:
    """A column's width and style. Formulas and sentences get room, and wrap, so that none is cut off as it is typed."""
    kind = field.kind
    options = _options(kind, language) if isinstance(kind, Choice) else []
    lines = [line for cell in (heading(field.key, language), *cells, *options) for line in str(cell or "").split("\n")]
    longest, is_long = max(map(text_width, lines)), isinstance(kind, FormulaText | Formulas) or field.key in _SENTENCES
    least = 9 if isinstance(kind, Number | Flag | Choice) else 14
    style = styles.TYPED._replace(
        format=None if isinstance(kind, Number | Flag) else "@",
        align="left" if is_long or longest >= 16 else "center",
        wrap=not isinstance(kind, Number | Flag),
    )
    return min(max(longest + 4, _LONG_WIDTH if is_long else least), _MOST_WIDTH), style


def _tip(columns: Sequence[SuppliedColumn], language: Language) -> str:
    """The help on the header of the first of `columns`. The last one that shows names those folded behind it."""
    first, *later = columns
    tip = (_FOR(purpose=first.purpose.title, help=first.field.help) if first.purpose else first.field.help).say(
        language
    )
    behind = [each.field.key for each in takewhile(lambda each: each.folded, later)]
    longer = tip + _BEHIND(columns=behind).say(language)
    return longer if behind and not first.folded and len(longer) <= MOST_TIP_LENGTH else tip


def _rule(field: Field, campaign: Campaign, language: Language) -> Dropdown | Checkbox | None:
    kind = field.kind
    if isinstance(kind, Flag) and not kind.blank_differs:
        return Checkbox(*_options(kind, language))
    if isinstance(kind, Choice | Flag):
        return Dropdown(_options(kind, language), strict=False)
    if isinstance(kind, Word) and not isinstance(kind, Words) and kind.among == ((terms.MAP, terms.ZONE),):
        return Dropdown(source=first_column(terms.MAP, language, len(campaign.map)), strict=False)
    return None


def _options(kind: Choice | Flag, language: Language) -> list[str]:
    if isinstance(kind, Flag):
        return [kind.write(True, language), kind.write(False, language)]
    return [str(kind.write(option, language)) for option in kind.options]


def log_sheet(campaign: Campaign, sources: dict[Term, str], language: Language, spare_rows: int) -> Sheet:
    """The log tab. Its columns are text, so that no spreadsheet makes a date of 3-4 or a formula of -10."""
    sheet, typed = Sheet(terms.LOG.say(language), styles.GREEN), campaign.log_to_copy
    keys, tips = (
        log.columns_of(typed),
        log_help(campaign.system) | {log.KEPT_REFUSED: _KEPT_REFUSED, log.WAIVERS: _WAIVERS},
    )
    rows = copy_table(sheet, typed, keys, [terms.READY], language)
    columns = {key: [row[index] for row in rows] for index, key in enumerate(keys)}
    yes, no = _options(Flag(), language)
    if typed and terms.READY not in typed.columns:
        columns[terms.READY] = [None if is_blank(action) else yes for action in columns[terms.ACTION]]
    columns[terms.TIME] = [
        cell if (text := readable_text(cell, is_time=True)) is None else text for cell in columns[terms.TIME]
    ]
    columns[terms.ID] += islice(_free_ids(columns[terms.ID]), spare_rows)
    last = len(rows) + 1 + spare_rows
    for column, key in enumerate(keys, 1):
        style = styles.TYPED._replace(wrap=key not in (terms.ID, terms.READY))
        if key in (terms.ID, terms.READY):
            style = style._replace(align="center", fill=styles.PALE_GREY if key == terms.ID else styles.PALE_YELLOW)
        style = style._replace(format=None if key == terms.READY else "@")
        sheet.columns[column] = Column(_LOG_WIDTHS[key], style=style._replace(fill=None))
        _put_column(sheet, column, columns[key], last, style)
        for row, cell in enumerate(columns[key], 2):
            if isinstance(cell, str) and ("\n" in cell or text_width(cell) > _LOG_WIDTHS[key]):  # a pasted message
                sheet.fit(row, cell, _LOG_WIDTHS[key])
        sheet.checks.append(Check(Area(1, column, 1, column), None, tip=tips[key].say(language)))
        if key in sources:
            sheet.checks.append(Check(Area(2, column, last, column), Dropdown(source=sources[key], strict=False)))
        elif key == terms.READY:
            sheet.checks.append(Check(Area(2, column, last, column), Checkbox(yes, no), _FROM_THE_LIST.say(language)))
    return sheet


def _free_ids(used: Sequence[object]) -> Iterator[str]:
    numbers = [int(text) for cell in used if (text := str(cell).strip()).isdecimal() and len(text) < 10]
    return map(str, count(max(numbers, default=0) + 1))


def _put_column(sheet: Sheet, column: int, cells: Sequence[object], last: int, style: Style) -> None:
    for row in range(2, last + 1):
        cell = cells[row - 2] if row - 2 < len(cells) else None
        if style.format is None and isinstance(cell, str) and cell.isascii() and cell.isdecimal() and len(cell) < 11:
            cell = int(cell)
        sheet.put(row, column, str(cell) if style.format and type(cell) is int else cell, style)
