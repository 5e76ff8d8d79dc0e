"""Carrying the state of a game that has been played into a new game, which was started from other tables.

A game or a part has two kinds of attribute: what it worked out from the tables, and what rows have changed. Only the
second kind is carried, and it is found by comparing with a snapshot of the game's start. So no part has to list its
state. On the way, each character, zone, skill or part is replaced by its namesake in the new game.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from datetime import date, datetime, timedelta
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property
from operator import is_
from typing import Any

from jeongsan.engine.play.board import Board, Zone
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.journal import History, NotingDict, NotingList, NotingSet, State
from jeongsan.engine.play.roster import Roster
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.schema import Schema
from jeongsan.engine.schema.setup import Row, Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.formula import Formula
from jeongsan.wording import Term, Text

Snapshot = Mapping[int, Mapping[str, Any]]  # the attributes of a game, its parts and their helpers, by each one's `id`

_SCALARS = frozenset({type(None), bool, int, float, Fraction, str, Term, date, datetime, timedelta})
_INDEXES = (Names, Roster, Board, Settings)  # the new game has its own
_CONSTANTS = (Formula, Text, Row, Verb, Field, Setup, Schema, Skill, Enum, Exception, *_INDEXES)
_ABSENT = object()


def snapshot_of(game: Game) -> Snapshot:
    """Take it before the game's first row."""
    snapshot: dict[int, dict[str, Any]] = {}
    waiting: list[State] = list(game.hooks)
    while waiting:
        holder = waiting.pop()
        if id(holder) not in snapshot:
            snapshot[id(holder)] = {name: _copied(value) for name, value in vars(holder).items()}
            waiting += filter(_is_helper, vars(holder).values())
    return snapshot


def _copied(value: Any) -> Any:
    if isinstance(value, NotingDict):
        return {key: each if type(each) in _SCALARS else _copied(each) for key, each in value.items()}
    if isinstance(value, NotingList):
        return list(map(_copied, value))
    return set(value) if isinstance(value, NotingSet) else value


def _is_helper(value: object) -> bool:
    return isinstance(value, State) and not isinstance(value, Settings)


