"""Times as people type them, and as messages show them. Nothing here reads the wall clock."""

import re
from datetime import date, datetime, timedelta

from jeongsan.wording import Complaint, Text

UNDATED = date(1800, 1, 1)  # the first day of a log that gives no date
LONGEST_TIME = 60  # characters; no pattern is tried on more
_LAST_UNDATED_YEAR = 1899
_SERIAL_EPOCH = datetime(1899, 12, 30)
_SERIAL_DAYS = range(20_000, 110_000)  # 1954 to 2200, so that 22.05 or 2205 is never taken for a date
_DAY = timedelta(days=1)
_NEXT_DAY_IF_EARLIER_BY, _DAY_BEFORE_IF_LATER_BY = timedelta(hours=12), timedelta(hours=23)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = [
    re.compile(pattern + r"(?:\s*\(\w+\)|\s*[월화수목금토일]요일)?(?:[\s,t]+|$|(?=오[전후]))")
    for pattern in (
        r"(?P<year>\d{4})\s*[-./년]\s*(?P<month>\d\d?)\s*[-./월]\s*(?P<day>\d\d?)\s*?[.일]?",
        r"(?P<month>\d\d?)\s*월\s*(?P<day>\d\d?)\s*일",
        r"(?P<first>\d\d?)[-./]\s*(?P<second>\d\d?)[-./]\s*(?P<year>\d{4})",
        rf"(?P<day>\d\d?)[-\s]{_MONTH}[-,\s]+(?P<year>\d{{4}})",
        rf"{_MONTH}\s+(?P<day>\d\d?),?\s+(?P<year>\d{{4}})",
    )
]
_CLOCK = re.compile(
    r"(?P<before>오전|오후|am|pm)?\s*(?P<hour>\d\d?)\s*"
    r"(?::\s*(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"|시\s*(?:(?P<분>\d\d?)\s*분?\s*(?:(?P<초>\d\d?)\s*초)?|(?P<반>반))?"
    r"|(?=[ap]))\s*(?P<after>오전|오후|[ap]\.?m\.?)?"
)
_DATE_SIGN = re.compile(rf"\d\s*월|\d[-./]\s*\d\d?\s*[-./]\s*\d|\d{{4}}\s*년|{'|'.join(_MONTHS)}")
_PLAIN = re.compile(r"[0-2][0-9]:[0-5][0-9](?::[0-5][0-9])?")
_SERIAL = re.compile(r"\d{1,6}(\.\d+)?")

_NOT_A_TIME = Text(
    "'{text}' is not a time. Write it like 22:05 or 2026-03-01 22:05.",
    "'{text}'에서 시각을 읽을 수 없습니다. 22:05 또는 2026-03-01 22:05처럼 적어 주세요.",
    key="clock.not_a_time",
)
_DAY_OR_MONTH = Text(
    "In '{text}' the day and the month could be either way round. Write it like 2026-03-01 22:05.",
    "'{text}'에서는 월과 일을 구분할 수 없습니다. 2026-03-01 22:05처럼 적어 주세요.",
    key="clock.day_or_month",
)
_NO_YEAR = Text(
    "'{text}' has no year, and no row above gives one. Write it like 2026-03-01 22:05.",
    "'{text}'에 연도가 없고 위쪽 행에도 없습니다. 2026-03-01 22:05처럼 적어 주세요.",
    key="clock.no_year",
)


def is_dated(moment: date) -> bool:
    return moment.year > _LAST_UNDATED_YEAR


def moment_of(text: str, above: datetime | None) -> datetime:
    """When a row happens. A time alone takes its date from the row above, crossing midnight if it must."""
    try:
        day, since_midnight = _read(text.lower(), above.year if above and is_dated(above) else None)
    except (ValueError, OverflowError):
        raise Complaint(_NOT_A_TIME(text=text)) from None
    if day or not above:
        return _midnight(day or UNDATED) + since_midnight
    moment = _midnight(above) + since_midnight % _DAY
    if above - moment > _NEXT_DAY_IF_EARLIER_BY:
        return moment + _DAY
    return moment - _DAY if moment - above > _DAY_BEFORE_IF_LATER_BY else moment


def has_a_date(text: str) -> bool:
    """Whether the text of a time, which is known to be readable, gives a date too."""
    return bool(_DATE_SIGN.search(text.lower())) or (bool(_SERIAL.fullmatch(text)) and float(text) >= 1)


def time_of_day(text: str) -> timedelta:
    """A time with no date, as the time since midnight."""
    moment = moment_of(text, None)
    if is_dated(moment):
        raise Complaint(_NOT_A_TIME(text=text))
    return moment - _midnight(UNDATED)


def clock_face(moment: datetime | timedelta) -> str:
    """A time of day as text, like 22:11, with the seconds only if there are any."""
    if isinstance(moment, timedelta):
        moment = _midnight(UNDATED) + moment
    return f"{moment.hour:02}:{moment.minute:02}" + (f":{moment.second:02}" if moment.second else "")


def stamp(moment: datetime) -> str:
    """A moment as text: its date, if the log gives dates, and its time."""
    return f"{moment.date()} {clock_face(moment)}" if is_dated(moment) else clock_face(moment)


def _midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)


def _read(text: str, year: int | None) -> tuple[date | None, timedelta]:
    if len(text) > LONGEST_TIME:
        raise ValueError(text)
    if _PLAIN.fullmatch(text):  # nearly every row
        return None, timedelta(0, int(text[:2]) * 3600 + int(text[3:5]) * 60 + int(text[6:] or 0))
    if found := _CLOCK.fullmatch(text):
        return None, _clock(found)
    if _SERIAL.fullmatch(text):
        return _serial(text)
    for pattern in _DATES:
        if (found := pattern.match(text)) and (clock := _CLOCK.fullmatch(text[found.end() :] or "0:00")):
            return _date(found.groupdict(), year, text), _clock(clock)
    raise ValueError(text)


def _serial(text: str) -> tuple[date | None, timedelta]:
    days, seconds = divmod(round(float(text) * 86_400), 86_400)
    if days not in _SERIAL_DAYS and days != 0:
        raise ValueError(text)
    return (_SERIAL_EPOCH + days * _DAY).date() if days else None, timedelta(seconds=seconds)


def _date(parts: dict[str, str], year: int | None, text: str) -> date:
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        if month != day and day <= len(_MONTHS):
            raise Complaint(_DAY_OR_MONTH(text=text))
    else:
        month, day = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"]), int(parts["day"])
    year = int(parts["year"]) if "year" in parts else year
    if year is None:
        raise Complaint(_NO_YEAR(text=text))
    if not _LAST_UNDATED_YEAR < year < 9000:
        raise ValueError(text)
    return date(year, month, day)


def _clock(found: re.Match[str]) -> timedelta:
    hour, half = int(found["hour"]), found["before"] or found["after"]
    minute = 30 if found["반"] else int(found["minute"] or found["분"] or 0)
    second = int(found["second"] or found["초"] or 0)
    afternoon = half and half.startswith(("오후", "p"))
    # Night events go on past midnight, so 24:30 and 25:00 are in use.
    if hour > (29 if not half else 23 if afternoon else 12) or minute > 59 or second > 59:
        raise ValueError(found[0])
    if half:
        hour = hour % 12 + (12 if afternoon else 0)
    return timedelta(0, hour * 3600 + minute * 60 + second)
