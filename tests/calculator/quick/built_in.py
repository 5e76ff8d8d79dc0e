"""Random exchanges of the built-in systems, played by the engine, each with what a runner would type for it."""

from typing import NamedTuple

from jeongsan.engine.play.replay import Replay
from tests.support.campaigns import campaign_of, csv_of, row_of
from tests.support.quick_tab import ATTACK_DICE, DAMAGE_DICE, DEFENCE_DICE

A, D = 0, 1
BOOSTS = [
    {
        "name": "Brave",
        "effect": "condition",
        "formulas": "attack * 1.5; defence - 2",
        "duration": "forever",
        "stacks": 3,
    },
    {"name": "Dull", "effect": "condition", "formulas": "attack / 3 + 1", "duration": "forever"},
    *(
        {"name": f"Be {each}", "effect": "other", "usable": "outside", "changes": f"{each} + 1"}
        for each in ("Brave", "Dull")
    ),
]
# For each system: the default rules, and edited ones.
RULES = {
    "wizard": [{}, {"attack": "die * 2 + (max_hp - hp) / 7", "defence_sides": 8, "damage": "attack * 1.5 - defence"}],
    "sentinel": [
        {},
        {"attack": "(sentinel_die + guide_die) * 1.5 + sentinel_mod * guide_mod", "lowest_modifier": -2}
        | {"die_sides": 12, "damage": "attack - defence / 2", "modifier_step": 3},
    ],
    "chess": [
        {},
        {"roll": "4d6kh2 + d4", "critical_face": 13, "damage": "attack * 3 - defence", "pawn_recovery": 35}
        | {"forced_return_window": "battle", "forced_return_damage": 25},
    ],
    "alshard": [
        {},
        {"check_dice": "3d6kl2", "defender_wins_ties": "no", "default_critical": 9, "default_fumble": 3}
        | {"damage_dice": "2d4", "weapon_damage": "dice * 2 + attack / 2 + modifier", "damage": "rolled - armor * 1.5"},
    ],
    "gauge": [
        {},
        {"party_hit": "clamp(70 + relation_bonus + evade - target_hit, 5, 95)", "hit_modulus": 97, "party_modulus": 7}
        | {"spread": "(120 - damage_roll*3) * (strength - target_power) / 70", "weak_below": 20, "damage_cap": 150}
        | {"enemy_base": "(attack - target_defence) * strength / 90", "affinity_2": "10, 20, 30, 140, 250"},
    ],
}


class Exchange(NamedTuple):
    typed: dict
    tiles: list
    said: list  # words that the status must hold
    reads_back: object  # checks that the lines, as messages, give the same rulings

    def check(self, screen):
        assert screen.tiles == self.tiles, (self.typed, screen)
        assert [each for each in self.said if each not in screen.status] == [], (self.typed, screen)
        self.reads_back([line for line in screen.lines if line])


def campaign_for(system, rules, roster, language="en", seed=1, skills=()):
    settings = {"system": system, "language": language, "seed": seed, **rules}
    if rules and system in ("wizard", "sentinel"):
        skills = BOOSTS
    return campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in settings.items()]),
        roster=csv_of(roster),
        skills=csv_of(skills) if skills else "",
    )


class Duel:
    """A battle that the engine plays with seeded dice, and can play again from messages."""

    def __init__(self, random, system, rules, roster, skills=()):
        self.random, self._opening, self._played = random, [], []
        self.campaign = campaign_for(system, rules, roster, seed=random.getrandbits(31), skills=skills)
        self.replay = Replay(self.campaign)

    def _play(self, cells):
        row = row_of(len(self._opening) + len(self._played) + 1, **cells)
        ruling = self.replay.play(row)
        assert ruling.status == "ok", (cells, ruling.text)
        return row, ruling

    def prepare(self, **cells):
        self._opening.append(self._play(cells)[0])

    def boosted(self, name, side):
        """Gives somebody conditions, if the rules have any."""
        stacks = {row["name"]: self.random.randint(0, row["stacks"]) for row in self.campaign.skills if row["duration"]}
        for condition in filter(stacks.get, stacks):
            for _ in range(stacks[condition]):
                self.prepare(actor=name, action=f"Be {condition}")
        return {(condition, side): count or None for condition, count in stacks.items()}

    def act(self, actor, action, **cells):
        """Gives the ruling's facts, and its dice as somebody might type them."""
        _, ruling = self._play({"actor": actor, "action": action, **cells})
        self._played.append((actor, ruling))
        spelling = self.random.choice(["{}", "[{}]", " {} ", "[dice] {}"] if ruling.dice else ["{}"])
        return ruling.facts, spelling.format(self.random.choice([" ", ", ", "/"]).join(map(str, ruling.dice)))

    def hp(self, name):
        return self.replay.game.characters[name].hp

    def reads_back(self, lines):
        log = [{"actor": actor, "action": line} for (actor, _), line in zip(self._played, lines, strict=True)]
        pasted = campaign_of(settings="key,value\nsystem,wizard", roster="name,faction\nX,Y", log=csv_of(log)).log
        replay = Replay(self.campaign)
        for row in self._opening:
            replay.play(row)
        for row, (_, ruling) in zip(pasted, self._played, strict=True):
            again = replay.play(row._replace(id=f"again{row.number}"))
            assert (again.dice, any(again.rolled)) == (ruling.dice, False), (lines, again.text)
            keys = ("attack", "defence", "damage", "total", "hit")
            assert [again.facts.get(key) for key in keys] == [ruling.facts.get(key) for key in keys], lines


