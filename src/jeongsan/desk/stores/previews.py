"""What an edit of the log would come to. Nothing here writes, or changes the game on show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan import limits
from jeongsan.desk.stores.log_changes import PlannedEdit
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.enrolment import enrolment_rows
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.replay import Replay, resolve
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.views import ruling_line
from jeongsan.session.changes import RulingChange, change_of, entry_of
from jeongsan.session.record import Record
from jeongsan.session.record_text import text_of_record, with_record
from jeongsan.session.recorder import Playable, Recorder
from jeongsan.tables import log
from jeongsan.tables.log_edit import GridEdit
from jeongsan.tables.table import Findings, Table


class Preview(NamedTuple):
    ruling: Ruling | None  # of the row itself; None if it is deleted
    changes: Sequence[RulingChange] = ()  # to the rulings of other rows


def tried(replay: Replay, campaign: Campaign, edit: GridEdit) -> list[Ruling] | None:
    """The rulings of new last rows, which are played and undone. None if one enrols, since that reaches rows above."""
    header = [*edit.log.header, *edit.new_columns]
    table = Table(edit.log.tab, [header], log.ALL_COLUMNS, [terms.ACTION], limits.LOG_ROWS, Findings())
    reader = log.RowReader(table, campaign.settings)
    reader.above = replay.time
    read = (reader.read(number, cells) for number, cells in enumerate(edit.padded_rows(), edit.below + 1))
    rows = [row for row in read if row]
    if enrolment_rows(rows, replay.game):
        return None
    with Transaction() as changes:
        # Their own numbers may still be those of pending rows.
        rulings = [replay.play(row._replace(number=limits.SHEET_ROWS + row.number)) for row in rows]
        changes.undo()
    return [replace(ruling, row=row) for ruling, row in zip(rulings, rows, strict=True)]


def replayed(result: Result, record: Record | None, planned: PlannedEdit, playable: Playable) -> Preview:
    """Settle the whole log as it would be. Only the result's rulings are used, so its game may move on meanwhile."""
    edit, language = planned.edit, result.language
    tabs = {**result.campaign.tabs, edit.log.tab: edit.applied_to(result.campaign.tabs.get(edit.log.tab, ()))}
    after = resolve(Recorder().read(with_record(tabs, text_of_record(record)) if record else tabs, playable))
    rulings, changes = {ruling.row.number: ruling for ruling in after.rulings}, []
    for old in result.rulings:
        if planned.target and old.row.number == planned.target.number:
            continue
        new = rulings.get(edit.number_after(old.row.number))
        if new is None or ruling_line(old, language) != ruling_line(new, language):
            changes.append(change_of(entry_of(old, language), entry_of(new, language) if new else None, language))
    return Preview(None if edit.deleted else rulings.get(planned.number), [each for each in changes if each])
