"""The shop: its list, its stock, and buying and selling."""

from collections import Counter
from collections.abc import Iterator, Sequence

from jeongsan import limits
from jeongsan.engine.play import refusal
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.skills import Item, Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.reading.names import Names, named
from jeongsan.engine.schema import fields, terms, waivers
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.schema.verbs import ANY_VALUE, STATUS, TARGET_AND_VALUE, Verb
from jeongsan.parts.inventory import DESCRIPTION, PRICE, Inventory, counted
from jeongsan.parts.purse import Purse
from jeongsan.wording import Term, Text

STOCK = Field(
    Term("stock", "재고"),
    Number(units=("개",)),
    Text("How many the shop has, before any is sold. Blank is unlimited.", "팔리기 전의 전체 수량. 비우면 무제한."),
    optional=True,
)
SELL_PRICE = Field(
    Term("sell_price", "판매가"),
    Number(),
    Text("What the shop pays for one. Blank can't be sold.", "상점에 팔 때 받는 값. 비우면 팔 수 없습니다."),
    optional=True,
)
BUY = Verb(
    terms.BUY,
    Text("Buys what is in target. Value: how many of an item.", "대상 칸에 적은 것을 삽니다. 값: 아이템의 개수."),
    takes=TARGET_AND_VALUE,
    aim="item",
    runner=True,
    runner_values=ANY_VALUE,
    form=Text("item/quantity", "아이템/개수"),
)
SELL = BUY._replace(
    key=terms.SELL, help=Text("Sells the item in target. Value: how many.", "대상 칸의 아이템을 팝니다. 값: 개수.")
)
LIST = STATUS._replace(key=terms.SHOP, help=Text("Lists what the shop sells.", "상점의 판매 목록을 알려 줍니다."))
SHOP = Text("the shop", "상점", key="inventory.shop")

_QUANTITY = Number(1, limits.QUANTITY, units=("개",))
_BUYS = Text(
    "{name} buys {item}, and now has {count}.",
    "{name:이/가} {item:을/를} 구매했습니다(보유 {count}개).",
    key="inventory.buys",
)
_BUYS_SEVERAL = Text(
    "{name} buys {item} ×{quantity}, and now has {count}.",
    "{name:이/가} {item} {quantity}개를 구매했습니다(보유 {count}개).",
    key="shop.buys_several",
)
_SELLS = Text(
    "{name} sells {item} ×{quantity} for {price}, and has {count} left.",
    "{name:이/가} {item} {quantity}개를 {price}에 판매했습니다(보유 {count}개).",
    key="shop.sells",
)
_BOUGHT = Text("{name} bought {item}", "{name}의 {item} 구매", key="inventory.bought")
_SOLD = Text("{name} sold {item}", "{name}의 {item} 판매", key="shop.sold")
_NOT_FOR_SALE = Reason(
    "not_for_sale", "{item} is not for sale.", "{item:은/는} 상점에서 팔지 않습니다.", key="inventory.not_for_sale"
)
_NOT_WANTED = Reason(
    "not_for_sale", "The shop doesn't buy {item}.", "{item:은/는} 상점에 팔 수 없습니다.", key="shop.not_wanted"
)
_SOLD_OUT = Reason("out_of_stock", "{item} is sold out.", "{item:은/는} 품절입니다.", key="shop.sold_out")
_LOW_STOCK = Reason(
    "out_of_stock",
    "The shop has only {left} of {item}, so nothing was bought.",
    "{item}의 재고가 {left}개뿐이라 구매하지 못했습니다.",
    key="shop.low_stock",
)
_TWO_QUANTITIES = Reason(
    "bad_form",
    "Give the quantity once, like [{action}/{item}/3].",
    "개수는 [{action}/{item}/3]처럼 한 번만 적어 주세요.",
    key="shop.two_quantities",
)
_HEADING = Text("The shop has:", "상점 목록", key="shop.heading")
_EMPTY = Text("The shop has nothing for sale.", "지금은 상점에 파는 물건이 없습니다.", key="shop.empty")
_WARE = Text("· {item}: {price}{notes}{description}", "· {item}: {price}{notes}{description}", key="shop.ware")
_NOTES, _DESCRIBED = Text(" ({notes})", " ({notes})"), Text(" — {description}", " — {description}")
_LEFT = Text("{left} left", "재고 {left}개", key="shop.left")
_NONE_LEFT = Text("sold out", "품절", key="shop.none_left")
_SELLS_FOR = Text("sells for {price}", "되팔면 {price}", key="shop.sells_for")
_BUYS_FROM_YOU = Text("It buys from you: {items}", "팔 수 있는 소지품: {items}", key="shop.buys_from_you")
_AT = Text("{item} for {price}", "{item} {price}", key="shop.at")
_HOW_TO_BUY = Text(
    "Buy with [buy/item], or several with [buy/item/3].",
    "[구매/아이템]으로 사고, 여러 개는 [구매/아이템/3]처럼 적습니다.",
    key="shop.how_to_buy",
)
_ENDLESS_PROFIT = Text(
    "This is more than the price, so buying and selling back makes money without end.",
    "가격보다 높아서, 사고 되팔기만 해도 돈이 끝없이 늘어납니다.",
)


