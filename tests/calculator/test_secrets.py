"""No secret reaches any part of a calculator's file."""

import csv
import re

import pytest

from jeongsan.calculator.discretion import unmarked_npcs
from jeongsan.fight.page.public import public_part
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.writer import write_sheets
from tests.support import markers
from tests.support.campaigns import campaign_of, csv_of


@pytest.mark.parametrize("system", markers.SYSTEMS)
def test_no_marker_is_in_the_file_and_the_roster_only_on_request(system, tmp_path):
    campaign = markers.marked(system, tmp_path / "campaign")
    for with_roster in (False, True):
        book = calculator_of(campaign, with_roster=with_roster, most_rows=2)
        write_sheets(book.sheets(), path := tmp_path / "calculator.xlsx")
        text = markers.text_of(path)
        assert markers.leaks(text, with_roster) == []
        assert bool(markers.leaks(text, with_roster=False)) == with_roster


@pytest.mark.parametrize(
    ("system", "format", "column", "cells", "hidden"),
    [
        ("custom", 2, "npc", ("", "", "O", "O"), "Orc Imp"),
        ("custom", 1, "몬스터", ("0", "0", "1", "0"), "Orc"),
        ("wizard", 2, "NPC", ("", "", "yes", ""), "Orc"),
        ("wizard", 1, "note", ("", "the boss's friend", "Boss", "npc"), "Orc Imp"),
        ("alshard", 1, "faction", ("Questers", "Questers", "에너미", "에너미"), "Orc Imp"),
        ("alshard", 3, "faction", ("Questers", "Questers", "Abyss", "Questers"), "Orc"),
        ("custom", 3, "faction", ("백", "백", "적", "적"), ""),
        ("gauge", 1, "faction", ("party", "파티", "적", "enemies"), "Orc Imp"),
        ("gauge", 3, "npc", ("", "yes", "no", ""), "Bo Imp"),
    ],
)
def test_a_roster_may_say_who_is_an_npc_in_its_own_way(system, format, column, cells, hidden):
    names, factions = ("Ann", "Bo", "Orc", "Imp"), ["party"] * 2 + ["enemy" if system == "gauge" else "lair"] * 2
    roster = [
        {"name": name, "faction": faction, "max_hp": 900 if name == "Orc" else 50, column: cell}
        for name, faction, cell in zip(names, factions, cells, strict=True)
    ]
    campaign = campaign_of(
        settings=f"key,value\nsystem,{system}\nformat,{format}\nlanguage,en",
        roster=csv_of(roster),
        skills="name,effect,amount,owner\nHit,damage,3,\nCrush,damage,7,Orc",
        log="action,target,value\nadjust,Hit,amount = 4" if format == 3 else None,
    )
    book, page = calculator_of(campaign, with_roster=True, most_rows=2), public_part(campaign, None, True).rules
    for text in (repr([vars(sheet) for sheet in book.sheets()]), page.to_text()):
        assert [name for name in names if not re.search(rf"\b{name}\b", text)] == hidden.split()
        assert "Crush" not in text or "Orc" not in hidden
    told = unmarked_npcs(campaign)
    assert ("Orc" in told.say("en") if told else False) == ("Orc" in hidden)


def rules_of(campaign):
    rules = next(sheet for sheet in calculator_of(campaign, "en", most_rows=2).sheets() if sheet.name == "rules")
    return {rules.cells[row, 1].value: rules.cells[row, 2].value for row in rules.heights if row > 2}


def test_the_rules_tab_has_the_settings_of_battle_and_no_others():
    rules = rules_of(campaign_of(settings="key,value\nsystem,sentinel\ndie_sides,12", roster="name\nAnn"))
    assert (rules["die_sides"], rules["damage"]) == (12, "attack - defence")
    assert not {"investigate_best", "retry_cost", "seed"} & set(rules)


def test_the_rules_tab_lists_public_formulas_and_leaves_out_one_that_names_a_secret(tmp_path):
    rules = rules_of(markers.marked("custom", tmp_path / "campaign"))
    assert (rules["Hit"], rules["Hex"]) == ("damage\namount = atk + rank + d6", "damage")
    assert not {"Search", "Pray", "derived"} & set(rules)


@pytest.mark.parametrize("system", ["sentinel", "wizard", "custom-plain"])
def test_nor_is_one_in_a_battle_tab(system):
    """The marked campaigns' own rules leave no battle tab, so here they have only plain skills, and a story's words."""
    tables = markers.tables_of(system)
    rows = csv.DictReader(tables["skills"].splitlines())
    skills = [row for row in rows if row["effect"] in ("damage", "guard")]
    if system == "custom-plain":
        skills[0] |= {"on_success": "zqsStory", "changes": "reveal zqsAnswer"}
    settings = "\n".join(line for line in tables["settings"].splitlines() if not line.startswith("counters"))
    campaign = campaign_of(settings=settings, roster=tables["roster"], map=tables.get("map"), skills=csv_of(skills))
    for with_roster in (False, True):
        sheets = calculator_of(campaign, with_roster=with_roster, most_rows=2).sheets()
        assert "battle" in [sheet.name for sheet in sheets]
        assert markers.leaks(repr([vars(sheet) for sheet in sheets]), with_roster) == []


FOR_A_DRAGON = 'if(class = "zqsDragon", 910003, {})'


@pytest.mark.parametrize(
    ("amount", "settings", "has_battle_tab"),
    [
        ("d6", {"default_hp": FOR_A_DRAGON.format(40)}, False),
        ("d6", {"turns": "speed", "speed": FOR_A_DRAGON.format("atk")}, False),
        ("d6", {"damage": "incoming - blocked - target.age * 910003"}, False),
        ("power", {"derived": "power = " + FOR_A_DRAGON.format("atk")}, False),
        ('if(target.class = "zqsDragon", 910003, d6)', {}, False),
        ('if(class = "Mage", 3, d6)', {"counters": "zqsTraitor", "derived": "fury = " + FOR_A_DRAGON.format(1)}, True),
    ],
)
def test_a_public_formula_keeps_what_it_says_of_a_boss_to_itself(amount, settings, has_battle_tab):
    settings = {"system": "custom", "language": "en", "stats": "atk", "lookups": "age: zqsOld=910002"} | settings
    campaign = campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in settings.items()]),
        roster="name,class,atk,age,npc,zqsTraitor\nAnn,Mage,3,,,910004\nzqsBoss,zqsDragon,9,zqsOld,yes,",
        skills=csv_of([{"name": "Hit", "effect": "damage", "amount": amount}]),
    )
    book = calculator_of(campaign, with_roster=True, most_rows=2)
    text = repr([vars(sheet) for sheet in book.sheets()]) + public_part(campaign, None, True).rules.to_text()
    assert markers.leaks(text, with_roster=True) == []
    assert (book.why_no_battle_tab is None) == has_battle_tab


def test_a_calculator_has_the_rules_as_the_log_has_adjusted_them():
    campaign = campaign_of(
        settings="key,value\nsystem,custom\nlanguage,en",
        roster="name\nAnn\nBo",
        skills="name,effect,amount\nHit,damage,d6\nTwist,damage,9",
        log="action,target,value\nadjust,Twist,secret = yes\nadjust,Hit,amount = d8\nadjust,,damage = incoming * 2",
    )
    rules = rules_of(campaign)
    assert (rules["Hit"], rules["damage"], "Twist" in rules) == ("damage\namount = d8", "incoming * 2", False)
