"""The organisers' commands that format 2 didn't know: `enrol`, `retire`, and the further reach of `adjust`."""

import re

from jeongsan.engine.play import adjust
from jeongsan.engine.play.adjust_tables import editable_rows
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.reading import unused
from jeongsan.engine.reading.message import ActionReader, bracketed
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.tables.upgrade.additions import VERBS, Additions
from jeongsan.wording import spelling_index, squash


class SecondFormatCommands:
    """Reads a row's command as format 2 did."""

    def __init__(self, game: Game) -> None:
        self._added = added = Additions(game.system.key, 2)
        later = [verb for verb in game.system.verbs if verb.organiser and added.has(VERBS, verb.key)]
        self._game, self._reader = game, ActionReader(game, without=later)
        self._later = spelling_index(verb.key for verb in later)
        self._mentions_one = re.compile("|".join(map(re.escape, self._later))).search

    def refusal(self, row: Row) -> Refusal | None:
        """What format 2 refused the row with, if it uses something that was added since."""
        is_later = self._mentions_one(squash(row.action))
        may_buy = any(squash(spelling) in squash(row.action) for spelling in terms.BUY.spellings)
        if row.fault or (row.actor and not (is_later or may_buy)):
            return None
        play = Play(row, self._game.settings, {})
        try:
            self._reader.read(play)
        except Refusal as unreadable:
            return unreadable if is_later else None
        if play.verb == terms.BUY:
            return self._refusal_to_buy(play)
        return self._refusal_to_adjust(play) if play.verb == terms.ADJUST and not row.actor else None

    def _refusal_to_buy(self, play: Play) -> Refusal | None:
        """The refusal of a purchase with a value. There were no quantities, and only `chess` took a payment."""
        try:
            if self._game.system.key != "chess":
                unused.no_value(self._game, play)
        except Refusal as refusal:
            return refusal
        return None

    def _refusal_to_adjust(self, play: Play) -> Refusal | None:
        game = self._game
        try:
            requests = adjust.requests_in(game, play)
        except Refusal:
            return None
        for request in requests:
            try:
                meaning, field, _ = adjust.reach(game, request.target, request.name)
            except Refusal as unknown:
                is_counted = adjust.counted_thing(game, request.name) or adjust.faction_counter(game, request.name)
                return unknown if is_counted or editable_rows(game, request.target) else None
            if self._added.has(meaning.table, field.key):
                return adjust.UNKNOWN_FIELD(name=request.name, hint=None)
        return None

    def as_prose(self, message: str) -> str:
        """The message without the brackets round a later verb, which made no command of it: `[합류] [공격/Bo]`."""
        if not self._mentions_one(squash(message)):
            return message
        for group in reversed(bracketed(message)):
            if squash(group[1]) in self._later and self._reader.verb_in(group[1]) is None:
                message = message[: group.start()] + group[1] + message[group.end() :]
        return message
