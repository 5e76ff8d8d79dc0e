"""Under any own rules, a refusal depends on no die of its row and on no secret, and every row ends."""

from datetime import datetime, timedelta
from random import Random
from unittest.mock import patch

import pytest

from jeongsan import limits
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.replay import Replay
from tests.support.campaigns import campaign_of, csv_of, row_of

ROWS = 50
ZONES = ["1", "2", "3", "4"]
TESTS = [
    *("money >= 10", "growth >= 1", "hp > 20", "distance <= 1", "target.hp < 60", "target.money >= 10"),
    *("enemies.hp > 80", "Cy.hp > 50", "zone.enemies = 0", "not Asleep"),
]
CHANGES = [
    *("money - 10", "money + d6", "d6 > 3: money - 20", "growth - 1", "d4 > 2: growth - 1", "growth + 1"),
    *("hp - d20", "hp + 10", "target.hp - 3d20", "target.money - 5; money + 5", "money - target.money"),
    *("d6 > 3: zone = 2", "zone = 9", "d4 = 1: everyone.Asleep + 1", "target.Stunned + 1", "Stunned + 1"),
    *("d8 = 1: win", "d8 = 1: leave", "use A0", "use A1; use A1", "d2 = 1: use A2", "Cy.hp > 50: money - 30"),
    *("target.hp - 25", "always: money - 10"),
]
MOMENTS = [
    *("battle start", "battle end", "round end", "turn start", "turn end", "hurt", "healed", "fall", "kill"),
    *("move", "midnight", "Asleep ends"),
]


def random_rules(random, system):
    """A campaign whose rules are as careless as an organiser's can be."""
    is_custom = system == "custom"
    settings = {"system": system, "seed": "s", "counters": "growth", "default_hp": 60}
    skills = [
        {"name": "Stunned", "effect": "condition", "duration": random.choice(["1", "battle"]), "skips": "yes"},
        {"name": "Asleep", "effect": "condition", "duration": random.choice(["1", "2 hours"]), "skips": "yes"},
    ]
    if is_custom:
        settings |= {"purse": "personal", "points_per_turn": 2, "zone_capacity": 1}
        settings |= {"turns": random.choice(["alternate", "sides", "together", "declared"]), "turn_minutes": 30}
        skills.append({"name": "Guard", "effect": "guard", "amount": "d6", "changes": random.choice(CHANGES)})
    for number in range(5):
        row = {"name": f"A{number}", "effect": random.choice(["other", "other", "damage"])}
        row |= {"changes": "; ".join(random.sample(CHANGES, 2)), "requires": random.choice([*TESTS, *[""] * 8])}
        if row["effect"] == "damage":
            row |= {"amount": "2d20", "success": random.choice(["", "d6 > 2"])}
        if row["effect"] == "other" or is_custom:
            row |= {"usable": "anywhere", "targets": random.choice(["", "enemy"])}
            row |= {"prefers": random.choice(["", "", "d6"])}
        if is_custom and random.random() < 0.25:
            row["lands"] = random.choice([1, 2])
        skills.append(row)
    for number in range(random.randint(0, 3)):
        changes = random.choice([each for each in CHANGES if "target" not in each])
        skills.append({"name": f"T{number}", "effect": "other", "when": random.choice(MOMENTS), "changes": changes})
    people = zip(("Ann", "Bo", "Cy", "Di"), ("North", "North", "South", "South"), ZONES, strict=True)
    roster = [{"name": name, "faction": faction, "zone": zone, "money": 15} for name, faction, zone in people]
    if random.random() < 0.4:
        roster = [row | {"npc": "yes" if row["faction"] == "South" else "no"} for row in roster]
    text = csv_of(skills)
    if system == "sentinel":  # whose money is a faction's
        text = text.replace("target.money", "target.wp").replace("money", "wp")
    return campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in settings.items()]),
        roster=csv_of(roster),
        skills=text,
        map=csv_of([{"zone": zone, "row": 1, "col": zone} for zone in [*ZONES, "9"]]),
    )


