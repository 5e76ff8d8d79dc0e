"""Applying the declared rules to pairs, in a battle or out of one."""

from collections.abc import Mapping

from jeongsan.battle.combat import Rule
from jeongsan.battle.referee import Referee, Scene
from jeongsan.engine.play.battle import Fighter
from jeongsan.engine.play.events import Damaged, Fell, Fled
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling import sayings
from jeongsan.systems.sentinel.combat import COMBAT, MAY_RAMPAGE


class SentinelReferee(Referee):
    combat = COMBAT

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.apply_to(self._no_row(), MAY_RAMPAGE, *game.fighters())

    def _no_row(self) -> Play:
        return Play(Row(0), self.settings, {})

    def scene_of(self, play: Play, pair: Fighter, **numbers: int) -> Scene:
        """A pair's scene, in whichever battle it is in."""
        return self.scene(play, self.game.battle_of(pair.members[0]), pair, **numbers)

    def apply_to(self, play: Play, rules: tuple[Rule, ...], *pairs: Fighter, **numbers: int) -> None:
        for pair in pairs:
            self.apply(rules, self.scene_of(play, pair, **numbers), pair)

    def value_for(self, formula: str, pair: Fighter) -> int:
        return self.value(formula, self.scene_of(self._no_row(), pair), pair)

    def happened(self, scene: Scene, event: str, subject: Fighter, values: Mapping[str, int]) -> None:
        """The subject of `fled` is a pair, and of the others one member."""
        play, hearers, member = scene.play, scene.hearers, subject.members[0]
        match event:
            case "damaged":
                attackers = scene.actor.members if scene.battle and scene.actor else ()
                play.emit(Damaged(member, values["amount"], attackers), hearers)
                if scene.battle:  # a trap's damage is not among the row's facts
                    play.tell(None, hearers, damage={self.game.acts_as(member): values["amount"]})
            case "lost_hp" if not member.hp:
                play.emit(Fell(member, line=sayings.FALLS(name=member.name)), hearers)
            case "fled":
                for member in subject.members:
                    play.emit(Fled(member), hearers)
            case _:
                super().happened(scene, event, subject, values)
