"""What each character carries."""

import re
from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from jeongsan import limits
from jeongsan.engine.play.events import Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.skills import Item
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Number, Word
from jeongsan.wording import Term, Text

PRICE = Field(Term("price", "가격"), Number(), Text("Blank is not for sale.", "비우면 팔지 않습니다."))
DESCRIPTION = Field(
    Term("description", "설명"),
    Word(),
    Text("What the shop's list says of it.", "상점 목록에 보일 설명."),
    optional=True,
)

T = TypeVar("T")

_COUNTED = re.compile(r"(.{1,100}?)(?: ?[×*]| x| ) ?([0-9]{1,6}) ?개?")
_NOTHING: Mapping[str, int] = {}
_HOW_MANY = Text("How many of it they have.", "가진 개수.")
_NONE_LEFT = Reason(
    "not_owned",
    "{name} has no {item}. Buy one first.",
    "{name}에게는 {item:이/가} 없습니다. 먼저 구매해 주세요.",
    key="inventory.none_left",
)
_TOO_FEW = Reason(
    "not_owned",
    "{name} has only {has} of {item}.",
    "{name}의 {item:이/가} 부족합니다(현재 {has}개).",
    key="belongings.too_few",
)
_HAS_NONE = Reason(
    "not_owned", "{name} has no {item}.", "{name}에게는 {item:이/가} 없습니다.", key="inventory.has_none"
)


class Seller(Protocol):
    @property
    def wares(self) -> Sequence[Item]: ...

    def offers(self, name: str) -> bool: ...


def counted(names: Names[T], typed: str) -> tuple[T, int]:
    """An item and how many of it: `Potion 2` is two potions, unless an item has that very name."""
    found = None if names.matches(typed) else _COUNTED.fullmatch(typed)
    return (names.find(found[1]), int(found[2])) if found else (names.find(typed), 1)


class ItemCount(Term):
    """An item's name, as the field that says how many of it a character has."""


def count_of(item: str, most: int = limits.NUMBER) -> Field:
    spellings = item.spellings if isinstance(item, Term) else (item,)
    return Field(ItemCount(*spellings), Number(0, most, units=("개",)), _HOW_MANY)


class Inventory(Part):
    columns = {terms.ITEMS: (fields.NAME, DESCRIPTION)}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.shop: Seller | None = None  # that part puts itself here
        self._carried: dict[Character, dict[str, int]] = {}

    def of(self, character: Character) -> Mapping[str, int]:
        """How many of each item a character has. One that is used up stays listed, with 0."""
        return self._carried.get(character, _NOTHING)

    def add(self, character: Character, item: str, count: int = 1) -> int:
        """Give a character some of an item. Returns how many they now have."""
        total = self._carried.setdefault(character, {})[item] = self.of(character).get(item, 0) + count
        return total

    def take(self, character: Character, item: str) -> int:
        """Take one of an item, or refuse the row if the character has none. Returns how many are left."""
        if not self.of(character).get(item):
            reason = _NONE_LEFT if self.shop and self.shop.offers(item) else _HAS_NONE
            raise reason(name=character.name, item=item)
        return self.add(character, item, -1)

    def hand_over(self, character: Character, item: str, count: int) -> int:
        """Take some of an item, to sell or give, or refuse the row if there are too few. Returns how many are left."""
        if (has := self.of(character).get(item, 0)) < count:
            raise (_TOO_FEW if has else _HAS_NONE)(name=character.name, item=item, has=has)
        return self.add(character, item, -count)

    def _items(self) -> list[str]:
        """The name of each item. A shop may have its own."""
        return [item.name for item in (self.shop.wares if self.shop else self.game.items.values())]

    def counted_things(self) -> Sequence[Field]:
        return [count_of(name) for name in self._items()]

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(key, ItemCount)

    def get(self, subject: Character, key: str) -> int:
        return self.of(subject).get(key, 0)

    def put(self, play: Play, subject: Character, key: str, value: int | None) -> None:
        self.add(subject, next(name for name in self._items() if name == key), (value or 0) - self.get(subject, key))

    def carried_over(self, old: Game, newcomers: Sequence[Character]) -> None:
        """An item that was deleted is gone from everyone."""
        items = set(self._items())
        for counts in self._carried.values():
            for name in [name for name in counts if name not in items]:
                del counts[name]

    def of_character(self, character: Character) -> Description:
        return {terms.ITEMS: dict(self.of(character))}
