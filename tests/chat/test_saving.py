"""What staff, their spreadsheets and their disks do to the log."""

import shutil

import pytest

from jeongsan.tables import drafts

from .room import HEADER, SETTINGS

DAILY = {
    "settings": "key,value\nsystem,custom\nlanguage,en\nformat,2\nseed,7\nchat_organisers,@gm\npurse,personal\n",
    "roster": "name,faction,account,money\nAnn,North,@ann,0\nBo,South,@bo,0\n",
    "skills": "name,effect,when,changes\nWages,other,00:00,money + 10\n",
    "map": "",
}


def attack(room, times):
    for _ in range(times):
        room.ask(room.result()["due"][0].lower(), "[attack]")


def test_saving_the_log_from_libreoffice_changes_nothing(folder):
    folder.open().fight()
    attack(folder, 3)
    before, posted = folder.result(), len(folder.server.posts)
    folder.save_again()
    assert folder.result() == before
    folder.run()
    assert len(folder.server.posts) == posted


def test_rows_that_an_older_copy_wiped_go_back_in_place_with_their_dice(either):
    either.open().fight()
    attack(either, 3)
    dice, hp = either.dice(), either.result()["characters"]["Ann"]["hp"]
    either.delete_row(5)
    either.delete_row(4)
    either.type_row("s", "", "", "adjust", "Cy", "hp -1", "", "yes", "")
    either.run()
    assert any("[restore]" in post.body for post in either.server.read_by("gm"))
    heard = len(either.server.read_by("ann"))
    assert "Rows put back: 2." in [post.body for post in either.ask("gm", "[restore]")]
    assert list(either.dice().items())[: len(dice) + 1] == [*dice.items(), ("s", [])]
    assert either.result()["characters"]["Ann"]["hp"] == hp
    assert not any("attacks" in post.body for post in either.server.read_by("ann")[heard:])


def test_one_row_can_be_restored_and_a_withdrawn_one_is_not(folder):
    folder.open()
    for id, value in (("a", "hp -1"), ("b", "hp -2"), ("c", "hp -4")):
        folder.type_row(id, "22:00", "", "adjust", "Cy", value, "", "yes", "")
    folder.run()
    (folder.path / "log.csv").write_text(HEADER)
    folder.ask("gm", "[restore/c]")
    folder.ask("gm", "[correct/b]")
    folder.ask("gm", "[restore]")
    assert [id for id in folder.dice() if "tick" not in id] == ["a", "c"]
    assert folder.result()["characters"]["Cy"]["hp"] == 45


def test_a_command_that_is_sent_again_after_a_loss_is_answered(folder):
    folder.open().ask("ann", "[move/2]")
    (folder.path / "log.csv").write_text(HEADER)
    folder.ask("ann", "[move/2]")
    assert folder.server.replies(folder.last)


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), PowerCut()], ids=["disk", "power"])
@pytest.mark.parametrize("kept", [56, -1])
def test_a_cut_write_leaves_no_half_row_and_is_made_again(folder, monkeypatch, failure, kept):
    roster = "name,faction,account,money\n하늘,North,@ann,500\nBo,South,@bo,0\n"
    folder.open(roster=roster, log="번호,시각,행동자,행동\n", settings=SETTINGS.replace("language,en", "language,ko"))
    gift, write = folder.server.say("ann", "[give/Bo/100]"), drafts.write_through

    def cut(path, content, mode):
        write(path, content[:kept], mode)
        raise failure

    with monkeypatch.context() as patch:
        patch.setattr(drafts, "write_through", cut)
        if isinstance(failure, PowerCut):
            with pytest.raises(PowerCut):
                folder.run()
        else:
            assert "디스크" in folder.run(status=2).err
            assert folder.log() == []
    folder.run()
    assert list(folder.dice()) == [f"m{gift.id}"]
    assert folder.result()["characters"]["Bo"]["money"] == 100
    assert len(folder.server.replies(gift)) == 1


def money(room):
    [answer] = room.ask("ann", "[status]")
    return int(answer.body.partition("money ")[2].split()[0].strip(","))


def test_a_row_dated_next_year_waits_and_staff_are_asked(either):
    either.open(**DAILY).ask("ann", "[status]")
    either.type_row("s", "2028-01-16 22:00", "", "adjust", "Ann", "money +5", "", "yes", "")
    posted = len(either.server.posts)
    either.run()
    [question] = either.server.posts[posted:]
    assert (question.mentions, "2028-01-16 22:00" in question.body) == (["gm"], True)
    assert money(either) == 0
    assert either.log()[-1][0] == "s"
    either.type_cell("log", 4, "time", "2027-01-16 22:00")
    either.run()
    assert money(either) == 5


