"""The runners' calculator: one blow, its range at each relation, the order of actions, and the rewards."""

from jeongsan.calculator import Calculator
from jeongsan.calculator.tools import Toolbox
from jeongsan.systems.gauge.calculator.lists import add_rewards, add_timeline
from jeongsan.systems.gauge.calculator.relations import add_quick_and_relations
from jeongsan.wording import Text

_LEFT_OUT = Text(
    "SG, healing, statuses, counters and the stream of random numbers are left to the organisers. "
    "Where a value is assumed, this may differ from the original game.",
    "SG, 회복, 상태이상 판정, 반격, 난수 줄은 총괄이 처리합니다. 가정한 값은 원작과 다를 수 있습니다.",
)
_RULINGS = {
    Text("draws", "난수 순서"): Text(
        "An attack draws for the hit and then, if it hits, for the critical, a weak blow and the damage.",
        "명중 난수를 먼저 뽑고, 명중하면 치명, 약타(해당할 때), 피해 순으로 뽑습니다.",
    ),
    Text("sleep, paralysis", "수면·마비"): Text(
        "They gain nothing, and are passed over even with a full gauge.",
        "게이지가 오르지 않고, 게이지가 가득 차 있어도 차례를 건너뜁니다.",
    ),
}


def toolbox(book: Calculator) -> Toolbox:
    box = Toolbox(book)
    add_quick_and_relations(box)
    add_rewards(box)
    add_timeline(box)
    box.finish("relations", "gauges", "timeline", "rewards")
    return box


def build(book: Calculator) -> None:
    toolbox(book)
    book.left_out, book.rulings = _LEFT_OUT, _RULINGS
