"""Seeded random logs of every system.

Each system has `tests/systems/SYSTEM/player.py`, with:

    campaign(random)          a random campaign with a seed and no log
    any_row(random, game)     the cells of a next row, often a sensible one and often not
    way_on(game, battle)      the cells of a row that must be accepted, and that takes the battle forward
    check(game)               optionally, asserts what else must always hold
"""

from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache
from importlib import import_module
from random import Random

import pytest

from jeongsan.battle.combat import Combat
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.system import System
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.formula import Formula
from jeongsan.systems import NAMES
from jeongsan.tables.reader import read_campaign
from jeongsan.wording import Text
from tests.support.campaigns import row_of

every_system = pytest.mark.parametrize("system", list(map(str, NAMES.options)))
both_formats = pytest.mark.parametrize("format", [1, 3])


def with_settings(tabs, **settings):
    kept = [row for row in tabs["settings"] if row and row[0] not in settings]
    return {**tabs, "settings": [*kept, *([key, str(value)] for key, value in settings.items())]}


class Night:
    """A random campaign, being played by its system's player."""

    def __init__(self, system, seed, format=3, change=lambda tabs: tabs):
        self.player, self.random = import_module(f"tests.systems.{system}.player"), Random(seed)
        self.tabs = change(with_settings(self.player.campaign(self.random).tabs, format=format))
        self.campaign = read_campaign(self.tabs)
        self.replay, self.rulings = Replay(self.campaign), []
        self.game = self.replay.game

    def next_cells(self):
        if self.game.battles and self.random.random() < 0.2:
            return self.way_on()
        return self.player.any_row(self.random, self.game)

    def way_on(self):
        return self.player.way_on(self.game, self.random.choice(self.game.battles))

    def play(self, **cells):
        self.rulings.append(self.replay.play(row_of(len(self.rulings) + 1, **cells)))
        return self.rulings[-1]

    def steps(self, count, every=1):
        """Plays on, and pauses after every few rows."""
        for number in range(1, count + 1):
            self.play(**self.next_cells())
            if number % every == 0:
                yield number

    def someone(self):
        """Usually one who is due."""
        due = [name for battle in self.game.battles for name in battle.due()]
        return self.random.choice(due if due and self.random.random() < 0.6 else list(self.game.characters))

    @contextmanager
    def supposing(self):
        """What is played inside is taken back."""
        rulings = list(self.rulings)
        with Transaction() as changes:
            yield
            changes.undo()
        self.rulings = rulings


class Snapshot:
    """A shallow copy of everything that can be reached from a game, private state included."""

    def __init__(self, game):
        self._copies, waiting = {}, [game]
        while waiting:
            thing = waiting.pop()
            if id(thing) not in self._copies:
                self._copies[id(thing)] = thing, (contents := _contents(thing))
                waiting += [each for each in contents if _can_change(type(each))]

    def changes(self):
        """The things that hold something else by now."""
        return [thing for thing, contents in self._copies.values() if _contents(thing) != contents]


@cache
def _can_change(kind):
    fixed = (
        str | int | date | timedelta | Setup | System | Formula | Text | Names | Combat | Skill | Field | Verb | None
    )
    return not issubclass(kind, fixed) and not any("__call__" in vars(each) for each in kind.__mro__)


def _contents(thing):
    if isinstance(thing, dict):  # of `Settings` this leaves out the results that it keeps, which are no state
        return [*thing, *thing.values()]
    if isinstance(thing, list | tuple):
        return list(thing)
    if isinstance(thing, set | frozenset):
        return sorted(thing, key=id)
    slots = [getattr(thing, name, None) for name in getattr(thing, "__slots__", ())]
    return [*slots, *getattr(thing, "__dict__", {}).values()]
