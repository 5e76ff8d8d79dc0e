"""Evaluating a `Combat`: an action's guards, targets, dice and rules. `TurnLoop` decides whose turn it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import floor
from typing import ClassVar, NamedTuple, TypeVar

from jeongsan.battle.combat import SKILL_AMOUNT, Action, Aim, Combat, Die, Roll, Rule, Source, Stage
from jeongsan.battle.names import SceneFrame
from jeongsan.battle.program import BuiltDie, Program, apply_rules
from jeongsan.engine.play.battle import Battle, Fighter, members_of, names_of
from jeongsan.engine.play.events import Damaged, Fell, Healed
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.audience import Hearers
from jeongsan.formula import Formula
from jeongsan.wording import Text

F = TypeVar("F", bound=Fighter)

_program_for = lru_cache(maxsize=32)(Program)  # a simulation's thousands of games share them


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
    """Plays a `Combat`'s rules. A system subclasses it to name the `combat`, and to extend `happened`."""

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
        return floor(self._program.number(source)(SceneFrame(scene, fighter), ()))

    def unable(self, scene: Scene, fighters: Sequence[F]) -> list[F]:
        """Those who can't go on fighting."""
        is_fighting = self._program.number(self.combat.fighting)
        return [fighter for fighter in fighters if not is_fighting(SceneFrame(scene, fighter), ())]

    def apply(self, rules: tuple[Rule, ...], scene: Scene, *fighters: Fighter) -> None:
        built = self._program.rules(rules)
        for fighter in fighters:
            apply_rules(built, SceneFrame(scene, fighter))

    # The parts of an action.

    def check_guards(self, action: Action, scene: Scene, stage: Stage) -> None:
        """Refuse the row if one of this stage's guards says so."""
        for guard, is_wrong, line in self._program.action(action).guards:
            if guard.at is stage and is_wrong(frame := _actors_frame(scene), ()):
                raise Refusal(guard.reason.code, line(frame))

    def targets(self, action: Action, scene: Scene, fighters: Sequence[Fighter]) -> Sequence[Fighter]:
        """Those of `fighters` whom the row aims at, or it is refused."""
        play, built, frame = scene.play, self._program.action(action), _actors_frame(scene)
        actor, wants_allies = frame.fighter, action.aim != Aim.ENEMY
        if action.aim == Aim.SELF:
            possible = [actor]
        elif action.aim == Aim.ANYONE:
            possible = list(fighters)
        else:
            possible = [each for each in fighters if (each.faction == actor.faction) == wants_allies]
        possible = [each for each in possible if built.only(SceneFrame(scene, each), ())]
        if possible and built.area(frame, ()):
            unused.no_target(self.game, play, names_of(possible))
            return possible
        if action.aim == Aim.SELF_OR_ALLY and not play.target:
            return [actor]
        return [self.game.fighter_names.choose(play.target, possible)]

    def roll(self, action: Action, scene: Scene, more_may_follow: bool = False) -> None:
        """Take the action's dice. As many as can be are asked for together, so that a refusal can name them all."""
        built, play = self._program.action(action), scene.play
        for batch in built.batches:
            wanted = self._dice_wanted(batch, scene)
            play.name_dice(declared.label for declared, sides in wanted for _ in sides)
            all_sides = [each for _, sides in wanted for each in sides]
            is_last = batch is built.batches[-1] and not more_may_follow
            faces = play.roll(*all_sides) if is_last else play.draw(*all_sides)
            for declared, sides in wanted:
                own_faces, faces = faces[: len(sides)], faces[len(sides) :]
                if isinstance(declared, Die):
                    scene.numbers[declared.name] = own_faces[0]
                else:
                    result = built.roll(self._formula(declared, scene)).result(_actors_frame(scene), own_faces)
                    scene.numbers[declared.name], scene.workings[declared.name] = result

    def _dice_wanted(self, batch: Sequence[BuiltDie], scene: Scene) -> list[tuple[Die | Roll, Sequence[int]]]:
        """Those of a batch that are to be rolled, each with the sides of its dice. The others' names become 0."""
        frame = _actors_frame(scene)
        wanted: list[tuple[Die | Roll, Sequence[int]]] = []
        for die in batch:
            if not die.when(frame, ()):
                scene.numbers[die.declared.name] = 0
            elif isinstance(die.declared, Roll):
                wanted.append((die.declared, self._formula(die.declared, scene).sides))
            else:
                wanted.append((die.declared, [floor(die.sides(frame, ()))]))
        return wanted

    def take_effect(self, action: Action, scene: Scene, blows: Sequence[int] = ()) -> Outcome:
        """Apply the action's rules to its actor, to each of the `blows` that it answers, and to each target."""
        built, frame = self._program.action(action), _actors_frame(scene)
        outcome = Outcome(bool(built.asks(frame, ())), bool(built.ends_turn(frame, ())), floor(built.blow(frame, ())))
        apply_rules(built.rules, frame)
        for blow in blows:
            scene.numbers["blow"] = blow
            apply_rules(built.each_blow, _actors_frame(scene))
        for target in scene.targets:
            apply_rules(built.target_rules, SceneFrame(scene, target))
        return outcome

    def begin(self, action: Action, scene: Scene) -> None:
        """Take the action's dice and apply its `rules`, for a game that calls `reach` for each target by itself."""
        self.roll(action, scene)
        apply_rules(self._program.action(action).rules, _actors_frame(scene))

    def reach(self, action: Action, scene: Scene, target: Fighter) -> None:
        """Apply the action's `target_rules` to one target."""
        apply_rules(self._program.action(action).target_rules, SceneFrame(scene, target))

    def _formula(self, roll: Roll, scene: Scene) -> Formula:
        if roll.formula == SKILL_AMOUNT and scene.skill:
            return scene.skill.amount
        return self.settings[roll.formula] if isinstance(roll.formula, str) else roll.formula

    @property
    def _program(self) -> Program:
        """The one for the settings as they are now."""
        program: Program | None = self.settings.cache.get(self.combat)
        if not program:
            settings = tuple(each for each in self.settings.items() if each[0] != terms.SEED)
            tables = self.game.system.tables
            program = _program_for(self.combat, settings, tables[terms.ROSTER], tables.get(terms.SKILLS, ()))
            self.settings.cache[self.combat] = program
        return program


def _actors_frame(scene: Scene) -> SceneFrame:
    assert scene.actor
    return SceneFrame(scene, scene.actor)
