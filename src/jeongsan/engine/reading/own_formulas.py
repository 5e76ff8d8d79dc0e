"""Reads the formulas and tests that an organiser types.

In a test any number but 0 is true, so a test such as `30`, meant as 30%, is refused with advice.
"""

from collections.abc import Container, Iterable, Mapping

from jeongsan.engine.schema.kinds import without_thousands
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import OPERATORS
from jeongsan.formula.bounds import Bounds, bounds
from jeongsan.formula.shares import check_no_lone_chance, check_no_lone_share, check_shares
from jeongsan.formula.tree import (
    COMPARISONS,
    Binary,
    Constant,
    Dice,
    FormulaError,
    Name,
    Node,
    Unary,
    children,
    is_whole,
    walk,
)
from jeongsan.formula.word_table import WordTable
from jeongsan.wording import Complaint, Term, Text

_EXAMPLE = 30

_NO_DICE = Text(
    "Dice can't be rolled here: no row of the log would hold them. Roll them in an action or a reaction.",
    "여기서는 다이스를 굴릴 수 없습니다. 다이스는 행동이나 반응의 수식에 적어 주세요.",
)
_LONE_NUMBER = Text(
    "{number} by itself is always true. Write a whole comparison on each side, as in roll = 11 or roll = 12.",
    "숫자 {number}만 적으면 항상 참이 됩니다. 눈 = 11 또는 눈 = 12처럼 양쪽 모두 비교식으로 적어 주세요.",
)
_A_NUMBER = Text(
    "`{source}` has a number where a comparison is needed, and any number but 0 would always count as met.{advice}",
    "`{source}`에는 비교식이 올 자리에 숫자만 있어, 0만 아니면 항상 참이 됩니다.{advice}",
)
_ALWAYS = Text(
    "`{source}` is always true, whatever the dice and stats.{advice} If it is meant to be always, write 1.",
    "`{source}` 조건은 다이스나 능력치와 상관없이 항상 참입니다.{advice} 항상 참이 맞다면 1을 적어 주세요.",
)
_FOR_A_CHANCE = Text(
    " For a chance of {chance}%, write d100 <= {chance}.", " 확률 {chance}%라면 d100 <= {chance}처럼 적어 주세요."
)
_COMPARE = Text(
    " Compare a name with a number, as in hp >= {number} or faction.score >= {number}.",
    " HP >= {number}, 진영.점수 >= {number}처럼 이름과 숫자를 비교해 주세요.",
)


def read_formula(text: str, names: Iterable[Term], dice: bool = False, words: WordTable | None = None) -> Formula:
    """Parses a formula that may use `names`, roll `dice` if they are allowed, and quote `words`."""
    formula = read_named_formula(text, names, dice, words)
    check_shares(formula)
    return formula


def read_amount(text: str, names: Iterable[Term], dice: bool = False, words: WordTable | None = None) -> Formula:
    """As `read_formula`, for one that fills its cell, where a spreadsheet may have made 0.15 of `15%`."""
    formula = read_formula(text, names, dice, words)
    check_no_lone_share(formula)
    return formula


def read_named_formula(text: str, names: Iterable[Term], dice: bool = False, words: WordTable | None = None) -> Formula:
    """As `read_formula`, for one that other formulas use, and which may therefore be a rate such as `150%`."""
    formula = Formula(without_thousands(text), names, words)
    check_shares(formula, may_be_a_rate=True)
    if formula.sides and not dice:
        raise Complaint(_NO_DICE)
    for node in walk(formula.tree):
        if isinstance(node, Binary) and node.operator in ("and", "or"):
            for side in children(node):
                if isinstance(side, Constant) and side.value:
                    raise FormulaError(_LONE_NUMBER(number=side.shown or side.value), formula.source, node.position)
    return formula


def read_test(text: str, names: Iterable[Term], dice: bool = True, words: WordTable | None = None) -> Formula:
    """As `read_formula`, but a percentage alone gets advice on writing a chance, where `dice` are allowed."""
    test = read_named_formula("1" if text == "100%" else text, names, dice, words)
    if dice:
        check_no_lone_chance(test)
    check_no_lone_share(test)
    check_shares(test)
    return test


def check_test(test: Formula, ranges: Mapping[str, Bounds], counts: Container[str] = (), dice: bool = True) -> None:
    """Refuses a test that is a mere number, or is always true, unless it is a plain 1.

    A name in `counts` may stand alone, to ask whether there is any of it.
    """
    if not _is_yes_or_no(test.tree, ranges, counts):
        number = test.tree.value if isinstance(test.tree, Constant) else _EXAMPLE
        chance: object = number if number <= 100 else _EXAMPLE
        if isinstance(test.tree, Name):
            chance = test.source
        advice = _FOR_A_CHANCE(chance=chance) if dice else _COMPARE(number=number)
        raise Complaint(_A_NUMBER(source=test.source, advice=advice))
    # A constant such as `accuracy = 100` may make this row's test sure, and be changed by a row that is `like` it.
    has_constant = any(ranges[name][0] == ranges[name][1] for name in test.names)
    varies = any(isinstance(node, Name | Dice) for node in walk(test.tree))
    if varies and not has_constant and _is_always_true(test.tree, ranges):
        raise Complaint(_ALWAYS(source=test.source, advice=_FOR_A_CHANCE(chance=_EXAMPLE) if dice else None))


def _is_yes_or_no(node: Node, ranges: Mapping[str, Bounds], counts: Container[str]) -> bool:
    match node:
        case Name(key) if key in counts:
            return True
        case Binary("and" | "or", left, right):
            return _is_yes_or_no(left, ranges, counts) and _is_yes_or_no(right, ranges, counts)
        case Unary("not", operand):
            low, high = bounds(operand, ranges)
            return low <= 0 <= high  # `not mp` asks whether there is none
    low, high = bounds(node, ranges)
    return low >= 0 and high <= 1 and is_whole(node)


def _is_always_true(node: Node, ranges: Mapping[str, Bounds]) -> bool:
    match node:
        case Binary("and", left, right):
            return _is_always_true(left, ranges) and _is_always_true(right, ranges)
        case Binary("or", left, right):
            return _is_always_true(left, ranges) or _is_always_true(right, ranges)
        case Binary(sign) if sign in COMPARISONS:
            low, high = bounds(node._replace(operator="-"), ranges)
            return all(OPERATORS[sign](gap, 0) for gap in (low, high, min(max(0, low), high)))
    return bounds(node, ranges)[0] > 0
