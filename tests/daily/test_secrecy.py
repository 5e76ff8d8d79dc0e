"""Keywords are planted with a marker, which must reach nothing that is for runners."""

import json
import zipfile

import pytest

from jeongsan import Session, load_campaign
from jeongsan.cli import main
from jeongsan.fight.page.public import public_part
from tests.support.campaigns import campaign_of, write_folder

MARKER = "zqx"
REPLIES = f"""command,keyword,requires,text,changes
search,"{MARKER}desk, {MARKER}table",,Dust.,quietly: {MARKER}cellar = 1
search,{MARKER}cellar,{MARKER}cellar,Stairs.,quietly: {MARKER}clue = 1
Dig,{MARKER}garden,,Bones.,
{MARKER}sesame,,,It opens.,
"""
SKILLS = {
    "custom": "name,effect,amount,usable,changes\nHit,damage,d6,,\nDig,other,,outside,money - 1",
    "wizard": "name,effect,usable,changes\nDig,other,outside,money - 1",
}
GUESSES = ["zq", "zqdesk", "zqcellar", "zqsesame", "search", "search/zqdesk", "search/zqcellar/2", "search zqdesk"]
GUESSES += ["Dig", "Dig/zqgarden", "serch", "buy/zqdesk", "give/Bo/zqdesk", "skill", "status", "help", "shop"]


@pytest.fixture(params=SKILLS)
def folder(request, tmp_path):
    purse = "purse,personal" if request.param == "custom" else ""
    return write_folder(
        tmp_path / "campaign",
        settings=f'key,value\nsystem,{request.param}\nseed,s\ncounters,"{MARKER}cellar, {MARKER}clue"\n{purse}',
        roster="name,faction,money\nAnn,North,9\nBo,South,9",
        skills=SKILLS[request.param],
        items="name,price\nRope,1",
        replies=REPLIES,
        log=f"id,actor,action\n1,Ann,[search/{MARKER}desk]\n2,Bo,[search/{MARKER}cellar]\n3,Ann,[Dig/{MARKER}garden]",
    )


def test_no_ruling_or_option_has_a_keyword(folder):
    session = Session(load_campaign(folder))
    rows = [*session.to_json()["rows"]]
    rows += [session.play(actor=actor, action=f"[{guess}]") for actor in ("Ann", "Bo") for guess in GUESSES]
    assert [row["status"] for row in rows[:3]] == ["ok", "refused", "ok"]
    told = [row["text"] for row in rows] + [json.dumps(session.options(name)) for name in ("Ann", "Bo")]
    assert [text for text in told if MARKER in text] == []


@pytest.mark.parametrize(
    "command", [["calculator"], ["calculator", "--roster"], ["publish"], ["publish", "--for", "North"]], ids=" ".join
)
def test_no_file_for_runners_has_a_keyword(folder, command, tmp_path):
    out = tmp_path / "out.xlsx"
    assert main([command[0], str(folder), *command[1:], "--out", str(out)]) == 0
    with zipfile.ZipFile(out) as book:
        assert [name for name in book.namelist() if MARKER.encode() in book.read(name)] == []


def test_the_organisers_own_copy_has_them(folder, tmp_path):
    """So the search above would find one."""
    out = tmp_path / "out.xlsx"
    assert main(["new", str(folder), "--out", str(out)]) == 0
    with zipfile.ZipFile(out) as book:
        assert any(f"{MARKER}garden".encode() in book.read(name) for name in book.namelist())


def test_the_fight_page_lists_no_class_that_only_secrets_name():
    campaign = campaign_of(
        settings=f'key,value\nsystem,custom\nclasses,"Knight, Paladin, {MARKER}lich"',
        roster="name,faction,class\nAnn,North,Knight\nBo,South,Knight",
        skills='name,effect,amount,owner,secret\nSmite,damage,"if(class = ""Paladin"", 7, 5)",,\n'
        f"Drain,damage,9,{MARKER}lich,yes",
    )
    rules = public_part(campaign, None, with_roster=True).rules
    assert "Smite" in rules.rows("skills")
    assert MARKER not in repr(rules)
