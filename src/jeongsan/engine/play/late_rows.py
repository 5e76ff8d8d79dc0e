"""Warns of a message that came in time, but was typed below the row that gave up waiting for it."""

from collections.abc import Sequence
from datetime import timedelta

from jeongsan.engine.play.events import NightClosed, TimedOut, ZoneTaken
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.reading.clock import clock_face
from jeongsan.engine.schema.setup import Row
from jeongsan.wording import Text

_ANYONE = ""
_TYPED_LATE = timedelta(minutes=30)  # a longer step back is more likely a new night with no date

_BELONGS_ABOVE = Text(
    "This row is timed {time}, but stands below row {row}, where the timers fired at {fired}. "
    "If it came in time, move it above that tick.",
    "이 행의 시각은 {time}인데, {fired}에 타이머를 처리한 {row}행보다 아래에 있습니다. "
    "제때 온 메시지라면 그 '시간' 행 위로 옮겨 주세요.",
    key="replay.belongs_above",
)


class LateRows(State):
    def __init__(self) -> None:
        self._timed: dict[str, Row] = {}  # the last row whose timers a character heard, or that changed the map

    def note_timers(self, play: Play) -> None:
        """Remember this row, if its timers passed somebody's turn or changed the map."""
        if play.trial:
            return
        for event, audience in play.events:
            if isinstance(event, ZoneTaken | NightClosed):
                self._timed[_ANYONE] = play.row
            elif isinstance(event, TimedOut):
                self._timed |= dict.fromkeys(audience, play.row)

    def warn_if_misplaced(self, play: Play, actors: Sequence[str]) -> None:
        for above in (self._timed.get(actors[0]), self._timed.get(_ANYONE)):
            if above and play.time and above.time and play.time < above.time <= play.time + _TYPED_LATE:
                play.warn(_BELONGS_ABOVE(time=clock_face(play.time), row=above.number, fired=clock_face(above.time)))
                return
