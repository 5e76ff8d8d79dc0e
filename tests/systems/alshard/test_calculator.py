from collections import Counter
from functools import cached_property
from random import Random

import pytest

from tests.support.battle_tab import Fight, Runner
from tests.support.campaigns import campaign_of, csv_of
from tests.systems.alshard import player

DEFAULT = "key,value\nsystem,alshard\nlanguage,en\nseed,s\n"
EDITED = DEFAULT + (
    "check_dice,3d6kh2\ncheck_total,dice + stat/2 + 2*modifier\ndefault_critical,11\ndefault_fumble,4\n"
    "defender_wins_ties,no\ndamage_dice,2d4\ncritical_dice,2d6+1\nweapon_damage,dice + attack*3/2 + modifier\n"
    "skill_damage,amount + modifier + attack/3\ndamage,rolled - armor*2\nbreak_hp,body/2\nrevive_minimum,5\n"
    "blessing_uses,2\n"
)
SKILLS = """name,timing,effect,amount,check,damage_type,range,area,cost,uses
Cleave,,,2d6+attack+mp/4,,Slash,99,,mp 3,
Flame,auto,damage,9,magic,fire,99,,"hp 6, ammo 1",
Storm,,damage,1d6+magic,magic,fire,99,,mp 2,2
Jab,minor,damage,1d4,,,99,,,
Mend,minor,heal,1d8+hp/10,,,,,hp 2,
Rain,,heal,1d6,,,,,,1
Raise,auto,revive,1d6-2,,,,,,
"""
ITEMS = "name,timing,effect,amount\nPotion,minor,heal,2d6"


class RoundFight(Fight):
    adjustments = (*Fight.adjustments, "mp +9")
    plain = ("attack", "defend", "damage")

    @cached_property
    def listed(self):
        """The effect of each skill and item that the tab offers."""
        return {row["name"]: row["effect"] for row in self.plan.skills}

    def cells(self):
        random, battle = self.random, self.battle
        fighter = random.choice(battle.fighters)
        if random.random() < 0.04 or not battle.due():
            return {"action": "adjust", "target": fighter.name, "value": random.choice(self.adjustments)}
        if battle.breakers() and random.random() < 0.4:
            return {"actor": random.choice(battle.breakers()).name, "action": "break"}
        actions = ["attack", "defend", "pass", "break", "check", "damage", *self.listed]
        if random.random() < 0.9:
            fighter = self.game.characters[random.choice(battle.due())]
            answers = battle.attack and ["defend"] * 40 + ["pass"] * 5
            actions += (answers if battle.attack.unanswered else ["damage"] * 40) if answers else ["attack"] * 6
        action = random.choice(actions)
        cells = {"actor": fighter.name, "action": action}
        effect = self.listed.get(action)
        friendly = effect in ("heal", "revive")
        if effect or action == "attack":
            others = [each for each in battle.fighters if (each.faction == fighter.faction) == friendly]
            cells["target"] = random.choice(
                [each for each in others if bool(each.hp) != (effect == "revive")] or others
            ).name
        elif action == "check":
            cells["target"] = random.choice(["", "9"])
        if action not in ("pass", "break") and random.random() < 0.2:
            cells["modifier"] = random.choice(["+2", "-3"])
        return cells

    def rule(self, cells):
        """A modifier is the log's value."""
        logged = {"value" if key == "modifier" else key: text for key, text in cells.items()}
        ruling = super().rule(logged)
        self.seen.update(each.status for each in self.battle.fighters)
        return ruling

    def typed_action(self, cells):
        return f"{cells['action']} {cells.get('modifier', '')}".strip()

    def numbers(self):
        keys = ("hp", "mp", "ammo", "broken")
        return {name: {key: getattr(each, key) for key in keys} for name, each in self.game.characters.items()}

    def fighting(self):
        return {each.name for each in self.battle.fighters if each.hp}


def fights(settings, fighters, seeds):
    rows = [
        each | {"range": 99, "position": 0, "items": "Potion x2", "npc": ""}
        for each in player.roster(Random(fighters), fighters)
    ]
    campaign = campaign_of(settings=settings, roster=csv_of(rows), skills=SKILLS, items=ITEMS)
    runner, opening = (
        Runner(campaign, rows=90, fighters=fighters),
        {"action": "battle", "target": ", ".join(each["name"] for each in rows)},
    )
    return [RoundFight(campaign, runner, Random(seed), opening) for seed in seeds]


