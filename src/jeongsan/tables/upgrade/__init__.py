"""The one step that turns the tables of an earlier format into today's, with the same rulings and dice.

It works on a copy, in which every cell stays where its author typed it, so that addresses still point at their cells.
No other code knows of formats.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.edits import Past, PlainTables
from jeongsan.engine.schema.fields import LATEST_FORMAT
from jeongsan.engine.schema.setup import CampaignError, Problem, Row, TypedTable
from jeongsan.tables import log
from jeongsan.tables.campaign import read_tables, starting_cells
from jeongsan.tables.cells import Grid
from jeongsan.tables.growing_log import GrowingLog
from jeongsan.tables.table import Table
from jeongsan.tables.tabs import newest_record
from jeongsan.tables.upgrade.first_log import FirstFormatReader
from jeongsan.tables.upgrade.old_log import OldLogReader
from jeongsan.tables.upgrade.rewrites import Rewrite, rewrite_log
from jeongsan.tables.upgrade.second_rows import SecondFormatReader
from jeongsan.tables.upgrade.tables import upgrade_tables
from jeongsan.tables.upgrade.working_copy import WorkingCopy, format_of
from jeongsan.wording import Text

_READERS: Mapping[int, type[OldLogReader]] = {1: FirstFormatReader, 2: SecondFormatReader}
_MOST_NOTES = 50

HOW_TO_COPY = Text("jeongsan new OLD --out NEW.xlsx", "jeongsan new 원본 --out 사본.xlsx")
_UPGRADED = Text(
    "This campaign is in format {old}. So that its rulings stay as they were, the cells below are read as that format "
    "read them. To save it as format {new}, with the same rulings: {how}",
    "이 커뮤의 표는 형식 {old}입니다. 판정이 바뀌지 않도록 아래의 셀은 그 형식대로 읽었습니다. 같은 판정 그대로 "
    "형식 {new:으로/로} 저장하려면: {how}",
)
_MORE_NOTES = Text(
    "So are {count} more, from here down. The copy marks each in its log's 'note', 'kept_refused' or 'waivers'.",
    "여기부터 {count}곳이 더 있습니다. 사본에서는 기록의 '메모', '거부_유지', '예외' 열에 하나씩 표시됩니다.",
)


class Upgraded(NamedTuple):
    tabs: Mapping[str, Grid]
    notes: Sequence[Problem] = ()  # tell the owner which cells were read for them
    typed_log: TypedTable | None = None  # the log as its author typed it, if any row was rewritten
    typed_rows: Mapping[int, Row] = {}  # each row that was rewritten, as it was typed, by its number


class OldRows(NamedTuple):
    """The rows that a campaign had when its record began. Those below are read as today's format reads them."""

    last: int  # the number of the last, or 0
    tables: PlainTables  # under which they were ruled


class Upgrader:
    """Upgrading a log means playing it, so an upgrader that is used again plays only the rows that are new."""

    def __init__(self) -> None:
        self._log: GrowingLog[OldLogReader] | None = None

    def upgrade(self, tabs: Mapping[str, Grid], old: OldRows | None = None) -> Upgraded:
        """Upgrade the tables, and the log: all of it, or only its `old` rows."""
        format = format_of(tabs)
        if format == LATEST_FORMAT:
            return Upgraded(tabs)
        working = WorkingCopy(tabs, format)
        upgrade_tables(working)
        table, typed_log, typed_rows = working.log(), None, {}
        if table and (old is None or old.last):
            rewrites = self._read_old_rows(working, table, old)
            rewrites = [each for each in rewrites if old is None or each.typed.number <= old.last]
            if rewrites:
                typed_log, typed_rows = table.as_typed(), {each.typed.number: each.typed for each in rewrites}
                rewrite_log(working, table, rewrites)
        return Upgraded(working.tabs, _notes(working), typed_log, typed_rows)

    def _read_old_rows(self, working: WorkingCopy, table: Table, old: OldRows | None) -> Sequence[Rewrite]:
        try:
            campaign = read_tables(working.tabs, lambda table, settings: [])
        except CampaignError:  # it is raised again when the campaign is read
            return []
        growing, self._log = self._log, None  # an error could leave it half-way
        if old:
            campaign = replace(campaign, past=Past(old.tables))
        context = starting_cells(campaign), campaign.past, working.format
        if not (growing and growing.is_start_of(table, context)):
            growing = GrowingLog(_READERS[working.format](table, campaign), context)
        growing.read_on(table)
        self._log = growing
        return growing.reader.rewrites


def row_reader(campaign: Campaign, table: Table) -> log.RowReader:
    """A reader of the campaign's own log, which gives each new row as a reading of the whole campaign would."""
    reader = _READERS.get(format_of(campaign.tabs))
    if reader and not newest_record(campaign.tabs):
        return reader(table, campaign)
    return log.RowReader(table, campaign.settings)


def _notes(working: WorkingCopy) -> list[Problem]:
    if not working.notes:
        return []
    notes = [
        Problem(working.format_cell, _UPGRADED(old=working.format, new=LATEST_FORMAT, how=HOW_TO_COPY)),
        *working.notes[:_MOST_NOTES],
    ]
    if more := working.notes[_MOST_NOTES:]:
        notes.append(Problem(more[0].where, _MORE_NOTES(count=len(more))))
    return notes
