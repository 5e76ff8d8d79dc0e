"""Saves cells by writing a formula out inside those that use it, the cheapest first."""

import re
from collections import Counter
from collections.abc import Container
from heapq import heapify, heappop, heappush
from itertools import accumulate

TOKEN = re.compile(r"\x01([0-9]+)(|\^|:|@[0-9]+)\x02")  # a formula's number, and which of its cells is meant

QUOTED = re.compile(r'"[^"]*"')
_BRACKETS = re.compile(r"[()]")
_LONGEST, _DEEPEST = 6000, 55  # Excel allows 8,192 characters and 64 nested functions
_ADDRESS = 10  # about what a token grows by when it becomes one
_WORTH_A_CELL = 40  # characters: anything cheaper is always written out


def used_by(formula: str) -> list[int]:
    return [int(number) for number, _ in TOKEN.findall(formula)]


class Inliner:
    """Some formulas by number, and how many times each is read by each other."""

    def __init__(self, formulas: dict[int, str]) -> None:
        self.formulas = dict(formulas)
        self.readers = {number: Counter[int]() for number in formulas}
        for number, formula in formulas.items():
            self._note_reads(formula, number, 1)

    def _note_reads(self, formula: str, reader: int, times: int) -> None:
        for number in used_by(formula):
            if number in self.readers:
                self.readers[number][reader] += times

    def cost(self, number: int) -> int:
        """How many characters inlining a formula would add."""
        return len(self.formulas[number]) * (self.readers[number].total() - 1)

    def inline(self, number: int) -> bool:
        """Writes a formula out in all its readers, unless one would grow too large. Returns whether it did."""
        token, text, readers = f"\x01{number}\x02", operand(self.formulas[number]), +self.readers[number]
        changed = {reader: self.formulas[reader].replace(token, text) for reader in readers}
        if not all(map(fits, changed.values())):
            return False
        for reader, times in readers.items():
            self._note_reads(text, reader, times)
        self._note_reads(text, number, -1)
        self.formulas |= changed
        del self.formulas[number]
        return True


def inlined(formulas: dict[int, str], kept: Container[int], most: int) -> dict[int, str]:
    """The formulas that still have cells after inlining: at most `most` if possible, and always the `kept`."""
    inliner = Inliner(formulas)
    heapify(queue := [(inliner.cost(number), number) for number in formulas if number not in kept])
    while queue and (queue[0][0] <= _WORTH_A_CELL or len(inliner.formulas) > most):
        expected, number = heappop(queue)
        if expected == inliner.cost(number):
            inliner.inline(number)
        else:  # costs only grow
            heappush(queue, (inliner.cost(number), number))
    return inliner.formulas


def fits(formula: str) -> bool:
    if len(formula) + _ADDRESS * formula.count("\x01") > _LONGEST:
        return False
    if formula.count("(") <= _DEEPEST:
        return True
    return max(accumulate(1 if each == "(" else -1 for each in _BRACKETS.findall(QUOTED.sub("", formula)))) <= _DEEPEST


def operand(formula: str) -> str:
    """A formula that can stand beside any operator: it is put in brackets if it needs them."""
    depth = 0
    for character in QUOTED.sub("", formula):
        depth += (character == "(") - (character == ")")
        if not depth and character in "+-*/&=<>^":
            return f"({formula})"
    return formula
