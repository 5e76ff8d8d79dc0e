"""The tab that shows the quick tab's blow at every relation."""

from jeongsan.battle.combat import Say
from jeongsan.calculator.quick import add_quick
from jeongsan.calculator.tools import Toolbox, View
from jeongsan.systems.gauge import settings, stream, tables
from jeongsan.systems.gauge.calculator.quick import HIT_RATE, RELATIONS, QuickBlow
from jeongsan.wording import Term, Text

_HINT = Text(
    "The quick tab's blow from each side, at the lowest and highest draws. Fill that tab in first.",
    "빠른 계산 탭의 공격을 방향마다, 가장 낮은 굴림과 가장 높은 굴림으로 계산합니다. 그 탭을 먼저 채워 주세요.",
)
_TRUE_CHANCE, _RANGE = Text("true chance", "실제 확률"), Text("{low}–{high}", "{low}~{high}")


def add_quick_and_relations(box: Toolbox) -> None:
    rules, count = box.book.settings, len(tables.RELATIONS)
    view = View(box, "relations", Term("by relation", "방향별 피해"), _HINT, count, height=28)
    _read_quick_tab(view, QuickBlow(box.book))
    view.let(relation="row - 1", rate="hit_rate", modulus="hit_modulus")
    view.look_up("relation_bonus", rules[settings.FACING_HIT.key], "relation")
    view.look_up("relation_rate", rules[settings.FACING_DAMAGE.key], "relation")
    counters = [0] * count + [rate for row in settings.COUNTERS for rate in rules[row.key]]
    view.look_up("countered", counters, f"target_counter * {count} + relation")

    names = [(f"relation = {n}", Say(Text(each, each.ko))) for n, each in enumerate(RELATIONS)]
    view.column(tables.RELATION.key, 9, names)
    view.column(HIT_RATE, 6, "hit_rate", "known")
    view.column(_TRUE_CHANCE, 8, "passing", "known", out_of=stream.RANDS)
    for critical, heading in enumerate((Text("damage", "피해"), Text("with a critical", "치명타일 때"))):
        view.variant(f"low{critical}", is_critical=critical, damage_roll=0, weak_roll=0)
        view.variant(
            f"high{critical}", is_critical=critical, damage_roll="damage_modulus - 1", weak_roll="weak_modulus - 1"
        )
        ends = f"low{critical}.damage, high{critical}.damage"
        view.column(heading, 11, [("1", Say(_RANGE, low=f"min({ends})", high=f"max({ends})"))], "known")
    view.column(Text("counter rate", "반격률"), 6, "countered", "knows_counter")
    view.close()


def _read_quick_tab(view: View, blow: QuickBlow) -> None:
    """Adds the quick tab, and gives the view those of its numbers that the rules read."""
    tab = blow.tab
    read = tab.cells.reached_from([blow.sums["dealt"].top])
    names = ("party", "strength", "weight", "affinity", *(stat.key for stat in settings.BOTH_STATS))
    cells = {name: blow.sums[name].top for name in names if blow.sums[name].top in read}
    layout = add_quick(tab)
    for flag, numbers in (("known", cells), ("knows_counter", {"target_counter": blow.counter.top})):
        view.cells |= {name: f"SUM({layout.address(cell)})" for name, cell in numbers.items()}  # SUM makes a blank 0
        all_known = f"COUNT({','.join(map(layout.address, numbers.values()))})={len(numbers)}"
        view.cells[flag] = view.grid.flag(f'AND({layout.address(layout.mistake)}="",{all_known})')
