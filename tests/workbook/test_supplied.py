"""A campaign workbook has every tab and column that a game may need, and those left empty change nothing."""

from dataclasses import replace

import pytest
from openpyxl import load_workbook

from jeongsan import CampaignError, load_campaign, resolve, write_campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Word
from jeongsan.sheet import MOST_TIP_LENGTH, column_letter
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import template
from jeongsan.wording import LANGUAGES, Term, Text
from jeongsan.workbook.campaign import campaign_sheets
from jeongsan.workbook.purposes import OTHERS
from jeongsan.workbook.supplied import supplied_tables
from tests.support.campaigns import campaign_of, settle

CUSTOM = "key,value\nsystem,custom\nlanguage,en\n"


def headers(tab):
    return [cell.value for cell in tab[1]]


def folded(tab):
    runs = [each for each in tab.column_dimensions.values() if each.hidden and each.outlineLevel]
    return {tab.cell(1, number).value for each in runs for number in range(each.min, each.max + 1)}


def type_in(tab, row, **cells):
    for header, value in cells.items():
        tab.cell(row, headers(tab).index(header) + 1, value)


def written(campaign, path):
    write_campaign(campaign, path)
    return load_workbook(path)


@pytest.mark.parametrize("system", ["custom", "wizard", "sentinel"])
def test_the_columns_are_there_and_the_empty_ones_change_nothing(system, tmp_path):
    campaign = template(system, "en")
    book = written(campaign, path := tmp_path / "new.xlsx")
    assert {"roster", "skills", "items", "map"} <= set(book.sheetnames)
    for tab in (book["skills"], book["items"]):
        assert {"requires", "changes", "when"} <= set(headers(tab)) - folded(tab)
        assert {"prefers", "usable", "like"} <= folded(tab)
        assert tab.freeze_panes == "B2" and not tab.sheet_properties.outlinePr.summaryRight
    copy = load_campaign(path, own_tabs=True)
    assert resolve(copy).to_json() == resolve(campaign).to_json()
    assert (copy.system.parts, copy.system.verbs) == (campaign.system.parts, campaign.system.verbs)
    again = written(copy, tmp_path / "again.xlsx")
    assert [(tab.title, headers(tab)) for tab in again] == [(tab.title, headers(tab)) for tab in book]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", NAMES.options)
def test_every_header_has_help_that_fits(system, language):
    campaign = template(system, language)
    sheets = {sheet.name: sheet for sheet in campaign_sheets(campaign)}
    for key, table in supplied_tables(campaign).items():
        tips = [check.tip for check in sheets[key.say(language)].checks if check.area.bottom == 1]
        assert len(tips) == len(table.columns)
        assert all(0 < len(tip) <= MOST_TIP_LENGTH for tip in tips), max(tips, key=len)


def test_a_game_with_a_shop_and_a_map_is_typed_into_what_is_supplied(tmp_path):
    book = written(template("custom", "en"), path := tmp_path / "new.xlsx")
    next(row for row in book["settings"].rows if row[0].value == "purse")[1].value = "personal"
    type_in(book["map"], 2, zone="Inn", links="Road")
    type_in(book["map"], 3, zone="Road")
    type_in(book["items"], 2, name="Potion", effect="heal", amount="max_hp * 25%", price=20, stock=3)
    type_in(book["roster"], 2, hp=10, zone="Inn", money=50, items="Potion")
    for row, action in enumerate(["[buy/Potion]", "[Potion]", "[move/Road]"], 2):
        type_in(book["log"], row, actor="Sky", action=action, ready="yes")
    book.save(path)
    result = resolve(load_campaign(path)).to_json()
    sky = result["characters"]["Sky"]
    assert (sky["hp"], sky["money"], sky["items"], sky["zone"]) == (25, 30, {"Potion": 1}, "Road")
    assert result["warnings"] == []


def test_a_column_in_use_is_never_folded_and_one_that_waits_is_copied_once(tmp_path):
    skills = "name,effect,amount,prefers,area\nHit,damage,1,target.hp,no"
    book = written(campaign_of(settings=CUSTOM, roster="name,money\nAnn,5", skills=skills), tmp_path / "new.xlsx")
    assert "prefers" not in folded(book["skills"]) and "area" in folded(book["skills"])
    roster = book["roster"]
    assert headers(roster).count("money") == 1 and "money" not in folded(roster)
    assert roster[f"{column_letter(headers(roster).index('money') + 1)}2"].value == 5


def test_a_stat_keeps_its_name_from_a_supplied_column(tmp_path):
    campaign = campaign_of(settings=CUSTOM + "stats,돈", roster="name,돈\nAnn,5")
    assert "money" not in headers(written(campaign, path := tmp_path / "new.xlsx")["roster"])
    assert load_campaign(path).roster[0]["돈"] == 5


def test_a_new_optional_column_needs_no_purpose_to_be_supplied():
    campaign, new = template("chess"), Field(Term("motto"), Word(), Text("", ""), optional=True)
    tables = {**campaign.system.tables, terms.ROSTER: (*campaign.system.tables[terms.ROSTER], new)}
    columns = supplied_tables(replace(campaign, system=replace(campaign.system, tables=tables)))[terms.ROSTER].columns
    assert (new, OTHERS) in [column[:2] for column in columns]


def test_a_supplied_setting_may_be_typed_again_below_but_not_given_twice():
    assert (
        campaign_of(settings=CUSTOM + "purse,\npurse,faction\npurse,", roster="name\nAnn").settings["purse"]
        == "faction"
    )
    with pytest.raises(CampaignError, match="also set in settings!A5"):
        campaign_of(settings=CUSTOM + "purse,\npurse,faction\npurse,personal", roster="name\nAnn")


def test_a_column_or_tab_may_be_added_beside_a_supplied_one_that_is_empty():
    tables = {"settings": CUSTOM, "roster": "name\nAnn", "map": "zone", "지도": "zone\nInn"}
    campaign = campaign_of(**tables, skills="name,effect,amount,daily,daily\nHit,damage,1,,2")
    assert (campaign.skills[0]["daily"], campaign.map[0]["zone"], campaign.warnings) == (2, "Inn", [])
    with pytest.raises(CampaignError, match="also in skills!D1"):
        campaign_of(**tables, skills="name,effect,amount,daily,daily\nHit,damage,1,1,2")


def test_a_column_that_waits_for_a_setting_says_so():
    [warning] = campaign_of(settings=CUSTOM, roster="name\nAnn", items="name,stock\nRope,3").warnings
    assert "needs the setting 'purse'" in warning.say("en")


@pytest.mark.parametrize(("format", "code"), [(2, None), (3, "unknown_field")])
def test_only_in_an_older_campaign_does_a_header_alone_open_the_shop(format, code):
    log = "id,action,target,value\n1,adjust,Ann,money +5"
    result = settle(
        settings=f"key,value\nsystem,sentinel\nformat,{format}", roster="name\nAnn", items="name,price", log=log
    )
    assert result["rows"]["1"]["code"] == code
