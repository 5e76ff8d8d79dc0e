"""Clocks, corrections, outages, second copies, and the set-up."""

import sqlite3

import pytest

from jeongsan.chat.platform import Attachment, Post
from jeongsan.session.record_file import LEDGER

from .room import HEADER, SETTINGS, WAR, mastodon_at
from .standin import TOKEN


def timeouts(room):
    return [post for post in room.server.posts if "Time is up" in post.body]


def test_a_deadline_ticks_by_itself(either):
    either.open().fight()
    either.clock.sleep(280)
    either.run()
    assert not timeouts(either)
    either.clock.sleep(30)
    either.run()
    assert either.actions() == ["[battle/Ann, Bo]", "tick"]
    assert len(timeouts(either)) == 1


def test_the_hours_close_by_themselves(folder):
    folder.open().ask("ann", "[move/2]")
    folder.clock.sleep(91 * 60)
    folder.run()
    assert "hours are closed" in "".join(post.body for post in folder.server.read_by("gm"))


def test_nobody_is_timed_out_because_the_bot_was_down(folder):
    first, second = folder.open().fight()
    folder.server.say(first, f"[attack/{second}]")
    folder.clock.sleep(900)
    folder.server.say(second, f"[attack/{first}]")  # never prompted
    folder.clock.sleep(900)
    folder.run()
    assert {row["status"] for row in folder.result()["rows"]} == {"ok"}
    assert folder.actions()[2:] == ["extend", f"[attack/{first}]", "extend"]
    assert not timeouts(folder)


def test_nobody_is_timed_out_because_the_server_was_down(folder):
    def outage():
        yield
        folder.server.fault, until = lambda method, path: "html_502", folder.clock.now() + 600
        while folder.clock.now() < until:
            yield
        folder.server.fault = lambda method, path: None
        yield from range(3)

    folder.open().fight()
    assert "Trying again" in folder.keep_running(outage()).out
    assert folder.actions()[1:] == ["extend"]


def test_at_the_cap_posts_queue_and_clocks_are_held(folder):
    first, second = folder.open(settings=SETTINGS + "hours_end,03:00").fight()
    server = folder.server
    server.post_limit = len(server.posts) + 2
    assert "about to be reached" in folder.ask("cy", "[status]")[-1].body
    assert folder.ask(first, f"[attack/{second}]") == []
    command = folder.last
    folder.clock.sleep(1800)
    folder.run()
    server.post_limit = 300
    folder.run()
    folder.run()
    assert len(server.replies(command)) == 1
    assert folder.actions()[-1] == "extend"
    assert not timeouts(folder)


def test_a_post_whose_reply_was_lost_is_not_repeated_hours_later(either):
    server, faults = either.open().server, []

    def lose_it(method, path):
        faults.append("500" if any(faults) else "lost_reply" if method == "POST" else None)
        return faults[-1]

    question, server.fault = server.say("ann", "[status]"), lose_it
    either.run(status=2)
    server.fault = lambda method, path: None
    either.clock.sleep(7200)
    either.run()
    assert len(server.replies(question)) == 1


def test_an_old_log_is_not_announced_but_what_staff_type_is(either):
    either.server.say("cy", "[status]")
    either.clock.sleep(660)
    either.open(log=HEADER + "1,2027-01-16 22:05,Ann,move,2,,,yes,\n2,,,end,Ann,,,yes,\n")
    assert either.server.posts == []
    either.type_row("3", "22:12", "", "adjust", "Cy", "hp = 5", "", "yes", "")
    either.run()
    assert len(either.server.read_by("cy")) == 1


def test_a_correction_waits_for_an_organiser(either):
    either.open().ask("gm", "[tick]")
    either.type_row("s", "", "", "adjust", "Cy", "hp = 5", "", "yes", "")
    either.run()
    either.type_cell("log", 3, "value", "hp = 6")
    either.run()
    assert len(either.server.read_by("cy")) == 1
    assert "[correct]" in either.server.read_by("gm")[-1].body
    either.ask("gm", "[correct]")
    assert either.server.read_by("cy")[1].body == f"Correction (s): {either.result()['rows'][1]['messages'][0]['text']}"
    either.delete_row(3)
    either.ask("gm", "[correct/s]")
    assert "withdrawn" in either.server.read_by("cy")[2].body
    assert [post.body for post in either.ask("gm", "[correct]")] == ["Corrections sent: 0."]


