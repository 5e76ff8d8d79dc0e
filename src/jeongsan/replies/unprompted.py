"""Replies that nobody asks for: those that come on a trigger's moment, or at a date and time."""

from datetime import datetime
from functools import partial

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.telling.audience import PUBLIC, Hearers
from jeongsan.own_rules import words
from jeongsan.own_rules.clock import Expiring
from jeongsan.own_rules.triggers import Firing, Triggers
from jeongsan.own_rules.use import Use
from jeongsan.replies.columns import TEXT
from jeongsan.replies.index import Reply, ReplyGroup
from jeongsan.replies.part import Replies


class UnpromptedReplies(Part, Expiring):
    """A reply that is the same for everyone is drawn and told once. One that is personal is each character's own."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.replies = game.part(Replies)
        self.own_rules = self.replies.own_rules
        self._dated: dict[datetime, list[ReplyGroup]] = {}
        self._began: datetime | None = None  # the log's first time
        self._posted: dict[datetime, bool] = {}  # a dict, because the journal copies a whole set to note one addition
        self._under_way: tuple[ReplyGroup, ...] = ()  # none is set off again by what it itself does
        for (occasion, _), group in self.replies.index.unprompted.items():
            if isinstance(occasion, datetime):
                self._dated.setdefault(occasion, []).append(group)
            else:
                game.part(Triggers).watch(self.replies.reader.moment(occasion), partial(self._on_moment, group))

    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return Replies.is_wanted(setup)

    # Dates. One that has already passed when its row is added comes late, but never twice.

    def start_clocks(self, now: datetime) -> None:
        self._began = now

    def next_end(self) -> datetime | None:
        date = self._next_date()
        return max(date, self._began) if date and self._began else date

    def end_by(self, play: Play, now: datetime) -> None:
        while (date := self._next_date()) and date <= now and not self.game.finished:
            self._posted[date] = True
            everyone = [each for each in self.game.characters.values() if each.standing]
            then = play.aside(f"{stamp(date)} {terms.REPLIES}")  # its dice don't depend on how late it comes
            for group in self._dated[date]:
                self._give(then, group, Firing(everyone), is_for_all=True)

    def _next_date(self) -> datetime | None:
        return min((date for date in self._dated if date not in self._posted), default=None)

    # Triggers.

    def _on_moment(self, group: ReplyGroup, play: Play, moment: str, firing: Firing) -> None:
        if group not in self._under_way and not self.game.finished:
            self._under_way += (group,)
            self._give(play, group, firing, is_for_all=moment == words.MIDNIGHT)
            self._under_way = self._under_way[:-1]

    # Both.

    def _give(self, play: Play, group: ReplyGroup, firing: Firing, is_for_all: bool) -> None:
        """Give a group's reply at its moment. One that comes by the clock `is_for_all` runners, and for no NPC."""
        owners = [each for each in firing.owners if not (is_for_all and each.name in self.game.npcs)]
        if not (owners or is_for_all) or not group.replies or group.replies[0].command in play.runaways:
            return
        if any(map(self._is_personal, group.replies)):
            for owner in owners:
                self._give_to(play, group, firing, owner, owner if is_for_all else self._battle(firing, owner) or owner)
            return
        reply = self.replies.draw(group.whole, play.roll_more)
        to: Hearers = PUBLIC if is_for_all else self._battle(firing, owners[0]) or owners
        if message := self.replies.reader.reply(reply).prose.get(TEXT):
            play.tell(message.text, to=to)
        for owner in owners:
            use = self._new_use(play, firing, owner, reply)
            with self.own_rules.firing(play, use):
                self.replies.take_effect(play, reply, use, firing.other)

    def _give_to(self, play: Play, group: ReplyGroup, firing: Firing, owner: Character, to: Hearers) -> None:
        new_use = partial(self._new_use, play, firing, owner)
        if lottery := self.replies.lottery(group, new_use, firing.other):
            reply = self.replies.draw(lottery, play.roll_more)
            with self.own_rules.firing(play, use := new_use(reply)):
                self.replies.give(play, reply, use, to, firing.other)

    def _is_personal(self, reply: Reply) -> bool:
        return reply.is_conditional or bool(reply.row[words.SUCCESS] or self.replies.reader.reply(reply).fields)

    def _battle(self, firing: Firing, owner: Character) -> Battle | None:
        return firing.battle or self.game.battle_of(owner)

    def _new_use(self, play: Play, firing: Firing, owner: Character, reply: Reply) -> Use:
        use = self.own_rules.new_use(play, self.replies.reader.reply(reply).rule, owner, self._battle(firing, owner))
        use.given, use.zone = {words.DAMAGE: firing.amount}, firing.zone or use.zone
        return use
