"""What an organiser's `end` and `adjust` rows do to wizards, their battles and the map."""

from collections.abc import Sequence

from jeongsan.engine.play.battle import Battle, members_of
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Adjustment, Fell
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.reading.names import AMBIGUOUS_NAME
from jeongsan.engine.schema import terms
from jeongsan.engine.telling import sayings
from jeongsan.engine.telling.withheld import UNKNOWN, Withheld
from jeongsan.parts.inventory import ItemCount
from jeongsan.systems.wizard import settings, tables, wording
from jeongsan.systems.wizard.battle import Wizard, WizardBattle
from jeongsan.systems.wizard.fighting import WizardBattles
from jeongsan.systems.wizard.zones import Missions, WizardMovement, Zones


class WizardWar(Game[Wizard, WizardBattle]):
    character = Wizard

    def skill_user(self, play: Play, skill: Skill) -> Wizard:
        self.standing_actor(play).combatant()
        return super().skill_user(play, skill)

    # Ending battles.

    def end(self, play: Play) -> None:
        zone, missions = self._zone_named(play.target), self.part(Missions)
        if zone and zone in missions.running:
            play.roll()
            missions.call_off(play, zone)
        else:
            super().end(play)

    def end_battles(self, play: Play, battles: Sequence[Battle]) -> None:
        order = {zone: place for place, zone in enumerate([*self.board, None])}
        battles = sorted((each for each in self.battles if each in battles), key=lambda battle: order[battle.zone])
        by_hp = {battle: _hp_of(battle) for battle in battles if self._goes_by_hp(battle)}
        rolls = self._break_ties(play, [battle for battle, (one, other) in by_hp.items() if one == other])
        for battle in battles:
            play.tell(wording.CUT_SHORT(where=sayings.whereabouts(battle)), to=battle)
            if battle.zone and battle in by_hp:
                (one, other), contests = battle.factions, [by_hp[battle], *rolls.get(battle, ())]
                for number, (ours, theirs) in enumerate(contests):
                    said = wording.TIE_ROLL if number else wording.HP_TOTALS
                    line = said(one=one, ours=ours, other=other, theirs=theirs)
                    if said is wording.HP_TOTALS and any(map(self.is_boss, self.characters_in(battle))):
                        line = Withheld(line, ours=UNKNOWN, theirs=UNKNOWN)
                    play.tell(line, to=battle)
                self.part(Zones).take(play, battle.zone, one if ours > theirs else other, to=battle)
            elif not self.part(WizardBattles).count_losses(play, battle) and battle.zone:
                play.tell(wording.UNCHANGED(zone=battle.zone.label), to=battle)
            self.disband(play, battle)

    def _goes_by_hp(self, battle: WizardBattle) -> bool:
        normal = battle.zone is not None and battle.zone.kind == terms.NORMAL
        return normal and not battle.losses and self.settings["closing_battle"] == settings.BY_HP

    def _break_ties(self, play: Play, tied: Sequence[WizardBattle]) -> dict[WizardBattle, list[list[int]]]:
        """Each battle's pairs of dice, down to the first that differ."""
        sides, rolls = self.settings["tiebreak_sides"], dict[WizardBattle, list[list[int]]]()
        try:
            for battle in tied:
                rolls[battle] = pairs = [play.draw(sides, sides)]
                while len(set(pairs[-1])) == 1:
                    pairs.append(play.draw(sides, sides))
            play.roll()
        except Refusal as why:
            if not tied:
                raise
            ties = [wording.TIE(where=sayings.whereabouts(battle), factions=battle.factions) for battle in tied]
            raise wording.CLOSING_DICE(ties=ties, sides=sides, why=why.text) from None
        return rolls

    def battles_named(self, listed: str) -> list[WizardBattle]:
        """The battles that a target names, by characters in them or by a zone."""
        if not (zone := self._zone_named(listed)):
            return super().battles_named(listed)
        if not (battle := self.battle_on(zone)):
            raise wording.NOTHING_THERE(zone=zone.label)
        return [battle]

    def _zone_named(self, name: str) -> Zone | None:
        """The zone of this name. If a character has the name too, the zone is meant only while it is busy."""
        if not self.board.names.matches(name):
            return None
        zone, namesakes = self.board.find(name), self.names.matches(name)
        busy = self._mission_or_battle_on(zone)
        if busy and any(self.fighting.get(wizard, busy) is not busy for wizard in namesakes):
            raise AMBIGUOUS_NAME(name=name, choices=[sayings.ZONE(zone=zone.label), namesakes[0].name])
        return zone if busy or not namesakes else None

    def _mission_or_battle_on(self, zone: Zone) -> object:
        return zone in self.part(Missions).running or self.battle_on(zone)

    # Adjusting.

    def change(self, play: Play, adjustment: Adjustment) -> None:
        subject, key, new = adjustment.subject, adjustment.field.key, adjustment.new
        if isinstance(subject, Zone) and key != terms.OWNER and self._mission_or_battle_on(subject):
            raise wording.ZONE_BUSY(zone=subject.label)
        standing = isinstance(subject, Wizard) and subject.standing
        arrives = key == terms.ZONE or (new != adjustment.old and key not in (tables.MONEY, terms.MAX_HP))
        if (
            isinstance(subject, Wizard)
            and arrives
            and not isinstance(key, ItemCount)
            and not (key == terms.HP and standing)
        ):
            self._arrive_anew(play, subject, adjustment)
            return
        super().change(play, adjustment)
        if isinstance(subject, Wizard) and standing and not subject.standing:
            self._kill(play, subject)

    def _kill(self, play: Play, wizard: Wizard) -> None:
        wizard.fled, battle = False, self.battle_of(wizard)
        play.emit(Fell(wizard, line=sayings.DIES(name=wizard.name)), to=battle or wizard)
        if battle:
            self.part(WizardBattles).carry_on(play, battle)

    def _arrive_anew(self, play: Play, wizard: Wizard, adjustment: Adjustment) -> None:
        """Make a change that counts as arriving in the zone: of zone, of faction, of `noncombatant`, or a revival."""
        self.check_outside_battle(wizard)
        wizard.fled, moves = False, adjustment.field.key == terms.ZONE
        if moves and adjustment.new:
            wizard.combatant()
        super().change(play, adjustment)
        if not moves:
            self.part(WizardMovement).put(play, wizard, terms.ZONE, wizard.zone)


def _hp_of(battle: WizardBattle) -> list[int]:
    return [sum(wizard.hp for wizard in members_of(battle.side(faction))) for faction in battle.factions]
