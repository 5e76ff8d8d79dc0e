"""Random wizard campaigns and rows."""

from collections import Counter
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

from jeongsan.parts.hours import Hours
from jeongsan.parts.occupancy import Occupancy
from jeongsan.parts.purse import Purse
from tests.support.campaigns import campaign_of, csv_of

SKILLS = """name,owner,effect,amount,area,uses
Bolt,,damage,2d6+8,,2
Storm,"W0, W1, W3",damage,d6 + (max_hp - hp)/4,yes,
Wall,,guard,3d6kh2,,1
Mend,"W0, W1, W2",heal,d10-3,,3
Rain,,heal,6,yes,2
"""
MAP = """zone,row,col,kind,owner
1,1,1,stronghold,F0
2,1,2,normal,
3,1,3,stronghold,F1
4,2,1,mission,
5,2,2,normal,F0
6,2,3,permanent,F1
7,9,1,stronghold,F0
8,9,3,stronghold,F1
"""
_CHANGES = ["hp = 0", "hp = 0", "hp +20", "hp +20", "max_hp = 9", "zone = 2", "zone = -", "money +4500", "money -3000"]
_CHANGES += ["faction = F0", "faction = F1", "noncombatant = yes", "noncombatant = no"]
_clocks = WeakKeyDictionary()


def campaign(random):
    zones = [[*random.sample("11223356", 4), ""] for _ in range(2)]
    rows = [
        {"name": f"W{n}", "faction": f"F{n % 2}", "zone": zones[n % 2][n // 2], "noncombatant": n == 9}
        | {"hp": random.choice([4, 12, 12, 50]), "money": random.choice([0, 3000, 6000])}
        for n in range(10)
    ]
    settings = "key,value\nsystem,wizard\nseed,s\nmove_minutes,4\nflee_target,5"
    return campaign_of(settings=settings, roster=csv_of(rows), map=MAP, skills=SKILLS)


def _time(random, game):
    """Mostly a little later; now and then out of order, past a deadline, or on the next evening."""
    now = _clocks.get(game, datetime(2026, 3, 1, 21, 58))
    if not game.part(Hours).opened and (now.hour != 21 or now.minute < 50) and random.random() < 0.4:
        now = now.replace(hour=21, minute=59) + timedelta(days=1)
    _clocks[game] = now + timedelta(minutes=random.choices([0, 1, -1, 8, 24 * 60], [20, 20, 3, 4, 0.3])[0])
    return _clocks[game]


def any_row(random, game):
    names, zones = list(game.characters), list(game.board.zones)[:6]
    due, time = [name for battle in game.battles for name in battle.due()], _time(random, game)
    if random.random() < 0.2:
        rows = [{"action": "adjust", "target": random.choice(names), "value": random.choice(_CHANGES)}] * 12
        rows += [{"action": "battle", "target": ", ".join(random.sample(names, 3))}, {"action": "tick"}] * 3
        rows += [{"action": verb, "target": random.choice(names + zones)} for verb in ("end", "extend")] * 2
        rows += [{"action": "end", "dice": random.choice(["", "", "5 5"])}]
        return random.choice(rows) | {"time": time}
    if due and random.random() < 0.6:
        action = random.choice([*game.skills, "attack", "attack", "attack", "defend", "flee", "flee", "pass"])
        cells = {"actor": random.choice(due), "target": random.choice([*names, *due, "", "", "", ""])}
        return cells | {"time": time, "action": action, "dice": random.choice([""] * 8 + ["6", "? 11"])}
    action = random.choice(["move"] * 6 + ["place", "buy", "give", "mission", "mission", "attack"])
    target = random.choice(names) if action == "give" else "" if action == "mission" else random.choice(zones)
    value = random.choice(["start", "start", "success", "failure"] if action == "mission" else ["1500", "0"])
    return {"time": time, "actor": random.choice(names), "action": action, "target": target, "value": value}


def way_on(game, battle):
    """Outside the hours a battle waits for the next opening, and only the organiser can do anything about it."""
    if not game.part(Hours).opened or not game.part(Hours).running_at(game.part(Hours).opened):
        return {"time": _clocks[game].replace(hour=12), "action": "end", "target": battle.due()[0]}
    return {"time": game.part(Hours).opened, "actor": battle.due()[0], "action": "pass"}


def check(game):
    balances = Counter()
    for entry in game.part(Purse).ledger:
        balances[entry.holder] += entry.change
    for wizard in game.characters.values():
        assert wizard.money == balances[wizard.name] >= 0
        present = game.part(Occupancy).present(wizard.zone)
        assert (wizard in present) == bool(wizard.zone and wizard.can_fight and not wizard.fled)
    for zone in game.board.zones:
        present = game.part(Occupancy).present(zone)
        assert all(wizard.zone == zone for wizard in present)
        assert max(Counter(wizard.faction for wizard in present).values(), default=0) <= 2
    for battle in game.battles:
        assert battle.due()
        assert all(1 <= len(side) <= 2 for side in map(battle.side, battle.factions))
        assert all(wizard.can_fight and game.battle_of(wizard) is battle for wizard in battle.fighters + battle.joiners)
        assert not battle.zone or not (battle.zone.details["bought"] or battle.zone.kind == "mission")
    assert len(game.fighting) == sum(len(battle.fighters + battle.joiners) for battle in game.battles)
    assert game.board["6"].owner == "F1"
