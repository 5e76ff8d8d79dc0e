"""Times as chat apps show them: 오늘 오후 10:02, Yesterday at 10:02 PM, 오후 10:01 · 2026년 3월 1일."""

import re
from datetime import datetime, timedelta

from jeongsan.engine.reading.clock import LONGEST_TIME, moment_of

_DAY = timedelta(days=1)
_TODAY, _YESTERDAY = re.compile(r"오늘|today"), re.compile(r"어제|yesterday")
_CLOCK = re.compile(
    r"(?:(?P<part>오전|오후|아침|낮|저녁|밤|새벽|[ap]m) ?)?(?<![0-9])(?P<time>(?P<hour>[0-9]{1,2})"
    r"(?::[0-9]{2}(?::[0-9]{2})?|시(?: ?[0-9]{1,2}분| ?반)?|(?= ?[ap]m\b))(?: ?[ap]\.?m\b\.?)?)"
)
_TRIMMINGS = re.compile(
    r"\((?:수정됨|편집됨|edited|[월화수목금토일])\)|[월화수목금토일]요일|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\.?"
    r"|\bat\b|(?<=[0-9])(?:st|nd|rd|th)\b|\bkst\b|[\[\]()·•|—–,]| - "
)
_SHORT_YEAR = re.compile(r"[0-9]{2}(?:년|\. ?[0-9]{1,2}\. ?[0-9]{1,2}\.$)")
_NO_YEAR = re.compile(r"[a-z]{3,9}\.? [0-9]{1,2}|[0-9]{1,2} [a-z]{3,9}")


def chat_moment(text: str, above: datetime | None, typed_above: str = "") -> datetime | None:
    """The moment that a chat app's time means, or None if the text isn't one. An unreadable date is a `Complaint`.

    An app says "today" of the day on which the message was copied, which the log doesn't hold. So it is the date of the
    row above, unless that row said "yesterday"; and "yesterday" is whichever day is nearest to the row above.
    """
    text = text.lower()
    clock = _CLOCK.search(text) if len(text) <= 2 * LONGEST_TIME else None
    if not clock:
        return None
    time = f"{_half_of_day(clock['part'], int(clock['hour']))} {clock['time']}".strip()
    day = " ".join(_TRIMMINGS.sub(" ", f"{text[: clock.start()]} {text[clock.end() :]}").split())
    if day and not _TODAY.fullmatch(day) and not _YESTERDAY.fullmatch(day):
        return moment_of(f"{_with_year(day, above)} {time}", above)
    moment = moment_of(time, above)
    if above and _YESTERDAY.fullmatch(day):
        return min((moment - _DAY, moment, moment + _DAY), key=lambda each: abs(each - above))
    if above and day and _YESTERDAY.search(typed_above.lower()):
        return datetime.combine(above.date() + _DAY, moment.time())
    return moment


def _half_of_day(part: str | None, hour: int) -> str:
    if part == "밤":
        return "오후" if 6 <= hour < 12 or hour > 12 else "오전"
    if part == "낮":
        return "오전" if 7 <= hour < 12 else "오후"
    return {"아침": "오전", "새벽": "오전", "저녁": "오후"}.get(part or "", part or "")


def _with_year(day: str, above: datetime | None) -> str:
    if _SHORT_YEAR.match(day):
        return f"20{day}"
    return f"{day} {above.year}" if above and _NO_YEAR.fullmatch(day) else day
