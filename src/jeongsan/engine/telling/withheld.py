"""Lines that hold a boss's numbers. The organisers read them in full, and runners read `?` in their place."""

from jeongsan.wording import Text

UNKNOWN = "?"
# A line's fields that say what somebody has, pays or needs. Dice are among them, since a total less its dice is a stat.
_OWN_NUMBERS = ("old", "new", "hp", "cost", "needed", "dice", "roll")
_WORKINGS = ("working", "total")


class Withheld(Text):
    """A line in full, and the same line for runners, in which some fields are given `instead`."""

    __slots__ = ("for_runners",)

    def __init__(self, line: Text, /, **instead: object) -> None:
        super().__init__(line.en, line.ko, line.fields)
        before: Text = line.for_runners if isinstance(line, Withheld) else line
        self.for_runners: Text = line(**{**before.fields, **instead})


def without_numbers(line: Text, /, **instead: object) -> Withheld:
    """A line about a boss. Runners aren't told what the boss has, and of a working they get only the result."""
    hidden: dict[str, object] = {field: UNKNOWN for field in _OWN_NUMBERS if field in line.fields}
    for field in _WORKINGS:
        if isinstance(working := line.fields.get(field), str):
            hidden[field] = result_of(working)
    return Withheld(line, **hidden | instead)


def result_of(working: str) -> str:
    """The `12` of `17 - 5 = 12`."""
    return working.rpartition(" = ")[2]


def for_runners(line: Text) -> Text:
    """A line as runners read it. Its fields may hold further lines, each with its own form for runners."""
    if isinstance(line, Withheld):
        line = line.for_runners
    return line(**{field: _field_for_runners(value) for field, value in line.fields.items()})


def _field_for_runners(value: object) -> object:
    if isinstance(value, Text):
        return for_runners(value)
    return list(map(_field_for_runners, value)) if isinstance(value, list | tuple) else value
