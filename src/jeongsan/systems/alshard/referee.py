"""The events that alshard's declared rules name."""

from collections.abc import Mapping

from jeongsan.battle.referee import Referee, Scene
from jeongsan.engine.play.battle import Battle, Fighter
from jeongsan.engine.play.events import Damaged, Fell, Healed
from jeongsan.engine.play.game import Game
from jeongsan.systems.alshard import words
from jeongsan.systems.alshard.battle import AttackUnderWay, verdict_of
from jeongsan.systems.alshard.combat import COMBAT
from jeongsan.systems.alshard.fighter import AlshardFighter


class AlshardReferee(Referee):
    """A scene's variables are those of the attack under way."""

    game: Game[AlshardFighter, Battle]
    combat = COMBAT

    def happened(self, scene: Scene, event: str, subject: Fighter, values: Mapping[str, int]) -> None:
        play, fighter = scene.play, self.game.characters[subject.name]
        attack = scene.variables if isinstance(scene.variables, AttackUnderWay) else None
        match event:
            case "checked":
                verdict = verdict_of(values["critical"], values["fumble"])
                if attack and play.verb != words.CHECK:
                    attack.totals[fighter], verdict = values["total"], attack.verdicts.setdefault(fighter, verdict)
                play.note(total=values["total"], verdict=verdict)
            case words.SUCCESS | words.FAILURE:
                play.note(verdict=event)
            case "struck" if attack:
                attack.hit = [*attack.hit, fighter]
            case "damaged":
                if "under_way" in scene.numbers:
                    play.note(damage={fighter.name: values["amount"]})
                by = scene.actor.members if scene.actor and scene.actor is not fighter else ()
                play.emit(Damaged(fighter, values["amount"], by), scene.hearers)
            case "healed":
                fighter.just_fell = False
                play.emit(Healed(fighter, values["amount"]), scene.hearers)
            case "fell":
                fighter.just_fell = not fighter.broken
                play.emit(Fell(fighter), scene.hearers)
