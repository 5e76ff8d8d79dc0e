"""Which rulings have changed since they were given, for `sync` and for `resolve --out`.

While the wording is the same, any difference in a ruling's text is a change. Once the wording differs (another
language, an update, a campaign's own messages, the mark on rolled dice), only what was ruled is compared.
"""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jeongsan.engine.play import events
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.formula.arithmetic import Exact
from jeongsan.reports.views import ruling_line
from jeongsan.wording import Language, Term, Text

CHANGES = Term("changes", "변경")
_BEFORE, _AFTER = Term("old_ruling", "이전_판정"), Term("new_ruling", "새_판정")
HEADERS = (terms.TIME, terms.ROW, terms.ID, terms.ACTOR, terms.ACTION, _BEFORE, _AFTER)

# What goes into a gist is stored in people's files. If it must change, change the mark too: a gist with another mark
# is never compared, and the ruling's text is read instead.
_GIST_MARK = "g"
_OUTCOMES: Mapping[type[events.Event], str] = {
    events.BattleOpened: "battle opened",
    events.BattleEnded: "battle ended",
    events.TimedOut: "timed out",
    events.Damaged: "damaged",
    events.Healed: "healed",
    events.Fell: "fell",
    events.Fled: "fled",
    events.ConditionEnded: "condition ended",
    events.Moved: "moved",
    events.Reinforced: "reinforced",
    events.ZoneTaken: "zone taken",
    events.Paid: "paid",
    events.Found: "found",
    events.Finished: "finished",
}
_RESULTS = ("old", "new", "hp", "left", "score")  # the fields of a message that say how a number now stands
_BEFORE_AND_AFTER = re.compile(r"(?<![-0-9])([0-9]+) → ([0-9]+)(?=[.,)]| ?\(|$)", re.MULTILINE)
_TOTAL, _NUMBER = re.compile(r" = (-?[0-9]+)"), re.compile(r"-?[0-9]+")

_DELETED = Text("(The row was deleted.)", "(행이 삭제되었습니다.)")
_RESTORED = Text("(The old ruling stands again.)", "(이전 판정이 다시 유효합니다.)")


class RulingEntry(NamedTuple):
    """A row's ruling, as a Sheet's memory tab stores it. The formula beside the log reads the first three fields."""

    row: int
    joined: str  # the row's cells as one text, made by a formula of the Sheet
    line: str = ""
    status: str = ""
    id: str = ""
    content: str = ""  # a digest, to know the row again wherever it moves
    actor: str = ""
    action: str = ""
    withdrawn: str = ""  # its ruling before it was unticked
    gist: str = ""  # a digest of what `given` ruled, whatever its words
    edition: str = ""  # a digest of the words that it was put in

    @property
    def given(self) -> str:
        """The ruling that may have been sent to a runner."""
        return self.line if self.status in (terms.OK, terms.REFUSED) else self.withdrawn


class RulingChange(NamedTuple):
    """A ruling that is no longer as it was given. These are the columns of `HEADERS`, after the time."""

    row: int
    id: str
    actor: str
    action: str
    old: str
    new: str

    @property
    def label(self) -> str:
        return self.id or f"({self.row})"


def placed(
    entries: Sequence[RulingEntry | None], fresh: Sequence[RulingEntry]
) -> Iterator[tuple[int, RulingEntry | None]]:
    """Match today's entries with the stored ones, and give each that may differ, with its place in `entries`.

    A new row gets a free place, and the place of a row that is gone gets None.
    """
    unmatched = {place: entry for place, entry in enumerate(entries) if entry}
    stored = {entry.row: place for place, entry in unmatched.items()}
    for count, entry in enumerate([*fresh, None]):  # skip the unchanged rows at the top, which is nearly all
        if entry is None or unmatched.get(stored.get(entry.row, -1)) != entry:
            fresh = fresh[count:]
            break
        del unmatched[stored[entry.row]]
    for likeness in _LIKENESSES:
        places: dict[Hashable, deque[int]] = defaultdict(deque)
        for place in sorted(unmatched, key=lambda place: unmatched[place].row):
            places[likeness(unmatched[place])].append(place)
        rest = []
        for entry in fresh:
            if (key := likeness(entry)) and places[key]:
                del unmatched[place := places[key].popleft()]
                yield place, entry
            else:
                rest.append(entry)
        fresh = rest
    by_row = {entry.row: entry for entry in fresh}
    for place, old in unmatched.items():
        yield place, by_row.pop(old.row) if old.row in by_row and _is_edited(old, by_row[old.row]) else None
    fresh = list(by_row.values())
    free = [place for place, entry in enumerate([*entries, *[None] * len(fresh)]) if entry is None]
    yield from zip(free, fresh, strict=False)


