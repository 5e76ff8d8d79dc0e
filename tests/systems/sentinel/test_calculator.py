from collections import Counter
from random import Random

import pytest

from jeongsan.systems.sentinel.pairs import Pair
from tests.support.battle_tab import Fight, Runner
from tests.support.campaigns import campaign_of, csv_of
from tests.systems.sentinel import player

DEFAULT = "key,value\nsystem,sentinel\nseed,s\n"
EDITED = (
    DEFAULT + "die_sides,12\nrampage_threshold,45%\nrampage_turns,3\nskill_target,12 - level\n"
    'damage,"(attack*3 - defence) / 2"\nguiding_low,5\nformat,2\nrampage_counts,everyone'
)


class PairFight(Fight):
    adjustments = (*Fight.adjustments, "hp +200", "wp -50", "wp +60", "wp = 20")

    def numbers(self):
        return {
            name: {
                f"{role}.{key}": getattr(member, key)
                for role, keys in (("sentinel", "hp wp rampage_left unconscious"), ("guide", "hp wp"))
                if (member := getattr(pair, role))
                for key in keys.split()
            }
            for name, pair in self.fighters().items()
        }

    def fighters(self):
        return self.game.pairs


def fights(settings, pairs, seeds):
    rows = player.roster(Random(pairs), pairs)
    with_runners = {row["pair"] for row in rows if not row["npc"]}  # a pair of NPCs alone is in no calculator
    rows = [row | {"npc": row["npc"] and row["pair"] in with_runners} for row in rows]
    campaign = campaign_of(
        settings=settings, roster=csv_of([row | {"zone": ""} for row in rows]), skills=player.skills_for(rows)
    )
    opening = {"action": "battle", "target": ", ".join(f"P{n}" for n in range(pairs)), "dice": "1 " * pairs}
    runner = Runner(campaign, rows=40, fighters=pairs)
    return [PairFight(campaign, runner, Random(seed), opening) for seed in seeds]


def test_random_fights_match_the_engine_at_every_row():
    seen = Counter()
    for fight in [*fights(DEFAULT, 6, range(5)), *fights(EDITED, 4, range(8))]:
        seen += fight.check(slips=1)
    assert seen.keys() >= {"attack", "defend", "guide", "adjust", "Storm", "Wall", "Rain", "not_due"}


ROSTER = """name,faction,pair,role,grade,level,imprinted,wp,max_wp,hp
Ari,North,Sky,sentinel,A,9,,70,100,300
Bo,North,Sky,support,B,9,,,,300
Cai,North,Star,sentinel,C,9,,,,300
Dee,North,Star,search,F,9,,,,300
Eun,South,Sea,sentinel,B,9,,60,100,300
Fin,South,Sea,search,B,9,yes,,,300
"""
SKILLS = "name,owner,effect,amount,cost\nBolt,Sky,damage,60,5\nMend,,heal,10,5"


class Duel(PairFight):
    """A duel: its fighters are people, and not the roster's pairs."""

    def __init__(self, settings, seed, opening, marks, runner=None):
        campaign = campaign_of(settings=settings, roster=ROSTER, skills=SKILLS)
        header, *lines = (line.split(",") for line in ROSTER.splitlines())
        rows = [{key: cell or None for key, cell in zip(header, line, strict=True)} for line in lines]
        super().__init__(campaign, runner or Runner(campaign, rows=30, fighters=4), Random(seed), opening)
        self.tables = {"roster": [row | marks.get(row["name"], {}) for row in rows]}

    def cells(self):
        while {(cells := super().cells()).get("actor"), cells.get("target")} - {None, *self.battle.names()}:
            pass
        return cells

    def fighters(self):
        return {name: Pair(name, [member]) for name, member in self.game.characters.items()}


@pytest.mark.parametrize(
    ("settings", "first", "second"), [(DEFAULT + "format,2", "Ari", "Bo"), (EDITED, "Ari", "Eun")], ids=["own", "all"]
)
def test_duels_match_the_engine(settings, first, second):
    opening, runner = {"action": "duel", "target": f"{first}, {second}", "dice": "1 1"}, None
    for seed in range(3):
        fight = Duel(settings, seed, opening, {name: {"duel": "yes"} for name in (first, second)}, runner)
        runner = fight.runner
        fight.check(slips=2)


@pytest.fixture(scope="module")
def runner():
    """The example: Sky has the modifiers 5 and 6, and Sea 4 and 3."""
    return Runner(campaign_of(settings=DEFAULT, roster="name\nSecret"), with_roster=False, rows=4)


def test_a_plain_duel_needs_only_dice(runner):
    screen = runner.type([])
    assert (screen.prompt, screen.outcome(1)) == ("Turn 1 · Sky to act", "◀ attack: sentinel d20, guide d20")
    screen = runner.type(["8 15"])
    assert (screen.outcome(1), screen.line) == (
        "Sky attack 60",
        "Sky attacks Sea, rolling 8, 15. Attack: 8+15 + 5×5 + 2×6 = 60.",
    )
    assert (screen.prompt, screen.outcome(2)) == ("Turn 1 · Sea to answer", "◀ defend: sentinel d20, guide d20")
    screen = runner.type(["8 15", "3 4"])
    assert screen.outcome(2) == "Sea defence 30, damage 30"
    assert (
        screen.line == "Sea defends, rolling 3, 4. Defence: 3+4 + 2×4 + 5×3 = 30. Sea takes 30 damage (60 - 30 = 30). "
        "Pado HP 100 → 70. Miri HP 100 → 70."
    )
    assert screen.pinned[1:3] == [("Bom", 100, "■■■■■■■■ WP 100"), ("Pado", 70, "■■■■■□□□ WP 100")]


