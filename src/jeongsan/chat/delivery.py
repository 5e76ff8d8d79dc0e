"""Sending the queued posts, once each. It is called only when the ledger that holds them has been saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from jeongsan.chat import wording
from jeongsan.chat.ledger import Ledger, QueuedPost
from jeongsan.chat.outbox import Cause, Outbox
from jeongsan.chat.platform import Attachment, Platform, RateLimited, Receipt, Unavailable, Undeliverable
from jeongsan.engine.schema import fields
from jeongsan.wording import Text

LATE = 30  # seconds after its turn began, from which a prompt has cost the runner time
_MINUTE, _WEEK = 60, 7 * 24 * 3600
_AT_A_TIME, _MOST_FAILURES = 40, 3
_RESERVE = 10  # the last tenth of the posts that are allowed is kept for battles
_FEW_POSTS = 3
_MOST_THREADS = 100  # of battles, which are remembered


class Delivery:
    def __init__(self, ledger: Ledger, outbox: Outbox, platform: Platform, tell: Callable[[Text], None]) -> None:
        self._ledger, self._state, self._outbox = ledger, ledger.state, outbox
        self._platform, self._tell = platform, tell
        self._unsure = {post.key for post in self._state.outbox}  # an earlier run, or another copy, may have sent these
        self._retry_at: dict[bool, float] = {}  # after a refusal, for direct posts and others: limits may differ

    @property
    def is_at_the_limit(self) -> bool:
        return bool(self._retry_at and self._state.outbox)

    def has_ready(self) -> bool:
        return any(map(self._is_ready, self._state.outbox))

    def _is_ready(self, post: QueuedPost) -> bool:
        if post.battle and post is not next(each for each in self._state.outbox if each.battle == post.battle):
            return False
        reserved_until = self._state.reserved_until if post.can_wait else 0
        return self._platform.now >= max(post.not_before, reserved_until, self._retry_at.get(not post.visibility, 0))

    def send(self, draw_map: Callable[[], Attachment | None]) -> None:
        """Send what is ready, in order for each reader. A post that keeps failing holds up only its own readers."""
        failures: list[Unavailable] = []
        stuck: set[str] = set()
        tried: set[str] = set()
        for _ in range(_AT_A_TIME):
            if not self.has_ready() or len(failures) > _MOST_FAILURES:
                break
            try:
                self._find_sent()
                if not (post := self._next(stuck)):
                    break
                if post.key in tried:
                    stuck |= _readers(post)
                tried.add(post.key)
                self._send(post, draw_map)
                stuck -= _readers(post)
            except Unavailable as failure:
                failures.append(failure)
        if failures and self.has_ready():
            self._tell(failures[-1].text)

    def _next(self, stuck: set[str]) -> QueuedPost | None:
        behind = set(stuck)
        for post in sorted(filter(self._is_ready, self._state.outbox), key=lambda post: bool(post.sender)):
            if behind.isdisjoint(_readers(post)):
                return post
            behind |= set(post.to)
        return None

    def _find_sent(self) -> None:
        state, now = self._state, self._platform.now
        if posts := {post.key: post for post in state.outbox if post.key in self._unsure and post.not_before <= now}:
            after = Receipt(state.last_post, state.started)
            for key, receipt in self._platform.find_sent(list(posts.values()), after).items():
                self._note_sent(posts[key], receipt)
        self._unsure.clear()

    def _send(self, post: QueuedPost, draw_map: Callable[[], Attachment | None]) -> None:
        try:
            if missing := [each for each in post.to if not self._platform.exists(each)]:
                self._readdress(post, missing)
                return
            self._unsure.add(post.key)
            if post.battle and not post.begins_thread:
                post.reply_to = self._state.battle_threads.get(post.battle, "")
            receipt = self._platform.send(post, draw_map() if post.has_map else None)
        except Undeliverable as refused:
            self._state.outbox.remove(post)
            self._hand_over(post, post.to, refused.text)
        except RateLimited as limited:
            # Longwhile names the end of the wrong limit, and a refused post costs nothing, so it is tried again soon.
            self._retry_at[not post.visibility] = min(limited.until, self._platform.now + _MINUTE)
            self._warn("cap", wording.CAPPED, limited.until)
        else:
            self._retry_at.pop(not post.visibility, None)
            self._note_sent(post, receipt)
            self._watch_allowance()
            self._check_visibility(post, receipt)
        self._unsure.discard(post.key)

    def _readdress(self, post: QueuedPost, missing: Sequence[str]) -> None:
        self._state.outbox.remove(post)
        if rest := [each for each in post.to if each not in missing]:
            self._state.outbox.insert(0, replace(post, to=rest))
        self._hand_over(post, missing, wording.NO_SUCH_ACCOUNT(accounts=list(missing)))

    def _hand_over(self, post: QueuedPost, to: Sequence[str], why: Text) -> None:
        """Give the organisers a post to pass on. That counts against the runner who caused it, too."""
        self._tell(why)
        if set(to).isdisjoint(self._state.organisers):
            cause = Cause(sender=post.caused_by, is_fighting=not post.can_wait)
            self._notify(wording.UNDELIVERED(to=list(to), why=why, text=post.text), post.key, cause)

    def _notify(self, text: Text, key: str, cause: Cause | None = None) -> list[QueuedPost]:
        """Queue a notice for the organisers, under keys that another copy of the bot would give it too."""
        count = len(self._state.outbox)
        self._outbox.say(self._state.organisers, text, cause)
        for number, each in enumerate(self._state.outbox[count:]):
            each.key = f"{key}-{number}"
        return self._state.outbox[count:]

    def _note_sent(self, post: QueuedPost, receipt: Receipt) -> None:
        self._state.outbox.remove(post)
        self._state.last_post = receipt.id
        if post.battle:
            others = [each for each in self._state.battle_threads.items() if each[0] != post.battle]
            self._state.battle_threads = dict([*others[-_MOST_THREADS:], (post.battle, receipt.id)])
        if post.prompts_since is not None and receipt.time - post.prompts_since > LATE:
            self._state.delayed |= dict.fromkeys(post.to, receipt.time)

    def _watch_allowance(self) -> None:
        if not (allowance := self._platform.allowance):
            return
        if allowance.left <= _FEW_POSTS:
            self._warn("cap", wording.NEARLY_CAPPED, allowance.until)
        elif allowance.left <= allowance.limit // _RESERVE:
            self._state.reserved_until = allowance.until
            self._warn("reserve", wording.RESERVED, allowance.until)

    def _warn(self, notice: str, warning: Text, until: float) -> None:
        """Tell the organisers of a limit, once, and before any other post."""
        now, outbox = self._platform.now, self._state.outbox
        if until - now > _MINUTE and self._ledger.is_news(notice, now, until - now):
            self._tell(text := warning(minutes=ceil((until - now) / _MINUTE)))
            for _ in self._notify(text, f"{notice}-{int(until) // _MINUTE}"):
                outbox.insert(0, outbox.pop())

    def _check_visibility(self, post: QueuedPost, receipt: Receipt) -> None:
        is_changed = not post.to and receipt.visibility and receipt.visibility != post.visibility
        if is_changed and self._ledger.is_news("visibility", receipt.time, _WEEK):
            asked, given = map(fields.CHAT_PUBLIC.read, (post.visibility, receipt.visibility))
            self._tell(text := wording.VISIBILITY_CHANGED(asked=asked, given=given))
            self._notify(text, post.key)


def _readers(post: QueuedPost) -> set[str]:
    """The accounts that a post is for. The public counts as one, with a blank name."""
    return set(post.to or [""])
