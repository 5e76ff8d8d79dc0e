"""A Mastodon server as a `Platform`."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from jeongsan.chat import wording
from jeongsan.chat.mastodon.accounts import Accounts
from jeongsan.chat.mastodon.entities import StatusJson, without_mentions
from jeongsan.chat.mastodon.mentions import MentionReader
from jeongsan.chat.mastodon.own_posts import OwnPosts
from jeongsan.chat.mastodon.requesting import SCOPES, Requester
from jeongsan.chat.platform import Allowance, Attachment, Inbox, Post, RateLimited, Receipt, Undeliverable
from jeongsan.gsheets.connection import Clock

_LINK_LENGTH = 23  # however short it is
_REQUEST_WINDOW = 300  # seconds. A limit that lasts longer is the one on posts
_PICTURE_WAITS = 10
_LONGEST_DESCRIPTION = 1_500
_VISIBILITIES = {"": "direct", "followers": "private", "unlisted": "unlisted", "public": "public"}  # ours, and theirs


class Mastodon:
    def __init__(self, url: str, token: str, clock: Clock) -> None:
        self._requester = Requester(url, token, clock)
        self.url = self._requester.url
        self.next_read = 0.0
        self.allowance: Allowance | None = None

    @property
    def now(self) -> float:
        return self._requester.now

    def connect(self) -> str:
        self._accounts = Accounts(self._requester)
        self._reader = MentionReader(self._requester, self._accounts)
        self._own_posts = OwnPosts(self._requester, self._accounts)
        return self._accounts.me

    def account(self, typed: str) -> str:
        return self._accounts.spelling(typed)

    def exists(self, account: str) -> bool:
        return self._accounts.exists(account)

    def followers(self) -> set[str] | None:
        return self._accounts.followers()

    def read(self, cursor: str) -> Inbox:
        inbox = self._reader.read(cursor)
        self.next_read = self._reader.next_read
        return inbox

    def find_sent(self, posts: Sequence[Post], after: Receipt) -> dict[str, Receipt]:
        return self._own_posts.find(posts, after)

    def has_answered(self, id: str) -> bool:
        return self._own_posts.has_reply_to(id)

    def last_posted(self, since: float) -> float:
        return self._own_posts.last_time(Receipt("", since))

    def room(self, to: Sequence[str]) -> int:
        return self._accounts.longest_post - len(self._mentions(to))

    def length(self, text: str) -> int:
        return len(text) + _LINK_LENGTH * text.count("://")

    def _mentions(self, to: Sequence[str]) -> str:
        if not to:
            return ""
        return " ".join(f"@{self._accounts.address(each)}" for each in to) + "\n"

    def send(self, post: Post, picture: Attachment | None = None) -> Receipt:
        if missing := [each for each in post.to if not self.exists(each)]:
            raise Undeliverable(wording.NO_SUCH_ACCOUNT(accounts=missing))
        media = self._upload(picture) if picture else None
        try:
            return self._post(post, post.reply_to or None, media)
        except Undeliverable:
            if not post.reply_to:
                raise
            # The post that it answers has been deleted. An answer to somebody mustn't stand in public without it.
            return self._post(replace(post, visibility="") if post.to else post, None, media)

    def _post(self, post: Post, reply_to: str | None, media: str | None) -> Receipt:
        requester = self._requester
        with requester.calling(refusable=True, allowed_mentions=[self._accounts.ids[each] for each in post.to]):
            requester.api.status_post(
                self._mentions(post.to) + without_mentions(post.text),
                in_reply_to_id=reply_to,
                media_ids=[media] if media else None,
                visibility=_VISIBILITIES[post.visibility],
                spoiler_text=without_mentions(post.summary) or None,
                idempotency_key=post.key,
            )
            made = requester.one(StatusJson)
            id = str(made["id"])
        limit = requester.rate_limit()
        self.allowance = limit if limit and limit.until > self.now + _REQUEST_WINDOW else None
        shown = (ours for ours, theirs in _VISIBILITIES.items() if theirs == made.get("visibility"))
        return Receipt(id, self.now, next(shown, post.visibility))

    def _upload(self, picture: Attachment) -> str | None:
        """Gives the picture's id, or None if the server won't take it: the text is worth posting alone."""
        requester, description = self._requester, picture.description[:_LONGEST_DESCRIPTION]
        with suppress(Undeliverable, RateLimited):
            with requester.calling(refusable=True, optional=True):
                media = requester.api.media_post(io.BytesIO(picture.png), "image/png", description, file_name="map.png")
            for _ in range(_PICTURE_WAITS):
                if media.get("url"):
                    return str(media["id"])
                requester.clock.sleep(1)
                with requester.calling(refusable=True, optional=True):
                    media = requester.api.media(media["id"])
        return None

    def missing_scopes(self) -> list[str] | None:
        """The scopes that the token lacks. None if the server doesn't say, as before Mastodon 4.3."""
        with suppress(Undeliverable), self._requester.calling(refusable=True, optional=True):
            if given := self._requester.api.app_verify_credentials().get("scopes"):
                return [each for each in SCOPES if each not in given and each.partition(":")[0] not in given]
        return None
