"""Rewriting each row of format 1 that today's format would rule otherwise.

Format 1 refused much that is read today, and such a row is kept refused. It also passed over what it had no use for,
which today gives dice or refuses the row, and that is moved to the row's note. Whether an action has a use for its
target can depend on the battle, so the rows are played as they are upgraded.
"""

from collections.abc import Iterator, Mapping

from jeongsan.engine.play import dice
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.reading.dice_replies import holds_dice
from jeongsan.engine.reading.message import has_prose, organiser_only
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.kinds import split_list
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import Verb
from jeongsan.tables import log
from jeongsan.tables.upgrade.first_commands import PlainCommand, PlainCommands, check_plain_adjustment
from jeongsan.tables.upgrade.rewrites import Rewrite
from jeongsan.tables.upgrade.second_rows import play_as_it_was
from jeongsan.wording import MESSAGES, Language, Term, Text, fold

_PARTS = (terms.TARGET, terms.VALUE)  # in the order of a command
_BEFORE_THE_ACTION = ("finished", "ambiguous_command", "organiser_only")  # codes that both formats give first
_UNUSED = {  # by the key of the message that refuses it
    "leftovers.no_use_for_target": terms.TARGET,
    "leftovers.no_use_for_value": terms.VALUE,
    "leftovers.listed_twice": terms.BATTLE,
}
_OF_A_DIE = ("impossible_face", "dice_needed", "no_seed", "bad_id")
_ROUND_BRACKETS, _LONGEST_EXCERPT = str.maketrans("[【〔]】〕", "((()))"), 200

_KEPT = Text(
    "Format 1 refused this row ({code}), so it stays refused.",
    "형식 1에서 거부된 행이라({code}) 그대로 거부합니다.",
)
_ONLY_THE_COMMAND = Text(
    "Only {command} is read from this message, as in format 1.",
    "형식 1에서처럼 이 메시지에서는 {command}만 읽었습니다.",
)
_DICE_IGNORED = Text(
    "The dice bot's reply in this message is not used, as in format 1. To use its faces, type them in the dice cell.",
    "형식 1에서처럼 이 메시지에 있는 다이스봇의 결과는 쓰지 않았습니다. 그 눈을 쓰려면 다이스 칸에 적어 주세요.",
)
_LEFT_OUT = Text(
    "The action has no use for '{text}', which is left out, as in format 1.",
    "이 행동에 쓰이지 않는 '{text}' 부분은 형식 1에서처럼 빼고 읽었습니다.",
)
_ONCE_EACH = Text(
    "Whoever is listed twice is counted once, as in format 1.", "두 번 적힌 이름은 형식 1에서처럼 한 번만 셌습니다."
)
_ONE_ACTOR = Text(
    "In format 1, which this row was written in, a row has one actor.",
    "이 행을 적을 때의 형식 1에서는 한 행에 캐릭터를 한 명만 적습니다.",
)
_TOO_MANY_DICE = Text("More dice were typed than this takes.", "필요한 것보다 많은 다이스가 적혀 있습니다.")


class FirstFormatRows:
    """Upgrades a log's ready rows, from the top down."""

    def __init__(self, campaign: Campaign) -> None:
        self._replay = Replay(campaign)
        self._commands = PlainCommands(self._replay.game)
        self._language = campaign.language
        # With no seeded dice to keep, format 1 refuses what an action has no use for, as today's format does.
        settings = campaign.settings
        self._is_seeded = settings[terms.SEED] is not None and settings[terms.BLANK_DICE] != terms.REFUSE

    def upgrade(self, typed: Row, unread: Mapping[Term, str]) -> tuple[Row, Rewrite | None]:
        """The row as today's format must get it. `unread` are its cells that only today's format can read."""
        upgrade = _RowUpgrade(typed, self._replay, self._is_seeded, self._language)
        upgrade.run(self._commands, unread)
        row, later = play_as_it_was(self._replay, upgrade.row)
        rewrite = Rewrite(typed, upgrade.cells, upgrade.note(), upgrade.reasons)
        if later:
            rewrite = rewrite.then(later)
        return (row._replace(as_typed=typed), rewrite) if rewrite.reasons else (typed, None)


