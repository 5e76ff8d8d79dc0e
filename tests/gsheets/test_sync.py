"""The job, from the organisers' side of the sheet."""

import json

import pytest

from jeongsan.gsheets.connection import Google
from jeongsan.gsheets.own_tabs import ORGANISERS, OwnTabs
from jeongsan.gsheets.signin import sign_in

from .desk import WAITING, beside, changes, peoples_tabs, play, rulings, under_both_readings


@under_both_readings
def test_a_row_waits_then_is_pending_then_has_its_ruling(desk, book):
    play(book, 3, "Ann", "attack", "Bo*", ready="no")
    assert beside(book, 3) == WAITING
    desk.sync(book)
    assert beside(book, 3) == "Waiting to be marked ready."
    book.type("log!H3", "yes")
    assert beside(book, 3) == WAITING
    desk.sync(book)
    assert beside(book, 3) == rulings(desk, book)[1]
    assert beside(book, 4) == ""
    assert changes(book) == []


@pytest.mark.parametrize(
    ("column", "typed"),
    [("A", "2b"), ("B", "21:00"), ("C", "ann"), ("D", "defend"), ("E", "Bob"), ("F", 0), ("G", "1 1"), ("H", "no")],
)
def test_an_edited_row_never_shows_its_old_ruling(desk, book, column, typed):
    play(book, 3, "Ann", "attack", "Bo*")
    desk.sync(book)
    book.type("log!I3", "a note changes nothing")
    assert beside(book, 3) != WAITING
    book.type(f"log!{column}3", typed)
    assert beside(book, 3) == WAITING


def test_an_edit_between_the_read_and_the_write_is_kept_and_waits(desk, book):
    play(book, 3, "Ann", "attack", dice="10")
    desk.google.before_write(lambda: book.type("log!G3", "20"))
    desk.sync(book)
    assert (book.sees("log!G3"), beside(book, 3)) == ("20", WAITING)


@under_both_readings
def test_the_lookup_survives_rows_inserted_duplicated_and_deleted(desk, book):
    play(book, 3, "Ann", "attack")
    desk.sync(book)
    first = beside(book, 3)
    book.insert_row("log", 4)
    book.type_row("log!A4", book.entered("log!A3:I3")[0])
    assert [beside(book, 3), beside(book, 4)] == [first, WAITING]
    desk.sync(book)
    assert beside(book, 3) == first
    assert beside(book, 4).startswith("✗")
    book.delete_row("log", 4)
    desk.sync(book)
    book.insert_row("log", 1)
    book.rename_tab("log", "기록")
    assert [beside(book, row, "기록") for row in (2, 3, 4, 5)] == ["ruling", WAITING, WAITING, ""]
    desk.sync(book)
    assert beside(book, 4, "기록") == first
    book.delete_row("기록", 3)
    desk.sync(book)
    assert beside(book, 3, "기록").startswith("✗")


@under_both_readings
def test_rows_with_a_dash_an_error_or_a_formulas_look_do_not_wait_for_ever(desk, book):
    play(book, 3, "Ann", "-")
    play(book, 4, "Ann", "=1/0")
    play(book, 5, "'=1+1", "'=SUM(1)")
    desk.sync(book)
    assert beside(book, 3) == ""
    assert "#DIV/0!" in beside(book, 4)
    assert book.rows("'▶ rulings'!D4:E4") == [["=1+1", "=SUM(1)"]]


@under_both_readings
def test_a_pasted_ruling_is_pointed_out_and_settling_goes_on(desk, book):
    play(book, 3, "Ann", "attack")
    book.type("log!J3", "pasted with its row")
    assert "log!J3: Something was typed or pasted" in desk.sync(book).out
    assert book.sees("'▶ sync'!B4").startswith("log!J3")
    book.type("log!J3", None)
    assert beside(book, 3) == rulings(desk, book)[1]


@under_both_readings
def test_the_log_may_outgrow_the_jobs_tabs(desk, book):
    book.tab("log").resize(rows=900)
    play(book, 3, "Ann", "attack")
    desk.sync(book)
    assert beside(book, 3) == rulings(desk, book)[1]


