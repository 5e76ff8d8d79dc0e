"""`jeongsan odds`, and its workbooks."""

import json

import pytest
from openpyxl import load_workbook

from jeongsan.cli import main
from jeongsan.odds.telling import percent
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import samples
from tests.odds.campaigns import BISHOP, KNIGHT, ROOK, tables
from tests.support.campaigns import write_folder


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["odds", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def chess(tmp_path):
    roster = KNIGHT | {"name": "Alice"}, ROOK | {"name": "=Hatter"}, BISHOP | {"name": "Dodo", "hp": 0}
    return write_folder(tmp_path / "chess", **tables("chess", *roster, seed="top-secret"))


def test_a_duel_as_json(run, chess):
    status, out, _ = run(chess, "alice", "=Hatter", "--json")
    found = json.loads(out)
    assert (status, found["exact"], found["draw"], found["interval"]) == (0, True, 0, None)
    assert (found["first"], found["second"]) == pytest.approx((0.5163078202, 0.4836921798), abs=1e-10)
    assert found["names"] == {"first": "Alice", "second": "=Hatter"}
    assert sum(found["turns"]["chances"].values()) == pytest.approx(1)
    assert (found["damage"]["first"]["min"], found["damage"]["first"]["max"]) == (0, 23)


def test_a_simulation_says_so_with_its_seed_and_interval(run, chess):
    arguments = chess, "Alice", "=Hatter", "--simulate", "--fights", 4, "--seed", "seven"
    found, (_, text, _) = json.loads(run(*arguments, "--json")[1]), run(*arguments)
    low, high = found["interval"]["first"]
    assert (found["exact"], found["fights"], found["seed"]) == (False, 4, "seven")
    assert low <= found["first"] <= high
    assert f"({percent(low)} – {percent(high)})" in text
    assert "4 fights, seed seven" in text
    assert "top-secret" not in text + str(found)


def test_it_speaks_the_campaigns_language_or_the_one_asked_for(run, chess):
    assert "Alice wins    51.63%" in run(chess, "Alice", "=Hatter")[1]
    assert "정확한 확률" in run(chess, "Alice", "=Hatter", "--lang", "ko")[1]
    assert "forced return" in run(chess)[1]


def test_it_says_what_it_counts_and_what_it_leaves_out(run, tmp_path):
    """B falls to A's third blow, which is the fifth attack, or in the third turn if they attack together."""
    rules = {"skills": [{"name": "Hit", "effect": "damage", "amount": 1}], "stats": ""}
    for turns, length in (("alternate", "5.0 actions on average, counting both"), ("together", "3.0 turns on average")):
        folder = write_folder(tmp_path / turns, **tables("custom", {"hp": 9}, {"hp": 3}, turns=turns, **rules))
        duel, matrix = run(folder, "A", "B")[1], run(folder)[1]
        assert length in duel
        assert "75% or more, averaged over striking first and second" in matrix
        assert all("only makes plain attacks" in said for said in (duel, matrix))


def test_a_raid_is_told_and_written(run, tmp_path):
    """Those of North deal 10 a round. B fells one of them in each, and falls in the second before doing so again."""
    skills = [{"name": "=Hit", "effect": "damage", "amount": 5}]
    roster = {"hp": 5}, {"hp": 15}, {"hp": 5}
    folder = write_folder(tmp_path / "raid", **tables("custom", *roster, skills=skills, stats=""))
    arguments = folder, "North", "B", "--fights", 20, "--chance", "70%"
    said, found = run(*arguments, "--out", tmp_path / "raid.xlsx")[1], json.loads(run(*arguments, "--json")[1])
    assert (found["first"], found["sides"], found["rounds"]["mean"]) == (1, {"first": ["A", "C"], "second": ["B"]}, 2)
    assert (found["falls"]["B"]["chance"], found["boss"]["chance"], found["boss"]["hp"]) == (1, 0.7, 15)
    assert "For A, C to win 70% of the time, give B about 15 HP" in said
    assert found["policy"] in said
    assert "B의 HP를 약 15로" in run(*arguments, "--lang", "ko")[1]
    book = load_workbook(tmp_path / "raid.xlsx")
    assert book.sheetnames == ["Odds", "Who falls", "Skills", "Length", "Damage"]
    assert [cell.value for cell in book["Who falls"][4]][:2] == ["B", 1]
    assert not any(cell.data_type == "f" for tab in book for row in tab for cell in row)


def test_plain_leaves_skills_out(run):
    with_skills, plain = (
        json.loads(run("wizard", "아델", "데인", "--json", "--fights", 9, *more)[1]) for more in ([], ["--plain"])
    )
    assert (with_skills["exact"], plain["exact"], plain["first"]) == (False, True, pytest.approx(0.4240357128))


def test_a_fight_that_cannot_end_is_told_and_written(run, tmp_path):
    folder = write_folder(tmp_path / "walls", **tables("chess", BISHOP, BISHOP, bishop_defence=30))
    assert "can never end" in run(folder, "A", "B", "--out", tmp_path / "odds.xlsx")[1]
    assert load_workbook(tmp_path / "odds.xlsx").sheetnames == ["Odds", "Damage"]
    assert "Fights that never end" in run(folder)[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Alice"], "two sides"),
        (["Alice", "Alise"], "'Alise' is not in the roster"),
        (["Alice", "alice"], "Alice is on both sides"),
        (["North", "Alice"], "Alice is on both sides"),
        (["Alice, Alise", "=Hatter"], "'Alise' is not in the roster"),
        (["Alice", "=Hatter", "--chance", "100"], "from 1 to 99"),
        (["Alice", "=Hatter", "--chance", "0.5"], "from 1 to 99"),
        (["--chance", "50"], "needs two sides"),
        (["Alice", "Dodo"], "Dodo can't fight a duel (dead)"),
        (["--fights", "0"], "from 1 to"),
        (["--out", "odds.csv"], "must end in .xlsx"),
    ],
)
def test_what_cannot_be_done_is_explained(run, chess, arguments, said):
    status, out, error = run(chess, *arguments)
    assert (status, out) == (2, "")
    assert said in error


