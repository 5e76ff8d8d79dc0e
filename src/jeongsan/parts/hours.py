"""Battle hours: they open with the first row timed inside them, and closing them cuts every battle short."""

from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from jeongsan.engine.play.events import Finished, HoursClosed, HoursOpened, NightClosed
from jeongsan.engine.play.game import NO_BATTLES, Game
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.reading.clock import clock_face, is_dated, stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, TimeOfDay
from jeongsan.engine.telling.audience import PUBLIC
from jeongsan.wording import Term, Text

HOURS_START = Field(
    Term("hours_start", "전투_시작"),
    TimeOfDay(),
    Text("When battle hours begin.", "전투 시간이 시작되는 시각."),
    "22:00",
    "assumed",
)
HOURS_END = Field(
    Term("hours_end", "전투_종료"),
    TimeOfDay(),
    Text(
        "The first moment outside the hours. It may be after midnight.",
        "이 시각부터는 전투 시간이 아닙니다. 자정을 넘겨도 됩니다.",
    ),
    "23:30",
    "assumed",
)

_DAY = timedelta(days=1)
_ANY_DATE = "2026-03-02"

_OPEN = Text("Battle hours are open.", "전투 시간이 시작되었습니다.", key="hours.open")
_CLOSE = Text("Battle hours are closed.", "전투 시간이 끝났습니다.", key="hours.close")
_OUTSIDE = Reason(
    "outside_hours",
    "{time} is outside battle hours. Moves and battle actions are taken from {start} until just before {end}.",
    "지금({time})은 전투 시간이 아닙니다. 이동과 전투는 {start}부터 {end} 전까지만 할 수 있습니다.",
    key="hours.outside",
)
_CLOSED = Reason(
    "hours_closed",
    "The battle hours of {day} have closed. They open again the next day at {start}.",
    "{day} 전투 시간은 이미 끝났습니다. 다음 날 {start}에 다시 시작됩니다.",
    key="hours.closed",
)
_THIS_DAY = Text("this day", "이날의", key="hours.this_day")
_TYPE_THE_DATE = Text(
    "This row counts as {day}, whose hours have closed. If it is of a later night, type its date too, like {example}.",
    "이 행은 이미 마감한 날({day})의 행으로 읽었습니다. 다음 날의 행이라면 시각 칸에 {example}처럼 날짜도 적어 주세요.",
    key="hours.type_the_date",
)
_SAME_DAY = Text("the same day as the row above", "위 행과 같은 날", key="hours.same_day")
_STILL_OPEN = Text(
    "The last battle hours can't close without dice. The organiser must first add an end row with dice.",
    "지난 전투 시간을 끝내려면 다이스가 필요합니다. 총괄이 먼저 다이스를 적은 종료 행을 넣어야 합니다.",
    key="hours.still_open",
)


class _Span(NamedTuple):
    day: date
    start: datetime
    end: datetime


@lru_cache(maxsize=256)
def _span_on(day: date, start: timedelta, end: timedelta) -> _Span:
    opening = datetime.combine(day, time()) + start % _DAY
    return _Span(day, opening, opening + ((end - start) % _DAY or _DAY))


