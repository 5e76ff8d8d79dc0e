"""Reads a row whose action may be one of the campaign's own `moves`, each with dice of its own."""

from dataclasses import replace

from jeongsan.battle.combat import Action, Aim, Move
from jeongsan.calculator.battle.dice import ActionDice
from jeongsan.calculator.battle.expressions import EMPTY, all_of, any_of, common, literal, size_of, when
from jeongsan.calculator.battle.reading import RowReading
from jeongsan.calculator.battle.state import ASKER, TURN_OF
from jeongsan.engine.play.dice import notation
from jeongsan.engine.schema.orders import Order

_NAME_LENGTH = 40
_MOST_DICE = 60  # a cell with more is unreadable


class MoveRowReading(RowReading):
    def _read_actor(self) -> None:
        super()._read_actor()
        turn = {"has_turn": "1"} if self.turn_state.turns.order == Order.TOGETHER else {TURN_OF: self.numbers[TURN_OF]}
        self.context = replace(self.context, numbers={**self.context.numbers, **turn})
        self.actor = replace(self.actor, context=self.context)

    def _read_action(self) -> None:
        super()._read_action()
        plain = self.by_action(lambda action: self.actor.scope.number(action.plain) if action.moves else "0")
        self.skill = self.grid.cell(when(self.skill_named, self.skill_named, plain))

    @property
    def skill_name(self) -> str:
        """The move's name. It is found by a mark before it, and not by position, since Excel counts an emoji twice."""
        names = {0: ""} | {move.number: move.name[:_NAME_LENGTH] for move in self.setup.moves}
        marked = "".join(f"⟨{1000 + number}{name}" for number, name in names.items())
        text = self.setup.once.cell(literal(f"{marked}⟨"))
        start = self.grid.cell(f'FIND("⟨"&(1000+{self.skill}),{text})+5')
        return self.grid.cell(f'MID({text},{start},FIND("⟨",{text},{start})-{start})')

    def _candidates(self, action: Action) -> str:
        return self.numbers[ASKER] if action.aim == Aim.ATTACKER else super()._candidates(action)

    def _read_dice(self) -> None:
        """First replaces the target with whoever stands in for them. The guards have seen the target as named."""
        cell, named, self._stands_in = self.grid.cell, self.targets, "0"
        aimed = self.actors[self.setup.adjust].context.others["target"]
        covered = [action for action in self.setup.actions if action.stand_in != "0"]
        if covered:
            given = self.by_action(lambda action: self.actors[action].scope.number(action.stand_in), covered)
            place = cell(f"MAX(1,{given})")
            stand_in = self.setup.fighter(self.context, place, self.record_of(place))
            both = replace(self.actor, context=replace(self.context, others={"target": aimed, "stand_in": stand_in}))
            holds = self.by_action(lambda action: both.scope.test(action.stands_in), covered)
            self._stands_in = self.grid.flag(all_of(self.is_one_of(covered), given, holds))
            self.targets = cell(when(self._stands_in, stand_in.bit, named))
            place = cell(when(self._stands_in, place, aimed.place))
            others = {"target": self.setup.fighter(self.context, place, self.record_of(place)), "aimed": aimed}
            for action in covered:
                context = self.actors[action].context
                self.actors[action] = replace(
                    self.actors[action], context=replace(context, others={**context.others, **others})
                )
        super()._read_dice()

    def _rolls(self, action: Action) -> ActionDice:
        rolls = super()._rolls(action)
        if not action.moves:
            return rolls
        alike: dict[tuple[tuple[int, ...], ...], list[Move]] = {}
        for move in action.moves:
            alike.setdefault((move.sides, move.again), []).append(move)
        chosen: tuple[str, ...] = ()
        for moves in sorted(alike.values(), key=len, reverse=True):
            test, own = any_of(*(f"{self.skill}={move.number}" for move in moves)), self._dice_of(moves[0])
            pairs = zip(own, chosen or own, strict=True)
            chosen = tuple(self.grid.cell(when(self.grid.cell(test), *each)) for each in pairs)
        rolls.needed, rolls.impossible, rolls.labels = chosen
        rolls.faces = self.grid.cell(f'SUBSTITUTE({self.dice.first(rolls.needed)}," ",",")')
        return rolls

    def _dice_of(self, move: Move) -> tuple[str, str, str]:
        """How many dice a move needs, whether a typed face is impossible, and the dice's notation."""
        cell, own = self.grid.cell, len(move.sides)
        wrong = [self.dice.is_wrong(self.dice.face(str(place)), sides) for place, sides in enumerate(move.sides)]
        needed, label = str(own), literal(notation(move.sides)) if own else EMPTY
        if move.again:
            further = cell(f"MAX(0,{size_of(self.targets, self.setup.plan.fighters)}-1)")
            needed = cell(f"{own}+{further}*{len(move.again)}")
            label += "&" + when(further, f'" + "&{further}&{literal(f"×({notation(move.again)})")}', EMPTY)
            for place, sides in enumerate((move.again * self.setup.plan.reach)[:_MOST_DICE], own):
                wrong.append(cell(when(f"{needed}>{place}", self.dice.is_wrong(self.dice.face(str(place)), sides))))
        return needed, any_of(*wrong), label

    def _find(self, name: str) -> str | None:
        head, _, cell = name.partition(".")
        if head == "face":
            return self.dice.face(cell)
        if head == "targets_before":
            return size_of(self.grid.cell(common(self.targets, f"{cell}-1")), self.setup.plan.fighters)
        if name == "move":
            return self.skill
        return self._stands_in if name == "stands_in" else super()._find(name)
