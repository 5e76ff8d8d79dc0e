"""Random chess campaigns and rows."""

from collections import Counter
from datetime import datetime, timedelta

from jeongsan.parts.inventory import Inventory
from jeongsan.parts.purse import Purse
from jeongsan.systems.chess.territory import Captures
from tests.support.campaigns import campaign_of, csv_of

PIECES = ["rook", "knight", "bishop"]
# A 3 by 3 board with one square missing.
MAP = """zone,row,col,area,kind,owner,amount
a1,1,1,west,,White,
b1,1,2,west,,Red,15
c1,1,3,east,,Red,
a2,2,1,west,neutral,,5
b2,2,2,west,,White,
a3,3,1,west,,,
b3,3,2,east,,Red,30
c3,3,3,east,,White,
"""
ITEMS = "name,amount,text,drawing,time,money\nTea,10,500,2,10,10\nCake,2d6+max_hp/10,,4,,20\n"
CHANGES = ["hp = 0", "hp +40", "hp -45", "hp -9", "max_hp = 20", "zone = b1", "zone = outside", "faction = Red"]
CHANGES += ["pawn = yes", "piece = bishop", "area = east", "area = -"]


def roster(random, sizes):
    return [
        {"name": f"{faction}{n}", "faction": faction, "piece": random.choice(PIECES), "pawn": random.random() < 0.6}
        | {"hp": random.choice([8, 30, 60]), "max_hp": random.choice([60, 100])}
        for faction, size in sizes.items()
        for n in range(size)
    ]


def campaign(random):
    rows = [row | {"zone": random.choice(["b1", "b1", "b2", ""])} for row in roster(random, {"White": 3, "Red": 3})]
    rows.append({"name": "Hatter", "faction": "Green", "piece": "bishop", "area": "west"})
    settings = f"key,value\nsystem,chess\nseed,s\nforced_return_window,{random.choice(['turn', 'battle'])}"
    return campaign_of(settings=settings, roster=csv_of(rows), map=MAP, items=ITEMS)


def any_row(random, game):
    time = datetime(2026, 3, 1, 21) + timedelta(seconds=random.randrange(200))
    cells = _organisers_row(random, game) if random.random() < 0.25 else _runners_row(random, game)
    return cells | {"time": time if random.random() < 0.9 else None}


def _organisers_row(random, game):
    names, someone = list(game.characters), random.choice(list(game.characters.values()))
    together = [each.name for each in game.characters.values() if each.zone == someone.zone and each.hp]
    return random.choice(
        [{"action": "adjust", "target": someone.name, "value": random.choice(CHANGES)}] * 3
        + [{"action": "battle", "target": ", ".join(together)}] * 3
        + [
            {"action": "battle", "target": ", ".join(random.sample(names, 2))},
            {"action": "adjust", "target": "White", "value": random.choice(["money +25", "money -25"])},
            {"action": "adjust", "target": "b1", "value": random.choice(["owner = White", "owner = Red"])},
            {"action": "approve", "target": someone.name, "value": random.choice(["", "east", "north"])},
            {"action": "end", "target": someone.name},
            {"action": "tick"},
        ]
    )


def _runners_row(random, game):
    names, due = list(game.characters), [name for battle in game.battles for name in battle.due()]
    if due and random.random() < 0.6:
        actor, action = random.choice(due), random.choice(["attack", "attack", "defend", "defend", "pass", "Tea"])
    else:
        actions = ["move", "move", "capture", "capture", "investigate", "buy", "buy", "Tea", "Cake", "spar", "attack"]
        actor, action = random.choice(names), random.choice(actions)
    targets = {"move": [*game.board.zones, "outside"], "buy": ["Tea", "Cake"], "attack": [*names, "", ""]}
    values = {"buy": ["money", "time", "text 499", "drawing 4"], "investigate": ["", "detailed"]}
    return {
        "actor": actor,
        "action": action,
        "target": random.choice(targets.get(action, [""])),
        "value": random.choice(values.get(action, [""])),
        "dice": random.choice(["", "", "", "", "", "20", "20 3", "? 21"]),
    }


def way_on(game, battle):
    fighter = game.characters[battle.due()[0]]
    if battle.is_opening:
        enemy = next(each for each in battle.fighters if each.faction != fighter.faction)
        return {"actor": fighter.name, "action": "attack", "target": enemy.name}
    return {"actor": fighter.name, "action": "pass"}


def check(game):
    paid = Counter()
    for entry in game.part(Purse).ledger:
        paid[entry.holder] += entry.change
    assert all(paid[name] == faction.money for name, faction in game.factions.items())
    assert all(count >= 0 for piece in game.characters.values() for count in game.part(Inventory).of(piece).values())
    for battle in game.battles:
        assert battle.due()
        assert len({piece.faction for piece in battle.fighters}) == 2
        assert all(piece.hp and piece.zone == battle.place() for piece in battle.fighters)
    for zone, claim in game.part(Captures).claims.items():
        there = [piece for piece in game.characters.values() if piece.zone == zone.name and piece.hp]
        assert claim.claimant in there
        assert claim.counting == all(piece.faction == claim.faction for piece in there)
