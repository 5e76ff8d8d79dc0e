"""What happens in a row. Messages, `facts`, the ledger and triggered rules are all derived from these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema.kinds import Field
from jeongsan.wording import Text

Facts = Mapping[str, Any]


@dataclass(slots=True)
class Event:
    line: Text | None = field(default=None, kw_only=True)  # what its audience is told


@dataclass(slots=True)
class Said(Event):
    """Something that no rule reacts to."""

    facts: Facts


@dataclass(slots=True)
class Reminder(Event):
    """A line that matters only at the time, such as whose turn it is. A battle's exported log leaves it out."""


@dataclass(slots=True)
class BattleOpened(Event):
    battle: Battle
    fighters: Sequence[Character]


@dataclass(slots=True)
class BattleEnded(Event):
    battle: Battle
    winner: str | None  # a faction; None if it was drawn or cut short


@dataclass(slots=True)
class RoundBegan(Event):
    """Everyone in the battle has a turn to come."""

    battle: Battle


@dataclass(slots=True)
class RoundEnded(Event):
    battle: Battle


@dataclass(slots=True)
class TurnBegan(Event):
    battle: Battle
    fighters: Sequence[Character]


@dataclass(slots=True)
class TurnEnded(Event):
    battle: Battle
    fighters: Sequence[Character]


@dataclass(slots=True)
class TimedOut(Event):
    battle: Battle
    fighters: Sequence[Character]


@dataclass(slots=True)
class Damaged(Event):
    """An attack or a trap has landed, perhaps for 0. `amount` is counted in full, even past the last HP."""

    character: Character
    amount: int
    by: Sequence[Character] = ()


@dataclass(slots=True)
class Healed(Event):
    character: Character
    amount: int


@dataclass(slots=True)
class Fell(Event):
    character: Character


@dataclass(slots=True)
class Fled(Event):
    character: Character


@dataclass(slots=True)
class ConditionEnded(Event):
    character: Character
    name: str


@dataclass(slots=True)
class Moved(Event):
    character: Character
    zone: Zone | None


@dataclass(slots=True)
class Met(Event):
    """Enemies who are in no battle stand on one zone. Whoever has been there longest is first."""

    zone: Zone
    characters: Sequence[Character]


@dataclass(slots=True)
class Reinforced(Event):
    """Somebody has arrived where a battle is running."""

    battle: Battle
    character: Character


@dataclass(slots=True)
class ZoneTaken(Event):
    zone: Zone
    faction: str


@dataclass(slots=True)
class Paid(Event):
    holder: Character | Faction
    change: int
    balance: int
    reason: Text


@dataclass(slots=True)
class Found(Event):
    """A faction has discovered something, which is its own secret."""

    faction: str
    what: Text


@dataclass(slots=True)
class HoursOpened(Event):
    pass


@dataclass(slots=True)
class HoursClosed(Event):
    cut_short: Sequence[Battle]


@dataclass(slots=True)
class NightClosed(Event):
    """The moment at which a war's public learns what changed."""

    day: date | None


@dataclass(slots=True)
class Finished(Event):
    pass


Subject = Character | Zone | Faction | None  # of an adjustment; None is the settings


@dataclass(slots=True)
class Adjustment(Event):
    """`new` may lie outside a pool's range, since some rules count damage in full."""

    subject: Subject
    field: Field
    old: Any
    new: Any
    working: Text | str = ""  # of a share or a formula


FactsOf = Mapping[type[Event], Callable[[Any], Facts]]


def facts_of(events: Iterable[tuple[Event, object]], typed: FactsOf) -> dict[str, Any]:
    """A row's `facts`. Lists and mappings under one key add up; of anything else, the last stands."""
    gathered: dict[str, Any] = {}
    for event, _ in events:
        if type(event) is Said:
            facts = event.facts
        elif type(event) in typed:
            facts = typed[type(event)](event)
        else:
            continue
        for key, fact in facts.items():
            before = gathered.get(key)
            if isinstance(before, list):
                fact = [*before, *fact]
            elif isinstance(before, dict):
                fact = {**before, **fact}
            gathered[key] = fact
    return gathered
