"""Odds as a workbook: plain values, a heat map, and charts."""

from collections.abc import Sequence
from typing import NamedTuple

from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.worksheet import Worksheet

from jeongsan.odds import draws, telling
from jeongsan.odds.balance import MOST_ENTRANTS, Balance
from jeongsan.odds.charts import CHANCE, Histogram, histograms
from jeongsan.odds.draws import RandomTable
from jeongsan.odds.duel import Duel
from jeongsan.odds.telling import Chance, OddsTable
from jeongsan.sheet import Area, Column, Sheet, Style, column_letter, styles, text_width
from jeongsan.wording import Language, Text, say
from jeongsan.workbook.writer import to_bytes, workbook_of

_DRAW_TAB = Text("Draws {number}", "뽑기 {number}")
_MOST_DRAW_TABS = 30
_LOSING, _WINNING = "F4978E", "7FB5F0"  # red and blue, which the colour-blind can tell apart
_SERIES = (styles.BLUE, styles.AMBER)
_CENTRED = styles.BODY._replace(align="center")
_SHARE = _CENTRED._replace(format="0.00%")

_ODDS = Text("Odds", "승률")
_OUTCOME = Text("Outcome", "결과")
_RANGE = Text("At least", "하한"), Text("At most", "상한")
_FINDINGS = Text("Findings", "점검 결과")
_CORNER = Text("First ↓  Second →", "선공 ↓  후공 →")


class _Chart(NamedTuple):
    """Bars for a table, whose first row names its figures."""

    title: str
    table: Area
    anchor: str
    sideways: bool = False
    labels: int = 1  # how many of its first columns are words; the first of them labels the bars


_Page = tuple[Sheet, _Chart | None]


def duel_file(duel: Duel, language: Language) -> bytes:
    tables = [_figures(table, language) for table in telling.duel_tables(duel)]
    return _file([_summary(duel, language), *tables, *(_histogram(each, language) for each in histograms(duel))])


def balance_file(balance: Balance, language: Language, tables: Sequence[RandomTable] = ()) -> bytes:
    fighters, *others = telling.balance_tables(balance)
    pages = [_figures(fighters, language, telling.balance_notes(balance)), *(_figures(t, language) for t in others)]
    return _file([*pages, _heat_map(balance, language), _findings(balance, language), *_draws(tables, language)])


def draws_file(tables: Sequence[RandomTable], language: Language) -> bytes:
    return _file(_draws(tables, language))


def _draws(tables: Sequence[RandomTable], language: Language) -> list[_Page]:
    """A tab for each. Its title heads the first column, since a tab's name can't hold one."""
    pages: list[_Page] = []
    for number, table in enumerate((each.table() for each in tables[:_MOST_DRAW_TABS]), 1):
        headed = table._replace(title=_DRAW_TAB(number=number), headers=(table.title, *table.headers[1:]))
        sheet, _ = _figures(headed, language, [draws.NOTE])
        sheet.columns[1] = sheet.columns[1]._replace(width=50)
        sheet.fit(1, table.title.say(language), 50)
        pages.append((sheet, None))
    return pages


def _summary(duel: Duel, language: Language) -> _Page:
    sheet, odds = _sheet(_ODDS, language, 34, 14, 14, 14), duel.odds
    sheet.paragraph(1, telling.title(duel).say(language), styles.TITLE, 4)
    sheet.put_row(
        3, [text.say(language) for text in (_OUTCOME, CHANCE, *(() if odds.exact else _RANGE))], styles.HEADER
    )
    for row, (label, chance) in enumerate(telling.outcomes(duel), 4):
        sheet.put(row, 1, label.say(language), styles.LABEL._replace(wrap=True))
        sheet.fit(row, label.say(language), sheet.columns[1].width)
        sheet.put(row, 2, chance, _SHARE._replace(bold=True, fill=_heat(chance) if row < 6 else None))
        sheet.put_row(row, () if odds.exact else odds.interval(chance), _SHARE, left=3)
    notes = telling.duel_notes(duel)
    for row, note in enumerate(notes, 8):
        sheet.paragraph(row, note.say(language), Style(), 4)
    return sheet, _Chart(CHANCE.say(language), Area(3, 1, 6, 2), f"A{9 + len(notes)}", sideways=True)


def _histogram(histogram: Histogram, language: Language) -> _Page:
    names, counts = [say(name, language) for name in histogram.series], histogram.counts.say(language)
    sheet = _sheet(histogram.title, language, 24, *[14] * len(names))
    sheet.frozen = 1, 0
    sheet.put_row(1, [counts, *names], styles.HEADER)
    sheet.fit(1, max(names, key=text_width), sheet.columns[2].width)
    for row, (label, *chances) in enumerate(zip(histogram.labels, *histogram.series.values(), strict=True), 2):
        sheet.put(row, 1, label, _CENTRED)
        sheet.put_row(row, chances, _SHARE, left=2)
    table = Area(1, 1, len(histogram.labels) + 1, len(names) + 1)
    return sheet, _Chart(counts, table, f"{column_letter(table.right + 2)}2")


