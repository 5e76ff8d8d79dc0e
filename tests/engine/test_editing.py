"""What a dated edit means. `Season.state` also checks that no given ruling changed, and that a replay agrees."""

from dataclasses import replace

import pytest

from jeongsan import Session, resolve
from jeongsan.engine.play.edition import Edition
from jeongsan.engine.play.events import Damaged
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema.edits import DatedEdits, Past
from jeongsan.reports import publish, views
from jeongsan.reports.profiles import Profiles
from tests.support.campaigns import campaign_of, row_of, settle
from tests.support.seasons import Season, added, cell, deleted, renamed, setting

TABLES = {
    "settings": "key,value\nsystem,custom\nlanguage,en\nseed,first\npurse,personal\ndefault_hp,30\nstats,atk\n",
    "roster": "name,faction,atk,money,items\nAnn,North,10,100,Sword\nBo,South,4,0,\nCy,South,4,5,\n",
    "skills": "name,effect,amount,reactions,when,changes\nHit,damage,atk,none,,\nWage,other,,,midnight,money + 10\n",
    "items": "name,effect,amount,price\nPotion,heal,15,20\nSword,,,30\n",
}
WITH_ANSWERS = "name,effect,amount\nHit,damage,atk\nBlock,guard,1\n"


def season_of(**tables):
    return Season(campaign_of(**TABLES | tables))


def duel(season, *actors):
    season.ok("", "battle", "Ann, Bo")
    for actor in actors:
        season.ok(actor, "Hit")


def test_a_raised_stat_leaves_a_battle_as_it_ended():
    season = season_of()
    duel(season, "Ann", "Bo", "Ann", "Bo", "Ann")
    season.edit(cell("roster", "Ann", "atk", 15))
    assert (season.of("Ann")["hp"], season.of("Ann")["atk"], season.of("Bo")["hp"]) == (22, 15, 0)


def test_a_raised_price_leaves_a_purchase_as_it_was():
    season = season_of()
    season.ok("Ann", "buy", "Potion")
    season.edit(cell("items", "Potion", "price", 90))
    assert season.play("Ann", "buy", "Potion")["code"] == "cannot_afford"
    assert (season.of("Ann")["money"], season.of("Ann")["items"]) == (80, {"Sword": 1, "Potion": 1})


def test_battle_hours_that_are_added_count_from_then_on():
    season = season_of()
    season.ok("", "battle", "Ann, Bo", time="2026-03-01 15:00")
    season.ok("Ann", "Hit")
    season.ok("", "end")
    season.edit(setting("hours_start", "22:00"), setting("hours_end", "23:00"))
    season.ok("", "battle", "Ann, Bo", time="2026-03-01 22:10")
    season.ok("Ann", "Hit")
    season.ok("", "tick", time="2026-03-01 23:10")
    assert (season.of("Bo")["hp"], season.state()["battles"]) == (10, [])


def test_a_runner_who_is_added_gets_nothing_from_before():
    season = season_of()
    season.ok("", "adjust", "everyone", "money +5", time="2026-03-01 20:00")
    season.ok("", "tick", time="2026-03-04 20:00")
    season.edit(added("roster", "Mina", faction="North", money=50, items="Potion 2"))
    assert (season.of("Mina")["money"], season.of("Mina")["items"]) == (50, {"Potion": 2})
    season.ok("", "tick", time="2026-03-05 20:00")
    assert (season.of("Mina")["money"], season.of("Bo")["money"]) == (60, 45)


def test_a_deleted_runners_gift_stands_and_they_come_back_with_their_row():
    season = season_of()
    season.ok("Ann", "give", "Bo", "40")
    season.ok("Bo", "buy", "Sword")
    season.edit(deleted("roster", "Ann"))
    season.ok("", "adjust", "everyone", "money +1")
    assert season.play("Bo", "give", "Ann", "1")["text"] == "Ann has retired."
    assert (season.of("Bo")["money"], season.of("Bo")["items"]) == (11, {"Sword": 1})
    assert (season.of("Ann")["status"], season.of("Ann")["money"]) == ("retired", 60)
    season.edit(added("roster", "Ann", faction="North", atk=12, money=110))
    assert season.play("", "enrol", "Ann")["text"] == "Ann has joined already."
    assert [season.of("Ann")[key] for key in ("status", "money", "atk")] == ["active", 70, 12]


