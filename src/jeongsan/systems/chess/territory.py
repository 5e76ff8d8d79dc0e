"""Searching a square, and taking it. What others do to a claim is told to the organisers alone."""

from collections import Counter
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import NO_MAP, Zone
from jeongsan.engine.play.events import Found, NightClosed
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import read_value
from jeongsan.engine.play.state import Description, Faction
from jeongsan.engine.reading.clock import clock_face
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice
from jeongsan.engine.telling.chronicle import Chronicle
from jeongsan.parts.searching import search
from jeongsan.parts.territory import Territory
from jeongsan.systems.chess import tables, wording
from jeongsan.systems.chess.movement import Squares
from jeongsan.systems.chess.pieces import Piece
from jeongsan.systems.chess.shop import Shillings
from jeongsan.wording import Text, spells

_MANNER = Choice(tables.DETAILED)


@dataclass
class Claim(State):
    claimant: Piece
    faction: str
    counting: bool = False
    deadline: datetime | None = None  # a count with none waits for a `tick`

    @property
    def progress(self) -> Text:
        if not self.counting:
            return wording.STOPPED
        return wording.UNTIL(time=clock_face(self.deadline)) if self.deadline else wording.UNTIL_TICK


class Captures(Territory):
    game: Game[Piece, Battle]

    def __init__(self, game: Game[Piece, Battle]) -> None:
        super().__init__(game)
        self.squares, self.purse = game.part(Squares), game.part(Shillings)
        self.claims: dict[Zone, Claim] = {}
        self._captures = Counter[str]()  # by faction
        self._night: date | None = None

    @plays(terms.INVESTIGATE)
    def investigate(self, play: Play) -> None:
        piece, zone = self._on_a_square(play)
        if _is_detailed(play):
            play.roll()
            success = True
            play.tell(wording.SEARCHES_CLOSELY(name=piece.name, zone=zone.label))
        else:
            success = search(play, self.settings, piece.name, zone, self.settings["investigate_chance"])
        enemies = self.game.in_roster_order(enemy.name for enemy in self.squares.enemies_beside(piece))
        money = zone.details[terms.AMOUNT] if success else 0
        play.note(success=success, enemies_present=bool(enemies), found=enemies if success else [], money=money)
        play.tell((wording.FINDS(names=enemies) if success else wording.SENSES) if enemies else wording.NO_ENEMY)
        if money:
            zone.details[terms.AMOUNT] = 0
            find = wording.FOUND_AT(name=piece.name, zone=zone.label, money=money)
            play.emit(Found(piece.faction, find, line=wording.FINDS_MONEY(money=money)))
            play.tell(self.purse.pay(play, self.purse.holder(piece), money, find))

    @plays(tables.CAPTURE)
    def capture(self, play: Play) -> None:
        piece, zone = self._on_a_square(play)
        claim = self.claims.get(zone)
        if zone.kind == tables.NEUTRAL:
            raise wording.NEUTRAL(zone=zone.label)
        if zone.owner == piece.faction:
            raise wording.ALREADY_OURS(zone=zone.label, faction=piece.faction)
        if claim and claim.faction == piece.faction:
            raise wording.ALREADY_CLAIMED(zone=zone.label, name=claim.claimant.name)
        if self.squares.enemies_beside(piece):
            play.refuse_by_secret(wording.ENEMY_HERE(zone=zone.label))
        if zone.owner is None or not self.settings["capture_seconds"]:
            play.note(captured=True)
            self._complete(play, zone, Claim(piece, piece.faction))
            return
        claim = self.claims[zone] = Claim(piece, piece.faction)
        self._start_count(play, claim)
        line = wording.CLAIMS(name=piece.name, zone=zone.label, owner=zone.owner, progress=claim.progress)
        play.tell(line, captured=False, deadline=claim.deadline)

    def _on_a_square(self, play: Play) -> tuple[Piece, Zone]:
        """The actor and their own square. A target may be prose, but not another square."""
        piece, board = self.game.free_actor(play), self.game.board
        if not board:
            raise NO_MAP()
        if piece.zone is None:
            raise wording.IS_OUTSIDE(name=piece.name)
        zone, named = board[piece.zone], board.names.matches(play.target)
        if named and zone not in named:
            raise wording.ELSEWHERE(name=piece.name, zone=zone.label, target=named[0].label)
        return piece, zone

    def _start_count(self, play: Play, claim: Claim) -> None:
        claim.counting = True
        claim.deadline = play.time and play.time + timedelta(seconds=self.settings["capture_seconds"])

    def _complete(self, play: Play, zone: Zone, claim: Claim) -> None:
        reward, funds = self.settings["capture_reward"], self.game.factions[claim.faction]
        self._captures[claim.faction] += 1
        self.take(play, zone, claim.faction, to=claim.claimant)
        balance = self.purse.pay(play, funds, reward, wording.FOR_CAPTURE(zone=zone.label))
        play.tell(wording.REWARDED(reward=reward, balance=balance), to=claim.claimant)

    # Time.

    def fire_timers(self, play: Play) -> None:
        for zone, claim in list(self.claims.items()):
            ticks = play.verb == terms.TICK and not play.actor
            if claim.counting and (claim.deadline <= play.time if claim.deadline and play.time else ticks):
                self._complete(play, zone, self.claims.pop(zone))
        night = play.time and (play.time - self.settings["night_ends"]).date()
        if night and (self._night is None or night > self._night):
            if self._night and self._has_news():
                play.emit(NightClosed(self._night))
            self._night = night

    def next_timer(self, now: datetime) -> datetime | None:
        timers = [claim.deadline for claim in self.claims.values() if claim.deadline]
        if self._night and self._has_news():
            timers.append(datetime.fromordinal(self._night.toordinal() + 1) + self.settings["night_ends"])
        return min(timers, default=None)

    def regroup(self) -> None:
        super().regroup()
        for zone in [zone for zone, claim in self.claims.items() if claim.claimant in self.game.absent]:
            del self.claims[zone]

    def after_row(self, play: Play) -> None:
        """Whatever the row was, each claim lapses, stops or starts again, as its square now stands."""
        for zone, claim in list(self.claims.items()):
            piece, told = claim.claimant, {"name": claim.claimant.name, "zone": zone.label}
            stands = piece.standing and piece.zone == zone.name and piece.faction == claim.faction
            if self.game.finished or not stands or zone.owner == claim.faction or zone.kind == tables.NEUTRAL:
                del self.claims[zone]
                play.tell(wording.LAPSES(**told), to=piece)
            elif self.squares.enemies_beside(piece):
                if claim.counting:
                    claim.counting, claim.deadline = False, None
                    play.notify(wording.COUNT_STOPS(**told))
            elif not claim.counting:
                self._start_count(play, claim)
                play.notify(wording.COUNT_RESTARTS(**told, progress=claim.progress))

    def _has_news(self) -> bool:
        """Whether there is anything to announce. If not, the last announcement stays."""
        return self.game.finished or self.game.true_standings() != self.chronicle.latest

    # What the results show.

    def chronicle_now(self) -> Chronicle:
        """The chronicle of the night so far, since in chess nothing ends a night but the next one."""
        chronicle = copy(self.chronicle)
        if self._has_news():
            chronicle.close(self.game.true_standings(), self._night)
        return chronicle

    def of_zone(self, zone: Zone) -> Description:
        claim, hidden = self.claims.get(zone), zone.details[terms.AMOUNT] or None
        return {tables.CLAIM: claim and claim.faction, terms.DEADLINE: claim and claim.deadline, tables.HIDDEN: hidden}

    def of_faction(self, faction: Faction) -> Description:
        held = [zone.name for zone in self.held(faction.name)]
        return {tables.HELD: held, tables.CAPTURES: self._captures[faction.name]}

    def marks(self, zone: Zone) -> list[object]:
        claim, hidden = self.claims.get(zone), zone.details[terms.AMOUNT]
        claimed = claim and wording.CLAIM_MARK(faction=claim.faction, progress=claim.progress)
        return [mark for mark in (claimed, hidden and wording.HIDDEN_MARK(money=hidden)) if mark]


def _is_detailed(play: Play) -> bool:
    """Whether an investigation is a detailed one. In `[investigate/detailed]`, the word arrives as the target."""
    if play.value:
        return bool(read_value(_MANNER, play.value))
    return spells(play.target, tables.DETAILED)
