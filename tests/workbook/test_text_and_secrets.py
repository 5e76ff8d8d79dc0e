"""People's text stays text, and secrets stay with the organisers."""

import zipfile

import pytest
from openpyxl import load_workbook

import jeongsan
from jeongsan.tables.bundled import samples
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign
from jeongsan.workbook.calculator import calculator_of
from tests.support.battle_tab import Runner
from tests.support.campaigns import campaign_of, csv_of

ODD_NAMES = ["=1+1", "@x", "a*", "ab", "O'Neil", "007", "7", "🐺", 'say "hi"', "{x}", "TRUE"]
SENTINEL = "key,value\nsystem,sentinel\nlanguage,en\nseed,SEEDMARK"


def xml_of(path):
    with zipfile.ZipFile(path) as package:
        return "".join(package.read(name).decode() for name in package.namelist())


def values_of(path):
    return {cell for tab in load_workbook(path, read_only=True, data_only=True) for row in tab.values for cell in row}


@pytest.fixture(scope="module")
def odd():
    roster = csv_of([{"name": name, "hp": 50 + n} for n, name in enumerate(ODD_NAMES)])
    log = csv_of([{"id": name, "action": "adjust", "target": name, "value": "hp = 0"} for name in ODD_NAMES])
    return campaign_of(settings=SENTINEL, roster=roster, log=log)


def test_odd_names_stay_text_in_every_workbook(odd, tmp_path):
    result = jeongsan.resolve(odd)
    jeongsan.write_campaign(odd, tmp_path / "campaign.xlsx")
    jeongsan.write_results(result, tmp_path / "results.xlsx")
    jeongsan.write_published(result, tmp_path / "public.xlsx")
    for path in tmp_path.iterdir():
        assert values_of(path) >= set(ODD_NAMES), path
        assert "<f>1+1" not in xml_of(path)
    assert jeongsan.resolve(jeongsan.load_campaign(tmp_path / "campaign.xlsx")).to_json() == result.to_json()


def test_odd_names_are_looked_up_exactly_in_a_calculator(odd):
    screen = Runner(odd, rows=len(ODD_NAMES)).type([("", "adjust", name, "-1") for name in ODD_NAMES])
    assert screen.hp == {name: 49 + n for n, name in enumerate(ODD_NAMES)}


@pytest.fixture(scope="module")
def marked():
    return campaign_of(
        settings=SENTINEL,
        roster="name,faction,role,hp,zone\nOURNAME,North,search,71001,a\nTHEIRNAME,South,search,72002,b",
        map="zone,row,col,secret,amount,text\na,1,1,clue,,OURCLUE\nb,1,2,clue,,THEIRCLUE\nc,1,3,trap,73003,TRAPTEXT",
        skills="name\nSKILLMARK",
        log="id,actor,action,dice,note\n1,OURNAME,investigate,1,NOTEMARK\n2,THEIRNAME,investigate,1,",
    )


MARKS = {"SEEDMARK", "OURNAME", "71001", "THEIRNAME", "72002", "OURCLUE", "THEIRCLUE", "73003", "TRAPTEXT"}
MARKS |= {"SKILLMARK", "NOTEMARK"}


@pytest.mark.parametrize(("faction", "known"), [(None, set()), ("north", {"OURNAME", "71001", "OURCLUE"})])
def test_a_publication_holds_only_what_its_readers_may_know(marked, faction, known, tmp_path):
    jeongsan.write_published(jeongsan.resolve(marked), path := tmp_path / "out.xlsx", faction=faction)
    assert {mark for mark in MARKS if mark in xml_of(path)} == known


@pytest.mark.parametrize(
    ("roster", "known"), [(False, set()), (True, {"OURNAME", "71001", "THEIRNAME", "72002", "SKILLMARK"})]
)
def test_a_calculator_has_the_roster_only_on_request_and_never_a_secret(marked, roster, known):
    cells = " ".join(str(c.value) for s in calculator_of(marked, with_roster=roster).sheets() for c in s.cells.values())
    assert {mark for mark in MARKS if mark in cells} == known


@pytest.mark.parametrize("sample", samples(), ids=lambda path: path.name)
def test_no_publication_of_a_sample_shows_the_seed_or_a_living_enemy(sample, tmp_path):
    result = jeongsan.resolve(read_campaign(read_folder(sample)))
    game = result.game
    for faction in [None, *game.factions]:
        jeongsan.write_published(result, path := tmp_path / "out.xlsx", faction=faction)
        shown = values_of(path)
        assert str(game.settings["seed"]) not in " ".join(map(str, shown))
        named = {name for cell in shown if isinstance(cell, str) for name in cell.split(", ")}
        living = {name for name, character in game.characters.items() if character.hp}
        own = {name for name in living if game.characters[name].faction == faction} - game.npcs
        assert named & living == (living if game.settings.get("positions") == "open" else own)


def published(faction, tmp_path, **tables):
    """The file's XML, less the part that holds the time of writing."""
    result = jeongsan.resolve(campaign_of(**tables))
    assert not result.refused
    jeongsan.write_published(result, path := tmp_path / "out.xlsx", faction=faction)
    with zipfile.ZipFile(path) as package:
        return "".join(package.read(name).decode() for name in package.namelist() if name.startswith("xl/"))


def war(system, enemy_zone, marker):
    """The enemy's name, HP and money, the hidden shillings and the seed all hold the marker."""
    return {
        "settings": f"key,value\nsystem,{system}\nseed,SEED{marker}",
        "roster": "name,faction,piece,zone,hp,money\n"
        f"Ours,North,rook,a,71001,71002\nTheirs{marker},South,rook,{enemy_zone},{marker},{marker}",
        "map": f"zone,row,col,amount\na,1,1,\nb,1,2,{marker}\nc,1,3,",
    }


@pytest.mark.parametrize("faction", [None, "North"])
@pytest.mark.parametrize("system", ["wizard", "chess", "sentinel"])
def test_a_publication_is_the_same_whatever_the_enemys_secrets_are(system, faction, tmp_path):
    xml = published(faction, tmp_path, **war(system, "b", 72002))
    assert "72002" not in xml
    assert ("71001" in xml) == bool(faction)
    assert xml == published(faction, tmp_path, **war(system, "c", 73003))


@pytest.mark.parametrize("faction", [None, "South"])
def test_the_public_learns_of_a_wizard_night_only_when_its_hours_close(faction, tmp_path):
    tables = war("wizard", "c", 72002)
    night = "id,time,actor,action,target,value\n1,2026-03-01 22:00,,adjust,Ours,money = 4500\n2,22:01,Ours,buy,b,\n"
    before = published(faction, tmp_path, **tables)
    assert published(faction, tmp_path, **tables, log=night) == before
    assert published(faction, tmp_path, **tables, log=night + "3,23:30,,end,,") != before
