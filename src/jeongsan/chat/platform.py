"""All that the bot needs of a chat service. Times are the server's, in seconds since the epoch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from jeongsan.wording import Complaint, Text


@dataclass
class Mention:
    """A post that mentions the bot, in the first version that did."""

    id: str
    sender: str
    time: float
    text: str
    automated: bool = False  # the sender is another bot
    is_direct: bool = True
    warning: str = ""  # its content warning
    parent_warning: str | None = ""  # that of the post which it replies to; None if the bot can't read that post
    open_to: str = ""  # `public` or `unlisted`, if anybody can read it
    others: list[str] = field(default_factory=list)  # the other accounts that it mentions, who can read it


class Notification(NamedTuple):
    cursor: str  # reading from it gives what came later
    time: float
    mention: Mention | None = None
    unreadable: bool = False  # it should have held a mention


class Inbox(NamedTuple):
    notifications: list[Notification]  # oldest first
    complete: bool


@dataclass
class Post:
    """One post, within the service's length. Sending the same `key` twice should post it once."""

    key: str
    to: list[str]  # the accounts that it mentions; none for an announcement
    text: str
    summary: str = ""  # shown instead of the text, until that is unfolded
    reply_to: str = ""
    visibility: str = ""  # a value of the `chat_public` setting; blank for a direct post


class Receipt(NamedTuple):
    """The server's record of a post."""

    id: str
    time: float
    visibility: str = ""  # as in a `Post`. A server may change the one that was asked for


class Allowance(NamedTuple):
    """The server's limit on posts, and how much of it is left until it starts again."""

    limit: int
    left: int
    until: float


class Attachment(NamedTuple):
    png: bytes
    description: str


class Unavailable(Complaint):
    """A failure that is likely to pass. A post may have been made all the same."""


class RateLimited(Unavailable):
    """The request was refused, and nothing was posted. The limit lifts by `until` at the latest."""

    def __init__(self, text: Text, until: float) -> None:
        super().__init__(text)
        self.until = until


class Undeliverable(Complaint):
    """This post will never be accepted."""


class Platform(Protocol):
    """A chat service. Any method may raise `Unavailable`, or a `Complaint` for what a person must put right."""

    @property
    def now(self) -> float:
        """The time of the last request."""

    next_read: float  # reading sooner would use up the server's limit on requests
    allowance: Allowance | None  # as of the last post, if the server said

    def connect(self) -> str:
        """Sign in, before anything else. Gives the bot's own account."""

    def account(self, typed: str) -> str:
        """The one spelling of an account, however it was typed."""

    def exists(self, account: str) -> bool: ...

    def followers(self) -> set[str] | None:
        """The bot's followers, if the server hides its direct posts from everybody else; otherwise None."""

    def read(self, cursor: str) -> Inbox:
        """The notifications after the cursor or, with no cursor, the newest."""

    def room(self, to: Sequence[str]) -> int:
        """How long the text and summary of a post to these accounts may be, by `length`."""

    def length(self, text: str) -> int: ...

    def send(self, post: Post, picture: Attachment | None = None) -> Receipt:
        """Make the post. Nobody can read a direct post but `post.to`, whatever its text says."""

    def has_answered(self, id: str) -> bool:
        """Whether the bot has replied to this post."""

    def last_posted(self, since: float) -> float:
        """When the bot made its last post; 0 if that was before `since`."""

    def find_sent(self, posts: Sequence[Post], after: Receipt) -> dict[str, Receipt]:
        """By key and oldest first, those of `posts` that were made later than both the id and the time of `after`."""
