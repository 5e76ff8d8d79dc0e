"""Writes a formula's working: the formula with its numbers put in, and only the branch of an `if` that was taken."""

from collections.abc import Callable, Container, Mapping
from math import floor
from typing import NamedTuple

from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.evaluator import C, DieFaces, EvaluatorOf, evaluator_with
from jeongsan.formula.tree import (
    NEGATION,
    PERCENT,
    PRECEDENCE,
    Binary,
    Constant,
    Dice,
    FunctionCall,
    Name,
    Node,
    Unary,
    walk,
)
from jeongsan.wording import digits

_SIGNS = {"*": "×", "!=": "≠", "<=": "≤", ">=": "≥", "=": "=="}  # a single = would be taken for the total's
_MOST_BRIEF_OPERATORS = 4


class Value(NamedTuple):
    """A number to put in. If it is `alone`, the whole result is this one name, which may have a working of its own."""

    node: Name | Dice
    alone: bool = False


class Branch(NamedTuple):
    test: Node
    then: "list[WorkingPiece]"
    otherwise: "list[WorkingPiece]"


WorkingPiece = str | Value | Branch
Show = Callable[[Exact], str]  # gives the text of one number
Explain = Callable[[str], str]  # gives the working of a name that is a formula's whole result
Writer = Callable[[C, DieFaces, Explain | None], str]


def writer(outline: list[WorkingPiece], name: Callable[[str], EvaluatorOf[C]], show: Show = digits) -> Writer[C]:
    """Builds a function that fills in an outline. `name` is as for `evaluator_with`."""
    parts = [_piece_writer(piece, name, show) for piece in outline]
    return lambda context, faces, explain: "".join([part(context, faces, explain) for part in parts])


def _piece_writer(piece: WorkingPiece, name: Callable[[str], EvaluatorOf[C]], show: Show) -> Writer[C]:
    match piece:
        case Branch(test, then, otherwise):
            holds, first, second = evaluator_with(test, name), writer(then, name, show), writer(otherwise, name, show)
            return lambda context, faces, explain: (first if holds(context, faces) else second)(context, faces, explain)
        case Value(Name(key), alone=True):
            read = name(key)
            return lambda context, faces, explain: explain(key) if explain else show(read(context, faces))
        case Value(node):
            evaluate = evaluator_with(node, name)
            return lambda context, faces, explain: _term(evaluate(context, faces), show)
    return lambda context, faces, explain: piece


def _term(number: Exact, show: Show) -> str:
    return show(number) if number >= 0 else f"({show(number)})"


def equation(steps: str, total: Exact, show: Show = digits) -> str:
    """`8+15 = 23`, or just the number if there is nothing to work out."""
    result = show(total)
    return result if steps == result else f"{steps} = {result}"


def with_rounding(working: str, total: Exact) -> str:
    """The working of a number that is finally used, with any fraction rounded down: `5 × 1.5 = 7.5 → 7`."""
    return working if total.denominator == 1 else f"{working} → {floor(total)}"


def absence_of(name: str) -> str:
    """The name of the optional step that says when to leave `name` out of a sum, as for a missing partner's die."""
    return f"{name}.absent"


def pieces(node: Node, steps: Container[str] = (), brief: bool = False) -> list[WorkingPiece]:
    """The outline of a working, which `writer` and `SheetWriter` both fill in.

    A sum leaves out each term whose `absence_of` step holds. A `brief` working leaves out what changes nothing.
    """
    return _Outliner(steps, brief).outline(node, 0, alone=True)


def with_texts(outline: list[WorkingPiece], texts: Mapping[str, str]) -> list[WorkingPiece]:
    """The outline, with these texts in place of some names' numbers."""

    def replaced(piece: WorkingPiece) -> WorkingPiece:
        match piece:
            case Branch(test, then, otherwise):
                return Branch(test, with_texts(then, texts), with_texts(otherwise, texts))
            case Value(Name(key)) if key in texts:
                return texts[key]
        return piece

    return list(map(replaced, outline))


