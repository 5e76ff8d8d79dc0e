"""A tree read as a probability distribution, with exact integer weights.

Parts that share no roll are combined value by value. Where they share a named roll, that roll is fixed at each of its
values in turn, so a named die used twice is one die.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import comb, floor, gcd, lcm
from operator import sub
from typing import Generic, TypeVar

from jeongsan.formula.arithmetic import FUNCTIONS, OPERATORS, UNARY, Exact
from jeongsan.formula.evaluator import Evaluator, evaluator
from jeongsan.formula.tree import Binary, Dice, FunctionCall, Name, Node, Unary, children

MOST_WORK = 3_000_000  # pairs of values combined: a second or two
_NODE_WORK = 20  # the cost of visiting a node, in the same unit
_FRACTION_WORK = 10  # and of combining a pair that has a fraction

V = TypeVar("V", bound=Exact)
W = TypeVar("W", bound=Exact)


class TooLarge(ArithmeticError):
    """There are too many cases to count."""


class _Weighted(Generic[V]):
    """Each possible value, in order, with its weight in lowest terms."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: Mapping[V, int]) -> None:
        common = gcd(*weights.values())
        self.weights = {value: weight // common for value, weight in sorted(weights.items()) if weight}
        self.total = sum(self.weights.values())

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def least(self) -> V:
        return next(iter(self.weights))

    @property
    def most(self) -> V:
        return next(reversed(self.weights))


class Distribution(_Weighted[int]):
    """The chances of a whole number. Only the parts of a formula, before it is rounded, have those of a fraction."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.weights == other.weights

    def __hash__(self) -> int:
        return hash(tuple(self.weights.items()))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * weight for value, weight in self.weights.items()), self.total)

    def chance(self, value: int) -> Fraction:
        return Fraction(self.weights.get(value, 0), self.total)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        return Distribution(_changed(self, lambda value: int(change(value))))


NameMeaning = Exact | Distribution | Node  # what a name stands for
_Part = _Weighted[Exact]  # the chances of a part of a formula


def certain(value: int) -> Distribution:
    return Distribution({value: 1})


def die(sides: int) -> Distribution:
    return Distribution(dict.fromkeys(range(1, sides + 1), 1))


def mixture(cases: Iterable[tuple[Distribution, int]]) -> Distribution:
    """One of several distributions, each chosen by its weight."""
    return Distribution(_mixed_weights(list(cases)))


def _mixed_weights(cases: Sequence[tuple[_Weighted[V], int]]) -> Counter[V]:
    common, weights = lcm(*(case.total for case, _ in cases)), Counter[V]()
    for case, share in cases:
        scale = share * (common // case.total)
        for value, weight in case.weights.items():
            weights[value] += weight * scale
    return weights


def _changed(values: _Weighted[V], change: Callable[[V], W]) -> Counter[W]:
    """The weights of what `change` makes of the values."""
    weights = Counter[W]()
    for value, weight in values.weights.items():
        weights[change(value)] += weight
    return weights


def distribution(node: Node, meaning: Callable[[str], NameMeaning]) -> Distribution:
    """The distribution of a tree's total. `meaning` gives what each name stands for. Raises `TooLarge`."""
    return Distribution(_changed(_Counting(meaning).of(node, {}), floor))


class _Values(dict[str, Exact]):
    """The values of the rolls that are fixed, and of any name that follows from them, evaluated when first read."""

    def __init__(self, counting: "_Counting", fixed: Mapping[str, Exact]) -> None:
        super().__init__(fixed)
        self._counting = counting

    def __missing__(self, name: str) -> Exact:
        self[name] = value = self._counting.value(self._counting.meaning(name), self)
        return value


class _Counting:
    """One tree's count, with its caches and its budget. In each method, `fixed` has the rolls held at one value."""

    def __init__(self, meaning: Callable[[str], NameMeaning]) -> None:
        self.meaning = meaning
        self._work = 0
        # These caches are keyed by a node's id, since nodes compare as bare tuples.
        self._evaluators: dict[int, Evaluator] = {}
        self._rolls_beneath: dict[int, tuple[str, ...]] = {}
        self._random: dict[tuple[int, frozenset[str]], bool] = {}
        self._shared: dict[tuple[int, frozenset[str]], str | None] = {}
        self._known: dict[tuple[int, tuple[Exact | None, ...]], _Part] = {}

    def of(self, node: Node, fixed: Mapping[str, Exact]) -> _Part:
        self._spend(_NODE_WORK)
        if not self._is_random(node, frozenset(fixed)):
            return _Part({self.value(node, _Values(self, fixed)): 1})
        key = id(node), tuple(map(fixed.get, self._rolls(node)))
        if key not in self._known:
            shared = self._shared_roll(node, frozenset(fixed))
            self._known[key] = self._independent(node, fixed) if shared is None else self._by_cases(node, shared, fixed)
        return self._known[key]

    def value(self, meaning: NameMeaning, values: "_Values") -> Exact:
        """The one value of something that is no longer random."""
        if isinstance(meaning, Exact | Distribution):
            return meaning if isinstance(meaning, Exact) else meaning.least
        if id(meaning) not in self._evaluators:
            self._evaluators[id(meaning)] = evaluator(meaning)
        return self._evaluators[id(meaning)](values, ())

    def _by_cases(self, node: Node, name: str, fixed: Mapping[str, Exact]) -> _Part:
        """Fixes a shared roll at each of its values in turn, and mixes the results."""
        values = self._named(name, fixed).weights.items()
        return self._mixed([(self.of(node, {**fixed, name: value}), weight) for value, weight in values])

    def _independent(self, node: Node, fixed: Mapping[str, Exact]) -> _Part:
        """Combines the distributions of a node's children, which share no roll."""
        match node:
            case Name(key):
                return self._named(key, fixed)
            case Dice():
                return self._sum(node) if node.keep == node.number else self._kept(node)
            case Unary(sign, operand):
                return _Part(_changed(self.of(operand, fixed), UNARY[sign]))
            case Binary(sign, left, right):
                return self._combined(OPERATORS[sign], self.of(left, fixed), self.of(right, fixed))
            case FunctionCall("if", (test, then, otherwise)):  # a branch that is never taken may divide by zero
                taken = _changed(self.of(test, fixed), bool).items()
                return self._mixed([(self.of(then if holds else otherwise, fixed), weight) for holds, weight in taken])
            case FunctionCall(function, arguments):
                return self._call(function, [self.of(argument, fixed) for argument in arguments])
        raise AssertionError(node)

    def _named(self, name: str, fixed: Mapping[str, Exact]) -> _Part:
        meaning = fixed[name] if name in fixed else self.meaning(name)
        if isinstance(meaning, Exact):
            return _Part({meaning: 1})
        return _Part(dict(meaning.weights.items())) if isinstance(meaning, Distribution) else self.of(meaning, fixed)

    def _call(self, function: str, arguments: Sequence[_Part]) -> _Part:
        if function == "clamp":
            return self._combined(min, self._combined(max, arguments[0], arguments[1]), arguments[2])
        apply = FUNCTIONS[function]
        if len(arguments) == 1:
            return _Part(_changed(arguments[0], lambda value: apply([value])))
        return reduce(lambda left, right: self._combined(lambda *pair: apply(list(pair)), left, right), arguments)

    def _combined(self, combine: Callable[[Exact, Exact], Exact], left: _Part, right: _Part) -> _Part:
        is_whole = combine is not OPERATORS["/"] and all(type(each) is int for each in (*left.weights, *right.weights))
        self._spend(len(left) * len(right) * (1 if is_whole else _FRACTION_WORK))
        weights: dict[Exact, int] = {}
        for first, first_weight in left.weights.items():
            for second, second_weight in right.weights.items():
                value = combine(first, second)
                weights[value] = weights.get(value, 0) + first_weight * second_weight
        return _Part(weights)

    def _mixed(self, cases: list[tuple[_Part, int]]) -> _Part:
        self._spend(sum(len(case) for case, _ in cases))
        return _Part(_mixed_weights(cases))

    def _sum(self, dice: Dice) -> _Part:
        ways, padding = [1], [0] * dice.sides
        for _ in range(dice.number):  # each further die is a moving sum over the ways so far
            self._spend(len(ways) + dice.sides)
            ways = list(accumulate(map(sub, ways + padding[1:], padding + ways)))
        return _Part(dict(enumerate(ways, dice.number)))

    def _kept(self, dice: Dice) -> _Part:
        """The sum of the best or worst few dice. It goes through the faces in order, counting the dice on each."""
        partial, weights = Counter({(0, 0): 1}), Counter[Exact]()  # by dice dealt and their sum
        for worse in reversed(range(dice.sides)):
            face = worse + 1 if dice.highest else dice.sides - worse
            self._spend(len(partial) * dice.keep * _NODE_WORK // 4)
            before, partial = partial, Counter()
            for (dealt, total), ways in before.items():
                left, wanted = dice.number - dealt, dice.keep - dealt
                enough = (worse + 1) ** left  # less the ways in which too few show this face
                for count in range(wanted):
                    partial[dealt + count, total + count * face] += ways * comb(left, count)
                    enough -= comb(left, count) * worse ** (left - count)
                weights[total + wanted * face] += ways * enough
        return _Part(weights)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooLarge

    # Which rolls are shared.

    def _is_random(self, node: Node, fixed: frozenset[str]) -> bool:
        """Whether a node depends on any roll that isn't fixed."""
        if (id(node), fixed) not in self._random:
            if not isinstance(node, Name):
                is_random = isinstance(node, Dice) or any(self._is_random(each, fixed) for each in children(node))
            elif node.key in fixed or not self._varies(node.key):
                is_random = False
            else:
                meaning = self.meaning(node.key)
                is_random = isinstance(meaning, Exact | Distribution) or self._is_random(meaning, fixed)
            self._random[id(node), fixed] = is_random
        return self._random[id(node), fixed]

    def _shared_roll(self, node: Node, fixed: frozenset[str]) -> str | None:
        """A named roll that two of a node's children both use, if any.

        A named sum is preferred to its dice if they are used only through it, since it has fewer cases.
        """
        if (id(node), fixed) not in self._shared:
            uses = Counter(name for child in children(node) for name in self._reached(child, fixed))
            beneath = {name: self._reached(Name(name), fixed) - {name} for name, count in uses.items() if count > 1}
            whole = [name for name in beneath if not beneath[name] & self._reached(node, fixed | {name})]
            self._shared[id(node), fixed] = max(whole, key=lambda name: (len(beneath[name]), name), default=None)
        return self._shared[id(node), fixed]

    def _reached(self, node: Node, fixed: frozenset[str]) -> set[str]:
        """The named rolls that a node depends on, looking no further than those that are fixed."""
        found, waiting = set[str](), [node]
        while waiting:
            current = waiting.pop()
            if not isinstance(current, Name):
                waiting += children(current)
            elif current.key not in fixed and current.key not in found and self._varies(current.key):
                found.add(current.key)
                if not isinstance(meaning := self.meaning(current.key), Exact | Distribution):
                    waiting.append(meaning)
        return found

    def _rolls(self, node: Node) -> tuple[str, ...]:
        """Every named roll beneath a node, and "" for dice of its own."""
        if id(node) not in self._rolls_beneath:
            found = [name for child in children(node) for name in self._rolls(child)]
            if isinstance(node, Dice):
                found = [""]
            elif isinstance(node, Name) and self._varies(node.key):
                meaning = self.meaning(node.key)
                found = [node.key, *(() if isinstance(meaning, Exact | Distribution) else self._rolls(meaning))]
            self._rolls_beneath[id(node)] = tuple(dict.fromkeys(found))
        return self._rolls_beneath[id(node)]

    def _varies(self, name: str) -> bool:
        """Whether a name can have more than one value."""
        meaning = self.meaning(name)
        if isinstance(meaning, Exact):
            return False
        return len(meaning) > 1 if isinstance(meaning, Distribution) else bool(self._rolls(meaning))
