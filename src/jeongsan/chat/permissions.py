"""What a runner may send: the verbs and values that each `Verb` declares, and no text that isn't understood."""

import re

from jeongsan.chat import rolls, wording
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Step
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.reading.message import organiser_only
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import ANY_VALUE, Verb
from jeongsan.replies.index import index_of
from jeongsan.wording import Complaint, Text, spells

# Any encoding of a log holds these letters, and no reader of CSV or of dice gives them a meaning.
_WORDS = re.compile(r"[A-Za-z가-힣ㄱ-ㅣ@_.' -]{1,60}")
_GUESS = re.compile(r"[0-9A-Za-z가-힣ㄱ-ㅣ_.,'?!~() -]{1,60}")
_AMOUNT = re.compile(r"(?P<name>.{0,100}?) ?[x×*]? ?[-+]?[0-9][0-9,]{0,14} ?(?:[A-Za-z가-힣]{1,10}|%)?")


class ForStaff(Complaint):
    """The command is one that an organiser could send for the runner. `value` is the part that is theirs to give."""

    def __init__(self, action: str, value: str, allowed: Text | None = None) -> None:
        self.action, self.value = action, value[:60]
        super().__init__(wording.STAFF_VALUE(action=action, text=self.value, allowed=allowed))


def check(step: Step, game: Game) -> None:
    """Raise a `Complaint` unless a runner may send this command."""
    action, target, value = step
    if isinstance(action, Skill) and action.has_replies and not action.values:
        _check_keyword(target, value, game)
        return
    if isinstance(action, Verb):
        if not action.runner:
            raise Complaint(organiser_only(action).text)
        if not value and _holds_the_value(target, action, game):
            target, value = "", target
        _check_verb(action, target, value)
        takes_any = action.runner_values == ANY_VALUE
    else:
        takes_any = bool(action.values)  # the campaign's own rule asks for a value, and its `requires` limits that
        if value and not takes_any and game.system.skills_take_value:
            raise ForStaff(action.name, value)
        if value and not takes_any:
            raise Complaint(wording.NO_VALUE(action=action.name, text=value[:60]))
    if not _is_understood(target, game, with_amounts=takes_any):
        raise Complaint(_unknown(target, step, game))
    if takes_any and not _is_understood(value, game, with_amounts=True) and value not in action.values:
        raise Complaint(wording.NOT_UNDERSTOOD(text=value[:60]))


def _check_keyword(keyword: str, count: str, game: Game) -> None:
    """A guess is stored only if it is plain. The refusal suggests nothing, since any keyword may be near it."""
    is_known = _is_known(keyword, game) or index_of(game.setup.replies).is_a_keyword(keyword)
    for text in (count,) if is_known else (keyword, count):
        if text and not _GUESS.fullmatch(text):
            raise Complaint(wording.NOT_UNDERSTOOD(text=text[:60]))


def _holds_the_value(target: str, verb: Verb, game: Game) -> bool:
    """Whether a verb's value stands in the target's place, as in [mission/start] or [defend/+2]."""
    if terms.VALUE not in verb.takes or verb.aim:
        return False
    return spells(target, *verb.values) or not (game.names.matches(target) or game.board.matches(target))


def _check_verb(verb: Verb, target: str, value: str) -> None:
    if target and not verb.runner_target:
        raise ForStaff(verb.key, target)
    if not value or verb.runner_values == ANY_VALUE or spells(value, *verb.runner_values):
        return
    if terms.VALUE not in verb.takes:
        raise Complaint(wording.NO_VALUE(action=verb.key, text=value[:60]))
    allowed = wording.RUNNERS_VALUES(values=verb.runner_values) if verb.runner_values else None
    raise ForStaff(verb.key, value, allowed)


def _is_known(name: str, game: Game) -> bool:
    """Whether a character, zone or item of the campaign has this name."""
    return bool(name) and (game.is_known(name) or bool(game.board.matches(name)))


def _is_understood(text: str, game: Game, with_amounts: bool) -> bool:
    """Whether a target or value is only the campaign's own names, plain words, and perhaps amounts of those."""

    def is_name(part: str) -> bool:
        return not part or _is_known(part, game) or bool(_WORDS.fullmatch(part))

    def is_amount(part: str) -> bool:
        amount = _AMOUNT.fullmatch(part) if with_amounts else None
        if not amount:
            return False
        return _is_known(amount["name"], game) or (is_name(amount["name"]) and not rolls.might_be_dice(part))

    if is_name(text):
        return True
    is_plain_list = len(text) <= 300 and ";" not in text and "|" not in text
    return is_plain_list and all(is_name(part) or is_amount(part) for part in game.names.split(text))


def _unknown(target: str, step: Step, game: Game) -> Text:
    """The refusal of a target that isn't understood, with the engine's suggestion."""
    is_a_zone = isinstance(step.action, Verb) and step.action.aim == "zone"
    try:
        if is_a_zone:
            game.board.find(target[:60])
        else:
            game.names.find_all(target[:60])
    except Complaint as complaint:
        return complaint.text
    return wording.NOT_UNDERSTOOD(text=target[:60])
