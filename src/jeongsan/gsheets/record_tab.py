"""A Google Sheet's record, which is a hidden tab. Google applies each write whole, and refuses one that is overtaken.

A record tab that the job didn't make, such as one that `jeongsan new` carried in, is read but can't be written to. The
job then makes its own under the next name, and the last of them is the one that counts.
"""

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.gsheets.own_tabs import PendingWrite, Snapshot
from jeongsan.session.record import Record
from jeongsan.session.record_text import MISSING, START_AFRESH, UnusableRecord, cells_of_text, record_in, text_of_record
from jeongsan.sheet import hidden_sheet
from jeongsan.tables.tabs import RECORD, marked, newest_record, record_number

WITNESS = marked("recorded in")  # a hidden tab that names the record's, so that deleting that one is noticed


def show_record(draft: PendingWrite, seen: Snapshot, record: Record | None) -> None:
    """Add the record to the draft. With None, a stored one stays as it is."""
    title = _title_to_write(seen)
    rows = seen.own_rows(title) if record is None or _is_stored(record, seen) else cells_of_text(text_of_record(record))
    if rows:
        draft.store(title, rows)
        draft.show(hidden_sheet(WITNESS, [[title]]), whole=True)


def check_none_was_lost(seen: Snapshot, campaign: Campaign) -> None:
    """Stop if the record's tab has been deleted or renamed, unless the log has been cleared too."""
    title = _witnessed(seen)
    if record_number(title) > record_number(newest_record(seen.values) or "") and campaign.has_ready_rows:
        raise UnusableRecord([Problem(title, MISSING(witness=WITNESS, afresh=START_AFRESH))], campaign.language)


def _is_stored(record: Record, seen: Snapshot) -> bool:
    try:
        return record == record_in(seen.values)
    except CampaignError:  # a damaged one, which is being replaced
        return False


def _witnessed(seen: Snapshot) -> str:
    return "".join(str(cell) for row in seen.values.get(WITNESS, []) for cell in row)


def _title_to_write(seen: Snapshot) -> str:
    newest = newest_record(seen.values) or ""
    number = record_number(newest) if newest in seen.own else record_number(newest) + 1
    return RECORD if number == 1 else f"{RECORD} {number}"
