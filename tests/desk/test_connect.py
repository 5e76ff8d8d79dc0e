"""The Connect screen and its jobs, against the stand-ins for Google and Mastodon."""

import time
from types import SimpleNamespace

import flask
import pytest
from playwright.sync_api import expect

from jeongsan import load_campaign
from jeongsan.cli import main
from jeongsan.desk.access.server import DeskServer
from jeongsan.desk.app import make_app
from jeongsan.desk.desk import Desk
from jeongsan.gsheets import set_up, signin
from jeongsan.gsheets.connection import Clock, Google
from tests.chat.room import WAR
from tests.chat.standin import TOKEN, Mastodon
from tests.gsheets.conftest import google, key_file, loopback_only, unknowns  # noqa: F401
from tests.gsheets.standin import SERVICE_ACCOUNT
from tests.support.campaigns import write_folder

EN = {"Accept-Language": "en"}


@pytest.fixture
def outside(desk, google, key_file, tmp_path, monkeypatch):  # noqa: F811
    """Google, Mastodon, a downloaded key and a small campaign. The desk goes by their clock."""
    monkeypatch.setattr("jeongsan.gsheets.connection.WALL_CLOCK", Clock(google.clock.now, google.clock.sleep))
    # The stand-in recalculates every row after every edit, so the sheets are kept short.
    monkeypatch.setattr("jeongsan.workbook.campaign.SPARE_LOG_ROWS", 12)
    monkeypatch.setattr("jeongsan.workbook.dropdowns._ROOM_TO_GROW", 2)
    monkeypatch.setattr("jeongsan.gsheets.set_up._SPARE_ROWS", 5)
    with Mastodon(google.clock) as mastodon:
        mastodon.sign_up("gm", "ann", "bo")
        folder = write_folder(tmp_path / "war", **WAR)
        yield SimpleNamespace(google=google, mastodon=mastodon, key=key_file, folder=folder)
    assert not mastodon.problems


@pytest.fixture(autouse=True)
def no_answer_holds_a_secret():
    def note(app, response):
        if response.is_json:
            answers.append(response.get_data(as_text=True))

    answers = []
    with flask.request_finished.connected_to(note):
        yield
    assert answers and [each for each in answers if TOKEN in each or "PRIVATE KEY" in each] == []