def test_a_duels_workbook_has_its_figures_and_charts(run, chess, tmp_path):
    run(chess, "Alice", "=Hatter", "--out", path := tmp_path / "duel.xlsx")
    book = load_workbook(path)
    assert [(tab.title, len(tab._charts)) for tab in book] == [("Odds", 1), ("Length", 1), ("Damage", 1)]
    assert book["Odds"]["B4"].value == pytest.approx(0.5163078202)
    assert sum(cell.value for cell in book["Length"]["B"][1:]) == pytest.approx(1, abs=0.001)
    assert sum(cell.value for cell in book["Damage"]["C"][1:]) == pytest.approx(1)
    assert not any(cell.data_type == "f" for tab in book for row in tab for cell in row)


def test_the_heat_map_is_blue_for_a_win_and_red_for_a_loss(run, tmp_path):
    folder = write_folder(tmp_path / "war", **tables("wizard", {"hp": 50}, {"hp": 5}))
    run(folder, "--out", path := tmp_path / "matrix.xlsx")
    book = load_workbook(path)
    win, loss = book["Win rates"]["C2"], book["Win rates"]["B3"]
    assert (win.value, loss.value) == pytest.approx((1, 0))
    assert (win.fill.fgColor.rgb[2:], loss.fill.fgColor.rgb[2:]) == ("7FB5F0", "F4978E")
    assert len(book["Ranking"]._charts) == 1
    assert book["Findings"]["A2"].value == "A beats B (100%)."


@pytest.mark.parametrize("campaign", [*NAMES.options, *samples()], ids=lambda each: getattr(each, "name", each))
@pytest.mark.slow
def test_every_template_and_sample_has_odds_by_both_routes(run, campaign):
    matrix = json.loads(run(campaign, "--json", "--fights", 1)[1])
    for duel in matrix["duels"]:
        assert duel["first"] + duel["second"] + duel["draw"] == pytest.approx(1)
    status, out, _ = run(campaign, *matrix["duels"][0]["names"].values(), "--json", "--simulate", "--fights", 2)
    assert (status, json.loads(out)["endless"]) == (0, 0)


def test_only_the_sure_and_the_impossible_read_as_100_and_0():
    assert [percent(chance) for chance in (0, 1e-9, 0.5, 0.9999, 1)] == ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]
