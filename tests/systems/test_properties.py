"""What holds of every system's rows, on seeded random logs."""

from collections import Counter
from functools import partial
from random import Random
from unittest.mock import patch

from jeongsan import CampaignError, resolve
from jeongsan.engine.play.steps import fire_timers
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.result import Result
from jeongsan.formula import Formula
from jeongsan.reports import views
from jeongsan.tables.reader import read_campaign
from tests.systems.logs import Night, Snapshot, both_formats, every_system, with_settings

LOGS, ROWS = 6, 120


def play_watched(night, cells):
    """If the row is refused, the game must be as it was once its timers had fired."""
    night.game.forget_leavers()
    before = [Snapshot(night.game)] if night.game.finished else []

    def fire_and_watch(game, play):
        fire_timers(game, play)
        before.append(Snapshot(night.game))

    with patch("jeongsan.engine.play.replay.fire_timers", fire_and_watch):
        ruling = night.play(**cells)
    assert ruling.text, ruling
    if ruling.status == "refused" and before:
        assert not before[-1].changes(), ruling
    check_state(night.game)
    getattr(night.player, "check", lambda game: None)(night.game)
    return ruling


def check_state(game):
    for character in game.characters.values():
        for current, maximum, _ in game.system.pools:
            assert 0 <= character.value(current) <= character.value(maximum)
        assert game.battle_of(character) in [None, *game.battles]
    fighters = [name for battle in game.battles for name in battle.names()]
    assert len(fighters) == len(set(fighters))
    assert all(faction.money >= 0 for faction in game.factions.values())


@every_system
def test_a_snapshot_sees_an_accepted_row(system):
    night = Night(system, 0)
    before = Snapshot(night.game)
    night.play(action="adjust", target=next(iter(night.game.characters)), value="max_hp = 777")
    assert before.changes()


@every_system
@both_formats
def test_a_refused_row_changes_nothing_and_pools_stay_in_range_and_no_battle_gets_stuck(system, format):
    outcomes = Counter()
    for seed in range(format, 2 * LOGS + 1, 2):
        night = Night(system, seed, format)
        for _ in range(ROWS):
            pushing = bool(night.game.battles) and night.random.random() < 0.2
            ruling = play_watched(night, night.way_on() if pushing else night.player.any_row(night.random, night.game))
            outcomes[ruling.status] += 1
            assert ruling.status == "ok" or not pushing, (seed, ruling)
            if ruling.status == "ok" and ruling.row.dice and not night.game.finished:
                assert len(ruling.dice) == len(ruling.row.dice), (seed, ruling)
        result = Result(night.campaign, night.rulings, night.game)
        assert len(result.to_json()["rows"]) == len(views.plain_rows(views.reports(result)[0], "ko")) - 1
    assert min(outcomes["ok"], outcomes["refused"]) > LOGS * ROWS // 10, "the logs should try both"


def oversized(random, tabs):
    """With some of its formulas, of settings and of skills, multiplied past 15 digits."""
    campaign = read_campaign(tabs)
    changes = [partial(_setting, key, value) for key, value in campaign.settings.items() if isinstance(value, Formula)]
    changes += [partial(_skill, place) for place, skill in enumerate(campaign.skills, 1) if skill.get(terms.AMOUNT)]
    for change in random.sample(changes, max(len(changes) // 4, 1)):
        try:
            tabs = resolve(read_campaign(change(tabs))).campaign.tabs
        except CampaignError:  # some are caught before play
            continue
    return tabs


def _huge(source):
    return f"({source or 1}) * 999999999 * 999999999"


def _setting(key, formula, tabs):
    return with_settings(tabs, **{key: _huge(formula.source)})


def _skill(place, tabs):
    skills = [list(row) for row in tabs["skills"]]
    column = skills[0].index("amount")
    skills[place][column] = _huge(skills[place][column])
    return {**tabs, "skills": skills}


@every_system
@both_formats
def test_so_it_is_with_oversized_formulas(system, format):
    """A battle that such a formula holds up can always be ended."""
    too_large = enlarged = 0
    for seed in range(format, 2 * LOGS + 1, 2):
        night = Night(system, seed, format, partial(oversized, Random(seed)))
        for _ in range(ROWS // 2):
            ruling = play_watched(night, night.next_cells())
            too_large += ruling.code == "too_large"
        for battle in night.game.battles:
            if battle in night.game.battles:
                ruling = play_watched(night, {"action": "end", "target": battle.names()[0], "time": night.replay.time})
                assert battle not in night.game.battles, (seed, ruling)
        Result(night.campaign, night.rulings, night.game).to_json()
        enlarged += "999999999" in str(night.tabs)
    assert enlarged and (too_large or system == "custom"), "custom caps its results, and the others refuse them"
