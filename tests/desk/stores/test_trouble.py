"""Each kind of trouble gets a message, leaves the last good result on show, and passes by itself."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jeongsan import load_campaign
from jeongsan.desk.campaign import LogChange
from jeongsan.tables import drafts
from jeongsan.tables.bundled import SAMPLES
from jeongsan.wording import Complaint
from jeongsan.workbook import files, live_files
from tests.chat.room import WAR
from tests.support.campaigns import write_folder
from tests.support.spreadsheets import type_into

from .organiser import TABLES

GIVEN = {"Ann": 90, "Bo": 110, "Cy": 0}


@pytest.fixture(scope="module")
def new_folder(tmp_path_factory):
    """A desk's own kind of folder. Its workbook is slow to write, so each test gets a copy."""
    parent = tmp_path_factory.mktemp("new")
    tables = write_folder(parent / "tables", **WAR | TABLES)
    files.write_folder(load_campaign(tables), parent / "night")
    return parent / "night"


@pytest.fixture
def room(folder, new_folder):
    folder.campaign = folder.path = shutil.copytree(new_folder, folder.path.with_name("night"))
    return folder


@pytest.fixture
def staff(room, sit_at):
    staff = sit_at(room.campaign)
    staff.send("Ann", "[give/Bo/10]")
    return staff


