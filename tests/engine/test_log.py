"""The log's contract, which is the same in every system."""

import gc
import hashlib

import pytest

from tests.support.campaigns import settle

ROSTER = "name,faction,zone\nAnn,North,1\nBo,South,2\nCy,South,2\nDi,North,1"
MAP = "zone,links\n1,2\n2,\nAnn,"
HEADER = "id,actor,action,target,value,dice\n"
OPEN = 'b,,battle,"Ann, Bo",,9 1\n'


def play(log, settings="seed,pepper", header=HEADER, **tables):
    settings = f"key,value\nsystem,sentinel\nlanguage,en\n{settings}"
    return settle(**{"settings": settings, "roster": ROSTER, "map": MAP, "log": header + log, **tables})


def face(row_id, place, sides=20):
    return 1 + int(hashlib.sha256(f"pepper\n{row_id}\n{place}".encode()).hexdigest(), 16) % sides


@pytest.mark.parametrize("typed", ["8 20", '"8,20"', "8+20", '"8, 20"', "８　２０", "8-20", "(8/20)"])
def test_dice_are_read_however_they_are_separated(typed):
    assert play(f"1,Ann,spar,Bo,,{typed}")["rows"]["1"]["dice"] == [8, 20]


@pytest.mark.parametrize(
    ("typed", "code"),
    [("8", "dice_count"), ("8 9 10", "dice_count"), ("0 5", "impossible_face"), ("8 21", "impossible_face")]
    + [(typed, "bad_dice") for typed in ("-8 2", "8.2", "2d20", "#N/A")],
)
def test_wrong_dice_refuse_the_row(typed, code):
    row = play(f"1,Ann,spar,Bo,,{typed}")["rows"]["1"]
    assert (row["status"], row["code"], row["dice"]) == ("refused", code, [])


def test_a_rolled_face_depends_on_the_seed_the_id_and_its_place_alone():
    rows = play("x,Ann,spar,Bo,,\n가,Ann,spar,Bo,,7 ?")["rows"]
    assert rows["x"]["dice"] == [face("x", 0), face("x", 1)]
    assert rows["가"]["dice"] == [7, face("가", 1)]


@pytest.mark.parametrize(("settings", "code"), [("", "no_seed"), ("seed,s\nblank_dice,refuse", "dice_needed")])
def test_only_a_row_that_needs_a_roll_is_refused_for_want_of_one(settings, code):
    rows = play("1,Ann,spar,Bo,,3 ?\n2,Ann,spar,Bo,,3 4\n3,Ann,pass,,,", settings)["rows"]
    assert [row["code"] for row in rows.values()] == [code, None, None]


@pytest.mark.parametrize("row_id", ["7", ""])
def test_a_roll_needs_a_fresh_id_and_one_is_suggested(row_id):
    row = play(f"7,Ann,pass,,,\n{row_id},Ann,spar,Bo,,")["rows"][row_id]
    assert row["code"] == "bad_id"
    assert "Use 7b," in row["text"]


@pytest.mark.parametrize(
    "message",
    ["[attack/Bo]", "[ 공격 / bo ]", "［공격／Bo］", "【공격】", '"[quietly] She draws.\n\nThen: [ATTACK/Bo] (go)"'],
)
def test_a_command_is_found_in_a_pasted_message(message):
    assert play(f"{OPEN}1,Ann,{message},,,5")["rows"]["1"]["facts"] == {"attack": 5}


@pytest.mark.parametrize(
    ("message", "target", "code", "words"),
    [
        ("[attack/Bo] or [flee]", "", "two_commands", "one at a time"),
        ("[attack/Bo] [atack/Cy]", "", "two_commands", "one at a time"),
        ("[attack Bo]", "", "bad_form", "[attack/target]"),
        ("atack", "", "unknown_action", "Did you mean 'attack'?"),
        ("[attack/Bo]", "Cy", "ambiguous_command", "Keep one"),
        ("attack", "Boo", "unknown_name", "Did you mean 'Bo'?"),
        ("attack", "#REF!", "bad_cell", "The target can't be read"),
        ("[end]", "", "organiser_only", "Only an organiser can end"),
    ],
)
def test_an_unclear_row_is_refused_and_those_below_still_play(message, target, code, words):
    rows = play(f"{OPEN}1,Ann,{message},{target},,5\n2,Ann,attack,,,5")["rows"]
    assert (rows["1"]["code"], rows["2"]["status"]) == (code, "ok")
    assert words in rows["1"]["text"]


@pytest.mark.parametrize("cells", ["attack,Bo,7", "[attack/Bo/7],,", "[flee/7],,"])
def test_dice_in_the_wrong_column_are_not_replaced_by_rolled_ones(cells):
    assert play(f"{OPEN}1,Ann,{cells},")["rows"]["1"]["code"] == "misplaced_dice"


@pytest.mark.parametrize("target", ["2", "2번", "2번 구역", "2칸"])
def test_a_numbered_zone_is_no_die_and_may_have_its_counter(target):
    ann = play(f"1,Ann,move,{target},,")["characters"]["Ann"]
    assert (ann["zone"], ann["in_battle"]) == ("2", True)


