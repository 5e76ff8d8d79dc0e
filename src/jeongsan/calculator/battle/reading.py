"""The first half of a row: what its four cells mean, with the blanks filled in, and what can be wrong with them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from jeongsan.battle.combat import Action, Aim, Faces, NameOf, Stage, Timing
from jeongsan.calculator.battle import initiative, wording
from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.dice import ActionDice, RowDice
from jeongsan.calculator.battle.expressions import (
    EMPTY,
    all_of,
    any_of,
    common,
    directory,
    first_of,
    key_of,
    listed,
    literal,
    look_up,
    negated,
    place_of,
    sentence,
    times_in,
    when,
    without,
)
from jeongsan.calculator.battle.fighter import FighterCells, set_of
from jeongsan.calculator.battle.roster import ROLES_APART
from jeongsan.calculator.battle.setup import APART, TabSetup
from jeongsan.calculator.battle.state import (
    ANSWERING,
    ATTACKER,
    FIGHTING,
    LEAD,
    RETURNING,
    SKILL,
    STRUCK,
    TURN,
    unpacked,
)
from jeongsan.calculator.battle.turns import TurnState
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order
from jeongsan.wording import Text

_AT_FAULT = {Stage.ACTION: wording.ACTION, Stage.TARGET: wording.TARGET, Stage.DICE: wording.DICE}
FAULT = Text("⚠ {cell}: {what}", "⚠ {cell}: {what}")


class Inputs(NamedTuple):
    """The formulas of a row's four typed texts."""

    who: str = EMPTY
    action: str = EMPTY
    target: str = EMPTY
    dice: str = EMPTY


class RowProblem(NamedTuple):
    """A reason why a row doesn't count: a few words for its own cell, and a sentence for the pinned rows.

    One with no `sentence` is no mistake: the row is only half typed.
    """

    test: str
    brief: Text
    sentence: str = EMPTY


