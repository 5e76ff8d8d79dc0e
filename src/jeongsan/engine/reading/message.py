"""Reading a row's action, which may be a whole pasted message with `[action/target/value]` somewhere in it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import USE
from jeongsan.engine.play.play import Play, Step
from jeongsan.engine.play.refusal import NO_ACTOR, Reason, Refusal, some
from jeongsan.engine.play.skills import ReplyCommand, Skill
from jeongsan.engine.reading.dice_replies import holds_dice, without_dice
from jeongsan.engine.reading.names import Names, named
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import Text, fold, spells, squash, suggestion

_BRACKETED = re.compile(r"[\[【〔]([^\[\]【】〔〕]*+)[\]】〕]")
_FIRST_WORD = re.compile(r"[^\s\d:,/\\|.-]*")
_COUNT = re.compile(r"[^/]*[0-9] ?/ ?[0-9]+")  # [1/2] on a long post, or [HP 30/50]
_ITEM_WORD = re.compile(r"아이템|item", re.IGNORECASE)
_SKILL_WORD = rf"포지션|스킬|기술|특기|skill|{_ITEM_WORD.pattern}"
# A word for using a skill, with or without its name: 스킬 사용, use Hail, 스킬: 우박, 우박 사용.
_USING = re.compile(
    rf"(?P<before>(?:use ?)?(?:{_SKILL_WORD})(?: ?(?:사용|발동))?|use|사용)?[ :]*+"
    r"(?P<name>.{0,100}?) ?(?P<after>사용|발동)?",
    re.IGNORECASE,
)

_UNKNOWN_ACTION = Reason(
    "unknown_action",
    "'{action}' is not an action.{hint}",
    "'{action}' 행동은 없습니다.{hint}",
    key="message.unknown_action",
)
_ACTIONS = Text(" The actions are: {actions}.", " 가능한 행동: {actions}.", key="message.actions")
BAD_FORM = Reason(
    "bad_form",
    "Write the command in the form [{action}/target], with the brackets and the slash.",
    "명령은 [{action}/대상]처럼 대괄호 안에 /로 나누어 적어 주세요.",
    key="message.bad_form",
)
_COUNT_AFTER_A_SPACE = Reason(
    "bad_form",
    "A command has at most two slashes. If {count} is how many, put it after a space: [{command} {count}].",
    "명령에는 /를 두 개까지 쓸 수 있습니다. {count:이/가} 개수라면 [{command} {count}]처럼 띄어 적어 주세요.",
)
_TWO_COMMANDS = Reason(
    "two_commands",
    "There is more than one command here: {commands}. Send one at a time.",
    "명령이 여러 개입니다: {commands}. 한 번에 하나씩 보내 주세요.",
    key="message.two_commands",
)
_LONG_CHAIN = Reason(
    "two_commands",
    "One message can hold at most {limit} commands.",
    "한 메시지에는 명령을 {limit}개까지 적을 수 있습니다.",
    key="message.long_chain",
)
_DISAGREES = Reason(
    "ambiguous_command",
    "The message says '{pasted}', but the cell beside it says '{typed}'. Keep one of them.",
    "메시지('{pasted}')와 옆 칸('{typed}')의 내용이 다릅니다. 하나만 남겨 주세요.",
    key="message.disagrees",
)
_WHICH_SKILL = Reason(
    "which_skill",
    "Say which to use, like [{first}/target]: {choices}.",
    "무엇을 쓸지 [{first}/대상]처럼 적어 주세요: {choices}.",
    key="message.which_skill",
)
_NO_SKILL = Reason(
    "not_owned",
    "{name} has nothing of the kind to use.",
    "{name}에게는 그렇게 쓸 스킬이나 아이템이 없습니다.",
    key="message.no_skill",
)
_ORGANISER_ONLY = Text(
    "Only an organiser can {action}, so nothing was done.",
    "{action:은/는} 총괄만 할 수 있어 처리하지 않았습니다.",
    key="message.organiser_only",
)
_IF_YOUR_OWN = Text(
    "This was taken for a runner's message. An organiser's own row has no actor, and just '{action}' as its action.",
    "러너의 메시지로 보았습니다. 총괄의 행에는 캐릭터 없이 행동 칸에 '{action}'만 적습니다.",
    key="message.if_your_own",
)


def bracketed(text: str) -> list[re.Match[str]]:
    """Each pair of brackets in the text. A match's group 1 is what is inside."""
    return list(_BRACKETED.finditer(text))


