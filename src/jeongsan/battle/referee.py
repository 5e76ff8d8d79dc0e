"""Evaluating a `Combat`: an action's guards, targets, dice and rules. Whose turn it is, is decided elsewhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import ClassVar, NamedTuple, TypeVar

from jeongsan.battle.combat import SKILL_AMOUNT, Action, Aim, Combat, Die, Roll, Rule, Source, Stage, Timing
from jeongsan.battle.program import Function, Program
from jeongsan.engine.play.battle import Battle, Fighter, members_of
from jeongsan.engine.play.events import Damaged, Fell, Healed
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.telling.audience import Hearers
from jeongsan.formula import Formula
from jeongsan.wording import Text

F = TypeVar("F", bound=Fighter)


@dataclass(slots=True)
class Scene:
    """What a row's formulas can read."""

    play: Play
    hearers: Hearers | None  # with none, the row's own audience
    happened: Callable[["Scene", str, Fighter, Mapping[str, int]], None]  # see `Referee.happened`
    battle: Battle | None = None
    actor: Fighter | None = None
    variables: object = None  # whatever has the combat's variables as attributes: usually the battle
    skill: Skill | None = None
    user: Character | None = None  # the member who uses the skill
    named: Character | None = None  # the member that an adjustment is of
    targets: Sequence[Fighter] = ()
    names_ally: bool = False  # an action that takes no target names one of the actor's side
    numbers: dict[str, int] = field(default_factory=dict)  # the dice, and any other name that the game gives
    workings: dict[str, str] = field(default_factory=dict)
    discreet: Callable[[Text, Character], Text] = lambda line, about: line  # see `Game.discreet`

    @property
    def target(self) -> Fighter:
        return self.targets[0]


class Outcome(NamedTuple):
    """What an action means for its turn."""

    asks: bool = False  # its targets must answer
    ends_turn: bool = False
    blow: int = 0  # the total that they must answer


class Referee(Part):
    """A system subclasses it to name its `Combat`, and to make its own events of the rules'."""

    combat: ClassVar[Combat]

    def scene(self, play: Play, battle: Battle | None, actor: Fighter | None = None, **numbers: int) -> Scene:
        """What happens in it is told to the battle or, outside one, to the actor."""
        hearers = battle or (actor.members if actor else None)
        return Scene(play, hearers, self.happened, battle, actor, battle, numbers=numbers, discreet=self.game.discreet)

    def happened(self, scene: Scene, event: str, subject: Fighter, values: Mapping[str, int]) -> None:
        """Emit the event that a `Rule` names: `damaged` or `healed`, with an `amount`, or `fell`."""
        if event == "damaged":
            attacks = scene.battle.attacks_on(subject) if scene.battle else []
            attackers = members_of(attack.attacker for attack in attacks)
            scene.play.emit(Damaged(subject.members[0], values["amount"], attackers), scene.hearers)
        elif event == "healed":
            scene.play.emit(Healed(subject.members[0], values["amount"]), scene.hearers)
        elif event == "fell":
            scene.play.emit(Fell(subject.members[0]), scene.hearers)

    # Formulas and rules.

    def value(self, source: Source, scene: Scene, fighter: Fighter) -> int:
        return int(self._functions.number(source)(scene, fighter))

    def unable(self, scene: Scene, fighters: Sequence[F]) -> list[F]:
        """Those who can't go on fighting."""
        return [fighter for fighter in fighters if not self.value(self.combat.fighting, scene, fighter)]

    def apply(self, rules: tuple[Rule, ...], scene: Scene, *fighters: Fighter) -> None:
        function = self._functions.rules(rules)
        for fighter in fighters:
            function(scene, fighter)

    # The parts of an action.

    def check_guards(self, action: Action, scene: Scene, stage: Stage) -> None:
        """Refuse the row if one of this stage's guards says so."""
        self._functions.action(action).guards[stage](scene, scene.actor)

    def targets(self, action: Action, scene: Scene, fighters: Sequence[Fighter]) -> Sequence[Fighter]:
        """Those of `fighters` whom the row aims at, or it is refused."""
        play, actor, functions = scene.play, scene.actor, self._functions.action(action)
        assert actor
        if action.aim == Aim.SELF:
            possible = [actor]
        elif action.aim == Aim.ANYONE:
            possible = list(fighters)
        else:
            possible = [each for each in fighters if (each.faction == actor.faction) == (action.aim != Aim.ENEMY)]
        possible = [each for each in possible if functions.only(scene, each)]
        if possible and functions.area(scene, actor):
            unused.no_target(self.game, play, [each.name for each in possible])
            return possible
        if action.aim == Aim.SELF_OR_ALLY and not play.target:
            return [actor]
        return [self.game.fighter_names.choose(play.target, possible)]

    def roll(self, action: Action, scene: Scene, more_may_follow: bool = False) -> None:
        """Take the action's dice. As many as can be are asked for together, so that a refusal can name them all."""
        batches = self._functions.action(action).dice
        for batch in batches:
            asked = batch(scene, scene.actor)
            sides: list[int] = []
            labels: list[object] = []
            for declared, own_sides in asked:
                sides += self._formula(declared, scene).sides if own_sides is None else (own_sides,)
                labels += [declared.label] * (len(sides) - len(labels))
            scene.play.name_dice(labels)
            is_last = batch is batches[-1] and not more_may_follow
            faces = scene.play.roll(*sides) if is_last else scene.play.draw(*sides)
            for declared, own_sides in asked:
                if own_sides is None:
                    roll = self._functions.roll(action, formula := self._formula(declared, scene))
                    scene.numbers[declared.name], scene.workings[declared.name] = roll(scene, scene.actor, faces)
                    del faces[: len(formula.sides)]
                else:
                    scene.numbers[declared.name] = faces.pop(0)

    def take_effect(self, action: Action, scene: Scene, blows: Sequence[int] = ()) -> Outcome:
        """Apply the action's rules to its actor, to each of the `blows` that it answers, and to each target."""
        functions, actor = self._functions.action(action), scene.actor
        outcome = Outcome(functions.asks(scene, actor), functions.ends_turn(scene, actor), functions.blow(scene, actor))
        functions.rules(scene, actor)
        for blow in blows:
            scene.numbers["blow"] = blow
            functions.each_blow(scene, actor)
        for target in scene.targets:
            functions.target_rules(scene, target)
        return outcome

    def begin(self, action: Action, scene: Scene) -> None:
        """Only its dice and `rules`, for a game that has chosen the targets, and has it `reach` each when it will."""
        self.roll(action, scene)
        self._functions.action(action).rules(scene, scene.actor)

    def reach(self, action: Action, scene: Scene, target: Fighter) -> None:
        self._functions.action(action).target_rules(scene, target)

    def _formula(self, roll: Roll, scene: Scene) -> Formula:
        if roll.formula == SKILL_AMOUNT and scene.skill:
            return scene.skill.amount
        return self.settings[roll.formula] if isinstance(roll.formula, str) else roll.formula

    @property
    def _functions(self) -> "_Functions":
        """Those for the settings as they are now."""
        kept, tables = self.settings.kept, self.game.system.tables
        if self.combat not in kept:
            settings = tuple(each for each in self.settings.items() if each[0] != terms.SEED)
            kept[self.combat] = _functions_for(
                self.combat, settings, tables[terms.ROSTER], tables.get(terms.SKILLS, ())
            )
        functions: _Functions = kept[self.combat]
        return functions


