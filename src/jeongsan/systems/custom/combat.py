"""What actions and reactions cost, and what they do to fighters."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import cast

from jeongsan.engine.play import skills
from jeongsan.engine.play.events import Damaged, Healed
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.telling.audience import Hearers
from jeongsan.engine.telling.withheld import Withheld, result_of
from jeongsan.own_rules.part import FIRES, USES, USES_ITEM, USES_ITEM_ON, USES_ON, OwnRules
from jeongsan.own_rules.quantities import UseValues
from jeongsan.own_rules.use import Use
from jeongsan.own_rules.words import VALUE
from jeongsan.parts.inventory import Inventory
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import Cover, CustomBattle, CustomFighter, Declaration, Strike
from jeongsan.systems.custom.conditions import FighterConditions
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.landing import landing_of, shown_to_answer
from jeongsan.systems.custom.procedure import NamedNumbers, with_target
from jeongsan.systems.custom.rulebook import OwnAction, waits_a_turn
from jeongsan.systems.custom.working import working_of
from jeongsan.wording import Term, Text


class CustomCombat(Part):
    game: Custom

    def __init__(self, game: Custom) -> None:
        super().__init__(game)
        self.rulebook, self.pool = game.rulebook, game.rulebook.stats.pool
        self.conditions, self.own_rules = game.part(FighterConditions), game.part(OwnRules)
        self.inventory = game.find_part(Inventory)

    # What a fighter can use.

    def check_payable(self, fight: CustomBattle | None, fighter: CustomFighter, action: OwnAction) -> None:
        action.check_owner(*self.game.owner_names(fighter))
        if action.is_item and self.inventory and not self.inventory.of(fighter).get(action.name):
            self.inventory.take(fighter, action.name)  # which refuses
        if fight and (action.uses is not None or action.uses_formula):
            self._check_uses(fight, fighter, action)
        if (turns := fighter.in_battle.ready.get(action.rule.counted_as, 0) - fighter.in_battle.begun) > 0:
            raise skills.COOLING(name=fighter.name, skill=action.name, turns=turns)
        if self.pool and action.cost > (has := fighter.value(self.pool.current)):
            raise skills.CANNOT_AFFORD(cost=action.cost, pool=self.pool.current.ko, name=fighter.name, has=has)

    def _check_uses(self, fight: CustomBattle, fighter: CustomFighter, action: OwnAction) -> None:
        most = action.uses or 0
        if action.uses_formula:
            most = max(0, action.uses_formula.total(self.game.numbers_of(fighter, fight.turn, live=True)))
        if fight.uses[fighter.name, action.rule.counted_as] >= most:
            raise skills.USED_UP(name=fighter.name, skill=action.name, uses=most)

    def can_pay(self, use: Use, fighter: CustomFighter, action: OwnAction) -> bool:
        try:
            self.check_payable(fight_of(use), fighter, action)
            self.own_rules.preconditions.check_daily(use)
        except Refusal:
            return False
        return True

    def can_use(
        self,
        fight: CustomBattle,
        fighter: CustomFighter,
        action: OwnAction,
        time: datetime | None,
        target: CustomFighter | None = None,
        openly: bool = False,
    ) -> bool:
        """Whether a fighter could use an action now, whatever its value. Asked `openly`, it reads no secret."""
        use, own_rules = Use(action.rule, fighter, fight, time, zone=fight.zone), self.own_rules
        if not (action.belongs_to(*self.game.owner_names(fighter)) and self.can_pay(use, fighter, action)):
            return False
        unmet = own_rules.preconditions.unmet_openly if openly else own_rules.preconditions.unmet
        return action.rule.takes_value or not (unmet(use) or (target and unmet(use, target)))

    def answers_to(self, strike: Strike) -> list[OwnAction]:
        fight, target = fight_of(strike.use), strike.target
        if fight is None or not strike.action.reactions or self.conditions.stopping(target):
            return []
        return [
            each for each in strike.action.reactions if self.can_use(fight, target, each, strike.use.time, strike.actor)
        ]

    def pay(self, play: Play, use: Use, fighter: CustomFighter, action: OwnAction, in_secret: bool = False) -> None:
        """Spend an action's cost, item, cooldown and use. Outside a battle there is no cooldown or `uses` to count."""
        fight = fight_of(use)
        self.own_rules.preconditions.spend(use)
        if fight:
            fight.uses[fighter.name, action.rule.counted_as] += 1
        if action.cooldown and fighter in self.game.fighting:
            ready = self.settings.given(begun=fighter.in_battle.begun, cooldown=action.cooldown)["ready_after"]
            fighter.in_battle.ready[action.rule.counted_as] = ready
        if action.is_item and self.inventory and not action.rule.when:
            self.inventory.take(fighter, action.name)
        if self.pool and action.cost:
            line = self.set_pool(fighter, self.pool.current, fighter.value(self.pool.current) - action.cost)
            play.tell(line, to=fighter if in_secret or not fight else fight)

    def set_pool(self, fighter: CustomFighter, key: Term, new: int) -> Text:
        """Set a pool, and give the line that tells of the change."""
        line = wording.CHANGES(name=fighter.name, what=key.ko, old=fighter.value(key), new=new)
        fighter.set_value(key, new)
        return self.game.discreet(line, fighter)

    def candidates(self, use: Use, action: OwnAction) -> list[CustomFighter]:
        if action.on_self:
            return [cast(CustomFighter, use.actor)]
        candidates = self.game.own(self.own_rules.targets.candidates(use, action.aim))
        return [each for each in candidates if each is not use.actor or action.effect != words.COVER]

    def opponents(self, play: Play, use: Use, action: OwnAction) -> list[CustomFighter]:
        """Those against whom a flight is rolled. There are none unless it names the target."""
        fight = fight_of(use)
        if not (action.is_opposed and fight) or play.waives(waivers.UNOPPOSED):
            return []
        return [each for each in fight.fighters if each.faction != use.actor.faction]

    def certain_results(self, use: Use, actor: CustomFighter, action: OwnAction) -> NamedNumbers:
        """Those of an action's formulas that need no die and no target, and the numbers that they read."""
        procedure = action.procedure
        numbers = self.game.numbers_of(actor, use.battle.turn if use.battle else 1) if procedure.formulas else {}
        results: NamedNumbers = {}
        for name in procedure.order:
            formula = procedure.formulas[name]
            if not formula.sides and all(each in numbers or each == VALUE for each in formula.names):
                numbers[name] = results[name] = formula.exact({VALUE: use.value} | numbers)
        return results

    # Actions.

    def perform_announced(self, play: Play, declared: Declaration) -> None:
        """Play an announced action, on those whom it would reach now."""
        action, use = declared.action, declared.use
        reached = self.own_rules.targets.reached(use, self.candidates(use, action))
        if action.area:
            more = play.roll_more(*action.procedure.sides_for(max(1, len(reached)))[len(declared.faces) :])
            declared = declared._replace(targets=reached, faces=[*declared.faces, *more])
        if not self.perform(play, declared, among=reached):
            play.tell(wording.REACHES_NOBODY(name=declared.actor.name, action=action.name), to=use.battle)

    def perform(self, play: Play, declared: Declaration, among: Sequence[CustomFighter] | None = None) -> bool:
        """Play an action on those of its targets who are `among` these, and say whether there were any.

        Its results for every target are worked out before any target is changed.
        """
        action, use = declared.action, declared.use
        aimed = [(place, each) for place, each in enumerate(declared.targets) if among is None or each in among]
        aimed = [(place, self._taking_it(play, declared, target)) for place, target in aimed]
        strikes = self._worked_out(play, declared, lambda faces: self._strikes(play, declared, aimed, faces))
        for strike in strikes:
            self._tell_use(play, strike)
            if not strike.succeeds:
                _announce(play, words.ON_FAILURE, strike)
                self._make_changes(play, strike, False)
                _record(play, strike, "failure")
            elif action.effect != terms.DAMAGE:
                self._support(play, strike)
            elif self.answers_to(strike):
                use.direct = False
                cast(CustomBattle, use.battle).unanswered.append(strike)
            else:
                self.land(play, strike)
        if not strikes:
            self.own_rules.make_changes(play, use, None, succeeded=False, given=dict.fromkeys(action.results, 0))
        return bool(strikes)

    def _taking_it(self, play: Play, declared: Declaration, target: CustomFighter) -> CustomFighter:
        """The target, or whoever covers them."""
        action = declared.action
        if action.effect == terms.DAMAGE and not (action.area or action.rule.when) and (guard := target.guard):
            play.tell(wording.STEPS_IN(name=guard.name, target=target.name), to=declared.use.battle)
            return guard
        return target

    def _strikes(
        self, play: Play, declared: Declaration, aimed: Sequence[tuple[int, CustomFighter]], faces: Sequence[int]
    ) -> list[Strike]:
        """The action's results for each target, who is given with their place among all that it rolled for."""
        actor, action, use = declared.actor, declared.action, declared.use
        turn, live = use.battle.turn if use.battle else 1, bool(action.rule.when)
        own = self.game.numbers_of(actor, turn, live)

        def strike(place: int, target: CustomFighter) -> Strike:
            other = own if target is actor else self.game.numbers_of(target, turn, live)
            numbers = self._values(use, action, target, with_target(own, other))
            results = action.procedure.work_out(numbers, action.procedure.faces_for(place, faces))
            return Strike(actor, action, target, results, own, other, use)

        if aimed and (opponents := self.opponents(play, use, action)):  # the one roll must beat them all
            tried = [strike(0, opponent) for opponent in opponents]
            return [next((each for each in tried if not each.succeeds), tried[0])]
        return [strike(place, target) for place, target in aimed]

    def _worked_out(
        self, play: Play, declared: Declaration, work_out: Callable[[Sequence[int]], list[Strike]]
    ) -> list[Strike]:
        """Call `work_out` with all the action's faces. Dice that were left until a success are taken only on one."""
        action, faces = declared.action, declared.faces
        if not (missing := action.procedure.sides[len(faces) :]):
            return work_out(faces)
        strikes = work_out([*faces, *[1] * len(missing)])  # the success doesn't read those
        if any(strike.succeeds for strike in strikes):
            roll = play.draw if declared.use.direct else play.roll_more
            return work_out([*faces, *roll(*missing)])
        for strike in strikes:
            strike.results.numbers.update(dict.fromkeys(action.needed_only_on_success, 0))
        return strikes

    def _values(self, use: Use, action: OwnAction, target: CustomFighter, numbers: NamedNumbers) -> NamedNumbers:
        return UseValues(self.own_rules.quantities, use, target, numbers) if action.reads_more or use.given else numbers

    def _tell_use(self, play: Play, strike: Strike) -> None:
        """Tell of an action, with its working. A trigger that only makes changes is named just if it makes any."""
        action, working = strike.action, working_of(strike, self.own_rules.secrets)
        is_aimed = strike.target is not strike.actor and not action.answers
        if working:
            said = wording.USES_ON if is_aimed else wording.USES
        elif action.rule.when:
            said = FIRES
        elif action.is_item:
            said = USES_ITEM_ON if is_aimed else USES_ITEM
        else:
            said = USES_ON if is_aimed else USES
        line = said(name=strike.actor.name, action=action.name, target=strike.target.name, working=working)
        if working or not (action.rule.when and action.effect == words.OTHER):
            play.tell(line, to=strike.hearers)
        else:
            strike.use.heading = line

    def _make_changes(self, play: Play, strike: Strike, succeeded: bool, **more: int) -> None:
        if succeeded and not strike.action.rule.changes:
            return
        numbers = strike.results.numbers
        given = {name: numbers.get(name, strike.use.given.get(name, 0)) for name in strike.action.results}
        self.own_rules.make_changes(play, strike.use, strike.target, succeeded, given | more)

    def _support(self, play: Play, strike: Strike) -> None:
        actor, target, to = strike.actor, strike.target, strike.hearers
        amount = strike.results.whole_size(words.AMOUNT)
        _announce(play, words.ON_SUCCESS, strike)
        after = self.settings.given(hp=target.hp, max_hp=target.max_hp, shield=target.in_battle.shield, amount=amount)
        match strike.action.effect:
            case terms.HEAL:
                play.emit(Healed(target, amount, line=self.set_pool(target, terms.HP, after["hp_healed"])), to=to)
            case words.SHIELD:
                old, new = target.in_battle.shield, after["shield_raised"]
                target.in_battle.shield = new
                line = wording.CHANGES(name=target.name, what=words.SHIELD, old=old, new=new)
                play.tell(self.game.discreet(line, target), to=to)
            case words.COVER:
                target.in_battle.cover = Cover(actor, actor.in_battle, actor.in_battle.begun)
                play.tell(wording.COVERS(name=actor.name, target=target.name), to=to)
            case terms.FLEE:
                fight = fight_of(strike.use)
                for each in fight.side(actor.faction) if fight and strike.action.takes_party else [actor]:
                    each.in_battle.fled, each.in_battle.parting = True, wording.FLEES(name=each.name)
        self._inflict(play, strike)
        self._make_changes(play, strike, True)
        _record(play, strike, "success")

    def land(self, play: Play, strike: Strike, reaction: Declaration | None = None) -> None:
        """Settle an attack that has hit, with the target's reaction if they make one."""
        actor, action, target, results, to = strike.actor, strike.action, strike.target, strike.results, strike.hearers
        critical = results.holds(words.IS_CRITICAL, blank=False)
        answer = self._react(play, strike, reaction) if reaction else None
        dodges = answer is not None and answer.action.dodges
        works, dodged, damage, total, numbers = landing_of(
            self.settings, results, answer.results if answer else None, dodges
        )
        if answer:
            _announce(play, words.ON_SUCCESS if works else words.ON_FAILURE, answer, damage)
        if dodged:
            play.tell(wording.AVOIDS(name=target.name), to=to)
        else:
            outcome = words.ON_CRITICAL if critical and words.ON_CRITICAL in action.messages else words.ON_SUCCESS
            _announce(play, outcome, strike, damage)
            working = self.settings[words.DAMAGE].equation(total, numbers)
            if damage:
                self._hurt(play, to, actor, target, damage, working if total == damage else f"{working} → {damage}")
            else:
                line = (wording.BLOCKED if works else wording.UNHURT)(name=target.name, working=working)
                line = self._of_damage(line, actor, target)
                play.emit(Damaged(target, 0, (actor,), line=line), to=to)
            self._inflict(play, strike)
        self._make_changes(play, strike, not dodged, damage=damage)
        counter, fight = 0, fight_of(strike.use)
        if answer:
            self._make_changes(play, answer, works, damage=damage)
            counter = (
                answer.results.whole_size(words.COUNTER_AMOUNT)
                if works and (target.hp or (fight and fight.together))
                else 0
            )
        if counter:
            self._hurt(play, to, target, actor, counter, str(counter))
        outcome_name = "dodged" if dodged else "critical" if critical else "success"
        _record(play, strike, outcome_name, damage=damage, reaction=answer and answer.action.name, counter=counter)

    def _react(self, play: Play, attack: Strike, reaction: Declaration) -> Strike:
        action, known = reaction.action, with_target(attack.other, attack.own) | shown_to_answer(attack.results)

        def work_out(faces: Sequence[int]) -> list[Strike]:
            results = action.procedure.work_out(self._values(reaction.use, action, attack.actor, dict(known)), faces)
            return [Strike(attack.target, action, attack.actor, results, attack.other, attack.own, reaction.use)]

        [answer] = self._worked_out(play, reaction, work_out)
        self._tell_use(play, answer)
        return answer

    def _hurt(
        self, play: Play, to: Hearers, by: CustomFighter, fighter: CustomFighter, damage: int, working: str
    ) -> None:
        hp, shield = fighter.hp, fighter.in_battle.shield
        after = self.settings.given(hp=hp, shield=shield, hurt=damage)
        fighter.hp, absorbed = after["hp_hurt"], None
        if shield:
            fighter.in_battle.shield = after["shield_left"]
            absorbed = wording.ABSORBED(old=shield, new=fighter.in_battle.shield)
        line = wording.HURT(name=fighter.name, working=working, shield=absorbed, old=hp, new=fighter.hp)
        play.emit(Damaged(fighter, damage, (by,), line=self._of_damage(line, by, fighter)), to=to)

    def _of_damage(self, line: Text, by: CustomFighter, fighter: CustomFighter) -> Text:
        """The line, withholding the numbers of a boss who is hit, and a working that reads a boss's who hits."""
        if self.game.is_boss(by) and set(self.settings[words.DAMAGE].names).intersection(self.rulebook.stats.names()):
            line = Withheld(line, working=result_of(str(line.fields["working"])))
        return self.game.discreet(line, fighter, shield=None)

    def _inflict(self, play: Play, strike: Strike) -> None:
        if not strike.results.holds(words.IS_INFLICTED, blank=True):
            return
        for name in strike.action.inflicts:
            fight = self.game.battle_of(strike.target)
            delayed = bool(fight and fight.together) and waits_a_turn(strike.action, self.rulebook.conditions[name])
            in_turn = self.conditions.is_in_turn(strike.target)
            self.conditions.inflict_by_action(play, strike.target, name, strike.hearers, delayed and in_turn)


def fight_of(use: Use) -> CustomBattle | None:
    return cast("CustomBattle | None", use.battle)


def _announce(play: Play, outcome: Term, strike: Strike, damage: int = 0) -> None:
    """The organiser's own message, if the action has one for this outcome."""
    if message := strike.action.messages.get(outcome):
        results = strike.results
        own = {str(name): results.numbers[name] for name in results.procedure.formulas}
        parties = {"actor": strike.actor.name, "target": strike.target.name, "action": strike.action.name}
        play.tell(
            message(**{**own, **parties, "amount": results.whole_size(words.AMOUNT), "damage": damage}),
            to=strike.hearers,
        )


def _record(play: Play, strike: Strike, outcome: str, **more: object) -> None:
    if strike.action.rule.when and strike.action.effect == words.OTHER:
        return
    target = strike.target
    named = {"actor": strike.actor.name, "action": strike.action.name, "target": target.name, "outcome": outcome}
    after = {"hp": target.hp, "shield": target.in_battle.shield}
    play.note(results=[{**named, "amount": strike.results.whole_size(words.AMOUNT), **more, **after}])
