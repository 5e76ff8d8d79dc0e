import json
import re

import pytest
from playwright.sync_api import expect

from jeongsan.desk.screens.rules import checks
from jeongsan.desk.wording import DESK_LANGUAGES
from jeongsan.tables import upgrade
from tests.support.campaigns import write_folder
from tests.support.editing import retype

ENGLISH = {"Accept-Language": "en"}
A_COMMAND = re.compile(r"jeongsan [a-z]|--[a-z]")


@pytest.fixture
def duel(tmp_path):
    """Ann has hit Bo once, for 6."""
    return write_folder(
        tmp_path / "duel",
        settings="key,value\nsystem,custom\nlanguage,en\nformat,3\nturns,sides\nstats,atk\n",
        roster="name,faction,max_hp,atk\nAnn,North,20,6\nBo,South,20,4\n",
        skills="name,effect,amount\nHit,damage,atk\n",
        log='id,actor,action,target\n1,,battle,"Ann, Bo"\n2,Ann,Hit,Bo\n',
    )


def hp_of_bo(desk):
    with desk.campaign.settled() as result:
        return result.game.characters["Bo"].hp


def test_an_earlier_saves_rows_are_not_counted_beside_a_save_with_problems(duel, desk, client):
    desk.open(str(duel))
    assert {"name": "roster", "rows": 2} in client.get("/api/rules/checks").json["contents"]["tables"]
    retype(duel / "roster.csv", "North,20,6", "North,20,six")
    desk.campaign.refresh()
    assert client.get("/api/rules/checks").json["contents"]["tables"] == []


def test_each_save_is_checked_and_a_typo_is_backdated_and_undone(duel, desk, url, new_page, monkeypatch):
    opened = []
    monkeypatch.setattr(checks, "open_in_system", opened.append)
    retype(duel / "roster.csv", "North,20,6", "North,20,six")
    desk.open(str(duel))
    page = new_page(locale="en-US")
    page.goto(f"{url}#people")
    page.locator("main").get_by_role("link", name="See the problems").click()
    expect(page.get_by_role("heading", name="Problems to mend: 1")).to_be_visible()
    expect(page.locator(".findings li")).to_contain_text(["roster · cell D2"])
    page.get_by_role("button", name="Open the folder").click()
    expect(page.locator("#toasts")).to_contain_text("Opening it")
    assert opened == [duel]

    retype(duel / "roster.csv", "six", "6")
    expect(page.get_by_role("heading", name="All is well")).to_be_visible()
    expect(page.get_by_text("No edits yet")).to_be_visible()
    retype(duel / "roster.csv", "North,20,6", "North,20,9")
    expect(page.locator(".edits li")).to_contain_text(["Ann, atk: 6 → 9"])
    expect(page.get_by_role("heading", name="All is well")).to_be_visible()

    page.get_by_role("button", name="Backdate…").click()
    expect(page.locator("dialog mark")).to_contain_text(["HP 20 → 14", "HP 20 → 11"])
    assert hp_of_bo(desk) == 14
    page.get_by_role("button", name="Backdate", exact=True).click()
    expect(page.locator(".edits .badge")).to_contain_text("Backdated")
    assert hp_of_bo(desk) == 11

    page.locator(".edits input").check()
    page.get_by_role("button", name="Ticked (1): Undo…").click()
    page.get_by_role("button", name="Undo the backdating").click()
    expect(page.locator(".edits li")).to_contain_text(["after row 3"])
    assert hp_of_bo(desk) == 14
    retype(duel / "roster.csv", "South,20,4", "South,20,5")
    page.get_by_role("button", name="Tick this page").click()
    expect(page.get_by_role("button", name="Ticked (2): Backdate…")).to_be_visible()

    (duel / "jeongsan.record.json").write_text("{broken")
    page.get_by_role("button", name="Put the record back").click()
    expect(page.get_by_role("heading", name="All is well")).to_be_visible()
    assert hp_of_bo(desk) == 14

    (duel / "jeongsan.record.json").write_text("{broken")
    page.get_by_role("button", name="Start the record afresh…").click()
    page.get_by_role("button", name="Start afresh").click()
    expect(page.get_by_text("No edits yet")).to_be_visible()
    assert hp_of_bo(desk) == 11

    page.get_by_role("link", name="Try a fight").press("Enter")
    expect(page.get_by_text("Who fights?")).to_be_visible()
    expect(page.get_by_role("link", name="Try a fight")).to_be_focused()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_record_that_was_damaged_before_opening_has_a_way_out_and_no_command(duel, desk, client, language):
    (duel / "jeongsan.record.json").write_text("{broken")
    desk.open(str(duel))
    answer = client.get("/api/rules/checks", headers={"Accept-Language": language}).json
    assert (answer["isRecordUnusable"], answer["canPutRecordBack"], answer["contents"]) == (True, False, None)
    assert not A_COMMAND.search(answer["problems"]["first"][0]["text"])

    client.post("/api/rules/start-afresh", json={})
    assert client.get("/api/rules/checks").json["problems"]["count"] == 0
    assert hp_of_bo(desk) == 14


@pytest.mark.parametrize("language", ["en", "ko"])
def test_an_older_formats_warning_names_no_command(duel, desk, client, language):
    retype(duel / "settings.csv", "format,3", "format,2")
    retype(duel / "skills.csv", "damage,atk", "damage,atk * (15 / 100)")
    desk.open(str(duel))
    warnings = client.get("/api/rules/checks", headers={"Accept-Language": language}).json["warnings"]["first"]
    assert upgrade.HOW_TO_COPY.say(DESK_LANGUAGES[language]) in warnings[0]["text"]
    assert not A_COMMAND.search(json.dumps(warnings))


def test_a_secret_settings_edit_is_listed_without_its_values(duel, desk, client):
    retype(duel / "settings.csv", "stats,atk\n", "stats,atk\nseed,first-secret\n")
    desk.open(str(duel))
    retype(duel / "settings.csv", "first-secret", "second-secret")
    desk.campaign.refresh()
    (edit,) = client.get("/api/rules/edits?page=9", headers=ENGLISH).json["listed"]
    assert edit["what"] == "settings, seed: changed"
