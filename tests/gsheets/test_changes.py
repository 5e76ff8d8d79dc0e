"""The changes tab, when rows take each other's place and when two copies of the job race."""

import pytest

from jeongsan.gsheets import version
from jeongsan.gsheets.connection import Google, Spreadsheet, Tab
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.signin import sign_in

from .desk import beside, changes, play, under_both_readings

DELETED = "(The row was deleted.)"


def set_hp(book, row, hp):
    """Rows 4 and 6 are for different characters, so an edit of one changes no other ruling."""
    book.type_row(f"log!A{row}", [row, "", "", "adjust", "Ann" if row == 4 else "Bob", f"hp = {hp}", "", "yes"])


def poll_overtaken(book, meanwhile):
    """One copy reads; `meanwhile` is given a second copy; and only then does the first one's write arrive."""

    class Slow(Spreadsheet):
        def send(self, requests):
            meanwhile(quick)
            super().send(requests)

    google = Google(sign_in(), pytest.fail)
    quick = Job(google.open(book.url), (), print)
    Job(Slow(google, book.id), (), print).poll()
    return quick


@under_both_readings
def test_a_late_write_loses_no_change(desk, book):
    set_hp(book, 4, 10)
    set_hp(book, 6, 10)
    desk.sync(book)
    old = beside(book, 4), beside(book, 6)
    set_hp(book, 6, 20)
    quick = poll_overtaken(book, lambda quick: (set_hp(book, 4, 30), quick.poll()))
    quick.poll()
    assert changes(book) == [("4", old[0], beside(book, 4)), ("6", old[1], beside(book, 6))]


def test_a_late_write_puts_back_no_old_ruling(desk, book):
    set_hp(book, 4, 10)
    desk.sync(book)
    lines = [beside(book, 4)]

    def twice(quick):
        for hp in (20, 30):
            set_hp(book, 4, hp)
            quick.poll()
            lines.append(beside(book, 4))

    set_hp(book, 4, 20)
    poll_overtaken(book, twice)
    assert beside(book, 4) == lines[2]
    assert changes(book) == [("4", lines[0], lines[1]), ("4", lines[1], lines[2])]


def test_a_late_write_makes_no_new_row_forgotten(desk, book):
    set_hp(book, 6, 10)
    quick = poll_overtaken(book, lambda quick: (set_hp(book, 4, 10), quick.poll()))
    old = beside(book, 4)
    set_hp(book, 4, 20)
    quick.poll()
    assert changes(book) == [("4", old, beside(book, 4))]


def test_the_guard_names_its_cell_by_start_since_a_range_past_the_grid_may_only_be_clipped():
    guard = version.advance(Tab(7, "", 40, 60))[0]["updateCells"]
    assert guard["start"] == {"sheetId": 7, "rowIndex": 39, "columnIndex": 59} and "range" not in guard


def test_no_versions_last_cell_is_inside_another_version():
    shapes, tab = [], Tab(1, "", 101, 1)
    for _ in range(200):
        size = version.advance(tab)[-1]["updateSheetProperties"]["properties"]["gridProperties"]
        tab = tab._replace(rows=size["rowCount"], columns=size["columnCount"])
        shapes.append((tab.rows, tab.columns))
    recent = shapes[-99:]
    assert min(map(min, shapes)) == 1
    assert sum(a[0] <= b[0] and a[1] <= b[1] for a in recent for b in recent) == len(recent)


@pytest.mark.parametrize(("new_id", "dice"), [("5", "3"), ("", "3"), ("5", "")])
def test_a_row_typed_where_another_was_deleted_does_not_take_over_its_ruling(desk, book, new_id, dice):
    book.type_row("log!A3", ["4", "", "Ann", "attack", "", "", "10", "yes"])
    desk.sync(book)
    old = beside(book, 3)
    book.delete_row("log", 3)
    book.type_row("log!A3", [new_id, "", "Ann", "attack", "", "", dice, "yes"])
    desk.sync(book)
    assert changes(book) == [("4", old, DELETED)]


@pytest.mark.parametrize("new_id", ["2b", None])
def test_a_new_id_alone_is_no_change(desk, book, new_id):
    play(book, 3, "Ann", "attack", dice="10")
    desk.sync(book)
    book.type("log!A3", new_id)
    desk.sync(book)
    assert changes(book) == []


def test_a_change_that_is_undone_and_made_again_is_listed_each_time(desk, book):
    lines = []
    for action in ("attack", "dance", "attack", "dance"):
        play(book, 3, "Ann", action, dice="10")
        desk.sync(book)
        lines.append(beside(book, 3))
    assert changes(book) == [("2", *lines[n : n + 2]) for n in range(3)]
