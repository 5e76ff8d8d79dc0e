"""A `Combat`'s rules and actions, with their formulas built into functions for one set of settings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from math import floor

from jeongsan.battle.combat import EACH, Action, Combat, Die, Roll, Rule, Timing
from jeongsan.battle.names import CombatScope, Getter, NumberReader, SceneFrame
from jeongsan.engine.play.settings import within_limit
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Kind, Number
from jeongsan.formula import Formula
from jeongsan.formula.evaluator import DieFaces


class BuiltRule:
    def __init__(self, rule: Rule, scope: CombatScope) -> None:
        self.rule, self.role = rule, rule.member if scope.combat.roles else ""
        if self.role:
            scope = scope.for_a_member
        if rule.let:
            scope = replace(scope, let={name: scope.number(source) for name, source in rule.let.items()})
        self.when = scope.number(rule.when)
        self.sets: list[tuple[Getter, str, NumberReader]] = []
        for name, source in rule.sets.items():
            holder = scope.holder(name)
            assert holder, f"{name} is not part of the state"
            self.sets.append((holder, name, scope.number(source)))
        self.line = scope.line(rule.say.text, rule.say.fields) if rule.say else None
        self.facts, self.event_values = scope.values(rule.facts), scope.values(rule.values)

    def apply(self, frame: SceneFrame) -> bool:
        """Apply a rule whose `when` holds. Says whether the state may have changed."""
        rule, scene, changes = self.rule, frame.scene, []
        frame.new = new = {}
        for holder_of, name, evaluate in self.sets:
            holder, new[name] = holder_of(frame), floor(evaluate(frame, ()))
            if getattr(holder, name) != new[name]:
                changes.append((holder, name))
        if rule.if_changed and not changes:
            return False
        if self.line or rule.facts:
            line = scene.discreet(self.line(frame), frame.member or frame.fighter.members[0]) if self.line else None
            scene.play.tell(line, scene.hearers, **self.facts(frame))
        event_values = self.event_values(frame) if rule.event else {}  # of the state before the changes
        for holder, name in changes:
            setattr(holder, name, new[name])
        if rule.event:
            scene.happened(scene, rule.event, frame.member or frame.fighter, event_values)
        return bool(changes or rule.event)


def build_rules(rules: Iterable[Rule], scope: CombatScope) -> list[BuiltRule]:
    """A rule that only has a `note` is for the calculator alone, and is left out."""
    return [BuiltRule(rule, scope) for rule in rules if rule.sets or rule.say or rule.facts or rule.event]


def apply_rules(rules: Iterable[BuiltRule], frame: SceneFrame) -> None:
    """Apply the rules in order, each to the frame's fighter or to those of its members who have the rule's role."""
    scene, fighter = frame.scene, frame.fighter
    for rule in rules:
        if rule.role:
            for member in fighter.members if rule.role == EACH else filter(None, [getattr(fighter, rule.role)]):
                own_frame = SceneFrame(scene, fighter, member)
                if rule.when(own_frame, ()) and rule.apply(own_frame):
                    frame = SceneFrame(scene, fighter)
        elif rule.when(frame, ()) and rule.apply(frame):
            frame = SceneFrame(scene, fighter)


class BuiltDie:
    """A `Die` or a `Roll`. A `Roll` has no `sides` here, since its formula may be that of the skill in use."""

    def __init__(self, declared: Die | Roll, scope: CombatScope) -> None:
        scope = replace(scope, numbers_read=set())
        self.declared, self.when = declared, scope.number(declared.when)
        self.sides = scope.number(declared.sides if isinstance(declared, Die) else "0")
        self.depends_on = scope.numbers_read


class BuiltRoll:
    """A formula that has dice."""

    def __init__(self, formula: Formula, scope: CombatScope) -> None:
        self._formula, self._evaluate, self._write = formula, scope.number(formula), scope.working(formula)

    def result(self, frame: SceneFrame, faces: DieFaces) -> tuple[int, str]:
        """Its total, and the left side of its working."""
        return within_limit(floor(self._evaluate(frame, faces)), self._formula), self._write(frame, faces)


class BuiltAction:
    def __init__(self, action: Action, scope: CombatScope) -> None:
        scope = replace(scope, steps=action.steps)
        self.guards = [
            (guard, scope.number(guard.wrong), scope.line(guard.reason.text, guard.fields)) for guard in action.guards
        ]
        self.only, self.area = scope.number(action.only), scope.number(action.area)
        self.batches = _batches([BuiltDie(each, scope) for each in action.dice])
        self.roll = cache(lambda formula: BuiltRoll(formula, scope))
        self.asks, self.blow = scope.number(action.asks), scope.number(action.blow or "0")
        usually_ends_turn = "1" if action.timing == Timing.TURN else "0"
        self.ends_turn = scope.number(usually_ends_turn if action.ends_turn is None else action.ends_turn)
        self.rules = build_rules(action.rules, scope)
        self.each_blow = build_rules(action.each_blow, scope)
        self.target_rules = build_rules(action.target_rules, scope)


def _batches(dice: Sequence[BuiltDie]) -> list[list[BuiltDie]]:
    """An action's dice, in groups that can be rolled together. A die that depends on another's face begins one."""
    batches: list[list[BuiltDie]] = [[]]
    for each in dice:
        if any(other.declared.name in each.depends_on for other in dice):
            batches.append([])
        batches[-1].append(each)
    return batches


class Program:
    """Builds each action, formula or tuple of rules when it is first asked for, and keeps it."""

    def __init__(
        self, combat: Combat, settings: Iterable[tuple[str, object]], roster: Sequence[Field], skills: Sequence[Field]
    ) -> None:
        scope = CombatScope(combat, dict(settings), _numeric_columns(roster), _numeric_columns(skills))
        self.action = cache(lambda action: BuiltAction(action, scope))
        self.rules = cache(lambda rules: build_rules(rules, scope))
        self.number = cache(scope.number)


def _numeric_columns(columns: Sequence[Field]) -> dict[str, Kind]:
    return {str(each.key): each.kind for each in columns if isinstance(each.kind, Number | Flag | Choice)}
