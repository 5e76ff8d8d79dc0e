"""The one builder of battle tabs. It compiles a system's `Combat` into the battle, status, roster and skills tabs."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from jeongsan.calculator.battle.plan import Plan
from jeongsan.calculator.battle.tab import BattleTab
from jeongsan.calculator.book import Calculator
from jeongsan.wording import Complaint, Text

__all__ = ["BattleTab", "Plan", "add_battle"]

_NO_TAB = Text("This calculator has no battle tab. {why}", "이 계산기에는 전투 탭이 없습니다. {why}")


def add_battle(book: Calculator, plan_for: Callable[[Calculator], Plan], unfollowed: Iterable[Text] = ()) -> None:
    """Adds the tabs, unless any of the campaign's rules are `unfollowed`, or making them raises a `Complaint`."""
    if why := next(iter(unfollowed), None):
        book.why_no_battle_tab = _NO_TAB(why=why)
        return
    try:
        plan = plan_for(book)
        book.tabs += BattleTab(book, replace(plan, rows=min(plan.rows, book.most_rows or plan.rows))).sheets
    except Complaint as error:
        book.why_no_battle_tab = _NO_TAB(why=error.text)
