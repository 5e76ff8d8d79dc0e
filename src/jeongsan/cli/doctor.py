"""`jeongsan doctor`."""

from collections.abc import Iterable
from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.gsheets import is_url
from jeongsan.wording import LANGUAGES, Text

SOMETHING_FAILED = 2
_MARKS = {True: "✓", False: "✗", None: "-"}
_GOOGLE, _EXCEL = Text("[Google Sheets]", "[구글 시트]"), Text("[Excel]", "[엑셀]")
_MASTODON = Text("[Mastodon]", "[마스토돈]")
_FOLDER = Text("[Folder]", "[폴더]")
_READ = Text(
    "It is a {system} campaign. Characters: {characters}. Rows in the log: {rows}.",
    "{system} 커뮤입니다. 캐릭터 {characters}명, 기록 {rows}행을 읽었습니다.",
)


def doctor(call: Invocation) -> int:
    name, failed = call.options.campaign, False
    if call.options.mastodon:
        from jeongsan.cli.chat import checks

        failed |= _show(call, _MASTODON, checks(call))
        if not name or not is_url(name):
            return SOMETHING_FAILED if failed else 0
    if name and not is_url(name) and Path(name).is_dir():
        return SOMETHING_FAILED if _show(call, _FOLDER, _folder_checks(call)) else 0
    if not name or is_url(name):
        from jeongsan.gsheets import doctor as google

        failed |= _show(call, _GOOGLE, google.checks(name, call.options.key, call.complain))
    if not name or not is_url(name):
        from jeongsan.excel import doctor as excel

        failed |= _show(call, _EXCEL, excel.checks(Path(name) if name else None))
    return SOMETHING_FAILED if failed else 0


def _folder_checks(call: Invocation) -> list[tuple[bool | None, Text]]:
    from jeongsan.gsheets.doctor import located

    try:
        campaign = call.load()
    except CampaignError as error:
        return [(False, located(problem)) for problem in error.problems]
    read = _READ(system=campaign.system.key, characters=len(campaign.roster), rows=len(campaign.log))
    return [(True, read), *((None, located(warning)) for warning in campaign.warnings)]


def _show(call: Invocation, title: Text, checks: Iterable[tuple[bool | None, Text]]) -> bool:
    """Print the checks under their title, and say whether any failed."""
    languages, failed = [call.language] if call.language else LANGUAGES, False
    print(*map(title.say, languages))
    for passed, text in checks:
        print(_MARKS[passed], "\n  ".join(map(text.say, languages)), flush=True)
        failed |= passed is False
    return failed
