"""Rows that are dated after now. Playing one would fire every timer until then, so it waits for its time."""

from collections.abc import Sequence

from jeongsan.chat import wording
from jeongsan.chat.ledger import Ledger
from jeongsan.chat.told import key_of, key_without_id
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema.setup import Row
from jeongsan.session.wall_clock import rows_dated_after
from jeongsan.wording import Text


def early_rows(campaign: Campaign, ledger: Ledger, now: float) -> list[Row]:
    """The rows dated after now, except those that have been announced with that very date."""
    return [row for row in rows_dated_after(campaign, now) if not _was_told(row, ledger)]


def _was_told(row: Row, ledger: Ledger) -> bool:
    told = ledger.told.get(key_of(row.id) or key_without_id(row))
    return bool(told and not told.is_missing and told.content and row.time and told.time in ("", stamp(row.time)))


def question(rows: Sequence[Row]) -> Text:
    """What the organisers are asked about them."""
    assert rows[0].time
    return wording.EARLY_ROW(row=rows[0].number, time=stamp(rows[0].time), count=len(rows))
