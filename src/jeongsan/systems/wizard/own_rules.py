"""How an organiser's own skills, triggers and items reach into wizards' battles."""

from jeongsan.battle.own_skills.part import Journey, OwnSkills
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Adjustment
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.audience import Hearers
from jeongsan.own_rules.changing import Changing, hp_event
from jeongsan.own_rules.lexicon import Lexicon
from jeongsan.systems.wizard.battle import Wizard
from jeongsan.systems.wizard.zones import WizardMovement
from jeongsan.wording import Text


class _WizardChanges(Changing):
    game: Game[Wizard, Battle]

    def set_hp(self, play: Play, character: Character, change: Adjustment, to: Hearers) -> None:
        """A fighter's death waits for `drop_the_unable`, since a settlement may be under way."""
        if character not in self.game.fighting:
            super().set_hp(play, character, change, to)
            return
        character.hp = change.new
        play.emit(hp_event(character, change), to=to)

    def arrive(self, play: Play, character: Character, zone: Zone | None, line: Text) -> None:
        wizard, movement = self.game.characters[character.name], self.game.part(WizardMovement)
        if wizard in self.game.fighting:
            if zone:
                movement.check_entry(play, wizard, zone)
            self.game.part(WizardSkills).postponed += (Journey(wizard, zone, line),)
        else:
            play.tell(line, to=wizard.combatant())
            wizard.fled = False
            movement.put(play, wizard, terms.ZONE, zone.name if zone else None)


class WizardSkills(OwnSkills):
    def quantities_for(self, lexicon: Lexicon) -> Changing:
        return _WizardChanges(self.game, lexicon)

    def travel(self, play: Play, journey: Journey) -> None:
        wizard = journey.character
        if wizard.standing:
            if battle := self.game.battle_of(wizard):
                self.battles.withdraw(play, battle, wizard)
            self.quantities.arrive(play, wizard, journey.zone, journey.line)
