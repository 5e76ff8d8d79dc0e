"""Putting a form's submissions in order, by the timestamps that Google gave them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from jeongsan.engine.reading.clock import moment_of
from jeongsan.wording import Complaint, Term, Text

TIMESTAMP = Term("timestamp", "타임스탬프")

_ZONE = re.compile(r" (?:GMT|UTC|[A-Z]{1,3}T)(?:[-+][0-9:]{1,5})?$")  # the form's own CSV ends each with its zone
_YEAR_LAST = re.compile(r"^([0-9]{1,2})[-./] ?([0-9]{1,2})[-./] ?([0-9]{4})")
_MONTH_FIRST, _DAY_FIRST = r"\3-\1-\2", r"\3-\2-\1"

_WHICH_IS_LATER = Text(
    "Rows {rows} are from one account, and their timestamps don't show which is the latest. Delete the earlier, "
    "or write each like 2026-03-01 22:05.",
    "{rows}행은 같은 계정의 신청서인데, 타임스탬프만으로는 어느 것이 나중인지 알 수 없습니다. 예전 것을 지우거나, "
    "2026-03-01 22:05처럼 적어 주세요.",
)


class Timestamps:
    """A column of timestamps, by row number.

    3/4/2026 is in March or April, by the sheet's locale. The whole column decides: first by the dates that can be read
    only one way, and then by its order, since a form adds each response at the bottom.
    """

    def __init__(self, stamps: Mapping[int, str]) -> None:
        readings = [_moments(stamps, order) for order in (_MONTH_FIRST, _DAY_FIRST)]
        fullest = [each for each in readings if len(each) == max(map(len, readings))]
        self._readings = [each for each in fullest if list(each.values()) == sorted(each.values())] or fullest

    def oldest_first(self, numbers: Sequence[int]) -> list[int]:
        """These rows in order of time, or a `Complaint` if the latest is in doubt. In a tie, the lower is later."""
        readings = [each for each in self._readings if all(number in each for number in numbers)]
        orders = [sorted(numbers, key=each.__getitem__) for each in readings]
        if len({order[-1] for order in orders}) != 1:
            raise Complaint(_WHICH_IS_LATER(rows=list(numbers)))
        return orders[0]


def _moments(stamps: Mapping[int, str], order: str) -> dict[int, datetime]:
    """The timestamps that can be read with the day and month in this order."""
    moments = {}
    for number, stamp in stamps.items():
        with suppress(Complaint):
            moments[number] = moment_of(_YEAR_LAST.sub(order, _ZONE.sub("", stamp)), None)
    return moments
