"""Writes out the rounding in a formula of format 1 or 2, where every `/` rounded down and all numbers were whole."""

from collections.abc import Sequence

from jeongsan.formula.grammar import Token, parse, tokens
from jeongsan.formula.tree import ROUNDINGS, Binary, Constant, FormulaError, FunctionCall, Node, children, walk
from jeongsan.wording import squash

_FACTORS = ("*", "/", "%")
_NEW_FUNCTIONS = {*ROUNDINGS, "int", "ceiling", "내림", "버림", "올림", "반올림"}
_LEAST_SCALE = 10  # `level / 2 * 3` is likely meant in whole steps, and `atk / 100 * 15` is not


def is_new(source: str) -> bool:
    """Whether a formula has a decimal, a percentage or a rounding, which earlier formats refused."""
    found = _tokens(source)
    for place, token in enumerate(found):
        is_decimal = token.kind == "numeral" and "." in token.text
        is_rounding = token.kind == "function" and squash(token.text) in _NEW_FUNCTIONS
        if is_decimal or is_rounding or (token.text == "%" and _is_percent(source, found, place)):
            return True
    return False


def with_floors(source: str, is_final: bool = False) -> str:
    """The formula that today gives what `source` once gave. Any words round it are kept, and so is its spacing.

    One whose result `is_final` is rounded down anyway, and is left alone if that comes to the same.
    """
    if is_new(source):  # so it was written for today's arithmetic
        return source
    source = _with_plain_remainders(source)
    if is_final and _rounds_alike(source):
        return source
    for number in range(sum(token.text == "/" for token in _tokens(source))):
        source = _with_floor(source, number)
    return source


def loses_a_percentage(source: str) -> bool:
    """Whether a rate was rounded away before it was used, as in `atk * (1 + bonus / 100)`."""
    try:
        nodes = walk(parse(source, None))
    except FormulaError:
        return False
    products = (node for node in nodes if isinstance(node, Binary) and node.operator in ("*", "/"))
    return any(_is_a_rate(each.right) or (each.operator == "*" and _is_a_rate(each.left)) for each in products)


def _tokens(source: str) -> list[Token]:
    return tokens(source, with_words=True)


def _is_percent(source: str, found: Sequence[Token], place: int) -> bool:
    """Whether the `%` at a place was refused, rather than read as a remainder."""
    sign, after = found[place], found[place + 1] if place + 1 < len(found) else None
    if after is None or (after.kind == "sign" and after.text not in ("(", "-", "+", "not")):
        return True
    if not place or found[place - 1].kind != "numeral":
        return False
    subtracts = after.text == "-" and sign.start == found[place - 1].end and source[after.end :].startswith(" ")
    return subtracts or after.text == "+"


def _with_plain_remainders(source: str) -> str:
    """`a%-3` as `a%(-3)`, since today that `%` would mean per cent."""
    for number in range(source.count("%")):
        found = _tokens(source)
        for place in [place for place, token in enumerate(found[:-1]) if token.text == "%"][number : number + 1]:
            if found[place + 1].text in ("+", "-"):
                start, end = found[place + 1].start, found[_end_of_operand(found, place + 1)].end
                source = f"{source[:start]}({source[start:end]}){source[end:]}"
    return source


def _with_floor(source: str, number: int) -> str:
    """Puts `floor` round one division, counted from 0."""
    found = _tokens(source)
    place = [place for place, token in enumerate(found) if token.text == "/"][number]
    if not 0 < place < len(found) - 1:
        return source
    first, last = _start_of_product(found, place), _end_of_operand(found, place + 1)
    is_bracketed = first > 0 and found[first - 1].text == "(" and [each.text for each in found[last + 1 :][:1]] == [")"]
    if is_bracketed and not (first > 1 and found[first - 2].kind == "function"):
        before, rest = source[: found[first - 1].start], source[found[first - 1].start :]
    else:
        start, end = found[first].start, found[last].end
        before, rest = source[:start], f"({source[start:end]}){source[end:]}"
    return f"{before} floor{rest}" if before[-1:].isalpha() else f"{before}floor{rest}"


def _end_of_operand(found: Sequence[Token], start: int) -> int:
    """The place of the last token of the operand that begins at `start`."""
    depth = 0
    for place in range(start, len(found)):
        depth += (found[place].text == "(") - (found[place].text == ")")
        if depth <= 0 and _ends_an_operand(found[place]):
            return place
    return len(found) - 1


def _start_of_product(found: Sequence[Token], sign: int) -> int:
    """The place of the first token of all that is multiplied or divided before the `/` at `sign`."""
    depth = 0
    for place in reversed(range(sign)):
        token = found[place]
        depth += (token.text == ")") - (token.text == "(")
        is_negation = token.text in ("+", "-") and not (place and _ends_an_operand(found[place - 1]))
        is_inside = token.kind != "sign" or token.text in (*_FACTORS, "(", ")") or is_negation
        if depth < 0 or (depth == 0 and not is_inside):
            return place + 1
    return 0


def _ends_an_operand(token: Token) -> bool:
    return token.kind not in ("sign", "function") or token.text == ")"


def _rounds_alike(source: str) -> bool:
    try:
        return _can_round_last(parse(source, None))
    except FormulaError:  # the reader of the cell reports the mistake, in the words that were typed
        return True


def _can_round_last(node: Node) -> bool:
    """Whether rounding the exact result down gives the same as rounding each quotient down."""
    match node:
        case Binary("/", left, Constant(divisor)) if divisor > 0:
            return _can_round_last(left)
        case Binary("/", left, right):
            return not _divides(left) and not _divides(right)
        case Binary("+" | "-", left, right) if not _divides(right):
            return _can_round_last(left)
        case Binary("+", left, right) if not _divides(left):
            return _can_round_last(right)
        case FunctionCall("if", (test, *branches)):
            return not _divides(test) and all(map(_can_round_last, branches))
        case FunctionCall("min" | "max" | "clamp", arguments):
            return all(map(_can_round_last, arguments))
    return not _divides(node)


def _divides(node: Node) -> bool:
    return any(isinstance(each, Binary) and each.operator == "/" for each in walk(node))


def _is_a_rate(node: Node) -> bool:
    """Whether it reads as a rate or a share, rather than as a whole number that was rounded on purpose."""
    match node:
        case Binary("/", Constant(top), Constant(bottom)):
            return bottom > 0 and top % bottom > 0
        case Binary("/", Binary("*"), _):  # multiplied first, so nothing much is lost
            return False
        case Binary("/", _, divisor):
            return not isinstance(divisor, Constant) or divisor.value >= _LEAST_SCALE
        case Binary("+" | "-", Constant(1), Binary("/")):
            return True
        case FunctionCall("if", (_, *branches)):
            return any(map(_is_a_rate, branches))
        case Binary("+" | "-") | FunctionCall("min" | "max" | "clamp"):
            return any(map(_is_a_rate, children(node)))
    return False
