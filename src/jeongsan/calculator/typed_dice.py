"""Formulas that read a cell of dice as the log does: `8 20`, `8/20`, `8+20`, `[8, 20]`, `[2d20] 8, 20`."""

from collections.abc import Callable

from jeongsan.formula.ratios import constant

_BETWEEN = (",/;、\u3000", "[]()\u00a0", "+-🎲")  # in runs, to keep each formula short
_DIGITS = ("01234", "56789 ")
_LONGEST = 150  # characters of faces. Each face is padded to this, so that it can be cut out by its place


class TypedDice:
    """`cell` gives a formula a cell of its own, and returns what stands for that cell."""

    def __init__(self, text: str, cell: Callable[[str], str]) -> None:
        heading = cell(f'IFERROR(FIND("]",{text},FIND("d",LOWER({text}))),0)')  # the length of a bot's `[2d20]`
        after_d = f'FIND("d",LOWER({text}))+1'
        self._named_sides = cell(f"IFERROR(VALUE(MID(LEFT({text},{heading}-1),{after_d},9)),0)")
        spaced = cell(f"MID({text},{heading}+1,999)")
        for run in _BETWEEN:
            spaced = cell(_replaced(spaced, run, " "))
        rest = spaced = cell(f"TRIM({spaced})")
        for run in _DIGITS:
            rest = cell(_replaced(rest, run, ""))
        # A modifier, as in `4 +2` or `[2d6+2] 4 5`, must not pass for a face or be dropped.
        signs = cell(_replaced(f'" "&SUBSTITUTE({text}," + "," ")', "-", "+"))
        modified = f'ISNUMBER(FIND(" +",{signs})),ISNUMBER(FIND("+",LEFT({signs},{heading}+1)))'
        self.unreadable = cell(f'OR({rest}<>"",{modified},LEN({spaced})>{_LONGEST})')
        self.count = cell(f'LEN({spaced})-LEN(SUBSTITUTE({spaced}," ",""))+({spaced}<>"")')
        self._padded = f'SUBSTITUTE(LEFT({spaced},{_LONGEST})," ",REPT(" ",{_LONGEST}))'

    def face(self, skipped: str) -> str:
        """The face that comes after `skipped` others, which is an error if there is none."""
        known = constant(skipped)
        start = f"{skipped}*{_LONGEST}+1" if known is None else known * _LONGEST + 1
        return f"VALUE(TRIM(MID({self._padded},{start},{_LONGEST})))"

    def is_wrong(self, face: str, sides: object) -> str:
        """Whether a die of so many sides lacks the face, or a dice bot's heading names another die."""
        return f"OR({face}<1,{face}>{sides},AND({self._named_sides}>0,{self._named_sides}<>{sides}))"

    def first(self, count: str) -> str:
        """The first `count` faces, with spaces between."""
        return f"TRIM(LEFT({self._padded},{count}*{_LONGEST}))"


def _replaced(text: str, letters: str, new: str) -> str:
    for each in letters:
        text = f'SUBSTITUTE({text},"{each}","{new}")'
    return text
