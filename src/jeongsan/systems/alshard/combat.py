"""Checks, attacks, damage, skills, falling and the break, declared once for the engine and the calculator.

The game gives `modifier`, `bonus`, `difficulty`, `has_difficulty`, `critical_at`, `fumble_at`, `armor_against`,
`uses_skill`, `forced` (1 or -1, if a blessing made a defence a critical or a fumble), `may_return` and a skill's costs.
"""

from dataclasses import replace

from jeongsan.battle.combat import (
    MAJOR,
    MINOR,
    SKILL_AMOUNT,
    Action,
    Aim,
    Combat,
    Filling,
    Guard,
    NameOf,
    Roll,
    Rule,
    Say,
    Timing,
    Working,
)
from jeongsan.engine.play.skills import CANNOT_AFFORD
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.engine.telling import sayings
from jeongsan.systems.alshard import refusals, wording, words
from jeongsan.wording import Text

_ME, _SKILL, _TARGETS = NameOf("me"), NameOf("skill"), NameOf("targets")


def _says(when: str, text: Text, note: Text | None = None, /, **fields: Filling) -> Rule:
    return Rule(when=when, say=Say(text, name=_ME, **fields), note=Say(note) if note else None)


def _falls(when: str) -> tuple[Rule, ...]:
    ways = (("not broken", wording.FALLS), ("broken", sayings.DIES))
    return tuple(replace(_says(f"{when} and not hp and {test}", text), event="fell") for test, text in ways)


def _hurts(**let: str) -> tuple[Rule, ...]:
    return (
        Rule(let=let, event="damaged", values={"amount": "hurt"}),
        replace(_says("not hurt", wording.UNHURT), let=let),
        replace(_says("hurt", wording.HURT, damage="hurt", old="hp", new="hp_hurt"), let=let),
        Rule(let=let, sets={"hp": "hp_hurt"}),
        *_falls("1"),
    )


# Checks.

CHECK_ROLL = Roll("dice", wording.CHECK_DICE, "check_dice")
_CHECK_DICE = (CHECK_ROLL,)
_ROLLED: dict[str, Filling] = {"dice": Working("dice"), "total": Working("check_total", trimmed=True)}
_JUDGED = (
    Rule(
        note=Say(wording.TOTAL, total="check_total"),
        event="checked",
        values={"total": "check_total", "critical": "is_critical", "fumble": "is_fumble"},
    ),
    _says("is_critical", wording.CRITICAL, wording.CRITICAL),
    _says("is_fumble", wording.FUMBLE, wording.FUMBLE),
)
CHECK = Action(
    key=words.CHECK,
    timing=Timing.ANY,
    dice=_CHECK_DICE,
    steps={"stat": "bonus", "modifier": "0", "compared": "has_difficulty and not (is_critical or is_fumble)"},
    rules=(
        _says("not has_difficulty", wording.CHECKS, **_ROLLED),
        _says("has_difficulty", wording.CHECKS_AGAINST, difficulty="difficulty", **_ROLLED),
        *_JUDGED,
        replace(_says("compared and succeeds", wording.SUCCESS, wording.SUCCESS), event=words.SUCCESS),
        replace(_says("compared and not succeeds", wording.FAILURE, wording.FAILURE), event=words.FAILURE),
    ),
)

# An attack: the attacker's check, each answer, and the damage.