@pytest.mark.parametrize("dice", ["8 15 ", "8/15", "[8, 15]", "8+15", "8 + 15", "8-15", "[2d20] 8, 15", "🎲 8 15"])
def test_dice_are_read_as_the_log_reads_them(runner, dice):
    assert runner.type([dice]).outcome(1) == "Sky attack 60"


@pytest.mark.parametrize(
    ("row", "outcome", "line"),
    [
        ("3 21", "⚠ dice: no such face", "sentinel d20, guide d20"),
        ("[2d6] 3, 4", "⚠ dice: no such face", "sentinel d20, guide d20"),
        ("3 four", "⚠ dice: unreadable", "Type only the faces"),
        ("-3 4", "⚠ dice: unreadable", "Type only the faces"),
        ("3 +4", "⚠ dice: unreadable", "no modifier"),
        ("[2d20+2] 3 4", "⚠ dice: unreadable", "no modifier"),
        ("3 4 5", "⚠ dice: too many", "This takes 2"),
        ("3", "… defend: sentinel d20, guide d20", "Sky attacks Sea"),
        (("Sky", "attack", "", "8 15"), "⚠ who: not due", "It is not Sky's turn"),
        (("S*", "", "", "3 4"), "⚠ who: not listed", "'S*' is not among"),
        (("", "punch", "", "3 4"), "⚠ action: not listed", "Choose the action"),
        (("", "flee", "", "3 4"), "⚠ action: not possible", "Sea must answer"),
        (("", "adjust", "Pado", "ten"), "⚠ dice: unreadable", "like -10"),
        (("", "adjust", "", "-10"), "… choose the target", "Sky attacks Sea"),
    ],
)
def test_a_wrong_or_half_typed_row_leaves_the_last_settled_state(runner, row, outcome, line):
    screen = runner.type(["8 15", row])
    assert (screen.outcome(2), screen.prompt, screen.hp["Pado"]) == (outcome, "Turn 1 · Sea to answer", 100)
    assert line in screen.line


def test_a_fallen_guide_does_not_defend(runner):
    screen = runner.type([("", "adjust", "Miri", "hp = 0"), "8 15", "3"])
    assert screen.outcome(3) == "Sea defence 11, damage 49"
    assert "rolling 3. Defence: 3 + 2×4 = 11." in screen.line
    assert screen.pinned[2:] == [("Pado", 51, "■■■■□□□□ WP 90"), ("Miri", 0, "□□□□□□□□ WP 100 [down]")]


def member(name, **cells):
    return {"name": name, "role": "sentinel", "grade": "F", **cells}


def test_a_typed_skill_asks_for_the_levels(runner):
    """At level 9, a skill works on 22 - 18 = 4 or more."""
    skills = [{"name": "Bolt*", "owner": "A", "effect": "damage", "amount": "2d6 + 50", "cost": 20}]
    rows, roster = [("", "bolt*", "", "20 3 5")], [member("A", level=9), member("B")]
    assert "row 8: level: skills need this" in runner.type(rows, skills=skills, roster=roster).line
    roster[1]["level"] = 1
    assert "A attacks B. Attack: 3+5 + 50 = 58." in runner.type(rows, skills=skills, roster=roster).line


def test_the_order_dice_and_the_marks_decide_who_fights_and_who_begins(runner):
    roster = [member("A", order_die=3, fights="yes"), member("B", order_die=20), member("C", order_die=9, fights="yes")]
    assert runner.type([], roster=roster).order == ["C", "A"]


def test_a_new_pair_leaves_former_partners_alone_and_parts_no_imprinted_pair(runner):
    roster = [
        member("Ari", pair="Sky", grade="A", faction="North", new_pair="Raid"),
        member("Bo", pair="Sky", role="support"),
        member("Cai", pair="Star", faction="North"),
        member("Dee", pair="Star", role="search", new_pair="Raid"),
        member("Eun", faction="South"),
    ]
    screen = runner.type(["10 10"], roster=roster)
    assert screen.order == ["Raid", "Bo", "Cai", "Eun"]
    assert screen.line == "Raid attacks Eun, rolling 10, 10. Attack: 10+10 + 5×5 + 2×0 = 45."
    roster[1]["imprinted"] = "yes"
    assert "can't be parted" in runner.type([], roster=roster).line


def test_a_duel_is_between_two(runner):
    assert "exactly two" in runner.type([], roster=[member("A", duel="yes"), member("B")]).line


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ({"grade": "Z"}, "grade: choose from the list."),
        ({"grade": None}, "grade: fill this in."),
        ({"role": None}, "role: fill this in."),
    ],
)
def test_a_mistake_in_the_roster_stops_the_battle_and_says_where(runner, cells, problem):
    screen = runner.type(["8"], roster=[member("A"), member("B", **cells)])
    assert screen.line == f"⚠ roster tab, row 8: {problem}"
    assert (screen.outcome(1), screen.status) == ("… waiting: see the top", [])


def test_a_large_fight_pins_whoever_was_just_hurt_and_whoever_is_due(runner):
    roster = [member(f"{role} {n}", pair=f"Pair {n}", role=role) for n in range(6) for role in ("sentinel", "support")]
    screen = runner.type([("", "", "Pair 4", "20 20"), "1 1"], roster=roster)
    assert [name for name, _, _ in screen.pinned] == ["sentinel 1", "support 1", "sentinel 4", "support 4"]
    assert len(screen.status) == 12
