"""A pair's actions in battle, declared once for the engine, the calculator, the Excel functions and the odds."""

from dataclasses import replace

from jeongsan.battle import common
from jeongsan.battle.combat import (
    EACH,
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
    Timing,
    Working,
)
from jeongsan.engine.play.skills import CANNOT_AFFORD
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Turns
from jeongsan.engine.telling import sayings
from jeongsan.own_rules.words import FAILED, ITEM, OTHER
from jeongsan.systems.sentinel import tables, wording
from jeongsan.wording import Text

_ME, _PAIR, _USER = NameOf("me"), NameOf("fighter"), NameOf("user")
_CALM = {"rampage_left": "0", "unconscious": "0"}

_SENTINEL_DIE = Die("sentinel_die", wording.SENTINEL, "die_sides", when="sentinel_stands")
_GUIDE_DIE = Die("guide_die", wording.GUIDE, "die_sides", when="guide_rolls")
_DICE = (_SENTINEL_DIE, _GUIDE_DIE)


def _change(pool: str, to: str, when: str = "1", **let: str) -> Rule:
    """Each member's HP or WP."""
    say = Say(wording.POOL(pool=pool.upper()), name=_ME, old=pool, new=f"new.{pool}")
    return Rule(member=EACH, when=when, if_changed=True, let=let, sets={pool: to}, say=say)


def _hurt(when: str, **let: str) -> tuple[Rule, ...]:
    """Each standing member takes all of `hurt`."""
    return (
        Rule(member=EACH, when=f"{when} and stands", let=let, event="damaged", values={"amount": "hurt"}),
        replace(_change("hp", "hp_after", when, healing="0", **let), event="lost_hp"),
        Rule(member="sentinel", when=f"{when} and not hp", sets=_CALM),
    )


def _heal(when: str, amount: str) -> Rule:
    healed = _change("hp", "hp_after", when, hurt="0", healing=amount)
    return replace(healed, event="healed", values={"amount": "new.hp - hp"})


# Rampage. It doesn't start while an attack in the pair's battle is unanswered.

_RAMPAGE = Rule(
    member="sentinel",
    when="stands and not rampage_left and rampages",
    sets={"rampage_left": "rampage_turns"},
    say=Say(wording.RAMPAGES, name=_ME, wp="wp"),
)
MAY_RAMPAGE = (replace(_RAMPAGE, when=f"{_RAMPAGE.when} and not (in_battle and unanswered)"),)


def _countdown(counts: str) -> tuple[Rule, ...]:
    when = f"{counts} and began_in_rampage and rampage_left"
    return (
        Rule(member="sentinel", when=f"{when} = 1", say=Say(wording.COLLAPSES, name=_ME)),
        Rule(
            member="sentinel", when=when, sets={"rampage_left": "rampage_left - 1", "unconscious": "rampage_left = 1"}
        ),
    )


_EVERY_TURN = "rampage_counts.everyone"
_NEXT_TURN = Rule(sets={"began_in_rampage": "rampaging and not fled"})
_BETWEEN_TURNS = Rule(sets={"answered": "0", "had_turn": "0"})
_TAKES_TURN = Rule(sets={"had_turn": "1"})

# Attacks and answers.

_PAY_ALONE = _change("wp", "wp_after", "alone", skill_cost="0")


def _attacks(name: str, text: Text, when: str = "1") -> Rule:
    say = Say(text, pair=_PAIR, target=NameOf("targets"), dice=Faces(), working=Working(name))
    note = Say(common.ATTACK_NOTE, total=name)
    return Rule(when=when, sets={"incoming": name}, say=say, note=note, facts={"attack": name})


def _answers(total: str) -> Rule:
    note = Say(wording.DEFENCE_NOTE, total="new.answer", hurt="hurt")
    let = {"attack": "incoming", "defence": total}
    return Rule(let=let, sets={"answered": "1", "answer": "defence"}, note=note, facts={"defence": "defence"})


def _defends(name: str, text: Text = wording.DEFENDS) -> tuple[Rule, ...]:
    said = Rule(say=Say(text, pair=_PAIR, dice=Faces(), working=Working(name)))
    return said, _answers(name)


