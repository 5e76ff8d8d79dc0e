"""Which of the rulings' messages the organisers have yet to send by hand."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from jeongsan.chat import wording
from jeongsan.chat.ledger import EVERYONE
from jeongsan.desk.sent.sent_file import SentFile, SentRow
from jeongsan.desk.stores.bookmark import Bookmark
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.telling.audience import ORGANISERS, PUBLIC, Audience, Message
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.views import row_label
from jeongsan.session.changes import entry_of
from jeongsan.session.row_marks import RowMark, digest_of, is_same_log, matched, words_of
from jeongsan.session.wall_clock import local_time, time_zone
from jeongsan.wording import Complaint, Language, Term, Text

_PLACE = re.compile(r"[0-9]{1,9}")
_CLOCKS_DIFFER = 2  # seconds, between a chat server and the bot
_FEW_ROWS = 10  # so short a log may be corrected beyond recognition, and still be the same log
_WITHDRAWN = ""  # in place of a digest: they were told that the ruling no longer stands
_HAS_CHANGED = Text(
    "That ruling has just changed. Send its new message instead.",
    "그 판정은 방금 바뀌었습니다. 바뀐 메시지를 보내 주세요.",
)


class Outgoing(NamedTuple):
    """A message to send. Its `key` starts with its row's place, and changes with its text."""

    key: str
    to: Audience
    text: str
    digest: str
    is_sent: bool
    is_correction: bool


class Unsent:
    """Follows a campaign's rulings, and compares each with what was sent of it.

    A *place* is an index among the ready rows, and the deleted rows of which something was sent.
    """

    def __init__(self, path: Path, bot_last_seen: Callable[[], float]) -> None:
        self._file = SentFile(path)
        stored = self._file.read()
        self._is_first_opening, self._bot_last_seen = stored is None, bot_last_seen
        self._missed_a_bot = stored is not None and bot_last_seen() > path.stat().st_mtime  # while the desk was off
        self._left_to_a_bot: set[SentRow] = set()
        self._rows = stored or []
        self._rulings: list[Ruling | None] = [None] * len(self._rows)
        self._places: dict[Ruling, int] = {}
        self._waiting: dict[int, list[str]] = {}  # by place, the keys of the unsent messages
        self._bookmark = Bookmark()
        self._language: Language = "ko"

    def follow(self, result: Result, by_bot: bool = False) -> None:
        """Take in the latest result, at the cost of its new rows if no other has changed.

        New rows count as sent if a bot delivers them or did so, or if the desk has never opened the campaign before.
        """
        self._language, same = result.language, self._bookmark.move_on(result.rulings)
        ready = [each for each in result.rulings[same:] if each.row.ready]
        if same and (self._rulings[-1] or not ready):  # below a deleted row, a new one may be that row put back
            new = [self._append(_unsent_row(each), each) for each in ready]
        else:
            new = self._match_afresh(result)
        if by_bot or self._missed_a_bot:
            self._left_to_a_bot.update(self._rows[place] for place in new)
        if by_bot or self._missed_a_bot or self._is_first_opening:
            for place in new:
                self._note(place, self.messages(place), is_sent=True)
        missed = [] if by_bot else self._take_back_from_the_bot(result)
        if self._is_first_opening or new or missed:
            with suppress(OSError):  # the next mark tries again, and says why it can't
                self._file.write(self._rows, missed)
        self._is_first_opening = self._missed_a_bot = False
        self._count([*new, *missed])

    def copy_to(self, path: Path) -> None:
        SentFile(path).write(self._rows)

    @property
    def waiting(self) -> list[int]:
        """The places of the rows with a message to send, oldest first."""
        return sorted(self._waiting)

    @property
    def keys(self) -> list[str]:
        """Those of all the unsent messages, oldest first."""
        return [key for place in self.waiting for key in self._waiting[place]]

    def place_of(self, ruling: Ruling) -> int | None:
        return self._places.get(ruling)

    def ruling_at(self, place: int) -> Ruling | None:
        """None if the row has been deleted, or is no longer ready."""
        return self._rulings[place]

    def messages(self, place: int) -> list[Outgoing]:
        """A row's messages for runners and the public, and a withdrawal for each who should not have had one."""
        if not 0 <= place < len(self._rows):
            return []
        row, current = self._rows[place], _to_send(self._rulings[place])
        reached = {name for to, _ in current for name in _recipients(to)}
        # One each: they may not know of one another.
        left_out = [PUBLIC if name == EVERYONE else (name,) for name in row.sent if name not in reached]
        withdrawal = wording.WITHDRAWN(row=row.label).say(self._language)
        return [
            *(self._outgoing(place, to, text, digest_of(text)) for to, text in current),
            *(self._outgoing(place, to, withdrawal, _WITHDRAWN) for to in left_out),
        ]

    def mark(self, keys: Iterable[str], is_sent: bool) -> None:
        """Mark messages as sent, or take that back. If it can't be stored, nothing is marked."""
        keys = set(keys)
        places = places_in(key.partition("-")[0] for key in keys)
        chosen = {place: [each for each in self.messages(place) if each.key in keys] for place in places}
        if sum(map(len, chosen.values())) < len(keys):
            raise Complaint(_HAS_CHANGED)
        before = {place: deepcopy(self._rows[place]) for place in places}
        for place, messages in chosen.items():
            self._note(place, messages, is_sent)
        try:
            self._file.write(self._rows, places)
        except OSError:
            for place, row in before.items():
                self._rows[place] = row
            raise
        self._count(places)

    def _take_back_from_the_bot(self, result: Result) -> list[int]:
        """Make unsent what was left to a bot but came after its last sign of life. Gives those rows' places."""
        left, self._left_to_a_bot = self._left_to_a_bot, set()
        if not left:
            return []
        stopped = local_time(self._bot_last_seen() + _CLOCKS_DIFFER, time_zone(result.campaign))
        missed = [
            place
            for ruling, place in self._places.items()
            if self._rows[place] in left and ruling.row.time and ruling.row.time > stopped
        ]
        for place in missed:
            self._rows[place].sent.clear()
        return missed

    def _outgoing(self, place: int, to: Audience, text: str, digest: str) -> Outgoing:
        row = self._rows[place]
        histories = [row.sent.get(name, []) for name in _recipients(to)]
        is_correction = any(each != digest for history in histories for each in history)
        if is_correction and digest != _WITHDRAWN:
            text = wording.CORRECTION(row=row.label, text=text).say(self._language)
        is_sent = all(history[-1:] == [digest] for history in histories)
        return Outgoing(f"{place}-{digest_of((to, digest))}", to, text, digest, is_sent, is_correction)

    def _note(self, place: int, messages: Sequence[Outgoing], is_sent: bool) -> None:
        row, ruling = self._rows[place], self._rulings[place]
        for message in messages:
            for name in _recipients(message.to):
                history = row.sent.pop(name, [])
                history = history[:-1] if history[-1:] == [message.digest] else history
                if history := [*history, message.digest] if is_sent else history:
                    row.sent[name] = history
        if ruling:
            entry = entry_of(ruling, self._language)
            # A gist vouches for all that was sent, so there is none while a correction is due.
            is_owed = any(each.is_correction and not each.is_sent for each in self.messages(place))
            row.gist, row.edition = "" if is_owed else entry.gist, entry.edition

    def _count(self, places: Iterable[int]) -> None:
        for place in places:
            if keys := [each.key for each in self.messages(place) if not each.is_sent]:
                self._waiting[place] = keys
            else:
                self._waiting.pop(place, None)

    def _append(self, row: SentRow, ruling: Ruling | None) -> int:
        self._rows.append(row)
        self._rulings.append(ruling)
        if ruling:
            self._places[ruling] = len(self._rows) - 1
        return len(self._rows) - 1

    def _match_afresh(self, result: Result) -> list[int]:
        """Find the known rows in a log that was changed or played again. Gives the places of those that are new."""
        old, ready = self._rows, [each for each in result.rulings if each.row.ready]
        old_marks, marks = [each.mark for each in old], list(map(_mark_of, ready))
        self._places, self._waiting = {}, {}
        if len(old) > _FEW_ROWS and not is_same_log(old_marks, marks):
            if not ready:  # a new season, or a file that is half saved: its first row will tell
                self._rulings = [None] * len(old)
                return []
            old, old_marks = [], []
        self._rows, self._rulings = [], []
        self._file.forget_places()
        actions, known, new = ActionReader(result.game), [], []
        for was, now in _side_by_side(matched(old_marks, marks), len(old), len(ready)):
            if was is None:
                assert now is not None
                new.append(self._append(_unsent_row(ready[now]), ready[now]))
            elif now is not None:
                old[was].mark = marks[now]
                _follow_rewording(old[was], ready[now], actions)
                known.append(self._append(old[was], ready[now]))
            elif old[was].sent:
                known.append(self._append(old[was], None))
        self._count(known)
        return new


