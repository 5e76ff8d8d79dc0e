"""What the names in a `Combat`'s formulas mean. docs/adding-a-system.md lists them.

A `CombatScope` turns each formula into a function of a `SceneFrame`, which holds the scene and the fighter.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import floor
from typing import TYPE_CHECKING, Any

from jeongsan import limits
from jeongsan.battle.combat import EACH, Faces, Filling, NameOf, Source, Working
from jeongsan.engine.play.settings import setting_value, within_limit
from jeongsan.engine.schema.kinds import Choice, Kind
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.built_in import parsed
from jeongsan.formula.evaluator import DieFaces, EvaluatorOf, evaluator_with
from jeongsan.formula.tree import is_test
from jeongsan.formula.working import equation, writer
from jeongsan.wording import Text, digits

if TYPE_CHECKING:
    from jeongsan.battle.program import Program
    from jeongsan.battle.referee import Scene

Steps = Mapping[str, Source]
NumberReader = EvaluatorOf["SceneFrame"]
Getter = Callable[["SceneFrame"], Any]


class _AbsentMember:
    """Stands in for a member that a fighter lacks. All its numbers are 0."""

    name = ""

    def __getattr__(self, name: str) -> int:
        return 0


_ABSENT = _AbsentMember()


# All that is read of a scene, a battle and a fighter is in `SceneFrame` and the two tables after it. Besides that, a
# fighter's state, roster columns and members, and a battle's variables, are attributes that the `Combat` names.


class SceneFrame:
    """A fighter, or one of its members, at one moment of a scene. A change to the state needs a new frame."""

    __slots__ = ("fighter", "known", "member", "new", "scene")

    def __init__(self, scene: "Scene", fighter: Any, member: Any = None) -> None:
        self.scene, self.fighter, self.member = scene, fighter, member
        self.known: dict[NumberReader, Exact] = {}  # the named formulas that have been evaluated
        self.new: dict[str, int] = {}  # what the current rule is about to set

    def members(self, role: str) -> Sequence[object]:
        if role == EACH:
            return list(self.fighter.members)
        member = getattr(self.fighter, role)
        return [member] if member else []

    def variables(self) -> object:
        return self.scene.variables

    def skill_column(self, key: str) -> Any:
        assert self.scene.skill
        return self.scene.skill.details[key]

    def scene_number(self, name: str) -> int:
        return self.scene.numbers[name]

    def scene_working(self, name: str) -> str | None:
        return self.scene.workings.get(name)

    def not_rolled(self, name: str) -> None:
        self.scene.numbers[name] = 0

    def faces(self) -> Sequence[int]:
        return self.scene.play.dice

    def tell(self, line: Text | None, facts: Mapping[str, int]) -> None:
        line = line and self.scene.discreet(line, self.member or self.fighter.members[0])
        self.scene.play.tell(line, self.scene.hearers, **facts)

    def emit(self, event: str, values: Mapping[str, int]) -> None:
        self.scene.happened(self.scene, event, self.member or self.fighter, values)


# Each takes the scene, the fighter, and the member or None.
_BUILT_IN_NAMES: dict[str, Callable[[Any, Any, Any], int]] = {
    "turn": lambda scene, fighter, member: scene.battle.turn,
    "unanswered": lambda scene, fighter, member: bool(scene.battle and scene.battle.asked),
    "in_battle": lambda scene, fighter, member: bool(scene.battle and fighter in scene.battle.fighters),
    "names_ally": lambda scene, fighter, member: scene.names_ally,
    "dice_rolled": lambda scene, fighter, member: len(scene.play.dice),
    "is_user": lambda scene, fighter, member: member is None or member is scene.user,
    "named": lambda scene, fighter, member: member is None or scene.named in (None, member),
}
_OF_THE_SCENE: dict[str, Getter] = {
    "actor": lambda frame: frame.scene.actor,
    "target": lambda frame: frame.scene.target,
    "targets": lambda frame: frame.scene.targets,
    "user": lambda frame: frame.scene.user or _ABSENT,
    "skill": lambda frame: frame.scene.skill,
}


@dataclass
class CombatScope:
    """What each name means in some formulas: whom they are about, and which named formulas they may use."""

    program: "Program"
    steps: Steps
    fighter: Getter = field(default=lambda frame: frame.fighter)
    member: Getter | None = None
    let: Mapping[str, NumberReader] = field(default_factory=dict)  # a rule's own names
    numbers_read: set[str] = field(default_factory=set)  # of the scene, by any formula built so far
    _names: dict[str, NumberReader] = field(default_factory=dict, init=False)

    @property
    def me(self) -> Getter:
        return self.member or self.fighter

    def number(self, source: Source) -> NumberReader:
        return evaluator_with(parsed(source).tree, self.name)

    def name(self, name: str) -> NumberReader:
        if name not in self._names:
            self._names[name] = self._state(name) or self._step_or_given(name)
        return self._names[name]

    def holder(self, name: str) -> Getter | None:
        """For a name that a rule can set: a function that gives the variables, fighter or member that holds it."""
        combat = self.program.combat
        if name in combat.variables:
            return SceneFrame.variables
        if name in combat.state and "." not in name:
            return self.fighter
        return self.member if any(f"{role}.{name}" in combat.state for role in combat.roles) else None

    def of(self, whom: str) -> "CombatScope | None":
        """The scope of `actor`, `target`, the skill's `user`, or the member who has a role."""
        roles, fighter = self.program.combat.roles, self.fighter
        if whom in roles:
            return replace(self, member=lambda frame: getattr(fighter(frame), whom) or _ABSENT)
        if whom == "user":
            return replace(self, member=_OF_THE_SCENE[whom]) if roles else self
        if whom in ("actor", "target"):
            return replace(self, fighter=_OF_THE_SCENE[whom], member=None, let={})
        return None

    def _state(self, name: str) -> NumberReader | None:
        """Reads a rule's own name, the state, another's name, a column or a built-in name. These hide a formula."""
        program, (head, _, rest) = self.program, name.partition(".")
        key, _, option = rest.partition(".")
        fighter, member, me = self.fighter, self.member, self.me
        if name in self.let:
            return self.let[name]
        if holder := self.holder(name):
            return lambda frame, faces: getattr(holder(frame), name)
        if rest and head == "new":
            return lambda frame, faces: frame.new[rest]
        if rest and (other := self.of(head)):
            return other.name(rest)
        if head == "skill" and key in program.skills:
            return _column(lambda frame, faces: frame.skill_column(key), program.skills[key], option)
        if head in program.roster and (member or not program.combat.roles):
            return _column(lambda frame, faces: getattr(me(frame), head), program.roster[head], rest)
        if read := _BUILT_IN_NAMES.get(name):
            return lambda frame, faces: read(frame.scene, fighter(frame), member and member(frame))
        return None

    def _step_or_given(self, name: str) -> NumberReader:
        """Reads a named formula, a setting or, failing those, one of the scene's numbers."""
        if formula := self._formula(name):
            evaluate = self.number(formula)
            if name in self.program.combat.capped:
                return _once(lambda frame, faces: min(evaluate(frame, faces), limits.RESULT))
            if formula.is_typed:
                return _once(lambda frame, faces: within_limit(evaluate(frame, faces), formula))
            return _once(evaluate)
        if name.partition(".")[0] in self.program.rules:
            value = setting_value(self.program.rules, name)
            return lambda frame, faces: value
        self.numbers_read.add(name)
        return lambda frame, faces: frame.scene_number(name)

    def _formula(self, name: str) -> Formula | None:
        rule = parsed(self.steps[name]) if name in self.steps else self.program.rules.get(name)
        return rule if isinstance(rule, Formula) else None

    # What is told.

    def steps_of(self, formula: Formula) -> Callable[[SceneFrame, DieFaces], str]:
        """Builds the left side of a formula's working. If it only picks another name, that name's working is shown."""
        write = writer(formula.outline(self.program.rules), self.name)
        explainer = cache(self._steps_of_name)
        return lambda frame, faces: write(frame, faces, lambda name: explainer(name)(frame, faces))

    def _steps_of_name(self, name: str) -> Callable[[SceneFrame, DieFaces], str]:
        read = self.name(name)
        if self._state(name):
            return lambda frame, faces: digits(read(frame, faces))
        if formula := self._formula(name):
            return self.steps_of(formula)
        return lambda frame, faces: frame.scene_working(name) or digits(read(frame, faces))

    def fields(self, text: Text, fillings: Mapping[str, Filling]) -> Callable[[SceneFrame], dict[str, object]]:
        """Builds all of a sentence's fields: those that it already has, and `fillings`."""
        getters = {name: self._filling(filling) for name, filling in fillings.items()}
        return lambda frame: {**text.fields, **{name: get(frame) for name, get in getters.items()}}

    def _filling(self, filling: Filling) -> Getter:
        match filling:
            case str():
                return self._value(filling, floor)
            case Working(name, trimmed):
                steps, total = self._steps_of_name(name), self.name(name)
                return lambda frame: _working(steps(frame, ()), total(frame, ()), trimmed)
            case Faces(between):
                return lambda frame: between.join(map(str, frame.faces()))
            case NameOf("targets"):
                return lambda frame: [each.name for each in _OF_THE_SCENE["targets"](frame)]
            case NameOf(whom):
                other = self.of(whom)
                get = other.me if other else {"me": self.me, "fighter": self.fighter, **_OF_THE_SCENE}[whom]
                return lambda frame: get(frame).name
        return lambda frame: filling

    def facts(self, facts: Mapping[str, Source]) -> Callable[[SceneFrame], dict[str, int]]:
        """Builds the values of some named formulas. One that is a test gives True or False."""
        getters = {
            name: self._value(each, bool if is_test(parsed(each).tree) else floor) for name, each in facts.items()
        }
        return lambda frame: {name: get(frame) for name, get in getters.items()}

    def _value(self, source: Source, kind: Callable[[Exact], int]) -> Getter:
        evaluate = self.number(source)
        return lambda frame: kind(evaluate(frame, ()))


def _once(evaluate: NumberReader) -> NumberReader:
    """Evaluates a named formula once in a frame. Formulas that each use another twice would double the work."""

    def read(frame: SceneFrame, faces: DieFaces) -> Exact:
        if evaluate not in frame.known:
            frame.known[evaluate] = evaluate(frame, faces)
        return frame.known[evaluate]

    return read


def _column(cell: Callable[[SceneFrame, DieFaces], Any], kind: Kind, option: str) -> NumberReader:
    """A choice is read as its place from 0 or, with an `option`, as whether it is that one."""
    if not isinstance(kind, Choice):
        return cell
    if option:
        wanted = str(kind.read(option))
        return lambda frame, faces: cell(frame, faces) == wanted
    places = {each: place for place, each in enumerate(kind.options)}
    return lambda frame, faces: places.get(cell(frame, faces), 0)


def _working(steps: str, total: Exact, trimmed: bool) -> str:
    if trimmed:
        steps = steps.removesuffix(" + 0").removesuffix(" + 0")
    return equation(steps, total)
