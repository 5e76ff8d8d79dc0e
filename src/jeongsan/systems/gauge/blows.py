"""One attack on one target: hit, critical, damage, status and counter, in the order that they draw."""

from typing import NamedTuple

from jeongsan.battle.combat import Filling, Say, Working
from jeongsan.engine.play.events import Facts
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.telling.withheld import UNKNOWN, Withheld, result_of
from jeongsan.parts.conditions import Condition
from jeongsan.systems.gauge import draws, settings, tables, wording
from jeongsan.systems.gauge.battle import GaugeFighter, stats_of
from jeongsan.systems.gauge.conditions import TimedConditions
from jeongsan.systems.gauge.game import Gauge
from jeongsan.wording import Term, Text, suggestion

BOTH_STATS = [str(stat.key) for stat in settings.BOTH_STATS]

# The engine and the calculator both read these two tables.
# A blow's draws, in order: each one's name, its purpose, and the step that says whether it is made (blank for always).
DRAWS = (
    ("hit", draws.HIT, ""),
    ("critical", draws.CRITICAL, "hits"),
    ("weak", draws.WEAK_BLOW, "weak_blow"),
    ("damage", draws.DAMAGE, "hits"),
)
_BLOW, _BASE = Working("blow"), Working("base")
# What is said of a blow, by the step that says when. It shows remainders, since whole draws would give the stream away.
WORKING = {
    "hits": Say(wording.HITS, rate=Working("hit_rate"), roll="hit_roll"),
    "misses": Say(wording.MISSES, rate=Working("hit_rate"), roll="hit_roll"),
    "critical_hit": Say(wording.CRITICAL, roll="critical_roll", rate="critical_rate"),
    "party_blow": Say(wording.PARTY_DAMAGE, damage=_BLOW, base=_BASE, spread=Working("spread")),
    "weak_blow": Say(wording.WEAK_DAMAGE, damage=_BLOW, base=_BASE, usual=Working("enemy_base")),
    "enemy_blow": Say(wording.ENEMY_DAMAGE, damage=_BLOW, base=_BASE),
    "is_faced": Say(wording.FACED, working=Working("faced")),
    "is_capped": Say(wording.CAPPED, amount="damage"),
}


def _filled(blow: SettingValues, filling: Filling) -> object:
    return blow.working(filling.name) if isinstance(filling, Working) else blow[str(filling)]


def _without_stats(line: Text) -> Text:
    """A line of `WORKING`, of which runners get only the roll and the damage."""
    results = {key: result_of(str(line.fields[key])) for key in ("damage", "working") if key in line.fields}
    return Withheld(line, **dict.fromkeys(("rate", "base", "usual", "spread"), UNKNOWN), **results)


class Technique(NamedTuple):
    """A plain attack, or a skill that does damage."""

    strength: int
    element: int
    weight: int
    status: str | None = None
    chance: int = 0
    duration: int = 1


def plain_attack(settings: Settings, element: int) -> Technique:
    return Technique(settings["attack_strength"], element, settings["default_weight"])


def technique_of(settings: Settings, user: GaugeFighter, skill: Skill) -> Technique:
    details = skill.details
    weight = settings["default_weight"] if details["weight"] is None else details["weight"]
    strength = settings.given(**user.stats()).total(skill.amount)
    return Technique(strength, details["element"], weight, details["status"], details["chance"], details["duration"])


def relation_between(settings: Settings, attacker: GaugeFighter, target: GaugeFighter) -> int:
    """The side that an attack comes from, 0 (front) to 4 (behind). If a fighter has one coordinate, the other is 0."""
    if not target.facing or any(each.x is None and each.y is None for each in (attacker, target)):
        return 0
    return bearing(settings, (attacker.x or 0) - (target.x or 0), (attacker.y or 0) - (target.y or 0), target.facing)


def bearing(settings: Settings, dx: int, dy: int, facing: Term) -> int:
    """The relation of an attacker who stands at this offset from a target."""
    facing_x, facing_y = tables.COMPASS[facing]
    return settings.given(dx=dx, dy=dy, facing_x=facing_x, facing_y=facing_y)["bearing"]


def affinity(rules: Settings, element: int, against: int) -> int:
    rate: int = rules[settings.AFFINITIES[element].key][against]
    return rate


def counter_rate(rules: Settings, row: int, relation: int) -> int:
    return rules[settings.COUNTERS[row - 1].key][relation] if row else 0


def blow_values(
    rules: Settings, technique: Technique, relation: int, party: bool, target_element: int
) -> SettingValues:
    """A blow's formulas, with the tables' entries given. `BOTH_STATS` and the draws' remainders are still needed."""
    return rules.given(
        party=party,
        strength=technique.strength,
        weight=technique.weight,
        affinity=affinity(rules, technique.element, target_element),
        relation_bonus=rules[settings.FACING_HIT.key][relation],
        relation_rate=rules[settings.FACING_DAMAGE.key][relation],
    )