def test_a_number_that_play_changes_moves_by_the_difference():
    season = season_of()
    season.ok("Ann", "buy", "Potion")
    season.ok("", "adjust", "Ann", "atk +2; hp -8")
    season.edit(*(cell("roster", "Ann", *each) for each in [("money", 130), ("atk", 7), ("items", "Potion 2")]))
    season.edit(setting("default_hp", 40))
    ann = season.of("Ann")
    assert [ann[key] for key in ("money", "atk", "hp", "max_hp")] == [110, 9, 32, 40]
    assert ann["items"] == {"Sword": 0, "Potion": 3}
    season.edit(cell("roster", "Ann", "money", 0))
    ledger = next(report for report in views.reports(season.result) if report.title == "ledger")
    assert season.of("Ann")["money"] == 0 == sum(entry.change for entry in ledger.rows if entry.holder == "Ann")


def test_the_dead_stay_dead_and_only_a_cell_that_says_0_kills():
    season = season_of()
    duel(season, "Ann", "Bo", "Ann", "Bo", "Ann")
    season.edit(cell("roster", "Bo", "max_hp", 90), cell("roster", "Ann", "max_hp", 5), cell("roster", "Cy", "hp", 0))
    assert [(season.of(name)["hp"], season.of(name)["max_hp"]) for name in ("Bo", "Ann", "Cy")] == [
        (0, 90),
        (1, 5),
        (0, 30),
    ]


def test_an_edit_that_fells_a_fighter_ends_the_battle_and_the_next_ruling_says_so():
    season = season_of()
    duel(season)
    season.edit(cell("roster", "Bo", "hp", 0))
    assert season.state()["battles"] == []
    assert "North" in season.ok("", "tick")["text"]


def test_an_edit_that_sets_nothing_off_adds_no_line_to_the_next_ruling():
    """`alshard` says whose turn it is after each adjustment."""
    settings = "key,value\nsystem,alshard\nlanguage,en\nseed,s"
    roster = "name,faction,max_hp,initiative,hit\nAnn,North,30,9,1\nBo,South,30,5,1\nCy,South,30,3,1"
    plain, edited = (Season(campaign_of(settings=settings, roster=roster)) for _ in range(2))
    for season in (plain, edited):
        season.ok("", "battle", "Ann, Bo, Cy")
    edited.edit(cell("roster", "Bo", "max_hp", 40), cell("roster", "Cy", "hit", 2))
    assert edited.ok("Ann", "pass") == plain.ok("Ann", "pass")
    assert edited.of("Bo")["hp"] == 40


@pytest.mark.parametrize("namesake", [[], [added("items", "Bo")]], ids=["alone", "an item has the name too"])
def test_a_renamed_character_is_the_same_even_in_mid_battle(namesake):
    season = season_of(skills="name,effect,amount,reactions,uses\nHit,damage,atk,none,2\n")
    season.edit(*namesake)
    duel(season, "Ann", "Bo", "Ann", "Bo")
    season.edit(*renamed("Bo", "Boris"))
    season.ok("Ann", "pass")
    assert season.play("Bo", "Hit")["code"] == "used_up"
    assert season.ok("Boris", "pass")["messages"][0]["to"] == ["Ann", "Boris"]
    assert season.of("Boris")["hp"] == 10 and "Bo" not in season.state()["characters"]


def test_a_character_may_take_the_name_of_one_who_was_deleted():
    season = season_of()
    season.edit(deleted("roster", "Cy"))
    season.edit(*renamed("Ann", "Cy"))
    assert (season.of("Cy")["money"], list(season.state()["characters"])) == (100, ["Cy", "Bo"])


def test_a_renamed_faction_keeps_its_money():
    settings = TABLES["settings"].replace("personal", "faction")
    season = season_of(settings=settings, roster="name,faction,atk\nAnn,North,1\nBo,South,1\n", skills=WITH_ANSWERS)
    season.ok("", "adjust", "North", "money +70")
    season.edit(cell("roster", "Ann", "faction", "Empire"))
    assert {name: each["money"] for name, each in season.state()["factions"].items()} == {"Empire": 70, "South": 0}


def test_a_new_stat_a_shop_and_a_map_come_late():
    season = Season(
        campaign_of(
            settings="key,value\nsystem,custom\nlanguage,en\ndefault_hp,30\n",
            roster="name,faction\nAnn,North\nBo,South\n",
            skills="name,effect,amount,reactions\nHit,damage,5,none\n",
        )
    )
    duel(season, "Ann")
    season.ok("", "end")
    season.edit(
        *(setting(*each) for each in [("stats", "luck"), ("purse", "personal"), ("conquest", "battle")]),
        *(added("map", zone, row=1, col=zone) for zone in "12"),
        *(cell("roster", "Ann", *each) for each in [("luck", 3), ("money", 25), ("zone", 1)]),
        cell("roster", "Bo", "zone", 2),
        cell("skills", "Hit", "amount", "luck * 10"),
        added("items", "Potion", effect="heal", amount=5, price=20),
    )
    season.ok("Ann", "buy", "Potion")
    season.ok("Ann", "move", "2")
    season.ok("Bo", "pass")
    assert "25 → 0" in season.ok("Ann", "Hit")["text"]
    assert (season.of("Ann")["money"], season.state()["zones"]["2"]["owner"]) == (5, "North")


