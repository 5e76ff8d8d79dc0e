"""The chat job.

A poll reads the chat, and then takes steps until there is nothing to add. A step reads the campaign, queues the rulings
that haven't been told, and saves the ledger together with the next rows. Only then is anything posted. So whenever
the job stops, or another copy overtakes it, the saved ledger and the bot's own posts show what is left to do.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from math import ceil, inf

from jeongsan.chat import early_rows, following, recovery, resuming, wording
from jeongsan.chat.announcer import Announcer
from jeongsan.chat.commands import read_commands
from jeongsan.chat.community import Community
from jeongsan.chat.delivery import LATE, Delivery
from jeongsan.chat.dispatcher import Dispatcher
from jeongsan.chat.edits import TableEdits
from jeongsan.chat.ledger import EVERYONE, Ledger, SavedLedger
from jeongsan.chat.outbox import WINDOW, Cause, Outbox
from jeongsan.chat.platform import Attachment, Inbox, Mention, Platform, RateLimited, Unavailable
from jeongsan.chat.store import Decision, LogEdit, Store
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Row
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets.connection import TRYING_AGAIN
from jeongsan.gsheets.failures import TemporaryFailure
from jeongsan.session.recorder import Recorder
from jeongsan.session.wall_clock import with_unticked
from jeongsan.wording import Complaint, Language, Text

EVERY, FASTEST = 5, 3  # seconds; Mastodon allows a request with a cursor every three
_LONGEST_WAIT, _TRIES = 30, 10
_STEPS = 4  # in a poll
_SETTLES_IN = 20  # seconds, within which a notification may yet appear before another
_OUTAGE = 2 * LATE
_TEN_MINUTES, _DAY = 10 * 60, 24 * 3600


class Bot:
    def __init__(self, store: Store, platform: Platform, tell: Callable[[Text], None]) -> None:
        self._store, self._platform, self._tell = store, platform, tell
        self._revision: str | None = None  # of the ledger in hand, if that is whole
        self._community: Community | None = None  # the last that could be read
        self._edits: TableEdits  # behind that community's result
        self.problem: CampaignError | None = None
        self._early: list[Row] = []
        self._inbox: tuple[str, Inbox, float] | None = None  # with the cursor that it was read from, and when
        self._read_at: float | None = None
        self._has_failed = False  # to read the chat, since then
        self._reopened = 0.0  # when the chat came back after an outage
        self._followers: set[str] | None = None
        self._followers_at = -inf
        self._is_connected = self._has_more = False

    @property
    def language(self) -> Language | None:
        return self._community.language if self._community else None

    def run(self, every: float = EVERY, once: bool = False) -> None:
        """Poll until interrupted or, with `once`, until nothing is left to do. Only `once` gives up on an outage."""
        failures, every = 0, FASTEST if once else max(every, FASTEST)
        try:
            while True:
                try:
                    is_done, failures = self.poll(), 0
                    if once and is_done and self._step() and not (self._has_more or self._delivery.has_ready()):
                        break
                    wait = max(every, self._platform.next_read - (self._read_at or 0))
                except (Unavailable, TemporaryFailure) as failure:
                    failures += 1
                    if once and failures == _TRIES:
                        raise
                    wait = min(FASTEST * 2 ** min(failures - 1, _TRIES), _LONGEST_WAIT)
                    if isinstance(failure, RateLimited):
                        wait = max(wait, ceil(failure.until - self._platform.now))
                    self._tell(TRYING_AGAIN(failure=failure.text, seconds=wait))
                self._store.rest(wait)
        finally:
            self._store.close()
        if self.problem:
            raise self.problem

    def poll(self) -> bool:
        """Read, play and post. Gives whether everything that can be done has been."""
        if not self._is_connected:
            self._platform.connect()
            self._is_connected = True
        if self._revision is None and not self._step():
            return False
        inbox = self._read()
        for _ in range(_STEPS):
            if is_saved := self._step():
                self._delivery.send(self._map)
            if is_saved and not self._has_more:
                return inbox.complete and not self._inbox and not self._delivery.has_ready()
        return False

    def _read(self) -> Inbox:
        if self._platform.now - self._followers_at > _TEN_MINUTES:
            with suppress(Unavailable):  # it is tried again at the next poll
                self._followers, self._followers_at = self._platform.followers(), self._platform.now
        cursor, has_failed, self._has_failed = self._ledger.state.cursor, self._has_failed, True
        inbox = self._platform.read(cursor)
        now = self._platform.now
        if has_failed and self._read_at and now - self._read_at > _OUTAGE:
            self._reopened = now  # runners may have been unable to post
        self._inbox, self._read_at, self._has_failed = (cursor, inbox, now), now, False
        return inbox

    def _map(self) -> Attachment | None:
        """The map, as everyone may see it."""
        from jeongsan.pictures import map_picture  # once a night, so it isn't loaded at the start

        if self.problem or not self._community:
            return None
        try:
            return Attachment(*map_picture(self._community.result))
        except Complaint as complaint:
            self._tell(complaint.text)
            return None

    # A step: the store calls `load`, `playable` and `decide`.

    def _step(self) -> bool:
        return self._store.update(self)

    def load(self, revision: str, read: Callable[[], SavedLedger]) -> None:
        if self._revision != revision:
            self._revision, self._ledger = None, Ledger(read())
            self._outbox = Outbox(self._ledger, self._platform, self._tell)
            self._delivery = Delivery(self._ledger, self._outbox, self._platform, self._tell)
            self._announcer = Announcer(self._ledger, self._outbox)
            self._caught_up: float | None = None  # when everything that had arrived was last taken in

    def playable(self, campaign: Campaign) -> Campaign:
        self._early = early_rows.early_rows(campaign, self._ledger, self._platform.now)
        return with_unticked(campaign, self._early)

    def decide(self, outcome: Result | CampaignError, recorder: Recorder) -> Decision:
        self._revision = None  # a fault could leave the ledger half changed
        try:
            if isinstance(outcome, CampaignError):
                raise outcome
            if (
                self.problem
                or not self._community
                or self._community.result is not outcome
                or self._edits.has_backdated
            ):
                self._community = Community(outcome, self._platform)
                self._edits = TableEdits(outcome, recorder, self.playable)
            repairs = recovery.repairs(self._ledger, outcome.campaign, self._store.can_repair)
        except CampaignError as problem:
            if not self._ledger.state.started:  # nobody to tell but whoever has just started it
                raise
            self.problem, edit = problem.with_traceback(None), LogEdit()
            self._wait_for_staff(problem)
        else:
            self.problem, edit = None, LogEdit(repairs=repairs) if repairs else self._play(self._community)
        is_settled = not (self.problem or edit.repairs)
        self._has_more = bool(edit.rows or edit.repairs or (is_settled and self._edits.has_backdated))
        warnings = [early_rows.question(self._early)] if self._early else []
        if self._delivery.is_at_the_limit:
            warnings.append(wording.AT_THE_CAP)
        decision = Decision(self._ledger.save(), edit, warnings, self._edits.record if is_settled else None)
        self._revision = self._ledger.revision
        return decision

    def _play(self, community: Community) -> LogEdit:
        """Queue all that is new for posting, answer the waiting mentions, and give the rows to add."""
        ledger, state, now = self._ledger, self._ledger.state, self._platform.now
        is_first = not state.started
        state.organisers, state.language = community.organisers, community.language
        state.post_limit, state.problem = community.post_limit, ""
        if is_first:  # what came before was dealt with by hand, or was a rehearsal
            resuming.begin(community, state, self._platform)
            state.started = state.delayed[EVERYONE] = now
            if not community.organisers:
                self._tell(wording.NO_ORGANISERS)
        if self._followers_at > -inf:
            state.not_following = following.not_following(community, self._followers)
            following.ask_to_follow(ledger, self._outbox, now)
        if self._early and ledger.is_news(f"early {self._early[0].id} {self._early[0].time}", now, _DAY):
            self._outbox.notify(early_rows.question(self._early))
        self._edits.announce(state, self._outbox, is_first)
        self._edits.warn(state, self._outbox, self._tell)
        self._announcer.announce(community, now, silently=is_first)
        if state.adding:
            played = {row.id for row in [*community.result.campaign.log, *self._early] if row.ready}
            state.adding = [
                row
                for row in state.adding
                if row.id not in played and (row.is_restored or row.id not in community.deleted)
            ]
        resuming.notice_answered(self._take_in(), community, state, self._platform)
        if state.answered_until:
            resuming.pass_over_answered(community, ledger, self._announcer.told, self._outbox, bool(self._caught_up))
        if not state.adding:
            dispatcher = Dispatcher(
                community, ledger, self._outbox, self._announcer, self._edits, self._caught_up or now
            )
            state.adding = dispatcher.new_rows(caught_up=bool(self._caught_up))
        return self._placed(community.result.campaign)

    def _placed(self, campaign: Campaign) -> LogEdit:
        """The next rows to add, and where. Restored rows go where they were, and new ones above any that are early."""
        rows = self._ledger.state.adding
        if rows and rows[0].is_restored:
            places = recovery.old_places(self._ledger, campaign)
            below = places.get(rows[0].id)
            return LogEdit(list(takewhile(lambda row: places.get(row.id) == below, rows)), below)
        if rows and self._early:
            header = campaign.typed[terms.LOG].header_row
            return LogEdit(rows, max((row.number for row in campaign.log if row.ready), default=header))
        return LogEdit(rows)

    def _take_in(self) -> list[Mention]:
        """Move what has been read into the ledger, and give the new mentions.

        The cursor stays a little behind, since a server may show a later notification before an earlier.
        """
        state, mentions = self._ledger.state, list[Mention]()
        if self._reopened > state.delayed.get(EVERYONE, 0):
            state.delayed[EVERYONE] = self._reopened
        if not self._inbox:
            return mentions
        (cursor, inbox, now), self._inbox = self._inbox, None
        if cursor != state.cursor:  # another copy has moved on, or a write was lost
            self._caught_up = None
            return mentions
        heard, state.heard, self._caught_up = set(state.heard), [], now if inbox.complete else None
        for each in inbox.notifications:
            if state.heard or (inbox.complete and cursor and now - each.time < _SETTLES_IN):
                state.heard.append(each.cursor)
            else:
                state.cursor = each.cursor
            if each.cursor in heard:
                continue
            if each.mention and each.mention.is_direct:
                state.threads[each.mention.sender] = each.mention.id
            if each.mention and each.time >= int(state.resumed_from or state.started):
                mentions.append(each.mention)
            elif each.unreadable and cursor and self._ledger.is_news("unreadable", now, _TEN_MINUTES):
                self._outbox.notify(wording.UNREADABLE(id=each.cursor))
        if not inbox.complete:
            state.heard += sorted(heard - {each.cursor for each in inbox.notifications})
        state.cursor = state.cursor or "0"
        state.waiting += mentions
        return mentions

    def _wait_for_staff(self, problem: CampaignError) -> None:
        """Tell the organisers what is wrong. It may quote a secret cell, so runners are only told to wait."""
        ledger, state, community = self._ledger, self._ledger.state, self._community
        said = "\n".join(each.say(state.language) for each in problem.problems[:3])
        if said != state.problem:
            state.problem = said
            self._outbox.notify(wording.BROKEN(problems=said))
        for mention in self._take_in():
            is_command = community and not mention.automated and not read_commands(mention, community).is_chatter
            if is_command and ledger.is_news(f"kept {mention.sender}", self._platform.now, WINDOW / 6):
                self._outbox.say([mention.sender], wording.KEPT, Cause(mention.id, mention.sender))
