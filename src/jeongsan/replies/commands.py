"""A runner's command that the replies answer: `[search/desk]`, `[Draw]` or `[Draw/10]`."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.play import refusal
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal, some
from jeongsan.engine.play.skills import Item, ReplyCommand, Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Number
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.guidance import form, listed_skills
from jeongsan.own_rules import words
from jeongsan.own_rules.part import USES, USES_ITEM
from jeongsan.own_rules.script import NO_RULE
from jeongsan.own_rules.use import Use, UseFailed
from jeongsan.replies.index import CommandReplies, Reply, ReplyGroup
from jeongsan.replies.part import NewUse, Replies
from jeongsan.replies.summing import summed
from jeongsan.wording import Text, fold

_TIMES = Number(1, limits.DRAWS, units=("회", "번", "개", "연", "연차", "times"))
_A_COUNT = re.compile(r"[-+]?[0-9][0-9,.]* ?(?:회|번|개|연|연차|times)?")

# One answer for a wrong keyword and for a right one that is still locked, so that trying tells nothing.
_NO_REPLY = Reason("no_reply", "Nothing comes of that.", "아무 일도 일어나지 않았습니다.", key="replies.no_reply")
_ONE_AT_A_TIME = Reason(
    "bad_value",
    "{action} can only be used one at a time here. Send it without a number.",
    "{action:은/는} 한 번씩만 쓸 수 있습니다. 횟수를 빼고 다시 보내 주세요.",
    key="replies.one_at_a_time",
)
_NOT_ALL = Text(
    "{action} can be used only {possible} time(s) now, so nothing was done. Send a smaller number.",
    "지금은 {action:을/를} {possible}회까지만 할 수 있어 처리하지 않았습니다. 횟수를 줄여 다시 보내 주세요.",
    key="replies.not_all",
)
_SEVERAL = Text("{name}: {action} ×{count}.", "{name}의 {action} {count}회.", key="replies.several")
_DAILY_LIFE = Text("Daily life: {commands}", "일상: {commands}", key="replies.daily_life")


class _Request(NamedTuple):
    keyword: str
    times: int


class ReplyCommands(Part):
    """A skill or item of the command's name is played first, as often as is asked. Only then is anything drawn."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.replies = game.part(Replies)
        self.own_rules, self._commands = self.replies.own_rules, self.replies.index.commands
        self._use_skill = game.handlers[USE]
        self._skills = {fold(name): each for name, each in (*game.skills.items(), *game.items.items())}
        for key, command in self._commands.items():
            if skill := self._skills.get(key):
                skill.has_replies = True
            else:
                keywords, answers_all = command.by_keyword, bool(command.otherwise.replies)
                game.commands[command.name] = ReplyCommand(command.name, keywords.keys(), answers_all)

    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return Replies.is_wanted(setup)

    @plays(USE)
    def answer(self, play: Play) -> None:
        skill = play.skill
        if not skill.has_replies:
            self._use_skill(play)
            return
        command = self._commands[fold(skill.name)]
        keyword, count = self._request(play, command)
        if count > 1:
            self.game.free_actor(play)
        actor = self._pay(play, count)
        if actor is None or play.trial:  # a trial's answer would tell `[status]` what is there
            return
        new_use = partial(self._new_use, play, actor)
        if self._reads_a_secret(play, command, actor):
            if count > 1:
                raise _ONE_AT_A_TIME(action=skill.name)
            play.stands = True
        groups = [group for group in (command.by_keyword.get(keyword), command.otherwise) if group]
        if count > 1 and 0 < (supply := sum(self.replies.supply(group, new_use) for group in groups)) < count:
            raise Refusal("out_of_stock", _NOT_ALL(action=skill.name, possible=supply))
        play.draw()  # whatever dice the reply needs are the row's own
        start = len(play.events)
        for number in range(1, count + 1):
            if not self._draw(play, groups, new_use, number, count):
                break
        play.stands = True  # or a later command's refusal would make guessing at keywords free
        if count > 1:
            play.events[start:] = summed(play.events[start:])

    def after_row(self, play: Play) -> None:
        """Refuse dice that were typed and never needed."""
        if isinstance(play.action, Skill) and play.action.has_replies and play.typed_left:
            play.roll()

    def _request(self, play: Play, command: CommandReplies) -> _Request:
        """Take the keyword and the count from the row, unless its skill needs the target and value itself."""
        if not command.by_keyword and self._is_aimed(play.skill):
            return _Request("", 1)
        keyword, count = play.target, play.value
        could_be_a_keyword = command.has_numeric_keywords or fold(keyword) in command.by_keyword
        if not count and _A_COUNT.fullmatch(keyword) and not could_be_a_keyword:
            keyword, count = "", keyword
        if count and not _A_COUNT.fullmatch(count):
            unused.no_value(self.game, play)
        play.target = play.value = ""
        return _Request(fold(keyword), refusal.read_value(_TIMES, count) if count else 1)

    def _is_aimed(self, skill: Skill) -> bool:
        if isinstance(skill, ReplyCommand):
            return False
        rule = self.own_rules.script.rules[skill.name]
        return bool(rule.aim or rule.needs_target or rule.takes_value) or skill.effect not in (None, words.OTHER)

    # Paying.

    def _pay(self, play: Play, count: int) -> Character | None:
        """Use the skill or item `count` times, or refuse the row. Gives the actor, or None if the use failed."""
        skill, start = play.skill, len(play.events)
        if count > 1:
            self._pay_for_several(play, skill, count)
        else:
            self._pay_once(play, skill)
        actor = self.game.actor(play)
        if any(isinstance(event, UseFailed) for event, _ in play.events[start:]):
            return None
        if count > 1 or not (isinstance(skill, Item) or self.game.battle_of(actor)):  # the reply says what was done
            paid = summed(play.events[start:], without=USES)
            del play.events[start:]
            if count > 1:
                play.tell(_SEVERAL(name=actor.name, action=skill.name, count=count))
            play.events += paid
        return actor

    def _pay_for_several(self, play: Play, skill: Skill, count: int) -> None:
        """A skill that uses a die or a secret is refused, or a later use's refusal would take that back for nothing."""
        stood, play.stands = play.stands, False
        try:
            for done in range(count):
                try:
                    self._pay_once(play, skill)
                except Refusal as why:
                    raise Refusal(why.code, _NOT_ALL(action=skill.name, possible=done) if done else why.text) from None
                if play.stands:
                    raise _ONE_AT_A_TIME(action=skill.name)
        finally:
            play.stands = stood

    def _pay_once(self, play: Play, skill: Skill) -> None:
        is_a_box = isinstance(skill, Item) and skill.effect is None  # it does nothing but give its reply
        if isinstance(skill, ReplyCommand) or is_a_box:
            actor, quantities = self.game.free_actor(play), self.own_rules.quantities
            quantities.conditions.check_can_act(actor)
            if is_a_box and quantities.inventory:
                quantities.inventory.take(actor, skill.name)
                play.tell(USES_ITEM(name=actor.name, action=skill.name))
            return
        more_steps, play.more_steps = play.more_steps, True  # the reply's dice follow the skill's
        self._use_skill(play)
        play.more_steps = more_steps

    # Drawing.

    def _new_use(self, play: Play, actor: Character, reply: Reply) -> Use:
        use = self.own_rules.new_use(play, self.replies.reader.reply(reply).rule, actor, self.game.battle_of(actor))
        use.direct = True
        return use

    def _reads_a_secret(self, play: Play, command: CommandReplies, actor: Character) -> bool:
        """Whether a miss would tell a secret, and so must be paid for. It is the same for every keyword."""
        if isinstance(play.skill, ReplyCommand):
            return False  # there is nothing to pay
        use = self.own_rules.new_use(play, NO_RULE, actor, self.game.battle_of(actor))
        return self.own_rules.secrets.among(self.replies.reader.required_by(command), use, None)

    def _draw(self, play: Play, groups: Sequence[ReplyGroup], new_use: NewUse, number: int, count: int) -> bool:
        """Give the reply of this `number`, from the first of the groups that has any. Says whether there was one."""
        lottery = next(filter(None, (self.replies.lottery(group, new_use) for group in groups)), None)
        if lottery is None:
            return _fail(play, _NO_REPLY())
        if why := self._unaffordable(play, lottery.replies, new_use, count if number == 1 else 1):
            return _fail(play, why)
        reply = self.replies.draw(lottery, play.draw)
        self.replies.give(play, reply, new_use(reply), None, number=number if count > 1 else 0)
        return True

    def _unaffordable(self, play: Play, replies: Sequence[Reply], new_use: NewUse, times: int) -> Refusal | None:
        """Why the actor can pay for none of these. Where some are free, one that costs is a mishap, and stops at 0."""
        first = None
        for reply in replies:
            if not (why := self.own_rules.prices.unpaid(play, new_use(reply), 1 if reply.is_limited else times)):
                return None
            first = first or why
        return first

    # What runners are told of them.

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        if isinstance(action, Verb) or not action.has_replies:
            return None
        return () if self._commands[fold(action.name)].by_keyword or not self._is_aimed(action) else None

    def help_lines(self, actors: Sequence[Character]) -> list[Text]:
        """A command with no keyword, weight or skill may be a secret word in itself, so it is left out."""
        usable = {skill.name for skill in listed_skills(self.game, actors)}
        forms = []
        for key, command in self._commands.items():
            skill = self._skills.get(key)
            if (skill.name in usable) if skill else (command.by_keyword or command.has_weights):
                forms.append(form(command.name, terms.KEYWORD if command.by_keyword else None))
        return [_DAILY_LIFE(commands=some(forms, 30))] if forms else []


def _fail(play: Play, why: Refusal) -> bool:
    """Refuse the row or, once that would take back a die, only end its draws."""
    play.refuse_unless_it_stands(why)
    play.tell(why.text, failed=[why.code])
    return False
