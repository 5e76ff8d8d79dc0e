"""A natural way to put a rule that is not read gets advice, and one that would go unnoticed gets a warning."""

import pytest

from jeongsan import CampaignError
from tests.support.campaigns import campaign_of, csv_of

HIT = {"name": "Hit", "effect": "damage", "amount": "might"}
SLOW = {"name": "Slow", "effect": "condition", "duration": 1}
OTHER = {"name": "Do", "effect": "other"}
ROSTER = "name,faction,might,luck,class\nAnn,Red,1,1,Boss"


def campaign(skills, settings, **tables):
    usual = {"system": "custom", "format": 2, "stats": "might, luck", "lookups": "class: Thief=0, Boss=0"}
    rows = [{"key": key, "value": value} for key, value in (usual | settings).items()]
    return campaign_of(settings=csv_of(rows), skills=csv_of(skills), **{"roster": ROSTER, **tables})


@pytest.mark.parametrize(
    ("settings", "skills", "words"),
    [
        ({}, [HIT | {"effect": "cure"}], "target.Poison = 0"),
        ({}, [HIT | {"effect": "장비"}], "'derived'"),
        ({}, [HIT | {"duration": 2}], "row of the condition"),
        ({}, [SLOW | {"changes": "luck - 1"}], "stats in 'formulas'"),
        ({}, [HIT | {"when": "hp < 50"}], "move the test to 'requires'"),
        ({}, [HIT | {"when": "when hit"}], "is not one of"),
        ({}, [HIT | {"requires": "hp <= 50%"}], "as in max_hp * 50%"),
        ({}, [HIT | {"success": "target != Ann"}], 'target.name = "Sky"'),
        ({}, [HIT | {"success": "faction = Red"}], 'in quotes: "Red"'),
        ({}, [HIT | {"success": "target.class != Boss"}], "special(class): Thief=0, Boss=1"),
        ({}, [HIT | {"requires": 'class = "Boss"'}], "special(class): Thief=0, Boss=1"),
        ({}, [HIT | {"amount": "sheild"}], "Did you mean 'shield'"),
        ({}, [OTHER | {"changes": "money + 5"}], "the setting 'purse'"),
        ({"purse": "faction"}, [OTHER | {"changes": "money + 5"}], "Write faction.money"),
        ({"wins_game_if": "score >= 3"}, [HIT], "Write faction.score"),
        ({"wins_game_if": "10"}, [HIT], "faction.score >= 10."),
        ({}, [HIT | {"critical": "20"}], "write roll >= 20 here"),
        ({"stats": "might luck"}, [HIT], "between them: might, luck"),
    ],
)
def test_a_mistake_says_what_to_write(settings, skills, words):
    with pytest.raises(CampaignError) as caught:
        campaign(skills, settings)
    [problem] = caught.value.problems
    assert words in problem.say("en")
    assert problem.say("ko") != problem.say("en")


@pytest.mark.parametrize("test", ["10", "50%", "0.5", "hp <= 50%", "hp >= 0"])
def test_a_chance_is_not_advised_where_no_die_can_be_rolled(test):
    with pytest.raises(CampaignError) as caught:
        campaign([HIT | {"requires": test}], {"wins_game_if": test})
    assert ["d100" in problem.say("en") for problem in caught.value.problems] == [False, False]


@pytest.mark.parametrize(
    ("settings", "skills", "tables", "where", "words"),
    [
        ({}, [HIT | {"removes": "Slow"}], {}, "skills!D1", "nothing in it takes effect"),
        ({}, [HIT], {"items": "name,최대 보유\nKey,2"}, "items!B1", "nothing in it takes effect"),
        ({}, [HIT | {"cooldwon": 2}], {}, "skills!D1", "Did you mean 'cooldown'"),
        ({"purse": "faction"}, [HIT], {"roster": "name,might,luck,class,소지금\nAnn,,,,5"}, "roster!E1", "personal"),
        ({}, [HIT], {"roster": "name,might,luck,class,items\nAnn,,,,Key"}, "roster!E1", "an items tab"),
        ({}, [HIT], {"map": "zone,worth\nA,3"}, "map!B1", "'conquest'"),
        ({"damage": "might"}, [HIT], {}, "settings!", "'incoming'"),
        ({"damage": "incoming"}, [HIT, {"name": "Block", "effect": "guard", "amount": 3}], {}, "settings!", "of Block"),
        ({"damage": "incoming"}, [HIT | {"critical": "d6 = 6"}], {}, "settings!", "'is_critical'"),
        ({}, [HIT | {"name": "Finish"}], {}, "skills!A2", "write '엔딩' for that action"),
        (
            {"format": 3},
            [HIT],
            {"replies": 'command,keyword,text\n"search, look",desk,Dust.'},
            "replies!A2",
            "as one command",
        ),
        ({}, [OTHER | {"usable": "outside", "uses": 1, "changes": "hp + 1"}], {}, "skills!D2", "only in a battle"),
        ({}, [OTHER], {}, "skills!B2", "does nothing"),
        ({}, [HIT | {"amount": "1-8"}], {}, "skills!C2", "always below 0"),
        ({}, [HIT | {"amount": "d20 + luck >= 9"}], {}, "skills!C2", "is a comparison"),
        ({}, [HIT | {"amount": "9 - 적.luck"}], {}, "skills!C2", "write target.luck"),
    ],
)
def test_what_would_go_unnoticed_gets_one_warning(settings, skills, tables, where, words):
    [warning] = campaign(skills, settings, **tables).warnings
    assert warning.where.startswith(where)
    assert words in warning.say("en")
    assert warning.say("ko") != warning.say("en")


@pytest.mark.parametrize(
    ("settings", "skills"),
    [
        ({}, [HIT | {"GM notes": "Loud", "스킬 설명": "쾅", "spare": ""}]),
        ({}, [HIT | {"amount": "enemies.luck", "changes": "enemy.hp - 1; luck > 2: 적.hp - 1"}]),
        ({}, [OTHER | {"on_success": "{actor} waits."}, SLOW | {"amount": "-3"}]),
        ({"damage": "incoming"}, [HIT | {"critical": "d6 = 6", "amount": "if(is_critical, 9, 3)"}]),
    ],
)
def test_what_is_meant_gets_none(settings, skills):
    assert not campaign(skills, settings).warnings
