"""Running the odds. The desk has one job at a time, whose answer is kept until the next."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, Response, current_app, request

from jeongsan.desk.screens.rules.odds_json import balance_json, draws_json, duel_json
from jeongsan.desk.web import (
    Json,
    current_campaign,
    current_desk,
    download,
    file_name,
    page_language,
    said,
    sent,
    tables_today,
)
from jeongsan.engine.schema.edits import plain_tables
from jeongsan.odds.background import OddsJob, OddsQuestion
from jeongsan.odds.balance import Balance
from jeongsan.odds.draws import random_tables
from jeongsan.odds.duel import Duel
from jeongsan.odds.simulation import MOST_FIGHTS
from jeongsan.odds.workbook import balance_file, draws_file, duel_file
from jeongsan.odds.workers import duels_of
from jeongsan.reports.album import Readers
from jeongsan.reports.profiles import Profiles
from jeongsan.wording import Complaint, Text

routes = Blueprint("odds", __name__)

_ODDS, _DRAWS = Text("odds", "승률"), Text("random tables", "뽑기 확률")
_NO_SIDE = Text("Choose somebody for each side.", "양쪽에 한 명 이상씩 골라 주세요.")
_BAD_CHANCE = Text("The chance is a whole number from 1 to 99.", "승률은 1부터 99까지의 정수로 적어 주세요.")
_BAD_FIGHTS = Text(
    "The fights are a whole number from 1 to {most}.", "전투 횟수는 1부터 {most}까지의 정수로 적어 주세요."
)
_NOTHING_YET = Text("There are no odds to save yet.", "아직 저장할 계산 결과가 없습니다.")


class _Run(NamedTuple):
    job: OddsJob
    place: str  # of its campaign
    form: Json  # as the page sent it, to show again after a reload


def _latest_run() -> _Run | None:
    """Unless it was of another campaign."""
    run: _Run | None = current_app.extensions.get(__name__)
    return run if run and run.place == current_campaign().place else None


@routes.get("/fighters")
def fighters() -> Json:
    campaign = tables_today()
    duels = duels_of(campaign)
    of_staff = Profiles(duels.game, campaign).of_staff
    listed = [
        {"name": each.name, "faction": said(duels.faction_of(each)), "isNpc": each.members[0] in of_staff}
        for each in duels.entrants()
        if not duels.unfit(each)
    ]
    return {"fighters": listed, "hasReplies": bool(campaign.replies)}


@routes.post("/start")
def start() -> Json:
    desk, place, sides = current_desk(), current_campaign().place, _sides(sent("sides", list))
    percent, fights = _number("chance", 99, _BAD_CHANCE), _number("fights", MOST_FIGHTS, _BAD_FIGHTS)
    chance = percent / 100 if percent else None
    question = OddsQuestion(plain_tables(tables_today()), sides, chance, fights, sent("plain", bool))
    cancel()
    started = OddsJob(question, is_wanted=lambda: (campaign := desk.campaign) is not None and campaign.place == place)
    current_app.extensions[__name__] = _Run(started, place, request.get_json())
    return job()


def _sides(sides: Sequence[object]) -> tuple[str, str] | None:
    """None for the whole roster."""
    if not sides:
        return None
    listed = [", ".join(map(str, side)) for side in sides if side and isinstance(side, list)]
    if len(listed) != 2:
        raise Complaint(_NO_SIDE)
    return listed[0], listed[1]


def _number(name: str, most: int, complaint: Text) -> int | None:
    typed = sent(name, str).strip().replace(",", "")
    if typed and not (typed.isdecimal() and len(typed) <= len(str(most)) and 1 <= int(typed) <= most):
        raise Complaint(complaint(most=f"{most:,}"))
    return int(typed) if typed else None


@routes.post("/cancel")
def cancel() -> Json:
    if run := current_app.extensions.pop(__name__, None):
        run.job.cancel()
    return {"state": "none"}


@routes.get("/job")
def job() -> Json:
    campaign = current_campaign()
    if not (run := _latest_run()):
        return {"state": "none"}
    answer = run.job.answer
    if answer is None:
        return {"state": "running", "form": run.form, "progress": run.job.progress}
    if isinstance(answer, Text):
        return {"state": "failed", "form": run.form, "message": said(answer)}
    with campaign.settled() as result:
        is_stale = plain_tables(result.campaign) != run.job.question.tables
    odds = duel_json(answer) if isinstance(answer, Duel) else balance_json(answer)
    return {"state": "done", "form": run.form, "odds": odds, "isStale": is_stale}


@routes.get("/workbook")
def workbook() -> Response:
    run = _latest_run()
    answer, language = run.job.answer if run else None, page_language()
    if not isinstance(answer, Duel | Balance):
        raise Complaint(_NOTHING_YET)
    content = duel_file(answer, language) if isinstance(answer, Duel) else balance_file(answer, language)
    return download(content, _file_name(_ODDS))


@routes.get("/draws")
def draws() -> Json:
    return draws_json(random_tables(tables_today()))


@routes.get("/draws/workbook")
def draws_workbook() -> Response:
    if not (tables := random_tables(tables_today())):
        raise Complaint(_NOTHING_YET)
    return download(draws_file(tables, page_language()), _file_name(_DRAWS))


def _file_name(stem: Text) -> str:
    return file_name(stem, ".xlsx", Readers(organisers=True), page_language())
