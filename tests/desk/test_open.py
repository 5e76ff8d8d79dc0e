"""`jeongsan open`."""

import os
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from jeongsan.cli import main
from tests.support.campaigns import ROOT

from .test_guard import ask


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_it_prints_its_address_and_a_second_double_click_leads_there(tmp_path, monkeypatch, capsys):
    command = [sys.executable, "-m", "jeongsan", "open", ROOT / "samples" / "custom-duel", "--no-browser"]
    with subprocess.Popen(
        command,
        env=os.environ | {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT / "src")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits ignoring it
    ) as desk:
        try:
            url = desk.stdout.readline().strip()
            assert '"name":"custom-duel"' in ask(url, "/{key}/api/pulse")[1]
            assert ask(url, "/{key}/api/pulse", Content_Length="many")[0] == 400

            opened = []
            monkeypatch.setattr("jeongsan.gsheets.signin.get_config_dir", lambda: tmp_path / ".config" / "gspread")
            monkeypatch.setattr("webbrowser.open", opened.append)
            assert main(["open"]) == 0
            assert [url] == capsys.readouterr().out.split()
            [invited] = opened
            assert urlsplit(url).path.strip("/") not in invited
            assert ask(invited, "/{key}")[0] == 303

            desk.send_signal(signal.SIGINT)
            out, said = desk.communicate(timeout=30)
        finally:
            desk.kill()
    assert (desk.returncode, out) == (0, "")
    assert len(said.splitlines()) == 4 and said.endswith("The desk is closed.\n")
    assert not (tmp_path / ".config" / "jeongsan" / "address.txt").exists()


def test_a_taken_port_or_a_missing_campaign_is_told(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 70_000, -1):
            assert main(["open", "--no-browser", f"--port={port}"]) == 2
            assert f"Port {port} can't be used" in capsys.readouterr().err
    for place, said in (
        (tmp_path / "nothing.xlsx", "nothing.xlsx"),
        ("https://example.invalid/", "not a Google Sheet"),
    ):
        assert main(["open", str(place), "--no-browser"]) == 2
        printed = capsys.readouterr()
        assert said in printed.err and printed.out == ""
