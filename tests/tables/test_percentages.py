"""A cell typed as 15% is 15, though a spreadsheet stores 0.15."""

import pytest

from jeongsan import CampaignError, load_campaign, resolve, write_campaign
from jeongsan.excel import js_report
from tests.excel import windows
from tests.support.campaigns import write_folder
from tests.tables.test_peoples_files import saved, workbook

SETTINGS = [["key", "value"], ["system", "gauge"], ["language", "en"]]
GAUGE = {"settings": "key,value\nsystem,gauge\nlanguage,en", "roster": "name,faction,critical,hp\nA,party,,\nB,enemy,,"}


def typed(tables, tmp_path, number_format="0%", **cells):
    """A workbook with these numbers in that format. A cell is given as roster_C2."""
    book = workbook(tables)
    for place, value in cells.items():
        tab, address = place.split("_")
        book[tab][address], book[tab][address].number_format = value, number_format
    return saved(book, tmp_path)


@pytest.mark.parametrize("number_format", ["0%", "0.00%", "0.0%;[Red]-0.0%"])
def test_a_workbook_and_its_copy_read_as_a_csv_does(number_format, tmp_path):
    path = typed(GAUGE, tmp_path, number_format, roster_C2=1, roster_C3=0.07, roster_D2=0)
    write_campaign(load_campaign(path), copy := tmp_path / "copy.xlsx")
    folder = write_folder(
        tmp_path / "csv", **GAUGE | {"roster": "name,faction,critical,hp\nA,party,100%,0\nB,enemy,7%,"}
    )
    for each in (path, copy, folder):
        roster = load_campaign(each).roster
        assert (roster[0]["critical"], roster[1]["critical"], roster[0]["hp"]) == (100, 7, 0)


@pytest.mark.parametrize("number_format", ['0"%"', r"0\%"])
def test_a_per_cent_sign_that_is_only_a_label_changes_nothing(number_format, tmp_path):
    assert load_campaign(typed(GAUGE, tmp_path, number_format, roster_C2=15)).roster[0]["critical"] == 15


def test_a_percentage_where_none_belongs_is_named(tmp_path):
    with pytest.raises(CampaignError, match=r"roster!D2: '100%' is not a whole number\. This is no percentage"):
        load_campaign(typed(GAUGE, tmp_path, roster_D2=1))


def test_format_1_reads_such_a_percentage_as_it_always_did(tmp_path):
    campaign = load_campaign(typed(GAUGE | {"settings": GAUGE["settings"] + "\nformat,1"}, tmp_path, roster_D2=1))
    assert campaign.roster[0]["hp"] == 1
    assert campaign.warnings[1].say("en").startswith("roster!D2: 100% is read as 1,")


def test_the_dice_of_a_seed_or_an_id_shown_as_a_percentage_stay_as_they_were(tmp_path):
    tables = {
        "settings": "key,value\nsystem,custom\nseed,7\nformat,1",
        "roster": "name\nA\nB",
        "skills": "name,effect,amount,success\nHit,damage,d1000000,1",
        "log": 'id,actor,action,target\n1,,battle,"A, B"\n2,A,Hit,B',
    }
    plain = resolve(load_campaign(typed(tables, tmp_path))).to_json()["rows"][1]
    shown = resolve(load_campaign(typed(tables, tmp_path, settings_B3=7, log_A3=2, skills_D2=1))).to_json()["rows"][1]
    assert shown == plain and len(plain["dice"]) == 1


def test_the_excel_functions_ask_for_the_formats_in_few_calls():
    roster = windows.cells([["name", "critical", "faction"], *([f"C{n}", 1, "party"] for n in range(64))])
    roster.Worksheet.formats[40, 2] = "0%"
    arguments = windows.cells(SETTINGS), roster, windows.cells([["action"]])
    assert windows.table("js_report", "warnings", *arguments)[1:] == []
    assert roster.Worksheet.formats_asked <= 13  # the whole, and then both halves six times
    roster.Worksheet.rows[0] = ("name", "hp", "faction")
    [[where, what]] = windows.table("js_report", "warnings", *arguments)[1:]
    assert (where, what[:6]) == ("roster!B40", "'100%'")


@pytest.mark.parametrize(("value", "words"), [(1.0, "This is read as 1%. If you typed 100%"), (0.15, "you typed 15%")])
def test_values_without_their_formats_get_a_message_that_names_the_cause(value, words):
    roster = [["name", "critical", "faction"], ["A", value, "party"]]
    [[where, what]] = js_report("warnings", SETTINGS, roster, [["action"]])[1:]
    assert where == "roster!B2" and words in what


@pytest.mark.parametrize(
    ("typed", "advice"), [("7.5", "Write 7 or 8."), ("1.5", "Write 1 or 2."), ("0.5", "typed 50%")]
)
def test_a_decimal_is_taken_for_a_percentage_only_if_it_could_well_be_one(typed, advice, tmp_path):
    settings = "key,value\nsystem,custom\nlanguage,en\ncounters,atk\n"
    with pytest.raises(CampaignError, match=advice):
        load_campaign(write_folder(tmp_path, settings=settings, roster=f"name,atk\nAnn,{typed}\n"))


@pytest.mark.parametrize("stats", ["crit", "crit 0~100"])
def test_a_stat_under_one_that_came_without_its_format_is_questioned(stats):
    settings = [["key", "value"], ["system", "custom"], ["language", "en"], ["stats", stats]]
    said = js_report("warnings", settings, [["name", "crit"], ["A", 0.15]], [["action"]])
    assert "roster!B2" in str(said) and "you typed 15%" in str(said)
