"""The runners' calculator: the labels and columns of the declared battle."""

from dataclasses import replace

from jeongsan.battle.own_skills.tables import unfollowed_rules
from jeongsan.calculator import Calculator
from jeongsan.calculator.battle import Plan, add_battle
from jeongsan.calculator.quick import add_quick
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Flag
from jeongsan.systems.wizard import tables
from jeongsan.systems.wizard.combat import COMBAT
from jeongsan.systems.wizard.quick import quick_tab
from jeongsan.wording import Term, Text

_FIRST = Field(tables.FIRST, Flag(), Text("Their side strikes first in turn 1.", "1턴의 선공 진영이면 O."))
_JOINS_LATER = Field(
    Term("joins_later", "난입"),
    Flag(),
    Text("They are out until a 'join' row brings them in.", "전투 탭에서 '난입'을 고를 때까지 빠져 있습니다."),
)
_RED, _BLUE = Text("Red", "홍팀"), Text("Blue", "청팀")
PLAN = Plan(
    combat=COMBAT,
    columns=(fields.HP, fields.MAX_HP, _FIRST, _JOINS_LATER),
    examples=[{"name": Text("Ada", "에이다"), "faction": _RED}, {"name": Text("Ben", "벤"), "faction": _BLUE}],
    roster_hint=Text(
        "The side listed first strikes first, unless somebody is marked under 'first'.",
        "'선공'에 O를 하지 않으면 맨 위에 적은 진영이 선공입니다.",
    ),
    skill_columns=[field for field in tables.SKILLS if field.key == terms.AREA],
    statuses={terms.DEAD: "not hp", tables.JOIN: "joining", tables.FLED: "fleeing"},
    rows=250,  # 60 turns of two against two, and some adjustments
    fighters=8,
    reach=2,
)

_LEFT_OUT = Text(
    "Movement, time limits, zones and money are left to the organisers.",
    "이동, 제한 시간, 점령, 갈레온은 총괄이 처리합니다.",
)
_RULINGS = {
    Text("two on one", "협공"): Text(
        "The attacks on a fighter are added up, and their defence is taken off once.",
        "한 사람이 받은 공격값은 모두 더하고, 방어값은 한 번만 뺍니다.",
    ),
    Text("skills", "스킬"): Text(
        "An amount below 0 is 0. An ally who has already left the battle isn't healed.",
        "0보다 작은 수치는 0입니다. 이미 전투에서 벗어난 아군은 회복되지 않습니다.",
    ),
}


def plan_for(book: Calculator) -> Plan:
    most = book.settings["zone_capacity"]
    return replace(PLAN, per_side=most, reach=min(most, PLAN.fighters - 1))


def build(book: Calculator) -> None:
    add_quick(quick_tab(book))
    add_battle(book, plan_for, unfollowed_rules(book.whole_campaign, tables.SKILLS, book.secret))
    book.left_out, book.rulings = _LEFT_OUT, _RULINGS
