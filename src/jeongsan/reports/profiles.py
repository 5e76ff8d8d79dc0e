"""Who a character is, apart from how they stand: their class, their stats, their portrait, and who plays them."""

from collections.abc import Iterable, Mapping

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Number
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.staff import run_by_staff
from jeongsan.wording import Term, clean, say, squash

_CLASS_COLUMNS = (terms.CLASS, "piece", "role")
# The built-in systems' columns of numbers and choices that say where somebody is or what they own.
_NOT_STATS = frozenset("faction money position facing x y ammo sg pawn exp drop_chance".split())


class Profiles:
    def __init__(self, game: Game, setup: Setup) -> None:
        self._game, self._language = game, game.language
        self._rows = {row[terms.NAME]: row for row in setup.roster}
        columns = game.system.tables[terms.ROSTER]
        pools = {key for pool in game.system.pools for key in (pool.current, pool.maximum)}
        self.class_columns = [each.key for each in columns if each.key in _CLASS_COLUMNS]
        # An optional column of numbers is a counter, which may keep a secret, such as the clues that were found.
        numbers = [each.key for each in columns if isinstance(each.kind, Number | Choice) and not each.optional]
        left_out = {*pools, *self.class_columns, *_NOT_STATS}
        self.stat_columns = [key for key in numbers if key not in left_out]
        self.portraits = _portraits(setup)
        self.of_staff = run_by_staff(game, setup)

    def class_as_registered(self, name: str) -> str:
        row: Mapping[str, object] = self._rows.get(name, {})
        return self._class(row.get(key) for key in self.class_columns)

    def class_now(self, character: Character) -> str:
        game, keys = self._game, self.class_columns
        return self._class(game.class_of(character) if key == terms.CLASS else character.value(key) for key in keys)

    def _class(self, values: Iterable[object]) -> str:
        classes = filter(None, values)
        words = [heading(each, self._language) if isinstance(each, Term) else str(each) for each in classes]
        return " · ".join(words)

    def stats_as_registered(self, name: str) -> list[tuple[str, str]]:
        return self._labelled(self._rows.get(name, {}))

    def stats_now(self, character: Character, described: Description) -> list[tuple[str, str]]:
        values = {key: described[key] if key in described else character.value(key) for key in self.stat_columns}
        return self._labelled({str(key): value for key, value in values.items()})

    def _labelled(self, values: Mapping[str, object]) -> list[tuple[str, str]]:
        said = ((heading(key, self._language), say(values.get(key), self._language)) for key in self.stat_columns)
        return [(label, value) for label, value in said if value]


def _portraits(setup: Setup) -> dict[str, str]:
    """Each character's `portrait` cell. No ruling depends on that column, so it is read only here."""
    roster, spellings = setup.typed.get(terms.ROSTER), set(map(squash, terms.PORTRAIT.spellings))
    if roster is None:
        return {}
    column = next((index for index, cell in enumerate(roster.header) if squash(str(cell)) in spellings), None)
    if column is None:
        return {}
    names = roster.columns[terms.NAME]
    cells = ((row[names], row[column]) for row in roster.rows if len(row) > max(names, column))
    return {clean(str(name)): path.strip() for name, path in cells if isinstance(path, str) and path.strip(" -")}
