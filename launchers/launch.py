"""What both launchers do once they have found Python: install this download if it is new, and open the desk."""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT, VENV = HERE.parent, HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed"  # holds the fingerprint of what is installed
PARTS = ("pyproject.toml", "README.md", "src", "templates", "samples")
MY_SHEET = HERE / "my-sheet.txt"  # where earlier releases kept the URL of a Google Sheet

INSTALLING = """설치합니다. 몇 분 걸립니다.
Installing. It takes a few minutes."""
NOT_INSTALLED = """설치하지 못했습니다. 이유는 위에 나와 있습니다. 인터넷이 끊겨 있었다면 연결하고 다시 열어 주세요.
Installing failed, for the reason above. If you were offline, connect and open this file again."""
CARRYING_ON = """이번에는 전에 설치한 버전으로 진행합니다.
Carrying on with the version that was installed before."""
WAITING = """다른 창에서 준비하고 있습니다. 끝날 때까지 기다립니다.
Another window is getting ready. Waiting for it."""


def files() -> list[Path]:
    found = [file for part in PARTS for file in (PROJECT / part, *(PROJECT / part).rglob("*")) if file.is_file()]
    return sorted(file for file in found if "__pycache__" not in file.parts and not is_left_over(file))


def is_left_over(file: Path) -> bool:
    """A download over the old folder deletes nothing, and an old package would hide the module that replaced it."""
    for folder in file.relative_to(PROJECT).parents[:-1]:
        module, package = PROJECT / f"{folder}.py", PROJECT / folder / "__init__.py"
        if module.exists() and package.exists() and module.stat().st_mtime > package.stat().st_mtime:
            return True
    return False


def fingerprint(download: list[Path]) -> str:
    digest = hashlib.sha256()
    for file in download:
        digest.update(os.fsencode(file.relative_to(PROJECT)) + file.read_bytes())
    return digest.hexdigest()


def succeeds(*command: object, quietly: bool = False) -> bool:
    try:
        return subprocess.run(list(map(str, command)), capture_output=quietly, check=False).returncode == 0
    except OSError:  # the environment's Python has been removed
        return False


def install(download: list[Path]) -> bool:
    if not succeeds(PYTHON, "-c", "import pip", quietly=True):
        succeeds(sys.executable, "-m", "venv", "--clear", VENV)
    with tempfile.TemporaryDirectory() as folder:
        for file in download:
            (copy := folder / file.relative_to(PROJECT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        # A slightly older wheel is better than a newer release that needs a compiler.
        return succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", folder)


def is_usable() -> bool:
    return succeeds(PYTHON, "-c", "import jeongsan.desk", quietly=True)


def make_ready() -> bool:
    wanted = fingerprint(download := files())
    if INSTALLED.exists() and INSTALLED.read_text() == wanted and is_usable():
        return True
    print(INSTALLING, flush=True)
    if install(download):
        INSTALLED.write_text(wanted)
        return True
    print(NOT_INSTALLED, flush=True)
    if usable := is_usable():
        print(CARRYING_ON, flush=True)
    return usable


def is_busy(lock: sqlite3.Connection) -> bool:
    """Take the lock, unless another window has it. SQLite's is the one that Python has on every system."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def make_ready_in_turn() -> bool:
    """A second double-click waits for the first, since two installs at once would spoil each other."""
    try:
        lock = sqlite3.connect(HERE / ".installing", timeout=1)
    except sqlite3.OperationalError:  # the folder is read-only
        return make_ready()
    with closing(lock):
        if is_busy(lock):
            print(WAITING, flush=True)
            while is_busy(lock):
                pass  # each try waits for a second
        return make_ready()


def main() -> int:
    os.chdir(HERE)
    if not make_ready_in_turn():
        return 1
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the desk, which takes a moment to close
    return 0 if succeeds(PYTHON, "-m", "jeongsan", "open", *([MY_SHEET] if MY_SHEET.exists() else [])) else 1


if __name__ == "__main__":
    sys.exit(main())