def test_a_row_that_is_not_ready_does_nothing_at_all():
    log = "1,,adjust,Bo,hp -5,,\n2,,adjust,Bo,hp -7,nonsense,FALSE\n"
    log += "1,Ann,spar,Bo,,,O\n4,,adjust,Bo,hp -1,,maybe\n5,,,,,,O"
    result = play(log, header=HEADER.replace("\n", ",ready\n"))
    assert {key: row["status"] for key, row in result["rows"].items()} == {"1": "ok", "2": "pending", "4": "refused"}
    assert result["characters"]["Bo"]["hp"] == 100


def test_a_skill_beats_a_verb_of_the_same_name():
    result = play(f"{OPEN}1,Ann,flee,,,20", skills="name,effect,amount\nflee,damage,33")
    assert result["rows"]["1"]["facts"]["attack"] == 33


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (["hp -10"], {"hp": 90}),
        (["체력-=10", "HP + 4"], {"hp": 94}),
        (["hp +10"], {"hp": 100}),
        (["hp -500"], {"hp": 0, "status": "down"}),
        (["hp = 0", "hp = 30"], {"hp": 30, "status": "active"}),
        (["max hp = 40"], {"hp": 40, "max_hp": 40}),
        (["zone = 2"], {"zone": "2"}),
        (["zone = -"], {"zone": None}),
        (["faction = south"], {"faction": "South"}),
    ],
)
def test_adjust_changes_a_character(changes, expected):
    result = play("".join(f"{n},,adjust,Ann,{change},\n" for n, change in enumerate(changes)))
    assert expected.items() <= result["characters"]["Ann"].items()


@pytest.mark.parametrize(
    ("target", "change", "code"),
    [
        ("Ann", "hp 30", "bad_value"),
        ("Ann", "hp =", "bad_value"),
        ("Ann", "level -2", "bad_value"),
        ("Ann", "grade +1", "bad_value"),
        ("Ann", "name = Eve", "unknown_field"),
        ("Ann", "zone = 9", "unknown_name"),
        ("Eve", "hp -1", "unknown_name"),
        ("", "hp -1", "unknown_field"),
        ("", "system = chess", "unknown_field"),
        ("", "attack = 1/0", "bad_value"),
    ],
)
def test_adjust_refuses_what_it_cannot_be_sure_of(target, change, code):
    assert play(f"1,,adjust,{target},{change},")["rows"]["1"]["code"] == code


def test_adjust_tells_a_zone_from_a_character_by_the_field():
    assert play("1,,adjust,Ann,owner = South,")["zones"]["Ann"]["owner"] == "South"


def test_a_setting_is_adjusted_from_its_row_on_and_a_new_seed_is_not_repeated():
    log = "1,Ann,attack,,,5\n2,Bo,pass,,,\n3,,adjust,,attack = sentinel_die * 2,\n"
    log += "4,Bo,attack,,,5\n5,,adjust,,seed = salt,"
    rows = play(OPEN + log)["rows"]
    assert (rows["1"]["facts"]["attack"], rows["4"]["facts"]["attack"]) == (5, 10)
    assert rows["5"]["status"] == "ok"
    assert "salt" not in rows["5"]["text"] and "pepper" not in rows["5"]["text"]


def test_end_closes_one_battle_or_all_and_drops_the_unsettled_turn():
    log = f'{OPEN}1,,battle,"Cy, Di",,9 1\n2,Ann,attack,,,20\n'
    assert play(log)["due"] == ["Bo", "Cy"]
    result = play(log + "3,,end,Bo,,\n4,,end,Bo,,")
    assert (result["due"], result["characters"]["Bo"]["hp"], result["rows"]["4"]["code"]) == (
        ["Cy"],
        100,
        "not_in_battle",
    )
    assert play(log + "3,,end,,,")["battles"] == []


def test_finish_names_the_only_faction_standing_and_refuses_what_follows():
    assert play("1,,finish,,,")["winner"] is None
    result = play("1,,adjust,Ann,hp = 0,\n2,,adjust,Di,hp = 0,\n3,,finish,,,\n4,Bo,pass,,,")
    assert (result["finished"], result["winner"], result["rows"]["4"]["code"]) == (True, "South", "finished")


def test_a_name_that_could_mean_two_things_is_refused_with_the_choices():
    roster = "name,pair,role\nAnn,Sky,sentinel\nSky,Sea,sentinel\nbo,,\nBO,,"
    rows = play("1,Sky,pass,,,\n2,Bo,pass,,,\n3,bo,pass,,,", roster=roster)["rows"]
    assert [row["code"] for row in rows.values()] == ["ambiguous_name", "ambiguous_name", None]
    assert "Sky, Sea" in rows["1"]["text"]


def test_a_name_with_a_comma_can_be_listed():
    result = play('1,,battle,"Lee, Ann, Bo",,9 1', roster='name\n"Lee, Ann"\nBo')
    assert result["due"] == ["Lee, Ann"]


@pytest.mark.parametrize("running", [True, False])
def test_settling_leaves_the_garbage_collector_as_it_was(running):
    (gc.enable if running else gc.disable)()
    try:
        play(OPEN)
        assert gc.isenabled() == running
    finally:
        gc.enable()
