"""A battle's whole state as one text, so that a row needs a cell for it rather than one for each number.

The text has the numbers of the battle, then each fighter's, then each fighter's as they will be once the turn is
settled, and last a mark for each use of a skill. Every number takes ten digits.
"""

from collections.abc import Mapping, Sequence

from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.expressions import joined
from jeongsan.calculator.battle.plan import Plan
from jeongsan.engine.schema.orders import Order
from jeongsan.formula.ratios import constant

WIDTH = 10
_ZERO, _ZERO_SPELT = 5 * 10**9, "5E9"  # added to each number, so that all from -4e9 to 4e9 have ten digits

# The numbers of the battle, under names that no formula can use. All but TURN and SKILL are sets of fighters.
TURN = "#turn"
FIGHTING = "#fighting"
SURVIVING = "#surviving"  # who will be fighting once the turn is settled
WAITING = "#waiting"  # who has a later turn in this round
ACTING = "#acting"  # who has yet to act in this turn
ANSWERING = "#answering"  # who has yet to answer an attack
LEAD = "#lead"  # the side that goes first in a round

# Only under `Order.INITIATIVE`.
BEGUN = "#begun"  # who has taken a minor action, and no major one yet
RETURNING = "#returning"  # who has fallen, but may yet get up
ATTACKER = "#attacker"  # whose attack is under way
STRUCK = "#struck"  # whom that attack has hit
SKILL = "#skill"  # the row of the skill that it uses

# Only where a turn's start has rules.
TURN_OF = "#turn_of"  # whose turn it is, even once they have acted
ASKER = "#asker"  # whose attack is being answered


class Layout:
    """Where each number is in the state's text."""

    def __init__(self, plan: Plan) -> None:
        combat = plan.combat
        self.settles = bool(combat.settle)
        self.battle = [TURN, FIGHTING, WAITING, ACTING, ANSWERING, *combat.variables]
        if self.settles:
            self.battle.append(SURVIVING)
        if combat.turns.order == Order.SIDES:
            self.battle.append(LEAD)
        if combat.turns.order == Order.INITIATIVE:
            self.battle += [BEGUN, RETURNING, ATTACKER, STRUCK, SKILL]
        if combat.turn_begins:
            self.battle += [SURVIVING, TURN_OF, ASKER]
        self.fighter = list(combat.state)
        # Lengths in characters: of the battle's numbers, of one fighter's, of every fighter's, and of the whole.
        self.head, self.packed_state = WIDTH * len(self.battle), WIDTH * len(self.fighter)
        self.packed_states = self.packed_state * plan.fighters
        self.length = self.head + self.packed_states * (2 if self.settles else 1)

    def start_of(self, place: str, before: int = 0) -> str:
        """Where a fighter's numbers begin, in a text that has `before` characters before the first fighter's."""
        known, first = constant(place), before + 1 - self.packed_state
        return f"{place}*{self.packed_state}{first:+}" if known is None else str(known * self.packed_state + first)


def storable(grid: FormulaGrid, number: str) -> str:
    """The number or, if it is too large for the state's text, an error, which refuses the row."""
    return number if constant(number) is not None else grid.cell(f"IF(ABS({number})>4E9,NA(),{number})")


def unpacked(grid: FormulaGrid, text: str, names: Sequence[str]) -> dict[str, str]:
    """The cells of the named numbers that a text holds."""
    return {name: grid.cell(f"MID({text},{n * WIDTH + 1},{WIDTH})-{_ZERO_SPELT}") for n, name in enumerate(names)}


def packed(values: Mapping[str, str], text: str = "", was: Mapping[str, str] | None = None) -> str:
    """The formula of the text that holds some numbers. Any that equals what it `was` is copied from the old `text`."""
    parts, start = [], 0
    for place, (name, value) in enumerate([*values.items(), ("", "")]):
        if was and name and value == was[name]:
            continue
        if place - start == len(values):
            return text
        if place > start:
            parts.append(f"MID({text},{start * WIDTH + 1},{(place - start) * WIDTH})")
        if name:
            known = constant(value)
            parts.append(f"({value}+{_ZERO_SPELT})" if known is None else f'"{known + _ZERO}"')
        start = place + 1
    return joined(parts)
