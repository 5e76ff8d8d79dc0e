"""Every blow of random fights under custom rules, as the engine settles it, with what a runner would type for it."""

import re
from itertools import chain
from math import floor
from typing import NamedTuple
from unittest import mock

from jeongsan.engine.play.replay import Replay
from jeongsan.systems.custom import combat
from jeongsan.wording import digits
from tests.support.campaigns import campaign_of, csv_of, row_of
from tests.support.quick_tab import ATTACK_DICE, DEFENCE_DICE

_HP_LEFT = re.compile(r"HP ([0-9]+) → ([0-9]+)")


class Blow(NamedTuple):
    action: str
    typed: dict
    tiles: list
    hp: list  # before, and as the ruling records it; then at the end of the row, if no other action reached them

    def check(self, screen):
        """Every number that is shown must be the engine's. Gives how many of the three are shown."""
        where = self, screen
        assert not screen.status.startswith(("⚠", "→")), where
        assert all(shown in (expected, "") for shown, expected in zip(screen.tiles, self.tiles, strict=True)), where
        assert "" not in screen.tiles or screen.why, where
        if self.hp and (left := _HP_LEFT.search(screen.status)):
            assert (int(left[1]), {int(left[2])}) == (self.hp[0], set(self.hp[1:])), where
        return sum(each != "" for each in screen.tiles)


def _typed_for(game, strike, side, fighter, numbers):
    """A fighter's stats as the roster has them now, and their state as the engine's formulas saw it."""
    typed = {**numbers, **fighter.stats} | {f"{name} now": numbers.get(name) for name in fighter.stats}
    if side == 0 and strike.action.reads_more and "distance" in strike.results.numbers:
        typed["distance"] = strike.results.numbers["distance"]
    items = game.describe(fighter).get("items") or {}
    typed = {name: items.get(name, 0) for name in game.items} | typed
    return {
        (key, side): value if isinstance(value, str) else "(none)" if value is None else digits(value)
        for key, value in typed.items()
    }


def blows_of(campaign, random, rows, inputs):
    """Plays the campaign's log, and then `rows` random rows. Only those of `inputs` are typed."""
    found, states, answers, before = [], {}, {}, {}
    strikes, react, land, record = (
        combat.CustomCombat._strikes,
        combat.CustomCombat._react,
        combat.CustomCombat.land,
        combat._record,
    )

    def striking(self, *arguments):
        for strike in (made := strikes(self, *arguments)):
            sides = enumerate(((strike.actor, strike.own), (strike.target, strike.other)))
            states[id(strike)] = {
                k: v for side, each in sides for k, v in _typed_for(self.game, strike, side, *each).items()
            }
        return made

    def reacting(self, play, attack, reaction):
        answers[id(attack)] = react(self, play, attack, reaction)
        return answers[id(attack)]

    def landing(self, play, strike, reaction=None):
        before[id(strike)] = strike.target.hp, strike.target.in_battle.shield
        land(self, play, strike, reaction)

    def recording(play, strike, outcome, **more):
        record(play, strike, outcome, **more)
        answer, (hp, shield) = answers.pop(id(strike), None), before.pop(id(strike), (None, 0))
        if strike.action.effect == "damage" and not strike.action.rule.when and strike.use.battle:
            blow = _blow(random, strike, answer, outcome, more.get("damage", 0), states[id(strike)])
            if blow.typed["hp", 1] == str(strike.target.hp if hp is None else hp):  # it is the same as the turn began
                blow.hp.extend([int(blow.typed["hp", 1]), strike.target.hp])
            typed = {key: text for key, text in (blow.typed | {("shield", 1): shield}).items() if key in inputs}
            found.append((strike.target, blow._replace(typed=typed)))

    with (
        mock.patch.multiple(combat.CustomCombat, _strikes=striking, _react=reacting, land=landing),
        mock.patch.object(combat, "_record", recording),
    ):
        replay, blows = Replay(campaign), []
        more = (row_of(n, id=f"r{random.random()}", **_any_row(random, replay.game)) for n in range(rows))
        for row in chain(campaign.log, more):
            ruling = replay.play(row)
            for target, blow in found if ruling.status == "ok" else ():
                actions = replay.game.rulebook.actions
                others = [each for each in ruling.facts["results"] if not actions[each["action"]].rule.when]
                if blow.hp and sum(each["target"] == target.name for each in others) == 1:
                    blow.hp.append(target.hp)
                blows.append(blow)
            found.clear()
    return blows


def _blow(random, strike, answer, outcome, damage, state):
    def dice(each):
        later, faces = each.action.needed_only_on_success, each.results.faces
        leaves_off = later and not each.succeeds and random.random() < 0.5
        return " ".join(map(str, faces[: each.action.procedure.places[later[0]].start] if leaves_off else faces))

    typed = state | {("action", 0): strike.action.name, ATTACK_DICE: dice(strike), ("name", 1): strike.target.name}
    typed |= {("action", 1): answer.action.name if answer else "pass", DEFENCE_DICE: dice(answer) if answer else ""}
    attack = "fails" if outcome == "failure" else strike.results.whole_size("amount")
    if outcome == "failure" or not strike.action.reactions:
        defence = "–"
    elif answer and not answer.succeeds:
        defence = "fails"
    else:
        defence = "avoided" if outcome == "dodged" else floor(answer.results.size("amount")) if answer else 0
    return Blow(strike.action.name, typed, [attack, defence, damage], [])


