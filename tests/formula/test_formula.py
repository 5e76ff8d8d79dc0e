from fractions import Fraction
from math import floor
from random import Random

import formualizer
import pytest
from openpyxl import Workbook, load_workbook

from jeongsan.engine.play.settings import Settings
from jeongsan.formula import Formula, FormulaError
from jeongsan.formula.evaluator import look_up
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.formula.spreadsheet import SheetWriter, quoted
from jeongsan.formula.working import pieces, writer
from jeongsan.sheet import column_letter
from jeongsan.wording import Term
from jeongsan.workbook.writer import to_bytes
from tests.support.spreadsheets import convert

VALUES = {"a": -7, "힘": 3, "बल": 0}


@pytest.mark.parametrize(
    ("source", "faces", "working"),
    [
        ("1 + 2*3", [], "1 + 2×3 = 7"),
        ("10 - (4 - 1)", [], "10 - (4 - 1) = 7"),
        ("a / 2", [], "(-7) / 2 = -3.5 → -4"),
        ("a % 3", [], "(-7) % 3 = 2"),
        ("d6/-3", [4], "4/(-3) = -1.33… → -2"),
        ("100 * 1.15", [], "100 × 1.15 = 115"),
        ("10 * (1 + 50 / 100)", [], "10 × (1 + 50 / 100) = 15"),
        ("5 / 2 * 3", [], "5 / 2 × 3 = 7.5 → 7"),
        ("1/3 + 1/3 + 1/3", [], "1/3 + 1/3 + 1/3 = 1"),
        ("round(10 * 25%) + round(a / 2)", [], "round(10 × 25%) + round((-7) / 2) = 0"),
        ("올림(d6 * .5) + 내림(a / 2) + ROUND(2.5, 0)", [3], "ceil(3 × .5) + floor((-7) / 2) + round(2.5) = 1"),
        ("200 * (1 + 힘%)", [], "200 × (1 + 3%) = 206"),
        ("0.1 + 0.2 = 0.3", [], "0.1 + 0.2 == 0.3 = 1"),
        ("7.5 % 2", [], "7.5 % 2 = 1.5 → 1"),
        ("2d6*3", [2, 4], "(2+4)×3 = 18"),
        ("2D20KH1+5", [8, 20], "20[8,20]+5 = 25"),
        ("4d6kl3", [6, 1, 5, 2], "8[6,1,5,2] = 8"),
        ("if(힘 > 2, d4, d6) + d8", [1, 2, 3], "1 + 3 = 4"),
        ("2 * if(बल, 1, 힘 + 1)", [], "2 × (3 + 1) = 8"),
        ("clamp(a, 0, 9) + abs(a) + MAX(1, 2)", [], "clamp((-7), 0, 9) + abs((-7)) + max(1, 2) = 9"),
        ("not 힘 = 4 and (बल or 5)", [], "(not 3 == 4) and (0 or 5) = 1"),
        ("＝최소（힘，９）×２", [], "min(3, 9)×2 = 6"),
        ("7", [], "7"),
    ],
)
def test_a_formula_gives_its_total_with_its_working(source, faces, working):
    formula = Formula(source, VALUES)
    assert formula.working(VALUES, faces) == working
    assert len(formula.sides) == len(faces)


def test_a_test_shown_alone_has_a_plain_equals_sign():
    formula = Formula("d20 = 20")
    assert (formula.steps({}, [20]), formula.working({}, [20])) == ("20 = 20", "20 == 20 = 1")


