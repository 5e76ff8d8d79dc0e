"""The random numbers: those typed in a row's dice cell, and those from the stream."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jeongsan.engine.play import dice
from jeongsan.engine.play.events import Adjustment, Event, Facts
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.journal import History
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal, some
from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.audience import ORGANISERS
from jeongsan.systems.gauge import stream
from jeongsan.systems.gauge.game import Gauge
from jeongsan.wording import Term, Text

MOST_LISTED = 5_000  # as many as a cell can hold; `auto` may draw many more
_DROPPED_AT_ONCE = 1_000  # from the top of their table, since a Google Sheet must then write all the others again

START = Term("start", "시작 게이지")
HIT = Term("hit", "명중")
CRITICAL = Term("critical", "치명")
WEAK_BLOW = Term("weak blow", "약타")
DAMAGE = Term("damage", "피해")
STATUS = Term("status", "상태이상")

_FROM_HERE = Text(
    "rand values from 0 to {most}; next: {purpose}",
    "0~{most}의 난수, 다음 차례: {purpose}",
    key="gauge.draws.from_here",
)
_TOO_FEW = Reason(
    dice.WRONG_COUNT.code,
    "This takes more dice than the {typed} typed ({dice}). Next comes: {purpose} ({name}).",
    "다이스가 모자랍니다. 적힌 {typed}개({dice}) 다음으로 {name}의 {purpose} 난수가 필요합니다.",
    key="gauge.draws.too_few",
)
_MISCOUNTED = Text(
    "The number of dice doesn't fit this action. Leave them out, and they will be drawn.",
    "다이스 개수가 이 행동과 맞지 않습니다. 다이스를 비워 두면 알아서 뽑습니다.",
    key="gauge.draws.miscounted",
)
_NOT_A_RAND = Reason(
    dice.IMPOSSIBLE_FACE.code,
    "rand can't be {face}. Write a number from 0 to {most}.",
    "난수로 {face:은/는} 나올 수 없습니다. 0부터 {most}까지의 수를 적어 주세요.",
    key="gauge.draws.not_a_rand",
)
_NO_STREAM = Reason(
    dice.NO_SEED.code,
    "This leads to a draw that can't be typed ({purpose}). Put a number in the seed setting.",
    "직접 적을 수 없는 난수({purpose})가 필요합니다. 설정의 시드에 숫자를 적어 주세요.",
    key="gauge.draws.no_stream",
)

_DRAWS = Term("draws", "난수")
_HEADERS = (
    *(terms.ROW, terms.ID, terms.NAME, Term("purpose", "용도"), Term("rand", "난수")),
    *(Term("modulus", "나누는_수"), Term("roll", "굴림"), Term("source", "출처")),
)
_TYPED, _STREAM = Text("typed", "직접 입력"), Text("stream", "난수 줄")
_SKIPPED = Text(
    "stream: {count} draws that moved no gauge", "난수 줄: 게이지를 못 움직인 {count}개", key="gauge.draws.skipped"
)


class Draw(NamedTuple):
    purpose: Term
    name: str | None = None
    rand: int | None = None
    modulus: int | None = None
    roll: int | None = None
    typed: bool = False
    skipped: int = 0  # if not 0, this entry stands for that many draws that could change nothing

    def facts(self) -> Facts:
        if self.skipped:
            return {"for": str(self.purpose), "skipped": self.skipped}
        purpose, name, rand, modulus, roll, typed, _ = self
        return {"for": str(purpose), "name": name, "rand": rand, "modulus": modulus, "roll": roll, "typed": typed}

    def source(self) -> Text:
        if self.skipped:
            return _SKIPPED(count=self.skipped)
        return _TYPED if self.typed else _STREAM


@dataclass(slots=True)
class Drew(Event):
    """All of a row's draws. It is for the organisers only: from three whole draws a runner could predict the rest."""

    draws: Sequence[Draw]


@dataclass(slots=True)
class _RowDraws:
    """What one row has drawn so far. It isn't in the journal, since a refusal drops it whole."""

    listed: list[Draw] = field(default_factory=list)
    typeable: list[Term] = field(default_factory=list)  # the purposes of the draws that its dice cell may hold
    unlisted: int = 0  # the draws beyond MOST_LISTED
    unlisted_steps: int = 0  # how far those moved the stream

    def add(self, draw: Draw) -> None:
        if len(self.listed) < MOST_LISTED:
            self.listed.append(draw)
        else:
            self.unlisted += 1
            if not draw.typed:
                self.unlisted_steps += draw.skipped or 1

    def next_typed(self, row: Row, purpose: Term, name: str) -> int | None:
        """The next value in the row's dice cell, or None if the cell is blank or has a `?` there."""
        if row.dice is None:
            return None
        place = len(self.typeable)
        if place == len(row.dice):
            raise self.safe_for_runner(_TOO_FEW(typed=place, dice=some(self.typeable), purpose=purpose, name=name))
        dice.check_sides(row.sides[place:], [stream.RAND_MAX])
        rand = row.dice[place]
        if rand is not None and rand > stream.RAND_MAX:
            raise _NOT_A_RAND(face=rand, most=stream.RAND_MAX)
        return rand

    def safe_for_runner(self, miscount: Refusal) -> Refusal:
        """A refusal for the wrong number of dice, with the number hidden from the runner if the stream was read.

        After a `?`, the number needed would tell them whether the stream's next blow hits.
        """
        if all(draw.typed for draw in self.listed):
            return miscount
        return Refusal(miscount.code, _MISCOUNTED, notice=miscount.text)


