"""`js_roll`, and the functions that are made from each system's calculations."""

from hashlib import sha256
from random import Random

import pytest

from jeongsan.engine.play.system import Calculation
from jeongsan.engine.schema.kinds import Field, Number, Numbers
from jeongsan.excel.calculations import functions_of
from jeongsan.excel.catalogue import FUNCTIONS
from jeongsan.systems import NAMES, system_named
from jeongsan.systems.sentinel import calculations as sentinel
from jeongsan.tables.bundled import TEMPLATES
from jeongsan.tables.csv_folder import read_folder
from jeongsan.wording import Term, Text
from tests.excel.windows import DIV0, MISSING, NA, SPILL, ComTime, call, cell, cells

SMALL = [function for function in FUNCTIONS if function.example]
ENGLISH = cells([["language", "en"]])
each_small = pytest.mark.parametrize("function", SMALL, ids=lambda function: function.name)


@pytest.mark.parametrize("system", NAMES.options)
def test_every_system_has_small_functions(system):
    assert any(function.name.startswith(f"js_{system}_") for function in SMALL)


@each_small
def test_the_example_holds_from_cells_and_from_text(function):
    arguments, expected = function.example
    for given in (map(cell, arguments), (MISSING if each is None else str(each) for each in arguments)):
        answer = call(function.name, *given)
        assert (answer, type(answer)) == (expected, type(expected))


@each_small
def test_an_error_in_any_argument_is_reported(function):
    example = [*map(cell, function.example[0]), *[MISSING] * len(function.arguments)][: len(function.arguments)]
    for place, argument in enumerate(function.arguments):
        for error, name in ((cell(NA), "#N/A"), (SPILL, "#SPILL!")):
            answer = call(function.name, *example[:place], error, *example[place + 1 :])
            assert answer.startswith("✗"), argument.name
            assert name in answer, argument.name


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_nonsense_gets_an_answer_or_one_short_line_of_help(function):
    random = Random(function.name)
    odd = [
        MISSING,
        cell(None),
        0.0,
        -1.0,
        1.0,
        2.5,
        7.0,
        1e15,
        "",
        "가",
        "3 4",
        True,
        ComTime(2026, 1, 2),
        cells([[1, 2]]),
    ]
    example = [*map(cell, function.example[0] if function.example else ()), *[MISSING] * len(function.arguments)]
    for _ in range(60):
        given = [random.choice(odd) if random.random() < 0.3 else good for good in example[: len(function.arguments)]]
        answer = call(function.name, *given)
        if isinstance(answer, str):
            assert "내부" not in answer, given
            assert "\n" not in answer or not answer.startswith("✗")
            assert len(answer) <= 255


@pytest.mark.parametrize("system", NAMES.options)
def test_a_templates_settings_are_accepted(system):
    settings = next(grid for tab, grid in read_folder(TEMPLATES / system / "ko").items() if tab == "settings")
    for function in functions_of(system_named(system)):
        given = [*map(cell, function.example[0]), *[MISSING] * len(function.arguments)][: len(function.arguments) - 1]
        assert not str(call(function.name, *given, cells(settings))).startswith("✗")


@pytest.mark.parametrize(
    "settings",
    [
        [["die_sides", 30]],
        [["key", "value"], ["die_sides", 30]],
        [["My rules"], ["note", "값", "항목"], [None, "센티넬", "시스템"], ["bigger", "30", "die_sides"]],
    ],
)
def test_the_settings_change_the_rules_with_or_without_a_header(settings):
    alone = (25.0, MISSING, "A", *[MISSING] * 4)
    assert call("js_sentinel_attack", *alone, cells(settings)) == 25 + 5 * 5
    assert call("js_sentinel_attack", *alone, ENGLISH) == "✗ A d20 can't show 25. Write a face from 1 to 20."


def test_settings_that_shape_a_system_reach_its_functions():
    settings = cells([["stats", "strength"], ["derived", "might = strength * 3"]])
    assert call("js_custom_formula", "2d6 + might", cells([[3, 4]]), "strength=5", MISSING, settings) == 3 + 4 + 5 * 3


