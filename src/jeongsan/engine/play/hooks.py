"""The points at which a game, and each of its parts, takes part in a row and in the results."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Event, Subject
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character, Description, Faction, Report, Standings
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import Text

if TYPE_CHECKING:
    from jeongsan.engine.play.game import Game

K = TypeVar("K")
V = TypeVar("V")
Method = TypeVar("Method", bound=Callable[..., None])
Mark = str | type[Event]  # a verb's key, or a kind of event

USE = "a skill or item"  # `@plays(USE)` is for every row whose action is one


def plays(*verbs: str) -> Callable[[Method], Method]:
    """Marks the method `(self, play)` that plays these verbs. A later part's replaces an earlier one's."""
    return _marking(verbs)


def on(*kinds: type[Event]) -> Callable[[Method], Method]:
    """Marks a method `(self, play, event)` that is called as soon as such an event is emitted."""
    return _marking(kinds)


def _marking(marked_for: Sequence[Mark]) -> Callable[[Method], Method]:
    def add_marks(method: Method) -> Method:
        vars(method).setdefault("marked_for", []).extend(marked_for)
        return method

    return add_marks


def merged(answers: Iterable[Mapping[K, V]]) -> dict[K, V]:
    """The parts' answers to one hook, as one mapping. A later part's wins."""
    return {key: value for answer in answers for key, value in answer.items()}


class Hooks(State):
    """The methods by which a game or a part takes part in a row. Every one is optional.

    A game calls its own, and then each part's in the order that its system lists them.
    """

    marked: ClassVar[Sequence[tuple[Mark, str]]] = ()  # each mark, and the name of its method

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = [(mark, name) for name, member in vars(cls).items() for mark in getattr(member, "marked_for", ())]
        inherited = [each for base in cls.__bases__ if issubclass(base, Hooks) for each in base.marked]
        cls.marked = list(dict.fromkeys([*inherited, *own]))

    # A row.

    def fire_timers(self, play: Play) -> None:
        """Runs before each ready row, even one whose action can't be read. What it does outlasts the row's refusal."""

    def check_action(self, play: Play) -> None:
        """Runs before each action of a row, and may refuse it."""

    def between_steps(self, play: Play) -> None:
        """Runs between two commands of a chain."""

    def after_row(self, play: Play) -> None:
        """Runs after each row's action, unless that was refused."""

    def next_timer(self, now: datetime) -> datetime | None:
        """When a `tick` would next have something to do. It may be `now` or earlier."""
        return None

    def hours_over_by(self, now: datetime) -> bool:
        """Whether battle hours are open, but have run out by this time."""
        return False

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        """The targets that are worth trying for `options`, or None to leave that to another part."""
        return None

    # Fields that `adjust` changes through this part, and not directly on the character, zone or faction.

    def keeps(self, subject: Subject, key: str) -> bool:
        return False

    def get(self, subject: Any, key: str) -> Any:
        return getattr(subject, key)

    def put(self, play: Play, subject: Any, key: str, value: Any) -> None:
        raise NotImplementedError

    def counted_things(self) -> Sequence[Field]:
        """Further numbers that each character has and `adjust` may name, such as how many potions."""
        return ()

    def counted_by_factions(self) -> Sequence[Field]:
        """Further numbers that each faction has and `adjust` may name."""
        return ()

    def after_edit(self, character: Character, key: str, was: Any, now: Any) -> Any:
        """The new value of a column that this part keeps, when the roster's cell changes from `was` to `now`."""
        return now

    # When the tables change, a new game takes over. What rows had changed is carried to it with no help from these.

    def namesakes(self, old: "Game") -> Iterable[tuple[object, object]]:
        """Pairs of an object that the old game made from the tables, and the object that replaces it here."""
        return ()

    def renumbered(self, old: "Game", renamed: Mapping[str, str]) -> Mapping[int, int]:
        """The new number of each word that a counter may hold, by its old number, where the two differ."""
        return {}

    def carried_over(self, old: "Game", newcomers: Sequence[Character]) -> None:
        """Runs once the state has been carried, to let go of whatever the tables no longer have."""

    def regroup(self) -> None:
        """Runs when the characters, or where they are, have changed by no action: an edit, `enrol` or `retire`."""

    # The results.

    def points(self) -> dict[str, int]:
        """Each faction's score, from the part that keeps it."""
        return {}

    def announced(self) -> Standings | None:
        """What the public knows, if that lags behind the truth."""
        return None

    def is_in_the_open(self, character: Character) -> bool:
        """Whether everyone may know where they are."""
        return False

    def undiscovered(self, character: Character) -> Collection[str]:
        """The keys of their description that `[status]` leaves out."""
        return ()

    def inventory_lines(self, character: Character) -> Sequence[Text]:
        """What it adds to their `[inventory]`."""
        return ()

    def help_lines(self, actors: Sequence[Character]) -> Sequence[Text]:
        """What it adds to their `[help]`."""
        return ()

    def of_character(self, character: Character) -> Description:
        return {}

    def of_zone(self, zone: Zone) -> Description:
        return {}

    def of_faction(self, faction: Faction) -> Description:
        return {}

    def of_battle(self, battle: Battle) -> Description:
        return {}

    def marks(self, zone: Zone) -> list[object]:
        """Words to print on the organisers' map."""
        return []

    def own_reports(self) -> list[Report]:
        """Further tables for the organisers: always the same ones, even when they are empty."""
        return []
