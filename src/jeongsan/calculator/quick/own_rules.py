"""What the quick tab can follow of an organiser's own rules. Whatever isn't listed here, it can't."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from jeongsan import limits
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.sums import Sums
from jeongsan.calculator.quick.tab import QuickTab
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.engine.schema.setup import Setup
from jeongsan.formula import Formula
from jeongsan.formula.bounds import Bounds
from jeongsan.formula.ratios import Ratio
from jeongsan.formula.tree import Binary, Constant, FunctionCall, Name, Node
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import read_counters
from jeongsan.own_rules.rule import Assignment, OwnRule
from jeongsan.wording import Term, squash

MOST_STACKS = 10  # of a condition that changes a number, since each takes a row
_STACKS = "(stacks)"  # no name of an organiser's has brackets
_BETWEEN_BLOWS = (words.BATTLE_START, words.TIMEOUT, words.MIDNIGHT)


class Change(NamedTuple):
    """What a condition does to a number, once for each stack."""

    condition: str
    formula: Formula  # in which the number's own name is its value so far
    stacks: Ratio
    most_stacks: int
    limit: Bounds


def changed(others: Sums, name: Term, value: Ratio, change: Change) -> Ratio:
    """A number after a condition's change. `others` has whatever else the change reads."""
    tree = within(change.formula.tree, change.limit)
    for stack in range(1, min(change.most_stacks, MOST_STACKS) + 1):
        sums = Sums(others.cells, {}, others.labels, others.title)
        sums.given = {each: partial(others.__getitem__, each) for each in change.formula.names}
        sums.given |= {name: value, _STACKS: change.stacks}
        in_force = Binary(">=", Name(_STACKS), Constant(stack), 0, True)
        said = wording.FROM_STACKS if stack > 1 else wording.IN_FORCE
        label = said(what=others.label(name), condition=change.condition, stacks=stack)
        value = sums.row(label, change.formula, tree=FunctionCall("if", (in_force, tree, Name(name))))
    return value


def within(tree: Node, limit: Bounds) -> Node:
    """Kept within a range. The widest limits are left out, since the tab refuses any number beyond those."""
    for function, end in (("max", limit[0]), ("min", limit[1])):
        if -limits.NUMBER < end < limits.NUMBER:
            tree = FunctionCall(function, (Constant(end), tree))
    return tree


def ask_stacks(tab: QuickTab, side: int, condition: str, most: int) -> Ratio:
    return tab.ask(side, Field(Term(condition), Number(0, min(most, MOST_STACKS)), wording.STACKS_HELP, "0"))


def comes_with_a_blow(rule: OwnRule) -> bool:
    """Whether a trigger could fire in the row that settles a blow."""
    return any(moment.what not in _BETWEEN_BLOWS for moment in rule.when)


def leaves_hp_alone(setup: Setup, rule: OwnRule) -> bool:
    """Whether a row's changes only say things, and set counters, conditions, items and money."""
    counters = {name for _, name in read_counters(setup.settings.get(words.COUNTERS))}
    if isinstance(maximum := setup.settings[terms.DEFAULT_HP], Formula):
        counters -= set(maximum.names)

    def is_harmless(does: object) -> bool:
        if not isinstance(does, Assignment):
            return getattr(does, "word", None) in (words.SAY, words.REVEAL, words.ANNOUNCE)
        quantity = does.name.quantity
        return quantity.source in ("counter", "condition", "tag", "item") or quantity.key in (terms.MONEY, *counters)

    return all(is_harmless(line.does) for line in rule.changes)


def only_blows_change_hp(setup: Setup, rules: Iterable[OwnRule], actions: Iterable[str] = ()) -> bool:
    """Whether no trigger or reply can change HP along with a blow. `actions` are an organiser's own blows."""
    commands = set(map(squash, (*actions, *terms.ATTACK.spellings, *terms.DEFEND.spellings, *terms.PASS.spellings)))
    for reply in setup.replies:
        is_triggered = reply[words.WHEN] and not isinstance(reply[words.WHEN], datetime)
        if reply[words.CHANGES] and (is_triggered or squash(reply[terms.COMMAND] or "") in commands):
            return False
    return all(leaves_hp_alone(setup, rule) for rule in rules if comes_with_a_blow(rule))
