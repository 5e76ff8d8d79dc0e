"""How many hits it takes to put a fighter out, by the system's own formulas. A hit is an attack that does damage."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from jeongsan.battle.counting import TOO_MANY_CASES, Inexact
from jeongsan.battle.duel import HURT, Duels
from jeongsan.formula import Formula
from jeongsan.formula.distribution import Distribution

Health = tuple[int, ...] | None  # the values of the vitals that damage changes; None is out of the battle

_RULE_WORK = 100  # the cost of evaluating the rules for one state and damage, where adding two chances costs 1

# A list of chances is packed into one integer, so that weighing and adding whole lists is a single multiplication and
# addition. Each is a binary fraction, in a slot wide enough for the product of two.
_PLACES = 60
_SLOT_BYTES = 16
_SLOT = 8 * _SLOT_BYTES
_ONE = 1 << _PLACES
_SLOT_MASK = (2 * _ONE - 1).to_bytes(_SLOT_BYTES, "little")


class Endurance(NamedTuple):
    """How long a fighter lasts against one attacker. The lists are by the number of hits taken so far, from 0."""

    hit: float  # the chance that an attack is a hit
    survives: Sequence[float]  # the chance of being still in the battle after that many hits
    falls: Sequence[float]  # the chance of surviving exactly that many, and falling to the next


class HealthStates:
    """Every state that damage can bring one fighter to, and which state each amount of damage leads to from each."""

    def __init__(self, duels: Duels, vitals: Mapping[str, int], most_work: int) -> None:
        self._rules, self._most_work = duels.settings, most_work
        self._after_damage = {name: Formula(source, None) for name, source in duels.after_damage}
        self._out = Formula(duels.out, None)
        self._vitals = vitals
        self._start: Health = tuple(vitals[name] for name in self._after_damage)
        self._damages: list[int] = []
        self._next: dict[Health, list[Health]] = {}  # for each state, the next after each of `_damages`

    def explore(self, *blows: Distribution) -> None:
        """Finds every state that these attacks can lead to. Giving several at once is quicker, as damages overlap."""
        damages = {damage for blow in blows for damage in blow.weights if damage}
        if damages <= set(self._damages):
            return
        ordered = sorted(damages | set(self._damages))
        table: dict[Health, list[Health]] = {}
        waiting = [self._start]
        while waiting:
            if (len(table) + len(waiting)) * len(ordered) * _RULE_WORK > self._most_work:
                raise Inexact(TOO_MANY_CASES)
            table |= {state: [self._after(state, damage) for damage in ordered] for state in waiting}
            reached = dict.fromkeys(each for state in waiting for each in table[state])
            waiting = [state for state in reached if state is not None and state not in table]
        self._damages, self._next = ordered, table

    def _after(self, state: Health, damage: int) -> Health:
        assert state is not None
        changing = dict(zip(self._after_damage, state, strict=True))
        numbers = self._rules.given(**{**self._vitals, **changing, HURT: damage})
        return None if self._out.holds(numbers) else tuple(map(numbers.total, self._after_damage.values()))

    def against(self, blow: Distribution) -> Endurance:
        """How long the fighter lasts against attacks with this distribution of damage."""
        total = blow.total - blow.weights.get(0, 0)
        if not total:
            return Endurance(0.0, [1.0], [0.0])
        self.explore(blow)
        chances = [blow.weights.get(damage, 0) * _ONE // total for damage in self._damages]
        packed = self._hits_needed(chances).to_bytes(_SLOT_BYTES * (len(self._next) + 1), "little").rstrip(b"\0")
        slots = range(_SLOT_BYTES, len(packed), _SLOT_BYTES)
        falls = [int.from_bytes(packed[slot : slot + _SLOT_BYTES], "little") / _ONE for slot in slots]
        return Endurance(total / blow.total, list(accumulate(reversed(falls)))[::-1], falls)

    def _hits_needed(self, chances: Sequence[int]) -> int:
        """The chances that 0, 1, 2... hits put the fighter out, packed, given the chance of each damage in a hit.

        A state's list is the weighted sum of the lists of the states that it leads to, shifted by one hit.
        """
        needed: dict[Health, int] = {None: _ONE}
        mask = int.from_bytes(_SLOT_MASK * (len(self._next) + 1), "little")
        waiting, begun, work = [self._start], set[Health](), 0
        while waiting:
            state = waiting.pop()
            if state in needed:
                continue
            following = self._next[state]
            if unknown := [each for each in following if each not in needed]:
                if state in begun:  # hits can lead back to this state, so their number has no limit
                    raise Inexact(TOO_MANY_CASES)
                begun.add(state)
                waiting += [state, *unknown]
                continue
            mixed = sum(map(mul, chances, map(needed.__getitem__, following)))
            needed[state] = (mixed >> _PLACES & mask) << _SLOT
            work += (len(chances) + _SLOT_BYTES) * mixed.bit_length() // _SLOT
            if work > self._most_work:
                raise Inexact(TOO_MANY_CASES)
        return needed[self._start]
