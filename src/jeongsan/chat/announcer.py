"""Telling each row's ruling once, and again only when an organiser asks for a correction."""

from collections.abc import Iterator, Sequence
from operator import is_
from urllib.parse import unquote

from jeongsan.chat import recovery, wording
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import EVERYONE, Ledger
from jeongsan.chat.outbox import Cause, Outbox
from jeongsan.chat.told import NO_ID, ToldRow, content_of, heard_of, key_of, key_without_id
from jeongsan.chat.watching import commentary
from jeongsan.engine.play.events import Finished, HoursOpened, NightClosed, TurnBegan
from jeongsan.engine.play.refusal import some
from jeongsan.engine.telling.audience import ORGANISERS, PUBLIC
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.parts.deadlines import EXTEND
from jeongsan.reports.onlookers import Onlookers
from jeongsan.session.changes import is_comparable
from jeongsan.wording import Term


class Announcer:
    """Queues the posts for the rulings that the ledger doesn't have yet, and notices those that have changed."""

    def __init__(self, ledger: Ledger, outbox: Outbox) -> None:
        self._ledger, self._state, self._outbox = ledger, ledger.state, outbox
        self._seen: list[Ruling] = []
        self._rows: dict[str, Ruling] = {}  # by key

    def knows(self, id: str) -> bool:
        """Whether a row of this id is or was in the log. One that staff have deleted is not added again."""
        return key_of(id) in self._rows or key_of(id) in self._ledger.told

    def announce(self, community: Community, now: float, silently: bool = False) -> None:
        rulings = [ruling for ruling in community.result.rulings if ruling.row.ready]
        has_only_grown = bool(self._seen) and len(rulings) >= len(self._seen) and all(map(is_, rulings, self._seen))
        if not has_only_grown:
            self._seen, self._rows = [], {}
        fresh = dict(self._keyed(rulings[len(self._seen) :]))
        self._seen = rulings
        if not has_only_grown:
            self._follow_renamed(fresh, community.deleted)
            self._update_old_entries(community)
        new = {key: ruling for key, ruling in fresh.items() if key not in self._ledger.told}
        if not has_only_grown or len(new) < len(fresh):
            self._report_changes(community, now)
        prompts = self._prompts(list(new.values()), community)
        onlookers = Onlookers(community.result) if community.watching and new else None
        for key, ruling in new.items():
            self._ledger.remember(key, ToldRow.of(ruling, community).write())
            if not silently:
                self._tell(ruling, community, prompts.get(ruling, set()), onlookers)

    def _keyed(self, rulings: Sequence[Ruling]) -> Iterator[tuple[str, Ruling]]:
        """Each ruling with its key in the ledger, which is its id unless that is blank or repeated."""
        for ruling in rulings:
            key, count = key_of(ruling.row.id), 0
            while not key or key in self._rows:
                key, count = key_without_id(ruling.row, count), count + 1
            self._rows[key] = ruling
            yield key, ruling

    def _follow_renamed(self, rows: dict[str, Ruling], deleted: set[str]) -> None:
        """Move the ledger's entry for a row whose id was changed, or one with no id that was edited: it isn't new."""
        told, being_added = self._ledger.told, {key_of(row.id) for row in self._state.adding}
        gone = [key for key in told if key not in rows and unquote(key) not in deleted]
        if not gone:
            return
        by_content = {ToldRow.read(told[key]).content: key for key in gone}
        nameless = [key for key in gone if key.startswith(NO_ID) and key not in self._state.changed]
        for key in [key for key in rows if key not in told and key not in being_added]:
            old = by_content.pop(content_of(rows[key].row), None)
            if not old and key.startswith(NO_ID):
                old = next((each for each in nameless if each in told), None)
            if old and old in told:
                self._ledger.remember(key, told.pop(old))

    def _update_old_entries(self, community: Community) -> None:
        """Bring an earlier release's entries up to date. Their digests can't tell new words from a new ruling.

        So other words count as a rewording, down to the first row that staff have edited or deleted since.
        """
        is_unedited = True
        for key, line in self._ledger.told.items():
            old, ruling = ToldRow.read(line), self._rows.get(key)
            if is_comparable(old.gist) or not old.content or key in self._state.changed:
                continue
            new = ToldRow.of(ruling, community)
            if old.content != new.content:
                is_unedited = is_unedited and not old.heard
            elif old.heard == new.heard or (is_unedited and old.heard.keys() == new.heard.keys()):
                self._ledger.remember(key, new.write())

    def _changed(self, community: Community) -> dict[str, list[str]]:
        """For each row whose ruling is no longer what was told, the characters for whom it differs.

        One that has only been reworded, by the campaign or by an update, is remembered in its new words instead.
        """
        changed = {}
        for key, line in self._ledger.told.items():
            old, ruling = ToldRow.read(line), self._rows.get(key)
            if old.heard == (heard_of(ruling, community) if ruling else {}):
                continue
            if old.is_reworded_as(new := ToldRow.of(ruling, community)):
                self._ledger.remember(key, new.write())
            else:
                changed[key] = [name for name in old.heard | new.heard if old.heard.get(name) != new.heard.get(name)]
        return changed

    def _report_changes(self, community: Community, now: float) -> None:
        state, changed = self._state, list(self._changed(community))
        news = [key for key in changed if key not in state.changed]
        state.changed = changed
        if not news:
            return
        lost = recovery.lost_rows(self._ledger, community.result.campaign.log)
        lost = [row for row in lost if row.id not in community.deleted]
        if any(key_of(row.id) in news for row in lost):
            self._outbox.notify(wording.LOST(count=len(lost), rows=some(row.id for row in lost)))
            state.delayed[EVERYONE] = now  # nobody is timed out for a command that was wiped
        self._outbox.notify(wording.CHANGED(count=len(news), rows=some(map(self._label, news))))

    def _label(self, key: str) -> str:
        """A row as organisers name it: by its id or, with none, by its number."""
        if not key.startswith(NO_ID):
            return unquote(key)
        return str(self._rows[key].row.number) if key in self._rows else "?"

    def correct(self, community: Community, ids: Sequence[str]) -> int:
        """Send the changed rulings of these rows, or of all, to those for whom they changed. Gives how many rows."""
        changed = {key: names for key, names in self._changed(community).items() if not ids or self._label(key) in ids}
        for key, names in changed.items():
            ruling, row = self._rows.get(key), self._label(key)
            if ruling:
                self._send_again(ruling, row, names, community)
            told = ToldRow.of(ruling, community)
            # A post for each, since a shared one would tell them of one another.
            for account in community.accounts_of(name for name in names if name not in told.heard):
                self._outbox.say([account], wording.WITHDRAWN(row=row))
            if EVERYONE in names and EVERYONE not in told.heard and community.visibility:
                self._outbox.announce(wording.WITHDRAWN(row=row).say(community.language), community.visibility)
            self._ledger.remember(key, told.write())
        self._state.changed = [key for key in self._state.changed if key not in changed]
        return len(changed)

    def _send_again(self, ruling: Ruling, row: str, names: Sequence[str], community: Community) -> None:
        for to, text in ruling.messages:
            corrected = wording.CORRECTION(row=row, text=text).say(community.language)
            if to is PUBLIC and EVERYONE in names and community.visibility:
                self._outbox.announce(corrected, community.visibility)
            elif not isinstance(to, Term):
                self._outbox.add(community.accounts_of(name for name in to if name in names), corrected)

    def _prompts(self, rulings: Sequence[Ruling], community: Community) -> dict[Ruling, set[str]]:
        """For each account that has just come due, the last ruling that it hears, which serves as its prompt."""
        untold, self._state.due = set(community.due) - set(self._state.due), community.due
        prompts: dict[Ruling, set[str]] = {}
        for ruling in reversed(rulings):
            if untold and not ruling.code:
                names = (name for to, _ in ruling.messages if not isinstance(to, Term) for name in to)
                prompts[ruling] = untold.intersection(community.accounts_of(names))
                untold -= prompts[ruling]
        return prompts

    def _tell(self, ruling: Ruling, community: Community, prompted: set[str], onlookers: Onlookers | None) -> None:
        row, outbox, language = ruling.row, self._outbox, community.language
        time, cause = community.seconds(row.time), Cause()
        if command := next((each for each in self._state.adding if each.id == row.id and each.sender), None):
            cause = Cause(command.reply_to or command.id, command.sender, time, community.is_fighting(command.sender))
        is_extension = not ruling.code and community.actions.verb_in(row.action) == EXTEND.key
        starts_a_clock = is_extension or _has(ruling, TurnBegan, HoursOpened)
        reached, for_organisers = set[str](), []
        for to, text in ruling.messages:
            if to is ORGANISERS:
                for_organisers.append(text)
            elif isinstance(to, Term) and community.visibility:
                blamed = Cause() if _has(ruling, HoursOpened, NightClosed, Finished) else cause
                outbox.announce(text, community.visibility, blamed, has_map=_has(ruling, NightClosed))
            elif isinstance(to, Term):
                for_organisers.append(wording.NOT_POSTED(text=text).say(language))
            else:
                reached.update(accounts := community.accounts_of(to))
                is_prompt = starts_a_clock or not prompted.isdisjoint(accounts)
                outbox.add(accounts, text, cause, is_prompt, time if starts_a_clock else None)
                if unreached := [name for name in to if name not in community.accounts]:
                    for_organisers.append(wording.NO_ACCOUNT(names=unreached, text=text).say(language))
        if for_organisers:
            unanswered = cause._replace(reply_to="") if cause.sender in reached else cause
            outbox.add(community.organisers, "\n".join(for_organisers), unanswered)
            reached.update(community.organisers)
        if cause.sender and cause.sender not in reached:
            outbox.add([cause.sender], ruling.text or wording.DONE.say(language), cause)
        if onlookers:
            for battle, text, begins in commentary(ruling, onlookers):
                outbox.show_battle(battle, text, begins, community.watching, cause)


def _has(ruling: Ruling, *kinds: type) -> bool:
    return any(isinstance(event, kinds) for event, _ in ruling.events)
