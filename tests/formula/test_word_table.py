import pytest

from jeongsan.formula import Formula, FormulaError
from jeongsan.formula.word_table import WordTable


@pytest.fixture
def words():
    table = WordTable()
    for word in ("Old Harbour", "숲", "7", "D5"):
        table.add(word)
    return table


@pytest.mark.parametrize(
    ("source", "zone", "working"),
    [
        ('zone = "oldharbour"', "Old Harbour", "Old Harbour == Old Harbour = 1"),
        ("zone != “숲”", "D5", "D5 ≠ 숲 = 1"),
        ("if(zone = '숲', 'D5', zone)", "숲", "D5"),
        ("zone + 1", "7", "7 + 1 = 8"),
    ],
)
def test_a_working_shows_words_as_the_table_spells_them(words, source, zone, working):
    assert Formula(source, ["zone"], words).working({"zone": words.number_of(zone)}) == working


def test_a_mistake_quotes_the_formula_as_it_was_typed(words):
    with pytest.raises(FormulaError, match='character 15 of `zone = "숲" or zome`'):
        Formula('zone = "숲" or zome', ["zone"], words)


def test_an_unknown_word_is_a_mistake(words):
    with pytest.raises(FormulaError, match="Did you mean 'Old Harbour'"):
        Formula('zone = "Old Harbor"', ["zone"], words)


def test_quotes_are_a_mistake_where_there_are_no_words():
    with pytest.raises(FormulaError, match="can't stand here"):
        Formula('zone = "숲"', ["zone"])
