"""Hands a row to the game's parts: first its timers, and then each of its commands."""

from collections.abc import Sequence
from contextlib import suppress

from jeongsan.engine.play import dice
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import USE
from jeongsan.engine.play.play import Play, Step
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.reading import unused
from jeongsan.engine.reading.message import organiser_only
from jeongsan.engine.reading.names import UNKNOWN_NAME
from jeongsan.engine.schema import waivers
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import Text

_ONE_ACTOR = Reason(
    UNKNOWN_NAME.code,
    "Only a move can have several actors, who must be of one faction. Send one for each of them.",
    "여럿이 한 번에 보낼 수 있는 것은 같은 진영끼리의 이동뿐입니다. 한 사람씩 따로 보내 주세요.",
    key="replay.one_actor",
)
_STEP_FAILS = Text(
    "{action} was not played, but what came before it stands. {why}",
    "{action:은/는} 처리하지 않았고, 그 앞의 행동은 그대로 적용됩니다. {why}",
    key="replay.step_fails",
)
_CHAIN_ENDS = Text(
    "{action} and the commands after it were not played, but what came before stands. {why}",
    "{action}부터는 처리하지 않았고, 그 앞의 행동은 그대로 적용됩니다. {why}",
    key="replay.chain_ends",
)
_TIMERS_WAIT = Text(
    "The timers before this row could not fire, and wait for a later one. {why}",
    "이 행 앞의 타이머는 처리하지 못해 다음 행으로 미룹니다. {why}",
    key="replay.timers_wait",
)


def fire_timers(game: Game, play: Play) -> None:
    """Fire every part's timers. If own rules refuse those, a row that is a repair goes on without them."""
    game.forget_leavers()
    if play.waives(waivers.NO_TIMERS):
        return
    if not (game.has_own_rules and play.is_repair):
        _fire_each(game, play)
        return
    try:
        with play.all_or_nothing(with_dice=True):
            _fire_each(game, play)
    except Refusal as why:
        play.setbacks.append(why)
        play.notify(_TIMERS_WAIT(why=why.text))


def _fire_each(game: Game, play: Play) -> None:
    for part in game.hooks:
        part.fire_timers(play)


def fire_timers_ahead(game: Game, row: Row) -> None:
    """Fire own rules' timers once, for all the trials of a row. Days of them would be slow to fire for each.

    Nothing is fired if a battle's time is up, since what becomes of that depends on the action.
    """
    if not game.has_own_rules or game.finished or not row.time:
        return
    if not any(battle.deadline and battle.deadline <= row.time for battle in game.battles):
        play = Play(row, game.settings, game.listeners)
        play.trial = True
        with suppress(Refusal, ZeroDivisionError), play.all_or_nothing():  # each trial is then refused in its turn
            fire_timers(game, play)


def take_steps(game: Game, play: Play, several: Sequence[str]) -> None:
    """Play each command of the row's chain. `several` has its actors' names, if it lists more than one."""
    play.more_steps = bool(play.later_steps)
    _take_step(game, play, several)
    for number, step in enumerate(play.later_steps, 1):
        play.more_steps = number < len(play.later_steps)
        if not _take_later_step(game, play, step, several):
            break


def _take_later_step(game: Game, play: Play, step: Step, several: Sequence[str]) -> bool:
    """Says whether it was played. Once the row stands, a command that is refused only ends the chain."""
    for part in game.hooks:
        part.between_steps(play)
    play.take(step.action)
    play.target, play.value = step.target, step.value
    try:
        with play.all_or_nothing():
            _take_step(game, play, several)
    except Refusal as why:
        if why.code in dice.MISTAKES:
            raise
        play.refuse_unless_it_stands(why)
        said = _CHAIN_ENDS if play.more_steps else _STEP_FAILS
        play.tell(said(action=step.action.name, why=why.text), failed=[why.code])
        play.more_steps = False
        play.drop_typed()
        return False
    return True


def _take_step(game: Game, play: Play, several: Sequence[str]) -> None:
    verb = play.action if isinstance(play.action, Verb) else None
    if verb and verb.organiser and play.actor:
        raise organiser_only(verb)
    if play.target or play.value:
        unused.check(game, play)
    if verb and not verb.rolls:
        play.roll()
    if not several:
        _handle(game, play)
        return
    factions = {game.characters_named(actor)[0].faction for actor in several}
    if not (verb and verb.together and len(factions) == 1):
        raise _ONE_ACTOR()
    for actor in several:
        play.actor, play.more_actors = actor, actor != several[-1]
        _handle(game, play)
    for step in play.last_steps:
        step()


def _handle(game: Game, play: Play) -> None:
    """Play one actor's command. Every action of every system passes through here, but for those such as `status`."""
    for part in game.hooks:
        part.check_action(play)
    game.handlers[play.verb or USE](play)
