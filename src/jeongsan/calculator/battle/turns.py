"""The order of turns: who is due, and what a row's end means for the turn, the round and the battle."""

from collections.abc import Callable, Mapping, Sequence

from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.expressions import all_of, any_of, common, first_of, place_of, when, without
from jeongsan.calculator.battle.fighter import FighterCells
from jeongsan.calculator.battle.roster import RosterTab
from jeongsan.calculator.battle.state import ACTING, ANSWERING, FIGHTING, LEAD, SURVIVING, TURN, WAITING
from jeongsan.engine.schema.orders import Order

Everyone = Callable[[], Sequence[FighterCells]]


class TurnState:
    """Who is due, and whether the battle is over, from the battle's numbers."""

    def __init__(self, grid: FormulaGrid, roster: RosterTab, numbers: Mapping[str, str]) -> None:
        self.grid, self.roster, self.numbers, self.turns = grid, roster, numbers, roster.plan.combat.turns
        acting, answering = numbers[ACTING], numbers[ANSWERING]
        self.answers_due = grid.cell(f"{acting}=0" if self.turns.answers_wait else f"{answering}>0")
        self.due = grid.cell(when(self.answers_due, answering, acting))
        self.over = grid.cell(f"{self.due}=0")

    def side_of(self, fighters: str) -> str:
        """The set of everyone in the faction of the first of these fighters."""
        return self.grid.cell(self.roster.at(self.roster.allies, place_of(first_of(fighters))))

    def decided(self, fighting: str) -> str:
        """Whether these fighters are all of one faction, so that the battle ends."""
        return "0" if self.turns.endless else self.grid.cell(f"{common(fighting, self.side_of(fighting))}={fighting}")

    def group(self, waiting: str, lead: str, everyone: Everyone) -> str:
        """Which of the `waiting` fighters have the next turn."""
        cell, turns = self.grid.cell, self.turns
        if turns.order == Order.TOGETHER:
            return waiting
        if turns.order == Order.SIDES:
            leading = cell(common(waiting, lead))
            return cell(when(leading, leading, waiting))
        if turns.reorder is None:
            return cell(first_of(waiting))
        ranks = (
            cell(when(common(waiting, each.bit), f"({each.scope.number(turns.reorder)}+1E10)*100+{100 - place}"))
            for place, each in enumerate(everyone(), 1)
        )
        return cell(when(waiting, f"2^(99-MOD(MAX({','.join(ranks)}),100))"))

    def opening(self, fighting: str, everyone: Everyone) -> dict[str, str]:
        """The numbers before the first row."""
        lead = "0" if self.turns.open_start else self.side_of(fighting)
        acting = self.grid.cell(when(self.decided(fighting), "0", self.group(fighting, lead, everyone)))
        known = {TURN: "1", FIGHTING: fighting, SURVIVING: fighting, LEAD: lead, ACTING: acting}
        known[WAITING] = without(fighting, acting)
        return {name: known.get(name, "0") for name in self.numbers}


class TurnAdvance:
    """How a row moves the turn on. Make it, settle the fighters if it `settles`, and then ask for `next`."""

    def __init__(self, turn_state: TurnState, allies: str, acted: str, answering: str, fighting: str) -> None:
        """`acted` are those whose turn the row has used up, and `allies` is the actor's side."""
        self.turn_state, cell, turns, before = turn_state, turn_state.grid.cell, turn_state.turns, turn_state.numbers
        acting, waiting, self.lead = before[ACTING], before[WAITING], before.get(LEAD, "0")
        if turns.open_start:
            opens = cell(all_of(f"{self.lead}=0", acted))
            acting, waiting = when(opens, common(acting, allies), acting), when(opens, without(acting, allies), waiting)
            self.lead = cell(when(opens, allies, self.lead))
        self.acting = cell(common(without(acting, acted), fighting))
        self.answering, self.waiting = cell(common(answering, fighting)), cell(common(waiting, fighting))
        self.turn_over = cell(f"{self.acting}+{self.answering}=0")
        round_over = any_of(
            all_of(self.turn_over, f"{self.waiting}=0"), turn_state.decided(fighting) if turns.by_round else "0"
        )
        self.settles = cell(round_over if turns.by_round else self.turn_over)

    def round_over(self, fighting: str) -> str:
        if self.turn_state.turns.by_round:
            return self.settles
        return self.turn_state.grid.cell(all_of(self.turn_over, f"{common(self.waiting, fighting)}=0"))

    def next(self, fighting: str, round_over: str, everyone: Everyone) -> dict[str, str]:
        """The battle's next numbers, given who is `fighting` after any settlement. A battle that is over stays so."""
        turn_state, cell = self.turn_state, self.turn_state.grid.cell
        lead = self.lead
        if turn_state.turns.swap_lead:
            lead = cell(when(round_over, f"({turn_state.roster.everyone}-{lead})", lead))
        waiting = cell(when(round_over, fighting, common(self.waiting, fighting)))
        group = turn_state.group(waiting, lead, everyone)
        over = cell(any_of(turn_state.over, turn_state.decided(fighting)))
        return {
            TURN: f"{turn_state.numbers[TURN]}+{when(self.settles, '1')}",
            FIGHTING: fighting,
            WAITING: when(self.turn_over, f"{waiting}-{group}", self.waiting),
            ACTING: when(over, "0", when(self.turn_over, group, self.acting)),
            ANSWERING: when(over, "0", self.answering),
            LEAD: lead,
        }
