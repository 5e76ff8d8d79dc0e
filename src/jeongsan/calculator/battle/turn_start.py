"""Battles with rules at the start of a turn, such as poison or a stun, by which the turn may be lost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from jeongsan.battle.combat import Action, Rule
from jeongsan.calculator.battle.expressions import (
    EMPTY,
    all_of,
    any_of,
    common,
    first_of,
    joined,
    negated,
    place_of,
    total,
    union,
    when,
    without,
)
from jeongsan.calculator.battle.fighter import FighterCells, RowContext, set_of
from jeongsan.calculator.battle.moves import MoveRowReading
from jeongsan.calculator.battle.row import RowFormulas
from jeongsan.calculator.battle.setup import TabSetup
from jeongsan.calculator.battle.state import (
    ACTING,
    ANSWERING,
    ASKER,
    FIGHTING,
    SURVIVING,
    TURN,
    TURN_OF,
    WAITING,
    packed,
    unpacked,
)
from jeongsan.calculator.battle.turns import TurnState
from jeongsan.engine.schema.orders import Order


class _TurnStart:
    """If `due`, starts turns until somebody can act. `state` is the result.

    A spreadsheet has no loops, so only `Plan.lost_turns` are skipped at once. Whoever loses the next is due all the
    same, and must pass.
    """

    def __init__(
        self, setup: TabSetup, context: RowContext, numbers: Mapping[str, str], packed_states: str, due: str
    ) -> None:
        self.setup, self.context, self.numbers, self.packed_states = setup, context, dict(numbers), packed_states
        self.said: list[str] = []
        self._turn_state, cell = TurnState(context.grid, setup.roster, numbers), context.grid.cell
        self._together = self._turn_state.turns.order == Order.TOGETHER
        for _ in range(1 if self._together else 1 + setup.plan.lost_turns):
            due = self._begin(cell(all_of(due, negated(self._turn_state.decided(self.numbers[FIGHTING])))))
        numbers = self.numbers
        over = self._turn_state.decided(numbers[FIGHTING])
        numbers[ACTING] = when(over, "0", when(due, first_of(numbers[TURN_OF]), numbers[ACTING]))
        numbers[ANSWERING] = when(over, "0", numbers[ANSWERING])
        numbers[SURVIVING] = common(numbers[SURVIVING], numbers[FIGHTING])
        self.state = joined(
            [cell(packed({name: cell(numbers[name]) for name in setup.layout.battle})), self.packed_states]
        )

    def _begin(self, due: str) -> str:
        """Starts one turn if `due`. Returns the test of whether that turn is lost."""
        cell, numbers, combat = self.context.grid.cell, self.numbers, self.setup.plan.combat
        fighting, waiting = numbers[FIGHTING], cell(common(numbers[WAITING], numbers[FIGHTING]))
        new_round = cell(all_of(due, f"{waiting}=0"))
        numbers[TURN] = cell(f"{numbers[TURN]}+{when(new_round, '1')}")
        waiting = cell(when(new_round, fighting, waiting))
        if combat.round_begins:
            self._change_all(combat.round_begins, "0", new_round)
        group = cell(when(due, self._turn_state.group(waiting, "0", lambda: self._everyone("0"))))
        started = self._change_all(combat.turn_begins, group, due) if self._together else [self._start_for(group)]
        fallen = set_of(started, lambda each: negated(each.scope.test(combat.fighting)))
        able = set_of(started, lambda each: all_of(each.scope.test(combat.fighting), each.scope.test(combat.able)))
        able = cell(common(group, able))
        numbers[FIGHTING] = cell(without(fighting, cell(common(group, fallen))))
        numbers[WAITING] = cell(f"{waiting}-{group}")
        numbers[TURN_OF], numbers[ACTING] = (
            cell(when(due, new, numbers[name])) for new, name in ((group, TURN_OF), (able, ACTING))
        )
        return cell(all_of(due, f"{able}=0"))

    def _context(self, group: str) -> RowContext:
        known = {"turn": self.numbers[TURN], "has_turn": str(int(group != "0"))}
        return replace(self.context, numbers={**self.context.numbers, **known}, fighting=self.numbers[FIGHTING])

    def _everyone(self, group: str) -> list[FighterCells]:
        return self.setup.everyone(self._context(group), self.packed_states, 0)

    def _record(self, place: str) -> str:
        layout = self.setup.layout
        return self.context.grid.cell(f"MID({self.packed_states},{layout.start_of(place)},{layout.packed_state})")

    def _changed(self, fighter: FighterCells, rules: Sequence[Rule], applies: str) -> tuple[FighterCells, str]:
        """The fighter after the rules, and their state, which changes only if `applies` holds."""
        cell, said, packed_state = self.context.grid.cell, list[str](), self._record(fighter.place)
        changed = fighter.after(rules, said)
        self.said.append(cell(when(applies, joined(said), EMPTY)))
        return changed, cell(when(applies, packed(changed.values, packed_state, fighter.values), packed_state))

    def _start_for(self, bit: str) -> FighterCells:
        """Applies `turn_begins` to one fighter."""
        cell, layout = self.context.grid.cell, self.setup.layout
        place = cell(place_of(bit))
        fighter = self.setup.fighter(self._context(bit), place, self._record(place))
        fighter, packed_state = self._changed(fighter, self.setup.plan.combat.turn_begins, bit)
        self.packed_states = cell(
            f"REPLACE({self.packed_states},{layout.start_of(place)},{layout.packed_state},{packed_state})"
        )
        return self.setup.fighter(fighter.context, place, packed_state)

    def _change_all(self, rules: Sequence[Rule], group: str, applies: str) -> list[FighterCells]:
        cell, fighting, packed_states = self.context.grid.cell, self.numbers[FIGHTING], []
        for each in self._everyone(group):
            packed_states.append(self._changed(each, rules, cell(when(applies, common(fighting, each.bit))))[1])
        self.packed_states = cell(joined(packed_states))
        return self._everyone(group)


class TurnStartRow(RowFormulas):
    """A row that also starts the next turn, if it ends this one.

    A fighter who falls stays in the battle until the turn is over, unless `adjust` felled them. An action's `asks` is
    tested for each target.
    """

    reads = MoveRowReading

    @staticmethod
    def start(setup: TabSetup) -> str:
        once, layout = setup.once, setup.layout
        fighting = unpacked(once, setup.start, layout.battle)[FIGHTING]
        numbers = dict.fromkeys(layout.battle, "0") | {FIGHTING: fighting, SURVIVING: fighting}
        packed_states = once.cell(f"MID({setup.start},{layout.head + 1},{layout.packed_states})")
        return once.cell(_TurnStart(setup, setup.context(once), numbers, packed_states, "1").state)

    def _act(self) -> None:
        self._fighting, self._asked = self._surviving, list[str]()
        super()._act()

    def _store(
        self, before: FighterCells, changed: Mapping[Action, FighterCells], present: str, *, settle: bool
    ) -> None:
        super()._store(before, changed, present, settle=settle)
        if present != "1":
            asks = self.reading.by_action(lambda action: changed[action].scope.test(action.asks), list(changed))
            self._asked.append(when(present, when(asks, present)))

    def _move_on(self) -> str:
        reading, cell, before = self.reading, self.grid.cell, self.reading.numbers
        actor, surviving = reading.actor.bit, cell(common(self._fighting, before[FIGHTING]))
        dropped = when(reading.adjusts, when(reading.actor.scope["adjusting.hp"], without(actor, surviving)))
        fighting = cell(without(before[FIGHTING], cell(dropped)))
        asked = cell(total(self._asked))
        asker = cell(when(asked, actor, before[ASKER]))
        answering = union(without(before[ANSWERING], when(reading.answers, actor)), asked)
        answering = cell(when(common(asker, fighting), common(answering, fighting)))
        acting = cell(common(without(before[ACTING], reading.by_action(self._acted)), fighting))
        turn_over = cell(any_of(f"{acting}+{answering}=0", reading.turn_state.decided(fighting)))
        numbers = before | {name: when(turn_over, "0", value) for name, value in self._variables.items()}
        numbers |= {ACTING: acting, ANSWERING: answering, ASKER: asker, SURVIVING: surviving}
        numbers[FIGHTING] = cell(when(turn_over, surviving, fighting))
        turn_start = _TurnStart(self.setup, self._context, numbers, self._now, turn_over)
        self._said += turn_start.said
        self.left = cell(without(before[FIGHTING], turn_start.numbers[FIGHTING]))
        return turn_start.state
