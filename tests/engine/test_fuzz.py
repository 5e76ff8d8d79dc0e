"""Whatever is typed, a parser gives a value or a message, and never anything else."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jeongsan.engine.play.dice import read_dice
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.reading.clock import moment_of
from jeongsan.formula import Formula
from jeongsan.wording import Complaint, clean
from tests.support.campaigns import campaign_of, row_of

CAMPAIGN = campaign_of(settings="key,value\nsystem,sentinel\nseed,s", roster="name\nAnn\nBo", map="zone\n1")


def soup(words):
    """Mostly the parser's own words, so that it is led deep, with any other character among them."""
    piece = st.one_of(*[st.sampled_from([*words.split(), " "])] * 4, st.characters(codec="utf-8"))
    return st.lists(piece, max_size=12).map("".join).map(clean)


def outcome(parse, *arguments):
    try:
        return parse(*arguments)
    except Complaint as complaint:
        assert complaint.text.say("ko") and complaint.text.say("en")
        return None


@given(soup("1 0 99999999999 d 2d6 kh kl ( ) , + - * / % < = . x if( min( not and ² ٣"))
@pytest.mark.slow
def test_a_formula(text):
    formula = outcome(Formula, text, ["x"])
    if formula and (bounds := outcome(formula.bounds, {"x": (3, 3)})):
        assert bounds[0] <= formula.total({"x": 3}, formula.sides) <= bounds[1]


@given(soup("0 1 20 ? , + - . ( ) / ² ٣ 99999999999"))
def test_dice(text):
    faces = outcome(read_dice, text)
    assert faces is None or all(face is None or str(face) in text for face in faces)


@given(soup("2026 9999 0 3 12 24 59 - . / : T 년 월 일 시 분 반 오후 pm mar 46082 ² ٣"))
def test_a_time(text):
    moment = outcome(moment_of, text, datetime(2026, 3, 1, 22))
    assert moment is None or moment.year >= 1900


@given(
    soup("[ ] / 【 】 attack 조정 battle move Ann Bo , hp attack = - 5 { }"),
    soup("hp wp zone seed attack = + - 5 { 1/0"),
)
def test_a_message_and_an_adjustment(action, value):
    replay = Replay(CAMPAIGN)
    rows = [{"action": action}, {"actor": "Ann", "action": action}]
    rows += [{"action": "adjust", "target": target, "value": value} for target in ("Ann", "")]
    for number, cells in enumerate(rows):
        ruling = replay.play(row_of(number, **cells))
        assert ruling.text and (ruling.status == "refused") == bool(ruling.code)
