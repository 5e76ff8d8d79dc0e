"""A part of a game: a piece of state, with the settings, columns and verbs that it brings."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import Hooks
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import Term


class Part(Hooks):
    """A piece of a game, with its own state, settings, columns and verbs.

    A system lists its parts, each after those that it asks the game for. What a part brings is added to the system's
    own, unless the system has something of the same key.
    """

    own_settings: ClassVar[tuple[Field, ...]] = ()
    columns: ClassVar[Mapping[Term, tuple[Field, ...]]] = {}  # by table; those of `faction` are for `adjust` alone
    verbs: ClassVar[tuple[Verb, ...]] = ()

    def __init__(self, game: Game) -> None:
        self.game, self.settings = game, game.settings

    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        """Whether this campaign needs the part. One that would have nothing to do stays out."""
        return True

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        """Mistakes in the tables that no single cell shows."""
        return ()

    @classmethod
    def cautions(cls, setup: Setup) -> Iterable[Problem]:
        """What can be played, but likely isn't what its author meant."""
        return ()
