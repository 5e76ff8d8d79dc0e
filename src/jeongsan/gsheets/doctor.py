"""Checking a set-up one step at a time, up to the first thing that is missing."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from jeongsan.engine.play.replay import resolve
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.gsheets import health, lookup
from jeongsan.gsheets.connection import Google, Spreadsheet
from jeongsan.gsheets.job import NO_CAMPAIGN
from jeongsan.gsheets.own_tabs import ORGANISERS, OwnTabs, Snapshot
from jeongsan.gsheets.reading import campaign_in
from jeongsan.gsheets.signin import sign_in, usual_key
from jeongsan.session.history import BY_TICK
from jeongsan.session.recorder import Recorder
from jeongsan.tables.tabs import PRODUCT_MARK, table_named
from jeongsan.wording import Complaint, Text

Finding = tuple[bool | None, Text]  # passed, failed, or only worth knowing
_TRIES = 3

_KEY = Text("Key: {path}", "키: {path}")
_ADDRESS = Text("Share spreadsheets with {address}, as an editor.", "시트를 편집자로 공유할 주소: {address}")
_SIGNED_IN = Text("Google accepts the sign-in.", "구글 로그인에 성공했습니다.")
_GIVE_A_URL = Text("To check a spreadsheet too: jeongsan doctor URL", "시트까지 점검하려면: jeongsan doctor 주소")
_OPENS = Text("'{title}' can be read.", "'{title}' 시트를 읽을 수 있습니다.")
_WRITABLE = Text("It can be written to.", "시트에 쓸 수 있습니다.")
_PUBLISHED = Text(
    "It is a spreadsheet for runners, not a campaign.", "커뮤 운영 시트가 아니라 러너에게 보여 주는 시트입니다."
)
_READS = Text(
    "The tables can be read: {system}, {characters} characters, {rows} rows in the log, {refused} refused.",
    "표를 읽었습니다: {system}, 캐릭터 {characters}명, 기록 {rows}행, 거부 {refused}행.",
)
_PREPARED = Text("The log has its ruling column.", "기록 탭에 판정 열이 있습니다.")
_LAST_SYNC = Text("Last good sync: {time}", "마지막 정산: {time}")
_AT = Text("{where}: {what}", "{where}: {what}")


def checks(url: str | None, key: Path | None, tell: Callable[[Text], None]) -> Iterator[Finding]:
    try:
        account = sign_in(key)
        yield True, _KEY(path=str(account.file))
        if account.address:
            yield None, _ADDRESS(address=account.address)
        google = Google(account, tell)
        google.with_retries(google.check_sign_in, _TRIES)
        yield True, _SIGNED_IN
        if url:
            yield from _spreadsheet_checks(google.open(url))
        else:
            yield None, _GIVE_A_URL
    except Complaint as complaint:
        uses_google = url or key or usual_key()
        yield False if uses_google else None, complaint.text


def located(problem: Problem) -> Text:
    return _AT(where=problem.where, what=problem.text) if problem.where else problem.text


def _spreadsheet_checks(spreadsheet: Spreadsheet) -> Iterator[Finding]:
    with_retries = partial(spreadsheet.google.with_retries, tries=_TRIES)
    seen = with_retries(partial(OwnTabs(spreadsheet, ORGANISERS).look, also=table_named))
    yield True, _OPENS(title=seen.outline.title)
    with_retries(partial(_try_writing, spreadsheet))
    yield True, _WRITABLE
    if seen.own or terms.SETTINGS in map(table_named, seen.values):
        yield from _campaign_checks(seen, spreadsheet.url)
    elif any(tab.title.startswith(PRODUCT_MARK) for tab in seen.outline.tabs):
        yield None, _PUBLISHED
    else:
        yield False, NO_CAMPAIGN(url=spreadsheet.url)


def _try_writing(spreadsheet: Spreadsheet) -> None:
    """Set the title to what it already is. Only a refused write tells a viewer from an editor."""
    title = {"properties": {"title": spreadsheet.outline().title}, "fields": "title"}
    spreadsheet.send([{"updateSpreadsheetProperties": title}])


def _campaign_checks(seen: Snapshot, url: str) -> Iterator[Finding]:
    try:
        campaign = campaign_in(seen, Recorder(BY_TICK))
    except CampaignError as error:
        yield from ((False, located(problem)) for problem in error.problems)
        return
    result = resolve(campaign)
    counts = {"characters": len(campaign.roster), "rows": len(campaign.log), "refused": len(result.refused)}
    yield True, _READS(system=campaign.system.key, **counts)
    for warning in result.warnings:
        yield False if warning.text is lookup.IN_THE_WAY else None, located(warning)
    if not lookup.is_prepared(seen, campaign):
        yield False, lookup.NOT_PREPARED(url=url)
    elif lookup.is_out_of_date(seen, campaign.typed[terms.LOG]):
        yield False, lookup.OUT_OF_DATE(url=url)
    else:
        yield True, _PREPARED
    if good := health.times(seen)[0]:
        yield None, _LAST_SYNC(time=good)
