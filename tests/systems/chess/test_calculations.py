"""The game's sums, one at a time."""

import pytest

from jeongsan.engine.play.settings import Settings
from jeongsan.systems.chess.calculations import CALCULATIONS
from jeongsan.wording import Complaint
from tests.support.campaigns import campaign_of


def compute(key, *cells, settings=""):
    campaign = campaign_of(settings=f"key,value\nsystem,chess\n{settings}", roster="name,faction,piece\nA,White,rook")
    calculation = next(each for each in CALCULATIONS if each.key == key)
    typed = {f.key: f.read(str(cells[n]) if n < len(cells) else "") for n, f in enumerate(calculation.arguments)}
    return calculation.compute(Settings(campaign.settings, campaign.system.steps), typed)


@pytest.mark.parametrize(
    ("key", "cells", "expected"),
    [
        *((each.key, *each.example) for each in CALCULATIONS),
        ("attack", ("나이트", 19, 2), 26),
        ("defence", ("knight", 20, 20), 25),
        ("damage", (8, 12), 0),
        ("hp_after", (10, 14, "no"), 0),
        ("hp_after", (10, 10, "yes", 60), 60),
        ("forced_return", (100, 39, "yes", 30), False),
        ("forced_return", (10, 40, "no"), False),
        ("legal_move", ("rook", "a1", "H1"), True),
        ("legal_move", ("rook", "a1", "a1"), False),
        ("legal_move", ("bishop", "3, 3", "1 5"), True),
        ("legal_move", ("bishop", "c3", "c5"), False),
        ("legal_move", ("knight", "c3", "e5"), False),
        ("investigation", (51,), False),
    ],
)
def test_a_sum_under_the_usual_rules(key, cells, expected):
    assert compute(key, *cells) == expected


def test_the_sums_follow_the_settings():
    assert compute("forced_return", 100, 10, "yes", 30, settings="forced_return_window,battle") is True
    assert compute("attack", "rook", 1, "6 4", settings="roll,3d6kh2") == 15


@pytest.mark.parametrize(
    ("key", "cells", "words"),
    [
        ("attack", ("rook", 21, 1), "can't show 21"),
        ("attack", ("rook", 8), "takes 2 dice"),
        ("investigation", (101,), "can't show 101"),
        ("legal_move", ("rook", "a1", "garden"), "not a square"),
    ],
)
def test_impossible_input_is_refused(key, cells, words):
    with pytest.raises(Complaint, match=words):
        compute(key, *cells)
