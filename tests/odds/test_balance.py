"""The whole roster: the matrix, lopsided match-ups, and rules that can never fire."""

import re

import pytest

from jeongsan.odds import exact, simulation
from jeongsan.odds.balance import balance
from jeongsan.odds.duel import duel
from jeongsan.odds.simulation import SimulationOptions
from jeongsan.wording import Complaint
from tests.odds.campaigns import BISHOP, KNIGHT, ROOK, SLASH, campaign, pairs

PARTY, ENEMY = {"faction": "party", "ap": 10, "critical": 5}, {"faction": "enemy", "ap": 10, "hp": 1}
FEW = SimulationOptions(fights=2, plain=True)


def test_each_cell_is_that_duel():
    played = campaign("chess", KNIGHT, ROOK, BISHOP | {"hp": 10, "pawn": "no"}, KNIGHT)
    found = balance(played).to_json("en")
    for row, first in enumerate("ABCD"):
        for column, second in enumerate("ABCD"):
            chance = None if first == second else pytest.approx(duel(played, first, second).odds.first)
            assert found["matrix"][row][column] == chance
    assert found["matrix"][0][1] == pytest.approx(0.5163078202)
    assert {(each["favourite"], each["underdog"]) for each in found["lopsided"]} == {("A", "C"), ("B", "C"), ("D", "C")}
    assert (found["exact"], list(found["win_rates"])[-1]) == (True, "C")


def test_fighters_who_are_alike_are_solved_once(monkeypatch):
    solved, odds = [], exact.Solver.odds
    monkeypatch.setattr(exact.Solver, "odds", lambda *given: solved.append(given) or odds(*given))
    found = balance(campaign("wizard", *({"hp": 20 + n % 2, "money": n} for n in range(26))))
    assert (len(found.odds), len(solved)) == (26 * 25, 4)


def test_a_skill_of_ones_own_makes_one_unlike_the_rest():
    skills = [SLASH | {"name": "Smite", "owner": "C", "amount": "999"}, SLASH]
    found = balance(campaign("custom", *[{"power": 1}] * 3, skills=skills, stats="power"))
    assert found.odds["A", "B"].first < 0.6
    assert found.odds["C", "B"].first == 1


def hit(name, amount, owner):
    return {"name": name, "effect": "damage", "amount": amount, "owner": owner}


def test_the_ranking_and_the_shares_of_a_roster_by_hand():
    """All have 12 HP. A needs 2 blows, and B and C 4, so A always wins, and of B and C whoever strikes first.

    A deals 12 in each of 4 duels. Jab deals 3 and 6 in each two against A, and 21 in each of the other two.
    """
    found = balance(
        campaign("custom", *[{"hp": 12}] * 3, skills=[hit("Smite", 6, "A"), hit("Jab", 3, "B, C")], stats="")
    )
    assert found.win_rates == pytest.approx({"A": 1, "B": 0.25, "C": 0.25})
    jab, smite = found.skills
    assert (jab.name, jab.share, jab.damage_per_use) == ("Jab", pytest.approx(60 / 108), pytest.approx(3))
    assert (smite.share, smite.uses) == pytest.approx((48 / 108, 2))


def test_the_overpowered_skill_shows():
    skills = [hit("Jab", 3, ""), hit("Poke", 4, "B"), hit("Smite", 6, "A")]
    found = balance(campaign("custom", *[{"hp": 12}] * 3, skills=skills, stats=""), SimulationOptions(fights=5))
    assert [(each.name, each.win_rate) for each in found.ranking] == [("A", 1), ("B", 0.5), ("C", 0)]
    assert [(each.name, each.damage_per_use) for each in found.skills] == [("Smite", 6), ("Poke", 4), ("Jab", 3)]
    assert found.ranking[1].interval == pytest.approx((0.2993, 0.7007), abs=1e-4)  # Wilson's, for 10 of 20


def test_classes_are_ranked_against_other_classes():
    """Mages need 2 blows and warriors 4. The rogue needs 2 as well, so against a mage whoever strikes first wins."""
    roster = [{"hp": 12, "class": each} for each in ("Mage", "Mage", "Warrior", "Warrior", "Rogue")]
    skills = [hit("Fire", 6, "Mage"), hit("Jab", 3, "Warrior"), hit("Stab", 6, "Rogue")]
    found = balance(campaign("custom", *roster, skills=skills, stats=""), FEW).to_json("en")
    rates = {each["name"]: each["win_rate"] for each in found["classes"]}
    assert rates == pytest.approx({"Mage": 5 / 6, "Rogue": 3 / 4, "Warrior": 0})
    assert (list(rates), found["ranking"][-1]["class"]) == (["Mage", "Rogue", "Warrior"], "Warrior")