def until(condition):
    """Wait for a job's thread."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def states(desk):
    return [job.state for job in desk.jobs.all()]


def test_a_campaign_goes_into_a_sheet_which_is_checked_and_synced(outside, desk, url, new_page, tmp_path):
    desk.open(str(outside.folder))
    book, north = outside.google.create(shared=()), outside.google.create()
    page = new_page(locale="en")
    page.goto(url + "#connect")
    card, job = page.locator(".card.sheet"), page.locator(".job")
    card.locator("[type=file]").set_input_files(outside.folder / "roster.csv")
    expect(page.locator("#toasts")).to_contain_text("not a service account's key")
    card.locator("[type=file]").set_input_files(outside.key)
    card.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == SERVICE_ACCOUNT

    card.get_by_label("The Sheet's URL").fill(book.url + "#gid=0")
    card.get_by_role("button", name="Set up the Sheet").click()
    expect(card.get_by_role("alert")).to_contain_text(f"not shared with {SERVICE_ACCOUNT}")
    book.share(SERVICE_ACCOUNT, "writer")
    card.get_by_role("button", name="Set up the Sheet").click()
    card.get_by_text("Sheets for runners").click()
    assert desk.campaign.place == book.url and book.rows("roster")[1][0] == "Ann"

    card.get_by_label("Only North").fill(book.url)
    card.get_by_role("button", name="Save").click()
    expect(card.get_by_role("alert")).to_contain_text("given twice")
    card.get_by_label("Only North").fill(north.url)
    card.get_by_role("button", name="Save").click()
    book.type("log!J1", None)
    card.get_by_role("button", name="Check").click()
    expect(card.locator(".checks .bad")).to_contain_text("Rulings don't appear")
    card.get_by_role("button", name="Prepare the Sheet").click()
    expect(card.locator(".checks .good").last).to_contain_text("has its ruling column")

    book.type_row("log!C2", ["", "tick", "", "", "", "yes"])
    card.get_by_role("button", name="Start the sync").click()
    expect(job).to_contain_text("Running")
    expect(job.locator(".lines")).to_contain_text("Settled")
    assert "▶ score" in north.tabs()
    job.get_by_role("button", name="Stop").click()
    expect(job).to_have_count(0)
    assert desk.connections.of(book.url).job is None


def test_the_bot_is_set_up_checked_and_run_and_its_failure_is_seen_on_any_screen(outside, desk, url, new_page):
    desk.open(str(outside.folder))
    page, mastodon = new_page(locale="en"), outside.mastodon
    page.goto(url + "#connect")
    card, job = page.locator(".card.bot"), page.locator(".job")
    card.get_by_label("Server").fill(mastodon.url + "/@bot")
    card.get_by_label("Access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(card.get_by_role("alert")).to_contain_text("refuses the token")
    card.get_by_label("Access token").fill(f" {TOKEN} ")
    page.keyboard.press("Enter")
    expect(card.locator(".checks .good").first).to_contain_text("The token is that of @bot")
    expect(card.locator(".checks .bad")).to_contain_text("@cy")
    expect(card.get_by_label("Access token")).to_have_value("")

    card.get_by_role("button", name="Start the bot").click()
    expect(job).to_contain_text("Running")
    question = mastodon.say("ann", "[status]")
    desk.jobs.restart(desk.campaign.place)  # rather than wait for its next poll
    until(lambda: mastodon.replies(question))

    mastodon.account_trouble = "Your login is currently disabled"
    page.get_by_role("link", name="Start", exact=True).click()
    desk.jobs.restart(desk.campaign.place)
    expect(page.locator("#alerts")).to_contain_text("The bot's account is disabled")
    mastodon.account_trouble = ""
    page.get_by_role("button", name="See it in Connect").click()
    job.get_by_role("button", name="Start again").click()
    expect(job).to_contain_text("Running")
    assert len(mastodon.replies(question)) == 1
    assert TOKEN not in (desk.home / "desk.json").read_text()


def test_a_job_outlasts_its_campaign_being_open_and_comes_back_with_the_desk(outside, desk, client, open_sample):
    place, mastodon = desk.open(str(outside.folder)).place, outside.mastodon
    client.post("/api/connect/bot", json={"server": mastodon.url, "token": TOKEN})
    for _ in range(2):
        client.post("/api/connect/start/bot", json={})
    open_sample("custom-duel")
    until(lambda: states(desk) == ["running"])
    assert client.get("/api/connect/settings").json["server"] == ""
    desk.close()
    assert states(desk) == []

    later = Desk(desk.home)
    mastodon.fault = lambda method, path: "500"
    assert [each.name for each in later.jobs.resume()] == ["war"]
    until(lambda: states(later) == ["retrying"])
    make_app(later).test_client().post("/api/connect/stop", json={"place": place})
    later.close()
    assert Desk(desk.home).jobs.resume() == []


def test_a_token_is_never_sent_to_another_server(outside, desk, client):
    desk.open(str(outside.folder))
    client.post("/api/connect/bot", json={"server": outside.mastodon.url, "token": TOKEN})
    with Mastodon(outside.google.clock) as other:
        asked = []
        other.fault = lambda method, path: asked.append(path)
        assert client.post("/api/connect/bot", json={"server": other.url, "token": ""}).status_code == 400
        assert client.post("/api/connect/checks/mastodon", json={}).json["checks"][0]["passed"]
        assert asked == []
        client.post("/api/connect/bot", json={"server": other.url, "token": TOKEN})
    assert asked and len(list(desk.home.glob("token-*"))) == 1


def test_a_sheet_is_made_of_a_game_with_no_campaign_open_and_an_earlier_key_is_kept(outside, desk, client):
    earlier = signin.save_key(b"another program's", signin.SERVICE_ACCOUNT)
    assert "damaged" in client.get("/api/connect/settings", headers=EN).json["key"]["failure"]
    client.post("/api/connect/key", data=outside.key.read_bytes())
    assert {each.read_bytes() for each in earlier.parent.iterdir()} == {b"another program's", outside.key.read_bytes()}
    book = outside.google.create()
    client.post("/api/connect/sheet/new", json={"url": book.url, "game": "gauge", "language": "ko"})
    assert (desk.campaign.place, desk.campaign.problems) == (book.url, ()) and "기록" in book.tabs()


# An earlier release's my-sheet.txt.


@pytest.fixture
def double_click(monkeypatch, tmp_path):
    """Runs what the launcher does, until the jobs have had a turn, and gives the page's pulse."""

    def run(server):
        until(lambda: "starting" not in states(server._desk))
        pulses.append(make_app(server._desk).test_client().get("/api/pulse", headers=EN).json)
        server.close()
        serve(server)

    def double_click():
        assert main(["open", str(tmp_path / "my-sheet.txt"), "--no-browser"]) == 0
        return pulses.pop()

    pulses, serve = [], DeskServer.run
    monkeypatch.setattr(DeskServer, "run", run)
    return double_click


