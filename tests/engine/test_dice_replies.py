"""Dice bots' replies, in a message and in the dice cell."""

import pytest

from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.reading.dice_replies import holds_dice, pasted_dice
from jeongsan.wording import clean
from tests.support.campaigns import csv_of, settle

EIGHT_FIFTEEN = [
    "[2d20] 8, 15",
    "2d20: 8+15 = 23",
    "주사위 결과: 8, 15",
    "다이스 8, 15",
    "🎲 8 15",
    "🎲8 🎲15",
    "DiceBot : (2D20) ＞ 23[8,15] ＞ 23",
    "(2D20+3) ＞ 23[8,15]+3 ＞ 26",
    "2d20 (8, 15) = 23",
    "2d20kh1 (~~8~~, **15**) = `15`",
    "2d20+3: 8+15+3 = 26",
    "2d20 → [8, 15] = 23",
    "[2d20] 23 (8, 15)",
    "[2d20] 8, 15 (합계 23)",
    "[1d20] 8\n[1d20] 15",
    "[2d20]\n@ann 8, 15",
    "[다이스/2d20] 8, 15",
    "Roll: [8, 15] Result: 23",
    "` 23 ` ⟵ [8, 15] 2d20",
    "주사위 결과는 8, 15입니다.",
]
PROSE = [
    "3초 만에 (4) 걸음을 옮긴다",
    "다이스 3개를 굴린다",
    "주사위 6이 나왔으면",
    "주사위 6 나와라",
    "주사위 1, 2, 3 중에 하나겠지",
    "파라다이스 3",
    "🎲 3초 뒤",
    "🎲 22:05",
    "[2d20]",
    "[2d20] 3초 만에",
    "[1d6]\n3 걸음 물러선다",
    "[강타 2d6] 3 걸음",
    "[조정/Ann/hp = 1d6] 3",
    "2d6+10",
    "R2D2 3",
    "rolled 3 metres",
    "dice 3 times",
]


def spar(message="", cell="", settings=""):
    """Sparring takes two d20."""
    log = csv_of([{"id": 1, "actor": "Ann", "action": f"[spar/Bo] {message}", "dice": cell}])
    settings = f"key,value\nsystem,sentinel\nlanguage,en\nseed,pepper\n{settings}"
    result = settle(settings=settings, roster="name\nAnn\nBo", log=log)
    return result["rows"]["1"] | {"warnings": result["warnings"]}


@pytest.mark.parametrize("reply", EIGHT_FIFTEEN)
def test_a_reply_gives_the_dice_in_either_cell(reply):
    for row in (spar(reply), spar(cell=reply), spar(reply, reply), spar(reply, "8 ?")):
        assert (row["status"], row["dice"], row["warnings"]) == ("ok", [8, 15], [])


@pytest.mark.parametrize(
    ("reply", "faces", "sides"),
    [
        ("(1D100<=50) ＞ 23 ＞ 성공", (23,), (100,)),
        ("(1D20+1D6) ＞ 8[8]+4[4] ＞ 12", (8, 4), (20, 6)),
        ("**Result**: 1d20 (**20**) + 5", (20,), (20,)),
        ("[1d6] 6, 3초 만에 벤다", (6,), (6,)),
        ("[1d6] 4 (50)", (4,), (6,)),
        ("🎲 4 (1d6)", (4,), (6,)),
        ("주사위: 4 [공격]", (4,), (None,)),
    ],
)
def test_only_the_faces_are_taken(reply, faces, sides):
    assert pasted_dice(clean(reply)) == (faces, sides)


@pytest.mark.parametrize("prose", PROSE)
def test_numbers_in_prose_are_never_dice(prose):
    assert not holds_dice(prose)


@pytest.mark.parametrize("reply", ["2d6 = 9", "1d20+5: 17", "2d6+3: 5+3 = 8", "2d20: 8+15 = 24"])
def test_a_reply_that_hides_its_faces_is_refused(reply):
    with pytest.raises(Refusal, match="doesn't show the face of each die"):
        pasted_dice(reply)


@pytest.mark.parametrize(
    ("message", "cell", "code"),
    [
        ("[2d20] 8, 15", "15 8", "dice_disagree"),
        ("[2d20] 8, 15", "8", "dice_disagree"),
        ("🎲 8", "", "dice_count"),
        ("[2d6] 4, 5", "", "wrong_die"),
        ("[2d6] 4, 5", "4 5", "wrong_die"),
        ("", "[2d100] 4, 5", "wrong_die"),
        ("🎲 8, 21", "", "impossible_face"),
        ("2d20 = 23", "", "bad_dice"),
    ],
)
def test_wrong_dice_are_refused_and_never_rolled_over(message, cell, code):
    row = spar(message, cell)
    assert (row["code"], row["dice"]) == (code, [])


def test_an_ignored_reply_gets_a_warning_and_the_seeded_dice():
    settings = "pasted_dice,ignore"
    row = spar("[2d6] 4, 5", settings=settings)
    assert row["dice"] == spar()["dice"] != [4, 5]
    [warning] = row["warnings"]
    assert warning.startswith("log!C2: The dice bot's reply")
    assert spar("[2d6] 4, 5", "4 5", settings)["warnings"] == []


def test_format_1_ignores_a_reply():
    row = spar("[2d6] 4, 5", settings="format,1")
    assert row["dice"] == spar()["dice"] and row["warnings"][1].startswith("log!C2: The dice bot's reply")


def test_gauge_takes_rand_values_and_no_ordinary_die():
    def code(reply):
        log = csv_of([{"id": 1, "action": "battle", "target": "Ann, Orc", "dice": reply}])
        roster = "name,faction\nAnn,party\nOrc,enemy"
        return settle(settings="key,value\nsystem,gauge\nformat,2\nseed,1", roster=roster, log=log)["rows"]["1"]["code"]

    assert (code("[1d100] 57"), code("🎲 57")) == ("wrong_die", None)
