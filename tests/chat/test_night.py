"""A whole wizard night. One request in five fails, the job is killed at random, and staff type meanwhile.

One runner floods the bot, two don't follow it, and staff save a folder's log again from LibreOffice.
"""

import random
from collections import Counter
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from requests.adapters import HTTPAdapter

import jeongsan
from jeongsan.tables import log_file
from tests.support.campaigns import campaign_of

from .room import HEADER, SETTINGS, WAR

RUNNERS, MESSAGES = [f"R{number}" for number in range(24)], 300
NOT_FOLLOWING, FLOOD = {"r3", "r8"}, 290
TABLES = {
    "settings": SETTINGS + "default_hp,30\nchat_post_limit,3000\nchat_public,unlisted\n",
    "roster": "name,faction,zone,account\n"
    + "".join(f"{name},{('North', 'South')[n % 2]},{n % 16 + 1},@{name}\n" for n, name in enumerate(RUNNERS))
    + "Flooder,North,,@flooder\n",
    "map": "zone,row,col\n" + "".join(f"{n + 1},{n // 4 + 1},{n % 4 + 1}\n" for n in range(16)),
    "log": HEADER,
}


class Killed(BaseException):
    pass


def evening(room, dice, commands, flood):
    """Runners choose from a copy of the game, which lacks the clocks' rows, so some of what they send is refused."""
    guess = jeongsan.Session(campaign_of(**WAR | TABLES))
    for count in range(MESSAGES):
        time = f"{datetime.fromtimestamp(room.clock.now(), ZoneInfo('Asia/Seoul')):%Y-%m-%d %H:%M:%S}"
        for name in dice.sample(RUNNERS, len(RUNNERS)):
            if options := [each for each in guess.options(name) if each["action"] in ("attack", "move", "defend")]:
                break
        option = dice.choice(options) if options and count % 15 else {"action": "status", "targets": []}
        command = "/".join([option["action"], *dice.sample(option["targets"], bool(option["targets"]))])
        text = f"Step {count}, past @gm. [{command}]"
        commands.append(message := room.server.say(name.lower(), text, dice.choice(["direct", "public"])))
        guess.play(id=f"m{message.id}", time=time, actor=name, action=text)
        if 100 <= count < 100 + FLOOD / 10:
            flood += [room.server.say("flooder", text) for text in ["[end]", "[status]", *["[end]", "[attack]"] * 4]]
        if count == 200 and room.campaign == room.path:
            room.save_again()
        if count % 50 == 25:
            room.type_row(f"staff{count}", "", "", "adjust", name, "money +1", "", "yes", "")
        if count % 6 == 5:
            yield
            room.clock.sleep(80)


def squeezed(text):
    return "".join(text.replace("@", "＠").split())


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "is_longwhile"), [("folder", False), ("sheet", True)])
def test_every_command_has_one_row_and_one_answer(request, monkeypatch, kind, is_longwhile, seed=1):
    room, dice, commands, flood, kills = request.getfixturevalue(kind), random.Random(seed), [], [], []
    server = room.server
    server.sign_up(*map(str.lower, RUNNERS), "flooder")
    server.post_limit, server.not_following = 3000, NOT_FOLLOWING
    if is_longwhile:
        server.become_longwhile()
    room.open(**TABLES)
    for name in NOT_FOLLOWING:
        [asked] = server.notified(name)
        assert "Please follow" in asked.body
        room.ask(name, "I'd rather not.")
    evening_began = len(server.posts)
    server.remembers_keys = False  # as if every restart took over an hour
    server.fail_randomly(seed)
    room.desk.google.faults.randomly(seed)

    def mortal(function, one_in):
        def call(*arguments, **options):
            moment = dice.randrange(2 * one_in)
            result = moment and function(*arguments, **options)
            if moment < 2:  # just before, or just after
                raise Killed
            return result

        return call

    script = evening(room, dice, commands, flood)
    with monkeypatch.context() as patch:
        patch.setattr(HTTPAdapter, "send", mortal(HTTPAdapter.send, 60))
        patch.setattr(log_file, "rewrite", mortal(log_file.rewrite, 8))
        while len(commands) < MESSAGES:
            kills.append(len(commands))
            with suppress(Killed):
                room.keep_running(script)
    server.fault = lambda method, path: None
    room.desk.google.faults.clear()
    for pause in (0, 60, 3600):
        room.clock.sleep(pause)
        room.run()

    rows = room.result()["rows"]
    ids = Counter(row["id"] for row in rows)
    assert [ids[f"m{each.id}"] for each in commands] == [1] * MESSAGES
    assert [ids[f"m{each.id}"] for each in flood] == [0, 1] * (FLOOD // 2)
    assert len(server.notified("flooder")) < FLOOD / 3
    assert sum(id.startswith("staff") for id in ids) == 6
    assert len(kills) > 3
    assert sum(row["status"] == "ok" for row in rows) > MESSAGES / 3
    for message in commands:
        if message.author in NOT_FOLLOWING:  # all that is theirs is in the thread of their last direct post
            continue
        first_parts = [
            post for post in server.replies(message) if "/" not in post.spoiler[-5:] or "(1/" in post.spoiler
        ]
        assert len(first_parts) == 1, message
        assert message.author in first_parts[0].mentions
    for name in [*RUNNERS, "public"]:  # exactly what is theirs, once, and in order
        due = [
            each["text"]
            for row in rows
            for each in row["messages"]
            if name in ([each["to"]] if name == "public" else each["to"])
        ]
        posts = server.notified(name.lower()) if name != "public" else [p for p in server.posts if not p.mentions]
        got = [post.body for post in posts if post not in server.posts[:evening_began]]
        assert squeezed("".join(got)) == squeezed("".join(due)), name
    [closing] = [post for post in server.posts if post.media]
    assert "hours are closed" in closing.body
    assert closing.media[0]["is_png"]
    assert "North" in closing.media[0]["description"]
