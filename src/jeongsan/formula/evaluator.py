"""Evaluates a formula's tree exactly. This is the one evaluator: totals, workings and battles all use it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from jeongsan.formula.arithmetic import FUNCTIONS, OPERATORS, UNARY, Exact
from jeongsan.formula.tree import Binary, Constant, Dice, FunctionCall, Name, Node, Unary

C = TypeVar("C")

NameValues = Mapping[str, Exact]
DieFaces = Sequence[int]
EvaluatorOf = Callable[[C, DieFaces], Exact]
Evaluator = EvaluatorOf[NameValues]


def evaluator(node: Node) -> Evaluator:
    """Builds a function of the names' values and the dice's faces."""
    return evaluator_with(node, look_up)


def look_up(name: str) -> Evaluator:
    return lambda values, faces: values[name]


def evaluator_with(node: Node, name: Callable[[str], EvaluatorOf[C]]) -> EvaluatorOf[C]:
    """Builds a function of some context and the dice's faces. `name` builds the function that reads each name.

    The tree is walked only here. `if`, `and` and `or` evaluate only the parts that they need.
    """
    match node:
        case Constant(value):
            return lambda context, faces: value
        case Name(key):
            return name(key)
        case Dice(number, _, keep, highest, start):
            return lambda context, faces: sum(sorted(faces[start : start + number], reverse=highest)[:keep])
        case Unary("not", operand):
            inner = evaluator_with(operand, name)
            return lambda context, faces: 0 if inner(context, faces) else 1
        case Unary(sign, operand):
            change, inner = UNARY[sign], evaluator_with(operand, name)
            return lambda context, faces: change(inner(context, faces))
        case Binary("and", left, right):
            first, second = evaluator_with(left, name), evaluator_with(right, name)
            return lambda context, faces: 1 if first(context, faces) and second(context, faces) else 0
        case Binary("or", left, right):
            first, second = evaluator_with(left, name), evaluator_with(right, name)
            return lambda context, faces: 1 if first(context, faces) or second(context, faces) else 0
        case Binary(sign, left, right) if not isinstance(left, Binary):
            combine, first, second = OPERATORS[sign], evaluator_with(left, name), evaluator_with(right, name)
            return lambda context, faces: combine(first(context, faces), second(context, faces))
        case Binary():
            return _chain(node, name)
        case FunctionCall("if", arguments):
            test, then, otherwise = (evaluator_with(argument, name) for argument in arguments)
            return lambda context, faces: then(context, faces) if test(context, faces) else otherwise(context, faces)
        case FunctionCall(function, arguments):
            apply, each = FUNCTIONS[function], [evaluator_with(argument, name) for argument in arguments]
            return lambda context, faces: apply([argument(context, faces) for argument in each])
    raise AssertionError(node)


def _chain(node: Node, name: Callable[[str], EvaluatorOf[C]]) -> EvaluatorOf[C]:
    """Evaluates `a + b - c` in a loop. With a call for each term, long sums of long sums would exhaust the stack."""
    rest: list[tuple[Callable[[Exact, Exact], Exact], EvaluatorOf[C]]] = []
    while isinstance(node, Binary) and node.operator not in ("and", "or"):
        rest.insert(0, (OPERATORS[node.operator], evaluator_with(node.right, name)))
        node = node.left
    first = evaluator_with(node, name)

    def evaluate(context: C, faces: DieFaces) -> Exact:
        total = first(context, faces)
        for combine, operand in rest:
            total = combine(total, operand(context, faces))
        return total

    return evaluate
