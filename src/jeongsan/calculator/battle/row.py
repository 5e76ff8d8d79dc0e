"""The second half of a row: the state that it leaves, and what is said of it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from jeongsan.battle.combat import Action, Aim, Rule, Timing
from jeongsan.calculator.battle import initiative, wording
from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.expressions import (
    EMPTY,
    all_of,
    common,
    first_of,
    joined,
    literal,
    negated,
    place_of,
    union,
    when,
    without,
)
from jeongsan.calculator.battle.fighter import FighterCells, RowContext, set_of
from jeongsan.calculator.battle.reading import FAULT, Inputs, RowProblem, RowReading
from jeongsan.calculator.battle.setup import TabSetup
from jeongsan.calculator.battle.state import ACTING, ANSWERING, FIGHTING, SKILL, STRUCK, SURVIVING, packed
from jeongsan.calculator.battle.turns import TurnAdvance
from jeongsan.engine.schema.orders import Order
from jeongsan.formula.built_in import parsed


class RowFormulas:
    """The formulas that play one row. `after` is the state that it leaves, unless its `problem` is nonzero.

    `problem` is the number of the first of `problems` that the row has. A row changes only its actor and targets, so
    the turn's settlement is worked out ahead for just those, and kept in the state until the turn ends.
    """

    reads = RowReading

    @staticmethod
    def start(setup: TabSetup) -> str:
        """The state before the first row."""
        return setup.start

    def __init__(self, setup: TabSetup, grid: FormulaGrid, state: str, typed: Inputs) -> None:
        self.setup, self.grid, self.combat, layout = setup, grid, setup.plan.combat, setup.layout
        self.reading = reading = self.reads(setup, grid, state, typed)
        self._now = grid.cell(f"MID({state},{layout.head + 1},{layout.packed_states})")
        self._settled = grid.cell(f"MID({state},{layout.head + layout.packed_states + 1},{layout.packed_states})")
        self._fighting, self._surviving = reading.numbers[FIGHTING], reading.numbers.get(SURVIVING, "0")
        self._said: list[str] = []
        self._act()
        self._reach_targets()
        uses = f"MID({state},{layout.length + 1},32767)&{reading.mark}" if reading.mark != EMPTY else EMPTY
        self.after = grid.cell(f'IFERROR({joined([self._move_on(), uses])},"")')
        # A number of other than ten digits would shift all that follow it.
        too_large = f"LEN({self.after})<>LEN({joined([state, reading.mark])})"
        brief = FAULT(cell=wording.DICE, what=wording.TOO_LARGE)
        last = RowProblem(too_large, brief, literal(wording.IS_TOO_LARGE.say(setup.language)))
        self.problems = [problem for problem in (*reading.problems, last) if problem.test != "0"]
        first = "0"
        for number, problem in reversed(list(enumerate(self.problems, 1))):
            first = grid.cell(when(problem.test, str(number), first))
        self.problem = grid.cell(f"IFERROR({first},{len(self.problems)})")
        self.said = grid.cell(joined(self._said))

    def _act(self) -> None:
        """Applies the action's rules to the actor, and also its target rules if the actor is among the targets."""
        reading = self.reading
        said: dict[Action, list[str]] = {action: [] for action in self.setup.actions}
        notes: dict[Action, list[str]] = {action: [] for action in self.setup.actions}
        self._actors = {
            each: actor.after(each.rules, said[each], notes[each]) for each, actor in reading.actors.items()
        }
        self._variables = self._chosen(
            {action: actor.context.numbers for action, actor in self._actors.items()}, self.combat.variables
        )
        self._context = replace(reading.context, numbers={**reading.context.numbers, **self._variables})
        changed = {}
        for action, actor in self._actors.items():
            of_others = action.aim in (Aim.ENEMY, Aim.ATTACKER, Aim.FALLEN, Aim.STRUCK)
            own_target = "0" if of_others else self.grid.cell(common(reading.targets, actor.bit))
            changed[action] = self._as_target(action, actor).after(
                action.target_rules, said[action], notes[action], only_if=own_target
            )
        self.note = reading.by_action({action: joined(each) for action, each in notes.items()}.__getitem__)
        self._said.append(reading.by_action({action: joined(each) for action, each in said.items()}.__getitem__))
        self._store(reading.actor, changed, "1", settle=True)

    def _chosen(self, by_action: Mapping[Action, Mapping[str, str]], names: Iterable[str]) -> dict[str, str]:
        """Each named number, as the row's action leaves it."""
        choices = {name: {action: values[name] for action, values in by_action.items()} for name in names}
        return {name: self.reading.by_action(each.__getitem__, list(by_action)) for name, each in choices.items()}

    def _as_target(self, action: Action, target: FighterCells) -> FighterCells:
        actor = self._actors[action]
        others = {**actor.context.others, "before": self.reading.actor, "actor": actor, "target": target}
        return replace(target, context=replace(actor.context, others=others))

    def _reach_targets(self) -> None:
        """Applies the action's target rules to each target other than the actor."""
        reading, cell = self.reading, self.grid.cell
        changing = [action for action in self.setup.actions if action.target_rules]
        if not changing:
            return
        left = cell(when(reading.is_one_of(changing), without(reading.targets, reading.actor.bit)))
        areas = any(action.area != "0" for action in changing)
        for _ in range(self.setup.plan.reach if areas else 1):
            bit = cell(first_of(left)) if areas else left
            place = cell(place_of(bit))
            target = self.setup.fighter(self._context, place, reading.record_of(place))
            said: dict[Action, list[str]] = {action: [] for action in changing}
            notes: dict[Action, list[str]] = {action: [] for action in changing}
            changed = {a: self._as_target(a, target).after(a.target_rules, said[a], notes[a]) for a in changing}
            self._said.append(self._text(bit, said))
            self.note = joined([self.note, self._text(bit, notes)])
            self._store(target, changed, bit, settle=any(action.settles_targets for action in changing))
            left, changing = cell(f"{left}-{bit}"), [action for action in changing if action.area != "0"]
        if areas:
            reading.refuse_unreached(left)

    def _text(self, present: str, pieces: Mapping[Action, list[str]]) -> str:
        """What the row's action says of one target."""
        chosen = self.reading.by_action(lambda action: joined(pieces[action]), list(pieces))
        return self.grid.cell(when(present, chosen, EMPTY))

    def _store(
        self, before: FighterCells, changed: Mapping[Action, FighterCells], present: str, *, settle: bool
    ) -> None:
        """Writes a fighter back into the state, as the row's action has changed them.

        `present` is the cell of the target's bit, which is 0 if there is no such target. For the actor it is "1".
        """
        cell, layout = self.grid.cell, self.setup.layout
        values = self._chosen({action: each.values for action, each in changed.items()}, before.values)
        fighter = replace(before, context=self._context, values=values)
        new = cell(packed(values, self.reading.record_of(before.place), before.values))
        bit = fighter.bit if present == "1" else present
        fought = before.scope.test(self.combat.fighting)

        def put(text: str, fighters: str, state: FighterCells, packed_state: str, may_return: bool) -> tuple[str, str]:
            fights = state.scope.test(self.combat.fighting)
            if may_return:
                fighters = f"{without(fighters, bit)}+{when(fights, bit)}"
            elif fights != fought:
                fighters = without(fighters, when(fights, "0", bit))
            length, packed_state = when(present, str(layout.packed_state)), cell(when(present, packed_state, EMPTY))
            return cell(f"REPLACE({text},{layout.start_of(fighter.place)},{length},{packed_state})"), cell(fighters)

        rejoins = self.combat.turns.rejoin or bool(self.combat.turn_begins)
        self._now, self._fighting = put(self._now, self._fighting, fighter, new, rejoins)
        if layout.settles:
            settled = fighter.after(self.combat.settle if settle else (), [])
            packed_state = packed(settled.values, new, values)
            may_return = settle or self.combat.turns.rejoin
            self._settled, self._surviving = put(self._settled, self._surviving, settled, packed_state, may_return)

    def _acted(self, action: Action) -> str:
        """The set of fighters whose turn an action uses up."""
        actor = self.reading.actors[action]
        in_turn = action.timing == Timing.TURN
        ends = str(int(in_turn)) if action.ends_turn is None else actor.scope.test(action.ends_turn)
        return when(ends, self.reading.actor.bit if in_turn else self.reading.numbers[ACTING])

    def _move_on(self) -> str:
        """The state after the row, with the turn settled if it is over. It lacks the marks for uses of skills."""
        reading, cell, layout, setup = self.reading, self.grid.cell, self.setup.layout, self.setup
        asks = reading.by_action(lambda action: reading.actors[action].scope.test(action.asks))
        answering = without(reading.numbers[ANSWERING], when(reading.answers, reading.actor.bit))
        answering = union(answering, when(asks, reading.targets))
        if self.combat.turns.order == Order.INITIATIVE:
            return self._follow_initiative(asks, answering)
        allies, acted = reading.actor.fixed(setup.roster.allies), reading.by_action(self._acted)
        advance = TurnAdvance(reading.turn_state, allies, acted, answering, self._fighting)
        now, fighting, surviving = self._now, self._fighting, self._surviving
        if layout.settles:
            self._tell_settlement(self._context, now, advance.settles)
            surviving = surviving if self.combat.turns.rejoin else cell(common(surviving, fighting))
            now = cell(when(advance.settles, self._settled, now))
            fighting = cell(when(advance.settles, surviving, fighting))
        settled = self._settled
        if self.combat.turn_ends:
            ends, some = cell(all_of(advance.settles, negated(reading.turn_state.over))), setup.plan.turn_ends_for
            most = None if some is None else setup.book.settings.given().total(parsed(some))
            now, fighting = self._apply_to_all(self.combat.turn_ends, now, fighting, ends, most)
            settled, surviving = cell(when(ends, now, settled)), cell(when(ends, fighting, surviving))
        round_over = advance.round_over(fighting)
        numbers = advance.next(fighting, round_over, lambda: setup.everyone(self._context, now, 0))
        numbers |= {name: when(advance.settles, "0", value) for name, value in self._variables.items()}
        numbers[SURVIVING] = surviving
        self.left = cell(without(reading.numbers[FIGHTING], fighting))
        head = cell(packed({name: cell(numbers[name]) for name in layout.battle}))
        return joined([head, now, settled if layout.settles else EMPTY])

    def _follow_initiative(self, asks: str, answering: str) -> str:
        reading, cell, layout = self.reading, self.grid.cell, self.setup.layout
        lands = reading.by_action(lambda action: reading.actors[action].scope.test(action.lands))
        struck = union(reading.numbers[STRUCK], when(lands, reading.actor.bit))
        now = {FIGHTING: self._fighting, ANSWERING: answering, STRUCK: struck, SKILL: reading.skill_named}
        everyone = self.setup.everyone(reading.context, reading.state, layout.head)
        numbers = initiative.after(reading.turn_state, reading.order_change, now, asks, everyone) | self._variables
        self.left = "0"
        return joined([cell(packed({name: cell(numbers[name]) for name in layout.battle})), self._now])

    def _tell_settlement(self, context: RowContext, now: str, settles: str) -> None:
        """Adds what the settlement says. The actor's side comes first, so an answer is followed by its damage."""
        cell, roster, lines = self.grid.cell, self.setup.roster, []
        allies = self.reading.actor.fixed(roster.allies)
        for fighter in self.setup.everyone(context, now, 0):
            said: list[str] = []
            fighter.after(self.combat.settle, said)
            bit = fighter.fixed(roster.bit)
            lines.append((cell(common(allies, bit)), cell(when(all_of(settles, bit), joined(said), EMPTY))))
        self._said.append(cell(joined(when(allied, line, EMPTY) for allied, line in lines)))
        self._said.append(cell(joined(when(allied, EMPTY, line) for allied, line in lines)))

    def _apply_to_all(
        self, rules: tuple[Rule, ...], now: str, fighting: str, ends: str, most: int | None = None
    ) -> tuple[str, str]:
        """Applies rules to every fighter, or the first `most`, if `ends`. Returns the new states and who is fighting.

        It costs a few cells in every row for each fighter.
        """
        cell, changed = self.grid.cell, []
        for fighter in self.setup.everyone(replace(self._context, fighting=fighting), now, 0)[:most]:
            said: list[str] = []
            changed.append(fighter.after(rules, said))
            self._said.append(cell(when(all_of(ends, fighter.fixed(self.setup.roster.bit)), joined(said), EMPTY)))
        standing = set_of(changed, lambda each: each.scope.test(self.combat.fighting))
        may_fight = self.setup.roster.everyone if self.combat.turns.rejoin else fighting
        packed_states = joined(cell(packed(each.values)) for each in changed)
        if len(changed) < self.setup.plan.fighters:
            packed_states = f"REPLACE({now},1,{len(changed) * self.setup.layout.packed_state},{packed_states})"
            standing = f"{standing}+{without(fighting, str(2 ** len(changed) - 1))}"
        return cell(when(ends, packed_states, now)), cell(when(ends, common(may_fight, standing), fighting))