def _any_row(random, game):
    names, due = list(game.characters), [name for battle in game.battles for name in battle.due()]
    if not due:
        if down := [name for name in names if not game.characters[name].hp]:
            return {"action": "adjust", "target": down[0], "value": "hp +50"}
        return {"action": "battle", "target": ", ".join(random.sample(names, random.randint(2, min(4, len(names)))))}
    actions = [*game.skills, *game.items, *["attack", "defend"] * 2, "pass"]
    return {"actor": random.choice(due), "action": random.choice(actions), "target": random.choice([*names, "", ""])}


# Random rule sets.

_NAMES = ["might", "wit", "rank", "knack", "power", "hp", "max_hp", "turn", "Weak", "heat", "Strong"]


def _formula(random, names, depth, dice=True):
    def part():
        return _formula(random, names, depth - 1, dice)

    if depth <= 0:
        rolls = ["d6", "2d4", "3d6kh2", "4d6kl2", "d20"] * dice
        return random.choice([*names, *rolls, "3", "10", "1.5"])
    a, b, c = part(), part(), part()
    shapes = [f"{a} + {b}"] * 3 + [f"({a}) * 35% + {b}", f"{a} - ({b})", f"({a}) / max(1, {b})", f"({a}) % 7 + {b}"]
    shapes += [f"if({a} > {b}, {c}, 2)", f"min({a}, {b})", f"clamp({a}, 2, 30)", f"round(({a}) / 3)", f"abs({a} - 9)"]
    shapes += [f"ceil(({a}) / 4) * min(5, {b})", f"({a}) * 3 / 2", f'{a} + 2 * (class = "Mage")']
    return random.choice(shapes)


def random_rules(random):
    both = [*_NAMES, *(f"target.{name}" for name in _NAMES)]

    def formula(*more, depth=2, dice=True):
        return _formula(random, [*both, *more * 4], random.randint(1, depth), dice)

    def maybe(text):
        return random.choice(["", text])

    settings = {"system": "custom", "language": "en", "seed": "s", "stats": "might 0~40, wit 1~9", "counters": "heat"}
    settings |= {"lookups": "rank: S=6.5, A=3, B=-1; knack(wit): 0=-1, 4=1, 8=3", "default_hp": 90}
    settings["derived"] = f"power = {_formula(random, ['might', 'wit', 'rank', 'Charm'], 1, dice=False)}"
    settings["turns"] = random.choice(["alternate", "sides", "together", "declared", "free"])
    settings["damage"] = random.choice(
        [
            "incoming - blocked",
            "(incoming - blocked) * if(is_critical, 1.5, 1) - target.wit",
            "incoming * 100 / (100 + blocked + target.might)",
        ]
    )
    skills = [
        {"name": f"Hit{n}", "effect": "damage", "formulas": f"aim = {formula()}", "amount": formula("aim")}
        | {"success": maybe(f"d20 + aim % 9 > ({formula(depth=1, dice=False)}) % 9 + 8"), "critical": maybe("d6 >= 5")}
        | {
            "inflicts": maybe("Weak"),
            "changes": random.choice(
                ["", "heat + 1", "Strong + 1", "target.hp - 2"][: 3 + (n == 2 and random.random() < 0.3)]
            ),
        }
        | {"reactions": random.choice(["", "", "Block", "none"]), "area": random.choice(["", "", "yes"])}
        for n in range(3)
    ]
    skills += [
        {"name": "Block", "effect": "guard", "amount": formula("incoming", "aim"), "success": maybe("d6 > 2")},
        {
            "name": "Duck",
            "effect": "dodge",
            "success": f"d20 + ({formula(depth=1)}) % 5 >= aim % 11 + 8",
            "counter": maybe("d4"),
        },
        {"name": "Ward", "effect": "shield", "amount": "d6"},
        {"name": "Weak", "effect": "condition", "formulas": "might / 2; wit - 3", "duration": 2},
        {"name": "Strong", "effect": "condition", "formulas": "might + wit; power * 1.5", "duration": 3, "stacks": 3},
    ]
    skills += random.choice(
        [
            [],
            [],
            [{"name": "Thorns", "effect": "other", "when": "hurt", "changes": "hp + 1"}],
            [{"name": "Temper", "effect": "other", "when": "attacked", "changes": "heat + 2"}],
            [{"name": "Rest", "effect": "heal", "when": "round end", "amount": "3"}],
        ]
    )
    has_decimals = random.random() < 0.3
    roster = [
        {"name": f"C{n}", "faction": f"F{n % 2}", "class": ["Mage", "Knight"][n // 2], "wit": random.randint(1, 9)}
        | {"might": random.randint(0, 20) + 0.25 * has_decimals or 0, "rank": random.choice(["S", "A", "B", ""])}
        | {"items": random.choice(["", "Charm 2"])}
        for n in range(4)
    ]
    return campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in settings.items()]),
        roster=csv_of(roster),
        skills=csv_of(skills),
        items="name\nCharm",
    )
