"""A turn has five minutes. The battle opens at 22:00:05, so its first deadline is 22:05:05."""

from datetime import datetime

import pytest

from jeongsan.wording import Complaint
from tests.chat.room import HEADER

from .organiser import TABLES, until


@pytest.fixture
def staff(folder, sit_at):
    folder.make(**TABLES)
    return sit_at(folder.campaign)


def test_a_timer_fires_by_itself_once_on_two_desks(either, sit_at):
    either.make(**TABLES)
    staff, other = sit_at(either.campaign), sit_at(either.campaign)
    assert staff.timers.status().state == "none"
    _, second = staff.fight()
    assert staff.timers.status().state == "running"
    staff.clock.sleep(280)
    staff.wait(20)
    assert either.actions() == ["battle"]
    for _ in range(5):
        staff.wait(10)
        other.campaign.keep_up()
    assert either.actions() == ["battle", "tick"]
    assert staff.result()["due"] == other.result()["due"] == [second]


def test_rows_are_timed_in_the_campaigns_zone(folder, staff):
    staff.fight()
    assert staff.timers.status().due == datetime(2027, 1, 16, 22, 5, 5)
    folder.type_cell("settings", 7, "key", "time_zone")
    folder.type_cell("settings", 7, "value", "Europe/London")
    staff.send("Cy", "[status]")
    assert folder.log()[-1][1] == "2027-01-16T13:00:10"
    folder.type_cell("settings", 7, "value", "Seoul time")
    with pytest.raises(Complaint, match="not a time zone"):
        staff.send("Cy", "[status]")


@pytest.mark.parametrize("away", ["asleep", "off", "off until just after"])
@pytest.mark.parametrize("extend", [True, False])
def test_a_timer_that_the_desk_did_not_see_run_out_waits_for_the_organiser(folder, staff, sit_at, away, extend):
    first, second = staff.fight()
    staff.clock.sleep(305 if away == "off until just after" else 1800)
    staff = staff if away == "asleep" else sit_at(folder.campaign)
    staff.wait(120)
    assert (staff.timers.status().state, folder.actions()) == ("overdue", ["battle"])
    staff.timers.resume(extend)
    staff.timers.resume(extend)
    assert folder.actions() == ["battle", *["extend"] * extend, "tick"]
    assert staff.result()["due"] == [first if extend else second]
    state, due, _ = staff.timers.status()
    assert (state, (due - staff.campaign.now()).seconds) == ("running", 300)


def test_a_timer_that_ran_out_while_no_message_could_be_entered_waits_too(folder, staff):
    staff.fight()
    folder.type_cell("roster", 2, "money", "lots")
    staff.wait(320)
    assert staff.campaign.problems
    folder.type_cell("roster", 2, "money", 100)
    staff.wait(20)
    assert (staff.campaign.problems, staff.timers.status().state, folder.actions()) == ((), "overdue", ["battle"])


WAGES = {  # everyone gets 1 at each midnight
    "settings": "key,value\nsystem,custom\nlanguage,en\nformat,3\nseed,1\npurse,personal\nturn_minutes,5",
    "roster": "name,faction,money\nAnn,North,0\nBo,South,0",
    "skills": "name,effect,amount,when,changes\nHit,damage,1,,\nWage,other,,midnight,money + 1",
}


@pytest.mark.parametrize("by_resuming", [True, False])
def test_a_campaign_goes_on_after_a_longer_break_than_one_row_may_cross(folder, sit_at, by_resuming):
    folder.make(**WAGES, log=f'{HEADER}1,2025-01-16 22:00,,battle,"Ann, Bo",,,yes,')
    staff = sit_at(folder.campaign)
    due = staff.result()["due"]
    if by_resuming:
        staff.timers.resume()
    assert staff.send("Ann", "[status]")["status"] == "ok"
    assert (staff.money(), staff.result()["due"]) == ({"Ann": 730, "Bo": 730}, due)


@pytest.mark.parametrize("newest", ["Ann,status,,", ",tick,,"], ids=["status", "refused"])
def test_the_break_is_crossed_though_a_recent_row_fired_no_timer(folder, sit_at, newest):
    folder.make(**WAGES, log=f"{HEADER}1,2025-01-16 22:00,,tick,,,,yes,\n2,2027-01-16 21:00,{newest},,yes,")
    staff = sit_at(folder.campaign)
    assert staff.send("Ann", "[give/Bo/30]")["status"] == "ok"
    assert staff.money() == {"Ann": 700, "Bo": 760}


