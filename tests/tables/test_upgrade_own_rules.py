"""A campaign of format 2 keeps each ruling that today's own rules would give otherwise, and so does its copy."""

import pytest

from jeongsan import Session, load_campaign, resolve, write_campaign
from tests.support.campaigns import campaign_of

SETTINGS = 'key,value\nsystem,custom\nformat,2\nlanguage,en\nstats,"vigour, spd"\ncounters,growth\npurse,personal\n'
ROSTER = "name,faction,vigour,spd,hp\nAnn,North,6,1,50\nBo,South,2,9,10\nCy,South,2,3,\n"
DUEL = '1,2026-03-01 22:00,,battle,"Ann, Bo"'

# Further settings, skills, the log, each row's waiver or code, and numbers worked out by the rules of format 2.
CASES = {
    "a chain that was refused after its die": (
        "points_per_turn,2",
        "name,effect,usable,changes\nExplore,other,outside,money + d6 * 10",
        "1,,Ann,[Explore] [give/Bo/60],,,2\n2,,Ann,[Explore] [give/Bo/60],,,6",
        ["cannot_afford", ""],
        {"Ann": {"money": 0}, "Bo": {"money": 60}},
    ),
    "a stat for nothing, under a maximum that stayed": (
        "default_hp,50 + vigour * 10",
        "name,effect,usable,changes\nTrain,other,outside,growth - 1; vigour + 1",
        "1,,Ann,Train",
        ["overspend, fixed maximum"],
        {"Ann": {"vigour": 7, "max_hp": 110}},
    ),
    "a stake that was another rule's word": (
        "",
        'name,effect,usable,changes\nRest,other,outside,hp + value\nAsk,other,outside,"value = ""owl"": hp + 1"',
        "1,,Ann,[Rest/owl]\n2,,Ann,[Ask/owl]",
        ["any value", ""],
        {"Ann": {"hp": 100}},
    ),
    "flight against one's own speed": (
        "",
        "name,effect,success\nRun,flee,d20 + spd > 10 + target.spd",
        f"{DUEL}\n2,,Ann,Run,,,15",
        ["", "unopposed"],
        {"Ann": {"in_battle": False}},
    ),
    "a second bite of the fallen": (
        "points_per_turn,2",
        "name,effect,amount,changes\nBite,damage,10,hp + damage",
        f"{DUEL}\n2,,Ann,[Bite/Bo] [Bite/Bo]",
        ["", "at once"],
        {"Ann": {"hp": 70}},
    ),
    "dice that picked a target, aside": (
        "seed,s",
        "name,effect,amount,prefers\nLash,damage,d6,d1",
        '1,,,battle,"Ann, Bo, Cy"\n2,,Ann,Lash,,,4',
        ["", "lots aside"],
        {"Bo": {"hp": 6}},
    ),
    "a miss with too few dice, and a chain with all of them": (
        "points_per_turn,2",
        "name,effect,success,amount\nShot,damage,d100 <= 50,d6",
        f"{DUEL}\n2,,Ann,Shot,,,95\n3,,Ann,[Shot] [Shot],,,95 1 30 4",
        ["", "dice_count", "every die"],
        {"Bo": {"hp": 6}},
    ),
    "a clock that ran while an ally was answered": (
        "turns,sides\nturn_minutes,5",
        "name,effect,amount\nHit,damage,5\nGuard,guard,1",
        '1,2026-03-01 22:00,,battle,"Bo, Cy, Ann"\n2,22:00,Bo,Hit\n3,22:04,Ann,Guard\n4,22:08,Cy,Hit',
        ["", "", "clock runs", "too_late"],
        {"Ann": {"hp": 46}},
    ),
    "a secret that refused a row": (
        "",
        "name,effect,amount,daily,usable,requires\nSnipe,damage,5,1,outside,target.hp < 50",
        "1,,Ann,Snipe,Cy\n2,,Ann,Snipe,Bo",
        ["requirement_unmet", ""],
        {"Bo": {"hp": 5}},
    ),
    "a timer that refused every row": (
        "",
        "name,effect,when,self,inflicts,duration,skips\nNap,buff,midnight,yes,Out,,\nOut,condition,,,,8 hours,yes",
        f"{DUEL}\n2,2026-03-02 00:10,,end",
        ["", "endless_battle"],
        {"Ann": {"in_battle": True, "conditions": {}}},
    ),
    "an adjustment of what format 2 lacked": (
        "",
        "name,effect,amount\nHit,damage,5",
        "1,,,adjust,Ann,class = Mage\n2,,,adjust,,turns = together\n3,,,adjust,,battle_rounds = 1",
        ["unknown_field"] * 3,
        {},
    ),
    "a battle that couldn't name its turns": (
        "",
        "name,effect,amount\nHit,damage,5",
        '1,,,battle,"Ann, Bo",together',
        ["bad_form"],
        {"Ann": {"in_battle": False}},
    ),
}


def old_campaign(name):
    settings, skills, log, *_ = CASES[name]
    header = "id,time,actor,action,target,value,dice\n"
    return campaign_of(settings=SETTINGS + settings, roster=ROSTER, skills=skills, log=header + log)


@pytest.mark.parametrize("name", CASES)
def test_a_past_row_stays_as_it_was_ruled(name, tmp_path):
    *_, marks, numbers = CASES[name]
    old = old_campaign(name)
    write_campaign(old, tmp_path / "copy.xlsx")
    copy = load_campaign(tmp_path / "copy.xlsx")
    assert (copy.settings["format"], copy.warnings) == (3, [])
    for result in (resolve(old), resolve(copy)):
        assert [ruling.code or ", ".join(ruling.row.waivers) for ruling in result.rulings] == marks
        characters = result.to_json()["characters"]
        assert {who: {key: characters[who][key] for key in numbers[who]} for who in numbers} == numbers


def test_the_owner_is_told_and_no_misread_lives_on_in_the_copy(tmp_path):
    old = old_campaign("a stat for nothing, under a maximum that stayed")
    assert "this row has the waivers: overspend, fixed maximum" in old.warnings[-1].say("en")
    write_campaign(old, tmp_path / "copy.xlsx")
    assert Session(load_campaign(tmp_path / "copy.xlsx")).play(actor="Ann", action="Train")["code"] == "cannot_afford"


def test_a_row_that_never_returned_is_played_as_today():
    skills = "name,effect,amount,self,lands,changes\nRegen,heal,5,yes,1,use Regen"
    log = f"id,time,actor,action,target\n{DUEL}\n2,,Ann,Regen\n3,,Bo,pass"
    result = resolve(campaign_of(settings=SETTINGS, roster=ROSTER, skills=skills, log=log))
    assert (result.refused, result.game.characters["Ann"].hp) == ([], 55)


def test_a_misspelt_waiver_refuses_its_row():
    log = "id,action,waivers\n1,tick,overspent"
    [ruling] = resolve(
        campaign_of(settings="key,value\nsystem,custom\nlanguage,en", roster="name\nAnn", log=log)
    ).rulings
    assert (ruling.code, "Did you mean 'overspend'" in ruling.text) == ("bad_cell", True)
