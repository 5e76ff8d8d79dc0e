"""Finding the commands in a mention. Everything else in it is prose, which is neither played nor stored."""

import re
from dataclasses import dataclass, field

from jeongsan import limits
from jeongsan.chat import rolls, wording
from jeongsan.chat.community import Community
from jeongsan.chat.platform import Mention
from jeongsan.chat.questions import QUESTIONS
from jeongsan.engine.play.refusal import some
from jeongsan.engine.reading.dice_replies import holds_dice
from jeongsan.engine.reading.message import BAD_FORM, bracketed
from jeongsan.engine.schema import terms
from jeongsan.session.history import HISTORY
from jeongsan.wording import Language, Term, Text, fold, nearest, spelling_index, squash

AS = Term("as", "캐릭터", "대리")
PRACTICE = Term("practice", "연습", "모의전")
CORRECT = Term("correct", "정정")
RESTORE = Term("restore", "복구")
BACKDATE, UNDO = Term("backdate", "소급"), Term("undo", "소급_취소")
STOP = Term("stop", "그만", "end", "종료")
_ORGANISERS_WORDS = (CORRECT, RESTORE, HISTORY, BACKDATE, UNDO, *QUESTIONS)
_BOT_WORDS = spelling_index((AS, PRACTICE, *_ORGANISERS_WORDS))
_ASIDES = frozenset("ooc ic cw npc 사담 잡담 오너 괄호".split())  # never an attempt at a command
_MOST_BRACKETS = 100
# How alike a word and an action must be for the word to count as a misspelling. A running clock calls for more doubt.
_ALIKE_WHEN_DUE, _ALIKE = 0.6, 0.8
_HALF_BRACKETED = re.compile(r"[\[【〔] ?([^\s/]{1,100})|(?<!\S)([^\s/]{1,100}?)(?: ?/[^\n]{0,100}?)?[\]】〕]")
_BEFORE_A_SLASH = re.compile(r"(?<![^\s({<])([^\s/({<]{1,100}) ?/")
_OTHER_BRACKETS = re.compile(r"[(<{「『〈《]([^()<>{}「」『』〈〉《》]{1,100})[)>}」』〉》]")
_ACCOUNT = re.compile(r"@[\w.@-]+", re.ASCII)


@dataclass
class ParsedMention:
    """What a mention asks for. Unless there is a `refusal`, only one of `game`, `bot` and `rolls` has anything."""

    text: str
    game: list[str] = field(default_factory=list)  # each in its brackets, and perhaps misspelt
    bot: list[tuple[Term, str]] = field(default_factory=list)  # one of the bot's own words, and what follows its slash
    rolls: list[str] = field(default_factory=list)
    actors: list[str] = field(default_factory=list)  # what follows the slash of each [as/…]
    refusal: Text | None = None

    @property
    def is_chatter(self) -> bool:
        return not (self.game or self.bot or self.rolls or self.refusal)


def read_commands(mention: Mention, community: Community) -> ParsedMention:
    if len(bracketed(mention.warning + mention.text)) > _MOST_BRACKETS:
        return ParsedMention("", refusal=wording.TOO_MANY_COMMANDS(limit=limits.CHAIN))
    commands = _commands_in(f"{_own_warning(mention)}\n{mention.text}".strip(), mention.sender, community)
    is_in_doubt = mention.parent_warning is None or mention.sender in community.due
    if commands.is_chatter and is_in_doubt and not _commands_in(mention.warning, "", community).is_chatter:
        commands.refusal = wording.COPIED_WARNING
    is_from_staff = mention.sender in community.organisers and not commands.actors
    if is_from_staff and [community.actions.verb_in(each) for each in commands.game] == [terms.HELP]:
        commands.game, commands.bot = [], [(terms.HELP, "")]
    return commands


def organisers_help(community: Community) -> Text:
    """The answer to an organiser's [help]."""
    orders = [verb.key for verb in community.game.system.verbs if verb.organiser]
    in_brackets = [[wording.COMMAND(word=each) for each in words] for words in (orders, _ORGANISERS_WORDS)]
    return wording.ORGANISERS_HELP(orders=in_brackets[0], words=in_brackets[1])


