"""The chat's campaigns and stand-ins, with a desk beside them on the same clock. There, `desk` is the terminal."""

import pytest

from jeongsan.desk.campaign import OpenCampaign
from tests.chat.conftest import (  # noqa: F401
    desk,
    either,
    folder,
    google,
    key_file,
    loopback_only,
    server,
    sheet,
    unknowns,
)

from .organiser import Organiser


@pytest.fixture
def sit_at(desk, monkeypatch, tmp_path):  # noqa: F811
    """Opens a campaign on a desk. Its background thread sleeps, so that the test says when time passes."""
    monkeypatch.setattr("jeongsan.desk.campaign._BEAT", 3600)
    monkeypatch.setattr("jeongsan.workbook.live_files._PAUSE", 0)
    opened = []

    def sit_at(place):
        opened.append(OpenCampaign(str(place), tmp_path / "home"))
        return Organiser(opened[-1], desk.google.clock)

    yield sit_at
    for campaign in opened:
        campaign.close()
