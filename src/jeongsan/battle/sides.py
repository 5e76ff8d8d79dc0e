"""Battles between sides of characters, which open where enemies meet and take in whoever arrives."""

from collections.abc import Sequence

from jeongsan.battle.declared_battles import DeclaredBattles
from jeongsan.engine.play.battle import Battle, Fighter, members_of
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Fell, Met, Reinforced
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import Text

PASS = Verb(terms.PASS, Text("Does nothing this turn.", "이번 턴을 넘깁니다."), takes=(), runner=True)

_FIGHTER = Text("{name} (HP {hp})", "{name}(HP {hp})", key="sides.fighter")
_OPENS = Text("A battle begins: {first} against {second}.", "전투 시작! {first} 대 {second}.", key="sides.opens")
_OPENS_ON = Text(
    "A battle begins on zone {zone}: {first} against {second}.",
    "{zone} 구역 전투 시작! {first} 대 {second}.",
    key="sides.opens_on",
)
_JOINS = Text(
    "{name} has come upon this battle, and joins it once turn {turn} is settled.",
    "{name:이/가} 전투 중인 구역에 들어왔습니다. {turn}턴 정산이 끝나면 난입합니다.",
    key="sides.joins",
)


class SideBattles(DeclaredBattles):
    verbs = (PASS,)

    def new_battle(self, fighters: Sequence[Character], zone: Zone | None) -> Battle:
        """A battle on this zone or, with none, off the map. A system may refuse it."""
        return Battle(fighters, self.combat.turns, zone)

    @plays(terms.BATTLE)
    def open_listed(self, play: Play) -> None:
        self._open_among(play, self.game.listed_fighters(play), None)

    @on(Met)
    def open_on_meeting(self, play: Play, event: Met) -> None:
        self._open_among(play, event.characters, event.zone)

    def _open_among(self, play: Play, characters: Sequence[Character], zone: Zone | None) -> None:
        """The faction of the first character leads."""
        battle = self.new_battle(characters, zone)
        fighters, leading = members_of(battle.by_sides()), len(battle.side(battle.sides[0]))
        shown = [self.game.discreet(_FIGHTER(name=each.name, hp=each.hp), each) for each in fighters]
        said = _OPENS_ON if zone else _OPENS
        self.open(play, battle, fighters, said(zone=zone and zone.label, first=shown[:leading], second=shown[leading:]))

    @on(Reinforced)
    def join(self, play: Play, event: Reinforced) -> None:
        battle, character = event.battle, event.character
        battle.joiners += (character,)
        self.game.join(battle, [character])
        self.enter(play, battle, [character])
        play.tell(_JOINS(name=character.name, turn=battle.turn), to=battle, joins=True)

    def line_up(self, battle: Battle) -> Sequence[Fighter]:
        return battle.by_sides()

    @on(Fell)
    def drop_the_fallen(self, play: Play, event: Fell) -> None:
        """Take a fallen character out of their battle. The code that emitted the fall must `carry_on` afterwards."""
        if battle := self.game.battle_of(event.character):
            self.drop(battle, event.character)
