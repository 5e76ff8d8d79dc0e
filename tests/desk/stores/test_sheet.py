"""A Google Sheet on the desk, beside `sync` and through Google's failures."""

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.desk.app import make_app
from jeongsan.desk.desk import Desk
from jeongsan.gsheets import connection
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.signin import sign_in
from jeongsan.wording import Complaint
from tests.gsheets.desk import beside

from .organiser import TABLES


@pytest.fixture
def staff(sheet, sit_at):
    sheet.make(**TABLES)
    return sit_at(sheet.campaign)


def test_a_page_asks_google_nothing_and_the_background_keeps_to_its_share(sheet, staff, google):
    sheet.type_row("1", "", "Ann", "[give/Bo/5]", "", "", "", "yes")
    staff.clock.sleep(60)
    google.calls.clear()
    staff.campaign.refresh()
    assert not google.calls and staff.money()["Bo"] == 100
    for _ in range(120):
        staff.clock.sleep(1)
        staff.campaign.keep_up()
    assert staff.money()["Bo"] == 105
    assert len(google.calls) <= 2 * 15 + 3  # reads, a new token, and the record's write


def test_sync_shows_the_desks_rows_and_staff_keep_what_they_are_typing(sheet, staff):
    job = Job(connection.Google(sign_in(), print).open(sheet.campaign), (), print)
    sheet.type_row("1", "", "Cy", "[give/Bo/")
    for amount in (1, 2):
        ruling = staff.send("Ann", f"[give/Bo/{amount}]")
        assert job.poll()
        assert beside(sheet.book, ruling["row"]).startswith(ruling["text"])
    assert sheet.actions() == ["[give/Bo/1]", "[give/Bo/2]", "[give/Bo/"]


def test_a_write_that_another_job_overtakes_is_planned_again(sheet, staff, sit_at, monkeypatch):
    staff.send("Ann", "[give/Bo/1]")
    staff.send("Ann", "[give/Bo/2]")
    other, send = sit_at(sheet.campaign), connection.Spreadsheet.send

    def after_the_other(spreadsheet, requests):
        monkeypatch.setattr(connection.Spreadsheet, "send", send)
        other.do("insert", 2, actor="Cy", action="[status]")
        send(spreadsheet, requests)

    monkeypatch.setattr(connection.Spreadsheet, "send", after_the_other)
    assert staff.do("delete", 3) == 4
    assert sheet.actions() == ["[status]", "[give/Bo/1]"]


def test_an_outage_keeps_the_last_result_and_times_nobody_out(sheet, staff, google):
    staff.fight()
    google.faults.next("503", times=1000)
    staff.wait(400)
    assert "Google answered with an error (503)" in staff.problem() and staff.actions() == ["battle"]
    with pytest.raises(Complaint, match=r"Nothing was changed\. Google"):
        staff.send("Cy", "[status]")
    google.faults.clear()
    assert (staff.problem(), staff.timers.status().state, sheet.actions()) == ("", "overdue", ["battle"])


def test_each_row_is_added_once_whatever_google_does(sheet, staff, google):
    google.faults.randomly(7, one_in=4, kinds=["429", "500", "html_200", "drop", "lost_reply"])
    failures = 0
    for amount in range(1, 7):
        change = staff.change("add", actor="Ann", action=f"[give/Bo/{amount}]")
        while True:
            try:
                staff.clock.sleep(20)
                assert staff.campaign.change_log(change) == amount + 1
                break
            except Complaint:
                failures += 1
    google.faults.clear()
    assert failures > 5 and staff.money()["Bo"] == sheet.result()["characters"]["Bo"]["money"] == 121


def test_a_sheets_backup_is_a_workbook_with_its_log_and_record(sheet, staff, tmp_path):
    staff.send("Ann", "[give/Bo/5]")
    sheet.type_cell("roster", 3, "money", 500)
    staff.clock.sleep(60)
    staff.campaign.keep_up()
    desk = Desk(tmp_path / "home")
    desk.campaign = staff.campaign
    client = make_app(desk).test_client()
    checks = client.get("/api/rules/checks").json
    assert (checks["form"], checks["place"]) == ("sheet", staff.campaign.place)

    (backup := tmp_path / "backup.xlsx").write_bytes(client.get("/api/publish/backup").data)
    restored = resolve(load_campaign(backup))
    assert "105" in restored.rulings[0].messages[1].text  # as it was given, before the edit
    assert restored.game.characters["Bo"].money == 505
