"""The answer to `[status]`: how the actor stands, and what they may do."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.options import Option
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.clock import clock_face
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.audience import known_to_members
from jeongsan.engine.telling.plain import heading, plain
from jeongsan.wording import Language, Term, Text, spells

_STANDS = Text("{name} ({faction}): {details}", "{name}({faction}): {details}", key="status.stands")
_FACTION = Text("{faction} has: {details}", "{faction} 진영: {details}", key="status.faction")
_BATTLE = Text("In battle, turn {turn}: {fighters}.", "전투 {turn}턴째: {fighters}.", key="status.battle")
_FIGHTER = Text("{name} HP {hp}", "{name} HP {hp}")
_WAITING = Text("Waiting for {names}.", "지금은 {names}의 차례입니다.", key="status.waiting")
_WAITING_UNTIL = Text(
    "Waiting for {names}, before {time}.", "지금은 {names}의 차례입니다({time} 전까지).", key="status.waiting_until"
)
_HOURS_OVER = Text(
    "Battle hours are over, so your battle is being ended.",
    "전투 시간이 끝나 진행 중이던 전투는 종료됩니다.",
    key="status.hours_over",
)
_MAY_DO = Text("You can now: {actions}", "지금 할 수 있는 행동: {actions}", key="status.may_do")
_MAY_DO_NOTHING = Text(
    "There is nothing to do for now.", "지금은 할 수 있는 행동이 없습니다.", key="status.may_do_nothing"
)
_WITH_TARGETS = Text("{action} ({targets})", "{action}({targets})", key="status.with_targets")

_SAID_OTHERWISE = (terms.FACTION, terms.IN_BATTLE)
_MOST_TARGETS = 8


def status_lines(
    game: Game, actors: Sequence[Character], options: Sequence[Option], now: datetime | None
) -> Iterator[Text]:
    language, faction = game.language, game.factions[actors[0].faction]
    for actor in actors:
        yield _STANDS(name=actor.name, faction=actor.faction, details=_own(game, actor))
    own = game.describe(actors[0])  # a faction's total of what each member has would tell of the others' purses
    shared = {key: value for key, value in known_to_members(game.describe_faction(faction)).items() if key not in own}
    if funds := _details(shared, language):
        yield _FACTION(faction=faction.name, details=funds)
    if battle := game.battle_of(actors[0]):
        # No timer has fired for this row, so hours that have run out may still stand open.
        if now and any(part.hours_over_by(now) for part in game.hooks):
            yield _HOURS_OVER
        else:
            yield from _battle_lines(game, battle)
    skills = [action for action, _, _ in options if not isinstance(action, Term)]  # each hides a verb of its name
    actions = [
        _WITH_TARGETS(action=action, targets=some(targets, _MOST_TARGETS)) if targets else action
        for action, targets, _ in options
        if action != terms.STATUS and not (isinstance(action, Term) and any(spells(skill, action) for skill in skills))
    ]
    yield _MAY_DO(actions=actions) if actions else _MAY_DO_NOTHING


def _own(game: Game, character: Character) -> list[str]:
    left_out = {*_SAID_OTHERWISE, *(key for part in game.hooks for key in part.undiscovered(character))}
    described = {key: value for key, value in game.describe_to_owner(character).items() if key not in left_out}
    if described.get(terms.STATUS) == terms.ACTIVE:
        del described[terms.STATUS]
    pools = [
        f"{heading(current, 'ko' if current.ko.isascii() else game.language)} "
        f"{described.pop(current)}/{described.pop(maximum)}"
        for current, maximum, _ in game.system.pools
    ]
    return [*pools, *_details(described, game.language)]


def _details(described: Description, language: Language) -> list[str]:
    """The words for each value of a description.

    A flag that is set is its name alone, and empty values are left out.
    """
    details = []
    for key, value in described.items():
        shown = clock_face(value) if isinstance(value, datetime) else plain(value, language)
        if shown != "":
            details.append(heading(key, language) if value is True else f"{heading(key, language)} {shown}")
    return details


def _battle_lines(game: Game, battle: Battle) -> Iterator[Text]:
    fighters = [game.discreet(_FIGHTER(name=each.name, hp=each.hp), each) for each in game.characters_in(battle)]
    yield _BATTLE(turn=battle.turn, fighters=some(fighters, 40))
    if due := some(battle.due()):
        yield _WAITING_UNTIL(names=due, time=clock_face(battle.deadline)) if battle.deadline else _WAITING(names=due)
