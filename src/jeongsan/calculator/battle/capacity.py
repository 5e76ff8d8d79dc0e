"""Finds what is too large for a spreadsheet, which Excel would call damaged or find no names in."""

import re
from collections.abc import Iterable

from jeongsan import limits
from jeongsan.calculator.battle.inlining import QUOTED
from jeongsan.wording import Complaint, Term, Text

_LONGEST, _DEEPEST = 8192, 64  # Excel's limits on a formula's characters and nested functions
_BRACKETS = re.compile(r"[A-Z]?\(|\)")

_TOO_MANY_SKILLS = Text(
    "There are {count} skills, and a spreadsheet can hold {most}. Without the roster, runners type their own.",
    "스킬이 {count}개인데 {most}개까지만 넣을 수 있습니다. 명단 없이 만들면 러너가 직접 적습니다.",
)
_TOO_MANY_NAMES = Text(
    "The names on the {tab} tab are too many or too long: at most {most} rows fit. Leave out the roster.",
    "{tab} 탭의 이름이 너무 많거나 길어 {most}행까지만 들어갑니다. 명단 없이 만들면 러너가 직접 적습니다.",
)
_TOO_COMPLEX = Text(
    "These rules need a formula that is longer or more deeply nested than Excel allows.",
    "이 규칙에는 엑셀이 허용하는 것보다 길거나 깊이 겹친 수식이 필요합니다.",
)


def check_skills(count: int) -> None:
    if count > limits.CALCULATOR_SKILLS:
        raise Complaint(_TOO_MANY_SKILLS(most=limits.CALCULATOR_SKILLS, count=count))


def check_names(tab: Term, names: Iterable[str]) -> None:
    """Refuses names that don't all fit in one cell's text, which is where they are looked up."""
    used = 0
    for fitting, name in enumerate(names):
        used += _length(name) + limits.CALCULATOR_PER_NAME
        if used > limits.CALCULATOR_NAMES:
            raise Complaint(_TOO_MANY_NAMES(tab=tab, most=fitting))


def check_formula(formula: str) -> None:
    if _length(f"={formula}") > _LONGEST or (formula.count("(") > _DEEPEST and _depth(formula) > _DEEPEST):
        raise Complaint(_TOO_COMPLEX)


def _length(text: str) -> int:
    """A text's length as Excel counts it, where an emoji is two characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _depth(formula: str) -> int:
    """How deeply a formula's functions are nested. A bracket that only groups doesn't count."""
    depths, deepest = [0], 0
    for bracket in _BRACKETS.findall(QUOTED.sub("", formula)):
        if bracket == ")":
            depths.pop()
        else:
            depths.append(depths[-1] + (bracket != "("))
            deepest = max(deepest, depths[-1])
    return deepest