ATTACK = Action(
    key=terms.ATTACK,
    plain="1",
    aim=Aim.ENEMY,
    dice=_DICE,
    asks="1",
    rules=(_attacks("strike", wording.ATTACKS), _PAY_ALONE, _TAKES_TURN),
)
DEFEND = Action(key=terms.DEFEND, timing=Timing.ANSWER, plain="1", dice=_DICE, rules=(*_defends("defence"), _PAY_ALONE))
_NO_DEFENCE = Action(
    key=terms.PASS, timing=Timing.ANSWER, rules=(Rule(say=Say(sayings.NO_DEFENCE, name=_PAIR)), _answers("0"))
)
_PASS = replace(common.PASS, rules=(*common.PASS.rules, _TAKES_TURN))


def _either(test: str, fact: str, then: Text, otherwise: Text, **fields: Filling) -> tuple[Rule, ...]:
    """Say whether it worked."""
    outcomes = ((test, then, wording.WORKS), (f"not {test}", otherwise, wording.FAILS))
    facts = {fact: f"{test} != 0"}
    return tuple(Rule(when=when, say=Say(text, **fields), note=Say(note), facts=facts) for when, text, note in outcomes)


FLEE = Action(
    key=terms.FLEE,
    dice=(_SENTINEL_DIE, _GUIDE_DIE._replace(when="guide_stands")),
    rules=(
        *_either("flight", "fled", wording.FLEES, wording.FAILS_TO_FLEE, pair=_PAIR, dice=Faces("+")),
        Rule(when="flight", sets={"fled": "1"}, event="fled"),
        _TAKES_TURN,
    ),
)
GUIDE = Action(
    key=tables.GUIDE,
    guards=(
        Guard("not rampaging", wording.NO_RAMPAGE, pair=_PAIR),
        Guard("not guide_stands", wording.NO_GUIDE, pair=_PAIR),
        Guard("guiding_tried", wording.ALREADY_GUIDED, pair=_PAIR),
    ),
    dice=(_GUIDE_DIE._replace(when="1"),),
    ends_turn="0",
    rules=(
        *_either(
            "guided",
            "guided",
            wording.GUIDED,
            wording.NOT_GUIDED,
            guide=NameOf("guide"),
            name=NameOf("sentinel"),
            die="guide_die",
        ),
        Rule(sets={"guiding_tried": "1"}),
        Rule(member="sentinel", when="guided", sets=_CALM),
        _change("wp", "wp_guided", "guided"),
        _RAMPAGE,
    ),
)

# Skills.

_USABLE = (
    Guard("not user.stands", wording.USER_FALLEN, name=_USER),
    Guard("user.wp < skill.cost", CANNOT_AFFORD, name=_USER, pool=wording.WP, cost="skill.cost", has="user.wp"),
)
_PAYS = _change("wp", "wp_after", skill_cost="is_user * skill.cost")
_TRIES = (
    *_either(
        "skill_works",
        "works",
        wording.SKILL_WORKS,
        wording.SKILL_FAILS,
        name=_USER,
        skill=NameOf("skill"),
        roll=Working("skill_roll"),
        needed="skill_target",
    ),
    _PAYS,
)
_AMOUNT = Roll("amount", wording.AMOUNT, SKILL_AMOUNT)
_SKILL = Action(
    key=terms.DAMAGE, skill=True, guards=_USABLE, dice=(*_DICE, _AMOUNT), verdict="skill_works", area="skill.area"
)
_HEALS = Rule(
    when="skill_works",
    say=Say(wording.HEALS, working=Working("amount")),
    note=Say(common.HEAL_NOTE, total="amount"),
    facts={"healing": "amount"},
)
_SKILLS = (
    replace(
        _SKILL,
        aim=Aim.ENEMY,
        asks="skill_works",
        rules=(*_TRIES, _attacks("amount", wording.ATTACKS_BY_SKILL, "skill_works"), _TAKES_TURN),
    ),
    replace(
        _SKILL,
        key=terms.GUARD,
        timing=Timing.ANSWER,
        area="0",
        rules=(*_TRIES, *_defends("guard", wording.DEFENDS_BY_SKILL)),
    ),
    replace(
        _SKILL,
        key=terms.HEAL,
        aim=Aim.SELF_OR_ALLY,
        settles_targets=False,
        rules=(*_TRIES, _HEALS, _TAKES_TURN),
        target_rules=(_heal("actor.skill_works", "amount"),),
    ),
)