def _own_warning(mention: Mention) -> str:
    """The content warning, without the brackets that an app copied from the post above, or that the text repeats."""
    if mention.parent_warning is None:
        return ""
    warning, copied = mention.warning, {fold(each[1]) for each in bracketed(f"{mention.parent_warning} {mention.text}")}
    for each in bracketed(warning):
        if fold(each[1]) in copied:
            warning = warning.replace(each[0], " ")
    return " ".join(each[0] for each in bracketed(warning))


def _commands_in(text: str, sender: str, community: Community) -> ParsedMention:
    commands, others, prose = ParsedMention(text), list[re.Match[str]](), text
    for bracket in bracketed(text):
        prose = prose.replace(bracket[0], " ")
        if not _file_by_kind(bracket, commands, community):
            others.append(bracket)
    if commands.game and holds_dice(text):  # a dice bot's reply beside an action is no roll to make
        commands.rolls = []
    likeness = _ALIKE_WHEN_DUE if sender in community.due and commands.is_chatter else _ALIKE
    commands.game += [each[0] for each in others if _is_misspelt(each[1], sender, community, likeness)]
    bare = _ACCOUNT.sub("", text).strip()
    if commands.is_chatter and rolls.is_plain_roll(bare):
        commands.rolls = [bare]
    attempts = [each[1] or each[2] for each in _HALF_BRACKETED.finditer(prose)]
    if commands.is_chatter and not others:
        attempts += [bare.rstrip(" .!~")[:100], *_BEFORE_A_SLASH.findall(prose)]
        if sender in community.due or _OTHER_BRACKETS.fullmatch(bare):  # role-play has many brackets of other kinds
            attempts += _OTHER_BRACKETS.findall(prose)
    if action := next((each for each in attempts if community.actions.verb_in(each)), None):
        commands.refusal = BAD_FORM(action=action).text
    else:
        commands.refusal = _refusal_of_mixture(commands, community.language)
    return commands


def _file_by_kind(bracket: re.Match[str], commands: ParsedMention, community: Community) -> bool:
    """Add a pair of brackets to the commands of its kind, if any. The campaign's actions beat the bot's own words."""
    head, slash, rest = (part.strip() for part in bracket[1].partition("/"))
    word = _BOT_WORDS.get(squash(head))
    if community.actions.verb_in(head):
        commands.game.append(bracket[0])
    elif word is AS and slash:
        commands.actors.append(rest)
    elif word and word is not AS:
        commands.bot.append((word, rest))
    elif fold(head) in _ASIDES:
        return False
    elif rolls.starts_as_a_roll(bracket[1]):
        commands.rolls.append(bracket[1])
    elif community.actions.holds_command(bracket[0]):
        commands.game.append(bracket[0])
    elif rolls.has_notation(bracket[1]):
        commands.rolls.append(bracket[1])
    else:
        return False
    return True


def _is_misspelt(word: str, sender: str, community: Community, likeness: float) -> bool:
    """Whether a word is nearly the name of something that this account could do."""
    game, is_organiser = community.game, sender in community.organisers
    verbs = [verb.key for verb in game.system.verbs if verb.runner or is_organiser]
    skills = [skill.name for name in community.characters_of(sender) for skill in game.skills_of(name)]
    bot_words = _ORGANISERS_WORDS if is_organiser else ()
    return fold(word.partition("/")[0]) not in _ASIDES and bool(
        nearest(word, [*verbs, *skills, *game.listed_items(), *bot_words], likeness)
    )


def _refusal_of_mixture(commands: ParsedMention, language: Language) -> Text | None:
    """The refusal of a message that could be done only in part."""
    bot = [f"{word.say(language)}/{rest}".rstrip("/") for word, rest in commands.bot]
    kinds = [*(each[1:-1] for each in commands.game[:1]), *bot, *commands.rolls[:1]]
    if len(kinds) > 1:
        return wording.ONE_AT_A_TIME(commands=some((f"[{each[:60]}]" for each in kinds), 3))
    if len(commands.rolls) > limits.CHAIN:
        return wording.TOO_MANY_COMMANDS(limit=limits.CHAIN)
    if len(set(commands.actors)) > 1:
        return wording.ONE_ACTOR
    if commands.actors and not kinds:
        return wording.NO_ACTION
    return None
