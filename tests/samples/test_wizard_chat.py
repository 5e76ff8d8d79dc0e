"""A night of pasted messages settles as its clean twin does, by every route.

The twin is the same night in format 1: the roster's names, a cell for each part, and none of the slips.
"""

import csv
from pathlib import Path

import pytest

from jeongsan import load_campaign, resolve, write_campaign
from jeongsan.reports import views
from jeongsan.tables.bundled import SAMPLES
from tests.excel.windows import cells, table

CHAT = SAMPLES / "wizard-chat"
SLIPS = ["wrong_die", "bad_form", "unknown_action", "bad_form", "organiser_only"]


def twin():
    return resolve(load_campaign(Path(__file__).parent / "wizard-clean"))


def rows_of(name):
    with (CHAT / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_the_twin_is_a_whole_night_with_nothing_refused():
    result = twin().to_json()
    assert len(result["rows"]) >= 80 and {row["status"] for row in result["rows"]} == {"ok"}
    assert any(character["status"] == "dead" for character in result["characters"].values())
    assert result["battles"] == []


@pytest.mark.parametrize("route", ["folder", "workbook"])
def test_from_files(route, tmp_path):
    campaign = load_campaign(CHAT)
    if route == "workbook":
        write_campaign(campaign, tmp_path / "night.xlsx")
        campaign = load_campaign(tmp_path / "night.xlsx")
    chat, clean = resolve(campaign).to_json(), twin().to_json()
    assert (chat["characters"], chat["zones"], chat["warnings"]) == (clean["characters"], clean["zones"], [])
    assert sorted(row["code"] for row in chat["rows"] if row["code"]) == sorted(SLIPS)
    told = [
        [(row["id"], row["dice"], row["text"]) for row in each["rows"] if not row["code"]] for each in (chat, clean)
    ]
    assert told[0] == told[1]


@pytest.mark.parametrize(("function", "view"), [("js_status", views.status), ("js_zones", views.zones)])
def test_through_the_excel_functions(function, view):
    grids = map(rows_of, ("settings", "roster", "log", "map", "skills"))
    ranges = [cells([[int(cell) if cell.isdecimal() else cell for cell in row] for row in grid]) for grid in grids]
    assert table(function, *ranges) == views.plain_rows(view(twin()), "ko")
