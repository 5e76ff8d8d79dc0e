"""Rewrites a formula, parts of which are settled in advance, so that nothing of those parts can be read from it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce

from jeongsan.formula.evaluator import evaluator
from jeongsan.formula.tree import (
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
    with_children,
)

_ZERO = Constant(0)


def settled(node: Node, value_of: Callable[[Node], int | None]) -> Node:
    """The tree with each part that `value_of` knows worked out, and without whatever then can't count.

    It rolls the same dice in the same order, so one that can't count stays, as `0 * d6`.
    """
    if (value := value_of(node)) is not None:
        return Constant(value)
    parts = tuple(settled(each, value_of) for each in children(node))
    return node if parts == children(node) else _shortened(with_children(node, parts))


def _shortened(node: Node) -> Node:
    if not any(isinstance(each, Name | Dice) for each in walk(node)):
        with suppress(ZeroDivisionError):
            return Constant(evaluator(node)({}, ()))
    match node:
        case FunctionCall("if", (Constant(holds), then, otherwise)):
            return _sum([then, *_idle_dice(otherwise)] if holds else [*_idle_dice(then), otherwise])
        case Binary("*" | "/", Constant(0), other) | Binary("*", other, Constant(0)):
            return _sum(_idle_dice(other))
        case Binary("+" | "-", other, Constant(0)) | Binary("+", Constant(0), other):
            return other
        case Binary("and" | "or" as word, Constant(holds), other) | Binary(
            "and" | "or" as word, other, Constant(holds)
        ):
            if bool(holds) == (word == "and"):
                return other if is_test(other) else joined("!=", other, _ZERO)
            dice = _idle_dice(other)
            return joined("=" if holds else "!=", _sum(dice), _ZERO) if dice else Constant(int(bool(holds)))
    return node


def _idle_dice(node: Node) -> list[Node]:
    return [joined("*", _ZERO, each) for each in walk(node) if isinstance(each, Dice)]


def _sum(parts: Iterable[Node]) -> Node:
    return reduce(lambda left, right: joined("+", left, right), list(parts) or [_ZERO])


def joined(operator: str, left: Node, right: Node) -> Binary:
    return Binary(operator, left, right, position=0, spaced=True)


def source_of(node: Node) -> str:
    """Text that is parsed as this tree."""
    match node:
        case Constant(value, shown):
            return shown if shown and value.denominator > 1 else f'"{shown}"' if shown else str(value)
        case Name(key):
            return key
        case Dice(number, sides, keep, highest):
            kept = f"k{'h' if highest else 'l'}{keep}" if keep < number else ""
            return f"{number if number > 1 else ''}d{sides}{kept}"
        case Unary("%", operand):
            return f"{_operand(operand)}%"
        case Unary(sign, operand):
            return f"{sign} {_operand(operand)}"
        case Binary(sign, left, right):
            return f"{_operand(left)} {sign} {_operand(right)}"
        case FunctionCall(function, arguments):
            return f"{function}({', '.join(map(source_of, arguments))})"


def _operand(node: Node) -> str:
    is_compound = isinstance(node, Unary | Binary)
    is_compound |= isinstance(node, Constant) and (node.value < 0 or node.value.denominator > 1)
    return f"({source_of(node)})" if is_compound else source_of(node)