def test_yesterdays_bot_and_runners_sheets_run_at_todays_double_click(outside, double_click, tmp_path, capsys):
    signin.save_key(outside.key.read_bytes(), "service_account.json")
    signin.save_key(TOKEN.encode(), "mastodon-token.txt")
    book, public, north = (outside.google.create() for _ in range(3))
    set_up.set_up(Google(signin.sign_in(), print).open(book.url), load_campaign(outside.folder))
    stored = f"{book.url}#gid=0\r\n\r\n공개 {public.url}\r\nNorth  {north.url} \r\n마스토돈 {outside.mastodon.url}\r\n"
    (tmp_path / "my-sheet.txt").write_bytes(stored.encode("utf-8-sig"))

    pulse = double_click()
    assert pulse["campaign"]["place"] == book.url
    assert [(job["kind"], job["state"]) for job in pulse["jobs"]] == [("bot", "running")]
    assert "is now on the desk" in pulse["notices"][0]["text"] and "▶ score" in public.tabs()
    later = Desk(tmp_path / "jeongsan")
    assert later.connections.of(book.url).runners_sheets == [["", public.url], ["North", north.url]]

    question = outside.mastodon.say("ann", "[status]")
    assert "has been started again" in double_click()["notices"][0]["text"]
    assert len(outside.mastodon.replies(question)) == 1

    later.connections.change(book.url, job=None)  # as Stop does
    assert double_click()["jobs"] == []
    assert TOKEN not in "".join(capsys.readouterr())


def test_a_stored_sheet_that_cannot_run_says_why_on_the_page(double_click, tmp_path):
    stored, sheet = tmp_path / "my-sheet.txt", f"https://docs.google.com/spreadsheets/d/{'a' * 30}/edit"
    bad_lines = ("", "a sheet", f"{sheet}\n{sheet}", f"{sheet}\n\nNorth x", f"{sheet}\nmastodon {TOKEN}")
    for content in bad_lines:
        stored.write_text(content)
        pulse, last = double_click(), content.count("\n") + 1
        assert pulse["jobs"] == [] and pulse["notices"][0]["isBad"]
        assert f"Line {last} of {stored} can't be understood" in pulse["notices"][0]["text"]
    stored.write_text(f"{sheet}\n북부 진영 {sheet.replace('aaa', 'bbb')}", encoding="cp949")
    [job] = double_click()["jobs"]
    assert (job["kind"], job["state"]) == ("sync", "failed") and "no Google key" in job["failure"]
    assert Desk(tmp_path / "jeongsan").connections.of(sheet).runners_sheets[0][0] == "북부 진영"
