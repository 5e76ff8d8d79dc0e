"""Keeping a campaign settled as its store changes, with the last good result on show whatever goes wrong."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from secrets import token_hex
from threading import RLock
from typing import NamedTuple

from jeongsan.desk.stores.lost_rows import LostRows
from jeongsan.desk.stores.store import DeskStore
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.engine.telling.result import Result
from jeongsan.session.follower import Follower, outcome_of
from jeongsan.session.record import Record
from jeongsan.session.record_text import without_record
from jeongsan.session.recorder import LOG_GONE, Recorder
from jeongsan.session.wall_clock import rows_dated_after, with_unticked
from jeongsan.wording import Complaint, Text

TRIES = 5  # of a write that another job overtakes
_EARLY_ROWS_WAIT = 20  # seconds between looks at whether their time has come

OVERTAKEN = Text(
    "Others keep changing the campaign just as the desk writes to it. Try again in a moment.",
    "데스크가 쓰려는 순간마다 다른 곳에서 커뮤를 고치고 있습니다. 잠시 뒤에 다시 해 주세요.",
)


class Given(NamedTuple):
    """Rulings that may be shown, since their record is stored."""

    result: Result
    record: Record | None
    follower: Follower


class Settling:
    """Only one thread at a time may call `update`, whereas any may use `shown`."""

    def __init__(self, store: DeskStore, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self.revision = token_hex(8)
        self.error: CampaignError | None = None
        self.on_result: Callable[[Result], None] = lambda result: None  # called before each is shown
        self.lost = LostRows()
        self._showing = RLock()
        self._follower = Follower()
        self._given: Given | None = None
        self._again_at = -inf  # when to settle again, though nothing has changed

    @property
    def recorder(self) -> Recorder:
        return (self._given.follower if self._given else self._follower).recorder

    @property
    def last_record(self) -> Record | None:
        return self._given.record if self._given else None

    @contextmanager
    def shown(self) -> Iterator[Given]:
        """The last good result. Its game moves on with the next row, so use it only in this block."""
        with self._showing:
            if self._given is None:
                assert self.error
                raise CampaignError(self.error.problems, self.error.language)
            yield self._given

    def touch(self) -> None:
        self.revision = token_hex(8)

    def update(self) -> None:
        """Settle whatever has changed. A failure is left in `error`."""
        try:
            for _ in range(TRIES):
                had_bot, has_changed = self._store.has_bot, self._store.look()
                if not (has_changed or had_bot != self._store.has_bot or self._now() >= self._again_at):
                    return
                with self._showing:
                    if self._settle():
                        return
            raise Complaint(OVERTAKEN)
        except Complaint as complaint:
            self.fail(CampaignError([Problem("", complaint.text)]))

    def playable(self, campaign: Campaign) -> Campaign:
        """A bot holds back rows that are dated after now. The desk must too, or each would undo the other's record."""
        return with_unticked(campaign, rows_dated_after(campaign, self._now())) if self._store.has_bot else campaign

    def store_record(self, record: Record) -> bool:
        """Store another record, and settle under it. False if somebody has written since the last `update`."""
        is_kept = self._store.keep(record)
        self._again_at = -inf
        self.update()
        return is_kept

    def new_record(self) -> Record:
        """One that starts from today's tables."""
        follower, (tabs, warnings) = Follower(), self._store.read()
        result = follower.settle(without_record(tabs), warnings, self.playable)
        return follower.recorder.record_after(result) or Record()

    def _settle(self) -> bool:
        """False if another job wrote first, so that it must be done again."""
        self._again_at = -inf
        try:
            tabs, warnings = self._store.read()
        except CampaignError as error:
            outcome: Result | CampaignError = error
        else:
            outcome = outcome_of(lambda: self._checked(self._follower.settle(tabs, warnings, self.playable)))
        if isinstance(outcome, CampaignError):
            self.fail(outcome)
            self._again_at = inf  # only an edit can mend it
            return True
        recorder = self._follower.recorder
        record = recorder.record_after(outcome)
        if record and record != recorder.stored and self._store.keeps_a_record and not self._store.keep(record):
            return False
        self._again_at = self._now() + _EARLY_ROWS_WAIT if recorder.holds_rows_back else inf
        if self._given and self._store.kind == "folder":
            self.lost.follow(self._given.result.campaign, outcome.campaign, record.deleted if record else ())
        self._given, self.error = Given(outcome, record, self._follower), None
        self.on_result(outcome)
        self.touch()
        return True

    def _checked(self, result: Result) -> Result:
        campaign, stored = result.campaign, self._follower.recorder.stored
        if stored and stored.rows and terms.LOG not in campaign.typed:
            raise CampaignError([Problem("", LOG_GONE)], campaign.language)
        if warnings := self._store.check(campaign):
            return replace(result, campaign=replace(campaign, warnings=[*warnings, *campaign.warnings]))
        return result

    def fail(self, error: CampaignError) -> None:
        """Show this beside the last good result, and settle again at the next `update`."""
        self._again_at = -inf
        with self._showing:
            if self._given and self._given.follower is self._follower:
                self._given = _played_again(self._given)
                self.on_result(self._given.result)
            if _said(error) != _said(self.error):
                self.touch()
            self.error = error


def _played_again(given: Given) -> Given:
    """The same rulings with a game of their own, since a follower's game may have gone on past them."""
    campaign, follower = given.result.campaign, Follower()
    waiting = {row.number for row in campaign.log if not row.ready}

    def playable(read: Campaign) -> Campaign:
        return with_unticked(read, [row for row in read.log if row.ready and row.number in waiting])

    return Given(follower.settle(campaign.tabs, playable=playable), given.record, follower)


def _said(error: CampaignError | None) -> Sequence[str]:
    return [problem.say("en") for problem in error.problems] if error else []
