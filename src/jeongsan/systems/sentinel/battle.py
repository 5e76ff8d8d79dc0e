"""Pairs' battles: who is in them, and how a turn is settled. What each action does is declared in `combat`."""

from collections.abc import Sequence

from jeongsan.battle.common import TO_ANSWER
from jeongsan.battle.declared_actions import Act, DeclaredActions
from jeongsan.battle.declared_battles import DeclaredBattles
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle, Fighter
from jeongsan.engine.play.events import Adjustment, BattleEnded, Fled
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.systems.sentinel import tables, wording
from jeongsan.systems.sentinel.combat import COMBAT, MAY_RAMPAGE
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.systems.sentinel.pairs import Pair, PairBattle


class SentinelBattles(DeclaredBattles):
    game: Sentinel

    # Opening and joining.

    @plays(terms.BATTLE)
    def open_listed(self, play: Play) -> None:
        pairs = self.game.pair_names.find_all(play.target)
        for pair in pairs:
            self.game.check_free(pair)
            if not pair.standing:
                raise wording.NOBODY_STANDS(pair=pair.name)
        if len({pair.faction for pair in pairs}) < 2:
            raise refusal.ONE_FACTION()
        play.name_dice(pair.name for pair in pairs)
        self.open_by_dice(play, pairs, self.roll(play, len(pairs)))

    def roll(self, play: Play, count: int) -> list[int]:
        return play.roll(*[self.settings["die_sides"]] * count)

    def open_by_dice(self, play: Play, pairs: Sequence[Pair], dice: Sequence[int]) -> None:
        """The pair with the higher die goes first, and ties keep the listed order."""
        rolls = sorted(zip(pairs, dice, strict=True), key=lambda roll: -roll[1])
        battle = PairBattle([pair for pair, _ in rolls])
        opens = wording.DUEL_OPENS if battle.is_duel else wording.OPENS
        play.note(order=battle.names())
        self.open(
            play, battle, pairs, opens(order=[wording.ORDER_ROLL(pair=pair.name, die=die) for pair, die in rolls])
        )

    def enter(self, play: Play, battle: Battle, fighters: Sequence[Fighter]) -> None:
        self.game.referee.apply_to(play, COMBAT.opening, *fighters)

    def join(self, play: Play, battle: PairBattle, pair: Pair) -> None:
        """A pair that arrives has its turn at the end of this round."""
        battle.fighters += (pair,)
        battle.queue += ((pair,),)
        self.game.join(battle, pair.members)
        play.tell(wording.JOINS(pair=pair.name), battle)
        self.enter(play, battle, [pair])

    # Turns.

    def acting_fighter(self, play: Play) -> Pair:
        return self.game.acting_pair(play)

    def ask(self, play: Play, battle: Battle) -> None:
        due = battle.due()
        play.prompt(TO_ANSWER(names=due) if battle.asked else wording.NEXT_TURN(turn=battle.turn, pair=due[0]), battle)

    def settle(self, play: Play, battle: Battle) -> None:
        scene = self.referee.scene(play, battle, battle.turn_of[0])
        attacked = [attack.target for attack in battle.attacks if attack.target in battle.answered]
        self.referee.apply(COMBAT.settle, scene, *dict.fromkeys([*attacked, *battle.turn_of, *battle.fighters]))
        left_this_turn = [loss.fighter for loss in battle.losses if loss.turn == battle.turn]
        self.referee.apply(COMBAT.turn_ends, scene, *dict.fromkeys([*battle.fighters, *left_this_turn]))

    # Leaving and ending.

    def drop_after_settlement(self, play: Play, battle: Battle) -> None:
        for pair in self.referee.unable(self.referee.scene(play, battle), battle.fighters):
            if not any(member.standing for member in pair.members):
                play.tell(wording.LEAVES(pair=pair.name), battle)
            self.drop(battle, pair)

    def drop_the_unable(self, play: Play) -> None:
        for battle in self.game.battles:
            self.drop_after_settlement(play, battle)

    def withdraw(self, play: Play, battle: Battle, character: Character) -> None:
        """The whole pair flees. It is dropped when its battle next carries on."""
        pair = self.game.fighter_of(character)
        if not pair.fled:
            pair.fled = True
            for member in pair.members:
                play.emit(Fled(member), battle)

    def after_row(self, play: Play) -> None:
        """An `adjust` may have felled a pair that a battle was waiting for."""
        if play.verb != terms.ADJUST:
            return
        adjusted = [event.subject for event, _ in play.events if isinstance(event, Adjustment)]
        if any(isinstance(each, Character) and self.game.is_engaged(each) for each in adjusted):
            self.carry_all_on(play)

    def is_over(self, battle: Battle) -> bool:
        """A turn that is still waiting for a row is dropped."""
        return super().is_over(battle) or (battle.decided and bool(battle.due()))

    def conclude(self, play: Play, battle: Battle) -> None:
        if isinstance(battle, PairBattle) and battle.is_duel and battle.fighters:
            self.game.disband(play, battle, line=wording.DUEL_WON(name=battle.names()))
        else:
            super().conclude(play, battle)

    @on(BattleEnded)
    def start_waiting_rampages(self, play: Play, event: BattleEnded) -> None:
        self.game.referee.apply_to(play, MAY_RAMPAGE, *event.battle.fighters)


class SentinelActions(DeclaredActions):
    @plays(terms.FLEE, tables.GUIDE)
    def take(self, play: Play) -> None:
        super().take(play)

    def wrong_moment(self, fighter: Fighter, battle: Battle) -> Refusal:
        return (wording.MUST_ANSWER if battle.wants_answers else wording.NOT_ATTACKED)(pair=fighter.name)

    def harmless_targets(self, act: Act) -> Sequence[Fighter]:
        """An answer may name the attacker."""
        return act.battle.turn_of if act.battle and act.is_answer else ()
