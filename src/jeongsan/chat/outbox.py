"""Queueing posts in the ledger, and sharing out the server's limit on them. `delivery.py` sends them."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan.chat import wording
from jeongsan.chat.ledger import Ledger, QueuedPost
from jeongsan.chat.platform import Platform
from jeongsan.chat.splitting import split
from jeongsan.wording import Text

WINDOW = 3 * 3600  # seconds over which a server counts posts
_BURST, _MINUTE = 10, 60  # posts that one runner may cause in a minute
_SHARE = 5  # one runner may cause a fifth of the posts that are allowed
_MOST_KEPT_BACK = 50  # posts for one runner, past which answers to that runner alone are left out


class Cause(NamedTuple):
    """The mention that led to a post."""

    reply_to: str = ""
    sender: str = ""
    time: float = 0  # when it was sent; 0 for now
    is_fighting: bool = False  # the sender is in a battle


class Outbox:
    def __init__(self, ledger: Ledger, platform: Platform, tell: Callable[[Text], None]) -> None:
        self._ledger, self._state, self._platform, self._tell = ledger, ledger.state, platform, tell

    def say(self, to: Sequence[str], text: Text, cause: Cause | None = None) -> None:
        self.add(to, text.say(self._state.language), cause)

    def notify(self, text: Text, cause: Cause | None = None) -> None:
        """Tell the organisers, and whoever is watching the job."""
        self._tell(text)
        self.say(self._state.organisers, text, cause)

    def add(
        self,
        to: Sequence[str],
        text: str,
        cause: Cause | None = None,
        is_prompt: bool = False,
        clock_started: float | None = None,
    ) -> None:
        """Queue a direct post. A prompt tells of a turn, and no flood delays one that somebody else is waiting for."""
        cause = cause or Cause()
        for group, reply_to in self._addressed(to, cause):
            post = QueuedPost("", group, text, reply_to=reply_to, prompts_since=clock_started if is_prompt else None)
            self._queue(post, cause, is_prompt, is_urgent=is_prompt and self._is_urgent(to, cause))

    def announce(self, text: str, visibility: str, cause: Cause | None = None, has_map: bool = False) -> None:
        self._queue(QueuedPost("", [], text, visibility=visibility, has_map=has_map), cause or Cause())

    def answer_in_thread(self, to: Sequence[str], text: str, visibility: str, cause: Cause) -> None:
        """Queue an answer that others may read too. With no `visibility`, it is direct."""
        addressed = [(next(self._groups(to)), cause.reply_to)] if visibility else self._addressed(to, cause)
        for group, reply_to in addressed:
            self._queue(QueuedPost("", group, text, reply_to=reply_to, visibility=visibility, stands_alone=True), cause)

    def show_battle(self, battle: str, text: str, begins: bool, visibility: str, cause: Cause) -> None:
        """Queue the next post of a battle's thread. It yields to the fighters' own posts when few are left."""
        post = QueuedPost("", [], text, visibility=visibility, can_wait=True, stands_alone=True)
        self._queue(replace(post, battle=battle, begins_thread=begins), cause)

    def mention_openly(self, to: Sequence[str], text: Text) -> None:
        """Queue a post that the bot's followers can read too."""
        for group in self._groups(to):
            self._queue(QueuedPost("", group, text.say(self._state.language), visibility="followers"), Cause())

    def _addressed(self, to: Sequence[str], cause: Cause) -> Iterator[tuple[list[str], str]]:
        """The readers of each post, and what it replies to. A reply shows whom it answers, so they must be a reader.

        Somebody who doesn't follow the bot is notified only of replies to their own direct post, so they get a copy.
        """
        threads, not_following = self._state.threads, self._state.not_following
        answered = cause.sender if cause.reply_to else ""
        apart = [each for each in to if each != answered and each in not_following and each in threads]
        for group in self._groups([each for each in to if each not in apart]):
            yield group, cause.reply_to if answered in group else ""
        for account in apart:
            yield [account], threads[account]

    def _groups(self, to: Sequence[str]) -> Iterator[list[str]]:
        """The accounts as one group, unless their names would take up over half of a post."""
        group: list[str] = []
        for account in to:
            if group and self._platform.room([*group, account]) < self._platform.room([]) // 2:
                yield group
                group = []
            group.append(account)
        if group:
            yield group

    def _queue(self, post: QueuedPost, cause: Cause, is_prompt: bool = False, is_urgent: bool = False) -> None:
        """Queue a text as however many posts it takes. Those that pass their runner's share wait for their turn."""
        runner = post.caused_by = "" if cause.sender in self._state.organisers else cause.sender
        post.can_wait = post.can_wait or bool(runner and not is_prompt and not cause.is_fighting)
        if not is_urgent and self._held_until(cause) and self._drop_or_join(post):
            return
        for summary, text in self._split(post.text, post.to):
            part = replace(post, key=secrets.token_hex(16), summary=summary, text=text)
            post.has_map = post.begins_thread = False
            held_until = self._held_until(cause)
            if held_until and not is_urgent:
                part = replace(part, not_before=held_until, sender=runner, can_wait=True, prompts_since=None)
                if self._ledger.is_news(f"flood {runner}", self._platform.now, WINDOW):
                    self.say([runner], wording.SLOW_DOWN)
            self._state.outbox.append(part)
            if runner:
                times = [each for each in self._state.answers.get(runner, []) if each > self._platform.now - WINDOW]
                self._state.answers[runner] = [*times, int(held_until or cause.time or self._platform.now)]

    def _is_urgent(self, to: Sequence[str], cause: Cause) -> bool:
        """Whether a prompt goes out even if its sender is past their share.

        One who alone stays due could cause prompts without end. They get a second share, as a long fight may need it.
        """
        others = set(to) - {cause.sender}
        has_more = len(self._state.answers.get(cause.sender, [])) < 2 * self._share
        return not others.isdisjoint(self._state.due) or bool(others and has_more)

    @property
    def _share(self) -> int:
        return max(self._state.post_limit // _SHARE, 1)

    def _held_until(self, cause: Cause) -> float:
        """When the sender may cause another post; 0 if they may already. Only runners' posts are counted."""
        times = [] if cause.sender in self._state.organisers else self._state.answers.get(cause.sender, [])
        spans = ((_BURST, _MINUTE), (self._share, WINDOW))
        turn = max((times[-count] + span for count, span in spans if len(times) >= count), default=0)
        return turn if turn > (cause.time or self._platform.now) else 0

    def _drop_or_join(self, post: QueuedPost) -> bool:
        """Leave out a flooding runner's post, or join it to one that is waiting. False if it must be queued."""
        kept = [each for each in self._state.outbox if each.sender == post.caused_by]
        if post.stands_alone:
            return len(kept) >= _MOST_KEPT_BACK and not post.begins_thread
        joinable = [each for each in kept if not each.stands_alone]
        alike = [each for each in joinable if (each.to, each.visibility) == (post.to, post.visibility)]
        if post.to == [post.caused_by]:
            return len(kept) >= _MOST_KEPT_BACK or any(each.text == post.text for each in alike)
        if not alike or alike[-1].not_before <= self._platform.now:  # it may have been sent already
            return False
        joined = self._split(f"{alike[-1].text}\n{post.text}", post.to)
        if len(joined) == 1:
            alike[-1].summary, alike[-1].text = joined[0]
        return len(joined) == 1

    def _split(self, text: str, to: Sequence[str]) -> list[tuple[str, str]]:
        return split(text, self._platform.room(to), self._platform.length)

    def is_prompting(self, accounts: Sequence[str] | None = None) -> bool:
        """Whether any of these accounts, or anyone, has yet to be told that their clock has started."""
        prompts = (post for post in self._state.outbox if post.prompts_since is not None)
        return any(accounts is None or set(accounts) & set(post.to) for post in prompts)
