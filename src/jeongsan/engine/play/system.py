"""What a rule system declares about itself. Every front end works from this alone."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from jeongsan import limits
from jeongsan.engine.play.adjust import Adjusting
from jeongsan.engine.play.enrolment import Enrolment
from jeongsan.engine.play.events import FactsOf
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.settings import Overflow, Settings
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.schema import Schema
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.schema.verbs import HELP, INVENTORY, STATUS, Verb, organiser_verbs
from jeongsan.formula import Formula
from jeongsan.wording import Term, Text

Keyed = TypeVar("Keyed", Field, Verb)

_TOO_LARGE_AT_THE_START = Text(
    "With this roster, this formula gives a number of more than {digits} digits. Make it smaller.",
    "지금 명단으로는 이 수식의 값이 {digits}자리를 넘습니다. 더 작은 값이 나오도록 고쳐 주세요.",
    key="system.too_large_at_the_start",
)
TURN_NAME = Text("turn {turn}", "{turn}턴")

Arguments = Mapping[str, Any]  # of a calculation, by key. Each has the type that its field reads
Compute = Callable[[Settings, Arguments], object]


class Calculation(NamedTuple):
    """One of a system's sums, offered on its own. With no `compute`, it is the formula of the same name."""

    key: str
    help: Text
    arguments: tuple[Field, ...]
    example: tuple[tuple[object, ...], object]  # arguments and their result, under the default settings
    compute: Compute | None = None


def long_seed() -> str:
    """Too long to guess from the dice, and nothing that a spreadsheet would take for a number."""
    return "js-" + os.urandom(10).hex()


@dataclass(frozen=True, eq=False, kw_only=True)
class System(Schema):
    game: Callable[[Setup], Game] = Game
    parts: tuple[type[Part], ...] = ()
    turn_name: Text = TURN_NAME  # what its rulings call a battle's `turn`
    facts: FactsOf = field(default_factory=dict)  # the keys of a row's `facts` that each kind of event gives
    check: Callable[[Setup], Iterable[Problem]] = lambda setup: ()  # what no single cell shows
    cautions: Callable[[Setup], Iterable[Problem]] = lambda setup: ()  # warnings, once `check` has passed
    # For columns and parts that depend on the settings as typed, and on which tables have anything in them.
    tailor: "Callable[[Mapping[str, str], Collection[str]], System] | None" = None
    every_part: Mapping[str, str] = field(default_factory=dict)  # settings with which `tailor` gives every column
    open_tables: tuple[Term, ...] = ()  # those in which a column that is added later may be read
    fresh_seed: Callable[[], str] = long_seed
    stream: Callable[[int, int], int] | None = None  # if it draws from one: the value for a seed and a place, from 0

    def __post_init__(self) -> None:
        """Add what its parts bring, and the verbs that every system has."""
        parts, tables = self.parts, {**self.tables, terms.FACTION: self.faction_fields}
        for part in parts:
            tables |= {key: _with(tables.get(key, ()), columns) for key, columns in part.columns.items()}
        of_parts = {verb.key: verb for part in parts for verb in part.verbs}  # a later part's wins, as its handler does
        verbs = _with(self.verbs, [*of_parts.values(), STATUS, INVENTORY, HELP, *organiser_verbs()])
        assembled = {
            "own_settings": _with(self.own_settings, [setting for part in parts for setting in part.own_settings]),
            "faction_fields": tables.pop(terms.FACTION),
            "tables": tables,
            "verbs": tuple(sorted(verbs, key=lambda verb: verb.organiser)),
        }
        for name, value in assembled.items():
            object.__setattr__(self, name, value)

    def start(self, setup: Setup) -> Game:
        """A game before its first row."""
        game = self.game(setup)
        game.add(Adjusting(game))
        game.add(Enrolment(game))
        for part in self._wanted(setup):
            game.add(part(game))
        return game

    def problems(self, setup: Setup, trial: bool = True) -> list[Problem]:
        """What no single cell shows. A `trial` game finds a formula that overflows before there is a row to refuse."""
        found: list[Problem] = []
        try:
            for check in (*(part.check for part in self._wanted(setup)), self.check):
                found += check(setup)
            if trial and not found and self._edited_formulas(setup):
                game = self.start(setup)
                for character in game.characters.values():
                    game.describe(character)
        except Overflow as overflow:
            found.append(self._cause(overflow.formula, setup))
        except Refusal:  # a check started a game, which met a mistake that an earlier check has reported
            if not found:
                raise
        return found

    def warnings(self, setup: Setup) -> list[Problem]:
        """What can be played, but likely isn't what its author meant. Ask only once there are no `problems`."""
        return [*self.cautions(setup), *(each for part in self._wanted(setup) for each in part.cautions(setup))]

    def _edited_formulas(self, setup: Setup) -> list[str]:
        values = ((field, setup.settings.get(field.key)) for field in self.settings)
        return [field.key for field, value in values if isinstance(value, Formula) and value.source != field.default]

    def _cause(self, formula: Formula, setup: Setup) -> Problem:
        """The cell that holds the formula or, if it is the system's own, the first that was edited."""
        text = _TOO_LARGE_AT_THE_START(digits=len(str(limits.RESULT)))
        holders = (
            table_row.problem(key, text)
            for table_row in (setup.settings, *setup.roster, *setup.skills, *setup.items)
            for key, value in table_row.items()
            if isinstance(value, Formula) and value.source == formula.source
        )
        return next(holders, None) or setup.settings.problem([*self._edited_formulas(setup), terms.SYSTEM][0], text)

    def _wanted(self, setup: Setup) -> list[type[Part]]:
        return [part for part in self.parts if part.is_wanted(setup)]


def _with(own: tuple[Keyed, ...], more: Iterable[Keyed]) -> tuple[Keyed, ...]:
    merged = {each.key: each for each in own}
    for each in more:
        merged.setdefault(each.key, each)
    return tuple(merged.values())