@pytest.mark.parametrize(("settings", "fighters"), [(DEFAULT, 5), (EDITED, 4)], ids=["default", "edited"])
def test_random_fights_match_the_engine_at_every_row(settings, fighters):
    seen = Counter()
    for fight in fights(settings, fighters, range(4)):
        seen += fight.check()
    assert seen.keys() >= {"damage", "break", "check", "adjust", "Storm", "Raise", "Potion", "not_due", "dead"}


@pytest.fixture(scope="module")
def runner():
    """The example: Rin has hit 7 and attack 9, and the ogre 45 HP, evade 3 and armour 4 against her slash."""
    return Runner(campaign_of(settings=DEFAULT, roster="name\nSecret"), with_roster=False, rows=4)


def test_a_plain_duel_needs_only_dice(runner):
    screen = runner.type(["4 5", "3 2"])
    assert [screen.outcome(1), screen.outcome(2)] == ["Rin total 16", "Ogre total 8 → hit"]
    assert (screen.prompt, screen.outcome(3)) == ("Turn 1 · Rin to act", "◀ damage: weapon d6")
    assert runner.type(["4 5", "3 2", "3"]).line == (
        "Rin rolls damage: dice 3, total 3 + 9 = 12. After Ogre's armour, that is 12 - 4 = 8. "
        "Ogre takes 8 damage. HP 45 → 37."
    )


def test_damage_after_a_miss_is_refused(runner):
    screen = runner.type(["1 2", "6 5", ("Rin", "damage", "", "4")])
    assert [screen.outcome(2), screen.outcome(3)] == ["Ogre total 14 → miss", "⚠ action: not possible"]
    assert (screen.hp["Ogre"], screen.prompt) == (45, "Turn 1 · Ogre to act")


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        (("", "check +5", "12", "3 4"), "Rin total 12 A success!"),
        (("", "check+5", "13", "3/4 "), "Rin total 12 It fails."),
        (("", "check", "Ogre", "3 4"), "⚠ target: not possible"),
        (("", "-2", "", "[3, 4]"), "Rin total 12"),
        (("", "attack +x", "", "3 4"), "⚠ action: not listed"),
        (("Ogre", "", "", "3 4"), "⚠ who: not due"),
        (("", "break", "", ""), "⚠ action: not possible"),
        ("3", "… attack: check 2d6"),
        ("4 5 +2", "⚠ dice: unreadable"),
        ("4 5 2", "⚠ dice: too many"),
    ],
)
def test_one_row(runner, row, outcome):
    assert runner.type([row]).outcome(1) == outcome


STATS = dict.fromkeys(["max_hp", "initiative", "hit", "evade", "attack", "body", "armor"], 9) | {"damage_type": "slash"}


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        *(({key: None}, f"{key.replace('_hp', ' HP').replace('_', ' ')}: fill this in.") for key in STATS),
        ({"type_1": "sl", "armor_1": 4}, "type 1: choose from the list."),
        ({"armor_1": 4}, "Give each armour a type and a number."),
        ({"type_1": "fire", "type_2": "Fire"}, "An armour type is here twice."),
    ],
)
def test_a_blank_stat_and_armour_that_would_not_count_are_pointed_out(runner, cells, problem):
    screen = runner.type([], roster=[{"name": "A", **STATS}, {"name": "B", **STATS, **cells}])
    assert screen.line == f"⚠ roster tab, row 6: {problem}"


def test_so_is_a_campaigns_armour_that_is_half_of_a_type():
    campaign = campaign_of(settings=DEFAULT, roster="name,damage_type,armor\n린,참격,독 1\n오우거,,참 4")
    assert Runner(campaign, language="ko", rows=2).type([]).line.startswith("⚠ 명단 탭 4행: 방어 속성 1")


def test_nothing_of_the_example_outlives_the_first_thing_typed(runner):
    """The example's second fighter has armour 4 against slash. Without it, 3 + 9 less 0 is 12."""
    roster = [{"name": name, **STATS, "armor": 0, "max_hp": 40} for name in "AB"]
    assert runner.type(["6 5", "1 2", "3"], roster=roster).hp == {"A": 40, "B": 28}
    assert runner.type([], roster=[{}, {}, {"mp": 3}]).status == []