def test_an_early_row_is_played_when_its_time_comes(folder):
    def ten_minutes():
        while folder.clock.now() < until:
            assert not folder.server.read_by("ann") or folder.clock.now() > until - 120
            yield

    folder.open(**DAILY).type_row("s", "2027-01-16 22:10", "", "adjust", "Ann", "money +5", "", "yes", "")
    until = folder.clock.now() + 600
    folder.keep_running(ten_minutes())
    assert len(folder.server.read_by("ann")) == 1


def test_an_old_row_whose_year_is_mistyped_waits_too(folder):
    folder.open(**DAILY).ask("ann", "[status]")
    folder.ask("bo", "[status]")
    folder.type_cell("log", 3, "time", "2028-01-16 22:00")
    folder.run()
    assert money(folder) == 0


@pytest.mark.parametrize("is_seen_empty", [True, False])
def test_a_log_that_is_cleared_after_a_rehearsal_leaves_no_trace(either, is_seen_empty):
    either.open(**DAILY)
    for id in "12":
        either.type_row(id, "2027-01-16 22:00", "", "adjust", "Ann", f"money +{id}", "", "yes", "")
    either.ask("ann", "[give/Bo/1]")
    posted = len(either.server.posts)
    for _ in range(3):
        either.delete_row(2)
    if is_seen_empty:
        either.run()
    either.clock.sleep(1800)
    either.type_row("1", "2027-01-16 22:30", "", "adjust", "Bo", "money +7", "", "yes", "")
    either.type_row("9", "2027-01-16 22:30", "", "adjust", "Ann", "money +2", "", "yes", "")
    either.run()
    notice, *rulings = either.server.posts[posted:]
    assert (notice.mentions, "has been cleared" in notice.body) == (["gm"], True)
    assert [(post.mentions, post.body[-7:]) for post in rulings] == [(["bo"], " 0 → 7."), (["ann"], " 0 → 2.")]
    assert [post.body for post in either.ask("gm", "[correct]")] == ["Corrections sent: 0."]


def test_a_clearing_that_is_undone_posts_nothing_again(folder):
    folder.open().fight()
    attack(folder, 2)
    log, heard = (folder.path / "log.csv").read_bytes(), len(folder.server.read_by("ann"))
    (folder.path / "log.csv").write_text(HEADER)
    folder.run()
    (folder.path / "log.csv").write_bytes(log)
    folder.run()
    [extension] = folder.server.read_by("ann")[heard:]
    assert "attacks" not in extension.body and folder.actions()[-1] == "extend"


def test_a_new_row_that_is_typed_where_one_was_deleted_is_announced(folder):
    folder.open(**DAILY).ask("ann", "[status]")
    folder.type_row("2", "2027-01-16 22:00", "", "adjust", "Ann", "money +5", "", "yes", "")
    folder.run()
    folder.delete_row(3)
    folder.run()
    folder.type_row("2", "2027-01-16 22:01", "", "adjust", "Bo", "money +6", "", "yes", "")
    folder.run()
    assert ["0 → 6" in post.body for post in folder.server.read_by("bo")] == [True]


@pytest.mark.parametrize("left_out", [".*", "*.lock"], ids=["without the ledger", "with it"])
@pytest.mark.parametrize("is_longwhile", [False, True])
def test_a_backup_loses_no_command_and_repeats_no_post(folder, tmp_path, is_longwhile, left_out):
    server = folder.server
    server.is_longwhile = is_longwhile
    replies = "command,when,text,changes\nbet,,You bet.,money + d1000\nbell,2027-01-16 22:30,The bell rings.,"
    folder.open(**DAILY | {"settings": DAILY["settings"].replace("format,2", "format,3"), "replies": replies})
    folder.ask("ann", "[bet]")
    backup = shutil.copytree(folder.path, tmp_path / "backup", ignore=shutil.ignore_patterns(left_out))
    for sender, text in [("ann", "[bet]"), ("bo", "[1d6]"), ("bo", "[status]"), ("ann", "[give/Bo/1]")]:
        folder.ask(sender, text)
    folder.clock.sleep(3600)
    folder.run()
    assert "The bell rings." in server.posts[-1].body
    before, posted = folder.result()["characters"], len(server.posts)
    folder.clock.sleep(60)
    unanswered = server.say("bo", "[inventory]")
    folder.path = folder.campaign = backup
    folder.run()
    notice, answer = server.posts[posted:]
    assert (notice.mentions, "were answered: 2" in notice.body) == (["gm"], True)
    assert answer.reply_to == unanswered.id
    assert "Rows put back: 2." in [post.body for post in folder.ask("gm", "[restore]")]
    assert folder.result()["characters"] == before
    assert {name for post in server.posts[posted + 2 :] for name in post.mentions} == {"gm"}


def test_deleting_one_of_the_ledgers_tabs_announces_nothing_again(sheet):
    sheet.open(**DAILY).ask("ann", "[status]")
    sheet.book.delete_tab("▶ chat told")
    assert [post.mentions for post in sheet.ask("bo", "[status]")] == [["bo"]]