class Hours(Part):
    own_settings = (HOURS_START, HOURS_END)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.day: date | None = None  # the last to have opened
        self.opened: datetime | None = None  # the time of the row that opened them; None once they close
        self._closed: set[date] = set()

    def running_at(self, moment: datetime) -> bool:
        day, start, end = self._span(moment)
        return self.opened is not None and day == self.day and start <= moment < end

    def allow(self, moment: datetime) -> bool:
        """Whether a row at this time would be in the hours, which it may itself have to open."""
        day, start, end = self._span(moment)
        return start <= moment < end and day not in self._closed

    def hours_over_by(self, moment: datetime) -> bool:
        """Whether the hours are open, but have run out by this time."""
        day, _, end = self._span(moment)
        return self._left_open(moment) or (self.opened is not None and day == self.day and moment >= end)

    def check_open(self, play: Play) -> None:
        """Refuse a move or a battle action outside the hours. Before the log's first time, any is fine."""
        if (now := play.time) and not self.running_at(now):
            day, start, end = self._span(now)
            reason = _CLOSED if start <= now < end else _OUTSIDE
            named = day if is_dated(day) else _THIS_DAY
            refusal = reason(time=clock_face(now), day=named, start=clock_face(start), end=clock_face(end))
            raise Refusal(refusal.code, refusal.text, self._date_wanted(now))

    def fire_timers(self, play: Play) -> None:
        if not (now := play.time):
            return
        if self._left_open(now):
            closes = play.verb in (terms.TICK, terms.FINISH) or (play.verb == terms.END and not play.target)
            if closes and not play.actor:
                return  # these close the hours themselves, with their own dice
            try:
                self.close(play.aside(str(self.day)))
            except Refusal as no_dice:  # its text names zones, which a runner may not know
                raise Refusal(no_dice.code, _STILL_OPEN, no_dice.text) from None
        self._open_if_due(play, now)

    def next_timer(self, now: datetime) -> datetime:
        if self.opened:
            return self._span(self.opened).end
        day, start, end = self._span(now)
        return start if now < end and day not in self._closed else start + _DAY

    @plays(terms.TICK)
    def tick(self, play: Play) -> None:
        if play.time and self.hours_over_by(play.time):
            self.close(play)
            self._open_if_due(play, play.time)
            return
        play.roll()
        if play.time and (wanted := self._date_wanted(play.time)):
            play.notify(wanted)
        self.game.tick(play)

    @plays(terms.END)
    def end(self, play: Play) -> None:
        (self.game.end if play.target else self.close)(play)

    @plays(terms.FINISH)
    def finish(self, play: Play) -> None:
        self.close(play)
        if not self.game.finished:
            self.game.finish(play)

    def close(self, play: Play) -> None:
        """End every battle and, if the hours are open or the log has had no time yet, the night."""
        battles, closing = tuple(self.game.battles), self.opened or play.time is None
        self.game.end_battles(play, battles)
        if closing:
            play.emit(HoursClosed(battles, line=_CLOSE), to=PUBLIC)
            self._end_night(play)
        elif not battles:
            play.tell(NO_BATTLES)

    @on(Finished)
    def close_with_the_campaign(self, play: Play, event: Finished) -> None:
        if self.opened:
            self._end_night(play)

    def _end_night(self, play: Play) -> None:
        self.opened = None
        if self.day:
            self._closed.add(self.day)
        play.emit(NightClosed(self.day))

    def _open_if_due(self, play: Play, now: datetime) -> None:
        if self.opened or self.game.finished:
            return
        if self.allow(now):
            self.day, self.opened = self._span(now).day, now
            play.emit(HoursOpened(line=_OPEN), to=PUBLIC)

    def _date_wanted(self, now: datetime) -> Text | None:
        """Advice to type the date, for a new night's first row that took the closed night's date from the row above."""
        day, start, end = self._span(now)
        if not (start <= now < end and day in self._closed):
            return None
        if is_dated(day):
            return _TYPE_THE_DATE(day=day, example=stamp(now + _DAY))
        return _TYPE_THE_DATE(day=_SAME_DAY, example=f"{_ANY_DATE} {clock_face(now)}")

    def _left_open(self, moment: datetime) -> bool:
        """Whether an earlier day's hours are still open."""
        return self.opened is not None and self.day is not None and self._span(moment).day > self.day

    def _span(self, moment: datetime) -> _Span:
        """The hours of the day that a moment belongs to. Those that run past midnight are of the day they began on."""
        day, start, end = moment.date(), self.settings[HOURS_START.key], self.settings[HOURS_END.key]
        span = _span_on(day, start, end)
        return _span_on(day - _DAY, start, end) if moment < span.end - _DAY else span
