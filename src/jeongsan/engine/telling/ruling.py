"""What became of one row. Its texts and facts are derived from its events, and only when they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from jeongsan.engine.play.dice import SeededDie, WantedDie
from jeongsan.engine.play.events import Event, FactsOf, facts_of
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling import audience
from jeongsan.engine.telling.audience import Audience, Line, Message
from jeongsan.engine.telling.withheld import for_runners
from jeongsan.wording import Language, Term, Text

_PENDING = Text("Waiting to be marked ready.", "확정을 기다리는 중입니다.", key="ruling.pending")


class _Told(NamedTuple):
    text: str
    notices: list[str]
    messages: list[Message]


@dataclass(eq=False)
class Ruling:
    """What became of one row. A refused row's events are those of the timers that it fired, and last the refusal."""

    row: Row
    status: Term
    language: Language
    typed_facts: FactsOf = field(repr=False)
    code: str | None = None
    actors: Sequence[str] = ()  # the characters that the row's actor cell names
    events: Sequence[tuple[Event, Audience]] = ()
    dice: Sequence[int] = ()
    rolled: Sequence[bool] = ()
    warnings: Sequence[Text] = ()
    rolls: Sequence[SeededDie] = ()
    refusal: Refusal | None = None
    setbacks: Sequence[Refusal] = ()  # what failed in its place, though the row stands
    waived: Sequence[Term] = ()  # those of the row's waivers that made a difference
    npcs: frozenset[str] = frozenset()  # the organisers get their messages
    wanted: Sequence[WantedDie] = ()  # the next dice to type, if the dice cell has some but not all

    @property
    def facts(self) -> dict[str, Any]:
        return facts_of(self.events, self.typed_facts)

    @property
    def text(self) -> str:
        """The ruling as it is sent to the actor. For an organiser's row, it holds every line."""
        return self._told.text

    @property
    def notices(self) -> list[str]:
        """What the organisers must still pass on, once `text` has gone to the actor and those who hear the same."""
        return self._told.notices

    @property
    def messages(self) -> list[Message]:
        return self._told.messages

    @property
    def lines(self) -> list[Line]:
        """Each as its audience reads it, so one that a runner hears has none of a boss's numbers."""
        if not self.npcs:
            return self._lines_in_full
        said = ((event.line, to) for event, to in self.events if event.line)
        shown = ((line if audience.is_for_staff_alone(to, self.npcs) else for_runners(line), to) for line, to in said)
        return [Line(line.say(self.language), to) for line, to in shown]

    @property
    def _lines_in_full(self) -> list[Line]:
        return [Line(event.line.say(self.language), to) for event, to in self.events if event.line]

    @cached_property
    def _told(self) -> _Told:
        if not (lines := self.lines):
            return _Told(_PENDING.say(self.language) if self.status is terms.PENDING else "", [], [])
        in_full = self._lines_in_full if self.npcs else lines
        messages = audience.messages(lines, in_full, self.npcs)
        if self.code is None and not self.row.actor:
            is_one_message = len({line.audience for line in lines}) == 1  # so it needn't say whom each part is for
            said = [line.text for line in lines] if is_one_message else self._for_organisers(lines)
            return _Told("\n".join(said), [], messages)
        own = audience.heard_by(self.actors, lines) if self.actors else lines[-1:]  # the refusal
        sharing = next((to for to, _ in messages if self.actors and audience.includes(to, self.actors)), None)
        told = [line for line in own if not sharing or audience.includes(sharing, line.audience)]
        if self.npcs.intersection(self.actors):  # the organisers sent it, and must still pass it on to the runners
            told = [line for line in told if not isinstance(line.audience, Term) and self.npcs >= set(line.audience)]
            own = audience.heard_by(self.actors, in_full) if self.npcs.issuperset(self.actors) else own
        notices = self._for_organisers([line for line in lines if line not in told])
        return _Told("\n".join([line.text for line in own]), notices, messages)

    def _for_organisers(self, lines: Sequence[Line]) -> list[str]:
        return audience.for_organisers(audience.without_npcs(lines, self.npcs), self.language)
