"""What lets a battle tab be long: empty rows that are not worked out one by one, and long lists of names."""

import io

import formualizer
import pytest
from openpyxl import load_workbook

from jeongsan.calculator.battle.capacity import check_formula
from jeongsan.calculator.battle.tab import WHO
from jeongsan.sheet import Computed
from jeongsan.wording import Complaint
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.writer import file_of, with_values
from tests.support.battle_tab import Runner
from tests.support.campaigns import campaign_of


@pytest.mark.parametrize("dice", [(), ("5", "", "2")])
def test_the_stored_results_are_those_of_calculating_every_row(dice):
    campaign = campaign_of(settings="key,value\nsystem,wizard", roster="name,faction\nA,Red\nB,Blue")
    tab = Runner(campaign, rows=8).tab
    for row, text in zip(tab.rows, dice, strict=False):
        tab.sheet.put(row, WHO + 3, text)
    content = file_of(tab.sheets)
    stored = load_workbook(io.BytesIO(with_values(content, tab.sheets)), data_only=True)
    formulas = load_workbook(io.BytesIO(content))
    engine = formualizer.load_workbook_bytes(content)
    engine.evaluate_all()
    for sheet in tab.sheets:
        for place, (value, _) in sheet.cells.items():
            if isinstance(value, Computed):
                assert formulas[sheet.name].cell(*place).value == f"={value.formula}"
                result, found = engine.get_value(sheet.name, *place), stored[sheet.name].cell(*place).value
                assert isinstance(result, dict) or result == ("" if found is None else found), (sheet.name, place)


def test_a_long_roster_makes_no_formula_too_long_for_excel():
    roster = "name,faction\n" + "\n".join(f"N{n},F{n % 2}" for n in range(700))
    runner = Runner(campaign_of(settings="key,value\nsystem,wizard", roster=roster), rows=2)
    values = [cell.value for sheet in runner.tab.sheets for cell in sheet.cells.values()]
    assert max(len(value.formula) for value in values if isinstance(value, Computed)) < 8192


def test_the_first_and_last_of_a_long_roster_can_fight():
    roster = [{"name": f"N{n}", "faction": f"F{n % 2}", "fights": "O" if n in (0, 299) else None} for n in range(300)]
    names = "name,faction\n" + "\n".join(f"{each['name']},{each['faction']}" for each in roster)
    runner = Runner(campaign_of(settings="key,value\nsystem,wizard", roster=names), rows=2)
    assert runner.type([], roster=roster).hp == {"N0": 50, "N299": 50}


def with_skills(count, name="S"):
    skills = "name,effect,amount\n" + "\n".join(f"{name}{n},damage,{n}" for n in range(1, count + 1))
    return campaign_of(settings="key,value\nsystem,wizard", roster="name,faction\nA,Red\nB,Blue", skills=skills)


def test_the_last_of_the_most_skills_can_be_used():
    runner = Runner(with_skills(900), rows=2)
    assert "900" in runner.type([("A", "S900", "B", "")]).line.replace("S900", "")


def with_roster(system, header, row):
    roster = "\n".join([header, *(row.format(n=n) for n in range(1000, 2100))])
    return campaign_of(settings=f"key,value\nsystem,{system}", roster=roster)


def with_damage(formula):
    return campaign_of(settings=f"key,value\nsystem,wizard\ndamage,{formula}", roster="name,faction\nA,Red\nB,Blue")


TOO_MUCH = {
    "skills": (lambda: with_skills(901), "901 skills, and a spreadsheet can hold 900", "900개까지"),
    # 30,000 characters hold 1,071 names of 16, with 12 more for each.
    "names": (lambda: with_roster("wizard", "name,faction", "Longer_Name_{n},Red"), "at most 1071 rows", "1071행"),
    "pairs": (lambda: with_roster("sentinel", "name,pair,role", "{n},Longer_Pair_{n},sentinel"), "1071 rows", "1071행"),
    "depth": (lambda: with_damage("attack" + "%7" * 65), "more deeply nested than Excel allows", "엑셀이 허용하는"),
}


@pytest.mark.parametrize(("campaign", "english", "korean"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_what_a_spreadsheet_cannot_hold_has_no_battle_tab(campaign, english, korean):
    book = calculator_of(campaign(), "en", with_roster=True, most_rows=2)
    assert english in book.why_no_battle_tab.say("en") and korean in book.why_no_battle_tab.say("ko")
    assert "battle" not in [sheet.name for sheet in book.sheets()]


def test_a_formula_is_measured_as_excel_measures_it():
    check_formula("ABS((" * 64 + '"ABS("' + "))" * 64)
    check_formula("1" * 8191)
    for formula in ("ABS(" * 65 + "1" + ")" * 65, "1" * 8192, "🎲" * 4096):
        with pytest.raises(Complaint):
            check_formula(formula)
