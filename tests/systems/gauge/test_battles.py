"""Whole battles against the plain twin, the organisers' reports, and the bounds on a row's work."""

from collections import Counter
from random import Random

import pytest

from jeongsan import resolve
from jeongsan.engine.play.replay import Replay
from jeongsan.reports import views
from jeongsan.systems.gauge import SYSTEM, auto, stream
from jeongsan.systems.gauge.conditions import TimedConditions
from jeongsan.systems.gauge.draws import Draws
from tests.support.campaigns import campaign_of, csv_of, row_of, settle
from tests.systems.gauge import player
from tests.systems.gauge.twin import Twin

SETTINGS = "key,value\nsystem,gauge\nlanguage,en\nseed,{seed}"
SKILLS = [
    {"name": name, "amount": 40 * n, "element": n, "weight": 3 * n, "status": status, "chance": 70, "duration": ticks}
    for n, (name, status, ticks) in enumerate(
        [("Rot", "poison", 250), ("Lull", "sleep", 3), ("Venom", "poison", 7), ("Bind", "paralysis", 130)]
    )
]


@pytest.mark.slow
def test_random_battles_match_the_twin_after_every_row():
    seen = Counter()
    for seed in range(250):
        random = Random(seed)
        roster = player.roster(random, random.randint(2, 5))
        poisoned = {row["name"]: random.randint(90, 400) for row in roster if seed % 25 == 0}
        if poisoned:  # which stops these gauges altogether
            roster = [row | {"ap": 1, "equipment": "broken clock"} for row in roster]
        replay = Replay(campaign_of(settings=SETTINGS.format(seed=seed), roster=csv_of(roster), skills=csv_of(SKILLS)))
        twin, game = Twin(seed, roster, poisoned), replay.game
        for name, ticks in poisoned.items():
            replay.play(row_of(0, action="adjust", target=name, value=f"conditions = poison {ticks}"))
        cells = {"action": "battle", "target": ", ".join(row["name"] for row in reversed(roster))}
        for number in range(40):
            ruling = replay.play(row_of(number, **cells))
            assert ruling.status == "ok", ruling
            seen.update("skipped" if "skipped" in draw else draw["for"] for draw in ruling.facts["draws"])
            for f in twin.all:
                ours = game.characters[f.name]
                ticks_left = game.part(TimedConditions).get(ours, "conditions")
                assert (ours.hp, ours.gauge, ours.sg, ticks_left) == (f.hp, f.gauge, f.sg, f.conditions), seed
            assert (game.part(Draws).state, [name for battle in game.battles for name in battle.due()]) == (
                twin.state,
                [twin.due.name] if twin.due else [],
            )
            if not twin.due:
                break
            if random.random() < 0.2:
                cells = {"action": "auto", "value": "1"}
                twin.act(twin.opponents()[0])
            else:
                skill, target = random.choice([None, *SKILLS]), random.choice(twin.opponents())
                cells = {"actor": twin.due.name, "action": skill["name"] if skill else "attack", "target": target.name}
                twin.act(target, skill)
        assert {"exp": game.party.exp, "money": game.party.money, "drops": list(game.party.drops)} == twin.won
    assert len(seen) == 11, seen  # every purpose, and a skip


def test_skipping_is_stepping():
    state = 12345
    for count in range(300):
        assert stream.skip(12345, count) == state
        state = stream.step(state)
    assert stream.skip(12345, stream.STATES) == 12345


def test_fresh_seeds_are_numbers_that_differ():
    seeds = {int(SYSTEM.fresh_seed()) for _ in range(20)}
    assert len(seeds) > 1
    assert max(seeds) < stream.STATES


def report(title, roster, log):
    result = resolve(campaign_of(settings=SETTINGS.format(seed=1), roster=roster, log=log))
    return views.plain_rows(next(each for each in views.reports(result) if each.title == title), "en")[1:]


DUEL = "name,faction,ap,equipment\nMonk,party,10,{gear}\nToad,enemy,9,"
OPEN = 'id,actor,action,target,dice\n1,,battle,"Monk, Toad",\n'


def test_the_draws_report_says_what_each_was_for_and_leaves_out_a_refused_row():
    assert report("draws", DUEL.format(gear=""), OPEN + "2,Monk,attack,,? ?\n3,Monk,attack,,201") == [
        [2, "1", "Toad", "start", 41, 20, 1, "stream"],
        [4, "3", "Monk", "hit", 201, 101, 100, "typed"],
    ]


def test_the_order_report_looks_ahead():
    rows = report("order", DUEL.format(gear=""), OPEN)
    assert rows[:3] == [
        [1, 1, 2, "Monk", "party", 20, "due now"],
        [1, 2, 3, "Toad", "enemy", 28, ""],
        [1, 3, 4, "Monk", "party", 20, ""],
    ]
    assert len(rows) == 12


def test_the_order_with_a_broken_clock_is_an_estimate_that_draws_nothing():
    # The clock gives 7, 14 and so 21 in two ticks. From there on it is taken as 10 a tick.
    rows = report("order", DUEL.format(gear="broken clock"), OPEN)
    assert [row[2:6] for row in rows[:3]] == [
        [2, "Monk", "party", 21],
        [3, "Toad", "enemy", 28],
        [4, "Monk", "party", 21],
    ]
    assert rows[1][-1].startswith("estimate")


def crowd(size, **columns):
    rows = [{"name": f"F{n}", "faction": ("party", "enemy")[n % 2], "hp": 10**9, **columns} for n in range(size)]
    log = [{"id": 1, "action": "battle", "target": ",".join(row["name"] for row in rows)}, {"id": 2, "action": "auto"}]
    return settle(settings=SETTINGS.format(seed=1), roster=csv_of(rows), log=csv_of(log))["rows"]["2"]


def test_a_long_auto_row_fits_in_a_cell():
    row = crowd(2, ap=10)
    assert row["facts"]["actions"] == 10_000
    assert max(len(row["text"]), len(" ".join(map(str, row["dice"])))) < 32_767


@pytest.mark.parametrize("columns", [{"ap": 10}, {"ap": 1, "equipment": "broken clock"}])
def test_auto_stops_early_in_a_crowd(columns, monkeypatch):
    monkeypatch.setattr(auto, "_MOST_EFFORT", 20_000)
    row = crowd(200, **columns)
    assert 0 < row["facts"]["actions"] <= 100
    assert "Another auto row" in row["text"]
