"""What is wrong with the replies is told at its cell, before play."""

import pytest

from jeongsan import CampaignError
from tests.support.campaigns import campaign_of

TABLES = {
    "settings": 'key,value\nsystem,custom\nlanguage,en\npurse,personal\ncounters,"clue, map"',
    "roster": "name,faction\nAnn,North\nBo,South",
    "skills": "name,effect,amount,when\nHit,damage,5,\nRest,heal,5,midnight",
    "items": "name,price\nKey,\nRope,5",
}
HEADER = "command,keyword,requires,weight,text,changes,when\n"


def read(rows):
    return campaign_of(**TABLES, replies=HEADER + rows)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Draw,,,often,Hi,,", "replies!D2: 'often' is not a weight"),
        ("Draw,,,-1,Hi,,", "replies!D2: '-1' is not a weight"),
        ('Draw,,,"1,5",Hi,,', "replies!D2: '1,5' is not a weight"),
        ("Draw,,,900000,Hi,,\nDraw,,,0.5,Ho,,", "replies!D2: The weights that this row is drawn among"),
        ("Draw,,,,Hi,Kye + 1,", "replies!F2: 'Kye' is nothing that can be changed. Did you mean 'Key'?"),
        ("Draw,,clu,,Hi,,", "replies!C2: 'clu' is not a name known here"),
        ("Draw,,,,Hi {nmae},,", "replies!E2: 'nmae' can't be put in this message"),
        ("Draw,,,,Hi {target},,", "replies!E2: This reply has no target"),
        ("Draw,,,,Hi,target.hp - 1,", "replies!F2: This reply has no target"),
        ("search,desk/table,,,Hi,,", "replies!B2: Nobody could send 'desk/table'"),
        ("[search],desk,,,Hi,,", "replies!A2: Nobody could send"),
        ("Rest,,,,Hi,,", "replies!A2: 'Rest' is a trigger or a condition"),
        ("battle,,,,Hi,,", "replies!A2: 'battle' is one of the organisers' actions"),
        ("Story,desk,,,Hi,,22:00", "replies!B2: A row with 'when' comes by itself"),
        ("Story,,,,Hi,,someday", "replies!G2: 'someday' is not one of"),
        ("Story,,,,Hi,,3월 1일 21:00", "replies!G2: '3월 1일 21:00' has no year"),
        ("search,desk,,,,,", "replies!E2: This row says nothing"),
        (",desk,,,Hi,,", "replies!A2: 'command' can't be blank"),
    ],
)
def test_a_mistake_stops_the_campaign(row, said):
    for _ in range(2):  # the second reading is from the cache
        with pytest.raises(CampaignError) as error:
            read(row)
        assert said in str(error.value)


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        ("Draw,,,0,Hi,,", ["D2"]),
        ("search,door,clue,,Hi,,", ["C2"]),
        ("search,door,Key,,Hi,,", ["C2"]),
        ("search,door,clue,,Hi,map = 1,\nsearch,roof,map,,Ho,clue = 1,", ["C2", "C3"]),
        ("search,door,clue,,Hi,map = 1,\nsearch,roof,map,,Ho,,\nsearch,desk,,,Ha,clue = 1,", []),
        ("search,door,Rope,,Hi,,\nsearch,roof,clue = 0,,Ho,,", []),
    ],
)
def test_a_reply_that_can_never_be_reached_is_warned_of(rows, cells):
    warnings = read(rows).warnings
    assert [each.where for each in warnings] == [f"replies!{cell}" for cell in cells]
    assert all("never reached" in each.text.say("en") for each in warnings)


def test_a_kept_review_is_not_used_once_an_item_is_gone():
    read("Draw,,,,Hi,Key + 1,")
    with pytest.raises(CampaignError, match="replies!F2"):
        campaign_of(**TABLES | {"items": "name,price\nRope,5"}, replies=HEADER + "Draw,,,,Hi,Key + 1,")


def test_selling_for_more_than_the_price_is_warned_of():
    [warning] = campaign_of(**TABLES | {"items": "name,price,sell_price\nRope,5,6"}).warnings
    assert warning.where == "items!C2"