class Carrier:
    """Carries one game's state into another. The old game is left as it is."""

    def __init__(self, old: Game, new: Game, snapshot: Snapshot, renamed: Mapping[Any, Any]) -> None:
        """`renamed` has the new value of each name, or other plain value, that is no longer the same."""
        self._old, self._new, self._snapshot, self._renamed = old, new, snapshot, renamed
        self._unchanging = _SCALARS - set(map(type, renamed))
        self._twins: dict[int, Any] = {id(old.settings): new.settings, id(old.board): new.board}
        self._holders: list[tuple[State, State]] = []
        self._things: list[tuple[State, State]] = []

    def pair(self, old: object, new: object) -> None:
        """From here on, `new` stands wherever `old` stood."""
        self._twins[id(old)] = new

    def pair_parts(self) -> None:
        """Pair the games, the parts that both have, and whatever those keep by name, such as the factions."""
        parts = {type(part): part for part in self._new.hooks}
        for part in self._old.hooks:
            if type(part) in parts:
                self._pair_holders(part, parts[type(part)])

    def _pair_holders(self, old: State, new: State) -> None:
        if id(old) in self._twins or id(old) not in self._snapshot:
            return
        self.pair(old, new)
        self._holders.append((old, new))
        both: list[tuple[Any, Any]] = [(value, vars(new).get(name)) for name, value in vars(old).items()]
        for played, fresh in both:
            if type(played) is type(fresh) is NotingDict:
                self._pair_things(played, fresh)
        for played, fresh in both:
            if type(played) is type(fresh) and _is_helper(played):
                self._pair_holders(played, fresh)

    def _pair_things(self, played: Mapping[Any, Any], fresh: Mapping[Any, Any]) -> None:
        for name, thing in played.items():
            if not isinstance(name, str) or not isinstance(thing, State):
                return
            twin: Any = fresh.get(self.carried(name))
            if id(thing) not in self._twins and type(twin) is type(thing):
                self.pair(thing, twin)
                self._things.append((thing, twin))

    def carry_parts(self) -> None:
        """Call it once everything has been paired."""
        for old, new in self._things:
            self.carry_whole(old, new)
        for old, new in self._holders:
            start, fresh = self._snapshot[id(old)], vars(new)
            for name, value in vars(old).items():
                first = start.get(name, _ABSENT)
                if (value == first and not _is_always_state(value)) or _is_worked_out(old, name, value):
                    continue
                carried = self.carried(value)
                if isinstance(carried, NotingDict) and isinstance(first, dict):
                    self._merge(carried, first, fresh.get(name) or {})
                fresh[name] = carried

    def _merge(self, carried: NotingDict, first: Mapping[Any, Any], fresh: Mapping[Any, Any]) -> None:
        """Add the entries that are new in the tables, and drop those of zones that are gone."""
        known = set(map(self.carried, first))
        for key, value in fresh.items():
            if key not in carried and key not in known and not self._was_on_the_roster(key):
                carried[key] = value
        for key in list(carried):
            if isinstance(key, Zone) and self._new.board.zones.get(key.name) is not key:
                del carried[key]

    def _was_on_the_roster(self, key: object) -> bool:
        return isinstance(key, Character) and key in self._earlier_roster

    @cached_property
    def _earlier_roster(self) -> set[Character]:
        return set(map(self.carried, self._old.roster.values()))

    def carry_whole(self, old: State, new: State, fresh_keys: Collection[str] = ()) -> None:
        """Carry all that a character or a zone has, but for `fresh_keys`, which may be attributes or keys of one."""
        fresh, unchanging = vars(new), self._unchanging
        for name, value in vars(old).items():
            if name in fresh_keys:
                continue
            if type(value) in unchanging:
                fresh[name] = value
                continue
            carried = self.carried(value)
            if isinstance(carried, NotingDict):
                own = fresh.get(name) or {}
                for key in fresh_keys:
                    carried.pop(key, None)
                carried.update({key: each for key, each in own.items() if key not in carried})
            fresh[name] = carried

    def carried(self, value: Any) -> Any:
        """The value as the new game has it. Whatever a row could change in it is a copy."""
        kind: type = type(value)
        if kind in self._unchanging:
            return value
        if kind in _SCALARS:
            return self._renamed.get(value, value)
        if (twin := self._twins.get(id(value), _ABSENT)) is not _ABSENT:
            return twin
        return _way_to_carry(kind)(self, value)

    def _all(self, values: Iterable[Any]) -> list[Any]:
        unchanging = self._unchanging
        return [each if type(each) in unchanging else self.carried(each) for each in values]

    def _constant(self, value: Any) -> Any:
        return value

    def _tuple(self, value: Any) -> Any:
        items = self._all(value)
        return value if all(map(is_, items, value)) else tuple.__new__(type(value), items)

    def _history(self, value: History) -> History:
        return History(self._all(value) if self._renamed else value)

    def _collection(self, value: Any) -> Any:
        return type(value)(self._all(value))

    def _mapping(self, value: Any) -> Any:
        return type(value)(zip(self._all(value), self._all(value.values()), strict=True))

    def _state(self, value: State) -> State:
        twin = self._twins[id(value)] = object.__new__(type(value))
        vars(twin).update(zip(vars(value), self._all(vars(value).values()), strict=True))
        return twin

    def _object(self, value: Any) -> Any:
        """Carry an object that no row changes. It is copied only if it refers to something of the old game."""
        self._twins[id(value)] = value
        slots = [name for each in type(value).__mro__ for name in getattr(each, "__slots__", ())]
        attributes = {name: getattr(value, name) for name in slots if hasattr(value, name)}
        attributes |= getattr(value, "__dict__", {})
        carried = dict(zip(attributes, self._all(attributes.values()), strict=True))
        if carried != attributes:
            twin = self._twins[id(value)] = copy(value)
            for name, each in carried.items():
                object.__setattr__(twin, name, each)
        return self._twins[id(value)]


@cache
def _way_to_carry(kind: type) -> Callable[[Carrier, Any], Any]:
    if issubclass(kind, _CONSTANTS) or any("__call__" in vars(each) for each in kind.__mro__):
        return Carrier._constant
    if kind is History:
        return Carrier._history
    if issubclass(kind, tuple):
        return Carrier._tuple
    if kind in (list, NotingList, set, NotingSet, frozenset):
        return Carrier._collection
    if kind is dict or issubclass(kind, NotingDict):
        return Carrier._mapping
    if issubclass(kind, str | int | dict | list):  # with a class of its own, it is a value that was worked out once
        return Carrier._constant
    return Carrier._state if issubclass(kind, State) else Carrier._object


def _is_always_state(value: object) -> bool:
    """Whether it is state even before a row has changed it: a history, or what each character has."""
    if isinstance(value, NotingDict):
        return isinstance(next(iter(value), None), Character)
    return isinstance(value, History)


def _is_worked_out(holder: State, name: str, value: object) -> bool:
    return isinstance(value, _INDEXES) or isinstance(getattr(type(holder), name, None), cached_property)
