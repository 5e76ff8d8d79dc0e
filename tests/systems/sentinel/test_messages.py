"""Who hears what."""

import pytest

from jeongsan import resolve
from jeongsan.engine.schema import terms
from jeongsan.reports.publish import publication
from tests.support.campaigns import campaign_of, settle

ROSTER = """name,pair,faction,role,hp,zone
A1,A,red,sentinel,,1
A2,A,red,search,,1
B1,B,blue,sentinel,,2
B2,B,blue,search,,2
C1,C,blue,sentinel,{hp},{zone}
C2,C,blue,search,,{zone}
"""
MAP = "zone,row,col,secret,amount\n1,1,1,,\n2,1,2,,\n3,1,3,{secret},30\n4,1,4,,\n5,1,5,,"
LOG = """id,actor,action,target,dice
1,A1,investigate,,50
2,A,move,2,9 3
3,A2,attack,,20 20
4,C,investigate,,1
5,B,defend,,1 1
6,A,attack,,1 1
"""


def rows(hp=100, zone=3, secret="trap"):
    roster, zones = ROSTER.format(hp=hp, zone=zone), MAP.format(secret=secret)
    return settle(settings="key,value\nsystem,sentinel\nlanguage,en", roster=roster, map=zones, log=LOG)["rows"]


def heard_by(name, played):
    return {key: each["text"] for key, row in played.items() for each in row["messages"] if name in each["to"]}


def test_a_pair_hears_its_own_rows_and_its_battle_and_is_asked_to_answer():
    played = rows()
    assert heard_by("A1", played) == heard_by("A2", played)
    assert [list(heard_by(name, played)) for name in ("A2", "B2", "C1")] == [list("12356"), list("235"), ["4"]]
    assert heard_by("B1", played)["3"].endswith("B to answer.")
    assert "moves" not in heard_by("B1", played)["2"]


@pytest.mark.parametrize("secret", [{"hp": 7}, {"zone": 5}, {"secret": "clue"}])
def test_what_they_may_not_know_changes_no_message(secret):
    for name in ("A1", "B1"):
        assert heard_by(name, rows(**secret)) == heard_by(name, rows())
    assert heard_by("C1", rows(**secret)) != heard_by("C1", rows())


def test_a_secret_is_published_once_and_only_to_the_faction_that_found_it():
    roster, zones = ROSTER.format(hp=100, zone=3), MAP.format(secret="trap")
    result = resolve(campaign_of(settings="key,value\nsystem,sentinel", roster=roster, map=zones, log=LOG))

    def finds(faction):
        [report] = (each for each in publication(result, faction).reports if each.title == terms.FINDS)
        return [find.say("en") for (find,) in report.rows]

    assert finds("blue") == ["3: A trap, for 30 damage!"]
    assert finds("red") == []
