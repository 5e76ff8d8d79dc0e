"""The fight page as a file: what it holds, and what it must not."""

import base64
import io
import json
import re
import subprocess
import sys
import zipfile

import pytest

from jeongsan import limits
from jeongsan.cli import main
from jeongsan.fight.page.engine_zip import ENTRY
from jeongsan.fight.page.html import fight_page
from jeongsan.fight.page.public import public_part
from tests.fight.fights import asker
from tests.support import markers
from tests.support.campaigns import campaign_of

_CONTENTS = re.compile(r'<script type="application/json" id="contents">(.*?)</script>', re.DOTALL)
_BASE64 = re.compile(r"[A-Za-z0-9+/]{200,}={0,2}")
# With no site-packages, so that a third-party import fails as it would in the browser.
_RUN_THE_ENGINE = f"""
import sys
sys.path.append(sys.argv[1])
from {ENTRY} import answerer
sys.stdout.write(answerer(sys.stdin.buffer.read().decode())('{{"ask": "form"}}'))
"""


def contents_of(content):
    return json.loads(_CONTENTS.search(content.decode())[1])


def unpacked(content):
    """The page's text, and that of everything that is encoded or compressed in it."""
    parts = [text := content.decode()]
    for packed in map(base64.b64decode, _BASE64.findall(text)):
        if zipfile.is_zipfile(io.BytesIO(packed)):
            archive = zipfile.ZipFile(io.BytesIO(packed))
            parts += [f"{name}\n{archive.read(name).decode()}" for name in archive.namelist()]
        else:
            parts.append(packed.decode())
    return "\n".join([_BASE64.sub("", text), *parts[1:]])


@pytest.mark.parametrize("system", markers.SYSTEMS)
def test_no_secret_is_in_the_page(system, tmp_path):
    campaign = markers.marked(system, tmp_path / "campaign")
    for with_roster in (False, True):
        text = unpacked(fight_page(campaign, roster=with_roster).content)
        assert markers.leaks(text, with_roster) == []
        assert ("zqrAnn" in text) == with_roster
        assert "class Replay" in text and "function mountFight" in text


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sentinel", "wizard", "chess", "alshard", "gauge", "custom"])
def test_the_command_writes_a_page_whose_engine_runs_by_itself(system, tmp_path):
    path = tmp_path / "fight.html"
    for _ in range(2):  # it may replace its own page
        assert main(["calculator", system, "--out", str(path)]) == 0
    contents = contents_of(path.read_bytes())
    (engine := tmp_path / "engine.zip").write_bytes(base64.b64decode(contents["engine"]))
    command = [sys.executable, "-I", "-S", "-c", _RUN_THE_ENGINE, engine]
    ran = subprocess.run(command, input=contents["rules"].encode(), capture_output=True, check=True)
    assert json.loads(ran.stdout) == contents["form"]
    names = zipfile.ZipFile(engine).namelist()
    assert {name.split("/")[2] for name in names if name.startswith("jeongsan/systems/")} == {system, "__init__.py"}
    assert all(name.endswith(".py") for name in names) and path.stat().st_size < limits.PAGE_BYTES


def test_somebody_elses_page_is_not_written_over(tmp_path):
    (path := tmp_path / "index.html").write_text("<!doctype html>Our community")
    assert main(["calculator", "chess", "--out", str(path)]) != 0
    assert path.read_text() == "<!doctype html>Our community"


def custom(skills, settings="", **more):
    roster = "name,faction,npc\nAnn,North,\nBo,South,\nOgre,Lair,yes\n"
    settings = f"key,value\nsystem,custom\nlanguage,en\n{settings}"
    return campaign_of(**{"settings": settings, "roster": roster, "skills": skills} | more)


def test_names_cannot_become_markup():
    name = "</script><script>alert(1)</script><!--"
    campaign = custom(f"name,effect,amount\n{name},damage,3\n", f"picture_title,{name}$title\n")
    content = fight_page(campaign).content
    assert b"<script>alert" not in content and name in json.loads(contents_of(content)["rules"])["tables"]["skills"]


def test_the_page_says_when_a_secret_could_change_a_ruling_and_only_then():
    plain = "name,effect,amount,secret,when,changes,owner,usable\nHit,damage,5,,,,,\n"
    harmless = (
        "Crush,damage,9,,,,Ogre,\nNova,damage,9,yes,,,,\nRest,other,,,midnight,hp + 5,,\nEat,heal,1,,,,,outside\n"
    )
    assert public_part(custom(plain + harmless), None, True).rules.cautions == []
    [caution] = public_part(custom(plain + "Ambush,other,,yes,attacked,hp - 1,Bo,\n"), None, True).rules.cautions
    assert "ruling will differ" in caution and "Ambush" not in caution
    rules = public_part(custom(plain + "Slay,damage,Ogre.hp,,,,,\n"), None, True).rules
    assert list(rules.rows("skills")) == ["Hit"] and rules.cautions[1] == "Not in this page: Slay."


def test_a_public_row_that_lists_a_secret_one_stays_without_its_name():
    skills = (
        "name,effect,amount,secret,reactions,shares,uses\nVeil,guard,9,yes,,,\nBlock,guard,2,,,,\nNova,damage,9,yes,,,1\n"
        'Hit,damage,5,,"Veil, Block",Nova,1\nKick,damage,4,,Veil,Nova,1\n'
    )
    rules = public_part(custom(skills), None, True).rules
    assert "Veil" not in rules.to_text() and "Nova" not in rules.to_text()
    ask = asker(rules)
    view = ask("play", fight={"sides": [[{"name": "Ann"}], [{"name": "Bo"}]]}, row={"action": "battle"})
    for actor, action in [("Ann", "Hit"), ("Bo", "Block"), ("Bo", "Kick"), ("Ann", "pass")]:
        view = ask("play", fight=view["fight"], row={"actor": actor, "action": action})
    assert [each["pools"][0][1] for side in view["sides"] for each in side] == [100 - 4, 100 - (5 - 2)]
    assert [each["action"] for each in view["actors"][0]["options"]] == ["pass"]  # Hit used up Kick too


def test_a_rule_that_would_misread_a_hidden_cell_of_the_map_is_left_out():
    skills = "name,effect,amount,requires\nHit,damage,5,distance <= 1\nHome,damage,9,zone.kind = faction\n"
    tables = {"map": "zone,row,col,kind\nA,1,1,North\nB,1,2,South\n"}
    assert list(public_part(custom(skills, **tables), None, True).rules.rows("skills")) == ["Hit"]
    shown = public_part(custom(skills, 'public_kinds,"North, South"\n', **tables), None, True).rules
    assert list(shown.rows("skills")) == ["Hit", "Home"] and shown.cautions == []
