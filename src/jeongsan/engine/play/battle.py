"""A running battle: who is in it, and how far its round has got. `TurnLoop` moves it on."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Generic, NamedTuple, Protocol, cast

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.skills import Uses
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema.orders import Turns
from jeongsan.engine.type_defaults import TypeVar


class Fighter(Protocol):
    """Whoever takes a turn: a character, or several who act as one."""

    @property
    def name(self) -> str: ...

    @property
    def faction(self) -> str: ...

    @property
    def members(self) -> Sequence[Character]: ...


F = TypeVar("F", bound=Fighter, covariant=True, default=Fighter)
T = TypeVar("T", default=object)


class Attack(NamedTuple):
    """An attack that has been made, and waits for the settlement."""

    attacker: Fighter
    target: Fighter
    total: int


class Loss(NamedTuple):
    """A fighter who has fallen, fled or been taken out, with their faction and the turn at that time."""

    fighter: Fighter
    faction: str
    turn: int


class Battle(State, Generic[F]):
    """One battle's state. A system subclasses it only to add state of its own."""

    number = 0  # its place among all of the campaign's battles, from 1
    turn = 1  # what players count: rounds if the battle is settled `by_round`, and otherwise turns
    rounds = 0  # that have begun
    in_round = False
    deadline: datetime | None = None

    queue: tuple[tuple[F, ...], ...] = ()  # the turns still to come in this round
    turn_of: tuple[F, ...] = ()  # those whose turn is under way, as it began
    acting_side = ""  # the faction of the first of them
    acting: tuple[F, ...] = ()  # those of them who are still in the battle
    waiting: tuple[F, ...] = ()  # those acting who have yet to say what they do
    asked: tuple[F, ...] = ()  # those who have an attack to answer

    # Until the next settlement.
    attacks: tuple[Attack, ...] = ()
    answered: tuple[F, ...] = ()
    joiners: tuple[F, ...] = ()

    losses: tuple[Loss, ...] = ()
    entrants: tuple[str, ...] = ()  # every character who has been in it
    entrants_sides: tuple[str, ...] = ()  # the faction of each, since that may change afterwards
    witnesses: tuple[str, ...] = ()  # who hears of it: every character in it, and whoever has left it during this row

    def __init__(self, fighters: Iterable[F], turns: Turns, zone: Zone | None = None) -> None:
        self.fighters: tuple[F, ...] = tuple(fighters)
        self.turns, self.zone = turns, zone
        self.sides = tuple(self.factions_left)  # every faction that has fought in it, the leading one first
        self.is_opening = turns.open_start  # any side may still take the first turn
        self.uses = Uses()

    def place(self) -> str | None:
        """The name of its zone, if it has one."""
        return self.zone.name if self.zone else None

    def names(self) -> list[str]:
        return names_of(self.fighters)

    def side(self, faction: str) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.faction == faction]

    def by_sides(self) -> list[F]:
        """The fighters, with the leading side's first."""
        return [fighter for faction in self.sides for fighter in self.side(faction)]

    @property
    def factions_left(self) -> list[str]:
        return list({fighter.faction: None for fighter in self.fighters})

    @property
    def decided(self) -> bool:
        return len({fighter.faction for fighter in self.fighters}) < 2

    @property
    def wants_answers(self) -> bool:
        """Whether the next row must be an answer, not an action."""
        return bool(self.asked) and not (self.turns.answers_wait and self.waiting)

    @property
    def side_leads(self) -> bool:
        """Whether the turn under way is the leading side's."""
        return self.acting_side == self.sides[0]

    def due(self) -> list[str]:
        """The names of those whose row it is waiting for."""
        return names_of(self.asked if self.wants_answers else self.waiting)

    def give_turn_to(self, fighters: Iterable[Fighter]) -> None:
        self.turn_of = self.acting = self.waiting = cast("tuple[F, ...]", tuple(fighters))
        self.acting_side = self.turn_of[0].faction if self.turn_of else ""

    def rename(self, names: Mapping[str, str]) -> None:
        """Give characters their new names, wherever it has them by name."""
        self.entrants = tuple(names.get(name, name) for name in self.entrants)
        self.witnesses = tuple(names.get(name, name) for name in self.witnesses)
        self.uses = Uses({(names.get(name, name), skill): count for (name, skill), count in self.uses.items()})

    def attacks_on(self, target: Fighter) -> list[Attack]:
        return [attack for attack in self.attacks if attack.target is target]

    def remove(self, fighter: Fighter) -> None:
        """Take out a fighter or a joiner. An attack that they have made still lands, but those made on them don't."""
        if fighter in self.fighters:
            self.losses += (Loss(fighter, fighter.faction, self.turn),)
        self.fighters, self.joiners = without(self.fighters, fighter), without(self.joiners, fighter)
        self.acting, self.waiting = without(self.acting, fighter), without(self.waiting, fighter)
        self.asked, self.answered = without(self.asked, fighter), without(self.answered, fighter)
        self.attacks = tuple(attack for attack in self.attacks if attack.target is not fighter)
        self.queue = tuple(rest for turn in self.queue if (rest := without(turn, fighter)))


def names_of(fighters: Iterable[Fighter]) -> list[str]:
    return [fighter.name for fighter in fighters]


def members_of(fighters: Iterable[Fighter]) -> tuple[Character, ...]:
    return tuple([member for fighter in fighters for member in fighter.members])


def without(things: Iterable[T], unwanted: object) -> tuple[T, ...]:
    return tuple([thing for thing in things if thing is not unwanted])
