"""Reading the posts that mention the bot."""

from jeongsan.chat.mastodon.accounts import Accounts
from jeongsan.chat.mastodon.entities import (
    MENTION,
    NotificationJson,
    StatusEdit,
    StatusJson,
    by_id,
    order,
    plain,
    seconds,
)
from jeongsan.chat.mastodon.requesting import ODD_REPLY, Requester
from jeongsan.chat.platform import Allowance, Inbox, Mention, Notification, RateLimited, Undeliverable
from jeongsan.engine.reading.message import bracketed
from jeongsan.wording import clean

_PAGE, _MOST_PAGES = 80, 5
_DELIVERY = 60  # seconds by which a post may be older than its notification; any more, and it was backdated
_SPARE_REQUESTS, _MOST_COPIES = 5, 4


class MentionReader:
    def __init__(self, requester: Requester, accounts: Accounts) -> None:
        self._requester, self._accounts = requester, accounts
        self._known: dict[str, Notification] = {}  # those past the cursor, since reading one can take more requests
        self._limit: Allowance | None = None
        self.next_read = 0.0

    def read(self, cursor: str) -> Inbox:
        requester, notifications, started = self._requester, list[Notification](), 0.0
        self._known = {id: each for id, each in self._known.items() if order(id) > order(cursor)}
        try:
            for _ in range(_MOST_PAGES):
                with requester.calling(include_filtered="true"):
                    requester.api.notifications(min_id=cursor or None, limit=_PAGE, types=["mention"])
                    page = requester.many(NotificationJson)
                self._pace(requester.rate_limit())
                started = started or requester.now
                fresh = sorted((each for each in page if by_id(each) > order(cursor)), key=by_id)
                for each in fresh:
                    if (id := str(each["id"])) not in self._known:
                        self._known[id] = self._notification(each)
                    notifications.append(self._known[id])
                if not cursor or len(page) < _PAGE // 2 or not fresh:  # a page loses posts that have been deleted
                    requester.now = started
                    return Inbox(notifications, True)
                cursor = notifications[-1].cursor
        except RateLimited:
            if not notifications:
                raise
        return Inbox(notifications, False)

    def _pace(self, limit: Allowance | None) -> None:
        """Spread the requests that are left over the time that is left. Other copies of the bot spend them too."""
        last, self._limit, now = self._limit, limit, self._requester.now
        if not limit:
            return
        spent_per_read = min(max(last.left - limit.left, 1), _MOST_COPIES) if last and last.until == limit.until else 1
        reads_left = max((limit.left - _SPARE_REQUESTS) // spent_per_read, 1)
        self.next_read = now + (limit.until - now) / reads_left

    def _notification(self, notification: NotificationJson) -> Notification:
        cursor = str(notification["id"])
        if notification.get("type") != "mention":
            return Notification(cursor, self._requester.now)
        try:
            arrived = seconds(notification["created_at"])
            mention = self._mention(notification["status"], arrived)
        except (*ODD_REPLY, Undeliverable):
            return Notification(cursor, self._requester.now, unreadable=True)
        return Notification(cursor, arrived, None if mention.sender == self._accounts.me else mention)

    def _mention(self, status: StatusJson, arrived: float) -> Mention:
        author, written, versions = status["account"], seconds(status["created_at"]), self._versions(status)
        sender = self._accounts.spelling(author["acct"])
        self._accounts.ids[sender] = str(author["id"])
        version = next(filter(self._mentions_the_bot, versions), versions[0])
        text = MENTION.sub(lambda name: "" if self._is_the_bot(name[0]) else name[0], plain(version["content"]))
        warning, parent = clean(version.get("spoiler_text") or ""), status.get("in_reply_to_id")
        visibility = status.get("visibility", "")
        mentioned = [self._accounts.spelling(each["acct"]) for each in status.get("mentions") or []]
        return Mention(
            str(status["id"]),
            sender,
            time=written if version is versions[0] and 0 <= arrived - written <= _DELIVERY else arrived,
            text=clean(text),
            automated=bool(author.get("bot")),
            is_direct=visibility == "direct",
            open_to=visibility if visibility in ("public", "unlisted") and not status.get("local_only") else "",
            others=[each for each in mentioned if each not in (sender, self._accounts.me)],
            warning=warning,
            parent_warning=self._warning_of(parent) if parent and bracketed(warning) else "",
        )

    def _is_the_bot(self, name: str) -> bool:
        return self._accounts.spelling(name) == self._accounts.me

    def _mentions_the_bot(self, version: StatusEdit) -> bool:
        return any(map(self._is_the_bot, MENTION.findall(plain(version["content"]))))

    def _versions(self, status: StatusJson) -> list[StatusEdit]:
        """Every version of a post, oldest first."""
        if not status.get("edited_at"):
            return [status]
        with self._requester.calling(refusable=True):
            self._requester.api.status_history(status["id"])
            return self._requester.one(list[StatusEdit])

    def _warning_of(self, id: str) -> str | None:
        """Every content warning that a post has had, or None if the bot can't read the post."""
        try:
            with self._requester.calling(refusable=True, optional=True):
                self._requester.api.status(id)
                status = self._requester.one(StatusJson)
            return clean("\n".join(each.get("spoiler_text") or "" for each in self._versions(status)))
        except Undeliverable:
            return None
