"""What staff ask the bot, and what it tells them unasked of applications."""

import pytest

from .room import SETTINGS


def answer(room, text):
    [post] = room.ask("gm", text, visibility="public")
    assert (post.visibility, post.mentions, post.reply_to) == ("direct", ["gm"], room.last.id)
    return post.body


def test_who_is_due(either):
    assert answer(either.open(), "[due]") == "No battle is running, so nobody is due."
    due, _ = either.fight()
    assert f"turn 1: waiting for {due.title()}, before 22:05" in answer(either, "[차례]")
    assert len(either.log()) == 1


def test_what_was_refused_with_a_row_or_without(folder):
    assert answer(folder.open(), "[refused]") == "Nothing has been refused."
    folder.ask("ann", "[attack]")
    row = folder.log()[0][0]
    folder.ask("cy", "[battle/Ann, Bo]")
    _, newest, older = answer(folder, "[refused]").splitlines()
    assert newest.startswith("• Cy (no row, 2027-01-16 22:00") and "organiser" in newest
    assert older.startswith("• Ann [attack]") and row in older
    assert answer(folder, "[refused/ann]").splitlines()[1:] == [older]


def test_how_somebody_stands(folder):
    folder.open().ask("gm", "[adjust/Bo/hp -7]")
    said = answer(folder, "[who/bo]")
    assert said.startswith("Bo (South): HP 43/50, zone 2") and "to do" not in said
    assert "Did you mean 'Ann'?" in answer(folder, "[who/Anne]") and "[who/Ann]" in answer(folder, "[who]")
    assert len(folder.log()) == 1


@pytest.mark.parametrize("question", ["[due]", "[refused]", "[who/Bo]"])
def test_a_runner_may_not_ask(folder, question):
    [post] = folder.open().ask("ann", question)
    assert post.body.startswith("Only an organiser can")


def test_staff_are_told_once_of_a_second_application(folder, server):
    roster = "Timestamp,Name,Account,Faction,Zone\n2027-01-01 9:00,Ann,@ann,North,1\n2027-01-01 9:30,Bo,@bo,South,2\n"
    folder.open(settings=SETTINGS.replace("format,2", "format,3"), roster=roster).ask("ann", "[move/2]")
    (folder.path / "roster.csv").write_text(roster + "2027-01-16 22:00,Anna,@ann,North,1\n")
    folder.run()
    folder.run()
    [told] = (each for each in server.posts if "submitted 2 times" in each.text)
    assert told.mentions == ["gm"] and "Anna" in told.text
    result = folder.result()
    assert "Ann" not in result["characters"] and result["characters"]["Anna"]["zone"] == "2"


def test_an_organisers_help_lists_their_own_commands(folder):
    said = answer(folder.open(), "[help]")
    assert "[battle]" in said and "[correct]" in said and "[attack]" not in said
    assert "[correct]" not in folder.ask("ann", "[help]")[0].body


def test_a_pair_can_be_named_and_nobody_chooses_its_dice_from_within(folder):
    roster = "name,faction,pair,role,zone,account\nAnn,North,Sky,sentinel,1,@ann\nGil,North,Sky,support,1,@gm\n"
    folder.open(
        settings=SETTINGS.replace("wizard", "sentinel").replace("turn_minutes,5", ""),
        roster=roster + "Bo,South,,sentinel,3,@bo\n",
    )
    said = answer(folder, "[who/Sky]")
    assert "Ann" in said and "Gil" in said
    folder.ask("ann", "[as/Sky] [status]")
    assert "only as: Bo" in folder.ask("bo", "[as/Sky] [status]")[0].body
    folder.ask("gm", "[as/Ann] [investigate] dice: 1")
    assert [row[2:] for row in folder.log()] == [["Ann", "[status]"], ["Ann", "[investigate]"]]
