"""`new --out FOLDER`, and reading a folder whose tables are in a workbook."""

import json
import shutil
from datetime import datetime

import pytest
from openpyxl import load_workbook

from jeongsan import CampaignError, load_campaign, resolve
from jeongsan.cli import main
from jeongsan.tables.bundled import SAMPLES
from jeongsan.workbook.files import write_folder
from tests.support.campaigns import ROOT
from tests.support.spreadsheets import type_into

RELEASED = ROOT / "tests" / "released"


def run(*arguments):
    return main([str(each) for each in arguments])


def rulings(place):
    return [
        (row["id"], row["code"], row["dice"], row["facts"]) for row in resolve(load_campaign(place)).to_json()["rows"]
    ]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made") / "night"
    assert run("new", SAMPLES / "en" / "wizard", "--out", folder) == 0
    return folder


@pytest.fixture
def night(made, tmp_path):
    return shutil.copytree(made, tmp_path / "night")


def test_a_new_folder_has_a_workbook_with_no_log_and_a_log_with_no_rows(tmp_path):
    folder = tmp_path / "새 커뮤"
    assert run("new", "custom", "--out", folder) == 0
    assert sorted(path.name for path in folder.iterdir()) == ["log.csv", "새 커뮤.xlsx"]
    assert (folder / "log.csv").read_text("utf-8-sig") == "번호,시각,캐릭터,행동,대상,값,다이스,확정,메모\n"
    book = load_workbook(folder / "새 커뮤.xlsx")
    assert not [tab for tab in book.sheetnames if tab == "기록" or tab.startswith("▶")]
    assert not [cell for row in book["사용법"].values for cell in row if "기록 탭에" in str(cell)]
    assert not load_campaign(folder).warnings


def test_every_command_reads_it_with_its_outputs_and_lock_files_beside_it(night, capsys):
    for command in (
        ["resolve", night, "--out", night / "results.xlsx"],
        ["publish", night, "--out", night / "public.xlsx"],
        ["calculator", night, "--out", night / "calculator.xlsx"],
        ["new", night, "--out", night / "backup.xlsx"],
        ["history", night],
        ["doctor", night],
    ):
        assert run(*command) == 0, capsys.readouterr().err
    for name in ("~$night.xlsx", ".~lock.night.xlsx#", "._night.xlsx", "half written.xlsx", "~$log.csv"):
        (night / name).write_bytes(b"PK\3\4\xff")
    assert rulings(night) == rulings(SAMPLES / "en" / "wizard") == rulings(night / "backup.xlsx")
    assert load_campaign(night).warnings == load_campaign(SAMPLES / "en" / "wizard").warnings
    assert rulings(night / "night.xlsx") == rulings(night)


def test_the_record_goes_with_a_copy_but_not_into_a_new_season(night, tmp_path, capsys):
    run("resolve", night, "--out", tmp_path / "results.xlsx")
    type_into(night / "night.xlsx", "roster", load_campaign(night).roster[0]["name"], "money", 123_456)
    run("resolve", night, "--out", tmp_path / "results.xlsx")
    assert run("new", night, "--out", tmp_path / "copy", "--lang", "ko") == 0
    assert run("new", night, "--out", tmp_path / "next", "--season") == 0
    capsys.readouterr()
    for name, edits, rows in (("copy", ["123456"], len(rulings(night))), ("next", [], 0)):
        run("history", tmp_path / name, "--json")
        listed = json.loads(capsys.readouterr().out)["edits"]
        assert [each["now"] for each in listed if each["table"] == "roster"] == edits
        assert len(rulings(tmp_path / name)) == rows
    assert not (tmp_path / "next" / "jeongsan.record.json").exists()


