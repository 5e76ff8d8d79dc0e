"""What the page's forms offer, all of it from the verbs, fields and names that the engine declares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from jeongsan.desk.web import Json, page_language, said
from jeongsan.engine.play.adjust import adjustable_fields, counted_meaning, reach
from jeongsan.engine.play.battle import Fighter
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number
from jeongsan.engine.schema.verbs import Subjects
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.sayings import whereabouts
from jeongsan.wording import Complaint, Term, Text, say

_CELLS = (terms.ACTOR, terms.TIME, terms.ACTION, terms.TARGET, terms.VALUE, terms.DICE, terms.NOTE, terms.READY)
_MOST_CHOICES = 100  # in one group; any other name can be typed
_POOL = re.compile(r"\b[hmwa]p\b")
_ORDER_LABELS = {  # where the verb alone would make an unclear button
    terms.BATTLE: Text("Open a battle", "전투 열기"),
    terms.TICK: Text("Fire due timers", "타이머 처리"),
    terms.FINISH: Text("Finish the campaign", "엔딩"),
}
_ABSENT, _GROUPS = Text("Not in the game", "미합류·하차"), Text("Several", "여럿")


def label_of(key: Term) -> str:
    words = heading(key, "ko" if key.ko.isascii() else page_language())  # NPC is written so in both
    words = _POOL.sub(lambda pool: pool[0].upper(), words)
    return words[:1].upper() + words[1:]


def columns_json() -> list[Json]:
    return [{"key": str(key), "label": label_of(key)} for key in _CELLS]


def orders_json(game: Game) -> list[Json]:
    """The organisers' verbs, with `battle` first, and last the two that are seldom wanted."""
    actions = ActionReader(game)
    verbs = sorted(
        (verb for verb in game.system.verbs if verb.organiser),
        key=lambda verb: (verb.key != terms.BATTLE, verb.key == terms.FINISH, verb.key == terms.TICK),
    )
    return [
        {
            "key": str(verb.key),
            "word": actions.word_for(verb),
            "label": said(_ORDER_LABELS.get(verb.key)) or label_of(verb.key),
            "help": said(verb.help),
            "takesTarget": terms.TARGET in verb.takes,
            "takesValue": terms.VALUE in verb.takes,
            "valueHelp": said(verb.value_help),
            "rolls": verb.rolls,
            "subjects": verb.subjects,
        }
        for verb in verbs
    ]


def targets_json(game: Game, subjects: Subjects) -> list[Json]:
    """The names to offer as an order's target, in groups."""
    if subjects == "battles":
        choices = [{"name": each.names()[0], "label": said(whereabouts(each))} for each in game.battles]
        return [{"label": label_of(terms.BATTLE), "choices": choices}] if choices else []
    return [
        {"label": said(label), "choices": [{"name": name, "label": name} for name in names[:_MOST_CHOICES]]}
        for label, names in _groups(game, subjects)
        if names
    ]


def _groups(game: Game, subjects: Subjects) -> Iterator[tuple[object, Sequence[str]]]:
    people: Iterable[Fighter] = game.characters.values()
    if subjects == "free fighters":
        is_free = {each: each.standing and each not in game.fighting for each in game.characters.values()}
        people = [each for each in game.fighters() if any(map(is_free.get, each.members))]
    if subjects == "newcomers":  # somebody just added to the roster is present, until a row enrols them
        yield _ABSENT, [each.name for each in game.absent]
    for faction in game.factions:
        yield faction, [each.name for each in people if each.faction == faction]
    if subjects == "anything":
        yield _GROUPS, [say(each, game.language) for each in (terms.EVERYONE, *game.factions)]


def fields_json(game: Game, target: str) -> list[Json]:
    """What can be adjusted of the first of some targets, with the pools first."""
    names = [target] if adjustable_fields(game, target) else game.names.split(target)[:1]
    pools = [pool.current for pool in game.system.pools]
    return [
        {
            "word": field.key.say(game.language),
            "label": label_of(field.key),
            "help": said(field.help),
            "isNumber": isinstance(field.kind, Number),
            "choices": _choices(game, field),
            "now": _written(game, field, _value_now(game, target, field)),
        }
        for name in names
        for field in sorted(adjustable_fields(game, name), key=lambda field: field.key not in pools)
    ]


def _choices(game: Game, field: Field) -> list[str]:
    if isinstance(field.kind, Flag):
        return [field.kind.write(each, game.language) for each in (True, False)]
    return [each.say(game.language) for each in field.kind.options] if isinstance(field.kind, Choice) else []


def _value_now(game: Game, target: str, field: Field) -> object:
    """None for several targets, and for a cell of a skill or an item."""
    if not target:
        return game.settings[field.key]
    try:
        meaning, _, _ = counted_meaning(game, target, field.key) or reach(game, target, field.key)
    except Complaint:
        return None
    return game.value_of(meaning.subjects[0], field.key) if len(meaning.subjects) == 1 else None


def _written(game: Game, field: Field, value: object) -> str:
    """Blank for a secret, such as the seed."""
    return "" if field.secret or value in (None, ()) else str(field.kind.write(value, game.language))


def options_json(replay: Replay, actor: str, now: datetime | None) -> list[Json]:
    """What somebody may do now: each action, with the choices for each part that follows it in a command."""
    game, offered = replay.game, dict[str, Json]()
    for action, targets, values in replay.options(actor, now):
        word = say(action, game.language)  # a skill that shares a verb's word comes later, and takes its place
        parts = [[say(each, game.language) for each in part] for part in (targets or [""], values)]
        offered[word] = {"action": word, "parts": parts if values else parts[:1] if targets else []}
    return list(offered.values())
