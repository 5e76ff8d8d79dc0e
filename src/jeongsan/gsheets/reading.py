"""A Google Sheet's values, read as a campaign."""

import re
from dataclasses import replace
from functools import partial

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem
from jeongsan.gsheets import lookup
from jeongsan.gsheets.connection import Outline, Rows, Spreadsheet, Tab
from jeongsan.gsheets.own_tabs import ORGANISERS, OwnTabs, Snapshot
from jeongsan.gsheets.record_tab import WITNESS, check_none_was_lost, show_record
from jeongsan.session.record import Record
from jeongsan.session.record_text import without_record
from jeongsan.session.recorder import Recorder
from jeongsan.tables.cells import ERRORS, fill_merges
from jeongsan.tables.tabs import is_product_tab, newest_record, table_named

_EXPLAINED_ERROR = re.compile(r"(#\S+) \(.*\)", re.DOTALL)  # as in "#N/A (Did not find the value.)"


def campaign_in(seen: Snapshot, recorder: Recorder, with_record: bool = True) -> Campaign:
    tabs, warnings = tabs_in(seen.outline, seen.values)
    campaign = recorder.read(tabs if with_record else without_record(tabs))
    if with_record:
        check_none_was_lost(seen, campaign)
    return replace(campaign, warnings=[*warnings, *campaign.warnings])


def tabs_in(outline: Outline, values: dict[str, Rows]) -> tuple[dict[str, Rows], list[Problem]]:
    """The grids to read, and the warnings that only a Google Sheet can have."""
    tabs = {tab.title: _grid(tab, values.get(tab.title, [])) for tab in outline.tabs if not is_product_tab(tab.title)}
    if record := newest_record(values):
        tabs[record] = values[record]
    return tabs, [each for tab in tabs if table_named(tab) == terms.LOG for each in lookup.unblock(tab, tabs[tab])]


def _grid(tab: Tab, rows: Rows) -> Rows:
    grid = [list(map(_cell, row)) for row in rows]
    corners = ((m.get("startRowIndex", 0), m["endRowIndex"] - 1, m.get("startColumnIndex", 0)) for m in tab.merges)
    fill_merges(grid, corners)
    return grid


def _cell(value: object) -> object:
    """A value as the tables read it: a blank is None, and an error loses Google's explanation."""
    if not isinstance(value, str):
        return value
    if value.startswith("#") and (error := _EXPLAINED_ERROR.fullmatch(value)) and error[1] in ERRORS:
        return error[1]
    return value or None


def is_to_be_read(title: str, own_tabs: bool = False) -> bool:
    """Whether a campaign is read from this tab, besides its record."""
    return bool(table_named(title) or title == WITNESS or (own_tabs and not is_product_tab(title)))


class SheetRecordStore:
    """The `RecordStore` of a command that is given a URL. The sync job stores the record along with its other tabs."""

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        self._google, self._tabs = spreadsheet.google, OwnTabs(spreadsheet, ORGANISERS)

    def load(self, recorder: Recorder, own_tabs: bool = False, with_record: bool = True) -> Campaign:
        is_wanted = partial(is_to_be_read, own_tabs=own_tabs)
        self._seen = self._google.with_retries(partial(self._tabs.look, is_wanted, results=False))
        return campaign_in(self._seen, recorder, with_record)

    def keep(self, record: Record) -> bool:
        draft = self._tabs.draft(self._seen)
        show_record(draft, self._seen, record)
        if not draft.requests:
            return True
        # It can be sent twice: if the first was applied after all, Google refuses the second as overtaken.
        return self._google.with_retries(partial(self._tabs.write, self._seen, draft.finish()))
