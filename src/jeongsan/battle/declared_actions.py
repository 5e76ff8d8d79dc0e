"""The steps of an action that a `Combat` declares, with an organiser's own rules among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jeongsan.battle.actions import ActionSteps
from jeongsan.battle.combat import Action, Aim, Stage, Timing
from jeongsan.battle.declared_battles import DeclaredBattles
from jeongsan.battle.own_skills.part import OwnSkills
from jeongsan.battle.own_skills.use import OwnUse, only_changes
from jeongsan.battle.referee import Outcome, Scene
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Attack, Battle, Fighter, members_of, without
from jeongsan.engine.play.events import facts_of
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Item, Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import Verb
from jeongsan.own_rules.words import FAILED, ITEM

_ITEM_OUTSIDE_BATTLE = Action(key=ITEM)


@dataclass
class Act:
    """A declared action under way."""

    play: Play
    fighter: Fighter
    battle: Battle | None
    action: Action
    scene: Scene
    own: OwnUse | None = None  # of a skill or item, in a campaign with own rules
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def is_answer(self) -> bool:
        return self.action.timing == Timing.ANSWER

    def totals_answered(self) -> list[int]:
        """The total of each attack that it answers."""
        if not (self.battle and self.is_answer):
            return []
        return [attack.total for attack in self.battle.attacks_on(self.fighter)]


class DeclaredActions(ActionSteps[Act]):
    """Plays the rows of a declared battle.

    List it after the system's `DeclaredBattles`. A system with other verbs of battle marks `take` with those too.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.battles = game.part(DeclaredBattles)
        self.referee, self.combat = self.battles.referee, self.battles.combat

    @property
    def own_skills(self) -> OwnSkills | None:
        return self.game.find_part(OwnSkills)

    @plays(terms.ATTACK, terms.DEFEND, terms.PASS, USE)
    def take(self, play: Play) -> None:
        super().take(play)

    def begin(self, play: Play) -> Act:
        # Own rules come first, since they say whether a skill needs a battle at all.
        skill = play.action if isinstance(play.action, Skill) else None
        own = self.own_skills.begin_use(play) if skill and self.own_skills else None
        act = self.outside_battle(play, own.user) if own and not own.battle else self.on_turn(play, skill)
        act.own = own
        self.referee.check_guards(act.action, act.scene, Stage.ACTION)
        if act.battle and skill:
            act.battle.uses.check(self._user(act).name, skill)
        return act

    def on_turn(self, play: Play, skill: Skill | None) -> Act:
        """The action of somebody who is due in a battle."""
        fighter, battle = self.battles.due(play)
        action = self.combat.action(self.key_of(skill) if skill else str(play.verb), bool(skill), battle.wants_answers)
        if battle.wants_answers != (action.timing == Timing.ANSWER):
            raise self.wrong_moment(fighter, battle)
        scene = self.referee.scene(play, battle, fighter, opening=battle.is_opening, side_leads=battle.side_leads)
        if skill:
            scene.skill, scene.user = skill, self.game.skill_user(play, skill)
        return Act(play, fighter, battle, action, scene)

    def outside_battle(self, play: Play, user: Character) -> Act:
        """The use of a skill or item by somebody who is in no battle."""
        fighter = self.game.fighter_of(user)
        scene = self.referee.scene(play, None, fighter)
        scene.skill, scene.user = play.skill, user
        action = _ITEM_OUTSIDE_BATTLE if isinstance(play.skill, Item) else self.combat.skill_outside_battle
        return Act(play, fighter, None, action, scene)

    def aim(self, act: Act) -> None:
        play, scene = act.play, act.scene
        if act.action.aim != Aim.NOBODY:
            scene.targets = self.referee.targets(act.action, scene, act.battle.fighters if act.battle else ())
        elif play.target and not (isinstance(play.action, Verb) and terms.TARGET not in play.action.takes):
            named = self.game.characters_named(play.target)
            scene.names_ally = any(each is not act.fighter and each.faction == act.fighter.faction for each in named)
            unused.no_target(self.game, play, [each.name for each in self.harmless_targets(act)])
        self.referee.check_guards(act.action, scene, Stage.TARGET)

    def pay(self, act: Act) -> None:
        """A cost in a pool is among the declared rules, so that a calculator takes it too."""
        if act.battle and act.scene.skill:
            act.battle.uses.spend(self._user(act).name, act.scene.skill)
        if act.own:
            act.own.pay(members_of(act.scene.targets))

    def roll(self, act: Act) -> None:
        own_dice_follow = act.own is not None and act.own.has_dice
        self.referee.roll(act.action, act.scene, more_may_follow=own_dice_follow or not act.battle)
        if act.own and own_dice_follow:
            act.own.roll()
            act.play.roll()
        self.referee.check_guards(act.action, act.scene, Stage.DICE)

    def take_effect(self, act: Act) -> None:
        play, start, aimed_at = act.play, len(act.play.events), members_of(act.scene.targets)
        if act.own:
            self._try_own_skill(act, act.own)
        act.outcome = self.referee.take_effect(act.action, act.scene, act.totals_answered())
        if not self.own_skills:
            return
        facts = facts_of(play.events[start:], {})
        if play.verb != terms.PASS:
            self.own_skills.boost(act.scene, act.fighter, facts)
        if act.own:
            act.own.make_changes(act.own.reached(aimed_at), facts.get("works", True))
        if act.own and act.battle:
            self.after_changes(play)

    def _try_own_skill(self, act: Act, own: OwnUse) -> None:
        """Leave out the targets on whom its `success` fails. If it fails on all, the system's rule is skipped."""
        if not act.action.verdict:
            own.announce()
        passed = own.works_on(act.scene.targets)
        act.scene.targets = [target for target in act.scene.targets if target in passed]
        if not (passed or only_changes(own.skill)):
            act.action = self.combat.action(FAILED, True, act.is_answer)

    def carry_on(self, act: Act) -> None:
        battle, fighter = act.battle, act.fighter
        if battle is None:
            act.play.roll()  # the dice of its changes could be typed after its own
            return
        if battle.is_opening:
            battle.is_opening = False
            battle.give_turn_to(battle.side(fighter.faction))
        if act.action.aim == Aim.ENEMY:
            battle.attacks += tuple(Attack(fighter, target, act.outcome.blow) for target in act.scene.targets)
        if act.outcome.asks:
            battle.asked = tuple(dict.fromkeys([*battle.asked, *act.scene.targets]))
        if act.is_answer:
            battle.asked, battle.answered = without(battle.asked, fighter), (*battle.answered, fighter)
        elif act.outcome.ends_turn:
            battle.waiting = without(battle.waiting, fighter)
        self.battles.carry_on(act.play, battle)

    def _user(self, act: Act) -> Fighter:
        return act.scene.user or act.fighter

    # What a system may override.

    def key_of(self, skill: Skill) -> str:
        """The key of the declared action that plays a skill or item."""
        return ITEM if isinstance(skill, Item) else str(skill.effect)

    def wrong_moment(self, fighter: Fighter, battle: Battle) -> Refusal:
        """The refusal of an action where an answer is wanted, or the reverse."""
        return refusal.NOT_DUE(name=fighter.name, due=battle.due())

    def harmless_targets(self, act: Act) -> Sequence[Fighter]:
        """Those whom a row may name, to no effect, though its action takes no target."""
        return act.battle.fighters if act.battle else ()

    def after_changes(self, play: Play) -> None:
        """Called once an own skill's changes are made, before its battle moves on."""
