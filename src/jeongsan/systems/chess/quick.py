"""The calculator's quick tab: one piece's attack on another."""

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import DEFENDER, SIDES, QuickTab, wording
from jeongsan.calculator.quick.declared import HP, QuickExchange, fighters_to_pick
from jeongsan.engine.schema import fields
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.systems.chess import settings, tables
from jeongsan.systems.chess.combat import ATTACK, DEFEND
from jeongsan.wording import Term, Text

_PAWN = tables.PAWN_FLAG._replace(default="", help=Text("Whether the pawn is alive.", "폰이 살아 있는지."))
_TAKEN = Field(
    Term("taken", "앞서_받은_피해"),
    Number(),
    Text("Damage taken earlier in this battle.", "이번 전투에서 앞서 받은 피해."),
)
_TOLD = {"pawn_dies": Text("pawn dies", "폰이 대신 사망"), "sent_outside": Text("sent outside", "강제귀환")}
_LABELS = {
    "hit": "공격의_피해",
    "whole_battle": "전투_전체_기준",
    "pawn_dies": "폰이_대신_사망",
    "sent_outside": "강제귀환",
}
_ONE_ATTACK = Text(
    "This is one attack on its own. With several in a turn, add up their damage before taking it off the HP.",
    "공격이 하나일 때의 계산입니다. 한 턴에 여러 번 공격받으면 피해를 모두 더한 뒤 HP에서 뺍니다.",
)


def quick_tab(book: Calculator) -> QuickTab:
    tab = QuickTab(book, [{**each, tables.PAWN: None} for each in fighters_to_pick(book)], _LABELS)
    exchange = QuickExchange(tab, ATTACK, DEFEND, [{"piece": tab.ask(side, tables.PIECE_COLUMN)} for side in SIDES])

    hp = tab.ask(DEFENDER, HP)
    landing = exchange.landing.let(hp=hp, hurt="hit", pawn=tab.ask(DEFENDER, _PAWN))
    usual = fields.MAX_HP._replace(default=str(book.settings["default_hp"]), help=Text("Their maximum.", "최대 HP."))
    is_whole_battle = book.settings["forced_return_window"] == settings.BATTLE
    landing.let(max_hp=tab.ask(DEFENDER, usual), whole_battle=int(is_whole_battle))
    landing.let(taken=tab.ask(DEFENDER, _TAKEN))
    attack, defence = (
        [tab.says(wording.CRITICAL, when=f"{moves.sums[0]['critical'].top}=1")]
        for moves in (exchange.attacks, exchange.defends)
    )
    told = [tab.says(text, when=f"{landing[name].top}=1") for name, text in _TOLD.items()]
    exchange.finish("hit", tab.hp_left(hp, landing["hp_after"]), *told, attack=attack, defence=defence)
    tab.want(landing["sent_outside"].top, hp.top)
    tab.refuse(landing.row(fields.MAX_HP.key, "hp > max_hp").top, wording.OVER_THE_MAXIMUM)
    tab.hints.append(_ONE_ATTACK)
    return tab
