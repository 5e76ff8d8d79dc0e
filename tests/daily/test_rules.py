"""The shop and the replies, as data in `rules/`. `tests/systems/test_rules.py` explains the files."""

import tomllib
from pathlib import Path

import pytest

from tests.systems import test_rules


def cases():
    for path in sorted((Path(__file__).parent / "rules").glob("*.toml")):
        defaults = tomllib.loads(path.read_text(encoding="utf-8"))
        yield from (pytest.param(defaults | case, id=f"{path.stem}: {case['name']}") for case in defaults["case"])


@pytest.mark.parametrize("case", list(cases()))
def test_rule(case):
    test_rules.test_rule(case)
