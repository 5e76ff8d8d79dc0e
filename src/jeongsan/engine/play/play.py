"""One row of the log while it is being played: what it asks, its dice, and what happens in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jeongsan import limits
from jeongsan.engine.play import dice
from jeongsan.engine.play.events import Event, Reminder, Said
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.audience import ORGANISERS, Audience, Hearers, audience_of
from jeongsan.wording import Term, Text

RollDice = Callable[..., list[int]]  # `roll`, `draw` or `roll_more`, which take the sides of each die
Listener = Callable[["Play", Any], None]  # each takes its own kind of event
Listeners = Mapping[type[Event], Sequence[Listener]]

_TRIAL_SEED = "trial"
_REPAIRS = (terms.END, terms.ADJUST, terms.FINISH)


class Step(NamedTuple):
    """A further command of a chain."""

    action: Verb | Skill
    target: str
    value: str


@dataclass
class _Shared:
    """What a `Play` shares with the copies that `aside` makes of it. No refusal undoes it."""

    stands: bool = False
    wanted: Sequence[dice.WantedDie] = ()
    setbacks: list[Refusal] = field(default_factory=list)
    waived: list[Term] = field(default_factory=list)
    runaways: set[str] = field(default_factory=set)


class Play:
    """A row that is being played. Every handler and listener is given it, to take dice from and to emit events into."""

    action: Verb | Skill | None = None  # None if it can't be read
    verb: str | None = None  # its key, if the action is a verb
    pasted = False
    audience: Audience = ORGANISERS  # of what is told to nobody in particular: the actor, once timers have fired
    trial = False  # it is only being tried, for `options`: its dice are made up, and it will be undone
    discreet = False  # a trial for a runner's eyes, in which no secret refuses it
    more_actors = False  # the row's dice are shared with actors still to come
    more_steps = False  # and likewise with commands still to come, in a chain
    later_steps: "Sequence[Step]" = ()
    last_steps: tuple[Callable[[], None], ...] = ()  # in a row of several actors, run once all have acted
    has_rolled = False  # its action has taken its own dice, even if those are none
    _takes_more_dice = True  # false once it has taken the last that may be typed
    _dice_names: tuple[int, Iterable[object]] = 0, ()  # the place of the first die that is named, and the names
    _automatic_steps = 0
    _sides: tuple[int, ...] = ()  # of every die that it has asked for
    _timer_dice: "Play | None" = None

    def __init__(
        self,
        row: Row,
        settings: Mapping[str, Any],
        listeners: Listeners,
        check_rolling: Callable[["Play"], None] | None = None,
    ) -> None:
        """`check_rolling` is called before a die is rolled from the seed, and may refuse the row."""
        self.row, self.time = row, row.time
        self.noticed = row.time  # the row's own time, even while `time` is that of a timer
        self.actor, self.target, self.value = row.actor, row.target, row.value
        self.dice: list[int] = []
        self.rolled: list[bool] = []  # for each of the dice, whether it came from the seed
        self.rolls: list[dice.SeededDie] = []  # every seeded die, with those of what the row sets off
        self.events: list[tuple[Event, Audience]] = []
        self.warnings: list[Text] = []
        self._settings, self._listeners, self._check_rolling = settings, listeners, check_rolling
        self._typed, self._shared = row.dice, _Shared()

    def move_to(self, settings: Mapping[str, Any], listeners: Listeners) -> None:
        """Use the settings and listeners of the game that has just taken over, after an edit."""
        self._settings, self._listeners = settings, listeners

    def take(self, action: Verb | Skill) -> None:
        """Make this the action that is being played."""
        self.action, self.verb = action, action.key if isinstance(action, Verb) else None

    @property
    def skill(self) -> Skill:
        """The action of a row that uses a skill or an item."""
        assert isinstance(self.action, Skill)
        return self.action

    # What happens.

    def emit(self, event: Event, to: Hearers | None = None) -> None:
        """Record an event, and call its listeners at once. Its line must hold nothing that is secret from `to`."""
        self.events.append((event, self.audience if to is None else audience_of(to)))
        for listener in self._listeners.get(type(event), ()):
            listener(self, event)

    def tell(self, line: Text | None, to: Hearers | None = None, **facts: object) -> None:
        """Emit something that no rule reacts to. The line is rendered later, so its fields must not change."""
        self.emit(Said(facts, line=line), to)

    def prompt(self, line: Text, battle: Hearers) -> None:
        """Tell a battle whose row it needs next."""
        self.emit(Reminder(line=line), battle)

    @contextmanager
    def among(self, hearers: Hearers) -> Iterator[None]:
        """Within this, the `hearers` hear whatever is told to nobody in particular."""
        outside, self.audience = self.audience, audience_of(hearers)
        try:
            yield
        finally:
            self.audience = outside

    def note(self, **facts: object) -> None:
        """Add to the row's `facts`, and tell nobody."""
        self.emit(Said(facts))

    def notify(self, line: Text) -> None:
        """Tell the organisers alone."""
        self.tell(line, ORGANISERS)

    def warn(self, text: Text) -> None:
        """Tell the organisers that this row is likely a slip. It outlasts the row's refusal."""
        self.warnings.append(text)

    # Refusing. A refusal is free, so it may undo no roll and reveal no secret.

    @property
    def stands(self) -> bool:
        """Whether the action has used a die or a secret, so that own rules can no longer refuse it."""
        return self._shared.stands

    @stands.setter
    def stands(self, stands: bool) -> None:
        self._shared.stands = stands

    @property
    def is_repair(self) -> bool:
        """Whether this is an organiser's `end`, `adjust` or `finish`, which no own rule may refuse."""
        return self.verb in _REPAIRS and not self.actor

    @property
    def setbacks(self) -> list[Refusal]:
        """The steps that failed while the row went on, because it could no longer be refused."""
        return self._shared.setbacks

    def refuse_unless_it_stands(self, refusal: Refusal) -> None:
        """Refuse the row or, if it already stands, note a setback. The caller then skips its step, and says so."""
        if not self.stands:
            raise refusal
        self.setbacks.append(refusal)

    @contextmanager
    def all_or_nothing(self, with_dice: bool = False) -> Iterator[None]:
        """A refusal from within takes back what was changed and told there. Its dice stay used, unless `with_dice`."""
        told, used, seeded, sides, typed = len(self.events), len(self.dice), len(self.rolls), self._sides, self._typed
        try:
            with Transaction():
                yield
        except Refusal:
            del self.events[told:]
            if with_dice:
                del self.dice[used:], self.rolled[used:], self.rolls[seeded:]
                self._sides, self._typed = sides, typed
            raise

    def can_go_on(self) -> bool:
        """Count one more automatic step, such as a trigger, and say whether the row or timer is within its limit."""
        self._automatic_steps += 1
        return self._automatic_steps <= limits.STEPS_BY_THEMSELVES

    @property
    def runaways(self) -> set[str]:
        """The triggers that have run past a limit in this row, and so aren't tried again in it."""
        return self._shared.runaways

    def waives(self, waiver: Term) -> bool:
        """Whether the row sets this rule aside. Ask only where that makes a difference, since `waived` lists it."""
        if waiver in self.row.waivers and waiver not in self.waived:
            self.waived.append(waiver)
        return waiver in self.row.waivers

    @property
    def waived(self) -> list[Term]:
        return self._shared.waived

    def refuse_by_secret(self, refusal: Refusal) -> None:
        """Refuse as a built-in rulebook asks, for a reason that `[status]` must not give away."""
        if not self.discreet:
            raise refusal

    # Dice.

    @property
    def wanted(self) -> Sequence[dice.WantedDie]:
        """The first dice that it asked for beyond those that were typed."""
        return self._shared.wanted

    @wanted.setter
    def wanted(self, wanted: Sequence[dice.WantedDie]) -> None:
        self._shared.wanted = wanted

    def name_dice(self, names: Iterable[object]) -> None:
        """Say what each of the next dice is for. The names are read only if those dice are `wanted`."""
        self._dice_names = len(self._sides), names

    def roll(self, *sides: int) -> list[int]:
        """Take the row's last dice, or all of them. Any further typed dice refuse the row."""
        self.has_rolled = True
        if not sides and self.row.dice is None:
            return []
        return self._faces(sides, self.more_actors or self.more_steps)

    def draw(self, *sides: int) -> list[int]:
        """Take some dice, and allow more to follow. Close with `roll`, even of none."""
        self.has_rolled = True
        return self._faces(sides, more_may_follow=True)

    def roll_more(self, *sides: int) -> list[int]:
        """Take dice that the row's author couldn't foresee, such as a trigger's.

        They follow the row's own, and are seeded unless they were typed too. Before the row's action has taken its
        own dice, as in a timer, they are rolled under another id.
        """
        if not sides:
            return []
        if not self.has_rolled:
            self._timer_dice = self._timer_dice or self.aside(f"{self.row.id}+{self.time or ''}")
            return self._timer_dice.draw(*sides)
        if self._typed is not None:
            self._typed += (None,) * (len(self._sides) + len(sides) - len(self._typed))
        return self.draw(*sides)

    @property
    def typed_left(self) -> Sequence[int | None]:
        """The typed dice that haven't been taken yet."""
        return (self._typed or ())[len(self._sides) :]

    def drop_typed(self) -> None:
        """Forget the typed dice that are left, because what they were meant for won't be played."""
        if self._typed is not None:
            self._typed = self._typed[: len(self._sides)]

    def mark_rolled(self, actors: Sequence[str]) -> None:
        """Add the line that says which dice came from the seed, for the widest audience that includes the actors.

        Those who are only told whose turn it is don't count, or they would learn that a secret choice rolled dice.
        """
        most: tuple[str, ...] = ()
        for event, to in self.events:
            is_news = event.line and not isinstance(event, Reminder)
            if len(to) > len(most) and is_news and isinstance(to, tuple) and (not actors or actors[0] in to):
                most = to
        self.events.append((Reminder(line=dice.rolled_mark(self.rolled)), most or tuple(actors) or ORGANISERS))

    def aside(self, row_id: str) -> "Play":
        """A copy in which to play a timer or the like. It adds to this row's events, but rolls as `row_id`."""
        aside = copy(self)
        aside.row = Row(self.row.number, row_id, self.time, waivers=self.row.waivers)
        aside.dice, aside.rolled = [], []
        aside._sides, aside._check_rolling, aside.more_actors = (), None, False
        aside._typed, aside._timer_dice, aside.has_rolled = None, None, False
        return aside

    def _faces(self, sides: tuple[int, ...], more_may_follow: bool) -> list[int]:
        first, typed = len(self._sides), self._typed
        self._sides += sides
        if typed is None:
            faces = self._seeded(range(first, len(self._sides))) if sides else []
            self.rolled += [True] * len(sides)
        else:
            if len(self._sides) > len(self.row.dice or ()) and self._takes_more_dice and not self.wanted:
                self._note_wanted()
            self._takes_more_dice &= more_may_follow
            if self.row.sides:
                dice.check_sides(self.row.sides, self._sides)
            dice.check_faces(typed, self._sides, more_may_follow)
            faces = []
            for place in range(first, len(self._sides)):
                faces += [face] if (face := typed[place]) else self._seeded([place])
                self.rolled.append(not face)
        self.dice += faces
        if faces:
            self.stands = True
        return faces

    def _note_wanted(self) -> None:
        first, names = self._dice_names
        named, places = dict(enumerate(names, first)), range(len(self.row.dice or ()), len(self._sides))
        self.wanted = [dice.WantedDie(1, self._sides[place], named.get(place)) for place in places]

    def _seeded(self, places: Iterable[int]) -> list[int]:
        seed, row_id, sides = self._settings[terms.SEED], self.row.id, self._sides
        if self.trial:
            seed, row_id = _TRIAL_SEED, ""
        elif self._settings[terms.BLANK_DICE] == terms.REFUSE:
            raise dice.DICE_NEEDED(dice=dice.notation(sides))
        elif not seed:
            raise dice.NO_SEED(dice=dice.notation(sides))
        elif self._check_rolling:
            self._check_rolling(self)
        faces = []
        for place in places:
            faces.append(face := dice.seeded_face(seed, row_id, place, sides[place]))
            self.rolls.append(dice.SeededDie(str(seed), row_id, place, sides[place], face))
        return faces
