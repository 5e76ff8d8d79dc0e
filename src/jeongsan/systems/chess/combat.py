"""A piece's actions in battle, declared once for the engine, the calculator, the Excel functions and the odds."""

from dataclasses import replace

from jeongsan.battle import common
from jeongsan.battle.combat import (
    SKILL_AMOUNT,
    Action,
    Aim,
    Combat,
    Faces,
    Filling,
    Guard,
    NameOf,
    Roll,
    Rule,
    Say,
    Timing,
    Working,
)
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.engine.telling import sayings
from jeongsan.systems.chess import wording
from jeongsan.wording import Text

_ME = NameOf("me")
_AFTER_AN_ATTACK = (Guard("opening", wording.ATTACK_FIRST),)
_ROLL = Roll("die", common.DICE, "roll")


def _rolls(total: str, text: Text, note: Text, **fields: Filling) -> tuple[Rule, ...]:
    say = Say(text, name=_ME, dice=Faces(), working=Working(total), **fields)
    return (
        Rule(say=say, note=Say(note, total=total), facts={total: total, "critical": "critical != 0"}),
        Rule(when="critical", say=Say(wording.CRITICAL)),
    )


ATTACK = Action(
    key=terms.ATTACK,
    plain="1",
    aim=Aim.ENEMY,
    dice=(_ROLL,),
    asks="1",
    blow="attack",
    rules=_rolls("attack", wording.ATTACKS, common.ATTACK_NOTE, target=NameOf("target")),
)

# Each attack is set against the one defence. The damage waits in `pending` until everybody has answered.
_HITS = (
    Rule(when="hit", let={"attack": "blow"}, say=Say(wording.HIT, working=Working("damage"))),
    Rule(when="not hit", let={"attack": "blow"}, say=Say(wording.HELD_OFF, working=Working("damage"))),
    Rule(let={"attack": "blow"}, sets={"answered": "1", "pending": "all_hits"}),
)
_ANSWER = Action(key=terms.PASS, timing=Timing.ANSWER, guards=_AFTER_AN_ATTACK, each_blow=_HITS)
DEFEND = replace(
    _ANSWER, key=terms.DEFEND, plain="1", dice=(_ROLL,), rules=_rolls("defence", wording.DEFENDS, common.DEFENCE_NOTE)
)
_NO_DEFENCE = replace(
    _ANSWER,
    steps={"defence": "0"},
    rules=(Rule(say=Say(sayings.NO_DEFENCE, name=_ME), note=Say(common.PASS_NOTE), facts={"defence": "0"}),),
)
_PASS = replace(common.PASS, guards=_AFTER_AN_ATTACK)
USE_ITEM = Action(
    key=terms.HEAL,
    skill=True,
    guards=_AFTER_AN_ATTACK,
    aim=Aim.SELF,
    dice=(Roll("healing", common.DICE, SKILL_AMOUNT),),
    rules=(
        Rule(
            sets={"hp": "hp_healed"},
            say=Say(wording.USES, name=_ME, item=NameOf("skill"), working=Working("healing"), old="hp", new="new.hp"),
            note=Say(common.HEAL_NOTE, total="healing"),
            event="healed",
            values={"amount": "healing"},
        ),
    ),
)


def _wounds(when: str, hurt: str) -> tuple[Rule, ...]:
    """The damage of one settlement or one `adjust`, counted in full, and all that follows from it."""
    let, sent = {"hurt": hurt}, "sent_outside and not outside"
    said = (
        ("pawn_dies", Say(wording.PAWN_DIES, name=_ME, hp="hp_after")),
        (f"{sent} and not (whole_battle and taken)", Say(wording.SENT_OUTSIDE, name=_ME, damage="hurt")),
        (f"{sent} and whole_battle and taken", Say(wording.WORN_DOWN, name=_ME, total="taken + hurt")),
    )
    return (
        *(Rule(when=f"{when} and {test}", let=let, say=say) for test, say in said),
        Rule(
            when=when,
            let=let,
            sets={
                "hp": "hp_after",
                "pawn": "pawn_after",
                "taken": "taken + hurt",
                "outside": "outside or sent_outside",
            },
            event="wounded",
            values={"pawn_dies": "pawn_dies", "sent_outside": sent},
        ),
    )


_UNHIT = {"answered": "0", "pending": "0"}
COMBAT = Combat(
    actions=(ATTACK, DEFEND, _PASS, _NO_DEFENCE, USE_ITEM),
    state={"hp": "hp", "pawn": "pawn", "taken": "0", "outside": "0", **_UNHIT},
    fighting="hp and not outside",
    turns=Turns(order=Order.SIDES, answers_wait=True, open_start=True, passes_lead=True),
    capped=("damage", "all_hits"),
    opening=(Rule(sets={"taken": "0", "outside": "0", **_UNHIT}),),
    settle=(
        Rule(when="answered and not pending", say=Say(wording.UNHURT, name=_ME)),
        Rule(when="pending", say=Say(wording.HURT, name=_ME, hurt="pending", old="hp", new="max(0, hp - pending)")),
        Rule(when="answered", event="damaged", values={"amount": "pending"}),
        *_wounds("pending", "pending"),
        Rule(sets=_UNHIT),
    ),
    lowered=_wounds("adjusting.loss", "adjusting.loss"),
    adjusted=(Rule(when="outside or not hp", sets=_UNHIT),),
)
