import pytest

from jeongsan.formula import Formula
from jeongsan.formula.change import ADDING_SIGNS, split_change


@pytest.mark.parametrize(
    ("line", "new"),
    [
        ("hp + 3", 13),
        ("hp−3", 7),
        ("hp = -3", -3),
        ("hp * 2 + 1", 21),
        ("hp *= 2 + 1", 30),
        ("hp - = 2 + 1", 7),
        ("hp ÷ 3", 3),
        (" max hp += hp ", 60),
    ],
)
def test_a_change_gives_its_new_value(line, new):
    values = {"hp": 10, "max_hp": 50}
    assert Formula(split_change(line).new_value, values).total(values) == new


@pytest.mark.parametrize("line", ["", "hp", "hp 3", "+ 3", " = 3"])
def test_a_change_needs_a_name_and_a_sign(line):
    assert split_change(line) is None


def test_only_the_given_signs_end_the_name():
    assert split_change("hp * 2", ADDING_SIGNS) is None
    assert split_change("a/b = 22:00-23:00", ADDING_SIGNS) == ("a/b", "", True, "22:00-23:00")
    assert split_change("zone =", ADDING_SIGNS) == ("zone", "", True, "")
