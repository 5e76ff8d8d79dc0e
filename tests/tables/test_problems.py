"""A campaign that can't be read names each cell and its fix."""

import zipfile

import pytest

from jeongsan import CampaignError, limits, load_campaign, resolve
from tests.support.campaigns import campaign_of, write_folder

SETTINGS = "key,value\nsystem,sentinel\nlanguage,en\n"


def problems(**tables):
    with pytest.raises(CampaignError) as raised:
        campaign_of(**{"settings": SETTINGS, "roster": "name\nAnn", **tables})
    return [problem.say("en") for problem in raised.value.problems]


def test_every_problem_is_listed_at_once():
    found = problems(
        settings=SETTINGS + "atack,1\nseed,1\n시드,2\ndefence,guide_dye + 1",
        roster="title\n\nname,grade,hp,zone,npc\nAnn,Z,ten,1,\nAnn,A,#REF!,tower,perhaps\n,A,,,",
        map="zone,row,col\n1,1,1\nTowers,1,1\n3,2,",
        skills="name,owner,amount\nBolt,Anne,2d",
    )
    assert " ".join(line.split(":")[0] for line in found) == (
        "settings!A4 settings!A6 settings!B7 roster!B4 roster!C4 roster!C5 roster!E5 roster!A5 roster!A6 "
        "skills!C2 skills!B2 map!B3 map!C4"
    )
    assert "Did you mean 'attack'?" in found[0]
    assert "Did you mean 'guide_die'?" in found[2]
    assert "Did you mean 'Ann'?" in found[10]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"roster": "", "rooster": "name\nAnn"}, "If 'rooster' is that table, rename it."),
        ({"명단": "name\nBo"}, "is the roster table too"),
        ({"roster": "nmae,hp\nAnn,1", "skills": "name,owner\nBolt,Ann"}, "roster!A1: There is no 'name' column"),
        ({"roster": "name,hp,체력\nAnn,1,2"}, "roster!C1: The column 'hp' is also in roster!B1"),
        ({"roster": "name,hp\nAnn,4,500"}, "roster!A2: This row has more cells than the header"),
        ({"roster": "name,hp\nAnn,1.000"}, "roster!B2: '1.000' is not a whole number"),
        ({"roster": "name,hp\nAnn,-1"}, "roster!B2: -1 is out of range"),
        (
            {"roster": "name,zone\nAnn,towr", "map": "zone\ntower"},
            "roster!B2: 'towr' is not in the zone column of map. Did",
        ),
        ({"roster": 'name\n"Ann\nBo'}, "breaks off at row 2"),
        ({"settings": "key,value\nseed,1"}, "Add a row with the key 'system'"),
        ({"settings": "key,value\nsystem,sentinal"}, "settings!B2: 'sentinal' is not one of"),
        ({"settings": SETTINGS + "format,4\nnovelty,1"}, "from a newer Jeongsan"),
        ({"settings": SETTINGS + "attack,d20 + 1"}, "can't roll dice of its own"),
        ({"settings": SETTINGS + "attack,100 / guide_mod"}, "divide by zero"),
        ({"log": "id,who,what\n1,Ann,pass"}, "There is no 'action' column"),
    ],
)
def test_a_problem_names_its_cause(tables, words):
    [found] = problems(**tables)
    assert words in found


def test_what_looks_misspelt_is_left_alone_with_a_warning():
    campaign = campaign_of(settings=SETTINGS, roster="name,grde,twitter\nAnn,A,@ann", skils="name\nBolt", plans="x")
    assert [warning.say("en") for warning in campaign.warnings] == [
        "roster!B1: The column 'grde' is being left alone. Did you mean 'grade'?",
        "skils: This tab is being left alone. Did you mean 'skills'?",
    ]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        (
            {"log": "action,다이스(눈)\ntick,"},
            "log!B1: The column '다이스(눈)' is being left alone. Did you mean '다이스'?",
        ),
        ({"log": "action,faces,link\ntick,3 4,x"}, "log!B1: This column is being left alone. If it holds the dice"),
        ({"log": "action,\ntick,22:05"}, "log!B1: This column is being left alone. If it holds the time"),
        ({"기록 1일차": "action\ntick"}, "Did you mean '기록'?"),
        ({"day one": "action\ntick"}, "No tab is named 'log'"),
        ({"log": "action", "log (2)": "action\ntick"}, "log (2): This tab is being left alone. Only one log"),
        ({"log": "time,action\n2026-03-01 22:33,tick\n2:34,tick"}, "log!A3: This is read as 2026-03-02 02:34"),
        ({"log": "time,action\n2026-03-01 23:30,tick\n22:00,tick"}, "log!A3: This is read as 2026-03-01 22:00"),
        ({"log": "time,action\n22:00,tick\n2026-03-01 22:05,tick"}, "log!A3: This is the first date"),
        ({"log": "actor,action,ready\nAnn,,yes"}, "log!B2: This row is ticked but has no action"),
        ({"log": "id,action\n1,tick\n1,tick"}, "log!A3: Row 2 is just the same"),
    ],
)
def test_what_would_otherwise_pass_unseen_gets_a_warning(tables, words):
    [warning] = campaign_of(settings=SETTINGS, roster="name\nAnn", **tables).warnings
    assert words in warning.say("en")


def test_an_ordinary_log_gets_no_warning():
    times = ["2026-03-01 23:50", "23:45", "00:20", "2026-03-02 22:00", "3월 9일 22:00"]
    log = "time,action,link\n" + "".join(f"{time},tick,dm\n" for time in times)
    assert campaign_of(settings=SETTINGS, roster="name\nAnn", log=log, plans="x").warnings == []


def test_blank_pools_take_their_defaults_and_zero_is_not_blank():
    roster = "name,hp,max_hp,npc\nA,,,\nB,0,,\nC,150,,\nD,,40,\nE,50,40,\n,,,FALSE"
    campaign = campaign_of(settings=SETTINGS, roster=roster)
    pools = [(each["hp"], each["max_hp"]) for each in resolve(campaign).to_json()["characters"].values()]
    assert pools == [(100, 100), (0, 100), (150, 150), (40, 40), (40, 40)]
    assert [warning.where for warning in campaign.warnings] == ["roster!B6"]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"roster": "name\n" + "\n".join(map(str, range(limits.CHARACTERS + 1)))}, "at most 2,000 rows"),
        ({"map": "zone\n" + "\n".join(map(str, range(limits.ZONES + 1)))}, "at most 10,000 rows"),
        ({"log": "action\n" + "tick\n" * (limits.LOG_ROWS + 1)}, "at most 200,000 rows"),
        ({"roster": "name" + ",x" * limits.COLUMNS + "\nAnn"}, "at most 200 columns"),
        ({"roster": "name\n" + "a" * (limits.CELL_LENGTH + 1)}, "at most 10,000 characters"),
        ({"roster": "name,hp\nAnn,1000000001"}, "out of range"),
    ],
    ids=["characters", "zones", "rows", "columns", "cell", "number"],
)
def test_input_past_a_limit_is_refused(tables, words, tmp_path):
    with pytest.raises(CampaignError, match=words):
        load_campaign(write_folder(tmp_path, **{"settings": SETTINGS, "roster": "name\nAnn", **tables}))


def test_a_workbook_too_large_is_refused_without_being_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10**6)
    with zipfile.ZipFile(path := tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/worksheets/sheet1.xml", bytes(10**6 + 1))
    with pytest.raises(CampaignError, match="at most 1 MB"):
        load_campaign(path)
