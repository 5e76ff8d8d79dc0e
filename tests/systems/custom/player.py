"""Random campaigns under a game that uses every feature at once, and random rows for them."""

from tests.support.campaigns import campaign_of, csv_of

SETTINGS = {
    "system": "custom",
    "language": "en",
    "seed": "s",
    "stats": "might, wit 1~9, mood -3~3",
    "lookups": "rank: S=6, A=3, B=-1; toughness(rank): S=2, A=1, B=0; knack(wit): 0=-1, 4=1, 8=3",
    "derived": "armour = toughness + power / 4; power = might + rank + (max_hp - hp) / 15",
    "default_hp": "45 + might * 2 + rank",
    "pool": "Rage",
    "default_pool": "12",
    "regain": "2",
    "damage": "(incoming - blocked) * if(is_critical, 3, 2) / 2 - target.armour",
}
SKILLS = [
    {"name": "Hit", "effect": "damage", "formulas": "aim = roll + knack; roll = d20; scale = 100"}
    | {
        "success": "aim > target.wit - 3",
        "amount": "(power + roll / 2) * scale / 100",
        "critical": "roll >= 17 - mood",
    },
    {"name": "Smash", "effect": "damage", "like": "Hit", "formulas": "scale = 130 + 20 * target.Weak", "cost": 5}
    | {"cooldown": 1, "inflicts": "Dazed", "inflicts_if": "d4 > 2", "reactions": "Block, Parry"},
    {"name": "Storm", "effect": "damage", "formulas": "aim = 3d6kh2 + rage % 5", "area": "yes", "uses": 2}
    | {"success": "d6 > target.mood", "amount": "aim + power / 2 + turn", "inflicts": "Burning, Weak", "cost": 4},
    {
        "name": "Dart",
        "effect": "damage",
        "amount": "d8 + 40 / wit",
        "reactions": "none",
        "owner": "F0",
        "inflicts": "Burning",
    },
    {"name": "Mend", "effect": "heal", "amount": "2d4 + mood * 2 + (target.max_hp - target.hp) / 5", "cost": 3},
    {"name": "Rally", "effect": "heal", "amount": "power / 2", "area": "yes", "inflicts": "Strong", "cooldown": 3},
    {"name": "Ward", "effect": "shield", "amount": "d6 + armour", "success": "d6 > 1"},
    {"name": "Brace", "effect": "buff", "self": "yes", "inflicts": "Braced, Mending"},
    {"name": "Cover", "effect": "cover"},
    {"name": "Hex", "effect": "debuff", "success": "d10 + wit > target.wit + 3", "inflicts": "Weak, Dazed", "uses": 1},
    {"name": "Run", "effect": "flee", "success": "d20 + wit > 19"},
    {"name": "Block", "effect": "guard", "amount": "armour + d4 - is_critical * 2", "owner": "C0, C1, C2"},
    {"name": "Duck", "effect": "dodge", "success": "d20 + knack >= aim + 3", "cooldown": 1},
    {"name": "Parry", "effect": "guard", "success": "d6 > 2", "amount": "incoming / 3", "cost": 3, "uses": 2}
    | {"counter": "power + target.hp / 10"},
    {"name": "Burning", "effect": "condition", "amount": "max_hp / 6 + hp / 25", "duration": 2},
    {"name": "Mending", "effect": "condition", "amount": "-3", "duration": 2},
    {"name": "Weak", "effect": "condition", "formulas": "might / 2; wit - 3", "duration": 2},
    {"name": "Strong", "effect": "condition", "formulas": "power = power * 3 / 2 + 1; might + 2", "duration": 1},
    {"name": "Braced", "effect": "condition", "formulas": "armour + 4", "duration": 0},
    {"name": "Dazed", "effect": "condition", "skips": "yes", "duration": 1},
]
TURNS = {
    "alternate": {"turns": "alternate"},
    "speed": {"turns": "speed", "speed": "wit + d6", "shields_add": "no"},
    "together": {"turns": "together"},
    "attacks first": {"turns": "together", "order": "cover, debuff, damage, shield, heal, buff"},
}


def settings_text(settings):
    return csv_of([{"key": key, "value": value} for key, value in settings.items()])


def roster(random, size):
    return [
        {"name": f"C{n}", "faction": f"F{n % 2}", "might": random.randint(0, 12), "wit": random.randint(1, 9)}
        | {"mood": random.randint(-3, 3), "rank": random.choice(["S", "A", "B", ""]), "hp": random.choice(["", "", 9])}
        for n in range(size)
    ]


def whole_game(random, turns, size=6, skills=SKILLS):
    settings = settings_text(SETTINGS | TURNS[turns])
    return campaign_of(settings=settings, roster=csv_of(roster(random, size)), skills=csv_of(skills))


def campaign(random):
    """Each log has some of the moves, and the rows that they name: all of the table is compared after every row."""
    chosen = [SKILLS[0], *random.sample([row for row in SKILLS[1:] if row["effect"] != "condition"], 5)]
    skills = [row for row in SKILLS if row["name"] in str(chosen)]
    return whole_game(random, random.choice(list(TURNS)), skills=skills)


def any_row(random, game):
    names = list(game.characters)
    due = [name for battle in game.battles for name in battle.due()]
    if random.random() < (0.15 if due else 0.8):
        change = random.choice(
            ["hp = 0", "hp +40", "hp +40", "rage -5", "max_hp = 20", "wit +2", "rank = S", "faction = F0"]
        )
        return random.choice(
            [{"action": "adjust", "target": random.choice(names), "value": change}] * 4
            + [{"action": "battle", "target": ", ".join(random.sample(names, random.randint(2, 5)))}] * 4
            + [{"action": "adjust", "value": random.choice(["regain +1", "damage = incoming / might"])}]
            + [{"action": "end", "target": random.choice(names)}]
        )
    return {
        "actor": random.choice(due if due and random.random() < 0.85 else names),
        "action": random.choice([*game.skills, *["attack", "defend"] * 4, "pass"]),
        "target": random.choice([*names, "", "", ""]),
        "dice": random.choice([""] * 6 + ["20", "? 21"]),
    }


def way_on(game, battle):
    return {"actor": battle.due()[0], "action": "pass"}


def check(game):
    for battle in game.battles:
        assert battle.due()
        assert not battle.decided
    for fighter in game.characters.values():
        assert fighter.in_battle.shield >= 0
        assert game.battle_of(fighter) or not (game.conditions.of(fighter) or fighter.in_battle.shield)
