"""The conditions that an organiser defines: rows of the skills table whose effect is `condition`."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from jeongsan.engine.play.events import BattleEnded, ConditionEnded, Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import CANNOT_ACT
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.engine.telling.audience import Hearers
from jeongsan.engine.telling.turns_left import TurnsLeft
from jeongsan.own_rules import words
from jeongsan.own_rules.clock import Expiring
from jeongsan.own_rules.columns import Duration, condition_rows
from jeongsan.parts.conditions import Condition, Conditions
from jeongsan.wording import Term, Text

_SPANS = {words.MINUTES: timedelta(minutes=1), words.HOURS: timedelta(hours=1), words.DAYS: timedelta(days=1)}
_BY_THE_CLOCK = (*_SPANS, words.UNTIL)

_FOR_TURNS = Text(
    "{name}: {condition} for {turns} turn(s).",
    "{name:이/가} {turns}턴 동안 {condition} 상태가 됩니다.",
    key="effects.conditions.for_turns",
)
_FOR_THIS_TURN = Text(
    "{name}: {condition} for this turn.",
    "{name:이/가} 이번 턴 동안 {condition} 상태가 됩니다.",
    key="effects.conditions.for_this_turn",
)
_GIVEN = Text(
    "{name}: {condition} ({lasting}).",
    "{name:이/가} {condition} 상태가 됩니다(지속: {lasting}).",
    key="effects.conditions.given",
)
_STACKED = Text("{name} ×{stacks}", "{name} {stacks}중첩", key="effects.conditions.stacked")
_LASTING = Text("{name} ({lasting})", "{name}({lasting})", key="effects.conditions.lasting")
_UNTIL = Text("until {time}", "{time}까지", key="effects.conditions.until")
_HOW_MANY = Text("1 gives this condition, and 0 removes it.", "1이면 이 상태를 걸고, 0이면 풉니다.")
_WEARS_OFF = Text(
    "{name}: {condition} wears off.", "{name}의 {condition} 상태가 풀렸습니다.", key="effects.conditions.wears_off"
)


class _Stacks(Term):
    """A condition's name, as the field that says how many stacks of it a character has."""


class Definition(NamedTuple):
    duration: Duration
    stacks: int
    skips: bool
    tags: tuple[str, ...]

    @classmethod
    def of(cls, table_row: Mapping[str, Any]) -> "Definition":
        lasts = table_row[words.DURATION]
        duration = lasts if isinstance(lasts, Duration) else Duration(lasts or 0)
        return cls(duration, table_row[words.STACKS], table_row[words.SKIPS], table_row[words.TAGS])

    @property
    def outlasts_battle(self) -> bool:
        return self.duration.unit == words.FOREVER or self.duration.unit in _BY_THE_CLOCK


