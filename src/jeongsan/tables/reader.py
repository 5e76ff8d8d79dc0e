"""The tabs of a spreadsheet, however they arrived and whatever their format, read as a campaign."""

from collections.abc import Mapping
from dataclasses import replace

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.tables import log
from jeongsan.tables.applications import read_applications, unread_responses
from jeongsan.tables.campaign import LogReader, read_tables
from jeongsan.tables.cells import Grid
from jeongsan.tables.tabs import is_responses_tab
from jeongsan.tables.upgrade import OldRows, Upgrader


def read_campaign(
    tabs: Mapping[str, Grid],
    read_log: LogReader = log.read_log,
    upgrader: Upgrader | None = None,
    old: OldRows | None = None,
) -> Campaign:
    """Read a campaign, or raise a `CampaignError` with every problem in it. Tabs that aren't tables may be empty.

    Whoever reads a growing campaign again and again passes a `read_log` and an `upgrader` that remember their work.
    """
    unread, why_unread = unread_responses(tabs)
    tables = {tab: grid for tab, grid in tabs.items() if tab not in unread}
    upgraded = (upgrader or Upgrader()).upgrade(tables, old)
    applications = read_applications(upgraded.tabs)
    campaign = read_tables(applications.tabs, read_log)
    noted = {note.where for note in upgraded.notes}  # another warning there would be about the upgrade's own words
    warnings = [*upgraded.notes, *(each for each in campaign.warnings if each.where not in noted)]
    warnings += applications.warnings
    if upgraded.tabs is tables:  # an older campaign never had its responses read, so their owner needs no warning
        warnings += why_unread
    responses = {tab: tabs[tab] for tab in unread if is_responses_tab(tab)}
    own_tabs = {**applications.originals, **campaign.own_tabs, **responses}
    campaign = replace(campaign, tabs=tabs, warnings=warnings, own_tabs=own_tabs)
    if upgraded.typed_log is None:
        return campaign
    # The bot and the sync job work in the person's own log, so `typed` must show that, and not the upgraded copy.
    as_typed = upgraded.typed_rows
    return replace(
        campaign,
        log=[row._replace(as_typed=as_typed[row.number]) if row.number in as_typed else row for row in campaign.log],
        typed={**campaign.typed, terms.LOG: upgraded.typed_log},
        upgraded_log=campaign.typed[terms.LOG],
    )
