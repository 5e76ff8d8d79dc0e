"""A runner asks; staff and dice decide."""

import pytest

from jeongsan.engine.schema.verbs import Verb
from jeongsan.systems import NAMES, system_named
from jeongsan.wording import Term, Text

ROSTER = "name,faction,account\nAnn,North,@ann\nOgre,South,@bo\n"
TABLES = {
    "wizard": {
        "roster": "name,faction,zone,account,money\nAnn,North,1,@ann,9\n성공,South,2,@bo,\n",
        "map": "zone,row,col,kind\n1,1,1,mission\n2,1,2,\n",
    },
    "alshard": {
        "roster": ROSTER.replace("North", "99"),
        "skills": "name,effect,amount\nBolt,damage,2\n",
        "items": "name,effect,amount\nTonic,heal,2\n",
    },
    "gauge": {
        "roster": ROSTER.replace("North", "party").replace("South", "enemy"),
        "skills": "name,effect,amount\nBolt,damage,2\n",
    },
    "chess": {
        "roster": "name,faction,piece,zone,account\nAnn,North,rook,a1,@ann\n",
        "map": "zone,row,col\na1,1,1\na2,1,2\n",
    },
    "custom": {
        "roster": "name,faction,account,money\nAnn,North,@ann,50\n",
        "skills": "name,effect,usable,changes\nBet,other,anywhere,money - value\n",
    },
}


def open_system(room, system):
    settings = f"key,value\nsystem,{system}\nlanguage,en\nformat,2\nseed,7\nchat_organisers,@gm\n"
    if system == "custom":
        settings += "purse,personal\n"
    return room.open(**{"settings": settings, "roster": ROSTER, "map": ""} | TABLES[system])


FOR_STAFF = {
    "wizard": ["[mission/success]", "[mission/1/failure]", "[미션/성공]"],
    "alshard": [
        "[attack/Ogre/+99]",
        "[damage//+999]",
        "[damage/+999]",
        "[damage/99]",  # which is also a faction's name
        "[defend/+9]",
        "[defend/Ogre/9]",
        "[Bolt/Ogre/+9]",
        "[Tonic/Ann/99]",
        "[check/2]",
        "[check/2/hit]",
        "[check//hit + 99]",
    ],
    "gauge": ["[attack/Ogre/4]", "[Bolt/Ogre/4]"],
    "chess": [
        "[investigate/detailed]",
        "[investigate/a1/상세]",
        "[buy/Macaron/text 1000]",
        "[buy/Macaron/drawing 4]",
        "[buy/Macaron/comic 4]",
        "[buy/Macaron/time]",
        f"[buy/Macaron/{'la ' * 400}]",
    ],
}
FOR_RUNNERS = {
    "wizard": ["[mission/start]", "[mission/1/시작]", "[give/성공/5]", "[move/2번 구역]"],
    "alshard": [
        "[attack/Ogre]",
        "[damage]",
        "[defend/Ogre]",
        "[move/-3]",
        "[dash//10]",
        "[check//hit]",
        "[recover/poison]",
    ],
    "gauge": ["[attack/Ogre]", "[Bolt/Ogre]"],
    "chess": ["[investigate]", "[investigate/a1]", "[buy/Macaron/money]", "[move/outside]"],
    "custom": ["[Bet/30]"],
}


@pytest.mark.parametrize("system", FOR_STAFF)
def test_what_staff_judge_is_passed_to_them_and_not_played(folder, system):
    open_system(folder, system)
    for command in FOR_STAFF[system]:
        folder.clock.sleep(30)
        answer, request = folder.ask("ann", command)
        assert (answer.mentions, request.mentions) == (["ann"], ["gm"]), command
        assert "Only an organiser" in answer.body
        assert f"[as/Ann] {command[:100]}" in request.body
    assert folder.log() == []


@pytest.mark.parametrize("system", FOR_RUNNERS)
def test_a_runners_own_choices_are_played(folder, system):
    open_system(folder, system)
    for command in FOR_RUNNERS[system]:
        folder.ask("ann", command)
    assert folder.actions() == FOR_RUNNERS[system]


def test_a_mission_succeeds_when_an_organiser_says_so(folder):
    open_system(folder, "wizard").ask("ann", "[mission/start]")
    folder.ask("ann", "[mission/success]")
    assert folder.result()["zones"]["1"]["owner"] is None
    folder.ask("gm", "[as/Ann] [mission/success]")
    assert folder.result()["zones"]["1"]["owner"] == "North"


def test_a_verb_is_the_organisers_unless_it_says_otherwise():
    verb = Verb(Term("dig", "발굴"), Text("Digs.", "팝니다."))
    assert (verb.runner, verb.runner_values) == (False, ())


def test_these_are_the_only_verbs_whose_value_a_runner_chooses_freely():
    verbs = [verb for name in NAMES.options for verb in system_named(name).verbs]
    assert {verb.key for verb in verbs if verb.runner_values == "any"} == {
        "give",
        "move",
        "dash",
        "disengage",
        "recover",
        "sell",
    }
