"""Conditions, which last for a number of ticks."""

from collections.abc import Mapping

from jeongsan.engine.play.events import Fell, Subject
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema import terms
from jeongsan.parts.conditions import Condition, Conditions
from jeongsan.systems.gauge import tables
from jeongsan.wording import Term

_TICKS_LEFT = Term("ticks_left", "남은_틱")


class TimedConditions(Conditions):
    def can_act(self, fighter: Character) -> bool:
        held = self.of(fighter)
        return fighter.hp > 0 and tables.SLEEP not in held and tables.PARALYSIS not in held

    @on(Fell)
    def end_on_falling(self, play: Play, event: Fell) -> None:
        self.clear(event.character)

    def keeps(self, subject: Subject, key: str) -> bool:
        return key == terms.CONDITIONS

    def get(self, subject: Character, key: str) -> dict[str, int]:
        return {name: condition.left for name, condition in self.of(subject).items()}

    def put(self, play: Play, subject: Character, key: str, value: Mapping[str, int] | None) -> None:
        self.clear(subject)
        if value and subject.hp:
            for name, ticks in value.items():
                self.give(subject, Condition(name, tables.TICK, ticks))

    def of_character(self, character: Character) -> Description:
        return super().of_character(character) | {_TICKS_LEFT: [each.left for each in self.of(character).values()]}
