"""Fights that are tapped through the screen's requests give what `resolve` gives for the same rows."""

import base64
import json
import zlib
from dataclasses import replace
from random import Random

import pytest

from jeongsan import limits, load_campaign
from jeongsan.engine.play.adjusted import as_adjusted, replayed
from jeongsan.fight.page.public import public_part
from jeongsan.fight.rules import FightRules
from tests.fight.fights import SAMPLES, asker, assert_matches_resolve, line_up, tap_through
from tests.support.campaigns import ROOT, campaign_of
from tests.systems.test_random_rules import random_rules

SETTINGS = "key,value\nsystem,custom\nlanguage,en\nstats,str\ndefault_hp,30\n"
ROSTER = "name,faction,str,hp,npc\nAnn,North,3,,\nBo,South,1,50,no\nCy,North,2,,\n"  # or Bo would look like a boss
SKILLS = """name,effect,success,amount,reactions,owner,when,changes
Strike,damage,d20 >= 10,d6 + str,none,,,
Smite,damage,,10,none,Ann,,
Rally,heal,,4,,North,,
Thorns,other,,,,Bo,attacked,target.hp - d4
"""
DUEL = [[{"name": "Ann"}], [{"name": "Bo"}]]
STRIKE = {"actor": "Ann", "action": "Strike", "target": "Bo"}


def game(skills=SKILLS, **more):
    return campaign_of(**{"settings": SETTINGS, "roster": ROSTER, "skills": skills} | more)


@pytest.fixture(scope="module")
def ask():
    return asker(FightRules.of(game()))


def opened(ask, sides=DUEL):
    return ask("play", fight={"sides": sides, "seed": 7}, row={"action": "battle"}, roll=True)


def hp_of(view):
    return {each["name"]: each["pools"][0][1:] for side in view["sides"] for each in side}


def actions_of(view):
    return [each["action"] for each in view["actors"][0]["options"]]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_samples_fights_match_resolve(name):
    campaign = load_campaign(ROOT / "samples" / name)
    for seed, rules in enumerate([FightRules.of(campaign), public_part(campaign, None, with_roster=True).rules]):
        ask = asker(rules)
        view, refusals = tap_through(Random(seed), ask, line_up(campaign, form := ask("form")), rows=14)
        assert len(view["rows"]) > 3 and not refusals
        assert_matches_resolve(campaign, form, view)
        assert asker(rules)("show", link=view["link"]) == view


@pytest.mark.parametrize("system", ["custom", "wizard", "sentinel"])
def test_fights_under_random_rules_match_resolve(system):
    played = 0
    for seed in range(4, 10):
        campaign = random_rules(random := Random(seed), system)
        ask = asker(public_part(campaign, None, with_roster=True).rules if seed % 2 else FightRules.of(campaign))
        view, _ = tap_through(random, ask, line_up(campaign, form := ask("form")), rows=10)
        assert_matches_resolve(campaign, form, view)
        played += len(view["rows"])
    assert played > 30


def test_dice_are_asked_for_as_they_come_to_be_needed(ask):
    fight = opened(ask)["fight"]

    def wanted(typed):
        return [(each["name"], each["high"]) for each in ask("play", fight=fight, row=STRIKE, typed=typed)["wanted"]]

    assert wanted("") == [("success", 20), ("amount", 6)]
    assert wanted("10") == [("amount", 6)]
    assert wanted("10 5") == [("", 4)]  # for Bo's thorns
    assert hp_of(ask("play", fight=fight, row=STRIKE, typed="１０, 5 2")) == {"Ann": [28, 30], "Bo": [42, 50]}
    assert hp_of(ask("play", fight=fight, row=STRIKE, typed="9"))["Bo"] == [50, 50]


