"""How an attack's results and its answer's become damage.

The engine calls these functions with numbers. `attack_odds` calls the same ones with the names of formulas, and reads
the outcome as a distribution, so the exact odds can't disagree with a ruling.
"""

from collections.abc import Mapping
from math import floor
from typing import NamedTuple, Protocol, TypeVar

from jeongsan.engine.play.settings import Settings
from jeongsan.formula.arithmetic import Exact
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.procedure import Evaluation, NamedNumbers, Procedure, clamped
from jeongsan.wording import Term

RESULTS = frozenset(words.RESULTS.values())

V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)


class ActionResults(Protocol[V_co]):
    """What an action's formulas came to: an `Evaluation`, or its counterpart in `attack_odds`."""

    @property
    def procedure(self) -> Procedure: ...

    @property
    def numbers(self) -> Mapping[str, V_co]: ...

    def holds(self, name: Term, blank: bool) -> V_co: ...

    def size(self, name: Term) -> V_co: ...


class Landing(NamedTuple):
    answered: bool  # there was an answer, and it worked
    dodged: bool
    damage: int
    total: Exact  # of the setting `damage`, before any limit or rounding
    numbers: NamedNumbers  # that the setting was worked out from


def shown_to_answer(attack: ActionResults[V]) -> dict[str, V]:
    """The names by which a reaction's formulas read the attack."""
    named = {str(name): attack.numbers[name] for name in attack.procedure.formulas if name not in RESULTS}
    return named | _incoming(attack)


def shown_to_damage(attack: ActionResults[V], blocked: V) -> dict[str, V]:
    """The names that the setting `damage` reads."""
    return {**attack.numbers, **_incoming(attack), words.BLOCKED: blocked}


def shown_to_steps(attack: ActionResults[V], answer: ActionResults[V] | None, dodges: bool) -> dict[str, V | int]:
    """The names that the steps `dodged`, `blocked` and `dealt` read, apart from `rolled_damage`."""
    return {
        "hits": attack.holds(words.IS_SUCCESS, blank=True),
        "answered": answer.holds(words.IS_SUCCESS, blank=True) if answer else 0,
        "answer_amount": answer.size(words.AMOUNT) if answer else 0,
        "dodges": int(dodges),
    }


def _incoming(attack: ActionResults[V]) -> dict[str, V]:
    return {words.INCOMING: attack.size(words.AMOUNT), words.IS_CRITICAL: attack.holds(words.IS_CRITICAL, blank=False)}


def landing_of(settings: Settings, attack: Evaluation, answer: Evaluation | None, dodges: bool) -> Landing:
    """Works out the damage of an attack, after its answer if it has one."""
    shown = shown_to_steps(attack, answer, dodges)
    numbers = shown_to_damage(attack, settings["blocked"].exact(shown))
    total = settings[words.DAMAGE].exact(numbers)
    steps = settings.given(**{name: floor(value) for name, value in shown.items()}, rolled_damage=floor(clamped(total)))
    return Landing(bool(steps["answered"]), bool(steps["dodged"]), steps["dealt"], total, numbers)
