"""The turns of `Order.INITIATIVE`. Due is the first fighter in the order who stands and has yet to act.

An attack is under way until its damage is dealt, and comes before that. A fallen fighter keeps their turn, in case they
get up.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from jeongsan.battle.combat import MAJOR, MINOR
from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.expressions import all_of, any_of, common, first_of, negated, union, when, without
from jeongsan.calculator.battle.fighter import FighterCells, set_of
from jeongsan.calculator.battle.state import (
    ACTING,
    ANSWERING,
    ATTACKER,
    BEGUN,
    FIGHTING,
    RETURNING,
    SKILL,
    STRUCK,
    TURN,
    WAITING,
)
from jeongsan.calculator.battle.turns import TurnState
from jeongsan.wording import Text


class OrderChange(NamedTuple):
    """What a row does to the order."""

    actor: str  # their bit
    spends: str  # MINOR, MAJOR or 0
    attacks: str  # whether it starts an attack
    follows_up: str  # whether it rolls the damage of the attack under way
    needs_to_stand: str  # whether only a standing fighter may take it


def _may_return(turn_state: TurnState, fallen: str, everyone: Sequence[FighterCells]) -> str:
    return common(
        fallen, turn_state.grid.cell(set_of(everyone, lambda each: each.scope.test(turn_state.turns.returns)))
    )


def opening(turn_state: TurnState, fighting: str, everyone: Sequence[FighterCells]) -> dict[str, str]:
    listed = turn_state.roster.everyone
    return {WAITING: listed, RETURNING: _may_return(turn_state, without(listed, fighting), everyone)}


def mistakes(numbers: Mapping[str, str], change: OrderChange) -> Iterator[tuple[str, Text, Text]]:
    """The ways in which a row can be out of order: each one's test, the cell at fault, and what to say."""
    actor, spends, attacks, follows_up, needs_to_stand = change
    yield all_of(needs_to_stand, f"{common(numbers[FIGHTING], actor)}=0"), wording.WHO, wording.IS_OUT
    early = all_of(follows_up, any_of(numbers[ANSWERING], f"{numbers[ATTACKER]}<>{actor}"))
    yield all_of(numbers[ATTACKER], any_of(spends, attacks, early)), wording.ACTION, wording.UNDER_WAY
    yield all_of(spends, f"{numbers[ACTING]}<>{actor}"), wording.WHO, wording.IS_NOT_DUE
    yield all_of(f"{spends}={MINOR}", f"{numbers[BEGUN]}={actor}"), wording.ACTION, wording.ONE_MINOR


def after(
    turn_state: TurnState,
    change: OrderChange,
    now: Mapping[str, str],
    asks: str,
    everyone_before: Sequence[FighterCells],
) -> dict[str, str]:
    """The battle's numbers after a row. `now` has who is fighting, answering and struck, and the skill in use."""
    cell, before, everyone = turn_state.grid.cell, turn_state.numbers, turn_state.roster.everyone
    actor, spends, fighting = change.actor, change.spends, now[FIGHTING]
    attacker = cell(common(when(asks, actor, before[ATTACKER]), fighting))
    answering = cell(common(now[ANSWERING], fighting))
    struck = cell(when(change.follows_up, "0", common(now[STRUCK], fighting)))
    under_way = cell(all_of(attacker, f"{answering}+{struck}"))

    fallen = _may_return(turn_state, without(before[FIGHTING], fighting), everyone_before)
    returning = cell(without(union(when(spends, "0", before[RETURNING]), fallen), fighting))
    # A round that was held open for somebody who may return is over once another acts.
    lapses = cell(all_of(spends, f"{common(before[WAITING], before[FIGHTING])}=0"))
    spent = union(when(lapses, "0", without(before[BEGUN], actor)), when(f"{spends}={MAJOR}", actor))
    waiting = cell(without(when(lapses, everyone, before[WAITING]), cell(when(spends, spent))))
    begun = cell(when(spends, when(f"{spends}={MINOR}", actor), before[BEGUN]))
    nobody_left = f"{common(waiting, f'{fighting}+{returning}')}=0"
    round_over = cell(all_of(negated(under_way), nobody_left, any_of(begun, f"{waiting}<>{everyone}")))
    waiting, begun = cell(when(round_over, everyone, waiting)), cell(when(round_over, "0", begun))

    due = returning
    for fighters in (fighting, cell(common(waiting, fighting)), cell(common(begun, fighting))):
        due = when(fighters, first_of(fighters), due)
    attack = {ATTACKER: attacker, ANSWERING: answering, STRUCK: struck, SKILL: when(asks, now[SKILL], before[SKILL])}
    return {name: when(under_way, value) for name, value in attack.items()} | {
        TURN: f"{before[TURN]}+{when(any_of(lapses, round_over), '1')}",
        FIGHTING: fighting,
        WAITING: waiting,
        ACTING: when(under_way, attacker, due),
        BEGUN: begun,
        RETURNING: returning,
    }
