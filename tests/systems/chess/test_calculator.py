from collections import Counter
from random import Random

import pytest

from jeongsan.systems.chess.shop import HattersShop
from tests.support.battle_tab import Fight, Runner
from tests.support.campaigns import campaign_of

DEFAULT = "key,value\nsystem,chess\nseed,s\n"
EDITED = DEFAULT + (
    'roll,3d12kh2\ndamage,"attack*2 - defence"\nforced_return_window,battle\nforced_return_damage,260\n'
    "pawn_recovery,50\ncritical_face,22"
)
ROSTER = "name,faction,piece,pawn\n" + "\n".join(
    f"N{n},F{n % 2},{('rook', 'knight', 'bishop')[n % 3]},{'no' * (n == 2)}" for n in range(8)
)
ITEMS = "name,effect,amount\nTea,heal,10\nCake,heal,2d6+3\nPie,heal,max_hp/4"


class PieceFight(Fight):
    adjustments = (*Fight.adjustments, "hp -39", "hp -150")

    def cells(self):
        if not self.tables:
            self._hand_out_items()
        return super().cells()

    def _hand_out_items(self):
        """Everybody gets up to two of each, in the engine and on the items tab."""
        shop, table, rows = self.game.part(HattersShop), self.runner.tab.setup.skills.table, []
        for row, item in zip(table.rows, shop.wares, strict=False):
            holders = [each for each in self.game.characters.values() for _ in range(self.random.randrange(3))]
            for piece in holders:
                shop.inventory.add(piece, item.name)
            shipped = {key: table.sheet.cells[row, column].value for key, column in table.columns.items()}
            rows.append(shipped | {"owner": ", ".join(each.name for each in holders)})
        self.tables = {"skills": rows}

    def skills(self):
        return [row["name"] for row in self.plan.skills]

    def numbers(self):
        return {name: {"hp": piece.hp, "pawn": piece.pawn} for name, piece in self.game.characters.items()}


def fights(settings, seeds):
    campaign = campaign_of(settings=settings, roster=ROSTER, items=ITEMS)
    runner = Runner(campaign, rows=80)
    opening = {"action": "battle", "target": ", ".join(f"N{n}" for n in range(8))}
    return [PieceFight(campaign, runner, Random(seed), opening) for seed in seeds]


def test_random_fights_match_the_engine_at_every_row():
    seen = Counter()
    for fight in [*fights(DEFAULT, [0, 1]), *fights(EDITED, [2, 3])]:
        seen += fight.check()
    assert seen.keys() >= {"attack", "defend", "pass", "adjust", "Tea", "Cake", "Pie", "not_due"}


@pytest.fixture(scope="module")
def runner():
    """The example: Alice is a knight (attack 7), and Cheshire a bishop (defence 7)."""
    return Runner(campaign_of(settings=DEFAULT, roster=ROSTER), with_roster=False, rows=8)


@pytest.mark.parametrize("dice", ["20 3 ", "20/3", "[20, 3]", "[2d20] 20, 3"])
def test_the_line_shows_the_dropped_die_however_it_is_typed(runner, dice):
    line = "Alice attacks Cheshire: dice 20, 3 → attack 20+7+2 = 29. A critical!"
    assert runner.type([dice]).line == line


def test_an_adjustment_that_lowers_hp_is_damage(runner):
    screen = runner.type([("", "adjust", "Alice", "-120")])
    assert "Alice's pawn dies in their place. HP 0 → 100. Alice took 120 at once, and is sent outside." in screen.line
    assert screen.prompt == "The battle is over: Red wins."


def test_an_item_is_used_only_by_who_holds_it_and_as_often(runner):
    tea = {"name": "Tea", "amount": "10", "owner": "Alice, alice"}
    rounds = ["2 2", "1 1", ("Cheshire", "pass", "", ""), *[("Alice", "Tea", "", ""), ("Cheshire", "pass", "", "")] * 3]
    screen = runner.type(rounds[:8], skills=[tea])
    assert [screen.outcome(row).startswith("⚠") for row in (4, 6, 8)] == [False, False, True]
    screen = runner.type([*rounds[:2], ("Cheshire", "Tea", "", "")], skills=[tea])
    assert "Cheshire has no Tea" in screen.line
