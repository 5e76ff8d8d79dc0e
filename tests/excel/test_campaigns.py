"""The campaign functions, called as Excel calls them."""

from datetime import UTC
from decimal import Decimal
from unittest import mock

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.engine.play.replay import Replay
from jeongsan.excel import campaigns
from jeongsan.reports import views
from jeongsan.tables.bundled import samples
from tests.excel.windows import ALL_ROWS, CALC, DIV0, MISSING, NA, REF, SPILL, ComTime, Range, call, cell, cells, table

SETTINGS = [["key", "value"], ["system", "sentinel"], ["language", "en"], ["seed", 7]]
ROSTER = [["name", "faction", "role", "grade", "hp"], ["Ara", "N", "sentinel", "A"], ["Bom", "S", "sentinel", "B"]]
HEADER = ["id", "time", "actor", "action", "target", "dice", "ready"]
BATTLE = [1, None, None, "battle", "Ara, Bom", "20 1", True]
FIVE = ("js_resolve", "js_status", "js_battles", "js_zones", "js_score")


def attack(dice=18, time=None, ready=True):
    return [2, time, "Ara", "attack", None, dice, ready]


def ranges(*log, settings=SETTINGS, roster=ROSTER):
    return cells(settings), cells(roster), cells([HEADER, *log])


def lines(*arguments):
    return ["".join(row) for row in table("js_resolve", *arguments)]


def hp_of(name, *arguments):
    header, *rows = table("js_status", *arguments)
    return next(row[header.index("hp")] for row in rows if row[0] == name)


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
def test_every_sample_gives_what_resolve_gives(sample):
    result = resolve(campaign := load_campaign(sample))
    typed = [campaign.typed.get(key) for key in campaigns.TABLES]
    grids = [
        each and [[int(c) if c.isdecimal() else c for c in row] for row in (each.header, *each.rows)] for each in typed
    ]
    given = [cells(grid) if grid else MISSING for grid in grids]
    rulings = lines(*given)
    assert len(rulings) == len(grids[2])
    for ruling in result.rulings:
        assert ruling.text in rulings[ruling.row.number - 1]
    for function, view in zip(FIVE[1:], (views.status, views.battles, views.zones, views.score), strict=True):
        assert table(function, *given) == views.plain_rows(view(result), result.language)
    for report in result.game.reports():
        assert table("js_report", report.title.ko, *given) == views.plain_rows(report, result.language)


def test_rulings_line_up_with_titles_gaps_and_spare_rows():
    log = cells([["Night one"], [], HEADER, BATTLE, [], attack(), [3]], height=9)
    found = lines(cells(SETTINGS), cells(ROSTER), log)
    assert [bool(line) for line in found] == [False, False, True, True, False, True, False, False, False]
    assert found[2] == "ruling"
    assert "= 43" in found[5]


def test_a_new_row_is_played_alone_and_an_edit_replays_the_log():
    defence = [3, None, "Bom", "defend", None, 3, True]
    table("js_score", *ranges(settings=SETTINGS[:3]))
    for log, played in (([attack(11)], 2), ([attack(11), defence], 1), ([attack(12), defence], 3)):
        with mock.patch.object(Replay, "play", autospec=True, side_effect=Replay.play) as play:
            for function in FIVE:
                table(function, *ranges(BATTLE, *log))
        assert play.call_count == played


def test_a_row_that_is_taken_away_again_leaves_no_trace():
    defence = [3, None, "Bom", "defend", None, 3, True]
    logs = [[attack()], [attack(), defence], [attack()]]
    assert [hp_of("Bom", *ranges(BATTLE, *log)) for log in logs] == [100, 100 - (18 + 5 * 5 - (3 + 2 * 4)), 100]


def test_a_long_message_continues_in_the_next_columns_of_the_outbox():
    roster = [ROSTER[0], *([f"{'Long' * 20}{n}", f"F{n % 2}", "sentinel", "A"] for n in range(4))]
    given = ranges([1, None, None, "battle", ", ".join(row[0] for row in roster[1:]), None, True], roster=roster)
    header, (label, _, _, *parts) = table("js_outbox", *given)
    assert (header[:4], label) == (["id", "to", "accounts", "message"], "1")
    assert len(parts) > 1 and max(map(len, parts)) <= 255
    assert "".join(parts) == lines(*given)[1]


def test_true_is_not_remembered_as_one():
    assert "= 26" in lines(*ranges(BATTLE, attack(1)))[2]
    assert lines(*ranges(BATTLE, attack(True)))[2].startswith("✗")


def test_blank_dice_are_the_same_after_any_number_of_other_recalculations():
    first = lines(*ranges(BATTLE, attack(None)))
    for dice in range(1, 9):
        lines(*ranges(BATTLE, attack(dice)))
    assert lines(*ranges(BATTLE, attack(None))) == first
    assert not first[2].startswith("✗")


@pytest.mark.parametrize("dice", [18, "18", " １８ ", Decimal("18.0000")])
def test_a_number_is_read_however_it_is_formatted(dice):
    assert hp_of("Bom", *ranges(BATTLE, attack(dice), [3, None, "Bom", "defend", None, 3, True])) == 100 - (
        18 + 5 * 5
    ) + (3 + 2 * 4)


