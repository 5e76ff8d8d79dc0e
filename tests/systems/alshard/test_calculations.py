"""The sums that are offered on their own."""

import pytest

from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.settings import Settings
from jeongsan.systems.alshard.calculations import CALCULATIONS
from tests.support.campaigns import campaign_of

CAMPAIGN = campaign_of(settings="key,value\nsystem,alshard", roster="name\nRin")


def calculate(key, *arguments):
    [calculation] = [each for each in CALCULATIONS if each.key == key]
    cells = [*map(str, arguments), *[""] * len(calculation.arguments)]
    typed = {field.key: field.read(cell) for field, cell in zip(calculation.arguments, cells, strict=False)}
    return calculation.compute(Settings(CAMPAIGN.settings, CAMPAIGN.system.steps), typed)


@pytest.mark.parametrize(
    ("key", "arguments", "expected"),
    [
        *((each.key, *each.example) for each in CALCULATIONS),
        ("check", (7, 5, 13), "failure"),
        ("check", (7, 5), "none"),
        ("check", (10, 0, 99, 10), "critical"),
        ("check", (2, 99, 0), "fumble"),
        ("hit", (7, 5, 6, 6), False),
        ("hit", (12, 0, 11, 99), True),
        ("hit", (12, 99, 12, 0), False),
        ("hit", (3, -9), True),
        ("hit", (2, 99), False),
        ("damage", (1, 2, 9), 0),
        ("damage", (3, 9, "slash 4", "fire", "", -2), 10),
        ("move", (-9,), 0),
        ("break_hp", (50, 30), 30),
        ("break_hp", (0, 30), 0),
    ],
)
def test_a_sum(key, arguments, expected):
    assert calculate(key, *arguments) == expected


@pytest.mark.parametrize(("key", "arguments"), [("total", (13,)), ("hit", (7, 0, 1)), ("damage", (3, 0, 0, "", 7))])
def test_a_sum_that_the_dice_cannot_show_is_refused(key, arguments):
    with pytest.raises(Refusal, match="can't come to"):
        calculate(key, *arguments)
