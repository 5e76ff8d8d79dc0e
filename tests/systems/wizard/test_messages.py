"""What an organiser is told on the night, and the guide to one."""

import re

import pytest

from jeongsan import CampaignError, resolve
from jeongsan.reports import views
from tests.support.campaigns import ROOT, campaign_of, csv_of

TABLES = {
    "settings": "key,value\nsystem,wizard\nlanguage,en\nseed,moon",
    "roster": "name,faction,zone,money\nAda,Vesper,1,9\nCho,Blackeye,1,0\nDan,Blackeye,3,0",
    "map": "zone,row,col\n1,1,1\n2,1,2\n3,1,3",
    "skills": "name,amount\n불꽃 창,3",
}
OPENING = [
    "A battle begins on zone 1: Ada (HP 50) against Cho (HP 50).",
    "Turn 1, first side: Ada to act before 22:07.",
]
TIMEOUT = ["Time is up (zone 1). Passed: Ada.", "Turn 1, second side: Cho to act before 22:15."]


def last_of(*rows):
    log = "id,time,actor,action,target\n" + "\n".join(f"{number},{row}" for number, row in enumerate(rows, 1))
    return resolve(campaign_of(**TABLES, log=log)).rulings[-1]


def for_the_fighters(lines):
    return "Send to Ada, Cho: " + " ".join(lines)


@pytest.mark.parametrize("place", range(5))
def test_a_mistyped_faction_is_the_only_cell_blamed(place):
    factions = ["베스페르", "베스페르", "블랙아이", "블랙아이"]
    factions.insert(place, "베스패르")
    roster = csv_of([{"name": f"W{n}", "faction": faction} for n, faction in enumerate(factions)])
    with pytest.raises(CampaignError) as error:
        campaign_of(settings=TABLES["settings"], roster=roster)
    [line] = (line for line in str(error.value).splitlines() if "third faction" in line)
    assert f"B{place + 2}: '베스패르'" in line
    assert "Did you mean '베스페르'?" in line


@pytest.mark.parametrize(
    ("date", "closed", "assumed"), [("2026-03-01 ", "2026-03-01", "2026-03-01"), ("", "this day", "the same day")]
)
def test_a_new_night_without_its_date_shows_the_day_assumed(date, closed, assumed):
    night = f"{date}22:00,,tick,", "23:30,,end,"
    move = last_of(*night, "22:00,Dan,[move/2],")
    assert (move.code, f"hours of {closed} have closed" in move.text) == ("hours_closed", True)
    for said in (*move.notices, last_of(*night, "22:00,,tick,").text):
        assert f"counts as {assumed}" in said
        assert "like 2026-03-02 22:00" in said
    assert len(move.notices) == 1
    assert last_of(*night, "2026-03-02 22:00,Dan,[move/2],").status == "ok"


def test_a_fighter_whose_row_opens_the_hours_hears_of_their_battle():
    ruling = last_of("22:00,Ada,pass,")
    assert ruling.text.splitlines()[:3] == [*OPENING, "Ada passes."]
    assert ruling.notices == ["Battle hours are open."]


@pytest.mark.parametrize(("row", "told"), [("Dan,move,2", False), ("Cho,pass,", True), ("Ada,[give/Dan/1],", True)])
def test_after_any_other_opening_row_the_notice_says_whom_to_tell(row, told):
    ruling = last_of(f"22:00,{row}")
    assert ruling.notices[:2] == ["Battle hours are open.", for_the_fighters(OPENING)]
    assert ("zone 1" in ruling.text) == told


def test_a_timeout_reaches_the_fighters_whichever_row_fires_it():
    accepted, late, tick = (last_of("22:00,,tick,", f"22:08,{row},") for row in ("Cho,pass", "Ada,pass", ",tick"))
    assert (accepted.text.splitlines()[:3], accepted.notices) == ([*TIMEOUT, "Cho passes."], [])
    assert (late.code, late.notices) == ("too_late", [for_the_fighters(TIMEOUT)])
    assert tick.messages == [(("Ada", "Cho"), "\n".join(TIMEOUT))]


def test_news_is_told_once():
    assert last_of("22:00,Cho,pass,", "22:01,Ada,pass,").text.startswith("Ada passes.")


def test_a_tick_that_closes_one_night_and_opens_the_next_tells_it_in_that_order():
    lines = last_of("2026-03-01 22:00,,tick,", "2026-03-02 22:00,,tick,").text.splitlines()
    assert lines[1:3] == ["Battle hours are closed.", "[War report, 2026-03-01]"]
    assert lines[-2] == "Battle hours are open." and lines[-1].startswith(for_the_fighters(OPENING))


