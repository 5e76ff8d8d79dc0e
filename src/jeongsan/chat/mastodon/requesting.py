"""Requests, through Mastodon.py. Nothing that the library or the server says is repeated if it could hold the token."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar, cast
from urllib.parse import parse_qs, urlsplit

import mastodon
import requests

from jeongsan.chat import wording
from jeongsan.chat.platform import Allowance, RateLimited, Unavailable, Undeliverable
from jeongsan.gsheets.connection import Clock
from jeongsan.wording import Complaint, Text

SCOPES = ("read:accounts", "read:notifications", "read:statuses", "write:statuses", "write:media")
ODD_REPLY = (AttributeError, IndexError, KeyError, TypeError, ValueError)  # from reading JSON of the wrong shape
_TIMEOUT, _UNSTATED_WAIT = 20, 60  # seconds
_TOKEN = re.compile(r"[!-~]+")  # anything else can't go in a header
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# By a word of Mastodon's own error, which is never translated.
_ACCOUNT_TROUBLES = {"confirmed": wording.UNCONFIRMED, "approval": wording.UNAPPROVED, "disabled": wording.DISABLED}

T = TypeVar("T")


class _HttpSession(requests.Session):
    """Adds the parameters that Mastodon.py lacks, and keeps the reply, whose headers it hides."""

    def __init__(self) -> None:
        super().__init__()
        self.extra: dict[str, object] = {}
        self.reply: requests.Response | None = None

    def request(self, method: str, url: str, **options: dict[str, object]) -> requests.Response:  # type: ignore[override]
        place = next(key for key in ("json", "data", "params") if key in options)
        extra = {f"{k}[]" if place != "json" and isinstance(v, list) else k: v for k, v in self.extra.items()}
        options[place] = {**options[place], **extra}
        self.reply = super().request(method, url, **options, allow_redirects=False)  # type: ignore[arg-type]
        return self.reply


class Requester:
    """Call `api` inside `calling`, and then read the reply from here."""

    def __init__(self, url: str, token: str, clock: Clock) -> None:
        self.url, self.clock, self._token = server_url(url), clock, token
        if not _TOKEN.fullmatch(token):
            raise Complaint(wording.WRONG_TOKEN(url=self.url))
        self._session = _HttpSession()
        self.api = mastodon.Mastodon(
            access_token=token,
            api_base_url=self.url,
            ratelimit_method="throw",
            request_timeout=_TIMEOUT,
            mastodon_version="4.3.0",  # or it asks, and takes a failure for the oldest version
            session=self._session,
            user_agent="jeongsan",
        )
        self.now = clock.now()
        self._has_answered = False

    @contextmanager
    def calling(self, refusable: bool = False, optional: bool = False, **extra: object) -> Iterator[None]:
        """Turn one request's failure, or a reply of the wrong shape, into a `Complaint`.

        The request is `refusable` if a 4xx is about what was asked, and `optional` if the bot can do without its scope.
        """
        self._session.extra, self._session.reply = extra, None
        try:
            yield
        except (mastodon.MastodonError, *ODD_REPLY):
            raise self._explained(refusable, optional) from None
        self.now = self._time_in("Date", parsedate_to_datetime) or self.clock.now()
        self._has_answered = True

    def one(self, shape: type[T]) -> T:
        """The last reply as it was sent. The library's own types make up what is missing from one."""
        assert self._session.reply is not None
        return cast(T, self._session.reply.json())

    def many(self, shape: type[T]) -> list[T]:
        """The last reply's list of entities, without those that have no id."""
        if not isinstance(listed := self.one(object), list):
            raise TypeError("a list was expected")
        return [cast(T, each) for each in listed if isinstance(each, dict) and each.get("id")]

    def next_page(self) -> str | None:
        """The `max_id` of the page after the last reply, if there is one."""
        assert self._session.reply is not None
        link = self._session.reply.links.get("next", {}).get("url", "")
        return next(iter(parse_qs(urlsplit(link).query).get("max_id", ())), None)

    def rate_limit(self) -> Allowance | None:
        """Of the limits that the last request counted against, the one with least left."""
        limit, left = self._header("X-RateLimit-Limit"), self._header("X-RateLimit-Remaining")
        return Allowance(int(limit), int(left), self._reset()) if limit.isdecimal() and left.isdecimal() else None

    def _header(self, name: str) -> str:
        return "" if self._session.reply is None else self._session.reply.headers.get(name, "")

    def _reset(self) -> float:
        return self._time_in("X-RateLimit-Reset", datetime.fromisoformat) or self.now + _UNSTATED_WAIT

    def _time_in(self, header: str, read: Callable[[str], datetime]) -> float | None:
        try:
            return read(self._header(header)).timestamp()
        except ValueError:
            return None

    def _explained(self, refusable: bool, optional: bool) -> Complaint:
        reply = self._session.reply
        if reply is None:
            return Unavailable(wording.UNREACHABLE(url=self.url))
        code, is_mastodons = reply.status_code, "json" in self._header("Content-Type")
        if code == 429:
            return RateLimited(wording.TOO_MANY_REQUESTS, self._reset())
        if code == 401:
            return Complaint(wording.WRONG_TOKEN(url=self.url))
        if code == 403 and is_mastodons and not optional:
            return Complaint(_why_forbidden(reply.text))
        if refusable and (code in (404, 410) or (code in (400, 403, 413, 422) and is_mastodons)):
            return Undeliverable(wording.REFUSED(code=code, why=reply.text.replace(self._token, "")[:150]))
        if not self._has_answered and (code == 404 or reply.is_redirect):
            return Complaint(wording.NOT_MASTODON(url=self.url))
        return Unavailable(wording.SERVER_ERROR(url=self.url, code=code))


def _why_forbidden(error: str) -> Text:
    return next((why for word, why in _ACCOUNT_TROUBLES.items() if word in error), wording.NOT_ALLOWED(scopes=SCOPES))


def server_url(typed: str) -> str:
    """A server's address, checked so that the token is never sent unencrypted beyond this machine."""
    try:
        parts = urlsplit(typed.strip() if "//" in typed else f"https://{typed.strip()}")
    except ValueError:
        raise Complaint(wording.BAD_SERVER) from None
    is_safe = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)
    if not (is_safe and parts.hostname) or parts.username or " " in parts.netloc:
        raise Complaint(wording.BAD_SERVER)
    return f"{parts.scheme}://{parts.netloc}"
