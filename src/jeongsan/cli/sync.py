"""`jeongsan sync`, `jeongsan prepare`, and `jeongsan new` into a Google Sheet."""

from collections.abc import Iterable

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.play.campaign import Campaign
from jeongsan.gsheets import set_up
from jeongsan.gsheets.audiences import RunnersSpreadsheet
from jeongsan.gsheets.job import Job
from jeongsan.wording import Text

Target = tuple[str | None, str]  # a faction, or None for everyone, and the URL of its spreadsheet

_READY = Text(
    "The spreadsheet is ready. To settle it live, run: jeongsan sync {url}",
    "시트가 준비되었습니다. 실시간으로 정산하려면 실행해 주세요: jeongsan sync {url}",
)
_RUNNING = Text(
    "Syncing {url}. Keep this window open and the computer awake. Ctrl-C stops it.",
    "{url} 시트를 동기화합니다. 이 창을 닫거나 컴퓨터를 절전 상태로 두지 마세요. 멈추려면 Ctrl-C를 누릅니다.",
)
_STOPPED = Text(
    "Stopped. Nothing is lost: start it again to carry on.", "멈췄습니다. 다시 시작하면 그대로 이어서 정산합니다."
)


def sync(call: Invocation) -> None:
    options, targets = call.options, targets_of(call)
    job = _job(call, options.campaign, targets)
    if options.once:
        job.once()
        return
    call.tell(_RUNNING(url=call.google.open(options.campaign).url))
    try:
        job.run(options.every)
    except KeyboardInterrupt:  # the ordinary way to end; a write is applied whole or not at all
        call.tell(_STOPPED)


def targets_of(call: Invocation) -> list[Target]:
    return [*((None, url) for url in call.options.public), *call.options.factions]


def audiences_of(call: Invocation, targets: Iterable[Target]) -> list[RunnersSpreadsheet]:
    return [RunnersSpreadsheet(call.google.open(url), faction) for faction, url in targets]


def _job(call: Invocation, url: str, targets: Iterable[Target]) -> Job:
    def tell(text: Text) -> None:
        call.language = job.language
        call.tell(text)

    job = Job(call.google.open(url), audiences_of(call, targets), tell)
    return job


def prepare(call: Invocation) -> None:
    set_up.prepare(spreadsheet := call.google.open(call.options.campaign))
    call.tell(_READY(url=spreadsheet.url))


def set_up_sheet(call: Invocation, campaign: Campaign, url: str) -> None:
    set_up.set_up(spreadsheet := call.google.open(url), campaign, call.language)
    call.tell(_READY(url=spreadsheet.url))
