import io

import openpyxl
import pytest
from playwright.sync_api import expect

from jeongsan import load_campaign
from jeongsan.desk.screens.rules import odds
from jeongsan.engine.schema.edits import plain_tables
from jeongsan.odds import background
from jeongsan.odds.background import OddsJob, OddsQuestion
from jeongsan.odds.duel import duel
from jeongsan.odds.simulation import SimulationOptions
from tests.support.campaigns import write_folder
from tests.support.editing import retype

ENGLISH = {"Accept-Language": "en"}
ROSTER = {"sides": [], "chance": "", "fights": "", "plain": False}
PATIENTLY = {"timeout": 30_000}


@pytest.fixture
def coins(tmp_path):
    """An attack fells half of the time, so whoever strikes first wins two duels in three."""
    return write_folder(
        tmp_path / "coins",
        settings="key,value\nsystem,custom\nlanguage,en\nformat,3\n",
        roster="name,faction,max_hp\nAnn,North,1\nCy,North,1\nBo,South,1\n",
        skills="name,effect,amount\nHit,damage,d2 - 1\n",
        log="id,actor,action\n",
    )


def test_a_duel_is_found_saved_and_outdated_and_a_long_raid_is_cancelled(coins, desk, url, new_page):
    desk.open(str(coins))
    page = new_page(locale="en-US")
    page.goto(f"{url}#rules/odds")
    expect(page.get_by_label("Strikes second")).to_have_value("Bo")
    page.get_by_role("button", name="Find the odds").click()
    expect(page.locator(".outcome b")).to_have_text(["66.7%", "33.3%", "0.0%"], **PATIENTLY)
    expect(page.locator(".notes")).to_contain_text("Everyone only makes plain attacks")
    expect(page.locator(".histogram").first.locator(".column").first).to_have_attribute("title", "1: 50.0%")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a workbook").click()
    assert saved.value.suggested_filename == "coins odds (organisers only).xlsx"
    book = openpyxl.load_workbook(io.BytesIO(saved.value.path().read_bytes()))
    assert book["Odds"]["B4"].value == pytest.approx(2 / 3)
    write_folder(coins, replies="command,text,weight\nDraw,Gold,1\nDraw,Dust,3\n")
    expect(page.get_by_text("The tables have changed since")).to_be_visible()

    page.get_by_role("button", name="Random tables").click()
    expect(page.locator("table:visible .chance b")).to_have_text(["25.0%", "75.0%"])

    page.get_by_role("button", name="Party or boss").click()
    page.get_by_role("group", name="The party").get_by_role("button", name="All of North").click()
    page.get_by_role("group", name="The boss").get_by_role("button", name="Bo").click()
    page.get_by_text("More options").click()
    page.get_by_label("Fights for each match").fill("200,000")
    page.get_by_role("button", name="Find the odds").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Fights for each match")).to_have_value("200,000")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Are your rules fair?")).to_be_visible()


def started(client, **asked):
    client.post("/api/rules/odds/start", json=ROSTER | asked)
    return client.application.extensions[odds.__name__].job


def finished(client, **asked):
    started(client, **asked).wait()
    return client.get("/api/rules/odds/job", headers=ENGLISH).json


def test_the_roster_is_ranked(coins, desk, client):
    retype(coins / "roster.csv", "Bo,South,1", "Bo,South,2")
    desk.open(str(coins))
    found = finished(client)["odds"]
    # To land two hits before taking one: 2/3 × 1/3 striking first, and 1/3 × 1/3 second. So Bo wins 5 in 6.
    rates = [(name, chance["value"]) for name, chance in found["tables"][0]["rows"]]
    assert rates == [("Bo", pytest.approx(5 / 6)), ("Ann", pytest.approx(1 / 3)), ("Cy", pytest.approx(1 / 3))]
    assert [cell and cell["text"] for cell in found["matrix"]["rows"][0]] == [None, "67%", "22%"]


def test_a_simulation_in_the_background_gives_what_it_does_here_and_names_no_option(coins, desk, client):
    write_folder(coins, skills="name,effect,amount\nHit,damage,d2 - 1\nSmash,damage,d4 - 1\n")
    desk.open(str(coins))
    found = finished(client, sides=[["Ann"], ["Bo"]], fights="40")["odds"]
    here = duel(load_campaign(coins), "Ann", "Bo", SimulationOptions(40)).odds
    wins = found["outcomes"][0]
    assert (wins["value"], tuple(wins["interval"])) == (here.first, here.interval(here.first))
    assert found["notes"][-1].endswith("95% confidence intervals; more fights narrow them.")


def test_cancelling_or_closing_the_campaign_ends_the_process(coins, desk, client):
    desk.open(str(coins))
    endless = {"sides": [["Ann", "Cy"], ["Bo"]], "fights": "10,000,000"}
    for stop in (lambda: client.post("/api/rules/odds/cancel"), desk.close):
        job = started(client, **endless)
        stop()
        job.wait()
        assert job.answer.say("en") == "The calculation was cancelled."


def test_sides_that_cannot_meet_are_told_why(coins, desk, client):
    desk.open(str(coins))
    assert finished(client, sides=[["Ann"], ["Ann"]])["message"].startswith("Ann is on both sides")


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"sides": [["Ann"], []]}, "each side"),
        ({"fights": "0"}, "1 to 10,000,000"),
        ({"fights": "9" * 5000}, "1 to 10,000,000"),
        ({"chance": "100"}, "1 to 99"),
    ],
)
def test_a_mistake_in_the_form_is_refused_at_once(coins, desk, client, asked, told):
    desk.open(str(coins))
    assert told in client.post("/api/rules/odds/start", json=ROSTER | asked, headers=ENGLISH).json["message"]
    assert client.get("/api/rules/odds/job").json == {"state": "none"}


def test_no_odds_are_found_of_tables_that_have_since_been_spoilt(coins, desk, client):
    desk.open(str(coins))
    retype(coins / "roster.csv", "Bo,South,1", "Bo,South,one")
    desk.campaign.refresh()
    assert "roster!C4" in client.post("/api/rules/odds/start", json=ROSTER).json["message"]


def test_a_process_that_dies_is_told_of(coins, monkeypatch):
    monkeypatch.setattr(background, "_COMMAND", [background._COMMAND[0], "-c", "pass"])
    job = OddsJob(OddsQuestion(plain_tables(load_campaign(coins))))
    job.wait()
    assert "stopped unexpectedly" in job.answer.say("en")