class _Outliner(NamedTuple):
    steps: Container[str]
    brief: bool

    def outline(self, node: Node, above: int, alone: bool = False) -> list[WorkingPiece]:
        """`above` is the precedence of the enclosing operator."""
        match node:
            case Constant(value, shown):
                return [shown or digits(value)]
            case Name():
                return [Value(node, alone)]
            case Dice():
                return _dice(node, above)
            case FunctionCall(_, (argument,), implied=True):
                return self.outline(argument, above, alone)
            case FunctionCall("if", (test, then, otherwise)):
                return [Branch(test, self.outline(then, above, alone), self.outline(otherwise, above, alone))]
            case FunctionCall(function, arguments):
                return [f"{function}(", *_joined([self.outline(each, 0) for each in arguments], ", "), ")"]
            case Unary("%", operand):
                return [*self.outline(operand, PERCENT), "%"]
            case Unary(sign, operand):
                level = NEGATION if sign == "-" else PRECEDENCE[sign]
                return _bracketed(["-" if sign == "-" else "not ", *self.outline(operand, level)], above > 0)
            case Binary():
                return self._operation(node, above)
        raise AssertionError(node)

    def _operation(self, node: Binary, above: int) -> list[WorkingPiece]:
        sign, left, right, _, spaced = node
        level, gap = PRECEDENCE[sign], " " if spaced or sign.isalpha() else ""
        first, second = self.outline(left, level - 1), self.outline(right, level)
        between: list[WorkingPiece] = [gap + _SIGNS.get(sign, sign) + gap]
        no_second = _absence(right, self.steps) if sign in ("+", "-") else None
        no_first = _absence(left, self.steps) if sign == "+" else None
        if no_first and no_second:  # one of the two always stays
            no_first = Binary("and", no_first, Unary("not", no_second), 0, True)
        inner = [*_unless(no_first, first), *_unless(no_second, [*_unless(no_first, between), *second])]
        in_full = _bracketed(inner, level <= above)
        if self.brief and (idle := _idle_part(node)):
            return [Branch(idle.test, self.outline(idle.rest, above), in_full)]
        return in_full


class _IdlePart(NamedTuple):
    test: Node  # whether the part changes nothing
    rest: Node


def _idle_part(node: Binary) -> _IdlePart | None:
    """The end of `a - 0`, `a × 1` or `a × 2 / 2`. Both outlines are kept, so a long formula is left in full."""
    if sum(isinstance(each, Binary) for each in walk(node)) > _MOST_BRIEF_OPERATORS:
        return None
    match node:
        case Binary("+" | "-", rest, term):
            return _IdlePart(Binary("=", term, Constant(0), 0, True), rest)
        case Binary("*", rest, factor):
            return _IdlePart(Binary("=", factor, Constant(1), 0, True), rest)
        case Binary("/", Binary("*", rest, factor), divisor):
            return _IdlePart(Binary("=", factor, divisor, 0, True), rest)
    return None


def _absence(term: Node, steps: Container[str]) -> Node | None:
    """The test of whether a term is absent, or None if it never is."""
    match term:
        case Name(key) if absence_of(key) in steps:
            return Name(absence_of(key))
        case Binary("/", left, _) | FunctionCall("floor", (left,)) | Unary("%", left):
            return _absence(left, steps)
        case Binary("*" | "+" | "-" as sign, left, right):
            first, second = _absence(left, steps), _absence(right, steps)
            if first and second:
                return Binary("or" if sign == "*" else "and", first, second, 0, True)
            return first or second if sign == "*" else None
    return None


def _unless(test: Node | None, outline: list[WorkingPiece]) -> list[WorkingPiece]:
    return [Branch(test, [], outline)] if test else outline


def _dice(dice: Dice, above: int) -> list[WorkingPiece]:
    each: list[list[WorkingPiece]] = [[Value(Dice(1, dice.sides, 1, True, dice.first + n))] for n in range(dice.number)]
    if dice.keep < dice.number:
        return [Value(dice), "[", *_joined(each, ","), "]"]
    return _bracketed(_joined(each, "+"), dice.number > 1 and above > 0)


def _joined(groups: list[list[WorkingPiece]], between: str) -> list[WorkingPiece]:
    return [piece for group in groups for piece in (between, *group)][1:]


def _bracketed(inner: list[WorkingPiece], needed: bool) -> list[WorkingPiece]:
    return ["(", *inner, ")"] if needed else inner
