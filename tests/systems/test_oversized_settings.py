"""A setting too large to use is a problem of its cell, or refuses the rows that use it. Nothing else comes of it."""

import pytest

from jeongsan import CampaignError, resolve
from jeongsan.formula import Formula
from jeongsan.reports import views
from jeongsan.tables.bundled import template
from jeongsan.tables.reader import read_campaign
from tests.systems.logs import both_formats, every_system, with_settings

HUGE = "999999999 * 999999999"


@both_formats
@pytest.mark.parametrize("formula", [f"max_wp * {HUGE}", f"0 - max_wp * {HUGE}"])
def test_one_that_overflows_at_the_start_names_its_cell(format, formula):
    settings = [["key", "value"], ["system", "sentinel"], ["format", format], ["rampage_threshold", formula]]
    roster = [["name", "faction", "role", "grade"], ["Ara", "North", "sentinel", "A"]]
    with pytest.raises(CampaignError) as raised:
        read_campaign({"settings": settings, "roster": roster})
    [problem] = raised.value.problems
    assert problem.where == "settings!B4" and "more than 15 digits" in problem.say("en")


@every_system
def test_no_formula_setting_breaks_a_campaign_that_has_loaded(system):
    campaign = template(system, "en")
    formulas = {key: value for key, value in campaign.settings.items() if isinstance(value, Formula)}
    assert formulas
    for key, formula in formulas.items():
        tabs = with_settings(campaign.tabs, **{key: f"({formula.source} + 1) * {HUGE}"})
        try:
            loaded = read_campaign(tabs)
        except CampaignError as error:
            assert error.problems[0].where == f"settings!B{len(tabs['settings'])}", key
        else:
            result = resolve(loaded)
            assert result.to_json()["characters"] and views.reports(result)
