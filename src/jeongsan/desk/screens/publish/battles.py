"""The list of battles, and a battle's log as a page for its fighters."""

from flask import Blueprint, Response, request

from jeongsan.desk.screens.publish.battle_page import POLICY, page_of
from jeongsan.desk.web import Json, current_campaign, download, one_page, said
from jeongsan.engine.reading.clock import is_dated, stamp
from jeongsan.engine.telling.result import Result
from jeongsan.reports.battle_logs import (
    BattleLog,
    PlayedBattle,
    battle_numbers,
    heading_of,
    log_of,
    played_battle,
    played_battles,
)
from jeongsan.reports.file_names import for_a_file
from jeongsan.wording import Complaint, Text, squash

routes = Blueprint("battles", __name__)

_BATTLES_ON_A_PAGE = 10

_FILE_NAME = Text("battle {number} {day}{title}.html", "전투 로그 {number} {day}{title}.html")
_GONE = Text(
    "That battle is no longer in the log. Choose it again.",
    "그 전투는 이제 기록에 없습니다. 목록에서 다시 골라 주세요.",
)


@routes.get("/")
def battles() -> Json:
    """Newest first, and only those of a fighter whose name has the letters in `who`."""
    who = squash(request.args.get("who", ""))
    with current_campaign().settled() as result:
        numbers = battle_numbers(result)
        if who:
            played = played_battles(result).items()
            numbers = [number for number, each in played if any(who in squash(name) for name in each.battle.entrants)]
        return one_page(numbers[::-1], _BATTLES_ON_A_PAGE, lambda number: _heading_json(result, number))


def _found(result: Result, number: int) -> PlayedBattle:
    if not (played := played_battle(result, number)):
        raise Complaint(_GONE)
    return played


def _heading_json(result: Result, number: int) -> Json:
    heading = heading_of(_found(result, number), result)
    return {
        "number": heading.number,
        "sides": [{"colour": each.colour, "names": each.fighters} for each in heading.sides],
        "began": stamp(heading.began) if heading.began else "",
        "turns": said(result.campaign.system.turn_name(turn=heading.turns)),
        "outcome": heading.outcome,
        "isRunning": heading.is_running,
    }


@routes.get("/<int:number>")
def preview(number: int) -> Response:
    return Response(_page(number)[1], headers={"Content-Security-Policy": POLICY})


@routes.get("/<int:number>/file")
def file(number: int) -> Response:
    log, page = _page(number)
    began, title = log.heading.began, for_a_file(log.heading.title).rstrip(", ")
    day = f"{began:%Y-%m-%d} " if began and is_dated(began) else ""
    return download(page.encode(), _FILE_NAME(number=number, day=day, title=title).say(log.language))


def _page(number: int) -> tuple[BattleLog, str]:
    with current_campaign().settled() as result:
        log, turn_name = log_of(_found(result, number), result), result.campaign.system.turn_name
    return log, page_of(log, turn_name)
