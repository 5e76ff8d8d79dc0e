"""Each recipe in the guide to own rules does what its sentence says, in both languages."""

import re
import tomllib
from pathlib import Path

import pytest

from jeongsan import CampaignError
from tests.support.campaigns import ROOT, csv_of, settle
from tests.systems.custom.test_guide import GUIDES, examples, records

FIGHTS = tomllib.loads((Path(__file__).parent / "recipes.toml").read_text(encoding="utf-8"))
COLUMNS = ("time", "actor", "action", "target", "dice", "value")
TABS = {"key": "settings", "항목": "settings", "zone": "map", "구역": "map"}


def recipes(language):
    page = (ROOT / "docs" / GUIDES[language][0]).read_text(encoding="utf-8")
    return dict(re.findall(r"<!-- recipe: (.+?) -->\n(.*?)(?=\n<!--|\n##)", page, re.DOTALL))


def first(row):
    return next(iter(row.values()))


def game_with(recipe, language):
    """The guide's tables with the recipe's rows, which replace any of the same name; and the names that it adds."""
    tables = {tab: records(examples(language)[tab]) for tab in ("settings", "roster", "skills")}
    added = []
    for block in re.findall(r"(?:^\|.*\n)+", recipe.replace("`", ""), re.MULTILINE):
        rows = records(block.splitlines())
        tab = "items" if {"price", "가격"} & set(rows[0]) else TABS.get(next(iter(rows[0])), "skills")
        tab = "roster" if {"faction", "진영"} & set(rows[0]) else tab
        tables[tab] = list({first(row): row for row in (*tables.get(tab, ()), *rows)}.values())
        added += [first(row) for row in rows if tab in ("skills", "items")]
    tables["roster"] += [
        dict(zip(row, (name, list(row.values())[1]), strict=False))
        for name, row in zip(("Ann", "Bob"), tables["roster"], strict=True)
    ]
    texts = {tab: csv_of(rows) for tab, rows in tables.items()}
    texts["settings"] += f"system,custom\nlanguage,{language}"
    return texts, added, dict(zip(("Sky", "Sea", "Ann", "Bob"), map(first, tables["roster"]), strict=True))


@pytest.mark.parametrize("language", GUIDES)
def test_every_recipe_has_a_fight(language):
    assert list(recipes(language)) == list(FIGHTS)


@pytest.mark.parametrize("language", GUIDES)
@pytest.mark.parametrize("name", FIGHTS)
def test_recipe(name, language):
    fight, (tables, added, names) = FIGHTS[name], game_with(recipes(language)[name], language)
    if "error" in fight:
        with pytest.raises(CampaignError, match=rf"^roster!\w*{fight['error']}\b.*(Too many points|포인트 초과)"):
            settle(**tables)
        return
    words = {"Venom": first(records(examples(language)["skills"])[3]), "growth": {"ko": "성장"}.get(language, "growth")}
    lines = fight["log"].format(*added, **names, **words).splitlines()
    log = [{"id": n} | dict(zip(COLUMNS, line.split(";"), strict=False)) for n, line in enumerate(lines, 1)]
    result = settle(**tables, log=csv_of(log))
    refused = {key: row for key, row in result["rows"].items() if row["code"]}
    assert {key: row["code"] for key, row in refused.items()} == fight.get("refused", {}), refused
    assert not result["warnings"]
    if "winner" in fight:
        assert (
            result["rows"][str(len(log))]["facts"]["winner"] == result["characters"][names[fight["winner"]]]["faction"]
        )
    for who, hp in fight.get("hp", {}).items():
        assert result["characters"][names[who]]["hp"] == hp, who
    for who, expected in fight.get("expect", {}).items():
        assert {key: result["characters"][names[who]][key] for key in expected} == expected
    for who, expected in fight.get("factions", {}).items():
        faction = result["factions"][result["characters"][names[who]]["faction"]]
        assert {key: faction[key] for key in expected} == expected
