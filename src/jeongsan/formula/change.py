"""Splits a change such as `hp + 3` into its parts. `adjust` rows, `changes` cells and conditions all use this."""

from typing import NamedTuple

ADDING_SIGNS = "+-−"
SIGNS = ADDING_SIGNS + "*×/÷"


class ChangeParts(NamedTuple):
    """`hp + 3` has a sign, `hp = 3` has an equals sign, and `hp += 3` has both."""

    name: str
    sign: str
    has_equals: bool
    amount: str  # which may be blank

    @property
    def new_value(self) -> str:
        """The source of the formula that gives the new value. `hp *= a + b` multiplies by the whole sum."""
        if not self.sign:
            return self.amount
        amount = f"({self.amount})" if self.has_equals else self.amount
        return f"{self.name.replace(' ', '_')} {self.sign} {amount}"


def split_change(line: str, signs: str = SIGNS) -> ChangeParts | None:
    """The name is all that stands before the first `=` or one of `signs`. Gives None if there is no such name."""
    end = next((place for place, letter in enumerate(line) if letter in signs or letter == "="), 0)
    name, rest = line[:end].strip(), line[end:]
    if not name:
        return None
    sign = "" if rest[0] == "=" else rest[0]
    rest = rest.removeprefix(sign).strip()
    return ChangeParts(name, sign, rest.startswith("="), rest.removeprefix("=").strip())