def test_a_boss_has_no_part_in_the_ranking_of_classes():
    roster = [{"hp": 12, "class": "Mage"}, {"hp": 12, "class": "Rogue"}, {"hp": 99, "class": "Dragon", "npc": "yes"}]
    found = balance(campaign("custom", *roster, skills=[hit("Hit", 6, "")], stats=""))
    assert [each[:2] for each in found.class_ranking] == [("Mage", 0.5), ("Rogue", 0.5)]


def test_chess_pieces_are_ranked_as_classes():
    found = balance(campaign("chess", *({"piece": each, "hp": 5, "pawn": "no"} for each in ("rook", "knight", "rook"))))
    assert {each.name for each in found.class_ranking} == {"rook", "knight"}


def test_a_large_roster_is_ranked_from_the_duels_that_fit(monkeypatch):
    """Power decides every duel but those of near equals. The 132 duels would take some 700 rows."""
    monkeypatch.setattr(simulation, "ROSTER_ROWS", 300)
    roster = [{"hp": 40, "power": 4 + 3 * n} for n in range(12)]
    played = campaign("custom", *roster, skills=[hit("Hit", "power", "")], stats="power")
    truth, found = balance(played).win_rates, balance(played, SimulationOptions(always=True))
    fights = [sum(odds.sample.fights for pair, odds in found.odds.items() if name in pair) for name in found.names]
    assert 0 < len(found.unplayed) < len(found.odds) == 132
    assert max(fights) - min(fights) <= 4
    assert all(low <= truth[name] <= high for name, _, (low, high) in found.ranking)
    assert all(found.odds[pair].interval(found.odds[pair].first) == (0, 1) for pair in found.unplayed)


def test_a_small_roster_with_triggers_takes_few_rows():
    """A fight is the battle's row and 19 blows, and three fighters have 9,000 rows."""
    thorns = {"name": "Thorns", "effect": "other", "when": "attacked", "changes": "target.hp - 1"}
    found = balance(campaign("custom", *[{"hp": 100}] * 3, skills=[hit("Hit", 9, ""), thorns], stats=""))
    assert 400 < sum(odds.sample.fights for odds in found.odds.values()) <= 9_000 / 20


def test_a_formula_may_quote_a_faction():
    """Those of Moon kill at once, allies included. The others need two blows."""
    roster = [{"hp": 10, "faction": faction} for faction in ("Moon", "Sun", "Moon")]
    skills = [hit("Hit", 'if(faction = "Moon", 10, 5)', "")]
    played = campaign("custom", *roster, skills=skills, stats="", roster_requires='faction = "Moon" or hp > 0')
    assert balance(played, FEW).to_json("en")["matrix"] == [[None, 1, 1], [0, None, 0], [1, 1, None]]
    rising = [hit("Hit", 'if(faction = "Moon", 1, 0) * turn + (name = "C") * 4', "")]
    played = campaign("custom", *roster, skills=rising, stats="")
    assert duel(played, "A", "C", FEW).odds.blows[1].weights == {5: 1, 6: 1}


def test_a_formula_may_name_somebody_who_is_not_in_the_duel():
    played = campaign("custom", *[{"hp": 10}] * 3, skills=[hit("Hit", 'if(target.name = "C", 10, 5)', "")], stats="")
    assert balance(played, FEW).to_json("en")["matrix"] == [[None, 1, 1], [1, None, 1], [0, 0, None]]


@pytest.mark.parametrize("changer", [{}, {"when": "turn start"}], ids=["itself", "a trigger"])
def test_a_test_of_a_number_that_changes_raise_is_not_said_never_to_hold(changer):
    heating = {"name": "Warm", "effect": "other", **changer} if changer else {}
    skills = [hit("Hit", 1, "") | {"critical": "heat >= 2"}, *([heating] if changer else [])]
    skills[-1] |= {"changes": "heat + 1"}
    assert balance(campaign("custom", *[{"hp": 6, "heat": 0}] * 2, skills=skills, stats="heat"), FEW).never_fire == []


