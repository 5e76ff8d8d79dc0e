"""Undoing a row. Game state notes each change as it is made, so a row that is refused can be taken back whole."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps
from typing import Any, Self, SupportsIndex, TypeVar, cast

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")

_Undo = tuple[Callable[..., object], object, object, object]  # a function, and what to call it with

_JOURNAL: ContextVar[list[_Undo] | None] = ContextVar("journal", default=None)
_ABSENT = object()


class Transaction:
    """Within `with Transaction() as changes:`, `changes.undo()` takes back what has been done. They can be nested."""

    def __enter__(self) -> Self:
        journal = _JOURNAL.get()
        self._journal = [] if journal is None else journal
        self._start, self._token = len(self._journal), _JOURNAL.set(self._journal)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """An exception undoes the changes too."""
        if error is not None:
            self.undo()
        _JOURNAL.reset(self._token)

    def keep(self) -> None:
        """From here on, `undo` goes back only this far."""
        self._start = len(self._journal)

    def undo(self) -> None:
        while len(self._journal) > self._start:
            restore, thing, key, old = self._journal.pop()
            restore(thing, key, old)


class State:
    """Anything of a game that a row can change.

    A list, dict, Counter or set that is stored in it is replaced by a copy that notes its changes too. So after
    `self.queue = fighters`, change `self.queue`, and not `fighters`.
    """

    def __setattr__(self, name: str, value: object) -> None:
        fields = self.__dict__
        if (journal := _JOURNAL.get()) is not None:
            journal.append((_restore_key, fields, name, fields.get(name, _ABSENT)))
        fields[name] = _noting(value) if type(value) in _NOTING else value


class UnnotedDict(dict[K, V]):
    """A dict that `State` stores as it is: one that no row changes, or a cache. A transaction undoes nothing in it."""


def _noting(value: T) -> T:
    """A copy of a plain container that notes its changes. Anything else is given back as it is."""
    return cast(T, _NOTING[type(value)](value)) if type(value) in _NOTING else value


def _restore_key(mapping: dict[object, object], key: object, old: object) -> None:
    if old is _ABSENT:
        dict.__delitem__(mapping, key)
    else:
        dict.__setitem__(mapping, key, old)


def _restore_length(items: list[object], length: int, _: None) -> None:
    list.__delitem__(items, slice(length, None))


def _restore_all(container: object, plain: Any, old: object) -> None:
    plain.clear(container)
    plain.__init__(container, old)


def _saving_a_copy(plain: type, *methods: str) -> Callable[[type[T]], type[T]]:
    """Make these methods of a container note a whole copy of it. That suits changes that are seldom made."""

    def noted(method: Callable[..., object]) -> Callable[..., object]:
        @wraps(method)
        def change(self: object, *arguments: object, **options: object) -> object:
            if (journal := _JOURNAL.get()) is not None:
                journal.append((_restore_all, self, plain, plain(self)))
            return method(self, *arguments, **options)

        return change

    def decorate(noting: type[T]) -> type[T]:
        for name in methods:
            setattr(noting, name, noted(getattr(plain, name)))
        return noting

    return decorate


@_saving_a_copy(list, "__delitem__", "__imul__", "clear", "pop", "reverse", "sort")
class NotingList(list[T]):
    def append(self, item: T) -> None:
        if (journal := _JOURNAL.get()) is not None:
            journal.append((_restore_length, self, len(self), None))
        list.append(self, _noting(item))

    def extend(self, items: Iterable[T]) -> None:
        for item in list(items):
            self.append(item)

    def insert(self, index: SupportsIndex, item: T) -> None:
        self[index:index] = [item]

    def remove(self, item: T) -> None:
        if (journal := _JOURNAL.get()) is not None:
            journal.append((list.insert, self, self.index(item), item))
        list.remove(self, item)

    def __iadd__(self, items: Iterable[T]) -> Self:  # type: ignore[override,misc]
        self.extend(items)
        return self

    def __setitem__(self, index: Any, item: Any) -> None:
        if (journal := _JOURNAL.get()) is not None:
            journal.append((_restore_all, self, list, list(self)))
        list.__setitem__(self, index, map(_noting, item) if isinstance(index, slice) else _noting(item))


class History(NotingList[T]):
    """A list that only grows, and whose entries refer to nothing of the game, such as a ledger."""


@_saving_a_copy(dict, "__delitem__", "clear", "pop", "popitem")
class NotingDict(dict[K, V]):
    def __setitem__(self, key: K, value: V) -> None:
        if (journal := _JOURNAL.get()) is not None:
            journal.append((_restore_key, self, key, self.get(key, _ABSENT)))
        dict.__setitem__(self, key, _noting(value))

    def setdefault(self, key: K, default: Any = None) -> V:
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, *others: Any, **more: V) -> None:
        for key, value in dict(*others, **more).items():
            self[key] = value

    def __ior__(self, other: object) -> Self:  # type: ignore[override]
        self.update(other)
        return self


class NotingCounter(NotingDict[K, int]):
    def __missing__(self, key: K) -> int:
        return 0


@_saving_a_copy(
    set,
    *("__iand__", "__ior__", "__isub__", "__ixor__", "add", "clear", "discard", "pop", "remove", "update"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
)
class NotingSet(set[T]):
    pass


_NOTING: dict[type, Callable[..., object]] = {
    list: lambda items: NotingList(map(_noting, items)),
    dict: lambda mapping: NotingDict({key: _noting(value) for key, value in mapping.items()}),
    Counter: NotingCounter,
    set: NotingSet,
}
