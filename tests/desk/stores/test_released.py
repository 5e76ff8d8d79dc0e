"""A format 3 campaign of each kind, stored with its record, opens whole and carries on.

Each is the sample `custom-season`, stopped on its third day with 노을 due in a battle. Meanwhile a potion's price went
from 20 to 25, attending from 20 to 30, and a reply was reworded. What a marble sells for went from 3 to 4, backdated.
The bot served the folder and the Sheet, and the desk added a row to each.
"""

import json
import shutil
from datetime import datetime

import pytest

from jeongsan.session.record_text import record_in
from tests.chat.test_released import resume
from tests.chat.test_season import wait_until
from tests.support.campaigns import ROOT
from tests.test_released import kept

STORED = ROOT / "tests" / "released" / "format-3"
MONEY = {
    "하늘": 100 + 3 * 20 - 3 * 20,  # attending thrice, and three potions, all before the edits
    "바다": 100 + 2 * 20 - 25 - 10,  # attending twice, a dearer potion, and a draw
    "노을": 100 + 20 + 30 - 10 * 10 + 3 * 4,  # attending before and after, ten draws, and three marbles sold
}


def assert_is_as_stored(room, kind):
    stored, result = json.loads((STORED / f"{kind}.json").read_text(encoding="utf-8")), room.result()
    assert kept(stored, result) == stored and not result["warnings"]
    assert {name: result["characters"][name]["money"] for name in MONEY} == MONEY
    assert "눈에 띄는 것은 없었다" in result["rows"][8]["text"]
    assert sum("빈 복도" in row["text"] for row in result["rows"]) == 1
    edits = json.loads(room.desk.ok("history", room.campaign, "--json").out)["edits"]
    assert [(each["table"], each["backdated"]) for each in edits] == [
        ("items", False),
        ("skills", False),
        ("replies", False),
        ("items", True),
    ]


def test_a_workbook_with_its_record_beside_it(folder, tmp_path):
    for name in ("workbook.xlsx.record.json", "workbook.xlsx"):
        folder.campaign = shutil.copy(STORED / name, tmp_path)
    assert_is_as_stored(folder, "workbook")


def test_the_desks_folder(folder, sit_at):
    folder.campaign = shutil.copytree(STORED / "desk", folder.path)
    assert_is_as_stored(folder, "desk")
    wait_until(folder, datetime(2027, 3, 3, 20, 30))
    staff = sit_at(folder.campaign)
    with staff.campaign.settled() as result:
        assert len(record_in(result.campaign.tabs).deleted) == 1
        assert staff.campaign.unsent.waiting  # nobody had marked the desk's messages as sent
    assert staff.send("노을", "[공격]")["status"] == "ok"
    assert folder.result() == staff.result()


@pytest.mark.parametrize("kind", ["folder", "sheet"])
def test_what_the_bot_served(request, kind):
    room = request.getfixturevalue(kind)
    room.server.sign_up("sky", "sea", "dusk")
    resume(room, STORED)
    assert_is_as_stored(room, kind)
    posts = len(room.server.posts)
    room.run()
    assert len(room.server.posts) == posts
    assert any("노을" in post.body for post in room.ask("dusk", "[공격]"))
    assert room.result()["rows"][-1]["status"] == "ok"
    corrections = [post.mentions for post in room.ask("gm", "[correct]")]
    assert sorted(corrections) == [["dusk"], ["gm"]]  # the sale of the marbles, which backdating changed
