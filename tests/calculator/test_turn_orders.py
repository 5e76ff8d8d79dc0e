"""The builder's orders of turns, on a toy game in which a hit of the die's face lands when the turn is settled."""

from dataclasses import replace

from jeongsan.battle.combat import Action, Aim, Combat, Die, NameOf, Roll, Rule, Say, Timing, Working
from jeongsan.calculator.battle import Plan
from jeongsan.calculator.battle.state import ACTING, ANSWERING, TURN
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.formula import Formula
from jeongsan.wording import Term, Text
from tests.support.battle_tab import Runner
from tests.support.campaigns import campaign_of

LABEL = Text("hit", "타격")
HIT = Action(
    key=terms.ATTACK,
    plain="1",
    aim=Aim.ENEMY,
    dice=[Die("face", LABEL, "20")],
    target_rules=[Rule(sets={"coming": "coming + face"})],
)
TOY = Combat(
    actions=[HIT, Action(key=terms.PASS)],
    state={"hp": "hp", "coming": "0", "here": "speed >= 0"},
    fighting="hp and here",
    settle=(Rule(sets={"hp": "max(0, hp - coming)", "coming": "0"}),),
)
COLUMNS = [fields.HP, fields.MAX_HP, fields.given(Term("speed", "속도"), "", "", -1)]
FOUR = [("A", "red", 1), ("B", "blue", 4), ("C", "red", 3), ("D", "blue", 2)]


def played(rows, roster=FOUR, language="en", **changes):
    """The screen, and after each row its turn, who is due, and everyone's HP in the roster's order."""
    examples = [{"name": name, "faction": faction, "speed": speed, "hp": 20} for name, faction, speed in roster]
    plan = Plan(combat=replace(TOY, **changes), columns=COLUMNS, examples=examples, rows=12, fighters=4, reach=2)
    campaign = campaign_of(settings="key,value\nsystem,wizard", roster="name,faction\nSecret,red")
    screen = Runner(campaign, False, language, plan).type(rows)
    course = []
    for row in range(1, len(rows) + 1):
        if screen.outcome(row).startswith("⚠"):
            break
        battle = screen.state(row)
        due = "".join(sorted(screen.names(battle[ACTING] or battle[ANSWERING])))
        course.append(
            (battle[TURN], due, [screen.state(row, screen.order.index(each[0]) + 1)["hp"] for each in roster])
        )
    return screen, course


def hit(who, target, face):
    return who, "", target, str(face)


PASS = ("", "pass", "", "")


def test_one_by_one_goes_by_priority_and_skips_the_fallen():
    _, course = played([hit("", "C", 20), PASS, PASS], turns=Turns(priority="speed"))
    assert course == [(2, "D", [20, 20, 0, 20]), (3, "A", [20, 20, 0, 20]), (4, "B", [20, 20, 0, 20])]


def test_an_order_can_follow_the_state():
    _, course = played([hit("", "B", 5), hit("", "D", 1), PASS, PASS], turns=Turns(reorder="hp"))
    assert [due for _, due, _ in course] == ["C", "D", "B", "A"]


def test_sides_act_and_it_lands_together_and_the_lead_is_swapped():
    rows = [hit("C", "B", 4), hit("", "B", 16), hit("B", "A", 7), PASS]
    _, course = played(rows, turns=Turns(order=Order.SIDES, by_round=True, swap_lead=True))
    assert course == [(1, "A", [20] * 4), (1, "BD", [20] * 4), (1, "D", [20] * 4), (2, "D", [13, 0, 20, 20])]


def test_whoever_acts_first_takes_an_open_start_and_answers_wait_for_their_side():
    block = Action(key=terms.DEFEND, timing=Timing.ANSWER, rules=[Rule(sets={"coming": "coming / 2"})])
    turns = Turns(order=Order.SIDES, answers_wait=True, open_start=True)
    rows, actions = [hit("D", "A", 6), hit("", "A", 4), ("A", "defend", "", "")], [replace(HIT, asks="1"), block]
    assert played([rows[0], rows[2]], actions=actions, turns=turns)[0].outcome(2) == "⚠ who: not due"
    _, course = played(rows, actions=actions, turns=turns)
    assert course == [(1, "B", [20] * 4), (1, "A", [20] * 4), (2, "AC", [15, 20, 20, 20])]


def test_together_both_sides_can_lose():
    screen, course = played([hit("B", "", 20), "20"], FOUR[:2], turns=Turns(order=Order.TOGETHER, by_round=True))
    assert course == [(1, "A", [20, 20]), (2, "", [0, 0])]
    assert screen.prompt == "The battle is over, with nobody left."


def test_a_joiner_fights_from_the_next_round():
    join = Action(key=Term("join", "난입"), timing=Timing.ANY, rules=[Rule(sets={"joining": "1"})])
    _, course = played(
        [("C", "join", "", ""), PASS, PASS],
        [*FOUR[:2], ("C", "blue", -1)],
        actions=[*TOY.actions, join],
        state={**TOY.state, "joining": "0"},
        settle=(*TOY.settle, Rule(sets={"here": "here or joining"})),
        turns=Turns(order=Order.SIDES, by_round=True, swap_lead=True, rejoin=True),
    )
    assert [(turn, due) for turn, due, _ in course] == [(1, "A"), (1, "B"), (2, "BC")]


def test_an_endless_battle_goes_on_and_the_fallen_can_be_raised():
    revive = Action(key=terms.HEAL, aim=Aim.ANYONE, only="not hp", target_rules=[Rule(sets={"hp": "3"})])
    rows = ["20", ("", "heal", "", ""), PASS]
    _, course = played(rows, FOUR[:2], actions=[*TOY.actions, revive], turns=Turns(endless=True, rejoin=True))
    assert course == [(2, "A", [20, 0]), (3, "A", [20, 3]), (4, "B", [20, 3])]


def test_dropped_dice_are_shown_and_particles_follow_names():
    say = Say(
        Text("", "{name:이/가} {target:으로/로}: {roll}."),
        name=NameOf("me"),
        target=NameOf("target"),
        roll=Working("face"),
    )
    swing = replace(HIT, dice=[Roll("face", LABEL, Formula("4d6kh2"))], rules=[Rule(say=say)])
    screen, course = played(["5 2 5 5"], [("하늘", "red", 0), ("7", "blue", 0)], "ko", actions=[swing])
    assert (screen.line, course[0][2]) == ("하늘이 7로: 10[5,2,5,5] = 10.", [20, 10])


def test_a_number_too_large_to_keep_refuses_the_row():
    huge = replace(HIT, target_rules=[Rule(sets={"coming": "face * 1000000000"})])
    screen, _ = played(["20"], FOUR[:2], actions=[huge], turns=Turns(by_round=True))
    assert (screen.outcome(1), screen.hp) == ("⚠ dice: too large", {"A": 20, "B": 20})