# The ways to know a row again, the surest first.
_LIKENESSES: tuple[Callable[[RulingEntry], Hashable], ...] = (
    lambda entry: (entry.id, entry.content),
    lambda entry: entry.id,
    lambda entry: (entry.content, entry.given),  # with another id, but nothing new to tell
)


def _is_edited(old: RulingEntry, new: RulingEntry) -> bool:
    """Whether `new`, which stands on the row where `old` stood, is the same entry and not one that took its place."""
    return not (old.id and new.id) and (old.id == new.id or old.content == new.content)


def entry_of(ruling: Ruling, language: Language) -> RulingEntry:
    """The entry for a ruling, without `joined`, which only a spreadsheet can give."""
    return _as_said(ruling, language, _gist(ruling))


def content_of(row: Row) -> str:
    row = row.as_typed or row
    return _digest((row.time, row.actor, row.action, row.target, row.value, row.dice))


def _as_said(ruling: Ruling, language: Language, gist: str = "") -> RulingEntry:
    row = ruling.row.as_typed or ruling.row
    line, status = ruling_line(ruling, language), str(ruling.status)
    edition = _digest((_source_digest(), language, [place for place, rolled in enumerate(ruling.rolled) if rolled]))
    return RulingEntry(row.number, "", line, status, row.id, content_of(row), row.actor, row.action, "", gist, edition)


def change_of(old: RulingEntry, new: RulingEntry | None, language: Language) -> RulingChange | None:
    """None if the ruling hasn't changed."""
    if not old.given or (new and new.line == old.line):
        return None
    if new is None or not new.status:
        return RulingChange(old.row, old.id, old.actor, old.action, old.given, _DELETED.say(language))
    if new.status == old.status and (new.status == terms.PENDING or _is_ruled_alike(old, new)):
        return None
    is_restored = old.withdrawn and new.status != terms.PENDING and _is_ruled_alike(old, new)
    line = _RESTORED.say(language) if is_restored else new.line
    return RulingChange(new.row, new.id, new.actor, new.action, old.given, line)


def changes_since(earlier: Sequence[RulingEntry], result: Result) -> list[RulingChange]:
    """The changed rulings, in the log's order. A gist is slow, so it is worked out only where the words differ."""
    language, rulings = result.language, {ruling.row.number: ruling for ruling in result.rulings}
    changes = []
    for place, new in placed(earlier, [_as_said(ruling, language) for ruling in result.rulings]):
        if place < len(earlier) and not (new and new.line == earlier[place].line):
            changes.append(change_of(earlier[place], new and entry_of(rulings[new.row], language), language))
    return sorted(filter(None, changes))


def is_comparable(gist: str) -> bool:
    """Whether a stored gist was worked out as today's are."""
    return gist.startswith(_GIST_MARK)


def _is_ruled_alike(old: RulingEntry, new: RulingEntry) -> bool:
    if old.given == new.line or old.edition == new.edition:
        return old.given == new.line
    if is_comparable(old.gist):
        return old.gist == new.gist
    # Only its text can be compared. The same row gets the same dice, so what can differ is what they came to.
    keeps_totals = set(_TOTAL.findall(old.given)) <= set(_NUMBER.findall(new.line))
    return old.content == new.content and keeps_totals and _movements(old.given) == _movements(new.line)


def _movements(line: str) -> set[tuple[str, str]]:
    """The changes of HP or any pool that a line shows, as in `50 → 45`. A notice may repeat one."""
    return {pair for pair in _BEFORE_AND_AFTER.findall(line) if pair[0] != pair[1]}


def _gist(ruling: Ruling) -> str:
    """A digest of what was ruled, whatever words it was put in."""
    happened = [_OUTCOMES[type(event)] for event, _ in ruling.events if type(event) in _OUTCOMES]
    numbers = [number for event, _ in ruling.events for number in _results(event.line)]
    ruled = (str(ruling.status), ruling.code, list(ruling.dice), _wordless(ruling.facts), happened, numbers)
    return _GIST_MARK + _digest(ruled)


def _results(said: object) -> Iterator[Exact]:
    if isinstance(said, Text):
        for name, value in sorted(said.fields.items()):
            if name in _RESULTS and isinstance(value, Exact):
                yield value
            else:
                yield from _results(value)
    elif isinstance(said, list | tuple):
        for each in said:
            yield from _results(each)


def _wordless(fact: object) -> object:
    """A fact with each message replaced by its fields."""
    if isinstance(fact, Text):
        return _wordless(dict(fact.fields))
    if isinstance(fact, dict):
        return sorted((str(key), _wordless(each)) for key, each in fact.items())
    return [_wordless(each) for each in fact] if isinstance(fact, list | tuple) else str(fact)


@cache
def _source_digest() -> str:
    """A digest of the source, since any update may have reworded messages."""
    return _digest([path.read_bytes() for path in sorted(Path(__file__).parent.parent.rglob("*.py"))])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
