"""The results workbook, and the ones that are published: plain values, laid out to be read."""

from jeongsan.audit.reveal import reveal
from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.audience import ORGANISERS, PUBLIC
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.result import Result
from jeongsan.reports import views
from jeongsan.reports.publish import publication
from jeongsan.reports.views import MapView
from jeongsan.session.changes import entry_of
from jeongsan.sheet import Area, Column, Highlight, Sheet, column_letter, styles, text_width
from jeongsan.wording import Language, Text
from jeongsan.workbook.earlier import remembered
from jeongsan.workbook.summary import filled, summary_sheet

_WIDEST = 90
# The first three fit across a phone.
_OUTBOX_WIDTHS = {terms.ID: 5.5, views.TO: 11, views.MESSAGE: 34, views.ACCOUNTS: 28}
_HALF_TILE = 8.5
_MOST_TILES_ACROSS = 200
_ROW_COLOURS = (
    (views.OUTCOME, terms.REFUSED, styles.PALE_RED),
    (views.OUTCOME, terms.PENDING, styles.PALE_GREY),
    (views.TO, PUBLIC, styles.PALE_GREEN),
    (views.TO, ORGANISERS, styles.PALE_YELLOW),
)

_UNOWNED = Text("no owner", "주인 없음")


def result_sheets(result: Result, changes: Report | None = None, is_recorded: bool = False) -> list[Sheet]:
    """The tabs of the results workbook, which is for the organisers alone."""
    language, hidden = result.language, len(views.RULING_HEADERS) + 1
    rulings, *others = _sheets(views.reports(result), views.picture(result), language, map_after=3)
    rulings.columns[hidden] = Column(0, hidden=True)
    for number, ruling in enumerate(result.rulings, 2):
        rulings.put(number, hidden, remembered(entry_of(ruling, language), is_recorded))
    listed = [report_sheet(changes, language)] if changes and changes.rows else []
    for sheet in listed:
        sheet.colour = styles.RED
    return [rulings, *listed, *others]


def published_sheets(result: Result, faction: str | None = None) -> list[Sheet]:
    reports, picture, poster = publication(result, faction)
    return [summary_sheet(poster), *_sheets(reports, picture, result.language, map_after=2 if faction else 1)]


def reveal_sheets(result: Result) -> list[Sheet]:
    return [report_sheet(report, result.language) for report in reveal(result)]


def _sheets(reports: list[Report], picture: MapView, language: Language, map_after: int) -> list[Sheet]:
    sheets = [report_sheet(report, language) for report in reports]
    if drawn := map_sheet(picture, language):
        sheets.insert(map_after, drawn)
    return sheets


def report_sheet(report: Report, language: Language) -> Sheet:
    sheet = Sheet(heading(report.title, language), styles.AMBER)
    header, *rows = views.plain_rows(report, language)
    sheet.frozen, sheet.heights[1] = (1, 0), 22
    sheet.put_row(1, header, styles.HEADER)
    for column, key in enumerate(report.headers, 1):
        cells = [row[column - 1] for row in rows]
        longest = max(text_width(line) for cell in {header[column - 1], *cells} for line in str(cell).split("\n"))
        width: float = 20 if key == views.HP_BAR else min(max(longest + 4, 8), 30 if key == terms.ACTION else _WIDEST)
        is_prose = longest > 20
        if report.title == views.OUTBOX:
            width, is_prose = _OUTBOX_WIDTHS[key], key != terms.ID
        sheet.columns[column] = Column(width)
        style = styles.BODY._replace(align="left" if is_prose else "center")
        for number, cell in enumerate(cells, 2):
            sheet.put(
                number, column, cell, style._replace(colour=_bar_colour(str(cell))) if key == views.HP_BAR else style
            )
            text = str(cell) if key != views.HP_BAR else ""
            if column == 1 or "\n" in text or 2 * len(text) >= width - 2:  # most cells are too short to need measuring
                sheet.fit(number, text, width)
    if rows:
        sheet.highlights += row_highlights(report, Area(2, 1, len(rows) + 1, len(header)), language)
    return sheet


def row_highlights(report: Report, area: Area, language: Language) -> list[Highlight]:
    """Conditional colours for a report's rows, by outcome or recipient, so that every row has the same format."""
    return [
        Highlight(area, f'${column_letter(report.headers.index(key) + 1)}{area.top}="{word.say(language)}"', fill)
        for key, word, fill in _ROW_COLOURS
        if key in report.headers
    ]


def _bar_colour(bar: str) -> str:
    share = bar.count("■") / views.BAR_LENGTH
    return styles.GREEN if share > 0.5 else styles.AMBER if share > 0.25 else styles.RED


def _darker(fill: str | None) -> str:
    return bytes(part * 7 // 8 for part in bytes.fromhex(fill or styles.WHITE)).hex().upper()


def map_sheet(picture: MapView, language: Language) -> Sheet | None:
    """The map as a tab, or None if it can't be drawn. A tile is two columns wide, so that hexes can shift by half."""
    tiles = picture.tiles
    if not tiles:
        return None
    top, left = min(tile.row for tile in tiles), min(tile.col for tile in tiles)
    across = max(tile.col for tile in tiles) - left + 1
    if across > _MOST_TILES_ACROSS:
        return None
    sheet = Sheet(heading(views.MAP, language), styles.AMBER)
    fills = picture.fills
    legend = {name: fill for name, fill in fills.items() if any(tile.owner == name for tile in tiles)}
    if legend:
        legend[_UNOWNED.say(language)] = styles.PALE_GREY
    sheet.gridlines = False
    sheet.columns = dict.fromkeys(range(1, 2 * max(across, len(legend)) + 2), Column(_HALF_TILE))
    tile_style = styles.BODY._replace(align="center", border=styles.WHITE)
    for index, (name, fill) in enumerate(legend.items()):
        sheet.put(1, 2 * index + 1, name, filled(tile_style._replace(bold=True), fill), span=2)
    for tile in tiles:
        row = 3 + 2 * (tile.row - top)
        column = 1 + 2 * (tile.col - left) + picture.is_shifted(tile.row)
        style, text = filled(tile_style, fills.get(tile.owner or "", styles.PALE_GREY)), "\n".join(tile.lines)
        sheet.put(row, column, tile.name, filled(style._replace(bold=True), _darker(style.fill)), span=2)
        sheet.put(row + 1, column, text, style, span=2)
        sheet.fit(row, tile.name, 2 * _HALF_TILE)
        sheet.fit(row + 1, text if "\n" in text else text + "\n", 2 * _HALF_TILE)
    return sheet
