"""Making a campaign of a spreadsheet, and reading one by its URL."""

import json

import openpyxl
import pytest

from jeongsan import load_campaign, resolve
from jeongsan.tables.bundled import SAMPLES, samples
from tests.support.campaigns import write_folder

from .desk import DUEL, assert_shows, beside, changes, peoples_tabs, play, under_both_readings
from .standin import SERVICE_ACCOUNT, USER
from .standin.model import Box


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
@pytest.mark.slow
def test_every_sample_settles_in_a_sheet_as_it_does_in_files(desk, sample):
    book, public = desk.set_up(sample, locale="ko_KR"), desk.google.create()
    campaign = load_campaign(sample)
    desk.sync(book, "--public", public.url)
    assert not desk.google.writes(book)
    assert_shows(book, campaign)
    assert json.loads(desk.ok("resolve", book.url, "--json").out) == resolve(campaign).to_json()
    assert public.tabs()[0] == "▶ 요약"


def test_an_enemy_stays_an_npc_though_an_untouched_checkbox_would_say_no(desk):
    result = json.loads(desk.ok("resolve", desk.set_up(SAMPLES / "en" / "gauge").url, "--json").out)
    told = [each["text"] for row in result["rows"] for each in row["messages"] if "Monk" in each["to"]]
    assert any("HP ? → ?" in text for text in told)


@under_both_readings
def test_a_template_has_the_workbooks_dropdowns_checkboxes_and_formats(desk):
    book = desk.set_up("sentinel", "--lang", "en")
    visible = [title for title in book.tabs() if not book.tab(title).properties.get("hidden")]
    assert visible[:9] == ["how-to", "▶ sync", "settings", "roster", "map", "skills", "items", "replies", "log"]
    last = book.tab("log").grid.bottom
    for row in (2, last):
        assert book.cell(f"log!H{row}")["dataValidation"]["condition"]["type"] == "BOOLEAN"
        assert book.cell(f"log!C{row}")["dataValidation"]["condition"]["type"] == "ONE_OF_RANGE"
        book.type(f"log!G{row}", "3-4")
        assert book.entered(f"log!G{row}") == [["3-4"]]
    assert "8 20" in book.cell("log!G1")["note"]
    assert book.tab("log").properties["gridProperties"]["frozenRowCount"] == 1
    for title in book.tabs():
        locked = title.startswith("▶") and title != "▶ lists"
        editors = [item["editors"]["users"] for item in book.tab(title).protected]
        assert editors == ([sorted([USER, SERVICE_ACCOUNT])] if locked else [])


@pytest.mark.parametrize("locale", ["pt_BR", "es_MX"])
def test_formulas_suit_the_locale(desk, tmp_path, locale):
    book = desk.set_up(write_folder(tmp_path / "duel", **DUEL), locale=locale)
    assert "Ann" in beside(book, 2)
    assert book.sees("'▶ lists'!B1") == "Ann"


@pytest.mark.parametrize(("title", "content"), [("log", "mine"), ("기록", "mine"), ("Roster", '=""'), ("▶ score", 3)])
def test_a_tab_that_holds_anything_is_never_replaced(desk, title, content):
    book = desk.google.create()
    book.add_tab(title)
    book.type(f"'{title}'!Z900", content)
    run = desk.run("new", "sentinel", "--lang", "en", "--out", book.url, "--force")
    assert run.status == 2
    assert f"never replaced: {title}." in run.err
    assert not desk.google.writes(book)


def test_what_is_typed_during_set_up_is_kept(desk):
    book = desk.google.create()
    book.add_tab("log")
    desk.google.before_write(lambda: book.type("log!A1", "just in time"))
    desk.ok("new", "sentinel", "--lang", "en", "--out", book.url)
    assert book.rows("log (1)") == [["just in time"]]
    assert book.sees("log!J1") == "ruling"


@under_both_readings
def test_set_up_survives_lost_replies(desk, tmp_path):
    book = desk.google.create()
    desk.google.faults.next("lost_reply", times=2, on="write")
    desk.ok("new", folder := write_folder(tmp_path / "duel", **DUEL), "--out", book.url)
    assert_shows(book, load_campaign(folder))


@under_both_readings
def test_a_converted_workbook_gains_one_cell_and_its_own_tabs(desk, tmp_path):
    desk.ok("new", SAMPLES / "sentinel", "--out", tmp_path / "night.xlsx")
    book = desk.google.convert(tmp_path / "night.xlsx", locale="de_DE")
    book.type("기록!J30", "a column of mine, with no header")
    before = {title: book.entered(title) for title in peoples_tabs(book)}
    assert "jeongsan prepare" in desk.sync(book).out
    desk.ok("prepare", book.url)
    assert_shows(book, load_campaign(SAMPLES / "sentinel"))
    desk.forget()
    desk.ok("prepare", book.url)
    assert not desk.google.writes(book)
    book.type("기록!K1", None)
    assert {title: book.entered(title) for title in before} == before