@pytest.mark.parametrize(
    ("source", "position", "words"),
    [
        ("1 + strenght", 4, "Did you mean 'strength'?"),
        ("1 + mni(1, 2)", 4, "Did you mean 'min'?"),
        ("(1 + 2", 0, "never closed"),
        ("1 +", 3, "stops"),
        ("", 0, "stops"),
        ("2 * 1.0000001", 4, "6 decimal places"),
        ("1 < 2 < 3", 6, "'and'"),
        ("if(1, 2)", 0, "takes 3"),
        ("2d6kh3", 0, "keep"),
        ("d0", 0, "sides"),
        ("60d6 + 41d6", 7, "at most 100 dice"),
        ("9" * 20, 0, "at most 1,000,000,000"),
        ("(" * 100 + "1" + ")" * 100, 26, "nest"),
        ("1+" * 300 + "1", 500, "500 characters"),
        ("__import__('os')", 0, "not a function"),
    ],
)
def test_a_mistake_is_reported_with_its_position(source, position, words):
    with pytest.raises(FormulaError) as raised:
        Formula(source, ["strength"])
    assert words in str(raised.value)
    assert raised.value.position == position


@pytest.mark.parametrize(
    ("source", "total"), [("a % -3", -2), ("7 % -3", -2), ("7%-3", -2), ("7 % - 3", -2), ("7%3", 1), ("9% (a)", 2)]
)
def test_a_remainder_is_not_taken_for_a_percentage(source, total):
    assert Formula(source, ["a"]).total({"a": 7}, ()) == total


@pytest.mark.parametrize(
    ("source", "total"),
    [("a*200%-3", 11), ("a * 200 % - 3", 11), ("200*(100%-15%)", 170), ("100*(100%-a/100)", 93), ("300% + a", 10)],
)
def test_a_percentage_is_not_taken_for_a_remainder(source, total):
    assert Formula(source, ["a"]).total({"a": 7}, ()) == total


@pytest.mark.parametrize(
    ("source", "values", "working"),
    [
        ("(x - y) * z", (31, 0, 1), "31"),
        ("(x - y) * z", (31, 0, 2), "31 × 2 = 62"),
        ("(x - y) * z", (31, 4, 1), "31 - 4 = 27"),
        ("(x - y) * z / 2", (31, 0, 2), "31"),
        ("(x - y) * z / 2", (31, 4, 3), "(31 - 4) × 3 / 2 = 40.5 → 40"),
    ],
)
def test_a_brief_working_leaves_out_what_changes_nothing(source, values, working):
    assert Formula(source, "xyz").with_brief_working().working(dict(zip("xyz", values, strict=True))) == working


def test_a_fraction_cannot_be_squared_for_ever():
    formula, value = Formula("x * x + 1 / 7", "x"), Fraction(1, 3)
    for _ in range(999):
        value = formula.exact({"x": value})
    assert 0.17 < value < 0.18 and value.denominator < 10**40


def test_names_can_be_respelt_in_the_other_language():
    assert Formula("Level*2 + max(레벨, 1)", [Term("level", "레벨")]).spelt("ko") == "레벨*2 + max(레벨, 1)"


@pytest.mark.parametrize("source", ["9 / luck", "9 % (d6 - 3)", "if(luck > 3, 1, 9 / luck)", "1 / 0"])
def test_a_possible_division_by_zero_is_found(source):
    with pytest.raises(FormulaError, match="divide by zero"):
        Formula(source, ["luck"]).bounds({"luck": (0, 10)})


@pytest.mark.parametrize("source", ["floor(9 / max(1, luck))", "if(luck, 9 / luck, 0)", "if(luck <= 0, 0, 9 / luck)"])
def test_a_guarded_division_is_allowed(source):
    assert Formula(source, ["luck"]).bounds({"luck": (0, 10)}) == (0, 9)


FRACTIONS = {"a": Fraction(-15, 2), "힘": 3, "बल": Fraction(1, 3)}


def random_source(random, depth):
    if not depth:
        return random.choice(
            [*VALUES, "d6", "2d20kh1", "4d6kl3", "3d4", str(random.randint(0, 12)), "-5", "1.15", "(35%)"]
        )
    x, y, z = (random_source(random, random.randint(0, depth - 1)) for _ in range(3))
    sign = random.choice(["+", "-", "*", "/", "%", "/", "%", "=", "!=", "<", "<=", ">", ">=", "and", "or"])
    shapes = [f"({x}) {sign} ({y})"] * 4 + [f"{x} {random.choice('+-*/%')} {y}"] * 4
    shapes += [f"-({x})", f"(not {x})", f"abs({x})", f"floor({x})", f"ceil({x})", f"round({x})", f"min({x}, {y})"]
    return random.choice(shapes + [f"{function}({x}, {y}, {z})" for function in ("max", "clamp", "if")])


