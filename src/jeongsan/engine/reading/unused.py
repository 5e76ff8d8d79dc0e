"""Refuses a target or value that a row's action has no use for. Ignoring it would settle what nobody asked for."""

from collections.abc import Iterable

from jeongsan.engine.play import dice
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import split_list
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import fold, spells

_NO_USE_FOR_TARGET = Reason(
    "bad_target",
    "'{text}' can't be the target of {action}. Send it again without that.",
    "{action}에는 '{text}' 대상을 정할 수 없습니다. 빼고 다시 보내 주세요.",
    key="leftovers.no_use_for_target",
)
_NO_USE_FOR_VALUE = Reason(
    "bad_form",
    "{action} takes no second target and no value, so '{text}' would be lost. Send it again without that.",
    "{action}에는 두 번째 대상이나 값을 적을 수 없습니다. '{text}' 부분을 빼고 다시 보내 주세요.",
    key="leftovers.no_use_for_value",
)
_LISTED_TWICE = Reason(
    "listed_twice",
    "{name} is listed twice. List each fighter once; two of a kind need a roster row each.",
    "{name:이/가} 두 번 적혀 있습니다. 한 번씩만 적어 주세요. 같은 적이 둘이라면 명단에 따로 올려야 합니다.",
    key="leftovers.listed_twice",
)


def check(game: Game, play: Play) -> None:
    """Refuse a target or value that the action never takes. A system checks those that depend on the battle."""
    action = play.action
    if play.value and not _takes_value(game, action):
        no_value(game, play)
    if play.target and isinstance(action, Verb):
        if terms.TARGET not in action.takes:
            no_target(game, play)
        elif action.key == terms.BATTLE and not game.system.repeats_in_battle:
            check_each_once(game, play)


def _takes_value(game: Game, action: Verb | Skill | None) -> bool:
    if isinstance(action, Verb):
        return terms.VALUE in action.takes
    return game.system.skills_take_value or bool(action and (action.values or action.has_replies))


def no_value(game: Game, play: Play) -> None:
    if play.value:
        _refuse(game, play, _NO_USE_FOR_VALUE, play.value)


def no_target(game: Game, play: Play, harmless: Iterable[str] = ()) -> None:
    """Refuse the row's target, unless it only repeats what is so: the actor, their zone, or a `harmless` name."""
    allowed = set(harmless)
    if not play.target or play.target in allowed or (allowed and spells(play.target, terms.EVERYONE)):
        return
    actors = game.characters_meant(play.actor)
    if not (getattr(play.action, "area", False) and allowed):
        allowed |= {game.acts_as(actor) for actor in actors}
    here = {actor.zone for actor in actors}

    def says_nothing_new(name: str) -> bool:
        named = map(game.acts_as, game.characters_meant(name))
        return bool(allowed.intersection(named) or here.intersection(z.name for z in game.board.matches(name)))

    if not all(map(says_nothing_new, game.names.split(play.target))):
        _refuse(game, play, _NO_USE_FOR_TARGET, play.target)


def check_each_once(game: Game, play: Play) -> None:
    """Refuse a `battle` row that lists somebody twice."""
    seen: set[object] = set()
    for name in game.names.split(play.target):
        meant = game.adjustable(name)
        if len(meant) != 1:
            return  # the row is refused for that name
        if (key := tuple(meant[0]) if game.names.matches(name) else fold(name)) in seen:
            raise _LISTED_TWICE(name=name)
        seen.add(key)


def check_no_misplaced_dice(game: Game, play: Play) -> None:
    """Refuse a row that is about to have its dice rolled, if they seem to be typed in its target or value."""
    if play.row.dice is not None or game.system.numbers_beside_dice:
        return
    for cell in (play.value, play.target):
        if cell[:1].isdecimal() and dice.are_faces(cell) and not all(map(game.is_known, split_list(cell))):
            raise dice.MISPLACED(text=cell)


def _refuse(game: Game, play: Play, reason: Reason, text: str) -> None:
    action = play.action
    assert action is not None
    rolls = action.rolls if isinstance(action, Verb) else True
    if rolls and play.row.dice is None and dice.are_faces(text) and not game.is_known(text):
        raise dice.MISPLACED(text=text[:60])
    raise reason(action=action.name, text=text[:60])
