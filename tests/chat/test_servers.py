"""Limits, filters, and the differences between servers."""

import warnings

import pytest

from .room import SETTINGS, WAR, mastodon_at
from .standin import TOKEN

RICH = "name,faction,zone,account,money\nAnn,North,1,@ann,\nBo,South,2,@bo,\nCy,South,3,@cy,900\nDi,South,3,@di,0\n"


def wait(room, minutes):
    for _ in range(minutes):
        room.clock.sleep(55)
        room.run()


@pytest.mark.parametrize("flood", ["[end]", "[give/Di/1]", "[mission/success {}]", "[practice/Di]", "[1d{}]"])
def test_one_runner_cannot_use_up_the_limit(folder, flood):
    server = folder.server
    server.sign_up("di")
    first, second = folder.open(roster=RICH).fight()
    for count in range(290):
        server.say("cy", flood.format(count + 2))
        if count % 29 == 0:
            folder.run()
    folder.run()
    [prompt] = [post for post in folder.ask(first, "[attack]") if second in post.mentions]
    assert prompt.reply_to == folder.last.id
    wait(folder, 8)
    assert len([post for post in server.posts if not {"ann", "bo"} & set(post.mentions)]) <= 300 / 5 + 3
    if "give" in flood:
        assert folder.result()["characters"]["Di"]["money"] == 290
        folder.clock.sleep(3 * 3600)
        wait(folder, 10)
        assert "".join(post.body for post in server.read_by("di")).count("gives") == 290


def test_nor_can_one_who_alone_stays_due(folder):
    server = folder.server
    server.sign_up("di")
    folder.open(
        settings=SETTINGS.replace("wizard", "custom").replace("format,2\n", ""),
        roster="name,faction,account\nAnn,North,@ann\nBo,South,@bo\nCy,South,@cy\nDi,North,@di\n",
        skills="name,effect,amount,duration,skips\nPoke,damage,0,,\nStatue,condition,,forever,yes\n",
        map="",
    )
    folder.ask("gm", "[adjust/Di/Statue = 1]")
    folder.ask("gm", "[battle/Cy, Di]")
    for count in range(290):
        server.say("cy", "[Poke/Di]")
        if count % 29 == 0:
            folder.run()
    folder.run()
    assert [row["status"] for row in folder.result()["rows"]] == ["ok"] * 292
    assert len(server.posts) <= 2 * 300 / 5 + 5
    assert any("ann" in post.mentions for post in folder.ask("gm", "[battle/Ann, Bo]"))


def test_the_last_posts_are_kept_for_battles(folder):
    server = folder.server
    server.post_limit = 60
    crowd = [f"r{number}" for number in range(9)]
    server.sign_up(*crowd)
    first, second = folder.open(roster=WAR["roster"] + "".join(f"{name},North,,@{name}\n" for name in crowd)).fight()
    questions = [server.say(name, "[status]") for name in crowd for _ in range(8)]
    folder.run()
    assert "kept for battles" in server.read_by("gm")[-1].body
    [prompt] = folder.ask(first, "[attack]")
    assert second in prompt.mentions
    folder.ask("gm", "[end/Ann]")
    folder.clock.sleep(3 * 3600)
    folder.run()
    assert [len(server.replies(each)) for each in questions] == [1] * len(questions)


def test_whoever_does_not_follow_is_asked_to_and_staff_are_told(folder):
    server = folder.server
    server.not_following = {"bo"}
    server.sign_up(*(f"fan{number}" for number in range(200)))
    folder.open().run()
    [request] = server.notified("bo")
    assert ("Please follow" in request.body, request.visibility) == (True, "private")
    [notice] = server.notified("gm")
    assert "miss a turn: bo." in notice.body
    assert "miss a turn: @bo." in folder.desk.ok("doctor", folder.path, "--mastodon", server.url).out


def test_a_runner_who_does_not_follow_is_still_notified_of_their_turn(folder):
    server = folder.server
    server.not_following = {"ann", "bo"}
    folder.open()
    for name in ("ann", "bo"):
        folder.ask(name, "Hello.")
    first, second = folder.fight()
    folder.ask(first, "[attack]", visibility="public")
    for name in (first, second):
        assert len(server.notified(name)) == 3  # the request to follow, the battle, and the attack
        assert server.notified(name) == [post for post in server.posts if name in post.mentions]


def test_nobody_is_asked_to_follow_on_a_server_with_no_filter(folder):
    folder.server.version, folder.server.not_following = "4.2.10", {"bo"}
    assert folder.open().server.posts == []


@pytest.mark.parametrize("is_longwhile", [False, True])
def test_a_first_start_plays_nothing_from_before_it(folder, is_longwhile):
    folder.server.is_longwhile = is_longwhile
    folder.server.say("gm", "[battle/Ann, Bo]")
    assert folder.open().log() == []
    assert folder.server.posts == []


