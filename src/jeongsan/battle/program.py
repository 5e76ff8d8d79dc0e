"""Builds the functions that play a `Combat`'s dice, guards and rules, once for each set of settings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import floor
from typing import TYPE_CHECKING, Any

from jeongsan.battle.combat import Combat, Die, Guard, Roll, Rule, Source
from jeongsan.battle.names import CombatScope, Getter, NumberReader, SceneFrame, Steps
from jeongsan.engine.play.settings import within_limit
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Kind, Number
from jeongsan.formula import Formula
from jeongsan.formula.evaluator import DieFaces

if TYPE_CHECKING:
    from jeongsan.battle.referee import Scene

Function = Callable[..., Any]


class _BuiltRule:
    """A `Rule` with its formulas built."""

    def __init__(self, rule: Rule, scope: CombatScope) -> None:
        self.rule, self.role = rule, rule.member if scope.program.combat.roles else ""
        if self.role:
            scope = replace(scope, member=lambda frame: frame.member)
        if rule.let:
            scope = replace(scope, let={name: scope.number(source) for name, source in rule.let.items()})
        self.when = scope.number(rule.when)
        self.sets: list[tuple[Getter, str, NumberReader]] = []
        for name, source in rule.sets.items():
            holder = scope.holder(name)
            assert holder, f"{name} is not part of the state"
            self.sets.append((holder, name, scope.number(source)))
        self.fields = scope.fields(rule.say.text, rule.say.fields) if rule.say else None
        self.facts, self.event_values = scope.facts(rule.facts), scope.facts(rule.values)

    def apply(self, frame: SceneFrame) -> bool:
        """Applies the rule, if its `when` holds. Returns whether the state may have changed."""
        if not self.when(frame, ()):
            return False
        rule, changes = self.rule, []
        for holder_of, name, evaluate in self.sets:
            holder, new = holder_of(frame), floor(evaluate(frame, ()))
            frame.new[name] = new
            if getattr(holder, name) != new:
                changes.append((holder, name, new))
        if rule.if_changed and not changes:
            return False
        if rule.say or rule.facts:
            line = rule.say.text(**self.fields(frame)) if rule.say and self.fields else None
            frame.tell(line, self.facts(frame))
        event_values = self.event_values(frame) if rule.event else {}  # of the state before the changes
        for holder, name, new in changes:
            setattr(holder, name, new)
        if rule.event:
            frame.emit(rule.event, event_values)
        return bool(changes or rule.event)


class Program:
    """Each method but `numbers_read` builds a function of `(scene, fighter)`."""

    def __init__(
        self, combat: Combat, rules: Mapping[str, object], roster: Sequence[Field], skills: Sequence[Field]
    ) -> None:
        self.combat, self.rules = combat, rules
        self.roster, self.skills = _numeric_columns(roster), _numeric_columns(skills)

    def number(self, source: Source, steps: Steps) -> Function:
        evaluate = CombatScope(self, steps).number(source)
        return lambda scene, fighter: floor(evaluate(SceneFrame(scene, fighter), ()))

    def roll(self, formula: Formula, steps: Steps) -> Function:
        """The function also takes the faces. It returns the total and the left side of the working."""
        scope = CombatScope(self, steps)
        evaluate, write = scope.number(formula), scope.steps_of(formula)

        def roll(scene: "Scene", fighter: object, faces: DieFaces) -> tuple[int, str]:
            frame = SceneFrame(scene, fighter)
            return within_limit(floor(evaluate(frame, faces)), formula), write(frame, faces)

        return roll

    def dice(self, dice: Sequence[Die | Roll], steps: Steps) -> Function:
        """The function lists the dice to roll, each with its sides if it is a `Die`. The others' names become 0."""
        scope = CombatScope(self, steps)
        built = [
            (die, scope.number(die.when), scope.number(die.sides) if isinstance(die, Die) else None) for die in dice
        ]

        def to_roll(scene: "Scene", fighter: object) -> list[tuple[Die | Roll, int | None]]:
            frame, rolled = SceneFrame(scene, fighter), []
            for die, when, sides in built:
                if when(frame, ()):
                    rolled.append((die, floor(sides(frame, ())) if sides else None))
                else:
                    frame.not_rolled(die.name)
            return rolled

        return to_roll

    def numbers_read(self, sources: Iterable[Source], steps: Steps) -> set[str]:
        """Which of the scene's numbers these formulas depend on."""
        scope = CombatScope(self, steps)
        for source in sources:
            scope.number(source)
        return scope.numbers_read

    def guards(self, guards: Sequence[Guard], steps: Steps) -> Function:
        """The function raises the refusal of the first guard that is broken."""
        scope = CombatScope(self, steps)
        built = [
            (scope.number(each.wrong), each.reason, scope.fields(each.reason.text, each.fields)) for each in guards
        ]

        def check(scene: "Scene", fighter: object) -> None:
            frame = SceneFrame(scene, fighter)
            for wrong, reason, fields in built:
                if wrong(frame, ()):
                    raise reason(**fields(frame))

        return check

    def rules_of(self, rules: Sequence[Rule], steps: Steps) -> Function:
        """The function applies the rules in order. One that only has a `note` is for the calculator alone."""
        scope = CombatScope(self, steps)
        built = [_BuiltRule(rule, scope) for rule in rules if rule.sets or rule.say or rule.facts or rule.event]

        def apply(scene: "Scene", fighter: object) -> None:
            frame = SceneFrame(scene, fighter)
            for rule in built:
                if rule.role:
                    for member in frame.members(rule.role):
                        if rule.apply(SceneFrame(scene, fighter, member)):
                            frame = SceneFrame(scene, fighter)
                elif rule.apply(frame):
                    frame = SceneFrame(scene, fighter)

        return apply


def _numeric_columns(columns: Sequence[Field]) -> dict[str, Kind]:
    return {str(each.key): each.kind for each in columns if isinstance(each.kind, Number | Flag | Choice)}
