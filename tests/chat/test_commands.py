"""Whatever was meant as a command is played whole, or its sender hears why not; and nothing else is played."""

import re

import pytest

from tests.support.campaigns import settle

from .room import SETTINGS, WAR

SKILLS = "name,owner,effect,amount\n화염구,,damage,5\nOrc,,damage,1\n"
RICH = "name,faction,zone,account,money\nAnn,North,1,@ann,500\nBo,South,2,@bo,0\nCy,South,3,@cy,0\n"


@pytest.mark.parametrize(
    ("sender", "text", "said"),
    [
        ("gm", "[correct] [adjust/Ann/hp -5]", "one at a time"),
        ("gm", "[correct/a] [correct/b]", "one at a time"),
        ("gm", "[adjust/Ann/hp -5] [adjust/Bo/hp -5]", "one at a time"),
        ("gm", "[batle]", "Did you mean 'battle'"),
        ("gm", "[as/Ann] [as/Bo] [status]", "only one [as/name]"),
        ("gm", "[as/Ann] [attack] 2d6 gave four and five", "dice in this message can't be read"),
        ("ann", "[practice/Cy] [give/Bo/100]", "one at a time"),
        ("ann", "[status] [2d6]", "one at a time"),
        ("ann", "[move/2] [give Bo 5]", "in the form [give/target]"),
        ("ann", "[move/2] [give/Bo/5", "in the form [give/target]"),
        ("ann", "[move/2] [회염구]", "Did you mean '화염구'"),
        ("ann", "move/2", "in the form [move/target]"),
        ("ann", "(move/2)", "in the form [move/target]"),
        ("ann", "Off I go. move/2]", "in the form [move/target]"),
        ("ann", "status", "in the form [status"),
        ("ann", "[as/Ann]", "Add what they do"),
        ("ann", "[practice]", "with whom"),
        ("ann", "[restore]", "Only an organiser"),
        ("ann", "[2d6+3 attack]", "can't be rolled"),
        ("ann", "[smash 2d6]", "can't be rolled"),
        ("ann", "[roll/lots]", "can't be rolled"),
        ("ann", "[1d6/0]", "divides by zero"),
        ("ann", "[1d6] " * 21, "at most 20"),
        ("ann", "[a] " * 101 + "[status]", "at most 20"),
        ("ann", "[move/99]", "'99' is not in the map"),
        ("ann", "[attack/Bo/6]", "takes no '6'"),
        ("ann", "[give/Bo/dice:6]", "can't be read"),
    ],
)
def test_what_cannot_be_done_whole_is_refused(folder, sender, text, said):
    [answer] = folder.open(skills=SKILLS, roster=RICH).ask(sender, text)
    assert said in answer.body
    assert (answer.mentions, answer.reply_to) == ([sender], folder.last.id)
    assert folder.log() == []


def test_a_misspelt_skill_gets_its_suggestion_and_an_aside_gets_nothing(folder):
    due, _ = folder.open(skills=SKILLS).fight()
    assert "Did you mean '화염구'" in folder.ask(due, "불길이 인다. [회염구]")[0].body
    assert "Did you mean 'attack'" in folder.ask(due, "[atk]")[0].body
    for aside in ("[OOC] one moment", "[laughs]", "[사담] 잠시만요", "see https://war.example/status/12", "I pass by."):
        assert folder.ask(due, aside) == []


