"""A message says what to write instead, and what it says works."""

import re

import pytest

from jeongsan import CampaignError, load_campaign
from jeongsan.formula import Formula, FormulaError
from jeongsan.systems import NAMES
from jeongsan.tables import bundled
from tests.support.campaigns import campaign_of, write_folder

CUSTOM = {"settings": 'key,value\nsystem,custom\nstats,"atk, bonus"\n', "roster": "name,atk,bonus\nA,1,1"}


def problem(**tables):
    with pytest.raises(CampaignError) as raised:
        campaign_of(**CUSTOM | tables)
    [found] = raised.value.problems
    assert found.say("ko")
    return found.say("en")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1일 2회", "Write the number alone, such as 2. (uses: For each character and battle."),
        ("2턴", "such as 2."),
        ("무제한", "Blank is unlimited."),
        ("-1", "Blank is unlimited."),
        ("1.5", "Write 1 or 2."),
        ("4.500", "Write 4 or 4500."),
        ("10~20", "Write one number, such as 10."),
        ("3.2E+02", "short form"),
        ("1.5E+00", "short form"),
    ],
)
def test_a_number(typed, words):
    assert words in problem(skills=f"name,effect,amount,uses\nHit,damage,1,{typed}")


@pytest.mark.parametrize(("typed", "number"), [("3E+00", 3), ("3.20E+02", 320), ("1.20e+01", 12)])
def test_a_short_form_that_has_lost_no_digit_is_read(typed, number):
    [skill] = campaign_of(**CUSTOM, skills=f"name,effect,amount,uses\nHit,damage,{typed},{typed}").skills
    assert (skill["amount"], skill["uses"]) == (str(number), number)


def test_a_stat_below_zero():
    roster = "name,atk,bonus\nA,-1,1"
    assert "in the 'stats' setting: atk -1~100." in problem(roster=roster)
    settings = CUSTOM["settings"].replace("atk", "atk -1~100")
    assert campaign_of(settings=settings, roster=roster).roster[0]["atk"] == -1


def test_a_header_with_more_in_it():
    found = problem(settings="key,value\nsystem,wizard", roster="이름,희망 진영\n하늘,북")
    assert found.startswith("roster!B1") and found.endswith("If '희망 진영' is that column, rename it 'faction'.")


def test_a_condition_in_a_setting():
    skills = "name,effect,duration\nBarrier,condition,2"
    found = problem(settings=CUSTOM["settings"] + "damage,incoming - 5 * target.Barrier", skills=skills)
    assert found.startswith("settings!B4: 'target.Barrier' is a condition") and "Did you mean" not in found
    assert campaign_of(
        **CUSTOM, skills=skills.replace("duration", "duration,amount") + "\nHit,damage,,9-target.Barrier"
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("Math.floor(a / 2)", "write floor(a / b)"),
        ("ROUNDUP(a / 2, 0)", "write ceil(a / b)"),
        ("round(a / 3, 1)", "round(a * 10) / 10"),
        ("sqrt(a)", "(a >= 1) + (a >= 4)"),
        ("a ^ 2", "a * a"),
        ("a ** 2", "a * a"),
        ("a x 2", "To multiply, write *"),
        ("10~20", "`d11 + 9`"),
        ("a + 0 ~ 5", "`d6 - 1`"),
        ("a > 1 && a < 3", "as words"),
        ("a => 5", "a >= b"),
        ("a=<5", "a <= b"),
        ("a =! 5", "a != b"),
        ("a ≦ 5", "a <= b"),
        ("50 이하", "a <= b"),
        ("a 50 이상", "a >= b"),
        ("d100 50미만이면", "a < b"),
        ("if(d20 a 초과, 1, 0)", "a > b"),
        ("a 30% 이하", "a <= b * 30%"),
        ("wibble(a)", "There are: min, max"),
    ],
)
def test_a_formula(source, words):
    with pytest.raises(FormulaError, match=re.escape(words)) as raised:
        Formula(source, ["a"])
    assert raised.value.text.say("ko")


@pytest.mark.parametrize("system", NAMES.options)
def test_no_rule_of_our_own_is_warned_of(system):
    campaign = bundled.template(system)
    assert campaign.warnings == []


def test_an_empty_log_file_gets_a_warning(tmp_path):
    [warning] = load_campaign(write_folder(tmp_path, **CUSTOM, log="")).warnings
    assert warning.say("en").startswith("log: The log is empty")


@pytest.mark.parametrize(
    ("tables", "where"),
    [
        ({"settings": CUSTOM["settings"] + "seed,1.23457E+15"}, "settings!B4"),
        ({"log": "id,action\n1E+00,tick\n2E+00,tick"}, "log!A2"),
    ],
)
def test_a_seed_or_an_id_that_was_saved_short_gets_a_warning(tables, where):
    [warning] = campaign_of(**CUSTOM | tables).warnings
    assert warning.where == where and "short form" in warning.say("en")
