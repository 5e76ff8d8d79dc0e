"""The record of a folder or a workbook, through the commands that organisers use."""

import errno
import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from jeongsan import Session, load_campaign, resolve, write_campaign
from jeongsan.cli import main
from jeongsan.session.follower import Follower
from jeongsan.session.record_text import text_of_record, with_record
from jeongsan.session.recorder import Recorder
from jeongsan.tables.csv_folder import read_folder
from jeongsan.workbook.store import DiskStore
from tests.support.campaigns import write_folder
from tests.support.market import MARKET, SETTINGS

FOLDER, RECORD = Path("shop"), Path("shop/jeongsan.record.json")
HEADER = "id,actor,action,target,value,dice,ready\n"


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_folder(FOLDER, **MARKET)


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        capsys.readouterr()
        found = main(list(map(str, arguments)))
        said = "".join(capsys.readouterr())
        assert found == status, said
        return said

    return run


@pytest.fixture
def history(run):
    def history(*keys, campaign=FOLDER):
        edits = json.loads(run("history", campaign, "--json"))["edits"]
        return [tuple(each[key] for key in keys or ("after_id", "was", "now")) for each in edits]

    return history


def give(folder=FOLDER):
    """Settle and record, as `resolve --out` does, without the time that a workbook takes."""
    store, recorder = DiskStore(folder), Recorder()
    result = resolve(store.load(recorder))
    assert store.keep(recorder.record_after(result))
    return result


