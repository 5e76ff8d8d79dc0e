"""The dice cell of a row: the faces typed in it, and the rolls that an action makes of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan.battle.combat import SKILL_AMOUNT, Die, Roll
from jeongsan.calculator.battle.cells import FormulaGrid
from jeongsan.calculator.battle.expressions import EMPTY, all_of, any_of, joined, listed, literal, total, when
from jeongsan.calculator.battle.fighter import FighterCells
from jeongsan.calculator.battle.skills import TYPED_DICE, SkillsTab
from jeongsan.calculator.typed_dice import TypedDice
from jeongsan.engine.play.dice import notation
from jeongsan.formula import Formula


class RowDice(TypedDice):
    def __init__(self, grid: FormulaGrid, text: str) -> None:
        super().__init__(text, grid.cell)
        self.grid, self._padded = grid, grid.cell(self._padded)

    def face(self, skipped: str) -> str:
        """The cell of the face that comes after `skipped` others, which is 0 if there is none."""
        return self.grid.cell(f"IFERROR({super().face(skipped)},0)")


class _RollCells(NamedTuple):
    """The formulas of one die or roll."""

    dice: str  # how many
    value: str
    steps: str  # the left side of its working
    impossible: str  # whether a typed face is one that its die lacks
    notation: str
    faces: str  # as text, with a comma before each


class ActionDice:
    """The typed faces, shared out among those of an action's dice that are rolled now."""

    def __init__(
        self, typed: RowDice, actor: FighterCells, dice: Sequence[Die | Roll], skills: SkillsTab | None, skill: str
    ) -> None:
        self._typed, self._skills, self._skill = typed, skills, skill
        cell, language = typed.grid.cell, actor.context.roster.book.language
        skipped, impossible, labels, faces = "0", [], [], []
        for each in dice:
            rolls, rolled = actor.scope.test(each.when), self._roll(each, actor, skipped)
            numbers = {
                each.name: cell(when(rolls, rolled.value)),
                f"{each.name}()": cell(when(rolls, rolled.steps, '"0"')),
            }
            actor = replace(actor, context=replace(actor.context, numbers={**actor.context.numbers, **numbers}))
            skipped = cell(total([skipped, when(rolls, rolled.dice)]))
            impossible.append(all_of(rolls, rolled.impossible))
            labels.append((all_of(rolls, rolled.dice), f"{literal(each.label.say(language) + ' ')}&{rolled.notation}"))
            faces.append(when(rolls, rolled.faces, EMPTY))
        self.actor = actor  # their formulas can now read each die by its name
        self.needed, self.impossible = skipped, cell(any_of(*impossible))
        self.labels, self.faces = cell(listed(labels)), cell(f"MID({joined(faces)},2,999)")

    def _roll(self, roll: Die | Roll, actor: FighterCells, skipped: str) -> _RollCells:
        def face(number: int) -> str:
            return self._typed.face(self._typed.grid.cell(total([skipped, str(number)])))

        if isinstance(roll, Die):
            die, sides = face(0), actor.scope.number(roll.sides)
            return _RollCells("1", die, f'{die}&""', self._typed.is_wrong(die, sides), f'"d"&{sides}', f'","&{die}')
        if roll.formula == SKILL_AMOUNT:
            return self._amount(actor, face)
        return self._of_formula(
            actor.context.rules[roll.formula] if isinstance(roll.formula, str) else roll.formula, actor, face
        )

    def _amount(self, actor: FighterCells, face: Callable[[int], str]) -> _RollCells:
        """The roll of a skill's amount: dice typed on the skills tab, or one of the campaign's own formulas."""
        skills, cell = self._skills, self._typed.grid.cell
        assert skills
        count, sides, fixed, which = (
            cell(skills.at(each, self._skill)) for each in (skills.count, skills.sides, skills.fixed, skills.formula)
        )
        rolled = [(f"{count}>{n}", face(n)) for n in range(TYPED_DICE)]
        chosen = _RollCells(
            count,
            total([*(when(*each) for each in rolled), fixed]),
            when(
                count,
                f'{listed(rolled, "+")}&IF({fixed}>0," + "&{fixed},IF({fixed}<0," - "&-{fixed},""))',
                f'{fixed}&""',
            ),
            any_of(*(all_of(rolls, self._typed.is_wrong(die, sides)) for rolls, die in rolled)),
            f'{count}&"d"&{sides}',
            joined(when(rolls, f'","&{die}', EMPTY) for rolls, die in rolled),
        )
        for number, formula in enumerate(skills.formulas, 1):
            own = self._of_formula(formula, actor, face)
            chosen = _RollCells(*(cell(when(f"{which}={number}", *each)) for each in zip(own, chosen, strict=True)))
        return chosen

    def _of_formula(self, formula: Formula, actor: FighterCells, face: Callable[[int], str]) -> _RollCells:
        faces = [face(number) for number in range(len(formula.sides))]
        return _RollCells(
            str(len(faces)),
            actor.scope.number(formula, faces),
            actor.scope.steps(formula, faces),
            any_of(*map(self._typed.is_wrong, faces, formula.sides)),
            literal(notation(formula.sides)),
            joined(f'","&{each}' for each in faces),
        )
