"""The tabs after the quick one: random blows, battles and rewards are played, then typed in as a runner would."""

from collections import Counter
from random import Random

import pytest

from jeongsan.calculator import Calculator
from jeongsan.engine.play.replay import Replay
from jeongsan.systems.gauge.calculator import toolbox
from tests.support.campaigns import campaign_of, csv_of, row_of
from tests.support.quick_tab import QuickRunner
from tests.support.tools import Typist
from tests.systems.gauge import player

DEFAULT = "key,value\nsystem,gauge\nlanguage,en\nseed,7\n"
EDITED = DEFAULT + (
    'party_hit,"clamp(70 + relation_bonus + evade - target_hit, 5, 95)"\nhit_modulus,97\nparty_modulus,7\n'
    "spread,(120 - damage_roll*3) * (strength - target_power) / 70\n"
    "enemy_base,(attack - target_defence) * strength / 90\n"
    'facing_hit,"-5, 0, 5, 10, 40"\nfacing_damage,"90, 100, 115, 130, 200"\naffinity_2,"10, 20, 30, 140, 250"\n'
    'counter_2,"9, 8, 7, 6, 5"\nweak_below,20\ndamage_cap,150\ndefault_weight,9\n'
    "threshold,33\npoison_growth,40\nreward,total / 3 * 7 - 20\ndrop_modulus,700\n"
)


def typist_for(settings):
    campaign = campaign_of(settings=settings, roster="name,faction\nSecret,party")
    typist = Typist(toolbox(Calculator(campaign, "en", with_roster=False)))
    typist.quick = QuickRunner(campaign)
    return typist


class Played:
    """A battle in the engine, and the same typed into each of the calculator's tabs."""

    def __init__(self, settings, seed, quick):
        self.settings, self.random, self.seen = settings, Random(seed), Counter()
        self.typed, self.expected = {}, {}
        self.blow(quick)
        self.timeline()
        self.rewards()

    def open(self, roster, *before, skills=None):
        self.replay = Replay(campaign_of(settings=self.settings, roster=csv_of(roster), skills=skills))
        self.game = self.replay.game
        for cells in before:
            self.play(**cells)
        return self.play(action="battle", target=", ".join(self.game.characters))

    def play(self, **cells):
        ruling = self.replay.play(row_of(1, **cells))
        assert ruling.status == "ok", ruling
        return ruling

    def blow(self, quick):
        random = self.random
        sides = random.sample(["party", "enemy"], 2)
        attacker = player.fighter(random, "A", sides[0]) | {"ap": 10**6, "equipment": ""}
        target = player.fighter(random, "T", sides[1]) | {"ap": 0, "hp": 10**6}
        move = random.choice([{}, {"strength": random.randint(0, 300), "weight": random.randint(0, 16)}])
        skill = {"name": "Skill", "amount": move.get("strength"), "element": attacker["element"], **move}
        self.open([attacker, target | {"counter": 0}], skills=csv_of([skill]))

        def strike(relation, dice):
            return self.play(actor="A", action="Skill" if move else "attack", value=str(relation), dice=dice)

        self.play(action="adjust", value=f"seed = {random.getrandbits(32)}")
        relation = random.randint(0, 4)
        facts = strike(relation, "").facts
        draws = {f"{draw['for'].split()[0]}_draw": str(draw["rand"]) for draw in facts["draws"]}
        self.seen.update([*draws, *(key for key in ("hit", "critical") if facts[key])])
        typed = {(key, side): value for side, row in enumerate((attacker, target)) for key, value in row.items()}
        if move:
            typed |= {(key, 0): value for key, value in move.items()}
            typed |= {("action", 0): "skill", ("blow_element", 0): attacker["element"]}
        self.typed["quick"] = quick.cells(quick.only_asked(typed))
        modulus = self.game.settings["hit_modulus"]
        chance = pytest.approx(sum(len(range(n, 32768, modulus)) for n in range(facts["hit_rate"])) / 32768)
        self.expected["relations", (relation + 1, 3)] = chance
        self.ranges(strike, random.randint(0, 4), target["counter"])

    def ranges(self, strike, relation, counter):
        """The least and greatest over every draw that matters."""
        rules = self.game.settings
        for column, critical in ((4, 0), (5, 100)):
            self.play(action="adjust", target="A", value=f"critical = {critical}")
            weak = next(each for each in iter(lambda: strike(relation, "").facts, None) if each["hit"])
            rolls = [f"{n}" for n in range(weak["draws"][-1]["modulus"])]
            if len(weak["draws"]) == 4:
                rolls = [f"{first} {roll}" for first in range(rules["weak_modulus"]) for roll in rolls]
            damages = [strike(relation, f"0 0 {roll}").facts["damage"] for roll in rolls]
            self.expected["relations", (relation + 1, column)] = f"{min(damages)}–{max(damages)}"
        countered = rules[f"counter_{counter}"][relation] if counter else 0
        self.expected |= {
            ("relations", (relation + 1, 2)): weak["hit_rate"],
            ("relations", (relation + 1, 6)): countered,
        }

    def timeline(self):
        random = self.random
        roster = [row | {"hp": 10**6, "equipment": ""} for row in player.roster(random, random.randint(2, 6))]
        roster[0]["ap"] += 1
        stops = [{"action": "adjust", "value": "poison_damage = 0"}]
        for row in random.sample(roster, 2):
            ticks = f"poison {random.randint(1, 14)}, sleep {random.randint(1, 6)}"
            stops.append({"action": "adjust", "target": row["name"], "value": f"conditions = {ticks}"})
        self.open(roster, *stops)
        [battle] = self.game.battles
        ticks = {f: self.game.value_of(f, "conditions") for f in battle.fighters}
        self.typed["gauges"] = [
            {"name": f.name, "faction": str(f.faction), "ap": f.ap, "gauge": f.gauge}
            | {"poisoned": ticks[f].get("poison"), "stopped": ticks[f].get("sleep")}
            for f in self.game.characters.values()
        ]
        start = battle.ticks
        for row in range(1, 41):
            gauges = " · ".join(f"{f.name} {f.gauge}" for f in self.game.characters.values())
            actor = battle.actor
            for column, value in enumerate((battle.ticks - start, actor.name, gauges), 1):
                self.expected["timeline", (row, column)] = value
            self.play(actor=actor.name, action="pass")

    def rewards(self):
        enemies = [player.fighter(self.random, f"E{n}", "enemy") for n in range(self.random.randint(1, 4))]
        self.open([player.fighter(self.random, "P", "party"), *enemies])
        for enemy in enemies:
            won = self.play(action="adjust", target=enemy["name"], value="hp = 0").facts
        rands = {draw["name"]: draw["rand"] for draw in won["draws"] if draw["for"] == "drop"}
        self.typed["rewards"] = [
            {key: enemy[key] for key in ("exp", "money", "drop_chance")} | {"draw": rands.get(enemy["name"])}
            for enemy in enemies
        ]
        self.gains = f"The party gains {won['exp']} exp and {won['money']} money."
        self.dropped = [enemy["drop"] in won["drops"] for enemy in enemies]

    def check(self, read):
        assert {place: read(*place) for place in self.expected} == self.expected, self.typed
        assert read("rewards", "top").endswith(self.gains)
        assert [read("rewards", row + 1).startswith("Dropped") for row in range(len(self.dropped))] == self.dropped