def edit(table, old, new):
    path = FOLDER / f"{table}.csv"
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def add(*lines, table="log"):
    with (FOLDER / f"{table}.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


def buy(id):
    return f"{id},Ann,buy,Potion,,,yes"


def money(campaign=FOLDER):
    return resolve(load_campaign(campaign)).to_json()["characters"]["Ann"]["money"]


def codes(campaign=FOLDER):
    return [ruling.code for ruling in resolve(load_campaign(campaign)).rulings]


@pytest.fixture
def raised():
    """The price went to 30 after row 2, and Ann bought again: 100 - 20 - 1 - 30."""
    give()
    edit("items", ",20", ",30")
    add(buy(3))
    give()
    assert money() == 49


def test_a_draft_replays_freely_and_nothing_is_written(run):
    for command in (["resolve"], ["history"], ["calculator", "--out", "c.xlsx"]):
        run(command[0], FOLDER, *command[1:])
    edit("items", ",20", ",30")
    assert money() == 69 and not RECORD.exists()


@pytest.mark.parametrize("command", ["resolve", "publish"])
def test_an_edit_counts_from_the_next_row_and_organisers_are_told(command, run):
    run(command, FOLDER, "--out", "out.xlsx")
    edit("items", ",20", ",30")
    add(buy(3))
    stored, said = RECORD.read_bytes(), run("resolve", FOLDER)
    assert "Edit 1 (items, Potion, price: 20 → 30) counts after id 2" in said and "--backdate 1" in said
    assert RECORD.read_bytes() == stored and money() == 49
    assert "Edit 1" in run(command, FOLDER, "--out", "out.xlsx")
    assert "Edit 1" not in run("resolve", FOLDER) and money() == 49


def test_a_session_goes_on_under_an_edit_that_is_not_recorded_yet():
    give()
    edit("items", ",20", ",30")
    session = Session(load_campaign(FOLDER))
    session.play(id="3", actor="Ann", action="buy", target="Potion")
    assert session.to_json()["characters"]["Ann"]["money"] == 49


def test_backdating_lists_what_changes_and_can_be_undone(raised, run, history):
    done = json.loads(run("history", FOLDER, "--backdate", "1", "--json"))
    assert [change["id"] for change in done["changes"]] == ["1", "2", "3"]
    assert money() == 39 and history("number", "backdated") == [(1, True)]
    assert "Rulings that change: 3 (1, 2, 3)" in run("history", FOLDER, "--undo", "1")
    assert money() == 49
    assert "from the start: 1." in run("history", FOLDER, "--backdate", "１번")
    assert "no edit '7'" in run("history", FOLDER, "--backdate", "7", status=2)


@pytest.mark.parametrize(("number", "left"), [("1", 100 - 30 - 1 - 30 - 5), ("2", 100 - 5 - 1 - 5 - 5)])
def test_a_backdated_edit_overrides_earlier_edits_of_its_cell_but_not_later_ones(number, left, raised, run):
    edit("items", ",30", ",5")
    add(buy(4))
    run("history", FOLDER, "--backdate", number)
    assert money() == left


def test_an_edit_after_a_backdating_is_a_new_one(run, history):
    give()
    edit("items", ",20", ",30")
    run("history", FOLDER, "--backdate", "all")
    edit("items", ",30", ",35")
    assert money() == 69 and history("now", "backdated") == [("30", True), ("35", False)]


def test_an_edit_of_a_renamed_character_can_be_backdated(run):
    give()
    write_folder(FOLDER, roster="name,faction,money,aliases\nAnna,North,10,Ann\nBo,South,0,\n")
    number = next(line[0] for line in run("history", FOLDER).splitlines() if "money" in line)
    run("history", FOLDER, "--backdate", number)
    assert codes()[0] is not None


def test_edits_that_need_each_other_are_backdated_together(run, history):
    give()
    add("stats,luck", table="settings")
    edit("roster", "note", "luck")
    edit("skills", ",5,", ",5 + luck,")
    number = next(number for number, table in history("number", "table") if table == "skills")
    assert "Nothing was changed" in run("history", FOLDER, "--backdate", number, status=2)
    assert "No ruling changes" in run("history", FOLDER, "--backdate", "1, 2")


@pytest.mark.parametrize(
    ("log", "left"),
    [
        (["1b,Ann,buy,Potion,,,yes", buy(1), "2,Ann,give,Bo,1,,yes", buy(3)], 100 - 20 - 20 - 1 - 30),
        (["2,Ann,give,Bo,1,,yes", buy(3)], 100 - 1 - 30),
        ([buy(1), buy(3)], 100 - 20 - 30),
        ([buy(1), buy(2), buy(3)], 100 - 20 - 20 - 30),
        ([buy(1), "2,Ann,give,Bo,1,,no", buy(3)], 100 - 20 - 30),
        ([buy(11), "12,Ann,give,Bo,1,,yes", buy(13)], 49),
        ([buy(""), ",Ann,give,Bo,1,,yes", buy("")], 49),
        ([buy(1), "2,Ann,give,Bo,1,,yes", buy("2b"), buy(3)], 100 - 20 - 1 - 30 - 30),
    ],
    ids=["inserted", "deleted", "its own row deleted", "corrected", "unticked", "renumbered", "no ids", "just below"],
)
def test_an_edit_keeps_its_place_when_the_log_is_corrected(log, left, raised):
    write_folder(FOLDER, log=HEADER + "\n".join(log))
    assert money() == left
    give()
    assert money() == left


def test_a_row_that_is_deleted_and_put_back_is_above_the_edit_again():
    add(buy(3))
    give()
    edit("items", ",20", ",30")
    give()
    edit("log", buy(3) + "\n", "")
    give()
    add(buy(3))
    assert money() == 100 - 20 - 1 - 20


@pytest.mark.parametrize(
    ("tables", "names"),
    [
        ("roster", {"Ann": "Anna"}),
        ("roster", {"Ann": "하늘", "Bo": "Bob"}),
        ("roster", {"Bo": "B", "South": "Sun"}),
        ("items", {"Potion": "Elixir"}),
    ],
)
@pytest.mark.parametrize("is_seen_half_done", [False, True])
def test_a_name_that_is_replaced_everywhere_is_no_edit(tables, names, is_seen_half_done, raised, history):
    edit("roster", "South,0", "South,7")
    add("4,,adjust,South,money +2,,yes")
    give()
    for table in (tables, "log"):
        for old, new in names.items():
            edit(table, old, new)
        if is_seen_half_done:
            give()
    result = give().to_json()
    assert [each["money"] for each in result["characters"].values()] == [49, 1 + 7 + 2]
    assert history() == [("2", "20", "30"), ("3", "0", "7")] and result["warnings"] == []


def test_a_stat_and_a_keyword_may_be_replaced_everywhere_too(history):
    write_folder(
        FOLDER,
        settings=SETTINGS + "stats,luck\n",
        roster="name,faction,money,luck\nAnn,North,100,1\nBo,South,0,1\n",
        replies="command,keyword,text,changes\nsearch,well,Coins.,money + luck\n",
    )
    give()
    edit("roster", "100,1", "100,2")
    add("3,,adjust,Ann,luck +3,,yes", "4,Ann,[search/well],,,,yes")
    give()
    for table in ("settings", "roster", "replies", "log"):
        edit(table, "luck", "fate")
    for table in ("replies", "log"):
        edit(table, "well", "pit")
    assert money() == 79 + 2 + 3 and history("column", "now") == [("fate", "2")]


def test_a_name_is_replaced_inside_longer_ones_too(history):
    write_folder(FOLDER, roster="name,faction,money,items\nAnn,North,100,Potion\nBo,South,0,Potion2\n")
    add("Potion2,heal,30,40", table="items")
    give()
    for table in ("items", "roster", "log"):
        edit(table, "Potion", "Red Potion")
    assert history() == [] and money() == 79


def test_a_newcomer_who_takes_over_one_row_is_no_new_name(raised, history):
    add("4,Bo,status,,,,yes")
    give()
    edit("roster", "Bo,", "Cy,")
    edit("log", "4,Bo", "4,Cy")
    assert history("name", "now")[1:] == [("Bo", "deleted"), ("Cy", "added")] and money() == 49


def test_an_old_row_may_be_corrected_by_a_new_name(raised):
    write_folder(FOLDER, roster="name,faction,money,aliases\nAnn,North,100,\nBob,South,0,Bo\n")
    give()
    edit("log", "give,Bo,1", "give,Bob,2")
    assert codes() == [None] * 3 and money() == 48


def test_a_leavers_rows_are_not_said_to_be_refused(run):
    add("3,Bo,status,,,,yes", "4,Bo,give,Ann,1,,yes")
    give()
    edit("roster", "Bo,", "Cy,")
    said = run("resolve", FOLDER)
    assert "type Bo in the 'aliases' column of Cy" in said and "not in the roster" not in said
    add("5,Ann,status,,,,yes")
    give()
    assert give().warnings == [] and codes() == [None] * 5


def test_a_log_that_was_sorted_is_not_followed(run):
    rows = [
        f"m{n},2026-03-01 22:0{n},{name},give,{other},1"
        for n, (name, other) in enumerate([("Ann", "Bo"), ("Bo", "Ann")] * 4)
    ]
    write_folder(FOLDER, log="\n".join(["id,time,actor,action,target,value", *rows]))
    give()
    write_folder(FOLDER, log="\n".join(["id,time,actor,action,target,value", *rows[::2], *rows[1::2]]))
    assert "sorted by actor" in run("resolve", FOLDER, "--out", "r.xlsx", status=2)


def test_a_log_that_is_rewritten_whole_is_said_to_lose_its_edits_which_are_kept_aside(raised, run):
    add(*(f"{id},Ann,give,Bo,1,,yes" for id in (4, 5, 6)))
    give()
    before = RECORD.read_bytes()
    edit("log", "buy", "구매")
    edit("log", "give", "양도")
    assert "past edits are forgotten" in run("resolve", FOLDER, "--out", "r.xlsx")
    assert Path(f"{RECORD}.old").read_bytes() == before


def test_sorting_the_replies_is_no_edit_and_deleting_one_is_one(run, history):
    def replies(*rows):
        write_folder(FOLDER, replies="\n".join(["command,text,weight,stock,changes", *rows]))

    gold, mud, tin = "dig,Gold,1,,money + 9", "dig,Mud,1,,", "dig,Tin,2,,money + 2"
    replies(tin, gold, mud)
    add("3,Ann,dig,,,1,yes")
    give()
    replies(gold, mud, tin)
    add("4,Ann,dig,,,1,yes")
    assert history() == [] and money() == 79 + 2 + 2
    give()
    replies(gold, tin)
    assert history("name", "now") == [("dig #3", "deleted")]
    run("history", FOLDER, "--backdate", "all")
    assert money() == 79 + 9 + 9


def test_reordering_replies_that_are_given_in_turn_is_an_edit():
    write_folder(FOLDER, replies="command,text,stock\ndig,Gold,1\ndig,Tin,1\n")
    give()
    write_folder(FOLDER, replies="command,text,stock\ndig,Tin,1\ndig,Gold,1\n")
    add("3,Ann,dig,,,,yes")
    assert give().rulings[-1].text == "Tin"


def test_a_pending_row_is_ruled_under_the_edit():
    add("3,Ann,buy,Potion,,,no")
    give()
    edit("items", ",20", ",30")
    give()
    edit("log", ",no", ",yes")
    assert money() == 49


@pytest.mark.parametrize("is_seen_empty", [True, False])
def test_clearing_the_log_leaves_no_trace(is_seen_empty, raised, history):
    write_folder(FOLDER, log=HEADER)
    if is_seen_empty:
        give()
        add(buy(1))
    else:
        add("1,Ann,give,Bo,7,,yes", "2,Bo,give,Ann,7,,yes", "3,Bo,status,,,,yes", buy(4))
    assert history() == [] and money() == 70


def test_a_running_job_forgives_a_clearing_that_is_undone():
    add(*(f"{id},Bo,status,,,,yes" for id in range(3, 9)))
    give()
    edit("items", ",20", ",30")
    follower, tabs, record = Follower(), read_folder(FOLDER), RECORD.read_text()
    for log in (tabs["log"], tabs["log"][:1], tabs["log"]):
        result = follower.settle(with_record(tabs | {"log": log}, record))
        record = text_of_record(follower.recorder.record_after(result))
    assert result.game.characters["Ann"].money == 79


def test_a_log_that_is_absent_has_not_been_cleared(raised):
    (FOLDER / "log.csv").rename(FOLDER / "aside.txt")
    assert "Put it back" in give().warnings[0].say("en")
    (FOLDER / "aside.txt").rename(FOLDER / "log.csv")
    assert money() == 49


def test_slips_are_not_history(run, history):
    give()
    stored = RECORD.read_bytes()
    edit("items", ",20", ",oops")
    run("resolve", FOLDER, "--out", "r.xlsx", status=2)
    assert RECORD.read_bytes() == stored
    for old, new, edits in [
        ("oops", "300", [("2", "20", "300")]),
        ("300", "30", [("2", "20", "30")]),
        ("30", "20", []),
    ]:
        edit("items", old, new)
        give()
        assert history() == edits


def test_sorting_moving_columns_notes_accounts_and_language_are_no_edit(history):
    give()
    write_folder(FOLDER, roster="돈,note,이름,faction,account\n0,late,Bo,South,@bo\n100G,,Ann,North,\n")
    edit("settings", "language,en", "language,ko")
    assert history() == []


def test_a_copy_in_the_other_language_is_no_edit(run, history):
    add("damage,공격값 * 2", table="settings")
    give()
    run("new", FOLDER, "--out", "copy", "--lang", "en")
    assert history(campaign="copy") == []


def test_a_skill_may_become_like_one_that_is_inserted_above_it():
    give()
    write_folder(FOLDER, skills="name,effect,amount,reactions,like\nSmash,damage,9,none,\nHit,damage,,,Smash")
    add('3,,battle,"Ann, Bo",,,yes', "4,Ann,Hit,Bo,,,yes")
    assert give().game.characters["Bo"].hp == 30 - 9


def test_a_refused_row_stays_refused_until_its_cause_is_backdated(run):
    add("3,Ann,buy,Elixir,,,yes")
    before = give().rulings[2]
    add("Elixir,heal,30,50", table="items")
    assert give().rulings[2].text == before.text and money() == 79
    run("history", FOLDER, "--backdate", "all")
    assert money() == 29


def test_a_refused_row_stays_refused_when_a_later_release_could_play_it(monkeypatch, run):
    add("3,Ann,purchase,Potion,,,yes")
    before = give().rulings[2]
    read = Recorder._read

    def with_a_new_spelling(*arguments):
        campaign = read(*arguments)
        campaign.log[:] = [row._replace(action=row.action.replace("purchase", "buy")) for row in campaign.log]
        return campaign

    monkeypatch.setattr(Recorder, "_read", with_a_new_spelling)
    add("4,Ann,purchase,Potion,,,yes")
    after = give().rulings
    assert (after[2].code, after[2].text, after[3].code) == (before.code, before.text, None)
    edit("items", ",20", ",10")
    run("history", FOLDER, "--backdate", "all")
    assert codes() == [None, None, before.code, None]
    edit("log", "Bo,1", "Bo,2")
    assert codes() == [None] * 4


def test_pasted_dice_are_read_by_the_setting_of_their_day():
    edit("skills", ",5,", ",d6,")
    add('3,,battle,"Ann, Bo",,,yes', "4,Ann,[Hit/Bo] 1d6: 6,,,,yes")
    assert give().rulings[3].rolled == [False]
    add("pasted_dice,ignore", table="settings")
    add("5,Bo,[Hit/Ann] 1d6: 6,,,,yes")
    assert [ruling.rolled for ruling in give().rulings[3:]] == [[False], [True]]


def test_an_older_campaign_reads_only_its_first_rows_the_old_way(run, history):
    settings = "key,value\nsystem,wizard\nformat,1\nseed,s\nlanguage,en"
    log = HEADER + "1,Ann,[status],,,,yes\n"
    write_folder(FOLDER, settings=settings, roster="name,faction\nAnn,N\nBo,S", log=log, skills="", items="")
    give()
    add("2,Ann,[status],,,,yes")
    assert codes() == ["unknown_action", None]
    edit("log", HEADER, HEADER + "0,,tick,,,,yes\n")
    run("new", FOLDER, "--out", "copy.xlsx")
    assert codes() == codes("copy.xlsx") == [None, "unknown_action", None]
    assert history(campaign="copy.xlsx") == []


def test_upgrading_an_older_campaigns_formulas_is_no_edit(run, history):
    add("format,2", table="settings")
    edit("skills", ",5,", ",7 / 2 * 2,")
    add('3,,battle,"Ann, Bo",,,yes', "4,Ann,Hit,Bo,,,yes")
    give()
    run("new", FOLDER, "--out", "copy.xlsx")
    assert history() == history(campaign="copy.xlsx") == []
    assert give(Path("copy.xlsx")).game.characters["Bo"].hp == 30 - 6


def test_a_copy_carries_the_record_and_a_season_drops_it(raised, run, history):
    run("new", FOLDER, "--out", "copy.xlsx", "--lang", "ko")
    write_campaign(load_campaign("copy.xlsx"), "again.xlsx")
    assert money("again.xlsx") == 49 and history(campaign="again.xlsx") == [("2", "20", "30")]
    assert load_workbook("copy.xlsx")["▶ record"].sheet_state == "hidden"
    run("history", "copy.xlsx", "--backdate", "1")
    assert Path("copy.xlsx.record.json").exists() and money("copy.xlsx") == 39
    run("new", FOLDER, "--season", "--out", "copy.xlsx", "--force")
    assert "▶ record" not in load_workbook("copy.xlsx") and not Path("copy.xlsx.record.json").exists()


def test_a_workbook_that_was_renamed_is_told_of_its_record(run):
    run("new", FOLDER, "--out", "a.xlsx")
    give(Path("a.xlsx"))
    book = load_workbook("a.xlsx")
    next(cell for cell in book["items"][2] if cell.value == 20).value = 30
    book.save("b.xlsx")
    assert "as b.xlsx.record.json" in run("resolve", "b.xlsx")


def test_the_record_inside_a_copy_does_not_hide_that_a_later_one_is_missing(run):
    give()
    run("new", FOLDER, "--out", "a.xlsx")
    book = load_workbook("a.xlsx")
    for column, value in {3: "Ann", 4: "buy", 5: "Potion", 8: "yes"}.items():
        book["log"].cell(4, column, value)
    book.save("a.xlsx")
    run("resolve", "a.xlsx", "--out", "r.xlsx")
    next(cell for cell in book["items"][2] if cell.value == 20).value = 30
    book.save("a.xlsx")
    run("new", "a.xlsx", "--out", "copy.xlsx")
    assert "copy the record" not in run("resolve", "copy.xlsx")
    shutil.copy("a.xlsx", "b.xlsx")
    assert "as b.xlsx.record.json" in run("resolve", "b.xlsx")
    Path("a.xlsx.record.json").unlink()
    assert "1 rulings would change" in run("resolve", "a.xlsx", "--out", "r.xlsx", status=2)


@pytest.mark.parametrize(
    "spoil",
    [lambda text: "", lambda text: text[:-40], lambda text: text.replace('"30"', '"31"'), lambda text: "[1]"],
    ids=["empty", "cut", "altered", "foreign"],
)
def test_a_damaged_record_stops_the_read_with_a_way_out(spoil, raised, run):
    RECORD.write_text(spoil(RECORD.read_text()))
    said = run("resolve", FOLDER, status=2)
    assert "jeongsan.record.json: The record of past edits is damaged" in said and "--reset" in said
    damaged = RECORD.read_bytes()
    run("history", FOLDER, "--reset")
    assert money() == 39 and Path(f"{RECORD}.old").read_bytes() == damaged


def test_a_record_that_an_editor_has_reformatted_is_whole(raised):
    RECORD.write_text(
        json.dumps(json.loads(RECORD.read_text()), indent=2, ensure_ascii=False), "utf-8-sig", newline="\r\n"
    )
    assert money() == 49


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (
            {"settings": SETTINGS.replace("the-secret", "other"), "log": HEADER + "7,Bo,status,,,,yes"},
            "another campaign",
        ),
        (
            {"settings": "key,value\nsystem,sentinel", "roster": "name,role\nA,sentinel", "skills": "", "items": ""},
            "custom",
        ),
    ],
)
def test_another_campaigns_record_stops_the_read(tables, cause, raised, run):
    shutil.copy(RECORD, write_folder(Path("other"), **MARKET | tables))
    said = run("resolve", "other", status=2)
    assert cause in said and "--reset" in said


