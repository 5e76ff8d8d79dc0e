"""One row's own rules, once they are read: its requirements, its changes and the moments that set it off."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.formula import Formula, tree
from jeongsan.own_rules.columns import Targeting
from jeongsan.own_rules.lexicon import Reference
from jeongsan.wording import Text


class OwnMessage(NamedTuple):
    """A sentence that an organiser wrote."""

    text: Text
    names: Sequence[str]  # the fields that are filled with a name's value


class Requirement(NamedTuple):
    """One line of `requires`: a test, and what to say when it fails."""

    test: Formula
    typed: str
    refusal: OwnMessage | None
    of_target: bool  # it is checked for each target
    names: Sequence[Reference]  # all that it reads, in its refusal too


class Assignment(NamedTuple):
    """A change that sets a name to a formula's value."""

    name: Reference
    formula: Formula

    @property
    def is_plain(self) -> bool:
        """Whether it is as simple as `hp + 3`, so that its working isn't worth showing."""
        match self.formula.tree:
            case tree.Name() | tree.Constant() | tree.Binary("+" | "-", tree.Name(), tree.Name() | tree.Constant()):
                return True
        return False


class Command(NamedTuple):
    """A change that sets no number, such as `say`, `use` or `win`."""

    word: str
    message: OwnMessage | None = None
    action: str = ""
    value: str = ""


class ChangeLine(NamedTuple):
    """One line of `changes`."""

    does: Assignment | Command
    outcome: str | None  # ALWAYS, FAILURE, or None for only on a success
    tests: Sequence[Formula]
    each_target: bool  # it is made for each target, and not just once
    quiet: bool  # nobody is told of the number that it sets


class Moment(NamedTuple):
    """One entry of `when`: the event that sets a trigger off."""

    what: str
    detail: str | timedelta | None = None  # the condition that ends, or the time since midnight


@dataclass(frozen=True, eq=False)
class OwnRule:
    """The requirements, changes and trigger of one row of the skills or items."""

    name: str
    requires: Sequence[Requirement] = ()
    changes: Sequence[ChangeLine] = ()
    when: Sequence[Moment] = ()
    aim: Targeting | None = None
    prefers: Formula | None = None
    daily: int | None = None
    names: Sequence[Reference] = ()  # all that the row reads or sets
    target_weight: Formula | None = None
    shares: str | None = None  # the first of the rows with which it shares its uses and cooldown
    # In a built-in system. In `custom` these are among the row's own formulas.
    success: Formula | None = None
    inflicts_if: Formula | None = None
    value_words: Sequence[str] = ()  # those that the row's value may be

    @property
    def counted_as(self) -> str:
        """The name under which its uses and its cooldown are kept."""
        return self.shares or self.name

    @property
    def picks_target(self) -> bool:
        """Whether it chooses for itself when no target is named."""
        return bool(self.prefers or self.target_weight)

    @property
    def assigned(self) -> list[Reference]:
        """The names that its changes set."""
        return [line.does.name for line in self.changes if isinstance(line.does, Assignment)]

    @property
    def needs_target(self) -> bool:
        return any(name.of_target for name in self.names)

    @cached_property
    def takes_zones(self) -> bool:
        """Whether the row's `value` names zones: it is used as in `value.owner`, or on a line with somebody's zone."""
        if any(name.of_value for name in self.names):
            return True
        lines = [{*each.test.names} for each in self.requires]
        for change in self.changes:
            lines += [{*test.names} for test in change.tests]
            if isinstance(change.does, Assignment):
                lines.append({change.does.name.key, *change.does.formula.names})
        zones = {name.key for name in self.names if name.quantity.key == terms.ZONE}
        values = {name.key for name in self.names if name.is_value}
        return any(zones & line and values & line for line in lines)

    @cached_property
    def takes_value(self) -> bool:
        return self.takes_zones or any(name.is_value for name in self.names)
