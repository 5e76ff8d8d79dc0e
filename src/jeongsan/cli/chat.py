"""`jeongsan chat`, and its part of `jeongsan doctor`."""

from collections.abc import Iterator
from pathlib import Path

from jeongsan.chat import doctor
from jeongsan.chat.bot import Bot
from jeongsan.chat.folder import FolderStore
from jeongsan.chat.mastodon import Mastodon
from jeongsan.chat.mastodon.tokens import stored_token
from jeongsan.chat.sheet import SheetStore
from jeongsan.chat.store import Store
from jeongsan.cli.invocation import Invocation
from jeongsan.cli.sync import audiences_of, targets_of
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.gsheets import connection, is_url
from jeongsan.gsheets.doctor import Finding, located
from jeongsan.wording import Complaint, Text
from jeongsan.workbook.folder import campaign_at

_WRONG_KIND = Text(
    "chat adds rows to the log, so it needs a Google Sheet's URL or a campaign's folder. '{name}' is neither. "
    "To make a folder of a workbook: jeongsan new WORKBOOK --out FOLDER",
    "chat은 기록에 행을 추가하므로 구글 시트의 주소나 커뮤 폴더가 필요합니다. '{name}'에는 쓸 수 없습니다. "
    "워크북을 폴더로 만들려면: jeongsan new 워크북 --out 폴더",
)
_SHEETS_ONLY = Text("--public and --for need a Google Sheet.", "--public과 --for는 구글 시트에서만 쓸 수 있습니다.")
_RUNNING = Text(
    "Answering mentions on {url}. Keep this window open and the computer awake. Ctrl-C stops it.",
    "{url} 서버의 멘션에 답합니다. 이 창을 닫거나 컴퓨터를 절전 상태로 두지 마세요. 멈추려면 Ctrl-C를 누릅니다.",
)
_STOPPED = Text(
    "Stopped. What is sent meanwhile is played when it starts again.",
    "멈췄습니다. 그동안 온 명령은 다시 시작할 때 처리합니다.",
)


def chat(call: Invocation) -> None:
    options, targets = call.options, targets_of(call)
    campaign = options.campaign

    def tell(text: Text) -> None:
        call.language = bot.language
        call.tell(text)

    store: Store
    if is_url(campaign):
        store = SheetStore(call.google.open(campaign), audiences_of(call, targets), tell)
    elif targets or not (folder := campaign_at(Path(campaign))).is_dir():
        raise Complaint(_SHEETS_ONLY if targets else _WRONG_KIND(name=campaign))
    else:
        store = FolderStore(folder, connection.WALL_CLOCK)
    platform = _mastodon(call)
    bot = Bot(store, platform, tell)
    if options.once:
        bot.run(options.every, once=True)
        return
    call.tell(_RUNNING(url=platform.url))
    try:
        bot.run(options.every)
    except KeyboardInterrupt:
        call.tell(_STOPPED)


def _mastodon(call: Invocation) -> Mastodon:
    return Mastodon(call.options.mastodon, stored_token(call.options.token_file), connection.WALL_CLOCK)


def checks(call: Invocation) -> Iterator[Finding]:
    try:
        yield from doctor.checks(_mastodon(call), call.result if call.options.campaign else None)
    except Complaint as complaint:
        yield False, complaint.text
    except CampaignError as error:
        yield from ((False, located(problem)) for problem in error.problems)
