"""A battle's actions, declared whole: their dice, their guards, what they change and what is said.

The engine plays a declaration (`referee`), and the calculator compiles it (`calculator.battle`). A `Source` is in
Jeongsan's formula language, and docs/adding-a-system.md lists the names that it may use.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Turns
from jeongsan.formula import Formula
from jeongsan.wording import Term, Text

Source = str | Formula
EACH = "each"  # in place of a role: every member of the fighter
MINOR, MAJOR = 1, 2  # what an action `spends`: the first begins a turn, and the second ends it
SKILL_AMOUNT = "skill.amount"  # in place of a roll's formula: that of the skill in use


def face_of(step: str, place: int) -> str:
    """The name of the formula that gives one of a named formula's dice, counted from 0."""
    return f"{step}_face_{place}"


# What is said.


class NameOf(NamedTuple):
    """The name of `me`, `fighter`, `actor`, `target`, `targets`, `user`, `skill`, or a role."""

    whom: str


class Working(NamedTuple):
    """A named formula or a roll, with its numbers put in: `8+15 + 5×4 = 43`."""

    name: str
    trimmed: bool = False  # without the `+ 0` of its last two terms
    rounded: bool = False  # it ends with the rounding of any fraction: `7.5 → 7`


class Digits(NamedTuple):
    """A named formula's value with any fraction, as in `7.5`. A plain formula's is rounded down."""

    name: str


class Steps(NamedTuple):
    """A working without its result, as for a test: `8+15 ≥ 20`."""

    name: str


class Faces(NamedTuple):
    """Every die of the row, with `between` between them."""

    between: str = ", "


Filling = str | NameOf | Working | Digits | Steps | Faces | Text  # a string is a formula, and a Text is said as it is


class Say:
    """A sentence, and what fills each of its fields."""

    def __init__(self, text: Text, /, **fields: Filling) -> None:
        self.text, self.fields = text, fields


# What happens.


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule:
    """One change of the state, with what is said of it.

    Its formulas read the state from before it. In what it says, `new.hp` is the `hp` that it sets.
    """

    when: Source = "1"
    member: str = ""  # a role, or EACH; with none, the rule is about the whole fighter
    let: Mapping[str, Source] = field(default_factory=dict)  # names for this rule alone
    sets: Mapping[str, Source] = field(default_factory=dict)
    if_changed: bool = False  # it applies only if it changes something
    say: Say | None = None
    note: Say | None = None  # a few words for the row's own cell in the calculator
    facts: Mapping[str, Source] = field(default_factory=dict)  # of the row's ruling; a test gives true or false
    event: str = ""  # the engine hands this and `values` to the game, which makes its own event of them
    values: Mapping[str, Source] = field(default_factory=dict)


class Die(NamedTuple):
    """One die, whose number of `sides` is a formula. If it isn't rolled, its name is 0."""

    name: str
    label: Text
    sides: Source
    when: Source = "1"


class Roll(NamedTuple):
    """The total of a formula that has dice: a setting's name, SKILL_AMOUNT, or the formula itself."""

    name: str
    label: Text
    formula: str | Formula
    when: Source = "1"


class Move(NamedTuple):
    """One of a campaign's own actions. Formulas read its `number` as `move`."""

    number: int  # from 1, among all those of a `Combat`
    name: str
    sides: tuple[int, ...]
    again: tuple[int, ...] = ()  # the dice that follow, for each further target


class Stage(Enum):
    """When a guard is tested: once the action, the target or the dice are known. That cell is blamed if it fails."""

    ACTION = auto()
    TARGET = auto()
    DICE = auto()


class Guard:
    """Refuses the row if the formula `wrong` holds."""

    def __init__(self, wrong: Source, reason: Reason, at: Stage = Stage.ACTION, /, **fields: Filling) -> None:
        self.wrong, self.reason, self.at, self.fields = wrong, reason, at, fields


class Timing(Enum):
    TURN = auto()
    ANSWER = auto()
    ANY = auto()  # anyone on the roster, at any moment


class Aim(Enum):
    """Who can be the target. A blank is the only one who can, except with SELF_OR_ALLY, where it is the actor."""

    NOBODY = auto()
    ENEMY = auto()
    ALLY = auto()
    SELF = auto()
    SELF_OR_ALLY = auto()
    ANYONE = auto()  # in the battle or out of it
    ATTACKER = auto()  # whose attack is being answered
    FALLEN = auto()  # an ally who is out
    STRUCK = auto()  # those on whom the actor's attack `lands`, who may be nobody


