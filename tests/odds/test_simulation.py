"""Duels played through the engine: against the exact odds, and on the rules that only they have."""

from math import sqrt

import pytest

from jeongsan.engine.play.replay import Replay
from jeongsan.odds import simulation, workers
from jeongsan.odds.arena import Patience
from jeongsan.odds.balance import balance
from jeongsan.odds.duel import duel
from jeongsan.odds.simulation import SimulationOptions
from jeongsan.wording import Complaint
from tests.odds.campaigns import BISHOP, KNIGHT, ROOK, SLASH, campaign, pairs

PARRY = {"name": "Parry", "effect": "guard", "amount": "d4"}
PARTY, ENEMY = {"faction": "party", "ap": 10}, {"faction": "enemy", "ap": 10}


def simulated(played, fights, first="A", second="B", seed="1"):
    return duel(played, first, second, SimulationOptions(fights, seed, always=True)).odds


def custom(*skills, **settings):
    fighters = {"power": 3, "hp": 12}, {"power": 4, "hp": 11}
    return campaign("custom", *fighters, skills=skills or [SLASH, PARRY], stats="power", **settings)


# Short fights between near equals, in which striking first, a pawn or a formula moves the odds by a lot.
CAMPAIGNS = {
    "wizard": lambda: campaign("wizard", {"hp": 9}, {"hp": 8}),
    "wizard, edited": lambda: campaign("wizard", {"hp": 9}, {"hp": 12}, attack="die * die - 3", damage="attack / 2"),
    "chess": lambda: campaign("chess", KNIGHT | {"hp": 6, "max_hp": 6}, BISHOP | {"hp": 9, "pawn": "no"}),
    "chess, forced return": lambda: campaign("chess", ROOK, KNIGHT, forced_return_damage=7),
    "chess, worn down": lambda: campaign("chess", KNIGHT, ROOK, forced_return_damage=12, forced_return_window="battle"),
    "sentinel": lambda: pairs({"hp": 12}, {"hp": 9, "imprinted": "yes"}),
    "sentinel, edited": lambda: pairs({"hp": 20}, {"hp": 25}, die_sides=6, attack="sentinel_die * guide_die + 25"),
    "alshard": lambda: campaign(
        "alshard", {"hp": 8, "hit": 2}, {"hp": 7, "attack": 2, "initiative": 9, "position": 40}
    ),
    "custom": custom,
    "custom, by speed": lambda: custom(turns="speed", speed="power"),
    "custom, together": lambda: custom(turns="together"),
}


@pytest.mark.parametrize("played", CAMPAIGNS.values(), ids=CAMPAIGNS)
@pytest.mark.slow
def test_simulated_odds_agree_with_exact_ones(played):
    """To within 3.5 standard errors. The seed is fixed, so this passes or fails for good."""
    fights, played = 400, played()
    exact, odds = duel(played, "A", "B").odds, simulated(played, fights)
    assert (exact.exact, odds.exact, odds.sample.fights) == (True, False, fights)
    assert 0.1 < exact.first < 0.9
    for outcome in ("first", "second", "draw"):
        chance = getattr(exact, outcome)
        assert abs(getattr(odds, outcome) - chance) <= 3.5 * sqrt(chance * (1 - chance) / fights), outcome
    variance = sum(chance * (turn - exact.mean_turns) ** 2 for turn, chance in exact.turns.items())
    assert abs(odds.mean_turns - exact.mean_turns) <= 3.5 * sqrt(variance / fights)
    for seen, blow in zip(odds.blows, exact.blows, strict=True):
        variance = sum(blow.chance(damage) * (damage - blow.mean) ** 2 for damage in blow.weights)
        assert set(seen.weights) <= set(blow.weights)
        assert abs(seen.mean - blow.mean) <= 3.5 * sqrt(variance / fights)


def test_an_alshard_fumble_gets_no_defence(rows_played):
    """A's 7 is a fumble. B's 7 and 1 hit A's fumbled defence, and one hit is enough."""
    played = campaign("alshard", {"hp": 1, "fumble": 7}, {"hp": 1, "hit": 1}, check_dice=7)
    assert simulated(played, 1).second == 1
    assert [(row.actor, row.action) for row in rows_played[1:]] == [
        ("A", "attack"),
        ("B", "attack"),
        ("A", "defend"),
        ("B", "damage"),
    ]


