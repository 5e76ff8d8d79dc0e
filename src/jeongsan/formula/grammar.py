"""Parses a formula's text into a tree, by precedence climbing."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from jeongsan import limits
from jeongsan.formula import advice
from jeongsan.formula.arithmetic import simplest
from jeongsan.formula.tree import (
    COMPARISONS,
    NEGATION,
    PRECEDENCE,
    ROUNDINGS,
    Binary,
    Constant,
    Dice,
    FormulaError,
    FunctionCall,
    Name,
    Node,
    Unary,
)
from jeongsan.formula.word_table import WordTable
from jeongsan.wording import Term, Text, spelling_index, squash, suggestion

# A name is anything but ASCII punctuation, so that every script, with its combining marks, is allowed.
_LETTER = r"[^\s\x00-\x40\x5b-\x5e\x60\x7b-\x7f×÷−≤≥≠]"
_TOKEN = re.compile(
    rf"(?P<dice>(?P<number>[0-9]*)d(?P<sides>[0-9]+)(?:k(?P<which>[hl])(?P<keep>[0-9]*))?(?![0-9]|{_LETTER}))"
    r"|(?P<numeral>[0-9]*\.[0-9]+|[0-9]+)"
    rf"|(?P<name>{_LETTER}(?:{_LETTER}|[0-9]|\.(?={_LETTER}))*)"
    r"|(?P<sign><=|>=|==|!=|<>|\S)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"(?P<word>[\"“”'‘’][^\"“”'‘’]{1,100}+[\"“”'‘’])")
_TOKEN_OR_QUOTED = re.compile(f"{_QUOTED.pattern}|{_TOKEN.pattern}", re.IGNORECASE)
_SIGNS = {"×": "*", "÷": "/", "−": "-", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "==": "="}
_LOGICAL_WORDS = {
    spelling: str(word)
    for word in (Term("and", "그리고"), Term("or", "또는"), Term("not", "아님"))
    for spelling in word.spellings
}
FUNCTIONS = {  # with the least and most arguments of each
    Term("min", "최소"): (1, 30),
    Term("max", "최대"): (1, 30),
    Term("clamp", "범위"): (3, 3),
    Term("abs", "절댓값"): (1, 1),
    Term("if", "만약"): (3, 3),
    Term("floor", "내림", "버림", "int"): (1, 1),
    Term("ceil", "올림", "ceiling"): (1, 1),
    Term("round", "반올림"): (1, 1),
}
_FUNCTION_NAMES = {spelling: function for function in FUNCTIONS for spelling in function.spellings}

_TOO_LONG = Text("A formula can have at most {limit} characters.", "수식은 {limit}자까지 쓸 수 있습니다.")
_TOO_DEEP = Text("A formula can nest at most {limit} deep.", "괄호는 {limit}겹까지 겹칠 수 있습니다.")
_TOO_LARGE = Text("A number can be at most {limit}.", "숫자는 {limit}까지 쓸 수 있습니다.")
_TOO_FINE = Text("A number can have at most {limit} decimal places.", "소수점 아래는 {limit}자리까지 쓸 수 있습니다.")
_TOO_MANY_DICE = Text(
    "A formula can roll at most {limit} dice.", "한 수식에서 다이스는 {limit}개까지 굴릴 수 있습니다."
)
_BAD_DICE = Text(
    "Roll at least one die, of 1 to {limit} sides, and keep from one to all of them.",
    "다이스는 1개 이상, 면은 1~{limit}개여야 하고, 굴린 개수 안에서 1개 이상 골라야 합니다.",
)
_ENDS_EARLY = Text("The formula stops where more is needed.", "수식이 중간에 끝났습니다.")
_UNCLOSED = Text("This bracket is never closed.", "괄호가 닫히지 않았습니다.")
_UNEXPECTED = Text("'{token}' can't stand here.", "여기에는 '{token}' 표기가 올 수 없습니다.")
_INSTEAD = Text("{mistake} {advice}", "{mistake} {advice}")
_CHAINED = Text("Join two comparisons with 'and'.", "비교 두 개는 'and'로 이어 주세요.")
_UNKNOWN_NAME = Text("'{name}' is not a name known here.{hint}", "{name:은/는} 여기서 쓸 수 없는 이름입니다.{hint}")
_KNOWN_NAMES = Text(" Known: {names}.", " 쓸 수 있는 이름: {names}.")
_UNKNOWN_FUNCTION = Text("'{name}' is not a function.{hint}", "{name:은/는} 없는 함수입니다.{hint}")
_FUNCTIONS = Text(" There are: {names}.", " 쓸 수 있는 함수: {names}.")
_ARGUMENTS = Text("{name} takes {count} value(s).", "{name} 함수에는 값이 {count}개 필요합니다.")
_TO_A_WHOLE = Text(
    "{name} takes one value, and makes it whole. To keep tenths, write {name}(a * 10) / 10.",
    "{name} 함수는 값 하나를 정수로 만듭니다. 소수 첫째 자리까지 남기려면 {name}(a * 10) / 10처럼 적어 주세요.",
)


class UnknownName(FormulaError):
    def __init__(self, name: str, hint: Text | None, source: str, position: int) -> None:
        super().__init__(_UNKNOWN_NAME(name=name, hint=hint), source, position)
        self.name = name


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def quoted_words(source: str) -> list[str]:
    return [quoted[1:-1] for quoted in _QUOTED.findall(source)]


def tokens(source: str, with_words: bool = False) -> list[Token]:
    """Splits a formula into dice, numerals, names, functions and signs and, `with_words`, words in quotes."""
    found = []
    for match in (_TOKEN_OR_QUOTED if with_words else _TOKEN).finditer(source):
        kind, text = match.lastgroup or "sign", _SIGNS.get(match[0], match[0])
        if kind == "name" and text.lower() in _LOGICAL_WORDS:
            kind, text = "sign", _LOGICAL_WORDS[text.lower()]
        elif kind == "name" and source[match.end() :].lstrip().startswith("("):
            kind = "function"
        found.append(Token(kind, text, match.start(), match.end()))
    return found


def parse(source: str, names: Iterable[str] | None, words: WordTable | None = None) -> Node:
    """The tree of `source`. It may use `names` in any spelling, or any name if that is None, and quote `words`."""
    counted = _QUOTED.sub('""', source) if words else source  # a word is one node, however long it is
    # An older campaign's formula must still fit, once its upgrade has put `floor()` round each division.
    floors = min(counted.count("floor("), limits.FREE_FLOORS)
    if len(counted) - floors * len("floor()") > limits.FORMULA_LENGTH:
        raise FormulaError(_TOO_LONG(limit=limits.FORMULA_LENGTH), source, limits.FORMULA_LENGTH)
    return _FormulaParser(source, names, words).whole(depth=-floors)


class _FormulaParser:
    def __init__(self, source: str, names: Iterable[str] | None, words: WordTable | None) -> None:
        self.source, self.words = source, words
        self.names = None if names is None else spelling_index(names)
        end = Token("end", "", len(source), len(source))
        self.waiting = [end, *reversed(tokens(source, with_words=words is not None))]  # the next token is last
        self.dice = 0  # how many have been read so far

    def whole(self, depth: int) -> Node:
        self.accept("=")  # people begin a formula with it, as in a spreadsheet
        node = self.expression(0, depth)
        if self.next.kind != "end":
            raise self.unexpected(self.next)
        return node

    @property
    def next(self) -> Token:
        return self.waiting[-1]

    def accept(self, sign: str) -> bool:
        found = self.next.kind == "sign" and self.next.text == sign
        if found:
            self.waiting.pop()
        return found

    def error(self, what: Text, token: Token) -> FormulaError:
        return FormulaError(what, self.source, token.start)

    def unexpected(self, token: Token) -> FormulaError:
        if token.kind == "end":
            return self.error(_ENDS_EARLY, token)
        mistake, instead = _UNEXPECTED(token=token.text), advice.for_sign(token.text, self.source, token.start)
        return self.error(_INSTEAD(mistake=mistake, advice=instead) if instead else mistake, token)

    def expression(self, above: int, depth: int) -> Node:
        if depth > limits.FORMULA_DEPTH:
            raise self.error(_TOO_DEEP(limit=limits.FORMULA_DEPTH), self.next)
        left, compared = self.operand(depth), False
        if self.is_at_percent(is_multiplied=above == PRECEDENCE["*"]):
            self.accept("%")
            left = Unary("%", left)
        while self.next.kind == "sign" and self.next.text != "not" and PRECEDENCE.get(self.next.text, 0) > above:
            sign = self.waiting.pop()
            if compared and sign.text in COMPARISONS:
                raise self.error(_CHAINED, sign)
            compared = sign.text in COMPARISONS
            right = self.expression(PRECEDENCE[sign.text], depth)
            left = Binary(sign.text, left, right, sign.start, self.source[sign.start - 1].isspace())
        return left

    def operand(self, depth: int) -> Node:
        token = self.waiting.pop()
        match token.kind, token.text:
            case "numeral", _:
                return self.numeral(token)
            case "word", quoted:
                return self.word(quoted[1:-1], token)
            case "dice", _:
                return self.roll(token)
            case "name", _:
                return self.name(token)
            case "function", _:
                return self.call(token, depth + 1)
            case "sign", "+":
                return self.expression(NEGATION, depth + 1)
            case "sign", "-":
                return Unary("-", self.expression(NEGATION, depth + 1))
            case "sign", "not":
                return Unary("not", self.expression(PRECEDENCE["not"], depth + 1))
            case "sign", "(":
                inner = self.expression(0, depth + 1)
                self.close(token)
                return inner
        raise self.unexpected(token)

    def is_at_percent(self, is_multiplied: bool) -> bool:
        """Whether a `%` is next and means per cent. It means a remainder if a divisor follows it."""
        if self.next.kind != "sign" or self.next.text != "%":
            return False
        after = self.waiting[-2]
        if after.text == "-":
            return not self.is_at_negative_divisor(is_multiplied)
        return after.kind in ("sign", "end") and after.text not in ("(", "not")

    def is_at_negative_divisor(self, is_multiplied: bool) -> bool:
        """Tells the remainders `a % -b` and `7%-3` from the subtractions `atk * 150%-3`, `30% - a` and `100%-15%`."""
        sign, minus, operand, *later = reversed(self.waiting)
        if later and later[0].text == "%":
            return False
        is_spaced, is_negation = self.source[sign.start - 1].isspace(), operand.start == minus.end
        if is_spaced:
            return is_negation or not is_multiplied
        return is_negation and operand.kind == "numeral" and not is_multiplied

    def close(self, opening: Token) -> None:
        if not self.accept(")"):
            raise self.error(_UNCLOSED, opening) if self.next.kind == "end" else self.unexpected(self.next)

    def numeral(self, token: Token) -> Constant:
        value, places = simplest(Fraction(token.text)), token.text.partition(".")[2].rstrip("0")
        if value > limits.NUMBER:
            raise self.error(_TOO_LARGE(limit=f"{limits.NUMBER:,}"), token)
        if len(places) > limits.DECIMAL_PLACES:
            raise self.error(_TOO_FINE(limit=limits.DECIMAL_PLACES), token)
        return Constant(value, token.text if places else "")

    def roll(self, token: Token) -> Dice:
        parts = _TOKEN.match(token.text)
        assert parts
        number, sides = int(parts["number"] or 1), int(parts["sides"])
        keep = int(parts["keep"] or 1) if parts["which"] else number
        if self.dice + number > limits.DICE:
            raise self.error(_TOO_MANY_DICE(limit=limits.DICE), token)
        if not (1 <= keep <= number and 1 <= sides <= limits.SIDES):
            raise self.error(_BAD_DICE(limit=f"{limits.SIDES:,}"), token)
        self.dice += number
        return Dice(number, sides, keep, parts["which"] not in ("l", "L"), self.dice - number)

    def word(self, word: str, token: Token) -> Constant:
        assert self.words
        number = self.words.number_of(word)
        if number is None:
            raise UnknownName(word, suggestion(word, self.words.words), self.source, token.start)
        return Constant(number, self.words.show(number))

    def name(self, token: Token) -> Name:
        if self.names is None:
            return Name(token.text)
        if squash(token.text) not in self.names:
            known = list(dict.fromkeys(self.names.values()))
            hint = suggestion(token.text, known) or (_KNOWN_NAMES(names=known[:20]) if known else None)
            raise UnknownName(token.text, hint, self.source, token.start)
        return Name(str(self.names[squash(token.text)]))

    def call(self, token: Token, depth: int) -> FunctionCall:
        function = _FUNCTION_NAMES.get(token.text.lower())
        if function is None:
            if instead := advice.for_function(token.text):
                hint = _INSTEAD(mistake="", advice=instead)
            else:
                hint = suggestion(token.text, FUNCTIONS) or _FUNCTIONS(names=list(FUNCTIONS))
            raise self.error(_UNKNOWN_FUNCTION(name=token.text, hint=hint), token)
        opening = self.waiting.pop()
        arguments = [self.expression(0, depth)]
        while self.accept(","):
            arguments.append(self.expression(0, depth))
        self.close(opening)
        if function == "round" and arguments[1:] == [Constant(0)]:  # a spreadsheet's ROUND needs its places
            arguments.pop()
        if function in ROUNDINGS and len(arguments) > 1:
            raise self.error(_TO_A_WHOLE(name=token.text), token)
        least, most = FUNCTIONS[function]
        if not least <= len(arguments) <= most:
            raise self.error(_ARGUMENTS(name=token.text, count=least if least == most else f"{least}-{most}"), token)
        return FunctionCall(str(function), tuple(arguments))