class Draws(Part):
    """Makes the draws and records them. Each draw gives `rand % modulus`.

    A row that is only being tried, to list the options, never reads the stream. It gets the highest remainder, so its
    blows miss and its clocks run fast.
    """

    game: Gauge

    def __init__(self, game: Gauge) -> None:
        super().__init__(game)
        self.state: int | None = self.settings[terms.SEED]
        self._history: list[tuple[Row, Sequence[Draw]]] = History()
        self._drawn: _RowDraws | None = None  # from a row's first draw until its `close`
        self._place = 0  # how many steps of the stream came before this row

    @property
    def count(self) -> int:
        return len(self._drawn.listed) + self._drawn.unlisted if self._drawn else 0

    @on(Adjustment)
    def restart_on_new_seed(self, play: Play, event: Adjustment) -> None:
        if event.field.key == terms.SEED:
            self.state, self._place = event.new, 0

    def for_row(self, play: Play, purpose: Term, name: str, modulus: int) -> int:
        """A draw that the row's dice cell may hold. If it isn't typed there, it comes from the stream."""
        if play.trial:
            return modulus - 1
        drawn = self._drawn or self._open()
        if play.row.dice is not None and len(play.row.dice) == len(drawn.typeable):
            # Any rand below the modulus is its own remainder, so a small number can be asked for.
            play.wanted = [dice.WantedDie(0, min(modulus - 1, stream.RAND_MAX), (purpose, name))]
        rand = drawn.next_typed(play.row, purpose, name)
        typed = rand is not None
        if rand is None:
            may_roll = self.settings[terms.BLANK_DICE] != terms.REFUSE
            if not may_roll or self.state is None:
                reason = dice.NO_SEED if may_roll else dice.DICE_NEEDED
                raise reason(dice=_FROM_HERE(most=stream.RAND_MAX, purpose=purpose))
            rand = self._next(self.state)
        drawn.typeable.append(purpose)
        if len(drawn.typeable) <= MOST_LISTED:
            play.dice.append(rand)
            play.rolled.append(not typed)
        drawn.add(Draw(purpose, name, rand, modulus, rand % modulus, typed))
        return rand % modulus

    def from_stream(self, play: Play, purpose: Term, name: str, modulus: int) -> int:
        """A draw that can't be typed."""
        state = self._seeded(purpose)
        if play.trial:
            return min(modulus - 1, stream.RAND_MAX)
        rand = self._next(state)
        (self._drawn or self._open()).add(Draw(purpose, name, rand, modulus, rand % modulus))
        return rand % modulus

    def skip(self, purpose: Term, count: int) -> None:
        """Moves the stream past draws whose values can't matter."""
        self.state = stream.skip(self._seeded(purpose), count)
        (self._drawn or self._open()).add(Draw(purpose, skipped=count))

    def close(self, play: Play) -> None:
        """Refuse typed dice that the row had no use for, and record what it drew."""
        typed = None if play.verb == terms.ADJUST else play.row.dice  # an adjust rolls ordinary dice
        drawn, self._drawn = self._drawn or _RowDraws(), None
        if typed and not drawn.typeable:
            raise dice.NO_DICE()
        if typed and len(typed) > len(drawn.typeable):
            raise drawn.safe_for_runner(
                dice.WRONG_COUNT(needed=len(drawn.typeable), dice=some(drawn.typeable), typed=len(typed))
            )
        play.emit(Drew(listed := tuple(drawn.listed)), to=ORGANISERS)
        if listed:
            self._history.append((play.row, listed))
            self._record(play, drawn)

    def own_reports(self) -> list[Report]:
        every = [(row, draw) for row, draws in self._history for draw in draws]
        too_many = max(len(every) - MOST_LISTED, 0)
        latest = every[too_many - too_many % _DROPPED_AT_ONCE :]
        rows = [
            (row.number, row.id, draw.name, draw.purpose, draw.rand, draw.modulus, draw.roll, draw.source())
            for row, draw in latest
        ]
        return [Report(_DRAWS, _HEADERS, rows)]

    def _record(self, play: Play, drawn: _RowDraws) -> None:
        """Records every step of the stream that the row took, so that `reveal` can account for them all."""
        seed, place = str(self.settings[terms.SEED]), self._place
        for draw in drawn.listed:
            if draw.skipped:
                play.rolls.append(dice.SeededDie(seed, None, place, 0, draw.skipped))
                place += draw.skipped
            elif not draw.typed and draw.rand is not None:
                play.rolls.append(dice.SeededDie(seed, None, place, stream.RANDS, draw.rand))
                place += 1
        if drawn.unlisted_steps:
            play.rolls.append(dice.SeededDie(seed, None, place, 0, drawn.unlisted_steps))
        self._place = place + drawn.unlisted_steps

    def _open(self) -> _RowDraws:
        self._drawn = _RowDraws()
        return self._drawn

    def _seeded(self, purpose: Term) -> int:
        if self.state is None:
            raise _NO_STREAM(purpose=purpose)
        return self.state

    def _next(self, state: int) -> int:
        self.state = stream.step(state)
        return stream.rand_of(self.state)
