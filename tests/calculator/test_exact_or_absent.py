"""A calculator's battle tab matches the engine at every row, with slips and gaps, or it has no battle tab."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from jeongsan import load_campaign
from jeongsan.calculator.discretion import hidden_names
from jeongsan.cli import main
from jeongsan.engine.schema.setup import TableRow, TypedTable
from jeongsan.systems.custom.followed import unfollowed
from jeongsan.tables.bundled import template
from jeongsan.workbook.calculator import calculator_of
from tests.calculator.random_rules import near_the_edge
from tests.support.battle_tab import InLibreOffice, Runner
from tests.support.campaigns import ROOT, campaign_of, csv_of, write_folder
from tests.support.libreoffice import Typist
from tests.systems.alshard.test_calculator import RoundFight
from tests.systems.chess.test_calculator import PieceFight
from tests.systems.custom.fights import Fight as CustomFight
from tests.systems.sentinel.test_calculator import PairFight
from tests.systems.test_random_rules import random_rules
from tests.systems.wizard.test_calculator import WizardFight

SAMPLES = sorted(
    path.name for path in (ROOT / "samples").iterdir() if path.is_dir() and path.name not in ("en", "gauge")
)
WITH_A_TAB = ["alshard", "chess", "custom-duel", "custom-party", "custom-raid", "sentinel", "wizard", "wizard-chat"]
FIGHTS = {"wizard": WizardFight, "chess": PieceFight, "sentinel": PairFight, "alshard": RoundFight}


def why_none(campaign, with_roster=True):
    book = calculator_of(campaign, "en", with_roster, most_rows=1)
    assert ("battle" in [sheet.name for sheet in book.sheets()]) == (book.why_no_battle_tab is None)
    return book.why_no_battle_tab and book.why_no_battle_tab.say("en")


@cache
def sample(name):
    return load_campaign(ROOT / "samples" / name)


def in_one_place(campaign):
    """The campaign as a battle tab takes it: a few of each side, all run by players, with no map or clock."""
    most = {"wizard": 2, "sentinel": 4}.get(campaign.system.key, 4)
    sides = {row["faction"]: [] for row in campaign.roster}
    for row in campaign.roster:
        here = {key: value for key, value in {"zone": None, "position": 0, "npc": False}.items() if key in row}
        if not row.get("noncombatant"):
            sides[row["faction"]].append(TableRow({**row, **here}, row.where, row.texts))
    roster = [row for side in sides.values() for row in side[:most]]
    typed = TypedTable("roster", 1, ["name", "npc"], {"name": 0}, [[row["name"], "no"] for row in roster])
    return replace(campaign, roster=roster, map=(), log=(), past=None, typed={"roster": typed})


def fight_of(campaign, seed, rows):
    runner = Runner(
        campaign, rows=rows, **{"fighters": len(campaign.roster)} if campaign.system.key == "custom" else {}
    )
    if campaign.system.key == "custom":
        return CustomFight(campaign, runner, Random(seed))
    fighters = list(dict.fromkeys(row.get("pair") or row["name"] for row in campaign.roster))
    dice = "1 " * len(fighters) * (campaign.system.key == "sentinel")
    opening = {"action": "battle", "target": ", ".join(fighters), "dice": dice}
    return FIGHTS[campaign.system.key](campaign, runner, Random(seed), opening)


def sample_fight(name, seed):
    campaign = in_one_place(sample(name))
    if name == "alshard":  # only an NPC has this poison, which here would be a runner's
        campaign = replace(campaign, skills=[row for row in campaign.skills if row["name"] != "독안개"])
    return fight_of(campaign, seed, 30)


def test_the_samples_that_have_a_battle_tab():
    assert [name for name in SAMPLES if not why_none(sample(name))] == WITH_A_TAB


@pytest.mark.parametrize("system", [*FIGHTS, "custom"])
def test_each_system_has_one_by_default(system):
    assert why_none(template(system, "en"), with_roster=False) is None


def random_games(seeds):
    """Those of the seeds' games that have a battle tab."""
    games = ((seed, near_the_edge(Random(seed))) for seed in seeds)
    return [(seed, campaign) for seed, campaign in games if not any(unfollowed(campaign, hidden_names(campaign, True)))]


def test_random_rules_that_have_a_battle_tab_match_the_engine():
    games = random_games(range(40))[:5]
    for seed, campaign in games:
        fight_of(campaign, seed, 16).check(slips=1)
    assert len(games) == 5


@pytest.mark.parametrize("system", ["custom", "wizard", "sentinel"])
def test_careless_own_rules_have_none(system):
    assert all(why_none(random_rules(Random(seed), system)) for seed in range(5))


@pytest.mark.slow
def test_the_samples_and_random_rules_match_in_libreoffice_as_shipped_and_recalculated(tmp_path):
    fights = [sample_fight(name, 1) for name in WITH_A_TAB]
    fights += [fight_of(campaign, seed, 12) for seed, campaign in random_games(range(40, 80))[:2]]
    typist = Typist(tmp_path)
    checks = [check for fight in fights for check in InLibreOffice(typist, fight.runner).checks_of(fight, slips=2)]
    typist.run()
    for check in checks:
        check()
    assert len(fights) > len(WITH_A_TAB) and all(len(fight.typed) > 3 for fight in fights)


# What keeps a tab from being made.

HIT = {"name": "Hit", "effect": "damage", "amount": "d6"}
SLOW = {"name": "Slow", "effect": "condition", "formulas": "spd - 1", "duration": 2}
CURSE = {"name": "Curse", "effect": "other", "when": "turn end", "changes": "hp - 1"}
GUARD = {"name": "Block", "effect": "guard", "amount": 2}