def test_a_counter_keeps_its_word_when_the_words_are_numbered_anew():
    skills = "name,effect,usable,requires,changes\n"
    skills += 'Mark,other,anywhere,,"foe = ""Cy"""\nHunt,other,anywhere,"foe = ""Cy""",atk + 1\n'
    season = season_of(settings=TABLES["settings"] + "counters,foe\n", skills=skills)
    season.ok("Ann", "Mark")
    season.edit(added("roster", "Dee", faction="East"))
    season.ok("Ann", "Hunt")


def test_in_mid_battle_numbers_count_at_once_and_the_rest_waits_and_says_so():
    season = season_of(skills=WITH_ANSWERS)
    duel(season, "Ann")
    season.edit(
        cell("skills", "Block", "amount", 3),
        deleted("skills", "Hit"),
        deleted("roster", "Bo"),
        cell("roster", "Ann", "faction", "South"),
        setting("turns", "together"),
    )
    (warning,) = season.state()["warnings"]
    assert warning == "These edits wait for the end of a battle that is running: turns, Bo, Hit, Ann."
    season.ok("Bo", "Block")
    assert (season.of("Bo")["hp"], season.of("Bo")["status"], season.of("Ann")["faction"]) == (23, "active", "North")
    season.ok("", "end")
    assert (season.of("Bo")["status"], season.of("Ann")["faction"]) == ("retired", "South")
    assert season.state()["warnings"] == [] and season.play("Ann", "Hit")["code"] == "unknown_action"


def test_an_adjusted_cell_outlasts_an_edit_of_another_but_not_of_its_own():
    season = season_of()
    season.ok("", "adjust", "Potion", "price = 30")
    season.edit(cell("items", "Potion", "amount", 20))
    season.ok("Ann", "buy", "Potion")
    season.edit(cell("items", "Potion", "price", 5))
    season.ok("Ann", "buy", "Potion")
    assert season.of("Ann")["money"] == 65


def test_an_adjusted_formula_gives_way_when_its_stat_is_deleted():
    season = season_of(skills="name,effect,amount,reactions\nHit,damage,5,none\n")
    season.ok("", "adjust", "Hit", "amount = atk * 2")
    season.ok("", "adjust", "", "damage = incoming + atk")
    season.edit(setting("stats", ""))
    assert "An earlier adjust of Hit (amount) no longer fits" in season.ok("", "battle", "Ann, Bo")["text"]
    season.ok("Ann", "Hit")
    assert season.of("Bo")["hp"] == 25


def test_tables_that_cannot_be_read_wait_for_an_edit_that_mends_them():
    """As a backdated edit may leave them."""
    season = season_of()
    broken = [DatedEdits(0, [cell("skills", "Hit", "amount", "luck")])]
    campaign = replace(season.campaign, past=Past(season.oldest, broken))
    assert "can't be read with them: Hit (amount)" in resolve(campaign).to_json()["warnings"][0]
    mended = replace(campaign, past=Past(season.oldest, [*broken, DatedEdits(0, [setting("stats", "atk, luck")])]))
    assert resolve(mended).to_json()["warnings"] == []


def test_runners_hear_nothing_of_an_edited_or_adjusted_secret_and_each_seeds_dice_are_kept():
    season = season_of(skills="name,effect,amount,reactions\nHit,damage,d6,none\nDoom,damage,1,none\n")
    duel(season, "Ann")
    season.edit(setting("seed", "second"), cell("roster", "Bo", "atk", 7771), cell("skills", "Doom", "amount", 7772))
    season.ok("", "adjust", "Doom", "amount = 7773")
    season.ok("", "adjust", "", "default_hp = 30; stats = atk 0~7774")
    season.ok("Bo", "Hit")
    heard = str([each for row in season.state()["rows"] for each in row["messages"] if each["to"] != "organisers"])
    heard += str([views.plain_rows(report, "en") for report in publish.publication(season.result).reports])
    assert "777" not in heard and "second" not in heard
    assert [die.seed for ruling in season.result.rulings for die in ruling.rolls] == ["first", "second"]
    assert season.game.seeds == ["first", "second"]


def test_a_boss_stays_secret_when_its_party_shrinks_and_before_it_enrols():
    season = season_of()
    season.edit(cell("roster", "Ann", "max_hp", 900))
    season.ok("", "retire", "Cy")
    assert Profiles(season.game, season.campaign).of_staff == {"Ann"}
    log = "id,actor,action,target,value\n1,Bo,give,Dragon,1\n2,,enrol,Dragon,\n"
    result = settle(**TABLES | {"roster": "name,atk,npc\nBo,1,\nDragon,9,yes\n"}, log=log)
    assert result["rows"]["1"]["code"] == "unknown_name"


