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


class Told(NamedTuple):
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
    def code(self) -> str | None:
        return self.refusal.code if self.refusal else None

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
        """The ruling's lines, each with its audience. A line for runners has none of a boss's numbers."""
        if not self.npcs:
            return self._lines_in_full
        said = ((event.line, to) for event, to in self.events if event.line)
        shown = ((line if audience.is_for_staff_alone(to, self.npcs) else for_runners(line), to) for line, to in said)
        return [Line(line.say(self.language), to) for line, to in shown]

    @property
    def _lines_in_full(self) -> list[Line]:
        return [Line(event.line.say(self.language), to) for event, to in self.events if event.line]

    @cached_property
    def _told(self) -> Told:
        return self.render()

    def render(self) -> Told:
        """Its `text`, `notices` and `messages`. Unlike those properties, this doesn't keep them in memory."""
        if not (lines := self.lines):
            return Told(_PENDING.say(self.language) if self.status is terms.PENDING else "", [], [])
        in_full = self._lines_in_full if self.npcs else lines
        messages = audience.messages(lines, in_full, self.npcs)
        if not (self.refusal or self.row.actor):
            is_one_message = len({line.audience for line in lines}) == 1  # so it needn't say whom each part is for
            said = [line.text for line in lines] if is_one_message else self._for_organisers(lines)
            return Told("\n".join(said), [], messages)
        if not self.actors:  # it was refused, and names nobody
            return Told(lines[-1].text, self._for_organisers([line for line in lines if line != lines[-1]]), messages)
        own = audience.heard_by(self.actors, lines)
        sent = self._sent_with_text(own, messages)
        if self.npcs.issuperset(self.actors):
            own = audience.heard_by(self.actors, in_full)
        notices = self._for_organisers([line for line in lines if line not in sent])
        return Told(audience.joined(own), notices, messages)

    def _sent_with_text(self, own: list[Line], messages: Sequence[Message]) -> list[Line]:
        """Those of the actors' `own` lines that reach their whole audience once `text` has been sent."""
        for to, _ in messages:
            if audience.includes(to, self.actors):
                own = [line for line in own if audience.includes(to, line.audience)]
                break
        if self.npcs.isdisjoint(self.actors):
            return own
        # An NPC's text goes to the organisers, who must still pass on whatever a runner hears.
        return [line for line in own if not isinstance(line.audience, Term) and self.npcs >= set(line.audience)]

    def _for_organisers(self, lines: Sequence[Line]) -> list[str]:
        return audience.for_organisers(audience.without_npcs(lines, self.npcs), self.language)