@under_both_readings
def test_prepare_leaves_a_ruling_column_of_somebodys_own_and_restores_a_deleted_one(desk, book):
    book.type("log!J1", "ruling")
    assert "log!J1 is called 'ruling' already" in desk.run("prepare", book.url).err
    book.type("log!J1", None)
    desk.ok("prepare", book.url)
    assert "Ann" in beside(book, 2)


def test_a_url_is_a_campaign_to_every_command_and_new_makes_a_backup(desk, book, tmp_path):
    play(book, 3, "Ann", "attack")
    book.type("Sheet1!B2", "our notes")
    for command in ("new", "calculator", "publish", "resolve"):
        desk.ok(command, book.url + "?gid=5#gid=5", "--out", tmp_path / f"{command}.xlsx")
    backup = load_campaign(tmp_path / "new.xlsx", own_tabs=True)
    assert resolve(backup).to_json() == json.loads(desk.ok("resolve", book.url, "--json").out)
    assert [row.action for row in backup.log] == ["battle", "attack"]
    assert backup.own_tabs["Sheet1"][1][1] == "our notes"
    (write,) = desk.google.writes(book)  # `publish` gave the new row's ruling
    assert write.sheet_ids == {book.sheet_id("▶ record"), book.sheet_id("▶ version")}


def test_a_backup_leaves_out_the_spare_rows(desk, book, tmp_path):
    desk.ok("new", book.url, "--out", tmp_path / "backup.xlsx")
    desk.ok("new", write_folder(tmp_path / "same", **DUEL), "--out", tmp_path / "direct.xlsx")
    backup, direct = (openpyxl.load_workbook(tmp_path / name) for name in ("backup.xlsx", "direct.xlsx"))
    assert [tab.max_row for tab in backup if tab.title in direct] == [tab.max_row for tab in direct]


def test_odds_takes_a_url(desk, book, tmp_path):
    folder = write_folder(tmp_path / "same", **DUEL)
    duel = ("Ann", "Bob", "--simulate", "--fights", 20, "--json")
    by_url, by_folder = (json.loads(desk.ok("odds", each, *duel).out) for each in (book.url, folder))
    assert by_url == by_folder
    assert not desk.google.writes(book)


def test_a_cell_that_became_a_date_is_never_read_as_its_serial_number(desk, book):
    column = "ABCDEFGHIJKL"[book.rows("roster")[0].index("hp")]
    book.type(f"roster!{column}2", "10/20")
    run = desk.run("resolve", book.url)
    assert run.status == 2
    assert f"roster!{column}2: '10/20' is not a whole number" in run.err


@under_both_readings
def test_merged_cells_and_errors_are_read_as_in_a_workbook(desk, book):
    roster = book.tab("roster")
    roster.merges.append(roster.range(Box(2, 1, 4, 2)))
    book.type("roster!B4", None)
    play(book, 3, "Ann", "attack", target="=1/0")
    result = json.loads(desk.ok("resolve", book.url, "--json").out)
    assert result["characters"]["Bob"]["faction"] == "South"
    assert result["rows"][1]["code"] == "bad_cell"
    assert "#DIV/0!" in result["rows"][1]["text"]


def test_a_wording_tab_is_synced_and_carried_into_a_new_season(desk, tmp_path):
    night = write_folder(
        tmp_path / "night",
        settings="key,value\nsystem,wizard\nformat,2\nlanguage,en\nseed,old",
        roster="name,faction\nAnn,North\nBo,South",
        log='id,actor,action,target,dice\n1,,battle,"Ann, Bo",\n2,Ann,attack,Bo,5',
    )
    book = desk.set_up(night, "--wording")
    cell = f"wording!C{[key for key, *_ in book.rows('wording')].index('wizard.attacks') + 1}"
    book.type(cell, "{name} lunges at {targets}!")
    desk.sync(book)
    assert beside(book, 3).startswith("Ann lunges at Bo!")
    assert changes(book) == []

    season = desk.set_up(book.url, "--season")
    assert season.rows("wording") == book.rows("wording")
    assert season.rows("log")[0] == book.rows("log")[0]
    assert json.loads(desk.ok("resolve", season.url, "--json").out)["rows"] == []
    assert next(value for key, value, *_ in season.rows("settings") if key == "seed").startswith("js-")


@under_both_readings
def test_own_rules_get_folded_columns_and_tabs_whose_unticked_boxes_change_nothing(desk):
    book = desk.set_up("custom", "--lang", "en")
    skills, [header] = book.tab("skills"), book.entered("skills!1:1")
    hidden = {header[index] for (_, index), column in skills.dimensions.items() if column.get("hiddenByUser")}
    assert {"prefers", "stacks"} <= hidden and not {"changes", "cooldown"} & hidden
    assert skills.groups and all(group["collapsed"] for group in skills.groups)
    assert skills.frozen == (1, 1) and "target.aggro" in skills.cells[0, header.index("prefers")]["note"]
    assert "items" in book.tabs()
    result = json.loads(desk.ok("resolve", book.url, "--json").out)
    assert result["warnings"] == [] and "items" not in result["characters"]["Sky"]
