"""Signing in, and `doctor`."""

import json

import pytest
from google.oauth2.credentials import Credentials

from .standin import SERVICE_ACCOUNT


def failures(desk, *arguments):
    run = desk.run("doctor", *arguments, "--lang", "en")
    failed = [line for line in run.out.splitlines() if line.startswith("✗")]
    assert run.status == (2 if failed else 0)
    return "\n".join(failed)


def test_a_sound_sheet_passes_and_is_left_as_it_was(desk, book):
    before = book.book.copy()
    assert not failures(desk, book.url)
    assert (book.book.tabs, book.book.properties) == (before.tabs, before.properties)


def test_doctor_names_what_is_missing(desk, book):
    google = desk.google
    viewed = google.create()
    viewed.share(SERVICE_ACCOUNT, "reader")
    assert f"not shared with {SERVICE_ACCOUNT}" in failures(desk, google.create(shared=()).url)
    assert "as an editor" in failures(desk, viewed.url)
    assert "Save as Google Sheets" in failures(desk, google.upload().url)
    assert "no spreadsheet at" in failures(desk, book.url.replace("standin", "missing"))
    assert "jeongsan new SYSTEM --out" in failures(desk, google.create().url)
    assert "not a Google Sheet's URL" in failures(desk, "https://example.invalid/spreadsheets/d/" + book.id)
    book.type("log!J1", None)
    assert "jeongsan prepare" in failures(desk, book.url)
    book.type("roster!A4", "Ann")
    assert "roster!A4" in failures(desk, book.url)
    google.accounts.revoke(SERVICE_ACCOUNT)
    assert "refuses the key" in failures(desk)


def test_without_a_url_it_checks_sign_in_and_excel(desk, key_file):
    out = desk.ok("doctor").out
    assert all(each in out for each in (SERVICE_ACCOUNT, "accepts the sign-in", "로그인에 성공", "xlwings"))
    key_file.unlink()
    assert str(key_file) in desk.ok("doctor").out
    assert "no Google key" in failures(desk, desk.google.create().url)


def test_a_file_goes_to_the_excel_checks(desk, tmp_path):
    assert "nothing.xlsm" in failures(desk, tmp_path / "nothing.xlsm")
    assert not desk.google.accounts.issued


@pytest.mark.parametrize("content", ["", "[]", "{}", '{"type": "service_account", "private_key": "x"}'])
def test_a_file_that_is_no_key_is_said_to_be_none(desk, key_file, content):
    key_file.write_text(content)
    assert "not a Google key" in failures(desk)


def test_a_saved_sign_in_works_by_flag_or_in_its_usual_place(desk, key_file, user_file):
    book = desk.set_up("sentinel", "--key", user_file, shared=())
    assert book.tab("▶ 판정").protected[0]["warningOnly"]
    key_file.unlink()
    desk.sync(book)


def test_an_oauth_client_asks_for_consent_once(desk, book, key_file, monkeypatch):
    asked = []

    def consent(client, scopes):
        asked.append(scopes)
        return Credentials.from_authorized_user_info(desk.google.accounts.authorized_user(), scopes)

    monkeypatch.setattr("jeongsan.gsheets.signin.local_server_flow", consent)
    key_file.unlink()
    key_file.with_name("credentials.json").write_text(json.dumps({"installed": {"client_id": "client"}}))
    desk.sync(book)
    desk.sync(book)
    assert asked == [["https://www.googleapis.com/auth/spreadsheets"]]
