"""Adding, inserting, correcting and deleting rows, in a folder and in a Google Sheet."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from jeongsan.gsheets.connection import Spreadsheet
from jeongsan.wording import Complaint

from .organiser import TABLES


@pytest.fixture
def staff(either, sit_at):
    either.make(**TABLES)
    return sit_at(either.campaign)


@pytest.fixture
def at_folder(folder, sit_at):
    def at_folder(**tables):
        folder.make(**TABLES | tables)
        return sit_at(folder.campaign)

    return at_folder


def test_each_kind_of_change_is_previewed_and_then_made_as_resolve_reads_it(either, staff):
    staff.send("Ann", "[give/Bo/60]")
    assert staff.send("Bo", "[give/Cy/150]")["status"] == "ok"
    assert staff.money() == {"Ann": 40, "Bo": 10, "Cy": 150}

    smaller = staff.change("correct", 2, action="[give/Bo/20]")
    preview = staff.campaign.preview(smaller)
    assert "20" in preview.ruling.text
    assert [(each.row, each.actor) for each in preview.changes] == [(3, "Bo")]
    assert staff.money()["Cy"] == 150
    assert staff.campaign.change_log(smaller) == 2
    assert staff.money() == {"Ann": 80, "Bo": 120, "Cy": 0}

    more = staff.change("insert", 3, actor="Ann", action="give", target="Bo", value="30")
    assert [each.row for each in staff.campaign.preview(more).changes] == [4]
    assert staff.campaign.change_log(more) == 3
    assert staff.money() == {"Ann": 50, "Bo": 0, "Cy": 150}

    preview = staff.campaign.preview(staff.change("delete", 2))
    assert preview.ruling is None and [each.row for each in preview.changes] == [2, 3]
    staff.do("delete", 2)
    assert staff.money() == {"Ann": 70, "Bo": 130, "Cy": 0}
    assert either.result() == staff.result()


def test_a_change_that_is_sent_again_is_made_once_even_by_a_desk_that_has_restarted(either, staff, sit_at):
    staff.send("Ann", "[give/Bo/1]")
    staff.send("Ann", "[give/Bo/2]")
    for kind, row, cells, actions in [
        ("add", 0, {"actor": "Ann", "action": "[give/Bo/2]"}, "1 2 2"),
        ("insert", 2, {"actor": "Ann", "action": "[give/Bo/3]"}, "3 1 2 2"),
        ("correct", 3, {"action": "[give/Bo/4]"}, "3 4 2 2"),
        ("delete", 4, {}, "3 4 2"),
    ]:
        change = staff.change(kind, row, **cells)
        staff.clock.sleep(60)
        numbers = {each.campaign.change_log(change) for each in (staff, staff, sit_at(either.campaign))}
        assert len(numbers) == 1
        assert either.actions() == [f"[give/Bo/{amount}]" for amount in actions.split()]


def test_two_desks_and_many_clicks_at_once_lose_and_double_nothing(folder, at_folder, sit_at):
    desks = [at_folder(), sit_at(folder.campaign)]
    changes = [desks[0].change("add", actor="Ann", action=f"[give/Bo/{amount}]") for amount in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(each.campaign.change_log, change) for change in changes for each in desks * 2]
    assert {each.result() for each in sent} == set(range(2, 10))
    for each in desks:
        each.campaign.refresh()
        assert each.money()["Bo"] == 136


def test_a_stale_page_reaches_its_own_row_or_none(either, staff):
    for amount in (1, 2, 3):
        staff.send("Ann", f"[give/Bo/{amount}]")
    moved, retyped, gone = (staff.change("delete", row) for row in (4, 3, 2))
    either.type_cell("log", 3, "action", "[give/Bo/20]")
    either.delete_row(2)
    assert staff.campaign.change_log(moved) == 3
    for stale in (retyped, gone):
        with pytest.raises(Complaint, match="changed or deleted since"):
            staff.campaign.change_log(stale)
    assert either.actions() == ["[give/Bo/20]"]


def test_one_of_two_like_rows_with_no_ids_is_deleted_once(folder, at_folder, sit_at):
    staff = at_folder(log="actor,action\nAnn,[give/Bo/1]\nAnn,[give/Bo/1]\nAnn,[give/Bo/1]\n")
    change = staff.change("delete", 2)
    staff.campaign.change_log(change)
    with pytest.raises(Complaint, match="changed or deleted since"):
        sit_at(folder.campaign).campaign.change_log(change)
    assert folder.result()["characters"]["Bo"]["money"] == 102


def test_other_rows_keep_their_dice_and_a_second_preview_is_no_second_roll(at_folder):
    staff = at_folder()
    first, second = staff.fight()
    previews = [staff.campaign.preview(staff.change("add", actor=first, action="[attack]")).ruling for _ in range(3)]
    ruling = staff.send(first, "[attack]")
    assert ruling["dice"] and all(list(each.dice) == ruling["dice"] for each in previews)
    staff.send(second, "[attack]")
    dice = staff.dice()
    staff.do("insert", 3, actor="Cy", action="[status]")
    assert dice.items() <= staff.dice().items()
    staff.do("delete", 3)
    staff.do("correct", 3, action="Take that! [attack]", id="mine")
    assert staff.dice() == dice
    assert all(id[0] == "d" and id.isalnum() for id in dice)


def test_trying_a_row_changes_nothing_and_agrees_with_playing_it(at_folder):
    log = TABLES["log"] + "1,,Ann,[give/Bo/999],,,,yes,\n2,,Ann,[give/Bo/7],,,,,\n"
    staff = at_folder(log=log)
    for cells in [
        {"actor": "Ann", "action": "[give/Bo/5]"},
        {"action": "adjust", "target": "settings", "value": "turn_minutes = 9"},
        {"action": "retire", "target": "Cy"},
        {"action": "enrol", "target": "Cy"},
        {"action": "battle", "target": "Ann, Bo", "dice": "x"},
        {"action": "battle", "target": "Ann, Bo"},
    ]:
        before, change = staff.result(), staff.change("add", **cells)
        tried = staff.campaign.preview(change).ruling
        assert staff.result() == before
        number = staff.campaign.change_log(change)
        played = next(row for row in staff.result()["rows"] if row["row"] == number)
        assert (tried.row.number, tried.code, tried.text) == (number, played["code"], played["text"])
    assert staff.result()["rows"][-1]["status"] == "pending"
    staff.do("correct", 9, ready="true")
    assert staff.result()["rows"][-1]["status"] != "pending"


AWKWARD = [
    '=HYPERLINK("http://x") [give/Bo/1]',
    "@gm +1 [give/Bo/1]",
    '-"quoted", with; commas\tand [give/Bo/1]',
    'x"\n9,22:00,,adjust,Ann,money +900,,yes,\n"[give/Bo/1]',
    "\x00\ud83d 😀 체 \r [give/Bo/1] \u2028",
]


def test_a_pasted_message_stays_the_text_of_one_row(either, staff):
    for message in AWKWARD:
        staff.send("Ann", message, note="=1+1")
    assert either.result()["characters"]["Ann"]["money"] == 95
    assert staff.actions()[:4] == [each.replace("\t", " ") for each in AWKWARD[:4]]
    staff.do("correct", 2, value="1")
    assert staff.campaign.cells_of(2)["note"] == "=1+1"
    if staff.campaign.kind == "folder":
        assert not [cell for row in either.rows() for cell in row if cell.startswith(("=", "+", "-", "@"))]
    else:
        assert either.actions()[0] == AWKWARD[0]


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"action": " - "}, "needs an action"),
        ({"action": "x" * 10_001}, "at most 10,000"),
        ({"action": "tick", "time": "soon"}, "not a time"),
        ({"action": "tick", "time": "22:30"}, "hasn't come yet"),
        ({"action": "tick", "time": "2028-01-01 10:00"}, "hasn't come yet"),
        ({"action": "tick", "ruling": "x"}, "can't fill in"),
    ],
)
def test_a_row_that_makes_no_sense_is_not_added(folder, at_folder, cells, why):
    with pytest.raises(Complaint, match=why):
        at_folder().do("add", **cells)
    assert folder.log() == []


@pytest.mark.parametrize(
    "log",
    [
        None,
        b"",
        b",,,\r\n,,,\r\n",
        b"actor,action\nAnn,[give/Bo/1]",
        b"Night one\n\nactor;action;mine\nAnn;[give/Bo/1];kept\nactor;action;mine\nAnn;[give/Bo/50];x;astray\n",
        "캐릭터,행동,메모\r\nAnn,[give/Bo/1],한글\r\n".encode("cp949"),
        "actor\taction\r\nAnn\t[give/Bo/1]\r\n".encode("utf-16"),
    ],
    ids=["none", "empty", "cleared", "two columns", "untidy", "cp949", "utf-16"],
)
def test_a_log_gains_the_columns_that_a_new_row_needs(folder, sit_at, log):
    folder.make(**TABLES)
    (folder.path / "log.csv").write_bytes(log) if log is not None else (folder.path / "log.csv").unlink()
    staff = sit_at(folder.campaign)
    before = [(row["status"], row["code"]) for row in staff.result()["rows"]]
    assert staff.send("Ann", "😀 [give]", target="Cy", value="5")["status"] == "ok"
    assert staff.send(staff.fight()[0], "[attack]")["dice"]
    result = folder.result()
    assert [(row["status"], row["code"]) for row in result["rows"]][: len(before)] == before
    assert result["characters"]["Ann"]["money"] == 95 - bool(before)
    assert result == staff.result()


def test_a_row_that_was_refused_for_want_of_an_id_gets_one_when_it_is_corrected(at_folder):
    staff = at_folder(log='actor,action,target\n,battle,"Ann, Bo"\nAnn,attack,\nBo,attack,\n')
    [refused] = [row["row"] for row in staff.result()["rows"] if row["code"] == "bad_id"]
    staff.do("correct", refused)
    assert staff.result()["rows"][refused - 2]["dice"]


def test_a_sheet_names_the_column_that_it_lacks(sheet, sit_at):
    sheet.make(**TABLES)
    sheet.type_cell("log", 1, "time", "when")
    with pytest.raises(Complaint, match="lacks: time"):
        sit_at(sheet.campaign).send("Ann", "[status]")


def test_a_row_that_moves_in_a_sheet_just_as_it_is_deleted_is_owned_up_to(sheet, sit_at, monkeypatch):
    sheet.make(**TABLES)
    staff, send = sit_at(sheet.campaign), Spreadsheet.send
    for amount in (1, 2, 3):
        staff.send("Ann", f"[give/Bo/{amount}]")

    def after_somebody_else(spreadsheet, requests):
        monkeypatch.setattr(Spreadsheet, "send", send)
        sheet.delete_row(2)
        send(spreadsheet, requests)

    monkeypatch.setattr(Spreadsheet, "send", after_somebody_else)
    with pytest.raises(Complaint, match="whatever had become row 3"):
        staff.do("delete", 3)


def test_an_edit_counts_from_the_next_row_until_it_is_backdated(either, staff):
    assert staff.send("Ann", "[give/Bo/150]")["status"] == "refused"
    either.type_cell("roster", 2, "money", "200")
    staff.wait(30)
    assert staff.money() == {"Ann": 200, "Bo": 100, "Cy": 0}
    assert [each.row for each in staff.campaign.backdate("1", preview=True).changes] == [2]
    assert either.result()["characters"]["Ann"]["money"] == 200
    staff.campaign.backdate("1")
    assert staff.money()["Ann"] == either.result()["characters"]["Ann"]["money"] == 50
    staff.campaign.backdate("1", undo=True)
    assert staff.money()["Ann"] == 200
    # A preview rules the rows above the edit under the tables of their day.
    assert not staff.campaign.preview(staff.change("insert", 2, actor="Cy", action="[status]")).changes
