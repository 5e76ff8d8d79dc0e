"""The Hatter's shop: its items, and the ways of paying for one."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import read_value
from jeongsan.engine.play.skills import Item
from jeongsan.engine.play.state import Description
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import Setup
from jeongsan.parts.purse import FactionPurse
from jeongsan.parts.shop import SHOP, Shop
from jeongsan.systems.chess import tables, wording
from jeongsan.systems.chess.pieces import Piece
from jeongsan.wording import Term, Text, fold, squash

TEA = Term("Darjeeling tea", "다즐링티", "모자장수의 다즐링티")
MACARON = Term("Macaron", "마카롱", "모자장수의 마카롱")
# As rows of the items table: effect, amount, and then the prices.
_USUAL = {TEA: ("heal", "10", "500", "2", "2", "10", "10"), MACARON: ("heal", "20", "1000", "4", "4", "20", "20")}

_PRICES = Text("{prices} (any one)", "{prices} 중 하나", key="chess.shop.prices")
_HOW_TO_BUY = Text(
    "Buy with [buy/item/payment], or several with [buy/item 3/payment].",
    "[구매/아이템/지불 방법]으로 사고, 여러 개는 [구매/아이템 3개/지불 방법]처럼 적습니다.",
    key="chess.shop.how_to_buy",
)
_WORD_AND_NUMBER = re.compile(r"([^\s\d:]*(?: 시간)?)[\s:]*(.*)", re.DOTALL)
_WAYS = {squash(spelling): price for price in tables.PRICES for spelling in price.key.spellings}
_BY_UNIT = {unit: price for price in tables.PRICES for unit in tables.UNITS[price.key]}
_SHORTEST_PASTED_TEXT = 40  # anything shorter is likelier to be a mistyped count


class Shillings(FactionPurse):
    money, currency = tables.MONEY, wording.SHILLINGS


class HattersShop(Shop):
    def __init__(self, game: Game[Piece, Battle]) -> None:
        super().__init__(game)
        self.wares = items_of(game.setup)
        spellings = by_spelling(self.wares)
        self.names = Names(SHOP, spellings.items())
        game.items = {name: Item({**item.details, terms.NAME: name}) for name, item in spellings.items()}
        for name, item in spellings.items():
            game.items[name].is_alias = name != item.name

    def how_to_buy(self) -> Text:
        return _HOW_TO_BUY

    def quantity_in_value(self, play: Play) -> int | None:
        """The value is the payment here, so a quantity follows the item's name: `Macaron 3`."""
        return None

    def price_of(self, item: Item) -> Text | None:
        prices = _accepted(item)
        return _PRICES(prices=prices) if prices else None

    def charge(self, play: Play, buyer: Any, item: Item, count: int) -> None:
        way, price = payment_for(item, play.value, count)
        play.tell(wording.PAID_WITH(price=wording.PRICES[way](price=price)), payment=way, price=price)
        if way == tables.MONEY:
            self.charge_money(play, buyer, item, price)
        elif way == tables.TIME:
            buyer.minutes += price
            play.tell(wording.MINUTES(minutes=buyer.minutes))

    def of_character(self, character: Any) -> Description:
        return {tables.MINUTES: character.minutes}


def items_of(campaign: Setup) -> list[Item]:
    """The campaign's items or, if it lists none, the usual two."""
    return [Item(table_row) for table_row in campaign.items] or [_usual(name) for name in _USUAL]


def _usual(name: Term) -> Item:
    cells = zip(tables.ITEMS[1:], _USUAL[name], strict=True)
    return Item({terms.NAME: name, **{field.key: field.read(cell) for field, cell in cells}})


def by_spelling(items: Sequence[Item]) -> dict[str, Item]:
    """The items by each of their names. The usual two answer to both languages, even when a table lists them in one."""
    named = {item.name: item for item in items}
    for usual in _USUAL:
        listed = [item for item in items if fold(item.name) in map(fold, usual.spellings)]
        if len(listed) == 1:
            named |= {each: listed[0] for each in usual.spellings if fold(each) != fold(listed[0].name)}
    return named


class Payment(NamedTuple):
    way: Term
    price: int


def _accepted(item: Item, count: int = 1) -> list[Text]:
    prices = {way.key: item.details[way.key] for way in tables.PRICES}
    return [wording.PRICES[way](price=price * count) for way, price in prices.items() if price is not None]


def payment_for(item: Item, value: str, count: int = 1) -> Payment:
    """The way of paying that a `buy` row's value names, and the price. The row is refused if it isn't enough."""
    prices: Mapping[str, Any] = item.details
    shown = {"item": item.name, "prices": _accepted(item, count) or wording.NOWHERE}
    way, amount = _way_and_amount(value)
    if way is None or (not amount and way.key not in (tables.TIME, tables.MONEY)):
        raise wording.NOT_A_PAYMENT(**shown)
    price = prices[way.key]
    if price is None:
        raise wording.NO_PRICE(way=way.key, **shown)
    price *= count
    pasted = way.key == tables.TEXT and len(amount) >= _SHORTEST_PASTED_TEXT
    offered = len(amount) if pasted else read_value(way.kind, amount) if amount else price
    if offered < price:
        raise wording.TOO_LITTLE(offered=wording.PRICES[way.key](price=offered), **shown)
    return Payment(way.key, price)


def _way_and_amount(value: str) -> tuple[Field | None, str]:
    """Read a payment: `text 620`, or a number whose unit tells the way, such as `620자`."""
    found = _WORD_AND_NUMBER.fullmatch(value)
    assert found
    word, amount = found.groups()
    if word:
        return _WAYS.get(squash(word)), amount
    return _BY_UNIT.get(amount.lstrip("0123456789, ").lower()), amount
