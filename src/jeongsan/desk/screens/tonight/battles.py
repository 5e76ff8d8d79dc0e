"""The running battles and the people, as the page shows them."""

from collections.abc import Container, Iterable
from datetime import datetime

from jeongsan.desk.web import Json, page_language, said
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.clock import clock_face, is_dated
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.plain import Plain, heading, plain
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.sayings import whereabouts
from jeongsan.parts.hours import HOURS_END, HOURS_START, Hours
from jeongsan.reports.publish import bar_of, entries_of
from jeongsan.reports.views import faction_colours
from jeongsan.wording import Text

# What a battle's card shows in its own way, or leaves to the People screen.
_OF_THE_CARD = {terms.ZONE, terms.FIGHTERS, terms.TURN, terms.DUE, terms.DEADLINE}
_OF_THE_FIGHTER = {terms.STATUS, terms.IN_BATTLE, terms.CONDITIONS, terms.ITEMS, terms.MONEY}
_BATTLE = Text("Battle {number}", "전투 {number}")
_LEFT = Text("Out", "이탈")


def senders_json(result: Result) -> list[Json]:
    """Every character, and then each fighter that is several, such as a pair."""
    game, due = result.game, set(result.due)
    characters = [
        {
            "name": name,
            "others": [*each.aliases, *filter(None, [each.account])],
            "detail": " · ".join(filter(None, [*each.aliases, each.account or said(each.faction)])),
            "isDue": each in game.fighting and game.acts_as(each) in due,
        }
        for name, each in game.characters.items()
    ]
    groups = [
        {"name": each.name, "others": [], "detail": said([one.name for one in each.members]), "isDue": each.name in due}
        for each in game.fighters()
        if each.name not in game.characters
    ]
    return characters + groups


def closed_hours_json(game: Game, now: datetime) -> Json | None:
    """The battle hours, if the campaign has them and it is outside them."""
    hours = game.find_part(Hours)
    if not hours or hours.allow(now) or game.finished:
        return None
    start, end = (clock_face(game.settings[each.key]) for each in (HOURS_START, HOURS_END))
    return {"start": start, "end": end, "setting": HOURS_START.key.say(game.language)}


def battles_json(result: Result, now: datetime) -> list[Json]:
    """The one with the least time left comes first."""
    battles = sorted(result.game.battles, key=lambda each: each.deadline or datetime.max)
    return [_battle_json(result, each, now) for each in battles]


def _battle_json(result: Result, battle: Battle, now: datetime) -> Json:
    game = result.game
    entrants = [game.characters[name] for name in battle.entrants if name in game.characters]
    colours, deadline = faction_colours(game), battle.deadline
    sides = [
        {
            "name": said(faction),
            "colour": "#" + colours[faction].removeprefix("#"),
            "fighters": [_fighter_json(game, battle, each) for each in entrants if each.faction == faction],
        }
        for faction in game.factions
    ]
    return {
        "title": said(whereabouts(battle) if battle.place() else _BATTLE(number=battle.number)),
        "target": battle.names()[0],
        "turn": said(result.campaign.system.turn_name(turn=battle.turn)),
        "deadline": deadline and clock_face(deadline),
        "secondsLeft": (deadline - now).total_seconds() if deadline and is_dated(deadline) else None,
        "sides": [side for side in sides if side["fighters"]],
        "details": _details(game.describe_battle(battle), _OF_THE_CARD),
    }


def _fighter_json(game: Game, battle: Battle, character: Character) -> Json:
    described, language, pools = game.describe(character), page_language(), game.system.pools
    is_in_it = game.battle_of(character) is battle
    held = described.get(terms.CONDITIONS)
    conditions = entries_of(held, language) if isinstance(held, Iterable) else []
    if character.status != terms.ACTIVE or not is_in_it:
        conditions.insert(0, said(_LEFT if character.status == terms.ACTIVE else character.status))
    columns = (field.key for field in game.system.tables[terms.ROSTER])
    bars = (bar_of(each.current, described[each.current], described[each.maximum], language) for each in pools)
    return {
        "name": character.name,
        "pools": [bar._asdict() for bar in bars],
        "conditions": conditions,
        "details": _details(described, {*_OF_THE_FIGHTER, *columns}) if is_in_it else [],
        "isDue": is_in_it and game.acts_as(character) in battle.due(),
        "isOut": not (is_in_it and character.standing),
    }


def _details(described: Description, left_out: Container[str]) -> list[tuple[str, Plain]]:
    """The label and the words of each value that isn't empty."""
    language = page_language()
    shown = ((key, value) for key, value in described.items() if value and key not in left_out)
    return [
        (heading(key, language), clock_face(value) if isinstance(value, datetime) else plain(value, language))
        for key, value in shown
    ]