def test_rolled_dice_are_marked_and_undoing_does_not_change_them(ask):
    fight = opened(ask)["fight"]
    first, again = (ask("play", fight=fight, row=STRIKE, typed="15", roll=True)["rows"][-1] for _ in range(2))
    assert [rolled for _, rolled in first["dice"]] == [False, True, True]
    assert first["copy"].endswith("(Rolled automatically: die 2, 3.)")
    assert again == first


def test_gauge_asks_for_small_numbers_by_name():
    ask = asker(FightRules.of(load_campaign(ROOT / "samples/en/gauge")))
    monk, dog = (next(e["name"] for e in ask("form")["roster"] if e["faction"] == side) for side in ("party", "enemy"))
    view = opened(ask, [[{"name": monk}], [{"name": dog}]])
    actor = view["actors"][0]["name"]
    reply = ask("play", fight=view["fight"], row={"actor": actor, "action": "attack"})
    assert reply == {"wanted": [{"low": 0, "high": 100, "name": f"hit, {actor}"}]}
    assert "each side is one of" in opened(ask, [[{"name": monk}, {"name": dog}], [entered_like(ask, monk)]])["problem"]


def entered_like(ask, name):
    return {"name": "Twin", "cells": next(each["cells"] for each in ask("form")["roster"] if each["name"] == name)}


def test_a_refusal_says_why_and_changes_nothing(ask):
    view = opened(ask)
    assert "can't show 21" in ask("play", fight=view["fight"], row=STRIKE, typed="21 1")["problem"]
    assert "not Bo's turn" in ask("play", fight=view["fight"], row=STRIKE | {"actor": "Bo"})["problem"]
    assert "not in this fight" in ask("play", fight=view["fight"], row=STRIKE | {"actor": "Cy"})["problem"]
    assert ask("show", fight=view["fight"]) == view


def test_an_entered_fighter_must_give_each_stat_and_has_only_the_skills_chosen(ask):
    def with_di(**di):
        return opened(ask, [[{"name": "Di", **di}], [{"name": "Bo"}]])

    assert with_di(cells={"faction": "West"})["problem"] == "Di: fill in str."
    assert with_di(cells={"faction": "West", "str": ""})["problem"] == "Di: fill in str."
    assert with_di(cells={"faction": "West", "str": "high"})["problem"].startswith("Di, str:")
    assert actions_of(with_di(cells={"faction": "West", "str": "0"})) == ["Strike", "pass"]
    jab = {"name": "Jab", "effect": "damage", "amount": "2"}
    view = with_di(cells={"faction": "North", "str": "4", "hp": "12"}, skills=["Smite"], own_skills=[jab])
    assert actions_of(view) == ["Strike", "Smite", "Rally", "Jab", "pass"]
    said = ["faction North", "HP 12", "str 4", "skill Smite", "entered skill Jab (effect damage, amount 2)"]
    assert view["entered"] == [{"name": "Di", "listed": False, "said": said}]


def test_present_hp_keeps_the_rosters_maximum_and_is_shown_as_changed(ask):
    view = opened(ask, [[{"name": "Ann", "cells": {"str": "9"}}], [{"name": "Bo", "cells": {"hp": "20"}}]])
    assert hp_of(view)["Bo"] == [20, 50]
    assert [each["said"] for each in view["entered"]] == [["str 9 (roster: 3)"], ["HP 20 (roster: 50)"]]


def test_a_condition_that_outlasts_a_battle_can_be_brought_into_one():
    skills = "name,effect,amount,formulas,duration,stacks\nPunch,damage,str,,,\n"
    skills += "Trained,condition,,str + 2,forever,3\nDazed,condition,,str - 1,2,\n"
    ask = asker(FightRules.of(game(skills)))
    assert [each["key"] for each in ask("form")["condition_fields"]] == ["Trained"]
    view = opened(ask, [[{"name": "Ann", "conditions": {"Trained": "2"}}], DUEL[1]])
    assert view["entered"][0]["said"] == ["Trained 2"]
    assert hp_of(ask("play", fight=view["fight"], row={"actor": "Ann", "action": "Punch"}))["Bo"][0] == 50 - (3 + 2 * 2)
    assert "out of range" in opened(ask, [[{"name": "Ann", "conditions": {"Trained": "4"}}], DUEL[1]])["problem"]


