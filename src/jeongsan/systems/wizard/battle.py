"""The characters, and what their losses in a battle do to its zone."""

from collections.abc import Sequence
from dataclasses import dataclass

from jeongsan.engine.play.battle import Battle, names_of
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.systems.wizard import tables, wording
from jeongsan.systems.wizard.combat import COMBAT


@dataclass(eq=False, kw_only=True)
class Wizard(Character):
    noncombatant: bool
    fled: bool = False  # and has not moved since

    # Kept by the rules in `combat`, and meaningful only in a battle.
    away = fleeing = joining = False
    attacked = incoming = guard = healed = healing = 0

    @property
    def can_fight(self) -> bool:
        return self.hp > 0 and not self.noncombatant

    def combatant(self) -> "Wizard":
        """This wizard. A noncombatant refuses the row."""
        if self.noncombatant:
            raise wording.NONCOMBATANT(name=self.name)
        return self


class WizardBattle(Battle):
    def __init__(self, fighters: Sequence[Character], zone: Zone | None) -> None:
        super().__init__(fighters, COMBAT.turns, zone)
        self.factions = self.sides  # in the order of turn 1

    def names(self) -> list[str]:
        return names_of(self.by_sides())

    def taker(self, stronghold_losses: int) -> str | None:
        """The faction that this turn's losses give the zone to."""
        losers = {loss.faction for loss in self.losses if loss.turn == self.turn}
        if not self.zone or not losers:
            return None
        takers, owner = [], self.zone.owner
        if self.zone.kind == terms.NORMAL:
            takers = [each for each in self.factions if each not in losers] or self.factions_left
        elif self.zone.kind == tables.STRONGHOLD and owner in losers:
            has_fallen = sum(loss.faction == owner for loss in self.losses) >= stronghold_losses
            takers = [each for each in self.factions_left if each != owner and has_fallen]
        return takers[0] if len(takers) == 1 else None
