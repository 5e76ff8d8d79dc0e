"""Nobody gets in but the browser that has the desk's address, and whatever goes wrong is told in words."""

import errno
import json
import logging
import mimetypes
import os
import stat
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from jeongsan import limits
from jeongsan.desk.access.guard import invitation
from jeongsan.desk.app import make_app
from jeongsan.desk.failures import LastFault

EN = {"Accept-Language": "en"}


def ask(url, path, method="GET", body=None, **headers):
    """The status and the text. `{key}` and `{port}` are filled in, and nothing in the path is tidied."""
    parts = urlsplit(url)
    fields = {"key": parts.path.strip("/"), "port": parts.port}
    headers = {name.replace("_", "-"): value.format(**fields) for name, value in headers.items()}
    connection = HTTPConnection(parts.hostname, parts.port, timeout=20)
    try:
        connection.request(method, path.format(**fields), body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def test_it_is_on_loopback_and_needs_its_key(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    assert ask(url, "/{key}/api/pulse")[0] == ask(url, "/{key}/", Host="localhost:{port}")[0] == 200
    assert ask(url, "/{key}")[0] == 308
    for path in ("/", "/api/pulse", "/static/main.js", "/x{key}/", "/{key}x/", "/%ED%95%9C/", "/x/../{key}x/"):
        status, text = ask(url, path)
        assert status == 403 and urlsplit(url).path.strip("/") not in text, path


def test_an_invitation_leads_in_once_and_only_while_it_is_fresh(url, monkeypatch):
    invited = invitation(url)
    assert ask(invited, "/{key}", Host="rebound.example:{port}")[0] == ask(invited, "/1{key}")[0] == 403
    status, text = ask(invited, "/{key}")
    assert status == 303 and urlsplit(url).path in text
    assert ask(invited, "/{key}")[0] == 403
    with monkeypatch.context() as patch:
        patch.setattr("time.time_ns", lambda: int(time.time() - 600) * 10**9)
        old = invitation(url)
    assert ask(old, "/{key}")[0] == 403


def test_another_host_or_site_is_refused_even_with_the_key(url, desk):
    for headers in (
        {"Host": "rebound.example:{port}"},
        {"Host": "127.0.0.1.example:{port}"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"},
    ):
        assert ask(url, "/{key}/api/pulse", **headers)[0] == 403, headers
        assert ask(url, "/{key}/api/quit", "POST", "{}", **headers)[0] == 403, headers
    assert not desk.has_quit.is_set()


def test_its_address_can_be_clicked_in_another_site_but_not_framed(url):
    assert ask(url, "/{key}/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document")[0] == 200
    assert ask(url, "/{key}/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="iframe")[0] == 403


def test_it_serves_no_file_but_its_own(url):
    for path in ("static/../app.py", "static/%2e%2e/app.py", "pages/..%2flimits.py", "static/..%5capp.py"):
        assert ask(url, "/{key}/" + path)[0] == 404, path


def test_a_malformed_or_oversize_request_is_refused(url):
    for body in ("", "{", "[]", "null", '{"place": 5}', '{"place": "\\u0000"}', '{"place": "here"}', "[" * 10**5):
        status, text = ask(url, "/{key}/api/start/open", "POST", body)
        assert status == 400 and json.loads(text)["message"], body[:20]
    status, text = ask(url, "/{key}/api/start/open", "POST", " " * (limits.REQUEST_BYTES + 1), Accept_Language="en")
    assert status == 413 and "2 MB" in text
    assert ask(url, "/{key}/api/start/open", "POST", Content_Length=str(10**10))[0] == 413


def test_a_tab_cannot_reach_a_campaign_that_it_does_not_show(open_sample, client, desk):
    open_sample("custom-duel")
    first = {"X-Campaign": client.get("/api/pulse").json["campaign"]["id"]}
    assert client.get("/api/connect/settings", headers=first).status_code == 200
    open_sample("custom-raid")
    for headers in (first, {"X-Campaign": ""}):
        refused = client.post("/api/connect/start/bot", json={}, headers=headers | EN)
        assert "another campaign open, 'custom-raid'" in refused.json["message"]


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full"),
        (PermissionError(errno.EACCES, "Permission denied", "desk.json"), "desk.json can't be used"),
        (OSError(errno.EIO, "Input/output error"), "can't be read or written (Input/output error)"),
    ],
)
def test_a_failed_write_is_explained_and_spoils_nothing(desk, client, monkeypatch, error, said):
    def fail(descriptor):
        raise error

    desk.preferences.set("theme", "light")
    monkeypatch.setattr("os.fsync", fail)
    assert said in client.post("/api/switch/theme", json={"value": "dark"}, headers=EN).json["message"]
    assert 'data-theme="light"' in client.get("/").text
    assert [each.name for each in desk.home.iterdir()] == ["desk.json"]


def test_a_faults_words_reach_neither_the_page_nor_its_file(desk, client, monkeypatch):
    secret = "a-token"

    def fail():
        raise ValueError(secret)

    monkeypatch.setattr(desk.jobs, "all", fail)
    monkeypatch.setattr(logging.getLogger(), "handlers", [LastFault(desk.home)])
    response = client.get("/api/pulse", headers=EN)
    monkeypatch.undo()
    noted = (desk.home / "last-fault.txt").read_text()
    assert response.status_code == 500 and "Jeongsan itself failed (ValueError)" in response.json["message"]
    assert "in pulse" in noted and secret not in noted + response.text


def test_the_frame_outlives_a_campaign_that_fails(desk, client, open_sample, monkeypatch):
    open_sample("custom-duel")
    monkeypatch.setattr(desk.campaign, "refresh", lambda: 1 / 0)
    pulse = client.get("/api/pulse", headers=EN).json
    assert pulse["campaign"]["name"] == "custom-duel" and "failed (ZeroDivisionError)" in pulse["failure"]


@pytest.mark.skipif(os.name == "nt", reason="a user's folder is private there already")
def test_its_own_files_are_private(desk, open_sample):
    desk.home.mkdir(mode=0o755, exist_ok=True)
    open_sample("custom-duel")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (desk.home, desk.home / "desk.json")] == [0o700, 0o600]


@pytest.mark.parametrize(
    "content", ["", "{", "[1]", '{"recent": 3, "language": 4}', '{"recent": [3], "connections": {"a": 1}}']
)
def test_a_damaged_file_of_its_own_is_forgotten(desk, client, open_sample, content):
    desk.home.mkdir(exist_ok=True)
    (desk.home / "desk.json").write_text(content)
    assert client.get("/").status_code == 200 and desk.jobs.resume() == []
    open_sample("custom-duel")
    assert [each["name"] for each in client.get("/api/start/choices").json["recent"]] == ["custom-duel"]


def test_scripts_are_scripts_whatever_the_system_calls_them(desk):
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)  # as Windows's registry may
    client = make_app(desk).test_client()
    types = [client.get(path).mimetype for path in ("/static/main.js", "/pages/dom.js", "/pages/base.css")]
    assert types == ["text/javascript", "text/javascript", "text/css"]
