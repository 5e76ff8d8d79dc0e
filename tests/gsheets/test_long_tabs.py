"""A running job doesn't read its long tabs back, and leaves them just as a job that does."""

import json

import pytest

from jeongsan.gsheets.connection import Google
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.reading import SheetRecordStore
from jeongsan.gsheets.signin import sign_in
from jeongsan.session.recorder import Recorder

from .desk import assert_shows, changes, play, under_both_readings
from .test_repaint import assert_as_if_painted_afresh

LONG_TABS = {"▶ rulings", "▶ outbox", "▶ memory"}


class Running:
    def __init__(self, desk, book):
        self.desk, self.book = desk, book
        self.spreadsheet = Google(sign_in(), pytest.fail).open(book.url)
        self.job = Job(self.spreadsheet, (), lambda text: None)

    def poll(self):
        """The long tabs that it read."""
        self.desk.forget()
        assert self.job.poll()
        asked = json.dumps([call.query for call in self.desk.google.reads(self.book)], ensure_ascii=False)
        return {title for title in LONG_TABS if title in asked}

    def assert_up_to_date(self):
        assert_shows(self.book, SheetRecordStore(self.spreadsheet).load(Recorder()))


def hurt(book, row):
    book.type_row(f"log!D{row}", ["adjust", "Bob", f"hp -{row}", "", "yes"])


@pytest.fixture
def running(desk, book, monkeypatch):
    """Three rows count as long, and the outbox holds six messages."""
    for module in ("own_tabs", "result_tabs"):
        monkeypatch.setattr(f"jeongsan.gsheets.{module}.LONG", 3)
    monkeypatch.setattr("jeongsan.reports.views.OUTBOX_LENGTH", 6)
    for row in range(3, 7):
        hurt(book, row)
    running = Running(desk, book)
    assert running.poll() == LONG_TABS
    return running


@under_both_readings
def test_rows_are_added_edited_and_deleted_with_no_long_tab_read(desk, book, running):
    edits = [
        lambda: None,
        lambda: hurt(book, 7),
        lambda: play(book, 8, "Ann", "attack", ready="no"),
        lambda: (book.tick("log!H8"), play(book, 9, "Bob", "defend"), hurt(book, 10)),
        lambda: book.type("log!F10", "hp -1"),
        lambda: (book.delete_row("log", 10), book.delete_row("log", 9)),
    ]
    for edit in edits:
        edit()
        assert running.poll() == set()
        running.assert_up_to_date()
    assert [row[0] for row in changes(book)] == ["9", "8", "9"]
    assert_as_if_painted_afresh(desk, book)


def test_a_new_message_moves_the_others_down_without_writing_them_again(desk, book, running):
    hurt(book, 7)
    running.poll()
    (write,) = desk.google.writes(book)
    sent = json.dumps(write.body, ensure_ascii=False)
    _, newest, *older = (row[2] for row in book.rows("▶ outbox"))
    assert newest.endswith("82 → 75.")
    assert [text in sent for text in (newest, *older)] == [True] + [False] * len(older)


def test_they_are_read_again_once_another_copy_has_written(desk, book, running):
    book.type("log!F6", "hp -1")
    desk.sync(book)
    assert running.poll() == LONG_TABS
    assert len(changes(book)) == 1
    running.assert_up_to_date()


def test_what_the_owner_does_to_them_is_mended(desk, book, running):
    book.delete_row("▶ outbox", 2)
    book.type("'▶ rulings'!H6", "scribble")
    assert running.poll() == {"▶ outbox"}
    desk.google.clock.sleep(300)
    assert running.poll() == LONG_TABS
    running.assert_up_to_date()
