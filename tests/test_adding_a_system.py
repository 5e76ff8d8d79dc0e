"""The game that docs/adding-a-system.md builds is played by every route."""

import csv
import io
import json
import re
import sys
from dataclasses import replace
from types import ModuleType

import pytest
from openpyxl import load_workbook

import jeongsan
from jeongsan.battle.combat import Rule
from jeongsan.cli import main
from jeongsan.engine.schema.kinds import Choice
from jeongsan.reports import views
from jeongsan.systems import NAMES
from jeongsan.wording import Term
from tests.excel.windows import cells, table
from tests.gsheets.conftest import *  # noqa: F403  (the stand-in's fixtures)
from tests.gsheets.desk import assert_shows, beside
from tests.support.campaigns import ROOT, campaign_of, write_folder

PAGE = (ROOT / "docs" / "adding-a-system.md").read_text(encoding="utf-8")
SOURCE = re.search(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)[1]
TABLES = {
    "settings": "key,value\nsystem,relics\nformat,2\nlanguage,en\nseed,s\nturn_minutes,5\nzones_to_win,2",
    "roster": "name,faction,hp,might,zone\nAda,Red,20,4,1\nBen,Red,20,0,1\nCho,Blue,12,1,3",
    "map": "zone,row,col,owner,gold\n1,1,1,Red,30\n2,1,2,,\n3,1,3,Blue,99",
    "items": "name,amount,price\nPotion,d6+2,25",
    "log": """id,time,actor,action,dice
1,22:00,Ada,[dig],
2,22:01,Ada,[buy/Potion],
3,22:02,Ben,[buy/Potion],
4,22:03,Cho,[move/2],
5,22:04,Ada,[move/2],
6,22:05,Cho,[attack],6
7,22:06,Ada,[attack/Cho],3
8,22:12,,tick,
9,22:13,Ada,[attack],1
10,22:14,Ada,[Potion],4""",
}


@pytest.fixture(autouse=True)
def relics(monkeypatch):
    """The page's two steps: the file, and its name."""
    module = ModuleType("jeongsan.systems.relics")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(SOURCE, vars(module))
    monkeypatch.setattr(NAMES, "__dict__", vars(Choice(*NAMES.options, Term("relics", "유물"))))


def check(result):
    """Ben can't pay. Cho does 6 + 1, takes 3 + 4, times out, and falls to 1 + 4. Red's second zone ends the game."""
    assert {row["id"]: row["code"] for row in result["rows"] if row["code"]} == {"3": "cannot_afford", "10": "finished"}
    ada, cho = result["characters"]["Ada"], result["characters"]["Cho"]
    assert (ada["hp"], ada["money"], ada["items"], cho["status"]) == (13, 5, {"Potion": 1}, "dead")
    assert (result["zones"]["2"]["owner"], result["winner"]) == ("Red", "Red")
    heard = [[message["to"] for message in row["messages"]] for row in result["rows"]]
    assert (heard[0], heard[3], heard[7]) == ([["Ada"], ["Ben"]], [["Cho"]], [["Cho", "Ada"]])


def grid(name):
    return list(csv.reader(io.StringIO(TABLES[name])))


def test_it_is_one_short_file():
    assert len(SOURCE.splitlines()) <= 150


def test_from_a_folder_and_a_workbook(tmp_path, capsys):
    folder, book, public = write_folder(tmp_path / "relics", **TABLES), tmp_path / "relics.xlsx", tmp_path / "red.xlsx"
    assert main(["new", str(folder), "--out", str(book)]) == 0
    for campaign in (folder, book):
        capsys.readouterr()
        assert main(["resolve", str(campaign), "--json", "--out", str(tmp_path / "results.xlsx")]) == 0
        check(json.loads(capsys.readouterr().out))
    assert main(["publish", str(book), "--for", "Red", "--out", str(public)]) == 0
    shown = [str(cell) for tab in load_workbook(public) for row in tab.values for cell in row]
    assert "Ada digs up 30 on zone 1." in shown and "99" not in shown


def test_row_by_row():
    session, (header, *rows) = jeongsan.Session(campaign_of(**TABLES | {"log": ""})), grid("log")
    for row in rows[:6]:
        session.play(**dict(zip(header, row, strict=True)))
    assert {"action": "attack", "targets": ["Cho"]} in session.options("Ada")
    for row in rows[6:]:
        session.play(**dict(zip(header, row, strict=True)))
    check(session.to_json())


def test_a_potion_is_drunk_outside_battle():
    log = "id,actor,action,dice\n1,Ada,dig,\n2,Ada,[buy/Potion],\n3,,[adjust/Ada/hp -10],\n4,Ada,Potion,4"
    ada = jeongsan.resolve(campaign_of(**TABLES | {"log": log})).to_json()["characters"]["Ada"]
    assert (ada["hp"], ada["items"]) == (16, {"Potion": 0})


def test_rules_for_the_end_of_each_turn_need_only_be_declared(monkeypatch):
    referee = sys.modules["jeongsan.systems.relics"].RelicsReferee
    monkeypatch.setattr(referee, "combat", replace(referee.combat, turn_ends=(Rule(sets={"hp": "hp - 1"}),)))
    log = 'id,actor,action,target\n1,,battle,"Ada, Cho"\n2,Ada,pass,\n3,Cho,pass,'
    characters = jeongsan.resolve(campaign_of(**TABLES | {"log": log})).to_json()["characters"]
    assert [each["hp"] for each in characters.values()] == [19, 20, 11]


def test_through_the_excel_functions():
    ranges = [cells(grid(name)) for name in ("settings", "roster", "log", "map")]
    expected = views.plain_rows(views.status(jeongsan.resolve(campaign_of(**TABLES))), "en")
    assert table("js_status", *ranges, None, cells(grid("items"))) == expected


def test_in_a_google_sheet(desk, tmp_path):
    folder = write_folder(tmp_path / "relics", **TABLES)
    book = desk.set_up(folder)
    desk.sync(book)
    assert beside(book, 7).startswith("Cho hits Ada for 6 + 1 = 7.")
    assert_shows(book, jeongsan.load_campaign(folder))
    check(json.loads(desk.ok("resolve", book.url, "--json").out))