def test_earlier_results_show_that_a_record_is_missing(raised, run):
    run("resolve", FOLDER, "--out", "r.xlsx")
    RECORD.unlink()
    assert "3 rulings would change" in run("resolve", FOLDER, "--out", "r.xlsx", status=2)
    assert not RECORD.exists()
    run("resolve", FOLDER, "--out", "fresh.xlsx")
    RECORD.unlink()
    assert "is missing" in run("resolve", FOLDER, "--out", "fresh.xlsx")


@pytest.mark.parametrize("command", ["resolve", "publish"])
def test_no_ruling_is_given_if_the_record_cannot_be_written(command, raised, run, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    add(buy(4))
    stored = RECORD.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    said = run(command, FOLDER, "--out", "out.xlsx", status=2)
    assert "No space left" in said and "Potion" not in said and not Path("out.xlsx").exists()
    assert RECORD.read_bytes() == stored and not list(FOLDER.glob(".*"))


def test_a_job_that_was_overtaken_writes_nothing(run, history):
    give()
    edit("items", ",20", ",30")
    store, recorder = DiskStore(FOLDER), Recorder()
    late = recorder.record_after(resolve(store.load(recorder)))
    run("history", FOLDER, "--backdate", "1")
    assert not store.keep(late)
    assert history("number", "backdated") == [(1, True)]


def test_runners_learn_nothing_of_an_edit_and_every_die_is_still_checked(run):
    edit("skills", ",5,", ",d6,")
    add('3,,battle,"Ann, Bo",,,yes', "4,Ann,Hit,Bo,,,yes", "5,,end,,,,yes")
    give()
    edit("settings", "the-secret-seed", "a-second-seed")
    add("Relic,heal,1,777", table="items")
    assert "-seed" not in run("history", FOLDER) + run("history", FOLDER, "--json")
    run("publish", FOLDER, "--for", "North", "--out", "north.xlsx")
    shown = " ".join(str(cell) for tab in load_workbook("north.xlsx") for row in tab.values for cell in row)
    assert not any(secret in shown for secret in ("-seed", "Relic", "Edit 1", "jeongsan_record"))
    add('6,,battle,"Ann, Bo",,,yes', "7,Ann,Hit,Bo,,,yes", "8,,finish,,,,yes")
    run("publish", FOLDER, "--reveal", "--out", "reveal.xlsx")
    rolled = sum(sum(ruling.rolled) for ruling in give().rulings)
    said = run("verify", "reveal.xlsx")
    assert rolled >= 2 and f"All {rolled} dice follow" in said and "Seed 2" in said
