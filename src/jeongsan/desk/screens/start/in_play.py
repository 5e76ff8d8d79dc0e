"""A sample as if it were being played right now, for a first look at the desk."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from pathlib import Path
from statistics import median_low
from zoneinfo import ZoneInfo

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.replay import Replay, resolve
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import Row
from jeongsan.parts.hours import HOURS_END, HOURS_START
from jeongsan.session.wall_clock import local_time
from jeongsan.tables.cells import Grid
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign
from jeongsan.wording import Language, Term, spells

_HOURS = (HOURS_START.key, HOURS_END.key)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ANY_MIDNIGHT = datetime(2000, 1, 1)
_ZONES = ("Asia/Seoul", "Asia/Shanghai", "Asia/Bangkok", "Asia/Dhaka", "Asia/Karachi", "Asia/Dubai")  # an hour apart


def in_play(sample: Path, moment: float) -> Campaign:
    """The sample with its log stopped in the thick of battle, and every time moved so that it stopped at `moment`.

    Moved times can spoil its story: midnight may fall in it, and a timer's dice depend on its time. It is then set in
    a time zone further west.
    """
    tabs = read_folder(sample)
    last = _busiest_row(read_campaign(tabs))
    tabs[terms.LOG] = tabs[terms.LOG][: last.number]
    stopped = read_campaign(tabs)
    if not last.time:
        return stopped
    story = _story_of(stopped)
    for zone in _ZONES:
        moved = read_campaign(_moved(stopped, tabs, last.time, moment, zone))
        if _story_of(moved) == story:
            break
    return moved


def _story_of(campaign: Campaign) -> object:
    """Which rows are accepted, and who is due at the end."""
    result = resolve(campaign)
    return [each.status for each in result.rulings], list(result.due)


def _moved(campaign: Campaign, tabs: Mapping[str, Grid], end: datetime, moment: float, zone: str) -> dict[str, Grid]:
    shift = local_time(moment, ZoneInfo(zone)).replace(second=0) - end.replace(second=0)
    settings = {} if zone == campaign.settings[fields.TIME_ZONE.key] else {fields.TIME_ZONE.key: zone}
    if _has_hours(campaign):
        settings |= {key: f"{_ANY_MIDNIGHT + campaign.settings[key] + shift:%H:%M}" for key in _HOURS}
    moved = dict(tabs)
    moved[terms.LOG] = _moved_log(campaign, tabs[terms.LOG], end, shift)
    moved[terms.SETTINGS] = _with_settings(tabs[terms.SETTINGS], settings, campaign.language)
    if terms.REPLIES in tabs:
        moved[terms.REPLIES] = _moved_dates(tabs[terms.REPLIES], shift.days)
    return moved


def _busiest_row(campaign: Campaign) -> Row:
    """A row after which the most battles wait for somebody, with the most fighters hurt."""
    replay, scores = Replay(campaign), []
    for row in campaign.log:
        replay.play(row)
        scores.append(_battles_and_hurt(replay.game))
    best = max(scores)
    return campaign.log[median_low(place for place, score in enumerate(scores) if score == best)]


def _battles_and_hurt(game: Game) -> tuple[int, int]:
    waiting = [battle for battle in game.battles if battle.due()]
    members = [member for battle in waiting for fighter in battle.fighters for member in fighter.members]
    return len(waiting), sum(member.hp < member.max_hp for member in members)


def _has_hours(campaign: Campaign) -> bool:
    return all(campaign.settings.get(key) is not None for key in _HOURS)


def _moved_log(campaign: Campaign, log: Grid, end: datetime, shift: timedelta) -> Grid:
    """Earlier days move by whole days, so that each keeps its daily limits, unless they must follow the hours."""
    earlier_shift = shift if _has_hours(campaign) else timedelta(days=shift.days)
    column, moved = campaign.typed[terms.LOG].columns[terms.TIME], [list(cells) for cells in log]
    for row in campaign.log:
        if row.time and row.number <= len(moved):
            time = row.time + (shift if row.time.date() == end.date() else earlier_shift)
            moved[row.number - 1][column] = f"{time:%Y-%m-%d %H:%M}"
    return moved


def _moved_dates(replies: Grid, days: int) -> Grid:
    """The replies with the dates of their story posts moved."""

    def moved(found: re.Match[str]) -> str:
        return str(date.fromisoformat(found[0]) + timedelta(days))

    return [[_DATE.sub(moved, str(cell)) for cell in row] for row in replies]


def _with_settings(grid: Grid, settings: Mapping[Term, str], language: Language) -> Grid:
    kept = [row for row in grid if not (row and spells(str(row[0]), *settings))]
    return [*kept, *([key.say(language), value] for key, value in settings.items())]
