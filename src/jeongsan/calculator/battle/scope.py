"""Turns our formulas into a spreadsheet's, with a cell for each name. It is the calculator's `SettingValues`."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from jeongsan.battle.combat import Source, face_of
from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.expressions import all_of, any_of, negated, total
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import simplest
from jeongsan.formula.built_in import parsed
from jeongsan.formula.evaluator import evaluator
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.formula.spreadsheet import SheetWriter
from jeongsan.formula.tree import (
    COMPARISONS,
    Binary,
    Constant,
    Dice,
    FunctionCall,
    Name,
    Node,
    Unary,
    children,
    is_test,
    walk,
)


class _ScopeWriter(SheetWriter):
    def __init__(self, scope: "Scope", faces: Sequence[str], typed: bool = False) -> None:
        super().__init__(scope.exact, faces)
        self.grid, self.typed = scope.grid, typed

    def shared(self, formula: str) -> str:
        return self.grid.cell(formula)

    def whole(self, node: Node, above: int = 0) -> str:
        """In an organiser's formula, a product that a spreadsheet might round is an error, which refuses the row."""
        if self.typed and _is_large_product(node):
            return self.checked(super().whole(node))
        return super().whole(node, above)

    def condition(self, node: Node) -> str:
        """A tree as a test. Any number but 0 is true in a spreadsheet, and a flag gives way to the test behind it."""
        match node:
            case Binary("and" | "or" as sign, _, _):
                return (all_of if sign == "and" else any_of)(*map(self.condition, _operands(node, sign)))
            case Unary("not", operand):
                return negated(self.condition(operand))
            case Binary(sign, _, _) if sign in COMPARISONS:
                return super().condition(node)
        number = self.whole(node) if self.is_whole(node) else self.exact(node).top
        return self.grid.tests.get(number, number)

    def best_of(self, faces: Sequence[str], dice: Dice) -> str:
        """The sum of the kept dice.

        The faces aren't a range of cells, so LARGE can't be used. A face is kept if fewer than `keep` others beat it,
        where the earlier of two equal faces wins.
        """
        sign = ">" if dice.highest else "<"

        def beaten(place: int) -> str:
            earlier = [f"({other}{sign}={faces[place]})" for other in faces[:place]]
            later = [f"({other}{sign}{faces[place]})" for other in faces[place + 1 :]]
            return "+".join(earlier + later)

        return total(self.grid.cell(f"{face}*({beaten(place)}<{dice.keep})") for place, face in enumerate(faces))


def _is_large_product(node: Node) -> bool:
    """Whether a node is a product that might be too large to be exact. One with a small factor can't be."""

    def is_small(factor: Node) -> bool:
        if isinstance(factor, FunctionCall) and factor.function == "if":
            return all(map(is_small, factor.arguments[1:]))
        return isinstance(factor, Constant) and -1000 <= factor.value <= 1000

    if not (isinstance(node, Binary) and node.operator == "*"):
        return False
    products = sum(isinstance(each, Binary) and each.operator == "*" for each in walk(node))
    return products > 2 or not (is_small(node.left) or is_small(node.right))


def _operands(node: Node, sign: str) -> list[Node]:
    if isinstance(node, Binary) and node.operator == sign:
        return [*_operands(node.left, sign), *_operands(node.right, sign)]
    return [node]


