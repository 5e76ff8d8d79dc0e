"""What runners' messages and files leave out: NPCs, secret rows and a story's answers."""

import pytest

from jeongsan import Complaint, resolve
from jeongsan.reports import cards, publish, views
from jeongsan.workbook.calculator import calculator_of
from tests.support.campaigns import campaign_of, csv_of

CUSTOM = {
    "settings": "key,value\nsystem,custom\nlanguage,en\nstats,atk\nderived,power = atk + Relic",
    "roster": "name,faction,class,npc,atk,items\nAnn,North,Warrior,,3,Relic\nBo,North,Mage,,2,\n"
    "Ogre,Wild,,yes,777,\nImp,Wild,,yes,1,",
    "skills": "name,effect,amount,owner,secret,usable,changes,when\nHit,damage,atk,,,,,\nBolt,damage,20,Mage,,,,\n"
    "Signature,damage,31,Ann,,,,\nCrush,damage,4321,Wild,,,,\nWhisper,damage,1,,yes,,,\n"
    'Search,other,,,,anywhere,"value = ""desk"": reveal The butler did it.",\nCurse,other,,,yes,,hp - 1,turn end',
    "items": "name,effect,amount,secret\nRelic,heal,50,yes",
    "log": 'id,actor,action,target\n1,,battle,"Ogre, Imp, Ann"\n2,Ogre,Hit,Ann\n3,,adjust,Imp',
}
WIZARD = {
    "settings": "key,value\nsystem,wizard\nlanguage,en",
    "roster": "name,faction,class,npc\nAnn,North,Warrior,\nBo,South,Mage,\nOgre,South,,yes",
    "skills": "name,effect,amount,owner,secret\nBolt,damage,20,Mage,\nCrush,damage,4321,Ogre,\nWhisper,damage,1,,yes",
}


def words_in(tables, with_roster):
    sheets = calculator_of(campaign_of(**tables), with_roster=with_roster, most_rows=2).sheets()
    return " ".join(repr(cell[0]) for sheet in sheets for cell in sheet.cells.values())


@pytest.mark.parametrize("with_roster", [False, True])
def test_a_calculator_holds_only_what_runners_may_know(with_roster):
    words = words_in(CUSTOM, with_roster)
    assert "Bolt" in words
    assert ("Signature" in words) == with_roster
    hidden = ("Ogre", "777", "Crush", "4321", "Whisper", "Curse", "Relic", "desk", "butler")
    assert [each for each in hidden if each in words] == []


def test_so_does_that_of_a_built_in_system():
    words = words_in(WIZARD, with_roster=True)
    assert "'Mage, Bo'" in words
    assert [each for each in ("Ogre", "Crush", "4321", "Whisper") if each in words] == []


def test_the_messages_of_npcs_go_once_to_the_organisers():
    opening, attack, _ = resolve(campaign_of(**CUSTOM)).rulings
    for ruling in (opening, attack):
        assert [to for to, _ in ruling.messages] == [("Ann",), "organisers"]
        assert ruling.messages[0].text == ruling.messages[1].text
    assert attack.notices[0].startswith("Send to Ann: Ogre's Hit")


def test_scoreboards_and_published_files_leave_them_out():
    result = resolve(campaign_of(**CUSTOM | {"log": "id,action,target,value\n1,adjust,Imp,hp = 0"}))
    assert [row[0] for row in views.score(result).rows] == ["North"]
    published = publish.publication(result, "North")
    shown = repr((published.reports, published.poster, cards.card(result, "Ann")))
    assert "Ann" in shown
    assert [each for each in ("Wild", "Imp", "Relic") if each in shown] == []
    with pytest.raises(Complaint, match="is an NPC"):
        cards.card(result, "Ogre")


def test_an_npc_scores_nothing_for_surviving_in_wizard():
    factions = resolve(campaign_of(**WIZARD)).to_json()["factions"]
    assert factions["South"]["survivors"] == factions["North"]["survivors"] == 1


def test_the_draw_for_a_target_is_as_secret_as_its_declaration():
    campaign = campaign_of(
        settings="key,value\nsystem,custom\nlanguage,en\nturns,declared",
        roster="name,faction\nAnn,North\nBo,North\nOgre,Wild",
        skills="name,effect,amount,target_weight\nLash,damage,7,1",
        log='id,actor,action,target,dice\n1,,battle,"Ann, Bo, Ogre"\n2,Ogre,Lash,,2',
    )
    told = dict(resolve(campaign).rulings[1].messages)
    assert "Lash draws its target: 2 on a d2" in told["Ogre",]
    assert "Lash" not in told["Ann", "Bo"]


@pytest.mark.parametrize(
    ("rule", "sent", "code", "secret"),
    [
        ({"requires": 'value = "sesame"'}, "[Open/1]", "requirement_unmet", "sesame"),
        ({"requires": "Relic >= 1"}, "[Open]", "requirement_unmet", "Relic"),
        ({"changes": "Relic - 1"}, "[Open]", "not_owned", "Relic"),
        ({}, "[skill/Xyzzy/Bo/1]", "unknown_name", "Crush"),
        ({}, "[skill/Crash/Bo/1]", "unknown_name", "Crush"),
    ],
)
def test_a_refusal_names_no_secret(rule, sent, code, secret):
    """Such as a keyword, a secret item, or a skill that only NPCs have."""
    own = {"name": "Open", "effect": "other", "usable": "anywhere", "changes": "say It opens.", **rule}
    campaign = campaign_of(
        settings="key,value\nsystem,custom\nlanguage,en",
        roster="name,faction,npc\nAnn,North,\nBo,North,\nOgre,Wild,yes",
        skills=csv_of([own, {"name": "Crush", "effect": "damage", "amount": 9, "owner": "Wild"}]),
        items="name,secret\nRelic,yes",
        log=csv_of([{"id": 1, "actor": "Ann", "action": sent}]),
    )
    [ruling] = resolve(campaign).rulings
    assert ruling.code == code
    assert secret not in ruling.text