def test_a_log_with_no_dates_says_which_row_to_date(folder, sit_at):
    folder.make(**WAGES, log=f"{HEADER}1,,Ann,status,,,,yes,\n2,21:00,,tick,,,,yes,")
    staff = sit_at(folder.campaign)
    for go_on in (staff.timers.resume, lambda: staff.send("Ann", "[status]")):
        with pytest.raises(Complaint, match=r"Correct row 3, .* like 2027-01-15 21:00"):
            go_on()
    staff.do("correct", 3, time="2027-01-15 21:00")
    assert (staff.send("", "tick")["status"], staff.money()["Ann"]) == ("ok", 1)


def test_a_pause_holds_on_a_desk_that_is_started_again(either, sit_at):
    either.make(**TABLES)
    staff = sit_at(either.campaign)
    staff.fight()
    staff.timers.pause()
    again = sit_at(either.campaign)
    again.wait(330)
    assert (again.timers.status().state, either.actions()) == ("paused", ["battle"])
    again.timers.resume()
    assert sit_at(either.campaign).timers.status().state == "running"


def test_while_timers_are_paused_nobody_is_late_unless_their_message_was(folder, staff):
    first, second = staff.fight()
    staff.timers.pause()
    staff.wait(600)
    assert (staff.timers.status().state, folder.actions()) == ("paused", ["battle"])
    late = staff.campaign.preview(staff.change("add", actor=first, action="[attack]", time="22:07"))
    assert late.ruling.code == "too_late"
    assert staff.send("Cy", "[status]")["status"] == staff.send(first, "[attack]")["status"] == "ok"
    assert folder.actions() == ["battle", "[status]", "extend", "[attack]"]
    staff.timers.resume()
    assert (staff.timers.status().state, staff.result()["due"], len(folder.log())) == ("running", [second], 4)


def test_a_message_that_was_sent_in_time_goes_above_the_tick(folder, staff):
    first, second = staff.fight()
    staff.wait(300)
    staff.send("Cy", "[status]")  # at 22:05:10
    staff.wait(60)
    staff.send("Cy", "[help]")
    assert folder.actions() == ["battle", "[status]", "tick", "[help]"]
    change = staff.change("add", actor=first, action="[attack]", time="22:05")
    assert "tick" in [each.action for each in staff.campaign.preview(change).changes]
    assert staff.campaign.change_log(change) == 4
    assert folder.actions() == ["battle", "[status]", "[attack]", "tick", "[help]"]
    assert staff.result()["rows"][2]["status"] == "ok" and staff.result()["due"] == [second]


def test_a_time_from_before_midnight_is_yesterdays(folder, staff):
    staff.clock.sleep(4 * 3600)
    staff.send("Cy", "[status]", time="오후 11:58")
    assert folder.log()[0][1] == "2027-01-16T23:58:00"


def test_a_tick_that_is_deleted_does_not_come_back_by_itself(folder, staff):
    staff.fight()
    staff.wait(320)
    staff.do("delete", 3)
    staff.wait(120)
    assert (folder.actions(), staff.timers.status().state) == (["battle"], "overdue")


def test_a_tick_that_cannot_be_written_says_so_and_waits_for_the_organiser(folder, staff):
    staff.fight()
    (mark := folder.path / ".~lock.log.csv#").touch()
    staff.wait(320)
    assert "log.csv is open" in staff.timers.status().trouble.say("en")
    mark.unlink()
    staff.wait(20)
    assert (folder.actions(), staff.timers.status().state) == (["battle"], "overdue")
    staff.timers.resume(extend=False)
    assert (folder.actions(), staff.timers.status().trouble) == (["battle", "tick"], None)


def test_the_background_thread_fires_it_with_no_page_open(folder, staff, sit_at, monkeypatch):
    staff.fight()
    monkeypatch.setattr("jeongsan.desk.campaign._BEAT", 0.01)
    watched = sit_at(folder.campaign)
    staff.clock.sleep(320)
    until(lambda: watched.actions() == ["battle", "tick"])
