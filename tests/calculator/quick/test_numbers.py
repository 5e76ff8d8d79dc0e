"""Every number that a quick tab shows is the engine's, in two spreadsheet programs."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from jeongsan import load_campaign
from jeongsan.tables.bundled import samples
from tests.calculator.quick import built_in, custom
from tests.support.campaigns import ROOT
from tests.support.quick_tab import QuickRunner, in_libreoffice

BUILT_IN = [(system, edited) for system in built_in.RULES for edited in (False, True)]
CUSTOM_SAMPLES = [path.name for path in samples() if path.name.startswith("custom")]
RANDOM_RULES = range(8)


def runner_for(system, rules, language="en"):
    roster, skills = [{"name": "X", "faction": "party", "piece": "rook"}], built_in.GAUGE_SKILLS * (system == "gauge")
    return QuickRunner(built_in.campaign_for(system, rules, roster, skills=skills), language)


@cache
def built_in_cases(system, edited, count):
    """Each a runner, what is typed, and a function that checks the screen."""
    runner = runner_for(system, rules := built_in.RULES[system][edited])
    exchanges = (built_in.EXCHANGES[system](Random(seed), rules) for seed in range(count))
    return [(runner, runner.only_asked(each.typed), each.check) for each in exchanges]


@cache
def custom_cases(source, count):
    campaign = (
        custom.random_rules(Random(source)) if isinstance(source, int) else load_campaign(ROOT / "samples" / source)
    )
    runner, random = QuickRunner(campaign, with_roster=True), Random(1)
    blows = [each for each in custom.blows_of(campaign, random, 80, runner.inputs) if each.action not in runner.hidden]
    return [(runner, each.typed, each.check) for each in random.sample(blows, min(count, len(blows)))]


@pytest.mark.parametrize(("system", "edited"), BUILT_IN)
def test_a_built_in_system_shows_every_number_and_its_lines_are_read_back(system, edited):
    for runner, typed, check in built_in_cases(system, edited, 10):
        check(runner.formualizer(typed))


@pytest.mark.parametrize("system", built_in.RULES)
def test_its_korean_lines_are_read_back_too(system):
    runner = runner_for(system, {}, "ko")
    for seed in range(4):
        exchange = built_in.EXCHANGES[system](Random(seed), {})
        exchange.reads_back([line for line in runner.formualizer(runner.only_asked(exchange.typed)).lines if line])


@pytest.mark.parametrize("source", [*CUSTOM_SAMPLES, *RANDOM_RULES])
def test_custom_rules_show_attack_defence_and_damage(source):
    shown = Counter(check(runner.formualizer(typed)) for runner, typed, check in custom_cases(source, 10))
    assert list(shown) == [3]


@pytest.mark.slow
def test_libreoffice_shows_the_same(tmp_path):
    cases = [case for each in BUILT_IN for case in built_in_cases(*each, 10)[:2]]
    cases += [case for source in (*CUSTOM_SAMPLES, *RANDOM_RULES) for case in custom_cases(source, 10)[:1]]
    runners = list(dict.fromkeys(runner for runner, _, _ in cases))[::3]  # as they are shipped, with nothing typed
    screens = in_libreoffice([*(case[:2] for case in cases), *((runner, {}) for runner in runners)], tmp_path)
    for (runner, typed, check), screen in zip(cases, screens, strict=False):
        check(screen)
        assert screen == runner.formualizer(typed)
    assert screens[len(cases) :] == [runner.formualizer({}) for runner in runners]
