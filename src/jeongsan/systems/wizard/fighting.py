"""Wizards' battles: what a turn's losses do to the map. What each action does is declared in `combat`."""

from collections.abc import Mapping, Sequence

from jeongsan.battle.common import PASS
from jeongsan.battle.declared_actions import Act, DeclaredActions
from jeongsan.battle.referee import Referee, Scene
from jeongsan.battle.sides import SideBattles
from jeongsan.engine.play.battle import Battle, Fighter, members_of, names_of
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Fell, Fled
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema import terms
from jeongsan.engine.telling import sayings
from jeongsan.systems.wizard import tables, wording
from jeongsan.systems.wizard.battle import Wizard, WizardBattle
from jeongsan.systems.wizard.combat import COMBAT
from jeongsan.systems.wizard.zones import Zones


class WizardReferee(Referee):
    combat = COMBAT

    def happened(self, scene: Scene, event: str, subject: Fighter, values: Mapping[str, int]) -> None:
        if event == "fled" and scene.battle:
            self.game.part(WizardBattles).get_away(scene.play, scene.battle, subject.members[0])
        else:
            super().happened(scene, event, subject, values)


class WizardBattles(SideBattles):
    game: Game[Wizard, WizardBattle]

    def new_battle(self, fighters: Sequence[Character], zone: Zone | None) -> Battle:
        battle, most = WizardBattle(fighters, zone), self.settings["zone_capacity"]
        if zone is None:  # on the map, they were checked as they arrived
            for wizard in self.game.own(fighters):
                if len(battle.side(wizard.combatant().faction)) > most:
                    raise wording.TOO_MANY(faction=wizard.faction, most=most)
        return battle

    def enter(self, play: Play, battle: Battle, fighters: Sequence[Fighter]) -> None:
        for wizard in self.game.own(members_of(fighters)):
            wizard.away = False
        super().enter(play, battle, fighters)

    def acting_fighter(self, play: Play) -> Wizard:
        return self.game.standing_actor(play).combatant()

    def ask(self, play: Play, battle: Battle) -> None:
        play.prompt(sayings.due_line(battle, wording.FIRST_DUE if battle.side_leads else wording.SECOND_DUE), battle)

    def settle(self, play: Play, battle: Battle) -> None:
        fighters, scene = members_of(battle.by_sides()), self.referee.scene(play, battle)
        play.tell(wording.SETTLED(turn=battle.turn), to=battle, settled=battle.turn)
        self.referee.apply(COMBAT.settle, scene, *fighters)
        for fighter in self.referee.unable(scene, fighters):
            if fighter.hp:
                play.tell(wording.GETS_AWAY(name=fighter.name), to=battle, escaped=[fighter.name])
                self.get_away(play, battle, fighter)
            else:
                play.emit(Fell(fighter, line=sayings.DIES(name=fighter.name)), to=battle)
        if self.count_losses(play, battle):
            self.game.part(Zones).check_victory(play)

    def count_losses(self, play: Play, battle: Battle) -> bool:
        """Hand the zone over if this turn's losses call for it, and say whether they did."""
        assert isinstance(battle, WizardBattle)
        taker = battle.taker(self.settings["stronghold_losses"])
        if battle.zone and taker:
            self.game.part(Zones).take(play, battle.zone, taker, to=battle)
        return taker is not None

    def conclude(self, play: Play, battle: Battle) -> None:
        battle.turn += 1  # a trigger on the battle's end reads the turn that would have come next
        super().conclude(play, battle)

    # Leaving.

    def get_away(self, play: Play, battle: Battle, character: Character) -> None:
        self.drop(battle, character)
        self.game.characters[character.name].fled = character.zone is not None
        play.emit(Fled(character), to=battle)

    def withdraw(self, play: Play, battle: Battle, character: Character) -> None:
        play.tell(wording.GETS_AWAY(name=character.name), to=battle)
        self.get_away(play, battle, character)

    def drop_the_unable(self, play: Play) -> None:
        for wizard, battle in list(self.game.fighting.items()):
            if not wizard.hp:
                play.emit(Fell(wizard, line=sayings.DIES(name=wizard.name)), to=battle)

    def of_battle(self, battle: Battle) -> Description:
        return {tables.FIRST: battle.sides[0], tables.JOINERS: names_of(battle.joiners)}


class WizardActions(DeclaredActions):
    @plays(terms.FLEE)
    def take(self, play: Play) -> None:
        super().take(play)

    def roll(self, act: Act) -> None:
        """A pass takes no dice. If a rule made it, the triggers that follow are therefore seeded as a timer's are."""
        if act.action is not PASS:
            super().roll(act)

    def after_changes(self, play: Play) -> None:
        """A wizard whom a change kills is gone before the turn goes on."""
        self.battles.drop_the_unable(play)