def _heat_map(balance: Balance, language: Language) -> _Page:
    names = balance.names
    widest = min(max(map(text_width, names)) + 3, 30)
    across = min(max(widest, 9), 14)
    span = max(len(names) + 2, 6)
    sheet = _sheet(telling.MATRIX, language, max(widest, 20), *[across] * (span - 1))
    sheet.frozen = 1, 1
    sheet.put_row(1, [_CORNER.say(language), *names, telling.OVERALL.say(language)], styles.HEADER)
    sheet.fit(1, max(names, key=text_width), across)
    for row, name in enumerate(names, 2):
        sheet.put(row, 1, name, styles.LABEL._replace(bold=True))
        sheet.fit(row, name, sheet.columns[1].width)
        for column, other in enumerate(names, 2):
            if odds := balance.odds.get((name, other)):
                mark = telling.cell_mark(odds)
                style = _CENTRED._replace(fill=_heat(odds.first), format=f'"{mark}"0%' if mark else "0.0%")
                sheet.put(row, column, odds.first, style)
            else:
                sheet.put(row, column, None, styles.LABEL)
        rate = balance.win_rates[name]
        sheet.put(row, len(names) + 2, rate, _CENTRED._replace(fill=_heat(rate), format="0.0%", bold=True))
    for row, note in enumerate([*telling.matrix_notes(balance), balance.policy], len(names) + 3):
        sheet.paragraph(row, note.say(language), styles.HINT, min(span, 10))
    return sheet, None


def _figures(table: OddsTable, language: Language, notes: Sequence[Text] = ()) -> _Page:
    """A table, with a chart of its first figure. A simulated chance in its last column gets two more, for its range."""
    has_range = any(isinstance(row[-1], Chance) and row[-1].interval for row in table.rows)
    headers = [header.say(language) for header in (*table.headers, *(_RANGE if has_range else ()))]
    sheet = _sheet(table.title, language, *[24] * table.labels, *[17] * (len(headers) - table.labels))
    sheet.frozen = 1, 0
    sheet.put_row(1, headers, styles.HEADER)
    for row, cells in enumerate(table.rows, 2):
        for column, cell in enumerate(cells, 1):
            if column <= table.labels:
                sheet.put(row, column, say(cell, language), styles.LABEL)
            elif isinstance(cell, Chance):
                style = _CENTRED._replace(format=f"0.{'0' * cell.places}%")
                sheet.put_row(row, [cell.value, *(cell.interval or ())], style, left=column)
            else:
                sheet.put(row, column, cell if isinstance(cell, float) else None, _CENTRED._replace(format="#,##0.0"))
    for row, note in enumerate(notes, len(table.rows) + 3):
        sheet.paragraph(row, note.say(language), styles.HINT, len(headers))
    area, anchor = Area(1, 1, len(table.rows) + 1, table.labels + 1), f"{column_letter(len(headers) + 2)}2"
    return sheet, _Chart(headers[table.labels], area, anchor, sideways=True, labels=table.labels)


def _findings(balance: Balance, language: Language) -> _Page:
    sheet, row = _sheet(_FINDINGS, language, 80), 1
    for title, lines in telling.findings(balance, MOST_ENTRANTS):
        sheet.paragraph(row, title.say(language), styles.HEADING, 1)
        for number, line in enumerate(lines, row + 1):
            sheet.paragraph(number, line.say(language), styles.BODY, 1)
        row += len(lines) + 2
    return sheet, None


def _sheet(name: Text, language: Language, *widths: float) -> Sheet:
    sheet = Sheet(name.say(language), styles.AMBER)
    sheet.columns, sheet.gridlines = {number: Column(width) for number, width in enumerate(widths, 1)}, False
    return sheet


def _heat(chance: float) -> str:
    """A chance's colour: red for losing, white for even, blue for winning. It goes in steps, to keep styles few.

    It is a plain fill and not a conditional format, so that a phone's preview shows it too.
    """
    depth, full = round(abs(chance - 0.5) * 40) / 20, bytes.fromhex(_WINNING if chance > 0.5 else _LOSING)
    return bytes(round(255 - depth * (255 - part)) for part in full).hex().upper()


def _file(pages: Sequence[_Page]) -> bytes:
    book = workbook_of([sheet for sheet, _ in pages])
    for sheet, chart in pages:
        if chart:
            _draw(book[sheet.name], chart)
    return to_bytes(book)


def _draw(tab: Worksheet, chart: _Chart) -> None:
    top, left, bottom, right = chart.table
    bars = BarChart()
    bars.title, bars.gapWidth, bars.varyColors = chart.title, 40, False
    bars.title.overlay = False  # type: ignore[union-attr]
    bars.add_data(Reference(tab, left + chart.labels, top, right, bottom), titles_from_data=True)
    bars.set_categories(Reference(tab, left, top + 1, left, bottom))
    for series, colour in zip(bars.series, _SERIES, strict=False):
        series.graphicalProperties.solidFill = colour
    bars.x_axis.delete = bars.y_axis.delete = False  # or Excel draws no axes
    bars.y_axis.numFmt, bars.y_axis.scaling.min = "0%", 0
    bars.width, bars.height = 18, 9
    if chart.sideways:
        bars.type, bars.x_axis.scaling.orientation, bars.y_axis.scaling.max = "bar", "maxMin", 1
        bars.width, bars.height = 13, 3.5 + 0.6 * (bottom - top)
    if len(bars.series) > 1:
        bars.legend.position = "b"
    else:
        bars.legend = None
    tab.add_chart(bars, chart.anchor)
