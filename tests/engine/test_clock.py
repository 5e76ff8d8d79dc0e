from datetime import datetime

import pytest

from jeongsan.engine.reading.clock import moment_of
from jeongsan.engine.schema.kinds import TimeOfDay
from jeongsan.wording import Complaint

ABOVE = datetime(2026, 3, 1, 22)


@pytest.mark.parametrize(
    "typed",
    [
        "22:05",
        "22:05:00",
        "오후 10:05",
        "10:05 PM",
        "10:05pm",
        "22시 5분",
        "오후 10시 05분",
        "2026-03-01 22:05",
        "2026-03-01T22:05:00",
        "2026/3/1 22:05",
        "2026.03.01 22:05",
        "2026. 3. 1. 오후 10:05:00",
        "2026. 3. 1 오후 10:05:00",
        "2026년 3월 1일 (일) 22시 5분",
        "3월 1일 22:05",
        "1 Mar 2026 22:05",
        "March 1, 2026 10:05 PM",
        "46082.920138888889",
        "0.920138888889",
    ],
)
def test_a_time_is_read_however_it_is_spelt(typed):
    assert moment_of(typed, ABOVE) == datetime(2026, 3, 1, 22, 5)


@pytest.mark.parametrize(
    ("above", "typed", "expected"),
    [
        ("03-01 22:00", "21:58", "03-01 21:58"),
        ("03-01 22:00", "10:00", "03-01 10:00"),
        ("03-01 22:00", "09:59", "03-02 09:59"),
        ("03-01 23:50", "24:10", "03-02 00:10"),
        ("03-01 23:50", "오전 12:10", "03-02 00:10"),
        ("03-02 00:10", "23:55", "03-01 23:55"),
        ("03-02 00:10", "23:10", "03-02 23:10"),
        ("03-01 22:00", "25/03/2026 21:00", "03-25 21:00"),
    ],
)
def test_a_time_alone_crosses_midnight_when_it_must(above, typed, expected):
    assert moment_of(typed, datetime.fromisoformat(f"2026-{above}")) == datetime.fromisoformat(f"2026-{expected}")


@pytest.mark.parametrize("typed", ["22.05", "2205", "22", "22:61", "31:00", "2026-02-30 10:00", "오전 15:00", "soon"])
def test_what_is_not_a_time_is_not_guessed(typed):
    with pytest.raises(Complaint, match="not a time"):
        moment_of(typed, ABOVE)


def test_a_day_and_month_that_could_be_swapped_are_refused():
    with pytest.raises(Complaint, match="either way round"):
        moment_of("01/03/2026 22:05", ABOVE)


@pytest.mark.parametrize("typed", ["00:00", "05:30", "23:59:30", "24:00", "25:15"])
def test_a_time_of_day_is_written_back_as_it_was_typed(typed):
    assert TimeOfDay().write(TimeOfDay().read(typed), "en") == typed
