"""A campaign of an earlier format keeps its rulings, whichever way it is opened, and can be saved as the latest."""

from copy import deepcopy
from unittest import mock

import pytest

from jeongsan import CampaignError, Session, load_campaign, resolve
from jeongsan.cli import main
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema.edits import plain_tables
from jeongsan.excel import js_resolve
from jeongsan.session.follower import Follower
from jeongsan.systems import NAMES
from jeongsan.tables import bundled
from jeongsan.tables.campaign import read_tables
from jeongsan.tables.csv_folder import read_csv
from jeongsan.tables.log import read_log
from jeongsan.tables.reader import read_campaign
from jeongsan.tables.upgrade import OldRows, Upgrader
from jeongsan.wording import LANGUAGES
from tests.support.campaigns import campaign_of, csv_of, settle, write_folder

TABLES = {
    "roster": "name,faction\nAda,Vesper\nBen,Blackeye\nCho,Blackeye",
    "skills": "name,owner,effect,amount\nHail,Ada,damage,9\nWall,,guard,5",
}
OPENING = {"id": 1, "time": "22:00", "action": "battle", "target": "Ada, Ben, Cho"}
LOG = """id,time,actor,action,target,value,dice
1,22:00,,battle,"Ada, Ben, Cho, Ben",,
2,22:01,Ada,Take this! [attack/Ben] [1d6] 9,,,
3,22:02,Ben,[status],,,
4,22:02,Ben,defend,Ada,,
5,오늘 오후 11:04,Cho,attack,Ada,,3
6,22:03,Cho,[attack/Ada/hard],,,
7,22:06,,adjust,"Ada, Ben",hp -5,
8,22:07,,Good night! [end],,,"""
CODES = [None, None, "unknown_action", None, "bad_time", None, "unknown_name", None]


def settings(*more, system="wizard"):
    return "\n".join(["key,value", f"system,{system}", "language,en", *more])


def play(row, *more):
    return settle(settings=settings(*more), **TABLES, log=csv_of([OPENING, {"id": 2, "actor": "Ada", **row}]))


def old_tables():
    return {"settings": settings("format,1", "seed,pepper"), **TABLES, "log": LOG}


def old_tabs():
    return {name: read_csv(text) for name, text in old_tables().items()}


def places(warnings):
    return [warning.partition(": ")[0] for warning in warnings]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_template_and_sample_is_in_the_latest_format(language):
    for folder in (*bundled.samples(language), *(bundled.TEMPLATES / name / language for name in NAMES.options)):
        rows = next(grid for tab, grid in load_campaign(folder).tabs.items() if tab == "settings")
        assert [row[1] for row in rows if row and row[0] in ("format", "형식")] == ["3"], folder


def test_a_campaign_that_names_no_format_has_its_rules_read():
    skills = "name,effect,amount,requires\nHail,damage,9,hp < 10: Not yet."
    tables = {**TABLES, "skills": skills, "log": csv_of([OPENING, {"id": 2, "actor": "Ada", "action": "[Hail/Ben]"}])}
    assert "Not yet." in settle(settings=settings(), **tables)["rows"]["2"]["text"]
    assert settle(settings=settings("format,1"), **tables)["rows"]["2"]["status"] == "ok"


@pytest.mark.parametrize(
    ("row", "code", "cell"),
    [
        ({"action": "[status]"}, "unknown_action", "log!C3"),
        ({"action": "[포지션 사용/Ben]"}, "unknown_action", "log!C3"),
        ({"action": "[Hail 사용/Ben]"}, "bad_form", "log!C3"),
        ({"action": "[1/2] [Hail/Ben]"}, "two_commands", "log!C3"),
        ({"action": "[attack/Ben]", "dice": "🎲 3"}, "bad_dice", "log!F3"),
        ({"action": "[Hail/Ben]", "time": "오늘 오후 10:02"}, "bad_time", "log!B3"),
        ({"actor": "", "action": "[adjust/Ada, Ben/hp -1]"}, "unknown_name", "log!C3"),
        ({"actor": "", "action": "[adjust/Vesper/score +1]"}, "unknown_field", "log!C3"),
        ({"actor": "", "action": "[adjust/Ada/hp -10%]"}, "bad_value", "log!C3"),
        ({"actor": "", "action": "[adjust/Ada/hp -d6]", "dice": "3"}, "dice_count", "log!C3"),
    ],
)
def test_what_format_1_refused_stays_refused_and_its_cell_is_named(row, code, cell):
    old = play(row, "format,1")
    assert (old["rows"]["2"]["code"], places(old["warnings"])) == (code, ["settings!B4", cell])
    for later in ("format,2", "format,3", ""):
        new = play(row, later)
        assert (new["rows"]["2"]["status"], new["warnings"]) == ("ok", [])


