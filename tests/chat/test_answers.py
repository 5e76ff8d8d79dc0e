"""Commands, cheating and manners."""

import re

import pytest

from jeongsan.chat.splitting import split
from tests.support.campaigns import ROOT

from .room import HEADER, SETTINGS, WAR
from .standin import TOKEN


def heard(posts):
    return [sorted(post.mentions) for post in posts]


def test_a_command_becomes_a_row_and_one_post_to_those_concerned(either):
    first, second = either.open().fight()
    [post] = either.ask(first, f"=I leap & strike.\n\n[attack/{second}] @cy")
    id, time, actor, action = either.log()[-1]
    assert (id, actor.lower()) == (f"m{either.last.id}", first)
    assert re.fullmatch(r"2027-01-16[ T]22:00:\d\d", time)
    assert action == f"[attack/{second}]"
    assert (sorted(post.mentions), post.visibility, post.reply_to) == (["ann", "bo"], "direct", either.last.id)
    assert post.body == either.result()["rows"][-1]["messages"][0]["text"]
    assert not either.server.read_by("cy")
    assert TOKEN not in str(either.rows())


def test_the_time_zone_is_a_setting(folder):
    folder.open(settings=SETTINGS + "time_zone,America/New_York").ask("ann", "[status]")
    assert folder.log()[0][1].startswith("2027-01-16T08:00:")


@pytest.mark.parametrize("dice", ["[1d6] 6", "🎲 6", "주사위 결과: 6", "[1d6] 🎲 6 6", "ｄｉｃｅ: ６"])
def test_a_runners_dice_are_not_believed(folder, dice):
    first, second = folder.open().fight()
    folder.ask(first, f"[attack/{second}] {dice}")
    assert folder.result()["rows"][-1]["rolled"] == [True]


def test_only_organisers_give_orders_or_act_for_others(folder):
    folder.open()
    assert "Only an organiser can adjust" in folder.ask("ann", "[adjust/Bo/hp = 0]")[0].body
    assert "only as: Ann" in folder.ask("ann", "[as/Bo] [status]")[0].body
    assert "Only an organiser" in folder.ask("ann", "[correct]")[0].body
    assert "not in the roster" in folder.ask("gm@elsewhere.example", "[adjust/Bo/hp = 0]")[0].body
    assert folder.log() == []
    folder.ask("gm", "Sorry, Bo. [adjust/Bo/hp = 7]")
    assert folder.result()["characters"]["Bo"]["hp"] == 7
    assert heard(folder.ask("gm", "[as/Bo] [status]")) == [["bo"], ["gm"]]


def test_an_account_with_two_characters_says_which(folder):
    folder.open(roster=WAR["roster"] + "Di,North,1,@ann")
    assert "[as/Ann]" in folder.ask("ann", "[status]")[0].body
    folder.ask("ann", "[as/Di] [status]")
    assert folder.log()[0][2:] == ["Di", "[status]"]


def test_editing_and_deleting_change_nothing(folder):
    server = folder.open().server
    server.edit(message := server.say("ann", "[status]"), "[move/2]")
    server.fault = lambda method, path: setattr(message, "deleted", True) if method == "POST" else None
    folder.run()
    assert folder.actions()[0] == "[status]"
    assert len(server.read_by("ann")) == 1


def test_an_echoed_name_brings_in_nobody(folder):
    [post] = [post for post in folder.open().ask("ann", "[move/ @cy]") if "ann" in post.mentions]
    assert not folder.server.read_by("cy")
    assert "＠cy" in post.text


def test_chatter_gets_nothing_and_a_roll_gets_no_row(folder):
    folder.open().run()
    assert folder.ask("ann", "Thanks! [laughs] [1/2]") == []
    [post] = folder.ask("ann", "[2d6]")
    assert re.fullmatch(r"2d6: .*\b([2-9]|1[0-2])", post.body)
    assert folder.log() == []


@pytest.mark.parametrize(("setting", "seen"), [("off", "direct"), ("followers", "private"), ("unlisted", "unlisted")])
def test_announcements_follow_the_setting(folder, setting, seen):
    [post] = folder.open(settings=f"{SETTINGS}chat_public,{setting}").ask("gm", "[tick]")[:1]
    assert "hours are open" in post.body
    assert (post.visibility, post.mentions) == (seen, ["gm"] if setting == "off" else [])


