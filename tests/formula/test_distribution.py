"""The third reading of a tree, against its brute-force twin: the exact value of every possible roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import floor, prod
from random import Random

import icepool
import pytest

from jeongsan.formula import Formula
from jeongsan.formula.distribution import Distribution, TooLarge, die, distribution


def read(source, **named):
    meanings = {name: Formula(each, None).tree if isinstance(each, str) else each for name, each in named.items()}
    return distribution(Formula(source, None).tree, meanings.__getitem__)


def brute_force(source, **named):
    """Each named formula is rolled once, in order, and may use those before it."""
    formulas = {name: Formula(each, None) for name, each in {**named, "result": source}.items()}
    tally = Counter()
    for faces in product(*(range(1, sides + 1) for formula in formulas.values() for sides in formula.sides)):
        values, first = {}, 0
        for name, formula in formulas.items():
            values[name] = formula.exact(values, faces[first : (first := first + len(formula.sides))])
        tally[floor(values["result"])] += 1
    return Distribution(tally)


def test_weights_are_integers_in_lowest_terms():
    assert read("2d6").weights == {2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6, 8: 5, 9: 4, 10: 3, 11: 2, 12: 1}
    assert read("d20 > 15").weights == {0: 3, 1: 1}
    assert read("2d20kh1").chance(20) == Fraction(39, 400)
    assert read("4d6kh3").mean == Fraction(15869, 1296)


def test_a_named_die_used_twice_is_one_die():
    assert read("roll - roll", roll="d6").weights == {0: 1}
    assert read("roll + roll", roll=die(3)).weights == {2: 1, 4: 1, 6: 1}
    assert read("d3 + d3").weights == {2: 1, 3: 2, 4: 3, 5: 2, 6: 1}
    assert read("if(roll <= 3, roll, 0)", roll="d100").weights == {0: 97, 1: 1, 2: 1, 3: 1}


def test_two_names_for_equal_dice_are_two_dice():
    face = die(2)
    assert read("a - b", a=face, b=face).weights == {-1: 1, 0: 2, 1: 1}


def test_a_die_reached_through_two_other_names_is_still_one_die():
    assert read("high - low", roll="d20", high="roll + d2", low="roll - 1").weights == {2: 1, 3: 1}


def test_a_guarded_division_is_never_made():
    assert read("if(n > 0, 6 / n, 9)", n="d3 - 1").weights == {3: 1, 6: 1, 9: 1}


@pytest.mark.parametrize("number", range(1, 6))
@pytest.mark.parametrize("which", ["kh", "kl"])
def test_kept_dice_match_brute_force(number, which):
    for sides, keep in product((1, 2, 5), range(1, number + 1)):
        assert read(source := f"{number}d{sides}{which}{keep}") == brute_force(source), source


def random_source(random, names, depth):
    def part():
        return random_source(random, names, depth - 1)

    if not depth:
        return random.choice([*names, *names, *names, str(random.randint(0, 4)), "d2", "d3", "2d2kh1", "1.5", "15%"])
    sign = random.choice(["+", "+", "-", "*", "<", ">=", "=", "!=", "and", "or"])
    shapes = [
        lambda: f"({part()} {sign} {part()})",
        lambda: f"({part()} {sign} {part()})",
        lambda: f"({part()} {random.choice('/%')} max(1, {part()}))",
        lambda: f"{random.choice(['min', 'max', 'clamp', 'if', 'if'])}({part()}, {part()}, {part()})",
        lambda: f"({random.choice(['abs', '-', 'not ', 'floor', 'ceil', 'round'])}({part()}))",
    ]
    return random.choice(shapes)()


def test_random_formulas_over_shared_rolls_match_brute_force():
    random, varied = Random(7), 0
    while varied < 150:
        named = {"a": "d3", "b": "d4 - 2"}
        for name in "xyz":
            named[name] = random_source(random, list(named), 1)
        source = random_source(random, list(named), 2)
        if prod(sides for each in (source, *named.values()) for sides in Formula(each, None).sides) <= 600:
            found = read(source, **named)
            assert found == brute_force(source, **named), (source, named)
            varied += len(found) > 1


def test_pools_too_large_for_brute_force_match_icepool():
    for source, theirs in [("30d20", 30 @ icepool.d20), ("12d10kh5", icepool.d10.highest(12, 5))]:
        assert read(source) == Distribution(dict(theirs.items()))


def test_a_shared_sum_is_fixed_whole_and_not_die_by_die():
    dice = {name: die(100) for name in "abcd"}  # a hundred million rolls, but 397 sums
    assert read("if(total > 200, total, 0) > 0", total="a+b+c+d", **dice) == read("4d100 > 200")


@pytest.mark.parametrize("source", ["d10000 * d10000", "100d1000000", "100d1000kh50"])
def test_too_many_cases_are_refused_rather_than_waited_for(source, monkeypatch):
    monkeypatch.setattr("jeongsan.formula.distribution.MOST_WORK", 100_000)
    with pytest.raises(TooLarge):
        read(source)
