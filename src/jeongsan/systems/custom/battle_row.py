"""Reads a `battle` row. Its value may name an order of turns, a zone, and counters: `speed, Harbour, phase = 2`."""

from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal, read_value
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import SIGNED, split_list
from jeongsan.engine.schema.orders import ORDER_BY_WORD, Order
from jeongsan.own_rules.part import OwnRules
from jeongsan.parts.hours import Hours
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import CustomBattle
from jeongsan.systems.custom.game import Custom
from jeongsan.wording import Term, Text, spells, squash

VALUE_HELP = Text(
    "Usually blank. It can give this battle its own zone, order of turns or counters: Harbour, together, phase = 2.",
    "보통은 비워 둡니다. 이 전투만의 구역, 턴 방식, 카운터를 정할 수 있습니다: 항구, 동시, 페이즈 = 2",
)


def battle_of_row(game: Custom, play: Play) -> CustomBattle:
    """The battle that the row asks for, which has yet to be opened."""
    parts = split_list(play.value)
    named = [order for part in parts if (order := _order_named(game, part))]
    order = named[-1] if named else usual_order(game, len(set(game.names.split(play.target))))
    if order is not Order.LISTED:
        unused.check_each_once(game, play)
    listed = game.listed_fighters(play)
    if order is Order.LISTED:
        listed = [game.names.find(name) for name in game.names.split(play.target)]
    if hours := game.find_part(Hours):
        hours.check_open(play)
    if order is Order.SPEED and not game.settings[words.SPEED]:
        raise Refusal("bad_value", wording.NO_SPEED)
    if named:
        play.note(turns=order.word)
    fight = CustomBattle(listed, order)
    for part in parts:
        if not _order_named(game, part):
            _set_zone_or_counter(game, play, fight, part)
    return fight


def usual_order(game: Custom, fighters: int) -> Order:
    team_turns = game.settings[words.TEAM_TURNS] if fighters > 2 else None
    return ORDER_BY_WORD[team_turns or game.settings[words.TURNS]]


def _order_named(game: Custom, word: str) -> Order | None:
    """The order of turns that a word names, unless a zone or a battle's counter has that name."""
    if squash(word) in _counters(game) or game.board.matches(word):
        return None
    return next((order for key, order in ORDER_BY_WORD.items() if spells(word, key)), None)


def _counters(game: Custom) -> dict[str, Term]:
    return {squash(name): name for holder, name in game.rulebook.script.lexicon.counters if holder == terms.BATTLE}


def _set_zone_or_counter(game: Custom, play: Play, fight: CustomBattle, part: str) -> None:
    counters = _counters(game)
    name, _, number = (each.strip() for each in part.partition("="))
    if squash(name) in counters:
        game.part(OwnRules).put(play, fight, counters[squash(name)], read_value(SIGNED, number or "1"))
    elif fight.zone is None and (zones := game.board.matches(part)):
        fight.zone = zones[0]
    elif counters or game.board:
        raise wording.NOT_A_KIND(text=part[:60], counters=list(counters.values()) or "-")
    else:
        unused.no_value(game, play)
