"""Running `jeongsan` against the stand-in, as an organiser would."""

import json
from typing import NamedTuple

import pytest

from jeongsan import resolve
from jeongsan.cli import main
from jeongsan.engine.telling.plain import heading
from jeongsan.reports import views
from jeongsan.tables.tabs import PRODUCT_MARK

from .standin import HARSH, KIND

DUEL = {
    "settings": "key,value\nsystem,sentinel\nlanguage,en\nseed,secret-seed",
    "roster": "name,faction,role,zone\nAnn,North,sentinel,1\nBo*,South,sentinel,1\nBob,South,sentinel,2",
    "map": "zone,row,col\n1,1,1\n2,1,2",
    "log": 'id,actor,action,target,dice\n1,,battle,"Ann, Bo*",6 1',
}
WAITING = "⏳ Waiting for the sync…"

under_both_readings = pytest.mark.parametrize("unknowns", [HARSH, KIND], ids=["harsh", "kind"])


class Run(NamedTuple):
    status: int
    out: str
    err: str


class Desk:
    def __init__(self, google, capsys):
        self.google, self._capsys = google, capsys
        self._script = None
        self.sleeps = []

    def run(self, *arguments, meanwhile=None):
        """`meanwhile` is a generator, resumed at each pause of the job. When it ends, Ctrl-C is pressed."""
        self._script = meanwhile
        status = main([str(each) for each in arguments])
        return Run(status, *self._capsys.readouterr())

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.google.clock.sleep(seconds)
        if self._script and next(self._script, "ended") == "ended":
            raise KeyboardInterrupt

    def ok(self, *arguments, **options):
        run = self.run(*arguments, **options)
        assert run.status == 0, run.err
        return run

    def set_up(self, campaign, *flags, **options):
        book = self.google.create(**options)
        self.ok("new", campaign, "--out", book.url, *flags)
        self.forget()
        return book

    def sync(self, book, *flags):
        self.google.clock.sleep(5)
        return self.ok("sync", book.url, "--once", *flags)

    def forget(self):
        self.google.calls.clear()
        self.sleeps.clear()
        self.google.clock.sleep(5)


def play(book, row, actor, action, target="", dice="", ready="yes"):
    book.type_row(f"log!C{row}", [actor, action, target, "", dice, ready])


def beside(book, row, log="log"):
    return book.sees(f"{log}!J{row}")


def rulings(desk, book):
    return [row["text"] for row in json.loads(desk.ok("resolve", book.url, "--json").out)["rows"]]


def changes(book, tab="▶ changes"):
    """The id, and the old and new rulings."""
    return [(row[2], row[5], row[6]) for row in book.rows(tab)[1:]]


def peoples_tabs(book):
    return {title: book.tab(title).copy() for title in book.tabs() if not title.startswith(PRODUCT_MARK)}


def trimmed(rows):
    """As the API gives them: no blanks at the end of a row, and no blank rows at the end."""
    rows = [["" if cell is None else cell for cell in row] for row in rows]
    for row in rows:
        while row and row[-1] == "":
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    return rows


def assert_shows(book, campaign):
    """Every result tab, and the cell beside every row of the log, is what `resolve` makes of `campaign`."""
    result = resolve(campaign)
    language = result.language
    for report in views.reports(result):
        shown = book.rows(f"{PRODUCT_MARK} {heading(report.title, language)}", "UNFORMATTED_VALUE")
        assert shown == trimmed(views.plain_rows(report, language)), report.title
    header, *rows = book.rows("기록" if language == "ko" else "log")
    column = header.index("판정" if language == "ko" else "ruling")
    lines = {number: row[column] for number, row in enumerate(rows, 2) if row[column:] and row[column]}
    assert lines == {each.row.number: views.ruling_line(each, language) for each in result.rulings}
