"""The runners' calculator: the labels and columns of the declared battle."""

from jeongsan.battle.own_skills.tables import unfollowed_rules
from jeongsan.calculator import Calculator
from jeongsan.calculator.battle import Plan, add_battle
from jeongsan.calculator.battle.plan import Regrouping
from jeongsan.calculator.quick import add_quick
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Flag, Word
from jeongsan.systems.sentinel import tables
from jeongsan.systems.sentinel.combat import COMBAT
from jeongsan.systems.sentinel.quick import quick_tab
from jeongsan.wording import Term, Text

_ORDER_DIE = fields.given(
    Term("order_die", "순서_다이스"),
    "The pair's roll for the order. Higher goes first; equal or blank, as listed.",
    "페어의 순서 다이스. 높은 쪽이 먼저이고, 같거나 비우면 적힌 순서대로입니다.",
)
_NEW_PAIR = Field(
    Term("new_pair", "새_페어"),
    Word(),
    Text(
        "To pair two people anew, give both the same name here. Their former partners fight alone.",
        "이번 전투에서 새로 묶을 두 사람에게 같은 이름을 적습니다. 원래의 짝은 1인 페어가 됩니다.",
    ),
)
_DUEL = Field(
    tables.DUEL,
    Flag(),
    Text("For a duel, mark the two who fight. Nobody else does.", "일대일로 싸울 두 사람에게 O. 나머지는 빠집니다."),
)
_ROSTER = {str(field.key): field for field in tables.ROSTER}
_NEEDED = [_ROSTER[key]._replace(required=True) for key in ("role", "grade")]
_COLUMNS = ("imprinted", "level", "hp", "max_hp", "wp", "max_wp", "npc")
_SKY, _SEA = Text("Sky", "하늘"), Text("Sea", "바다")
_EXAMPLES = (
    (Text("Haneul", "서하"), _SKY, tables.SENTINEL, "A"),
    (Text("Bom", "봄"), _SKY, tables.SUPPORT, "B"),
    (Text("Pado", "파도"), _SEA, tables.SENTINEL, "B"),
    (Text("Miri", "미리"), _SEA, tables.SEARCH, "C"),
)
PLAN = Plan(
    combat=COMBAT,
    columns=(*_NEEDED, *(_ROSTER[key] for key in _COLUMNS), _ORDER_DIE),
    for_skills=["level"],
    group=_ROSTER[tables.PAIR],
    regrouping=Regrouping(anew=_NEW_PAIR, alone=_DUEL, bond=_ROSTER[tables.IMPRINTED]),
    turn_ends_for="if(rampage_counts.everyone, 12, 2)",  # otherwise it is only for a duel
    examples=[dict(zip(("name", "pair", "role", "grade"), each, strict=True)) for each in _EXAMPLES],
    roster_hint=Text(
        "Partners share a pair name.",
        "짝끼리는 같은 페어 이름을 적습니다.",
    ),
    skill_columns=[field for field in tables.SKILLS if field.key in (terms.AREA, terms.COST)],
    statuses={tables.RAMPAGE: "rampage_left", tables.UNCONSCIOUS: "unconscious and hp", terms.DOWN: "not hp"},
    rows=200,  # 100 attacks, each with its answer
    reach=5,
)

_LEFT_OUT = Text(
    "The map, investigation and joining a battle midway are left to the organisers.",
    "지도, 조사, 전투 도중의 합류는 총괄이 처리합니다.",
)
_RULINGS = {
    Text("pass", "패스"): Text("As an answer, it is a defence of 0.", "공격에 패스로 응답하면 방어력은 0입니다."),
    Text("alone", "단독"): Text(
        "A lone member has one die and only their own modifier. Passing, fleeing and NPCs cost no WP.",
        "혼자 남으면 다이스 하나와 자기 보정값만 씁니다. 패스와 도주, NPC는 WP가 들지 않습니다.",
    ),
    Text("duel", "개인전"): Text(
        "Both pay the lone fighter's WP as each turn ends, whoever's it was, and not for each action.",
        "누구의 턴이든 턴이 끝날 때마다 두 사람 모두 단독 소모만큼 WP를 씁니다. 행동마다 따로 들지는 않습니다.",
    ),
    Text("rampage", "폭주"): Text(
        "It counts only turns that began in it. Guiding may be tried once a turn, before acting.",
        "폭주 상태로 시작한 턴만 셉니다. 긴급 가이딩은 행동 전에, 한 턴에 한 번입니다.",
    ),
    Text("skills", "스킬"): Text(
        "A failure still costs WP and a use. A failed guard is a normal defence. None is tripled in rampage.",
        "실패해도 WP와 횟수를 씁니다. 방어 스킬이 실패하면 일반 방어입니다. 폭주 중에도 세 배가 되지 않습니다.",
    ),
}


def plan_for(book: Calculator) -> Plan:
    return PLAN


def build(book: Calculator) -> None:
    add_quick(quick_tab(book))
    add_battle(book, plan_for, unfollowed_rules(book.whole_campaign, tables.SKILLS, book.secret))
    book.left_out, book.rulings = _LEFT_OUT, _RULINGS
