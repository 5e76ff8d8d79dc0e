"""Odds for the page to draw. The words and the figures are those that the terminal and the workbook have."""

from collections.abc import Sequence

from jeongsan.desk.web import Json, said
from jeongsan.odds import draws, telling
from jeongsan.odds.balance import Balance
from jeongsan.odds.charts import Histogram, histograms
from jeongsan.odds.draws import RandomTable
from jeongsan.odds.duel import Duel
from jeongsan.odds.telling import Chance, OddsTable, percent
from jeongsan.wording import Text

_MOST_IN_A_MATRIX = 40  # fighters. The workbook has a larger one
_MOST_OPPONENTS = 6  # in one line of the findings

_WHOLE_ROSTER = Text("Everyone against everyone", "명단 전체의 결투")


def duel_json(duel: Duel) -> Json:
    odds = duel.odds
    outcomes = [
        {"label": said(label), **_chance(Chance(chance, None if odds.exact else odds.interval(chance)))}
        for label, chance in telling.outcomes(duel)
    ]
    return {
        "title": said(telling.title(duel)),
        "isExact": odds.exact,
        "outcomes": outcomes,
        "notes": list(map(said, telling.duel_notes(duel))),
        "tables": list(map(_table, telling.duel_tables(duel))),
        "histograms": list(map(_histogram, histograms(duel))),
    }


def balance_json(balance: Balance) -> Json:
    findings = telling.findings(balance, _MOST_OPPONENTS)
    is_worth_showing = len(balance.names) <= _MOST_IN_A_MATRIX and not telling.is_matrix_rough(balance)
    return {
        "title": said(_WHOLE_ROSTER),
        "isExact": balance.exact,
        "notes": list(map(said, telling.balance_notes(balance))),
        "tables": list(map(_table, telling.balance_tables(balance))),
        "findings": [{"title": said(title), "lines": list(map(said, lines))} for title, lines in findings],
        "matrix": _matrix(balance) if is_worth_showing else None,
    }


def draws_json(tables: Sequence[RandomTable]) -> Json:
    return {"notes": [said(draws.NOTE)], "tables": [_table(each.table()) for each in tables]}


def _chance(chance: Chance) -> Json:
    spread = chance.interval and " – ".join(map(percent, chance.interval))
    return {"value": chance.value, "interval": chance.interval, "text": telling.figure(chance), "spread": spread}


def _table(table: OddsTable) -> Json:
    def cell(value: object) -> Json | str:
        return _chance(value) if isinstance(value, Chance) else said(telling.figure(value))

    rows = [list(map(cell, row)) for row in table.rows]
    return {"title": said(table.title), "headers": list(map(said, table.headers)), "rows": rows, "labels": table.labels}


def _histogram(histogram: Histogram) -> Json:
    series = [
        {"name": said(name), "bars": [_chance(Chance(each)) for each in bars]}
        for name, bars in histogram.series.items()
    ]
    return {"title": said(histogram.counts), "labels": list(map(str, histogram.labels)), "series": series}


def _matrix(balance: Balance) -> Json:
    def cell(first: str, second: str) -> Json | None:
        odds = balance.odds.get((first, second))
        return {"value": odds.first, "text": telling.matrix_cell(odds)} if odds else None

    return {
        "title": said(telling.MATRIX),
        "names": list(balance.names),
        "rows": [[cell(first, second) for second in balance.names] for first in balance.names],
        "notes": list(map(said, telling.matrix_notes(balance))),
    }
