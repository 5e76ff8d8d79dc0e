"""Random gauge campaigns and rows."""

from jeongsan.systems.gauge.conditions import TimedConditions
from tests.support.campaigns import campaign_of, csv_of

SKILLS = """name,effect,amount,area,cost,uses,element,weight,status,chance,duration
Palm,damage,180,,6,,1,5,,,
Venom,damage,60,,1,,2,,poison,70,12
Lull,damage,0,,2,,,,sleep,60,3
Storm,damage,90,yes,4,2,3,11,paralysis,30,2
Mend,heal,80,,3,,,,,,
"""
GEAR = ["broken clock", "angry scarf", "blood shield", "lucky march"]


def fighter(random, name, faction):
    stats = {key: random.randint(0, 40) for key in ("defence", "hit", "evade", "critical")}
    return {"name": name, "faction": faction, **stats} | {
        "hp": random.choice([40, 300, 900]),
        "ap": random.choice([0, 1, 7, 10, 10, 13, 45]),
        "attack": random.randint(0, 120),
        "power": random.choice([0, 12, 60, 150]),
        "element": random.randint(0, 4),
        "counter": random.randint(0, 3),
        "x": random.randint(-5, 5),
        "y": random.randint(-5, 5),
        "facing": random.choice(["north", "east", "south", "west"]),
        "equipment": ", ".join(each for each in GEAR if random.random() < 0.3),
        "exp": random.randint(0, 99),
        "money": random.randint(0, 99),
        "drop": random.choice(["", f"{name}'s"]),
        "drop_chance": random.randint(0, 1000),
    }


def roster(random, size):
    factions = ["party", "enemy", *random.choices(["party", "enemy"], k=size - 2)]
    random.shuffle(factions)
    return [fighter(random, f"F{n}", faction) for n, faction in enumerate(factions)]


def campaign(random):
    settings = f"key,value\nsystem,gauge\nseed,{random.getrandbits(32)}"
    return campaign_of(settings=settings, roster=csv_of(roster(random, 6)), skills=SKILLS)


def any_row(random, game):
    names = list(game.characters)
    due = [name for battle in game.battles for name in battle.due()]
    if random.random() < (0.2 if due else 0.8):
        changes = ["hp = 0", "hp +400", "hp +400", "sg -9", "ap = 0", "gauge +15", "conditions = poison 9, sleep 2"]
        return random.choice(
            [{"action": "adjust", "target": random.choice(names), "value": random.choice(changes)}] * 4
            + [{"action": "battle", "target": ", ".join(random.sample(names, 3))}] * 3
            + [{"action": "auto", "value": "3", "dice": random.choice(["", "", "? ? ? ?"])}]
            + [{"action": "end", "target": random.choice(names)}]
        )
    return {
        "actor": random.choice(due if due and random.random() < 0.8 else names),
        "action": random.choice([*game.skills, "attack", "attack", "pass"]),
        "target": random.choice([*names, "", "", ""]),
        "value": random.choice(["", "", "", "4"]),
        "dice": random.choice(["", "", "", "", "100", "0 ? 7", "? ? ? ?"]),
    }


def way_on(game, battle):
    if battle.actor:
        return {"actor": battle.actor.name, "action": "pass"}
    return {"action": "adjust", "target": next(each.name for each in battle.fighters if each.hp), "value": "ap = 5"}


def check(game):
    conditions = game.part(TimedConditions)
    for each in game.characters.values():
        assert 0 <= each.sg <= 16
        assert each.hp or not conditions.of(each)
    for battle in game.battles:
        assert not battle.winner
        ready = [each.gauge for each in battle.fighters if conditions.can_act(each) and each.gauge >= 20]
        assert (battle.actor and battle.actor.gauge) == max(ready, default=None)
        assert battle.actor or not any(each.hp and each.ap for each in battle.fighters)