@pytest.mark.parametrize("is_answered", [False, True])
@pytest.mark.parametrize(
    ("sender", "text"), [("ann", "[status]"), ("gm", "[adjust/Ann/hp -1]"), ("ann", "[9d9] " * 20)]
)
def test_longwhile_gets_no_post_twice_after_a_restart(folder, sender, text, is_answered):
    server, faults = folder.server, []
    server.is_longwhile = True

    def lose_it(method, path):
        faults.append("500" if any(faults) else "lost_reply" if method == "POST" else None)
        return faults[-1]

    folder.open(settings=SETTINGS + "hours_start,03:00\nhours_end,04:00\n").ask(sender, "[1d6]")
    server.say(sender, text)
    server.fault = lose_it
    folder.run(status=2)
    server.fault, lost = lambda method, path: None, server.posts[-1]
    if is_answered:
        server.reply("ann", lost, "Thanks.")
    folder.clock.sleep(7200)
    folder.run()
    assert [post.text for post in server.posts].count(lost.text) == 1


def test_longwhiles_limit_on_direct_posts_is_not_waited_for_too_long(folder):
    def until_the_hour():
        while folder.clock.now() < hour + 70:
            server.direct_limit = 1 if folder.clock.now() < hour else 9
            yield

    server = folder.server
    server.become_longwhile()
    server.direct_limit = 1
    hour = (folder.open().clock.now() // 3600 + 1) * 3600
    assert hour % (3 * 3600)  # or the wrong reset would be right
    folder.clock.sleep(3300)
    server.say("ann", "[1d6]")
    question = server.say("bo", "[1d6]")
    folder.keep_running(until_the_hour())
    assert [post.time >= hour for post in server.replies(question)] == [True]


def test_staff_hear_that_longwhile_changed_an_announcements_visibility(folder):
    folder.server.become_longwhile()
    posts = folder.open(settings=SETTINGS + "chat_public,public\n").ask("gm", "[tick]")
    assert "as 'followers', although chat_public is 'public'" in posts[-1].body


def test_two_copies_pace_themselves_within_the_limit(server):
    copies = [mastodon_at(server.url, TOKEN) for _ in range(2)]
    due, end, gaps = [0, 0], server.clock.now() + 1800, []
    for each in copies:
        each.connect()
    while server.clock.now() < end:
        for number, copy in enumerate(copies):
            if server.clock.now() >= due[number]:
                copy.read("1")
                due[number] = max(copy.next_read, server.clock.now() + 5)
                gaps.append(due[number] - server.clock.now())
        server.clock.sleep(1)
    assert server.refused_requests == 0
    assert max(gaps) < 10


def test_the_bot_keeps_to_that_pace(folder):
    def other_copy():
        while folder.clock.now() < end:
            other.read("1")
            yield

    other, end = mastodon_at(folder.open().server.url, TOKEN), folder.clock.now() + 1000
    other.connect()
    folder.keep_running(other_copy())
    assert folder.server.refused_requests == 0


def test_an_account_on_a_server_that_ours_has_not_met_is_found(folder):
    server = folder.server
    server.sign_up("di@far.example")
    server.unmet = {"di@far.example"}
    folder.open(roster=WAR["roster"] + "Di,North,1,@di@far.example\n").ask("gm", "[as/Di] [status]")
    assert len(server.read_by("di@far.example")) == 1


@pytest.mark.parametrize(
    ("error", "said"),
    [
        ("Your login is currently pending approval", "waiting for approval"),
        ("Your login is missing a confirmed e-mail address", "confirmed e-mail"),
        ("Your login is currently disabled", "is disabled"),
        ("This action is outside the authorized scopes", "scopes"),
    ],
)
def test_a_403_is_given_its_true_cause(folder, error, said):
    folder.make()
    folder.server.account_trouble = error
    told = folder.run(status=2).err
    assert said in told
    assert ("scopes" in told) == (said == "scopes")


def test_nothing_deprecated_is_asked_for(server):
    with warnings.catch_warnings(action="error"):
        assert mastodon_at(server.url, TOKEN).connect() == "bot"


def test_one_long_answer_cannot_use_up_the_limit(folder):
    story = "A long story. " * 25
    settings = SETTINGS.replace("format,2", "format,3")
    folder.open(settings=settings, replies=f"command,weight,text\ndraw,1,{story}\ndraw,1,{story}!")
    posts = folder.ask("ann", "[draw/100]")
    assert len(posts) == 10 + 1 and "answers will come later" in posts[-1].body
    folder.clock.sleep(3600)
    folder.run()
    assert len(folder.server.read_by("ann")) == 300 / 5 + 1
    assert folder.ask("bo", "[status]")


def test_a_timer_that_a_command_happens_to_fire_does_not_count_against_its_sender(folder):
    crowd = [f"r{number}" for number in range(14)]
    folder.server.sign_up(*crowd)
    folder.open(
        settings="key,value\nsystem,custom\nlanguage,en\nseed,7\nchat_organisers,@gm\npurse,personal\n",
        roster="name,faction,account,money\n" + "".join(f"{name},North,@{name},5\n" for name in crowd),
        skills="name,effect,when,changes\nWages,other,22:30,money + 10\n",
        map="",
    ).ask("r0", "[give/r1/1]")
    folder.clock.sleep(1800)
    posts = folder.ask("r0", "[give/r1/1]")
    assert sorted(name for post in posts for name in post.mentions) == sorted(crowd)
