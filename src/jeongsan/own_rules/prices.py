"""What an action's changes take from its user: money, items and counters. Whoever lacks those can't use it."""

from collections.abc import Mapping, Sequence
from math import floor

from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import terms, waivers
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules import words
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.lexicon import Quantity, Reference
from jeongsan.own_rules.quantities import Holder, UseValues
from jeongsan.own_rules.rule import Assignment
from jeongsan.own_rules.secrets import Secrets
from jeongsan.own_rules.use import Use

_TOO_FEW = Reason(
    "not_owned",
    "This takes {cost} {item}, and {name} has {has}.",
    "{name}의 {item:이/가} 부족합니다(필요 {cost}개, 현재 {has}개).",
    key="effects.changing.too_few",
)
_LACKS_A_SECRET = Reason(
    "not_owned",
    "This takes something that {name} doesn't have.",
    "{name}에게 필요한 물건이 없습니다.",
    key="effects.prices.lacks_a_secret",
)
_TOO_LOW = Reason(
    "cannot_afford",
    "This takes {cost} {what}, and {name} has {has}.",
    "{name}의 {what:이/가} 부족합니다(필요 {cost}, 현재 {has}).",
    key="effects.prices.too_low",
)
_AT_MAXIMUM = Reason(
    "at_maximum",
    "{name}'s {what} is already {most}, and can go no higher.",
    "{name}의 {what:은/는} 이미 최대치({most})라 더 올릴 수 없습니다.",
    key="effects.prices.at_maximum",
)


class Prices:
    def __init__(self, quantities: Changing, secrets: Secrets) -> None:
        self.game, self.quantities, self.secrets = quantities.game, quantities, secrets

    def check(
        self,
        play: Play,
        use: Use,
        known: Mapping[str, Exact],
        targets: Sequence[Character] = (),
        is_purchase: bool = False,
        times: int = 1,
    ) -> None:
        """Refuse, before any die is rolled, a use that its user can't pay for so many `times`. Note its `price`.

        They must have all that a success is sure to take, and any stake that they named, whatever becomes of it.
        `known` has those of the row's own results that need no die. An action that only makes changes `is_purchase`,
        and is also refused if it would pay for a stat that can go no higher.
        """
        at_first, wasted = self._to_spend(use), None
        left = dict(at_first)
        for line in use.rule.changes:
            if not (isinstance(line.does, Assignment) and _is_own(line.does.name)):
                continue
            name, formula = line.does
            for target in targets if line.each_target else [None]:
                values = UseValues(self.quantities, use, target, {**known, **left})
                tests = [test for test in line.tests if self._is_known(test, values)]
                if not (self._is_known(formula, values) and all(test.holds(values) for test in tests)):
                    continue
                if line.outcome != words.FAILURE and len(tests) == len(line.tests):
                    old = values[name.key]
                    new = left[name.key] = self._take(play, use, line.does, values, times)
                    if name.quantity.source == "field" and new > old >= name.quantity.bounds[1]:
                        wasted = _AT_MAXIMUM(name=use.actor.name, what=name.quantity.key, most=old)
                elif use.rule.takes_value and not {words.VALUE, *known}.isdisjoint(formula.names):
                    values.update(at_first)  # what a success brings can't cover a stake
                    self._take(play, use, line.does, values, times)
        pays = use.rule.name in self.game.items or use.price
        if wasted and pays and is_purchase and not play.waives(waivers.OVERSPEND):
            raise wasted

    def _to_spend(self, use: Use) -> dict[str, Exact]:
        """Each of its user's numbers that a use sets, without conditions, and less what is `owed`."""
        numbers = {}
        for name in filter(_is_own, use.rule.assigned):
            [holder] = self.quantities.holders(use, None, name)
            has, owed = self.quantities.stored(use, holder, name.quantity), self.owed(use.actor, name.key)
            numbers[name.key] = max(0, has - owed) if owed else has
        return numbers

    def _take(self, play: Play, use: Use, does: Assignment, values: UseValues, times: int) -> Exact:
        """Make a change in `values` alone, or refuse it. Gives the new number."""
        (name, formula), old = does, values[does.name.key]
        for _ in range(times):
            values[name.key] = name.quantity.rounded(formula.exact(values))
        [holder], new = self.quantities.holders(use, None, name), values[name.key]
        if (why := self._shortfall(holder, name.quantity, old, new)) and not play.waives(waivers.OVERSPEND):
            raise why
        if new < old and _is_spent(name.quantity):
            use.price[name.key] = use.price.get(name.key, 0) + old - new
        return new

    def unpaid(self, play: Play, use: Use, times: int = 1) -> Refusal | None:
        """The refusal that `check` would give, if any."""
        try:
            self.check(play, use, {}, times=times)
        except Refusal as why:
            return why
        return None

    def owed(self, payer: Character, key: str) -> Exact:
        """What actions that are still to be settled will take of the payer's number, or of their faction's."""
        is_shared = key.startswith(f"{terms.FACTION}.")
        return sum(
            use.price.get(key, 0)
            for use in self.quantities.unsettled(payer)
            if use.actor is payer or (is_shared and use.actor.faction == payer.faction)
        )

    def _is_known(self, formula: Formula, values: UseValues) -> bool:
        """Whether a formula needs no die and no secret."""
        unread, used = [key for key in formula.names if key not in values], self.quantities.lexicon.used
        if formula.sides or not all(key in used for key in unread):
            return False
        return not self.secrets.among(map(used.__getitem__, unread), values.use, values.target)

    def check_change(self, play: Play, use: Use, holder: Holder, name: Reference, old: Exact, new: Exact) -> None:
        """Refuse a change that takes more than its user has. Once the row stands, the number stops at 0 instead."""
        if not use.direct or holder not in (use.actor, self.game.factions[use.actor.faction]):
            return
        if not (why := self._shortfall(holder, name.quantity, old, new)):
            return
        if self._is_belonging(name.quantity) or (_is_own(name) and not play.waives(waivers.OVERSPEND)):
            play.refuse_unless_it_stands(why)

    def _shortfall(self, holder: Holder, quantity: Quantity, old: Exact, new: Exact) -> Refusal | None:
        if new >= 0 or not _is_spent(quantity) or not isinstance(holder, Character | Faction):
            return None
        if not old and self.secrets.has_secret_name(quantity):
            return _LACKS_A_SECRET(name=holder.name)
        if quantity.source == "item":
            return _TOO_FEW(name=holder.name, item=quantity.key, cost=old - new, has=old)
        if self.quantities.purse and self._is_belonging(quantity):
            return self.quantities.purse.too_poor(holder, floor(old - new), floor(old))
        return _TOO_LOW(name=holder.name, what=quantity.label, cost=old - new, has=old)

    def _is_belonging(self, quantity: Quantity) -> bool:
        """Whether it is an item or a purse's money, and not a counter or stat."""
        is_money = quantity.field is not None and quantity.key == terms.MONEY and self.quantities.purse is not None
        return is_money or quantity.source == "item"


def _is_own(name: Reference) -> bool:
    """Whether it is a number of the user's, or of their faction's."""
    return name.who == words.SELF and name.via != terms.ZONE and not name.quantity.is_word


def _is_spent(quantity: Quantity) -> bool:
    """Whether lowering this number is a payment. HP is none, and nor is a stat that may go below 0."""
    return quantity.source in ("item", "counter", "field") and quantity.key != terms.HP and quantity.bounds[0] == 0
