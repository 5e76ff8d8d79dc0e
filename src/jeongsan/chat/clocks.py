"""The rows that the bot adds by itself: a `tick` when a timer is due, and an `extend` for a clock that ran unfairly."""

import secrets
from math import inf

from jeongsan.chat.community import Community
from jeongsan.chat.ledger import EVERYONE, LedgerState, NewRow
from jeongsan.chat.outbox import Outbox
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.schema import terms
from jeongsan.parts.deadlines import EXTEND, TURN_MINUTES, Deadlines
from jeongsan.parts.hours import Hours
from jeongsan.session.wall_clock import GRACE, next_tick
from jeongsan.wording import Term


class Clocks:
    def __init__(self, community: Community, state: LedgerState, outbox: Outbox) -> None:
        self._community, self._game, self._state, self._outbox = community, community.game, state, outbox
        has_limit = self._game.find_part(Deadlines)
        self._turn: int = self._game.settings[TURN_MINUTES.key] * 60 if has_limit else 0
        self._has_fired = False

    def safe_until(self, first: float) -> float:
        """The time until which commands from `first` on can be added together, since no clock runs out among them."""
        deadlines = [self._community.seconds(each.deadline) for each in self._game.battles if each.deadline]
        return min(each for each in [*deadlines, first + self._turn] if each > first) if self._turn else inf

    def before_command(self, time: float) -> list[NewRow]:
        """The extensions that must come before a command, which would otherwise fire an unfair timer itself."""
        return [
            self._extend(each, time) for each in self._unfair(time) if self._community.seconds(each.deadline) <= time
        ]

    def is_first_after_a_timer(self, time: float) -> bool:
        """Whether a command would fire a timer that neither a tick nor an earlier command has."""
        due = next_tick(self._community.result)
        if self._has_fired or not due or due > self._community.local(time):
            return False
        self._has_fired = True
        return True

    def when_caught_up(self, now: float) -> list[NewRow]:
        """The rows to add once all that arrived by `now` has been played. No clock runs while a prompt is unsent."""
        if self._outbox.is_prompting():
            return []
        if unfair := self._unfair(now):
            return [self._extend(each, max([now, *self._state.delayed.values()])) for each in unfair]
        due = next_tick(self._community.result)
        if not due or due > self._community.local(now - GRACE) or str(due) == self._state.ticked:
            return []
        self._state.ticked = str(due)  # a tick that is refused is not tried for ever
        return [own_row(terms.TICK, now - GRACE, self._community)]

    def _unfair(self, time: float) -> list[Battle]:
        """The battles whose clocks started before those who are due could know, or could answer."""
        hours = self._game.find_part(Hours)
        if not self._turn or self._game.finished or (hours and not hours.running_at(self._community.local(time))):
            return []
        return [battle for battle in self._game.battles if battle.deadline and self._is_unfair(battle)]

    def _is_unfair(self, battle: Battle) -> bool:
        due = self._community.accounts_of_fighters(battle.due())
        began = self._community.seconds(battle.deadline) - self._turn
        delayed = max(self._state.delayed.get(account, -inf) for account in [EVERYONE, *due])
        return int(max(delayed, began)) > began or self._outbox.is_prompting(due)

    def _extend(self, battle: Battle, time: float) -> NewRow:
        return own_row(EXTEND.key, time, self._community, battle.names()[0])


def own_row(verb: Term, time: float, community: Community, target: str = "") -> NewRow:
    return NewRow(f"{verb}-{secrets.token_hex(5)}", community.stamp(time), verb.say(community.language), target=target)