def blow_between(
    settings: Settings, attacker: GaugeFighter, target: GaugeFighter, relation: int, technique: Technique | None = None
) -> SettingValues:
    """A blow's formulas, with everything given but its draws. With no technique, it is a plain attack."""
    technique = technique or plain_attack(settings, attacker.element)
    blow = blow_values(settings, technique, relation, attacker.in_party, target.element)
    blow.update(zip(BOTH_STATS, stats_of(attacker) + stats_of(target), strict=True))
    return blow


class Blows(Part):
    game: Gauge

    def __init__(self, game: Gauge) -> None:
        super().__init__(game)
        self.draws, self.conditions = game.part(draws.Draws), game.part(TimedConditions)

    def attack(
        self, play: Play, attacker: GaugeFighter, target: GaugeFighter, relation: int, skill: Skill | None = None
    ) -> Facts:
        technique = technique_of(self.settings, attacker, skill) if skill else None
        line = wording.ATTACKS(name=attacker.name, target=target.name, side=wording.RELATIONS[relation])
        self.game.fighting[target].tell(play, line)
        facts = {**self._strike(play, attacker, target, relation, technique), "status": None, "counter": None}
        if facts["hit"] and technique and technique.status and target.standing:
            facts["status"] = self._inflict(play, attacker, target, technique)
        if facts["hit"] and target.counter and self.conditions.can_act(target):
            facts["counter"] = self._counter(play, target, attacker, relation)
        return facts

    def afflict(self, play: Play, target: GaugeFighter, status: str, ticks: int) -> None:
        self.conditions.give(target, Condition(status, tables.TICK, ticks))
        self.game.fighting[target].tell(play, wording.AFFLICTED(name=target.name, status=status, ticks=ticks))
        if status not in tables.CONDITIONS and (hint := suggestion(status, tables.CONDITIONS)):
            play.notify(wording.NO_EFFECT(name=target.name, word=status, hint=hint))

    def _strike(
        self, play: Play, attacker: GaugeFighter, target: GaugeFighter, relation: int, technique: Technique | None
    ) -> Facts:
        blow = blow_between(self.settings, attacker, target, relation, technique)
        battle = self.game.fighting[target]
        for name, purpose, when in DRAWS:
            if not when or blow[when]:
                blow[f"{name}_roll"] = self.draws.for_row(play, purpose, attacker.name, blow[f"{name}_modulus"])
        hits = bool(blow["hits"])
        if battle.told_in_full:
            for when, say in WORKING.items():
                if blow[when]:
                    line = say.text(**{key: _filled(blow, each) for key, each in say.fields.items()})
                    involved = [attacker] if when == "critical_hit" else [attacker, target]
                    play.tell(_without_stats(line) if any(map(self.game.is_boss, involved)) else line, to=battle)
        if hits:
            self.game.hurt(play, target, blow["damage"], by=(attacker,))
        return {
            "target": target.name,
            "relation": relation,
            "hit_rate": blow["hit_rate"],
            "hit": hits,
            "critical": hits and bool(blow["is_critical"]),
            "damage": blow["damage"] if hits else 0,
        }

    def _inflict(self, play: Play, attacker: GaugeFighter, target: GaugeFighter, technique: Technique) -> str | None:
        """Draws for a technique's status. Returns the condition that landed, if any."""
        battle, status = self.game.fighting[target], technique.status
        roll = self.draws.for_row(play, draws.STATUS, attacker.name, self.settings["status_modulus"])
        said = wording.STATUS_LANDS if roll < technique.chance else wording.STATUS_FAILS
        line = said(name=target.name, status=status, roll=roll, chance=technique.chance)
        battle.tell(play, self.game.discreet(line, attacker, chance=UNKNOWN))
        if roll >= technique.chance:
            return None
        if tables.LUCKY_MARCH in (*attacker.equipment, *self.conditions.of(attacker)):
            left = [each for each in self.settings["lucky_conditions"] if each not in self.conditions.of(target)]
            if not left:
                battle.tell(play, wording.NOTHING_TO_PICK(name=target.name))
                return None
            status = left[self.draws.for_row(play, tables.LUCKY_MARCH, attacker.name, len(left))]
            battle.tell(play, wording.LUCKY_PICK(choices=left))
        if status:
            self.afflict(play, target, status, technique.duration)
        return status

    def _counter(self, play: Play, target: GaugeFighter, attacker: GaugeFighter, relation: int) -> Facts | None:
        rate = counter_rate(self.settings, target.counter, relation)
        roll = self.draws.for_row(play, tables.COUNTER.key, target.name, self.settings["counter_modulus"])
        if roll >= rate:
            return None
        line = wording.COUNTERS(name=target.name, roll=roll, rate=rate)
        self.game.fighting[target].tell(play, self.game.discreet(line, target, rate=UNKNOWN))
        return self._strike(play, target, attacker, 0, None)
