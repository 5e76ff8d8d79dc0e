"""Fighters, and a battle among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from jeongsan.engine.play.battle import Battle, Fighter
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.engine.telling.audience import Hearers
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules.use import Use
from jeongsan.systems.custom.procedure import Evaluation, NamedNumbers
from jeongsan.systems.custom.rulebook import OwnAction
from jeongsan.systems.custom.vocabulary import IS_SUCCESS
from jeongsan.wording import Term, Text


class Cover(NamedTuple):
    """Somebody's guard. It holds while the guard is in the same battle, and has begun no further turn."""

    guard: "CustomFighter"
    in_battle: "InBattle"
    turn: int


class InBattle(State):
    """What a fighter has in one battle, and loses on leaving it."""

    begun = finished = 0  # their own turns
    shield = 0
    fled = False
    parting: Text | None = None  # what is said as they go, if they have fled
    tie_breaks: tuple[Exact, ...] = ()  # what they have rolled against others of the same speed
    points = 0  # left in this turn
    delayed: tuple[str, ...] = ()  # the conditions that begin with their next turn
    cover: Cover | None = None
    seen: NamedNumbers | None = None  # the pools that formulas see while a turn is under way

    def __init__(self, initiative: Sequence[int] = ()) -> None:
        self.initiative = initiative
        self.ready: dict[str, int] = {}  # the turn in which an action may be used again


@dataclass(eq=False, kw_only=True)
class CustomFighter(Character):
    """A character with the organiser's stats and second pool, which are kept by the organiser's names for them."""

    stats: dict[str, Any]
    second_pool: dict[str, int]  # what is left and its maximum, such as `mp` and `max_mp`; empty if the game has none
    in_battle: InBattle = field(default_factory=InBattle)

    def value(self, key: str) -> Any:
        return self.second_pool[key] if key in self.second_pool else super().value(key)

    def set_value(self, key: str, value: Any) -> None:
        if key in self.second_pool:
            self.second_pool[key] = value
        elif key in self.stats:
            self.stats[key] = value
        else:
            super().set_value(key, value)

    @property
    def status(self) -> Term:
        return terms.ACTIVE if self.hp else terms.DOWN

    @property
    def guard(self) -> "CustomFighter | None":
        """Whoever takes attacks in their place."""
        if self.in_battle.cover is None:
            return None
        guard, in_battle, turn = self.in_battle.cover
        return guard if guard.in_battle is in_battle and in_battle.begun == turn and guard.hp else None


def in_battle_of(character: Character) -> InBattle:
    assert isinstance(character, CustomFighter)
    return character.in_battle


class Declaration(NamedTuple):
    """An action that has been paid for, with its dice, and is still to be settled."""

    actor: CustomFighter
    action: OwnAction
    targets: Sequence[CustomFighter]
    faces: Sequence[int]
    use: Use


class Strike(NamedTuple):
    """An action worked out against one target. `own` and `other` are the numbers that the two had."""

    actor: CustomFighter
    action: OwnAction
    target: CustomFighter
    results: Evaluation
    own: NamedNumbers
    other: NamedNumbers
    use: Use

    @property
    def succeeds(self) -> bool:
        return self.results.holds(IS_SUCCESS, blank=True)

    @property
    def hearers(self) -> Hearers:
        return self.use.battle or list(dict.fromkeys([self.actor, self.target]))


class CustomBattle(Battle[CustomFighter]):
    turn = 0  # until its first round begins
    began: datetime | None = None

    def __init__(self, listed: Sequence[CustomFighter], order: Order, zone: Zone | None = None) -> None:
        super().__init__(dict.fromkeys(listed), Turns(order=order, by_round=True), zone)
        self.listed = tuple(listed)
        self.declared: list[Declaration] = []
        self.announced: list[Declaration] = []  # to land as the round ends
        self.landed: tuple[Declaration, ...] = ()  # those of them that have, in this round
        self.put_off: list[Declaration] = []  # announced again as they landed, for the next round
        self.last_due: tuple[str, ...] = ()  # those whom it asked when it last asked for a row
        self.fallen: tuple[CustomFighter, ...] = ()  # who come back if they are raised
        self.winners: tuple[str, ...] | None = None  # by a rule of the organiser's; none or several is a draw
        self.must_carry_on = False  # this row has acted in it
        self.unanswered: list[Strike] = []
        self.overdue_if_late: tuple[Strike, ...] = ()  # those that were unanswered when it last asked for a row

    @property
    def together(self) -> bool:
        """Whether a round's actions are settled at once, so that nobody falls until it is over."""
        return self.turns.order is Order.TOGETHER

    @property
    def collects(self) -> bool:
        """Whether a round's actions are all declared, in secret, before any is played."""
        return self.turns.order in (Order.TOGETHER, Order.DECLARED)

    @property
    def still_to_come(self) -> list[Declaration]:
        """What has been declared or announced, and is not yet played."""
        return [*self.declared, *self.announced, *self.put_off]

    @property
    def decided(self) -> bool:
        return self.winners is not None or super().decided

    def due(self) -> list[str]:
        if self.unanswered:
            return list(dict.fromkeys([strike.target.name for strike in self.unanswered]))
        return super().due()

    def attack_on(self, fighter: CustomFighter) -> Strike | None:
        """The first attack that this fighter has to answer."""
        return next((strike for strike in self.unanswered if strike.target is fighter), None)

    def remove(self, fighter: Fighter) -> None:
        super().remove(fighter)
        self.declared = [each for each in self.declared if each.actor is not fighter]
        self.announced = [each for each in self.announced if each.actor is not fighter]
        self.put_off = [each for each in self.put_off if each.actor is not fighter]
        self.unanswered = [strike for strike in self.unanswered if fighter not in (strike.target, strike.actor)]
