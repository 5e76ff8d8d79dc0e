"""What an organiser's `adjust` rows do to pieces."""

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import Adjustment
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.systems.chess import tables, wording
from jeongsan.systems.chess.fighting import ChessBattles
from jeongsan.systems.chess.movement import area_named
from jeongsan.systems.chess.pieces import Piece


class Chess(Game[Piece, Battle]):
    character = Piece

    def named_value(self, field: Field, name: str) -> str | None:
        if field.key == terms.ZONE and tables.is_outside(name):
            return None
        return area_named(self.board, name) if field is tables.OWN_AREA else super().named_value(field, name)

    def change(self, play: Play, adjustment: Adjustment) -> None:
        piece, key, old, new = adjustment.subject, adjustment.field.key, adjustment.old, adjustment.new
        if not isinstance(piece, Piece):
            super().change(play, adjustment)
            return
        battle, battles = self.battle_of(piece), self.part(ChessBattles)
        if key == terms.HP and piece.standing and new < old:
            battles.wound(play, piece, old - new)
        elif key != terms.ZONE:
            super().change(play, adjustment)
        elif new != old or new is None:
            if battle:
                play.tell(wording.CALLED_AWAY(name=piece.name), to=battle)
            battles.send(play, piece, self.board[new] if new else None)
        if key == tables.PIECE and new != old and piece.zone is None:
            piece.colour = None
        if battle and piece not in self.fighting:
            battles.carry_on(play, battle)
