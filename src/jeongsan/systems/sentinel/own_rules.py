"""How an organiser's own skills, triggers and items reach into pairs' battles."""

from jeongsan.battle.own_skills.part import Journey, OwnSkills
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Adjustment
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.telling.audience import Hearers
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.lexicon import Lexicon
from jeongsan.systems.sentinel.exploring import Exploring
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.wording import Text


class _SentinelChanges(Changing):
    """A change has the consequences of the same `adjust`: a fall, a rampage or its end."""

    game: Sentinel

    def set_field(self, play: Play, change: Adjustment) -> None:
        self.game.change(play, change)
        self.game.follow_adjustment(play, change)

    def set_hp(self, play: Play, character: Character, change: Adjustment, to: Hearers) -> None:
        super().set_hp(play, character, change, to)
        self.game.follow_adjustment(play, change)

    def arrive(self, play: Play, character: Character, zone: Zone | None, line: Text) -> None:
        self.game.part(SentinelSkills).postponed += (Journey(character, zone, line),)


class SentinelSkills(OwnSkills):
    game: Sentinel

    def quantities_for(self, lexicon: Lexicon) -> Changing:
        return _SentinelChanges(self.game, lexicon)

    def travel(self, play: Play, journey: Journey) -> None:
        """The pair travels together."""
        game, member = self.game, self.game.characters[journey.character.name]
        if battle := game.battle_of(member):
            self.battles.withdraw(play, battle, member)
            self.battles.carry_all_on(play)
        pair, zone = game.pairs[member.pair], journey.zone.name if journey.zone else None
        if pair.zone != zone and not any(map(game.battle_of, pair.members)):
            play.tell(journey.line, to=pair.members)
            game.part(Exploring).appear(play, pair, zone)
