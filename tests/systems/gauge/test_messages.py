"""Who hears what, the events behind it, and that nothing gives the stream away."""

import pytest

from jeongsan.engine.play.events import Reminder, Said
from jeongsan.engine.play.replay import Replay
from jeongsan.systems.gauge import draws
from jeongsan.systems.gauge.draws import Draws
from tests.support.campaigns import campaign_of, row_of

ROSTER = """name,faction,ap,hp
Monk,party,10,100
Toad,enemy,9,10
Nun,party,10,100
Newt,enemy,9,100
"""
FIRST, SECOND = ("Monk", "Toad"), ("Nun", "Newt")


def two_battles(settings="seed,1"):
    replay = Replay(campaign_of(settings=f"key,value\nsystem,gauge\nlanguage,en\nformat,2\n{settings}", roster=ROSTER))
    for fighters in (FIRST, SECOND):
        play(replay, action="battle", target=", ".join(fighters), dice="0")
    return replay


def play(replay, **cells):
    return replay.play(row_of(1, **cells))


def test_a_winning_blow_is_told_to_its_battle_alone():
    ruling = play(two_battles(), actor="Monk", action="attack", dice="? 50 0")
    assert [to for to, _ in ruling.messages] == [FIRST]
    assert (ruling.dice, ruling.rolled) == ([41, 50, 0], [True, False, False])
    happened = [type(event).__name__ for event, _ in ruling.events if not isinstance(event, Said | Reminder)]
    assert happened == ["Damaged", "Fell", "BattleEnded", "Drew"]
    assert "critical" not in ruling.text


def test_an_adjustment_that_moves_two_battles_tells_each_its_own():
    told = dict(play(two_battles(), action="adjust", value="threshold = 30").messages)
    assert told[FIRST] == "It is Monk's turn, with gauge 30 and SG 3 (action 1, tick 3)."
    assert told[SECOND] == "It is Nun's turn, with gauge 30 and SG 3 (action 1, tick 3)."


@pytest.mark.parametrize("settings", ["seed,1", "", "seed,1\nblank_dice,refuse"])
def test_an_attack_is_offered_whether_or_not_it_could_be_drawn(settings):
    replay = two_battles(settings)
    state = replay.game.part(Draws).state
    assert {each.action: each.targets for each in replay.options("Monk")} == {
        "attack": ["Toad"],
        "pass": [],
        "status": [],
    }
    assert replay.game.part(Draws).state == state


@pytest.mark.parametrize("cells", [{"action": "status"}, {"action": "attack", "dice": "? ?"}])
def test_a_runner_cannot_tell_whether_the_next_draw_hits(cells):
    # The first rand is 41 from seed 1, a hit. From seed 18 it is 97, a miss.
    hit, miss = (play(two_battles(f"seed,{seed}"), actor="Monk", **cells) for seed in (1, 18))
    assert hit.text == miss.text


def test_an_oversized_formula_changes_nothing_and_can_be_replaced():
    replay = two_battles()
    play(replay, action="adjust", value="reward = (total + 9) * 999999999 * 999999999")
    assert play(replay, actor="Monk", action="attack").code == "too_large"
    assert (replay.game.characters["Toad"].hp, replay.game.part(Draws).state) == (10, 1)
    play(replay, action="adjust", value="reward = total")
    assert play(replay, actor="Monk", action="attack").facts["winner"] == "party"


def test_the_table_of_draws_keeps_its_top_until_a_whole_block_is_too_old(monkeypatch):
    monkeypatch.setattr(draws, "MOST_LISTED", 5)
    monkeypatch.setattr(draws, "_DROPPED_AT_ONCE", 4)
    replay = Replay(campaign_of(settings="key,value\nsystem,gauge\nseed,1", roster=ROSTER))
    lengths = []
    for _ in range(14):  # opening a battle takes one draw
        play(replay, action="battle", target="Nun, Newt")
        play(replay, action="end")
        [table] = replay.game.part(Draws).own_reports()
        lengths.append(len(table.rows))
    assert lengths == [1, 2, 3, 4, 5, 6, 7, 8, 5, 6, 7, 8, 5, 6]
