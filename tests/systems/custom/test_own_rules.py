"""The samples that use triggers and the engine's parts, under random rows; and what a calculator leaves out."""

from datetime import datetime, timedelta

import pytest

from jeongsan import Session, load_campaign, resolve
from jeongsan.tables.bundled import SAMPLES
from tests.support.campaigns import campaign_of
from tests.systems.logs import Night
from tests.systems.test_properties import play_watched

REFUSED = {
    "crews": {},
    "hospital": {"1": "outside_hours", "8": "daily_limit", "15": "cannot_act"},
    "dungeon": {},
    "grid-raid": {"6": "requirement_unmet"},
    "columns": dict.fromkeys(("4", "5", "8"), "requirement_unmet"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_sample_has_only_the_refusals_that_it_shows_on_purpose(name):
    result = resolve(load_campaign(SAMPLES / f"custom-{name}"))
    assert ({each.row.id: each.code for each in result.refused}, result.warnings) == (REFUSED[name], [])


def any_row(random, game):
    names, due = list(game.characters), [name for battle in game.battles for name in battle.due()]
    if random.random() < (0.15 if due else 0.5):
        battle = {"action": "battle", "target": ", ".join(random.sample(names, random.randint(2, len(names))))}
        adjust = {"action": "adjust", "target": random.choice(names), "value": random.choice(["hp = 0", "hp +50"])}
        return random.choice([battle, battle, adjust, {"action": "tick"}])
    actions = [*game.skills, *game.items, "pass", "attack", "place", "move", "buy"]
    targets = ["", random.choice(names), random.choice([*game.board.zones, *game.items, ""])]
    commands = [f"[{random.choice(actions)}/{random.choice(targets)}]" for _ in range(random.choice([1, 1, 1, 2]))]
    return {"actor": random.choice(due or names), "action": " ".join(commands)}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refused_row_changes_nothing_and_no_battle_gets_stuck(name):
    tabs, played, seeds = load_campaign(SAMPLES / f"custom-{name}").tabs, 0, 3
    for seed in range(seeds):
        night, now = Night("custom", seed, change=lambda _: tabs), datetime(2026, 3, 1, 21, 50)
        night.player = None  # its checks are for games in which no condition outlasts a battle
        for _ in range(80):
            now += timedelta(minutes=night.random.choice([0] * 30 + [1, 2, 8] * 3 + [1400]))
            ruling = play_watched(night, {"time": now, **any_row(night.random, night.game)})
            assert all(battle.due() and not battle.decided for battle in night.game.battles), (seed, ruling)
            played += ruling.status == "ok"
    assert played > seeds * 10


def test_status_does_not_tell_whether_a_hidden_enemy_is_within_reach():
    def status(zone):
        campaign = campaign_of(
            settings="key,value\nsystem,custom\nformat,2\nlanguage,en",
            roster=f"name,faction,zone\nAnn,Red,a\nBen,Blue,{zone}",
            map="zone,row,col\na,1,1\nb,1,2\nc,1,3",
            skills="name,effect,amount,area,usable,requires\n"
            "Snipe,damage,5,,outside,distance <= 1\nQuake,damage,5,yes,outside,distance <= 1",
        )
        session = Session(campaign)
        return session.play(actor="Ann", action="status")["text"], session.play(actor="Ann", action="[Snipe/Ben]")[
            "status"
        ]

    (near, hit), (far, missed) = status("b"), status("c")
    assert (near, hit, missed) == (far, "ok", "refused")
