"""The columns `requires`, `inflicts` and `changes`, as tests and rules."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from jeongsan import limits
from jeongsan.battle.combat import NameOf, Rule, Say
from jeongsan.engine.schema import terms
from jeongsan.formula import Formula
from jeongsan.own_rules import words as own
from jeongsan.own_rules.rule import Assignment, ChangeLine
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.for_calculator import lines
from jeongsan.systems.custom.for_calculator.fighters import POOL, FighterFormulas
from jeongsan.systems.custom.for_calculator.moves import MoveGroup
from jeongsan.systems.custom.rulebook import OwnAction

_ME = NameOf("me")


class MoveOutcome(NamedTuple):
    """How the move that was used, out of a group, has turned out."""

    moves: MoveGroup
    which: str  # the move's number
    settled: str  # whether it is settled in this row
    succeeded: str
    result: Callable[[str], str]  # gives the step for one of its results, such as `damage`


def requirements(fighters: FighterFormulas, move: OwnAction, of_target: bool) -> dict[str, str]:
    """A move's requirements of the actor, or else `of_target`, as steps keyed by their typed text.

    A requirement of the target is to be evaluated in the scope of each candidate.
    """

    def meaning(name: str) -> str:
        whose = "actor" if of_target and not name.startswith(words.TARGET) else "me"
        return fighters.seen(whose, name.removeprefix(words.TARGET), live=True)

    tests = (each for each in move.rule.requires if each.of_target == of_target)
    return {each.typed: fighters.steps.named(each.test.renamed(meaning)) for each in tests}


def inflicts(fighters: FighterFormulas, outcome: MoveOutcome) -> Iterator[Rule]:
    rulebook, moves = fighters.rulebook, outcome.moves
    for name in dict.fromkeys(name for move in moves.moves for name in move.inflicts):
        condition = rulebook.conditions[name]
        gives = moves.pick({move: str(int(name in move.inflicts)) for move in moves.moves}.__getitem__, outcome.which)
        yield Rule(
            when=f"{outcome.settled} and {outcome.succeeded} and {gives} and {outcome.result(words.IS_INFLICTED)}",
            sets=fighters.inflicting(name, rulebook.delays(moves.moves[0], condition)),
            say=Say(lines.GIVEN(condition=name), name=_ME),
            note=Say(lines.NAMED(name=name)),
        )


def changes(fighters: FighterFormulas, outcome: MoveOutcome, holders: Mapping[str, str], other: str) -> Iterator[Rule]:
    """The rules that make a move's `changes` to one fighter.

    `holders` has the tests of whether that fighter is the user (`self`) and whether the `target`. `other` is how a
    formula refers to the other party.
    """
    for move in outcome.moves.moves:
        for line in move.rule.changes:
            if isinstance(line.does, Assignment) and (holder := holders.get(line.does.name.who)):
                when = f"{holder} and {outcome.settled} and {outcome.which} = {fighters.moves[move]}"
                yield from _line(fighters, outcome, move, line, when, other)


def _line(
    fighters: FighterFormulas, outcome: MoveOutcome, move: OwnAction, line: ChangeLine, when: str, other: str
) -> Iterator[Rule]:
    """The rules for one line of `changes`."""
    assert isinstance(line.does, Assignment)
    steps, (changed, formula) = fighters.steps, line.does
    key, (low, high) = changed.quantity.key, changed.quantity.bounds

    def formula_step(formula: Formula, stored: str = "") -> str:
        def meaning(name: str) -> str:
            if name == stored:
                return fighters.stored(key)
            if name in move.results:
                return outcome.result(name)
            whose = "me" if name.startswith(words.TARGET) == changed.of_target else other
            return fighters.seen(whose, name.removeprefix(words.TARGET), live=True)

        return steps.named(formula.renamed(meaning))

    if line.outcome == own.ALWAYS:
        turned_out = "1"
    else:
        turned_out = f"not {outcome.succeeded}" if line.outcome else outcome.succeeded
    when = steps.joined("and", [when, turned_out], "1")
    when = steps.of(f"if({when}, {steps.joined('and', map(formula_step, line.tests), '1')}, 0)")
    if key in fighters.rulebook.conditions:
        stacks = steps.whole(formula_step(formula))
        given, ended = (Say(text(condition=key), name=_ME) for text in (lines.GIVEN, lines.ENDED))
        new = steps.of(f"if({when}, 1 + ({stacks} > 0), 0)")
        held = fighters.in_force(key)
        yield Rule(when=f"{new} = 1 and {held}", say=ended)
        yield Rule(when=f"{new} = 2", say=given)
        sets = {until: f"if({new} = 2, {to}, 0)" for until, to in fighters.inflicting(key, None).items()}
        yield Rule(when=new, sets=sets)
        return
    state = fighters.stored(key)
    most = f"max_{state}" if state in (terms.HP, POOL) else str(min(high, limits.NUMBER))
    yield fighters.setting(key, f"clamp({formula_step(formula, changed.key)}, {low}, {most})", when, line.quiet)
