"""Exact numbers, and what each operator and function does to them. There are no floats, so 100 * 1.15 is 115."""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor

Exact = int | Fraction

# A product or quotient that is finer than this is rounded down to it, so that no rule can square a fraction for ever.
FINEST = Fraction(1, 10**30)
HALF = Fraction(1, 2)


def simplest(number: Exact) -> Exact:
    """The number as an `int` if it is whole, since those are far quicker."""
    if number.denominator == 1:
        return number.numerator
    return number if number.denominator <= FINEST.denominator else floor(number / FINEST) * FINEST


def _product(left: Exact, right: Exact) -> Exact:
    product = left * right
    return product if type(product) is int else simplest(product)


def _quotient(left: Exact, right: Exact) -> Exact:
    whole, remainder = divmod(left, right)
    return simplest(Fraction(left, right)) if remainder else whole


OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _product,
    "/": _quotient,
    "%": operator.mod,
    "=": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
    "and": lambda left, right: int(bool(left and right)),
    "or": lambda left, right: int(bool(left or right)),
}
UNARY: dict[str, Callable[[Exact], Exact]] = {
    "-": lambda operand: -operand,
    "not": lambda operand: int(not operand),
    "%": lambda operand: _quotient(operand, 100),
}
FUNCTIONS: dict[str, Callable[[list[Exact]], Exact]] = {
    "min": min,
    "max": max,
    "abs": lambda arguments: max(arguments[0], -arguments[0]),
    "clamp": lambda arguments: min(max(arguments[0], arguments[1]), arguments[2]),
    "floor": lambda arguments: floor(arguments[0]),
    "ceil": lambda arguments: ceil(arguments[0]),
    "round": lambda arguments: floor(arguments[0] + HALF),
}