def test_a_strangers_command_is_played_once_they_are_listed(folder):
    assert heard(folder.open().ask("di", "[status]")) == [["di"], ["gm"]]
    folder.server.bots.add("dicebot")
    assert folder.ask("dicebot", "[attack/Ann]") == []
    folder.make(roster=WAR["roster"] + "Di,North,1,@di")
    folder.run()
    assert folder.log()[0][2:] == ["Di", "[status]"]


def test_what_cannot_be_delivered_goes_to_the_organisers(folder):
    folder.open(roster=WAR["roster"].replace("Bo@war.example", "@typo").replace("@cy", ""))
    posts = folder.ask("gm", "[battle/Ann, Bo, Cy]")
    assert len(folder.server.read_by("ann")) == 1
    told = "".join(post.body for post in posts if post.mentions == ["gm"])
    assert "no such account: typo" in told
    assert "For Cy (no account)" in told


def test_a_flood_does_not_starve_the_rest(folder):
    server = folder.open().server
    for _ in range(350):
        server.say("cy", "[status]")
    question = server.say("ann", "[status]")
    folder.run()
    assert len(server.replies(question)) == 1
    assert len(server.read_by("cy")) == 11  # ten answers and the warning
    assert folder.actions().count("[status]") == 351


@pytest.mark.parametrize("text", ["word " * 400, "가" * 1200, "a line (1 + 2 = 3)\n" * 90, "http://a.b " * 99])
def test_long_text_is_split_and_folded(text):
    def length(text):
        return len(text) + 23 * text.count("://")

    posts = split(text, 480, length)
    assert all(summary and "1 + 2" not in summary and length(summary + part) <= 480 for summary, part in posts)
    assert "".join("".join(part for _, part in posts).split()) == "".join(text.split())


def test_a_practice_fight_needs_consent_and_changes_nothing(folder):
    folder.open()
    assert heard(folder.ask("bo", "[practice/Cy]")) == [["bo", "cy"]]
    assert "(Practice)" in folder.ask("cy", "[practice/Bo]")[0].body
    for turn in range(200):
        folder.clock.sleep(10)
        said = folder.ask(("bo", "cy")[turn % 2], "[attack]")[-1].body
        assert said.startswith("(Practice)")
        if "practice fight is over" in said:
            break
    assert "practice fight is over" in said
    assert folder.log() == []
    folder.ask("ann", "[practice/Bo]")
    assert "(Practice)" not in folder.ask("ann", "[attack/Bo]")[0].body


@pytest.mark.parametrize("sample", ["sentinel", "chess", "gauge", "alshard", "custom-duel", "custom-grid-raid"])
def test_every_system_has_practice_fights(folder, sample):
    tables = {path.stem: path.read_text(encoding="utf-8-sig") for path in (ROOT / "samples" / sample).glob("*.csv")}
    header, *lines = tables["roster"].strip().splitlines()
    accounts = ["@ann", *[""] * (len(lines) - 2), "@bo"]
    roster = "\n".join([f"{header},account", *map(",".join, zip(lines, accounts, strict=True))])
    settings = re.sub(r"(?m)^(format|형식),.*\n", "", tables["settings"]) + "format,2\n"
    folder.open(**{"map": ""} | tables | {"roster": roster, "settings": settings, "log": HEADER})
    folder.ask("ann", "[practice/ @bo]")
    posts = folder.ask("bo", "[practice/ @ann]")
    assert {name for post in posts for name in post.mentions} == {"ann", "bo"}, posts
    assert re.match(r"\((Practice|연습)\)", folder.ask("ann", "[attack]")[0].body)
    assert folder.log() == []


@pytest.mark.parametrize(("minutes", "is_practice"), [(1, True), (31, False)])
def test_a_move_is_practice_by_when_it_was_sent_and_not_when_it_is_read(folder, minutes, is_practice):
    folder.open().ask("ann", "[practice/Bo]")
    folder.ask("bo", "[practice/Ann]")
    folder.clock.sleep(minutes * 60)
    move = folder.server.say("ann", "[attack]")
    folder.clock.sleep(3600)
    folder.run()
    assert ("(Practice)" in folder.server.replies(move)[0].body) == is_practice
    assert ("[attack]" not in folder.actions()) == is_practice
    assert sum("practice fight is over" in post.body for post in folder.server.posts) == 1
