"""`jeongsan open`."""

import logging
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

from jeongsan.cli.invocation import Invocation
from jeongsan.desk import failures
from jeongsan.desk.access.first_desk import FirstDesk
from jeongsan.desk.access.guard import invitation
from jeongsan.desk.access.server import DeskServer
from jeongsan.desk.desk import Desk, Notice
from jeongsan.desk.jobs.my_sheet import carry_over
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.gsheets.signin import key_folder
from jeongsan.wording import Complaint, Text

_OPEN = Text(
    "The desk is open at the address above. Keep this window open. To stop, press Quit on the page, or Ctrl-C here.",
    "위 주소에 데스크가 열렸습니다. 쓰는 동안 이 창을 닫지 마세요. 끝내려면 화면의 [끝내기]나 Ctrl-C를 누릅니다.",
)
_ALREADY_OPEN = Text(
    "The desk is open already, at the address above. You can close this window.",
    "데스크가 이미 위 주소에 열려 있습니다. 이 창은 닫아도 됩니다.",
)
_CLOSED = Text("The desk is closed.", "데스크를 끝냈습니다.")
_RESUMED = {
    "sync": Text(
        "The sync of '{name}' has been started again, as you left it. Connect shows how it is doing.",
        "켜 두었던 '{name}' 시트의 동기화를 다시 시작했습니다. 상태는 연결 화면에서 볼 수 있습니다.",
    ),
    "bot": Text(
        "The bot of '{name}' has been started again, as you left it. Connect shows how it is doing.",
        "켜 두었던 '{name}' 커뮤의 봇을 다시 시작했습니다. 상태는 연결 화면에서 볼 수 있습니다.",
    ),
}


def open_desk(call: Invocation) -> None:
    options, home = call.options, key_folder().with_name("jeongsan")
    is_my_sheet = Path(options.campaign or "").suffix.lower() == ".txt" and not Path(options.campaign).is_dir()
    campaign = None if is_my_sheet else options.campaign
    with ExitStack() as closing:
        first = FirstDesk(home)
        is_first = first.claim()
        closing.callback(first.release)
        is_a_double_click = not (campaign or options.port or options.no_browser)
        if not is_first and is_a_double_click and (address := first.address()):
            print(address, flush=True)
            call.complain(_ALREADY_OPEN)
            webbrowser.open(invitation(address))
            return
        logging.getLogger().addHandler(last_fault := failures.LastFault(home))
        closing.callback(logging.getLogger().removeHandler, last_fault)
        desk = Desk(home)
        closing.callback(desk.close)
        server = DeskServer(desk, options.port)
        if is_first:
            first.announce(server.url)
        if campaign:
            desk.open(campaign)
        if is_my_sheet:
            _carry_over(Path(options.campaign), desk)
        if is_first:
            desk.notices += [Notice(_RESUMED[str(each.job)](name=each.name)) for each in desk.jobs.resume()]
        _serve(call, server, desk)
    call.complain(_CLOSED)


def _carry_over(path: Path, desk: Desk) -> None:
    """A file that can't be used is told of on the page, which is where a double-click leads."""
    try:
        if news := carry_over(path, desk):
            desk.notices.append(Notice(news))
    except (Complaint, CampaignError, OSError) as error:
        desk.notices += [Notice(text, is_bad=True) for text in failures.explained(error)]


def _serve(call: Invocation, server: DeskServer, desk: Desk) -> None:
    with suppress(KeyboardInterrupt):  # the ordinary way to end
        print(server.url, flush=True)
        for text in (_OPEN, *(notice.text for notice in desk.notices)):
            call.complain(text)
        if not call.options.no_browser:  # in a thread, since opening some browsers waits until they close
            Thread(target=webbrowser.open, args=[invitation(server.url)], daemon=True).start()
        server.run()