def tables(skills=(), items=(), system="custom", **settings):
    settings = {"system": system, "language": "en"} | ({"stats": "spd"} if system == "custom" else {}) | settings
    return {
        "settings": csv_of([{"key": key, "value": value} for key, value in settings.items()]),
        "roster": "name,faction,npc,spd\nAnn,North,,1\nBo,North,,1\nCy,South,,2\nDi,South,,2\nOgre,South,yes,3",
        "skills": csv_of([HIT, *skills]),
        "items": csv_of(items) if items else "",
    }


def jab(**cells):
    return HIT | {"name": "Jab"} | cells


UNFOLLOWED = [
    *((tables(**{key: value}), f"setting '{key}'") for key, value in [
        ("turns", "sides"), ("team_turns", "together"), ("battle_rounds", 9), ("battle_minutes", 60),
        ("points_per_turn", 2), ("out_if", "hp < 9"), ("wins_if", "hp > 200"), ("wins_game_if", "hp > 200"),
    ]),
    *((tables([jab(**{key: value})]), f"'{key}' of Jab") for key, value in [
        ("prefers", "target.hp"), ("target_weight", 1), ("uses", "spd"), ("shares", "Hit"), ("daily", 1), ("lands", 1),
        ("targets", "2 enemies"), ("targets", "ally"), ("requires", "enemies.hp > 9"), ("changes", "hp + d4"),
        ("changes", "d6 > 3: say Ha!"), ("changes", "spd - 1"), ("changes", "win"), ("changes", "max_hp + 1"),
    ]),
    (tables([jab(changes="spd + 1")], default_hp="50 + spd"), "'changes' of Jab"),
    (tables([jab(prefers="target.hp", secret="yes"), {"name": "Poke", "effect": "damage", "like": "Jab"}]), "of Poke"),
    (tables([jab(amount="21d6")]), "over 20 dice"),
    (tables([jab(name="Pass")]), "another action's name"),
    (tables([{"name": "Run", "effect": "flee", "success": "d6 > target.spd"}]), "of Run"),
    (tables([GUARD | {"cost": 1}], turns="together", pool="MP"), "'cost' of Block"),
    (tables([SLOW | {"stacks": 3}]), "'stacks' of Slow"),
    (tables([SLOW | {"duration": "until midnight"}]), "'duration' of Slow"),
    (tables([SLOW | {"secret": "yes"}, jab(inflicts="Slow")]), "secret condition"),
    (tables([SLOW], [{"name": "Glue", "effect": "buff", "inflicts": "Slow"}]), "outside a battle"),
    (tables([], [{"name": "Boots", "effect": "other"}], derived="pace = spd + Boots"), "who holds Boots"),
    (tables([], [GUARD]), "reaction Block"),
    *((tables([GUARD | cells]), "reaction Block") for cells in ({"secret": "yes"}, {"owner": "Ogre"})),
    *(
        (tables([CURSE | cells], system=system), "Curse")
        for system in ("custom", "wizard", "sentinel")
        for cells in ({}, {"secret": "yes"}, {"owner": "Ogre"})
    ),
    (tables([jab(cooldown=1, owner="Ann")], system="wizard"), "'cooldown' of Jab"),
    (tables([jab(success="d6 > 3")], system="sentinel"), "'success' of Jab"),
    (tables(system="wizard", wins_game_if="hp > 200"), "setting 'wins_game_if'"),
    (tables([jab(status="poison 3")], system="alshard"), "'status' of Jab"),
    (tables([jab(area="yes")], system="alshard"), "'area' of Jab"),
]  # fmt: skip


@pytest.mark.parametrize(("given", "why"), UNFOLLOWED, ids=[why for _, why in UNFOLLOWED])
def test_a_rule_that_could_change_a_fight_leaves_no_battle_tab(given, why):
    assert all(why in why_none(campaign_of(**given), with_roster) for with_roster in (True, False))


def test_a_characters_own_reaction_needs_the_roster():
    campaign = campaign_of(**tables([GUARD | {"owner": "Ann"}]))
    assert why_none(campaign) is None and "With the roster" in why_none(campaign, with_roster=False)


@pytest.mark.parametrize(
    "given",
    [
        tables([jab(changes="hp + d4", secret="yes")]),
        tables([jab(changes="hp + d4", owner="Ogre")]),
        tables([{"name": "Jab", "effect": "other", "usable": "outside", "changes": "hp + d4"}]),
        tables([], [{"name": "Jab", "effect": "heal", "amount": 5, "price": 1}], purse="personal", turn_minutes=5),
        tables([jab(cooldown=1, secret="yes")], system="wizard"),
        tables([jab(timing="blessing")], system="alshard"),
        tables([jab(timing="setup")], system="alshard"),
    ],
)
def test_what_only_happens_when_a_row_asks_for_it_is_refused_in_that_row(given):
    campaign = campaign_of(**given)
    assert why_none(campaign) is None
    assert Runner(campaign, rows=1).type([("", "Jab", "Cy", "3")]).outcome(1) == "⚠ action: not listed"


def test_the_command_tells_the_organiser_why_and_the_file_does_not(tmp_path, capsys):
    curse = CURSE | {"secret": "yes"}
    folder = write_folder(tmp_path / "ours", **{name: text for name, text in tables([curse]).items() if text})
    assert main(["calculator", str(folder), "--out", str(tmp_path / "out.xlsx")]) == 0
    said = capsys.readouterr().out
    assert "no battle tab. Curse is a trigger" in said and ".html" in said
    sheets = calculator_of(load_campaign(folder)).sheets()
    assert "Curse" not in repr([cell.value for sheet in sheets for cell in sheet.cells.values()])
