"""Keeping the ledger's announced rows in step with the log: which rulings are new, and which have changed."""

from collections.abc import Iterator, Sequence
from operator import is_
from urllib.parse import quote, unquote

from jeongsan.chat.community import Community
from jeongsan.chat.ledger import EVERYONE, Ledger, ToldRow
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.audience import ORGANISERS
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.session.changes import entry_of, is_comparable
from jeongsan.session.row_marks import RowMark, digest_of, is_same_log
from jeongsan.wording import Term

NO_ID = "#"  # starts the key of a row that has no id of its own, and is in no other key
UNKNOWN = "?"  # the gist of a ruling that was given under a ledger which has been lost
_CLOCK, _TO_THE_MINUTE = slice(11, 16), slice(16)  # parts of a row's time


class ToldRows:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._told = ledger, ledger.told
        self._seen: list[Ruling] = []
        self.rulings: dict[str, Ruling] = {}  # today's, by key
        self.may_have_changed = False  # the last update found more than new rows at the end
        self.was_cleared = False  # and that the log had been begun again

    def knows(self, id: str) -> bool:
        """Whether a row of this id is or was in the log. One that staff have deleted is not added again."""
        return key_of(id) in self.rulings or key_of(id) in self._told

    def update(self, community: Community, now: float) -> list[Ruling]:
        """Follow the log as it is now, and give the rulings that are new. They are remembered as told."""
        rulings = [ruling for ruling in community.result.rulings if ruling.row.ready]
        has_only_grown = bool(self._seen) and len(rulings) >= len(self._seen) and all(map(is_, rulings, self._seen))
        if not has_only_grown:
            self._seen, self.rulings = [], {}
        fresh = dict(self._keyed(rulings[len(self._seen) :]))
        self._seen, self.was_cleared = rulings, False
        if not has_only_grown:
            self._notice_clearing(community, now)
            self._follow_renamed(community.deleted)
            self._update_old_entries(community)
            self._notice_missing(community.result.campaign.log)
        self._notice_returned(fresh, community)
        new = {key: ruling for key, ruling in fresh.items() if key not in self._told}
        self.may_have_changed = not has_only_grown or len(new) < len(fresh)
        for key, ruling in new.items():
            self._ledger.remember(key, entry_for(ruling, community))
        return list(new.values())

    def changed(self, community: Community) -> dict[str, list[str]]:
        """For each row whose ruling is no longer what was told, the characters for whom it differs.

        One that has only been reworded, by the campaign or by an update, is remembered in its new words instead.
        """
        changed = {}
        for key, old in self._told.items():
            ruling = self.rulings.get(key)
            if old.heard == (_heard(ruling, community) if ruling else {}):
                continue
            if old.is_reworded_as(new := entry_for(ruling, community)):
                self._ledger.remember(key, new)
            else:
                changed[key] = [name for name in old.heard | new.heard if old.heard.get(name) != new.heard.get(name)]
        return changed

    def label(self, key: str) -> str:
        """A row as organisers name it: by its id or, with none, by its number or its action."""
        if not key.startswith(NO_ID):
            return unquote(key)
        return str(self.rulings[key].row.number) if key in self.rulings else "".join(self._told[key].cells[1:2]) or "?"

    def _keyed(self, rulings: Sequence[Ruling]) -> Iterator[tuple[str, Ruling]]:
        """Each ruling with its key in the ledger, which is its id unless that is blank or repeated."""
        for ruling in rulings:
            key, count = key_of(ruling.row.id), 0
            while not key or key in self.rulings:
                key, count = key_without_id(ruling.row, count), count + 1
            self.rulings[key] = ruling
            yield key, ruling

    def _notice_clearing(self, community: Community, now: float) -> None:
        """Set every row aside if the log has been begun again, as the record judges that.

        Deleting one row, or any number on the desk, is a correction.
        """
        log, deleted = community.result.campaign.log, set(map(key_of, community.deleted))
        told = {key: each for key, each in self._told.items() if each.cells and not each.is_missing}
        before = [RowMark(key, each.content, each.time[_CLOCK]) for key, each in told.items() if key not in deleted]
        after = [RowMark(key_of(row.id), content_of(row), _time_of(row)[_CLOCK]) for row in log]
        if len(before) > 1 and not is_same_log(before, after):
            self.was_cleared = True
            for key, each in self._told.items():
                self._ledger.remember(key, each._replace(is_missing=True, cleared_at=each.cleared_at or now))

    def _follow_renamed(self, deleted: set[str]) -> None:
        """Move the entry of a row whose id was changed, or of one with no id that was edited: it isn't new."""
        told, being_added = self._told, {key_of(row.id) for row in self._ledger.state.adding}
        gone = [key for key in told if key not in self.rulings and unquote(key) not in deleted]
        nameless = [key for key in gone if key.startswith(NO_ID) and not told[key].is_missing]
        by_content: dict[str, list[str]] = {}
        for key in gone:
            by_content.setdefault(told[key].content, []).append(key)
        for key in [key for key in self.rulings if gone and key not in told and key not in being_added]:
            row = self.rulings[key].row
            alike = [old for old in by_content.get(content_of(row), ()) if old in told and _is_of(told[old], row)]
            if key.startswith(NO_ID):
                alike += [old for old in nameless if old in told]
            if alike:
                self._ledger.remember(key, self._ledger.forget(alike[0]))

    def _update_old_entries(self, community: Community) -> None:
        """Bring an earlier release's entries up to date. Their digests can't tell new words from a new ruling.

        So other words count as a rewording, down to the first row that staff have edited or deleted since.
        """
        is_unedited = True
        for key, old in self._told.items():
            if is_comparable(old.gist) or not old.content or old.is_missing or key in self._ledger.state.changed:
                continue
            new = entry_for(self.rulings.get(key), community)
            if old.content != new.content:
                is_unedited = is_unedited and not old.heard
            elif old.heard == new.heard or (is_unedited and old.heard.keys() == new.heard.keys()):
                self._ledger.remember(key, new)

    def _notice_missing(self, log: Sequence[Row]) -> None:
        """A row that is only unticked isn't missing."""
        present = {*self.rulings, *(key_of(row.id) or key_without_id(row) for row in log)}
        for key, each in self._told.items():
            if key not in present:
                self._ledger.remember(key, each._replace(is_missing=True))

    def _notice_returned(self, fresh: dict[str, Ruling], community: Community) -> None:
        """A missing row may be put back. But ids are filled in ahead, so another row with its id is a new one."""
        for key, ruling in fresh.items():
            if not (old := self._told.get(key)) or not old.is_missing:
                continue
            if old.gist == UNKNOWN:
                self._ledger.remember(key, entry_for(ruling, community))
            elif _is_of(old, ruling.row):
                self._ledger.remember(key, old._replace(is_missing=False, cleared_at=0))
            else:
                self._ledger.forget(key)


