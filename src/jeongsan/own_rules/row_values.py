"""Reads the value of a row, as in `[Bet/30]`, `[Cast/fire]` and `[Step/E5]`."""

from jeongsan.engine.play import refusal
from jeongsan.engine.play.board import Board
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.schema import waivers
from jeongsan.engine.schema.kinds import Number
from jeongsan.formula.word_table import LARGEST_PLAIN_NUMBER
from jeongsan.own_rules import words
from jeongsan.own_rules.lexicon import Lexicon
from jeongsan.own_rules.rule import OwnRule
from jeongsan.own_rules.use import Use
from jeongsan.wording import fold

_UNKNOWN_VALUE = Reason(
    "bad_value",
    "'{text}' is no number, and no word that {action} knows.",
    "'{text}' 값으로는 {action:을/를} 할 수 없습니다. 낱말이나 숫자를 확인해 주세요.",
    key="effects.part.unknown_value",
)
_WHICH_ZONE = Reason(
    "bad_value",
    "Name a zone for it, like [{action}/{zone}].",
    "[{action}/{zone}]처럼 구역을 적어 주세요.",
    key="effects.part.which_zone",
)


class RowValues:
    def __init__(self, board: Board, lexicon: Lexicon) -> None:
        self.board, self.lexicon = board, lexicon

    def read(self, play: Play, use: Use, text: str) -> None:
        """Give a use its value, or refuse the row."""
        if use.rule.takes_zones:
            self._read_zones(use, text)
        elif use.rule.takes_value:
            use.value = self._word_or_number(play, use.rule, text)

    def to_try(self, rule: OwnRule) -> tuple[str, ...]:
        """The values with which `options` tries a rule."""
        return tuple(self.board.zones) if rule.takes_zones else ("1", *rule.value_words)

    def _read_zones(self, use: Use, text: str) -> None:
        rule, board = use.rule, self.board
        if not text:
            raise _WHICH_ZONE(action=rule.name, zone=next(iter(board.zones), ""))
        use.zones = tuple(dict.fromkeys(map(board.find, board.names.split(text))))
        if len(use.zones) > 1 and not any(name.quantity.key is words.VALUE_DISTANCE for name in rule.names):
            raise _WHICH_ZONE(action=rule.name, zone=use.zones[0].name)
        use.value = self.lexicon.word_table.number_of(use.zones[0].name if use.zones else None) or 0

    def _word_or_number(self, play: Play, rule: OwnRule, text: str) -> int:
        """A word is kept as a large number, so a rule takes only its own words, and no number as large as those."""
        is_quoted, is_its_own = (fold(text) in map(fold, each.value_words) for each in (self.lexicon, rule))
        if is_its_own or (is_quoted and play.waives(waivers.ANY_VALUE)):
            return self.lexicon.word_table.number_of(text) or 0
        if rule.value_words and text and not text[0].isdecimal():
            raise _UNKNOWN_VALUE(text=text[:60], action=rule.name)  # its words are secret, so none is suggested
        number: int = refusal.read_value(Number(), text)
        if number > LARGEST_PLAIN_NUMBER and not play.waives(waivers.ANY_VALUE):
            refusal.read_value(Number(0, LARGEST_PLAIN_NUMBER), text)  # which refuses
        return number