def test_a_session_goes_on_after_an_edit_without_playing_a_row_again():
    season = season_of()
    duel(season, "Ann")
    before = season.result.rulings
    season.edit(cell("items", "Potion", "price", 30), added("roster", "Mina"))
    season.ok("Bo", "Hit")
    assert season.result.rulings[:2] == before  # the very same objects


def test_a_session_starts_again_for_an_edit_above_its_last_row():
    season = season_of()
    season.ok("Ann", "buy", "Potion")
    backdated = replace(
        season.campaign, past=Past(season.oldest, [DatedEdits(0, [cell("items", "Potion", "price", 1)])])
    )
    assert season.session.settle(backdated).game.characters["Ann"].money == 99


def test_a_session_that_is_given_an_enrol_row_settles_the_rows_above_again():
    session = Session(campaign_of(**TABLES, log="id,actor,action,target,value\n1,,adjust,everyone,money +5\n"))
    assert session.play(action="enrol", target="Cy")["status"] == "ok"
    assert session.to_json()["characters"]["Cy"]["money"] == 5


def test_the_past_keeps_its_order_and_takes_todays_accounts():
    season = season_of(roster="name,faction,atk,account\nAnn,North,1,@old\nBo,South,1,\n")
    today = campaign_of(**TABLES | {"roster": "name,faction,atk,account\nBo,South,1,@bo\nAnn,North,1,@new\n"})
    replay = Replay(replace(today, past=Past(season.oldest)))
    assert [(name, each.account) for name, each in replay.game.characters.items()] == [("Ann", "@new"), ("Bo", "@bo")]
    assert replay.play(row_of(1, actor="@old", action="status")).actors == ("Ann",)


def test_a_new_parts_state_is_carried_with_no_word_from_it():
    class Grudges(Part):
        def __init__(self, game):
            super().__init__(game)
            self.usual_hp, self.against = game.settings["default_hp"], {}

        @on(Damaged)
        def remember(self, play, event):
            self.against.setdefault(event.character, []).extend(event.by)

    def with_grudges(**tables):
        campaign = campaign_of(**TABLES | tables)
        return replace(campaign, system=replace(campaign.system, parts=(*campaign.system.parts, Grudges)))

    replay, later = Replay(with_grudges()), Edition(with_grudges(settings=TABLES["settings"].replace("30", "40")))
    replay.play(row_of(1, action="battle", target="Ann, Bo"))
    replay.play(row_of(2, actor="Ann", action="Hit"))
    later.take_over(replay.editing.edition, [])
    grudges, characters = later.game.part(Grudges), later.game.characters
    assert grudges.against == {characters["Bo"]: [characters["Ann"]]} and str(grudges.usual_hp) == "40"


@pytest.mark.parametrize("format", [1, 2])
def test_rows_that_an_earlier_format_refused_stay_refused(format):
    log = (
        "id,actor,action,target,value\n1,,adjust,Hit,amount = 8\n2,,enrol,Bo,\n3,,retire,Ann,\n"
        '4,,adjust,,turns = together\n5,,battle,"Ann, Bo",\n6,Ann,[합류] [Hit/Bo],,\n'
    )
    result = settle(
        settings=f"key,value\nsystem,custom\nformat,{format}\ndefault_hp,30\n",
        roster="name,faction\nAnn,North\nBo,South\n",
        skills="name,effect,amount,reactions\nHit,damage,5,none\n",
        log=log,
    )
    codes = ["unknown_name", "unknown_action", "unknown_action", "unknown_field", None, None]
    assert [row["code"] for row in result["rows"].values()] == codes
    assert result["characters"]["Bo"]["hp"] == 25


def test_one_item_stays_refused_in_format_2():
    tables = TABLES | {"settings": TABLES["settings"] + "format,2\n"}
    result = settle(**tables, log="id,actor,action,target,value\n1,,adjust,Ann,Potion +2\n")
    assert result["rows"]["1"]["code"] == "unknown_field" and result["characters"]["Ann"]["items"] == {"Sword": 1}


@pytest.mark.parametrize(("format", "max_hp"), [(1, 50), (2, 50), (3, 70)])
def test_adjusting_the_usual_maximum_moves_each_blank_one_as_an_edit_does_but_not_in_an_old_log(format, max_hp):
    result = settle(
        settings=f"key,value\nsystem,wizard\nformat,{format}\ndefault_hp,50\n",
        roster="name,faction\nAnn,North\nBo,South\n",
        log="id,action,value\n1,adjust,default_hp +20\n",
    )
    assert result["rows"]["1"]["status"] == "ok" and result["characters"]["Ann"]["max_hp"] == max_hp