class RowReading:
    """The formulas that read one row, given the `state` before it. `problems` lists what can be wrong, in order."""

    def __init__(self, setup: TabSetup, grid: FormulaGrid, state: str, typed: Inputs) -> None:
        self.setup, self.grid, self.state, self.typed = setup, grid, state, typed
        self.problems: list[RowProblem] = []
        self.numbers = unpacked(grid, state, setup.layout.battle)
        self.turn_state = TurnState(grid, setup.roster, self.numbers)
        self.dice = RowDice(grid, typed.dice)
        self._modifier = self._split_modifier() if setup.plan.modifiers else "0"
        self._read_actor()
        self._read_action()
        self._read_skill()
        if self.turn_state.turns.order == Order.INITIATIVE:
            self._read_order_change()
        self._guard(Stage.ACTION)
        self._check_uses()
        self._read_target()
        self._guard(Stage.TARGET)
        self._read_dice()
        self._guard(Stage.DICE)

    # Choosing by action.

    def is_one_of(self, actions: Iterable[Action]) -> str:
        return self.grid.cell(any_of(*(f"{self.action}={self.setup.number_of(each)}" for each in actions)))

    def by_action(self, formula_of: Callable[[Action], str], among: Iterable[Action] = ()) -> str:
        """A formula that picks by the row's action. Equal formulas share a branch, and the commonest needs no test."""
        groups: dict[str, list[Action]] = {}
        for action in among or self.setup.actions:
            groups.setdefault(self.grid.cell(formula_of(action)), []).append(action)
        chosen, *others = sorted(groups, key=lambda formula: -len(groups[formula]))
        for formula in others:
            chosen = self.grid.cell(when(self.is_one_of(groups[formula]), formula, chosen))
        return chosen

    def _refuse(self, test: str, cell: Text, brief: Text, text: Text, **fields: str) -> None:
        said = sentence(text, self.setup.language, {name: self.grid.cell(each) for name, each in fields.items()})
        self.problems.append(RowProblem(test, FAULT(cell=cell, what=brief), said))

    def _guard(self, stage: Stage) -> None:
        actions = self.setup.actions
        for guard in dict.fromkeys(guard for action in actions for guard in action.guards if guard.at == stage):
            tests: dict[str, list[Action]] = {}
            for action in actions:
                if guard in action.guards:
                    tests.setdefault(self.actors[action].scope.test(guard.wrong), []).append(action)
            for test, guarded in tests.items():
                said = self.actors[guarded[0]].says(guard.reason.text, guard.fields)
                brief = FAULT(cell=_AT_FAULT[stage], what=wording.NOT_NOW)
                self.problems.append(RowProblem(when(self.is_one_of(guarded), test), brief, said))

    # Who, and what.

    def record_of(self, place: str) -> str:
        """The part of the state that holds one fighter's numbers."""
        layout = self.setup.layout
        return self.grid.cell(f"MID({self.state},{layout.start_of(place, layout.head)},{layout.packed_state})")

    def names(self, fighters: str) -> str:
        """The names of a set of fighters, with commas between."""
        roster, fighters = self.setup.roster, self.grid.cell(fighters)
        each = ((common(fighters, str(2 ** (n - 1))), roster.at(roster.name(), str(n))) for n in roster.each_place)
        return self.grid.cell(listed(each))

    def _found(self, text: str) -> str:
        return self.grid.cell(look_up(self.setup.roster.names, key_of(text)))

    def _split_modifier(self) -> str:
        """Takes the `+2` of `attack +2` off the action, unless that is a skill's whole name."""
        cell, text = self.grid.cell, self.grid.cell(key_of(self.typed.action))
        sign = cell(f'MIN(FIND("+",{text}&"+"),FIND("-",{text}&"-"))')
        digits = cell(f"MID({text},{sign}+1,99)")
        size = cell(f"IFERROR(ABS(INT(VALUE({digits}))),0)")
        has_one = cell(f'AND({size}&""={digits},{look_up(self.setup.words, text)}<0)')
        self.typed = self.typed._replace(action=cell(when(has_one, f"LEFT({text},{sign}-1)", text)))
        return cell(when(has_one, f'IF(MID({text},{sign},1)="-",-1,1)*{size}'))

    def _read_actor(self) -> None:
        """Finds the actor, who is whoever is due if the cell is blank. In an `adjust`, it is the one being changed."""
        setup, cell, typed, turn_state = self.setup, self.grid.cell, self.typed, self.turn_state
        self.word = cell(look_up(setup.words, key_of(typed.action)))
        self.adjusts = cell(f"{self.word}={setup.number_of(setup.adjust) * (APART + 1)}")
        by_target = cell(f'AND({self.adjusts},{typed.target}<>"")')
        name = cell(when(by_target, typed.target, typed.who))
        found = cell(when(f'{name}=""', place_of(first_of(turn_state.due)), self._found(name)))
        for test, column in ((by_target, wording.TARGET), ("1", wording.WHO)):
            self._refuse(all_of(f"{found}<0", test), column, wording.UNKNOWN, wording.NO_SUCH_FIGHTER, name=name)
        self.problems.append(RowProblem(f'AND({self.adjusts},{name}="")', wording.AWAITS_TARGET))
        place = cell(f"MOD(ABS({found}),{ROLES_APART})")
        numbers = {name: self.numbers[name] for name in setup.plan.combat.variables} | {
            "turn": self.numbers[TURN],
            "unanswered": self.grid.flag(self.numbers[ANSWERING]),
            "side_leads": self.grid.flag(common(self.numbers.get(LEAD, "0"), turn_state.due)),
            "opening": cell(f"IF({self.numbers.get(LEAD, 1)}=0,1,0)"),
        }
        context = replace(setup.context(self.grid), numbers=numbers, fighting=self.numbers[FIGHTING])
        self.context = replace(context, find=self._find, words=self._words)
        self.actor = replace(
            setup.fighter(self.context, place, self.record_of(place)), named=cell(f"INT(ABS({found})/{ROLES_APART})")
        )

    def _read_action(self) -> None:
        setup, cell, turn_state, word, name = self.setup, self.grid.cell, self.turn_state, self.word, self.actor.name
        plain = {Timing.TURN: "0", Timing.ANSWER: "0"}
        for action in reversed(setup.actions):
            test = self.actor.scope.test(action.plain)
            timing = Timing.TURN if action.timing == Timing.ANY else action.timing
            plain[timing] = cell(when(test, str(setup.number_of(action)), plain[timing]))
        chosen = when(turn_state.answers_due, f"MOD({word},{APART})", f"MOD(INT({word}/{APART}),{APART})")
        blank = when(turn_state.answers_due, plain[Timing.ANSWER], plain[Timing.TURN])
        self.action = cell(when(f'{self.typed.action}=""', blank, chosen))
        self.skill_named = cell(f"MAX(0,INT({word}/{APART**2}))")
        self.skill = cell(when(self.skill_named, self.skill_named, f"MAX(1,{self.numbers.get(SKILL, 1)})"))
        unknown = f'AND({word}<0,{self.typed.action}<>"")'
        self._refuse(unknown, wording.ACTION, wording.UNKNOWN, wording.NO_SUCH_ACTION)
        timed = {timing: self.is_one_of(each for each in setup.actions if each.timing == timing) for timing in Timing}
        self.answers, in_order = timed[Timing.ANSWER], negated(timed[Timing.ANY])
        self._refuse(all_of(turn_state.over, negated(self.adjusts)), wording.ACTION, wording.OVER, wording.IS_OVER)
        not_due = all_of(in_order, f"{common(turn_state.due, self.actor.bit)}=0")
        self._refuse(not_due, wording.WHO, wording.NOT_DUE, wording.IS_NOT_DUE, name=name)
        if "0" in (plain[Timing.TURN], plain[Timing.ANSWER]) or any(
            each.plain not in ("0", "1") for each in setup.actions
        ):
            self.problems.append(RowProblem(f"{self.action}=0", wording.AWAITS_ACTION))
        early = all_of(turn_state.answers_due, timed[Timing.TURN])
        self._refuse(early, wording.ACTION, wording.NOT_NOW, wording.MUST_ANSWER, name=name)
        unasked = all_of(negated(turn_state.answers_due), self.answers)
        self._refuse(unasked, wording.ACTION, wording.NOT_NOW, wording.NOT_ATTACKED, name=name)

    def _read_skill(self) -> None:
        """Finds the member who uses the skill: the one named, or else its first owner, preferring one standing."""
        setup, cell, actor, roster = self.setup, self.grid.cell, self.actor, self.setup.roster
        self.uses_skill = self.is_one_of(action for action in setup.actions if action.skill)
        if (skills := setup.skills) and not setup.plan.items:
            owners = cell(skills.at(skills.owners, self.skill))
            ranks = []
            for number, member in enumerate(actor.members(), 1):
                keys = dict.fromkeys(map(actor.fixed, (roster.group_key, roster.key(member.role))))
                owns = any_of(f'{owners}=",,"', *(f'ISNUMBER(FIND(","&{key}&",",{owners}))' for key in keys))
                rank = f"({member.scope['stands']}*1E4+9999-{member.present})*10+{number}" if member.role else "1"
                ranks.append(when(all_of(member.present, member.scope["named"], owns), rank))
            self.actor = actor = replace(actor, user=cell(f"MOD(MAX({','.join(ranks)}),10)"))
            not_owned = all_of(self.uses_skill, f"{actor.user}=0")
            self._refuse(
                not_owned, wording.ACTION, wording.NOT_NOW, wording.NOT_OWNED, name=actor.name, skill=self.skill_name
            )
        self.actors: dict[Action, FighterCells] = {}
        for action in setup.actions:
            context = self.context.with_steps(action.steps) if action.steps else self.context
            context = replace(context, others={"actor": actor})
            self.actors[action] = replace(actor, context=context)

    def _read_order_change(self) -> None:
        actions = self.setup.actions
        self.order_change = initiative.OrderChange(
            actor=self.actor.bit,
            spends=self.by_action(lambda action: self.actors[action].scope.number(action.spends)),
            attacks=self.is_one_of(each for each in actions if each.asks != "0"),
            follows_up=self.is_one_of(each for each in actions if each.aim == Aim.STRUCK),
            needs_to_stand=negated(self.is_one_of(each for each in actions if each.when_out or each.aim == Aim.STRUCK)),
        )
        for test, cell, text in initiative.mistakes(self.numbers, self.order_change):
            brief = wording.NOT_DUE if text is wording.IS_NOT_DUE else wording.NOT_NOW
            self._refuse(test, cell, brief, text, name=self.actor.name)

    def _check_uses(self) -> None:
        """Refuses a skill that is used up, by counting the marks that its uses left at the end of the state."""
        self.mark = EMPTY  # added to the state for a use of a skill
        if skills := self.setup.skills:
            cell, state, actor = self.grid.cell, self.state, self.actor
            mark = cell(f'"<"&(1E7+{self.skill}*1000+{actor.place}*10+{actor.user})&">"')
            if self.setup.plan.items:
                holder = cell(f'","&{actor.fixed(self.setup.roster.key())}&","')
                most, text = times_in(cell(skills.at(skills.owners, self.skill)), holder), wording.NONE_LEFT
            else:
                most, text = skills.at(skills.uses, self.skill), wording.USED_UP
            spent = when(self.uses_skill, f"{times_in(state, mark)}>={most}")
            self._refuse(spent, wording.ACTION, wording.NOT_NOW, text, name=actor.name, skill=self.skill_name)
            self.mark = cell(when(self.uses_skill, mark, EMPTY))

    @property
    def skill_name(self) -> str:
        skills = self.setup.skills
        return self.grid.cell(skills.at(skills.table.text[terms.NAME], self.skill)) if skills else EMPTY

    # The target.

    def _candidates(self, action: Action) -> str:
        """The set of fighters whom an action can target."""
        setup, fighting = self.setup, self.numbers[FIGHTING]
        allies = self.actor.fixed(setup.roster.allies)
        aimed = {Aim.NOBODY: "0", Aim.ENEMY: without(fighting, allies), Aim.ANYONE: setup.roster.everyone}
        aimed |= {Aim.FALLEN: without(allies, fighting), Aim.STRUCK: self.numbers.get(STRUCK, "0")}
        aimed[Aim.SELF] = self.actor.bit
        fighters = aimed.get(action.aim, common(fighting, allies))
        if action.only == "1":
            return fighters
        everyone = setup.everyone(self.actors[action].context, self.state, setup.layout.head)
        return common(fighters, set_of(everyone, lambda each: each.scope.test(action.only)))

    def _read_target(self) -> None:
        cell, text, setup = self.grid.cell, self.typed.target, self.setup
        aims = self.is_one_of(action for action in setup.actions if action.aim not in (Aim.NOBODY, Aim.STRUCK))
        candidates = self.by_action(self._candidates)
        area = self.by_action(lambda action: self.actors[action].scope.test(action.area))
        self_aimed = self.is_one_of(action for action in setup.actions if action.aim == Aim.SELF_OR_ALLY)
        found = self._found(text)
        bit = f"IF({found}<0,0,2^(MOD({found},{ROLES_APART})-1))"
        named = common(candidates, bit)
        chosen = when(f'{text}=""', when(self_aimed, self.actor.bit, candidates), named)
        reached = when(any_of(f'{text}=""', named), candidates) if setup.moves else candidates
        self.targets = targets = cell(when(area, reached, chosen))
        self._refuse(all_of(aims, f"{candidates}=0"), wording.TARGET, wording.NOT_NOW, wording.NOBODY_TO_TARGET)
        self._refuse(
            all_of(aims, f"{targets}=0"),
            wording.TARGET,
            wording.NO_TARGET,
            wording.BAD_TARGET,
            names=self.names(candidates),
        )
        others = without(self.actor.fixed(setup.roster.allies), self.actor.bit)
        self._names_ally = self.grid.flag(all_of(f'{text}<>""', common(others, bit)))
        first = cell(first_of(targets))
        self.problems.append(RowProblem(all_of(negated(area), f"{targets}>{first}"), wording.AWAITS_TARGET))
        place = cell(place_of(first))
        target = setup.fighter(self.context, place, self.record_of(place))
        for action, actor in self.actors.items():
            both = {"actor": self.actor, "target": target}
            self.actors[action] = replace(actor, context=replace(actor.context, others=both))

    def refuse_unreached(self, test: str) -> None:
        """Refuses an action that has more targets than the tab can change in one row."""
        text = wording.TOO_MANY_TARGETS(most=self.setup.plan.reach)
        self._refuse(test, wording.TARGET, wording.NOT_NOW, text)

    # The dice, or the change of an `adjust`.

    def _read_dice(self) -> None:
        setup, dice = self.setup, self.dice
        rolls = {each: self._rolls(each) for each in setup.actions}
        for action, each in rolls.items():
            words = partial(self._words, faces=each.faces)
            numbers = {**each.actor.context.numbers, "dice_rolled": each.needed}
            self.actors[action] = replace(each.actor, context=replace(each.actor.context, words=words, numbers=numbers))
        needed = self.by_action(lambda action: rolls[action].needed)
        self.dice_needed = self.by_action(lambda action: rolls[action].labels)
        self.problems.append(RowProblem(all_of(self.adjusts, f'{self.typed.dice}=""'), wording.AWAITS_CHANGE))
        self._refuse(when(self.adjusts, self._read_change()), wording.DICE, wording.UNREADABLE, wording.NOT_A_CHANGE)
        self._refuse(when(self.adjusts, "0", dice.unreadable), wording.DICE, wording.UNREADABLE, wording.NOT_DICE)
        self.problems.append(RowProblem(f"{dice.count}<{needed}", wording.AWAITS_DICE))
        spare = when(self.adjusts, "0", f"{dice.count}>{needed}")
        self._refuse(spare, wording.DICE, wording.TOO_MANY_DICE, wording.SPARE_DICE, count=needed)
        impossible = self.by_action(lambda action: rolls[action].impossible)
        self._refuse(impossible, wording.DICE, wording.IMPOSSIBLE, wording.IMPOSSIBLE_FACE, dice=self.dice_needed)

    def _rolls(self, action: Action) -> ActionDice:
        return ActionDice(self.dice, self.actors[action], action.dice, self.setup.skills, self.skill)

    def _read_change(self) -> str:
        """Reads an `adjust`, like `wp = 30`, or `-10` for HP. Returns the test of whether it is unreadable."""
        cell, pools = self.grid.cell, self.setup.pools
        text = cell(f'SUBSTITUTE({key_of(self.typed.dice)},"−","-")')
        sign = cell("MIN(" + ",".join(f'FIND("{each}",{text}&"{each}")' for each in "+-=") + ")")
        names = [(name, number) for number, pool in enumerate(pools, 1) for name in pool.current.spellings]
        pool = cell(look_up(self.setup.once.cell(directory([("", 1), *names])), f"LEFT({text},{sign}-1)"))
        operator, digits = cell(f"MID({text},{sign},1)"), cell(f"MID({text},{sign}+1,99)")
        size = cell(f"IFERROR(ABS(INT(VALUE({digits}))),0)")
        self._change = {f"adjusting.{each.current}": self.grid.flag(f"{pool}={n}") for n, each in enumerate(pools, 1)}
        self._change |= {
            "adjusting.sets": self.grid.flag(f'{operator}="="'),
            "adjusting.by": f'IF({operator}="-",-1,1)*{size}',
        }
        if self.setup.plan.combat.lowered:
            hp, by = self.actor.scope[terms.HP], cell(self._change["adjusting.by"])
            loss = f'MAX(0,IF({operator}="=",{hp},0)-{by})'
            self._change["adjusting.loss"] = when(all_of(self._change["adjusting.hp"], hp), loss)
        return f'OR({pool}<0,{size}&""<>{digits})'

    # The row's own names.

    def _find(self, name: str) -> str | None:
        skills, (head, _, rest) = self.setup.skills, name.partition(".")
        if head == "skill" and rest and skills and name not in self.setup.plan.given:
            return skills.table.value(rest, lambda held: self.grid.cell(skills.at(held, self.skill)))
        if name == "names_ally":
            return self._names_ally
        if head == "typed":
            number = self.grid.cell(f"IFERROR(INT(VALUE({self.typed.target})),0)")
            tests = {"has_target": f'{self.typed.target}<>""', "has_number": f'{number}&""={self.typed.target}'}
            if rest in tests:
                return self.grid.flag(tests[rest])
            return {"modifier": self._modifier, "number": number}[rest]
        if name == "uses_skill" and SKILL in self.numbers:
            return self.grid.flag(any_of(self.skill_named, self.numbers[SKILL]))
        if name == "under_way":
            return self.grid.flag(self.numbers[ATTACKER])
        if name == "may_return":
            return self.grid.flag(common(self.numbers[RETURNING], self.actor.bit))
        return self._change[name] if head == "adjusting" else None

    def _words(self, filling: NameOf | Faces, faces: str = EMPTY) -> str:
        if isinstance(filling, Faces):
            return f'SUBSTITUTE({faces},",",{literal(filling.between)})'
        return {"skill": lambda: self.skill_name, "targets": lambda: self.names(self.targets)}[filling.whom]()