def test_the_seed_alone_decides_a_simulation():
    played = campaign("wizard", {"hp": 9}, {"hp": 9}, seed="secret")
    other = campaign("wizard", {"hp": 9}, {"hp": 9}, blank_dice="refuse")
    assert simulated(played, 40) == simulated(other, 40)
    assert simulated(played, 40).blows != simulated(played, 40, seed="2").blows
    assert played.settings["seed"] == "secret"


def test_the_interval_is_wilsons():
    odds = simulated(campaign("wizard", {"hp": 1}, {"hp": 1}), 100)
    assert odds.draw == 1
    assert odds.interval(0.5) == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert odds.interval(0) == pytest.approx((0, 0.03699), abs=1e-5)


@pytest.mark.parametrize("sides", [("A", "B"), ("A, C", "B"), ()], ids=["duel", "raid", "roster"])
def test_progress_only_rises_and_ends_at_one(sides):
    shown, played = [], campaign("wizard", {"hp": 4}, {"hp": 4}, {"hp": 4})
    options = SimulationOptions(fights=200 if sides else 40, always=True, progress=shown.append)
    duel(played, *sides, options) if sides else balance(played, options)
    assert shown == sorted(shown)
    assert 0 < shown[0] < shown[-1] == 1


@pytest.mark.slow
def test_the_answer_is_the_same_on_any_number_of_cores(monkeypatch):
    """The workers are spawned, as on Windows and macOS."""
    monkeypatch.setattr(workers, "ROWS_FOR_A_PROCESS", 1)
    pools, pool = [], workers.ProcessPoolExecutor
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda *given: pools.append(given) or pool(*given))
    venom = {"name": "Venom", "effect": "damage", "amount": 200, "uses": 1, "status": "poison", "chance": 50}
    party = PARTY | {"hp": 90, "attack": 30, "equipment": "broken clock"}
    played = campaign("gauge", party, ENEMY | {"hp": 90, "power": 60}, party, skills=[venom | {"duration": 9}])
    for answer in (lambda options: duel(played, "party", "B", options), lambda options: balance(played, options)):
        alone, shared = (answer(SimulationOptions(fights=30, cores=cores)).to_json("en") for cores in (1, 2))
        assert alone == shared
    assert [given[1].get_start_method() for given in pools] == ["spawn", "spawn"]


def test_a_duel_is_played_until_each_outcome_is_known_to_three_points():
    """One blow decides it, on a coin. A sure thing needs far fewer fights."""
    for amount, fewest, most in (("if(roll > 3, 99, 0)", 900, 1_100), ("99", 300, 300)):
        odds = simulated(custom(SLASH | {"amount": amount}), None)
        assert fewest <= odds.sample.fights <= most
        assert all(abs(end - odds.first) <= 0.03 for end in odds.interval(odds.first))


def test_a_lone_sentinel_collapses_after_a_rampage():
    """Seven rows at 10 WP bring A to 30 by its fourth attack. The next two, in turns 9 and 11, are the rampage."""
    odds = simulated(campaign("sentinel", {"hp": 9999}, {"hp": 9999, "npc": "yes"}), 5)
    assert (odds.second, odds.turns) == (1, {11: 1})


@pytest.mark.parametrize(("first", "second"), ["AB", "BA"])
@pytest.mark.parametrize(
    "played",
    [
        lambda: campaign(
            "gauge", PARTY | {"hp": 1, "ap": 1}, ENEMY | {"hp": 1, "power": 99}, party_hit=101, enemy_hit=101
        ),
        lambda: campaign(
            "alshard",
            {"hp": 1},
            {"hp": 1, "initiative": 9, "hit": 1},
            check_dice=7,
            defender_wins_ties="no",
            check_total=0,
        ),
        lambda: campaign(
            "custom", {"power": 99}, {"power": 100}, skills=[SLASH], stats="power", turns="speed", speed="power"
        ),
        lambda: pairs({"hp": 1}, {"hp": 1}, damage=1),
    ],
    ids=["gauge", "alshard", "custom", "sentinel"],
)
def test_the_first_strikes_first_however_slow(played, first, second):
    odds = simulated(played(), 20, first, second)
    assert (odds.first, odds.turns) == (1, {1: 1})


