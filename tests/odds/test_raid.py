"""A party against a boss."""

import pytest

from jeongsan.odds.duel import duel
from jeongsan.odds.simulation import SimulationOptions
from jeongsan.wording import Complaint
from tests.odds.campaigns import KNIGHT, ROOK, campaign

HIT = {"name": "Hit", "effect": "damage", "amount": "power"}


@pytest.fixture(autouse=True)
def short_search(request, monkeypatch):
    """Only the tests of the boss's HP wait for it."""
    if "_hp_" not in request.node.name:
        monkeypatch.setattr("jeongsan.odds.boss._MOST_BATCHES", 1)


def raid(*skills, boss_hp=50, party_hp=20, boss_power=10, fights=20, chance=None, sides=("North", "B")):
    """A and C against B, who acts last."""
    member = {"hp": party_hp, "max_hp": party_hp, "power": 10}
    boss = {"hp": boss_hp, "max_hp": boss_hp, "power": boss_power}
    played = campaign("custom", member, boss, member, skills=skills or [HIT], stats="power")
    return duel(played, *sides, SimulationOptions(fights), chance)


def test_the_rounds_and_who_falls():
    """B lives to strike twice, by lot, and fells somebody only if both blows go one way."""
    found = raid(fights=300)
    assert (found.odds.first, found.odds.rounds) == (1, {3: 1})
    assert found.falls == {"A": pytest.approx(0.25, abs=0.08), "C": pytest.approx(0.25, abs=0.08), "B": 1}


def test_a_list_is_the_same_side_as_its_faction():
    assert raid(sides=("a,  C", "South")).odds == raid().odds


def test_a_party_may_be_of_several_factions_and_the_boss_of_one_of_them():
    assert raid(sides=("A, B", "C"), party_hp=15).odds.rounds == {1: 1}


@pytest.mark.parametrize("cells", [{}, {"targets": "ally, fallen", "requires": "target.hp = 0"}], ids=["heal", "raise"])
def test_a_healer_looks_after_the_others(cells):
    """B can hit only A, who alone can hurt it. Without C's help A would fall after three of the four blows."""
    bite = HIT | {"name": "Bite", "owner": "B", "requires": 'target.name = "A"'}
    mend = {"name": "Mend", "effect": "heal", "owner": "C", "amount": 30, **cells}
    found = raid(HIT | {"owner": "A"}, bite, mend, party_hp=30, boss_hp=40, fights=3)
    assert (found.odds.first, found.falls["A"]) == (1, bool(cells))


def test_the_boss_sweeps_the_party_when_that_does_more():
    """Single blows would take ten rounds, by when B has fallen. Sweeps take six."""
    sweep = HIT | {"name": "Sweep", "owner": "B", "area": "yes", "amount": 9}
    assert raid(HIT, sweep, party_hp=50, boss_hp=140, fights=3).odds.rounds == {6: 1}


@pytest.mark.parametrize(("chance", "hp"), [(0.5, 101), (0.9, 46)])
def test_the_hp_that_gives_a_chosen_chance(chance, hp):
    """The party has one round, of two d100. Those reach 101 half the time, and 46 nine times in ten."""
    wipe = HIT | {"name": "Wipe", "owner": "B", "area": "yes", "amount": 99}
    boss = raid(wipe, HIT | {"owner": "North", "amount": "d100"}, boss_hp=150, fights=100, chance=chance).boss
    assert (boss.name, boss.now) == ("B", 150)
    assert boss.interval[0] <= hp <= boss.interval[1] <= 1.6 * boss.interval[0]


@pytest.mark.parametrize("sides", [("B", "North"), ("North", "B")])
def test_the_npcs_have_the_boss_though_they_are_more(sides):
    monsters = {"npc": "yes", "power": 1, "hp": 30}, {"npc": "yes", "power": 1, "hp": 5}
    played = campaign("custom", monsters[0], {"power": 10}, monsters[1], skills=[HIT], stats="power")
    boss = duel(played, *sides, SimulationOptions(2)).boss
    assert (boss.name, boss.party) == ("A", "B")


def test_the_hp_counts_heals_that_nobody_needs_against_the_boss_as_it_is():
    """Only A can hurt B, and B hits only her. She strikes four times, or seven if C heals her."""
    bite = HIT | {"name": "Bite", "owner": "B", "requires": 'target.name = "A"'}
    mend = {"name": "Mend", "effect": "heal", "owner": "C", "amount": 30, "uses": 1}
    finish = {"name": "Finish", "effect": "other", "owner": "A", "when": "fall", "changes": "C.hp = 0"}
    boss = raid(HIT | {"owner": "A"}, bite, mend, finish, party_hp=40, boss_hp=10, fights=3).boss
    assert 55 <= boss.hp <= 71


def test_no_hp_is_given_where_none_would_do():
    too_strong = raid(HIT | {"area": "yes"}, boss_power=99, sides=("B", "North")).boss
    too_weak = raid(boss_power=0, boss_hp=10).boss
    assert (too_strong.hp, too_strong.is_too_strong, too_weak.hp, too_weak.is_too_strong) == (None, True, None, False)


GAUGE = {"faction": "party", "ap": 10, "attack": 50}, {"faction": "enemy", "ap": 10, "hp": 1}


@pytest.mark.parametrize(
    "played",
    [
        lambda: campaign("wizard", {}, {"hp": 1}, {}),
        lambda: campaign("chess", KNIGHT, ROOK | {"hp": 1, "pawn": "no"}, KNIGHT),
        lambda: campaign("sentinel", {}, {"hp": 1}, {}),
        lambda: campaign("alshard", {"hp": 99}, {"hp": 1}, {"hp": 99}),
        lambda: campaign("gauge", *GAUGE, GAUGE[0]),
    ],
    ids=["wizard", "chess", "sentinel", "alshard", "gauge"],
)
def test_every_system_has_raids(played):
    found = duel(played(), "A, C", "B", SimulationOptions(10))
    assert (found.odds.first, found.falls["B"], found.boss.name) == (1, 1, "B")


def test_a_gauge_side_is_all_party_or_all_enemies():
    with pytest.raises(Complaint, match="can't fight on one side"):
        duel(campaign("gauge", *GAUGE, GAUGE[1]), "A, B", "C")
