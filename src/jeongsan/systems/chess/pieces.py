"""The characters, and how each piece moves."""

from dataclasses import dataclass

from jeongsan.engine.play.board import Board, Zone
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.play.state import Character
from jeongsan.systems.chess import settings, tables
from jeongsan.wording import Term


@dataclass(eq=False, kw_only=True)
class Piece(Character):
    piece: Term
    area: str | None
    pawn: bool
    colour: Term | None = None  # of the squares that a bishop keeps to; None until they stand on one
    minutes: int = 0  # of investigation time, spent at the shop

    # Kept by the rules in `combat`, and meaningful only in a battle.
    outside = answered = False
    taken = pending = 0


def colour_of(zone: Zone) -> Term | None:
    """A square's colour. As on a chessboard, row 1 and column 1 is dark."""
    return None if zone.row is None or zone.col is None else tables.COLOURS[(zone.row + zone.col) % 2]


def follows_its_line(rules: Settings, piece: Term, down: int, right: int) -> bool:
    """Whether a piece could go that far on a board with no square missing."""
    down, right = abs(down), abs(right)
    if piece == settings.KNIGHT:
        return sorted((down, right)) == sorted((rules["knight_forward"], rules["knight_aside"]))
    return down == right != 0 if piece == settings.BISHOP else (down == 0) != (right == 0)


def reaches(rules: Settings, board: Board, piece: Term, start: Zone, end: Zone) -> bool:
    """Whether a piece can make this move. Characters never block it, but a missing square blocks all but a knight."""
    if start.row is None or start.col is None or end.row is None or end.col is None:
        return False
    down, right = end.row - start.row, end.col - start.col
    if not follows_its_line(rules, piece, down, right):
        return False
    steps = 1 if piece == settings.KNIGHT else max(abs(down), abs(right))
    on_the_way = ((start.row + down * n // steps, start.col + right * n // steps) for n in range(1, steps))
    return all(square in board.squares for square in on_the_way)
