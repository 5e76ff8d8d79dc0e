import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from jeongsan import load_campaign, resolve
from jeongsan.cli import main
from jeongsan.engine.telling.plain import plain
from jeongsan.engine.telling.turns_left import TurnsLeft
from jeongsan.tables.bundled import SAMPLES
from tests.support.campaigns import ROOT, write_folder

SAMPLE = SAMPLES / "sentinel"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


def test_an_organiser_makes_a_workbook_types_a_fight_and_gets_it_settled(run):
    assert run("new", "센티넬", "--out", "캠페인.xlsx")[0] == 0
    book = load_workbook("캠페인.xlsx")
    fight = [("", "전투", "하늘, 바다", "12 5"), ("서하", "간다! [공격/바다]", "", "8 15"), ("바다", "방어", "", "3 4")]
    for row, (actor, action, target, dice) in enumerate(fight, 2):
        for column, value in zip("CDEGH", (actor, action, target, dice, "O"), strict=True):
            book["기록"][f"{column}{row}"] = value
    book.save("캠페인.xlsx")
    status, out, _ = run("resolve", "캠페인.xlsx", "--strict", "--out", "결과.xlsx")
    assert status == 0
    assert "하늘이 바다를 공격합니다(다이스 8, 15). 공격력은 8+15 + 5×5 + 2×6 = 60입니다." in out
    assert "차례: 바다" in out
    # The imprinted Sea defends with 3+4 + 2×5 + 5×4 = 37.
    assert list(load_workbook("결과.xlsx")["현황"].values)[3][:6] == ("파도", "바다", "남부", 77, 100, "■■■■■■■■□□")


def test_a_condition_shows_the_turns_that_it_has_left():
    assert plain(TurnsLeft({"화상": 2}), "ko") == "화상(2턴 남음)"


def test_even_rows_of_hexes_are_drawn_half_a_hex_to_the_right(run):
    run("resolve", SAMPLE, "--out", "results.xlsx")
    board = load_workbook("results.xlsx")["전황도"]
    assert [board[cell].value for cell in ("A3", "C3", "B5", "A7")] == ["1", "2", "5", "8"]


@pytest.mark.parametrize("log", ["", "1,A,pass", '1,A,pass\n2,A,"""rows"": ["'], ids=["empty", "one row", "two rows"])
def test_the_printed_json_is_the_librarys(run, tmp_path, log):
    tables = {"settings": "key,value\nsystem,sentinel", "roster": "name\nA", "log": f"id,actor,action\n{log}"}
    folder = write_folder(tmp_path / "campaign", **tables)
    assert json.loads(run("resolve", folder, "--json")[1]) == resolve(load_campaign(folder)).to_json()


def test_strict_exits_with_one_if_a_row_was_refused_and_json_stands_alone(run):
    status, out, _ = run("resolve", SAMPLE, "--json", "--strict", "--out", "results.xlsx")
    assert (status, json.loads(out)["format"]) == (1, 1)
    assert run("resolve", SAMPLE)[0] == 0


@pytest.mark.parametrize("command", ["resolve", "calculator", "publish", "new"])
def test_a_campaign_is_never_written_over(run, command):
    run("new", "sentinel", "--lang", "en", "--out", "mine.xlsx")
    before = Path("mine.xlsx").read_bytes()
    for source in ("./mine.xlsx", SAMPLE):
        status, _, err = run(command, source, "--out", "mine.xlsx")
        assert (status, "mine.xlsx" in err) == (2, True)
    assert Path("mine.xlsx").read_bytes() == before


def test_an_earlier_output_is_replaced_but_not_a_file_of_ones_own(run):
    assert [run("publish", SAMPLE, "--out", "out.xlsx")[0] for _ in range(2)] == [0, 0]
    Workbook().save("budget.xlsx")
    Path("locked.xlsx").write_bytes(b"\xd0\xcf\x11\xe0")
    assert [run("publish", SAMPLE, "--out", name)[0] for name in ("budget.xlsx", "locked.xlsx")] == [2, 2]
    assert run("publish", SAMPLE, "--out", "가" * 200 + ".xlsx")[0] == 2


@pytest.mark.parametrize("trouble", [PermissionError, KeyboardInterrupt])
def test_a_write_that_fails_leaves_the_old_file_whole(run, monkeypatch, trouble):
    run("resolve", SAMPLE, "--out", "out.xlsx")
    old = Path("out.xlsx").read_bytes()

    def fail(*_):
        raise trouble

    monkeypatch.setattr(Path, "replace", fail)
    status, _, err = run("publish", SAMPLE, "--out", "out.xlsx")
    assert (status, "엑셀에서 열려 있다면" in err) == ((2, True) if trouble is PermissionError else (130, False))
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("out.xlsx", old)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["resolve", "nowhere.xlsx"], "no such file"),
        (["resolve", SAMPLE / "log.csv"], "Give the folder"),
        (["resolve", "."], "no 'settings' table"),
        (["new", "sentinal", "--out", "x.xlsx"], "Did you mean 'sentinel'?"),
        (["new", "sentinel", "--lang", "en", "--out", "x.csv"], "must end in"),
        (["publish", SAMPLE, "--for", "센타", "--out", "x.xlsx"], "혹시 '센터'인가요?"),
        (["verify", "."], "that publish --reveal wrote"),
        (["roll", "2d6+"], "character 5"),
        (["roll", "6/(d6-1)", "--dice", "1"], "divides by zero"),
        (["roll", "2d6", "--dice", "7 1"], "can't show 7"),
    ],
)
def test_what_cannot_be_done_exits_with_two_and_says_why(run, arguments, words):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_no_command_lists_them(run, capsys):
    with pytest.raises(SystemExit, match="2"):
        run()
    assert "open the desk" in capsys.readouterr().err


def test_a_new_folder_may_have_a_dot_in_its_name(run):
    assert run("new", "chess", "--out", "시즌 1.5")[0] == 0
    assert Path("시즌 1.5/log.csv").is_file()


def test_doctor_fails_a_workbook_that_is_missing_or_is_no_campaign(run):
    Workbook().save("budget.xlsx")
    run("new", "chess", "--out", "mine.xlsx")
    assert [run("doctor", name)[0] for name in ("nowhere.xlsx", "budget.xlsx", "mine.xlsx")] == [2, 2, 0]


def test_a_flag_may_come_between_the_other_arguments(run):
    status, out, _ = run("odds", SAMPLE, "--json", "하늘", "--plain", "바다")
    assert (status, json.loads(out)["exact"]) == (0, True)


def test_roll_shows_its_working_and_rolls_what_is_not_given(run):
    assert run("roll", "2d20kh1+5", "--dice", "8 20")[1] == "2d20kh1+5: 20[8,20]+5 = 25\n"
    assert run("roll", "-7/2")[1] == "-7/2: (-7)/2 = -3.5 → -4\n"
    rolls = [json.loads(run("roll", "d6+d2", "--dice", "6 ?", "--json")[1]) for _ in range(60)]
    assert {(roll["total"], *roll["dice"]) for roll in rolls} == {(7, 6, 1), (8, 6, 2)}


def test_a_korean_console_gets_every_character(tmp_path):
    folder = write_folder(tmp_path / "캠페인", settings="key,value\nsystem,sentinel", roster="name\n🐺똠\n[red]x")
    environment = os.environ | {"PYTHONIOENCODING": "cp949", "PYTHONPATH": str(ROOT / "src")}
    done = subprocess.run([sys.executable, "-m", "jeongsan", "resolve", folder], capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "🐺똠" in done.stdout.decode() and "[red]x" in done.stdout.decode()
