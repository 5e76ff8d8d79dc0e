"""A system's formulas and declared dice, read as probability distributions, for the exact odds."""

from typing import NamedTuple

from jeongsan import limits
from jeongsan.battle.combat import Action, Die, Roll
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.formula import Formula
from jeongsan.formula.built_in import parsed
from jeongsan.formula.distribution import Distribution, NameMeaning, TooLarge, die, distribution
from jeongsan.formula.tree import Name
from jeongsan.wording import Complaint, Text

TOO_MANY_CASES = Text("there are too many cases to count", "경우의 수가 너무 많습니다")

NumberPairs = tuple[tuple[str, int], ...]  # pairs, since a dict can't be part of a cache's key


class Inexact(Complaint):
    """Says why a duel's odds can't be counted exactly. The duel is then simulated."""


def distribution_of(rules: Settings, rule: str | Formula, /, **given: NameMeaning) -> Distribution:
    """The distribution of a formula, or of the formula with that name. A `given` name hides one in the rules."""

    def meaning(name: str) -> NameMeaning:
        found = given[name] if name in given else rules[name]
        return found.tree if isinstance(found, Formula) else found

    try:
        values = distribution(rule.tree if isinstance(rule, Formula) else Name(rule), meaning)
    except TooLarge:
        raise Inexact(TOO_MANY_CASES) from None
    if max(values.most, -values.least) > limits.RESULT:  # the engine refuses such a row, and will say why
        raise Inexact(TOO_MANY_CASES)
    return values


def never(rules: Settings, rule: str | Formula, /, **given: NameMeaning) -> bool:
    """Whether a formula is sure to be 0. It is false for a formula with too many cases to count."""
    try:
        return distribution_of(rules, rule, **given).chance(0) == 1
    except Inexact:
        return False


def dice_of(action: Action, numbers: SettingValues) -> dict[str, int | Distribution]:
    """The single dice of a declared action, by name, for a fighter with these numbers."""
    return {name: die(sides) if sides else 0 for name, sides in sides_of(action, numbers).items()}


class ActionTotal(NamedTuple):
    """What one fighter's attack or defence comes to: a named formula over the dice of a declared action."""

    action: Action
    formula: str
    numbers: NumberPairs = ()  # the fighter's

    def distribution(self, settings: Settings) -> Distribution:
        numbers = settings.given(**dict(self.numbers))
        given: dict[str, NameMeaning] = dict(self.numbers)
        if any(isinstance(each, Roll) for each in self.action.dice):
            name, roll = roll_of(self.action, settings)
            given[name] = distribution_of(settings, roll)
        else:
            given |= dice_of(self.action, numbers)
        given |= {name: parsed(step).tree for name, step in self.action.steps.items()}
        return distribution_of(settings, self.formula, **given)


class Exchange(NamedTuple):
    """An attack and its defence, in a system that declares its actions."""

    attack: ActionTotal
    defence: ActionTotal | None  # None if the attack isn't answered
    damage: str  # the name of the damage formula, which reads `attack` and `defence`
    numbers: NumberPairs = ()  # anything else that the damage formula reads

    def distribution(self, settings: Settings) -> Distribution:
        """The distribution of the damage."""
        given: dict[str, NameMeaning] = dict(self.numbers)
        given["attack"] = self.attack.distribution(settings)
        given["defence"] = self.defence.distribution(settings) if self.defence else 0
        return distribution_of(settings, self.damage, **given)


def sides_of(action: Action, numbers: SettingValues) -> dict[str, int]:
    """The sides of each single die of an action, or 0 for one that isn't rolled."""
    dice = [each for each in action.dice if isinstance(each, Die)]
    return {die.name: numbers.total(parsed(die.sides)) if numbers.total(parsed(die.when)) else 0 for die in dice}


def roll_of(action: Action, settings: Settings) -> tuple[str, Formula]:
    """The name and formula of an action's one `Roll`, which is not a skill's."""
    [roll] = (each for each in action.dice if isinstance(each, Roll))
    return roll.name, settings[roll.formula] if isinstance(roll.formula, str) else roll.formula
