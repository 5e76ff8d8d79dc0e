"""The formulas of the organiser's actions and reactions, here called moves, and the lines that show their working."""

from collections.abc import Callable, Iterator, Sequence

from jeongsan.battle.combat import Faces, Filling, Move, NameOf, Rule, Say, Steps, Working
from jeongsan.formula.built_in import parsed
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.for_calculator import lines
from jeongsan.systems.custom.for_calculator.fighters import FighterFormulas
from jeongsan.systems.custom.rulebook import OwnAction
from jeongsan.wording import Term, Text

NameResolver = Callable[[str], str]  # gives our name for one of the organiser's

_BLANK = {words.IS_SUCCESS: "1", words.IS_INFLICTED: "1"}


class MoveGroup:
    """Several moves of one kind. `moves[name]` is that formula's result in whichever of them the row uses."""

    def __init__(self, fighters: FighterFormulas, moves: Sequence[OwnAction], meaning: NameResolver) -> None:
        """`meaning` gives the names that aren't a move's own formulas."""
        self.fighters, self.steps, self.moves, self._meaning = fighters, fighters.steps, moves, meaning
        self._formulas = {move: self._work_out(move) for move in moves}

    def _work_out(self, move: OwnAction) -> dict[str, str]:
        """The step for each of a move's formulas, with its dice taken from the row's faces."""
        procedure, done = move.procedure, dict[str, str]()

        def meaning(name: str) -> str:
            return f"me.{self.steps.within(done[name])}" if name in done else self._meaning(name)

        for name in procedure.order:
            formula, first = procedure.formulas[name], procedure.places[name].start
            skipped = str(first)
            if move.area and formula.sides and first in procedure.each_target:
                again = len(procedure.sides) + procedure.each_target.index(first)
                skipped = f"if(targets_before, {again} + (targets_before - 1) * {len(procedure.each_target)}, {first})"
            faces = [f"face.{self.steps.named(parsed(f'{skipped} + {n}'))}" for n in range(len(formula.sides))]
            done[name] = self.steps.named(formula.renamed(meaning), faces)
        return done

    def pick(self, value_of: Callable[[OwnAction], str], which: str = "move") -> str:
        return self.steps.pick(which, {self.fighters.moves[move]: value_of(move) for move in self.moves})

    def __getitem__(self, name: str) -> str:
        picked = self.pick(lambda move: self._formulas[move].get(name, _BLANK.get(Term(name), "0")))
        is_test = name in wording.TESTS
        return picked if is_test or picked.isdecimal() else self.steps.within(picked)

    def size(self, name: str) -> str:
        """An amount, which is never negative."""
        return self.steps.of(f"max(0, {self[name]})")

    def declared(self) -> list[Move]:
        listed = []
        for move in self.moves:
            sides = move.procedure.sides
            again = move.procedure.each_target if move.area else []
            listed.append(Move(self.fighters.moves[move], move.name, sides, tuple(sides[place] for place in again)))
        return listed

    def heading(self) -> Iterator[Rule]:
        """The rules that say who uses what, with every die."""
        fields: dict[str, Filling] = {"name": NameOf("me"), "action": NameOf("skill"), "dice": Faces()}
        aims = not (self.moves[0].answers or self.moves[0].on_self or self.moves[0].area)
        if aims:
            fields["target"] = NameOf("target")
        yield Rule(when="not dice_rolled", say=Say(lines.USED[aims, False], **fields))
        yield Rule(when="dice_rolled", say=Say(lines.USED[aims, True], **fields))

    def workings(self) -> Iterator[Rule]:
        """The rules that show each formula's working, except a missed critical and results unused after a failure."""
        for name in dict.fromkeys(name for move in self.moves for name in move.procedure.formulas):
            used = self.pick({move: str(int(name in own)) for move, own in self._formulas.items()}.__getitem__)
            if name in words.RESULTS.values() and name != words.IS_SUCCESS:
                used = f"{used} and {self[words.IS_SUCCESS]}"
            step = self.pick({move: own.get(name, "0") for move, own in self._formulas.items()}.__getitem__)
            if name not in wording.TESTS:
                yield Rule(when=used, say=Say(lines.WORKED_OUT(name=wording.label(name)), working=Working(step)))
                continue
            holds, fails = (Text(f"{each.en}.", f"{each.ko}.") for each in wording.TESTS[name])
            yield Rule(when=f"{used} and {step}", say=Say(holds, steps=Steps(step)))
            if name != words.IS_CRITICAL:
                yield Rule(when=f"{used} and not {step}", say=Say(fails, steps=Steps(step)))
