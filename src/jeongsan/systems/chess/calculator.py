"""The runners' calculator: the labels and columns of the declared battle."""

from dataclasses import replace

from jeongsan.calculator import Calculator
from jeongsan.calculator.battle import Plan, add_battle
from jeongsan.calculator.quick import add_quick
from jeongsan.engine.schema import fields, terms
from jeongsan.systems.chess import settings, tables
from jeongsan.systems.chess.combat import COMBAT
from jeongsan.systems.chess.quick import quick_tab
from jeongsan.systems.chess.shop import items_of
from jeongsan.wording import Text

_EXAMPLES = (
    (Text("Alice", "앨리스"), Text("White", "백"), settings.KNIGHT),
    (Text("Cheshire", "체셔"), Text("Red", "적"), settings.BISHOP),
)
PLAN = Plan(
    combat=COMBAT,
    columns=(tables.PIECE_COLUMN, fields.HP, fields.MAX_HP, tables.PAWN_FLAG),
    examples=[dict(zip(("name", "faction", "piece"), each, strict=True)) for each in _EXAMPLES],
    roster_row=lambda row: {**row, tables.PAWN: bool(row[tables.PAWN])},
    items=True,
    statuses={tables.PAWN: "pawn", terms.DEAD: "not hp"},
    rows=480,  # 60 turns of four against four
    most_cells=60,
    fighters=8,
)

_LEFT_OUT = Text(
    "The map and the shop are left to the organisers.",
    "지도와 상점은 총괄이 처리합니다.",
)
_RULINGS = {
    Text("several attacks", "협공"): Text(
        "One defence is set against each attack in turn, and the damage is added up.",
        "방어는 한 번 굴려 공격마다 따로 빼고, 그 피해를 모두 더합니다.",
    ),
    Text("pass", "패스"): Text("As an answer, it is a defence of 0.", "공격에 패스로 응답하면 방어 판정은 0입니다."),
    Text("adjust", "조정"): Text(
        "Lowering HP is damage: it can cost the pawn, and force a return.",
        "HP를 낮추는 조정은 피해로 칩니다. 폰을 잃거나 강제귀환할 수 있습니다.",
    ),
}


def plan_for(book: Calculator) -> Plan:
    return replace(PLAN, skills=[item.details for item in items_of(book.campaign)])


def build(book: Calculator) -> None:
    add_quick(quick_tab(book))
    add_battle(book, plan_for)
    book.left_out, book.rulings = _LEFT_OUT, _RULINGS
