"""Telling each row's ruling once, and again only when an organiser asks for a correction."""

from collections.abc import Sequence

from jeongsan.chat import recovery, wording
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import EVERYONE, Ledger
from jeongsan.chat.outbox import Cause, Outbox
from jeongsan.chat.told import ToldRows, entry_for, key_of
from jeongsan.chat.watching import commentary
from jeongsan.engine.play.events import Finished, HoursOpened, NightClosed, TurnBegan
from jeongsan.engine.play.refusal import some
from jeongsan.engine.telling.audience import ORGANISERS, PUBLIC
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.parts.deadlines import EXTEND
from jeongsan.reports.onlookers import Onlookers
from jeongsan.wording import Complaint, Term


class Announcer:
    """Queues the posts for the rulings that the ledger doesn't have yet, and notices those that have changed."""

    def __init__(self, ledger: Ledger, outbox: Outbox) -> None:
        self._ledger, self._state, self._outbox = ledger, ledger.state, outbox
        self.told = ToldRows(ledger)

    def announce(self, community: Community, now: float, silently: bool = False) -> None:
        new = self.told.update(community, now)
        if self.told.may_have_changed:
            self._report_changes(community, now)
        prompts = self._prompts(new, community)
        if new and not silently:
            onlookers = Onlookers(community.result) if community.watching else None
            for ruling in new:
                self._tell(ruling, community, prompts.get(ruling, set()), onlookers)

    def _report_changes(self, community: Community, now: float) -> None:
        state, told = self._state, self._ledger.told
        known = set(state.changed)
        state.changed = [key for key in self.told.changed(community) if not told[key].cleared_at]
        if self.told.was_cleared:
            self._outbox.notify(wording.CLEARED)
            state.delayed[EVERYONE] = now
        if not (news := [key for key in state.changed if key not in known]):
            return
        lost = recovery.lost_rows(self._ledger, community)
        if any(key_of(row.id) in news for row in lost):
            self._outbox.notify(wording.LOST(count=len(lost), rows=some(row.id for row in lost)))
            state.delayed[EVERYONE] = now  # nobody is timed out for a command that was wiped
        self._outbox.notify(wording.CHANGED(count=len(news), rows=some(map(self.told.label, news))))

    def correct(self, community: Community, ids: Sequence[str]) -> int:
        """Send the changed rulings of these rows, or of all, to those for whom they changed. Gives how many rows."""
        changed = self.told.changed(community)
        keys = [key for key in changed if (self.told.label(key) in ids if ids else key in self._state.changed)]
        if ids and not keys:
            raise Complaint(wording.NOT_CHANGED(rows=some(ids)))
        for key in keys:
            ruling, row, names = self.told.rulings.get(key), self.told.label(key), changed[key]
            if ruling:
                self._send_again(ruling, row, names, community)
            told = entry_for(ruling, community)
            # A post for each, since a shared one would tell them of one another.
            for account in community.accounts_of(name for name in names if name not in told.heard):
                self._outbox.say([account], wording.WITHDRAWN(row=row))
            if EVERYONE in names and EVERYONE not in told.heard and community.visibility:
                self._outbox.announce(wording.WITHDRAWN(row=row).say(community.language), community.visibility)
            self._ledger.remember(key, told)
        self._state.changed = [key for key in self._state.changed if key not in keys]
        return len(keys)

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
        for_others = Cause() if command and command.fires_timers else cause
        is_extension = not ruling.code and community.actions.verb_in(row.action) == EXTEND.key
        starts_a_clock = is_extension or _has(ruling, TurnBegan, HoursOpened)
        reached, for_organisers = set[str](), []
        for to, text in ruling.messages:
            if to is ORGANISERS:
                for_organisers.append(text)
            elif isinstance(to, Term) and community.visibility:
                blamed = Cause() if _has(ruling, HoursOpened, NightClosed, Finished) else for_others
                outbox.announce(text, community.visibility, blamed, has_map=_has(ruling, NightClosed))
            elif isinstance(to, Term):
                for_organisers.append(wording.NOT_POSTED(text=text).say(language))
            else:
                reached.update(accounts := community.accounts_of(to))
                is_prompt = starts_a_clock or not prompted.isdisjoint(accounts)
                blamed = cause if cause.sender in accounts else for_others
                outbox.add(accounts, text, blamed, is_prompt, time if starts_a_clock else None)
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