def test_allies_can_spar_and_keep_their_factions_skills(ask):
    view = opened(ask, [[{"name": "Cy"}], [{"name": "Ann"}]])
    view = ask("play", fight=view["fight"], row={"actor": "Cy", "action": "pass"})
    assert actions_of(view) == ["Strike", "Smite", "Rally", "pass"]
    assert hp_of(ask("play", fight=view["fight"], row={"actor": "Ann", "action": "[Smite/Cy]"}))["Cy"] == [20, 30]


def test_a_pair_is_not_split_but_one_of_it_can_duel():
    campaign = load_campaign(ROOT / "samples/en/sentinel")
    ask = asker(FightRules.of(campaign))
    alone = [side[:1] for side in line_up(campaign, ask("form"))]
    assert "fights together with" in opened(ask, alone)["problem"]
    view = ask("play", fight={"sides": alone}, row={"action": "duel"}, roll=True)
    assert view["actors"][0]["name"] in [side[0]["name"] for side in alone]


def test_only_fighters_can_be_adjusted(ask):
    fight = opened(ask)["fight"]

    def adjust(target, value):
        return ask("play", fight=fight, row={"action": "adjust", "target": target, "value": value}, roll=True)

    view = adjust("Bo", "hp - 8")
    assert hp_of(view)["Bo"] == [42, 50] and view["rows"][-1]["adjusted"]
    for target, value in [("", "damage = 999"), ("Smite", "amount = 999"), ("", "seed = 1"), ("", "stats = str, x")]:
        assert "only the fighters" in adjust(target, value)["problem"]
    assert hp_of(ask("play", fight=fight, row={"actor": "Ann", "action": "Smite"}, roll=True))["Bo"] == [40, 50]


def test_a_fight_under_changed_rules_is_noticed_and_stops_where_it_is_refused(ask):
    view = ask("play", fight=opened(ask)["fight"], row={"actor": "Ann", "action": "Smite"}, roll=True)
    changed = asker(FightRules.of(game(SKILLS.replace("none,Ann", "none,Cy")))._replace(mark="new"))
    shown = changed("show", link=view["link"])
    assert len(shown["rows"]) == 1
    assert "other rules" in shown["notices"][0] and "Row 2 is refused" in shown["notices"][1]


def test_rules_that_the_log_has_adjusted_count():
    log = "id,action,target,value\n1,adjust,Smite,amount = 12\n2,adjust,,damage = incoming * 2\n"
    ask = asker(FightRules.of(as_adjusted(replayed(game(log=log)))))
    view = ask("play", fight=opened(ask)["fight"], row={"actor": "Ann", "action": "Smite"}, roll=True)
    assert hp_of(view)["Bo"] == [50 - 12 * 2, 50]


def test_the_campaigns_own_wording_is_kept():
    campaign = game(wording="key,own_wording\nsayings.passes,{name} waits.\n")
    ask = asker(FightRules.from_text(public_part(replace(campaign, log=()), None, with_roster=True).rules.to_text()))
    view = ask("play", fight=opened(ask)["fight"], row={"actor": "Ann", "action": "pass"})
    assert view["rows"][-1]["lines"][0][0] == "Ann waits."


