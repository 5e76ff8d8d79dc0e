"""The three calls that Jeongsan makes to Google Sheets, and how they are retried."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

import gspread
import tenacity
from google.auth.exceptions import GoogleAuthError
from google.auth.transport.requests import Request as TokenRequest
from requests import RequestException, Session

from jeongsan.gsheets.failures import Rejected, TemporaryFailure, explained
from jeongsan.gsheets.signin import GoogleAccount
from jeongsan.sheet import tab_prefix
from jeongsan.wording import Complaint, Text

T = TypeVar("T")
Json = dict[str, Any]  # an object in a request or a reply
Request = Json  # one request of a batch
Rows = list[list[Any]]  # values as Google gives them
Render = Literal["UNFORMATTED_VALUE", "FORMATTED_VALUE", "FORMULA"]

TRIES = 10
LONGEST_WAIT = 30
_TIMEOUT = (10, 30)  # seconds to connect, and to answer
_MOST_REJECTIONS = 4
_KEY = re.compile(r"(?:https?://)?docs\.google\.com/(?:a/[^/]+/)?spreadsheets/(?:u/\d+/)?d/([\w-]{20,})", re.ASCII)
_URL = "https://docs.google.com/spreadsheets/d/{key}/edit"
_OUTLINE = "properties(title,locale),sheets(properties,merges,conditionalFormats.ranges)"

_NOT_A_SHEET = Text(
    "'{url}' is not a Google Sheet's URL. Open the sheet and copy the browser's address, which starts "
    "https://docs.google.com/spreadsheets/d/",
    "'{url}' 주소는 구글 시트의 주소가 아닙니다. 시트를 열고 https://docs.google.com/spreadsheets/d/ 로 시작하는 "
    "브라우저의 주소를 복사해 주세요.",
)
TRYING_AGAIN = Text("{failure} Trying again in {seconds} s.", "{failure} {seconds}초 뒤에 다시 시도합니다.")


class Clock(NamedTuple):
    now: Callable[[], float]
    sleep: Callable[[float], None]


WALL_CLOCK = Clock(time.time, time.sleep)


class Tab(NamedTuple):
    id: int
    title: str
    rows: int
    columns: int
    merges: Sequence[dict[str, int]] = ()
    highlights: int = 0


class Outline(NamedTuple):
    """A spreadsheet's title, locale and tabs, without their values."""

    title: str
    locale: str
    tabs: list[Tab]


def sheet_url(typed: str) -> str:
    """The one spelling of a spreadsheet's URL, whichever tab or account it was copied from."""
    return _URL.format(key=_key_in(typed))


def _key_in(url: str) -> str:
    found = _KEY.match(url.strip())
    if not found:
        raise Complaint(_NOT_A_SHEET(url=url))
    return found[1]


class Google:
    """A signed-in connection. `tell` is given a message for each failure that is going to be retried."""

    def __init__(self, account: GoogleAccount, tell: Callable[[Text], None], clock: Clock | None = None) -> None:
        self.account, self.tell, self.clock = account, tell, clock or WALL_CLOCK
        self.http = gspread.HTTPClient(account.credentials)
        self.http.set_timeout(_TIMEOUT)
        self.reads = 0

    def open(self, url: str) -> "Spreadsheet":
        return Spreadsheet(self, _key_in(url))

    def check_sign_in(self) -> None:
        with _calling(self.account), Session() as session:
            self.account.credentials.refresh(partial(TokenRequest(session), timeout=_TIMEOUT))  # type: ignore[no-untyped-call]

    def with_retries(self, task: Callable[[], T], tries: int | None = TRIES) -> T:
        """Run `task`, retrying after a temporary failure. Each try starts over, so that it reads before it writes."""
        failures: list[TemporaryFailure] = []

        def is_hopeless(state: tenacity.RetryCallState) -> bool:
            failure = state.outcome and state.outcome.exception()
            assert isinstance(failure, TemporaryFailure)
            failures.append(failure)
            return len(failures) == tries or sum(isinstance(each, Rejected) for each in failures) == _MOST_REJECTIONS

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TemporaryFailure),
            stop=is_hopeless,
            wait=tenacity.wait_exponential(multiplier=2, max=LONGEST_WAIT - 1) + tenacity.wait_random(0.5, 1),
            before_sleep=lambda state: self.tell(
                TRYING_AGAIN(failure=failures[-1].text, seconds=int(state.upcoming_sleep))
            ),
            sleep=self.clock.sleep,
            reraise=True,
        )(task)


class Spreadsheet:
    def __init__(self, google: Google, key: str) -> None:
        self.google, self.key = google, key
        self.url = _URL.format(key=key)

    def outline(self) -> Outline:
        self.google.reads += 1
        with _calling(self.google.account, self.url):
            reply = self.google.http.fetch_sheet_metadata(self.key, {"fields": _OUTLINE})
            tabs = [_tab(sheet) for sheet in reply["sheets"] if "gridProperties" in sheet["properties"]]
            return Outline(reply["properties"]["title"], reply["properties"].get("locale", ""), tabs)

    def values(
        self, tabs: Sequence[Tab], render: Render = "UNFORMATTED_VALUE", rows: Mapping[str, range] = {}
    ) -> dict[str, Rows]:
        """Read the tabs' values in one request, by title: the whole of each, or its `rows`, counted from 0.

        A date comes as it is shown: its serial number would pass for an HP or a die.
        """
        if not tabs:
            return {}
        options = {"valueRenderOption": render, "dateTimeRenderOption": "FORMATTED_STRING"}
        self.google.reads += 1
        with _calling(self.google.account, self.url):
            ranges = [_address(tab, rows.get(tab.title)) for tab in tabs]
            reply = self.google.http.values_batch_get(self.key, ranges, dict(options))
            return {tab.title: each.get("values", []) for tab, each in zip(tabs, reply["valueRanges"], strict=True)}

    def send(self, requests: Sequence[Request]) -> None:
        """Send a batch of requests. Google applies all of them or none."""
        with _calling(self.google.account, self.url):
            if self.google.http.batch_update(self.key, {"requests": requests})["spreadsheetId"] != self.key:
                raise ValueError("the reply is not Google's")


@contextmanager
def _calling(account: GoogleAccount, url: str = "") -> Iterator[None]:
    """Turn a call's errors into complaints. The last three come from a reply that isn't Google's, as on hotel Wi-Fi."""
    try:
        yield
    except (gspread.GSpreadException, GoogleAuthError, RequestException, KeyError, TypeError, ValueError) as error:
        raise explained(error, account, url) from error


def _address(tab: Tab, rows: range | None) -> str:
    prefix = tab_prefix(tab.title)
    return f"{prefix}{rows.start + 1}:{rows.stop}" if rows else prefix.removesuffix("!")


def _tab(sheet: Json) -> Tab:
    properties, size = sheet["properties"], sheet["properties"]["gridProperties"]
    merges, highlights = sheet.get("merges", ()), len(sheet.get("conditionalFormats", ()))
    return Tab(
        properties.get("sheetId", 0), properties["title"], size["rowCount"], size["columnCount"], merges, highlights
    )
