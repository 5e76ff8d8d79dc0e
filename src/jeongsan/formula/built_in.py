"""The formulas that are written in Jeongsan's own code, and not typed by a person."""

from functools import cache

from jeongsan.formula.formula import Formula


def parsed(source: str | Formula) -> Formula:
    """The formula of a text, which may use any name. Each text is parsed once."""
    return _parsed(source) if isinstance(source, str) else source


@cache
def _parsed(source: str) -> Formula:
    return Formula(source, names=None)