@pytest.mark.parametrize("row", [{"action": "dance"}, {"action": "pass", "time": "soon"}, {"action": "[attack/Zed]"}])
def test_what_no_format_reads_is_left_as_it_is(row):
    assert play(row, "format,1") == play(row)


@pytest.mark.parametrize(
    ("row", "plain"),
    [
        ({"action": "[attack/Ben/Cho]"}, {"action": "[attack/Ben]"}),
        ({"action": "attack", "target": "Ben", "value": "hard"}, {"action": "[attack/Ben]"}),
        ({"action": "pass", "target": "Ben"}, {"action": "pass"}),
        ({"actor": "", "action": "good night! [end]"}, {"actor": "", "action": "end"}),
    ],
)
def test_what_format_1_passed_over_is_left_out_if_seeded_dice_could_change(row, plain):
    assert play(row, "format,1", "seed,pepper")["rows"] == play(plain, "seed,pepper")["rows"]
    assert play(row, "format,2", "seed,pepper")["rows"]["2"]["status"] == "refused"
    assert play(row, "format,1")["rows"]["2"]["code"] == play(row)["rows"]["2"]["code"] is not None


@pytest.mark.parametrize("action", ["defend", "Wall"])
def test_defending_an_ally_was_never_passed_over(action):
    rows = [{**OPENING, "target": "Ben, Cho, Ada"}, {"id": 2, "actor": "Ben", "action": action, "target": "Cho"}]
    result = settle(settings=settings("format,1", "seed,pepper"), **TABLES, log=csv_of(rows))
    assert result["rows"]["2"]["code"] == "bad_target"


def test_faces_in_the_value_cell_still_refuse_only_a_row_that_rolls():
    def code(action):
        return play({"action": action, "target": "Ben", "value": "4"}, "format,1", "seed,pepper")["rows"]["2"]["code"]

    assert (code("attack"), code("Hail")) == ("misplaced_dice", None)


def test_a_row_that_stays_refused_fires_the_timers_that_it_fired():
    """Any row opens the battle hours, but only a battle action that was read makes its actor's time run out."""

    def passed(action, **cells):
        row = play({"action": action, "time": "22:30", **cells}, "format,1")["rows"]["2"]
        assert row["status"] == "refused"
        return row["facts"].get("passed")

    assert passed("[스킬 사용/Ben]") is None
    assert passed("[attack/Ben]", dice="🎲 3") == ["Ada"]
    log = "id,time,actor,action\n1,22:00,Ada,[status]"
    assert "hours are open" in str(settle(settings=settings("format,1"), **TABLES, log=log)["rows"]["1"]["messages"])


def test_a_name_that_a_later_format_took_stays_the_organisers_own(tmp_path):
    tables = {
        "settings": settings("format,1", "time_zone,home"),
        "roster": "name,faction,별명\nAda,Vesper,Addie\nBen,Blackeye,",
        "items": "name,effect\nattack,my own notes",
        "wording": "key,own_wording\nwizard.attacks,{nonsense}",
        "log": 'id,actor,action,target,kept_refused\n1,,battle,"Ada, Ben",yes\n2,Addie,pass,,',
    }
    result = settle(**tables)
    assert [row["code"] for row in result["rows"].values()] == [None, "unknown_name"]
    assert places(result["warnings"]) == ["settings!B4", "settings!A5", "items", "wording", "roster!C1", "log!E1"]

    assert main(["new", str(write_folder(tmp_path / "old", **tables)), "--out", str(tmp_path / "new.xlsx")]) == 0
    copy = load_campaign(tmp_path / "new.xlsx", own_tabs=True)
    assert not copy.warnings and copy.own_tabs["items (own)"][1][1] == "my own notes"
    assert copy.tabs["roster"][1][list(copy.tabs["roster"][0]).index("별명 (참고)")] == "Addie"


def test_a_stat_may_have_a_name_that_a_later_format_took():
    campaign = campaign_of(settings=settings("format,1", "stats,account", system="custom"), roster="name,account\nA,7")
    assert (campaign.roster[0]["account"], campaign.warnings) == (7, [])


