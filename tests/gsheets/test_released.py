"""A Sheet that a release's own sync job wrote carries on. A file holds every batch that the job sent."""

import gzip
import json
from pathlib import Path

import pytest

from .desk import beside, changes, peoples_tabs, play, rulings
from .test_upkeep import replay

SHEETS = sorted((Path(__file__).parent.parent / "released" / "sheets").glob("*.json.gz"))
ROWS = range(2, 16)


def opened(desk, path):
    return replay(desk.google, json.loads(gzip.decompress(path.read_bytes())))


def refused(book):
    return [row for row in ROWS if beside(book, row).startswith("✗")]


def test_there_is_a_sheet_of_each_release_and_format():
    assert len(SHEETS) == 3


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name.partition(".")[0])
def test_no_ruling_is_listed_as_changed(desk, path):
    book = opened(desk, path)
    typed, were_refused = peoples_tabs(book), refused(book)
    assert "prepare" not in desk.sync(book).out
    assert (changes(book), peoples_tabs(book), refused(book)) == ([], typed, were_refused)

    play(book, 16, "", "adjust", "Cho")
    book.type("log!F16", "hp = 7")
    desk.sync(book)
    assert beside(book, 16).endswith("→ 7.") and changes(book) == []

    book.type("log!F12", "hp -6")
    desk.sync(book)
    assert "11" in [row_id for row_id, _, _ in changes(book)]


def test_a_copy_into_a_new_sheet_has_the_same_rulings(desk):
    book = opened(desk, SHEETS[0])
    copy = desk.set_up(book.url)
    assert rulings(desk, copy) == rulings(desk, book)
    assert copy.sees("log!J1") == "kept_refused" and copy.sees("log!K4").startswith("✗")
