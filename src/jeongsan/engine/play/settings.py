"""A system's numbers and named formulas. The engine evaluates them here, and the calculator spells the same ones."""

from collections.abc import Mapping
from typing import Any, TypeVar

from jeongsan import limits
from jeongsan.engine.play.journal import NotingDict, State, UnnotedDict
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.built_in import parsed
from jeongsan.formula.evaluator import DieFaces
from jeongsan.formula.working import equation

N = TypeVar("N", bound=Exact)

_TOO_LARGE = Reason(
    "too_large",
    "The formula {formula} gives a number too large to use. The organiser should check it.",
    "수식 {formula}의 값이 너무 큽니다. 총괄이 수식을 확인해야 합니다.",
    key="rules.too_large",
)


class Overflow(Refusal):
    def __init__(self, formula: Formula) -> None:
        super().__init__(_TOO_LARGE.code, _TOO_LARGE.text(formula=formula.source))
        self.formula = formula


def within_limit(value: N, formula: Formula) -> N:
    if not -limits.RESULT <= value <= limits.RESULT:
        raise Overflow(formula)
    return value


class Settings(NotingDict[str, Any], State):
    """A campaign's settings and its system's named formulas, by name."""

    def __init__(self, settings: Mapping[str, object], steps: Mapping[str, str]) -> None:
        super().__init__({name: parsed(source) for name, source in steps.items()}, **settings)
        self.cache = UnnotedDict[object, Any]()  # of results that hold until a setting changes

    def __setitem__(self, name: str, value: object) -> None:
        super().__setitem__(name, value)
        self.cache = UnnotedDict()  # replaced, not cleared, so that undoing the change brings the old results back

    def given(self, /, **values: int) -> "SettingValues":
        return SettingValues(self, values)


def setting_value(settings: Mapping[str, Any], name: str) -> int:
    """A setting as a formula reads it. `window.battle` is 1 if the setting `window` is `battle`, and otherwise 0."""
    setting, _, option = name.partition(".")
    value: int = int(settings[setting] == option) if option else settings[name]
    return value


class SettingValues(dict[str, int]):
    """Some given numbers, and any setting or named formula, which is evaluated from them when it is first read.

    Each is a whole number. A given number takes the place of a setting or formula of the same name.
    """

    def __init__(self, settings: Settings, given: Mapping[str, int]) -> None:
        super().__init__(given)
        self.settings = settings

    def __missing__(self, name: str) -> int:
        rule = self.settings.get(name)
        value = self[name] = self.total(rule) if isinstance(rule, Formula) else setting_value(self.settings, name)
        return value

    def total(self, formula: Formula, faces: DieFaces = ()) -> int:
        """The value of any formula, such as a skill's amount. One that is too large refuses the row."""
        return within_limit(formula.total(self, faces), formula)

    def working(self, name: str) -> str:
        """`8+15 + 5×4 + 2×6 = 55`. A formula that only picks another shows the other's working."""
        return equation(self._steps(name), self[name])

    def _steps(self, name: str) -> str:
        rule = self.settings.get(name)
        return rule.steps(self, (), self._steps) if isinstance(rule, Formula) else f"{self[name]:d}"
