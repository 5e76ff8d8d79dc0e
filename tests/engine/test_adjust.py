"""`adjust` with many targets, several changes and formulas."""

import pytest

from tests.support.campaigns import csv_of, settle

PAIRS = """name,faction,pair,role,grade,hp,max_hp,imprinted
Ari,North,Sky,sentinel,A,60,100,
Bo,North,Sky,support,B,70,100,
Cai,North,Star,sentinel,C,100,100,
Dee,North,Star,search,F,95,100,
Eun,South,Sea,sentinel,B,100,100,yes
Fin,South,Sea,search,B,100,100,yes"""
WIZARDS = "name,faction,hp,max_hp\nA,N,10,55\nB,N,0,50\nC,S,20,50"


def adjusted(*rows, system="wizard", roster=WIZARDS, then=(), **tables):
    log = [dict(zip(("target", "value", "dice"), row, strict=False), action="adjust") for row in rows]
    return settle(
        settings=f"key,value\nsystem,{system}\nlanguage,en\nseed,7",
        roster=roster,
        log=csv_of([{"id": number, **row} for number, row in enumerate([*log, *then], 1)]),
        **tables,
    )


def each(result, key="hp"):
    return [character[key] for character in result["characters"].values()]


def test_one_row_reaches_a_faction_a_list_or_everyone():
    rows = ("North", "hp +10%"), ("Eun, Fin", "hp -1d6; wp -20", "2 5"), ("전원", "wp -5"), ("Bo", "hp = max_hp")
    result = adjusted(*rows, system="sentinel", roster=PAIRS)
    assert each(result) == [70, 100, 100, 100, 98, 95]
    assert each(result, "wp") == [95, 95, 95, 95, 75, 75]


def test_a_pair_in_a_list_is_its_members_each_once():
    assert each(adjusted(("Sky, Ari, Eun", "hp -5"), system="sentinel", roster=PAIRS)) == [55, 65, 100, 95, 95, 100]


@pytest.mark.parametrize(("target", "hp"), [("everyone", [15, 0, 25]), ("A, B", [15, 0, 20]), ("B", [10, 5, 20])])
def test_the_dead_rise_only_when_named_alone(target, hp):
    assert each(adjusted((target, "hp +10%"))) == hp


def test_each_is_told_their_own_seeded_die():
    result = adjusted(("everyone", "hp +1d6"))
    row = result["rows"]["1"]
    first, second = row["dice"]
    assert each(result) == [10 + first, 0, 20 + second] and row["rolled"] == [True, True]
    told = {tuple(message["to"]): message["text"] for message in row["messages"]}
    assert told["A",] == f"A: hp 10 → {10 + first} (dice {first}: 1d6 = {first}).\n(Dice rolled automatically.)"


def test_a_later_change_sees_an_earlier_one():
    assert each(adjusted(("A", "max_hp +5; hp = max_hp")))[0] == 60


@pytest.mark.parametrize(
    "value", ["hp +1; max_hp -52", "hp +1; luck +1", "hp -1d6+2", "money +10%", "hp = 1 / (hp - 20)"]
)
def test_all_or_nothing(value):
    result = adjusted(("A, C", value))
    assert result["rows"]["1"]["status"] == "refused" and each(result) == [10, 0, 20]


def test_points_count_in_the_working_and_decide_the_winner():
    result = adjusted(("S", "score +3"), then=[{"action": "finish"}])
    assert (result["factions"]["S"]["score"], result["winner"]) == (4, "S")
    assert result["factions"]["S"]["working"].endswith("+ 3 = 4")


def test_an_item_with_several_spellings_is_offered_once():
    tables = {"settings": "key,value\nsystem,chess\nlanguage,en", "roster": "name,faction,piece\nAnn,White,rook"}
    rows = settle(**tables, log="id,actor,action,target,value\n1,,adjust,Ann,Macaron +1\n2,Ann,status,,")["rows"]
    assert rows["2"]["text"].endswith(", Macaron") and "마카롱" not in rows["2"]["text"]
