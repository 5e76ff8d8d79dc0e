"""Evaluates lists of named formulas, each after those that it uses: an action's formulas, and computed stats.

Each result keeps its fraction, for whatever uses it next.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from math import floor
from typing import NamedTuple

from jeongsan import limits
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.bounds import Bounds
from jeongsan.systems.custom import vocabulary as words
from jeongsan.wording import Complaint, Term, Text

NamedNumbers = dict[str, Exact]
WIDEST = (-limits.NUMBER, limits.NUMBER)  # every named result is kept within this, so nothing can run away

_CYCLE = Text(
    "These need each other, so none can be worked out: {cycle}. Take one out of another's formula.",
    "서로를 참조해서 계산할 수 없습니다: {cycle}. 한쪽 수식에서 그 이름을 빼 주세요.",
    key="custom.procedure.cycle",
)


class Cycle(Complaint):
    """Named formulas that use each other."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(_CYCLE(cycle=" → ".join(names)))
        self.names = names


def dependency_order(needs: Mapping[Term, Iterable[str]]) -> list[Term]:
    """Sorts the names so that each comes after those that it needs. Raises `Cycle`."""
    names = {str(name): name for name in needs}
    graph = {str(name): [each for each in needed if each in names] for name, needed in needs.items()}
    try:
        return [names[name] for name in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise Cycle(error.args[1][::-1]) from None


def clamped(value: Exact, limit: Bounds = WIDEST) -> Exact:
    return min(max(value, limit[0]), limit[1])


def range_of(formula: Formula, ranges: Mapping[str, Bounds], limit: Bounds = WIDEST) -> Bounds:
    """A formula's range, kept within `limit`. Raises a `Complaint` if it could divide by zero."""
    low, high = formula.bounds(ranges)
    return clamped(low, limit), clamped(high, limit)


def with_target(own: NamedNumbers, other: NamedNumbers) -> NamedNumbers:
    """A fighter's numbers, together with the other's under names that begin `target.`."""
    return own | {words.TARGET + name: value for name, value in other.items()}


class Procedure:
    """An action's or reaction's formulas. Its dice are rolled in the order written."""

    def __init__(self, formulas: Mapping[Term, Formula]) -> None:
        self.formulas = dict(formulas)
        self.order = dependency_order({name: formula.names for name, formula in formulas.items()})
        self.sides: tuple[int, ...] = ()
        self.places: dict[str, slice] = {}  # where each formula's dice are among `sides`
        self.each_target: list[int] = []  # the places of the dice in formulas that name the target
        for name, formula in formulas.items():
            first, self.sides = len(self.sides), self.sides + formula.sides
            self.places[name] = slice(first, len(self.sides))
            if any(each.startswith(words.TARGET) for each in formula.names):
                self.each_target += range(first, len(self.sides))

    def sides_for(self, targets: int) -> tuple[int, ...]:
        """The dice for this many targets. Those in formulas that name the target are rolled again for each."""
        return self.sides + tuple(self.sides[place] for place in self.each_target) * (targets - 1)

    def dice_names(self, targets: Sequence[str]) -> Iterator[object]:
        """For each of the dice of `sides_for`, its formula's name and, if there are several, its target."""
        columns = {result: column for column, result in words.RESULTS.items()}
        names = [columns.get(name, name) for name, formula in self.formulas.items() for _ in formula.sides]
        for place, name in enumerate(names):
            yield (name, targets[0]) if len(targets) > 1 and place in self.each_target else name
        yield from ((names[place], target) for target in targets[1:] for place in self.each_target)

    def faces_for(self, target: int, rolled: Sequence[int]) -> list[int]:
        """The faces that apply to one target, out of all that `sides_for` asked for. Targets count from 0."""
        faces = list(rolled[: len(self.sides)])
        if target:
            own = rolled[len(self.sides) + (target - 1) * len(self.each_target) :]
            for place, face in zip(self.each_target, own, strict=False):
                faces[place] = face
        return faces

    def work_out(self, numbers: NamedNumbers, faces: Sequence[int]) -> "Evaluation":
        """Evaluates each formula, and adds its result to `numbers`."""
        for name in self.order:
            numbers[name] = clamped(self.formulas[name].exact(numbers, faces[self.places[name]]))
        return Evaluation(self, numbers, faces)


class Evaluation(NamedTuple):
    """A procedure's results, for one set of numbers and dice."""

    procedure: Procedure
    numbers: NamedNumbers
    faces: Sequence[int]

    def holds(self, name: Term, blank: bool) -> bool:
        """Whether a test holds, or `blank` if the action has no such test."""
        return bool(self.numbers[name]) if name in self.procedure.formulas else blank

    def size(self, name: Term) -> Exact:
        """An amount, or 0 if it is missing or negative."""
        return max(0, self.numbers.get(name, 0))

    def whole_size(self, name: Term) -> int:
        """An amount that is finally used, and so is rounded down."""
        return floor(self.size(name))

    def steps(self, name: Term) -> str:
        return self.procedure.formulas[name].steps(self.numbers, self.faces[self.procedure.places[name]])

    def working(self, name: Term) -> str:
        formula, faces = self.procedure.formulas[name], self.faces[self.procedure.places[name]]
        return formula.equation(self.numbers[name], self.numbers, faces)


class ComputedStat(NamedTuple):
    """A stat that is derived by a formula, or that conditions change, or both."""

    formula: Formula | None
    changes: Sequence[tuple[str, Formula]]  # each condition's, in which the stat's own name is its value so far
    limit: Bounds


def add_computed_stats(numbers: NamedNumbers, stats: Mapping[Term, ComputedStat]) -> NamedNumbers:
    """Adds each computed stat to `numbers`, which must have each condition's stacks."""
    for name, (formula, changes, limit) in stats.items():
        if formula:
            numbers[name] = clamped(formula.exact(numbers), limit)
        for condition, change in changes:
            for _ in range(floor(numbers[condition])):  # once for each stack
                numbers[name] = clamped(change.exact(numbers), limit)
    return numbers