def organiser_only(verb: Verb) -> Refusal:
    """The refusal of an order that a runner sent. Only the organisers are told how to give it."""
    return Refusal("organiser_only", _ORGANISER_ONLY(action=verb.key), _IF_YOUR_OWN(action=verb.key))


class _Using(NamedTuple):
    """A word such as 스킬 사용, which leaves the skill to the next part of the command, or to the actor."""

    item: bool


class _Command(NamedTuple):
    action: Verb | Skill | _Using
    parts: Sequence[str] = ()
    pasted: bool = False
    later: "Sequence[_Command]" = ()  # the rest of a chain


class _Unreadable(Exception):
    """No command was found. Its argument is the nearest thing to one."""


class _Vocabulary:
    """What a command may start with. A skill or item beats a verb of the same name, so verbs can be added later."""

    def __init__(self, verbs: Iterable[Verb], skills: Names[Skill], chains: bool = False) -> None:
        self._chains = chains
        self._verbs = {squash(spelling): verb for verb in verbs for spelling in verb.key.spellings}
        self._skills = skills

    def action(self, word: str) -> Verb | Skill | _Using | None:
        if self._skills.matches(word):
            return self._skills.find(word)
        if verb := self._verbs.get(squash(word)):
            return verb
        using = _USING.fullmatch(word.strip()) if self._skills.spellings else None
        if not using or not (using["before"] or using["after"]):
            return None
        if using["name"]:
            return self._skills.find(using["name"]) if self._skills.matches(using["name"]) else None
        return _Using(item=bool(_ITEM_WORD.search(word)))

    def verb(self, word: str) -> Verb | None:
        return self._verbs.get(squash(word))

    def starts_with_action(self, attempt: str) -> str | None:
        word = first_word(attempt)
        return word if isinstance(self.action(word), Verb | Skill) else None

    def command(self, cell: str) -> _Command:
        action = self.action(cell)
        if not action and holds_dice(cell):
            cell = without_dice(cell) or cell
            action = self.action(cell)
        if action:
            return _Command(action)
        groups = _BRACKETED.findall(cell)
        # Prose has brackets too. A command starts with an action, or at least has a command's slash.
        actions = {group: self.action(group.split("/")[0]) for group in groups}
        attempts = [group for group in groups if self.is_attempt(group, actions[group])]
        found = [(group, action) for group in attempts or groups if (action := actions[group])]
        if found and len(attempts) > 1 and self._chains:
            return self._chain(attempts, found)
        if found and len(attempts) > 1:
            raise _TWO_COMMANDS(commands=some((f"[{attempt[:60]}]" for attempt in attempts), 3))
        if not found:
            raise _Unreadable((attempts or groups or [cell])[-1].strip())
        return self._split(*found[0])

    def _chain(self, attempts: Sequence[str], found: Sequence[tuple[str, Verb | Skill | _Using]]) -> _Command:
        if len(attempts) > limits.CHAIN:
            raise _LONG_CHAIN(limit=limits.CHAIN)
        if len(found) < len(attempts):
            raise _Unreadable(next(each for each in attempts if each not in dict(found)).strip())
        first, *later = (self._split(*each) for each in found)
        return first._replace(later=later)

    def _split(self, group: str, action: Verb | Skill | _Using) -> _Command:
        head, *parts = (part.strip() for part in group.split("/"))
        if len(parts) > (3 if isinstance(action, _Using) else 2):
            if len(parts) == 3 and parts[2].isdecimal() and not parts[1].isdecimal():
                raise _COUNT_AFTER_A_SPACE(command=group.rpartition("/")[0].strip()[:100], count=parts[2][:10])
            raise BAD_FORM(action=head)
        return _Command(action, parts, pasted=True)

    def is_attempt(self, group: str, action: object) -> bool:
        """Whether what is inside a pair of brackets was meant as a command."""
        if isinstance(action, _Using):  # a bare [스킬] beside another command is its heading
            return "/" in group or "사용" in group
        return bool(action) or ("/" in group and not _COUNT.fullmatch(group))