_ATTACK_CHECK = (
    *_JUDGED,
    Rule(sets={"attack_total": "check_total", "attack_critical": "is_critical"}),
    _says("is_fumble", wording.MISSES, wording.MISS),
)
ATTACK = Action(
    key=terms.ATTACK,
    plain="not under_way",
    aim=Aim.ENEMY,
    dice=_CHECK_DICE,
    steps={"stat": "hit"},
    asks="not is_fumble",
    spends=str(MAJOR),
    rules=(_says("1", wording.ATTACKS, targets=_TARGETS, **_ROLLED), *_ATTACK_CHECK),
)
_ANSWERED = (
    replace(_says("hits", wording.IS_HIT, wording.HIT), facts={"hit": "hits != 0"}, event="struck"),
    replace(_says("not hits", wording.DEFENDED, wording.MISS), facts={"hit": "hits != 0"}),
)
DEFEND = Action(
    key=words.DEFEND,
    timing=Timing.ANSWER,
    plain="1",
    dice=_CHECK_DICE,
    steps={
        "magical": "uses_skill and skill.check.magic",
        "stat": "if(magical, resist, evade)",
        "defends": "1",
        "defence_total": "check_total",
        "defence_critical": "if(forced, forced > 0, is_critical)",
        "defence_fumble": "if(forced, forced < 0, is_fumble)",
        "attack_fumble": "0",
    },
    lands="hits",
    rules=(
        _says("not magical", wording.EVADES, **_ROLLED),
        _says("magical", wording.RESISTS, **_ROLLED),
        *_JUDGED,
        _says("forced > 0", wording.FORCED(verdict=words.CRITICAL)),
        _says("forced < 0", wording.FORCED(verdict=words.FUMBLE)),
        *_ANSWERED,
    ),
)
TAKE_THE_HIT = Action(
    key=terms.PASS,
    timing=Timing.ANSWER,
    steps={"hits": "1"},
    lands="hits",
    rules=(_says("1", sayings.NO_DEFENCE), *_ANSWERED),
)
PASS = Action(key=terms.PASS, spends=str(MAJOR), rules=(_says("1", wording.PASSES, wording.PASS),))

_BLOW = {"rolled": "actor.damage_total", "armor": "armor_against"}
_AMOUNT = Roll("amount", wording.AMOUNT, SKILL_AMOUNT)
_BASE = Working("base_damage", trimmed=True)
WEAPON_ROLL = Roll("dice", wording.DAMAGE_DICE, "damage_dice", when="under_way and not uses_skill")
CRITICAL_ROLL = Roll("critical_bonus", wording.CRITICAL_DICE, "critical_dice", when="under_way and attack_critical")
DAMAGE = Action(
    key=words.DAMAGE_ROLL,
    timing=Timing.ANY,
    plain="under_way",
    aim=Aim.STRUCK,
    area="1",
    dice=(WEAPON_ROLL, _AMOUNT._replace(when="uses_skill"), CRITICAL_ROLL),
    rules=(
        _says("under_way and not uses_skill", wording.ROLLS_DAMAGE, dice=Working("dice"), total=_BASE),
        _says("uses_skill", wording.ROLLS_DAMAGE, dice=Working("amount"), total=_BASE),
        _says(str(CRITICAL_ROLL.when), wording.CRITICAL_BONUS, dice=Working("critical_bonus"), total="damage_total"),
        Rule(when="under_way", note=Say(wording.DAMAGE, total="damage_total"), facts={"total": "damage_total"}),
    ),
    target_rules=(
        replace(_says("hurt != rolled", wording.ARMORED, working=Working("damage")), let=_BLOW),
        *_hurts(**_BLOW),
    ),
)

# Skills and items. The broken pay nothing.