@under_both_readings
def test_changes_lists_each_settled_row_that_an_edit_reaches(desk, book):
    play(book, 3, "Ann", "attack", dice="10")
    play(book, 4, "Bo*", "defend", dice="2")
    desk.sync(book)
    _, attack, defence = rulings(desk, book)
    book.insert_row("log", 2)
    desk.sync(book)
    assert changes(book) == []
    book.type("log!G4", "19")
    assert "after they were given: 2" in desk.sync(book).out
    _, new_attack, new_defence = rulings(desk, book)
    assert changes(book) == [("2", attack, new_attack), ("3", defence, new_defence)]
    book.delete_row("log", 5)
    desk.sync(book)
    assert changes(book)[2:] == [("3", new_defence, "(The row was deleted.)")]


def test_a_ruling_is_remembered_while_its_row_is_unticked(desk, book):
    play(book, 3, "Ann", "attack", dice="10")
    desk.sync(book)
    old = beside(book, 3)
    for dice, ready in (("10", "no"), ("10", "yes"), ("10", "no"), ("3", "no"), ("3", "yes")):
        play(book, 3, "Ann", "attack", dice=dice, ready=ready)
        desk.sync(book)
    pending = "Waiting to be marked ready."
    after = [pending, "(The old ruling stands again.)", pending, beside(book, 3)]
    assert changes(book) == [("2", old, each) for each in after]


def test_rows_without_ids_are_followed_as_they_move(desk, book):
    play(book, 3, "Ann", "attack", dice="10")
    book.type("log!A2", None)
    book.type("log!A3", None)
    desk.sync(book)
    old = beside(book, 3)
    book.insert_row("log", 2)
    desk.sync(book)
    book.type("log!G4", "3")
    desk.sync(book)
    assert changes(book) == [("", old, beside(book, 4))]


@under_both_readings
def test_unreadable_tables_leave_the_last_good_results_and_name_the_cell(desk, book):
    status, good, opened = book.rows("▶ status"), book.sees("'▶ sync'!B1"), beside(book, 2)
    book.type("roster!A4", "Ann")
    play(book, 3, "Ann", "attack")
    run = desk.run("sync", book.url, "--once")
    assert run.status == 2
    assert "roster!A4" in run.err
    assert (book.rows("▶ status"), book.sees("'▶ sync'!B1"), beside(book, 2)) == (status, good, opened)
    assert book.sees("'▶ sync'!B4").startswith("roster!A4: 'Ann' is also in roster!A2")
    assert beside(book, 3).startswith("⚠ Not settled. roster!A4")
    book.type("roster!A4", "Bob")
    desk.sync(book)
    assert len(book.rows("▶ sync")) == 3
    assert book.sees("'▶ sync'!B1") > good
    assert changes(book) == []


def test_a_running_job_outlasts_a_missing_table(desk, book):
    def evening():
        book.rename_tab("settings", "oops")
        yield
        assert "no 'settings' table" in book.sees("'▶ sync'!B4")
        book.rename_tab("oops", "settings")
        play(book, 3, "Ann", "attack")
        yield

    assert "Stopped" in desk.ok("sync", book.url, meanwhile=evening()).out
    assert beside(book, 3) == rulings(desk, book)[1]


@under_both_readings
def test_changing_the_language_leaves_no_stale_tabs(desk, book):
    book.type("settings!B3", "ko")
    desk.sync(book)
    assert "▶ 현황" in book.tabs()
    assert not {"▶ status", "▶ sync", "▶ changes"} & set(book.tabs())
    assert "▶ 변경" in book.tabs() and not changes(book, "▶ 변경")


def test_an_idle_job_reads_twice_a_poll_and_writes_a_heartbeat_a_minute(desk, book):
    desk.ok("sync", book.url, meanwhile=(None for _ in range(25)))
    assert desk.sleeps == [5] * 26
    assert len(desk.google.reads(book)) == 2 * 26 + 3  # and a look for percentages each minute
    first, second = desk.google.writes(book)
    assert second.time - first.time == 60
    assert first.sheet_ids == second.sheet_ids == {book.sheet_id("▶ sync")}
    assert len(second.body["requests"]) == 1


def test_a_poll_writes_once_and_only_what_changed(desk, book):
    play(book, 3, "Ann", "attack", ready="no")
    desk.sync(book)
    (write,) = desk.google.writes(book)
    assert write.sheet_ids == set(map(book.sheet_id, ["▶ rulings", "▶ memory", "▶ sync", "▶ formats", "▶ version"]))
    assert beside(book, 2).split("\n")[0] not in json.dumps(write.body, ensure_ascii=False)