class _ActionFunctions:
    """An action's formulas and rules, each as a function of a scene and a fighter."""

    def __init__(self, program: Program, action: Action) -> None:
        steps = action.steps
        self.guards = {
            stage: program.guards([guard for guard in action.guards if guard.at == stage], steps) for stage in Stage
        }
        self.only, self.area = program.number(action.only, steps), program.number(action.area, steps)
        self.dice = [program.dice(batch, steps) for batch in _batches(program, action)]
        self.asks, self.blow = program.number(action.asks, steps), program.number(action.blow or "0", steps)
        usually_ends_turn = "1" if action.timing == Timing.TURN else "0"
        self.ends_turn = program.number(usually_ends_turn if action.ends_turn is None else action.ends_turn, steps)
        self.rules: Function = program.rules_of(action.rules, steps)
        self.each_blow: Function = program.rules_of(action.each_blow, steps)
        self.target_rules: Function = program.rules_of(action.target_rules, steps)


class _Functions:
    """A combat's functions, for one set of settings. Each is made when it is first asked for."""

    def __init__(
        self,
        combat: Combat,
        rules: tuple[tuple[str, object], ...],
        roster: tuple[Field, ...],
        skills: tuple[Field, ...],
    ) -> None:
        program = Program(combat, dict(rules), roster, skills)
        self.action = cache(partial(_ActionFunctions, program))
        self.number = cache(lambda source: program.number(source, {}))
        self.rules = cache(lambda rules: program.rules_of(rules, {}))
        self.roll = cache(lambda action, formula: program.roll(formula, action.steps))


_functions_for = lru_cache(maxsize=32)(_Functions)  # a simulation's thousands of games share them


def _batches(program: Program, action: Action) -> list[list[Die | Roll]]:
    """The action's dice in groups. A die that depends on another's face begins a new one."""
    batches: list[list[Die | Roll]] = [[]]
    for each in action.dice:
        reads = program.numbers_read([each.when, each.sides] if isinstance(each, Die) else [each.when], action.steps)
        if any(other.name in reads for other in action.dice):
            batches.append([])
        batches[-1].append(each)
    return batches
