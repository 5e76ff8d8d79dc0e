"""The bot keeps the record, tells organisers of each edit, and backdates one when they ask."""

import errno

import pytest

from tests.support.market import MARKET, SETTINGS

from .room import HEADER

SHOP = MARKET | {
    "settings": SETTINGS + "chat_organisers,@gm",
    "roster": "name,faction,money,account\nAnn,North,100,@ann\nBo,South,0,@bo",
    "map": "",
    "log": HEADER,
}


def money(room):
    return room.result()["characters"]["Ann"]["money"]


def raise_the_price(room):
    room.open(**SHOP).ask("ann", "[buy/Potion]")
    room.type_cell("items", 2, "price", "30")


def test_only_organisers_are_told_of_an_edit_once_and_may_backdate_it(either):
    raise_the_price(either)
    notice, ruling = sorted(either.ask("ann", "[buy/Potion]"), key=lambda post: "Edit" not in post.text)
    assert notice.text.startswith("@gm\nEdit 1 (items, Potion, price: 20 → 30)") and "[backdate/1]" in notice.text
    assert "Edit" not in ruling.text and money(either) == 50
    assert "Only an organiser" in either.ask("ann", "[backdate/1]")[0].text
    assert ["20 → 30" in post.text for post in either.ask("gm", "[history]")] == [True]
    either.server.say("gm", "[backdate/1]")
    said = " ".join(post.text for post in either.ask("ann", "[give/Bo/41]"))
    assert "now count from the start: 1" in said and "[correct]" in said
    assert money(either) == 40 and either.result()["rows"][-1]["status"] == "refused"
    either.ask("gm", "[소급 취소/전부]")
    assert money(either) == 50 - 41


def test_rows_that_are_restored_go_back_to_their_side_of_an_edit(folder):
    folder.open(**SHOP).ask("ann", "[give/Bo/1]")
    older_copy = (folder.path / "log.csv").read_bytes()
    folder.ask("ann", "[buy/Potion]")
    folder.type_cell("items", 2, "price", "30")
    folder.ask("ann", "[buy/Potion]")
    (folder.path / "log.csv").write_bytes(older_copy)
    folder.run()
    folder.ask("gm", "[restore]")
    assert money(folder) == 100 - 1 - 20 - 30


def test_the_ledger_shows_that_a_record_is_missing(folder):
    raise_the_price(folder)
    (folder.path / "jeongsan.record.json").unlink()
    assert "is missing" in folder.desk.run("resolve", folder.campaign).err
    folder.server.say("ann", "[buy/Potion]")
    assert "is missing" in folder.run(status=2).err and len(folder.log()) == 1
    folder.desk.ok("history", folder.campaign, "--reset")
    folder.run()
    assert money(folder) == 40


def test_nothing_is_posted_until_the_record_can_be_written(folder):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    raise_the_price(folder)
    posts = len(folder.server.posts)
    folder.server.say("ann", "[buy/Potion]")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert "No space left" in folder.run(status=2).err
    assert len(folder.server.posts) == posts
    folder.run()
    assert len(folder.server.posts) == posts + 2 and money(folder) == 50


def test_staff_are_told_once_of_a_new_warning_and_of_an_edit_that_waits(folder):
    settings = "key,value\nsystem,custom\nlanguage,en\nseed,7\nchat_organisers,@gm\nturns,listed\n"
    roster = "name,faction,account\nAnn,North,@ann\nBo,South,@bo\n"
    folder.open(settings=settings, roster=roster, map="").ask("gm", "[battle/Ann, Bo]")
    (folder.path / "settings.csv").write_text(settings.replace("listed", "together"))
    (folder.path / "replies.csv").write_text("command,keyword,text,requries\nlook,desk,A key.,hp > 99")
    folder.ask("ann", "[pass]")
    folder.ask("bo", "[pass]")
    for account, count in (("gm", 1), ("ann", 0)):
        said = " ".join(post.body for post in folder.server.read_by(account))
        assert said.count("'requries'") == said.count("wait for the end of a battle") == count