def entry_for(ruling: Ruling | None, community: Community) -> ToldRow:
    """The ledger's entry for a ruling or, given None, for a row that has been withdrawn."""
    if ruling is None:
        return ToldRow("", {}, is_missing=True)
    entry, row = entry_of(ruling, community.language), ruling.row
    return ToldRow(content_of(row), _heard(ruling, community), entry.gist, entry.edition, _cells(row))


def key_of(id: str) -> str:
    return id if id.isalnum() else quote(id, safe="")


def key_without_id(row: Row, count: int = 0) -> str:
    """The key of a row with no id of its own. `count` is how many rows above it have the same cells."""
    return f"{NO_ID}{content_of(row)}{count}"


def content_of(row: Row) -> str:
    """A digest of a row's cells, without the time, which a blank cell takes from the row above."""
    return digest_of((row.actor, row.action, row.target, row.value, row.dice))


def _is_of(told: ToldRow, row: Row) -> bool:
    """Whether a row has the cells and time that it was told with. A spreadsheet may have dropped the seconds."""
    return told.content == content_of(row) and told.time[_TO_THE_MINUTE] in ("", _time_of(row)[_TO_THE_MINUTE])


def _heard(ruling: Ruling, community: Community) -> dict[str, str]:
    """A digest of what each character is told. A `[status]` has none, and is never corrected: it can be sent again."""
    if community.actions.verb_in(ruling.row.action) == terms.STATUS:
        return {}
    messages = [(to, digest_of(text)) for to, text in ruling.messages if to is not ORGANISERS]
    return {name: digest for to, digest in messages for name in ([EVERYONE] if isinstance(to, Term) else to)}


def _time_of(row: Row) -> str:
    return stamp(row.time) if row.time else ""


def _cells(row: Row) -> list[str]:
    if row.fault:  # a copy without the unreadable cell would be ruled otherwise
        return []
    dice = " ".join("?" if face is None else str(face) for face in row.dice or ())
    return [_time_of(row), row.action, row.actor, row.target, row.value, dice]