PAY_FOR_SKILL = (_change("wp", "wp - skill.cost", "is_user"),)

_EXCHANGE = {"attack": "incoming", "defence": "answer"}
COMBAT = Combat(
    actions=(ATTACK, DEFEND, FLEE, GUIDE, _PASS, _NO_DEFENCE, *_SKILLS),
    roles={"sentinel": "role.sentinel", "guide": "not role.sentinel"},
    state={
        **{f"{role}.{pool}": pool for role in ("sentinel", "guide") for pool in ("hp", "wp")},
        **dict.fromkeys(["sentinel.rampage_left", "sentinel.unconscious"], "0"),
        **dict.fromkeys(["fled", "answered", "answer", "had_turn", "began_in_rampage"], "0"),
        "duelling": "sentinel.duel or guide.duel",
    },
    variables=("incoming", "guiding_tried"),
    fighting="(sentinel_stands or guide_stands) and not fled",
    turns=Turns(priority="order_die"),
    opening=(*MAY_RAMPAGE, Rule(sets={"fled": "0"}), _BETWEEN_TURNS, _NEXT_TURN),
    settle=(
        *(
            Rule(
                when=f"answered and {test}",
                let=_EXCHANGE,
                say=Say(text, pair=_PAIR, hurt="hurt", working=Working("damage")),
            )
            for test, text in (("hurt", wording.HURT), ("not hurt", wording.UNHURT))
        ),
        *_hurt("answered", **_EXCHANGE),
        *_countdown(f"had_turn and not {_EVERY_TURN}"),
        _RAMPAGE,
        _BETWEEN_TURNS,
        replace(_NEXT_TURN, when=f"not {_EVERY_TURN}"),
    ),
    turn_ends=(
        _change("wp", "wp_after_duel_turn", "duelling"),
        *_countdown(_EVERY_TURN),
        replace(_RAMPAGE, when=f"duelling and {_RAMPAGE.when}"),
        replace(_NEXT_TURN, when=f"duelling or {_EVERY_TURN}"),
    ),
    adjusted=(
        Rule(member="sentinel", when="not hp", sets=_CALM),
        Rule(
            member="sentinel",
            when="named and adjusting.wp and (rampage_left or unconscious) and not rampages",
            sets=_CALM,
            say=Say(wording.RECOVERS, name=_ME),
        ),
        Rule(when="not (sentinel_stands or guide_stands)", sets={"answered": "0"}),
        *MAY_RAMPAGE,
    ),
    log_only=(
        replace(_SKILL, key=OTHER, dice=_DICE, area="0", rules=(*_TRIES, _TAKES_TURN)),
        Action(key=ITEM, skill=True, rules=(_TAKES_TURN,)),
        Action(key=FAILED, skill=True, rules=(_PAYS, _TAKES_TURN)),
        Action(key=FAILED, skill=True, timing=Timing.ANSWER, rules=(_PAYS, _answers("0"))),
    ),
    skill_outside_battle=Action(key=OTHER, skill=True, guards=_USABLE, rules=(*PAY_FOR_SKILL, *MAY_RAMPAGE)),
    boosts={
        "attack": Action(key=terms.ATTACK, rules=(Rule(sets={"incoming": "incoming + boost"}),)),
        "defence": Action(key=terms.DEFEND, rules=(Rule(sets={"answer": "answer + boost"}),)),
    },
)

# Outside battle. The game gives `cost`, `trap` and `help`.

LEAP = Action(key=terms.MOVE, skill=True, guards=_USABLE)
PAY_EACH = (_change("wp", "wp - cost", "stands"),)
FIND = (*_hurt("trap", hurt="trap"), _heal("help", "help"))
