"""What all the parts need: the two sides, and changing a fighter's HP."""

from collections.abc import Sequence
from typing import Any

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import Adjustment, Damaged, Fell
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.engine.telling import sayings
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.gauge import tables, wording
from jeongsan.systems.gauge.battle import GaugeBattle, GaugeFaction, GaugeFighter


def _fighter_of(row: TableRow, most_sg: int) -> GaugeFighter:
    is_npc = row[terms.FACTION] == tables.ENEMY if row.get(terms.NPC) is None else row[terms.NPC]
    return GaugeFighter.of({**row, "sg": min(row["sg"], most_sg), "npc": is_npc})


class Gauge(Game[GaugeFighter, GaugeBattle]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, (_fighter_of(row, setup.settings["max_sg"]) for row in setup.roster))
        self.party = GaugeFaction(tables.PARTY)
        self.factions = {tables.PARTY: self.party, tables.ENEMY: GaugeFaction(tables.ENEMY)}
        spellings = ((each, self.factions[side]) for side in tables.SIDES.options for each in side.spellings)
        self.faction_names = Names(self.faction_names.where, spellings)

    def hurt(self, play: Play, fighter: GaugeFighter, amount: int, by: Sequence[GaugeFighter] = ()) -> None:
        battle, old = self.fighting[fighter], fighter.hp
        fighter.hp = max(old - amount, 0)
        line = (wording.HURT if amount else wording.UNHURT)(name=fighter.name, amount=amount, old=old, new=fighter.hp)
        # Poison takes a share of the maximum, which its amount would give away.
        battle.emit(play, Damaged(fighter, amount, by), self.discreet(line, fighter, amount=amount if by else UNKNOWN))
        if not fighter.hp:
            battle.emit(play, Fell(fighter), sayings.FALLS(name=fighter.name))

    def listed(self, fighters: Sequence[GaugeFighter], key: str) -> list[object]:
        """Each fighter's name, with their `hp` or `gauge`."""
        lines = ((wording.WITH_NUMBER(name=each.name, number=each.value(key)), each) for each in fighters)
        return some((self.discreet(line, each, number=UNKNOWN) for line, each in lines), 40)

    def end_battle(self, play: Play, battle: Battle) -> None:
        self.disband(play, battle, line=wording.ENDED(names=some(battle.names())))

    @on(Adjustment)
    def follow_adjustment(self, play: Play, event: Adjustment) -> None:
        """Keeps SG within its maximum, and fells a fighter whose HP was set to 0."""
        subject = event.subject
        affected = [subject] if isinstance(subject, GaugeFighter) else self.characters.values()
        for fighter in affected:
            fighter.sg = self.within_pool(fighter, tables.SG.key, fighter.sg)
        if isinstance(subject, GaugeFighter) and event.field.key == terms.HP and event.old and not subject.hp:
            play.emit(Fell(subject, line=sayings.FALLS(name=subject.name)), to=self.fighting.get(subject) or subject)

    def within_pool(self, character: Character, key: str, value: Any) -> Any:
        if key == tables.SG.key:
            return min(max(value, 0), self.settings["max_sg"])
        return super().within_pool(character, key, value)

    def of_character(self, character: Character) -> Description:
        fighter = self.characters[character.name]
        return {tables.GAUGE.key: fighter.gauge, tables.SG.key: fighter.sg}
