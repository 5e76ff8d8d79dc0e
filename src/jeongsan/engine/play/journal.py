"""Undoing a row. Game state notes each change as it is made, so a row that is refused can be taken back whole."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps
from typing import Any, Self

_Undo = tuple[Callable[..., object], Any, Any, Any]  # a function, and what to call it with

_OPEN: ContextVar[list[_Undo] | None] = ContextVar("journal", default=None)
_open = _OPEN.get
_ABSENT: Any = object()


class Transaction:
    """Within `with Transaction() as changes:`, `changes.undo()` takes back what has been done. They can be nested."""

    __slots__ = ("_journal", "_start", "_token")

    def __enter__(self) -> Self:
        journal = _open()
        self._journal = [] if journal is None else journal
        self._start, self._token = len(self._journal), _OPEN.set(self._journal)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """An exception undoes the changes too."""
        if error is not None:
            self.undo()
        _OPEN.reset(self._token)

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

    def __setattr__(self, name: str, value: Any) -> None:
        fields = self.__dict__
        if (journal := _open()) is not None:
            journal.append((_restore_key, fields, name, fields.get(name, _ABSENT)))
        fields[name] = _NOTING[type(value)](value) if type(value) in _NOTING else value


def _noting(value: Any) -> Any:
    return _NOTING[type(value)](value) if type(value) in _NOTING else value


def _restore_key(mapping: dict[Any, Any], key: Any, old: Any) -> None:
    if old is _ABSENT:
        dict.__delitem__(mapping, key)
    else:
        dict.__setitem__(mapping, key, old)


def _restore_length(items: list[Any], length: int, _: None) -> None:
    list.__delitem__(items, slice(length, None))


def _restore_all(container: Any, plain: Any, old: Any) -> None:
    plain.clear(container)
    plain.__init__(container, old)


def _saving_a_copy(plain: type, *methods: str) -> Callable[[type], type]:
    """Make these methods of a container note a whole copy of it. That suits changes that are seldom made."""

    def noted(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def change(self: Any, *arguments: Any, **options: Any) -> Any:
            if (journal := _open()) is not None:
                journal.append((_restore_all, self, plain, plain(self)))
            return method(self, *arguments, **options)

        return change

    def decorate(noting: type) -> type:
        for name in methods:
            setattr(noting, name, noted(getattr(plain, name)))
        return noting

    return decorate


@_saving_a_copy(list, "__delitem__", "__imul__", "clear", "pop", "reverse", "sort")
class NotingList(list[Any]):
    __slots__ = ()

    def append(self, item: Any) -> None:
        if (journal := _open()) is not None:
            journal.append((_restore_length, self, len(self), None))
        list.append(self, _noting(item))

    def extend(self, items: Iterable[Any]) -> None:
        for item in list(items):
            self.append(item)

    def insert(self, index: Any, item: Any) -> None:
        self[index:index] = [item]

    def remove(self, item: Any) -> None:
        if (journal := _open()) is not None:
            journal.append((list.insert, self, self.index(item), item))
        list.remove(self, item)

    def __iadd__(self, items: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.extend(items)
        return self

    def __setitem__(self, index: Any, item: Any) -> None:
        if (journal := _open()) is not None:
            journal.append((_restore_all, self, list, list(self)))
        list.__setitem__(self, index, map(_noting, item) if isinstance(index, slice) else _noting(item))


class History(NotingList):
    """A list that only grows, and whose entries refer to nothing of the game, such as a ledger."""

    __slots__ = ()


@_saving_a_copy(dict, "__delitem__", "clear", "pop", "popitem")
class NotingDict(dict[Any, Any]):
    def __setitem__(self, key: Any, value: Any) -> None:
        if (journal := _open()) is not None:
            journal.append((_restore_key, self, key, self.get(key, _ABSENT)))
        dict.__setitem__(self, key, _noting(value) if type(value) in _NOTING else value)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, *others: Any, **more: Any) -> None:
        for key, value in dict(*others, **more).items():
            self[key] = value

    def __ior__(self, other: Any) -> Self:  # type: ignore[misc]
        self.update(other)
        return self


class NotingCounter(NotingDict):
    def __missing__(self, key: Any) -> int:
        return 0


@_saving_a_copy(
    set,
    *("__iand__", "__ior__", "__isub__", "__ixor__", "add", "clear", "discard", "pop", "remove", "update"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
)
class NotingSet(set[Any]):
    __slots__ = ()


def _noting_list(items: list[Any]) -> NotingList:
    return NotingList(items if _is_flat(map(type, items)) else map(_noting, items))


def _noting_dict(mapping: dict[Any, Any]) -> NotingDict:
    flat = _is_flat(map(type, mapping.values()))
    return NotingDict(mapping if flat else {key: _noting(value) for key, value in mapping.items()})


_NOTING: dict[type, Callable[[Any], Any]] = {
    list: _noting_list,
    dict: _noting_dict,
    Counter: NotingCounter,
    set: NotingSet,
}
_is_flat = frozenset(_NOTING).isdisjoint
