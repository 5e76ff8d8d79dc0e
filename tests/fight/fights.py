"""Fights that are tapped at random, and what `resolve` makes of the same rows in the whole campaign."""

import json
from dataclasses import replace

from jeongsan import resolve
from jeongsan.engine.schema.edits import plain_tables
from jeongsan.engine.schema.setup import Row
from jeongsan.fight.requests import Fights
from tests.support.campaigns import ROOT

SAMPLES = sorted(each.name for each in (ROOT / "samples").iterdir() if each.name != "en")


def asker(rules, language="en"):
    """Requests go through JSON, as they do on either transport."""
    fights = Fights(rules)

    def ask(ask, **request):
        return json.loads(json.dumps(fights.answer(json.loads(json.dumps({"ask": ask, **request})), language)))

    return ask


def line_up(campaign, form, size=2):
    """Two sides from the form's roster, with what the form must still be told taken from the campaign."""
    rows = {row["name"]: row for row in campaign.roster}
    factions = {}
    for each in form["roster"]:
        if not rows[each["name"]].get("noncombatant"):
            factions.setdefault(each["faction"] or each["name"], {}).setdefault(tuple(each["members"]), each)
    sides = [list(side)[:size] for side in factions.values()][:2]
    known = {each["name"]: each["cells"] for each in form["roster"]}

    def participant(name):
        if "zone" not in known[name] and has_a_map(form) and not rows[name]["zone"]:
            zones = [row["zone"] for row in campaign.map]
            rows[name] = rows[name] | {"zone": zones[len(zones) // 2 - list(rows).index(name)]}
        unknown = [each["key"] for each in form["fields"] if each["needed"] and each["key"] not in known[name]]
        return {
            "name": name,
            "cells": {key: str(rows[name][key] if rows[name][key] is not None else "") for key in unknown},
        }

    chosen = [[participant(name) for members in side for name in members] for side in sides]
    if len(chosen) == 1:  # the others are NPCs, so an opponent is entered
        first, faction = chosen[0][0], "enemy" if campaign.system.key == "gauge" else "Rivals"
        chosen.append([{"name": "Rival", "cells": known[first["name"]] | first["cells"] | {"faction": faction}}])
    return chosen


def choose_row(random, view):
    """Mostly the first actions of whoever is due, so that a fight gets somewhere. None if nothing can be done."""
    if view["waiting"] and random.random() < 0.5:
        return {"action": "tick"}
    actors = [each for each in view["actors"] if each["options"]]
    if not actors:
        return None
    actor = actors[0] if random.random() < 0.85 else random.choice(actors)
    active = [each for each in actor["options"] if each["action"] not in ("pass", "flee")]
    option = random.choice(active if active and random.random() < 0.9 else actor["options"])
    target, value = (random.choice(option[key] or [""]) for key in ("targets", "values"))
    return {"actor": actor["name"], "action": option["action"], "target": target, "value": value}


def play_with_dice(random, ask, fight, row):
    """Type each die that is wanted, or at some point have the rest rolled."""
    typed = []
    reply = ask("play", fight=fight, row=row)
    while "wanted" in reply:
        roll = random.random() < 0.25
        typed += [] if roll else [random.randint(die["low"], die["high"]) for die in reply["wanted"]]
        reply = ask("play", fight=fight, row=row, typed=" ".join(map(str, typed)), roll=roll)
    return reply


def tap_through(random, ask, sides, rows):
    """The view after at most so many rows, and the refusals that were met on the way."""
    view = play_with_dice(random, ask, {"sides": sides, "seed": random.randrange(2**31)}, {"action": "battle"})
    assert "problem" not in view, view
    refusals = []
    while len(view["rows"]) + len(refusals) < rows and (row := choose_row(random, view)):
        reply = play_with_dice(random, ask, view["fight"], row)
        if "problem" in reply:
            refusals.append((row, reply["problem"]))
        else:
            view = reply
    return view, refusals


def resolved(campaign, fight, on_the_map, for_runners=False):
    """The result of the fight's rows as the log of the whole campaign, in which only the fighters are on the map."""
    tables = {
        table: {name: dict(cells) for name, cells in rows.items()} for table, rows in plain_tables(campaign).items()
    }
    tables["settings"] |= {"seed": {"value": str(fight["seed"])}, "blank_dice": {"value": "roll"}}
    tables["settings"].pop("wins_game_if", None)
    if for_runners and any(each.key == "hide_npcs" for each in campaign.system.settings):
        tables["settings"]["hide_npcs"] = {"value": "no"}
    fighters = {each["name"]: each.get("cells", {}) for side in fight["sides"] for each in side}
    for name, cells in tables["roster"].items():
        if not (on_the_map and name in fighters):
            cells.pop("zone", None)
    for name, cells in fighters.items():
        tables["roster"].setdefault(name, {}).update(cells)
    if campaign.system.key == "chess":  # where only those on one square could fight
        tables["map"] = {}
    whole = campaign.read_plain(tables)
    game = whole.system.start(whole)
    opening = {"target": ", ".join(dict.fromkeys(game.acts_as(game.characters[name]) for name in fighters))}
    log = [
        Row(number, str(number), **row | {"dice": tuple(row["dice"]) if "dice" in row else None})
        for number, row in enumerate([fight["rows"][0] | opening, *fight["rows"][1:]], 1)
    ]
    return resolve(replace(whole, log=log))


def lines_of(result):
    return [[line.text for line in ruling.lines] for ruling in result.rulings]


def has_a_map(form):
    return any(each["key"] == "zone" for each in form["fields"])


def assert_matches_resolve(campaign, form, view):
    result = resolved(campaign, view["fight"], has_a_map(form), for_runners=not form["secret"])
    assert [[text for text, _ in row["lines"]] for row in view["rows"]] == lines_of(result)
    assert not result.refused
    for fighter in (each for side in view["sides"] for each in side):
        assert fighter["pools"][0][1] == result.game.characters[fighter["name"]].hp
