"""A battle that has lasted its minutes or its rounds is won by the faction that is ahead."""

from datetime import datetime, timedelta

from jeongsan.engine.play.events import BattleOpened, RoundEnded
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules.clock import Expiring
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.battle import CustomBattle
from jeongsan.systems.custom.game import Custom
from jeongsan.wording import Text

_LIMIT = Text(
    "The battle has reached its limit, and is decided by {measure}: {totals}.",
    "전투가 제한에 이르러 {measure:으로/로} 판정합니다: {totals}.",
    key="custom.battle_limits.limit",
)
_TOTAL = Text("{faction} {total}", "{faction} {total}", key="custom.battle_limits.total")


class BattleLimits(Part, Expiring):
    """List it after `Triggers`, so that the last round's own triggers count."""

    game: Custom

    @on(BattleOpened)
    def note_start(self, play: Play, event: BattleOpened) -> None:
        assert isinstance(event.battle, CustomBattle)
        event.battle.began = play.time

    @on(RoundEnded)
    def count_rounds(self, play: Play, event: RoundEnded) -> None:
        assert isinstance(event.battle, CustomBattle)
        if (most := self.settings[words.BATTLE_ROUNDS]) and event.battle.rounds >= most:
            self._decide(play, event.battle)

    def start_clocks(self, now: datetime) -> None:
        for battle in self.game.battles:
            battle.began = battle.began or now

    def next_end(self) -> datetime | None:
        if not self.settings[words.BATTLE_MINUTES]:
            return None
        return min(filter(None, map(self._end_of, self.game.battles)), default=None)

    def end_by(self, play: Play, now: datetime) -> None:
        for battle in self.game.battles:
            if (end := self._end_of(battle)) and end <= now:
                self._decide(play, battle)
                battle.must_carry_on = True

    def _end_of(self, battle: CustomBattle) -> datetime | None:
        minutes = self.settings[words.BATTLE_MINUTES]
        return battle.began + timedelta(minutes=minutes) if minutes and battle.began else None

    def _decide(self, play: Play, battle: CustomBattle) -> None:
        """Only those who are still fighting count. Factions that are level draw."""
        measure, totals = self.settings[words.DECIDED_BY], dict[str, Exact]()
        for fighter in battle.fighters:
            if fighter.hp and not fighter.in_battle.fled:
                worth = measure.exact(self.game.numbers_of(fighter, battle.turn, live=True))
                totals[fighter.faction] = totals.get(fighter.faction, 0) + worth
        if battle.decided or battle not in self.game.battles or len(totals) < 2:
            return
        listed = [
            self.game.discreet(_TOTAL(faction=faction, total=total), battle.side(faction)[0], total=UNKNOWN)
            for faction, total in totals.items()
        ]
        play.tell(_LIMIT(measure=measure.spelt(self.game.language), totals=listed), to=battle)
        battle.winners = tuple(faction for faction, total in totals.items() if total == max(totals.values()))
