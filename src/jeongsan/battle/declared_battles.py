"""Battles whose actions a `Combat` declares: how they open, who is due, and how they are settled."""

from collections.abc import Sequence

from jeongsan.battle.referee import Referee
from jeongsan.battle.turns import TurnLoop
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle, Fighter, members_of
from jeongsan.engine.play.events import Fled, TimedOut
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.state import Character
from jeongsan.wording import Text

_NOT_YET_JOINED = Reason(
    "not_joined",
    "{name} can act once turn {turn} has been settled.",
    "{name:은/는} {turn}턴 정산이 끝난 뒤부터 행동할 수 있습니다.",
    key="sides.not_yet_joined",
)


class DeclaredBattles(TurnLoop):
    """The turn loop of a declared `Combat`. List it after the system's `Referee`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.referee = game.part(Referee)
        self.combat = self.referee.combat

    def open(self, play: Play, battle: Battle, fighters: Sequence[Fighter], line: Text) -> None:
        """Begin a battle. Its triggers fire for the `fighters` in this order."""
        self.game.begin(play, battle, members_of(fighters), line)
        self.enter(play, battle, fighters)
        self.carry_on(play, battle)

    def enter(self, play: Play, battle: Battle, fighters: Sequence[Fighter]) -> None:
        """Clear what an earlier battle left on those who begin or join this one."""
        self.referee.apply(self.combat.opening, self.referee.scene(play, battle), *fighters)

    def acting_fighter(self, play: Play) -> Fighter:
        """The row's actor, who must be able to fight."""
        return self.game.standing_actor(play)

    def due(self, play: Play) -> tuple[Fighter, Battle]:
        """The row's actor and their battle, which must be waiting for them. From here on, all of it hears the row."""
        if self.deadlines:
            self.deadlines.check_in_time(play)
        fighter = self.acting_fighter(play)
        if self.hours:
            self.hours.check_open(play)
        battle = self.game.battle_of(fighter.members[0])
        if battle is None:
            raise refusal.NOT_IN_BATTLE(name=fighter.name)
        if fighter in battle.joiners:
            raise _NOT_YET_JOINED(name=fighter.name, turn=battle.turn)
        if fighter.name not in battle.due():
            raise refusal.NOT_DUE(name=fighter.name, due=battle.due())
        play.audience = battle.witnesses
        return fighter, battle

    def begin_turn(self, play: Play, battle: Battle) -> None:
        for variable in self.combat.variables:
            setattr(battle, variable, 0)
        super().begin_turn(play, battle)

    def settle(self, play: Play, battle: Battle) -> None:
        scene = self.referee.scene(play, battle)
        self.referee.apply(self.combat.settle, scene, *battle.fighters)
        self.referee.apply(self.combat.turn_ends, scene, *battle.fighters)

    @on(TimedOut)
    def pass_the_late(self, play: Play, event: TimedOut) -> None:
        event.battle.waiting = ()
        self.carry_on(play, event.battle)

    # When something other than an action takes a fighter out.

    def withdraw(self, play: Play, battle: Battle, character: Character) -> None:
        """Take a character out of their battle, as a flight that can't fail."""
        self.drop(battle, character)
        play.emit(Fled(character), to=battle)

    def drop_the_unable(self, play: Play) -> None:
        """Take out of every battle whoever a change has left unable to fight."""

    def carry_all_on(self, play: Play) -> bool:
        """Move on each battle that a change has decided or left with nobody to wait for. Says whether there was one."""
        self.drop_the_unable(play)
        stalled = [battle for battle in self.game.battles if battle.decided or not battle.due()]
        for battle in stalled:
            self.carry_on(play, battle)
        return bool(stalled)
