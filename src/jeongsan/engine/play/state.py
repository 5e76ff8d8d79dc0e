"""The pieces of a game that every system builds on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from jeongsan.engine.play.journal import State
from jeongsan.engine.schema import terms
from jeongsan.wording import Term, Text

Description = dict[Term, object]  # serves both the JSON and the tables that people look at

_ATTRIBUTES: Mapping[str, str] = {terms.CLASS: "character_class"}  # for columns whose key is a word of Python's


@dataclass(eq=False, kw_only=True)
class Character(State):
    """A system's subclass has a field for each of its own roster columns. A part keeps those that it brings."""

    name: str
    faction: str
    hp: int
    max_hp: int
    zone: str | None = None
    money: int = 0
    aliases: tuple[str, ...] = ()
    account: str | None = None
    npc: bool = False
    character_class: str | None = None  # the roster's `class`
    on_loan_from: str | None = None  # their own faction, while the odds have them fight for another

    @classmethod
    def of(cls, table_row: Mapping[str, Any]) -> Self:
        """Someone with no faction is a side of their own."""
        own = {name: table_row[name] for name in cls.__dataclass_fields__ if name in table_row}
        own["character_class"] = table_row.get(terms.CLASS)
        return cls(**own | {"faction": table_row[terms.FACTION] or table_row[terms.NAME]})

    def value(self, key: str) -> Any:
        """The current value of one of the roster's columns."""
        return getattr(self, _ATTRIBUTES.get(key, key))

    def set_value(self, key: str, value: object) -> None:
        setattr(self, _ATTRIBUTES.get(key, key), value)

    @property
    def home_faction(self) -> str:
        """The faction whose skills they have, and that a formula reads. `faction` is the side that they fight on."""
        return self.on_loan_from or self.faction

    @property
    def members(self) -> Sequence["Character"]:
        """As a `Fighter`, a character is alone."""
        return (self,)

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def status(self) -> Term:
        return terms.ACTIVE if self.hp else terms.DEAD


@dataclass(eq=False)
class Faction(State):
    name: str
    money: int = 0
    finds: list[Text] = field(default_factory=list)  # what it has discovered, which is its own secret


class Standings(NamedTuple):
    """What everyone may know."""

    owners: Mapping[str, str | None]
    scores: Mapping[str, int]
    fallen: Sequence[str]


class Report(NamedTuple):
    """A table for people to look at, by any route."""

    title: Term
    headers: Sequence[Term]
    rows: Sequence[Sequence[object]]
