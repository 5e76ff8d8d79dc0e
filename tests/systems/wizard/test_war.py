"""What the rule cases can't show: overnight dice, and what organisers and runners get to look at."""

from hashlib import sha256

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.reports import views
from jeongsan.reports.publish import publication
from tests.support.campaigns import ROOT, campaign_of

TABLES = {
    "settings": "key,value\nsystem,wizard\nlanguage,en\nseed,moon",
    "roster": "name,faction,zone,money\nAda,Vesper,1,5000\nCho,Blackeye,2,0\nDan,Blackeye,4,0",
    "map": "zone,row,col,kind,owner\n1,1,1,,\n2,1,2,,Blackeye\n3,1,3,,\n4,1,4,mission,",
}
HEADER = "id,time,actor,action,target,value\n"
NIGHT = "1,2026-03-01 22:00,Ada,move,2,\n2,22:01,,adjust,Cho,hp = 0\n3,22:02,Ada,buy,3,\n4,22:03,Dan,mission,,start\n"


def played(log):
    return resolve(campaign_of(**TABLES, log=HEADER + log))


def table(result, title):
    [report] = (each for each in views.reports(result) if each.title == title)
    return views.plain_rows(report, "en")[1:]


@pytest.mark.parametrize("day", range(1, 9))
def test_a_tie_left_overnight_is_rolled_from_the_closed_days_date(day):
    digests = (sha256(f"moon\n2026-03-0{day}\n{place}".encode()).digest() for place in range(2))
    first, second = (1 + int.from_bytes(digest, "big") % 100 for digest in digests)
    result = played(f"1,2026-03-0{day} 22:00,Ada,move,2,\n2,2026-03-20 09:00,Ada,give,Dan,1\n")
    assert result.game.board["2"].owner == ("Blackeye" if first > second else "Vesper")
    closing = result.rulings[1]
    assert f"Tie-break: Blackeye {first}, Vesper {second}." in closing.notices[0]
    assert (closing.dice, closing.text.endswith("Ada now has 4999 galleons.")) == ([], True)


def test_the_public_learns_nothing_until_the_hours_close():
    result = played(NIGHT)
    assert result.game.scores() == {"Vesper": 3, "Blackeye": 1}
    assert publication(result) == publication(played(""))
    assert table(result, "announcement") == [["There is nothing to announce yet."]]


def test_the_announcement_has_the_nights_zones_deaths_and_score():
    result = played(NIGHT + "5,23:30,,end,,\n6,2026-03-02 12:00,Dan,mission,,success\n")
    assert [line for [line] in table(result, "announcement")] == [
        "[War report, 2026-03-01]",
        "Taken by Vesper: 2 (from Blackeye), 3",
        "Deaths: Cho (Blackeye)",
        "Vesper: score 3, zones held 2",
        "Blackeye: score 1, zones held 0",
    ]
    assert result.game.standings().owners == {"1": None, "2": "Vesper", "3": "Vesper", "4": None}


def test_the_next_announcement_has_only_what_is_new_and_the_last_names_the_winner():
    log = "5,2026-03-02 12:00,Dan,mission,,success\n6,,,adjust,Cho,hp = 1\n7,,Cho,place,1,\n8,22:00,,finish,,\n"
    assert [line for [line] in table(played(NIGHT + log), "announcement")] == [
        "[War report, 2026-03-02]",
        "Taken by Blackeye: 4",
        "Nobody died.",
        "Back among the living: Cho (Blackeye)",
        "Vesper: score 3, zones held 2",
        "Blackeye: score 3, zones held 1",
        "The war is over, in a draw.",
    ]


def test_the_ledger_has_every_change_of_money():
    rows = table(played(NIGHT + "5,22:04,Ada,give,Dan,200\n6,22:05,,adjust,Dan,money = 50\n"), "ledger")
    assert [row[2:] for row in rows] == [
        ["Ada", 5000, 5000, "Opening balance"],
        ["Ada", -4500, 500, "Bought zone 3"],
        ["Ada", -200, 300, "Given to Dan"],
        ["Dan", 200, 200, "Given by Ada"],
        ["Dan", -150, 50, "Adjusted by the organiser"],
    ]


def test_the_map_marks_bought_zones_and_missions():
    tiles = views.picture(played(NIGHT)).tiles
    assert [tile.lines for tile in tiles] == [[], ["Ada, Cho†"], ["bought"], ["mission, under way: Blackeye", "Dan"]]


def test_the_sample_is_a_war_of_two_nights_whose_only_refusals_are_noted():
    folder = ROOT / "samples" / "wizard"
    result, lines = resolve(load_campaign(folder)), (folder / "log.csv").read_text(encoding="utf-8").splitlines()
    nights = {r.row.time.date() for r in result.rulings if "settled" in r.facts}
    assert (len(nights), len(result.game.characters) >= 20, len(result.rulings) >= 300) == (2, True, True)
    noted = [number for number, line in enumerate(lines, 1) if "일부러 넣은 거부" in line]
    assert [ruling.row.number for ruling in result.refused] == noted