def random_row(random, game):
    names, due = list(game.characters), [name for battle in game.battles for name in battle.due()]
    if random.random() < (0.05 if due else 0.25):
        return random.choice([{"action": "battle", "target": ", ".join(random.sample(names, 3))}, {"action": "tick"}])
    actions = [*(f"A{number}" for number in range(5)), "pass", "attack", "defend"]
    commands = [f"[{random.choice(actions)}/{random.choice(['', '', *names])}]" for _ in range(2)]
    if game.system.chains and random.random() < 0.2:
        commands[0] = f"[move/{random.choice(ZONES)}]"
    count = random.choice([1, 2]) if game.system.chains else 1
    return {"actor": random.choice(due or names), "action": " ".join(commands[:count])}


def refusal_of(replay, row, change=lambda: None):
    """The row's code and words if it would be refused, and the words of a `[status]`. Nothing is kept."""
    with Transaction() as changes:
        change()
        ruling = replay.play(row)
        changes.undo()
    return (ruling.code, ruling.text) if ruling.code or row.action == "status" else None


def change_secrets(random, game, actor):
    """Move and hurt each enemy whom the actor can't see, and hurt each boss."""
    battle = game.battle_of(actor)
    for other in game.characters.values():
        is_seen = other.faction == actor.faction or (battle and other.name in battle.entrants)
        if not is_seen and other.standing and not game.battle_of(other):
            other.hp, other.money = random.randint(1, 60), random.choice([0, 50])
            other.zone = other.zone and random.choice([zone for zone in ZONES if zone != actor.zone])
        elif other.standing and game.is_boss(other) and actor.name not in game.npcs:
            other.hp = random.randint(1, 60)
    game.regroup_all()


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 80), marks=pytest.mark.slow)], ids=["few", "many"])
@pytest.mark.parametrize("system", ["custom", "wizard", "sentinel"])
def test_a_refusal_is_free_and_the_organisers_can_always_go_on(system, seeds, monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS_IN_A_ROW", 10)  # these rules reach it often
    played = set()
    for seed in seeds:
        random, now = Random(seed), datetime(2026, 3, 1, 22)
        replay = Replay(random_rules(random, system))
        game = replay.game
        for number in range(ROWS):
            now += timedelta(minutes=random.choice([0] * 12 + [1, 5, 1440]))
            replay.play(row_of(number, id=f"t{number}", time=now, action="tick"))  # a timer's dice aren't the row's
            row = row_of(number, time=now, **random_row(random, game))
            refusal, where = refusal_of(replay, row), (seed, row)
            for other_id in "ab":
                assert refusal_of(replay, row._replace(id=f"{number}{other_id}")) == refusal, where
            if row.actor and not game.finished:
                actor = game.characters[row.actor]
                for tried in [row, row._replace(action="status")] if number % 10 == 0 else [row]:
                    unchanged = refusal if tried is row else refusal_of(replay, tried)
                    assert refusal_of(replay, tried, lambda: change_secrets(random, game, actor)) == unchanged, where  # noqa: B023
            ruling = replay.play(row)
            played.add("stood" if ruling.setbacks and not ruling.code else ruling.status)
        for order in ({"action": "adjust", "target": "Ann", "value": "hp +5"}, {"action": "end"}, {"action": "finish"}):
            now += timedelta(days=1)
            assert replay.play(row_of(ROWS, id=order["action"], time=now, **order)).code is None, (seed, order)
    assert played == {"ok", "refused", "stood"}


@pytest.mark.parametrize("system", ["custom", "wizard"])
def test_firing_the_timers_once_for_all_trials_changes_no_option(system, monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS_IN_A_ROW", 10)
    moved_by_time = 0
    for seed in range(4):
        random, now = Random(seed), datetime(2026, 3, 1, 22)
        replay = Replay(random_rules(random, system))
        for number in range(30):
            replay.play(row_of(number, time=now, **random_row(random, replay.game)))
            if number % 6 == 5:
                actor, later = (
                    random.choice(list(replay.game.characters)),
                    now + timedelta(hours=random.choice([3, 25])),
                )
                options = replay.options(actor, later, discreet=True)
                with patch("jeongsan.engine.play.replay.fire_timers_ahead"):
                    assert replay.options(actor, later, discreet=True) == options, (seed, number)
                moved_by_time += options != replay.options(actor, discreet=True)
    assert moved_by_time
