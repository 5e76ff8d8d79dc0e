"""Fractions in an organiser's rules: kept until they are used, and alike in the engine, the calculator and the odds."""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest
from openpyxl import load_workbook

from jeongsan import CampaignError, load_campaign, resolve
from jeongsan.cli import main
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.replay import Replay
from jeongsan.formula.distribution import Distribution
from jeongsan.systems.custom.attack_odds import attack_damage
from jeongsan.systems.custom.followed import unfollowed
from tests.support.battle_tab import Runner
from tests.support.campaigns import campaign_of, csv_of, row_of, settle, write_folder
from tests.systems.custom.fights import Fight
from tests.systems.custom.player import settings_text

ROSTER = "name,atk,bonus\nAnn,5,50\nBo,7.5,0"
HIT = {"name": "Hit", "effect": "damage", "amount": "atk"}
OPENING = {"action": "battle", "target": "Ann, Bo"}
ANN, BO = {"actor": "Ann", "action": "Hit"}, {"actor": "Bo", "action": "Hit"}


def tables(skills, roster=ROSTER, **settings):
    settings = {"system": "custom", "language": "en", "seed": "s", "stats": "atk, bonus"} | settings
    return {"settings": settings_text(settings), "roster": roster, "skills": csv_of(skills)}


def fight(skills, *rows, **settings):
    log = [{"id": number} | row for number, row in enumerate((OPENING, *rows), 1)]
    result = settle(**tables(skills, **settings), log=csv_of(log))
    assert not result["warnings"] and all(row["status"] == "ok" for row in result["rows"].values()), result["rows"]
    return result


@pytest.mark.parametrize(
    ("hit", "settings", "lost"),
    [
        ({"amount": "atk * (1 + bonus / 100)"}, {}, 7),
        ({"amount": "half * 4", "formulas": "half = atk / 2"}, {}, 10),
        ({"amount": "atk * 2 * rate", "formulas": "rate = 150%"}, {}, 15),
        ({"amount": "half * 4"}, {"derived": "half = atk / 2"}, 10),
        ({"amount": "atk * 1.5", "critical": "1"}, {}, 15),
        ({"amount": "10", "critical": "1"}, {"damage": "incoming * if(is_critical, 3 / 2, 1)"}, 15),
        ({"amount": "100 * 1.15 - 20"}, {}, 95),
        ({"amount": "4 * knack"}, {"lookups": "knack(atk): 0=0.5, 5=1.25, 9=1"}, 5),
        ({"amount": "9", "success": "atk / 2 > 2"}, {}, 9),
        ({"amount": "9", "requires": "target.hp / 200 >= 50%"}, {}, 9),
    ],
)
def test_a_fraction_is_kept_until_the_damage_is_dealt(hit, settings, lost):
    assert fight([HIT | hit], ANN, **settings)["characters"]["Bo"]["hp"] == 100 - lost


def test_a_condition_and_a_guard_keep_theirs_too():
    skills = [
        HIT | {"amount": "atk * 3", "inflicts": "Weak"},
        {"name": "Block", "effect": "guard", "amount": "1.25", "owner": "Ann"},
        {"name": "Weak", "effect": "condition", "formulas": "atk / 2", "duration": 2},
    ]
    result = fight(skills, ANN, BO, {"actor": "Ann", "action": "Block"})
    assert "amount 3.75 × 3 = 11.25." in result["rows"]["3"]["text"]
    assert "Ann: damage 11.25 - 1.25 = 10, HP 100 → 90." in result["rows"]["4"]["text"]


def test_the_working_shows_where_a_fraction_is_dropped():
    result = fight([HIT | {"changes": "hp - atk / 2"}], ANN, BO)
    assert "Bo: damage 5, HP 100 → 95.\nAnn: HP 100 → 97 (100 - 5 / 2 = 97.5)." in result["rows"]["2"]["text"]
    assert "Ann: damage 7.5 → 7, HP 97 → 90." in result["rows"]["3"]["text"]


def test_a_stat_keeps_two_decimal_places_through_changes_and_adjustments():
    adjust = {"action": "adjust", "target": "Bo", "value": "atk +0.25; bonus = atk / 3; hp -max_hp * 12.5%"}
    result = fight([HIT | {"changes": "atk * 110%; bonus = 0.5"}], ANN, adjust)
    ann, bo = result["characters"].values()
    assert (ann["atk"], bo["atk"], bo["bonus"], bo["hp"]) == (5.5, 7.75, 2.58, 83)
    assert ann["bonus"] == 0.5
    assert "Ann: atk 5 → 5.5" in result["rows"]["2"]["text"] and "7.5 → 7.75" in result["rows"]["3"]["text"]


def test_a_fraction_that_slips_past_a_guard_refuses_its_row():
    skills, log = [HIT | {"amount": "if(atk > 7, 9 / floor(atk - 7), 1)"}], [{"id": 1} | OPENING, {"id": 2} | ANN]
    row = settle(**tables(skills), log=csv_of([*log, {"id": 3} | BO]))["rows"]["3"]
    assert (row["status"], row["text"]) == ("refused", "The formula divides by zero.")


def test_half_a_point_of_speed_goes_first():
    assert fight([HIT], roster="name,atk,bonus\nAnn,7,0\nBo,7.5,0", turns="speed", speed="atk")["due"] == ["Bo"]


