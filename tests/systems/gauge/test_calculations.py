"""The sums that become Excel's functions."""

import pytest

from jeongsan import Complaint
from jeongsan.engine.play.settings import Settings
from jeongsan.systems.gauge import SYSTEM
from jeongsan.systems.gauge.calculations import CALCULATIONS

RULES = Settings({field.key: field.read("") for field in SYSTEM.settings}, SYSTEM.steps)
BY_KEY = {each.key: each for each in CALCULATIONS}


def calculate(key, **given):
    each = BY_KEY[key]
    return each.compute(RULES, {field.key: field.read(str(given.get(field.key, ""))) for field in each.arguments})


@pytest.mark.parametrize("key", BY_KEY)
def test_each_example_holds(key):
    arguments, expected = BY_KEY[key].example
    assert (
        calculate(key, **{f.key: value for f, value in zip(BY_KEY[key].arguments, arguments, strict=False)}) == expected
    )


@pytest.mark.parametrize(
    ("key", "given", "expected"),
    [
        ("rand", {"seed": 0}, 38),
        ("rand", {"seed": 42, "place": 3}, 17869),
        ("growth", {"ap": 30, "poisoned": "yes", "clock_rand": 101}, 30),
        ("growth", {"ap": 10, "clock_rand": 0}, 0),
        ("growth", {"ap": 0, "clock_rand": 7}, 0),
        ("hit_rate", {"faction": "적", "relation": 1, "target_evade": 9, "target_defence": 50}, 79),
        ("hit_chance", {"faction": "party", "target_evade": 99}, sum(rand % 101 < 40 for rand in range(32768))),
        ("damage", {"faction": "enemy", "rand": 39, "weak_rand": 4, "is_critical": "yes"}, 5),
        ("damage", {"faction": "party", "rand": 10, "strength": 200, "weight": 0}, 0),
        ("counter_rate", {"counter": 0}, 0),
    ],
)
def test_a_sum(key, given, expected):
    assert calculate(key, **given) == expected


def test_a_weak_blow_needs_its_draw():
    with pytest.raises(Complaint, match="weak_rand"):
        calculate("damage", faction="enemy", rand=0)
