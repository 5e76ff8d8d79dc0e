"""The desk and the bot, on one campaign."""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from jeongsan.chat.bot import Bot
from jeongsan.chat.folder import FolderStore
from jeongsan.chat.mastodon import Mastodon
from jeongsan.chat.sheet import SheetStore
from jeongsan.gsheets import connection
from jeongsan.gsheets.signin import sign_in
from jeongsan.session.record_file import LEDGER
from jeongsan.tables import log_file
from tests.chat.standin import TOKEN

from .organiser import TABLES


@contextmanager
def serving(room):
    """A bot that has started, and polls whenever the test says."""
    clock = connection.WALL_CLOCK
    if str(room.campaign).startswith("http"):
        store = SheetStore(connection.Google(sign_in(), print).open(room.campaign), (), print)
    else:
        store = FolderStore(room.campaign, clock)
    bot = Bot(store, Mastodon(room.server.url, TOKEN, clock), print)

    def poll():
        room.clock.sleep(10)
        while not bot.poll():
            room.clock.sleep(10)

    try:
        poll()
        yield poll
    finally:
        store.close()


def told(room, words):
    return [post for post in room.server.posts if words in post.body]


def test_the_bot_announces_the_desks_rows_and_alone_fires_the_timers(either, sit_at):
    either.make(**TABLES)
    staff = sit_at(either.campaign)
    assert not staff.campaign.has_bot
    with serving(either) as poll:
        ruling = staff.send("Ann", "[give/Bo/7]")
        assert staff.campaign.has_bot
        staff.fight()
        poll()
        poll()
        assert len(told(either, ruling["messages"][0]["text"])) == 1
        staff.clock.sleep(100)
        for _ in range(3):
            poll()
            staff.clock.sleep(60)
        staff.wait(30)
        assert (staff.timers.status().state, "tick" in either.actions()) == ("bot", False)
        poll()
        staff.wait(30)
        assert staff.actions().count("tick") == either.actions().count("tick") == 1
    staff.clock.sleep(150)
    staff.wait(10)
    assert not staff.campaign.has_bot


def test_neither_loses_or_doubles_a_row_when_both_write_at_once(folder, sit_at):
    folder.make(**TABLES)
    folder.desk.ok("new", folder.campaign, "--out", place := folder.path.with_name("desk"))
    folder.campaign = folder.path = place
    staff = sit_at(place)
    changes = [staff.change("add", actor="Ann", action="[give/Cy/1]") for _ in range(20)]
    with serving(folder) as poll, ThreadPoolExecutor(1) as pool:
        adding, sent = pool.map(staff.campaign.change_log, changes), []
        for _ in range(10):
            sent.append(folder.server.say("bo", "[give/Cy/3]"))
            poll()
        assert len(set(adding)) == 20
        poll()
    assert set(Counter(row[0] for row in folder.log()).values()) == {1}
    staff.campaign.refresh()
    assert staff.money() == {"Ann": 80, "Bo": 70, "Cy": 50}
    assert [len(folder.server.replies(each)) for each in sent] == [1] * 10


def test_a_row_deleted_on_the_desk_is_neither_called_lost_nor_restored(either, sit_at):
    either.open(**TABLES)
    either.ask("ann", "[give/Bo/1]")
    staff = sit_at(either.campaign)
    same = staff.send("Ann", "[give/Bo/1]")
    either.run()
    staff.do("delete", 3)
    staff.do("delete", 2)
    staff.clock.sleep(60)
    assert not [post for post in either.ask("gm", "[restore]") if "[restore" in post.body]
    assert either.log() == []
    again = staff.send("Ann", "[give/Bo/1]")  # a new row, though it is just like one that was deleted
    before = len(either.server.posts)
    either.run()
    assert again["id"] != same["id"]
    assert any(again["messages"][0]["text"] in post.body for post in either.server.posts[before:])


class Killed(BaseException):
    pass


def test_a_row_deleted_before_the_bot_has_read_it_back_is_not_added_again(folder, sit_at, monkeypatch):
    folder.open(**TABLES).server.say("ann", "[give/Bo/1]")
    rewrite = log_file.rewrite

    def and_die(path, content):
        rewrite(path, content)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(log_file, "rewrite", and_die)
        folder.run()
    sit_at(folder.campaign).do("delete", 2)
    folder.run()
    assert folder.log() == []


def test_they_agree_on_a_row_dated_next_year_and_leave_the_record_alone(folder, sit_at):
    folder.make(**TABLES)
    staff = sit_at(folder.campaign)
    with serving(folder) as poll:
        staff.send("Ann", "[give/Bo/1]")
        folder.type_row("x", "2028-01-16 22:00", "Ann", "[give/Bo/50]", "", "", "", "yes", "")
        staff.send("Ann", "[give/Bo/2]")
        stamps = set()
        for _ in range(3):
            poll()
            staff.wait(30)
            stamps.add((folder.path / "jeongsan.record.json").stat().st_mtime_ns)
        assert (len(stamps), staff.money()["Bo"]) == (1, 103)


def test_a_second_bot_waits_even_in_the_same_process(folder):
    folder.make(**TABLES)
    with serving(folder):
        folder.result()  # it looks into the ledger, which makes the system drop this process's locks on that file
        assert "Another jeongsan chat" in (run := folder.run(status=2)).out + run.err


def test_what_a_bot_delivered_while_the_desk_was_off_is_not_unsent(either, sit_at, tmp_path):
    either.open(**TABLES)
    sit_at(either.campaign).campaign.close()
    for file in tmp_path.rglob("*sent.jsonl"):
        os.utime(file, (0, 1))
    either.ask("ann", "[give/Bo/1]")
    for file in tmp_path.rglob(LEDGER):  # a file's time is the real clock's
        os.utime(file, (0, either.clock.now()))
    either.clock.sleep(3600)
    staff = sit_at(either.campaign)
    assert (staff.campaign.has_bot, staff.money()["Bo"], staff.campaign.unsent.keys) == (False, 101, [])
