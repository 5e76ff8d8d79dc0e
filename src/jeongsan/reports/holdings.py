"""Where somebody's money and items came from.

The log is played again, and what they hold is compared before and after each row and each dated edit. So the changes
add up in every system, whichever rule made them.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.events import Paid
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.state import Character, Description, Faction
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.parts.purse import PersonalPurse
from jeongsan.wording import Text

ITEM_LISTS = (terms.ITEMS, "drops")  # the keys under which a system describes what somebody carries

Thing = str | None  # an item's name; None is money
Holdings = dict[Thing, int]
Cause = Literal["start", "edit", "row"]


class Whose(NamedTuple):
    name: str
    is_faction: bool = False


class HoldingChange(NamedTuple):
    cause: Cause
    row: Row | None  # the row that made it or, for an edit, the last row before it
    thing: Thing
    amount: int
    balance: int
    reason: Text | None = None  # the ledger's


def holdings_in(described: Description) -> Holdings:
    """The money and the items in a character's or a faction's description."""
    money = described.get(terms.MONEY)
    held: Holdings = {None: money} if isinstance(money, int) else {}
    for key, listed in described.items():
        if key in ITEM_LISTS and isinstance(listed, list | tuple | dict):
            held |= {name: count for name, count in Counter(listed).items() if count}
    return held


def has_own_funds(game: Game) -> bool:
    """Whether a faction's money is its own, and not the total of its members'."""
    return game.find_part(PersonalPurse) is None


class HoldingsTrail:
    """Every change to what a holder has, from what they started with. It is kept up by playing only the new rows."""

    def __init__(self, holder: Whose, campaign: Campaign) -> None:
        self._holder, self._replay, self._account = holder, Replay(campaign), _Account(holder.is_faction)
        self._names = _names_over_time(holder, campaign)
        self._played: list[Row] = []
        self.changes = self._account.changes
        self._follow("start", None)
        self._play(_up_to_the_last_ready(campaign))

    def go_on_with(self, campaign: Campaign) -> bool:
        """Take in a later state of the campaign, in which the rulings so far stand. False if it needs a new trail."""
        new = _up_to_the_last_ready(campaign)[len(self._played) :]
        if _names_over_time(self._holder, campaign) != self._names or not self._replay.go_on_with(campaign, new):
            return False
        self._play(new)
        return True

    def _play(self, rows: Sequence[Row]) -> None:
        replay, last = self._replay, self._played[-1] if self._played else None
        for row in rows:
            made = replay.editing.made
            replay.catch_up(row.number)
            if replay.editing.made != made:
                self._follow("edit", last)
            self._follow("row", row, replay.play(row))
            last = row if row.ready else last
        replay.catch_up()
        self._follow("edit", last)
        self._played += rows

    def _follow(self, cause: Cause, row: Row | None, ruling: Ruling | None = None) -> None:
        self._account.follow(self._replay.game, self._names[self._replay.editing.made], cause, row, ruling)


def _up_to_the_last_ready(campaign: Campaign) -> list[Row]:
    rows = list(campaign.log)
    while rows and not rows[-1].ready:
        rows.pop()
    return rows


class _Account:
    """One holder's changes so far."""

    def __init__(self, is_faction: bool) -> None:
        self.changes: list[HoldingChange] = []
        self._is_faction, self._held = is_faction, Holdings()
        self._name: str | None = None
        self._has_started = False

    def follow(self, game: Game, name: str | None, cause: Cause, row: Row | None, ruling: Ruling | None) -> None:
        """Note whatever differs from the last look. Each payment of the row gets a change of its own."""
        holders: Mapping[str, Character | Faction] = game.factions if self._is_faction else game.roster
        if name in holders:  # a new name may have to wait for a battle's end
            self._name = name
        if self._name is None or self._name not in holders:
            return
        holder = holders[self._name]
        described = _described(game, holder)
        if described is None:
            return
        now = holdings_in(described)
        if not self._has_started:  # a newcomer starts at the edit or the row that brings them in
            cause, ruling, self._has_started = "start", None, True
        for paid in self._payments(ruling, holder) if None in now else ():
            self._note(cause, row, None, paid.change, paid.reason)
        if now != self._held:
            for thing in {**self._held, **now}:
                self._note(cause, row, thing, now.get(thing, 0) - self._held.get(thing, 0))
            self._held = now

    def _payments(self, ruling: Ruling | None, holder: Character | Faction) -> Iterator[Paid]:
        for event, _ in ruling.events if ruling else ():
            # By name, since a row that changes the tables leaves its events with the earlier game's characters.
            if isinstance(event, Paid) and (type(event.holder), event.holder.name) == (type(holder), holder.name):
                yield event

    def _note(
        self,
        cause: Cause,
        row: Row | None,
        thing: Thing,
        amount: int,
        reason: Text | None = None,
    ) -> None:
        if amount:
            self._held[thing] = balance = self._held.get(thing, 0) + amount
            self.changes.append(HoldingChange(cause, row, thing, amount, balance, reason))


def _described(game: Game, holder: Character | Faction) -> Description | None:
    """None for somebody who has yet to enrol."""
    if isinstance(holder, Faction):
        return game.describe_faction(holder) if has_own_funds(game) else {}
    return game.absent[holder] if holder in game.absent else game.describe(holder)


def _names_over_time(holder: Whose, campaign: Campaign) -> list[str | None]:
    """What the holder was called before any dated edits, and after each group. None while another had that name."""
    names: list[str | None] = [holder.name]
    factions_today = {row.get(terms.FACTION) for row in campaign.roster}

    def renames(edit: Edit) -> bool:
        if holder.is_faction:
            return edit.column == terms.FACTION and edit.was not in factions_today
        return edit.renames

    for dated in reversed(campaign.dated_edits):
        former = {edit.now: edit.was for edit in dated.edits if edit.table == terms.ROSTER and renames(edit)}
        name = names[-1]
        names.append(former[name] if name in former else None if name in former.values() else name)
    return names[::-1]
