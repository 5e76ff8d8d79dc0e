"""A wizard's actions in battle, declared once for the engine, the calculator, the Excel functions and the odds.

An action only gathers numbers on those whom it is aimed at. They all land when the turn is settled.
"""

from dataclasses import replace

from jeongsan.battle import common
from jeongsan.battle.combat import (
    SKILL_AMOUNT,
    Action,
    Aim,
    Combat,
    Die,
    Faces,
    Filling,
    Guard,
    NameOf,
    Roll,
    Rule,
    Say,
    Stage,
    Timing,
    Working,
)
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.own_rules.words import FAILED, ITEM, OTHER
from jeongsan.systems.wizard import tables, wording
from jeongsan.wording import Text

_ME = NameOf("me")
_UNTOUCHED = dict.fromkeys(["attacked", "incoming", "guard", "healed", "healing", "fleeing", "joining"], "0")


def _attacks(text: Text, **fields: Filling) -> Rule:
    say = Say(text, targets=NameOf("targets"), working=Working("amount"), **fields)
    return Rule(say=say, note=Say(common.ATTACK_NOTE, total="power"), facts={"attack": "power"})


def _defends(text: Text, **fields: Filling) -> Rule:
    say, note = Say(text, working=Working("amount"), **fields), Say(common.DEFENCE_NOTE, total="power")
    return Rule(sets={"guard": "power"}, say=say, note=note, facts={"defence": "power"})


_HEALS = Rule(
    say=Say(wording.HEALS, targets=NameOf("targets"), working=Working("amount")),
    note=Say(common.HEAL_NOTE, total="power"),
    facts={"healing": "power"},
)
_CASTS = tuple(
    Rule(when=when, say=Say(text, name=_ME, skill=NameOf("skill"), dice=Faces()))
    for when, text in (("dice_rolled", wording.CASTS_WITH_DICE), ("not dice_rolled", wording.CASTS))
)

ATTACK = Action(
    key=terms.ATTACK,
    plain="1",
    aim=Aim.ENEMY,
    dice=(Die("die", common.DICE, "attack_sides"),),
    steps={"amount": "attack"},
    rules=(_attacks(wording.ATTACKS, name=_ME, dice=Faces()),),
    target_rules=(Rule(sets={"attacked": "1", "incoming": "incoming + actor.power"}),),
)
DEFEND = Action(
    key=terms.DEFEND,
    guards=(Guard("names_ally", wording.NO_COVERING, Stage.TARGET),),
    dice=(Die("die", common.DICE, "defence_sides"),),
    steps={"amount": "defence"},
    rules=(_defends(wording.DEFENDS, name=_ME, dice=Faces()),),
)


def _flight(when: str, text: Text, note: Text, event: str = "", **sets: str) -> Rule:
    say = Say(text, name=_ME, die="die", needed="flee_target")
    return Rule(when=when, sets=sets, say=say, note=Say(note), facts={"fled": "flight != 0"}, event=event)


FLEE = Action(
    key=terms.FLEE,
    guards=(Guard("not may_flee", wording.TOO_SOON_TO_FLEE, turn="flee_from_turn"),),
    dice=(Die("die", common.DICE, "flee_sides"),),
    rules=(
        _flight("not flight", wording.FAILS_TO_FLEE, wording.NO_FLIGHT_NOTE),
        _flight("flight and not side_leads", wording.WILL_FLEE, wording.FLIGHT_NOTE, fleeing="1"),
        _flight("flight and side_leads", wording.FLEES, wording.FLIGHT_NOTE, event="fled", away="1"),
    ),
)

_AMOUNT = (Roll("amount", common.DICE, SKILL_AMOUNT),)
_SKILL = Action(key=terms.DAMAGE, skill=True, dice=_AMOUNT, area="skill.area")
_SKILLS = (
    replace(_SKILL, aim=Aim.ENEMY, rules=(*_CASTS, _attacks(wording.SKILL_ATTACKS)), target_rules=ATTACK.target_rules),
    replace(_SKILL, key=terms.GUARD, area="0", guards=DEFEND.guards, rules=(*_CASTS, _defends(wording.SKILL_DEFENDS))),
    replace(
        _SKILL,
        key=terms.HEAL,
        aim=Aim.ALLY,
        rules=(*_CASTS, _HEALS),
        target_rules=(Rule(sets={"healed": "1", "healing": "healing + actor.power"}),),
    ),
)

# In the log, one joins by arriving on the zone. The calculator has no map, so there it is a row of its own.
_JOIN = Action(
    key=tables.JOIN,
    timing=Timing.ANY,
    guards=(Guard("joining or not away or not hp", wording.CANNOT_JOIN, name=_ME),),
    rules=(Rule(sets={"joining": "1"}, say=Say(wording.WILL_JOIN, name=_ME), note=Say(wording.JOIN_NOTE)),),
)


def _lands(when: str, text: Text, event: str = "", total: str = "", /, **fields: str | Working) -> Rule:
    return Rule(
        when=f"not away and {when}",
        let={"attack": "incoming", "defence": "guard"},
        say=Say(text, name=_ME, **fields),
        event=event,
        values={"amount": total} if total else {},
    )


COMBAT = Combat(
    actions=(ATTACK, DEFEND, FLEE, common.PASS, _JOIN, *_SKILLS),
    state={"hp": "hp", "away": "joins_later or not hp", **_UNTOUCHED},
    fighting="not away",
    turns=Turns(order=Order.SIDES, priority="first", by_round=True, swap_lead=True, rejoin=True),
    capped=("damage",),
    opening=(Rule(sets=_UNTOUCHED),),
    settle=(
        _lands("attacked and hurt", wording.HURT, "damaged", "hurt", working=Working("damage")),
        _lands("attacked and not hurt", wording.UNHURT, "damaged", "0", working=Working("damage")),
        _lands("healed", wording.HEALED, "healed", "healing", amount="healing"),
        _lands("hp_after = hp", wording.SAME_HP, hp="hp"),
        replace(_lands("hp_after != hp", wording.NEW_HP, old="hp", new="new.hp"), sets={"hp": "hp_after"}),
        Rule(sets={"away": "if(away, not joining, fleeing or not hp)", **_UNTOUCHED}),
    ),
    adjusted=(Rule(when="not hp", sets={"away": "1", "joining": "0"}),),
    log_only=tuple(Action(key=key, skill=True) for key in (OTHER, ITEM, FAILED)),
    boosts={
        "attack": Action(key=terms.ATTACK, target_rules=(Rule(sets={"incoming": "incoming + boost"}),)),
        "defence": Action(key=terms.DEFEND, rules=(Rule(sets={"guard": "guard + boost"}),)),
    },
)
