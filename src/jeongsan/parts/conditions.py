"""Conditions: what each character is under, and what ends it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jeongsan.engine.play.events import BattleEnded
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema import terms

_NONE: Mapping[str, "Condition"] = {}


class Condition(NamedTuple):
    """It ends once `left` of its `unit` have passed. A system names its own units: turns, ticks, hits, cleanups."""

    name: str
    unit: str | None = None  # with none, it lasts until it is removed
    left: int = 1
    strength: int | None = None
    outlasts_battle: bool = False


class Conditions(Part):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._held: dict[Character, dict[str, Condition]] = {}

    def of(self, character: Character) -> Mapping[str, Condition]:
        """By name, oldest first."""
        return self._held.get(character, _NONE)

    def give(self, character: Character, condition: Condition) -> None:
        """It replaces one of the same name."""
        self._held.setdefault(character, {})[condition.name] = condition

    def remove(self, character: Character, names: Iterable[str]) -> None:
        for name in [name for name in names if name in self.of(character)]:
            del self._held[character][name]

    def clear(self, character: Character) -> None:
        self.remove(character, self.of(character))

    def end_short_ones(self, character: Character) -> None:
        """Remove those that end when the character leaves a battle."""
        self.remove(character, [name for name, each in self.of(character).items() if not each.outlasts_battle])

    def let_pass(self, character: Character, unit: str, count: int = 1) -> list[str]:
        """Count down those that are measured in this unit, and give the names of those that end."""
        running = [condition for condition in self.of(character).values() if condition.unit == unit]
        for condition in running:
            self.give(character, condition._replace(left=condition.left - count))
        ended = [condition.name for condition in running if condition.left <= count]
        self.remove(character, ended)
        return ended

    @on(BattleEnded)
    def end_with_battle(self, play: Play, event: BattleEnded) -> None:
        for character in self.game.called(event.battle.witnesses):
            self.end_short_ones(character)

    def of_character(self, character: Character) -> Description:
        return {terms.CONDITIONS: list(self.of(character))}