def test_a_message_is_still_reworded_by_its_old_key():
    tables = {**TABLES, "skills": "name,effect,amount,requires\nHail,damage,9,hp < 10"}
    log = csv_of([OPENING, {"id": 2, "actor": "Ada", "action": "[Hail/Ben]"}])
    in_a_tab = settle(
        settings=settings("format,2"), wording="key,own_wording\neffects.part.unmet,No!", **tables, log=log
    )
    in_the_settings = settle(settings=settings("format,2", "effects.part.unmet,No!"), **tables, log=log)
    assert in_a_tab["rows"]["2"]["text"] == in_the_settings["rows"]["2"]["text"] == "No!"


def test_mistakes_are_still_reported_at_their_own_cells():
    with pytest.raises(CampaignError, match="roster!D2"):
        campaign_of(**old_tables() | {"roster": "name,faction,aliases,hp\nAda,Vesper,Addie,lots"})


def test_the_tabs_that_were_given_are_not_changed():
    tabs = old_tabs()
    before, campaign = deepcopy(tabs), read_campaign(tabs)
    assert tabs == before == campaign.tabs
    assert list(campaign.typed["log"].header) == before["log"][0]


def test_a_row_that_spills_past_its_header_stays_refused_when_columns_are_added():
    result = settle(**old_tables() | {"log": LOG + "\n9,22:08,,tick,,,,spilt"})
    assert [row["code"] for row in result["rows"].values()] == [*CODES, "bad_cell"]


@pytest.mark.parametrize("name", ["new.xlsx", "new.xlsm"])
def test_a_copy_is_in_the_latest_format_with_the_same_rulings(name, tmp_path):
    old = write_folder(tmp_path / "old", **old_tables())
    assert main(["new", str(old), "--out", str(tmp_path / name)]) == 0
    copy = load_campaign(tmp_path / name)
    before, after = resolve(load_campaign(old)).to_json(), resolve(copy).to_json()
    assert [row["code"] for row in after["rows"]] == CODES
    assert after == before | {"warnings": []}
    assert ["format", "3"] in [[str(cell) for cell in row[:2]] for row in copy.tabs["settings"]]
    assert copy.typed["log"].rows[1][copy.typed["log"].columns["note"]] == "action: Take this! [attack/Ben] [1d6] 9"


def test_the_excel_functions_and_a_session_agree_with_resolve():
    tabs = old_tabs()
    whole = resolve(read_campaign(tabs)).to_json()
    lines = js_resolve(tabs["settings"], tabs["roster"], tabs["log"], None, tabs["skills"])[1:]
    assert all(row["text"] in line[0] for row, line in zip(whole["rows"], lines, strict=True))
    header, *rows = tabs["log"]
    session = Session(read_campaign(tabs | {"log": [header]}))
    assert [session.play(**dict(zip(header, row, strict=True))) for row in rows] == whole["rows"]
    assert session.to_json() == whole


def test_a_poll_plays_only_the_new_rows_and_an_edit_is_upgraded_afresh():
    tabs, follower = old_tabs(), Follower()
    last = tabs["log"].pop()
    follower.settle(tabs)
    tabs["log"].append(last)
    with mock.patch.object(Replay, "play", autospec=True, side_effect=Replay.play) as played:
        result = follower.settle(tabs)
    assert {call.args[1].id for call in played.call_args_list} == {"8"}
    assert result.to_json() == resolve(read_campaign(tabs)).to_json()
    tabs["log"][3][3] = "[pass]"
    assert follower.settle(tabs).to_json() == resolve(read_campaign(tabs)).to_json()


def test_rows_below_the_last_that_is_upgraded_are_read_as_today():
    upgraded = Upgrader().upgrade(old_tabs(), OldRows(5, plain_tables(read_campaign(old_tabs()))))
    codes = [ruling.code for ruling in resolve(read_tables(upgraded.tabs, read_log)).rulings]
    assert codes[:4] == CODES[:4] and codes[6:] == [None, "organiser_only"]


def test_a_long_list_of_notes_is_cut_short():
    log = csv_of([{"id": number, "actor": "Ada", "action": "[status]"} for number in range(60)])
    *_, last = warnings = settle(settings=settings("format,1"), **TABLES, log=log)["warnings"]
    assert len(warnings) == 52 and last.startswith("log!C52: So are 10 more")


@pytest.mark.parametrize(
    ("mark", "code", "text"),
    [
        ("not_due: Too soon.", "not_due", "Too soon."),
        ("not_due", "not_due", "This row was refused, and stays so."),
        ("O", "refused", "This row was refused, and stays so."),
        ("She was {away}.", "refused", "She was {away}."),
        ("X", None, "Ada passes."),
    ],
)
def test_any_row_can_be_kept_refused(mark, code, text):
    row = play({"action": "pass", "kept_refused": mark})["rows"]["2"]
    assert row["code"] == code and row["text"].startswith(text)
