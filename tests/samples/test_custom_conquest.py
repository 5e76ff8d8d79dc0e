"""A war in tables alone. The tests of every sample play it by each route."""

from dataclasses import replace

from jeongsan import load_campaign, resolve
from jeongsan.reports import views
from jeongsan.reports.publish import publication
from jeongsan.tables.bundled import SAMPLES

WAR = load_campaign(SAMPLES / "en" / "custom-conquest")


def published(rows, faction=None):
    result = resolve(replace(WAR, log=WAR.log[:rows]))
    return [views.plain_rows(report, "en") for report in publication(result, faction).reports]


def test_it_is_two_nights_that_the_higher_score_wins():
    result = resolve(WAR).to_json()
    worth = {zone["zone"]: zone["worth"] for zone in WAR.map}
    scores = {
        faction: sum(worth[name] for name, zone in result["zones"].items() if zone["owner"] == faction)
        for faction in ("North", "South")
    }
    assert (len(WAR.log) >= 100, len({row.time.date() for row in WAR.log})) == (True, 2)
    assert {name: faction["score"] for name, faction in result["factions"].items()} == scores
    assert scores["North"] > scores["South"] and result["winner"] == "North"
    assert result["zones"]["Forest"]["bought"] and result["zones"]["Forest"]["owner"] == "North"


def test_in_the_first_night_the_public_learns_nothing_and_a_faction_nothing_of_its_enemies():
    """By row 40 the South has taken the Capital, and Frost has fallen there."""
    game = resolve(replace(WAR, log=WAR.log[:40])).game
    assert (game.board["Capital"].owner, game.characters["Frost"].hp) == ("South", 0)
    assert published(40) == published(0)
    north = str(published(40, "North"))
    assert "Frost" in north and not any(name in north for name in ("Sea", "Brook", "Sand", "Coral"))
