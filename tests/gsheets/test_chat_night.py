"""The night of pasted messages, typed into a Google Sheet."""

import shutil

from jeongsan.reports import views
from jeongsan.tables.tabs import PRODUCT_MARK
from tests.samples.test_wizard_chat import CHAT, SLIPS, rows_of, twin

from .desk import beside, trimmed


def test_sync_shows_the_clean_twins_characters_and_zones(desk, tmp_path, monkeypatch):
    _, *log = rows_of("log")
    monkeypatch.setattr("jeongsan.workbook.campaign.SPARE_LOG_ROWS", len(log))
    book = desk.set_up(shutil.copytree(CHAT, tmp_path / "night", ignore=shutil.ignore_patterns("log.csv")))
    for number, (_, time, actor, action, dice, ready, _) in enumerate(log, 2):
        book.type_row(f"기록!B{number}", [time, actor, action, "", "", dice, ready])
    desk.sync(book)
    clean = twin()
    for report in (views.status(clean), views.zones(clean)):
        shown = book.rows(f"{PRODUCT_MARK} {views.heading(report.title, 'ko')}", "UNFORMATTED_VALUE")
        assert shown == trimmed(views.plain_rows(report, "ko"))
    assert sum(beside(book, number, "기록").startswith("✗") for number in range(2, len(log) + 2)) == len(SLIPS)
