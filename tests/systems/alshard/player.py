"""Random alshard campaigns and rows."""

from jeongsan.systems.alshard.blessings import Blessings
from jeongsan.systems.alshard.rounds import Afflictions
from tests.support.campaigns import campaign_of, csv_of

SKILLS = """name,timing,effect,amount,check,damage_type,range,area,cost,uses,status,recovery,opposes
Cleave,major,damage,2d6+attack,,slash,5,,mp 3,,,,
Mist,major,damage,1d6,magic,fire,20,yes,hp 4,,poison 6,minor,
Spit,auto,damage,2,,,20,,ammo 1,,"poison 9, slow",cleanup,
Mend,major,heal,2d6,,,,,mp 2,2,,,
Raise,minor,revive,4,,,,,,,,,
Purge,auto,cure,,,,5,,,1,,,
Haste,setup,boost,4,,,,,,,initiative,,
Bolt,blessing,damage,5d6,,,,,,2,,,
Life,blessing,revive,9,,,,,hp 5,,,,
Aim,blessing,critical,,,,,,,2,,,
Trip,blessing,fumble,,,,,,,2,,,Aim
Wall,blessing,guard,,,,,,,2,,,*
"""
ITEMS = """name,timing,effect,amount,range,damage_type
Potion,minor,heal,1d6,,
Bow,,weapon,6,20,pierce
Mail,,armor,"1, slash 4",,
"""
VERBS = ["attack"] * 5 + ["defend", "damage", "pass", "move", "dash", "disengage", "equip", "recover", "break", "check"]


def roster(random, count):
    stats = ("initiative", "hit", "evade", "magic", "resist", "attack")
    return [
        {"name": f"C{n}", "faction": f"F{n % 2}", "npc": random.random() < 0.3, "hp": random.choice([6, 20, 45])}
        | {stat: random.randint(0, 9) for stat in stats}
        | {"body": random.choice([0, 8, 12, 60]), "ammo": random.randint(0, 3)}
        | {"critical": random.choice(["", 9, 11]), "fumble": random.choice(["", "", 4])}
        | {
            "damage_type": random.choice(["", "slash", "fire"]),
            "armor": random.choice(["", 3, "slash 5, fire 1", "2, fire 9"]),
        }
        | {"range": random.choice([0, 10]), "position": random.choice([0, 0, 5]), "items": "Potion x2, Bow, Mail"}
        for n in range(count)
    ]


def campaign(random):
    settings = "key,value\nsystem,alshard\nseed,s"
    return campaign_of(settings=settings, roster=csv_of(roster(random, 5)), skills=SKILLS, items=ITEMS)


def any_row(random, game):
    names = list(game.characters)
    if random.random() < (0.08 if game.battles else 0.5):
        change = random.choice(["hp = 0", "hp +9", "max_hp = 5", "body = 0", "position = 0", "initiative +5"])
        return random.choice(
            [{"action": "adjust", "target": random.choice(names), "value": change}] * 3
            + [{"action": "battle", "target": ", ".join(random.sample(names, random.randint(2, 5)))}] * 4
            + [{"action": action} for action in ("end", "scene", "tick")]
        )
    due = [name for battle in game.battles for name in battle.due()]
    action = random.choice([*game.skills, *game.items, *VERBS])
    if any(battle.attack for battle in game.battles) and random.random() < 0.6:
        action = random.choice(["defend", "damage"])
    return {
        "actor": random.choice(due if due and action != "break" and random.random() < 0.8 else names),
        "action": action,
        "target": random.choice(["Bow", "Mail"] if action == "equip" else [*names, "", "", "", ""]),
        "value": random.choice(["0", "5", "-12"] if action in ("move", "dash", "disengage") else ["", "", "2"]),
        "dice": random.choice([""] * 8 + ["6 6", "? 7"]),
    }


def way_on(game, battle):
    if game.part(Blessings).declared:
        return {"action": "tick"}
    due = game.characters[battle.due()[0]] if battle.due() else None
    # A cleanup that is waiting may fell the one who is due, whose row is then refused though the round moves on.
    if not due or (battle.turns_are_over and "poison" in game.part(Afflictions).of(due)):
        return {"action": "end", "target": battle.names()[0]}
    if not due.standing:
        return {"actor": due.name, "action": "break"}
    return {"actor": due.name, "action": "damage" if battle.attack and not battle.attack.unanswered else "pass"}


def check(game):
    for fighter in game.characters.values():
        assert fighter.ammo >= 0
        assert not (fighter.just_fell and fighter.standing)
        assert not (fighter.broken and game.part(Afflictions).of(fighter))
    for battle in game.battles:
        assert len(battle.acted) == len(set(battle.acted))
        if battle.turns_are_over and not game.part(Blessings).declared:
            assert any(each not in battle.acted for each in battle.breakers()), "cleanup waits for nobody"
