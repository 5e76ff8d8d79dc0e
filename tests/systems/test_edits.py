"""What holds of edits to the tables in every system, on seeded random seasons."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.engine.schema.edits import DatedEdits, Past, plain_tables, with_edits
from jeongsan.reports import publish, views
from jeongsan.tables.bundled import samples, template
from tests.support.campaigns import campaign_of
from tests.support.seasons import RandomEditor, Season, any_row, setting
from tests.systems.logs import Night, every_system
from tests.systems.test_properties import check_state
from tests.systems.test_rules import TABLES, cases_of

SAMPLES = {folder.name: folder for folder in samples("en")}


@cache
def campaigns_of(system):
    """The system's template and samples, each with a seed and no log."""
    found = [template(system, "en"), *map(load_campaign, SAMPLES.values())]
    return [seeded(each) for each in found if each.system.key == system]


def campaign_in(case):
    tables = {name: case.get(name) for name in TABLES}
    more = "".join(f'\n{key},"{value}"' for key, value in case.get("set", {}).items())
    return campaign_of(**tables | {"settings": tables["settings"].rstrip() + more})


def seeded(campaign):
    return campaign.read_plain(with_edits(plain_tables(campaign), [setting("seed", 7), setting("blank_dice", "")]))


def with_empty_edits(campaign, random, count):
    places = sorted(random.choices([0, *(row.number for row in campaign.log)], k=count))
    return replace(campaign, past=Past(plain_tables(campaign), [DatedEdits(after, []) for after in places]))


def everything_told(campaign):
    result = resolve(campaign)
    reports = [views.plain_rows(report, "en") for report in views.reports(result)]
    return result.to_json(), reports, [ruling.rolls for ruling in result.rulings]


@every_system
def test_an_empty_edit_changes_nothing_in_a_random_log(system, seeds=range(3)):
    """This fails if a part has state that isn't carried to the next edition's game."""
    for seed in seeds:
        night = Night(system, seed)
        list(night.steps(80))
        campaign = replace(night.campaign, log=[ruling.row for ruling in night.rulings])
        assert everything_told(with_empty_edits(campaign, night.random, 40)) == everything_told(campaign), seed


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_empty_edit_changes_nothing_in_a_sample(sample):
    campaign = load_campaign(SAMPLES[sample])
    assert everything_told(with_empty_edits(campaign, Random(0), 25)) == everything_told(campaign)


@pytest.mark.slow
@every_system
def test_an_empty_edit_after_every_row_changes_nothing_in_any_rule_test(system):
    """The rule tests use every rule, so between them they have every kind of state."""
    for case in (case for case in cases_of(system) if "error" not in case):
        campaign = campaign_in(case)
        past = Past(plain_tables(campaign), [DatedEdits(row.number, []) for row in campaign.log])
        assert everything_told(replace(campaign, past=past)) == everything_told(campaign), case["name"]


def play_a_season(system, seed, rows, campaigns=None):
    random, campaigns = Random(seed), campaigns or campaigns_of(system)
    season = Season(campaigns[seed % len(campaigns)])
    editor = RandomEditor(season, random, campaigns)
    for _ in range(rows):
        if random.random() < 0.25:
            editor.edit()
            views.reports(season.result)
            publish.publication(season.result)
        season.play(**any_row(season, random))
        check_state(season.game)
        assert all(battle.due() for battle in season.game.battles) or system in ("gauge", "alshard")
    season.state()
    check_rows_above_can_be_corrected(season, random)
    return season


def check_rows_above_can_be_corrected(season, random):
    """With a third of the rows deleted, each edit meets another game than it was made in."""
    result = resolve(replace(season.campaign, log=[row for row in season.rows if random.random() < 0.67]))
    check_state(result.game)
    assert set(result.to_json()["characters"]) <= set(result.game.roster)


def check_nothing_waits_for_ever(season):
    """Once every battle has ended, the game has today's tables."""
    rows = len(season.rows)
    for _ in range(5):
        if season.game.battles and not season.game.finished:
            season.ok(action="end")
    if not season.game.battles:
        assert not season.result.unmade_edits
        assert set(season.game.characters) <= set(season.tables["roster"]) <= set(season.game.roster)
        assert list(season.game.board.zones) == [row["zone"] for row in season.game.setup.map]
        assert set(season.game.board.zones) == set(season.tables.get("map", {}))
    if len(season.rows) > rows:  # or else the season's last replay has shown it
        season.state()


@every_system
def test_no_edit_changes_a_given_ruling_and_playing_on_equals_replaying(system):
    for seed in range(max(len(campaigns_of(system)) // 2, 2)):
        season = play_a_season(system, seed, 40)
        check_nothing_waits_for_ever(season)
        assert sum(row["status"] == "ok" for row in season.given) > 8
        assert any(edits for _, edits in season.dated)


@pytest.mark.slow
@every_system
def test_many_longer_seasons(system):
    test_an_empty_edit_changes_nothing_in_a_random_log(system, range(3, 6))
    for seed in range(100, 104):
        check_nothing_waits_for_ever(play_a_season(system, seed, 120))
    # Rules that run away, which some cases show, would take most of the time.
    cases = [campaign_in(case) for case in cases_of(system) if not case.keys() & {"error", "refused"}]
    cases = [each for each in cases if not any(ruling.setbacks for ruling in resolve(each).rulings)]
    for seed in range(7):
        campaigns = list(map(seeded, Random(seed).sample(cases, 4)))
        check_nothing_waits_for_ever(play_a_season(system, seed, 60, campaigns))
