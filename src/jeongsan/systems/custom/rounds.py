"""A battle from its opening to its end, in the order that the settings give."""

from jeongsan import limits
from jeongsan.battle.turns import TurnLoop
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Adjustment, BattleEnded, Damaged, Fell, Fled, Healed, Met, Reinforced, TimedOut
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.play import Play, RollDice
from jeongsan.engine.reading.clock import clock_face
from jeongsan.engine.reading.own_messages import read_message
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.telling import sayings
from jeongsan.systems.custom import settings, wording
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.battle import CustomBattle, CustomFighter, Declaration, InBattle
from jeongsan.systems.custom.battle_row import battle_of_row, usual_order
from jeongsan.systems.custom.combat import CustomCombat
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.initiative import Initiative
from jeongsan.wording import Text

_ROUND = Text("[Round {turn}]", "[{turn}턴]", key="turns.round")
_WAITING = Text("Waiting for: {names}{by}.", "{names}의 차례입니다{by}.", key="turns.waiting")
_BY = Text(", before {time}", "({time} 전까지)", key="turns.by")


class CustomBattles(TurnLoop[CustomBattle]):
    game: Custom

    def __init__(self, game: Custom) -> None:
        super().__init__(game)
        self.rulebook, self.combat = game.rulebook, game.part(CustomCombat)
        self.own_rules, self.conditions = self.combat.own_rules, self.combat.conditions
        self.initiative = Initiative(game)

    # Opening.

    @plays(terms.BATTLE)
    def open_listed(self, play: Play) -> None:
        self._open(play, battle_of_row(self.game, play), play.draw)

    @on(Met)
    def open_on_meeting(self, play: Play, event: Met) -> None:
        fighters = self.game.own(event.characters)
        self._open(play, CustomBattle(fighters, usual_order(self.game, len(fighters)), event.zone), play.roll_more)

    def _open(self, play: Play, fight: CustomBattle, roll: RollDice) -> None:
        members, sides = list(fight.fighters), self.initiative.sides(fight)
        play.name_dice(member.name for member in members for _ in sides)
        faces = roll(*sides * len(members))
        for place, member in enumerate(members):
            member.in_battle = InBattle(initiative=faces[place * len(sides) : (place + 1) * len(sides)])
        zone: Zone | None = fight.zone
        said = wording.OPENS_ON if zone else wording.OPENS
        self.game.begin(play, fight, members, said(names=fight.names(), zone=zone and zone.label))
        self.initiative.tell(play, fight, members)
        self.carry_on(play, fight)

    @on(Reinforced)
    def reinforce(self, play: Play, event: Reinforced) -> None:
        if self.settings[words.MEETINGS] and isinstance(event.battle, CustomBattle):
            fighter = self.game.characters[event.character.name]
            self._join(play, event.battle, fighter)
            play.tell(wording.JOINS(name=fighter.name), to=event.battle)

    def _join(self, play: Play, fight: CustomBattle, fighter: CustomFighter) -> None:
        fighter.in_battle = InBattle(initiative=play.roll_more(*self.initiative.sides(fight)))
        fight.fighters += (fighter,)
        fight.fallen = tuple(each for each in fight.fallen if each is not fighter)
        self.game.join(fight, [fighter])

    # Turns.

    def carry_all_on(self, play: Play) -> None:
        """Move on each battle that this row has acted in, or in which a change has left something to do."""
        for fight in self.game.battles:
            if fight.must_carry_on or (self.rulebook.reaches_between_battles and self._has_news(play, fight)):
                self.carry_on(play, fight)

    def carry_on(self, play: Play, battle: CustomBattle) -> None:
        battle.must_carry_on = False
        super().carry_on(play, battle)

    def _has_news(self, play: Play, fight: CustomBattle) -> bool:
        if fight.decided or any(map(self._is_done, fight.waiting)):
            return True
        return self._may_judge(fight) and bool(self._out(play, fight) or self._winners(play, fight))

    def line_up(self, battle: CustomBattle) -> list[CustomFighter]:
        members = list(battle.fighters)
        if battle.turns.order is Order.LISTED:
            joiners = [each for each in members if each not in battle.listed]
            members = [each for each in battle.listed if each in members] + joiners
        return self.initiative.line_up(battle, members)

    def begin_round(self, play: Play, battle: CustomBattle) -> None:
        battle.announced, battle.put_off, battle.landed = [*battle.announced, *battle.put_off], [], ()
        self.initiative.roll_for_ties(play, battle, battle.rounds + 1)
        super().begin_round(play, battle)

    def round_heading(self, battle: CustomBattle) -> Text:
        return _ROUND(turn=battle.turn)

    def begin_turn(self, play: Play, battle: CustomBattle) -> None:
        super().begin_turn(play, battle)
        self.clear_away(play, battle)

    def end_turn(self, play: Play, battle: CustomBattle) -> None:
        self.clear_away(play, battle)
        super().end_turn(play, battle)
        self.clear_away(play, battle)

    def drop_after_settlement(self, play: Play, battle: CustomBattle) -> None:
        self.clear_away(play, battle)

    def ask(self, play: Play, battle: CustomBattle) -> None:
        if self.deadlines and not set(battle.due()) <= set(battle.last_due):
            self.deadlines.restart_for_others(play, battle)
        battle.overdue_if_late, battle.last_due = tuple(battle.unanswered), tuple(battle.due())
        if not battle.unanswered:
            by = battle.deadline and _BY(time=clock_face(battle.deadline))
            play.prompt(_WAITING(names=battle.due(), by=by), battle)
        for target in dict.fromkeys([strike.target for strike in battle.unanswered]):
            strike = battle.attack_on(target)
            assert strike
            choices = [*(action.name for action in self.combat.answers_to(strike) if not action.secret), terms.PASS]
            play.prompt(wording.TO_ANSWER(name=target.name, choices=choices), battle)

    def settle_next(self, play: Play, battle: CustomBattle) -> bool:
        battle.waiting = tuple(each for each in battle.waiting if not self._is_done(each))
        if battle.unanswered:
            asks_the_fallen = not battle.together and not all(strike.target.hp for strike in battle.unanswered)
            if not asks_the_fallen or play.waives(waivers.AT_ONCE):
                return False
            self.clear_away(play, battle)
        elif self._may_judge(battle) and self._judge(play, battle):
            pass
        elif battle.declared and not battle.waiting:
            self._play_declared(play, battle)
        elif battle.announced and not (battle.acting or battle.queue):
            self._land_announced(play, battle)
        else:
            return False
        return True

    def _play_declared(self, play: Play, battle: CustomBattle) -> None:
        """Play the next: by its effect if turns are together, and otherwise by its actor's place in the line-up."""
        stage, place = self.rulebook.stage, battle.fighters.index
        if battle.together:
            first = min(battle.declared, key=lambda each: (stage(each.action), place(each.actor)))
        else:
            first = min(battle.declared, key=lambda each: battle.turn_of.index(each.actor))
        battle.declared.remove(first)
        name, action = first.actor.name, first.action
        if not battle.together and self.conditions.stopping(first.actor):
            play.tell(wording.CALLED_OFF(name=name, action=action.name), to=battle)
        elif not self.combat.perform(play, first, among=None if action.aim.fallen else battle.fighters):
            play.tell(wording.REACHES_NOBODY(name=name, action=action.name), to=battle)

    def announce(self, play: Play, battle: CustomBattle, declared: Declaration) -> None:
        """Have an action land as the round ends. One that has already landed in this round waits for the next."""

        def is_the_same(other: Declaration) -> bool:
            return other.actor is declared.actor and other.action is declared.action

        landings = sum(map(is_the_same, battle.landed))
        waits = landings > 0 and not play.waives(waivers.AT_ONCE)
        if not waits and landings >= limits.LANDINGS:
            play.setbacks.append(wording.ENDLESS_LANDING(action=declared.action.name))
            waits = True
        if not waits:
            battle.announced.append(declared)
        elif not any(map(is_the_same, battle.put_off)):
            battle.put_off.append(declared)

    def _land_announced(self, play: Play, battle: CustomBattle) -> None:
        first = min(battle.announced, key=lambda each: each.action.lands or 0)
        battle.announced.remove(first)
        battle.landed += (first,)
        if self.conditions.stopping(first.actor):
            play.tell(wording.CALLED_OFF(name=first.actor.name, action=first.action.name), to=battle)
        else:
            self.combat.perform_announced(play, first)

    def _is_done(self, fighter: CustomFighter) -> bool:
        return fighter.in_battle.points <= 0 or bool(self.conditions.stopping(fighter))

    def ready(self, play: Play, battle: CustomBattle) -> list[CustomFighter]:
        return [fighter for fighter in battle.acting if self._begin_own_turn(play, battle, fighter)]

    def _begin_own_turn(self, play: Play, battle: CustomBattle, fighter: CustomFighter) -> bool:
        """Apply a fighter's conditions, refill their pool and points, and say whether they can act."""
        in_battle = fighter.in_battle
        in_battle.begun += 1
        in_battle.delayed = ()
        self.conditions.tick(play, battle, fighter)
        if (pool := self.combat.pool) and fighter.hp and self.settings[words.REGAIN]:
            left, most = fighter.value(pool.current), fighter.value(pool.maximum)
            if (regained := self.settings.given(left=left, most=most)["pool_regained"]) != left:
                play.tell(self.combat.set_pool(fighter, pool.current, regained), to=battle)
        is_one_action = (
            battle.turns.order in (Order.ONE_BY_ONE, Order.SPEED) and not self.settings[words.POINTS_PER_TURN]
        )
        if is_one_action or battle.together:
            in_battle.seen = self.game.pools_of(fighter)
        points = self.settings[words.POINTS_PER_TURN]
        in_battle.points = points.total(self.game.numbers_of(fighter, battle.turn), ()) if points else 1
        stopped = self.conditions.stopping(fighter)
        if stopped and fighter.hp:
            play.tell(wording.SKIPPED(name=fighter.name, condition=stopped), to=battle)
        return not stopped

    @on(TimedOut)
    def pass_the_late(self, play: Play, event: TimedOut) -> None:
        """Pass for whoever is still due once their triggers have fired. An unanswered attack lands as it is."""
        fight = event.battle
        assert isinstance(fight, CustomBattle)
        for strike in [each for each in fight.unanswered if any(each is asked for asked in fight.overdue_if_late)]:
            fight.unanswered.remove(strike)
            self.combat.land(play, strike)
        if not fight.overdue_if_late:
            fight.waiting = tuple(each for each in fight.waiting if each not in event.fighters)
        if self.deadlines:
            self.deadlines.restart(play, fight)
        self.carry_on(play, fight)
        self.own_rules.settle(play)

    # Who is out, and who has won.

    def _may_judge(self, fight: CustomBattle) -> bool:
        """Whether anyone may fall or win now. When turns are together, that waits until all have acted."""
        return not fight.unanswered and not (fight.together and fight.acting)

    def judge_in_a_chain(self, play: Play, fight: CustomBattle) -> None:
        """Between two commands, take out whoever the first has put out, as if each were a message of its own."""
        if fight.together or not (fight.decided or self._out(play, fight) or self._winners(play, fight)):
            return
        if play.waives(waivers.AT_ONCE):
            return
        play.stands = True
        self.clear_away(play, fight)
        if self._may_judge(fight) and not fight.decided:
            self._judge(play, fight)
        if fight.decided and fight in self.game.battles:
            self.conclude(play, fight)

    def _judge(self, play: Play, fight: CustomBattle) -> bool:
        if self._out(play, fight):
            self.clear_away(play, fight)
            return True
        if winners := self._winners(play, fight):
            fight.winners = winners
        return bool(winners)

    def _out(self, play: Play, fight: CustomBattle) -> list[CustomFighter]:
        test = self.rulebook.out_if
        return [
            m
            for m in fight.fighters
            if not m.hp or m.in_battle.fled or (test and self.own_rules.holds(test, m, fight, play))
        ]

    def _winners(self, play: Play, fight: CustomBattle) -> tuple[str, ...]:
        test = self.rulebook.wins_if
        return tuple(each.faction for each in fight.fighters if test and self.own_rules.holds(test, each, fight, play))

    def clear_away(self, play: Play, battle: CustomBattle) -> None:
        """Take out the fallen and the fled one by one, since one fall may bring on another."""
        falls = 0
        while (out := self._out(play, battle)) and battle in self.game.battles:
            self._drop_out(play, battle, out[0])
            if (falls := falls + 1) == limits.TRIGGERS_SET_OFF or (
                falls > len(battle.entrants) and not play.can_go_on()
            ):
                self.give_up(play, battle, wording.ENDLESS_FALLS())

    def is_over(self, battle: CustomBattle) -> bool:
        """A decided battle ends at once, and whatever is still to be settled is dropped."""
        return battle.decided

    def conclude(self, play: Play, battle: CustomBattle) -> None:
        self.clear_away(play, battle)
        if battle not in self.game.battles:
            return
        winners = set([member.faction for member in battle.fighters] if battle.winners is None else battle.winners)
        winner = winners.pop() if len(winners) == 1 else None
        line = wording.WON(faction=winner) if winner else wording.TIED if battle.fighters else wording.DRAWN
        if winner and (message := self.settings[words.ON_VICTORY]):
            line = read_message(message, settings.VICTORY_FIELDS)(faction=winner)
        play.note(winner=winner)
        self.game.disband(play, battle, winner, line)

    @on(BattleEnded)
    def forget_battle(self, play: Play, event: BattleEnded) -> None:
        for fighter in self.game.called(event.battle.names()):
            if fighter not in self.game.fighting:
                fighter.in_battle = InBattle()

    @on(Adjustment)
    def fall_by_adjustment(self, play: Play, adjustment: Adjustment) -> None:
        fighter = adjustment.subject
        if not isinstance(fighter, CustomFighter) or adjustment.field.key != terms.HP or fighter.hp:
            return
        if fight := self.game.battle_of(fighter):
            self._drop_out(play, fight, fighter)
            fight.must_carry_on = True
        elif adjustment.old:
            play.emit(Fell(fighter), to=fighter)

    @on(Damaged)
    def fall_outside_battle(self, play: Play, event: Damaged) -> None:
        fighter = event.character
        if event.amount and not fighter.hp and fighter not in self.game.fighting:
            play.emit(Fell(fighter, line=sayings.FALLS(name=fighter.name)), to=[*event.by, fighter])

    @on(Healed)
    def rise(self, play: Play, event: Healed) -> None:
        fighter = self.game.characters[event.character.name]
        for fight in self.game.battles:
            if fighter in fight.fallen and fighter.hp and fighter not in self.game.fighting:
                self._join(play, fight, fighter)
                play.tell(wording.RISES(name=fighter.name), to=fight)

    def _drop_out(self, play: Play, fight: CustomBattle, fighter: CustomFighter) -> None:
        """Take a fighter out, unless a trigger on their fall raises them."""
        if fighter.hp and fighter.in_battle.fled:
            play.emit(Fled(fighter, line=fighter.in_battle.parting), to=fight)
        else:
            own = self.settings[words.ON_FALL]
            said = wording.IS_OUT if fighter.hp else read_message(own, settings.FALL_FIELDS) if own else sayings.FALLS
            play.emit(Fell(fighter, line=said(name=fighter.name, faction=fighter.faction)), to=fight)
            if fight not in self.game.battles:
                return
            if fighter.hp and fighter not in self._out(play, fight):
                play.tell(wording.RISES(name=fighter.name), to=fight)
                return
        for each in fight.still_to_come:
            if each.actor is fighter:
                play.tell(wording.CALLED_OFF(name=fighter.name, action=each.action.name), to=fight)
        self.drop(fight, fighter)
        fight.fallen = fight.fallen if fighter.hp else (*fight.fallen, fighter)
        self.conditions.end_short_ones(fighter)
        fighter.in_battle = InBattle()
