"""The Connect screen: setting up a Google Sheet or the bot, checking them, and running them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, abort, request

from jeongsan.chat import doctor as mastodon_doctor
from jeongsan.chat.mastodon import Mastodon, server_url
from jeongsan.chat.mastodon.requesting import SCOPES
from jeongsan.desk import failures
from jeongsan.desk.campaign import OpenCampaign, place_id
from jeongsan.desk.home import write_privately
from jeongsan.desk.jobs.connections import JobKind
from jeongsan.desk.screens.start import sent_game, sent_language
from jeongsan.desk.web import Json, current_campaign, current_desk, said, sent
from jeongsan.engine.play.replay import resolve
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import connection, set_up, signin
from jeongsan.gsheets import doctor as google_doctor
from jeongsan.gsheets.connection import Google, Spreadsheet, sheet_url
from jeongsan.gsheets.doctor import Finding
from jeongsan.gsheets.job import check_all_differ
from jeongsan.wording import Complaint, Text

routes = Blueprint("connect", __name__)

_QUICK_TRIES = 2  # somebody is waiting

_NOT_A_SHEET = Text("This needs a campaign in a Google Sheet.", "구글 시트로 된 커뮤에서만 할 수 있습니다.")
_NO_LOG_FOR_THE_BOT = Text(
    "The bot adds rows to the log, so it needs a folder of your own or a Google Sheet.",
    "봇은 기록에 행을 추가하므로 폴더나 구글 시트로 된 커뮤가 필요합니다.",
)
_NO_BOT_YET = Text("First give the bot's server and token.", "먼저 봇의 서버와 토큰을 저장해 주세요.")
_TOKEN_NEEDED = Text(
    "Paste the bot's access token on that server.", "그 서버에서 받은 봇의 액세스 토큰을 붙여 넣어 주세요."
)
_BOT_IS_RUNNING = Text(
    "Stop the bot first: what it played from now on would be missing from the Sheet.",
    "먼저 봇을 멈춰 주세요. 봇이 이후에 처리하는 명령은 시트에 들어가지 않습니다.",
)


@routes.get("/settings")
def settings() -> Json:
    """What is set up, without the key or the token."""
    shown = {"key": _key_json(), "scopes": SCOPES}
    if not current_desk().campaign:
        return shown
    campaign = current_campaign()
    kept = current_desk().connections.of(campaign.place)
    names = dict.fromkeys(["", *_factions(campaign), *(name for name, _ in kept.runners_sheets)])
    sheets = [*kept.runners_sheets, *((name, "") for name in names if name not in dict(kept.runners_sheets))]
    sheets.sort(key=lambda sheet: list(names).index(sheet[0]))
    return shown | {"server": kept.server, "runnersSheets": sheets, "canHaveBot": campaign.can_change_log}


def _key_json() -> Json | None:
    """A person's own sign-in has no address to show, and loading it may open a browser."""
    if (key := signin.usual_key()) is None:
        return None
    try:
        return {"address": signin.sign_in().address if key.name == signin.SERVICE_ACCOUNT else None}
    except Complaint as complaint:
        return {"failure": said(complaint.text)}


def _factions(campaign: OpenCampaign) -> list[str]:
    with suppress(CampaignError), campaign.settled() as result:
        return result.game.scored_factions()
    return []


# A Google Sheet.


@routes.post("/key")
def keep_key() -> Json:
    signin.keep_service_account(request.get_data())
    for job in current_desk().jobs.all():
        if job.failure:
            current_desk().jobs.restart(job.place)
    return {}


@routes.post("/sheet/new")
def new_sheet() -> Json:
    campaign = sent_game().new_campaign(sent_language())
    set_up.set_up(spreadsheet := _sent_spreadsheet(), campaign)
    return _open(spreadsheet)


@routes.post("/sheet/copy")
def copy_to_sheet() -> Json:
    campaign = current_campaign()
    if campaign.has_bot:
        raise Complaint(_BOT_IS_RUNNING)
    copy = replace(campaign.with_own_tabs(), past=None, refused={})
    set_up.set_up(spreadsheet := _sent_spreadsheet(), copy)
    campaign.hand_over_to(spreadsheet.url)
    return _open(spreadsheet)


@routes.post("/sheet/prepare")
def prepare_sheet() -> Json:
    set_up.prepare(spreadsheet := _sent_spreadsheet())
    return _open(spreadsheet)