def test_gauges_decide_the_later_turns():
    """With four times the ap, A makes its 3 blows of 10 before the enemy's second, and the enemy needs 2."""
    sure = {"party_hit": 101, "enemy_hit": 101, "party_damage": 10, "enemy_damage": 10, "start_modulus": 1}
    played = campaign("gauge", PARTY | {"hp": 20, "ap": 20}, ENEMY | {"hp": 30, "ap": 5}, **sure)
    assert simulated(played, 10).turns == {3: 1}
    assert (odds := simulated(played, 10, "B", "A")).second == 1
    assert (odds.turns, odds.blows[0].weights) == ({4: 1}, {10: 1})


def test_a_gauge_hit_rate_shows_in_the_odds():
    """A hits 90 times in 101, and the enemy, with no ap, never acts."""
    odds = simulated(campaign("gauge", PARTY, ENEMY | {"ap": 0, "hp": 1}), 600)
    assert (odds.first, odds.blows[1]) == (1, None)
    assert odds.turns[1] == pytest.approx(90 / 101, abs=0.04)


def test_a_factions_skill_stays_with_its_members_when_they_duel():
    fighters = {"power": 99}, {"power": 99}, {"power": 99}
    played = campaign("custom", *fighters, skills=[SLASH | {"owner": "North"}], stats="power")
    assert simulated(played, 3, "C", "A").first == simulated(played, 3, "B", "A").second == 1


@pytest.mark.parametrize(
    "played",
    [
        lambda: campaign("gauge", PARTY | {"ap": 0}, ENEMY | {"ap": 0}),
        lambda: campaign("chess", BISHOP, BISHOP, bishop_defence=30),
        lambda: custom(SLASH | {"uses": 1}),
    ],
    ids=["nobody comes due", "nobody is hurt", "the attacks run out"],
)
def test_a_fight_that_goes_nowhere_is_given_up(played, monkeypatch):
    monkeypatch.setattr(simulation, "PATIENCE", Patience(stalled_rows=40, rows=1_000))
    odds = simulated(played(), 10_000)
    assert (odds.draw, odds.never_ends, odds.mean_turns, odds.sample.fights) == (1, True, None, 10)


@pytest.fixture
def rows_played(monkeypatch):
    rows, play = [], Replay.play
    monkeypatch.setattr(Replay, "play", lambda replay, row: rows.append(row) or play(replay, row))
    return rows


def test_long_fights_stop_at_the_limit_on_rows(monkeypatch):
    """The battle's row and ten turns of two make 21."""
    monkeypatch.setattr(simulation, "MATCH_ROWS", 1_000)
    odds = simulated(campaign("wizard", {"hp": 10}, {"hp": 10}, attack=1), None)
    assert (odds.sample.fights, odds.turns) == (47, {10: 1})


def test_a_fight_is_given_up_though_hp_goes_up_and_down(monkeypatch):
    """A fight is over at once or else never."""
    monkeypatch.setattr(simulation, "PATIENCE", Patience(stalled_rows=20, rows=10**9))
    hit = SLASH | {"amount": "if(turn = 1 and roll > 3, 999, 1)", "inflicts": "Mending"}
    odds = simulated(
        custom(hit, {"name": "Mending", "effect": "condition", "amount": "turn % 2 * -9", "duration": 1}), 60
    )
    assert odds.endless == pytest.approx(1 / 4, abs=0.15)


@pytest.mark.parametrize(
    ("system", "formula", "die"), [("wizard", "attack", "die"), ("alshard", "weapon_damage", "dice")]
)
def test_a_row_that_the_engine_refuses_is_explained(system, formula, die):
    with pytest.raises(Complaint, match=r"can't be played.*too large"):
        duel(campaign(system, {}, {}, **{formula: f"{die} * 1000000000 * 1000000000"}), "A", "B")
