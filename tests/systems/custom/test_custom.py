"""Messages, sums, the plain moves, the samples, and a campaign's way through a workbook."""

import pytest

from jeongsan import Complaint, load_campaign, resolve, write_campaign
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.reading.own_messages import read_message
from jeongsan.formula import Formula
from jeongsan.systems.custom.calculations import CALCULATIONS
from jeongsan.systems.custom.commands import CustomActions
from jeongsan.tables.bundled import template
from jeongsan.wording import Term
from tests.support.campaigns import ROOT, row_of, settle


@pytest.mark.parametrize(
    ("typed", "closed", "open_"),
    [
        ("{대상}을 벤다", "하늘을 벤다", "바다를 벤다"),
        ("{target}가!", "하늘이!", "바다가!"),
        ("{대상}은(는)", "하늘은", "바다는"),
        ("{대상}(이)가", "하늘이", "바다가"),
        ("{대상}와/과", "하늘과", "바다와"),
        ("{대상}(으)로", "하늘로", "바다로"),
        ("{대상:이/가}", "하늘이", "바다가"),
        ("{대상}가운데, {대상}에게", "하늘가운데, 하늘에게", "바다가운데, 바다에게"),
    ],
)
def test_a_particle_is_chosen_however_it_was_written(typed, closed, open_):
    message = read_message(typed, [Term("target", "대상")])
    assert [message(target=name).say("ko") for name in ("하늘", "바다")] == [closed, open_]


def calculate(key, settings=(), **typed):
    campaign, [calculation] = template("custom", "en"), [each for each in CALCULATIONS if each.key == key]
    arguments = {field.key: field.read(str(typed.get(field.key, ""))) for field in calculation.arguments}
    return calculation.compute(Settings({**campaign.settings, **dict(settings)}, campaign.system.steps), arguments)


def test_a_formula_uses_the_campaigns_lookups_and_derived_stats():
    typed = {"stats": "strength=6, grade=A", "target_stats": "toughness=3", "dice": "11"}
    assert calculate("formula", formula="roll = d20; power + roll * 2 - target.toughness", **typed) == 27


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"formula": "power", "stats": "strength=6"}, "Give grade too"),
        ({"formula": "1", "stats": "strenth=6"}, "Did you mean 'strength'"),
        ({"formula": "1", "stats": "grade=Z"}, "not one of"),
        ({"formula": "6 / agility", "stats": "agility=0"}, "divide by zero"),
        ({"formula": "d6"}, "takes 1 dice"),
        ({"formula": "d6", "dice": "?"}, "takes 1 dice"),
        ({"formula": "d6", "dice": "7"}, "can't show 7"),
    ],
)
def test_a_formula_never_guesses(typed, words):
    with pytest.raises(Complaint, match=words):
        calculate("formula", **typed)


def test_damage_and_hp():
    assert calculate("damage", incoming=22, blocked=5, critical="yes") == 34
    assert calculate("damage", incoming=2, blocked=5) == 0
    assert calculate("hp", hp=20, damage=15, shield=4) == 9


def test_a_damage_formula_that_divides_by_zero_is_explained():
    settings = {"damage": Formula("incoming / blocked", None)}
    assert calculate("damage", settings, incoming=22, blocked=5) == 4
    with pytest.raises(Complaint, match="divide by zero"):
        calculate("damage", settings, incoming=22, blocked=0)


def test_the_plain_action_is_the_first_that_can_be_used():
    replay = Replay(template("custom", "en"))
    replay.play(row_of(1, action="battle", target="Sky, Sea"))
    assert replay.game.part(CustomActions).plain_action("Sky") == "Attack"
    replay.play(row_of(2, actor="Sky", action="Sting"))
    assert replay.game.part(CustomActions).plain_action("Sea") == "Defend"


def test_nothing_is_said_of_a_critical_that_did_not_happen_and_what_runs_out_is_in_turns():
    replay = Replay(template("custom", "en"))
    rows = [
        ("", "battle", "Sky, Sea", ""),
        ("Sky", "Sting", "", ""),
        ("Sea", "pass", "", ""),
        ("Sea", "Attack", "", "9"),
    ]
    for number, row in enumerate(rows, 1):
        ruling = replay.play(row_of(number, **dict(zip(("actor", "action", "target", "dice"), row, strict=True))))
    assert "critical" not in ruling.text
    sky, sea = (replay.game.describe(replay.game.characters[name]) for name in ("Sky", "Sea"))
    assert (sea["conditions"], sea["conditions"].say("ko")) == ({"Poisoned": 2}, "Poisoned(2턴 남음)")
    assert sky["cooldowns"].say("en") == "Sting (2 turns left)"


@pytest.mark.parametrize(
    ("name", "refused", "hp"),
    [
        ("custom-duel", {"6": "not_due", "14": "cannot_act"}, {"서린": 60 - (5 + 17 - 5) * 2 + 20}),
        ("custom-raid", {"10": "not_owned"}, {"심연의 용": 0}),
        ("custom-party", {"7": "cooling_down"}, {"루나": 0, "보늬": 80 - 9 - 4 - 4}),
    ],
)
def test_a_sample_settles_the_same_from_a_workbook_in_either_language(name, refused, hp, tmp_path):
    campaign = load_campaign(ROOT / "samples" / name)
    result = resolve(campaign).to_json()
    assert {row["id"]: row["code"] for row in result["rows"] if row["code"]} == refused
    assert {name: result["characters"][name]["hp"] for name in hp} == hp
    for language in ("en", "ko"):
        write_campaign(campaign, path := tmp_path / f"{language}.xlsx", language=language)
        campaign = load_campaign(path)
        again = resolve(campaign).to_json()
        assert (again["characters"], again["warnings"]) == (result["characters"], [])
    assert again["rows"] == result["rows"]


def test_a_maximum_that_follows_an_adjusted_stat_is_not_told_to_opponents():
    rows = settle(
        settings="key,value\nsystem,custom\nlanguage,en\nstats,might\ndefault_hp,700 + might * 10",
        roster="name,faction,might\nAnn,North,1\nBoss,South,2",
        skills="name,effect,amount\nHit,damage,1",
        log='id,action,target,value\n1,battle,"Ann, Boss",\n2,adjust,Boss,might +5',
    )["rows"]
    assert [message["to"] for message in rows["2"]["messages"] if "770" in message["text"]] == [["Boss"]]
