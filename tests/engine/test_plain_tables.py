"""The plain form of a campaign's tables, and the edits between two."""

import json
from dataclasses import replace

from jeongsan import resolve
from jeongsan.engine.schema.edits import DatedEdits, Edit, Past, edits_between, plain_tables, with_edits
from tests.support.campaigns import campaign_of
from tests.systems.logs import Night, every_system

SETTINGS = "key,value\nsystem,custom\npurse,personal\ndefault_hp,30\n"
SKILLS = "name,effect,amount\nHit,damage,5\n"
ROSTER = "name,faction,money\nAnn,North,1000\nBo,South,\n"


def plain(roster=ROSTER, settings=SETTINGS, skills=SKILLS):
    return plain_tables(campaign_of(settings=settings, roster=roster, skills=skills))


def test_sorting_spelling_notes_and_accounts_are_no_edit():
    other = plain(
        '메모,진영,소지금,이름,계정\n,South,0,Bo,@bo\nlate,North,"1,000G",Ann,\n',
        "항목,값\n기본_HP,30\n시스템,커스텀\npurse,personal\nblank_dice,roll\nchat_organisers,@me\n",
        "이름,효과,수치\nHit,피해,5\n",
    )
    assert edits_between(plain(), other) == []


def test_each_kind_of_edit():
    old = plain()
    new = plain("name,faction,money,aliases\nCy,South,5,\nAnna,North,70,Ann\n", SETTINGS.replace("30", "40"))
    edits = edits_between(old, new)
    assert edits == [
        Edit("settings", "default_hp", "value", "30", "40"),
        Edit("roster", "Bo", "", "", "deleted", {"faction": "South"}),
        Edit("roster", "Cy", "", "", "added", {"faction": "South", "money": "5"}),
        Edit("roster", "Anna", "name", "Ann", "Anna"),
        Edit("roster", "Anna", "aliases", "", "Ann"),
        Edit("roster", "Anna", "money", "1000", "70"),
    ]
    assert with_edits(old, edits) == new
    assert list(with_edits(old, edits)["roster"]) == ["Anna", "Cy"]
    assert old == plain()


@every_system
def test_it_is_read_back_as_the_same_tables(system):
    for seed in range(8):
        campaign = Night(system, seed).campaign
        again = campaign.read_plain(json.loads(json.dumps(plain_tables(campaign))))
        assert again.system.parts == campaign.system.parts
        assert [again.roster, again.map, again.skills, again.items] == [
            campaign.roster,
            campaign.map,
            campaign.skills,
            campaign.items,
        ]
        assert again.settings == campaign.settings
        assert plain_tables(again) == plain_tables(campaign)


def test_a_campaign_starts_from_its_oldest_tables():
    log = "id,actor,action,target,value\n1,Bo,give,Ann,20\n2,Bo,give,Ann,20\n"
    today = campaign_of(settings=SETTINGS, skills=SKILLS, roster=ROSTER.replace("South,", "South,50"), log=log)
    past = Past(plain(), [DatedEdits(2, edits_between(plain(), plain_tables(today)))])
    result = resolve(replace(today, past=past)).to_json()
    assert [row["status"] for row in result["rows"]] == ["refused", "ok"]
    assert result["characters"]["Bo"]["money"] == 30