def places_in(texts: Iterable[str]) -> set[int]:
    """The places that a page names. Any other text is passed over."""
    return {int(text) for text in texts if _PLACE.fullmatch(text)}


def _to_send(ruling: Ruling | None) -> list[Message]:
    return [each for each in ruling.messages if each.to is not ORGANISERS] if ruling else []


def _recipients(to: Audience) -> Sequence[str]:
    return [EVERYONE] if isinstance(to, Term) else to


def _mark_of(ruling: Ruling) -> RowMark:
    row = ruling.row.as_typed or ruling.row
    return RowMark(row.id, words_of(row), f"{row.time:%H:%M}" if row.time else "")


def _unsent_row(ruling: Ruling) -> SentRow:
    """A correction names a row by its time, since runners never see its id."""
    mark = _mark_of(ruling)
    return SentRow(mark, mark.clock or row_label(ruling))


def _side_by_side(pairs: dict[int, int], old_count: int, new_count: int) -> Iterator[tuple[int | None, int | None]]:
    """Every index of two lists, in order, beside its match or None."""
    next_old = next_new = 0
    for was, now in [*sorted(pairs.items()), (old_count, new_count)]:
        yield from ((each, None) for each in range(next_old, was))
        yield from ((None, each) for each in range(next_new, now))
        if was < old_count:
            yield was, now
        next_old, next_new = was + 1, now + 1


def _follow_rewording(row: SentRow, ruling: Ruling, actions: ActionReader) -> None:
    """Count a message as sent if only its words have changed, or if it answers a question such as `[status]`."""
    digests = {name: digest_of(text) for to, text in _to_send(ruling) for name in _recipients(to)}
    stale = [name for name, history in row.sent.items() if name in digests and history[-1] != digests[name]]
    if not stale:
        return
    entry = entry_of(ruling, ruling.language)
    is_reworded = row.edition != entry.edition and row.gist == entry.gist
    if is_reworded or (not ruling.code and actions.only_tells(ruling.row.action)):
        for name in stale:
            row.sent[name][-1] = digests[name]
        row.edition = entry.edition
