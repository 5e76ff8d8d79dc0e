"""The random tables among the replies: each row's chance, and what a draw is worth in money."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.formula import Formula
from jeongsan.formula.distribution import Distribution, TooLarge, distribution
from jeongsan.odds.telling import Chance, OddsTable
from jeongsan.own_rules import words
from jeongsan.own_rules.quantities import UseValues
from jeongsan.own_rules.rule import Assignment, Command, OwnRule
from jeongsan.own_rules.use import Use
from jeongsan.parts.inventory import PRICE
from jeongsan.parts.shop import SELL_PRICE
from jeongsan.replies import columns
from jeongsan.replies.index import Lottery, Reply, ReplyGroup
from jeongsan.replies.part import Replies
from jeongsan.wording import Text, abridged, fold

_AS_SOLD, _AS_BOUGHT = (SELL_PRICE, PRICE), (PRICE, SELL_PRICE)  # for what a draw gives, and for what it takes
_LABEL_LENGTH = 30
_MOST_CASES = 5  # of one group: the different `requires` that get a table each
_MOST_PLACES = 6
_MOST_ROWS = 20  # that a table shows

_TITLE = Text("{command}, from {cell}{case}", "{command}({cell}부터){case}")
_CASE = Text(", if {requires}", ", {requires}일 때")
_REPLY, _CHANCE, _WORTH = Text("Reply", "응답"), Text("Chance", "확률"), Text("Worth", "가치")
_OTHERS = Text("({count} more)", "(그 외 {count}개)")
_MEAN, _COST = Text("A draw, on average", "1회 평균"), Text("A draw costs", "1회 비용")
NOTE = Text(
    "A reply's worth is the money that it gives, and its items at their sell_price or else their price. "
    "Formulas use the first runner's starting numbers, and nothing has run out of stock. "
    "A table takes the condition in its title to hold, and no other.",
    "가치는 얻는 돈에 아이템의 판매가(없으면 가격)를 더한 값입니다. 수식에는 첫 러너의 시작 수치를 넣었고, "
    "재고는 모두 남아 있다고 보았습니다. 사용 조건은 제목에 적힌 것만 채웠다고 봅니다.",
)


class Prize(NamedTuple):
    label: str
    chance: Fraction
    worth: Fraction | None  # None if it can't be counted


class RandomTable(NamedTuple):
    """It is known by its command and its first cell, so that no keyword is in a file which may be passed round."""

    command: str
    cell: str
    requires: str  # of those of its rows that have any
    prizes: Sequence[Prize]
    cost: Fraction | None

    @property
    def worth(self) -> Fraction | None:
        return _mean(self.prizes)

    def to_json(self) -> dict[str, object]:
        return {
            "command": self.command,
            "cell": self.cell,
            "requires": self.requires or None,
            "worth": _plain(self.worth),
            "cost": _plain(self.cost),
            "replies": [{"text": p.label, "chance": float(p.chance), "worth": _plain(p.worth)} for p in self.prizes],
        }

    def table(self) -> OddsTable:
        shown, rest = self.prizes[:_MOST_ROWS], self.prizes[_MOST_ROWS:]
        lines: list[tuple[object, Fraction, Fraction | None]] = [*shown]
        if rest:
            lines.append((_OTHERS(count=len(rest)), Fraction(sum(each.chance for each in rest)), _mean(rest)))
        places = _places_for(min(chance for _, chance, _ in lines))
        rows: list[Sequence[object]] = [
            (label, Chance(float(chance), places=places), _plain(worth)) for label, chance, worth in lines
        ]
        if self.cost or any(each.worth != 0 for each in self.prizes):
            rows += [(_MEAN, None, _plain(self.worth)), (_COST, None, _plain(self.cost))]
        case = _CASE(requires=self.requires) if self.requires else None
        return OddsTable(_TITLE(command=self.command, cell=self.cell, case=case), (_REPLY, _CHANCE, _WORTH), rows)


def random_tables(campaign: Campaign) -> list[RandomTable]:
    if not (campaign.replies and campaign.roster):
        return []
    game = campaign.system.start(campaign)
    appraiser, found = _Appraiser(game), dict[tuple[Reply, ...], RandomTable]()
    for group in game.part(Replies).index.groups():
        for requires, replies in _cases(group):
            if replies not in found:  # each synonym has a group of the same rows
                found[replies] = appraiser.table(replies, requires)
    return list(found.values())


def _cases(group: ReplyGroup) -> Iterator[tuple[str, tuple[Reply, ...]]]:
    """The rows that are drawn among when no `requires` holds, and when each one does."""
    drawn = [reply for reply in group.replies if not reply.comes_first]
    cases = dict.fromkeys(["", *(reply.row[words.REQUIRES] or "" for reply in drawn)])
    for requires in list(cases)[: _MOST_CASES + 1]:
        replies = tuple(reply for reply in drawn if reply.row[words.REQUIRES] in (None, requires))
        if len(replies) > 1:
            yield requires, replies


class _Appraiser:
    """Puts a price on what a rule does to its user's money and items."""

    def __init__(self, game: Game) -> None:
        self._game, self._replies = game, game.part(Replies)
        self._runner = min(game.characters.values(), key=lambda each: each.name in game.npcs)

    def table(self, replies: Sequence[Reply], requires: str) -> RandomTable:
        lottery, first = Lottery(replies), replies[0]
        prizes = [
            Prize(
                _label(reply),
                Fraction(faces, lottery.sides),
                self._gain(self._replies.reader.reply(reply).rule, _AS_SOLD),
            )
            for reply, faces in zip(replies, lottery.faces, strict=True)
        ]
        cost = Fraction(0) if first.occasions else self._cost(first.command)
        return RandomTable(first.command, first.row.where(terms.COMMAND), requires, prizes, cost)

    def _cost(self, command: str) -> Fraction | None:
        """What the skill of that name takes, with the item's own price if it is a box."""
        rules = self._replies.own_rules.script.rules
        name = next((name for name in rules if fold(name) == fold(command)), None)
        if name is None:
            return Fraction(0)
        gain = self._gain(rules[name], _AS_BOUGHT)
        return None if gain is None else self._price(name, _AS_BOUGHT) - gain

    def _gain(self, rule: OwnRule, prices: Sequence[Field]) -> Fraction | None:
        """Each line is counted by itself, from the runner's starting numbers. None if that can't be done."""
        values = UseValues(self._replies.own_rules.quantities, Use(rule, self._runner, None), None)

        def spread(formula: Formula) -> Distribution:
            return distribution(formula.tree, lambda name: values[name] if name in known else 0)

        known, gain = self._replies.own_rules.script.lexicon.used, Fraction(0)
        try:
            passes = 1 - spread(rule.success).chance(0) if rule.success else Fraction(1)
            chances: dict[str | None, Fraction] = {None: passes, words.FAILURE: 1 - passes, words.ALWAYS: Fraction(1)}
            for line in rule.changes:
                each = self._worth_of_one(line.does, prices)
                if each is None:
                    return None
                if each and isinstance(line.does, Assignment):
                    chance = chances[line.outcome]
                    for test in line.tests:
                        chance *= 1 - spread(test).chance(0)
                    gain += chance * each * (spread(line.does.formula).mean - values[line.does.name.key])
        except TooLarge:
            return None
        return gain

    def _worth_of_one(self, change: Assignment | Command, prices: Sequence[Field]) -> int | None:
        """Of what a line changes. None for another skill's changes, and for a gift to a group that has the runner."""
        if isinstance(change, Command):
            return None if change.word == words.USE else 0
        who, quantity = change.name.who, change.name.quantity
        worth = self._price(quantity.key, prices) if quantity.source == "item" else int(quantity.key == terms.MONEY)
        if worth and who in (words.ALLIES, words.EVERYONE):
            return None
        return worth if who == words.SELF else 0

    def _price(self, name: str, prices: Sequence[Field]) -> int:
        """The first of these prices that an item has."""
        details = item.details if (item := self._game.items.get(name)) else {}
        return next((details[each.key] for each in prices if details.get(each.key) is not None), 0)


def _places_for(chance: Fraction) -> int:
    """The decimal places that give a rare prize's percentage two digits, as in 0.75% or 0.050%."""
    return next((places for places in range(1, _MOST_PLACES) if chance * 100 * 10**places >= 10), _MOST_PLACES)


def _label(reply: Reply) -> str:
    text = " ".join((reply.row[columns.TEXT] or reply.row[words.CHANGES] or "").split())
    return abridged(text, _LABEL_LENGTH)


def _mean(prizes: Sequence[Prize]) -> Fraction | None:
    if any(each.worth is None for each in prizes):
        return None
    return Fraction(sum(each.chance * (each.worth or 0) for each in prizes)) / sum(each.chance for each in prizes)


def _plain(number: Fraction | None) -> float | None:
    return None if number is None else float(number)
