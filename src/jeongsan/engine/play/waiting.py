"""Which edits can't be made while a battle is running. The others, and all numbers, count at once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit, PlainTables
from jeongsan.engine.schema.kinds import Number, split_list
from jeongsan.wording import fold

_NUMBER_OR_DICE = re.compile(r"([0-9]* ?d ?[0-9]+)|[0-9]+", re.IGNORECASE)


def _is_a_number(edit: Edit, game: Game) -> bool:
    """Whether only a number changes: a cell of numbers, or one within a formula. Dice are not numbers."""
    field = edit.field(game.system)
    if field is None or edit.renames:
        return False
    if isinstance(field.kind, Number):
        return True
    was, now = (_NUMBER_OR_DICE.sub(r"\1#", text or field.default) for text in (edit.was, edit.now))
    return was == now


def ready_edits(edits: Sequence[Edit], game: Game, tables: PlainTables) -> list[Edit]:
    """Those of the edits to `tables` that the game's battles allow now."""
    if not game.battles:
        return list(edits)
    under_way = cache(lambda: set(_under_way(game, tables)))
    old_names = {edit.now: edit.was for edit in edits if edit.renames and edit.table == terms.ROSTER}

    def must_wait(edit: Edit) -> bool:
        field = edit.field(game.system)
        if edit.table == terms.ROSTER:
            is_fixed = field is not None and field.fixed and not edit.renames and edit.column != terms.ALIASES
            return (is_fixed or not edit.column) and game.disturbs_a_battle(edit, old_names.get(edit.name, edit.name))
        if edit.table == terms.MAP:
            return edit.deletes and any(battle.place() == edit.name for battle in game.battles)
        if _is_a_number(edit, game):
            return False
        if edit.table == terms.SETTINGS:
            return field is not None and field.fixed
        return fold(edit.name) in under_way()

    return [edit for edit in edits if not must_wait(edit)]


def sets_to_try(ready: Sequence[Edit], game: Game, tables: PlainTables) -> Iterator[Sequence[Edit]]:
    """Ever smaller sets of the ready edits, since one may need another that is waiting.

    They are all of them, then the numbers and the roster's, and then the numbers alone.
    """
    yield ready
    has_row = [edit for edit in ready if edit.table == terms.SETTINGS or edit.name in tables.get(edit.table, {})]
    numbers = [edit for edit in has_row if _is_a_number(edit, game)]
    yield [edit for edit in ready if edit.table == terms.ROSTER or edit in numbers]
    yield numbers


def _under_way(game: Game, tables: PlainTables) -> Iterator[str]:
    """The skills and items that were used and have yet to land, and those that their rows name, such as an answer."""
    rows = {fold(name): cells for table in (terms.SKILLS, terms.ITEMS) for name, cells in tables.get(table, {}).items()}
    waiting = [fold(skill.name) for battle in game.battles for skill in _skills_in(vars(battle).values())]
    while waiting:
        name = waiting.pop()
        if name in rows:
            yield name
            waiting += [fold(each) for text in rows.pop(name).values() for each in split_list(text)]


def _skills_in(state: Iterable[object]) -> Iterator[Skill]:
    """The skills that a battle's own state refers to, however its system keeps them."""
    for value in state:
        if isinstance(value, Skill):
            yield value
        elif isinstance(value, (list, tuple)):
            yield from _skills_in(value)
        elif isinstance(value, State) and not isinstance(value, (Character, Battle)):
            yield from _skills_in(vars(value).values())