def _open(spreadsheet: Spreadsheet) -> Json:
    current_desk().open(spreadsheet.url)
    return {}


def _sent_spreadsheet() -> Spreadsheet:
    """The spreadsheet, once Google has answered for it: setting up would go on trying for minutes."""
    google = Google(signin.sign_in(), tell=lambda text: None)
    spreadsheet = google.open(sent("url", str))
    google.with_retries(spreadsheet.outline, _QUICK_TRIES)
    return spreadsheet


@routes.post("/runners-sheets")
def keep_runners_sheets() -> Json:
    campaign, pairs = _sheet_campaign(), sent("sheets", list)
    if not all(isinstance(pair, list) and list(map(type, pair)) == [str, str] for pair in pairs):
        abort(400)
    sheets = [(faction, sheet_url(url)) for faction, url in pairs if url.strip()]
    check_all_differ([campaign.place, *(url for _, url in sheets)])
    _change(campaign, runners_sheets=sheets)
    return {}


@routes.post("/checks/google")
def check_google() -> Json:
    return _checks_json(google_doctor.checks(_sheet_campaign().place, None, tell=lambda text: None))


def _sheet_campaign() -> OpenCampaign:
    campaign = current_campaign()
    if campaign.kind != "sheet":
        raise Complaint(_NOT_A_SHEET)
    return campaign


# The bot.


@routes.post("/bot")
def keep_bot() -> Json:
    """A token is kept only once its server has accepted it, and is never sent to another."""
    campaign, desk = current_campaign(), current_desk()
    server, token = server_url(sent("server", str)), sent("token", str).strip()
    before = desk.connections.of(campaign.place)
    if not token:
        if server != before.server:
            raise Complaint(_TOKEN_NEEDED)
        return {}
    Mastodon(server, token, connection.WALL_CLOCK).connect()
    file = desk.home / f"token-{place_id(campaign.place + server)}.txt"
    write_privately(file, token)
    _change(campaign, server=server, token_file=str(file))
    if before.token_file not in ("", str(file)):
        Path(before.token_file).unlink(missing_ok=True)
    return {}


@routes.post("/checks/mastodon")
def check_mastodon() -> Json:
    return _checks_json(_mastodon_checks(current_campaign()))


def _mastodon_checks(campaign: OpenCampaign) -> Iterator[Finding]:
    def settle() -> Result:
        """A replay of its own, since the checks take too long to hold the desk's."""
        with campaign.settled() as result:
            tables = result.campaign
        return resolve(tables)

    try:
        _check_has_bot(campaign)
        yield from mastodon_doctor.checks(
            current_desk().connections.of(campaign.place).mastodon(connection.WALL_CLOCK), settle
        )
    except (Complaint, CampaignError) as error:
        yield from ((False, text) for text in failures.explained(error))


def _check_has_bot(campaign: OpenCampaign) -> None:
    if not campaign.can_change_log:
        raise Complaint(_NO_LOG_FOR_THE_BOT)
    if not current_desk().connections.of(campaign.place).server:
        raise Complaint(_NO_BOT_YET)


# Running them.


@routes.post("/start/sync")
def start_sync() -> Json:
    return _start(_sheet_campaign(), "sync")


@routes.post("/start/bot")
def start_bot() -> Json:
    _check_has_bot(campaign := current_campaign())
    return _start(campaign, "bot")


def _start(campaign: OpenCampaign, kind: JobKind) -> Json:
    current_desk().connections.change(campaign.place, name=campaign.name)
    current_desk().jobs.start(campaign.place, kind)
    return {}


@routes.post("/restart")
def restart() -> Json:
    current_desk().jobs.restart(sent("place", str))
    return {}


@routes.post("/stop")
def stop() -> Json:
    current_desk().jobs.stop(sent("place", str))
    return {}


@routes.get("/lines")
def lines() -> Json:
    """What each job has said lately, by its campaign's place, the latest first."""
    return {job.place: [said(line) for line in reversed(job.lines.copy())] for job in current_desk().jobs.all()}


def _change(campaign: OpenCampaign, **changes: object) -> None:
    """Remember a change to the campaign's connection, which a running job takes up at once."""
    current_desk().connections.change(campaign.place, name=campaign.name, **changes)
    current_desk().jobs.restart(campaign.place)


def _checks_json(checks: Iterable[Finding]) -> Json:
    return {"checks": [{"passed": passed, "text": said(text)} for passed, text in checks]}
