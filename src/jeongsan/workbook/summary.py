"""The first tab of a published workbook: what it is, as of when, and how the factions stand."""

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.colours import is_light
from jeongsan.engine.telling.plain import heading
from jeongsan.reports import views
from jeongsan.reports.posters import Poster
from jeongsan.reports.publish import FALLEN
from jeongsan.sheet import Column, Sheet, Style, styles
from jeongsan.wording import Term

SUMMARY = Term("summary", "요약")
_WIDTHS = (24, 10, 10, 10)  # they fit across a phone
_ACROSS = len(_WIDTHS)


def filled(style: Style, fill: str) -> Style:
    """A style with this background, and text that can be read on it."""
    return style._replace(fill=fill, colour=None if is_light(fill) else styles.WHITE)


def summary_sheet(poster: Poster) -> Sheet:
    frame, language = poster.frame, poster.frame.language
    sheet = Sheet(SUMMARY.say(language), styles.AMBER)
    sheet.gridlines, sheet.columns = False, {number: Column(width) for number, width in enumerate(_WIDTHS, 1)}
    top = [
        (frame.readers, filled(styles.HEADING, styles.RED)),
        (frame.title, styles.TITLE),
        (frame.as_of, styles.HINT),
    ]
    row = _paragraphs(sheet, 1, top) + 1
    headers = (terms.FACTION, terms.SCORE, views.ZONES, views.WINNER)
    sheet.put_row(row, [heading(each, language) for each in headers], styles.HEADER)
    sheet.heights[row] = 22
    for side in poster.sides:
        row += 1
        sheet.put(row, 1, side.name, filled(styles.BODY._replace(bold=True, align="center"), side.colour))
        zones = side.zones if any(place.owner for place in poster.places) else "–"
        cells = ["–" if side.score is None else side.score, zones, "✓" if side.won else None]
        sheet.put_row(row, cells, styles.OUTPUT, left=2)
        sheet.fit(row, side.name, _WIDTHS[0])
    row += 2
    if poster.news:
        row = _paragraphs(sheet, row, [(line, Style()) for line in poster.news]) + 1
    if poster.fallen:
        fallen = [(heading(FALLEN, language), styles.HEADING), (", ".join(poster.fallen), Style())]
        row = _paragraphs(sheet, row, fallen) + 1
    _paragraphs(sheet, row, [(frame.fingerprint, styles.HINT)])
    return sheet


def _paragraphs(sheet: Sheet, row: int, texts: list[tuple[str, Style]]) -> int:
    """Write each text that isn't blank across the tab, from this row down. Gives the next free row."""
    for text, style in texts:
        if text:
            sheet.paragraph(row, text, style, _ACROSS)
            row += 1
    return row
