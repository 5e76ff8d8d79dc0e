"""Rolls in open threads, and battles that can be watched."""

import re

import pytest

from .room import SETTINGS

LATEST = SETTINGS.replace("format,2", "format,3")
WATCHED = LATEST + "chat_watch,unlisted\n"
RAID = {
    "settings": "key,value\nsystem,custom\nlanguage,en\nseed,secret-seed\nchat_organisers,@gm\nchat_watch,public\n"
    "stats,might\nturns,listed",
    "roster": "name,faction,hp,might,npc,account\nAnn,Guild,50,5,,@ann\nBo,Guild,40,3,,@bo\nDragon,Abyss,7777,4,yes,",
    "skills": "name,effect,amount,secret\nhit,damage,might,\nMoonfall,damage,might + 1,yes",
    "map": "",
}


def open_posts(server):
    return [each for each in server.posts if each.visibility != "direct"]


@pytest.mark.parametrize("visibility", ["public", "unlisted"])
@pytest.mark.parametrize(
    ("asked", "shape"),
    [("[1d1+2]", r"1d1\+2: 1\+2 = 3"), ("[1d1>1]", "1d1>1: 1>1 → failure"), ("[t/f]", "T/F: [TF]")],
)
def test_an_open_roll_is_answered_in_its_thread_as_visibly(folder, visibility, asked, shape):
    [answer] = folder.open().ask("ann", f"@bo @outsider She jumps. {asked}", visibility=visibility)
    assert (answer.visibility, answer.reply_to, answer.mentions) == (visibility, folder.last.id, ["ann", "bo"])
    assert re.fullmatch(shape, answer.body) and folder.log() == []


@pytest.mark.parametrize("visibility", ["private", "direct"])
def test_a_roll_that_is_not_open_reaches_only_those_whom_it_mentions(folder, server, visibility):
    server.sign_up("outsider")
    [answer] = folder.open().ask("ann", "@bo @outsider [1d6]", visibility=visibility)
    assert (answer.visibility, answer.reply_to, answer.mentions) == ("direct", folder.last.id, ["ann", "bo"])


@pytest.mark.parametrize("text", ["[status]", "[move/2]", "[1d6 is for fools]", "[due]"])
def test_nothing_but_a_roll_is_answered_in_the_open(folder, text):
    posts = folder.open().ask("ann", f"@bo {text}", visibility="public")
    assert posts[0].mentions == ["ann"] and {each.visibility for each in posts} == {"direct"}


def test_the_answer_to_a_roll_that_has_been_deleted_is_direct(folder, server):
    folder.open()
    asked = server.say("ann", "[1d6]", visibility="public")

    def delete_before_the_answer(method, path):
        asked.deleted = asked.deleted or method == "POST"

    server.fault = delete_before_the_answer
    folder.run()
    assert [each.visibility for each in server.posts] == ["direct"]


def test_open_rolls_count_against_their_sender_and_each_stays_in_its_thread(folder, server):
    folder.open()
    asked = [server.say("ann", "@bo [1d1]", visibility="public") for _ in range(14)]
    folder.run()
    assert len(open_posts(server)) == 10
    folder.clock.sleep(70)
    folder.run()
    assert [len(server.replies(each)) for each in asked] == [1] * 14


def test_a_battle_is_watched_in_one_thread_that_does_not_say_where(either, server):
    due, other = either.open(settings=WATCHED).fight()
    either.ask(due, "[attack]")
    either.ask(due, "[attack]")  # refused, as it isn't their turn
    either.ask("cy", "[move/2]")
    either.ask(other, "[status]")
    either.ask("gm", "[end]")
    thread = open_posts(server)
    assert [each.reply_to for each in thread] == [None, thread[0].id, thread[1].id]
    assert {(each.visibility, len(each.mentions)) for each in thread} == {("unlisted", 0)}
    assert "A battle begins: " in thread[0].text and " attacks " in thread[1].text and "is over" in thread[2].text
    assert not re.search("zone|Cy", " ".join(each.spoiler + each.text for each in thread))


def test_no_battle_is_watched_unless_the_setting_says_so(folder, server):
    folder.open(settings=LATEST).fight()
    assert server.posts and not open_posts(server)


def test_onlookers_get_no_number_of_a_boss_and_no_secret_skill(folder, server):
    folder.open(**RAID).ask("gm", "[battle/Ann, Bo, Dragon]")
    folder.ask("ann", "[Moonfall/Dragon]")
    folder.ask("bo", "[hit/Dragon]")
    shown = "\n".join(each.spoiler + each.text for each in open_posts(server))
    assert "Dragon takes 6 damage." in shown and "Dragon takes 3 damage." in shown
    assert "77" not in shown and "Moonfall" not in shown
    assert "77" not in " ".join(each.text for each in server.read_by("bo"))  # nor do the fighters
    assert "7771" in " ".join(each.text for each in server.read_by("gm"))


def test_open_posts_are_made_once_though_replies_are_lost_and_the_bot_restarts(folder, server):
    folder.open(settings=WATCHED)
    server.remembers_keys = False
    losses = iter(["lost_reply", None] * 20)
    server.fault = lambda method, path: next(losses) if method == "POST" else None
    due, _ = folder.fight()
    folder.ask(due, "[attack]")
    folder.ask("cy", "[T/F]", visibility="public")
    folder.run()
    first, second, roll = open_posts(server)
    assert (first.reply_to, second.reply_to, roll.reply_to) == (None, first.id, folder.last.id)


def test_a_battles_thread_counts_against_whoever_acted_and_keeps_its_order(folder, server):
    due, other = folder.open(settings=WATCHED).fight()
    for _ in range(10):
        server.say(due, "[1d6]")
    server.say(due, "[attack]")
    server.say(other, "[defend]")
    folder.run()
    assert len(open_posts(server)) == 1
    folder.clock.sleep(70)
    folder.run()
    _, attack, defence = open_posts(server)
    assert " attacks " in attack.text and defence.reply_to == attack.id
