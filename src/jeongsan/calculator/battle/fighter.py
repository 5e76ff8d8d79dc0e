"""A fighter in a row of formulas: which cell each name means for them, and what a rule does to them."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from jeongsan.battle.combat import EACH, Digits, Faces, Filling, NameOf, Rule, Source, Steps, Working
from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.expressions import EMPTY, all_of, any_of, common, literal, sentence, total, when
from jeongsan.calculator.battle.roster import RosterTab
from jeongsan.calculator.battle.scope import Scope
from jeongsan.calculator.battle.state import TURN_OF, storable
from jeongsan.formula.built_in import parsed
from jeongsan.wording import Text

Find = Callable[[str], str | None]


@dataclass(frozen=True, eq=False)
class RowContext:
    """What is the same for every fighter in a row."""

    grid: FormulaGrid
    roster: RosterTab
    rules: Mapping[str, Any]
    fighting: str = "0"  # who was in the battle before the row
    numbers: Mapping[str, str] = field(default_factory=dict)  # the dice, the battle's variables, `turn` and so on
    find: Find = lambda name: None  # gives the cell of any other name in the row
    others: "Mapping[str, FighterCells]" = field(default_factory=dict)  # the actor and the target
    words: Callable[[NameOf | Faces], str] = lambda filling: EMPTY  # the names of the skill and the targets, the dice

    def with_steps(self, steps: Mapping[str, Source]) -> "RowContext":
        return replace(self, rules=ChainMap({name: parsed(each) for name, each in steps.items()}, dict(self.rules)))


@dataclass(frozen=True, eq=False)
class FighterCells:
    """The cells of a fighter, or of their member in one `role`, at one moment. A change makes a new one."""

    context: RowContext
    place: str  # in the order of turns, from 1
    values: Mapping[str, str]  # the cells of their state, by name
    named: str = "0"  # the role, from 1, of the member that the row names; 0 if it names the whole fighter
    user: str = "0"  # the role that uses the skill
    role: str = ""
    given: Mapping[str, str] = field(default_factory=dict)  # the names that one rule adds

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.context.grid, self.context.rules, self._find)

    @cached_property
    def bit(self) -> str:
        """The set that has just this fighter."""
        return self.context.grid.cell(f"2^({self.place}-1)")

    @cached_property
    def _members(self) -> "dict[str, FighterCells]":
        return {role: replace(self, role=role) for role in self.context.roster.plan.combat.roles}

    def member(self, role: str) -> "FighterCells":
        return self._members[role] if role and role != self.role else self

    def fixed(self, cell: str) -> str:
        """One of the roster's cells for this fighter."""
        return self.context.grid.fetched(cell, lambda whole: self.context.roster.at(whole, self.place))

    @property
    def present(self) -> str:
        """Nonzero if the fighter has a member in this role."""
        return self.fixed(self.context.roster.row(self.role)) if self.role else "1"

    @property
    def name(self) -> str:
        return self.fixed(self.context.roster.name(self.role))

    def _state_key(self, name: str) -> str | None:
        """The key under which the state holds a name. It is "" if only another role has it, and None if none does."""
        for key in (f"{self.role}.{name}", name):
            if key in self.values:
                return key
        return "" if self.role and any(f"{role}.{name}" in self.values for role in self._members) else None

    def _find(self, name: str) -> str | None:
        """The cell that a name means for this fighter, or None if it is a setting or a named formula."""
        context, (head, _, rest) = self.context, name.partition(".")
        if (found := self.given.get(name) or context.numbers.get(name)) is not None:
            return found
        if name.endswith("()"):
            return None
        if (key := self._state_key(name)) is not None:
            return self.values.get(key, "0")
        if rest and (other := self._members.get(head) or context.others.get(head)):
            return other.scope[rest]
        if head in ("me", "before") and rest:
            return (self if head == "me" else context.others["actor"]).scope[rest]
        if head == "face" or name == "targets_before":
            return context.find(f"{head}.{self.scope[rest] if rest else self.bit}")
        if head in ("top", "bottom") and rest:
            return storable(context.grid, getattr(self.scope.exact(rest), head))
        if name == "place":
            return self.place
        if name == "has_turn":
            return context.grid.flag(common(context.numbers[TURN_OF], self.bit))
        if head == "user" and rest:
            return self._of_user(lambda member: member.scope[rest], "0")
        if name == "named":
            return context.grid.flag(f"OR({self.named}=0,{self.named}={self._number})") if self.role else "1"
        if name == "is_user":
            return context.grid.flag(f"{self.user}={self._number}") if self.role else "1"
        if name == "in_battle":
            return context.grid.flag(common(context.fighting, self.bit))
        if (self.role or not self._members) and (column := context.roster.column(name, self.role)) is not None:
            return self.fixed(column)
        return context.find(name)

    @property
    def _number(self) -> int:
        return list(self._members).index(self.role) + 1

    def _of_user(self, read: "Callable[[FighterCells], str]", nobody: str) -> str:
        """What `read` gives for the member who uses the skill."""
        chosen = nobody if self._members else read(self)
        for number, member in enumerate(self._members.values(), 1):
            chosen = when(f"{self.user}={number}", read(member), chosen)
        return self.context.grid.cell(chosen)

    # Words.

    def says(self, text: Text, fields: Mapping[str, Filling]) -> str:
        cell = self.context.grid.cell
        filled = {name: cell(self._filling(filling)) for name, filling in fields.items()}
        return cell(sentence(text, self.context.roster.book.language, filled))

    def _filling(self, filling: Filling) -> str:
        match filling:
            case str():
                return self.scope.number(filling)
            case Text():
                return literal(filling.say(self.context.roster.book.language))
            case Working(name, trimmed, rounded):
                return self.scope.working(name, trimmed, rounded)
            case Digits(name):
                return self.scope.digits(name)
            case Steps(name):
                return f'SUBSTITUTE({self.scope.steps_of(name)},"==","=")'  # as in `Formula.steps`
            case NameOf("me"):
                return self.name
            case NameOf("fighter"):
                return self.fixed(self.context.roster.name())
            case NameOf("user"):
                return self._of_user(lambda member: member.name, EMPTY)
            case NameOf(whom) if other := self._members.get(whom) or self.context.others.get(whom):
                return other.name
        return self.context.words(filling)

    # Rules.

    def after(
        self, rules: Iterable[Rule], said: list[str], notes: list[str] | None = None, only_if: str = "1"
    ) -> "FighterCells":
        """The fighter once the rules have applied. What they say is added to `said`, each with a space after it."""
        fighter = self
        for rule in rules:
            roles = [rule.member]
            if rule.member == EACH:
                roles = list(self._members) or [""]
            for role in roles:
                fighter = fighter._after(rule, role, said, [] if notes is None else notes, only_if)
        return fighter

    def _after(self, rule: Rule, role: str, said: list[str], notes: list[str], only_if: str) -> "FighterCells":
        cell, subject = self.context.grid.cell, self.member(role)
        if rule.let:
            subject = replace(subject, given={name: subject.scope.number(each) for name, each in rule.let.items()})
        new = {f"new.{name}": subject.scope.number(formula) for name, formula in rule.sets.items()}
        teller = replace(subject, given={**subject.given, **new})
        applies = cell(all_of(only_if, subject.present, subject.scope.test(rule.when)))
        changes = any_of(*(f"{new[f'new.{name}']}<>{subject.scope[name]}" for name in rule.sets))
        told = all_of(applies, changes) if rule.if_changed else applies
        for say, lines in ((rule.say, said), (rule.note, notes)):
            if say and applies != "0":
                lines.append(cell(when(told, f'{teller.says(say.text, say.fields)}&" "', EMPTY)))
        values, numbers = dict(self.values), dict(self.context.numbers)
        for name in rule.sets:
            key = name if name in self.context.roster.plan.combat.variables else subject._state_key(name)
            assert key is not None, f"{name} is no part of the state"
            held = values if key in values else numbers
            if key:
                held[key] = cell(when(applies, new[f"new.{name}"], held[key]))
        return replace(self, values=values, context=replace(self.context, numbers=numbers)) if rule.sets else self

    def members(self) -> "list[FighterCells]":
        return list(self._members.values()) or [self]


def set_of(fighters: Iterable[FighterCells], test: Callable[[FighterCells], str]) -> str:
    """The set of those who pass a test."""
    return total(when(test(fighter), fighter.bit) for fighter in fighters)
