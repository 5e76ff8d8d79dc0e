"""Everybody's HP, large and with a bar: all of them on the status tab, and four in the battle tab's pinned rows.

In a larger fight, the pinned four are those whom the latest row changed, then those who are due, then who acted.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.expressions import EMPTY, all_of, common, joined, literal, total, when
from jeongsan.calculator.battle.fighter import FighterCells
from jeongsan.calculator.battle.reading import RowReading
from jeongsan.calculator.battle.setup import TabSetup
from jeongsan.calculator.battle.state import FIGHTING
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.telling.plain import title_of
from jeongsan.sheet import Area, Column, Highlight, Sheet, Style, column_letter, styles

PINNED_ROWS = 4  # two people side by side, in each two rows
_SQUARES = 8  # of a bar
_FULL, _LOST = "■", "□"  # Korean fonts have both, in one width
_HEIGHTS = (17, 12)  # of the row with the HP and the name, and of the row with the bar
_HP = Style(size=14, bold=True, align="center", colour=styles.NAVY, fill=styles.PALE_GREY)
_NAME = Style(bold=True, align="left", colour=styles.NAVY, fill=styles.PALE_GREY)
_BAR = Style(size=8, align="left", colour=styles.GREEN, fill=styles.PALE_GREY)


class _Card(NamedTuple):
    """The formulas of what is shown of one person. All are empty where there is nobody."""

    hp: str
    name: str
    bar: str  # followed by their other pools and their statuses


class StatusBoard:
    def __init__(self, setup: TabSetup, now: RowReading, latest: RowReading, ready: str) -> None:
        """`now` reads the coming row, and `latest` the one before. Nothing is shown unless the battle is `ready`."""
        self.setup, places = setup, setup.roster.places
        fighter, before = self._fighter(now), self._fighter(latest)
        bit, cards, claims = setup.roster.bit, [], []
        for member, was in zip(fighter.members(), before.members(), strict=True):
            present = places.cell(all_of(ready, bit, member.present))
            cards.append([places.cell(when(present, each, EMPTY)) for each in self._card(member)])
            changed = "OR(" + ",".join(f"{member.scope[p.current]}<>{was.scope[p.current]}" for p in setup.pools) + ")"
            reasons = (changed, "8"), (common(now.turn_state.due, bit), "4"), (common(latest.actor.bit, bit), "2")
            claims.append(places.cell(when(present, total([*(when(*each) for each in reasons), "1"]))))

        # A row for each member of each fighter. `claim` is how much they should be pinned, and 0 for nobody.
        roles = len(claims)
        self._people = people = setup.graph.grid(1, setup.plan.fighters * roles)

        def of_person(by_role: Sequence[str]) -> str:
            each = (f"INDEX({places.column(cell)},INT(({people.index}-1)/{roles})+1)" for cell in by_role)
            return people.cell(f"CHOOSE(MOD({people.index}-1,{roles})+1,{','.join(each)})")

        self._cards = _Card(*map(of_person, zip(*cards, strict=True)))
        self._claim = of_person(claims)

    def _fighter(self, reading: RowReading) -> FighterCells:
        """Each fighter in turn, as a row finds them."""
        setup, places, layout = self.setup, self.setup.roster.places, self.setup.layout
        start = layout.start_of(places.index, layout.head)
        context = replace(setup.context(places), numbers=reading.context.numbers, fighting=reading.numbers[FIGHTING])
        return setup.fighter(context, places.index, places.cell(f"MID({reading.state},{start},{layout.packed_state})"))

    def _card(self, member: FighterCells) -> _Card:
        setup, scope, language = self.setup, member.scope, self.setup.language
        (hp, max_hp, _), *other_pools = setup.pools
        # The bar is whole only at full HP, and empty only at 0.
        share = f"MAX(1,INT({_SQUARES}*{scope[hp]}/{scope[max_hp]}))"
        squares = member.context.grid.cell(when(f"{scope[hp]}>0", f"MIN({_SQUARES},{share})"))
        parts = [f'REPT("{_FULL}",{squares})&REPT("{_LOST}",{_SQUARES}-{squares})']
        parts += [f"{literal(f' {title_of(pool, language)} ')}&{scope[pool]}" for pool, _, _ in other_pools]
        for label, amount in setup.plan.amounts.items():
            parts.append(
                when(scope.test(amount), f"{literal(f' {label.say(language)} ')}&{scope.number(amount)}", EMPTY)
            )
        statuses = [(label, scope.test(test)) for label, test in setup.plan.statuses.items()]
        if setup.plan.combat.turns.order != Order.INITIATIVE:  # where the fallen stay in the battle
            statuses.append((wording.OUT, f"{common(member.context.fighting, setup.roster.bit)}=0"))
        parts += [when(test, literal(f" [{label.say(language)}]"), EMPTY) for label, test in statuses]
        return _Card(scope[hp], member.name, joined(parts))

    def _listed(self, chosen: str, count: int) -> list[_Card]:
        """The cards of the first `count` people of whom the test `chosen` holds."""
        people, cell, cards = self._people, self.setup.once.cell, []
        flags, numbers = people.column(people.flag(chosen)), people.column(people.index)
        position = people.column(when(chosen, f"SUMPRODUCT(({numbers}<={people.index})*{flags})"))
        for wanted in range(1, count + 1):
            row = cell(f"SUMPRODUCT(({position}={wanted})*{numbers})")
            cards.append(_Card(*(when(row, f"INDEX({people.column(each)},{row})", EMPTY) for each in self._cards)))
        return cards

    def pin(self, sheet: Sheet, halves: Sequence[tuple[int, int]]) -> None:
        """Fills a tab's first `PINNED_ROWS`. `halves` has the first and last column of each half of its width."""
        people, room = self._people, len(halves) * PINNED_ROWS // 2
        rank = people.cell(f"{self._claim}*100-{people.index}")
        chosen = people.cell(f"AND({self._claim}>0,SUMPRODUCT(({people.column(rank)}>{rank})*1)<{room})")
        for number, card in enumerate(self._listed(chosen, room)):
            row, half = divmod(number, len(halves))
            self._show(sheet, card, 2 * row + 1, *halves[half])

    def tab(self) -> Sheet:
        sheet = Sheet(wording.STATUS.say(self.setup.language), styles.GREEN)
        sheet.protected, sheet.gridlines, sheet.columns = True, False, {1: Column(9), 2: Column(42)}
        for number, card in enumerate(self._listed(f"{self._claim}>0", self._people.rows)):
            self._show(sheet, card, 2 * number + 1, 1, 2, is_roomy=True)
        return sheet

    def _show(self, sheet: Sheet, card: _Card, row: int, left: int, right: int, is_roomy: bool = False) -> None:
        show, bar = self.setup.graph.show, f"${column_letter(left)}${row + 1}"
        hp, name, rest = (
            each._replace(fill=None, size=each.size + 2) if is_roomy else each for each in (_HP, _NAME, _BAR)
        )
        show(sheet, [row], left, card.hp, hp)
        show(sheet, [row], left + 1, card.name, name, right - left)
        show(sheet, [row + 1], left, card.bar, rest, right - left + 1)
        sheet.heights |= {row + each: height + 5 * is_roomy for each, height in enumerate(_HEIGHTS)}
        for area in (Area(row, left, row, left), Area(row + 1, left, row + 1, right)):
            for squares, colour in ((_SQUARES // 4, styles.RED), (_SQUARES // 2, styles.AMBER)):
                sheet.highlights.append(Highlight(area, f'MID({bar},{squares},1)="{_LOST}"', colour=colour))
