"""What to write instead of the functions and signs that people bring from spreadsheets and other programs."""

import re

from jeongsan.wording import Text

_DOWN = Text("To round down, write floor(a / b).", "소수점 아래를 버리려면 내림(a / b)로 적어 주세요.")
_UP = Text("To round up, write ceil(a / b).", "올림하려면 올림(a / b)로 적어 주세요.")
_STEPS = Text(
    "Write out its steps with comparisons, each of which is 1 or 0: (a >= 1) + (a >= 4) + (a >= 9) is a square root.",
    "비교식은 1 또는 0이므로 구간을 나눠 더해 주세요. 제곱근이라면 (a >= 1) + (a >= 4) + (a >= 9)처럼 적습니다.",
)
_POWER = Text("For a square, write a * a.", "제곱은 a * a로 적어 주세요.")
_DIE = Text(
    "Roll a die: d6 is 1 to 6, and d11 + 9 is 10 to 20.", "다이스로 적어 주세요. 1~6은 d6, 10~20은 d11 + 9입니다."
)
_REMAINDER = Text("For a remainder, write a % b.", "나머지는 a % b로 적어 주세요.")
_SUM = Text("Add with +: a + b, or (a + b) / 2 for the mean.", "합은 a + b, 평균은 (a + b) / 2로 적어 주세요.")
_IF = Text("Write if(test, a, b).", "만약(조건, a, b)로 적어 주세요.")
_TIMES = Text("To multiply, write *.", "곱셈은 *로 적어 주세요.")
_WORDS = Text("Write and, or and not as words.", "그리고(and), 또는(or), 아님(not)으로 적어 주세요.")
_BRACKETS = Text("Use round brackets: ( ).", "괄호는 ( )만 쓸 수 있습니다.")
_COMPARE = Text("Write the comparison as {sign}: a {sign} b.", "비교는 a {sign} b처럼 {sign} 기호로 적어 주세요.")
_COMPARE_SHARE = Text(
    "To compare a with {share}% of b, write a {sign} b * {share}%.",
    "a를 b의 {share}%와 비교하려면 a {sign} b * {share}%처럼 적어 주세요.",
)
_RANGE = Text(
    "For a number from {low} to {high}, roll `{roll}`.", "{low}~{high} 사이의 수는 `{roll}`처럼 다이스로 적어 주세요."
)

_FOR_FUNCTIONS = {
    name: advice
    for names, advice in (
        ("floor trunc rounddown quotient 절사", _DOWN),
        ("ceil roundup", _UP),
        ("sqrt root log ln 루트 제곱근 로그", _STEPS),
        ("pow power 제곱", _POWER),
        ("rand random randint randbetween roll dice 랜덤 난수 다이스 주사위", _DIE),
        ("mod 나머지", _REMAINDER),
        ("sum average avg mean 합 합계 평균", _SUM),
        ("ifs iif switch choose", _IF),
    )
    for name in names.split()
}
_FOR_SIGNS = {
    **dict.fromkeys("x X · (".split(), _TIMES),
    **dict.fromkeys("&|!", _WORDS),
    **dict.fromkeys("[]{}", _BRACKETS),
    "^": _POWER,
    "**": _POWER,
    "//": _DOWN,
    "?": _IF,
    "~": _DIE,
    **dict.fromkeys(("=>", "≧"), _COMPARE(sign=">=")),
    **dict.fromkeys(("=<", "≦"), _COMPARE(sign="<=")),
    **dict.fromkeys(("=!", "><"), _COMPARE(sign="!=")),
}
_COMPARING_WORDS = {"이상": ">=", "이하": "<=", "초과": ">", "미만": "<"}
# The parser may stop at the comparing word, as in `50 이하`, or at the value before it, as in `hp 50 이하`.
_COMPARISON = re.compile(rf"(?:(?P<share>[0-9]+) ?% ?|[\w.]+? ?)??(?P<word>{'|'.join(_COMPARING_WORDS)})")
_SPAN = re.compile(r"(?<![0-9])([0-9]{1,9})( ?~ ?)([0-9]{1,9})")


def for_function(name: str) -> Text | None:
    """Advice for a function that doesn't exist. A prefix, as in `Math.floor`, is ignored."""
    return _FOR_FUNCTIONS.get(name.lower().rpartition(".")[2])


def for_sign(sign: str, source: str, position: int) -> Text | None:
    """Advice for a token that can't stand at `position`."""
    for found in _SPAN.finditer(source):
        low, high = int(found[1]), int(found[3])
        if found.start(2) <= position < found.end(2) and low < high:
            return _RANGE(low=low, high=high, roll=_roll_between(low, high))
    if compared := _COMPARISON.match(source, position):
        meant, share = _COMPARING_WORDS[compared["word"]], compared["share"]
        return _COMPARE_SHARE(sign=meant, share=share) if share else _COMPARE(sign=meant)
    return _FOR_SIGNS.get(source[position - 1 : position + 1]) or _FOR_SIGNS.get(sign)


def _roll_between(low: int, high: int) -> str:
    die = f"d{high - low + 1}"
    if low == 0:
        return f"{die} - 1"
    return die if low == 1 else f"{die} + {low - 1}"
