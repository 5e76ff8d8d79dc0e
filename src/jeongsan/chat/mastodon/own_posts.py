"""Finding which queued posts have been made already.

An idempotency key is forgotten in an hour, and some servers ignore it, so the posts themselves are read.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from jeongsan.chat.mastodon.accounts import Accounts
from jeongsan.chat.mastodon.entities import (
    MENTION,
    AccountJson,
    Conversation,
    StatusContext,
    StatusJson,
    by_id,
    order,
    plain,
    seconds,
    without_mentions,
)
from jeongsan.chat.mastodon.requesting import Requester
from jeongsan.chat.platform import Post, Receipt, Undeliverable

_PAGE = 40


class OwnPosts:
    def __init__(self, requester: Requester, accounts: Accounts) -> None:
        self._requester, self._accounts = requester, accounts
        self._threads: dict[tuple[str, str], list[StatusJson]] = {}  # kept until a search ends, so a retry gets further

    def find(self, posts: Sequence[Post], after: Receipt) -> dict[str, Receipt]:
        made = list(self._listed(after))
        if not any(each.get("visibility") == "direct" for each in made):  # Longwhile leaves those out of the list
            with suppress(Undeliverable):  # snac2 has no conversations
                made += self._in_conversations(posts, after)
        self._threads.clear()
        found: dict[str, Receipt] = {}
        for status in sorted({each["id"]: each for each in made}.values(), key=by_id):
            letters, to = _letters(plain(status.get("content") or "")), self._spellings(status.get("mentions") or [])
            unfound = (post for post in posts if post.key not in found and set(post.to) == to)
            alike = [post for post in unfound if _letters(without_mentions(post.text)) == letters]
            if post := min(alike, key=lambda post: post.reply_to != status.get("in_reply_to_id"), default=None):
                found[post.key] = Receipt(str(status["id"]), seconds(status["created_at"]))
        return found

    def has_reply_to(self, id: str) -> bool:
        return any(self._is_mine(each) and each.get("in_reply_to_id") == id for each in self._context(id))

    def last_time(self, after: Receipt) -> float:
        """When the bot's last post was made; 0 if there is no later one."""
        made = list(islice(self._listed(after), 1))
        with suppress(Undeliverable):
            for _, last in self._conversations(after):
                if self._is_mine(last):
                    made.append(last)
                    break
                if last.get("in_reply_to_id"):
                    made += filter(self._is_mine, self._context(last["id"]))
        return max((seconds(each["created_at"]) for each in made if _is_after(each, after)), default=0)

    def _listed(self, after: Receipt) -> Iterator[StatusJson]:
        """The later posts in the account's own list, newest first."""
        requester, before = self._requester, None
        while True:
            with requester.calling():
                requester.api.account_statuses(
                    self._accounts.my_id, max_id=before, since_id=after.id or None, limit=_PAGE
                )
                page = sorted(requester.many(StatusJson), key=by_id, reverse=True)
                new = [each for each in page if _is_after(each, after) and (not before or by_id(each) < order(before))]
            yield from new
            if len(new) < _PAGE:
                return
            before = new[-1]["id"]

    def _in_conversations(self, posts: Sequence[Post], after: Receipt) -> Iterator[StatusJson]:
        """The bot's later direct posts. A conversation shows only its last post, so its thread may have to be read."""
        for accounts, last in self._conversations(after):
            possible = [post for post in posts if set(post.to) == accounts]
            if not possible:
                continue
            thread, parent = [last], last.get("in_reply_to_id")
            if parent and not self._is_mine(last):  # a runner has answered since
                thread += self._thread(last["id"], last)
            answered = {each.get("in_reply_to_id") for each in thread} | {each["id"] for each in thread}
            for id in answered & {post.reply_to for post in possible}:
                thread += self._thread(id or "", last)
            yield from (each for each in thread if self._is_mine(each) and _is_after(each, after))

    def _conversations(self, after: Receipt) -> Iterator[tuple[set[str], StatusJson]]:
        """The other accounts and the last post of each conversation that has gone on, newest first."""
        requester, before = self._requester, None
        while True:
            with requester.calling(refusable=True, optional=True):
                requester.api.conversations(max_id=before, limit=_PAGE)
                page = [(each, last) for each in requester.many(Conversation) if (last := each["last_status"])]
                new = [(self._spellings(each["accounts"]), last) for each, last in page if _is_after(last, after)]
                following = requester.next_page()
            yield from new
            if len(new) < len(page) or following in (None, before):
                return
            before = following

    def _thread(self, id: str, last: StatusJson) -> list[StatusJson]:
        """The posts above and below one, as of its conversation's last. Empty if it has been deleted."""
        if (id, last["id"]) not in self._threads:
            self._threads[id, last["id"]] = self._context(id)
        return self._threads[id, last["id"]]

    def _context(self, id: str) -> list[StatusJson]:
        try:
            with self._requester.calling(refusable=True):
                self._requester.api.status_context(id)
                context = self._requester.one(StatusContext)
                return context["ancestors"] + context["descendants"]
        except Undeliverable:
            return []

    def _is_mine(self, status: StatusJson) -> bool:
        return str(status["account"]["id"]) == self._accounts.my_id

    def _spellings(self, accounts: Sequence[AccountJson]) -> set[str]:
        return {self._accounts.spelling(each["acct"]) for each in accounts}


def _is_after(status: StatusJson, after: Receipt) -> bool:
    return by_id(status) > order(after.id) and seconds(status["created_at"]) >= int(after.time)


def _letters(text: str) -> str:
    """The part of a post's text that survives a server's markup."""
    return "".join(filter(str.isalnum, MENTION.sub("", text)))
