"""Exact arithmetic for a spreadsheet, whose own is inexact: programs disagree on `INT(1.15*100)`.

A fraction is kept as two formulas that give whole numbers, and one is divided by the other only to round it.
"""

import re
from collections.abc import Sequence
from math import gcd, lcm
from typing import NamedTuple

_INTEGER = re.compile(r"-?[0-9]+")
_SMALL_BOTTOM = 100_000
_SMALL = 1000  # a product with such a factor is taken to be exact


class Ratio(NamedTuple):
    """`top` over `bottom`, which is positive. Each is a formula that can stand beside any operator."""

    top: str
    bottom: str = "1"


def constant(formula: str) -> int | None:
    """The value of a formula that is just an integer, or else None."""
    return int(formula) if _INTEGER.fullmatch(formula) else None


class RatioWriter:
    """Writes each operation on ratios."""

    def shared(self, formula: str) -> str:
        """A formula that may be read several times, in a form that can stand beside any operator."""
        return formula if constant(formula) is not None else f"({formula})"

    def checked(self, formula: str) -> str:
        """As `shared`, but an error if its value is so large that a spreadsheet might round it."""
        value = self.shared(formula)
        return self.shared(f"IF(ABS({value})>1E12,NA(),{value})")

    def sum(self, sign: str, left: Ratio, right: Ratio) -> Ratio:
        (first, second), bottom = self.over_one_bottom([left, right])
        return self._reduced(self.shared(first + sign + second), bottom)

    def product(self, left: Ratio, right: Ratio) -> Ratio:
        left, right = _cancelled(left.top, right.bottom), _cancelled(right.top, left.bottom)
        return self._reduced(self._times(left.top, right.top), self._times(left.bottom, right.bottom))

    def quotient(self, left: Ratio, right: Ratio) -> Ratio:
        if (constant(right.top) or 0) > 0:
            return self.product(left, Ratio(right.bottom, right.top))
        signed = self.shared(f"IF({right.top}<0,-{right.bottom},{right.bottom})")
        return self.product(left, Ratio(signed, self.shared(f"ABS({right.top})")))

    def remainder(self, left: Ratio, right: Ratio) -> Ratio:
        (first, second), bottom = self.over_one_bottom([left, right])
        return Ratio(self.shared(f"MOD({first},{second})"), bottom)

    def extreme(self, function: str, ratios: Sequence[Ratio]) -> Ratio:
        """The `MIN` or the `MAX`."""
        if all(constant(each.bottom) for each in ratios):
            tops, bottom = self.over_one_bottom(ratios)
            return Ratio(self.shared(f"{function}({','.join(tops)})"), bottom)
        best, *others = ratios
        for other in others:
            beats = self.comparison("<" if function == "MIN" else ">", other, best)
            best = self.choice(self.shared(beats), other, best)
        return best

    def choice(self, test: str, then: Ratio, otherwise: Ratio) -> Ratio:
        """Only the branch that is taken is read, since the other may be an error."""
        if constant(then.bottom) and constant(otherwise.bottom):
            (first, second), bottom = self.over_one_bottom([then, otherwise])
            return Ratio(self.shared(f"IF({test},{first},{second})"), bottom)
        return Ratio(*(self.shared(f"IF({test},{one},{other})") for one, other in zip(then, otherwise, strict=True)))

    def comparison(self, sign: str, left: Ratio, right: Ratio) -> str:
        for one, other, template in ((left, right, "{0}{1}{2}"), (right, left, "{2}{1}{0}")):
            # A large bound, such as that on every result, needn't be exact to be far beyond the other side.
            if other.bottom == "1" and abs(constant(other.top) or 0) > _SMALL:
                return template.format(one.top, sign, f"{other.top}*{one.bottom}")
        (first, second), _ = self.over_one_bottom([left, right])
        return first + sign + second

    def rounded(self, function: str, ratio: Ratio) -> str:
        """The whole number that `floor`, `ceil` or `round` gives."""
        top, bottom = ratio
        if bottom == "1":
            return top
        if function == "ceil":
            return f"(-INT(-{top}/{bottom}))"
        return f"INT({top}/{bottom})" if function == "floor" else f"INT((2*{top}+{bottom})/(2*{bottom}))"

    def digits(self, ratio: Ratio) -> str:
        """The text that `wording.digits` gives."""
        top, bottom = ratio
        if bottom == "1":
            return f'{top}&""'
        size, part = f"INT(ABS({top})/{bottom})", self.shared(f"MOD(ABS({top}),{bottom})*100")
        hundredths = self.shared(f"INT({part}/{bottom})")
        places = f'IF({hundredths}=0,"","."&IF(MOD({hundredths},10)=0,{hundredths}/10,RIGHT("0"&{hundredths},2)))'
        cut_short = "" if 100 % (constant(bottom) or 101) == 0 else f'&IF(MOD({part},{bottom})=0,"","…")'
        return self.shared(f'IF({top}<0,"-","")&{size}&{places}{cut_short}')

    def over_one_bottom(self, ratios: Sequence[Ratio]) -> tuple[list[str], str]:
        """The ratios' tops over a bottom that they share, and that bottom."""
        scale = lcm(*(constant(each.bottom) or 1 for each in ratios))
        unknown = list(dict.fromkeys(each.bottom for each in ratios if not constant(each.bottom)))

        def scaled(ratio: Ratio) -> str:
            top = self._times(ratio.top, str(scale // (constant(ratio.bottom) or 1)))
            for bottom in unknown:
                top = top if bottom == ratio.bottom else self._times(top, bottom)
            return top

        return list(map(scaled, ratios)), scaled(Ratio("1"))

    def _reduced(self, top: str, bottom: str) -> Ratio:
        """In lowest terms, unless the bottom is known to be small, so that a long calculation stays within bounds."""
        if 0 < (constant(bottom) or 0) <= _SMALL_BOTTOM:
            return Ratio(top, bottom)
        common = self.shared(f"GCD(ABS({top}),{bottom})")
        return Ratio(self.shared(f"{top}/{common}"), self.shared(f"{bottom}/{common}"))

    def _times(self, left: str, right: str) -> str:
        first, second = constant(left), constant(right)
        if first is not None and second is not None:
            return str(first * second)
        if 1 in (first, second):
            return left if second == 1 else right
        is_small = any(factor is not None and abs(factor) <= _SMALL for factor in (first, second))
        return self.shared(f"{left}*{right}") if is_small else self.checked(f"{left}*{right}")


def _cancelled(top: str, bottom: str) -> Ratio:
    """In lowest terms, if both are known."""
    first, second = constant(top), constant(bottom)
    if not (first and second):
        return Ratio(top, bottom)
    common = gcd(first, second)
    return Ratio(str(first // common), str(second // common))
