"""Exact odds, against published values, sums done by hand, and a brute-force twin."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from jeongsan.engine.play.replay import Replay
from jeongsan.formula.distribution import Distribution
from jeongsan.odds.duel import duel
from jeongsan.odds.outcome import within
from jeongsan.odds.simulation import SimulationOptions
from tests.odds.campaigns import BISHOP, KNIGHT, ROOK, SLASH, campaign, pairs
from tests.support.campaigns import row_of


def exact(played, first="A", second="B", plain=False):
    odds = duel(played, first, second, SimulationOptions(fights=1, plain=plain)).odds
    assert odds.exact
    assert odds.first + odds.second + odds.draw == pytest.approx(1, abs=1e-12)
    return odds


def test_two_wizards_at_50_hp():
    odds = exact(campaign("wizard", {}, {}))
    assert [f"{chance:.10f}" for chance in (odds.first, odds.second, odds.draw)] == [
        "0.4240357128",
        "0.4240357128",
        "0.1519285744",
    ]


@pytest.mark.parametrize(("pawn", "chance"), [("yes", "0.5163078202"), ("no", "0.5233058264")])
def test_a_knight_striking_first_against_a_rook(pawn, chance):
    odds = exact(campaign("chess", KNIGHT | {"pawn": pawn}, ROOK | {"pawn": pawn}))
    assert (f"{odds.first:.10f}", odds.draw) == (chance, 0)


def test_wizards_at_2_hp_by_hand():
    """Any roll but a 1 kills, and a second turn always does."""
    odds = exact(campaign("wizard", {"hp": 2}, {"hp": 2}))
    assert (odds.first, odds.draw, odds.mean_turns) == pytest.approx((5 / 36, 26 / 36, 37 / 36))
    assert odds.turns == pytest.approx({1: 35 / 36, 2: 1 / 36})


def test_at_1_hp_the_length_is_geometric():
    """Equal rooks hurt each other with any higher die, which for a d2 is one time in four."""
    odds = exact(campaign("chess", *[ROOK | {"hp": 1, "pawn": "no"}] * 2, roll="d2"))
    assert (odds.first, odds.mean_turns) == pytest.approx((4 / 7, 4))
    assert [odds.turns[turn] for turn in (1, 2, 3)] == pytest.approx([1 / 4, 3 / 16, 9 / 64])
    assert (within(odds.turns, 0.5), within(odds.turns, 0.9)) == (3, 9)
    assert odds.blows == (Distribution({0: 3, 1: 1}),) * 2


def test_a_blow_that_rarely_lands_is_still_exact():
    """Only a 1000 against a 1 hurts, so a fight lasts a million turns."""
    rook = ROOK | {"hp": 1, "pawn": "no"}
    odds = exact(campaign("chess", rook, rook, roll="d1000", critical_bonus=0, damage="attack - defence - 998"))
    assert (odds.first, odds.mean_turns) == pytest.approx((1 / (2 - 1e-6), 1e6), rel=1e-9)
    assert within(odds.turns, 0.5) is None


def chess_twin(fighters, needed, whole_battle, recovery):
    """The first's chance, from the rule page, in fractions over both fighters' states. The dice are 2d4kh1."""
    dice = [max(faces) + 2 * (max(faces) == 4) for faces in product(range(1, 5), repeat=2)]
    stats = {"rook": (5, 5), "knight": (7, 3), "bishop": (3, 7)}
    (first_attack, first_defence), (second_attack, second_defence) = (stats[each["piece"]] for each in fighters)
    edges = first_attack - second_defence, second_attack - first_defence
    blows = [Counter(max(0, one - other + edge) for one, other in product(dice, dice)) for edge in edges]

    def hurt(state, damage):
        hp, most, pawn, taken = state
        if damage + (taken if whole_battle else 0) >= needed or (damage >= hp and not pawn):
            return None
        return (
            (hp - damage, most, pawn, taken + damage)
            if damage < hp
            else (most * recovery // 100, most, 0, taken + damage)
        )

    @cache
    def wins(side, own, other):
        """That the side to attack wins. Two blows of nothing come back to this same state."""
        if own is None:
            return 0

        def by_a_hit(side, own, other):
            hits = [(damage, count) for damage, count in blows[side].items() if damage]
            return sum(Fraction(count, 256) * (1 - wins(1 - side, hurt(other, damage), own)) for damage, count in hits)

        miss, their_miss = Fraction(blows[side][0], 256), Fraction(blows[1 - side][0], 256)
        return (by_a_hit(side, own, other) + miss * (1 - their_miss - by_a_hit(1 - side, other, own))) / (
            1 - miss * their_miss
        )

    return wins(0, *((each["hp"], each["max_hp"], each["pawn"], 0) for each in fighters))


@pytest.mark.parametrize(
    ("needed", "window", "recovery"), [(40, "turn", 100), (5, "turn", 100), (9, "battle", 50), (7, "battle", 100)]
)
def test_chess_matches_a_brute_force_twin(needed, window, recovery):
    fighters = KNIGHT | {"hp": 3, "max_hp": 6, "pawn": 1}, ROOK | {"hp": 5, "max_hp": 5, "pawn": 1}
    settings = {"forced_return_damage": needed, "forced_return_window": window, "pawn_recovery": recovery}
    odds = exact(campaign("chess", *fighters, roll="2d4kh1", critical_face=4, **settings))
    assert odds.first == pytest.approx(float(chess_twin(fighters, needed, window == "battle", recovery)), abs=1e-13)


def test_the_lengths_add_up_to_the_mean():
    odds = exact(pairs({"grade": "A"}, {"grade": "B", "hp": 60}))
    assert sum(odds.turns.values()) == pytest.approx(1)
    assert sum(turn * chance for turn, chance in odds.turns.items()) == pytest.approx(odds.mean_turns)
    assert sum(chance for turn, chance in odds.turns.items() if turn % 2) == pytest.approx(odds.first)


def test_an_edited_formula_is_the_one_that_counts():
    odds = exact(campaign("wizard", {"hp": 9}, {"hp": 10}, attack="if(die = 6, die, 0) + die", attack_sides=6))
    assert odds.blows[0] == Distribution({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 12: 1})


def test_a_built_in_formula_is_exact_until_its_own_end():
    """The attack is 1, 3, 4, 6, 7 or 9, and then 115% of a hundred times that is exact."""
    edited = {"attack": "die * 1.5", "attack_sides": 6, "damage": "attack * 100 * 1.15 / 115 + 0.5"}
    odds = exact(campaign("wizard", {"hp": 9}, {"hp": 10}, **edited))
    assert odds.blows[0] == Distribution(dict.fromkeys((1, 3, 4, 6, 7, 9), 1))


def test_sentinel_blows_by_hand():
    """Grade A is 5 and C is 3, so the attack has 35 and the defence 21, beside two d20 each."""
    blow = exact(pairs({"grade": "A"})).blows[0]
    rolls = Counter(map(sum, product(range(1, 21), repeat=2)))
    expected = Counter()
    for (attack, ways), (defence, other_ways) in product(rolls.items(), repeat=2):
        expected[max(0, attack + 35 - defence - 21)] += ways * other_ways
    assert blow == Distribution(expected)


def test_alshard_blows_by_hand():
    """Every face is a 1 or a 2: dice of 4 are a critical, of 2 a fumble, and a tie goes to the defender."""
    dice = {"check_dice": "2d2", "damage_dice": "1", "critical_dice": "10", "default_critical": 4}
    blows = exact(campaign("alshard", {"attack": 4, "hit": 1}, {"attack": 2, "armor": 2}, **dice)).blows
    assert blows == (Distribution({0: 7, 3: 6, 13: 3}), Distribution({0: 11, 3: 2, 13: 3}))


CUSTOM_RULES = {
    "a natural roll that also doubles": [
        SLASH | {"critical": "roll >= 6 - luck / 2"},
        {"name": "Parry", "effect": "guard", "formulas": "grip = d3", "success": "grip > 1", "amount": "grip + power"},
    ],
    "a dodge that sees the attack's roll": [
        SLASH | {"success": "roll > target.luck - 2"},
        {"name": "Duck", "effect": "dodge", "success": "luck + d4 >= incoming - roll + d2"},
    ],
    "no answer": [SLASH | {"success": "roll < 5", "amount": "roll * edge - 9", "critical": "d4 = 1"}],
}


@pytest.mark.parametrize("skills", CUSTOM_RULES.values(), ids=CUSTOM_RULES)
def test_a_custom_blow_matches_the_engine_on_every_roll(skills):
    fighters = {"power": 4, "luck": 2}, {"power": 1, "luck": 3}
    played = campaign("custom", *fighters, skills=skills, stats="power, luck", derived="edge = power + luck")
    moves = list(Replay(played).game.rulebook.actions.values())
    damages = Counter()
    for faces in product(*(product(*(range(1, sides + 1) for sides in move.procedure.sides)) for move in moves)):
        replay = Replay(played)
        replay.play(row_of(1, action="battle", target="A, B"))
        for number, (actor, move, dice) in enumerate(zip("AB", moves, faces, strict=False), 2):
            if actor == "A" or replay.game.battles[0].unanswered:
                row = row_of(number, " ".join(map(str, dice)), actor=actor, action=move.name)
                assert replay.play(row).status == "ok"
        damages[100 - replay.game.characters["B"].hp] += 1
    assert len(damages) > 2
    assert exact(played).blows[0] == Distribution(damages)


def test_a_fight_in_which_nobody_can_be_hurt_never_ends():
    odds = exact(campaign("chess", BISHOP, BISHOP, bishop_defence=30))
    assert (odds.first, odds.second, odds.draw, odds.never_ends, odds.mean_turns) == (0, 0, 1, True, None)


def test_one_who_cannot_hurt_the_other_is_sure_to_lose():
    odds = exact(campaign("chess", BISHOP, ROOK, rook_defence=30))
    assert (odds.first, odds.second, odds.never_ends) == (0, pytest.approx(1), False)


def test_allies_can_duel():
    allies = campaign("wizard", {"faction": "North"}, {"faction": "North"}, {"faction": "South"})
    assert exact(allies).first == pytest.approx(0.4240357128)


PLAIN = {"skills": [SLASH], "stats": "power"}
ALONE = {"role": "sentinel", "grade": "B"}


def custom(*skills, third=None, **settings):
    roster = [{"power": 20}, {"power": 20}, *([third] if third else [])]
    return campaign("custom", *roster, **PLAIN | {"skills": skills or [SLASH]} | settings)


@pytest.mark.parametrize(
    ("played", "reason"),
    [
        (lambda: pairs({"wp": 30}), "A sentinel can rampage"),
        (lambda: pairs(second={"wp": 50}, rampage_threshold="50%"), "B sentinel can rampage"),
        (lambda: campaign("sentinel", ALONE | {"npc": "yes"}, ALONE), "B can rampage"),
        (
            lambda: campaign(
                "sentinel", {"pair": "P", "hp": 9}, ALONE | {"npc": "yes"}, {"pair": "P", "role": "search"}
            ),
            "one of P",
        ),
        (lambda: campaign("wizard", {}, {}, attack="die + (hp < 10)"), "attacker's HP"),
        (lambda: campaign("wizard", *[{"hp": 10**7}] * 2, attack="die * die * 3 + die", attack_sides=1000), "too many"),
        (lambda: campaign("gauge", *({"faction": side, "ap": 5} for side in ("party", "enemy"))), "played out"),
        (lambda: custom(SLASH | {"cooldown": 1}), "Slash has"),
        (lambda: custom(SLASH | {"uses": 90}), "Slash has"),
        (lambda: custom(SLASH | {"cost": 1}, pool="MP"), "Slash has"),
        (lambda: custom(SLASH | {"inflicts": "Cut"}, {"name": "Cut", "effect": "condition", "duration": 1}), "Slash"),
        (lambda: custom(SLASH, {"name": "Riposte", "effect": "guard", "amount": 1, "counter": 2}), "Riposte has"),
        (lambda: custom(SLASH | {"amount": "roll + target.hp / 4"}), "target.hp"),
        (lambda: custom(SLASH | {"amount": "roll + fury"}, derived="fury = turn * 2"), "fury"),
        (lambda: custom(SLASH, SLASH | {"name": "Smash"}), "A has skills"),
        (lambda: custom(damage="incoming + hp / 9"), "uses hp"),
        (lambda: custom(turns="speed", speed="hp"), "order of turns"),
    ],
)
def test_a_rule_that_changes_the_odds_during_a_fight_means_simulation(played, reason):
    odds = duel(played(), "A", "B", SimulationOptions(fights=1)).odds
    assert not odds.exact
    assert reason in odds.sample.reason.say("en")


@pytest.mark.parametrize(
    "played",
    [
        lambda: pairs({"wp": 31}),
        lambda: pairs({"wp": 5, "npc": "yes"}),
        lambda: campaign("sentinel", ALONE, {"role": "support"}, alone_cost=0),
        lambda: campaign("sentinel", {"role": "search"}, {"role": "support"}),
        lambda: campaign("wizard", {}, {}, attack="die + max_hp / 25"),
        lambda: custom(SLASH, {"name": "Run", "effect": "flee"}, turns="speed", speed="power + d6"),
        lambda: custom(SLASH, SLASH | {"name": "Smash", "owner": "C"}, third={"power": 1}),
    ],
)
def test_a_rule_that_cannot_matter_leaves_the_odds_exact(played):
    assert 0 < exact(played()).first < 1


def test_plain_odds_are_exact_though_there_are_skills():
    played = campaign("wizard", {}, {}, skills=[{"name": "Bolt", "effect": "damage", "amount": 30}])
    assert exact(played, plain=True).first == pytest.approx(0.4240357128)