def test_a_few_simulated_fights_do_not_make_a_match_up_lopsided():
    played = campaign("wizard", {"hp": 50}, {"hp": 1})
    assert not balance(played, SimulationOptions(fights=2, always=True)).lopsided
    assert balance(played, SimulationOptions(fights=20, always=True)).lopsided == [("A", "B", 1)]


def test_those_who_cannot_fight_are_left_out():
    found = balance(campaign("wizard", {}, {}, {"hp": 0}, {"noncombatant": "yes"}))
    assert (found.names, list(found.left_out)) == (["A", "B"], ["C", "D"])
    with pytest.raises(Complaint, match="no two"):
        balance(campaign("wizard", {}, {"hp": 0}))


def test_gauge_pairs_only_the_party_with_enemies():
    assert set(balance(campaign("gauge", PARTY, PARTY, ENEMY), FEW).odds) == set(map(tuple, ["AC", "BC", "CA", "CB"]))


def test_attacks_that_cannot_hurt_and_fights_that_cannot_end_are_listed():
    found = balance(campaign("chess", BISHOP, BISHOP, KNIGHT, bishop_defence=25))
    assert (found.harmless, found.endless) == ([("A", "B"), ("B", "A")], [("A", "B")])


def custom(*skills, **settings):
    return campaign("custom", {"power": 3}, {"power": 5}, skills=[SLASH, *skills], stats="power", **settings)


def smash(**cells):
    return SLASH | {"name": "Smash", **cells}


STUN = {"name": "Stun", "effect": "condition", "duration": 1, "formulas": "power + 9"}
BODY = {"body": 5}


# Each is a campaign at the edge where a rule stops firing, the number just short of it, and what is said.
@pytest.mark.parametrize(
    ("played", "never", "can", "said"),
    [
        (lambda n: campaign("chess", KNIGHT, ROOK, forced_return_damage=n), 26, 25, "26 damage at once.*at most 25"),
        (lambda n: campaign("chess", KNIGHT, ROOK, forced_return_window=n), "turn", "battle", "40 damage at once"),
        (lambda n: campaign("chess", ROOK, ROOK, forced_return_damage=0, critical_face=n), 21, 20, "critical never"),
        (lambda n: campaign("wizard", {}, {}, flee_target=n), 11, 10, "Flight never"),
        (lambda n: pairs(flight=f"sentinel_die + guide_die > {n}"), 40, 39, "Flight never"),
        (lambda n: pairs(guiding_low=0, guiding_high=n), 21, 20, "guiding never"),
        (lambda n: pairs(rampage_threshold=n), -1, 0, "Rampage never"),
        (lambda n: pairs(skills=[{"name": "Nova", "cost": n}]), 101, 100, "Nova can never be used"),
        (lambda n: pairs(skills=[{"name": "Nova"}], skill_target=n), 41, 40, "Nova never works"),
        (lambda n: campaign("alshard", BODY | {"critical": n}, {}), 13, 12, "A never rolls a critical"),
        (lambda n: campaign("alshard", BODY, {}, default_fumble=n), 1, 2, "fumble"),
        (lambda n: campaign("alshard", {"body": n}, {}), 0, 1, "Nobody can break"),
        (lambda n: campaign("gauge", PARTY, ENEMY | {"ap": n}), 0, 1, "B never gets a turn"),
        (lambda n: campaign("gauge", PARTY | {"critical": n}, ENEMY), 0, 1, "critical never"),
        (lambda n: campaign("gauge", PARTY, ENEMY, skills=[{"name": "Nova", "cost": n}]), 17, 16, "Nova can never"),
        (lambda n: custom(smash(critical=f"roll + power > {n}")), 11, 10, "Smash is never a critical"),
        (lambda n: custom(smash(success=f"roll - target.power > {n}")), 3, 2, "Smash never succeeds"),
        (lambda n: custom(smash(success=f"roll + {n} > 20")), "power", "hp", "Smash never succeeds"),
        (lambda n: custom(smash(cost=n), pool="MP"), 101, 100, "Smash can never be used"),
        (lambda n: custom(smash(inflicts=n, success="power > 9"), STUN), "", "Stun", "Nothing ever inflicts Stun"),
    ],
)
def test_a_rule_that_can_never_fire_is_pointed_out(played, never, can, said):
    [rule] = balance(played(never), FEW).never_fire
    assert re.search(said, rule.say("en"))
    assert rule.say("ko") != rule.say("en")
    assert balance(played(can), FEW).never_fire == []
