"""What the bot remembers. No ruling depends on it, and it is saved before anything in it is posted.

The names of these fields are stored in people's ledgers. Add a field with a default, and never rename one.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import NamedTuple

from jeongsan.chat import wording
from jeongsan.chat.platform import Mention, Post
from jeongsan.wording import Complaint, Language

EVERYONE = "*"
_CHUNK = 20_000  # characters, which fit in a cell


class SavedLedger(NamedTuple):
    """A ledger as lines of text."""

    state: Sequence[str] = ()  # the first is the revision
    told: Sequence[str] = ()  # one for each row of the log, and most never change


class ToldRow(NamedTuple):
    """A row as it was announced. These fields are stored in this order."""

    content: str  # a digest of its cells
    heard: dict[str, str]  # a digest of what each character was told
    gist: str = ""  # a digest of what was ruled
    edition: str = ""  # a digest of the wording that it was put in
    cells: Sequence[str] = ()  # its time, action, actor, target, value and dice. The earliest ledgers lack them
    is_missing: bool = False  # from the log
    cleared_at: float = 0  # if it went missing with the whole log

    @property
    def time(self) -> str:
        return self.cells[0] if self.cells else ""

    def is_reworded_as(self, new: "ToldRow") -> bool:
        return self.edition != new.edition and self.gist == new.gist and self.heard.keys() == new.heard.keys()


@dataclass
class NewRow:
    """A row that is to be added to the log. It is remembered until it has been read back."""

    id: str
    time: str
    action: str
    actor: str = ""
    target: str = ""
    value: str = ""
    dice: str = ""
    sender: str = ""  # the account whose command it is, if any
    reply_to: str = ""  # the post that its ruling answers. In the earliest ledgers, that is the row's id
    is_restored: bool = False  # it was in the log before, and goes back to its old place
    fires_timers: bool = False  # it came before the bot's tick could, so its ruling has news that it didn't cause


@dataclass
class QueuedPost(Post):
    not_before: float = 0
    sender: str = ""  # the runner whose flood is keeping it back
    prompts_since: float | None = None  # it tells somebody of a turn that began then
    has_map: bool = False
    caused_by: str = ""  # the runner whose share it counts against
    can_wait: bool = False  # while the last posts that the server allows are kept for battles
    stands_alone: bool = False  # it belongs in its own thread, so is never joined to another post
    battle: str = ""  # the battle whose thread it goes on. It replies to that thread's last post, once that is made
    begins_thread: bool = False


@dataclass
class RefusedCommand:
    """A command that the bot refused before it became a row."""

    sender: str
    time: float
    why: str


@dataclass
class PracticeFight:
    """A practice fight or, until it has a seed, an invitation to one."""

    fighters: list[str]
    time: float  # of its last message
    seed: str = ""
    moves: list[list[str]] = field(default_factory=list)  # each is an actor and an action


@dataclass
class LedgerState:
    started: float = 0  # earlier mentions are not played,
    resumed_from: float = 0  # unless they are after this: see `resuming.py`
    answered_until: float = 0  # the mentions before this were answered, and are still being read
    cursor: str = ""
    heard: list[str] = field(default_factory=list)  # the notifications past the cursor that have been taken in
    last_post: str = ""
    waiting: list[Mention] = field(default_factory=list)
    adding: list[NewRow] = field(default_factory=list)
    outbox: list[QueuedPost] = field(default_factory=list)
    bouts: list[PracticeFight] = field(default_factory=list)
    answers: dict[str, list[float]] = field(default_factory=dict)  # by runner, the times of the posts that they caused
    reserved_until: float = 0  # until then, posts that can wait do so
    due: list[str] = field(default_factory=list)  # the accounts that battles were waiting for, at the last ruling
    delayed: dict[str, float] = field(default_factory=dict)  # by account, when a late prompt reached it
    not_following: list[str] = field(default_factory=list)  # the accounts from which the server hides direct posts
    threads: dict[str, str] = field(default_factory=dict)  # by account, its last direct post to the bot
    said: dict[str, float] = field(default_factory=dict)  # notices that are not to be repeated before then
    changed: list[str] = field(default_factory=list)  # rows whose rulings the organisers know to have changed
    edits: list[str] = field(default_factory=list)  # a digest of each edit of the tables that they have been told of
    warnings: list[str] | None = None  # of the tables, that they know of; None until the tables have been read
    refused: list[RefusedCommand] = field(default_factory=list)  # the latest
    battle_threads: dict[str, str] = field(default_factory=dict)  # by battle, the last post of its thread
    ticked: str = ""  # the timer that the last tick was for
    problem: str = ""  # with the tables, as the organisers were told it
    organisers: list[str] = field(default_factory=list)  # these are the settings, as they were last read
    language: Language = "ko"
    post_limit: int = 300


class Ledger:
    """The bot's `state`, and in `told` each row that has been announced. Only this class changes that."""

    def __init__(self, saved: SavedLedger) -> None:
        self.revision, self._dumped = "".join(saved.state[:1]), "".join(saved.state[1:])
        self._is_told_saved = True
        self._saved = saved
        try:
            self.state = _state_of(self._dumped) if self._dumped else LedgerState()
            self._lines = {line.partition("\t")[0]: line for line in saved.told if line}
            self.told = {key: ToldRow(*json.loads(line.partition("\t")[2])) for key, line in self._lines.items()}
        except (KeyError, TypeError, ValueError):
            raise Complaint(wording.LEDGER_DAMAGED) from None

    def remember(self, key: str, row: ToldRow) -> None:
        if self.told.get(key) != row:
            self.told[key], self._lines[key], self._is_told_saved = row, f"{key}\t{_dump(row)}", False

    def forget(self, key: str) -> ToldRow:
        del self._lines[key]
        self._is_told_saved = False
        return self.told.pop(key)

    def save(self) -> SavedLedger:
        """The ledger's lines, with a new revision if anything has changed."""
        dumped = _dump(asdict(self.state))
        if dumped != self._dumped or not self._is_told_saved:
            told = self._saved.told if self._is_told_saved else list(self._lines.values())
            self.revision, self._dumped, self._is_told_saved = f"r{secrets.token_hex(8)}", dumped, True
            chunks = (dumped[start : start + _CHUNK] for start in range(0, len(dumped), _CHUNK))
            self._saved = SavedLedger([self.revision, *chunks], told)
        return self._saved

    def is_news(self, notice: str, now: float, for_seconds: float) -> bool:
        """Whether a notice may be given now. Once it has been, it may not again for that long."""
        said = self.state.said = {key: until for key, until in self.state.said.items() if until > now}
        if notice in said:
            return False
        said[notice] = now + for_seconds
        return True


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _state_of(dumped: str) -> LedgerState:
    values = json.loads(dumped)
    for key, kind in (("waiting", Mention), ("adding", NewRow), ("outbox", QueuedPost), ("bouts", PracticeFight)):
        values[key] = [kind(**each) for each in values[key]]
    values["refused"] = [RefusedCommand(**each) for each in values.get("refused", [])]
    return LedgerState(**{each.name: values[each.name] for each in fields(LedgerState) if each.name in values})