def test_a_stat_with_a_half_goes_through_every_file(tmp_path, capsys):
    log = csv_of([{"id": 1} | OPENING, {"id": 2, "actor": "Bo", "action": "status"}])
    folder, book = write_folder(tmp_path / "csv", **tables([HIT]), log=log), tmp_path / "book.xlsx"
    assert main(["new", str(folder), "--out", str(book)]) == 0
    assert "7.5" in [str(cell.value) for cell in load_workbook(book)["roster"][3]]
    assert resolve(load_campaign(book)).to_json()["characters"]["Bo"]["atk"] == 7.5
    capsys.readouterr()
    assert main(["resolve", str(book), "--json", "--out", str(tmp_path / "results.xlsx")]) == 0
    assert "atk 7.5" in json.loads(capsys.readouterr().out)["rows"][1]["text"]
    assert any(7.5 in row for sheet in load_workbook(tmp_path / "results.xlsx") for row in sheet.values)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("7.50", 7.5), ('"1,200.5"', 1200.5), (".5", 0.5), ("0.30000000000000004", 0.3), ("12.5%", 12.5)],
)
def test_a_stat_as_it_is_typed_or_stored(typed, value):
    assert settle(**tables([HIT], f"name,atk,bonus\nAnn,{typed},0"))["characters"]["Ann"]["atk"] == value


@pytest.mark.parametrize(
    ("typed", "words"), [("1.500", "two at most"), ("3.3333", "two at most"), ("7,5", "with a point")]
)
def test_a_stat_that_could_be_misread_is_refused(typed, words):
    with pytest.raises(CampaignError, match=words):
        campaign_of(**tables([HIT], f'name,atk,bonus\nAnn,"{typed}",0'))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"amount": "15%"}, "15% of what"),
        ({"amount": "0.15"}, "15% of what"),
        ({"amount": "atk + 10%"}, "10% of what"),
        ({"changes": "hp - 10%"}, "10% of what"),
        ({"changes": "hp = 50%"}, "50% of what"),
        ({"success": "30%"}, "d100 <= 30"),
        ({"success": "d100 <= 30%"}, "d100 <= 30"),
        ({"success": "min(1, bonus / 100)"}, "where a comparison is needed"),
    ],
)
def test_a_percentage_of_nothing_is_refused(cells, words):
    with pytest.raises(CampaignError, match=words):
        campaign_of(**tables([HIT | cells]))


# Random rules.


def random_formula(random, names, depth=2):
    """A positive amount, of a size that a game might have."""
    if not depth:
        return random.choice(names)
    a, b = (random_formula(random, names, random.randrange(depth)) for _ in range(2))
    rate = random.choice(["1.15", "35%", "150%", "0.5", "(1 + bonus / 100)", "(2 / 3)"])
    shapes = [f"({a} + {b})", f"{a} * {rate}", f"{a} * {rate}", f"{a} / {random.choice([2, 3, 7])}"]
    shapes += [f"{a} * 9 / (bonus + 9)", f"max({a}, {b} * {rate})", f"if({a} * {rate} > {b}, {a}, {b} / 2)"]
    return random.choice([*shapes, f"{random.choice(['floor', 'ceil', 'round'])}({a} * {rate})"])


def random_game(seed, with_more):
    """`with_more` adds what the exact odds don't follow."""
    random = Random(seed)

    def formula(*names):
        return random_formula(random, ["atk", "power", *names])

    skills = [
        HIT | {"formulas": f"roll = d6; base = {formula('roll')}", "critical": "roll * 1.5 > 7"},
        {"name": "Block", "effect": "guard", "amount": f"({formula('incoming', 'base')} + d4) / 4"},
    ]
    skills[0]["amount"] = f"roll + {formula('base', 'target.atk')}"
    if with_more:
        skills[0] |= {"inflicts": "Weak", "inflicts_if": "roll > 3", "changes": "roll = 1: atk * 1.1; hp + damage / 3"}
        skills[1]["counter"] = f"{formula('incoming')} / 5"
        skills += [
            {"name": "Mend", "effect": "heal", "amount": formula("hp / 8")},
            {"name": "Ward", "effect": "shield", "amount": formula()},
            {"name": "Weak", "effect": "condition", "formulas": "atk * 75%", "amount": "atk / 4", "duration": 2},
        ]
    stats = ["3", "8", "11"] if seed % 2 else ["2.5", "7.25", "10"]
    roster = "name,atk,bonus\n" + "\n".join(f"{name},{random.choice(stats)},{random.randint(0, 60)}" for name in "AB")
    settings = {"derived": f"power = {random_formula(random, ['atk'], 1)}", "turns": "speed", "speed": "power"}
    settings["damage"] = "(incoming - blocked) * if(is_critical, 1.5, 1)"
    return campaign_of(**tables(skills, roster, **settings))


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_count_the_damage_that_the_engine_deals_on_every_roll(seed):
    replay, dealt = Replay(random_game(seed, with_more=False)), Counter()
    game = replay.game
    replay.play(row_of(1, action="battle", target="A, B"))
    [attacker], [defender] = game.battles[0].due(), set("AB") - set(game.battles[0].due())
    for attack, guard in product("123456", "1234"):
        with Transaction() as changes:
            replay.play(row_of(2, attack, actor=attacker, action="Hit"))
            [result] = replay.play(row_of(3, guard, actor=defender, action="Block")).facts["results"]
            changes.undo()
        dealt[result["damage"]] += 1
    numbers = (game.numbers_of(game.characters[name], 1) for name in (attacker, defender))
    assert attack_damage(game.settings, game.rulebook, *game.rulebook.actions.values(), *numbers) == Distribution(dealt)


def random_fight(seed):
    campaign = random_game(seed, with_more=True)
    assert not list(unfollowed(campaign))
    return Fight(campaign, Runner(campaign, rows=16, fighters=2), Random(seed))


@pytest.mark.parametrize("seed", range(6))
def test_the_calculator_follows_the_engine(seed):
    random_fight(seed).check(slips=0)
