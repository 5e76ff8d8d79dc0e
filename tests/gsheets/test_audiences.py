"""The spreadsheets for runners."""

import json

import openpyxl
import pytest

from .desk import beside, play, trimmed, under_both_readings


@pytest.fixture
def public(google):
    return google.create()


@pytest.mark.parametrize("faction", [None, "north"])
def test_an_audience_gets_exactly_what_publish_writes(desk, book, public, tmp_path, faction):
    book.type_row("log!D3", ["adjust", "2", "owner = South", "", "yes"])
    desk.sync(book, *(["--for", faction] if faction else ["--public"]), public.url)
    desk.ok("publish", book.url, "--out", tmp_path / "out.xlsx", *(["--for", faction] if faction else []))
    expected = {f"▶ {tab.title}": trimmed(tab.values) for tab in openpyxl.load_workbook(tmp_path / "out.xlsx")}
    assert set(public.tabs()) == {*expected, "▶ sync", "▶ formats", "Sheet1"}
    assert {title: public.rows(title, "UNFORMATTED_VALUE") for title in expected} == expected
    sent = json.dumps([call.body for call in desk.google.writes(public)])
    assert "secret-seed" not in sent
    assert "Bob" not in sent
    assert ("Ann" in sent) == bool(faction)


@under_both_readings
def test_the_map_is_recoloured_when_a_zone_changes_hands(desk, book, public):
    fills = []
    for row, owner in ((3, "South"), (4, "North")):
        book.type_row(f"log!D{row}", ["adjust", "2", f"owner = {owner}", "", "yes"])
        desk.sync(book, "--public", public.url)
        legend, tile = (public.cell(f"'▶ board'!{cell}")["userEnteredFormat"] for cell in ("A1", "C4"))
        assert public.sees("'▶ board'!A1") == owner
        assert tile["backgroundColorStyle"] == legend["backgroundColorStyle"]
        fills.append(tile["backgroundColorStyle"])
    assert fills[0] != fills[1]


def test_a_spreadsheet_serves_one_audience_for_good(desk, book, public):
    desk.sync(book, "--for", "North", public.url)
    desk.sync(book, "--for", "NORTH", public.url)
    other_campaign = desk.set_up("sentinel")
    for flags, why in (
        (["--public", book.url + "#gid=0"], "given twice"),
        (["--public", public.url, "--for", "North", public.url], "given twice"),
        (["--public", public.url], "made for other readers"),
        (["--for", "South", public.url], "made for other readers"),
        (["--public", other_campaign.url], "holds a campaign"),
        (["--for", "Nroth", public.url], "Did you mean 'North'"),
    ):
        run = desk.run("sync", book.url, *flags, meanwhile=iter(()))
        assert (run.status, why in run.err) == (2, True), run.err
    assert "isn't a campaign" in desk.run("sync", public.url).err
    assert "never replaced" in desk.run("new", book.url, "--out", public.url).err
    assert not desk.google.writes(public) + desk.google.writes(other_campaign)


def test_problems_and_a_renamed_faction_are_told_to_the_organisers_alone(desk, book, public):
    def evening():
        book.type("roster!A4", "Ann")
        yield from [None] * 13
        book.type("roster!A4", "Bob")
        book.type("roster!B2", "East")
        yield from [None] * 2

    desk.ok("sync", book.url, "--for", "North", public.url, meanwhile=evening())
    assert len(desk.google.writes(public)) == 1
    assert public.url in book.sees("'▶ sync'!B5")  # below the line about the edit


@pytest.mark.parametrize("every", [1, 20])
def test_all_targets_together_stay_inside_the_quota(desk, book, every):
    targets = [desk.google.create() for _ in range(5)]
    desk.google.clock.sleep(60)

    def evening():
        end, hp = desk.google.clock.now() + 65, 1
        while desk.google.clock.now() < end:
            book.type_row("log!D3", ["adjust", "Ann", f"hp = {(hp := hp + 1)}", "", "yes"])
            yield
        book.type("log!F3", "hp = 77")
        yield from [None] * 5

    flags = [each for target in targets for each in ("--for", "North", target.url)]
    desk.ok("sync", book.url, "--every", every, *flags, meanwhile=evening())
    assert {call.status for call in desk.google.calls} == {200}
    assert "77" in beside(book, 3)
    assert all("77" in target.rows("▶ our faction")[1] for target in targets)


def test_an_audience_out_of_reach_does_not_hold_up_the_rulings(desk, book, public):
    def evening():
        book.type_row("log!D3", ["adjust", "2", "owner = South", "", "yes"])
        desk.google.before_write(lambda: desk.google.faults.next("503"))
        yield
        assert ["2", "South"] not in public.rows("▶ zones")
        play(book, 4, "Ann", "attack")
        yield

    desk.ok("sync", book.url, "--public", public.url, meanwhile=evening())
    assert desk.sleeps == [5, 5, 5]
    assert ["2", "South"] in public.rows("▶ zones")
