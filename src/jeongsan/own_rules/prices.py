"""What an action's changes take from its user: money, items and counters. Whoever lacks those can't use it."""

from collections.abc import Mapping
from math import floor

from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import terms, waivers
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules import words
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.lexicon import Quantity, Reference
from jeongsan.own_rules.rule import Assignment, ChangeLine
from jeongsan.own_rules.scene import Holder, Use, UseValues
from jeongsan.own_rules.secrets import Secrets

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

    def check(self, play: Play, use: Use, known: Mapping[str, Exact], is_purchase: bool) -> None:
        """Refuse, before any die is rolled, a use whose certain changes its user can't pay for.

        `known` has those of the row's own results that need no die. An action that only makes changes `is_purchase`,
        and is also refused if it would pay for a stat that can go no higher.
        """
        values = UseValues(self.quantities, use, None, known)
        pays, wasted = use.rule.name in self.game.items, None
        for line in use.rule.changes:
            if not (isinstance(line.does, Assignment) and self._is_certain(line, line.does, values)):
                continue
            name, formula = line.does
            [holder] = self.quantities.holders(use, None, name)
            old = values[name.key] = values.get(name.key, self.quantities.stored(use, holder, name.quantity))
            new = values[name.key] = name.quantity.rounded(formula.exact(values))
            if (why := self._shortfall(holder, name.quantity, old, new)) and not play.waives(waivers.OVERSPEND):
                raise why
            pays = pays or (new < old and _is_spent(name.quantity))
            if name.quantity.source == "field" and new > old >= name.quantity.bounds[1]:
                wasted = _AT_MAXIMUM(name=use.actor.name, what=name.quantity.key, most=old)
        if wasted and pays and is_purchase and not play.waives(waivers.OVERSPEND):
            raise wasted

    def _is_certain(self, line: ChangeLine, does: Assignment, values: UseValues) -> bool:
        """Whether a success will surely make this change, to the user's own number and by a known amount."""
        if line.each_target or line.outcome == words.FAILURE or not _is_own(does.name) or does.name.quantity.is_word:
            return False
        formulas, used = [*line.tests, does.formula], self.quantities.lexicon.used
        unread = [key for formula in formulas for key in formula.names if key not in values]
        if any(formula.sides for formula in formulas) or not all(key in used for key in unread):
            return False
        if self.secrets.among(map(used.__getitem__, unread), values.use, None):
            return False
        return all(test.holds(UseValues(self.quantities, values.use, None, values)) for test in line.tests)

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
    return name.who == words.SELF and name.via != terms.ZONE


def _is_spent(quantity: Quantity) -> bool:
    """Whether lowering this number is a payment. HP is none, and nor is a stat that may go below 0."""
    return quantity.source in ("item", "counter", "field") and quantity.key != terms.HP and quantity.bounds[0] == 0
