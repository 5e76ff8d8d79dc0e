"""The battles of a whole campaign, and each one's log as its fighters may keep it."""

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import BattleEnded, Event, Reminder, RoundBegan, TimedOut
from jeongsan.engine.schema import fields
from jeongsan.engine.telling.audience import Witnesses
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.onlookers import Onlookers, battle_of
from jeongsan.reports.views import faction_colours
from jeongsan.wording import Language, Text, say

_RUNNING, _OVER, _WON = Text("In progress", "진행 중"), Text("Over", "종료"), Text("{side} won", "{side} 승리")


class _Happening(NamedTuple):
    ruling: Ruling
    turn: int
    event: Event


@dataclass
class PlayedBattle:
    """A battle, finished or running, with all that was told to the whole of it."""

    battle: Battle  # as it stood last. An edit of the tables replaces it with a copy, which has the same number
    happenings: list[_Happening] = field(default_factory=list)
    ending: BattleEnded | None = None


class LoggedSide(NamedTuple):
    name: str
    colour: str
    fighters: list[str]
    won: bool


class BattleHeading(NamedTuple):
    """Who fought, when, and how it ended."""

    number: int
    sides: list[LoggedSide]
    began: datetime | None
    ended: datetime | None
    turns: int
    outcome: str
    is_running: bool

    @property
    def title(self) -> str:
        return " vs ".join(", ".join(side.fighters) for side in self.sides)


class Passage(NamedTuple):
    """What one row added to one turn."""

    actor: str  # blank for an organiser's row or a timer
    colour: str
    time: datetime | None
    lines: list[str]


class BattleLog(NamedTuple):
    """Plain data. Whoever lays it out can give away nothing else."""

    language: Language
    campaign_title: str
    heading: BattleHeading
    turns: dict[int, list[Passage]]
    last_line: str  # the rules' own words for its end, if they may be shown
    hides_numbers: bool


def played_battles(result: Result) -> dict[int, PlayedBattle]:
    """Every battle by its number, oldest first."""
    found: dict[int, PlayedBattle] = {}
    for ruling in result.rulings:
        _note(ruling, found)
    return {number: _ended_if_gone(played, result) for number, played in found.items()}


def battle_numbers(result: Result) -> list[int]:
    """Oldest first. A battle that an edit has opened is left out until the next row tells of it."""
    numbers = list(range(1, len(result.game.opening_rows) + 1))
    while numbers and not played_battle(result, numbers[-1]):
        numbers.pop()
    return numbers


def played_battle(result: Result, number: int) -> PlayedBattle | None:
    """One battle, for which only the rows from its opening to its end are read."""
    if not 1 <= number <= len(result.game.opening_rows):
        return None
    found: dict[int, PlayedBattle] = {}
    first = bisect_left(result.rulings, result.game.opening_rows[number - 1], key=lambda ruling: ruling.row.number)
    for ruling in result.rulings[first:]:
        _note(ruling, found)
        if number in found and found[number].ending:
            break
    return _ended_if_gone(found[number], result) if number in found else None


def _note(ruling: Ruling, found: dict[int, PlayedBattle]) -> None:
    """Add a row's events to the battles that they were told to."""
    for event, to in ruling.events:
        if battle := battle_of(event, to):
            played = found.get(battle.number) or found.setdefault(battle.number, PlayedBattle(battle))
            played.battle = battle
            turn = max(to.turn, 1) if isinstance(to, Witnesses) else 1  # some systems open in turn 0
            played.happenings.append(_Happening(ruling, turn, event))
            if isinstance(event, BattleEnded):
                played.ending = event


def _ended_if_gone(played: PlayedBattle, result: Result) -> PlayedBattle:
    """An edit of the tables may end a battle with no line to tell of it."""
    if not played.ending and all(each.number != played.battle.number for each in result.game.battles):
        played.ending = BattleEnded(played.battle, None)
    return played


def heading_of(played: PlayedBattle, result: Result) -> BattleHeading:
    battle, ending, language = played.battle, played.ending, result.language
    winner, colours = ending.winner if ending else None, faction_colours(result.game)
    sides: dict[str, list[str]] = {}
    for name, faction in zip(battle.entrants, battle.entrants_sides, strict=True):
        sides.setdefault(faction, []).append(name)
    times = [time for each in played.happenings if (time := _time_of(each.ruling, battle))]
    outcome = _WON(side=winner) if winner else _OVER if ending else _RUNNING
    return BattleHeading(
        battle.number,
        [LoggedSide(say(side, language), colours.get(side, ""), own, side == winner) for side, own in sides.items()],
        times[0] if times else None,
        times[-1] if times and ending else None,
        max(each.turn for each in played.happenings),
        outcome.say(language),
        not ending,
    )


def log_of(played: PlayedBattle, result: Result) -> BattleLog:
    battle, onlookers, heading = played.battle, Onlookers(result), heading_of(played, result)
    colours = {name: side.colour for side in heading.sides for name in side.fighters}
    turns: dict[int, list[Passage]] = {}
    story = (each for each in played.happenings if not isinstance(each.event, Reminder | RoundBegan | BattleEnded))
    for ruling, of_the_row in groupby(story, lambda each: each.ruling):
        happenings = list(of_the_row)
        is_timers = ruling.refusal or any(isinstance(each.event, TimedOut) for each in happenings)
        actors = [] if is_timers else [name for name in ruling.actors if name in colours]
        for turn, of_the_turn in groupby(happenings, lambda each: each.turn):
            if lines := [line for each in of_the_turn if (line := onlookers.line_for_fighters(each.event, battle))]:
                colour = colours[actors[0]] if actors else ""
                turns.setdefault(turn, []).append(Passage(", ".join(actors), colour, _time_of(ruling, battle), lines))
                actors = []  # what their row sets off in later turns is not their doing
    last_line = onlookers.line_for_fighters(played.ending, battle) if played.ending else ""
    title = result.game.settings.get(fields.TITLE.key) or ""
    return BattleLog(result.language, title, heading, turns, last_line, onlookers.has_a_boss(battle))


def _time_of(ruling: Ruling, battle: Battle) -> datetime | None:
    """An outsider's row can fire a battle's timers. Its time would tell when that outsider acted."""
    is_outsiders = ruling.row.actor and not any(name in battle.entrants for name in ruling.actors)
    return None if is_outsiders else ruling.row.time
