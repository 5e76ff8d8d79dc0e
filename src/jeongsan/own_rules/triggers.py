"""Rows that fire by themselves, on an event or at a time; and the counting down of conditions."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.play import events
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.clock import stamp
from jeongsan.own_rules import words
from jeongsan.own_rules.clock import Expiring
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.rule import Moment, OwnRule

_DAY = timedelta(days=1)
_ALSO_FOR_THE_FALLEN = (words.FALL, words.BATTLE_END, words.VICTORY, words.DEFEAT, words.ENDS)

TOO_MANY_TIMERS = Reason(
    "too_many_triggers",
    "Over {limit} timers would fire before this row. Check its date, or add a tick in between.",
    "이 행 앞에서 타이머가 {limit}번 넘게 발동하게 됩니다. 날짜를 확인하거나 사이에 '시간' 행을 넣어 주세요.",
    key="effects.triggers.too_many_timers",
)
TOO_LONG = Reason(
    "bad_time",
    "This row is over {days} days after the one above. Check its date.",
    "이 행은 위 행보다 {days}일 넘게 뒤입니다. 날짜를 확인해 주세요.",
    key="effects.triggers.too_long",
)


class Firing(NamedTuple):
    """What a moment is about: whom it comes for, and what its event gives their rules."""

    owners: Sequence[Character]
    battle: Battle | None = None
    other: Character | None = None
    amount: int = 0
    zone: Zone | None = None


Watcher = Callable[[Play, str, Firing], None]  # given the moment's word


class Triggers(Part):
    """Fires triggers in the order of the table. None is set off again, for the same owner, by its own effects."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.own_rules, self.conditions = game.part(OwnRules), game.part(OwnConditions)
        self._waiting: dict[Moment, list[OwnRule]] = {}
        for rule in self.own_rules.script.rules.values():
            for moment in dict.fromkeys(rule.when):
                self._waiting.setdefault(moment, []).append(rule)
        self._times = sorted(moment.detail for moment in self._waiting if isinstance(moment.detail, timedelta))
        self._watchers: dict[Moment, list[Watcher]] = {}
        self._now: datetime | None = None  # up to which the clock has run
        self._last_hit: dict[Character, Character | None] = {}

    def watch(self, moment: Moment, watcher: Watcher) -> None:
        """Have a later part called at a moment, after the skills and items that wait for it."""
        self._watchers.setdefault(moment, []).append(watcher)
        self._waiting.setdefault(moment, [])
        if isinstance(moment.detail, timedelta) and moment.detail not in self._times:
            self._times = sorted([*self._times, moment.detail])

    def fire(
        self,
        play: Play,
        moment: Moment | str,
        owners: Iterable[Character],
        battle: Battle | None = None,
        other: Character | None = None,
        amount: int = 0,
        zone: Zone | None = None,
    ) -> None:
        if not self._waiting:
            return
        moment = moment if isinstance(moment, Moment) else Moment(moment)
        if moment not in self._waiting:
            return
        game, cascade, owners = self.game, self.own_rules.cascade, list(owners)
        for rule in self._waiting[moment]:
            skill, fallen_too = game.skills.get(rule.name), moment.what in _ALSO_FOR_THE_FALLEN
            for owner in owners:
                able = owner.standing or fallen_too or (rule.aim and rule.aim.fallen)
                names = *game.owner_names(owner), owner.home_faction
                has = skill.belongs_to(*names) if skill else self._carries(owner, rule)
                may_fire = (rule, owner) not in cascade.firing and rule.name not in play.runaways
                if able and has and may_fire and not game.finished:
                    use = self.own_rules.new_use(play, rule, owner, battle or game.battle_of(owner))
                    use.given, use.zone = {words.DAMAGE: amount}, zone or use.zone
                    self.own_rules.note_secrets(play, use, [other])
                    with self.own_rules.firing(play, use):
                        self.own_rules.fire(play, use, other)
        for watcher in self._watchers.get(moment, ()):
            present = [each for each in owners if each.standing or moment.what in _ALSO_FOR_THE_FALLEN]
            watcher(play, moment.what, Firing(present, battle, other, amount, zone))

    def _carries(self, owner: Character, item: OwnRule) -> bool:
        inventory = self.own_rules.quantities.inventory
        return bool(inventory and inventory.of(owner).get(item.name))

    def _fighters(self, battle: Battle | None) -> list[Character]:
        names = battle.witnesses if battle and self._waiting else ()
        return [each for each in self.game.called(names) if self.game.battle_of(each) is battle]

    def _others_in_battle(self, character: Character, allies: bool) -> list[Character]:
        others = self._fighters(self.game.battle_of(character))
        return [each for each in others if each is not character and (each.faction == character.faction) == allies]

    # Battles, rounds and turns.

    @on(events.BattleOpened)
    def battle_opened(self, play: Play, event: events.BattleOpened) -> None:
        self.fire(play, words.BATTLE_START, event.fighters, event.battle)

    @on(events.BattleEnded)
    def battle_ended(self, play: Play, event: events.BattleEnded) -> None:
        """Those who fell or fled take part, unless they are in another battle by now."""
        if not self._waiting:
            return
        game, battle = self.game, event.battle
        entrants = [each for each in game.called(battle.entrants) if each not in game.fighting]
        if event.winner:
            self.fire(play, words.VICTORY, [each for each in entrants if each.faction == event.winner], battle)
            self.fire(play, words.DEFEAT, [each for each in entrants if each.faction != event.winner], battle)
        self.fire(play, words.BATTLE_END, entrants, battle)

    @on(events.RoundBegan)
    def round_began(self, play: Play, event: events.RoundBegan) -> None:
        self.fire(play, words.ROUND_START, self._fighters(event.battle), event.battle)

    @on(events.RoundEnded)
    def round_ended(self, play: Play, event: events.RoundEnded) -> None:
        fighters = self.game.called(event.battle.witnesses) if self.conditions.defined else []
        running = {each: self.conditions.running(each, words.ROUNDS) for each in fighters}
        self.fire(play, words.ROUND_END, self._fighters(event.battle), event.battle)
        for fighter, conditions in running.items():
            if conditions:
                self.conditions.count_down(play, fighter, conditions)

    @on(events.TurnBegan)
    def turn_began(self, play: Play, event: events.TurnBegan) -> None:
        self.conditions.begin_turn(event.fighters)
        self.fire(play, words.TURN_START, event.fighters, event.battle)

    @on(events.TurnEnded)
    def turn_ended(self, play: Play, event: events.TurnEnded) -> None:
        self.fire(play, words.TURN_END, event.fighters, event.battle)
        self.conditions.end_turn(play, event.fighters)

    @on(events.TimedOut)
    def timed_out(self, play: Play, event: events.TimedOut) -> None:
        self.fire(play, words.TIMEOUT, event.fighters, event.battle)

    # What happens to a character.

    @on(events.Damaged)
    def damaged(self, play: Play, event: events.Damaged) -> None:
        hurt, amount, dealer = event.character, event.amount, next(iter(event.by), None)
        running = [(hurt, self.conditions.running(hurt, words.HITS))] if dealer else []
        running += [(each, self.conditions.running(each, words.ATTACKS)) for each in event.by]
        if self._waiting:
            self._last_hit[hurt] = dealer
            self.fire(play, words.HIT, event.by, other=hurt, amount=amount)
            self.fire(play, words.ATTACKED, [hurt] if dealer else [], other=dealer, amount=amount)
            self.fire(play, words.HURT, [hurt] if amount else [], other=dealer, amount=amount)
            self.fire(
                play, words.ALLY_HURT, self._others_in_battle(hurt, True) if amount else [], other=hurt, amount=amount
            )
        for character, conditions in running:
            if conditions:
                self.conditions.count_down(play, character, conditions)

    @on(events.Healed)
    def healed(self, play: Play, event: events.Healed) -> None:
        self.fire(play, words.HEALED, [event.character], amount=event.amount)

    @on(events.Fell)
    def fell(self, play: Play, event: events.Fell) -> None:
        """Fire the fallen's own triggers and then, unless those have raised them, the killer's and the others'."""
        fallen, was_standing = event.character, event.character.standing
        killer = self._last_hit.pop(fallen, None) if self._waiting else None
        self.fire(play, words.FALL, [fallen], other=killer)
        if was_standing or not fallen.standing:
            self.fire(play, words.KILL, [killer] if killer else [], other=fallen)
            self.fire(play, words.ALLY_FALLS, self._others_in_battle(fallen, True), other=fallen)
            self.fire(play, words.ENEMY_FALLS, self._others_in_battle(fallen, False), other=fallen)

    @on(events.Moved)
    def moved(self, play: Play, event: events.Moved) -> None:
        if event.zone:
            self.fire(play, words.MOVE, [event.character], zone=event.zone)
            self.fire(play, words.ENEMY_MOVES, self._others_in_battle(event.character, False), other=event.character)

    @on(events.ZoneTaken)
    def zone_taken(self, play: Play, event: events.ZoneTaken) -> None:
        self.fire(play, words.ZONE_TAKEN, self.game.members(event.faction), zone=event.zone)

    @on(events.ConditionEnded)
    def condition_ended(self, play: Play, event: events.ConditionEnded) -> None:
        self.fire(play, Moment(words.ENDS, event.name), [event.character])

    # The clock.

    def fire_timers(self, play: Play) -> None:
        """Fire what is due, oldest first. Each timer's dice depend on its time, and not on the row that follows."""
        now = play.time
        if now is None or (self._now and now <= self._now):
            return
        if self._now is None:
            for clock in self._clocks():
                clock.start_clocks(now)
        elif self._times and now - self._now > limits.DAYS_BETWEEN_ROWS * _DAY:
            raise TOO_LONG(days=limits.DAYS_BETWEEN_ROWS)
        for _ in range(limits.TIMERS_IN_A_ROW):
            moment = self.next_timer(now)
            if moment is None or moment > now or self.game.finished:
                self._now = now
                return
            self._run(play, moment)
        raise TOO_MANY_TIMERS(limit=f"{limits.TIMERS_IN_A_ROW:,}")

    def next_timer(self, now: datetime) -> datetime | None:
        ends = filter(None, (self._next_time_of_day(), *(clock.next_end() for clock in self._clocks())))
        first = min(ends, default=None)
        return max(first, self._now) if first and self._now else first  # an adjustment may have shortened a limit

    def _clocks(self) -> list[Expiring]:
        return [part for part in self.game.hooks if isinstance(part, Expiring)]

    def _next_time_of_day(self) -> datetime | None:
        if not (self._now and self._times):
            return None
        midnight = datetime.combine(self._now.date(), time())
        return next((midnight + t for t in self._times if midnight + t > self._now), midnight + _DAY + self._times[0])

    def _run(self, play: Play, moment: datetime) -> None:
        then, is_time_of_day = play.aside(stamp(moment)), moment == self._next_time_of_day()
        then.time = self._now = moment
        if is_time_of_day:
            everyone: Sequence[Character] = list(self.game.characters.values())
            self.fire(then, Moment(words.MIDNIGHT, moment - datetime.combine(moment.date(), time())), everyone)
        for clock in self._clocks():
            clock.end_by(then, moment)
        self.own_rules.settle(then)
