"""Finding a thing by the name that somebody typed."""

from collections.abc import Container, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from jeongsan.engine.play import refusal
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, split_list
from jeongsan.engine.schema.setup import TableRow
from jeongsan.wording import Text, fold, suggestion

UNKNOWN_NAME = Reason(
    "unknown_name",
    "'{name}' is not in {where}.{hint}",
    "{where}에서 {name:을/를} 찾지 못했습니다.{hint}",
    key="names.unknown_name",
)
AMBIGUOUS_NAME = Reason(
    "ambiguous_name",
    "'{name}' could mean more than one thing: {choices}.",
    "'{name}'만으로는 어느 쪽인지 알 수 없습니다: {choices}.",
    key="names.ambiguous_name",
)

_THERE_ARE = Text(" There are: {names}.", " 등록된 이름: {names}.", key="names.there_are")
_FEW = 8

T = TypeVar("T", covariant=True)


class HasName(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=HasName)


class Names(Generic[T]):
    """Things by name. An exact spelling wins; failing that, case and spaces don't count. Nothing is guessed."""

    absent: "Names[Refusal] | None" = None  # names that can't be used now, each with the refusal that says why

    def __init__(
        self,
        where: Text,
        entries: Iterable[tuple[str, T]],
        others: Iterable[tuple[str, T]] = (),
        secret: Container[str] = (),
    ) -> None:
        """`others` are further names, such as aliases. They yield to the entries, and no message lists them.

        A `secret` entry is found by its name, but is never listed or suggested.
        """
        self.where, self.others, self._secret = where, list(others), secret
        self._by_other = Names(where, self.others) if self.others else None
        self._exact: dict[str, list[T]] = {}
        self._loose: dict[str, list[T]] = {}
        for name, thing in entries:
            for things in (self._exact.setdefault(name, []), self._loose.setdefault(fold(name), [])):
                if thing not in things:
                    things.append(thing)

    @property
    def spellings(self) -> list[str]:
        return list(self._exact)

    def matches(self, name: str) -> Sequence[T]:
        found = self._exact.get(name) or self._loose.get(fold(name)) or []
        return self._by_other.matches(name) if self._by_other and not found else found

    def find(self, name: str) -> T:
        things = self._exact.get(name) or self.matches(name)
        if len(things) == 1:
            return things[0]
        if things:
            raise AMBIGUOUS_NAME(name=name, choices=[getattr(thing, "name", thing) for thing in things])
        self.check_not_absent(name)
        listed = [each for each in self._exact if each not in self._secret]
        known = [*listed, *(other for other, _ in self.others if not other.startswith("@"))]
        few = _THERE_ARE(names=listed) if 0 < len(listed) <= _FEW else None
        raise UNKNOWN_NAME(name=name, where=self.where, hint=suggestion(name, known) or few)

    def check_not_absent(self, name: str) -> None:
        if self.absent and (refusals := self.absent.matches(name)):
            raise Refusal(refusals[0].code, refusals[0].text)

    def split(self, listed: str) -> list[str]:
        """The names in a list, as typed. A name may itself hold a comma."""
        parts, names, place = split_list(listed), [], 0
        if len(parts) == 1:
            return [*parts]
        while place < len(parts):
            joined = ((n, ", ".join(parts[place : place + n])) for n in (3, 2) if place + n <= len(parts))
            length, name = next(((n, name) for n, name in joined if self.matches(name)), (1, parts[place]))
            names.append(name)
            place += length
        return names

    def find_all(self, listed: str) -> list[T]:
        """The things in a list, each once."""
        found: list[T] = []
        for thing in map(self.find, self.split(listed)):
            if thing not in found:
                found.append(thing)
        return found

    def choose(self: "Names[HasName]", name: str, candidates: Sequence[N]) -> N:
        """A row's target, which may be left blank when only one is possible."""
        chosen = self.find(name) if name else None
        if not candidates:
            raise refusal.NOBODY_TO_TARGET()
        if chosen is None and len(candidates) == 1:
            return candidates[0]
        for candidate in candidates:
            if candidate is chosen:
                return candidate
        choices = refusal.some(candidate.name for candidate in candidates)
        if chosen is None:
            raise refusal.WHICH_TARGET(choices=choices)
        raise refusal.BAD_TARGET(name=chosen.name, choices=choices)


def other_names(table_row: TableRow, columns: Sequence[Field]) -> list[str]:
    """A roster row's aliases and account, where the roster has those columns. An account's @ may be left out of it."""
    aliases = table_row.get(terms.ALIASES, ()) if fields.ALIASES in columns else ()
    account = table_row.get(terms.ACCOUNT) if fields.ACCOUNT in columns else None
    return [*aliases, *dict.fromkeys([account, "@" + account.removeprefix("@")] if account else ())]


def named(where: Text, things: Iterable[N], secret: Container[str] = ()) -> Names[N]:
    return Names(where, ((thing.name, thing) for thing in things), secret=secret)
