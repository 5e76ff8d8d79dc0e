"""Refuses a percentage that is not a share of anything. `hp + 10%` would add a tenth of one HP, and so do nothing."""

from math import floor

from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.formula import Formula
from jeongsan.formula.tree import COMPARISONS, Binary, Constant, Dice, Name, Node, Unary, children, is_whole, walk
from jeongsan.wording import Complaint, Text, digits

_OF_WHAT = Text(
    "In `{source}`, {share}% of what? Multiply to say so, as in max_hp * {share}%. For the number {share}, leave out "
    "the %.",
    "`{source}`의 {share}%가 무엇의 비율인지 최대_HP * {share}%처럼 곱해서 적어 주세요. 그냥 숫자 {share:이라면/라면} "
    "%를 뺍니다.",
)
_NO_PERCENT = Text(
    "A chance is a roll and a whole number, without %. For {chance}%, write d100 <= {chance}.",
    "확률은 % 없이 다이스와 정수로 적습니다. {chance}%라면 d100 <= {chance}처럼 적어 주세요.",
)


def check_shares(formula: Formula, may_be_a_rate: bool = False) -> None:
    """Only a formula that others may multiply by, such as `rate = 150%`, can be a percentage alone."""
    if not may_be_a_rate and _has_percent(formula.tree):
        check_no_lone_share(formula)
    waiting = [formula.tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Binary) and node.operator in ("+", "-", *COMPARISONS):
            _check_beside(formula, node)
        if not (isinstance(node, Binary) and node.operator in ("*", "/")):  # `atk * (rate + 10%)` is sound
            waiting += children(node)


def check_no_lone_share(amount: Formula) -> None:
    """Refuses a whole cell such as `15%` or `0.15`, which would come to nothing."""
    if (share := _lone_share(amount.tree)) is not None:
        raise Complaint(_OF_WHAT(source=amount.source[:80], share=digits(share)))


def check_no_lone_chance(test: Formula) -> None:
    """Refuses a test such as `30%`, which would always hold."""
    if (share := _lone_share(test.tree)) is not None:
        raise Complaint(_NO_PERCENT(chance=floor(share)))


def _lone_share(node: Node) -> Exact | None:
    """The 30 of `30%`, or of the `0.3` that a spreadsheet makes of that."""
    match node:
        case Unary("-", operand):
            return _lone_share(operand)
        case Unary("%", Constant(share)):
            return share
        case Constant(value) if 0 < value < 1:
            return value * 100
    return None


def _has_percent(node: Node) -> bool:
    return any(isinstance(each, Unary) and each.operator == "%" for each in walk(node))


def _check_beside(formula: Formula, node: Binary) -> None:
    """Refuses a percentage that is added to, or compared with, a stat or a roll."""
    for one, other in ((node.left, node.right), (node.right, node.left)):
        share, parts = _lone_share(one), list(walk(other))
        if share is None or not _has_percent(one) or not is_whole(other):
            continue
        if node.operator in COMPARISONS and any(isinstance(each, Dice) for each in parts):
            raise Complaint(_NO_PERCENT(chance=floor(share)))
        if any(isinstance(each, Name | Dice) for each in parts):
            raise Complaint(_OF_WHAT(source=formula.source[:80], share=digits(share)))
