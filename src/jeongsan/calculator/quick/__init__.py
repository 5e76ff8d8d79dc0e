"""The quick tab: one exchange, from two sides and their dice to attack, defence, damage and the lines to paste.

A system's `quick.py` says what to ask for and which of its named formulas to show. No rule is written here.
"""

from jeongsan.calculator.quick.inputs import ATTACKER, DEFENDER, SIDES
from jeongsan.calculator.quick.layout import QuickLayout, add_quick
from jeongsan.calculator.quick.moves import ActionChoice
from jeongsan.calculator.quick.sums import CannotFollow, Sums
from jeongsan.calculator.quick.tab import QuickTab

__all__ = [
    "ATTACKER",
    "DEFENDER",
    "SIDES",
    "ActionChoice",
    "CannotFollow",
    "QuickLayout",
    "QuickTab",
    "Sums",
    "add_quick",
]
