"""The battle and roster tabs as a runner meets them: their size, their help, and what marks the next row."""

import re
from functools import cache

import pytest

from jeongsan.calculator.battle import tab as layout
from jeongsan.calculator.battle import wording
from jeongsan.sheet import Computed
from jeongsan.sheet.model import LINE_HEIGHT
from jeongsan.tables.bundled import template
from tests.support.battle_tab import Runner

SYSTEMS = ("wizard", "chess", "sentinel", "alshard", "custom")
PHONE = 52  # digits across, beside the row numbers
CHANGE = re.compile(r"(?<![\w])(?:hp )?[-+][0-9]+")


@cache
def runner_of(system):
    return Runner(template(system, "ko"), False, "ko", rows=4)


def shown_width(sheet, last):
    return sum(column.width for number, column in sheet.columns.items() if number <= last and not column.hidden)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_battle_tab_fits_a_phone_and_pins_a_quarter_of_it(system):
    sheet = runner_of(system).tab.sheet
    assert shown_width(sheet, layout.RESULT) <= PHONE
    assert sum(sheet.heights[row] for row in range(1, sheet.frozen[0] + 1)) * 4 / 3 < 190  # pixels, of 700


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_roster_pins_its_names_and_has_the_needed_columns_next(system):
    table = runner_of(system).tab.setup.roster.table
    needed = [table.columns[key] for key, field in table.fields.items() if field.required]
    assert table.sheet.frozen[1] == needed[0] and needed[-1] <= len(needed) + 2  # but for the faction or pair
    assert shown_width(table.sheet, needed[-1]) <= PHONE
    assert all(table.sheet.heights[row] >= 1.8 * LINE_HEIGHT for row in table.rows)
    assert all(area.left > table.sheet.frozen[1] for area in table.sheet.merges)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_example_is_in_no_cell_that_is_typed_in(system):
    runner = runner_of(system)
    cells = runner.tab.setup.roster.table.sheet.cells.values()
    assert {cell.value for cell in cells if not cell.style.locked} == {None}
    screen = runner.type([])
    assert len(screen.pinned) >= 2 and screen.outcome(1).startswith("◀ 공격: ") and screen.outcome(2) == ""


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_change_that_the_help_shows_works_and_leaves_the_battle_going(system):
    runner = runner_of(system)
    opening = runner.type([])
    (name, full), prompt = opening.pinned[0][:2], opening.prompt
    texts = (runner.tab.plan.hint or wording.HINT, wording.NOT_A_CHANGE)
    changes = {each for text in texts for language in ("en", "ko") for each in CHANGE.findall(text.say(language))}
    assert changes - {"+2"} == {"-10", "+5", "hp +5"}
    for change, left in (("+5", full - 5), ("hp +5", full - 5), ("-10", full - 20)):
        screen = runner.type([("", "조정", name, "-10"), ("", "조정", name, change)])
        assert (screen.hp[name], screen.prompt) == (left, prompt)


def test_so_do_its_modifier_and_its_amounts():
    assert "'공격 +2'" in runner_of("alshard").type([]).line
    assert runner_of("alshard").type([("", "공격 +2", "", "3 4")]).outcome(1).endswith("16")
    assert "30이나 2d6+10" in wording.SKILLS_HINT.say("ko")
    for amount, dice, total in (("30", "", "30"), ("2d6+10", "3 4", "17")):
        skills = [{"name": "불", "effect": "피해", "amount": amount}]
        assert runner_of("wizard").type([("", "불", "", dice)], skills=skills).outcome(1).endswith(total)


def test_those_who_are_due_are_counted_when_their_names_do_not_fit():
    roster = [{"name": f"세바스티안 미카엘리스 {n}세", "faction": f"F{n // 2}"} for n in range(4)]
    assert runner_of("wizard").type([], roster=roster).prompt == "1턴 · 세바스티안 미카엘리스 0세 외 1명 차례"


def test_the_inputs_are_one_block_which_one_selection_clears():
    tab = runner_of("wizard").tab
    unlocked = {place for place, cell in tab.sheet.cells.items() if not cell.style.locked}
    assert unlocked == {(row, column) for row in tab.rows for column in range(layout.WHO, layout.WHO + 4)}


def test_the_top_says_when_no_rows_are_left():
    assert runner_of("wizard").type(["1"] * 4).line == wording.FULL.say("ko")


def test_a_name_that_ends_in_an_emoji_gets_both_particles_even_where_unicode_fails_on_it():
    """To Excel its last character is half of one, so UNICODE gives an error. Here every call is made to."""
    runner = Runner(template("wizard", "ko"), False, "ko", rows=2)
    for sheet in runner.tab.sheets:
        for place, cell in sheet.cells.items():
            if isinstance(cell.value, Computed):
                sheet.cells[place] = cell._replace(
                    value=Computed(cell.value.formula.replace("UNICODE(", "UNICODE(NA()&"))
                )
    for each in (runner, runner_of("wizard")):
        assert each.type(["3"], roster=[{"name": "불🔥"}, {"name": "물💧"}]).line.startswith("불🔥이(가) 물💧을(를)")
