"""A folder and a Sheet that the first released bot wrote carry on, with the same dice and nothing posted again.

Each was stopped in mid-battle with two posts queued, of which the first had in fact gone out. The night's file has
what was on the stand-in server then, and the rows' dice.
"""

import json
import lzma
import re
import shutil

import pytest

from tests.gsheets.standin.model import Tab
from tests.support.campaigns import ROOT

from .standin import Status

STORED = ROOT / "tests" / "released" / "chat-format-2"


def resume(room, stored=STORED):
    """Gives the stored night."""
    kind = "sheet" if hasattr(room, "new_book") else "folder"
    night, server = json.loads((stored / f"{kind}-night.json").read_text(encoding="utf-8")), room.server
    if kind == "folder":
        room.campaign = shutil.copytree(stored / "folder", room.path)
    else:
        tabs = json.loads(lzma.decompress((stored / "sheet.json.xz").read_bytes()))
        keyed = [{key: {tuple(at): each for at, each in tab[key]} for key in ("cells", "dimensions")} for tab in tabs]
        room.new_book().book.tabs = [Tab(**tab | parts) for tab, parts in zip(tabs, keyed, strict=True)]
    server.sign_up("di")
    server.statuses = {each["id"]: Status(**each) for each in night["statuses"]}
    server.notifications = [
        n | {"type": "mention", "status": server.statuses[n["status"]]} for n in night["notifications"]
    ]
    room.clock.sleep(night["now"] - room.clock.now())
    return night


def carry_on(room, night):
    """The one post that had not gone out does, and no other."""
    posted = len(room.server.posts)
    room.run()
    assert [(post.mentions, post.body[:10]) for post in room.server.posts[posted:]] == [(["cy"], "Cy (South)")]
    result = room.result()
    assert [{key: row[key] for key in ("id", "status", "dice")} for row in result["rows"]] == night["rows"]
    assert {name: each["hp"] for name, each in result["characters"].items()} == night["hp"]


@pytest.mark.parametrize("is_longwhile", [False, True])
def test_it_carries_on(either, is_longwhile):
    either.server.is_longwhile = is_longwhile
    carry_on(either, resume(either))
    [answer] = either.ask("ann", "[attack]")
    assert "Ann attacks Bo" in answer.body
    assert "(Practice)" in either.ask("cy", "[attack]")[0].body
    assert [post.body for post in either.ask("gm", "[correct]")] == ["Corrections sent: 0."]


def as_excel_saves(room):
    """Six digits of a long number, and no seconds."""
    log = room.path / "log.csv"
    text = re.sub(r"(?m)^\d{18}", lambda id: f"{int(id[0]):.5E}", log.read_text(encoding="utf-8-sig"))
    log.write_text(re.sub(r"( \d\d:\d\d):\d\d", r"\1", text), encoding="cp949")


def test_ids_that_libreoffice_shortened_are_put_back(folder):
    night = resume(folder)
    folder.save_again()
    assert not folder.dice().keys() & {night["rows"][1]["id"]}
    carry_on(folder, night)


def test_ids_and_seconds_that_excel_dropped_are_put_back(folder):
    carry_on(folder, resume(folder))
    before, posted = folder.result(), len(folder.server.posts)
    as_excel_saves(folder)
    folder.run()
    assert (folder.result(), len(folder.server.posts)) == (before, posted)


def test_ids_are_put_back_round_rows_that_were_edited_or_deleted(folder):
    night = resume(folder)
    folder.run()
    folder.type_cell("log", 4, "dice", "6")
    folder.delete_row(8)
    as_excel_saves(folder)
    folder.run()
    dice = {row["id"]: row["dice"] for row in night["rows"]} | {night["rows"][2]["id"]: [6]}
    del dice[night["rows"][6]["id"]]
    assert folder.dice() == dice


def test_an_id_that_cannot_be_put_back_stops_play_and_says_why(sheet):
    night = resume(sheet)
    sheet.run()
    sheet.type_cell("log", 3, "id", "'1.17972E+17")
    posted = len(sheet.server.posts)
    sheet.run(status=2)
    [notice] = sheet.server.posts[posted:]
    assert (notice.mentions, night["rows"][1]["id"] in notice.body) == (["gm"], True)


def test_rows_of_the_released_bot_can_be_restored(folder):
    carry_on(folder, resume(folder))
    dice = folder.dice()
    folder.delete_row(3)
    folder.ask("gm", "[restore]")
    assert list(folder.dice().items())[: len(dice)] == list(dice.items())


def test_an_edit_made_during_the_upgrade_is_not_taken_for_a_rewording(folder):
    night = resume(folder)
    folder.type_cell("log", 3, "dice", str(night["rows"][1]["dice"][0] % 6 + 1))
    folder.run()
    assert night["rows"][2]["id"] in folder.server.read_by("gm")[-1].body  # the row that settled that turn
