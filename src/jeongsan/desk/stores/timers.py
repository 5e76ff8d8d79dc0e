"""Timers that fire by themselves.

One fires only if the desk sees it come due. Any other is overdue, and waits for the organiser: the campaign is an old
one, or the desk was off, asleep or unable to use it, and messages that came in time may not have been entered yet.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from jeongsan.desk.stores.log_changes import LogPlanner, PlannedEdit, time_cell
from jeongsan.desk.stores.previews import tried
from jeongsan.desk.stores.writing import LogWriter
from jeongsan.engine.play.events import TimedOut
from jeongsan.engine.reading.clock import clock_face, is_dated
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.own_rules.triggers import TOO_LONG, TOO_MANY_TIMERS
from jeongsan.parts.deadlines import EXTEND
from jeongsan.session.wall_clock import GRACE, next_tick
from jeongsan.wording import Complaint, Term, Text

_GRACE = timedelta(seconds=GRACE)
_OVERDUE_AFTER = _GRACE + timedelta(minutes=1)
_LONGEST_STEP = timedelta(days=90)  # between the ticks that cross a long break
_TOO_FAR = (TOO_LONG.code, TOO_MANY_TIMERS.code)

_UNDATED = Text(
    "The log's times have no dates, so the rules can't tell how many days have passed. Correct row {row}, putting its "
    "date before the time, like {example}. The rows below it then follow.",
    "기록의 시각에 날짜가 없어 며칠이 지났는지 알 수 없습니다. {row}행을 고쳐 {example}처럼 시각 앞에 날짜를 적어 "
    "주세요. 그 아래 행은 이 날짜를 따릅니다.",
)

TimerState = Literal["none", "running", "paused", "overdue", "bot"]


class TimerStatus(NamedTuple):
    state: TimerState
    due: datetime | None = None
    trouble: Text | None = None  # why the last tick couldn't be written


class Timers:
    """They are paused while `pause_file` exists, so that neither a restart nor a second desk times anybody out."""

    def __init__(self, writer: LogWriter, pause_file: Path) -> None:
        self._writer, self._settling, self._pause_file = writer, writer.settling, pause_file
        self._watching_since = writer.clock()
        self._trouble: Text | None = None
        self._last_state: TimerState | None = None

    def status(self) -> TimerStatus:
        with self._settling.shown() as given:
            due, store = next_tick(given.result), self._writer.store
            if store.has_bot:
                return TimerStatus("bot", due)
            if self._pause_file.exists():
                return TimerStatus("paused", due)
            if not due or not store.can_change_log:
                return TimerStatus("none", due)
            now = self._writer.now()
            is_overdue = due < self._writer.local(self._watching_since) or now - due > _OVERDUE_AFTER
            return TimerStatus("overdue", due, self._trouble) if is_overdue else TimerStatus("running", due)

    @property
    def are_stopped(self) -> bool:
        return self.status().state in ("paused", "overdue")

    def pause(self) -> None:
        self._pause_file.parent.mkdir(parents=True, exist_ok=True)
        self._pause_file.touch()
        self._settling.touch()

    def resume(self, extend: bool = True) -> None:
        """Fire what is due, and go on. With `extend`, each battle whose time has run out gets it all again."""
        self._writer.write(lambda planner: self._catching_up(planner, extend))
        self._pause_file.unlink(missing_ok=True)
        self._settling.touch()

    def resuming_would_give(self, extend: bool) -> list[Ruling]:
        with self._settling.shown():
            planned = self._catching_up(self._writer.planner(), extend)
            return self._tried(planned) if planned else []

    def rows_before(self, planned: PlannedEdit, now: datetime) -> list[dict[str, str]]:
        """While the timers are stopped, the rows that keep a new last row from timing anybody out or being too late."""
        if not self.are_stopped:
            return []
        if not (steps := self._steps_to(now)):
            return self._extensions(self._tried(planned), now)
        rulings = self._ticks_tried([*steps, now])
        return [*self._ticks(steps, rulings), *self._extensions(rulings, now)]

    def fire(self) -> None:
        """Add a tick, if one is due."""
        if self._settling.error:
            self._watching_since = self._writer.clock()
            return
        if (state := self.status().state) != self._last_state:
            self._last_state, self._trouble = state, self._trouble if state == "overdue" else None
            self._settling.touch()
        try:
            if self._ticket_due():
                self._writer.write(self._tick)
        except Complaint as complaint:  # no message could be entered either
            self._watching_since, self._trouble = self._writer.clock(), complaint.text

    def _catching_up(self, planner: LogPlanner, extend: bool) -> PlannedEdit | None:
        due, now = self.status().due, self._writer.now()
        if not (self.are_stopped and due and due <= now):
            return None
        times = [*self._steps_to(now), now]
        rulings = self._ticks_tried(times)
        if refusal := next((each.refusal for each in rulings if each.refusal), None):
            raise Complaint(refusal.text)
        return planner.new_rows(self._ticks(times, rulings if extend else ()), "", planner.end)

    def _ticket_due(self) -> str | None:
        """The same for one timer on every desk, so that it fires once, even if its tick is refused or deleted."""
        state, due, _ = self.status()
        if state != "running" or not due or due > self._writer.now() - _GRACE:
            return None
        ticket = f"{terms.TICK} {due}"
        return None if ticket in self._writer.made else ticket

    def _tick(self, planner: LogPlanner) -> PlannedEdit | None:
        if not (ticket := self._ticket_due()):
            return None
        if number := planner.log.number_of_ticket(ticket):
            self._writer.made[ticket] = number
            return None
        return planner.new_rows([self._row(terms.TICK, self._writer.now() - _GRACE)], ticket, planner.end)

    def _steps_to(self, now: datetime) -> list[datetime]:
        """The times of the ticks that must come first, where the rules can't go from the last row to now at once."""
        planner = self._writer.planner()
        last = planner.last_ready.time if planner.last_ready else None
        if last and (due := self.status().due):  # the newest rows may have fired no timer, as `status` doesn't
            last = min(last, due)
        if not last or now - last <= _LONGEST_STEP or self._ticks_tried([now])[0].code not in _TOO_FAR:
            return []
        if not is_dated(last):
            number, time = next((row.number, row.time) for row in planner.log.rows if row.time)
            raise Complaint(_UNDATED(row=number, example=f"{now - timedelta(days=1):%Y-%m-%d} {clock_face(time)}"))
        return [last + _LONGEST_STEP * step for step in range(1, (now - last) // _LONGEST_STEP + 1)]

    def _ticks(self, times: Sequence[datetime], late: Sequence[Ruling] = ()) -> list[dict[str, str]]:
        """A tick at each time, below an `extend` for each battle whose time ran out in the `late` rulings."""
        return [row for time in times for row in (*self._extensions(late, time), self._row(terms.TICK, time))]

    def _ticks_tried(self, times: Sequence[datetime]) -> list[Ruling]:
        planner = self._writer.planner()
        return self._tried(planner.new_rows(self._ticks(times), "", planner.end))

    def _tried(self, planned: PlannedEdit) -> list[Ruling]:
        with self._settling.shown() as given:
            return tried(given.follower.replay, given.result.campaign, planned.edit) or []

    def _extensions(self, rulings: Sequence[Ruling], now: datetime) -> list[dict[str, str]]:
        """An `extend` for each battle whose time ran out in these rulings, which were only tried."""
        late = {event.battle: None for each in rulings for event, _ in each.events if isinstance(event, TimedOut)}
        with self._settling.shown() as given:
            names = [battle.names()[0] for battle in late if battle in given.result.game.battles]
        return [self._row(EXTEND.key, now) | {terms.TARGET: name} for name in names]

    def _row(self, verb: Term, time: datetime) -> dict[str, str]:
        with self._settling.shown() as given:
            return {terms.TIME: time_cell(time), terms.ACTION: verb.say(given.result.language)}
