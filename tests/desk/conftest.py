import shutil
import threading
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from jeongsan.desk.access.server import DeskServer
from jeongsan.desk.app import make_app
from jeongsan.desk.desk import Desk
from jeongsan.gsheets.connection import Clock
from tests.support.campaigns import ROOT
from tests.support.night import write_night

EVENING = datetime(2026, 3, 14, 22, 40, tzinfo=ZoneInfo("Asia/Seoul"))


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    """The user's Documents. It and the folder of keys are the test's own."""
    monkeypatch.setattr("jeongsan.gsheets.signin.get_config_dir", lambda: tmp_path / "gspread")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.delenv("JEONGSAN_MASTODON_TOKEN", raising=False)
    return tmp_path / "Documents"


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Its clock runs, but from the same evening whenever the tests do."""
    ahead = EVENING.timestamp() - time.time()
    monkeypatch.setattr("jeongsan.gsheets.connection.WALL_CLOCK", Clock(lambda: time.time() + ahead, time.sleep))
    desk = Desk(tmp_path / "home")
    yield desk
    desk.close()


@pytest.fixture
def open_sample(desk, tmp_path):
    """Opens a copy of a sample on the desk, and gives its folder."""

    def open_sample(name):
        folder = shutil.copytree(ROOT / "samples" / name, tmp_path / name)
        desk.open(str(folder))
        return folder

    return open_sample


@pytest.fixture
def open_night(desk, tmp_path, monkeypatch):
    """Opens a 24-runner night with the clock stopped, and gives its folder. Add to `open_night.seconds` to move it."""

    def open_night(system="wizard"):
        desk.open(str(folder := write_night(tmp_path / "night", system, EVENING.replace(tzinfo=None))))
        return folder

    open_night.seconds = EVENING.timestamp()
    monkeypatch.setattr("jeongsan.gsheets.connection.WALL_CLOCK", Clock(lambda: open_night.seconds, time.sleep))
    return open_night


@pytest.fixture
def client(desk):
    """The app without a server or a browser, which is much quicker."""
    return make_app(desk).test_client()


@pytest.fixture
def url(desk):
    server = DeskServer(desk)
    threading.Thread(target=server.run, daemon=True).start()
    yield server.url
    server.close()
