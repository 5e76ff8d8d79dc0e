"""Cells that Google stores as one thing and shows as another."""

import pytest

from jeongsan import load_campaign
from jeongsan.gsheets.connection import Spreadsheet
from jeongsan.tables.reader import read_campaign
from tests.support.campaigns import write_folder

from .desk import DUEL, beside, play

ROSTER = "name,faction,hp,ap,critical\nAnn,party,50,10,1\nBo,party,50,10,2\nToad,enemy,50,10,3"
GAUGE = {"settings": "key,value\nsystem,gauge\nlanguage,en\nseed,7", "roster": ROSTER}


@pytest.fixture
def gauge(desk, tmp_path, request):
    book = desk.set_up(write_folder(tmp_path / "gauge", **GAUGE), locale=getattr(request, "param", "en_US"))
    return book, f"roster!{chr(ord('A') + book.rows('roster')[0].index('critical'))}"


def criticals(desk, book, tmp_path):
    """As they are read, which a backup shows."""
    desk.ok("new", book.url, "--out", tmp_path / "backup.xlsx")
    return [record["critical"] for record in load_campaign(tmp_path / "backup.xlsx").roster]


@pytest.mark.parametrize("gauge", ["ko_KR", "de_DE"], indirect=True)
def test_a_percentage_reads_as_it_does_in_a_csv(desk, gauge, tmp_path):
    book, column = gauge
    for row, typed in enumerate(["100%", "15%", "7.00%"], 2):
        book.type(f"{column}{row}", typed)
    assert book.rows(f"{column}2:{column[-1]}4", "UNFORMATTED_VALUE") == [[1], [0.15], [0.07]]
    assert criticals(desk, book, tmp_path) == [100, 15, 7]
    desk.sync(book)
    desk.ok("doctor", book.url)
    desk.ok("prepare", book.url)


@pytest.mark.parametrize("pattern", ['0"%"', '0.00"%"'])
def test_a_percent_sign_that_is_only_printed_scales_nothing(desk, gauge, tmp_path, pattern):
    book, column = gauge
    book.cell(f"{column}3")["userEnteredFormat"] = {"numberFormat": {"type": "NUMBER", "pattern": pattern}}
    assert book.sees(f"{column}3") in ("2%", "2.00%")
    assert criticals(desk, book, tmp_path) == [1, 2, 3]


def test_a_row_inserted_between_the_two_reads_misleads_neither(desk, gauge, tmp_path, monkeypatch):
    book, column = gauge
    book.type(f"{column}2", "100%")
    edits, read = [lambda: book.insert_row("roster", 2)], Spreadsheet.values

    def read_and_edit(*arguments):
        values = read(*arguments)
        while edits:
            edits.pop()()
        return values

    monkeypatch.setattr(Spreadsheet, "values", read_and_edit)
    assert criticals(desk, book, tmp_path) == [100, 2, 3]


def test_a_running_job_sees_an_edit_at_once_and_1_retyped_as_100_percent_within_a_minute(desk, gauge):
    book, column = gauge
    play(book, 2, "", "battle", "Ann, Toad")
    read = []

    def evening():
        book.type(f"{column}3", "15%")
        yield
        book.type(f"{column}2", "100%")
        yield from [None] * 12

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "jeongsan.session.recorder.read_campaign", lambda *given: read.append(read_campaign(*given)) or read[-1]
        )
        desk.ok("sync", book.url, meanwhile=evening())
    assert [[record["critical"] for record in read[n].roster] for n in (0, 1, -1)] == [
        [1, 2, 3],
        [1, 15, 3],
        [100, 15, 3],
    ]


@pytest.mark.parametrize(("locale", "shown"), [("ko_KR", "오후 9:32:00"), ("en_US", "9:32:00 PM")])
def test_a_time_in_a_cell_that_lost_its_text_format_is_read_as_shown(desk, tmp_path, locale, shown):
    book = desk.set_up(write_folder(tmp_path / "duel", **DUEL), locale=locale)
    book.tab("log").cells.pop((1, 1))
    book.type("log!B2", "21:32")
    desk.sync(book)
    assert book.sees("log!B2") == shown
    assert "21:32" in book.sees("'▶ rulings'!C2")
    assert "Ann" in beside(book, 2)
