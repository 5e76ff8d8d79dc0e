"""A spreadsheet that outlives the release that set it up, and the columns and tabs that it began with."""

import gzip
import json
from pathlib import Path

import pytest

from jeongsan.engine.play.state import Report
from jeongsan.gsheets.connection import Google
from jeongsan.gsheets.signin import sign_in
from jeongsan.reports import views
from jeongsan.wording import Term
from tests.support.campaigns import write_folder

from .desk import DUEL, WAITING, beside, changes, peoples_tabs, play, rulings, under_both_readings
from .standin import KIND

pytestmark = under_both_readings

# Every batch that the first release sent to set DUEL up with an attack in row 3, and to sync once its die became 12.
FIRST_RELEASE = json.loads(gzip.decompress(Path(__file__).with_name("first-release.json.gz").read_bytes()))


def replay(google, batches):
    """Under the kind reading, which is the only one under which the first release could sync."""
    book = google.create()
    book.book.unknowns = KIND
    for batch in batches:
        Google(sign_in(), pytest.fail).open(book.url).send(batch)
    book.book.unknowns = google.unknowns
    return book


def test_a_sheet_of_the_first_release_carries_on(desk):
    book = replay(desk.google, FIRST_RELEASE)
    book.type("log!G3", "12")
    listed, typed = changes(book), peoples_tabs(book)
    assert (len(listed), "= 12." in beside(book, 3)) == (1, True)
    assert "prepare" not in desk.sync(book).out
    assert (changes(book)[:1], peoples_tabs(book)) == (listed, typed)
    play(book, 4, "Bo*", "defend", dice="2")
    assert beside(book, 4) == WAITING
    desk.sync(book)
    assert [beside(book, row) for row in (2, 3, 4)] == rulings(desk, book)
    assert len(book.tab("▶ rulings").conditional_formats) == 2
    assert book.rows("▶ outbox")[1][1:] == ["Ann, Bo*", beside(book, 4)]


def test_a_set_up_that_the_first_release_left_half_done_can_be_finished(desk):
    book = replay(desk.google, FIRST_RELEASE[:1])
    assert "jeongsan prepare" in desk.run("new", "sentinel", "--lang", "en", "--out", book.url).err
    desk.ok("prepare", book.url)
    assert [beside(book, 2), beside(book, 3)] == rulings(desk, book)


def test_a_sheet_gains_the_tab_of_a_new_report(desk, book, monkeypatch):
    known, report = views.state_reports, Report(Term("news", "소식"), [Term("line", "줄")], [["Extra!"]])
    monkeypatch.setattr(views, "state_reports", lambda result: [*known(result), report])
    desk.sync(book)
    assert book.rows("▶ news") == [["line"], ["Extra!"]]
    assert book.tab("▶ news").protected


@pytest.mark.parametrize("title", ["▶ status", "▶ formats", "▶ version"])
def test_a_deleted_tab_comes_back(desk, book, title):
    book.delete_tab(title)
    play(book, 3, "Ann", "attack")
    desk.sync(book)
    assert title in book.tabs()
    assert (beside(book, 3), changes(book)) == (rulings(desk, book)[1], [])


@pytest.mark.parametrize("title", ["▶ memory", "▶ joined"])
def test_prepare_renews_a_ruling_column_that_has_lost_a_hidden_tab(desk, book, title):
    book.delete_tab(title)
    desk.sync(book)
    assert "jeongsan prepare" in desk.sync(book).out
    desk.ok("prepare", book.url)
    assert beside(book, 2) == rulings(desk, book)[0]
    assert "prepare" not in desk.sync(book).out


def test_a_column_added_to_the_log_is_pointed_out_and_watched_once_prepared(desk):
    book = desk.google.create()
    for name, text in (DUEL | {"log": "id,actor,action,target\n1,,adjust,Ann"}).items():
        book.add_tab(name, rows=8)
        for number, line in enumerate(text.split("\n"), 1):
            book.type_row(f"{name}!A{number}", line.split(","))
    desk.ok("prepare", book.url)
    book.insert_column("log", 5)
    book.type("log!E1", "value")
    book.type("log!E2", "hp = 31")
    assert "To renew the ruling column" in desk.sync(book).out
    assert "To renew the ruling column" in desk.run("doctor", book.url).out
    assert "31" in book.sees("log!F2")
    desk.ok("prepare", book.url)
    assert "31" in book.sees("log!F2")
    book.type("log!E2", "hp = 32")
    assert book.sees("log!F2") == WAITING
    assert "prepare" not in desk.sync(book).out
    assert "32" in book.sees("log!F2")


def test_columns_may_be_inserted_and_deleted(desk, book):
    book.insert_column("log", 1)
    book.delete_column("log", 3)  # the time
    play(book, 3, "Ann", "attack")
    assert "prepare" not in desk.sync(book).out
    assert [beside(book, 2), beside(book, 3)] == rulings(desk, book)


def test_the_ruling_column_may_be_added_beside_a_last_column_of_checkboxes(desk, book):
    for _ in range(book.tab("log").grid.right - 8):
        book.delete_column("log", 9)
    desk.ok("prepare", book.url)
    assert book.rows("log!I1:I2") == [["ruling"], rulings(desk, book)]
    assert "dataValidation" not in book.cell("log!I3")


def test_rows_that_a_program_adds_are_settled(desk, tmp_path):
    book = desk.set_up(write_folder(tmp_path / "duel", **DUEL))
    log, spreadsheet = {"sheetId": book.sheet_id("log")}, Google(sign_in(), pytest.fail).open(book.url)

    def row(*cells):
        return {"rows": [{"values": [{"userEnteredValue": {"stringValue": cell}} for cell in cells]}]}

    third, written = {**log, "dimension": "ROWS", "startIndex": 2, "endIndex": 3}, {"fields": "userEnteredValue"}
    attack, defence = row("a", "", "Ann", "attack", "", "", "", "yes"), row("b", "", "Bo*", "defend", "", "", "", "yes")
    spreadsheet.send(
        [
            {"insertDimension": {"range": third, "inheritFromBefore": True}},
            {"updateCells": {"start": {**log, "rowIndex": 2}, **attack, **written}},
            {"appendCells": {**log, **defence, **written}},
        ]
    )
    desk.sync(book)
    assert [beside(book, row) for row in (2, 3, book.tab("log").grid.bottom)] == rulings(desk, book)
