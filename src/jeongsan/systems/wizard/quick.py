"""The calculator's quick tab: a normal attack on one wizard."""

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import DEFENDER, SIDES, QuickTab
from jeongsan.calculator.quick.declared import HP, QuickExchange, fighters_to_pick
from jeongsan.systems.wizard import settings
from jeongsan.systems.wizard.combat import ATTACK, DEFEND
from jeongsan.wording import Text

_LABELS = {
    "amount": "수치",
    "power": "최종_수치",
    "attacked": "공격받음",
}
_ONE_ATTACK = Text(
    "This is one attack on its own. Several on one wizard in a turn are added up before the defence is taken off.",
    "공격이 하나일 때의 계산입니다. 한 턴에 여럿이 한 사람을 공격하면 공격값을 모두 더한 뒤 방어값을 뺍니다.",
)


def quick_tab(book: Calculator) -> QuickTab:
    tab = QuickTab(book, fighters_to_pick(book), _LABELS)
    sides = [{"hp": tab.ask(side, HP), "max_hp": tab.ask(side, settings.MAX_HP)} for side in SIDES]
    exchange, hp = QuickExchange(tab, ATTACK, DEFEND, sides), sides[DEFENDER]["hp"]
    landing = exchange.landing.let(attacked=1, healing=0, hp=hp, max_hp=hp)
    exchange.finish("hurt", *[tab.hp_left(hp, landing["hp_after"])] * exchange.knows_hp)
    tab.hints.append(_ONE_ATTACK)
    return tab