@pytest.mark.parametrize(("text", "words"), [(b"[give", "nothing was changed"), (b"_record", "don't enter this")])
def test_a_full_disk(room, staff, monkeypatch, text, words):
    def fill_the_disk(path, content, mode):
        path.write_bytes(content[: len(content) // 2] if text in content else content)
        if text in content:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    change = staff.change("add", actor="Ann", action="[give/Bo/5]")
    with monkeypatch.context() as patch:
        patch.setattr(drafts, "write_through", fill_the_disk)
        with pytest.raises(Complaint, match=f"(?s)(?=.*No space left)(?=.*{words})"):
            staff.campaign.change_log(change)
        staff.wait(20)
        assert staff.money() == GIVEN and len(staff.actions()) == 1
    assert staff.problem() == ""
    assert staff.campaign.change_log(change) == 3
    assert staff.money()["Bo"] == 115 and room.result() == staff.result()
    assert sorted(path.name for path in room.path.glob(".*") if path.suffix == ".tmp") == []


KILLED = """
import os, sys
from jeongsan.desk.campaign import LogChange, OpenCampaign
campaign, calls, fsync = OpenCampaign(sys.argv[1], home=None), [], os.fsync
os.fsync = lambda file: os._exit(9) if len(calls) == int(sys.argv[2]) else calls.append(fsync(file))
campaign.change_log(LogChange("add", "ticket", {"actor": "Ann", "action": "[give/Bo/5]"}))
"""


@pytest.mark.parametrize(("writes", "rows"), [(0, 1), (1, 2)], ids=["writing the log", "writing the record"])
def test_a_desk_that_is_killed_in_mid_write(room, staff, writes, rows):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", KILLED, room.path, str(writes)], env=environment).returncode == 9
    assert len(room.result()["rows"]) == rows
    staff.campaign.change_log(LogChange("add", "ticket", {"actor": "Ann", "action": "[give/Bo/5]"}))
    assert staff.money()["Bo"] == 115 and len(room.log()) == 2


def test_a_workbook_that_is_half_saved_missing_or_wrong(room, staff):
    book = staff.campaign.workbook
    whole, revision = book.read_bytes(), staff.campaign.revision
    for spoil, words in [
        (lambda: book.write_bytes(whole[: len(whole) // 2]), "damaged"),
        (book.unlink, "no 'settings' table"),
        (lambda: type_into(book, "roster", "Ann", "money", "lots"), "roster!"),
    ]:
        spoil()
        assert words in staff.problem()
        assert staff.money() == GIVEN and staff.campaign.revision != revision
        with pytest.raises(Complaint, match="Nothing was changed"):
            staff.send("Ann", "[give/Bo/5]")
        book.write_bytes(whole)
        assert staff.problem() == ""
    type_into(book, "roster", "Cy", "money", 40)
    saved = book.read_bytes()
    assert staff.send("Cy", "[give/Bo/40]")["status"] == "ok"
    assert book.read_bytes() == saved


def test_an_idle_desk_keeps_its_revision_and_its_files(room, staff):
    staff.wait(10)
    (room.path / ".jeongsan-sent.jsonl").write_text("{}")
    before = staff.campaign.revision, {path: path.stat().st_mtime_ns for path in room.path.iterdir()}
    staff.wait(60)
    assert before == (staff.campaign.revision, {path: path.stat().st_mtime_ns for path in room.path.iterdir()})


@pytest.mark.parametrize("mark", [".~lock.log.csv#", "~$log.csv", "locked"])
def test_a_log_that_is_open_in_a_spreadsheet_program(room, staff, monkeypatch, mark):
    def as_windows_does(draft, path):
        raise PermissionError(errno.EACCES, "Access is denied", str(draft), None, str(path))

    change = staff.change("add", actor="Ann", action="[give/Bo/5]")
    with monkeypatch.context() as patch:
        (room.path / mark).write_bytes(b"\x05owner\0\xff")
        if mark == "locked":
            patch.setattr("pathlib.Path.replace", as_windows_does)
        with pytest.raises(Complaint, match=r"log\.csv is open in a spreadsheet program"):
            staff.campaign.change_log(change)
        assert (staff.problem(), staff.money()) == ("", GIVEN)
    (room.path / mark).unlink()
    assert staff.campaign.change_log(change) == 3


def test_a_file_that_windows_holds_for_a_moment_is_waited_for(staff, monkeypatch):
    replace, refusals = Path.replace, [True, False, True, False]

    def while_it_is_scanned(draft, path):
        if refusals and refusals.pop(0):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", while_it_is_scanned)
    assert staff.send("Ann", "[give/Bo/5]")["status"] == "ok" and not refusals


def test_rows_that_an_older_copy_is_saved_over_can_be_put_back_with_their_dice(room, staff):
    older = (room.path / "log.csv").read_bytes()
    staff.send(staff.fight()[0], "[attack]")
    staff.do("delete", staff.do("add", actor="Cy", action="[status]"))
    dice = staff.dice()
    (room.path / "log.csv").write_bytes(older)
    staff.send("Cy", "[help]")
    assert [row["action"] for row in staff.campaign.lost_rows] == ["battle", "[attack]"]
    staff.campaign.put_lost_rows_back()
    assert room.actions() == ["[give/Bo/10]", "battle", "[attack]", "[help]"]
    assert dice.items() <= staff.dice().items() and not staff.campaign.lost_rows


def test_a_log_that_is_being_saved_or_is_gone_moves_no_dated_edit(room, staff, monkeypatch):
    assert staff.send("Cy", "[give/Bo/40]")["status"] == "refused"
    type_into(staff.campaign.workbook, "roster", "Cy", "money", 40)
    staff.wait(10)
    log, before = room.path / "log.csv", staff.result()["rows"]
    whole = log.read_bytes()
    for spoil in (log.unlink, log.touch):
        spoil()
        assert "renamed, emptied or deleted" in staff.problem()
    log.write_bytes(whole)
    assert staff.problem() == ""
    log.write_bytes(whole[: whole.index(b"\n") + 1])
    monkeypatch.setattr(live_files.time, "sleep", lambda seconds: log.write_bytes(whole))
    staff.campaign.refresh()
    assert staff.result()["rows"] == room.result()["rows"] == before


@pytest.mark.parametrize("mend", ["from a backup", "from the desk", "afresh"])
@pytest.mark.parametrize("fate", ["damaged", "missing"])
def test_a_record_that_is_unusable(room, staff, fate, mend):
    assert staff.send("Cy", "[give/Bo/40]")["status"] == "refused"
    type_into(staff.campaign.workbook, "roster", "Cy", "money", 40)
    staff.wait(10)
    record = room.path / "jeongsan.record.json"
    whole = record.read_bytes()
    record.write_bytes(whole[:-200]) if fate == "damaged" else record.unlink()
    assert fate in staff.problem() and staff.campaign.record_is_unusable
    assert staff.money() == GIVEN | {"Cy": 40}
    if mend == "from a backup":
        record.write_bytes(whole)
    else:
        staff.campaign.start_record_afresh() if mend == "afresh" else staff.campaign.put_record_back()
        assert record.with_name(f"{record.name}.old").exists() == (fate == "damaged")
    assert staff.problem() == ""
    assert staff.money()["Cy"] == room.result()["characters"]["Cy"]["money"] == (0 if mend == "afresh" else 40)


def test_a_lone_workbook_is_shown_live_and_a_folder_of_it_keeps_its_rulings(folder, sit_at, tmp_path):
    log = TABLES["log"] + '1,,Cy,[give/Bo/40],,,,yes,\n2,,,battle,"Ann, Bo",,,yes,\n3,,Ann,attack,,,,yes,\n'
    folder.make(**TABLES | {"log": log + "4,,Bo,attack,,,,yes,\n"})
    folder.desk.ok("new", folder.campaign, "--out", book := tmp_path / "lone.xlsx")
    staff = sit_at(book)
    type_into(book, "roster", "Cy", "money", 40)
    saved = book.read_bytes()
    staff.wait(10)
    assert staff.money()["Cy"] == 40 and any(staff.dice().values())
    with pytest.raises(Complaint, match="never saves over a workbook"):
        staff.send("Cy", "[status]")
    staff.campaign.as_folder(tmp_path / "night")
    in_folder = sit_at(tmp_path / "night")
    assert in_folder.result()["rows"] == staff.result()["rows"]
    assert in_folder.send("Cy", "[give/Bo/40]")["status"] == "ok"
    assert book.read_bytes() == saved


def test_a_bundled_sample_is_only_shown(sit_at):
    files = sorted((SAMPLES / "wizard").iterdir())
    staff = sit_at(SAMPLES / "wizard")
    staff.wait(30)
    assert staff.actions() and not staff.campaign.can_change_log
    assert sorted((SAMPLES / "wizard").iterdir()) == files


def test_a_place_that_is_not_there_does_not_open(sit_at, tmp_path, google):
    for place in (tmp_path / "nowhere", "https://docs.google.com/spreadsheets/d/" + "x" * 44, "https://example.com"):
        with pytest.raises(Complaint, match=r"no such file|no spreadsheet|not a Google Sheet"):
            sit_at(place)