@pytest.mark.parametrize(
    ("text", "shape", "holds"),
    [
        ("[1d100<=50]", r"1d100<=50: (?:(\d|[1-4]\d|50)≤50 → success|(5[1-9]|[6-9]\d|100)≤50 → failure)", bool),
        ("[1d20/2]", r"1d20/2: (\d+)/2 = (\d+).*", lambda face, half: half == face // 2),
        ("[주사위/1d6]", r"1d6: (\d)", lambda face: 1 <= face <= 6),
        ("1d6", r"1d6: (\d)", lambda face: 1 <= face <= 6),
    ],
)
def test_a_roll_of_any_shape_gets_its_result(folder, text, shape, holds):
    [answer] = folder.open().ask("ann", text)
    assert holds(*map(int, filter(None, re.fullmatch(shape, answer.body).groups())))


def test_seven_rolls_get_seven_results(folder):
    [answer] = folder.open().ask("ann", " ".join(f"[1d{sides}]" for sides in range(2, 9)))
    assert [line.partition(":")[0] for line in answer.body.splitlines()] == [f"1d{sides}" for sides in range(2, 9)]


@pytest.mark.parametrize("pasted", ["(2B6) ＞ 2,5", "[2d6] 2, 5", "🎲 2 5"])
def test_an_organisers_pasted_dice_are_used(folder, pasted):
    roster = "name,faction,account\nAnn,North,@ann\n"
    folder.open(settings=SETTINGS.replace("wizard", "alshard").replace("turn_minutes,5\n", ""), roster=roster, map="")
    folder.ask("gm", f"She looks. [as/Ann] [check/7] {pasted}")
    assert list(folder.dice().values()) == [[2, 5]]


def test_an_inherited_warning_is_no_new_command(folder):
    server = folder.open(roster=RICH).server
    folder.ask("ann", "For you.", spoiler="[give/Bo/100]")
    gift = folder.last
    server.reply("ann", gift, "Did it arrive?")
    server.say("ann", "And now?", reply_to=gift.id, spoiler="re: [give/Bo/100]")
    server.reply("bo", gift, "[move/3]")
    folder.run()
    assert folder.actions() == ["[give/Bo/100]", "[move/3]"]
    assert folder.result()["characters"]["Ann"]["money"] == 400
    folder.ask("ann", "A little more.", reply_to=gift.id, spoiler="[give/Bo/7]")
    folder.ask("ann", "[give/Bo/1]", spoiler="[give/Bo/1]")
    assert folder.result()["characters"]["Ann"]["money"] == 392


def test_a_warning_that_may_be_inherited_is_not_played_in_silence(folder):
    hidden = folder.open(roster=RICH).server.write("ann", "@bo Between us.", spoiler="[give/Bo/100]")
    [answer] = folder.ask("ann", "Look.", reply_to=hidden.id, spoiler=hidden.spoiler)
    assert "put the command in the text" in answer.body
    assert folder.log() == []


def test_the_first_version_that_mentions_the_bot_counts(folder):
    server = folder.open().server
    post = server.write("ann", "I set off. [move/3]", "public")
    folder.clock.sleep(40)
    server.edit(post, "[move/2]")
    server.edit(post, "[status]")
    folder.run()
    assert [row[1:] for row in folder.log()] == [["2027-01-16T22:00:45", "Ann", "[move/2]"]]


def test_a_stranger_hears_why_not_even_after_an_outage(folder):
    question = folder.open().server.say("di", "[status]")
    folder.clock.sleep(3600)
    folder.run()
    assert "nothing was done" in folder.server.replies(question)[0].body


def test_a_skill_that_shares_a_verbs_name_is_not_confused_with_it(folder):
    due, _ = folder.open(skills="name,effect,amount\nattack,damage,40\n", roster=WAR["roster"]).fight()
    folder.ask(due, "[공격]")
    assert len(folder.result()["rows"][-1]["dice"]) == 1  # the skill rolls none


def test_a_typed_row_with_a_reply_that_is_not_read_gets_a_warning():
    log = 'id,actor,action\n1,,"[battle/Ann, Bo]"\n2,Ann,[attack] (1B6) ＞ 5\n'
    [warning] = settle(settings=SETTINGS, roster="name,faction\nAnn,North\nBo,South", log=log)["warnings"]
    assert "reply in this message is not used" in str(warning)


def test_a_command_in_the_wrong_brackets_is_not_passed_over(folder):
    due, other = folder.open().fight()
    for sender, text in [(due, "검을 든다. (공격)"), (other, "<상태>"), (other, "「공격」"), (other, "공격!")]:
        assert "with the brackets" in folder.ask(sender, text)[0].body, text
    assert folder.ask(other, "검을 든다. (공격)") == [] and len(folder.log()) == 1


def test_an_organisers_order_with_an_actor_reaches_no_runner(folder):
    [answer] = folder.open().ask("gm", "[as/Ann] [adjust/Bo/hp -1]")
    assert (answer.mentions, "takes no [as/name]" in answer.body, folder.log()) == (["gm"], True, [])


def test_a_coin_needs_no_slash(folder):
    assert folder.open().ask("ann", "[YN]")[0].body in ("Y/N: Y", "Y/N: N")


def test_an_aside_with_a_slash_is_chatter(folder):
    assert folder.open().ask("ann", "[사담/오늘 늦어요] [OOC/brb]") == []
