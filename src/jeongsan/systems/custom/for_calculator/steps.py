"""The named formulas of a declared battle. The organiser's names are all replaced, so none can clash with ours."""

from collections.abc import Iterable, Mapping, Sequence

from jeongsan.battle.combat import face_of
from jeongsan.formula import Formula
from jeongsan.formula.bounds import Bounds
from jeongsan.formula.built_in import parsed
from jeongsan.formula.tree import Constant, Name, Node, is_whole
from jeongsan.systems.custom.procedure import WIDEST
from jeongsan.systems.custom.settings import STEPS


class NamedSteps(dict[str, Formula]):
    """The formulas by name. Each method adds what it needs, and returns a name or number for other formulas to use."""

    def __init__(self) -> None:
        super().__init__()
        self._fractional: set[str] = set()
        self._names: dict[tuple[Node, tuple[str, ...]], str] = {}

    def named(self, formula: Formula, faces: Sequence[str] = ()) -> str:
        """A name for a formula, whose dice come up as `faces`. Equal formulas share a name."""
        name = self._names.setdefault((formula.tree, tuple(faces)), f"step_{len(self._names)}")
        self[name] = formula
        if not is_whole(formula.tree, self.is_whole):
            self._fractional.add(name)
        self.update({face_of(name, place): parsed(face) for place, face in enumerate(faces)})
        return name

    def of(self, source: str) -> str:
        """A name for a formula's source. A source that is already a name or a whole number stands for itself."""
        formula = parsed(source)
        is_simple = isinstance(formula.tree, Name | Constant) and is_whole(formula.tree)
        return source if is_simple else self.named(formula)

    def is_whole(self, name: str) -> bool:
        """Whether a name is sure to be a whole number, whoever's it is."""
        return name.rpartition(".")[2] not in self._fractional

    def whole(self, value: str) -> str:
        return value if self.is_whole(value) else self.of(f"floor({value})")

    def within(self, value: str, limit: Bounds = WIDEST) -> str:
        return self.of(f"clamp({value}, {limit[0]}, {limit[1]})")

    def rule(self, name: str, **given: str) -> str:
        """One of the engine's `STEPS`. The names that aren't given are the fighter's own, or settings."""

        def meaning(key: str) -> str:
            return self.of(given[key]) if key in given else self.rule(key, **given) if key in STEPS else key

        return self.named(parsed(STEPS[name]).renamed(meaning))

    def pick(self, which: str, values: Mapping[int, str]) -> str:
        """The entry of `values` that `which` selects. It halves them, since a spreadsheet can't nest many ifs."""
        if len(set(values.values())) < 2:
            return next(iter(values.values()), "0")
        numbers = sorted(values)
        halves = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        low, high = (self.pick(which, {number: values[number] for number in half}) for half in halves)
        return self.of(f"if({which} < {halves[1][0]}, {low}, {high})")

    def joined(self, sign: str, values: Iterable[str], none: str) -> str:
        """The values joined by `+`, `and` or `or`. `none` is the value that changes nothing."""
        result = none
        for value in (self.of(each) for each in values if each != none):
            result = value if result == none else self.of(f"{result} {sign} {value}")
        return result

    def first(self, tests: Mapping[int, str]) -> str:
        """The first number whose test holds, or 0."""
        result = "0"
        for number, test in reversed(list(tests.items())):
            result = str(number) if test == "1" else self.of(f"if({test}, {number}, {result})")
        return result
