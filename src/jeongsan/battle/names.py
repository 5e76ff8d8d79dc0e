"""What the names in a `Combat`'s formulas mean. docs/adding-a-system.md lists them.

A `CombatScope` turns each formula into a function of a `SceneFrame`, which holds the scene and the fighter.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from math import floor
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from jeongsan import limits
from jeongsan.battle.combat import Combat, Faces, Filling, NameOf, Source, Working
from jeongsan.engine.play.battle import Fighter, names_of
from jeongsan.engine.play.settings import setting_value, within_limit
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema.kinds import Choice, Kind
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.built_in import parsed
from jeongsan.formula.evaluator import DieFaces, EvaluatorOf, evaluator_with
from jeongsan.formula.tree import Name, is_test
from jeongsan.formula.working import equation, writer
from jeongsan.wording import Text, digits

if TYPE_CHECKING:
    from jeongsan.battle.referee import Scene

NumberReader = EvaluatorOf["SceneFrame"]
WorkingWriter = Callable[["SceneFrame", DieFaces], str]
Getter = Callable[["SceneFrame"], Any]  # gives an object whose attributes the `Combat` names, or a field of a line


class SceneFrame:
    """A fighter, or one of its members, at one moment of a scene. A change to the state needs a new frame."""

    __slots__ = ("fighter", "known", "member", "new", "scene")

    new: Mapping[str, int]  # what the current rule is about to set

    def __init__(self, scene: "Scene", fighter: Fighter, member: Character | None = None) -> None:
        self.scene, self.fighter, self.member = scene, fighter, member
        self.known: dict[NumberReader, Exact] = {}  # the named formulas that have been evaluated


class _AbsentMember:
    """Stands in for a member that a fighter lacks. All its numbers are 0."""

    name = ""

    def __getattr__(self, name: str) -> int:
        return 0


_ABSENT = _AbsentMember()

_BUILT_IN_NAMES: dict[str, Callable[["Scene", Fighter, Character | None], int]] = {
    "turn": lambda scene, fighter, member: scene.battle.turn if scene.battle else 0,
    "unanswered": lambda scene, fighter, member: bool(scene.battle and scene.battle.asked),
    "in_battle": lambda scene, fighter, member: bool(scene.battle and fighter in scene.battle.fighters),
    "names_ally": lambda scene, fighter, member: scene.names_ally,
    "dice_rolled": lambda scene, fighter, member: len(scene.play.dice),
    "is_user": lambda scene, fighter, member: member is None or member is scene.user,
    "named": lambda scene, fighter, member: member is None or scene.named in (None, member),
}
_OF_THE_SCENE: dict[str, Getter] = {
    "actor": attrgetter("scene.actor"),
    "target": attrgetter("scene.target"),
    "skill": attrgetter("scene.skill"),
    "user": lambda frame: frame.scene.user or _ABSENT,
}


@dataclass
class CombatScope:
    """What each name means in some formulas: whom they are about, and which named formulas they may use."""

    combat: Combat
    settings: Mapping[str, object]  # with the system's named formulas
    roster_columns: Mapping[str, Kind]
    skill_columns: Mapping[str, Kind]
    steps: Mapping[str, Source] = field(default_factory=dict)  # an action's own named formulas
    fighter: Getter = field(default=attrgetter("fighter"))
    member: Getter | None = None
    let: Mapping[str, NumberReader] = field(default_factory=dict)  # a rule's own names
    numbers_read: set[str] = field(default_factory=set)  # of the scene, by any formula built so far
    _names: dict[str, NumberReader] = field(default_factory=dict, init=False)

    @property
    def me(self) -> Getter:
        return self.member or self.fighter

    @cached_property
    def for_a_member(self) -> "CombatScope":
        """The scope of a rule that is applied to a fighter's members, one at a time."""
        return replace(self, member=attrgetter("member"))

    def number(self, source: Source) -> NumberReader:
        return evaluator_with(parsed(source).tree, self.name)

    def name(self, name: str) -> NumberReader:
        if name not in self._names:
            self._names[name] = self._state(name) or self._formula_or_number(name)
        return self._names[name]

    def holder(self, name: str) -> Getter | None:
        """For a name that a rule can set: a function that gives the variables, fighter or member that holds it."""
        combat = self.combat
        if name in combat.variables:
            return attrgetter("scene.variables")
        if name in combat.state and "." not in name:
            return self.fighter
        return self.member if any(f"{role}.{name}" in combat.state for role in combat.roles) else None

    def _scope_of(self, whom: str) -> "CombatScope | None":
        """The scope of `actor`, `target`, the skill's `user`, or the member who has a role."""
        roles, fighter = self.combat.roles, self.fighter
        if whom in roles:
            return replace(self, member=lambda frame: getattr(fighter(frame), whom) or _ABSENT)
        if whom == "user":
            return replace(self, member=_OF_THE_SCENE[whom]) if roles else self
        if whom in ("actor", "target"):
            return replace(self, fighter=_OF_THE_SCENE[whom], member=None, let={})
        return None

    def _state(self, name: str) -> NumberReader | None:
        """Reads a rule's own name, the state, another's name, a column or a built-in name. These hide a formula."""
        head, _, rest = name.partition(".")
        key, _, option = rest.partition(".")
        fighter, member, me, skill = self.fighter, self.member, self.me, _OF_THE_SCENE["skill"]
        if name in self.let:
            return self.let[name]
        if holder := self.holder(name):
            return lambda frame, faces: getattr(holder(frame), name)
        if rest and head == "new":
            return lambda frame, faces: frame.new[rest]
        if rest and (other := self._scope_of(head)):
            return other.name(rest)
        if head == "skill" and key in self.skill_columns:
            return _column(lambda frame, faces: skill(frame).details[key], self.skill_columns[key], option)
        if head in self.roster_columns and (member or not self.combat.roles):
            return _column(lambda frame, faces: getattr(me(frame), head), self.roster_columns[head], rest)
        if read := _BUILT_IN_NAMES.get(name):
            return lambda frame, faces: read(frame.scene, fighter(frame), member(frame) if member else None)
        return None

    def _formula_or_number(self, name: str) -> NumberReader:
        """Reads a named formula, a setting or, failing those, one of the scene's numbers."""
        if formula := self._formula(name):
            evaluate = self.number(formula)
            if name in self.combat.capped:
                return _once(lambda frame, faces: min(evaluate(frame, faces), limits.RESULT))
            if formula.is_typed:
                return _once(lambda frame, faces: within_limit(evaluate(frame, faces), formula))
            return evaluate if isinstance(formula.tree, Name) else _once(evaluate)
        if name.partition(".")[0] in self.settings:
            value = setting_value(self.settings, name)
            return lambda frame, faces: value
        self.numbers_read.add(name)
        return lambda frame, faces: frame.scene.numbers[name]

    def _formula(self, name: str) -> Formula | None:
        found = parsed(self.steps[name]) if name in self.steps else self.settings.get(name)
        return found if isinstance(found, Formula) else None

    # What is told.

    def working(self, formula: Formula) -> WorkingWriter:
        """Builds the left side of a formula's working. If it only picks another name, that name's working is shown."""
        write = writer(formula.outline(self.settings), self.name)
        working_of = cache(self._working_of_name)
        return lambda frame, faces: write(frame, faces, lambda name: working_of(name)(frame, faces))

    def _working_of_name(self, name: str) -> WorkingWriter:
        read = self.name(name)
        if self._state(name):
            return lambda frame, faces: digits(read(frame, faces))
        if formula := self._formula(name):
            return self.working(formula)
        return lambda frame, faces: frame.scene.workings.get(name) or digits(read(frame, faces))

    def line(self, text: Text, fillings: Mapping[str, Filling]) -> Callable[[SceneFrame], Text]:
        """Builds a sentence, with the fields that it already has and `fillings`."""
        getters = [(name, self._filling(filling)) for name, filling in fillings.items()]

        def filled(frame: SceneFrame) -> Text:
            fields = dict(text.fields)
            for name, get in getters:
                fields[name] = get(frame)
            return Text(text.en, text.ko, fields)

        return filled

    def _filling(self, filling: Filling) -> Getter:
        match filling:
            case str():
                evaluate = self.number(filling)
                return lambda frame: floor(evaluate(frame, ()))
            case Working(name, trimmed):
                steps, total = self._working_of_name(name), self.name(name)
                return lambda frame: _equation(steps(frame, ()), total(frame, ()), trimmed)
            case Faces(between):
                return lambda frame: between.join(map(str, frame.scene.play.dice))
            case NameOf("targets"):
                return lambda frame: names_of(frame.scene.targets)
            case NameOf(whom):
                other = self._scope_of(whom)
                get = other.me if other else {"me": self.me, "fighter": self.fighter, **_OF_THE_SCENE}[whom]
                return lambda frame: get(frame).name
        return lambda frame: filling

    def values(self, sources: Mapping[str, Source]) -> Callable[[SceneFrame], dict[str, int]]:
        """Builds the values of some named formulas. A test gives True or False, and anything else is rounded down."""
        built: list[tuple[str, NumberReader, Callable[[Exact], int]]] = [
            (name, self.number(each), bool if is_test(parsed(each).tree) else floor) for name, each in sources.items()
        ]
        return lambda frame: {name: kind(evaluate(frame, ())) for name, evaluate, kind in built}


def _once(evaluate: NumberReader) -> NumberReader:
    """Evaluates a named formula once in a frame. Formulas that each use another twice would double the work."""

    def read(frame: SceneFrame, faces: DieFaces) -> Exact:
        value = frame.known.get(evaluate)
        if value is None:
            value = frame.known[evaluate] = evaluate(frame, faces)
        return value

    return read


def _column(cell: NumberReader, kind: Kind, option: str) -> NumberReader:
    """A choice is read as its place from 0 or, with an `option`, as whether it is that one."""
    if not isinstance(kind, Choice):
        return cell
    if option:
        wanted: object = kind.read(option)
        return lambda frame, faces: cell(frame, faces) == wanted
    places: dict[object, int] = {each: place for place, each in enumerate(kind.options)}
    return lambda frame, faces: places.get(cell(frame, faces), 0)


def _equation(steps: str, total: Exact, trimmed: bool) -> str:
    if trimmed:
        steps = steps.removesuffix(" + 0").removesuffix(" + 0")
    return equation(steps, total)
