"""Who is on which zone."""

from typing import Any

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Moved
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import fields, terms
from jeongsan.wording import Text


class Occupancy(Part):
    columns = {terms.ROSTER: (fields.POSITION,), terms.MAP: (fields.ZONE, fields.ROW, fields.COL)}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._arrivals: dict[str, list[Character]] = {}  # by zone, earliest first
        self.regroup()

    def regroup(self) -> None:
        """Whoever is still on their zone keeps their place in its order of arrival."""
        present, arrivals = self.game.characters, dict[str, list[Character]]()
        stayed = [each for zone, there in self._arrivals.items() for each in there if each.zone == zone]
        for character in dict.fromkeys([*stayed, *present.values()]):
            if character.zone is not None and character.name in present:
                arrivals.setdefault(character.zone, []).append(character)
        self._arrivals = arrivals

    def counts(self, character: Any) -> bool:
        """Whether a character is present on their zone, and not just recorded there."""
        return bool(character.standing)

    def present(self, zone: str | None) -> list[Any]:
        """The characters who are present on a zone, earliest arrival first."""
        return [] if zone is None else [each for each in self._arrivals.get(zone, ()) if self.counts(each)]

    def enemies_beside(self, character: Character) -> list[Any]:
        return [other for other in self.present(character.zone) if other.faction != character.faction]

    def place(self, play: Play, character: Character, zone: Zone | None, line: Text | None = None) -> None:
        """Put a character on a zone, or off the map. Only they are told."""
        if character.zone is not None:
            self._arrivals[character.zone].remove(character)
        character.zone = zone.name if zone else None
        if zone:
            self._arrivals.setdefault(zone.name, []).append(character)
        play.emit(Moved(character, zone, line=line), to=None if play.actor else character)