class Scope:
    """`scope[name]` is a name's cell. `find` is asked first, and any other name is a setting or a named formula."""

    def __init__(self, grid: FormulaGrid, rules: Mapping[str, object], find: Callable[[str], str | None]) -> None:
        self.grid, self.rules, self.find = grid, rules, find
        self._cells: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        if name not in self._cells:
            found = self.find(name)
            self._cells[name] = self.grid.cell(self._rule(name) if found is None else found)
        return self._cells[name]

    def exact(self, name: str) -> Ratio:
        """A name's value with any fraction, which its cell alone would round down."""
        return self.grid.ratio(self[name])

    def _rule(self, name: str) -> str:
        setting, _, choice = name.partition(".")
        if name not in self.rules and choice:
            return str(int(self.rules[setting] == choice))
        rule = self.rules[name]
        if not isinstance(rule, Formula):
            return f"{rule:d}"
        faces, tree = self._faces(name, rule), self._folded(rule.tree)
        writer = _ScopeWriter(self, faces, rule.is_typed)
        return self._number(writer, tree) if writer.is_whole(tree) else self.grid.fraction(writer.exact(tree))

    def _faces(self, name: str, formula: Formula) -> list[str]:
        return [self[face_of(name, place)] for place in range(len(formula.sides))]

    def number(self, source: Source, faces: Sequence[str] = ()) -> str:
        """A formula's value, rounded down."""
        return self._number(_ScopeWriter(self, faces, parsed(source).is_typed), self._folded(parsed(source).tree))

    def _number(self, writer: _ScopeWriter, tree: Node) -> str:
        return self.grid.flag(writer.condition(tree)) if is_test(tree) else self.grid.cell(writer.number(tree))

    def test(self, source: Source) -> str:
        """A formula as a test, for a spreadsheet's IF, AND and OR. It isn't fit for arithmetic."""
        return self.grid.cell(_ScopeWriter(self, ()).condition(self._folded(parsed(source).tree)))

    def steps(self, formula: Formula, faces: Sequence[str] = ()) -> str:
        """The text of the left side of a working."""
        return self.grid.cell(_ScopeWriter(self, faces).working(formula.outline(self.rules), self.steps_of))

    def steps_of(self, name: str) -> str:
        """The left side of a name's working. For a name that `find` knows, it is whatever `find` gives for `name()`."""
        if self.find(name) is None and isinstance(rule := self.rules.get(name), Formula):
            return self.steps(rule, self._faces(name, rule))
        return self.find(f"{name}()") or self.digits(name)

    def digits(self, name: str) -> str:
        return _ScopeWriter(self, ()).digits(self.exact(name))

    def working(self, name: str, trimmed: bool = False, rounded: bool = False) -> str:
        """The text `8+15 + 5×4 + 2×6 = 55` or, if it is `rounded` and has a fraction, `5 × 1.5 = 7.5 → 7`."""
        steps, value, (top, bottom) = self.grid.cell(self.steps_of(name)), self.digits(name), self.exact(name)
        if trimmed:
            ended = f'SUBSTITUTE(SUBSTITUTE({steps}&"|"," + 0|","|")," + 0|","|")'
            steps = self.grid.cell(f'SUBSTITUTE({ended},"|","")')
        rounding = f'&IF(MOD({top},{bottom})=0,""," → "&{self[name]})' if rounded and bottom != "1" else ""
        return self.grid.cell(f'IF({steps}={value},{steps},{steps}&" = "&{value}){rounding}')

    def _folded(self, node: Node) -> Node:
        """The tree, with its constant parts worked out."""
        match node:
            case Name(key):
                top, bottom = map(constant, self.exact(key))
                return node if top is None or not bottom else Constant(simplest(Fraction(top, bottom)))
            case FunctionCall("if", (test, then, otherwise)) if isinstance(test := self._folded(test), Constant):
                return self._folded(then if test.value else otherwise)
            case FunctionCall(function, arguments):
                node = FunctionCall(function, tuple(map(self._folded, arguments)))
            case Unary(sign, operand):
                node = Unary(sign, self._folded(operand))
            case Binary(sign, left, right):
                node = node._replace(left=self._folded(left), right=self._folded(right))
                known_sides = [side.value for side in (node.left, node.right) if isinstance(side, Constant)]
                if sign in ("and", "*") and 0 in known_sides:
                    return Constant(0)
                if sign == "-" and node.right == Constant(0):
                    return node.left
                if sign in "/%" and node.right == Constant(0):
                    return node
                if sign in ("+", "*") and known_sides == [int(sign == "*")]:
                    return node.right if isinstance(node.left, Constant) else node.left
            case _:
                return node
        known_parts = all(isinstance(each, Constant) for each in children(node))
        return Constant(evaluator(node)({}, ())) if known_parts else node
