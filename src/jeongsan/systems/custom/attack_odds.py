"""The distribution of an attack's damage, found by running `landing` on unrolled formulas in place of numbers."""

from collections.abc import Mapping

from jeongsan.battle.counting import Inexact, distribution_of
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.schema import terms
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.distribution import Distribution, NameMeaning
from jeongsan.formula.tree import Constant, FunctionCall, Name, Node, renamed
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.landing import shown_to_answer, shown_to_damage, shown_to_steps
from jeongsan.systems.custom.procedure import WIDEST, NamedNumbers, Procedure, with_target
from jeongsan.systems.custom.rulebook import OwnAction, Rulebook
from jeongsan.wording import Term, Text

_CHANGES = Text("a formula uses {name}, which changes in a fight", "수식에 쓰인 {name:이/가} 전투 중에 달라집니다")


def attack_damage(
    settings: Settings,
    rulebook: Rulebook,
    action: OwnAction,
    reaction: OwnAction | None,
    attacker: NamedNumbers,
    target: NamedNumbers,
) -> Distribution:
    """Raises `Inexact` if a formula uses a number that changes during a fight."""
    names = _Definitions(changing_names(rulebook))
    attack = _Unrolled(names, action.procedure, names.of_fighters(attacker, target))
    answer = None
    if reaction:
        answer = _Unrolled(names, reaction.procedure, names.of_fighters(target, attacker) | shown_to_answer(attack))
    steps = shown_to_steps(attack, answer, dodges=reaction is not None and reaction.dodges)
    known = shown_to_damage(attack, blocked="blocked")  # the step of that name
    steps["rolled_damage"] = names.of_formula(settings[words.DAMAGE], known)
    given = {step: Name(value) if isinstance(value, str) else value for step, value in steps.items()}
    return distribution_of(settings, "dealt", **names.meanings, **given)


def changing_names(rulebook: Rulebook) -> set[str]:
    """A fighter's numbers that can change in a duel with no conditions: the turn, the pools, and what they feed."""
    changing: set[str] = {terms.TURN, *(pool.current for pool in rulebook.stats.pools)}
    for name, stat in rulebook.computed_stats.items():
        if stat.formula and changing & set(stat.formula.names):
            changing.add(name)
    return changing


class _Definitions:
    """Gives each number and formula a unique name, since the attack and its answer may each have their own `roll`."""

    def __init__(self, changing: set[str]) -> None:
        self.meanings: dict[str, NameMeaning] = {}
        self._changing = changing

    def add(self, meaning: Exact | Node) -> str:
        name = f"#{len(self.meanings)}"
        self.meanings[name] = meaning
        return name

    def of_fighters(self, own: NamedNumbers, other: NamedNumbers) -> dict[str, str]:
        """The unique names of the two fighters' numbers. Those that change during a fight get none."""
        numbers = with_target(own, other).items()
        return {name: self.add(n) for name, n in numbers if name.removeprefix(words.TARGET) not in self._changing}

    def of_formula(self, formula: Formula, known: Mapping[str, str]) -> str:
        """The unique name of a formula's result, which is kept within the engine's limits."""
        for name in formula.names:
            if name not in known:
                raise Inexact(_CHANGES(name=name))
        return self.add(FunctionCall("clamp", (renamed(formula.tree, known.__getitem__), *map(Constant, WIDEST))))


class _Unrolled:
    """An action's results before its dice are rolled. It is like an `Evaluation`, with a name for each number."""

    def __init__(self, names: _Definitions, procedure: Procedure, known: Mapping[str, str]) -> None:
        self._names, self.procedure, self.numbers = names, procedure, dict(known)
        for name in procedure.order:
            self.numbers[name] = names.of_formula(procedure.formulas[name], self.numbers)
        self._sizes: dict[Term, str] = {}

    def holds(self, name: Term, blank: bool) -> str:
        return self.numbers[name] if name in self.procedure.formulas else self._names.add(int(blank))

    def size(self, name: Term) -> str:
        if name not in self._sizes:  # one name for it, so that the count takes it for one roll
            amount = Name(self.numbers[name]) if name in self.numbers else Constant(0)
            self._sizes[name] = self._names.add(FunctionCall("max", (Constant(0), amount)))
        return self._sizes[name]
