"""Moving about the board. Nobody is ever told whom they have come to share a square with."""

from collections.abc import Iterator, Sequence
from typing import Any

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import NO_MAP, Board, Zone, numbered
from jeongsan.engine.play.events import Moved
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Description
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.parts.occupancy import Occupancy
from jeongsan.systems.chess import settings, tables, wording
from jeongsan.systems.chess.pieces import Piece, colour_of, reaches
from jeongsan.wording import fold


class Squares(Occupancy):
    def __init__(self, game: Game[Piece, Battle]) -> None:
        super().__init__(game)
        for piece in game.characters.values():
            piece.colour = colour_of(game.board[piece.zone]) if piece.zone else None

    @classmethod
    def check(cls, setup: Setup) -> Iterator[Problem]:
        for zone in setup.map:
            if tables.is_outside(zone[terms.ZONE]):
                yield zone.problem(terms.ZONE, wording.OUTSIDE_ON_MAP(name=zone[terms.ZONE]))

    @on(Moved)
    def keep_colour(self, play: Play, event: Any) -> None:
        event.character.colour = (event.zone and colour_of(event.zone)) or event.character.colour

    def of_character(self, character: Any) -> Description:
        return {
            tables.PIECE: character.piece,
            tables.PAWN: character.pawn,
            tables.AREA: character.area,
            tables.COLOUR: character.colour if character.piece == settings.BISHOP else None,
        }


class Moves(Part):
    game: Game[Piece, Battle]

    @plays(terms.MOVE)
    def move(self, play: Play) -> None:
        piece, board = self.game.free_actor(play), self.game.board
        if not board:
            raise NO_MAP()
        target = play.target or self._only_destination(piece)
        zone = None if tables.is_outside(target) else board.find(target)
        if reason := self._obstacle(piece, zone):
            to = zone.label if zone else tables.OUTSIDE
            about = {"piece": piece.piece, "area": piece.area, "colour": piece.colour, "choices": self._choices(piece)}
            raise reason(name=piece.name, start=piece.zone and numbered(piece.zone), zone=to, **about)
        line = wording.MOVES(name=piece.name, zone=zone.label) if zone else wording.GOES_OUTSIDE(name=piece.name)
        self.game.part(Squares).place(play, piece, zone, line)

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        moves = isinstance(action, Verb) and action.key == terms.MOVE
        return self._destinations(self.game.names.find(actor)) if moves else None

    def _obstacle(self, piece: Piece, zone: Zone | None) -> Reason | None:
        board = self.game.board
        if (zone and zone.name) == piece.zone:
            return wording.STAYS_PUT
        if zone is None:
            return None if piece.piece == settings.BISHOP else wording.ONLY_BISHOPS_LEAVE
        if piece.zone is not None and not reaches(self.settings, board, piece.piece, board[piece.zone], zone):
            return wording.UNPLACED if None in (zone.row, board[piece.zone].row) else wording.OFF_LINE[piece.piece]
        if piece.area and fold(piece.area) != fold(zone.details[tables.AREA] or ""):
            return wording.WRONG_AREA
        if piece.piece == settings.BISHOP and piece.colour and colour_of(zone) not in (piece.colour, None):
            return wording.WRONG_COLOUR
        return None

    def _destinations(self, piece: Piece) -> list[str]:
        places = (None, *self.game.board)
        return [zone.name if zone else tables.OUTSIDE for zone in places if not self._obstacle(piece, zone)]

    def _choices(self, piece: Piece) -> object:
        return refusal.some(self._destinations(piece), 16) or wording.NOWHERE

    def _only_destination(self, piece: Piece) -> str:
        destinations = self._destinations(piece)
        if len(destinations) != 1:
            raise refusal.WHICH_TARGET(choices=self._choices(piece))
        return destinations[0]

    @plays(tables.APPROVE)
    def approve(self, play: Play) -> None:
        pieces, names = self.game.characters.values(), self.game.names
        waiting = [each for each in pieces if each.piece == settings.BISHOP and each.zone is None and each.standing]
        if not waiting or (play.target and names.find(play.target) not in waiting):
            raise wording.NO_BISHOP_OUTSIDE(choices=refusal.some(piece.name for piece in waiting) or wording.NOWHERE)
        bishop = names.choose(play.target, waiting)
        area = area_named(self.game.board, play.value) if play.value else bishop.area
        bishop.colour, bishop.area = None, area
        play.tell((wording.APPROVED_AREA if play.value else wording.APPROVED)(name=bishop.name, area=area), to=bishop)


def area_named(board: Board, name: str) -> str:
    areas = {fold(area): area for zone in board if (area := zone.details[tables.AREA])}
    return Names[str](wording.AREAS, ((area, area) for area in areas.values())).find(name)
