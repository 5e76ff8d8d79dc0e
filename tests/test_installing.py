"""The launchers, with stand-ins for pip and Jeongsan; and Jeongsan where formualizer has no wheel."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

from jeongsan.cli import main
from jeongsan.workbook.stored import can_store_results
from tests.support.campaigns import ROOT

# The environment's Python. Its pip copies the project, and its jeongsan notes its version and arguments.
STAND_IN = """#!/bin/sh
venv="$(dirname "$0")/.."
case "$2" in
"import jeongsan.desk") test -d "$venv/project" ;;
pip) echo "$3 $4 $5" >> "$CALLS"; test -z "$OFFLINE" && rm -rf "$venv/project" && cp -R "$6" "$venv/project" ;;
jeongsan) shift 2; (IFS='|'; echo "$(cat "$venv/project/src/version") $*") >> "$CALLS"
  if [ -n "$DESK" ]; then exec "$PYTHON" -c "$DESK"; fi ;;
esac
"""
INSTALL = "install --quiet --prefer-binary"


class Download:
    def __init__(self, folder):
        self.project, self.calls = folder / "내 downloads", folder / "calls"
        self.launchers = self.project / "launchers"
        shutil.copytree(ROOT / "launchers", self.launchers, ignore=shutil.ignore_patterns("my-sheet.txt", ".venv"))
        self.write("launchers/.venv/bin/python", STAND_IN).chmod(0o755)
        self.write("src/version", "old")
        (folder / "python3").symlink_to(sys.executable)
        self.environment = {"PATH": f"{folder}:/usr/bin:/bin", "CALLS": str(self.calls), "PYTHON": sys.executable}
        self.command = ["bash", self.launchers / "Jeongsan.command"]

    def write(self, name, text=""):
        (file := self.project / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def opened(self, **environment):
        self.calls.write_text("")
        environment |= self.environment
        self.done = subprocess.run(self.command, env=environment, input=b"\n", capture_output=True)
        return self.calls.read_text(encoding="utf-8").splitlines()


@pytest.fixture
def download(tmp_path):
    if sys.platform == "win32":
        pytest.skip("a shell script")
    return Download(tmp_path.resolve())


def test_each_download_is_installed_once(download):
    assert download.opened() == [INSTALL, "old open"]
    assert download.opened() == ["old open"]
    download.write("src/version", "new")
    assert download.opened() == [INSTALL, "new open"]
    assert download.opened() == ["new open"]


def test_a_package_left_by_an_older_download_does_not_hide_its_module(download):
    for older in ("src/was_package/__init__.py", "src/was_package/part.py", "src/was_module.py"):
        os.utime(download.write(older), (0, 0))
    download.write("src/was_package.py")
    download.write("src/was_module/__init__.py")
    download.opened()
    installed = download.launchers / ".venv/project/src"
    assert {each.name for each in installed.iterdir()} == {"version", "was_package.py", "was_module", "was_module.py"}


def test_a_failed_update_runs_the_old_version_and_is_tried_again(download):
    assert download.opened(OFFLINE="1") == [INSTALL]
    assert download.done.returncode == 1 and b"Installing failed" in download.done.stdout
    download.opened()
    download.write("src/version", "new")
    assert download.opened(OFFLINE="1") == [INSTALL, "old open"]
    assert b"installed before" in download.done.stdout
    assert download.opened() == [INSTALL, "new open"]


def test_a_stored_sheet_is_handed_to_the_desk(download):
    stored = download.write("launchers/my-sheet.txt")
    assert download.opened() == [INSTALL, f"old open|{stored}"]


def test_a_second_double_click_waits_for_the_first_to_install(download):
    first = sqlite3.connect(download.launchers / ".installing")
    first.execute("BEGIN EXCLUSIVE")
    with subprocess.Popen(download.command, env=download.environment, stdout=subprocess.PIPE) as second:
        assert any(b"Waiting for it" in line for line in second.stdout) and not download.calls.exists()
        first.close()
        second.communicate()
    assert download.calls.read_text().splitlines() == [INSTALL, "old open"]


def test_the_window_waits_only_if_the_desk_fails(download):
    download.opened()
    assert download.done.returncode == 0
    download.opened(DESK="raise SystemExit(2)")
    assert download.done.returncode == 1


def test_ctrl_c_lets_the_desk_close_in_its_own_time(download):
    desk = """if True:
        import time
        try:
            print("open", flush=True)
            time.sleep(60)
        except KeyboardInterrupt:
            time.sleep(0.5)
            print("closed")
    """
    environment = download.environment | {"DESK": desk}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        download.command,
        env=environment,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits ignoring it
        **pipes,
    ) as window:
        assert b"open\n" in iter(window.stdout.readline, b"")
        os.killpg(window.pid, signal.SIGINT)
        assert window.communicate() == (b"closed\n", b"")
    assert window.returncode == 0


def test_the_windows_launcher_is_ascii():
    assert (ROOT / "launchers" / "Jeongsan.bat").read_bytes().isascii()


@pytest.fixture
def no_formualizer(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "formualizer", None)
    can_store_results.cache_clear()
    yield
    can_store_results.cache_clear()


@pytest.mark.parametrize(("command", "name"), [("calculator", "c.xlsx"), ("new", "c.xlsm")])
def test_without_formualizer_formulas_are_written_and_the_lack_is_told(no_formualizer, command, name, capsys):
    assert main([command, "wizard", "--lang", "en", "--out", name]) == 0
    assert "without their results" in capsys.readouterr().err
    tabs = load_workbook(name, read_only=True)
    assert any(cell.data_type == "f" for tab in tabs for row in tab for cell in row)


def test_without_formualizer_a_campaign_is_made_and_settled(no_formualizer, capsys):
    for name in ("c.xlsx", "c.xlsm"):
        assert main(["new", "wizard", "--lang", "en", "--out", name]) == 0
        capsys.readouterr()
        assert main(["resolve", name, "--out", "r.xlsx"]) == 0
        assert capsys.readouterr().err == "" and Path("r.xlsx").exists()
    main(["doctor", "c.xlsm", "--lang", "en"])
    assert "- This computer has no formualizer" in capsys.readouterr().out
