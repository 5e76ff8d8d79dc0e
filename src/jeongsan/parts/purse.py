"""Money, held by characters or by factions, and the ledger of every change to it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import ClassVar, NamedTuple

from jeongsan import limits
from jeongsan.engine.play import refusal
from jeongsan.engine.play.events import Paid, Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.journal import History
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.play.state import Character, Description, Faction, Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number, Word
from jeongsan.engine.schema.verbs import ANY_VALUE, TARGET_AND_VALUE, Verb
from jeongsan.wording import Term, Text

MONEY = Field(terms.MONEY, Number(), Text("Money at the start.", "시작할 때 가진 돈."), "0")
CURRENCY = Field(
    Term("currency", "화폐_이름", "화폐", "화폐 단위"),
    Word(),
    Text("The money's name, such as coins.", "돈의 이름(예: 코인)."),
    optional=True,
)
GIVE = Verb(
    terms.GIVE,
    Text("Hands the target the money in value.", "값 칸에 적은 돈을 대상에게 넘깁니다."),
    takes=TARGET_AND_VALUE,
    aim="character",
    values=("1",),
    runner=True,
    runner_values=ANY_VALUE,
    form=Text("target/what", "대상/줄 것"),
)
LEDGER = Term("ledger", "장부")

_HEADERS = (
    terms.ROW,
    terms.TIME,
    Term("holder", "명의"),
    Term("change", "증감"),
    Term("balance", "잔액"),
    Term("reason", "내역"),
)
_GIFT = Number(1, limits.NUMBER)
_OPENING = Text("Opening balance", "시작 잔액", key="purse.opening")
_ADJUSTED = Text("Adjusted by the organiser", "총괄 조정", key="purse.adjusted")
_GIVEN_TO, _GIVEN_BY = Text("Given to {name}", "{name}에게 양도"), Text("Given by {name}", "{name}에게서 받음")
_GIVES = Text(
    "{name} gives {target} {amount}.", "{name:이/가} {target}에게 {amount:을/를} 양도했습니다.", key="purse.gives"
)
_BALANCE = Text("{name} now has {balance}.", "{name}의 잔액은 {balance}입니다.", key="purse.balance")
_IN_OWN_CURRENCY = Text("{amount} {currency}", "{amount}{currency}", key="purse.in_own_currency")
_TOO_POOR = Reason(
    "cannot_afford",
    "This takes {cost}, and {name} has {has}.",
    "{name}의 잔액이 부족합니다(필요 {cost}, 현재 {has}).",
    key="purse.too_poor",
)
CANNOT_RECEIVE = Reason(
    "bad_target",
    "{name} can't receive this. Name another character.",
    "{name}에게는 양도할 수 없습니다. 다른 캐릭터를 적어 주세요.",
    key="purse.cannot_receive",
)


class Entry(NamedTuple):
    row: int | None
    time: datetime | None
    holder: str
    change: int
    balance: int
    reason: Text


class Purse(Part):
    """Money, with a ledger whose entries add up to each balance. A system lists `PersonalPurse` or `FactionPurse`."""

    money: ClassVar[Term] = terms.MONEY  # as tables name it
    currency: ClassVar[Text] = Text("{amount} G", "{amount}G")  # unless the setting names another
    own_settings = (CURRENCY,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        holders: Iterable[Character | Faction] = (*game.characters.values(), *game.factions.values())
        self.ledger: list[Entry] = History(_openings(holders))

    def carried_over(self, old: Game, newcomers: Sequence[Character]) -> None:
        if old.find_part(type(self)):
            self.ledger += _openings(newcomers)

    def holder(self, character: Character) -> Character | Faction:
        """Whose money a character spends and earns."""
        return character

    def sum_of(self, amount: int) -> Text:
        """An amount of money, with the money's name."""
        name = self.settings[CURRENCY.key]
        return _IN_OWN_CURRENCY(amount=amount, currency=name) if name else self.currency(amount=amount)

    def balance(self, holder: Character | Faction) -> Text:
        return _BALANCE(name=holder.name, balance=self.sum_of(holder.money))

    def inventory_lines(self, character: Character) -> list[Text]:
        return [self.balance(self.holder(character))]

    def check_funds(self, holder: Character | Faction, cost: int) -> None:
        if holder.money < cost:
            raise self.too_poor(holder, cost, holder.money)

    def too_poor(self, holder: Character | Faction, cost: int, has: int) -> Refusal:
        return _TOO_POOR(name=holder.name, cost=self.sum_of(cost), has=self.sum_of(has))

    def pay(self, play: Play, holder: Character | Faction, change: int, reason: Text) -> Text:
        """Change a holder's money, which can't go below 0.

        Gives the line with the new balance, for the holder alone.
        """
        self.check_funds(holder, -change)
        holder.money += change
        if change:
            play.emit(Paid(holder, change, holder.money, reason))
        return self.balance(holder)

    @on(Paid)
    def table_row(self, play: Play, paid: Paid) -> None:
        self.ledger.append(Entry(play.row.number, play.time, paid.holder.name, paid.change, paid.balance, paid.reason))

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(subject, Character | Faction) and key == terms.MONEY

    def put(self, play: Play, subject: Character | Faction, key: str, value: int) -> None:
        self.pay(play, subject, value - subject.money, _ADJUSTED)

    def own_reports(self) -> list[Report]:
        return [Report(LEDGER, _HEADERS, list(self.ledger))]


class PersonalPurse(Purse):
    columns = {terms.ROSTER: (MONEY,)}
    verbs = (GIVE,)

    @plays(GIVE.key)
    def give(self, play: Play) -> None:
        giver = self.game.standing_actor(play)
        taker = receiver(self.game, play, giver)
        amount = refusal.read_value(_GIFT, play.value)
        left = self.pay(play, giver, -amount, _GIVEN_TO(name=taker.name))
        has = self.pay(play, taker, amount, _GIVEN_BY(name=giver.name))
        play.tell(_GIVES(name=giver.name, target=taker.name, amount=self.sum_of(amount)), to=[giver, taker])
        play.tell(left, to=giver)
        play.tell(has, to=taker)

    def of_character(self, character: Character) -> Description:
        return {self.money: character.money}

    def of_faction(self, faction: Faction) -> Description:
        return {self.money: sum(member.money for member in self.game.members(faction.name))}


class FactionPurse(Purse):
    columns = {terms.FACTION: (MONEY,)}

    def holder(self, character: Character) -> Faction:
        return self.game.factions[character.faction]

    def of_faction(self, faction: Faction) -> Description:
        return {self.money: faction.money}


def _openings(holders: Iterable[Character | Faction]) -> list[Entry]:
    return [Entry(None, None, each.name, each.money, each.money, _OPENING) for each in holders if each.money]


def receiver(game: Game, play: Play, giver: Character) -> Character:
    """The target of a gift. A refusal lists no choices, since those would tell of deaths not yet announced."""
    others = [] if play.target else [each for each in game.characters.values() if each.hp and each is not giver]
    if not play.target and len(others) != 1:
        raise refusal.NO_TARGET()
    taker: Character = game.names.find(play.target) if play.target else others[0]
    if taker is giver or (not taker.standing and taker.name in game.standings().fallen):
        raise CANNOT_RECEIVE(name=taker.name)
    if not taker.standing:
        game.meet_secret(play, CANNOT_RECEIVE(name=taker.name), is_known=taker.faction == giver.faction)
    return taker
