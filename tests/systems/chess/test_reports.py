"""What organisers look at, and what a faction is told."""

from jeongsan import resolve
from jeongsan.reports import views
from jeongsan.reports.publish import publication
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign
from tests.support.campaigns import ROOT, campaign_of

FIRST_NIGHT = """time,actor,action,target,value
2026-03-01 23:50,Alice,investigate,,detailed
23:51,Alice,capture,,
23:52,Alice,buy,Macaron,money
23:53,Alice,move,b1,
23:59:30,Alice,capture,,
"""
TICK = "00:01,,tick,,\n"


def play(log):
    return resolve(
        campaign_of(
            settings="key,value\nsystem,chess\nlanguage,en",
            roster="name,faction,piece,zone,pawn\nAlice,White,rook,a1,\nCat,Red,rook,a1,no\nHare,Red,rook,c1,no",
            map="zone,row,col,kind,owner,amount\na1,1,1,,,15\nb1,1,2,,Red,\nc1,1,3,neutral,,7",
            log=log.replace("23:51,", "23:50,Cat,move,c1,\n23:51,"),
        )
    )


def rows(result, title):
    report = next(each for each in views.reports(result) if each.title == title)
    return views.plain_rows(report, "en")[1:]


def test_the_map_shows_claims_neutral_squares_and_shillings_still_hidden():
    lines = {tile.name: tile.lines for tile in views.picture(play(FIRST_NIGHT)).tiles}
    assert lines == {"a1": [], "b1": ["⚑ White (at 00:00:30)", "Alice"], "c1": ["neutral, 7 hidden", "Cat, Hare"]}


def test_the_ledger_has_every_shilling():
    result = play(FIRST_NIGHT + TICK + "00:02,,adjust,Red,money +3")
    assert [row[2:5] for row in rows(result, "ledger")] == [
        ["White", 15, 15],
        ["White", 10, 25],
        ["White", -20, 5],
        ["White", 10, 15],
        ["Red", 3, 3],
    ]


def test_the_announcement_covers_a_night_past_midnight_and_stands_until_something_else_happens():
    expected = [
        ["[War report, 2026-03-01]"],
        ["Taken by White: a1, b1 (from Red)"],
        ["Nobody died."],
        ["White: score 2, zones held 2"],
        ["Red: score 0, zones held 0"],
    ]
    assert rows(play(FIRST_NIGHT + TICK), "announcement") == expected
    assert rows(play(FIRST_NIGHT + "2026-03-02 15:00,Cat,buy,Macaron,time"), "announcement") == expected


def test_a_later_night_has_an_announcement_of_its_own():
    result = play(FIRST_NIGHT + TICK + "2026-03-02 21:00,,adjust,Hare,hp = 0")
    assert rows(result, "announcement")[:3] == [
        ["[War report, 2026-03-02]"],
        ["No zone changed hands."],
        ["Deaths: Hare (Red)"],
    ]


def test_a_factions_finds_hold_its_shillings_but_no_enemys_position():
    result = play(FIRST_NIGHT)
    assert result.rulings[0].facts["found"] == ["Cat"]
    white, red = ([views.plain_rows(r, "en") for r in publication(result, name).reports] for name in ("White", "Red"))
    assert white[-1][1:] == [["Alice found shillings on a1: 15"]]
    assert "Cat" not in str(white)
    assert "Alice" not in str(red)


def test_the_sample_refuses_only_the_rows_that_its_notes_say():
    tabs = read_folder(ROOT / "samples" / "chess")
    result = resolve(read_campaign(tabs))
    assert [ruling.row.id for ruling in result.refused] == [row[0] for row in tabs["log"] if "거부" in str(row[-1])]
    assert result.game.winner == "하양"
