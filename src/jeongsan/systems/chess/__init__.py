"""Rooks, knights and bishops take squares, and fight with the better of two d20."""

from jeongsan.engine.play.events import Damaged, Fell
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.parts.inventory import Inventory
from jeongsan.systems.chess import settings, tables
from jeongsan.systems.chess.fighting import ChessActions, ChessBattles, ChessReferee
from jeongsan.systems.chess.game import Chess
from jeongsan.systems.chess.movement import Moves, Squares
from jeongsan.systems.chess.shop import HattersShop, Shillings
from jeongsan.systems.chess.territory import Captures
from jeongsan.wording import Term, Text

SYSTEM = System(
    key=Term("chess", "체스"),
    title=Text("Chess conquest war", "체스 점령전"),
    game=Chess,
    parts=(Shillings, Squares, Moves, Captures, Inventory, HattersShop, ChessReferee, ChessBattles, ChessActions),
    has_finds=True,
    verbs=tables.VERBS,
    own_settings=settings.SETTINGS,
    steps=settings.STEPS,
    tables={terms.ROSTER: tables.ROSTER, terms.MAP: tables.MAP, terms.ITEMS: tables.ITEMS},
    faction_fields=(tables.FUNDS,),
    facts={
        Damaged: lambda event: {"damage": {event.character.name: event.amount}},
        Fell: lambda event: {"dead": [event.character.name]},
    },
)