@pytest.mark.parametrize(
    ("error", "name"),
    [(DIV0, "#DIV/0!"), (NA, "#N/A"), (REF, "#REF!"), (SPILL, "#SPILL!"), (CALC, "#CALC!"), (CALC + 20, "#ERROR!")],
)
def test_an_error_in_the_dice_refuses_its_row_and_rolls_nothing(error, name):
    as_range = ranges(BATTLE, attack(error), attack())
    for given in (as_range, [each.Value for each in as_range]):  # the second is what an array formula passes
        _, _, refused, played = lines(*given)
        assert refused.startswith("✗") and "log!F3" in refused
        assert name in refused
        assert "= 43" in played


def test_an_error_in_the_roster_is_not_full_hp():
    roster = [*ROSTER[:2], [*ROSTER[2], NA]]
    for function in FIVE:
        assert call(function, *ranges(roster=roster)).startswith("✗ roster!E3: The cell shows the error #N/A")


def test_an_error_in_place_of_a_whole_table_is_reported():
    assert "#REF!" in call("js_status", cells(SETTINGS), cells(ROSTER), REF)
    assert "#REF!" in call("js_status", *ranges(), REF)


@pytest.mark.parametrize("time", [ComTime(2026, 3, 1, 22, 5, tzinfo=UTC), 46082 + 1325 / 1440, "2026-03-01 22:05"])
def test_a_time_may_be_a_date_a_serial_number_or_text(time):
    result = campaigns.result_of([each.Value for each in ranges(BATTLE, attack(time=time))] + [None] * 5)
    assert str(result.rulings[1].row.time) == "2026-03-01 22:05:00"
    assert "= 43" in lines(*ranges(BATTLE, attack(time=time)))[2]


def test_dice_that_excel_turned_into_a_date_are_refused():
    assert "date" in lines(*ranges(BATTLE, attack(ComTime(2026, 3, 4, tzinfo=UTC))))[2]


def test_an_unticked_box_waits():
    assert lines(*ranges(BATTLE, attack(ready=False)))[2] == "Waiting to be marked ready."


def test_a_log_of_one_row_or_none_is_empty():
    assert call("js_resolve", *ranges()) == "ruling"
    assert hp_of("Ara", cells(SETTINGS), cells(ROSTER), cell(None)) == 100


def test_of_whole_columns_only_the_used_rows_are_fetched():
    log = cells([HEADER, BATTLE, attack()], ALL_ROWS)
    assert lines(cells(SETTINGS, ALL_ROWS), cells(ROSTER, ALL_ROWS), log) == lines(*ranges(BATTLE, attack()))
    assert (log.Worksheet.rows_sent, log.Worksheet.used_range_read) == (128, 0)


@pytest.mark.parametrize("can_count", [True, False])
def test_a_row_far_below_the_others_is_fetched(can_count, monkeypatch):
    if not can_count:
        monkeypatch.delattr(Range, "Application")
    found = lines(cells(SETTINGS), cells(ROSTER), cells([HEADER, BATTLE, *[[]] * 1022, attack()], ALL_ROWS))
    assert (len(found), "= 43" in found[-1]) == (1025, True)


def test_columns_formatted_to_the_end_give_no_more_rows_than_excel_takes():
    assert len(lines(*ranges(BATTLE, attack(), *[[]] * 70_000))) == 3


def test_no_text_in_an_array_is_longer_than_excel_takes():
    name = "😀" * 200
    roster = [ROSTER[0], [name, *ROSTER[1][1:]], ROSTER[2]]
    given = ranges([1, None, None, "battle", f"{name}, Bom", "20 1", True], roster=roster)
    for function in FIVE:
        assert max(len(str(c).encode("utf-16-le")) // 2 for row in table(function, *given) for c in row) <= 255
    assert name in lines(*given)[1]


def test_a_failure_is_one_line_in_the_campaigns_language_and_the_warnings_list_the_rest():
    given = ranges(settings=[*SETTINGS[:2], ["sede", 1], ["foo", 2]])
    assert call("js_status", *given) == "✗ 설정!A3: 'sede' 설정은 없습니다. 혹시 'seed'인가요? (외 1건)"
    assert [row[0] for row in table("js_report", "warnings", *given)] == ["위치", "설정!A3", "설정!A4"]


def test_a_misspelt_column_is_in_the_warnings():
    given = cells(SETTINGS), cells(ROSTER), cells([["action", "dicee"]])
    assert "Did you mean 'dice'?" in table("js_report", "warnings", *given)[1][1]
    assert call("js_report", "nothing", *given).startswith("✗ name: 'nothing' is not one of: warnings")


def test_a_fault_in_jeongsan_is_no_traceback():
    with mock.patch.object(Replay, "play", side_effect=KeyError("secret")):
        assert call("js_score", *ranges(attack(404))) == "✗ Jeongsan itself failed (KeyError): please report it."
