"""The turn loop: what happens in a battle between one row and the next."""

from collections.abc import Sequence
from typing import Generic

from jeongsan import limits
from jeongsan.battle.common import NOBODY_LEFT, WON
from jeongsan.engine.play.battle import Battle, Fighter, members_of, names_of
from jeongsan.engine.play.events import RoundBegan, RoundEnded, TurnBegan, TurnEnded
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal, some
from jeongsan.engine.telling import sayings
from jeongsan.engine.type_defaults import TypeVar
from jeongsan.parts.deadlines import Deadlines
from jeongsan.parts.hours import Hours
from jeongsan.wording import Text

B = TypeVar("B", bound=Battle, default=Battle)

_JOINED = Text("Joining the battle: {names}.", "{names:이/가} 난입합니다.", key="sides.joined")
ENDLESS = Reason(
    "endless_battle",
    "Nobody in the battle of {names} would ever get to act, so it can't go on. The organiser should check the rules.",
    "{names}의 전투는 아무도 행동할 수 없어 이어갈 수 없습니다. 총괄이 규칙을 확인해야 합니다.",
    key="turns.nobody_acts",
)


class TurnLoop(Part, Generic[B]):
    """Plays each battle by its own `Turns`. A system extends the steps, and calls `carry_on` after any change."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hours, self.deadlines = game.find_part(Hours), game.find_part(Deadlines)

    def carry_on(self, play: Play, battle: B) -> None:
        """Play on until somebody's row is needed, or the battle is over."""
        if not self._finish_round(play, battle):
            return
        try:
            with play.all_or_nothing(with_dice=True):
                self._play_rounds(play, battle)
        except Refusal as why:
            if why.code != ENDLESS.code:
                raise
            self.give_up(play, battle, why)

    def give_up(self, play: Play, battle: Battle, why: Refusal) -> None:
        """End a battle that would never wait for anybody, with no winner, and tell the organisers."""
        play.setbacks.append(why)
        play.tell(why.text, to=battle)
        play.notify(why.text)
        self.game.end_battle(play, battle)

    def _play_rounds(self, play: Play, battle: B) -> None:
        for _ in range(limits.ROUNDS_IN_A_ROW):
            self.begin_round(play, battle)
            if not self._finish_round(play, battle):
                return
            if not play.can_go_on():
                break
        raise ENDLESS(names=some(battle.names()))

    def _finish_round(self, play: Play, battle: B) -> bool:
        """Play the rest of the round that is under way, and say whether the next must begin."""
        while battle in self.game.battles and not self.game.finished:
            if self.is_over(battle):
                self.conclude(play, battle)
            elif self.settle_next(play, battle):
                continue
            elif battle.due() and not battle.decided:
                self.ask(play, battle)
                return False
            elif battle.turn_of:
                self.end_turn(play, battle)
            elif battle.queue and not battle.decided:
                self.begin_turn(play, battle)
            elif battle.in_round:
                self.end_round(play, battle)
            else:
                return True
        return False

    # Rounds and turns.

    def begin_round(self, play: Play, battle: B) -> None:
        battle.rounds, battle.in_round = battle.rounds + 1, True
        if battle.turns.by_round:
            battle.turn = battle.rounds
        battle.queue = self._plan_round(battle)
        play.emit(RoundBegan(battle, line=self.round_heading(battle)), to=battle)

    def _plan_round(self, battle: B) -> tuple[tuple[Fighter, ...], ...]:
        if battle.is_opening:
            return (battle.fighters,)  # the first action narrows it to one side
        planned = battle.turns.order.group(self.line_up(battle))
        return tuple(planned[:1] if battle.turns.passes_lead else planned)

    def begin_turn(self, play: Play, battle: B) -> None:
        battle.give_turn_to(battle.queue[0])
        battle.queue = battle.queue[1:]
        battle.waiting = tuple(self.ready(play, battle))
        play.emit(TurnBegan(battle, members_of(battle.acting)), to=battle)

    def end_turn(self, play: Play, battle: B) -> None:
        """End the turn under way. If the battle was decided before all had acted, no `TurnEnded` is emitted."""
        if not battle.turns.by_round:
            self.settle(play, battle)
        if not battle.waiting:
            play.emit(TurnEnded(battle, members_of(battle.acting)), to=battle)
        if not battle.turns.by_round:
            self._after_settlement(play, battle)
            if not battle.decided:
                battle.turn += 1
        if battle.turns.passes_lead and not battle.is_opening:
            lead = battle.acting_side
            battle.sides = (*(side for side in battle.sides if side != lead), lead)
        battle.give_turn_to(())

    def end_round(self, play: Play, battle: B) -> None:
        battle.in_round, battle.queue = False, ()
        if battle.turns.by_round:
            self.settle(play, battle)
        if self.game.finished:
            return
        if battle.turns.swap_lead:
            battle.sides = battle.sides[::-1]
        play.emit(RoundEnded(battle), to=battle)
        if battle.turns.by_round:
            self._after_settlement(play, battle)

    def _after_settlement(self, play: Play, battle: B) -> None:
        """Forget the attacks, take out those who can't go on, and let the joiners in."""
        battle.attacks, battle.asked, battle.answered = (), (), ()
        self.drop_after_settlement(play, battle)
        if joiners := battle.joiners:
            battle.fighters, battle.joiners = (*battle.fighters, *joiners), ()
            battle.sides = tuple(dict.fromkeys([*battle.sides, *battle.factions_left]))
            if not battle.decided:
                play.tell(_JOINED(names=names_of(joiners)), to=battle)

    def drop(self, battle: Battle, fighter: Fighter) -> None:
        """Take a fighter out of their battle. They hear the rest of this row."""
        battle.remove(fighter)
        for member in fighter.members:
            self.game.leave(member)

    # What a system may extend.

    def line_up(self, battle: B) -> Sequence[Fighter]:
        """The fighters of the round that is beginning, first to last, for the battle's `Order` to group."""
        return battle.fighters

    def round_heading(self, battle: B) -> Text | None:
        return None

    def ready(self, play: Play, battle: B) -> Sequence[Fighter]:
        """Do what begins a turn, and give those of `battle.acting` who can act in it."""
        return battle.acting

    def ask(self, play: Play, battle: B) -> None:
        """Say whose row is needed."""
        play.prompt(sayings.due_line(battle), battle)

    def settle_next(self, play: Play, battle: B) -> bool:
        """Settle one thing that was declared earlier, if its time has come, and say whether there was one."""
        return False

    def settle(self, play: Play, battle: B) -> None:
        """Land the actions of the turn, or of the round if the battle goes `by_round`."""

    def drop_after_settlement(self, play: Play, battle: B) -> None:
        """Take out whoever a settlement, with the triggers that followed it, has left unable to fight."""

    def is_over(self, battle: B) -> bool:
        """Whether the battle is decided, and has finished its settlement, which may still bring joiners in."""
        return not (battle.in_round if battle.turns.by_round else battle.turn_of) and battle.decided

    def conclude(self, play: Play, battle: B) -> None:
        """End a battle that is over."""
        winner = next(iter(battle.factions_left), None)
        self.game.disband(play, battle, winner, WON(faction=winner) if winner else NOBODY_LEFT)