def random_cases(count, values=VALUES):
    random, cases = Random(1), []
    while len(cases) < count:
        try:
            formula = Formula(random_source(random, 3), VALUES)
            faces = [random.randint(1, sides) for sides in formula.sides]
            steps = writer(pieces(formula.tree), look_up)(values, faces, None)
            cases.append((formula, faces, formula.exact(values, faces), steps))
        except (ZeroDivisionError, FormulaError):
            continue
    return cases


@pytest.mark.parametrize(("source", "total"), [("0 and 1/a", 0), ("7 or 1/a", 1), ("if(a, 1/a, 5)", 5)])
def test_a_part_that_is_not_needed_is_not_evaluated(source, total):
    assert Formula(source, ["a"]).total({"a": 0}) == total


def test_long_sums_can_name_one_another():
    steps = {f"s{n}": f"s{n + 1}" + "+1" * 240 for n in range(20)}
    assert Settings({}, steps).given(s20=7)["s0"] == 7 + 20 * 240


def test_the_deepest_formula_can_be_evaluated():
    formula = Formula("clamp(" * 24 + "d6" + ",2,5)" * 24)
    assert [formula.total({}, [face]) for face in (1, 4, 6)] == [2, 4, 5]
    assert Formula("if(d1," * 24 + "7" + ",0)" * 24).working({}, [1] * 24) == "7"


def test_bounds_hold_every_total():
    checked = 0
    for formula, _, total, _ in random_cases(600):
        try:
            low, high = formula.bounds({name: (value - 1, value + 2) for name, value in VALUES.items()})
        except FormulaError:
            continue
        assert low <= total <= high, formula
        checked += 1
    assert checked > 300


class WriterWithCells(SheetWriter):
    """Gives each shared part a cell of its own, as a calculator does."""

    def __init__(self, values, faces, parts):
        super().__init__(values.get, faces)
        self.parts = parts

    def shared(self, formula):
        if constant(formula) is not None:
            return formula
        self.parts.append(formula)
        return f"CZ{len(self.parts)}"


@pytest.mark.parametrize("engine", ["formualizer", "libreoffice"])
def test_a_spreadsheet_agrees_with_the_engine(engine, tmp_path):
    cases, book, parts = random_cases(800, FRACTIONS), Workbook(), []
    assert sum("/" in formula.source and total < 0 for formula, _, total, _ in cases) > 30
    for row, (formula, faces, _, _) in enumerate(cases, 1):
        a, strength, top, bottom, *dice = (f"{column_letter(column)}{row}" for column in range(3, 7 + len(faces)))
        speller = WriterWithCells({"a": Ratio(a, "2"), "힘": Ratio(strength), "बल": Ratio(top, bottom)}, dice, parts)
        working = speller.working(pieces(formula.tree), lambda name: speller.digits(speller.value(name)))  # noqa: B023
        book.active.append([f"={speller.number(formula.tree)}", f'={working}&""', -15, 3, 1, 3, *faces])
    for row, part in enumerate(parts, 1):
        book.active[f"CZ{row}"] = f"={part}"
    (path := tmp_path / "formulas.xlsx").write_bytes(to_bytes(book))
    if engine == "formualizer":
        formualizer.recalculate_xlsx_file(str(path))
    else:
        [path] = convert([path], tmp_path / "calculated")
    calculated = list(load_workbook(path, data_only=True).active.iter_rows(1, len(cases), 1, 2, values_only=True))
    assert calculated == [(floor(total), steps) for _, _, total, steps in cases]


def test_quoted_text_cannot_leave_its_quotes_or_outgrow_them():
    assert quoted('a"&B1&"') == '"a""&B1&"""'
    assert quoted("x" * 130) == f'"{"x" * 120}"&"{"x" * 10}"'
