"""The People screen: how everyone stands, and where their money and items came from."""

from collections.abc import Sequence
from threading import Lock

from flask import Blueprint, request

from jeongsan.desk.stores.bookmark import Bookmark
from jeongsan.desk.web import Json, current_campaign, one_page
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.state import Character, Description, Faction
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.cards import CardBody, laid_out
from jeongsan.reports.holdings import ITEM_LISTS, HoldingChange, HoldingsTrail, Whose, has_own_funds, holdings_in
from jeongsan.reports.profiles import Profiles
from jeongsan.reports.views import faction_colours
from jeongsan.wording import Language, say

routes = Blueprint("people", __name__)

_CHANGES_ON_A_PAGE = 25
_LONGEST_ROW = 120  # characters of a row's cells
_SHOWN_APART = (terms.FACTION, terms.ZONE, terms.MONEY, *ITEM_LISTS)
_TRAILS_KEPT = 2  # one for each of two tabs

_trails: dict[Whose, tuple[Bookmark, HoldingsTrail]] = {}
_one_at_a_time = Lock()


@routes.get("/")
def everyone() -> Json:
    with current_campaign().settled() as result:
        game, profiles, due = result.game, Profiles(result.game, result.campaign), set(result.due)
        colours = faction_colours(game)
        people = [
            _person(game, profiles, game.roster[name], described, due)
            for name, described in game.describe_everyone().items()
        ]
        factions = [_faction(game, faction) | {"colour": colours[name]} for name, faction in game.factions.items()]
        return {"people": people, "factions": factions, "secrets": sorted(game.secret_names())}


def _person(game: Game, profiles: Profiles, character: Character, described: Description, due: set[str]) -> Json:
    language, is_present = game.language, character not in game.absent
    left_out = {*_SHOWN_APART, *profiles.class_columns, *profiles.stat_columns}
    zone = game.board.zones.get(character.zone or "") if is_present else None
    return {
        "name": character.name,
        "aliases": list(character.aliases),
        "account": character.account or "",
        "faction": str(character.faction),
        "factionLabel": say(character.faction, language),
        "class": profiles.class_now(character),
        "place": say(zone.label if zone else None, language),
        "isNpc": character.name in profiles.of_staff,
        "isOut": not (is_present and character.standing),
        "isDue": character in game.fighting and game.acts_as(character) in due,
        "stats": profiles.stats_now(character, described),
        **_body(laid_out(described, game.system.pools, left_out, language)),
        **_belongings(described, language),
    }


def _faction(game: Game, faction: Faction) -> Json:
    described, language = game.describe_faction(faction), game.language
    return {
        "name": str(faction.name),
        "label": say(faction.name, language),
        "hasOwnFunds": has_own_funds(game) and terms.MONEY in described,
        "finds": [say(each, language) for each in faction.finds],
        **_body(laid_out(described, (), _SHOWN_APART, language)),
        **_belongings(described, language),
    }


def _body(body: CardBody) -> Json:
    return body._asdict() | {"bars": [bar._asdict() for bar in body.bars]}


def _belongings(described: Description, language: Language) -> Json:
    """`money` is null where the system has none, and so is `items`."""
    held = holdings_in(described)
    money = next((key for key in described if key == terms.MONEY), None)
    items = [{"name": say(name, language), "count": count} for name, count in held.items() if name is not None]
    return {
        "money": money and {"label": heading(money, language), "amount": held[None]},
        "items": items if any(key in ITEM_LISTS for key in described) else None,
    }


@routes.get("/history")
def history() -> Json:
    """One holder's changes, newest first, with each thing's totals. The log is played again outside the lock."""
    with current_campaign().settled() as result:
        campaign, rulings, language = result.campaign, result.rulings, result.language
    changes = _changes_of(Whose(request.args["name"], request.args.get("kind") == "faction"), campaign, rulings)
    only = request.args.get("thing")
    shown = [each for each in reversed(changes) if only is None or say(each.thing, language) == only]
    page = one_page(shown, _CHANGES_ON_A_PAGE, lambda change: _change(change, language))
    return page | {"totals": _totals(changes, language)}


def _changes_of(holder: Whose, campaign: Campaign, rulings: Sequence[Ruling]) -> list[HoldingChange]:
    """Neither a new row nor turning a page plays the whole log again."""
    with _one_at_a_time:
        bookmark, trail = _trails.pop(holder, (Bookmark(), None))
        if not (bookmark.move_on(rulings) and trail and trail.go_on_with(campaign)):
            trail = HoldingsTrail(holder, campaign)
        if len(_trails) == _TRAILS_KEPT:
            del _trails[next(iter(_trails))]
        _trails[holder] = bookmark, trail
        return list(trail.changes)


def _change(change: HoldingChange, language: Language) -> Json:
    """Money is the thing with no name."""
    row = change.row and (change.row.as_typed or change.row)
    return {
        "cause": change.cause,
        "row": row and row.number,
        "time": stamp(row.time) if row and row.time else "",
        "actor": row and row.actor,
        "cells": row and _cells(row),
        "reason": say(change.reason, language),
        "thing": say(change.thing, language),
        "amount": change.amount,
        "balance": change.balance,
    }


def _cells(row: Row) -> str:
    """A long message keeps its end, which is where its command is."""
    text = " ".join(" / ".join(filter(None, (row.action, row.target, row.value))).split())
    return text if len(text) <= _LONGEST_ROW else f"…{text[-_LONGEST_ROW:]}"


def _totals(changes: Sequence[HoldingChange], language: Language) -> list[Json]:
    totals: dict[str, Json] = {}
    for change in sorted(changes, key=lambda each: each.thing is not None):
        thing = say(change.thing, language)
        total = totals.setdefault(thing, {"thing": thing, "start": 0, "gained": 0, "lost": 0})
        total["start" if change.cause == "start" else "gained" if change.amount > 0 else "lost"] += abs(change.amount)
        total["now"] = change.balance
    return list(totals.values())
