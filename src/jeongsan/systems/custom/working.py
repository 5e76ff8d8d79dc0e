"""The working of an action's formulas, as its ruling shows it."""

from jeongsan.engine.telling.withheld import UNKNOWN, Withheld, result_of
from jeongsan.own_rules.secrets import Secrets
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import Strike
from jeongsan.systems.custom.landing import RESULTS
from jeongsan.systems.custom.procedure import Evaluation
from jeongsan.wording import Term, Text


def working_of(strike: Strike, secrets: Secrets) -> Text | None:
    """Every formula's working, but for a critical that didn't happen and the results that a failure leaves unused."""
    results, parts, succeeds = strike.results, [], strike.succeeds
    is_a_boss, hidden = secrets.game.is_boss(strike.actor), _hidden_names(strike, secrets)
    for name in results.procedure.formulas:
        is_unused = name in RESULTS and name != words.IS_SUCCESS and not succeeds
        if not is_unused and (name != words.IS_CRITICAL or results.numbers[name]):
            part = _part(results, name)
            parts.append(_withheld(part, results, name, hidden, is_a_boss) if is_a_boss or name in hidden else part)
    return wording.WORKING(parts=parts) if parts else None


def _part(results: Evaluation, name: Term) -> Text:
    if name in wording.TESTS:
        return wording.TESTS[name][not results.numbers[name]](steps=results.steps(name))
    return wording.PART(name=wording.label(name), working=results.working(name))


def _hidden_names(strike: Strike, secrets: Secrets) -> dict[str, str]:
    """The names that read a boss's numbers, and the formulas that use any of those."""
    procedure, hidden = strike.results.procedure, dict[str, str]()
    if not secrets.game.npcs:
        return hidden
    for name in procedure.order:
        read = procedure.formulas[name].names
        hidden |= secrets.of_bosses(read, strike.use, strike.target)
        if not hidden.keys().isdisjoint(read):
            hidden[name] = UNKNOWN
    return hidden


def _withheld(part: Text, results: Evaluation, name: Term, hidden: dict[str, str], is_a_boss: bool) -> Text:
    """Runners are told an amount's total, and their own side of a test."""
    if name not in wording.TESTS:
        return Withheld(part, working=result_of(str(part.fields["working"])) if name in RESULTS else UNKNOWN)
    formula, faces = results.procedure.formulas[name], results.faces[results.procedure.places[name]]
    return Withheld(part, steps=UNKNOWN if is_a_boss else formula.steps_showing(hidden, results.numbers, faces))
