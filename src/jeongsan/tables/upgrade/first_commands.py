"""The commands and the `adjust` rows that format 1 could read."""

from typing import NamedTuple

from jeongsan.engine.play import adjust, dice
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.reading.amounts import RequestedChange
from jeongsan.engine.reading.message import bracketed, first_word
from jeongsan.engine.reading.names import Names, named
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import Verb
from jeongsan.tables.upgrade.additions import VERBS, Additions
from jeongsan.wording import Text, squash

_UNREAD = Text(
    "Format 1, which this row was written in, doesn't read this command.",
    "이 행을 적을 때의 형식 1에서는 읽지 못하는 명령입니다.",
)
_PLAIN_ADJUST = Text(
    "Format 1, which this row was written in, adjusts one field of one target, by a plain value like hp -10.",
    "이 행을 적을 때의 형식 1에서는 대상 하나의 값 하나만, hp -10처럼 숫자로 조정합니다.",
)


class PlainCommand(NamedTuple):
    """An action's own name, alone in its cell or in one pair of brackets."""

    action: Verb | Skill
    text: str  # with its brackets, but without the message round them
    parts: tuple[str, ...] = ()  # the target and the value, as far as they are inside the brackets
    is_pasted: bool = False

    def with_part(self, place: int, text: str) -> "PlainCommand":
        """With another target (place 0) or value (place 1). The slashes stay, since a system may check the form."""
        parts = (*self.parts[:place], text, *self.parts[place + 1 :])
        head = self.text.partition("/")[0]
        return self._replace(text="/".join([head, *parts]) + self.text[-1], parts=parts)


class PlainCommands:
    """Reads commands as format 1 did: any brackets with a slash are one, and no word means "use a skill"."""

    def __init__(self, game: Game) -> None:
        added = Additions(game.system.key, 1)
        verbs = [verb for verb in game.system.verbs if not added.has(VERBS, verb.key)]
        self._verbs = {squash(spelling): verb for verb in verbs for spelling in verb.key.spellings}
        self._skills: Names[Skill] = named(Text("the skills", "스킬"), [*game.skills.values(), *game.items.values()])

    def read(self, cell: str) -> PlainCommand:
        """The cell's command. If there is none, this raises the refusal that format 1 gave."""
        if action := self._action(cell):
            return PlainCommand(action, cell)
        groups = [(group, self._action(group[1].split("/")[0])) for group in bracketed(cell)]
        attempts = [(group, action) for group, action in groups if action or "/" in group[1]]
        if not any(action for _, action in attempts):
            nearest = (attempts or groups)[-1][0][1].strip() if groups else cell
            raise Refusal("bad_form" if self._action(first_word(nearest)) else "unknown_action", _UNREAD)
        if len(attempts) > 1:
            raise Refusal("two_commands", _UNREAD)
        group, action = attempts[0]
        parts = tuple(part.strip() for part in group[1].split("/")[1:])
        if len(parts) > 2:
            raise Refusal("bad_form", _UNREAD)
        assert action
        return PlainCommand(action, group[0], parts, is_pasted=True)

    def _action(self, word: str) -> Verb | Skill | None:
        return self._skills.find(word) if self._skills.matches(word) else self._verbs.get(squash(word))


def check_plain_adjustment(game: Game, row: Row, target: str, value: str) -> None:
    """Raises a refusal with the code that format 1 gave. It read one target and one plain value, and took no dice."""
    if row.dice is not None:
        raise Refusal(dice.NO_DICE.code, _PLAIN_ADJUST)
    added = Additions(game.system.key, 1)
    try:
        name, sign, text = adjust.parts_of(value)
        meanings = [
            each._replace(fields=[field for field in each.fields if not added.has(each.table, field.key)])
            for each in adjust.meanings_of(game, target)
        ]
        meaning, field = adjust.choose_field(meanings, target, name)
        for subject in meaning.subjects:
            RequestedChange(subject, field, sign, text).adjustment(game)
    except Refusal as refusal:
        raise Refusal(refusal.code, _PLAIN_ADJUST) from None