def test_a_command_waits_while_a_table_is_broken(either):
    either.open().type_cell("roster", 2, "zone", "nowhere")
    question = either.server.say("ann", "[status]")
    either.run(status=2)
    assert "nowhere" in either.server.read_by("gm")[0].body
    question.deleted = True
    either.type_cell("roster", 2, "zone", "1")
    either.run()
    assert either.log()[0][0] == f"m{question.id}"
    assert len(either.server.read_by("ann")) == 1


def test_a_second_copy_adds_nothing_and_typing_is_kept(either):
    either.open()
    question = either.server.say("ann", "[status]")
    if either.campaign == either.path:
        first_copy = sqlite3.connect(either.path / LEDGER)
        first_copy.execute("BEGIN EXCLUSIVE")
        assert "Another jeongsan chat" in either.run(status=2).err
        first_copy.close()
        either.type_row("", "", "Bo", "half-typed", "", "", "", "no", "")
    else:
        google, original = either.desk.google, either.desk.google.respond

        def overtaken(method, path, *rest):
            if path.endswith(":batchUpdate"):
                google.respond = original
                either.run()
                either.type_row("", "", "Bo", "half-typed")
            return original(method, path, *rest)

        google.respond = overtaken
    either.run()
    assert (either.actions().count("[status]"), either.actions().count("half-typed")) == (1, 1)
    assert len(either.server.replies(question)) == 1


def test_an_odd_notification_stops_nothing(folder):
    folder.open().server.notify({"type": "mention"})
    notice, answer, *_ = folder.ask("ann", "[status]")
    assert (notice.mentions, answer.mentions) == (["gm"], ["ann"])


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
def test_a_log_keeps_its_encoding_and_separator(folder, encoding):
    folder.make()
    (log := folder.path / "log.csv").write_bytes("행동;번호;행동자;시각\r\n시간;1;;2027-01-16 21:00".encode(encoding))
    folder.run()
    folder.ask("ann", '숨을; "고른다" 😀 [상태]')
    assert log.read_bytes().decode(encoding).split("\r\n")[2].startswith(f"[status];m{folder.last.id};Ann;")
    assert [row["status"] for row in folder.result()["rows"] if row["id"] == f"m{folder.last.id}"] == ["ok"]


def test_a_picture_is_attached_once_it_is_processed(server):
    platform = mastodon_at(server.url, TOKEN)
    platform.connect()
    platform.send(Post("key", [], "The night is over.", visibility="public"), Attachment(b"\x89PNG\r\n", "지도"))
    assert [(each["description"], each["is_png"]) for each in server.posts[0].media] == [("지도", True)]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (SETTINGS.replace("seed,secret-seed\n", ""), "need a seed"),
        (SETTINGS + "time_zone,Seoul", "Asia/Seoul"),
    ],
)
def test_a_campaign_that_cannot_be_served_says_why(folder, settings, said):
    folder.make(settings=settings, roster="name,faction\nAnn,North")
    assert said in folder.run(status=2).err


@pytest.mark.parametrize("token", ["wrong-token", "한글 토큰"])
def test_a_wrong_token_is_explained_and_not_shown(folder, monkeypatch, token):
    folder.make()
    monkeypatch.setenv("JEONGSAN_MASTODON_TOKEN", token)
    said = folder.run(status=2).err
    assert "refuses the token" in said
    assert token not in said


def test_doctor_checks_the_token_the_accounts_and_the_cap(folder):
    folder.make()
    assert "All 4 accounts" in folder.desk.ok("doctor", folder.path, "--mastodon", folder.server.url).out
    folder.server.scopes = ["read"]
    folder.make(roster=WAR["roster"] + "".join(f"R{n},North,,@r{n}\n" for n in range(21)))
    run = folder.desk.run("doctor", folder.path, "--mastodon", folder.server.url)
    assert run.status == 2
    for said in ("write:statuses", "no such account: @r0", "only 300 are allowed"):
        assert said in run.out, run.out
    assert folder.server.posts == []


def test_rewording_a_message_calls_for_no_correction(either):
    either.open(wording="key,own_wording\nwizard.attacks,")
    due, _ = either.fight()
    either.ask(due, "[attack]")
    posted = len(either.server.posts)
    either.type_cell("wording", 2, "own_wording", "{name} lunges!")
    either.run()
    assert "lunges" in either.result()["rows"][1]["text"]
    assert len(either.server.posts) == posted
    assert [post.body for post in either.ask("gm", "[correct]")] == ["Corrections sent: 0."]
    either.type_cell("log", 3, "dice", "99")
    assert "Corrections sent: 1." in [post.body for post in either.ask("gm", "[correct]")]
