"""What onlookers are shown of a battle, a row at a time. `reports.onlookers` decides which lines they may see."""

from collections.abc import Iterator
from typing import NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.dice import rolled_mark
from jeongsan.engine.play.events import BattleOpened, Event
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.onlookers import Onlookers, battle_of


class Commentary(NamedTuple):
    """What one row adds to one battle's thread."""

    thread: str
    text: str
    begins: bool


def commentary(ruling: Ruling, onlookers: Onlookers) -> Iterator[Commentary]:
    heard: dict[Battle, list[Event]] = {}
    mark = rolled_mark(ruling.rolled).say(ruling.language)  # onlookers may be shown no die at all
    for event, to in ruling.events:
        if (battle := battle_of(event, to)) and not (event.line and event.line.say(ruling.language) == mark):
            heard.setdefault(battle, []).append(event)
    for battle, happened in heard.items():
        if text := "\n".join(filter(None, (onlookers.line(event, battle) for event in happened))):
            begins = any(isinstance(event, BattleOpened) for event in happened)
            yield Commentary(", ".join(battle.entrants[:2]), text, begins)
