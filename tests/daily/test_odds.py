"""The odds of random tables, against figures worked out by hand."""

import json

import pytest
from openpyxl import load_workbook

from jeongsan.cli import main
from tests.support.campaigns import write_folder

TABLES = {
    "settings": "key,value\nsystem,custom\nlanguage,en\npurse,personal\ncounters,luck",
    "roster": "name,faction\nAnn,North\nBo,South",
    "skills": "name,effect,amount,usable,changes\nHit,damage,50,,\nDraw,other,,outside,money - 10; luck + 1",
    "items": "name,price,sell_price\nPotion,20,5\nRope,4,",
    "replies": """command,keyword,requires,weight,text,changes
Draw,,,70,A pebble.,
Draw,,,25,Coins.,money + 2d6; d4 = 1: Rope + 1
Draw,,,5,Potions!,Potion + 2
Draw,,luck >= 9,100,Pity.,money + 100
search,"zebra, horse",,,Stripes.,
search,"zebra, horse",,3,A mane.,
""",
}


@pytest.fixture
def campaign(tmp_path):
    return str(write_folder(tmp_path / "campaign", **TABLES))


def test_chances_worth_and_cost(campaign, capsys):
    assert main(["odds", campaign, "--json"]) == 0
    plain, lucky, search = json.loads(capsys.readouterr().out)["random_tables"]
    assert [(each["chance"], each["worth"]) for each in plain["replies"]] == [(0.7, 0), (0.25, 8), (0.05, 10)]
    assert (plain["worth"], plain["cost"]) == (2.5, 10)
    assert (lucky["requires"], lucky["worth"]) == ("luck >= 9", 51.25)
    assert ([each["chance"] for each in search["replies"]], search["cell"]) == ([0.25, 0.75], "replies!A6")


def test_they_are_shown_and_written_even_with_nobody_to_duel(campaign, capsys, tmp_path):
    (tmp_path / "campaign" / "roster.csv").write_text("name\nAnn", encoding="utf-8")
    assert main(["odds", campaign, "--out", str(tmp_path / "odds.xlsx")]) == 0
    assert "25.0%" in capsys.readouterr().out
    assert [cell.value for cell in load_workbook(tmp_path / "odds.xlsx")["Draws 1"][3]] == ["Coins.", 0.25, 8]


def test_a_rare_prize_has_its_digits(campaign, capsys, tmp_path):
    replies = "command,weight,text\nDraw,99.2,A pebble.\nDraw,0.75,A ring.\nDraw,0.05,A crown."
    (tmp_path / "campaign" / "replies.csv").write_text(replies, encoding="utf-8")
    assert main(["odds", campaign, "--draws"]) == 0
    assert [word for word in capsys.readouterr().out.split() if "%" in word] == ["99.200%", "0.750%", "0.050%"]


def test_a_ticket_costs_its_price_and_a_worth_that_isnt_counted_is_blank(tmp_path, capsys):
    skills = "name,effect,usable,changes\nDraw,other,outside,Potion - 1\nPay,other,outside,money + 8"
    replies = "command,text,changes\nDraw,a,use Pay\nDraw,b,everyone.money + 4\nDraw,c,Potion + 1"
    campaign = write_folder(tmp_path / "tickets", **TABLES | {"skills": skills, "replies": replies})
    assert main(["odds", str(campaign), "--draws", "--json"]) == 0
    [table] = json.loads(capsys.readouterr().out)["random_tables"]
    assert (table["cost"], table["worth"], [each["worth"] for each in table["replies"]]) == (20, None, [None, None, 5])
