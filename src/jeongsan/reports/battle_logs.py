"""The battles of a whole campaign, and each one's log as its fighters may keep it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import BattleEnded, Event, RoundBegan, TimedOut
from jeongsan.engine.schema import fields
from jeongsan.engine.telling.audience import Witnesses
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.onlookers import Onlookers, battle_of
from jeongsan.reports.views import faction_colours
from jeongsan.wording import Language, Text, say
from jeongsan.wording.text import MESSAGES

_ONLY_OF_THE_MOMENT = re.compile(r"[._]due$|\.to_|\.(next_turn|waiting|first_to_attack)$|^dice\..*rolled$")  # keys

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
        for event, to in ruling.events:
            if battle := battle_of(event, to):
                played = found.get(battle.number) or found.setdefault(battle.number, PlayedBattle(battle))
                played.battle = battle
                turn = max(to.turn, 1) if isinstance(to, Witnesses) else 1  # some systems open in turn 0
                played.happenings.append(_Happening(ruling, turn, event))
                if isinstance(event, BattleEnded):
                    played.ending = event
    for number, played in found.items():  # an edit may have ended one, with no line to tell of it
        if not played.ending and all(each.number != number for each in result.game.battles):
            played.ending = BattleEnded(played.battle, None)
    return found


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
    for ruling, of_the_row in groupby(_story(played), lambda each: each.ruling):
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


def _story(played: PlayedBattle) -> Iterator[_Happening]:
    """What is worth reading afterwards: not the lines that ask for the next row, nor the marks of seeded dice."""
    skipped = {text.en for key, text in MESSAGES.items() if _ONLY_OF_THE_MOMENT.search(key)}
    for happening in played.happenings:
        event = happening.event
        if not isinstance(event, RoundBegan | BattleEnded) and not (event.line and event.line.en in skipped):
            yield happening


def _time_of(ruling: Ruling, battle: Battle) -> datetime | None:
    """An outsider's row can fire a battle's timers. Its time would tell when that outsider acted."""
    is_outsiders = ruling.row.actor and not any(name in battle.entrants for name in ruling.actors)
    return None if is_outsiders else ruling.row.time