def test_a_folder_with_anything_in_it_is_never_written_over(night, tmp_path, capsys):
    before = {path: path.read_bytes() for path in night.iterdir()}
    assert run("new", "chess", "--out", night, "--force", "--lang", "en") == 2
    assert "exists already" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in night.iterdir()}
    (empty := tmp_path / "season 1.5").mkdir()
    assert run("new", "chess", "--out", empty) == 0 and load_campaign(empty).roster
    assert sorted(path.name for path in tmp_path.iterdir()) == ["night", "season 1.5"]


def test_two_workbooks_of_tables_are_both_named(night, capsys):
    shutil.copy(night / "night.xlsx", night / "night - Copy.xlsx")
    with pytest.raises(CampaignError, match=r"night - Copy\.xlsx, night\.xlsx"):
        load_campaign(night)
    assert run("doctor", night) == 2 and "✗ night: " in capsys.readouterr().out


def test_a_backup_never_stands_in_for_the_workbook(night):
    run("new", night, "--out", night / "backup.xlsx")
    (night / "night.xlsx").write_bytes(b"")
    with pytest.raises(CampaignError, match=r"night\.xlsx: This is not an"):
        load_campaign(night)
    (night / "night.xlsx").unlink()
    with pytest.raises(CampaignError, match="only a backup"):
        load_campaign(night)


@pytest.mark.parametrize("title", ["log", "기록"])
def test_a_log_tab_is_refused_once_it_has_a_row(night, title):
    book = load_workbook(night / "night.xlsx")
    book.create_sheet(title).append(["id", "actor", "action"])
    book[title].append([1])
    book.save(night / "night.xlsx")
    assert rulings(night) == rulings(SAMPLES / "en" / "wizard")
    book[title].append([2, "", "tick"])
    book.save(night / "night.xlsx")
    with pytest.raises(CampaignError, match=f"{title}: This folder's log is log.csv"):
        load_campaign(night)


def test_a_table_in_both_the_workbook_and_a_file_is_refused(night):
    (night / "명단.csv").write_text("name\nAnn\n")
    with pytest.raises(CampaignError, match="has the roster table too"):
        load_campaign(night)


def test_a_workbook_is_not_read_beside_a_settings_file(night, tmp_path):
    folder = shutil.copytree(SAMPLES / "chess", tmp_path / "chess")
    shutil.copy(night / "night.xlsx", folder)
    assert rulings(folder) == rulings(SAMPLES / "chess")
    assert load_campaign(folder / "night.xlsx").system.key == "wizard"


def test_a_folder_that_only_holds_a_whole_workbook_means_that_workbook(tmp_path):
    shutil.copy(RELEASED / "format-2" / "custom-crews.xlsx", tmp_path)
    assert run("resolve", tmp_path, "--out", tmp_path / "results.xlsx") == 0
    assert [path.name for path in tmp_path.glob("*.json")] == ["custom-crews.xlsx.record.json"]


@pytest.mark.parametrize("book", ["format-1/gauge", "format-2/custom-hospital"])
def test_an_older_workbook_keeps_its_rulings_as_a_folder(book, tmp_path):
    old = shutil.copy(RELEASED / f"{book}.xlsx", tmp_path)
    run("resolve", old, "--out", tmp_path / "results.xlsx")
    assert run("new", old, "--out", tmp_path / "folder") == 0
    assert rulings(tmp_path / "folder") == rulings(old)


def test_cells_that_csv_has_no_form_for_keep_their_rulings(tmp_path):
    run("new", SAMPLES / "en" / "wizard", "--out", path := tmp_path / "book.xlsx")
    book = load_workbook(path)
    log = book["log"]
    log["G5"], log["B3"], log["A4"], log["I2"] = datetime(2026, 3, 4), datetime(2026, 3, 14, 22, 1), 4.5, "@all"
    book.save(path)
    write_folder(load_campaign(path), tmp_path / "folder")
    assert "bad_dice" in [code for _, code, *_ in rulings(path)]
    assert rulings(tmp_path / "folder") == rulings(path)
    assert ", @all" in (tmp_path / "folder" / "log.csv").read_text("utf-8-sig")
