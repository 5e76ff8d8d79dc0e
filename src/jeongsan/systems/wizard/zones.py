"""The map: who is present, moving, missions, strongholds and the score."""

import re
from collections.abc import Iterable
from typing import Any

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import HoursClosed, Moved
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.settings import SettingValues
from jeongsan.engine.play.state import Character, Description, Faction
from jeongsan.engine.reading.message import BAD_FORM
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.telling.factions import check_factions
from jeongsan.parts.movement import Movement, check_crowding
from jeongsan.parts.occupancy import Occupancy
from jeongsan.parts.purse import PersonalPurse
from jeongsan.parts.territory import Territory
from jeongsan.parts.zone_sales import is_bought
from jeongsan.systems.wizard import tables, wording
from jeongsan.systems.wizard.battle import Wizard

_MOVE_FORM = re.compile(r"\[[^\[\]/]+/\s*[^\s\[\]/][^\[\]/]*\]")


class Galleons(PersonalPurse):
    money, currency = tables.MONEY, wording.GALLEONS


class Presence(Occupancy):
    def counts(self, character: Wizard) -> bool:
        return character.can_fight and not character.fled

    @on(Moved)
    def end_flight(self, play: Play, event: Any) -> None:
        event.character.fled = False

    def of_character(self, character: Any) -> Description:
        return {tables.FLED: character.fled, tables.NONCOMBATANT: character.noncombatant}


class Zones(Territory):
    game: Game[Wizard, Battle]
    secret_until_announced = True

    def __init__(self, game: Game[Wizard, Battle]) -> None:
        super().__init__(game)
        self.presence = game.part(Presence)
        self._homes: dict[str, list[Zone]] = {}  # the strongholds that each faction began with
        for zone in game.board:
            if zone.kind == tables.STRONGHOLD and zone.owner:
                self._homes.setdefault(zone.owner, []).append(zone)

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        return check_factions(setup)

    def check_victory(self, play: Play) -> None:
        """A faction that holds all the strongholds which the other began with wins at once."""
        victors = [
            faction
            for faction in self.game.factions
            for other, homes in self._homes.items()
            if other != faction and all(zone.owner == faction for zone in homes)
        ]
        if len(victors) == 1:
            self.win(play, victors, wording.CONQUERS(faction=victors[0]))
        elif victors:
            self.win(play, self.game.leaders(), wording.BOTH_CONQUER)

    @on(HoursClosed)
    def award_strongholds(self, play: Play, event: HoursClosed) -> None:
        """As the hours close, give each stronghold that had no battle to the only faction present on it."""
        fought_on = {battle.place() for battle in event.cut_short}
        for zone in self.game.board:
            if zone.kind == tables.STRONGHOLD and zone.name not in fought_on:
                present = self.presence.present(zone.name)
                if len({wizard.faction for wizard in present}) == 1 and present[0].faction != zone.owner:
                    self.take(play, zone, present[0].faction, to=present)

    def worth(self, faction: str) -> int:
        return self._tally(faction)[terms.SCORE]

    def of_zone(self, zone: Zone) -> Description:
        return {terms.KIND: zone.kind}

    def of_faction(self, faction: Faction) -> Description:
        tally = self._tally(faction.name)
        parts: Description = {key: tally[key] for key in (tables.ZONES, tables.STRONGHOLDS, tables.SURVIVORS)}
        working = tally.working(terms.SCORE)
        if earned := self.earned[faction.name]:
            steps = working.partition(" = ")[0]
            working = f"{steps} {'+' if earned > 0 else '-'} {abs(earned)} = {tally[terms.SCORE] + earned}"
        return parts | {tables.WORKING: working}

    def _tally(self, faction: str) -> SettingValues:
        kinds = [zone.kind for zone in self.held(faction)]
        strongholds = kinds.count(tables.STRONGHOLD)
        survivors = sum(member.can_fight and not member.npc for member in self.game.members(faction))
        return self.settings.given(zones=len(kinds) - strongholds, strongholds=strongholds, survivors=survivors)


class Missions(Part):
    game: Game[Wizard, Battle]

    def __init__(self, game: Game[Wizard, Battle]) -> None:
        super().__init__(game)
        self.presence, self.zones = game.part(Presence), game.part(Zones)
        self.running: dict[Zone, str] = {}  # the faction that has one under way

    @plays(tables.MISSION)
    def mission(self, play: Play) -> None:
        wizard, board = self.game.standing_actor(play).combatant(), self.game.board
        if not wizard.zone or not self.presence.counts(wizard) or board[wizard.zone].kind != tables.MISSION:
            raise wording.NO_MISSION_HERE(name=wizard.name)
        zone = board[wizard.zone]
        # In a pasted [mission/start], the stage stands where the target would.
        where, stage = (play.target, play.value) if play.value else ("", play.target)
        if where and board.find(where) is not zone:
            raise refusal.BAD_TARGET(name=where, choices=zone.name)
        if not stage:
            raise wording.WHICH_STAGE()
        stage = refusal.read_value(tables.STAGES, stage)
        if stage != tables.START:
            if self.running.get(zone) != wizard.faction:
                raise wording.NOT_STARTED(faction=wizard.faction, zone=zone.label)
            del self.running[zone]
        elif zone not in self.running:
            self.running[zone] = wizard.faction
        elif self.running[zone] == wizard.faction:
            raise wording.MISSION_RUNNING(zone=zone.label)
        else:
            play.refuse_by_secret(wording.MISSION_RUNNING(zone=zone.label))
        party = self._party(zone, wizard.faction)
        play.tell(wording.MISSION[stage](faction=wizard.faction, zone=zone.label), to=party)
        if stage == tables.SUCCESS:
            self.zones.take(play, zone, wizard.faction, to=party)
            self.zones.check_victory(play)

    def call_off(self, play: Play, zone: Zone) -> None:
        play.tell(wording.MISSION_OFF(zone=zone.label), to=self._party(zone, self.running.pop(zone)))

    def _party(self, zone: Zone, faction: str) -> list[Wizard]:
        return [wizard for wizard in self.presence.present(zone.name) if wizard.faction == faction]

    def of_zone(self, zone: Zone) -> Description:
        return {tables.MISSION_BY: self.running.get(zone)}

    def marks(self, zone: Zone) -> list[object]:
        return [wording.MISSION_MARK(faction=self.running[zone])] if zone in self.running else []


class WizardMovement(Movement):
    game: Game[Wizard, Battle]

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        fighters = [table_row for table_row in setup.roster if Wizard.of(table_row).can_fight]
        return check_crowding(fighters, setup.settings["zone_capacity"])

    def mover(self, play: Play) -> Wizard:
        wizard: Wizard = self.game.standing_actor(play).combatant()
        if play.verb == terms.MOVE and play.pasted and not _MOVE_FORM.search(play.row.action):
            raise BAD_FORM(action=terms.MOVE)
        return wizard

    def is_peaceful(self, zone: Zone) -> bool:
        return zone.kind == tables.MISSION or is_bought(zone)

    def check_entry(self, play: Play, character: Character, zone: Zone) -> None:
        faction = character.faction
        if zone.name != character.zone and self.game.part(Missions).running.get(zone, faction) != faction:
            play.refuse_by_secret(wording.MISSION_BARS(zone=zone.label))
        super().check_entry(play, character, zone)