@dataclass(frozen=True, eq=False, kw_only=True)
class Action:
    """What a fighter can do. Its dice are rolled, `rules` apply to the actor, and then `target_rules` to each target.

    Two actions may share a key, such as `pass`, if one is for a turn and the other is an answer.
    """

    key: Term
    skill: bool = False  # it is what any skill does whose effect is `key`
    moves: Sequence[Move] = ()  # it is what these do. They are typed in place of `key`, and `plain` says which
    timing: Timing = Timing.TURN
    plain: Source = "0"  # when a blank action means this one
    guards: Sequence[Guard] = ()
    aim: Aim = Aim.NOBODY
    only: Source = "1"  # which of those can be the target
    area: Source = "0"  # when it reaches all of them
    stand_in: Source = "0"  # the place in the roster of somebody who may take it instead of its target
    stands_in: Source = "1"  # when they do
    dice: Sequence[Die | Roll] = ()
    steps: Mapping[str, Source] = field(default_factory=dict)  # named formulas of its own
    verdict: str = ""  # the named formula of whether it works, if the system rolls for that itself
    asks: Source = "0"  # when its targets must answer
    blow: str = ""  # a named formula, whose value each target keeps until they answer
    each_blow: Sequence[Rule] = ()  # of an answer, after `rules`: for each blow in turn, read by `let={NAME: "blow"}`
    ends_turn: Source | None = None  # with none, an action of the turn ends it, and no other does
    spends: Source = "0"  # in place of `ends_turn`, under `Order.INITIATIVE`: MINOR, MAJOR, or 0 if it is free
    lands: Source = "0"  # of an answer: when it leaves its actor struck
    when_out: bool = False  # someone who is out may take it
    rules: Sequence[Rule] = ()
    target_rules: Sequence[Rule] = ()
    settles_targets: bool = True  # if `settle` never has anything to do for them, False makes a calculator lighter


@dataclass(frozen=True, eq=False, kw_only=True)
class Combat:
    """A system's battles.

    `settle` applies to each fighter when a turn is over. It must do nothing to one whom no row of the turn has changed,
    and read only that fighter and what is the same for the whole turn. A calculator can then work it out ahead, for
    just the fighters that a row changes.
    """

    actions: Sequence[Action]
    state: Mapping[str, Source]  # what a fighter keeps (a member's is `role.name`), and what it starts as
    fighting: Source  # whether a fighter is in the battle
    turns: Turns = field(default_factory=Turns)
    roles: Mapping[str, Source] = field(default_factory=dict)  # of a fighter's members: which roster rows take each
    variables: Sequence[str] = ()  # numbers of the whole battle, which are 0 at the start of each turn
    capped: Sequence[str] = ()  # formulas that are capped when too large, where a refusal would leave a turn stuck
    opening: tuple[Rule, ...] = ()  # for each fighter, before the first row
    settle: tuple[Rule, ...] = ()
    turn_ends: tuple[Rule, ...] = ()  # for every fighter, after each settlement
    lowered: tuple[Rule, ...] = ()  # if any, these play an `adjust` that takes `adjusting.loss` off a fighter's HP
    round_begins: tuple[Rule, ...] = ()  # for every fighter, before the order is decided; only with `turn_begins`
    turn_begins: tuple[Rule, ...] = ()  # for whoever's turn it is; in place of `settle`
    able: Source = "1"  # whether they can then act
    adjusted: tuple[Rule, ...] = ()  # for a fighter whose pool `adjust` has just changed
    log_only: Sequence[Action] = ()  # further actions, which a calculator leaves out

    # For an organiser's own rules.
    skill_outside_battle: Action = Action(key=terms.SKILLS)  # what any skill asks and costs there
    boosts: Mapping[str, Action] = field(default_factory=dict)  # how `boost` is added to an `attack` and a `defence`

    def action(self, key: str, skill: bool, answering: bool) -> Action:
        """The one that a word means just now. Its timing may still be wrong."""
        return self._by_word[key, skill][answering]

    @cached_property
    def _by_word(self) -> dict[tuple[str, bool], list[Action]]:
        found: dict[tuple[str, bool], list[Action]] = {}
        for action in (*self.actions, *self.log_only):
            found.setdefault((action.key, action.skill), [action, action])[action.timing == Timing.ANSWER] = action
        return found
