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
from typing import TypeGuard, TypeVar, cast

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

T = TypeVar("T")

Snapshot = Mapping[int, Mapping[str, object]]  # by `id`, the attributes of a game, its parts and the states they hold
_Entries = Mapping[object, object]

_SCALARS = frozenset({type(None), bool, int, float, Fraction, str, Term, date, datetime, timedelta})
_INDEXES = (Names, Roster, Board, Settings)  # the new game has its own
_CONSTANTS = (Formula, Text, Row, Verb, Field, Setup, Schema, Skill, Enum, Exception, *_INDEXES)
_ABSENT = object()


def snapshot_of(game: Game) -> Snapshot:
    """What the game and its parts hold. Take it before the game's first row."""
    snapshot: dict[int, dict[str, object]] = {}
    waiting: list[State] = list(game.hooks)
    while waiting:
        holder = waiting.pop()
        if id(holder) not in snapshot:
            snapshot[id(holder)] = {name: _plain_copy(value) for name, value in vars(holder).items()}
            waiting += filter(_holds_state, vars(holder).values())
    return snapshot


def _plain_copy(value: object) -> object:
    if isinstance(value, NotingDict):
        return {key: _plain_copy(each) for key, each in value.items()}
    if isinstance(value, NotingList):
        return list(map(_plain_copy, value))
    return set(value) if isinstance(value, NotingSet) else value


def _holds_state(value: object) -> TypeGuard[State]:
    return isinstance(value, State) and not isinstance(value, Settings)


class Carrier:
    """Carries one game's state into another. The old game is left as it is.

    Call `pair` and `pair_parts` first, and then `carry_whole` and `carry_parts`.
    """

    def __init__(self, old: Game, new: Game, snapshot: Snapshot, renamed: _Entries) -> None:
        """`renamed` has the new value of each name, or other plain value, that is no longer the same."""
        self._old, self._new, self._snapshot, self._renamed = old, new, snapshot, renamed
        self._kept_types = _SCALARS - set(map(type, renamed))
        self._replacements: dict[int, object] = {id(old.settings): new.settings, id(old.board): new.board}
        self._parts: list[tuple[State, State]] = []  # of which only the changed attributes are carried
        self._named: list[tuple[State, State]] = []  # which parts keep by name, and which are carried whole

    # Which object replaces which.

    def pair(self, old: object, new: object) -> None:
        """From here on, `new` stands wherever `old` stood."""
        self._replacements[id(old)] = new

    def pair_parts(self) -> None:
        """Pair the games, the parts that both have, and whatever those keep by name, such as the factions."""
        parts = {type(part): part for part in self._new.hooks}
        for part in self._old.hooks:
            if type(part) in parts:
                self._pair_part(part, parts[type(part)])

    def _pair_part(self, old: State, new: State) -> None:
        if id(old) in self._replacements or id(old) not in self._snapshot:
            return
        self.pair(old, new)
        self._parts.append((old, new))
        both = [(value, vars(new)[name]) for name, value in vars(old).items() if name in vars(new)]
        for played, fresh in both:
            if type(played) is type(fresh) is NotingDict:
                self._pair_by_name(played, fresh)
        for played, fresh in both:
            if type(played) is type(fresh) and _holds_state(played):
                self._pair_part(played, fresh)

    def _pair_by_name(self, played: _Entries, fresh: _Entries) -> None:
        for name, old in played.items():
            if not isinstance(name, str) or not isinstance(old, State):
                return
            new = fresh.get(self.carried(name))
            if id(old) not in self._replacements and isinstance(new, State) and type(new) is type(old):
                self.pair(old, new)
                self._named.append((old, new))

    # Carrying attributes.

    def carry_parts(self) -> None:
        """Carry whatever rows have changed in the game and its parts."""
        for old, new in self._named:
            self.carry_whole(old, new)
        for old, new in self._parts:
            start, fresh = self._snapshot[id(old)], vars(new)
            for name, value in vars(old).items():
                first = start.get(name, _ABSENT)
                if (value == first and not _is_always_state(value)) or _is_worked_out(old, name, value):
                    continue
                carried = self.carried(value)
                if isinstance(carried, NotingDict) and isinstance(first, dict):
                    self._merge(carried, first, fresh.get(name) or {})
                fresh[name] = carried

    def _merge(self, carried: dict[object, object], first: _Entries, fresh: _Entries) -> None:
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
        fresh = vars(new)
        for name, carried in zip(vars(old), self._all(vars(old).values()), strict=True):
            if name in fresh_keys:
                continue
            if isinstance(carried, NotingDict):
                for key in fresh_keys:
                    carried.pop(key, None)
                carried.update({key: each for key, each in (fresh.get(name) or {}).items() if key not in carried})
            fresh[name] = carried

    # Carrying one value.

    def carried(self, value: T) -> T:
        """The value as the new game has it. Whatever a row could change in it is a copy."""
        if type(value) in _SCALARS:
            return cast(T, self._renamed.get(value, value)) if type(value) not in self._kept_types else value
        if id(value) in self._replacements:
            return cast(T, self._replacements[id(value)])
        kind: type = type(value)
        return cast(T, _way_to_carry(kind)(self, value))

    def _all(self, values: Iterable[object]) -> list[object]:
        return [each if type(each) in self._kept_types else self.carried(each) for each in values]

    def _constant(self, value: object) -> object:
        return value

    def _tuple(self, value: tuple[object, ...]) -> object:
        items = self._all(value)
        if all(map(is_, items, value)):
            return value
        return getattr(value, "_make", type(value))(items)  # a named tuple has `_make`

    def _history(self, value: History[object]) -> object:
        return History(self._all(value) if self._renamed else value)

    def _collection(self, value: list[object]) -> object:
        return type(value)(self._all(value))

    def _mapping(self, value: dict[object, object]) -> object:
        return type(value)(zip(self._all(value), self._all(value.values()), strict=True))

    def _state(self, value: State) -> object:
        new = self._replacements[id(value)] = copy(value)
        vars(new).update(zip(vars(value), self._all(vars(value).values()), strict=True))
        return new

    def _object(self, value: object) -> object:
        """Carry an object that no row changes. It is copied only if it refers to something of the old game."""
        self.pair(value, value)
        slots = [name for each in type(value).__mro__ for name in getattr(each, "__slots__", ())]
        attributes = {name: getattr(value, name) for name in slots if hasattr(value, name)}
        attributes |= getattr(value, "__dict__", {})
        carried = dict(zip(attributes, self._all(attributes.values()), strict=True))
        if carried == attributes:
            return value
        self.pair(value, new := copy(value))
        for name, each in carried.items():
            object.__setattr__(new, name, each)  # it may be frozen
        return new


@cache
def _way_to_carry(kind: type) -> Callable[..., object]:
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
