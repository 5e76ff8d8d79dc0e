"""A log that somebody sorted gets one message. One that staff rearranged on purpose is played as it stands."""

import random

import pytest

from jeongsan import CampaignError, load_campaign
from tests.support.campaigns import write_folder

HEADER = ("id", "time", "actor", "action", "target")
NAMES = ["Cy", "봄", "ann"]
# Twelve turns, five minutes apart, that pass midnight.
NIGHT = [
    (str(n + 1), f"{(23 + (n + 8) // 12) % 24}:{(n + 8) % 12 * 5:02}", NAMES[n % 3], ("attack", "defend")[n % 2], "")
    for n in range(12)
]


def warnings_on(folder, rows, without=None):
    kept = [n for n, key in enumerate(HEADER) if key != without]
    log = "\n".join(",".join(row[n] for n in kept) for row in (HEADER, *rows))
    tables = {"settings": "key,value\nsystem,custom\nlanguage,en\n", "roster": "name\n" + "\n".join(NAMES), "log": log}
    said = (each.say("en") for each in load_campaign(write_folder(folder, **tables)).warnings)
    return [each for each in said if "out of order" in each]


@pytest.mark.parametrize("without", [None, "time"])
@pytest.mark.parametrize(
    ("column", "rows"),
    [
        ("actor", sorted(NIGHT, key=lambda row: row[2].lower())),
        ("actor", sorted(NIGHT, key=lambda row: row[2].lower(), reverse=True)),
        ("actor", sorted(NIGHT, key=lambda row: (row[2].isascii(), row[2].lower()))),
        ("action", sorted(NIGHT, key=lambda row: row[3])),
        ("id", NIGHT[::-1]),
    ],
)
def test_a_sorted_log_gets_one_message(column, rows, without, tmp_path):
    with pytest.raises(CampaignError) as error:
        warnings_on(tmp_path, rows, without)
    [problem] = error.value.problems
    assert problem.say("en").startswith(f"log: The rows are out of order: the log looks sorted by {column}.")


def test_with_no_ids_it_is_a_warning_since_each_runners_day_may_have_been_typed_together(tmp_path):
    rows = [(n, f"21:{int(n):02}", *rest) for n, _, *rest in NIGHT]
    [warning] = warnings_on(tmp_path, sorted(rows, key=lambda row: row[2].lower()), without="id")
    assert "sort by time" in warning


@pytest.mark.parametrize("without", [None, "time", "id"])
def test_rows_that_were_inserted_moved_or_timed_a_little_early_are_left_alone(without, tmp_path):
    chance = random.Random(1)
    for _ in range(40):
        rows = list(NIGHT)
        for number in range(chance.randrange(4)):
            rows.insert(chance.randrange(len(rows)), (str(500 + number), "", "", "adjust", "Cy"))
        for _ in range(chance.randrange(4)):
            rows.insert(chance.randrange(len(rows)), rows.pop(chance.randrange(len(rows))))
        assert not warnings_on(tmp_path, rows, without)


def test_times_that_run_on_vouch_for_any_ids(tmp_path):
    assert not warnings_on(tmp_path, [(str(99 - int(number)), *rest) for number, *rest in NIGHT])
