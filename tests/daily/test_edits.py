"""Replies and wares that are edited in mid-season."""

from jeongsan.engine.schema.edits import edits_between, plain_tables
from tests.support.campaigns import campaign_of
from tests.support.seasons import Season

TABLES = {
    "settings": "key,value\nsystem,custom\nlanguage,en\npurse,personal",
    "roster": "name,faction,money\nAnn,North,100\nBo,South,100",
    "skills": "name,effect,amount\nHit,damage,5",
    "items": "name,price,stock\nRope,1,2",
}
HEADER = "command,keyword,text,changes,stock,when\n"
CHEST = "search,chest,Gold!,money + 50,1,\n"


def season(replies=CHEST):
    return Season(campaign_of(**TABLES, replies=replies and HEADER + replies))


def retype(season, replies=CHEST, **tables):
    season.edit(*edits_between(season.tables, plain_tables(campaign_of(**TABLES | tables, replies=HEADER + replies))))


def money(season):
    return [each["money"] for each in season.state()["characters"].values()]


def test_an_edited_reply_counts_from_the_next_row():
    played = season("search,well,A coin.,money + 1,,\n")
    played.ok("Ann", "[search/well]")
    retype(played, 'search,"well, pit",Two coins.,money + 2,,\n')
    assert "Two coins." in played.ok("Bo", "[search/pit]")["text"]
    assert money(played) == [101, 102]


def test_the_table_may_be_added_in_mid_season():
    played = season("")
    assert played.play("Ann", "[search/chest]")["code"] == "unknown_action"
    retype(played)
    played.ok("Bo", "[search/chest]")
    assert money(played) == [100, 150]


def test_loot_that_was_found_stays_found_when_its_row_is_moved_and_reworded():
    played = season()
    played.ok("Ann", "[search/chest]")
    retype(played, "search,chest,Empty.,,,\n" + CHEST.replace("Gold!", "Gold at last!"))
    assert played.ok("Bo", "[search/chest]")["text"] == "Empty."
    retype(played, 'search,"chest, box",Gold at last!,money + 50,1,\nsearch,chest,Empty.,,,\n')
    assert played.ok("Bo", "[search/chest]")["text"] == "Empty."
    assert money(played) == [150, 100]


def test_more_stock_adds_the_difference():
    played = season()
    played.ok("Ann", "[search/chest]")
    played.ok("Ann", "[buy/Rope/2]")
    retype(played, CHEST.replace(",1,", ",2,"), items="name,price,stock\nRope,1,5")
    played.ok("Bo", "[search/chest]")
    assert played.play("Bo", "[search/chest]")["code"] == "no_reply"
    assert "3 left" in played.ok("Bo", "[shop]")["text"]
    played.ok("", "adjust", "Rope", "stock + 4")
    assert "7 left" in played.ok("Bo", "[shop]")["text"]


def test_a_story_post_that_is_corrected_is_not_posted_again():
    played = season("Story,,Helo.,money + 1,,2026-03-01 21:00\n")
    played.ok("", "tick", time="2026-03-01 21:00")
    retype(played, "Story,,Hello.,money + 1,,2026-03-01 21:00\nSequel,,Bye.,money + 10,,2026-03-01 21:05\n")
    assert played.ok("", "tick", time="2026-03-01 21:10")["text"].startswith("Bye.")
    assert money(played) == [111, 111]