def _attack_and_answer(duel, typed, attacker="Ann", defender="Bo"):
    attack, typed[ATTACK_DICE] = duel.act(attacker, "attack", target=defender)
    typed["action", D] = duel.random.choice(["defend", "", "", "pass"])
    answer, typed[DEFENCE_DICE] = duel.act(defender, typed["action", D] or "defend")
    typed["name", D] = defender
    return [attack["attack"], answer.get("defence", 0), answer["damage"][defender]], answer


def wizard(random, rules):
    roster = [
        {"name": name, "faction": name, "hp": (hp := random.randint(1, 60)), "max_hp": hp + random.randint(0, 40)}
        for name in ("Ann", "Bo")
    ]
    duel = Duel(random, "wizard", rules, roster)
    typed = {(key, side): row[key] for side, row in enumerate(roster) for key in ("hp", "max_hp")}
    typed |= duel.boosted("Ann", A) | duel.boosted("Bo", D)
    duel.prepare(action="battle", target="Ann, Bo")
    tiles, _ = _attack_and_answer(duel, typed)
    return Exchange(typed, tiles, [f"HP {roster[D]['hp']} → {duel.hp('Bo')}"], duel.reads_back)


def chess(random, rules):
    roster = [
        {"name": name, "faction": name, "piece": random.choice(["rook", "knight", "bishop"])}
        | {"hp": random.randint(1, 40), "max_hp": random.randint(40, 120), "pawn": random.choice(["yes", "no"])}
        for name in ("Ann", "Bo")
    ]
    duel = Duel(random, "chess", rules, roster)
    typed = {(key, side): row[key] for side, row in enumerate(roster) for key in ("piece", "hp", "max_hp", "pawn")}
    duel.prepare(action="battle", target="Ann, Bo")
    tiles, facts = _attack_and_answer(duel, typed)
    said = [f"HP {roster[D]['hp']} → {duel.hp('Bo')}"]
    said += [words for key, words in (("pawns_lost", "pawn dies"), ("sent_outside", "sent outside")) if facts.get(key)]
    return Exchange(typed | {("taken", D): 0}, tiles, said, duel.reads_back)


def sentinel(random, rules):
    roster, typed, grades = [], {}, ["F", "E", "D", "C", "B", "A", "S", "SS"]
    for side, pair in enumerate(("Ann", "Bo")):
        state = random.choice(["active", "active", "rampage", "out"])
        kind = random.choice(["support", "search", *["out"] * (state != "out")])
        imprinted, (first, second) = random.choice(["yes", "no"]), random.choices(grades, k=2)
        both = {"pair": pair, "imprinted": imprinted, "max_hp": 200}
        hps = [random.randint(1, 150) * (each != "out") for each in (state, kind)]
        roster.append(both | {"name": f"S{pair}", "role": "sentinel", "grade": first, "hp": hps[0]})
        roster[-1]["wp"] = 20 if state == "rampage" else 100
        roster.append(both | {"name": f"G{pair}", "role": kind.replace("out", "search"), "grade": second, "hp": hps[1]})
        typed |= {
            ("sentinel", side): state.replace("active", ""),
            ("guide", side): kind,
            ("imprinted", side): imprinted,
        }
        typed |= {("sentinel_grade", side): first.lower() * bool(hps[0]), ("guide_grade", side): second * bool(hps[1])}
    typed |= {("sentinel HP", D): hps[0] or None, ("guide HP", D): hps[1] or None}
    duel = Duel(random, "sentinel", rules, roster)
    for side, members in enumerate((roster[:2], roster[2:])):
        typed |= duel.boosted(next(each["name"] for each in members if each["hp"]), side)
    duel.prepare(action="battle", target="Ann, Bo", dice="2 1")
    tiles, _ = _attack_and_answer(duel, typed)
    said = [
        f"{role} HP {hp} → {duel.hp(role[0].upper() + 'Bo')}"
        for role, hp in zip(("sentinel", "guide"), hps, strict=True)
        if hp
    ]
    return Exchange(typed, tiles, said, duel.reads_back)


