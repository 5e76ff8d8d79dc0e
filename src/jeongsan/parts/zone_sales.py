"""Buying a zone, which is then its owner's for good."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import ClassVar

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import ZoneTaken
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Flag
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.parts.purse import Purse
from jeongsan.parts.territory import Territory
from jeongsan.wording import Term, Text

ZONE_PRICE = fields.number(Term("zone_price", "구역_가격"), 0, "assumed", "The price of a zone.", "구역 하나의 가격.")
BUYS_PER_DAY = fields.number(
    Term("buys_per_day", "하루_구매_횟수"),
    1,
    "ruling",
    "Zones that a faction may buy in a calendar day.",
    "한 진영이 하루에 살 수 있는 구역 수.",
)
BOUGHT = Field(
    Term("bought", "구매됨", "구매"),
    Flag(),
    Text("Its owner has bought it already.", "소유 진영이 이미 구매한 구역."),
    "no",
)
BUY = Verb(
    terms.BUY,
    Text("Buys the target zone for the faction.", "대상 구역을 진영 소유로 구매합니다."),
    aim="zone",
    runner=True,
)

_BUYS = Text(
    "{name} buys zone {zone} for {price}.", "{name:이/가} {zone} 구역을 {price}에 구매했습니다.", key="zone_sales.buys"
)
_FOR_ZONE = Text("Bought zone {zone}", "{zone} 구역 구매", key="zone_sales.for_zone")
_NOT_FOR_SALE = Reason(
    "not_for_sale",
    "Only a normal zone can be bought, and zone {zone} isn't one ({kind}).",
    "{zone} 구역({kind})은 살 수 없습니다. 일반 구역만 구매할 수 있습니다.",
    key="zone_sales.not_for_sale",
)
_ALREADY_BOUGHT = Reason(
    "already_bought",
    "Zone {zone} has been bought already. Choose another.",
    "{zone} 구역은 이미 구매된 구역입니다. 다른 구역을 골라 주세요.",
    key="zone_sales.already_bought",
)
_BATTLE_THERE = Reason(
    "zone_busy",
    "Zone {zone} can't be bought during a battle there. Wait, or choose another.",
    "전투 중인 {zone} 구역은 살 수 없습니다. 전투가 끝난 뒤에 사거나 다른 구역을 골라 주세요.",
    key="zone_sales.battle_there",
)
_BOUGHT_TODAY = Reason(
    "daily_limit",
    "{faction} can buy no more today (limit: {most} a day). Try again after midnight.",
    "{faction:은/는} 오늘 더 구매할 수 없습니다(하루 {most}회). 자정이 지난 뒤에 다시 보내 주세요.",
    key="zone_sales.bought_today",
)
_NOT_BUYABLE = Text(
    "A bought zone must be a normal one, and have an owner.",
    "구매된 구역은 소유 진영이 있는 일반 구역이어야 합니다.",
    key="zone_sales.not_buyable",
)


def is_bought(zone: Zone) -> bool:
    return bool(zone.details.get(BOUGHT.key))


class ZoneSales(Part):
    own_settings = (ZONE_PRICE, BUYS_PER_DAY)
    columns: ClassVar[Mapping[Term, tuple[Field, ...]]] = {terms.MAP: (BOUGHT,)}
    verbs = (BUY,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.purse, self.territory = game.part(Purse), game.part(Territory)
        self._purchases = Counter[tuple[str, date]]()  # by faction and day

    @classmethod
    def check(cls, setup: Setup) -> Iterator[Problem]:
        for zone in setup.map:
            if zone[BOUGHT.key] and not (zone[terms.OWNER] and zone.get(terms.KIND) in (terms.NORMAL, None)):
                yield zone.problem(BOUGHT.key, _NOT_BUYABLE)

    def price_of(self, zone: Zone) -> int:
        return int(self.settings[ZONE_PRICE.key])

    def is_for_sale(self, zone: Zone) -> bool:
        return zone.kind in (terms.NORMAL, None)

    @plays(terms.BUY)
    def buy(self, play: Play) -> None:
        buyer, board, most = self.game.standing_actor(play), self.game.board, self.settings[BUYS_PER_DAY.key]
        zone = board.choose(play.target, [] if play.target else [z.name for z in board if self.is_for_sale(z)])
        if not self.is_for_sale(zone):
            raise _NOT_FOR_SALE(zone=zone.label, kind=zone.kind)
        if play.time:
            self._purchases[buyer.faction, play.time.date()] += 1
            if self._purchases[buyer.faction, play.time.date()] > most:
                raise _BOUGHT_TODAY(faction=buyer.faction, most=most)
        price = self.price_of(zone)
        self.purse.check_funds(self.purse.holder(buyer), price)
        # This comes last, so that nobody can scout the map with a purchase that they couldn't make.
        if self._is_hindered(play, buyer, zone):
            return
        balance = self.purse.pay(play, self.purse.holder(buyer), -price, _FOR_ZONE(zone=zone.label))
        zone.details[BOUGHT.key] = True
        play.tell(_BUYS(name=buyer.name, zone=zone.label, price=self.purse.sum_of(price)), bought=zone.name)
        play.tell(balance)
        if zone.owner != buyer.faction:
            zone.owner = buyer.faction
            play.emit(ZoneTaken(zone, buyer.faction))
        self.territory.check_victory(play)

    def _is_hindered(self, play: Play, buyer: Character, zone: Zone) -> bool:
        """Whether the zone turns out to be bought or fought over. If the row stands, the day's purchase is spent."""
        if is_bought(zone):
            why = _ALREADY_BOUGHT(zone=zone.label)
            is_known = zone.owner == buyer.faction or not self.territory.announced()
        elif battle := self.game.battle_on(zone):
            why = _BATTLE_THERE(zone=zone.label)
            is_known = buyer.faction in battle.sides or self.game.is_on_show(buyer)
        else:
            return False
        self.game.meet_secret(play, why, is_known)
        play.tell(why.text, failed=[why.code])
        return True

    def of_zone(self, zone: Zone) -> Description:
        return {BOUGHT.key: is_bought(zone)}

    def marks(self, zone: Zone) -> list[object]:
        return [BOUGHT.key] if is_bought(zone) else []
