"""The nodes of a formula's tree, and ways to walk it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from jeongsan.formula.arithmetic import Exact
from jeongsan.wording import Complaint, Text

_AT = Text("{what} (at character {position} of {source})", "{what} ({source}의 {position}번째 글자)")

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
PRECEDENCE = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6, "%": 6}
NEGATION, PERCENT = 7, 8
ROUNDINGS = ("floor", "ceil", "round")


class Constant(NamedTuple):
    value: Exact
    shown: str = ""  # as a working shows it, if it is a decimal or a word in quotes


class Name(NamedTuple):
    key: str


class Dice(NamedTuple):
    """`number` dice, whose faces start at `first` among the formula's. The `keep` highest, or lowest, are summed."""

    number: int
    sides: int
    keep: int
    highest: bool
    first: int


class Unary(NamedTuple):
    """`-a`, `not a` or `a%`."""

    operator: str
    operand: "Node"


class Binary(NamedTuple):
    operator: str
    left: "Node"
    right: "Node"
    position: int  # of the operator in the source
    spaced: bool  # whether a space was typed before the operator, which the working keeps


class FunctionCall(NamedTuple):
    function: str
    arguments: tuple["Node", ...]
    implied: bool = False  # nobody wrote it, so a working shows only its argument


Node = Constant | Name | Dice | Unary | Binary | FunctionCall


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Unary(_, operand):
            return (operand,)
        case Binary(_, left, right):
            return (left, right)
        case FunctionCall(_, arguments):
            return arguments
    return ()


def with_children(node: Node, parts: Sequence[Node]) -> Node:
    """A copy of the node with these in place of its `children`."""
    match node:
        case Unary():
            return node._replace(operand=parts[0])
        case Binary():
            return node._replace(left=parts[0], right=parts[1])
        case FunctionCall():
            return node._replace(arguments=tuple(parts))
    return node


def is_a_question(node: Node, name: str) -> bool:
    """Whether the node tests if the name equals a constant."""
    match node:
        case Binary("=" | "!=", Name(key), Constant()) | Binary("=" | "!=", Constant(), Name(key)):
            return key == name
    return False


def is_test(node: Node) -> bool:
    """Whether the node is a comparison, `and`, `or` or `not`, and so is always 1 or 0."""
    return isinstance(node, Binary | Unary) and node.operator in (*COMPARISONS, "and", "or", "not")


def is_whole(node: Node, is_whole_name: Callable[[str], bool] = lambda name: True) -> bool:
    """Whether the node is sure to be a whole number, given which names are."""
    waiting = [node]
    while waiting:
        match current := waiting.pop():
            case Constant(value) if value.denominator > 1:
                return False
            case Name(key) if not is_whole_name(key):
                return False
            case Binary("/") | Unary("%"):
                return False
            case FunctionCall("if", (_, *branches)):
                waiting += branches
            case FunctionCall(function) if function in ROUNDINGS:
                pass
            case _ if not is_test(current):
                waiting += children(current)
    return True


def walk(node: Node) -> Iterator[Node]:
    """Every node, with the leaves in the order written."""
    waiting = [node]
    while waiting:
        yield (current := waiting.pop())
        waiting += reversed(children(current))


def renamed(node: Node, rename: Callable[[str], str]) -> Node:
    """A copy of the tree with each name replaced. A new name that is all digits becomes that number."""
    if isinstance(node, Name):
        new = rename(node.key)
        return Constant(int(new)) if new.isdecimal() else Name(new)
    return with_children(node, [renamed(each, rename) for each in children(node)])


class FormulaError(Complaint):
    """A mistake in a formula. `position` counts from 0."""

    def __init__(self, what: Text, source: str, position: int) -> None:
        shown = source if len(source) <= 80 else source[:77] + "..."
        super().__init__(_AT(what=what, source=f"`{shown}`", position=position + 1))
        self.position = position
