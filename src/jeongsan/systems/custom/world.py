"""The engine's clock, map and conquest, fitted to a custom game."""

from collections.abc import Iterator

from jeongsan import limits
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import BattleEnded, Moved
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.telling.audience import PUBLIC
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.own_rules.triggers import Triggers
from jeongsan.parts.deadlines import Deadlines
from jeongsan.parts.hours import Hours
from jeongsan.parts.inventory import PRICE
from jeongsan.parts.movement import ZONE_CAPACITY, Movement, check_crowding
from jeongsan.parts.territory import Territory
from jeongsan.parts.zone_sales import ZONE_PRICE, ZoneSales, is_bought
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.wording import Text

_WORTH = Field(words.WORTH, Number(-limits.NUMBER), Text("Its points to its owner.", "점령한 진영이 얻는 점수."), "1")
_PRICE = Field(PRICE.key, Number(), Text("Blank is the usual price.", "비우면 설정의 구역 가격."), optional=True)


class BattleHours(Hours):
    """Battle hours that the first row after their end closes, in order with the triggers that wait for a time."""

    def fire_timers(self, play: Play) -> None:
        triggers = self.game.part(Triggers)
        if play.time and self.hours_over_by(play.time):
            then = play.aside(stamp(end := self.next_timer(play.time)))
            then.time = end
            triggers.fire_timers(then)
            if self.opened:
                self.close(then)
        triggers.fire_timers(play)
        super().fire_timers(play)


class TurnLimit(Deadlines):
    def _run_out(self, play: Play, battle: Battle) -> None:
        """A trigger that waits for an earlier time comes first, and may end the battle."""
        if battle.deadline and self._is_up(battle, play.time):
            then = play.aside(stamp(battle.deadline))
            then.time = battle.deadline
            self.game.part(Triggers).fire_timers(then)
        if battle in self.game.battles:
            super()._run_out(play, battle)


class Travel(Movement):
    @classmethod
    def check(cls, setup: Setup) -> Iterator[Problem]:
        return check_crowding(setup.roster, setup.settings[ZONE_CAPACITY.key])

    def mover(self, play: Play) -> Character:
        mover = super().mover(play)
        self.game.part(OwnConditions).check_can_act(mover)
        return mover

    def is_peaceful(self, zone: Zone) -> bool:
        return not self.settings[words.MEETINGS]

    def put(self, play: Play, subject: Character, key: str, value: str | None) -> None:
        """Set a character's zone. In a battle it is only a step on the field, so nobody is met."""
        if subject in self.game.fighting:
            self.occupancy.place(play, subject, self.game.board[value] if value else None)
        else:
            super().put(play, subject, key, value)

    def is_in_the_open(self, character: Character) -> bool:
        return bool(self.settings[words.POSITIONS] == words.OPEN)

    @on(Moved)
    def tell_everyone(self, play: Play, event: Moved) -> None:
        if event.zone and self.settings[words.POSITIONS] == words.OPEN and event.character not in self.game.fighting:
            play.tell(wording.IS_ON(name=event.character.name, zone=event.zone.label), to=PUBLIC)


class Conquest(Territory):
    """Zones with a worth. Where positions are hidden and there are hours, the public learns of them at each close."""

    columns = {**Territory.columns, terms.MAP: (*Territory.columns[terms.MAP], _WORTH)}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.secret_until_announced = self.settings[words.POSITIONS] == words.HIDDEN and bool(game.find_part(Hours))

    def worth(self, faction: str) -> int:
        return sum(zone.details[words.WORTH] for zone in self.held(faction))

    @on(BattleEnded)
    def go_to_the_winner(self, play: Play, event: BattleEnded) -> None:
        place = event.battle.place()
        by_battle = self.settings[words.CONQUEST] == terms.BATTLE
        if place and event.winner and by_battle and not is_bought(self.game.board[place]):
            self.take(play, self.game.board[place], event.winner, to=event.battle)


class Sales(ZoneSales):
    columns = {terms.MAP: (*ZoneSales.columns[terms.MAP], _PRICE)}

    def price_of(self, zone: Zone) -> int:
        own = zone.details[_PRICE.key]
        return int(self.settings[ZONE_PRICE.key] or 0 if own is None else own)

    def is_for_sale(self, zone: Zone) -> bool:
        """A zone that has a `kind` is sold only if it has a price of its own."""
        return zone.kind is None or zone.details[_PRICE.key] is not None
