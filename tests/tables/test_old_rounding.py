"""In formats 1 and 2 every `/` rounded down. The upgrade writes that out, wherever a formula can be."""

import re
from random import Random

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.cli import main
from jeongsan.formula import Formula
from jeongsan.tables.upgrade.divisions import with_floors
from tests.support.campaigns import campaign_of, csv_of, settle, write_folder

ROSTER = "name,faction,atk,bonus\nAnn,N,5,50\nBo,S,7,0"
HIT = {"name": "Hit", "effect": "damage", "amount": "1"}
WEAK = {"name": "Weak", "effect": "condition", "duration": 1}


def old(*more, format=2, system="custom"):
    stats = ['stats,"atk, bonus"'] if system == "custom" else []
    return "\n".join(["key,value", f"system,{system}", f"format,{format}", "language,en", *stats, *more])


@pytest.mark.parametrize(
    ("source", "new"),
    [
        ("level / 2 * 3", "floor(level / 2) * 3"),
        ("(a / 2) * 3", "floor(a / 2) * 3"),
        ("1 - -a*b÷2/c", "1 - floor(floor(-a*b÷2)/c)"),
        ("max(a/2, 1)/(b/3)", "floor(max(floor(a/2), 1)/floor(b/3))"),
        ("not(a/2)", "not floor(a/2)"),
        ('zone = "A/B" and a/2', 'zone = "A/B" and floor(a/2)'),
        ("a*7%-3", "a*7%(-3)"),
        ("a * 1.5 / 2", "a * 1.5 / 2"),
    ],
)
def test_each_division_is_rounded(source, new):
    assert with_floors(source) == new


def random_source(random, depth):
    if not depth:
        return random.choice(["a", "b", "-a", str(random.randint(1, 12))])
    x, y = (random_source(random, random.randrange(depth)) for _ in range(2))
    sign = random.choice(["+", " - ", "*", "/", " / ", "/", "%"])
    return random.choice([f"{x}{sign}{y}", f"{x}{sign}{y}", f"({x}){sign}({y})", f"max({x}, {y})", f"-({x})"])


@pytest.mark.parametrize("is_final", [False, True])
def test_random_formulas_give_what_floor_division_gave(is_final):
    random, unchanged = Random(5), 0
    for _ in range(1500):
        source, values = random_source(random, 4), {"a": random.randint(1, 40), "b": random.randint(-40, -1)}
        try:
            wanted = eval(source.replace("/", "//"), dict(values))
        except ZeroDivisionError:
            continue
        formula = Formula(with_floors(source, is_final), values)
        assert (formula.total if is_final else formula.exact)(values) == wanted, source
        unchanged += "/" in source and formula.source == source
    assert (unchanged > 50) == is_final


def test_the_longest_and_deepest_formula_still_fits():
    source = "(" * 24 + "+".join(["a/2"] * 100) + ")" * 24
    assert Formula(with_floors(source), "a").total({"a": 3}) == 100


@pytest.mark.parametrize(
    ("row", "column", "typed", "new"),
    [
        (HIT, "formulas", "x = atk / 2; y: -atk / 2", "x = floor(atk / 2); y: floor(-atk / 2)"),
        (HIT, "success", "d6 > atk / 2", "d6 > floor(atk / 2)"),
        (HIT, "requires", "hp / 2 > 1: Under 1/2!", "floor(hp / 2) > 1: Under 1/2!"),
        (HIT, "changes", "hp - atk / 2; say 1/2: 3/4", "hp - floor(atk / 2); say 1/2: 3/4"),
        (
            HIT,
            "changes",
            "if -atk / 2 < -1: target.hp / 2",
            "if floor(-atk / 2) < -1: target.hp = floor(target.hp / 2)",
        ),
        (HIT, "changes", "always: atk /= 1 + 1", "always: atk = floor(atk / (1 + 1))"),
        (WEAK, "formulas", "atk * 3 / 2; bonus: -atk / 2", "atk = floor(atk * 3 / 2); bonus - floor(atk / 2)"),
        (WEAK, "amount", "max_hp / 8", "floor(max_hp / 8)"),
    ],
)
def test_a_cell_of_the_skills(row, column, typed, new):
    campaign = campaign_of(settings=old(), roster=ROSTER, skills=csv_of([row | {column: typed}]))
    assert campaign.skills[0][column] == new
    assert f"read as `{new}`" in campaign.warnings[1].say("en")


def test_a_lost_percentage_is_told_with_its_remedy():
    skills = csv_of([HIT | {"amount": "atk * (1 + bonus / 100)"}, HIT | {"name": "Half", "amount": "atk / 2 * 3"}])
    _, lost, meant = (each.say("en") for each in campaign_of(settings=old(), roster=ROSTER, skills=skills).warnings)
    assert re.match("skills!C2: .*drops a percentage.*delete the floor", lost) and "percentage" not in meant


@pytest.mark.parametrize("format", [1, 2])
def test_a_built_in_formula_that_was_edited_or_adjusted(format):
    log = """id,actor,action,target,value,dice
1,,battle,"Ann, Bo",,
2,Ann,attack,Bo,,5
3,Bo,pass,,,
4,,adjust,,damage = attack / 4 * 4,
5,Bo,attack,Ann,,5
6,Ann,pass,,,"""
    settings = old("damage,attack / 2 * 3", format=format, system="wizard")
    result = settle(settings=settings, roster="name,faction\nAnn,N\nBo,S", log=log)
    assert [row["code"] for row in result["rows"].values()] == [None] * 6
    assert {name: each["hp"] for name, each in result["characters"].items()} == {"Ann": 46, "Bo": 44}


def test_the_log_keeps_its_rulings_also_in_a_copy(tmp_path):
    log = """id,action,target,value
1,adjust,Ann,hp -atk / 2 * 3; atk = atk / 2
2,[adjust/Bo/hp -atk÷2*3],,
3,adjust,Bo,atk = 7.5
4,adjust,Bo,hp -10 * 1.5
5,adjust,Nobody,hp -round(3 / 2)
6,adjust,Bo,hp -10%"""
    folder, copy = write_folder(tmp_path / "old", settings=old(), roster=ROSTER, log=log), tmp_path / "new.xlsx"
    assert main(["new", str(folder), "--out", str(copy)]) == 0
    for path in (folder, copy):
        result = resolve(load_campaign(path)).to_json()
        assert [row["code"] for row in result["rows"]] == [None, None, "bad_value", "bad_value", "unknown_name", None]
        assert [(each["hp"], each["atk"]) for each in result["characters"].values()] == [(94, 2), (81, 7)]
