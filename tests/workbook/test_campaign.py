import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, resolve, write_campaign
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import samples, template
from jeongsan.wording import LANGUAGES
from tests.support.campaigns import campaign_of, write_folder


def state(campaign):
    result = resolve(campaign).to_json()
    rows = [(row["id"], row["status"], row["code"], row["dice"]) for row in result["rows"]]
    return rows, result["characters"], result["zones"], result["due"], result["warnings"]


@pytest.mark.parametrize("sample", samples(), ids=lambda path: path.name)
@pytest.mark.slow
def test_a_sample_is_the_same_campaign_in_a_workbook_of_either_language(sample, tmp_path):
    campaign = load_campaign(sample)
    write_campaign(campaign, tmp_path / "same.xlsx")
    assert resolve(load_campaign(tmp_path / "same.xlsx")).to_json() == resolve(campaign).to_json()
    write_campaign(campaign, tmp_path / "english.xlsx", language="en")
    assert state(load_campaign(tmp_path / "english.xlsx")) == state(campaign)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", NAMES.options)
def test_a_new_workbook_writes_out_every_setting_and_is_ready_to_type_in(system, language, tmp_path):
    campaign = template(system, language)
    write_campaign(campaign, path := tmp_path / "new.xlsx")
    copy, book = load_campaign(path), load_workbook(path)
    assert (copy.language, copy.warnings, copy.log) == (language, [], [])
    assert copy.settings["seed"] == campaign.settings["seed"] != template(system, language).settings["seed"]
    assert all("!" in copy.settings.where(field.key) for field in campaign.system.settings if not field.optional)
    log = book[{"ko": "기록", "en": "log"}[language]]
    assert (log["A2"].value, log["A501"].value, log["G2"].number_format, log.freeze_panes) == ("1", "500", "@", "B2")
    dropdowns = {str(check.sqref)[0] for check in log.data_validations.dataValidation if check.type == "list"}
    assert dropdowns == {"C", "D", "E", "H"}


def test_the_dropdowns_list_verbs_then_skills_and_characters_then_zones(tmp_path):
    tables = {"roster": "name\nAnn\n=Bo", "map": "zone\n007", "skills": "name\nBolt"}
    write_campaign(
        campaign_of(settings="key,value\nsystem,sentinel", **tables), path := tmp_path / "new.xlsx", language="en"
    )
    actions, targets = (
        [c for c in column if c] for column in zip(*load_workbook(path, data_only=True)["▶ lists"].values, strict=True)
    )
    assert (actions[0], actions[-2:], targets) == ("attack", ["duel", "Bolt"], ["Ann", "=Bo", "007"])


def test_a_copy_keeps_the_organisers_own_columns_and_tabs_and_ticks_a_log_that_had_no_ready(tmp_path):
    folder = write_folder(
        tmp_path / "campaign",
        settings="key,value,why\nsystem,sentinel,\nlanguage,en,\nalone_cost,5,voted on",
        roster="twitter,name,설명\n@ann,Ann,tall",
        log="id,actor,action,link\n7,Ann,pass,=dm",
        plans="boss,at midnight",
    )
    write_campaign(load_campaign(folder, own_tabs=True), path := tmp_path / "copy.xlsx")
    book = load_workbook(path, data_only=True)
    kept = {cell for tab in book for row in tab.values for cell in row}
    assert kept >= {"tall", "twitter", "@ann", "link", "=dm", "why", "voted on", "at midnight"}
    assert book["log"]["A3"].value == "8"
    assert [ruling.status for ruling in resolve(load_campaign(path)).rulings] == ["ok"]