_POOLS = {
    "hp": Text("HP", "HP", key="alshard.combat.pools.hp"),
    "mp": Text("MP", "MP", key="alshard.combat.pools.mp"),
    "ammo": Text(words.AMMO, words.AMMO.ko, key="alshard.combat.pools.ammo"),
}
_AFFORDABLE = tuple(
    Guard(f"not broken and {pool} < {cost}", CANNOT_AFFORD, name=_ME, pool=title, cost=cost, has=pool)
    for pool, title in _POOLS.items()
    for cost in [f"skill.{pool}_cost"]
)
_PAY = (
    *(
        Rule(
            when=f"{cost} and not broken",
            sets={pool: f"{pool} - {cost}"},
            say=Say(wording.PAYS, name=_ME, pool=title, cost=cost, old=pool, new=f"new.{pool}"),
        )
        for pool, title in _POOLS.items()
        for cost in [f"skill.{pool}_cost"]
    ),
    *_falls("skill.hp_cost"),
)
_USES = (
    _says("not skill.timing.blessing", wording.USES, skill=_SKILL),
    _says("skill.timing.blessing", wording.DECLARES, skill=_SKILL),
)
USE = Action(
    key=words.NONE,
    skill=True,
    timing=Timing.ANY,
    guards=_AFFORDABLE,
    spends=f"if(skill.timing.major, {MAJOR}, skill.timing.minor * {MINOR})",
    rules=(*_USES, *_PAY),
)
_ROLLS_AMOUNT = (
    _says("not modifier", wording.ROLLS_AMOUNT, targets=_TARGETS, dice=Working("amount")),
    _says("modifier", wording.MODIFIED, targets=_TARGETS, dice=Working("amount"), total=Working("power")),
    Rule(note=Say(wording.SKILL, skill=_SKILL, total="power"), facts={"amount": "power"}),
)
USE_WITH_AMOUNT = replace(USE, dice=(_AMOUNT,), area="skill.area", rules=(*_USES, *_ROLLS_AMOUNT, *_PAY))
SKILL_ATTACK = replace(
    USE,
    key=terms.DAMAGE,
    aim=Aim.ENEMY,
    area="skill.area",
    dice=_CHECK_DICE,
    steps={"stat": "if(skill.check.magic, magic, hit)"},
    asks=ATTACK.asks,
    rules=(_says("1", wording.ATTACKS_WITH, targets=_TARGETS, skill=_SKILL, **_ROLLED), *_ATTACK_CHECK, *_PAY),
)
SMITE = replace(USE_WITH_AMOUNT, key=words.DIRECT, aim=Aim.ENEMY, target_rules=_hurts(hurt="max(0, power)"))
HEAL = replace(
    USE_WITH_AMOUNT,
    key=terms.HEAL,
    aim=Aim.SELF_OR_ALLY,
    target_rules=(
        _says("hp and broken", wording.BEYOND_HEALING),
        Rule(
            when="hp and not broken",
            let={"amount": "power"},
            sets={"hp": "hp_healed"},
            say=Say(wording.HEALED, name=_ME, old="hp", new="new.hp"),
            event="healed",
            values={"amount": "new.hp - hp"},
        ),
    ),
)
_RISES = Rule(
    let={"amount": "power"},
    sets={"hp": "hp_revived"},
    say=Say(wording.RISES, name=_ME, hp="new.hp"),
    event="healed",
    values={"amount": "new.hp"},
)
REVIVE = replace(USE_WITH_AMOUNT, key=words.REVIVE, aim=Aim.FALLEN, only="not broken", target_rules=(_RISES,))

# Falling and rising.

BREAK = Action(
    key=words.BREAK,
    timing=Timing.ANY,
    when_out=True,
    guards=(
        Guard("hp or broken", refusals.NOT_DOWN, name=_ME),
        Guard("body <= 0", refusals.NO_BODY, name=_ME),
        Guard("not may_return", refusals.TOO_LATE, name=_ME),
    ),
    rules=(
        Rule(
            sets={"hp": "hp_broken", "broken": "1"},
            say=Say(wording.BREAKS, name=_ME, hp="new.hp"),
            note=Say(wording.BREAK),
        ),
    ),
)
POISON = (_says("1", wording.POISONED), *_hurts(hurt="poisoned"))
AFTER_BATTLE = (replace(_RISES, when="not (hp or broken)", let={}, sets={"hp": "hp_risen"}),)

COMBAT = Combat(
    actions=(ATTACK, DEFEND, DAMAGE, PASS, TAKE_THE_HIT, BREAK, CHECK, SKILL_ATTACK, SMITE, HEAL, REVIVE),
    state={"hp": "hp", "mp": "mp", "ammo": "ammo", "broken": "0"},
    variables=("attack_total", "attack_critical"),
    fighting="hp",
    turns=Turns(
        order=Order.INITIATIVE,
        priority="initiative * 2 - npc",
        rejoin=True,
        returns="body > 0 and not broken",
        endless=True,
    ),
    adjusted=(
        *_falls("stood"),
        replace(_RISES, when="hp and not stood", let={}, sets={"hp": "hp", "broken": "0"}),
    ),
)
