"""`jeongsan doctor`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.gsheets import doctor as google
from jeongsan.gsheets import is_url
from jeongsan.gsheets.doctor import Finding, located
from jeongsan.wording import LANGUAGES, Text

SOMETHING_FAILED = 2
_MARKS = {True: "✓", False: "✗", None: "-"}
_GOOGLE, _EXCEL = Text("[Google Sheets]", "[구글 시트]"), Text("[Excel]", "[엑셀]")
_MASTODON = Text("[Mastodon]", "[마스토돈]")
_CAMPAIGN = Text("[Campaign]", "[커뮤]")
_READ = Text(
    "It is a {system} campaign. Characters: {characters}. Rows in the log: {rows}.",
    "{system} 커뮤입니다. 캐릭터 {characters}명, 기록 {rows}행을 읽었습니다.",
)


def doctor(call: Invocation) -> int:
    failures = [_show(call, title, checks) for title, checks in _sections(call)]
    return SOMETHING_FAILED if any(failures) else 0


def _sections(call: Invocation) -> Iterator[tuple[Text, Iterable[Finding]]]:
    """The checks that concern what is named. With nothing named, they are of this computer."""
    name, server = call.options.campaign, call.options.mastodon
    if server:
        from jeongsan.cli.chat import checks

        yield _MASTODON, checks(call)
    if is_url(name or "") or not (name or server):
        yield _GOOGLE, google.checks(name, call.options.key, call.complain)
    if server or is_url(name or ""):
        return
    if name:
        yield _CAMPAIGN, _campaign_checks(call)
    if not name or Path(name).is_file():
        from jeongsan.excel import doctor as excel

        yield _EXCEL, excel.checks(Path(name) if name else None)


def _campaign_checks(call: Invocation) -> list[Finding]:
    try:
        campaign = call.load()
    except CampaignError as error:
        return [(False, located(problem)) for problem in error.problems]
    read = _READ(system=campaign.system.key, characters=len(campaign.roster), rows=len(campaign.log))
    return [(True, read), *((None, located(warning)) for warning in campaign.warnings)]


def _show(call: Invocation, title: Text, checks: Iterable[Finding]) -> bool:
    """Print the checks under their title, and say whether any failed."""
    languages, failed = [call.language] if call.language else LANGUAGES, False
    print(*map(title.say, languages))
    for passed, text in checks:
        print(_MARKS[passed], "\n  ".join(map(text.say, languages)), flush=True)
        failed |= passed is False
    return failed
