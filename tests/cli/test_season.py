"""Starting a new season, and being told which rulings have changed."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, resolve
from jeongsan.cli import main
from jeongsan.session.changes import change_of, entry_of
from tests.support.campaigns import write_folder

RELEASED = Path(__file__).parent.parent / "released" / "format-1"
LOG = 'id,actor,action,target,dice\n1,,battle,"A, B",\n2,A,attack,B,{die}\n3,B,defend,,1\n4,A,dance,,'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def night(language="en", die=5, hp=50, **tables):
    settings = f"key,value\nsystem,wizard\nformat,2\nseed,old\nlanguage,{language}"
    log = LOG.format(die=die)
    write_folder(Path("night"), settings=settings, roster=f"name,faction,hp\nA,N,50\nB,S,{hp}", log=log, **tables)


def listed(**edits):
    night(**edits)
    assert main(["resolve", "night", "--out", "r.xlsx"]) == 0
    book = load_workbook("r.xlsx")
    tabs = [tab for tab in book if tab.title in ("changes", "변경")]
    return [str(row[1]) for tab in tabs for row in tab.iter_rows(min_row=2, values_only=True)]


@pytest.mark.parametrize("name", ["next.xlsx", "next.xlsm"])
def test_a_season_keeps_all_but_the_log_and_the_seed(name):
    night(hp=40)
    assert main(["new", "night", "--season", "--out", name]) == 0
    campaign = load_campaign(name)
    assert not campaign.log and campaign.settings["seed"].startswith("js-")
    assert [each["hp"] for each in campaign.roster] == [50, 40]


def test_a_season_of_an_xlsm_keeps_its_own_wording_and_the_list_of_messages():
    night(wording="key,own_wording\nwizard.attacks,{name} lunges!")
    assert main(["new", "night", "--wording", "--out", "first.xlsm"]) == 0
    assert main(["new", "first.xlsm", "--season", "--out", "next.xlsm"]) == 0
    first, following = (
        [cell.value for cell in load_workbook(name)["settings"]["A"]] for name in ("first.xlsm", "next.xlsm")
    )
    assert following == first
    assert load_campaign("next.xlsm").rewordings == {"wizard.attacks": "{name} lunges!"}


def test_wording_in_the_settings_is_kept_beside_a_tab_that_lists_its_key():
    night(wording="key,own_wording\nwizard.attacks,")
    with Path("night/settings.csv").open("a") as settings:
        settings.write("\nwizard.attacks,{name} lunges!")
    assert main(["new", "night", "--out", "copy.xlsx"]) == 0
    assert load_campaign("copy.xlsx").rewordings == {"wizard.attacks": "{name} lunges!"}


@pytest.mark.parametrize(
    ("edits", "ids"),
    [
        ({}, []),
        ({"language": "ko"}, []),
        ({"die": 4}, ["2", "3"]),
        ({"hp": 40}, []),
        ({"die": 4, "language": "ko"}, ["2", "3"]),
    ],
)
def test_only_what_was_ruled_otherwise_is_listed(edits, ids):
    assert listed() == []
    assert listed(**edits) == ids


def test_typing_the_die_that_was_rolled_is_no_change():
    assert listed(die="") == []
    rolled = resolve(load_campaign("night")).rulings[1]
    assert "automatically" in rolled.text
    assert listed(die=rolled.dice[0]) == []
    assert listed(die="") == []
    assert listed(die=rolled.dice[0] % 6 + 1) == ["2", "3"]


def as_first_released(ruling, line, language):
    """That release remembered a ruling's text, and nothing of what it ruled."""
    return entry_of(ruling, language)._replace(line=line, gist="", edition="")


@pytest.mark.parametrize(
    ("name", "row_id", "line"),
    [
        ("alshard", "15", "오우거가 분노를 사용합니다.\n수치: 4.\n오우거 HP 32 → 29."),  # HP is now named further off
        ("chess", "44", "로즈가 마카롱을 사용합니다(회복 20, 남은 수량 0). HP 38 → 58."),  # a notice now repeats it
    ],
)
def test_a_ruling_of_the_first_release_is_not_listed_for_its_words(name, row_id, line):
    rulings = resolve(load_campaign(RELEASED / f"{name}.xlsx")).rulings
    ruling = next(each for each in rulings if each.row.id == row_id)
    assert change_of(as_first_released(ruling, line, "ko"), entry_of(ruling, "ko"), "ko") is None


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("B HP 50 → 46(피해 5 - 1 = 4).", False),
        ("B HP 40 → 36(피해 5 - 1 = 4).", True),
        ("B HP 50 → 46(피해 9 - 1 = 8).", True),
        ("B HP 50 → 46. B MP 9 → 7.", True),
    ],
)
def test_other_numbers_in_a_ruling_of_the_first_release_are_listed(line, changed):
    night()
    ruling = resolve(load_campaign("night")).rulings[2]
    assert bool(change_of(as_first_released(ruling, line, "en"), entry_of(ruling, "en"), "en")) == changed
