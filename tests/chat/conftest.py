from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.gsheets.conftest import desk, google, key_file, loopback_only, unknowns  # noqa: F401

from .room import FolderRoom, SheetRoom
from .standin import TOKEN, Mastodon

EVENING = datetime(2027, 1, 16, 22, 0, tzinfo=ZoneInfo("Asia/Seoul")).timestamp()


@pytest.fixture
def server(desk, monkeypatch):  # noqa: F811
    """Mastodon, on the same clock as Google, at 22:00 in Seoul."""
    desk.google.clock.sleep(EVENING - desk.google.clock.now())
    monkeypatch.setenv("JEONGSAN_MASTODON_TOKEN", TOKEN)
    with Mastodon(desk.google.clock) as standin:
        yield standin
    assert not standin.problems, "\n".join(standin.problems)


@pytest.fixture
def folder(desk, server, tmp_path):  # noqa: F811
    return FolderRoom(desk, server, tmp_path / "campaign")


@pytest.fixture
def sheet(desk, server, tmp_path):  # noqa: F811
    return SheetRoom(desk, server, tmp_path / "campaign")


@pytest.fixture(params=[FolderRoom, SheetRoom], ids=["folder", "sheet"])
def either(request, desk, server, tmp_path):  # noqa: F811
    return request.param(desk, server, tmp_path / "campaign")