@pytest.mark.parametrize("settings", [DEFAULT, EDITED], ids=["default rules", "edited rules"])
def test_random_input_matches_the_engine(settings):
    typist, seen = typist_for(settings), Counter()
    for seed in range(30):
        played = Played(settings, seed, typist.quick)
        played.check(typist.formualizer(played.typed))
        seen += played.seen
    assert 2 < seen["critical"] < seen["hit"] < seen["hit_draw"]
    assert seen["weak_draw"] > 1


@pytest.mark.slow
def test_random_input_matches_the_engine_in_libreoffice(tmp_path):
    typist = typist_for(EDITED)
    many = [Played(EDITED, seed, typist.quick) for seed in range(100, 103)]
    for played, read in zip(many, typist.libreoffice([each.typed for each in many], tmp_path), strict=True):
        played.check(read)


@pytest.fixture(scope="module")
def plain():
    return typist_for(DEFAULT)


@pytest.mark.parametrize("defence", [None, "ten"])
def test_a_blank_or_wrong_stat_of_the_quick_tab_gives_no_ranges(plain, defence):
    typed = dict.fromkeys(plain.quick.inputs, 0) | {("action", 0): "", ("faction", 0): "party", ("hp", 1): 9}
    typed |= dict.fromkeys([("attack dice", None), ("strength", 0), ("weight", 0), ("blow_element", 0)])
    assert plain.formualizer({"quick": plain.quick.cells(typed)})("relations", (1, 2)) == 90
    read = plain.formualizer({"quick": plain.quick.cells(typed | {("defence", 1): defence})})
    assert [read("relations", (1, column)) for column in range(2, 6)] == [""] * 4


@pytest.mark.parametrize(("ap", "beside"), [(-1, "⚠ ap"), (None, "… name, faction and ap")])
def test_an_unfinished_fighter_is_left_out_of_the_timeline(plain, ap, beside):
    rows = [{"name": "Monk", "faction": "party", "ap": "10 "}, {"name": "Toad", "faction": "enemy", "ap": ap}]
    read = plain.formualizer({"gauges": rows})
    assert read("gauges", 2).startswith(beside)
    assert read("timeline", (1, 3)) == "Monk 20 · (An unfinished row of the gauges tab is left out.)"


def test_a_timeline_that_cannot_run_says_so(plain):
    read = plain.formualizer({"gauges": [{"name": "Monk", "faction": "party", "ap": 0}]})
    assert (read("timeline", (1, 2)), read("timeline", (1, 3))) == ("", "Nobody ever comes due. Give someone ap.")


def test_a_wrong_row_of_the_rewards_is_left_out_and_a_needless_draw_ignored(plain):
    read = plain.formualizer({"rewards": [{"exp": "lots", "money": 9}, {"exp": 100, "draw": 5}]})
    assert read("rewards", "top").endswith("145 exp and 0 money. (A row with ⚠ isn't counted.)")
    assert read("rewards", 2) == "(no drop chance: draw ignored)"
