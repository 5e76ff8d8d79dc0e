"""The items that characters start with, and handing them on."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from typing import Any

from jeongsan.engine.play import refusal
from jeongsan.engine.play.events import Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Kind, split_list
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.parts.inventory import Inventory, counted
from jeongsan.parts.purse import GIVE, receiver
from jeongsan.wording import Language, Text

_THE_ITEMS = Text("the items", "아이템", key="belongings.the_items")
_GIVES = Text(
    "{name} gives {target} {item} ×{count}.",
    "{name:이/가} {target}에게 {item} {count}개를 양도했습니다.",
    key="belongings.gives",
)


class _ItemList(Kind):
    """A roster's list of items. It is kept as typed, until the items' names are known."""

    def read(self, text: str) -> tuple[str, ...]:
        return split_list(text)

    def write(self, value: tuple[str, ...], language: Language) -> str:
        return ", ".join(value)


class Belongings(Part):
    """The items that characters start with, and `give` for them. A gift of a number is left to the purse."""

    columns = {
        terms.ROSTER: (
            Field(terms.ITEMS, _ItemList(), Text("What they carry: Potion 2, Key.", "가진 아이템: 포션 2, 열쇠.")),
        )
    }
    verbs = (
        GIVE._replace(
            help=Text("Hands the target the item or money in value.", "값 칸에 적은 아이템이나 돈을 대상에게 넘깁니다.")
        ),
    )

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.inventory, self.names = game.part(Inventory), _names(game.setup)
        self._give_otherwise = game.handlers.get(terms.GIVE)
        for table_row in game.setup.roster:
            for item, count in _counted(self.names, table_row[terms.ITEMS]).items():
                self.inventory.add(game.characters[table_row[terms.NAME]], item, count)

    @classmethod
    def check(cls, setup: Setup) -> Iterator[Problem]:
        for table_row in setup.roster:
            try:
                _counted(_names(setup), table_row[terms.ITEMS])
            except Refusal as unknown:
                yield table_row.problem(terms.ITEMS, unknown.text)

    @plays(terms.GIVE)
    def give(self, play: Play) -> None:
        if self._give_otherwise and play.value[:1].isdecimal() and not self.names.matches(play.value):
            self._give_otherwise(play)
            return
        giver = self.game.free_actor(play)
        taker = receiver(self.game, play, giver)
        if not play.value:
            raise refusal.NO_VALUE()
        lacked = {name for name in self.game.items if not self.inventory.of(giver).get(name)}
        for item, count in _counted(_names(self.game.setup, unlisted=lacked), split_list(play.value)).items():
            self.inventory.hand_over(giver, item, count)
            self.inventory.add(taker, item, count)
            play.tell(_GIVES(name=giver.name, target=taker.name, item=item, count=count), to=[giver, taker])

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(subject, Character) and key == terms.ITEMS

    def get(self, subject: Character, key: str) -> tuple[str, ...]:
        return tuple(f"{item} {count}" for item, count in self.inventory.of(subject).items() if count)

    def put(self, play: Play, subject: Character, key: str, value: tuple[str, ...] | None) -> None:
        wanted, had = _counted(self.names, value), dict(self.inventory.of(subject))
        for item in {**had, **wanted}:
            self.inventory.add(subject, item, wanted.get(item, 0) - had.get(item, 0))

    def after_edit(self, character: Character, key: str, was: Any, now: Any) -> tuple[str, ...]:
        """Each count changes by the difference. An item that is no longer in the tables is left out."""
        counts = Counter(self.inventory.of(character))
        counts.update(_counted(self.names, now))
        for typed in was or ():
            with suppress(Refusal):
                counts.subtract(_counted(self.names, (typed,)))
        return tuple(f"{item} {count}" for item, count in counts.items() if count > 0)


def _names(setup: Setup, unlisted: Container[str] = ()) -> Names[str]:
    """The items' names. No message lists or suggests the `unlisted`."""
    return Names(_THE_ITEMS, ((table_row[terms.NAME],) * 2 for table_row in setup.items), secret=unlisted)


def _counted(names: Names[str], listed: tuple[str, ...] | None) -> Mapping[str, int]:
    counts: dict[str, int] = {}
    for typed in listed or ():
        item, count = counted(names, typed)
        counts[item] = counts.get(item, 0) + count
    return counts
