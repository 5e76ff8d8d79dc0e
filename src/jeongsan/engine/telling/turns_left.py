"""Things that run out, as a description holds them."""

from collections.abc import Mapping

from jeongsan.wording import Language, Text, say

_LEFT = Text("{name} ({turns} turns left)", "{name}({turns}턴 남음)", key="turns_left.left")
_LAST = Text("{name} (1 turn left)", "{name}(1턴 남음)", key="turns_left.last")
_ENDING = Text("{name} (this turn)", "{name}(이번 턴까지)", key="turns_left.ending")


class TurnsLeft(dict[str, int]):
    """Names with the turns left of each.

    JSON has the numbers, and a table has words, since `×2` would read as stacks.
    """

    def __init__(self, left: Mapping[str, int], said: Mapping[str, Text] | None = None) -> None:
        """`said` has the words for those that aren't simply a number of turns."""
        super().__init__(left)
        self.said = said or {}

    def say(self, language: Language) -> str:
        each = [
            self.said.get(name) or {0: _ENDING, 1: _LAST}.get(turns, _LEFT)(name=name, turns=turns)
            for name, turns in self.items()
        ]
        return say(each, language)