def alshard(random, rules):
    roster = [
        {"name": name, "initiative": initiative, "hp": random.randint(1, 30), "max_hp": 30}
        | {key: random.randint(-2, 8) for key in ("hit", "evade", "attack")}
        | {"armor": random.randint(0, 6)}
        | {"critical": random.choice(["", 7, 10]), "fumble": random.choice(["", "", 5])}
        for name, initiative in (("Ann", 9), ("Bo", 1))
    ]
    duel = Duel(random, "alshard", rules, roster)
    typed = {(key, side): value for side, row in enumerate(roster) for key, value in row.items()}
    modifiers = [random.choice(["", "+2", "-1"]) for _ in range(3)]
    typed |= dict(zip([("modifier", A), ("modifier", D), ("damage_modifier", A)], modifiers, strict=True))
    duel.prepare(action="battle", target="Ann, Bo")
    attack, typed[ATTACK_DICE] = duel.act("Ann", "attack", target="Bo", value=modifiers[0])
    tiles, said = [attack["total"], "–", 0], ["miss"]
    if attack["verdict"] != "fumble":
        passes = random.random() < 0.2
        typed["action", D] = "pass" * passes
        answer, typed[DEFENCE_DICE] = duel.act("Bo", "pass" if passes else "defend", value=modifiers[1] * (not passes))
        tiles[1] = "–" if passes else answer["total"]
        if answer["hit"]:
            blow, typed[DAMAGE_DICE] = duel.act("Ann", "damage", value=modifiers[2])
            hp = duel.hp("Bo") if duel.replay.game.battles else 0  # the fallen get up as their battle ends
            tiles[2], said = blow["damage"]["Bo"], ["hit", f"HP {roster[D]['hp']} → {hp}"]
    return Exchange(typed, tiles, said, duel.reads_back)


GAUGE_SKILLS = [
    {"name": "Palm", "effect": "damage", "amount": "150 + power * 3", "element": 2, "weight": 5},
    {"name": "Gust", "effect": "damage", "amount": "80", "element": 4},
]


def gauge(random, rules):
    roster = [
        {"name": name, "faction": faction, "ap": ap, "hp": random.randint(1, 400), "element": random.randint(0, 4)}
        | {key: random.randint(0, 60) for key in ("attack", "defence", "power", "hit", "evade", "critical")}
        for name, faction, ap in zip(("Ann", "Bo"), random.sample(["party", "enemy"], 2), (100, 0), strict=True)
    ]
    own = {
        "name": "Own",
        "owner": "Ann",
        "amount": random.randint(0, 300),
        "element": 1,
        "weight": random.randint(0, 16),
    }
    duel = Duel(random, "gauge", rules, roster, [*GAUGE_SKILLS, own | {"effect": "damage"}])
    typed = {(key, side): value for side, row in enumerate(roster) for key, value in row.items()}
    action, relation = random.choice(["attack", "Palm", "Gust", "Own"]), random.randint(0, 4)
    typed |= {("action", A): action.replace("Own", "skill"), ("relation", A): relation}
    if action == "Own":
        typed |= {("strength", A): own["amount"], ("weight", A): own["weight"], ("blow_element", A): 1}
    duel.prepare(action="battle", target="Ann, Bo")
    facts, typed[ATTACK_DICE] = duel.act("Ann", action, target="Bo", value=str(relation))
    if random.random() < 0.7:  # the faces of ordinary dice that leave the same remainders
        faces = [draw["roll"] or draw["modulus"] for draw in facts["draws"]]
        duel = Duel(random, "gauge", rules, roster, [*GAUGE_SKILLS, own | {"effect": "damage"}])
        duel.prepare(action="battle", target="Ann, Bo")
        again, dice = duel.act("Ann", action, target="Bo", value=str(relation), dice=" ".join(map(str, faces)))
        assert again["damage"] == facts["damage"]
        typed[ATTACK_DICE] = dice if facts["hit"] else f"{faces[0]} 1 1"
    verdict = "critical" if facts["critical"] else "hit" if facts["hit"] else "miss"
    tiles = [facts["hit_rate"], verdict, facts["damage"]]
    return Exchange(typed, tiles, [f"HP {roster[D]['hp']} → {duel.hp('Bo')}"], duel.reads_back)


EXCHANGES = {each.__name__: each for each in (wizard, sentinel, chess, alshard, gauge)}
