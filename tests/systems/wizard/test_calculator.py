from collections import Counter
from random import Random

import pytest

from tests.support.battle_tab import Fight, Runner
from tests.support.campaigns import campaign_of

DEFAULT = "key,value\nsystem,wizard\nseed,s\n"
EDITED = DEFAULT + (
    "attack_sides,8\nattack,die + (max_hp - hp) / 10\ndefence,die*1.75 - 3\n"
    'damage,"attack*230% - round(defence / 3) * 3"\n'
    "flee_target,6\nflee_from_turn,4\ndefault_hp,120"
)
ROSTER = "name,faction,hp\nA,Red,\nB,Red,35\nC,Blue,\nD,Blue,44"
SKILLS = (
    "name,owner,effect,amount,area,uses\nHail,,damage,4d6kh2,yes,2\nMend,,heal,d6+hp/10,,\nRain,,heal,2,yes,\n"
    'Wall,,guard,8,,1\nHex,"A, D",damage,d4-2,,'
)


class WizardFight(Fight):
    plain = ("attack",)

    def cells(self):
        cells = super().cells()
        if cells["action"] in ("defend", "Wall") and self.random.random() < 0.2:
            cells["target"] = self.random.choice(self.battle.names())
        return cells


def fights(settings, seeds):
    campaign = campaign_of(settings=settings, roster=ROSTER, skills=SKILLS)
    runner, opening = Runner(campaign, rows=40), {"action": "battle", "target": "A, B, C, D"}
    return [WizardFight(campaign, runner, Random(seed), opening) for seed in seeds]


def test_random_fights_match_the_engine_at_every_row():
    seen = Counter()
    for fight in [*fights(DEFAULT, range(5)), *fights(EDITED, range(5, 8))]:
        seen += fight.check(slips=2)
    assert seen.keys() >= {"attack", "defend", "flee", "adjust", "Hail", "Rain", "Wall", "not_due", "bad_target"}


@pytest.fixture(scope="module")
def runner():
    return Runner(campaign_of(settings=DEFAULT, roster=ROSTER), with_roster=False, rows=8)


def roster(*names, **marks):
    """Red and Blue by turns."""
    return [
        {"name": name, "faction": ("Red", "Blue")[n % 2], **{key: "O" for key in marks if marks[key] == name}}
        for n, name in enumerate(names)
    ]


def test_a_plain_duel_needs_only_dice_and_the_lead_changes_sides(runner):
    screen = runner.type(["5", ("", "defend", "", "2 ")])
    assert screen.line == (
        "Ben defends with a roll of 2: defence 2. Damage to Ben: 5 - 2 = 3. Ben HP 50 → 47. Ada HP 50."
    )
    assert screen.pinned == screen.status == [("Ada", 50, "■■■■■■■■"), ("Ben", 47, "■■■■■■■□")]
    assert screen.prompt.startswith("Turn 2 · Ben to act")


def test_the_side_that_is_marked_strikes_first(runner):
    assert runner.type([], roster=roster("A", "B", first="B")).prompt.startswith("Turn 1 · B to act")


def test_a_joiner_fights_from_the_next_turn(runner):
    people, join = roster("A", "B", "C", joins_later="C"), ("C", "join", "", "")
    assert runner.type(["1", join], roster=people).outcome(2) == "C will join"
    assert runner.type(["1", join, ("B", "", "C", "1")], roster=people).outcome(3) == "⚠ target: not possible"
    assert runner.type(["1", join, "2", "3"], roster=people).outcome(4) == "… choose the target"
    assert runner.type(["1", join, "2", join], roster=people).outcome(4) == "⚠ action: not possible"


def test_a_joiner_keeps_the_battle_going_when_their_ally_dies(runner):
    rows = [("C", "join", "", ""), ("", "adjust", "A", "hp = 0")]
    screen = runner.type(rows, roster=roster("A", "B", "C", joins_later="C"))
    assert screen.prompt.startswith("Turn 2 · B to act")


def test_a_side_has_no_more_than_the_rules_allow(runner):
    assert runner.type(["1"], roster=roster(*"ABCD")).prompt.startswith("Turn 1")
    screen = runner.type(["1"], roster=roster(*"ABCDE"))
    assert "⚠ A side can have at most 2" in screen.prompt + screen.line