def test_an_edited_formula_is_the_one_evaluated():
    assert call("js_sentinel_damage", 60.0, 25.0) == 35
    assert call("js_sentinel_damage", 60.0, 25.0, cells([["damage", "attack * 2 - defence"]])) == 95


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (
            [["language", "en"], ["die_side", 6]],
            "✗ settings!A2: 'die_side' is not a setting. Did you mean 'die_sides'?",
        ),
        ([["language", "en"], ["die_sides", DIV0]], "✗ settings!B2: The cell shows the error #DIV/0!"),
        ([["language", "en"], ["system", "chess"]], "✗ settings!B2: These settings are for chess"),
        ([["die_sides"]], "✗ 설정: 'die_sides'만이 아니라"),
    ],
)
def test_bad_settings_are_never_passed_over(settings, said):
    assert call("js_sentinel_damage", 60.0, 25.0, cells(settings)).startswith(said)


def test_a_blank_or_a_range_where_a_number_is_needed_names_the_argument():
    assert call("js_sentinel_damage", cell(None), 25.0, ENGLISH) == "✗ attack: This can't be blank."
    assert call("js_sentinel_damage", 1.0, cells([[1], [2]]), ENGLISH) == "✗ defence: Give one cell, not a range."
    assert call("js_sentinel_damage", 0.0, 0.0) == 0


def test_a_new_calculation_needs_no_code_of_its_own(monkeypatch):
    help = Text("Help.", "도움말.")
    numbers = (Field(Term("attack"), Number(), help), Field(Term("defence"), Number(), help, "5"))
    faces = (Field(Term("to"), Numbers(2), help),)
    added = (
        Calculation("damage", help, numbers, ((), 0)),
        Calculation("best", help, faces, ((), 0), lambda rules, typed: max(typed["to"])),
    )
    monkeypatch.setattr(sentinel, "CALCULATIONS", added)
    damage, best = functions_of(system_named("sentinel"))
    assert [(each.name, each.optional) for each in damage.arguments] == [
        ("attack", False),
        ("defence", True),
        ("settings", True),
    ]
    assert damage.answer(12.0, None, None) == 7
    assert (best.arguments[0].name, best.answer([[3.0, 9.0]], None)) == ("to_value", 9)


@pytest.mark.parametrize("dice", ["4 5", "4,5", "4+5", cells([[4, 5]]), cells([[4], ["5"], [None]]), (4.0, 5.0)])
def test_roll_takes_its_dice_in_one_cell_or_several(dice):
    assert call("js_roll", "2d6+3", dice) == 12


def test_roll_takes_what_is_not_typed_from_the_seed():
    first, second = (1 + int(sha256(f"7\n\n{place}".encode()).hexdigest(), 16) % 1000 for place in (0, 1))
    assert call("js_roll", "2d1000", MISSING, 7.0) == call("js_roll", "2d1000", cell(None), "7") == first + second
    assert call("js_roll", "2d1000", "5 ?", 7.0) == 5 + second


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (("2d6",), "시드"),
        (("2d6", "3 ?"), "시드"),
        (("2d6", cells([[3, None]]), "seed"), "2개(2d6)가 필요한데 1개"),
        (("d6", 7.0), "나올 수 없습니다"),
        (("d6", 2.5), "읽을 수 없습니다"),
        (("6/(d6-1)", 1.0), "0으로"),
    ],
)
def test_roll_refuses_rather_than_guessing(given, said):
    answer = call("js_roll", *given)
    assert answer.startswith("✗")
    assert said in answer


def test_roll_has_no_settings_to_tell_its_language_so_it_fails_in_both():
    assert call("js_roll", "6/(d6-1)", 1.0) == "✗ 수식에서 0으로 나누게 됩니다. / The formula divides by zero."
    korean, english = call("js_roll", "가" * 300).split(" / ")
    assert korean.startswith("✗")
    assert not english.startswith("가")
    assert len(korean) + len(english) + 3 <= 255


def test_a_total_too_wide_for_32_bit_excel_is_a_float():
    answer = call("js_roll", "1000000 * 1000000")
    assert (answer, type(answer)) == (1e12, float)