def link_of(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def fight_with(first=(), rows=(), **more):
    return {
        "sides": [[{"name": "Ann", **dict(first)}], DUEL[1]],
        "rows": [{"action": "battle"}, *rows],
        "seed": 1,
        **more,
    }


HOSTILE = {
    "empty": "",
    "no base64": "a",
    "cut short": link_of(fight_with())[:-9],
    "a bomb": link_of(b" " * 20_000_000 + json.dumps(fight_with()).encode()),
    "nested": link_of(b"[" * 200_000),
    "no text": link_of(b"\xff\xfe\xfd"),
    "a long number": link_of(b'{"sides": [], "seed": ' + b"9" * 9000 + b"}"),
    "a list": link_of([]),
    "a seed that is text": link_of(fight_with(seed="1")),
    "too many rows": link_of(fight_with(rows=[{"action": "tick"}] * limits.FIGHT_ROWS)),
    "too many fighters": link_of({"sides": [[{"name": f"n{n}"}] for n in range(limits.FIGHTERS + 1)]}),
    "twice": link_of({"sides": [DUEL[0], DUEL[0]]}),
    "a namesake": link_of(fight_with({"name": "c y", "cells": {"str": "1", "faction": "x"}})),
    "a hidden column": link_of(fight_with({"cells": {"aliases": "Bo"}})),
    "a rule replaced": link_of(fight_with({"own_skills": [{"name": "strike", "effect": "damage", "amount": "9"}]})),
    "a verb replaced": link_of(fight_with({"own_skills": [{"name": "패스", "effect": "damage", "amount": "9"}]})),
    "a trigger": link_of(fight_with({"own_skills": [{"name": "x", "effect": "other", "when": "hurt"}]})),
    "code": link_of(fight_with({"own_skills": [{"name": "x", "effect": "damage", "amount": "__import__('os')"}]})),
    "a die that is none": link_of(fight_with(rows=[STRIKE | {"dice": [-1]}])),
}


@pytest.mark.parametrize("link", HOSTILE.values(), ids=HOSTILE)
def test_a_hostile_link_is_refused(ask, link):
    assert list(ask("show", link=link)) == ["problem"]


@pytest.mark.parametrize(
    "row",
    [
        {"action": "adjust", "value": "damage = 999"},
        {"action": "조정", "target": "Smite", "value": "amount = 999"},
        {"actor": "Ann", "action": "[adjust/Bo/hp = 1]"},
        {"action": "finish"},
        {"actor": "\ud800\u202e", "action": "pass"},
    ],
)
def test_a_link_stops_at_a_row_that_the_screen_could_not_have_made(ask, row):
    view = ask("show", link=link_of(fight_with(rows=[row])))
    assert len(view["rows"]) == 1 and "Row 2 is refused" in view["notices"][0]


def test_the_board_shows_a_piece_and_who_has_left():
    ask = asker(FightRules.of(replace(load_campaign(ROOT / "samples/en/chess"), log=())))
    assert opened(ask, [[{"name": "Alice"}], [{"name": "Rose"}]])["sides"][0][0]["details"] == ["rook", "pawn ✓"]
    ask = asker(FightRules.of(game(SKILLS + "Run,flee,,,,,,\n")))
    view = opened(ask, [[{"name": "Ann"}, {"name": "Cy"}], [{"name": "Bo"}]])
    view = ask("play", fight=view["fight"], row={"actor": "Ann", "action": "Run"})
    assert [(each["status"], each["out"]) for each in view["sides"][0]] == [("left", True), ("", False)]


def test_dice_that_are_typed_with_a_command_are_its_dice(ask):
    def send(message, typed=""):
        return ask("play", fight=opened(ask)["fight"], row={"actor": "Ann", "action": message}, typed=typed)

    assert [each["high"] for each in send("[Strike/Bo] dice: 15 4")["wanted"]] == [4]  # for Bo's Thorns
    assert hp_of(send("[Strike/Bo] dice: 15 4", "2")) == {"Ann": [30 - 2, 30], "Bo": [50 - (4 + 3), 50]}
    assert "can't show 7" in send("[Strike/Bo] dice: 15 7")["problem"]
    assert len(send("[Strike/Bo]")["wanted"]) == 2
    assert "d20" in send("[Strike/Bo] [2d6] 5, 4")["problem"]
