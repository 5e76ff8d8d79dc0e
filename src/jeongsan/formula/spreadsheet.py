"""Writes a tree as a spreadsheet formula, in functions that Excel 2016, Google Sheets and LibreOffice share."""

from collections.abc import Callable, Sequence

from jeongsan.formula.ratios import Ratio, RatioWriter
from jeongsan.formula.tree import (
    COMPARISONS,
    NEGATION,
    PRECEDENCE,
    ROUNDINGS,
    Binary,
    Constant,
    Dice,
    FunctionCall,
    Name,
    Node,
    Unary,
    is_whole,
)
from jeongsan.formula.working import Branch, Value, WorkingPiece

_LITERAL_LENGTH = 120  # Excel allows 255 UTF-16 units between quotes


def quoted(text: str) -> str:
    """Text as a literal inside a formula, so that nothing in it can act as one."""
    chunks = [text[start : start + _LITERAL_LENGTH] for start in range(0, len(text) or 1, _LITERAL_LENGTH)]
    return "&".join('"' + chunk.replace('"', '""') + '"' for chunk in chunks)


class SheetWriter(RatioWriter):
    """Writes trees, given the value of each name and the cell of each die's face."""

    def __init__(self, value: Callable[[str], Ratio], faces: Sequence[str] = ()) -> None:
        self.value, self.faces = value, faces

    def is_whole(self, node: Node) -> bool:
        return is_whole(node, lambda name: self.value(name).bottom == "1")

    def number(self, node: Node, above: int = 0) -> str:
        """The node's value, rounded down."""
        return self.whole(node if self.is_whole(node) else FunctionCall("floor", (node,)), above)

    def whole(self, node: Node, above: int = 0) -> str:
        """The value of a node that `is_whole`."""
        match node:
            case Constant(value):
                return str(value)
            case Name(key):
                return self.value(key).top
            case Dice():
                return self._dice(node)
            case Unary("-", operand):
                return f"(-{self.whole(operand, NEGATION)})"
            case Binary("%", left, right):
                return f"MOD({self.whole(left)},{self.whole(right)})"
            case Binary("+" | "-" | "*" as sign, left, right):
                level = PRECEDENCE[sign]
                inner = self.whole(left, level - 1) + sign + self.whole(right, level)
                return f"({inner})" if level <= above else inner
            case FunctionCall("floor", (Binary("/", left, right),)) if self.is_whole(left) and self.is_whole(right):
                return f"INT({self.whole(left, PRECEDENCE['+'])}/{self.whole(right, NEGATION)})"
            case FunctionCall(function, (argument,)) if function in ROUNDINGS:
                return self.rounded(function, self.exact(argument))
            case FunctionCall("if", (test, then, otherwise)):
                return f"IF({self.condition(test)},{self.whole(then)},{self.whole(otherwise)})"
            case FunctionCall("clamp", (value, low, high)):
                return f"MIN(MAX({self.whole(value)},{self.whole(low)}),{self.whole(high)})"
            case FunctionCall(function, arguments):
                return f"{function.upper()}({','.join(map(self.whole, arguments))})"
        # A spreadsheet's TRUE is not the number 1: it compares as greater than any number.
        return f"IF({self.condition(node)},1,0)"

    def exact(self, node: Node) -> Ratio:
        """The node's value, with any fraction."""
        if self.is_whole(node):
            return Ratio(self.shared(self.whole(node)))
        match node:
            case Constant(value):
                return Ratio(str(value.numerator), str(value.denominator))
            case Name(key):
                return self.value(key)
            case Unary(sign, operand):
                return self.product(self.exact(operand), Ratio("-1") if sign == "-" else Ratio("1", "100"))
            case Binary("+" | "-" as sign, left, right):
                return self.sum(sign, self.exact(left), self.exact(right))
            case Binary(sign, left, right):
                operation = {"*": self.product, "/": self.quotient, "%": self.remainder}[sign]
                return operation(self.exact(left), self.exact(right))
            case FunctionCall("if", (test, then, otherwise)):
                return self.choice(self.shared(self.condition(test)), self.exact(then), self.exact(otherwise))
            case FunctionCall("abs", (argument,)):
                top, bottom = self.exact(argument)
                return Ratio(self.shared(f"ABS({top})"), bottom)
            case FunctionCall("clamp", (value, low, high)):
                return self.extreme(
                    "MIN", [self.extreme("MAX", [self.exact(value), self.exact(low)]), self.exact(high)]
                )
            case FunctionCall(function, arguments):
                return self.extreme(function.upper(), list(map(self.exact, arguments)))
        raise AssertionError(node)

    def condition(self, node: Node) -> str:
        match node:
            case Binary(sign, left, right) if sign in COMPARISONS:
                sign = sign.replace("!=", "<>")
                if self.is_whole(left) and self.is_whole(right):
                    return self.whole(left) + sign + self.whole(right)
                return self.comparison(sign, self.exact(left), self.exact(right))
            case Binary("and" | "or" as sign, left, right):
                return f"{sign.upper()}({self.condition(left)},{self.condition(right)})"
            case Unary("not", operand):
                return f"NOT({self.condition(operand)})"
        return f"{self.exact(node).top}<>0"

    def working(self, outline: list[WorkingPiece], explain: Callable[[str], str]) -> str:
        """A text formula that fills in the outline of a working."""
        parts = []
        for piece in outline:
            match piece:
                case Branch(test, then, otherwise):
                    branches = f"{self.working(then, explain)},{self.working(otherwise, explain)}"
                    parts.append(f"IF({self.condition(test)},{branches})")
                case Value(Name(key), alone=True):
                    parts.append(explain(key))
                case Value(node) if self.is_whole(node):
                    parts.append(f'TEXT({self.whole(node)},"0;(-0)")')
                case Value(node):
                    value = self.exact(node)
                    parts.append(f'IF({value.top}<0,"("&{self.digits(value)}&")",{self.digits(value)})')
                case str():
                    parts.append(quoted(piece))
        return "&".join(parts).replace('"&"', "") or quoted("")

    def _dice(self, dice: Dice) -> str:
        own = self.faces[dice.first : dice.first + dice.number]
        if dice.keep == dice.number:
            return own[0] if dice.number == 1 else f"({'+'.join(own)})"
        if dice.keep == 1:
            return f"{'MAX' if dice.highest else 'MIN'}({','.join(own)})"
        if dice.keep == dice.number - 1:
            return f"({'+'.join(own)}-{'MIN' if dice.highest else 'MAX'}({','.join(own)}))"
        return self.best_of(own, dice)

    def best_of(self, faces: Sequence[str], dice: Dice) -> str:
        """LARGE and SMALL need a range, so the faces of one roll must lie side by side."""
        pick = "LARGE" if dice.highest else "SMALL"
        return "(" + "+".join(f"{pick}({faces[0]}:{faces[-1]},{rank})" for rank in range(1, dice.keep + 1)) + ")"