@pytest.mark.parametrize("action", ["간다! [포지션/불꽃창/Cho]", "[스킬]", "포지션"])
def test_the_word_for_a_skill_means_the_only_one(action):
    assert "Ada uses 불꽃 창" in last_of(f"22:00,Ada,{action},").text


def test_the_word_for_a_skill_beside_another_command_is_refused():
    ruling = last_of("22:00,Ada,[포지션/불꽃 창] [공격],")
    assert (ruling.code, "one at a time" in ruling.text) == ("two_commands", True)


@pytest.mark.parametrize(("page", "language"), [("docs/conquest.md", "en"), ("docs/ko/conquest.md", "ko")])
def test_the_guides_night_gives_what_it_shows(page, language):
    text, template = (ROOT / page).read_text(encoding="utf-8"), ROOT / "templates" / "wizard" / language
    tables = {path.stem: path.read_text(encoding="utf-8") for path in template.glob("*.csv")}
    tables["settings"] += "seed,moon"
    rows = re.findall(r"^\| (?:id|번호|\d+) \|.*", text, re.MULTILINE)
    log = "\n".join(",".join(cell.strip() for cell in row.split("|")[1:-1]) for row in rows)
    result = resolve(campaign_of(**tables | {"log": log}))
    timeout, announced = (block.splitlines() for block in re.findall(r"```text\n(.*?)```", text, re.DOTALL))
    [announcement] = (report for report in views.reports(result) if report.title == "announcement")
    assert [ruling.status for ruling in result.rulings] == ["ok"] * 14
    assert [message.text.splitlines() for message in result.rulings[10].messages] == [timeout]
    assert [line for [line] in views.plain_rows(announcement, language)[1:4]] == announced

    mistyped = resolve(campaign_of(**tables | {"log": log.replace("22:05", "02:05")}))
    assert mistyped.rulings[8].code == "outside_hours"
    assert any(re.search("hours are closed|전투 시간이 끝났습니다", each) for each in mistyped.rulings[8].notices)


def test_a_late_runner_who_is_due_again_is_told_so_and_the_timers_facts_are_kept():
    late = last_of("22:00,Ada,attack,", "22:08,Cho,defend,")
    assert (late.code, "Cho is due again now" in late.text, "before 22:15" in late.text) == ("too_late", True, True)
    assert (late.facts["passed"], late.facts["settled"], list(late.facts["damage"])) == (["Cho"], 1, ["Cho"])


def test_a_late_runner_who_is_not_due_again_is_told_to_wait():
    assert "when next due" in last_of("22:00,,tick,", "22:08,Ada,attack,").text


@pytest.mark.parametrize(
    ("rows", "warned"),
    [
        (("22:01,Ada,attack,", "22:09,,tick,", "22:07,Cho,defend,"), True),
        (("22:01,Ada,attack,", "22:09,,tick,", "22:10,Cho,defend,"), False),
        (("22:01,Ada,attack,", "22:09,,tick,", "22:07,Dan,move,2"), False),
        (("22:01,,tick,", "23:30,,tick,", "23:29,Dan,move,2"), True),
    ],
)
def test_a_row_typed_below_the_tick_that_gave_up_on_it_gets_a_warning(rows, warned):
    assert any("move it above" in warning.say("en") for warning in last_of(*rows).warnings) == warned


def test_a_tick_that_times_out_three_battles_gives_three_messages():
    roster = csv_of([{"name": f"{side}{n}", "faction": side, "zone": n} for n in (1, 2, 3) for side in "AB"])
    log = "id,time,action\n1,22:00,tick\n2,22:08,tick"
    tick = resolve(campaign_of(**TABLES | {"roster": roster}, log=log)).to_json()["rows"][1]
    assert [message["to"] for message in tick["messages"]] == [["A1", "B1"], ["A2", "B2"], ["A3", "B3"]]
    assert [re.findall(r"zone \d", each["text"]) for each in tick["messages"]] == [["zone 1"], ["zone 2"], ["zone 3"]]


def test_the_receiver_of_a_gift_hears_only_their_own_balance():
    assert last_of("21:00,Ada,[give/Dan/2],").messages == [
        (("Ada",), "Ada gives Dan 2 galleons.\nAda now has 7 galleons."),
        (("Dan",), "Ada gives Dan 2 galleons.\nDan now has 2 galleons."),
    ]