class _RowUpgrade:
    """Follows one row through format 1's checks, in their order, since the first that failed gave the row its code."""

    def __init__(self, row: Row, replay: Replay, is_seeded: bool, language: Language) -> None:
        self.row = row
        self.cells: dict[Term, str] = {}
        self.reasons: list[tuple[Term, Text]] = []
        self._replaced: dict[Term, str] = {}  # what the rewritten cells held
        self._replay, self._game, self._is_seeded, self._language = replay, replay.game, is_seeded, language

    def run(self, commands: PlainCommands, unread: Mapping[Term, str]) -> None:
        fault = self.row.fault
        if terms.TIME in unread:  # it would fire timers, and date the rows below
            self.cells[terms.TIME], self._replaced[terms.TIME] = "", unread[terms.TIME]
        try:
            command = self._read_command(commands)
        except Refusal as unreadable:
            if unread or not self._is_as_unreadable_today(fault or unreadable):
                self._make_unreadable()
                self._keep_refused(fault or unreadable, next(iter(unread), terms.ACTION))
            return
        if fault and unread:
            self._keep_refused(fault, next(iter(unread)))
        elif not fault and self._code() not in _BEFORE_THE_ACTION:
            try:
                self._check_action(command)
            except Refusal as refusal:
                if self._code() != self._code(log.kept_refused(self.row, refusal.code)):
                    self._keep_refused(refusal, terms.ACTION)

    def note(self) -> str:
        return "\n".join(f"{key.say(self._language)}: {text}" for key, text in self._replaced.items())

    # The checks.

    def _is_as_unreadable_today(self, refusal: Refusal) -> bool:
        message = self.row.action
        if holds_dice(message) or self._code() not in (refusal.code, "finished"):
            return False
        return refusal.code == "organiser_only" or self._replay.actions.verb_in(message) is None

    def _read_command(self, commands: PlainCommands) -> PlainCommand:
        """Take the command out of its message, if today's format would read more of the message."""
        message = self.row.action
        command = commands.read(message)
        action = command.action
        is_order = isinstance(action, Verb) and action.organiser and not self.row.actor
        if not command.is_pasted:
            return command
        if isinstance(action, Verb) and is_order and has_prose(message):
            if not self._is_seeded and self._code(self.row._replace(action=command.text)) != "ambiguous_command":
                raise organiser_only(action)
            self._rewrite(terms.ACTION, command.text, _ONLY_THE_COMMAND(command=command.text))
        elif holds_dice(message):
            self._rewrite(terms.ACTION, command.text, _DICE_IGNORED)
        elif self._replay.actions.verb_in(message) is None:
            self._rewrite(terms.ACTION, command.text, _ONLY_THE_COMMAND(command=command.text))
        return command

    def _check_action(self, command: PlainCommand) -> None:
        action, verb = command.action, command.action.key if isinstance(command.action, Verb) else None
        target, value = (self._part(command, key) for key in _PARTS)
        is_custom = self._game.system.key == "custom"
        if is_custom and value and verb in (None, terms.BATTLE):  # today these may take a value
            if not self._is_seeded:
                raise self._no_use_for(action, value)
            command = self._leave_out(command, terms.VALUE)
        while unused := self._unused_part(command):
            if not self._is_seeded or (unused == terms.TARGET and self._covers_an_ally(action, target)):
                return
            command = self._count_once(command) if unused == terms.BATTLE else self._leave_out(command, unused)
        if isinstance(action, Verb) and action.together and self._has_several_actors():
            raise dice.NO_DICE() if self.row.dice and not action.rolls else Refusal("unknown_name", _ONE_ACTOR)
        if verb == terms.ADJUST:
            check_plain_adjustment(self._game, self.row, target, value)
        for key, text in ((terms.VALUE, value), (terms.TARGET, target)):
            if text and not self._part(command, key):
                self._check_misplaced_dice(text)
        if is_custom and self.row.dice and self._code() in _OF_A_DIE:
            self._check_dice_count(len(self.row.dice))

    def _unused_part(self, command: PlainCommand) -> Term | None:
        """What today's format refuses the row for having: a target, a value, or (`battle`) a fighter twice."""
        target, value = (self._part(command, key) for key in _PARTS)
        ruling = self._replay.try_row(self.row) if target or value else None
        if not ruling or not ruling.code:
            return None
        for text in _with_quoted(ruling.events[-1][0].line):
            if text.en == dice.MISPLACED.text.en:
                return terms.VALUE if text.fields["text"] == value[:60] else terms.TARGET
            for key, part in _UNUSED.items():
                if text.en == MESSAGES[key].en:
                    return part
        return None

    def _has_several_actors(self) -> bool:
        return not self._game.characters_named(self.row.actor) and bool(self._replay.several_actors(self.row.actor))

    def _covers_an_ally(self, action: Verb | Skill, target: str) -> bool:
        """Whether it is a wizard's defence with an ally as its target, which was always refused."""
        defends = action.key == terms.DEFEND if isinstance(action, Verb) else action.effect == terms.GUARD
        if self._game.system.key != "wizard" or not defends:
            return False
        actor = self._game.names.find(self.row.actor)
        return any(each is not actor and each.faction == actor.faction for each in self._game.characters_named(target))

    def _no_use_for(self, action: Verb | Skill, value: str) -> Refusal:
        if self.row.dice is None and dice.are_faces(value) and not self._game.is_known(value):
            return dice.MISPLACED(text=value[:60])
        name = action.key if isinstance(action, Verb) else action.name
        return Refusal("bad_form", MESSAGES["leftovers.no_use_for_value"](action=name, text=value[:60]))

    def _check_misplaced_dice(self, left_out: str) -> None:
        """Refuse faces that were typed in the wrong cell, if the row goes on to roll from the seed."""
        game = self._game
        if self.row.dice is not None or game.system.numbers_beside_dice:
            return
        if left_out[0].isdecimal() and dice.are_faces(left_out) and not all(map(game.is_known, split_list(left_out))):
            comes_to_roll = self._code(self.row._replace(id="")) == "bad_id"
            if comes_to_roll and self._code() != "bad_id":
                raise dice.MISPLACED(text=left_out)

    def _check_dice_count(self, count: int) -> None:
        """Refuse too many dice before any bad face, as `custom` did. Today it counts them last, for triggers' sake."""
        if self._code(self.row._replace(dice=(1,) * count, waivers=(waivers.EVERY_DIE,))) == "dice_count":
            raise Refusal("dice_count", _TOO_MANY_DICE)

    def _code(self, row: Row | None = None) -> str | None:
        """The code with which today's format would refuse this row, or another in its place."""
        return self._replay.try_row(row or self.row).code

    # Rewriting it.

    def _part(self, command: PlainCommand, key: Term) -> str:
        """The row's target or value, from the command or else from its own cell."""
        pasted = "".join(command.parts[_PARTS.index(key) :][:1])
        return pasted or (self.row.target if key == terms.TARGET else self.row.value)

    def _leave_out(self, command: PlainCommand, key: Term) -> PlainCommand:
        return self._replace_part(command, key, "", _LEFT_OUT(text=self._part(command, key)[:60]))

    def _count_once(self, command: PlainCommand) -> PlainCommand:
        names: dict[object, str] = {}
        for name in self._game.names.split(self._part(command, terms.TARGET)):
            names.setdefault(tuple(self._game.names.matches(name)) or fold(name), name)
        return self._replace_part(command, terms.TARGET, ", ".join(names.values()), _ONCE_EACH)

    def _replace_part(self, command: PlainCommand, key: Term, text: str, reason: Text) -> PlainCommand:
        place = _PARTS.index(key)
        if (self.row.target, self.row.value)[place]:
            self._rewrite(key, text, reason)
        if any(command.parts[place : place + 1]):
            command = command.with_part(place, text)
            self._rewrite(terms.ACTION, command.text, reason)
        return command

    def _rewrite(self, key: Term, text: str, reason: Text) -> None:
        row = self.row
        self._replaced.setdefault(key, row._asdict()[key])
        self.cells[key] = text
        self.reasons.append((key, reason))
        self.row = row._replace(
            action=self.cells.get(terms.ACTION, row.action),
            target=self.cells.get(terms.TARGET, row.target),
            value=self.cells.get(terms.VALUE, row.value),
        )

    def _make_unreadable(self) -> None:
        """Rewrite the message so that today's format finds no action in it either, as an action can fire timers."""
        self._replaced[terms.ACTION] = self.row.action
        self.cells[terms.ACTION] = f"({self.row.action.translate(_ROUND_BRACKETS)[:_LONGEST_EXCERPT]})"
        self.row = self.row._replace(action=self.cells[terms.ACTION])

    def _keep_refused(self, refusal: Refusal, column: Term) -> None:
        why = refusal.text.say(self._language)
        self.cells[log.KEPT_REFUSED] = f"{refusal.code}: {why}"
        self.reasons.append((column, _KEPT(code=refusal.code)))
        self.row = log.kept_refused(self.row, refusal.code, why)


def _with_quoted(said: object) -> Iterator[Text]:
    """A message, and each that is inside it: a system may add words of its own to a refusal."""
    if isinstance(said, Text):
        yield said
        for field in said.fields.values():
            yield from _with_quoted(field)
