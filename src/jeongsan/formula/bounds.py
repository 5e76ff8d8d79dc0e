"""Finds the least and greatest value of a formula, and so any division by zero, before play."""

from collections.abc import Mapping

from jeongsan.formula.arithmetic import FINEST, FUNCTIONS, OPERATORS, UNARY, Exact
from jeongsan.formula.tree import Binary, Constant, Dice, FunctionCall, Name, Node, Unary, is_whole

Bounds = tuple[Exact, Exact]

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


class MayDivideByZero(ArithmeticError):
    def __init__(self, position: int) -> None:
        self.position = position


def bounds(node: Node, names: Mapping[str, Bounds]) -> Bounds:
    """A range that holds every value of `node`, and may be wider than the truth.

    A name that an `if` compares with a whole number is taken to be whole, so play must still survive a zero divisor.
    """
    match node:
        case Constant(value):
            return value, value
        case Name(key):
            return names[key]
        case Dice(_, sides, keep):
            return keep, keep * sides
        case Unary(sign, operand):
            low, high = bounds(operand, names)
            ends = UNARY[sign](low), UNARY[sign](high)
            return (0, 1) if sign == "not" else (min(ends), max(ends))
        case Binary(_, left, right):
            return _combined(node, bounds(left, names), bounds(right, names))
        case FunctionCall("if", (test, then, otherwise)):
            bounds(test, names)
            first, second = bounds(then, _narrowed(test, True, names)), bounds(otherwise, _narrowed(test, False, names))
            return min(first[0], second[0]), max(first[1], second[1])
        case FunctionCall("abs", (argument,)):
            low, high = bounds(argument, names)
            return max(low, -high, 0), max(-low, high)
        case FunctionCall(function, arguments):
            each = [bounds(argument, names) for argument in arguments]
            return FUNCTIONS[function]([low for low, _ in each]), FUNCTIONS[function]([high for _, high in each])
    raise AssertionError(node)


def _combined(node: Binary, left: Bounds, right: Bounds) -> Bounds:
    if node.operator in ("/", "%") and right[0] <= 0 <= right[1]:
        raise MayDivideByZero(node.position)
    if node.operator == "%":
        step = 1 if is_whole(node) else FINEST
        return min(right[0] + step, 0), max(right[1] - step, 0)
    if node.operator not in ("+", "-", "*", "/"):
        return 0, 1
    corners = [OPERATORS[node.operator](first, second) for first in left for second in right]
    return min(corners), max(corners)


def _narrowed(test: Node, holds: bool, names: Mapping[str, Bounds]) -> Mapping[str, Bounds]:
    """The ranges, narrowed by a simple test: in `if(luck > 0, 100 / luck, 0)`, the divisor is at least 1."""
    match test:
        case Name(key):
            sign, value = "!=", Constant(0).value
        case Binary(sign, Name(key), Constant(value)) if sign in _OPPOSITE:
            pass
        case _:
            return names
    (low, high), step = names[key], 1 if value.denominator == 1 else FINEST
    least, most = {
        "<": (low, value - step),
        "<=": (low, value),
        ">": (value + step, high),
        ">=": (value, high),
        "=": (value, value),
        "!=": (low + step if low == value else low, high - step if high == value else high),
    }[sign if holds else _OPPOSITE[sign]]
    least, most = max(low, least), min(high, most)
    return {**names, key: (least, most)} if least <= most else names
