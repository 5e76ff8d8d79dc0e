"""One use of a rule, by a runner or by a trigger."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Event
from jeongsan.engine.play.journal import NotingSet
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.state import Character
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules.rule import OwnRule
from jeongsan.wording import Text


@dataclass(eq=False, slots=True)
class Use:
    """One use of a rule. It is no `State`, since only `made` changes after the row in which it begins."""

    rule: OwnRule
    actor: Character
    battle: Battle | None
    time: datetime | None = None
    value: int = 0
    zones: Sequence[Zone] = ()  # those that the value names
    zone: Zone | None = None  # where it happens, if that isn't where the actor stands
    given: dict[str, int] = field(default_factory=dict)  # by the event that set it off
    direct: bool = False  # a runner's row is settling it now, so that a change which can't be made refuses that row
    is_declared_in_secret: bool = False  # its battle learns of it only when it is played
    is_scouting: bool = False  # it is aimed at enemies whom its user can't see
    foiled: Refusal | None = None  # why it fails, where that is a secret which only trying could tell
    heading: Text | None = None  # told before its first change that anybody hears of
    price: dict[str, Exact] = field(default_factory=dict)  # what its changes will take from its user, by name
    made: set[int] = field(default_factory=NotingSet)  # the changes that are made only once, and have been


@dataclass(slots=True)
class UseFailed(Event):
    """A runner's skill or item was paid for, and didn't work."""