class Shop(Part):
    """Sells items. A `buy` whose target is no item is left to an earlier part that plays it, such as `ZoneSales`."""

    columns = {terms.ITEMS: (fields.NAME, STOCK, SELL_PRICE)}
    verbs = (BUY, SELL, LIST)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.inventory, self.purse = game.part(Inventory), game.part(Purse)
        self.inventory.shop = self
        self.wares: Sequence[Item] = list(game.items.values())
        unlisted = {item.name for item in self.wares if item.secret or item.details.get(PRICE.key) is None}
        self.names: Names[Item] = named(SHOP, self.wares, unlisted)  # what it doesn't sell may be loot not yet found
        self._sold = Counter[str]()  # of the items that have a stock, less those that were sold back
        self._buy_otherwise = game.handlers.get(terms.BUY)

    @classmethod
    def cautions(cls, setup: Setup) -> Iterator[Problem]:
        for row in setup.items:
            if row.get(PRICE.key) is not None and (row[SELL_PRICE.key] or 0) > row[PRICE.key]:
                yield row.problem(SELL_PRICE.key, _ENDLESS_PROFIT)

    def offers(self, name: str) -> bool:
        """Whether a runner may be told to buy it."""
        item = self.game.items[name]
        return not item.secret and self.price_of(item) is not None

    def stock_of(self, item: Item) -> int | None:
        """How many are left, or None if there is no limit."""
        stock: int | None = item.details.get(STOCK.key)
        return None if stock is None else max(stock - self._sold[item.name], 0)

    # What a system that charges in another way replaces.

    def price_of(self, item: Item) -> Text | None:
        """As the list shows it. None if it is not for sale."""
        price = item.details[PRICE.key]
        return None if price is None else self.purse.sum_of(price)

    def how_to_buy(self) -> Text:
        return _HOW_TO_BUY

    def quantity_in_value(self, play: Play) -> int | None:
        """The quantity that a `buy` row's value gives, if any."""
        if play.value and play.waives(waivers.NO_SHOP):
            unused.no_value(self.game, play)
        return _quantity(play.value)

    def charge(self, play: Play, buyer: Character, item: Item, count: int) -> None:
        if item.details[PRICE.key] is None:
            raise _NOT_FOR_SALE(item=item.name)
        self.charge_money(play, buyer, item, item.details[PRICE.key] * count)

    def charge_money(self, play: Play, buyer: Character, item: Item, price: int) -> None:
        reason = _BOUGHT(name=buyer.name, item=item.name)
        play.tell(self.purse.pay(play, self.purse.holder(buyer), -price, reason))

    # The rows. A refusal takes all of one back, so no trade is ever made in part.

    @plays(terms.BUY)
    def buy(self, play: Play) -> None:
        if self._buy_otherwise and not self._names_an_item(play):
            unused.no_value(self.game, play)
            self._buy_otherwise(play)
            return
        quantity = self.quantity_in_value(play)
        buyer = self.game.free_actor(play)
        item, quantity = self._order(play, quantity, [each for each in self.wares if not each.secret])
        said = _BUYS if quantity == 1 else _BUYS_SEVERAL
        count = self.inventory.add(buyer, item.name, quantity)
        play.tell(said(name=buyer.name, item=item.name, quantity=quantity, count=count), item=item.name)
        if (left := self.stock_of(item)) is not None and self.price_of(item):
            if left < quantity:
                raise (_LOW_STOCK if left else _SOLD_OUT)(item=item.name, left=left)
            self._sold[item.name] += quantity
        self.charge(play, buyer, item, quantity)

    @plays(terms.SELL)
    def sell(self, play: Play) -> None:
        seller = self.game.free_actor(play)
        if not play.target:  # nothing is sold on a guess
            raise refusal.NO_TARGET()
        item, quantity = self._order(play, _quantity(play.value), ())
        if (price := item.details.get(SELL_PRICE.key)) is None:
            raise _NOT_WANTED(item=item.name)
        count, paid = self.inventory.hand_over(seller, item.name, quantity), price * quantity
        self._sold[item.name] = max(self._sold[item.name] - quantity, 0)
        said = _SELLS(name=seller.name, item=item.name, quantity=quantity, price=self.purse.sum_of(paid), count=count)
        play.tell(said, item=item.name)
        play.tell(self.purse.pay(play, self.purse.holder(seller), paid, _SOLD(name=seller.name, item=item.name)))

    @plays(terms.SHOP)
    def show(self, play: Play) -> None:
        """List the wares. An item that the shop only buys may be loot not yet found, so only its holders see it."""
        visitor = self.game.characters_named(play.actor)[0]
        on_sale = [item for item in self.wares if not item.secret and self.price_of(item)]
        play.tell(_HEADING if on_sale else _EMPTY)
        for item in on_sale:
            play.tell(self._listed(item))
        carried = [item for item in self.wares if self.inventory.of(visitor).get(item.name) and item not in on_sale]
        if wanted := [_AT(item=item.name, price=paid) for item in carried if (paid := self._paid_for(item))]:
            play.tell(_BUYS_FROM_YOU(items=wanted))
        play.tell(self.purse.balance(self.purse.holder(visitor)))
        if on_sale:
            play.tell(self.how_to_buy())

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        if not isinstance(action, Verb) or action.key not in (terms.BUY, terms.SELL):
            return None
        zones = self.game.board.zones if self._buy_otherwise and action.key == terms.BUY else ()
        return [*zones, *(item.name for item in self.wares)]

    def _names_an_item(self, play: Play) -> bool:
        if self.names.matches(play.target):
            return True
        return self._has_a_count(play) and not self.game.board.matches(play.target)

    def _has_a_count(self, play: Play) -> bool:
        """Whether the target is an item with a quantity after it: `Potion 3`."""
        try:
            counted(self.names, play.target)
        except refusal.Refusal:
            return False
        return not self.names.matches(play.target) and not play.waives(waivers.NO_SHOP)

    def _order(self, play: Play, quantity: int | None, usual: Sequence[Item]) -> tuple[Item, int]:
        """The row's item and quantity. A blank target is the only one of the `usual` items."""
        if not self._has_a_count(play):
            return self.names.choose(play.target, self.wares if play.target else usual), quantity or 1
        item, count = counted(self.names, play.target)
        if quantity:
            raise _TWO_QUANTITIES(action=terms.SELL if play.verb == terms.SELL else terms.BUY, item=item.name)
        return item, _quantity(str(count)) or 1

    def _paid_for(self, item: Item) -> Text | None:
        price = item.details.get(SELL_PRICE.key)
        return None if price is None else self.purse.sum_of(price)

    def _listed(self, item: Item) -> Text:
        notes, description = [], item.details.get(DESCRIPTION.key)
        if (left := self.stock_of(item)) is not None:
            notes.append(_LEFT(left=left) if left else _NONE_LEFT)
        if paid := self._paid_for(item):
            notes.append(_SELLS_FOR(price=paid))
        return _WARE(
            item=item.name,
            price=self.price_of(item),
            notes=_NOTES(notes=notes) if notes else None,
            description=description and _DESCRIBED(description=description),
        )


def _quantity(text: str) -> int | None:
    return refusal.read_value(_QUANTITY, text) if text else None