class OwnConditions(Conditions, Expiring):
    """The conditions that characters hold. `Triggers` counts them down, after the triggers of the same moment."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.defined = {row[terms.NAME]: Definition.of(row) for row in condition_rows(game.setup)}
        self.in_turn: tuple[Character, ...] = ()
        self._until: dict[tuple[Character, str], datetime | None] = {}  # None until the log has a time

    def stacks(self, character: Character, name: str) -> int:
        """How many stacks of a condition are in force."""
        held = self.of(character).get(name)
        return (held.strength or 1) if held and held.left else 0

    def tagged(self, character: Character, tag: str) -> list[str]:
        return [name for name in self.of(character) if name in self.defined and tag in self.defined[name].tags]

    def stopping(self, character: Character) -> list[str]:
        """The conditions that keep a character from acting."""
        if not (held := self.of(character)):
            return []
        return [
            name for name, each in self.defined.items() if name in held and each.skips and self.stacks(character, name)
        ]

    def check_can_act(self, character: Character) -> None:
        if stopping := self.stopping(character):
            raise CANNOT_ACT(name=character.name, status=stopping)

    def is_in_turn(self, character: Character) -> bool:
        return character in self.in_turn

    def inflict(self, play: Play, character: Character, name: str, to: Hearers, stacks: int | None = None) -> None:
        """Add a stack, or set the `stacks`, and start the duration afresh. A turn under way doesn't count in it."""
        held, (number, unit) = self.of(character).get(name), self.defined[name].duration
        stacks = min(stacks or ((held and held.strength) or 0) + 1, self.defined[name].stacks)
        left = number + (unit == words.TURNS and self.is_in_turn(character))
        left = 1 if unit == words.UNTIL else left
        self.give(character, Condition(name, unit, left, stacks, self.defined[name].outlasts_battle))
        if unit in _BY_THE_CLOCK:
            self._until[character, name] = play.time and _end_of(self.defined[name].duration, play.time)
        said = _GIVEN if unit != words.TURNS else _FOR_TURNS if number else _FOR_THIS_TURN
        condition, lasting = self._stacked(character, name), self._lasting(character, name)
        play.tell(said(name=character.name, condition=condition, turns=number, lasting=lasting), to=to)

    def set_stacks(self, play: Play, character: Character, name: str, stacks: int, to: Hearers) -> None:
        """Set how many stacks a character has. Losing some leaves the duration as it is."""
        held = self.of(character).get(name)
        if stacks <= 0:
            self.end(play, character, [name] if held else [], to)
        elif held and stacks < (held.strength or 1):
            self.give(character, held._replace(strength=stacks))
            condition, lasting = self._stacked(character, name), self._lasting(character, name)
            play.tell(_GIVEN(name=character.name, condition=condition, lasting=lasting), to=to)
        else:
            self.inflict(play, character, name, to, stacks)

    def end(self, play: Play, character: Character, names: Iterable[str], to: Hearers | None = None) -> None:
        names = list(names)
        self.remove(character, names)
        for name in names:
            self._until.pop((character, name), None)
            event = ConditionEnded(character, name, line=self.ending_line(character, name))
            play.emit(event, to=to or self.game.battle_of(character) or character)

    def ending_line(self, character: Character, name: str) -> Text | None:
        return _WEARS_OFF(name=character.name, condition=name)

    def running(self, character: Character, unit: Term) -> list[Condition]:
        return [each for each in self.of(character).values() if each.unit == unit]

    def count_down(self, play: Play, character: Character, running: Iterable[Condition]) -> None:
        """Take 1 off each of these conditions, but for any that has been renewed since they were listed."""
        unchanged = [each for each in running if self.of(character).get(each.name) is each]
        for each in unchanged:
            self.give(character, each._replace(left=each.left - 1))
        self.end(play, character, [each.name for each in unchanged if each.left <= 1])

    def begin_turn(self, fighters: Iterable[Character]) -> None:
        self.in_turn = (*self.in_turn, *fighters)

    def end_turn(self, play: Play, fighters: Sequence[Character]) -> None:
        self.in_turn = tuple(each for each in self.in_turn if each not in fighters)
        for fighter in fighters:
            if self.of(fighter):
                self.count_down(play, fighter, self.running(fighter, words.TURNS))

    @on(BattleEnded)
    def end_turns(self, play: Play, event: BattleEnded) -> None:
        self.in_turn = tuple(each for each in self.in_turn if each.name not in event.battle.entrants)

    # The organiser's `adjust`.

    def counted_things(self) -> Sequence[Field]:
        return [Field(_Stacks(name), Number(0, each.stacks), _HOW_MANY) for name, each in self.defined.items()]

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(key, _Stacks)

    def get(self, subject: Character, key: str) -> int:
        return self.stacks(subject, key)

    def put(self, play: Play, subject: Character, key: str, value: int | None) -> None:
        self.set_stacks(play, subject, str(key), value or 0, self.game.battle_of(subject) or subject)

    # When the tables change.

    def carried_over(self, old: Game, newcomers: Sequence[Character]) -> None:
        """A condition that was deleted ends in silence. One that is held keeps the time that it had left."""
        before = old.find_part(OwnConditions)
        gone = [name for name in before.defined if name not in self.defined] if before else []
        for character in self.game.roster.values():
            self.remove(character, gone)
        for (character, name), until in list(self._until.items()):
            if name in gone or (until is None and self.defined[name].duration.unit not in _SPANS):
                del self._until[character, name]

    def regroup(self) -> None:
        """Drop the timed conditions of the retired, so that no timer fires for them."""
        for character, name in [key for key in self._until if key[0] in self.game.absent]:
            self.remove(character, [name])
            del self._until[character, name]

    # The clock.

    def start_clocks(self, now: datetime) -> None:
        for character, name in [key for key, until in self._until.items() if until is None]:
            self._until[character, name] = _end_of(self.defined[name].duration, now)

    def next_end(self) -> datetime | None:
        return min(filter(None, self._until.values()), default=None) if self._until else None

    def end_by(self, play: Play, now: datetime) -> None:
        for character, name in [key for key, until in self._until.items() if until and until <= now]:
            if (until := self._until.get((character, name))) and until <= now:  # a trigger may have renewed it
                self.end(play, character, [name])

    # The results.

    def of_character(self, character: Character) -> Description:
        held, own = self.of(character), [name for name in self.of(character) if name in self.defined]
        said = {
            name: _LASTING(name=self._stacked(character, name), lasting=self._lasting(character, name))
            for name in own
            if self.defined[name].duration.unit != words.TURNS or self.defined[name].stacks > 1
        }
        described: Description = {terms.CONDITIONS: TurnsLeft({name: held[name].left for name in held}, said)}
        if any(each.stacks > 1 for each in self.defined.values()):
            described[words.STACKED] = {name: held[name].strength for name in own if self.defined[name].stacks > 1}
        return described

    def _stacked(self, character: Character, name: str) -> Text | str:
        return _STACKED(name=name, stacks=self.of(character)[name].strength) if self.defined[name].stacks > 1 else name

    def _lasting(self, character: Character, name: str) -> Text | Term:
        if until := self._until.get((character, name)):
            return _UNTIL(time=stamp(until))
        duration = self.defined[name].duration
        return (
            duration if duration.unit == words.UNTIL else duration._replace(number=self.of(character)[name].left)
        ).said()


def _end_of(duration: Duration, now: datetime) -> datetime:
    """When a condition that is given `now` ends. A time of day that has already passed means the next day's."""
    if duration.unit != words.UNTIL:
        return now + duration.number * _SPANS[duration.unit]
    end = datetime.combine(now.date(), time()) + timedelta(minutes=duration.number)
    return end if end > now else end + timedelta(days=1)
