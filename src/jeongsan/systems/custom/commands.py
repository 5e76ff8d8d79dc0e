"""The rows that runners send."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from jeongsan.battle.actions import ActionSteps
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import without
from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.play import Play, RollDice
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling import sayings
from jeongsan.own_rules.columns import Targeting
from jeongsan.own_rules.use import Use
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import CustomBattle, CustomFighter, Declaration, Strike
from jeongsan.systems.custom.combat import CustomCombat, fight_of
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.rounds import CustomBattles
from jeongsan.systems.custom.rulebook import OwnAction
from jeongsan.wording import Text


@dataclass
class CustomAct:
    """An action or a reaction under way."""

    play: Play
    actor: CustomFighter
    action: OwnAction
    use: Use
    dice: RollDice  # the row's own, or those that follow them if a rule chose the action
    answers: Strike | None = None
    on_turn: bool = False  # it takes points of the actor's turn
    targets: Sequence[CustomFighter] = ()
    faces: Sequence[int] = ()

    @property
    def fight(self) -> CustomBattle | None:
        return fight_of(self.use)

    @property
    def is_secret(self) -> bool:
        """Whether the others learn of it only when the round is settled."""
        return self.on_turn and self.fight is not None and self.fight.collects

    @property
    def is_announced(self) -> bool:
        """Whether it lands as the round ends."""
        return not self.answers and self.action.lands is not None and self.fight is not None and self.fight.in_round


class CustomActions(ActionSteps[CustomAct]):
    """The steps of a custom game's actions. A battle carries on after the row, once all of a chain has been played."""

    game: Custom

    def __init__(self, game: Custom) -> None:
        super().__init__(game)
        self.rulebook, self.combat, self.rounds = game.rulebook, game.part(CustomCombat), game.part(CustomBattles)
        self.own_rules = self.combat.own_rules

    # What a fighter can do now.

    def choices(self, fighter: CustomFighter, time: datetime | None = None, openly: bool = False) -> list[OwnAction]:
        """A fighter's usable reactions if they are being attacked, and otherwise their actions, in the tables' order.

        Asked `openly`, it also has the actions that only a secret would foil.
        """
        fight = self.game.running_battle(fighter)
        if (strike := fight.attack_on(fighter)) is not None:
            return self.combat.answers_to(strike)
        return [
            each
            for each in self.rulebook.actions.values()
            if not (each.answers or each.rule.when or each.usable == words.OUTSIDE)
            and each.points <= fighter.in_battle.points
            and self.combat.can_use(fight, fighter, each, time, openly=openly)
        ]

    def plain_choice(self, fighter: CustomFighter, time: datetime | None = None) -> OwnAction | None:
        """The first reaction that they can use if they are being attacked, and otherwise the first attack. No item."""
        choices = (each for each in self.choices(fighter, time) if not each.is_item)
        return next((each for each in choices if each.answers or each.effect == terms.DAMAGE), None)

    def plain_action(self, name: str) -> str:
        """What somebody who is due writes in the action column, if they always attack and defend plainly."""
        action = self.plain_choice(self.game.characters[name])
        return action.name if action else str(terms.PASS)

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        if isinstance(action, Verb):
            return None
        known, fight = self.rulebook.actions.get(action.name), self.game.battle_of(self.game.characters_named(actor)[0])
        if not known or known.area or known.on_self or known.answers:
            return ()
        return fight.entrants if fight else list(self.game.characters)

    # The rows.

    @plays(USE, terms.ATTACK, terms.DEFEND)
    def take(self, play: Play) -> None:
        super().take(play)

    @plays(terms.PASS)
    def pass_turn(self, play: Play) -> None:
        fight, actor = self._due(play, answering=None)
        if strike := fight.attack_on(actor):
            fight.unanswered.remove(strike)
            self.combat.land(play, strike)
        else:
            actor.in_battle.points = 0
            fight.waiting = without(fight.waiting, actor)
            self._tell_choice(play, fight, actor, sayings.PASSES(name=actor.name))

    def between_steps(self, play: Play) -> None:
        for fight in self.game.battles:
            if fight.must_carry_on:
                self.rounds.judge_in_a_chain(play, fight)

    def after_row(self, play: Play) -> None:
        """Refuse a row with too many dice. That is known only now, since its triggers' dice may be typed too."""
        if play.has_rolled and play.typed_left:
            play.roll()

    # The steps of an action.

    def begin(self, play: Play) -> CustomAct:
        fight, actor, action = self._named(play) if play.verb is None else self._plain(play)
        strike = fight.attack_on(actor) if fight and action.answers else None
        if strike and action not in strike.action.reactions:
            raise self._must_answer(strike, play)
        if fight and not strike and action.points > actor.in_battle.points:
            has = actor.in_battle.points
            raise wording.TOO_FEW_POINTS(name=actor.name, action=action.name, cost=action.points, has=has)
        self.combat.check_payable(fight, actor, action)
        use = self.own_rules.begin(play, action.name, actor, self._take_value(play, action))
        return CustomAct(play, actor, action, use, play.draw, strike, on_turn=bool(fight and not strike))

    def aim(self, act: CustomAct) -> None:
        play, action = act.play, act.action
        act.use.is_declared_in_secret = act.is_secret
        if act.answers:
            act.targets = [self.game.names.choose(play.target, [act.answers.actor])]
            self.own_rules.preconditions.check(play, act.use, act.answers.actor)
            if act.use.foiled and not (action.secret or action.rule.takes_value):
                raise act.use.foiled  # which is no secret, since it wasn't among the reactions offered
        elif action.effect == terms.FLEE:
            opponents = self.combat.opponents(play, act.use, action)
            unused.no_target(self.game, play, [each.name for each in opponents])
            for opponent in opponents:
                self.own_rules.preconditions.check(play, act.use, opponent)
            act.targets = [act.actor]
        else:
            candidates = self.combat.candidates(act.use, action)
            may_miss = bool(act.fight and action.lands and action.area)
            chosen = self.own_rules.targets.choose(play, act.use, action.aim, candidates, action.area, may_miss)
            act.targets = self.game.own(chosen)

    def pay(self, act: CustomAct) -> None:
        actor, action = act.actor, act.action
        if act.fight and act.is_secret:
            self._tell_choice(act.play, act.fight, actor, wording.DECLARED(name=actor.name, action=action.name))
        self.combat.pay(act.play, act.use, actor, action, act.is_secret)
        if act.on_turn:
            actor.in_battle.points -= action.points
        if act.use.direct:
            known = self.combat.certain_results(act.use, actor, action) if action.rule.changes else {}
            self.own_rules.commit(act.play, act.use, act.targets, action.effect == words.OTHER, known)

    def roll(self, act: CustomAct) -> None:
        """Take the dice. An announced area finds its targets when it lands, and rolls for just one until then."""
        if act.is_announced and act.action.area:
            act.targets = ()
        procedure, later = act.action.procedure, act.action.needed_only_on_success
        sides = procedure.sides_for(max(1, len(act.targets)))
        if later and sides == procedure.sides and act.use.direct and act.play.row.dice:
            first = procedure.places[later[0]].start
            if self._rest_can_wait(act, first):
                sides = sides[:first]
        act.play.name_dice(procedure.dice_names([target.name for target in act.targets]))
        act.faces = act.dice(*sides)

    def _rest_can_wait(self, act: CustomAct, first: int) -> bool:
        """Whether the dice after the `first` so many, which only a success needs, are left until there is one.

        A row may leave them off its end. In a chain, the faces that follow a miss are the next command's.
        """
        is_played_now = not (act.is_secret or act.is_announced or act.use.foiled)
        can_wait = len(act.play.typed_left) <= first or (act.play.more_steps and is_played_now)
        return can_wait and not act.play.waives(waivers.EVERY_DIE)

    def take_effect(self, act: CustomAct) -> None:
        """Settle it now, or leave it with its battle until its time comes."""
        play, fight = act.play, act.fight
        declared = Declaration(act.actor, act.action, act.targets, act.faces, act.use)
        if fight and act.answers:
            fight.unanswered.remove(act.answers)
            self.combat.land(play, act.answers, None if act.use.foiled else declared)
        elif act.use.foiled:
            return
        elif fight and act.is_announced:
            act.use.direct = False
            self.rounds.announce(play, fight, declared)
            if not act.is_secret:
                play.tell(_announcement(declared), to=fight)
        elif fight and act.is_secret:
            act.use.direct = False
            fight.declared.append(declared)
        else:
            self.combat.perform(play, declared)
            if fight and fight.unanswered and self.rounds.deadlines and not act.action.rule.when:
                self.rounds.deadlines.restart(play, fight)

    def carry_on(self, act: CustomAct) -> None:
        points = act.actor.in_battle.points
        if act.on_turn and points and not (act.play.more_steps or act.is_secret):
            act.play.tell(wording.POINTS_LEFT(name=act.actor.name, points=points), to=act.fight)

    # Who acts, and what they mean.

    def _named(self, play: Play) -> tuple[CustomBattle | None, CustomFighter, OwnAction]:
        """The battle, actor and action of a row that names a skill or item."""
        name = play.skill.name
        if name in self.rulebook.conditions:
            raise wording.IS_A_CONDITION(name=name)
        if (action := self.rulebook.actions.get(name)) is None:
            raise wording.ONLY_CARRIED(name=name)
        if action.rule.when:
            raise wording.NOT_USED_BY_HAND(name=name)
        if action.usable == words.OUTSIDE or (action.usable == words.ANYWHERE and not self._is_fighting(play)):
            return None, self.game.free_actor(play), action
        return *self._due(play, action.answers), action

    def _plain(self, play: Play) -> tuple[CustomBattle, CustomFighter, OwnAction]:
        """The battle, actor and action of a row that only says `attack` or `defend`."""
        fight, actor = self._due(play, answering=play.verb == terms.DEFEND)
        if action := self.plain_choice(actor, play.time):
            return fight, actor, action
        if strike := fight.attack_on(actor):
            raise self._must_answer(strike, play)
        none = wording.NO_ATTACK(name=actor.name, choices=self._listed(actor, play))
        for action in self.choices(actor, play.time, openly=True):
            if action.effect == terms.DAMAGE and not action.is_item:  # a secret foils it, and so it is spent
                play.setbacks.append(none)
                return fight, actor, action
        raise none

    def _is_fighting(self, play: Play) -> bool:
        """Whether the row's actor is in a battle. If their time ran out at this row, it is refused as too late."""
        if self.rounds.deadlines:
            self.rounds.deadlines.check_in_time(play)
        return self.game.actor(play) in self.game.fighting

    def _due(self, play: Play, answering: bool | None) -> tuple[CustomBattle, CustomFighter]:
        """The row's actor and their battle, which must be waiting for them. With `answering` None, either will do."""
        game = self.game
        if self.rounds.deadlines:
            self.rounds.deadlines.check_in_time(play)
        actor = game.actor(play)
        # Someone brought to 0 HP in a round that is settled together is still in it, and may be due.
        fight = game.battle_of(actor) or game.running_battle(game.standing_actor(play))
        in_chain = fight.must_carry_on and actor in fight.waiting  # whose attacks are answered once it is all played
        if actor.name not in fight.due() and not in_chain:
            raise refusal.NOT_DUE(name=actor.name, due=refusal.some(fight.due()))
        strike = fight.attack_on(actor)
        if answering and not strike:
            raise wording.NOTHING_TO_ANSWER(name=actor.name, choices=self._listed(actor, play))
        if answering is False and strike:
            raise self._must_answer(strike, play)
        fight.must_carry_on = True
        return fight, actor

    def _listed(self, fighter: CustomFighter, play: Play) -> list[object]:
        return [
            *refusal.some(action.name for action in self.choices(fighter, play.time, openly=True) if not action.secret),
            terms.PASS,
        ]

    def _must_answer(self, strike: Strike, play: Play) -> Refusal:
        target = strike.target
        return wording.MUST_ANSWER(name=target.name, attack=strike.action.name, choices=self._listed(target, play))

    def _take_value(self, play: Play, action: OwnAction) -> str:
        """The row's value. With no target to name, it may stand in the target's place."""
        value = play.value
        if not action.rule.takes_value:
            unused.no_value(self.game, play)
        elif not value and not self.game.names.matches(play.target):
            value, play.target = play.target, ""
        play.value = ""  # so that a number is not taken for misplaced dice
        return value

    def _tell_choice(self, play: Play, fight: CustomBattle, actor: CustomFighter, line: Text) -> None:
        """When actions are collected, the others learn only that a choice was made."""
        if not (fight.collects and any(each is not actor for each in fight.waiting)):
            play.tell(line, to=fight)
            return
        play.tell(line, to=actor)
        play.tell(wording.HAS_DECLARED(name=actor.name), to=[each for each in fight.fighters if each is not actor])

    # Actions that a rule chooses.

    def fire(self, play: Play, use: Use, other: Character | None) -> None:
        """Play a trigger. Unless it chooses its own targets, a hostile one is for the event's enemy.

        A friendly one is then for the event's ally, or else for its owner.
        """
        action, actor = self.rulebook.actions[use.rule.name], self.game.characters[use.actor.name]
        aim = action.aim if use.rule.aim or action.area or action.on_self else None
        if aim is None and action.effect != words.OTHER:
            is_enemy = other is not None and other.faction != actor.faction
            if action.hostile and not (other and is_enemy and other.standing):
                return
            other = other if other and is_enemy == action.hostile else actor
        if self.combat.can_pay(use, actor, action) and (targets := self._reached(play, use, action, aim, other)):
            self.carry_out(CustomAct(play, actor, action, use, play.roll_more, targets=targets))

    def use_by_rule(self, play: Play, use: Use, target: Character | None, as_turn: bool) -> None:
        """Play the action that a change `use` names, unless its actor couldn't have chosen it themselves.

        It takes their turn's points if it is `as_turn` and they are due, and is otherwise an extra action.
        """
        action, fight, actor = self.rulebook.actions[use.rule.name], fight_of(use), self.game.characters[use.actor.name]
        strike = fight.attack_on(actor) if fight else None
        if action.answers or strike:
            if strike and action in self.combat.answers_to(strike):
                self.carry_out(CustomAct(play, actor, action, use, play.roll_more, strike, targets=[strike.actor]))
            return
        on_turn = fight is not None and actor in fight.waiting and action.points <= actor.in_battle.points and as_turn
        if self.game.conditions.stopping(actor) or not self.combat.can_pay(use, actor, action):
            return
        targets = self._reached(play, use, action, action.aim, target)
        if targets or (action.lands and action.area and not self.own_rules.preconditions.unmet(use)):
            self.carry_out(CustomAct(play, actor, action, use, play.roll_more, on_turn=on_turn, targets=targets))

    def _reached(
        self, play: Play, use: Use, action: OwnAction, aim: Targeting | None, other: Character | None
    ) -> Sequence[CustomFighter]:
        """Its targets. A hostile one passes over those who have just fallen, unless turns are together."""
        fight = fight_of(use)
        spares_fallen = action.hostile and not (fight and fight.together)
        return self.game.own(self.own_rules.targets.of_trigger(play, use, aim, other, action.area, spares_fallen) or ())


def _announcement(declared: Declaration) -> Text:
    others = [each.name for each in declared.targets if each is not declared.actor]
    named = [*others, *(zone.name for zone in declared.use.zones)]
    at = wording.AT(what=named) if named else None
    return wording.ANNOUNCES(name=declared.actor.name, action=declared.action.name, at=at)
