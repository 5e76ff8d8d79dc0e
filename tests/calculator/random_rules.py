"""Random `custom` games that lie about the edge of what a battle tab follows: some just inside, and some just out."""

from jeongsan import CampaignError
from tests.support.campaigns import campaign_of, csv_of

EFFECTS = {
    "damage": [{"amount": "might + roll"}, {"amount": "2d6 + heat", "critical": "roll = 6"}, {"amount": "hp / 5"}],
    "heal": [{"amount": "roll + wit"}, {"amount": "(target.max_hp - target.hp) / 2"}],
    "shield": [{"amount": "roll"}],
    "cover": [{}],
    "buff": [{"inflicts": "Strong"}],
    "debuff": [{"inflicts": "Dazed"}, {"inflicts": "Burning"}],
    "flee": [{"success": "roll > 4"}, {"success": "roll > target.wit"}],
    "other": [{"changes": "heat + 1"}, {"changes": "target.hp - 4"}],
    "guard": [{"amount": "roll"}, {"amount": "incoming / 2", "counter": "wit"}],
    "dodge": [{"success": "roll + wit > 7"}],
}
CELLS = {
    "success": ["roll > 2", "d20 + wit > target.wit + 6", 'roll > 2 + (target.class = "Mage")'],
    "area": ["yes"],
    "self": ["yes"],
    "cost": [2, 5],
    "cooldown": [1, 2],
    "uses": [1, 2, "wit"],
    "owner": ["Ann", "North", "Mage", "Bo, Cy"],
    "secret": ["yes"],
    "usable": ["anywhere", "outside"],
    "inflicts": ["Burning", "Dazed", "Strong"],
    "reactions": ["none"],
    "targets": ["anyone", "enemy", "ally", "2 enemies", "ally, fallen"],
    "requires": [
        "hp > 15",
        "heat < 2",
        "target.hp < 30",
        "not Strong",
        "turn > 1",
        "wit > 3",
        'class = "Mage"',
        "mp > 3",
    ],
    "changes": [
        *("heat + 1", "heat - 1", "heat = max(0, heat - 1)", "might + 1", "wit + 1; heat = 0", "mp + roll", "mp - 3"),
        *("hp - 6", "hp + damage / 2", "failure: hp - 3", "always: target.heat + 1", "target.mp - 4", "target.wit - 2"),
        *("roll > 3: target.Burning + 1", "Strong + 1", "target.Strong = 0", "shield + 3", "target.shield = 0"),
        *("target.hp = 0", "target.hp + 5", "say Ha!", "d6 > 3: say Ha!", "hp + d4", "enemies.hp - 2", "max_hp + 5"),
    ],
    "prefers": ["target.hp"],
    "when": ["turn end", "hurt"],
    "daily": [1],
    "lands": [1],
}
SETTINGS = {
    "turns": ["speed", "speed", "together", "together", "sides"],
    "default_hp": ["30 + might * 2", 25],
    "regain": [1, 3],
    "shields_add": ["no"],
    "damage": ["incoming - blocked - target.wit / 2", "(incoming - blocked) * (1 + target.Burning)"],
    "purse": ["personal"],
    "turn_minutes": [5],
    "hp_bands": ["20: Fine.\n1: Hurt."],
    "battle_rounds": [2],
}


def near_the_edge(random):
    while True:
        try:
            return _attempt(random)
        except CampaignError:  # some cells don't go together
            continue


def _attempt(random):
    skills = [{"name": "Hit", "effect": "damage", "formulas": "roll = d6", "amount": "might + roll"}]
    for number, effect in enumerate(random.choices([*EFFECTS, "damage", "damage"], k=3)):
        skills.append(
            {"name": f"S{number}", "effect": effect, "formulas": "roll = d6"} | random.choice(EFFECTS[effect])
        )
    for column in random.choices([*CELLS, *["changes"] * 8, *["requires"] * 3, "area"], k=3):
        random.choice(skills)[column] = random.choice(CELLS[column])
    skills += [
        {"name": "Strong", "effect": "condition", "formulas": "might + 3", "duration": random.randint(0, 2)},
        {"name": "Dazed", "effect": "condition", "skips": "yes", "duration": 1},
        {"name": "Burning", "effect": "condition", "amount": "4", "duration": random.randint(1, 3)},
    ]
    settings = {"system": "custom", "language": "en", "seed": "s", "stats": "might, wit 1~6", "counters": "heat"}
    settings |= {"pool": "MP", "default_pool": 8, "default_hp": 35}
    settings |= {key: random.choice(SETTINGS[key]) for key in random.choices([*SETTINGS, *["turns"] * 4], k=2)}
    if settings.get("turns") == "speed":
        settings["speed"] = random.choice(["wit", "might", "hp", "wit + d6"])
    roster = [
        {"name": name, "faction": ("North", "South")[n % 2], "class": ("Mage", "Knight", "")[n % 3]}
        | {"might": random.randint(1, 8), "wit": random.randint(1, 6)}
        for n, name in enumerate(("Ann", "Bo", "Cy", "Di"))
    ]
    return campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in settings.items()]),
        roster=csv_of(roster),
        skills=csv_of(skills),
    )
