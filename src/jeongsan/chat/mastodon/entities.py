"""The parts of Mastodon's JSON that the bot reads, and the text of a post."""

import re
from datetime import datetime
from html.parser import HTMLParser
from typing import NotRequired, TypedDict

MENTION = re.compile(r"@\w(?:[\w.@-]{0,300}\w)?", re.ASCII)


class Entity(TypedDict):
    id: str


class AccountJson(Entity):
    acct: str
    username: str
    bot: NotRequired[bool]
    suspended: NotRequired[bool]


class StatusEdit(TypedDict):
    """One version of a post."""

    content: str
    spoiler_text: NotRequired[str]


class StatusJson(Entity, StatusEdit):
    account: AccountJson
    created_at: str
    edited_at: NotRequired[str | None]
    visibility: NotRequired[str]
    local_only: NotRequired[bool | None]  # in some forks
    in_reply_to_id: NotRequired[str | None]
    mentions: NotRequired[list[AccountJson]]


class NotificationJson(Entity):
    type: str
    created_at: str
    status: StatusJson


class Conversation(Entity):
    """The direct posts of one thread among the same accounts."""

    accounts: list[AccountJson]
    last_status: StatusJson | None


class StatusContext(TypedDict):
    ancestors: list[StatusJson]
    descendants: list[StatusJson]


class Instance(TypedDict, total=False):
    domain: str
    uri: str  # the older API's name for the domain
    version: str
    configuration: dict[str, dict[str, int]] | None


def order(id: object) -> tuple[int, str]:
    """A key to sort ids by. They are texts, which sort by length first."""
    return len(str(id)), str(id)


def by_id(entity: Entity) -> tuple[int, str]:
    return order(entity["id"])


def seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


class _PlainText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "p", "li", "blockquote"):
            self.parts.append("\n")


def plain(html: str) -> str:
    parser = _PlainText()
    parser.feed(html)
    parser.close()
    return "".join(parser.parts).strip()


def without_mentions(text: str) -> str:
    """The text with each @ made harmless, since whoever a direct post mentions can read it."""
    return text.replace("@", "＠")
