"""Rule tests are data: `tests/systems/SYSTEM/rules/*.toml`, with scripted dice.

A file's top-level tables, written as CSV, are defaults for each `[[case]]`. A case may replace them, and has:

    rules      the numbers of the rules that it shows, as on the system's page in the docs
    set        further settings
    refused    {id = "code"} of every row that must be refused
    expect     any part of the JSON result, with rows by id and "" for null
    says       {id = "words"} that the row's English message must hold; `never_says` is the reverse
    error      instead of all those, words that the campaign's error must hold
"""

import re
import tomllib
from pathlib import Path

import pytest

from jeongsan import CampaignError
from jeongsan.systems import NAMES
from tests.support.campaigns import ROOT, settle

TABLES = ("settings", "roster", "map", "skills", "items", "replies", "log")
KEYS = {*TABLES, "case", "name", "rules", "set", "refused", "expect", "says", "never_says", "error"}


def cases_of(system):
    for path in sorted((Path(__file__).parent / system / "rules").glob("*.toml")):
        defaults = tomllib.loads(path.read_text(encoding="utf-8"))
        yield from (defaults | case for case in defaults["case"])


def play(case, language):
    tables = {name: case.get(name) for name in TABLES}
    more = {**case.get("set", {}), "language": language}
    tables["settings"] = tables["settings"].rstrip() + "".join(f'\n{key},"{value}"' for key, value in more.items())
    return settle(**tables)


def part(expected, actual):
    """`actual`, cut down to the keys of `expected`."""
    if isinstance(expected, dict) and isinstance(actual, dict) and expected:
        return {key: part(value, actual.get(key, "<absent>")) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return [part(*each) for each in zip(expected, actual, strict=True)]
    return "" if actual is None else actual


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, id=f"{system}: {case['name']}") for system in NAMES.options for case in cases_of(system)],
)
def test_rule(case):
    assert set(case) <= KEYS
    if "error" in case:
        with pytest.raises(CampaignError, match=re.escape(case["error"])):
            play(case, "en")
        return
    assert case.keys() & {"refused", "expect", "says"}
    result, korean = play(case, "en"), play(case, "ko")
    rows = result["rows"]
    refused = {key: row for key, row in rows.items() if row["status"] == "refused"}
    assert {key: row["code"] for key, row in refused.items()} == case.get("refused", {}), refused
    if "expect" in case:
        assert part(case["expect"], result) == case["expect"]
    for key, words in case.get("says", {}).items():
        assert words in rows[key]["text"]
    for key, words in case.get("never_says", {}).items():
        assert words not in rows[key]["text"]
    assert korean["characters"] == result["characters"]
    assert all(row["text"] for row in korean["rows"].values())


@pytest.mark.parametrize("system", [name for name in NAMES.options if name != "custom"])
def test_every_numbered_rule_has_a_case(system):
    page = (ROOT / "docs" / "systems" / f"{system}.md").read_text(encoding="utf-8")
    numbered = {int(number) for number in re.findall(r"^(\d+)\. ", page, re.MULTILINE)}
    assert numbered
    assert {number for case in cases_of(system) for number in case.get("rules", ())} == numbered
