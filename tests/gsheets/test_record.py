"""A Google Sheet's record, and its history tab."""

import json

import pytest

from tests.support.campaigns import write_folder
from tests.support.market import MARKET

from .desk import beside, changes, play, under_both_readings
from .test_changes import poll_overtaken


@pytest.fixture
def shop(desk, tmp_path):
    return desk.set_up(write_folder(tmp_path / "shop", **MARKET))


def set_price(book, price):
    book.type(f"items!{chr(ord('A') + book.rows('items')[0].index('price'))}2", price)


def money(book):
    header, ann, *_ = book.rows("▶ status", "UNFORMATTED_VALUE")
    return ann[header.index("money")]


@under_both_readings
def test_an_edit_is_told_and_a_tick_backdates_it_and_undoes_that(desk, shop):
    set_price(shop, 30)
    assert "tick edit 1 in the ▶ history tab" in desk.sync(shop).out
    assert "20 → 30" in str(shop.rows("▶ sync"))
    play(shop, 4, "Ann", "buy", "Potion")
    desk.sync(shop)
    assert money(shop) == 49 and changes(shop) == []
    assert shop.rows("▶ history")[1] == ["1", "2", "items, Potion, price: 20 → 30", "", "no"]
    for left, shown in [(39, "✓"), (49, "")]:
        shop.tick("'▶ history'!E2")
        assert "Rulings that change: 3 (1, 2, 3)" in desk.sync(shop).out
        assert money(shop) == left and shop.rows("▶ history")[1][3:] == [shown, "no"]
    assert [row[0] for row in changes(shop)] == ["1", "2", "3"] * 2


def test_the_command_backdates_in_a_sheet_and_a_backup_brings_the_record_to_another(desk, shop, tmp_path):
    set_price(shop, 30)
    play(shop, 4, "Ann", "buy", "Potion")
    desk.sync(shop)
    desk.ok("new", shop.url, "--out", tmp_path / "backup.xlsx")
    desk.ok("history", shop.url, "--backdate", "all")
    desk.sync(shop)
    assert money(shop) == 39
    other = desk.set_up(tmp_path / "backup.xlsx")
    play(other, 5, "Ann", "buy", "Potion")
    desk.sync(other)
    assert money(other) == 19 and "▶ record 2" in other.tabs()


def test_two_jobs_record_an_edit_once(desk, shop):
    set_price(shop, 30)
    poll_overtaken(shop, lambda quick: (quick.poll(), play(shop, 4, "Ann", "buy", "Potion"), quick.poll()))
    edits = json.loads(desk.ok("history", shop.url, "--json").out.splitlines()[-1])["edits"]
    assert [(each["number"], each["after_id"]) for each in edits] == [(1, "2")]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda book: book.delete_tab("▶ record"), "is missing"),
        (lambda book: book.type("'▶ record'!A1", "x"), "damaged"),
    ],
)
def test_a_lost_record_stops_every_command_until_it_is_reset(spoil, cause, desk, shop):
    set_price(shop, 30)
    desk.sync(shop)
    spoil(shop)
    for command in (["sync", shop.url, "--once"], ["resolve", shop.url]):
        run = desk.run(*command)
        assert run.status == 2 and cause in run.err and "--reset" in run.err
    assert cause in str(shop.rows("▶ sync")) and money(shop) == 79
    desk.ok("history", shop.url, "--reset")
    desk.sync(shop)
    assert money(shop) == 69


def test_an_idle_poll_neither_reads_the_record_nor_writes(desk, shop):
    def evening():
        set_price(shop, 30)
        yield from range(3)
        desk.google.calls.clear()
        yield from range(3)

    desk.ok("sync", shop.url, meanwhile=evening())
    assert [call.kind for call in desk.google.calls] == ["read"] * 6
    assert "▶ record'" not in str(desk.google.calls) and "▶ recorded in'" in str(desk.google.calls)


def test_a_rehearsal_that_is_cleared_leaves_no_changes(desk, shop):
    set_price(shop, 30)
    desk.sync(shop)
    shop.tick("'▶ history'!E2")
    desk.sync(shop)
    assert changes(shop)
    for row in (2, 3):
        play(shop, row, "", "")
    desk.sync(shop)
    play(shop, 2, "Bo", "status")
    desk.sync(shop)
    assert changes(shop) == [] and "▶ history" not in shop.tabs()
    assert beside(shop, 2).startswith("Bo") and beside(shop, 3) == ""