def test_a_long_log_is_written_over_several_polls_each_within_googles_limit(desk, book):
    book.tab("log").resize(rows=30)
    for row in range(3, 33):
        play(book, row, "Ann", "긴지문" * 3000 + "[attack]")
    desk.sync(book)
    assert len(desk.google.writes(book)) > 2
    assert all(call.status == 200 for call in desk.google.calls)
    assert len(book.rows("▶ rulings")) == 32
    assert WAITING not in [row[0] for row in book.rows("log!J:J")]
    assert changes(book) == []


@under_both_readings
def test_the_job_mends_its_own_tabs_and_keeps_off_one_that_a_person_took(desk, book):
    status = book.rows("▶ status")
    book.type("'▶ rulings'!A40", "scribble")
    book.rename_tab("▶ status", "my status")
    book.type("'my status'!A1", "mine now")
    before = peoples_tabs(book)
    desk.sync(book)
    assert (book.rows("▶ status"), len(book.rows("▶ rulings"))) == (status, 2)
    assert peoples_tabs(book) == before


def test_a_persons_tab_with_the_name_of_the_jobs_is_not_written_to(desk, book):
    book.rename_tab("▶ status", "old")
    book.rename_tab("Sheet1", "▶ status")
    run = desk.run("sync", book.url)
    assert run.status == 2
    assert "'▶ status' wasn't made by this sync" in run.err
    assert not desk.google.writes(book)


def test_the_writer_refuses_any_request_that_is_not_for_its_own_tabs(desk, book):
    tabs = OwnTabs(Google(sign_in(), print).open(book.url), ORGANISERS)
    seen, own, log = tabs.look(), {"sheetId": book.sheet_id("▶ status")}, {"sheetId": book.sheet_id("log")}
    for request in (
        {"updateCells": {"range": log, "fields": "*"}},
        {"updateCells": {"range": {"startRowIndex": 1}, "fields": "*"}},
        {"copyPaste": {"source": own, "destination": log}},
        {"copyPaste": {"source": own, "destination": {"startRowIndex": 1}}},
        {"findReplace": {"find": "a", "allSheets": True}},
    ):
        with pytest.raises(PermissionError):
            tabs.write(seen, [{"updateCells": {"range": own, "fields": "*"}}, request])
    assert not desk.google.writes(book)


def test_a_tab_of_the_jobs_that_is_renamed_to_keep_it_is_not_deleted(desk, book):
    book.rename_tab("▶ rulings", "▶ rulings, day 1")
    book.type("'▶ rulings, day 1'!A9", "all sent")
    kept = book.rows("▶ rulings, day 1")
    play(book, 3, "Ann", "attack")
    desk.sync(book)
    desk.sync(book)
    assert book.rows("▶ rulings, day 1") == kept
    assert len(book.rows("▶ rulings")) == 3


def test_a_log_that_goes_missing_is_a_problem_and_not_an_empty_log(desk, book):
    battles = book.rows("▶ battles")
    book.rename_tab("log", "day 1")
    assert desk.run("sync", book.url, "--once").status == 2
    assert "log tab" in book.sees("'▶ sync'!B4")
    assert (book.rows("▶ battles"), changes(book)) == (battles, [])


@under_both_readings
def test_a_copy_of_the_log_may_take_its_place(desk, book):
    book.rename_tab("log", "rehearsal")
    book.add_tab("log", rows=6)
    book.tab("log").cells = {place: cell for place, cell in book.tab("rehearsal").cells.items() if place[0] < 6}
    book.type("log!G2", "1 6")
    play(book, 3, "Bo*", "attack")
    desk.sync(book)
    assert [beside(book, 2), beside(book, 3)] == rulings(desk, book)
    assert beside(book, 2, "rehearsal") == WAITING


def test_a_fault_in_the_rules_is_shown_and_the_job_goes_on(desk, book, monkeypatch):
    def evening():
        with monkeypatch.context() as patch:
            patch.setattr("jeongsan.engine.play.replay.Replay._act", lambda *_: [][0])
            play(book, 3, "Ann", "attack")
            yield
        assert beside(book, 3).startswith("⚠ Not settled. Jeongsan itself failed (IndexError)")
        yield

    desk.ok("sync", book.url, meanwhile=evening())
    assert beside(book, 3) == rulings(desk, book)[1]
