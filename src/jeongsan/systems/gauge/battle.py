"""A fighter, a faction with its winnings, and a battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import Event
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Turns
from jeongsan.systems.gauge import tables
from jeongsan.wording import Term, Text

_HP = attrgetter("hp")
_STATS = [str(stat.key) for stat in tables.STATS]
stats_of = attrgetter(*_STATS)


@dataclass(eq=False, kw_only=True)
class GaugeFighter(Character):
    ap: int
    attack: int
    defence: int
    power: int
    hit: int
    evade: int
    critical: int
    element: int
    counter: int
    x: int | None
    y: int | None
    facing: Term | None
    equipment: tuple[str, ...]
    sg: int
    exp: int
    money: int
    drop: str | None
    drop_chance: int
    gauge: int = 0
    came_due: bool = False  # its next turn has begun, so poison has already hurt it for that turn

    @property
    def status(self) -> Term:
        return terms.ACTIVE if self.hp else terms.DOWN

    @property
    def in_party(self) -> bool:
        return self.faction == tables.PARTY

    def stats(self) -> dict[str, int]:
        return dict(zip(_STATS, stats_of(self), strict=True))


@dataclass(eq=False)
class GaugeFaction(Faction):
    exp: int = 0
    drops: tuple[str, ...] = ()


class GaugeBattle(Battle[GaugeFighter]):
    """A battle of the party against enemies. The fallen stay in it, to be revived or to yield their reward."""

    ticks = 0
    actor: GaugeFighter | None = None  # None if nobody can ever come due
    told_in_full = True  # False during a long `auto` row, whose actions get no working

    def __init__(self, in_roster_order: Iterable[GaugeFighter]) -> None:
        super().__init__(sorted(in_roster_order, key=lambda member: not member.in_party), Turns())  # the party first
        self.party = [member for member in self.fighters if member.in_party]
        self.enemies = self.fighters[len(self.party) :]

    def due(self) -> list[str]:
        return [self.actor.name] if self.actor else []

    def opponents(self, fighter: GaugeFighter) -> list[GaugeFighter]:
        return [other for other in (self.enemies if fighter.in_party else self.party) if other.hp]

    def allies(self, fighter: GaugeFighter) -> list[GaugeFighter]:
        return [other for other in (self.party if fighter.in_party else self.enemies) if other.hp]

    @property
    def winner(self) -> str | None:
        if not any(map(_HP, self.party)):
            return tables.ENEMY
        return None if any(map(_HP, self.enemies)) else tables.PARTY

    def tell(self, play: Play, line: Text) -> None:
        if self.told_in_full:
            play.tell(line, to=self)

    def emit(self, play: Play, event: Event, line: Text) -> None:
        event.line = line if self.told_in_full else None
        play.emit(event, to=self)
