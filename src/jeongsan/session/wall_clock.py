"""The time of day in a campaign's own zone, and the timers that it brings due. The bot and the desk share these."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import next_timer
from jeongsan.engine.schema import fields
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.result import Result
from jeongsan.replies.unprompted import UnpromptedReplies
from jeongsan.wording import Text

GRACE = 10  # seconds for a message that was sent in time to arrive, before a timer fires
LEEWAY = 60  # seconds, for a watch that is a little fast

BAD_ZONE = Text(
    "'{zone}' is not a time zone. Write time_zone like Asia/Seoul.",
    "'{zone}' 시간대는 없습니다. 설정의 시간대를 Asia/Seoul처럼 적어 주세요.",
)


def time_zone(campaign: Campaign) -> ZoneInfo | None:
    """The zone of the log's times; None if the setting names none."""
    try:
        return ZoneInfo(campaign.settings[fields.TIME_ZONE.key])
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def local_time(seconds: float, zone: tzinfo | None) -> datetime:
    """A time in seconds since the epoch, as the log gives it."""
    return datetime.fromtimestamp(int(seconds), zone).replace(tzinfo=None)


def next_tick(result: Result) -> datetime | None:
    """When a `tick` would next have something to do. It may have passed."""
    game = result.game
    last = next((row.time for row in reversed(result.campaign.log) if row.ready), None)
    if due := next_timer(game, last):
        return due
    # A story post may be due before the log has any row, whereas no other timer runs until then.
    replies = game.find_part(UnpromptedReplies)
    return replies.next_end() if replies and not game.finished else None


def rows_dated_after(campaign: Campaign, now: float) -> list[Row]:
    """The rows whose time hasn't come. Playing one would fire every timer until then."""
    if not (zone := time_zone(campaign)):
        return []
    latest = local_time(now + LEEWAY, zone)
    return [row for row in campaign.log if row.time and row.time > latest]


def with_unticked(campaign: Campaign, rows: Sequence[Row]) -> Campaign:
    if not rows:
        return campaign
    numbers = {row.number for row in rows}
    log = [row._replace(ready=False, time=None) if row.number in numbers else row for row in campaign.log]
    return replace(campaign, log=log)