class ActionReader:
    """Reads a row's command, among this game's verbs, skills and items."""

    def __init__(self, game: Game, without: Sequence[Verb] = ()) -> None:
        self._game, system = game, game.system
        self._verbs = [verb for verb in system.verbs if verb not in without]
        skills = [*game.skills.values(), *game.items.values(), *game.commands.values()]
        self._skills: Names[Skill] = named(Text("the skills", "스킬"), skills, game.secret_names() | game.npc_skills())
        self._vocabulary = _Vocabulary(self._verbs, self._skills, system.chains)

    def holds_command(self, text: str) -> bool:
        """Whether a chat message has a command in brackets, or an attempt at one that deserves an answer."""
        for group in _BRACKETED.findall(without_dice(text)):
            try:
                action = self._vocabulary.action(group.split("/")[0]) or self._vocabulary.starts_with_action(group)
            except Refusal:  # it could mean two skills
                return True
            if action or self._vocabulary.is_attempt(group, None):
                return True
        return False

    def verb_in(self, text: str) -> str | None:
        """The key of the verb that a message's command has, `USE` for a skill or item, or None if it can't be read."""
        try:
            action = self._vocabulary.command(text).action
        except (_Unreadable, Refusal):
            return None
        return action.key if isinstance(action, Verb) else USE

    def steps_in(self, cell: str, actor: str) -> list[Step]:
        """The commands in an action cell. Nothing is played. Raises a `Refusal` if it can't be read."""
        play = Play(Row(0, actor=actor, action=cell), self._game.settings, self._game.listeners)
        self.read(play)
        assert play.action
        return [Step(play.action, play.target, play.value), *play.later_steps]

    def only_tells(self, text: str) -> bool:
        """Whether a message's command is a question, such as `[status]`."""
        key = self.verb_in(text)
        return any(verb.tells for verb in self._verbs if verb.key == key)

    def word_for(self, action: Verb | Skill) -> str:
        """The word to write for an action. A verb whose usual word is a skill's name gets another of its spellings."""
        if isinstance(action, Skill):
            return action.name
        spellings = (action.key.say(self._game.language), *action.key.spellings)
        return next((each for each in spellings if self.verb_in(each) == action.key), spellings[0])

    def has_a_shop_verb(self, text: str) -> bool:
        """Whether the text starts with one of `SHOP_VERBS`, or a pair of its brackets does."""
        heads = map(first_word, [text, *_BRACKETED.findall(text)])
        return any(spells(head, *terms.SHOP_VERBS) and not self._skills.matches(head) for head in heads)

    def read(self, play: Play) -> None:
        """Fill in the play's action, and its target and value if they were pasted."""
        cell = play.row.action
        command = self._command(play)
        action, target, value = self._step(play, command, play.target, play.value)
        pasted = command.pasted
        if isinstance(action, Verb) and action.organiser and pasted and not play.actor and has_prose(play.row.action):
            raise organiser_only(action)
        if command.later:
            later = [self._step(play, each, "", "") for each in command.later]
            verbs = [each for each in (action, *(step.action for step in later)) if isinstance(each, Verb)]
            if any(verb.organiser or verb.tells for verb in verbs):
                raise _TWO_COMMANDS(commands=some((f"[{each[:60]}]" for each in _BRACKETED.findall(cell)), 3))
            play.later_steps = later
        play.take(action)
        play.target, play.value, play.pasted = target, value, pasted

    def _step(self, play: Play, command: _Command, target: str, value: str) -> Step:
        action, parts = command.action, command.parts
        if isinstance(action, _Using):
            if parts and self._skills.matches(parts[0]):
                action, parts = self._skills.find(parts[0]), parts[1:]
            elif not parts and self._skills.matches(target):
                action, target, value = self._skills.find(target), value, ""
            else:
                action = self._own_skill(play.actor, action, parts)
        if parts:
            target, value = self._agreed(parts[0], target), self._agreed("".join(parts[1:]), value)
        if isinstance(action, ReplyCommand) and not action.takes(target):
            action = self._vocabulary.verb(action.name) or action
        return Step(action, target, value)

    def _command(self, play: Play) -> _Command:
        cell, vocabulary = play.row.action, self._vocabulary
        if waivers.NO_SHOP in play.row.waivers and self.has_a_shop_verb(cell) and play.waives(waivers.NO_SHOP):
            system = self._game.system
            verbs = [verb for verb in system.verbs if verb.key not in terms.SHOP_VERBS]
            vocabulary = _Vocabulary(verbs, self._skills, system.chains)
        try:
            return vocabulary.command(cell)
        except _Unreadable as unreadable:
            raise self._unreadable(play.actor, unreadable.args[0], vocabulary) from None

    def _own_skill(self, actor: str, using: _Using, parts: Sequence[str]) -> Skill:
        """The skill that a bare `[use skill]` means: the actor's only one or, if they own none, the only common one."""
        if len(parts) > 2 or (len(parts) == 2 and not self._game.is_known(parts[0])):
            self._skills.find(parts[0])  # [스킬/name/target], with the name misspelt
        if not actor:
            raise NO_ACTOR()
        if not self._game.adjustable(actor):
            self._game.names.find(actor)
        skills = [] if using.item else self._game.skills_of(actor)
        skills = [skill for skill in skills if skill.owners] or skills
        if len(skills) == 1:
            return skills[0]
        choices = [skill.name for skill in skills] or self._game.listed_items()
        if not choices:
            raise _NO_SKILL(name=actor)
        raise _WHICH_SKILL(first=choices[0], choices=some(choices))

    def _unreadable(self, actor: str, attempt: str, vocabulary: _Vocabulary) -> Refusal:
        if word := vocabulary.starts_with_action(attempt):
            return BAD_FORM(action=word)
        game, action = self._game, attempt.split("/")[0].strip()[:40]
        verbs = [verb.key for verb in self._verbs if not (actor and verb.organiser)]
        skills = [skill.name for skill in game.skills_of(actor)]
        spellings = {spelling for verb in verbs for spelling in verb.spellings}
        own = some(skill for skill in skills if skill not in spellings)
        main = [verb for verb in verbs if verb not in terms.SHOP_VERBS]  # `[help]` has them all
        hint = suggestion(action, [*verbs, *skills, *game.listed_items()]) or _ACTIONS(actions=[*main, *own])
        return _UNKNOWN_ACTION(action=action, hint=hint)

    def _agreed(self, pasted: str, typed: str) -> str:
        """A target or value from the message or from its own cell, which must agree if both have one."""
        if pasted and typed and fold(pasted) != fold(typed):
            meant = self._game.names.matches(pasted)  # a nickname in the message, and the roster's name beside it
            if not meant or meant != self._game.names.matches(typed):
                raise _DISAGREES(pasted=pasted, typed=typed)
        return pasted or typed


def first_word(attempt: str) -> str:
    """The word that an attempt at a command starts with, which may be an action's name."""
    found = _FIRST_WORD.match(attempt.lstrip("[("))
    return found[0] if found else ""


def has_prose(cell: str) -> bool:
    """Whether a message has words of its own, besides commands and dice."""
    return any(map(str.isalnum, _BRACKETED.sub("", without_dice(cell))))
