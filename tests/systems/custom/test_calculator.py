"""The custom calculator's battle tab, held to the engine."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from jeongsan import load_campaign
from jeongsan.engine.schema.setup import TableRow
from jeongsan.sheet import Computed
from jeongsan.systems.custom.followed import listed_actions, unfollowed
from jeongsan.tables.bundled import template
from jeongsan.workbook.calculator import calculator_of
from tests.support.battle_tab import Runner
from tests.support.campaigns import ROOT, campaign_of, csv_of
from tests.systems.custom import player
from tests.systems.custom.fights import Fight

EVENTS = ["skipped", "countered", "dodged", "critical", "fell to a tick", "ended", "adjust", "not_due"]
OWN_RULES = [
    {"name": "Hit", "effect": "damage", "formulas": "roll = d6", "success": "roll > 1", "amount": "might + roll + heat"}
    | {"changes": "always: heat + 1; roll = 6: target.Weak + 1; failure: hp - 2"},
    {"name": "Drain", "effect": "damage", "amount": "2d6", "requires": "heat >= 2; target.hp > 9", "cost": 2}
    | {"changes": "hp + damage / 2; heat = 0; target.might - 1; say Slurp."},
    {"name": "Sweep", "effect": "damage", "amount": "d8", "area": "yes", "requires": "not target.Weak"}
    | {"changes": "target.heat + damage % 3"},
    {"name": "Gift", "effect": "heal", "amount": "9", "changes": "hp - 3; target.Weak = 0; target.shield + 4"},
    {"name": "Focus", "effect": "other", "formulas": "roll = d4", "changes": "mp + roll; heat + 2"},
    {"name": "Mark", "effect": "other", "requires": "target.hp >= hp", "changes": "target.hp = target.hp * 3 / 4"},
    {"name": "Block", "effect": "guard", "amount": "d4", "requires": "heat < 4", "changes": "heat + 1; target.hp - 1"},
    {"name": "Weak", "effect": "condition", "formulas": "might / 2", "duration": 2},
]


@cache
def sample(name):
    if name == "template":
        campaign = template("custom", "en")
        settings = campaign.settings
        return replace(campaign, settings=TableRow({**settings, "seed": "fixed"}, settings.where, settings.texts))
    return load_campaign(ROOT / "samples" / name)


def own(skills, roster="name,might\nA,3\nB,4", **settings):
    settings = {"system": "custom", "format": 2, "seed": "s", "stats": "might", **settings}
    return campaign_of(settings=player.settings_text(settings), roster=roster, skills=skills)


def with_own_rules(turns):
    roster = "name,faction,might\nA,X,6\nB,Y,7\nC,X,3\nD,Y,4"
    return own(csv_of(OWN_RULES), roster, turns=turns, counters="heat", pool="MP", default_pool=6, default_hp=40)


def played(campaign, seeds, rows, **changes):
    """What happened in some fights, each of which the tab has been held to."""
    assert not list(unfollowed(campaign))
    runner, seen = Runner(campaign, rows=rows, fighters=len(campaign.roster), **changes), Counter()
    for seed in seeds:
        seen += Fight(campaign, runner, Random(seed)).check(slips=2)
    return set(seen)


def names_of(campaign):
    return {each.name for each in listed_actions(campaign)}


def test_the_template_matches_the_engine():
    campaign = sample("template")
    assert {*names_of(campaign), "adjust", "not_due", "ended"} <= played(campaign, range(5), 30, with_roster=False)


def test_it_follows_classes():
    campaign = campaign_of(
        settings='key,value\nsystem,custom\nseed,s\ndefault_hp,"if(class = ""Warrior"", 40, 25)"',
        roster="name,faction,class\nAnn,North,Warrior\nBo,South,Mage",
        skills='name,effect,amount,owner\nHit,damage,"d6 + 3 * (target.class = ""Mage"")",\nBolt,damage,2d6,Mage',
    )
    assert {"Hit", "Bolt", "ended"} <= played(campaign, range(3), 20)


def test_a_game_with_every_feature_matches_the_engine():
    seen = set()
    for turns in ("speed", "together"):
        is_free = {"cost": 0} if turns == "together" else {}  # or a reaction would be paid for too late
        skills = [row | is_free if row["name"] == "Parry" else row for row in player.SKILLS]
        seen |= played(player.whole_game(Random(0), turns, 5, skills), range(4), 30)
    assert set(EVENTS) <= seen


def test_preconditions_and_changes_match_the_engine():
    campaign = with_own_rules("alternate")
    assert {*names_of(campaign), "requirement_unmet"} <= played(campaign, range(4), 30)


def test_a_plain_duel_needs_only_dice_and_the_line_shows_them():
    runner = Runner(sample("template"), rows=4)
    screen = runner.type(["20"])
    assert (screen.prompt, screen.outcome(2)) == ("Turn 1 · Sea to answer", "◀ Defend: d6")
    assert screen.line == "Sky uses Attack on Sea and rolls 20. roll 20. amount 8 + 20 = 28. critical (20 = 20)."
    screen = runner.type(["20", "5"])
    assert screen.line == "Sea uses Defend and rolls 5. amount 3 + 5 = 8. damage (28 - 8) × 2 = 40. Sea: HP 55 → 15."
    assert screen.status == [("Sky", 60, "■■■■■■■■ MP 10"), ("Sea", 15, "■■□□□□□□ MP 10")]


def test_the_roster_asks_for_each_stat_that_a_rule_reads_and_has_no_other():
    campaign = own(
        "name,effect,amount\nJab,damage,might + rank",
        "name,might,charm,rank\nA,3,1,S\nB,4,1,",
        stats="might, charm",
        lookups="rank: S=4, A=2",
    )
    runner = Runner(campaign, rows=2, fighters=2)
    titles = [cell.value for (row, _), cell in runner.tab.setup.roster.table.sheet.cells.items() if row == 2]
    assert titles == ["name", "faction", "might", "rank", "HP", "max HP", "fights"]
    assert runner.type([("", "Jab", "", "")] * 2).hp == {"A": 96, "B": 93}
    roster = [runner.tab.plan.roster_row(each) for each in campaign.roster]
    for key, title in (("stat_0", "might"), ("stat_2", "rank")):
        assert runner.type([], roster=[roster[0], roster[1] | {key: None}]).line.endswith(f"{title}: fill this in.")


def test_a_round_settled_together_must_be_typed_in_its_order():
    screen = Runner(sample("custom-party"), rows=3).type(
        [("이솔", "", "카인", "10 90 90"), ("한결", "엄호", "이솔", "")]
    )
    assert screen.outcome(2).startswith("⚠")
    assert "Go by heal, shield, buff, cover, debuff, damage" in screen.line


def test_whoever_loses_more_turns_in_a_row_than_are_passed_over_is_asked_to_pass():
    skills = "name,effect,area,inflicts,duration,skips\nRoar,debuff,yes,Fear,,\nFear,condition,,,1,yes"
    runner = Runner(own(skills, "name,faction,might\nLion,X,1\n" + "\n".join(f"{n},Y,1" for n in "ABCDEF")), rows=3)
    screen = runner.type([("", "Roar", "", ""), ("", "Roar", "", "")])
    assert "E can't act this turn. Choose pass." in screen.line
    assert runner.type([("", "Roar", "", ""), ("", "pass", "", "")]).prompt == "Turn 2 · Lion to act"


def test_numbers_too_large_for_a_spreadsheet_are_refused():
    runner = Runner(
        own("name,effect,amount\nJab,damage,(might * might + 1) % 7", "name,might\nA,999999999\nB,4"), rows=2
    )
    assert "too large" in runner.type([("A", "Jab", "", "")]).outcome(1)


def test_names_stay_text_and_clash_with_none_of_ours():
    skills = 'name,effect,amount,owner\n"""&{x}*?",damage,place + begun,=1+1'
    runner = Runner(own(skills, "name,place,begun\n=1+1,3,20\n*,4,0", stats="place, begun"), rows=2)
    assert runner.type([("=1+1", '"&{x}*?', "", "")]).hp == {"=1+1": 100, "*": 77}


@pytest.mark.parametrize("name", ["custom-raid", "custom-party"])
def test_without_the_roster_it_opens_on_a_working_example_and_names_nobody(name):
    campaign = sample(name)
    runner = Runner(campaign, False, "ko", rows=2)
    assert runner.type([]).prompt.startswith("1턴 · 홍")
    sheets = [*runner.tab.sheets, *calculator_of(campaign, "ko", most_rows=2).sheets()]
    cells = [cell.value for sheet in sheets for cell in sheet.cells.values()]
    text = " ".join(value.formula if isinstance(value, Computed) else str(value) for value in cells)
    for secret in (campaign.settings["seed"], *(record["name"] for record in campaign.roster)):
        assert secret not in text
    assert campaign.skills[0]["name"] in text
    assert "화염 숨결" not in text  # the boss's own


def test_emoji_in_the_names_of_skills_shift_no_other_name():
    names = ["🔥🔥Fire", "🧊🧊Ice", "Longest blow"]
    runner = Runner(own("name,effect,amount\n" + "\n".join(f"{name},damage,d6" for name in names)), rows=2, fighters=2)
    for name in names:
        assert runner.type([("", name, "", "3")]).line.startswith(f"A uses {name} on B")
