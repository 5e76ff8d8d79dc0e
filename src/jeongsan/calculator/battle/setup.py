"""What every row of a battle shares: the roster, the skills, the actions by name, and the state before the first."""

from dataclasses import replace
from functools import cached_property

from jeongsan.battle.combat import EACH, Action, NameOf, Rule, Say, Timing
from jeongsan.calculator.battle import initiative, wording
from jeongsan.calculator.battle.cells import CellGraph, FormulaGrid
from jeongsan.calculator.battle.expressions import EMPTY, all_of, directory, entry, joined, when
from jeongsan.calculator.battle.fighter import FighterCells, RowContext
from jeongsan.calculator.battle.plan import Plan
from jeongsan.calculator.battle.roster import RosterTab
from jeongsan.calculator.battle.skills import SkillsTab
from jeongsan.calculator.battle.state import FIGHTING, Layout, packed, unpacked
from jeongsan.calculator.battle.turns import TurnState
from jeongsan.calculator.book import Calculator
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.telling.plain import title_of
from jeongsan.wording import Text

# In the directory `words`, a word's number has three parts, this far apart: its skill's row, the action that it means
# in a turn, and the action that it means as an answer.
APART = 1000


class TabSetup:
    def __init__(self, book: Calculator, plan: Plan) -> None:
        self.book, self.plan, self.language, self.layout = book, plan, book.language, Layout(plan)
        self.graph = CellGraph()
        self.once = self.graph.once
        self.pools = plan.pools or book.campaign.system.pools
        self.adjust = self._adjust()
        self.actions = [*plan.combat.actions, self.adjust]
        self.verbs = list(dict.fromkeys(action.key for action in self.actions if not (action.skill or action.moves)))
        self.moves = dict(sorted((move, action) for action in self.actions for move in action.moves))
        has_skills = any(action.skill for action in self.actions)
        spellings = [spelling for verb in self.verbs for spelling in verb.spellings]
        self.skills = SkillsTab(self.graph, book, plan, spellings) if has_skills else None
        self.roster = RosterTab(self.graph, book, plan, self.pools, self.skills.has_any if self.skills else "0")
        in_skills = self.skills.problem if self.skills else EMPTY
        self.problem = self.once.cell(when(f'{self.roster.problem}=""', in_skills, self.roster.problem))

    def _adjust(self) -> Action:
        """The `adjust` action: an organiser's change to a pool, within its limits, then the system's rules."""
        rules = [Rule(note=Say(wording.ADJUST_NOTE))]
        for pool, maximum, _ in self.pools:
            title = Text(title_of(pool, "en"), title_of(pool, "ko"))
            wounds = self.plan.combat.lowered if pool == terms.HP else ()
            applies = f"named and adjusting.{pool}"
            if wounds:
                applies += " and not adjusting.loss"
                fields = {"old": str(pool), "new": f"max(0, {pool} - adjusting.loss)"}
                rules.append(
                    Rule(when="adjusting.loss", say=Say(wording.ADJUSTED, name=NameOf("me"), pool=title, **fields))
                )
            rules += [
                Rule(
                    member=EACH,
                    when=applies,
                    sets={pool: f"clamp(adjusting.by + if(adjusting.sets, 0, {pool}), 0, {maximum})"},
                    say=Say(wording.ADJUSTED, name=NameOf("me"), pool=title, old=str(pool), new=f"new.{pool}"),
                ),
                *wounds,
            ]
        return Action(key=terms.ADJUST, timing=Timing.ANY, when_out=True, rules=[*rules, *self.plan.combat.adjusted])

    def number_of(self, action: Action) -> int:
        return self.actions.index(action) + 1

    def _code(self, key: str, skill: bool) -> int:
        in_turn, answer = (
            self.adjust if key == terms.ADJUST else self.plan.combat.action(key, skill, each) for each in (False, True)
        )
        return self.number_of(in_turn) * APART + self.number_of(answer)

    @cached_property
    def words(self) -> str:
        """The directory of what may be typed as an action."""
        parts = [directory([(name, self._code(verb, False)) for name in verb.spellings]) for verb in self.verbs]
        codes_of = {move: self.number_of(action) * (APART + 1) for move, action in self.moves.items()}
        parts += [directory([(move.name, move.number * APART**2 + code)]) for move, code in codes_of.items()]
        if skills := self.skills:
            grid, key = skills.grid, skills.table.key(terms.NAME)
            codes = ",".join(str(self._code(effect, True)) for effect in skills.effects)
            code = f"{grid.index}*{APART**2}+CHOOSE(MAX(1,{skills.table.numbers[terms.EFFECT]}),{codes})"
            each = grid.cell(when(f'{key}=""', EMPTY, entry(key, code)))
            parts += [grid.at(each, row) for row in range(1, grid.rows + 1)]
        return self.once.all_joined([self.once.cell(part) for part in parts])

    def context(self, grid: FormulaGrid) -> RowContext:
        return RowContext(grid, self.roster, self.book.settings).with_steps(self.plan.given)

    def fighter(self, context: RowContext, place: str, packed_state: str) -> FighterCells:
        return FighterCells(context, place, unpacked(context.grid, packed_state, self.layout.fighter))

    def everyone(self, context: RowContext, state: str, before: int) -> list[FighterCells]:
        """Every fighter, read from a text in which their states start after `before` characters."""
        layout, places = self.layout, map(str, self.roster.each_place)
        packed_states = {
            n: context.grid.cell(f"MID({state},{layout.start_of(n, before)},{layout.packed_state})") for n in places
        }
        return [self.fighter(context, place, packed_state) for place, packed_state in packed_states.items()]

    @cached_property
    def start(self) -> str:
        """The state before the first row."""
        roster, combat, places, once = self.roster, self.plan.combat, self.roster.places, self.once
        quiet = dict.fromkeys(["unanswered", *combat.variables], "0") | {"turn": "1"}
        listed = FighterCells(replace(self.context(places), numbers=quiet), places.index, {})
        values = {}
        for key, start in combat.state.items():
            member = listed.member(key.partition(".")[0] if "." in key else "")
            values[key] = places.cell(when(member.present, member.scope.number(start)))
        fighter = replace(listed, values=values).after(combat.opening, [])
        bits = places.column(when(all_of(roster.bit, fighter.scope.test(combat.fighting)), roster.bit))
        packed_state = places.cell(packed(fighter.values))
        packed_states = once.cell(joined(places.at(packed_state, place) for place in roster.each_place))
        turn_state = TurnState(once, roster, dict.fromkeys(self.layout.battle, "0"))
        context = replace(self.context(once), numbers=quiet)
        numbers = turn_state.opening(once.cell(f"SUM({bits})"), lambda: self.everyone(context, packed_states, 0))
        if combat.turns.order == Order.INITIATIVE:
            numbers |= initiative.opening(turn_state, numbers[FIGHTING], self.everyone(context, packed_states, 0))
        return once.cell(joined([packed(numbers), packed_states, packed_states if self.layout.settles else EMPTY]))
