"""`jeongsan.Session`, as a program would use it. tests/systems/test_properties.py holds it to `resolve` at random."""

from datetime import datetime

import pytest

from jeongsan import Complaint, Session, load_campaign, resolve, write_campaign
from tests.support.campaigns import campaign_of, csv_of

TABLES = {
    "settings": "key,value\nsystem,sentinel\nlanguage,en\nseed,s\nformat,2",
    "roster": "name,faction,role,grade,aliases\nAda,N,sentinel,A,Addy\nCho,S,sentinel,B,",
}
BATTLE = 'id,actor,action,target,dice\n1,,battle,"Ada, Cho",20 1\n'


@pytest.fixture
def session():
    return Session(campaign_of(**TABLES, log=BATTLE))


def test_a_row_is_played_and_the_options_follow(session):
    assert {"action": "attack", "targets": ["Cho"]} in session.options("Addy")
    assert [each["action"] for each in session.options("Cho")] == ["status"]
    row = session.play(id="7", actor="Ada", action="[attack/Cho] [1d20] 18")
    assert (row["row"], row["id"], row["status"], row["dice"], row["rolled"]) == (3, "7", "ok", [18], [False])
    assert {"action": "defend", "targets": []} in session.options("Cho")
    session.play(번호=8, 행동자="Cho", 행동="방어", 다이스=[3], 시각=datetime(2026, 3, 1, 22))
    assert session.to_json()["characters"]["Cho"]["hp"] == 100 - ((18 + 5 * 5) - (3 + 2 * 4))


def test_the_campaign_is_left_as_it_was():
    campaign = campaign_of(**TABLES, log=BATTLE)
    before = resolve(campaign).to_json()
    Session(campaign).play(id="2", actor="Ada", action="attack", time="22:00", ready="yes")
    assert Session(campaign).to_json() == before


def test_a_row_that_is_not_ready_waits_though_the_log_has_no_such_column(session):
    assert session.play(id="2", actor="Ada", action="attack", ready=False)["status"] == "pending"
    assert session.play(id="3", actor="Ada", action="attack")["status"] == "ok"
    assert [row["status"] for row in session.to_json()["rows"]] == ["ok", "pending", "ok"]


@pytest.mark.parametrize("log", [None, "\n", "id,time,actor,action,dice\n"], ids=["absent", "empty", "a header"])
def test_times_and_warnings_are_those_of_the_longer_log(log):
    rows = [
        {"id": 1, "time": "2026-03-01 22:30", "actor": "", "action": "tick", "dice": ""},
        {"id": 2, "time": "2:34", "actor": "Eve", "action": "attack", "dice": ""},
        {"id": 2, "time": "", "actor": "Eve", "action": "attack", "dice": ""},
        {"id": 3, "time": "soon", "actor": "Ada", "action": "attack", "dice": "x"},
    ]
    session, whole = Session(campaign_of(**TABLES, log=log)), resolve(campaign_of(**TABLES, log=csv_of(rows))).to_json()
    assert [session.play(**row) for row in rows] == whole["rows"]
    assert session.to_json() == whole
    assert [warning.partition(":")[0] for warning in whole["warnings"]] == ["log!B3", "log!A4", "log!C3"]


def test_in_a_workbook_it_takes_the_first_spare_row(tmp_path):
    write_campaign(campaign_of(**TABLES, log=BATTLE), tmp_path / "campaign.xlsx")
    session = Session(load_campaign(tmp_path / "campaign.xlsx"))
    assert session.play(id="2", actor="Ada", action="attack")["row"] == 3
    assert [row["status"] for row in session.to_json()["rows"]] == ["ok", "ok"]


def test_a_column_of_the_organisers_own_may_be_given():
    session = Session(campaign_of(**TABLES, log="action,staff\ntick,Kim"))
    assert session.play(action="tick", staff="Lee")["status"] == "ok"


@pytest.mark.parametrize(
    ("mistake", "error", "says"),
    [
        (lambda session: session.play(action="attack", who="Ada"), TypeError, "no column 'who'. It has: id, time"),
        (lambda session: session.play(action="attack", 행동="공격"), TypeError, "'action' is given twice"),
        (lambda session: session.play(action="attack", dice={8}), TypeError, "'dice' takes text"),
        (lambda session: session.play(actor="Ada", action=" "), Complaint, "needs an action"),
        (lambda session: session.options("Adda"), Complaint, "'Adda' is not in the roster"),
        (lambda session: session.options(""), Complaint, "roster"),
        (lambda session: session.options(None), TypeError, "a character's name"),
        (lambda session: Session("campaign.xlsx"), TypeError, "load_campaign"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(session, mistake, error, says):
    before = session.to_json()
    with pytest.raises(error, match=says):
        mistake(session)
    assert session.to_json() == before
