"""Finding the raid to draw: a battle of runners against a side that staff play."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import BattleEnded
from jeongsan.engine.play.state import Character
from jeongsan.engine.telling.result import Result


class RaidBattle(NamedTuple):
    battle: Battle
    bosses: list[Character]
    party: list[Character]
    ending: BattleEnded | None


def raids(result: Result, of_staff: Container[str]) -> Iterator[RaidBattle]:
    """The raids that are running, newest first. Then the last battle to end, if it was a raid of the log's last day."""
    game = result.game
    battles: list[tuple[Battle, BattleEnded | None]] = [(battle, None) for battle in reversed(game.battles)]
    if ending := _last_ending(result):
        battles.append((ending.battle, ending))
    for battle, ending in battles:
        entrants = [game.characters[name] for name in battle.entrants if name in game.characters]
        of_runners = {each.faction for each in entrants if each.name not in of_staff}
        bosses = [each for each in entrants if each.faction not in of_runners]
        if bosses and of_runners:
            yield RaidBattle(battle, bosses, [each for each in entrants if each not in bosses], ending)


def _last_ending(result: Result) -> BattleEnded | None:
    days = set()
    for ruling in reversed(result.rulings):
        if ruling.row.time and ruling.row.ready:
            days.add(ruling.row.time.date())
        if len(days) > 1:
            return None
        for event, _ in reversed(ruling.events):
            if isinstance(event, BattleEnded):
                return event
    return None
