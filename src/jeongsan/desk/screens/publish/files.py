"""The calculators, the workbooks of results, backups, and the next season."""

from dataclasses import replace
from datetime import datetime

from flask import Blueprint, Response, request

from jeongsan.calculator.discretion import unmarked_npcs
from jeongsan.desk.screens.publish.backup import backup_of
from jeongsan.desk.web import current_campaign, download, file_name, page_language, said, tables_today
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import resolve
from jeongsan.fight.page.html import fight_page
from jeongsan.reports.album import Album, Readers
from jeongsan.tables.bundled import new_season
from jeongsan.wording import Text
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.campaign import campaign_sheets
from jeongsan.workbook.results import published_sheets, result_sheets, reveal_sheets
from jeongsan.workbook.rewording import wording_sheet
from jeongsan.workbook.stored import NOT_STORED, can_store_results
from jeongsan.workbook.writer import content_of

routes = Blueprint("files", __name__)

_EVERYONE, _ORGANISERS = Readers(), Readers(organisers=True)

_CALCULATOR, _WITH_ROSTER = Text("calculator", "계산기"), Text("{what} with roster", "{what} 명단 포함")
_FIGHT_PAGE = Text("fight page", "전투 페이지")
_RESULTS, _PUBLISHED = Text("results", "정산 결과"), Text("standings", "현황표")
_REVEAL = Text("seed reveal", "시드 공개")
_BACKUP, _COPY = Text("backup {time}", "백업 {time}"), Text("copy {time}", "사본 {time}")
_SEASON, _WORDING = Text("next season", "다음 시즌"), Text("wording", "문구")
_NO_BATTLE_TAB = Text(
    "This workbook has no battle tab. {why} For whole fights under all your rules, hand out the fight page.",
    "이 계산기에는 전투 탭이 없습니다. {why} 모든 규칙대로 전투 전체를 계산하려면 전투 페이지를 나눠 주세요.",
)


def _campaign() -> Campaign:
    with current_campaign().settled() as result:
        return result.campaign


def _named_for_roster(what: Text) -> tuple[bool, Text]:
    with_roster = request.args.get("roster") == "true"
    return with_roster, _WITH_ROSTER(what=what) if with_roster else what


@routes.get("/calculator")
def calculator() -> Response:
    campaign, (with_roster, what) = tables_today(), _named_for_roster(_CALCULATOR)
    book = calculator_of(campaign, None, with_roster)
    notes = [_NO_BATTLE_TAB(why=book.why_no_battle_tab)] if book.why_no_battle_tab else []
    if with_roster and (left_out := unmarked_npcs(campaign)):
        notes.append(left_out)
    if not can_store_results():
        notes.append(NOT_STORED)
    named = file_name(what, ".xlsx", _EVERYONE, campaign.language)
    return download(content_of(book.sheets()), named, map(said, notes))


@routes.get("/fight-page")
def fight_page_file() -> Response:
    campaign, (with_roster, what) = tables_today(), _named_for_roster(_FIGHT_PAGE)
    page = fight_page(campaign, roster=with_roster)
    return download(page.content, file_name(what, ".html", _EVERYONE, campaign.language), map(said, page.notes))


@routes.get("/standings")
def standings() -> Response:
    """What everyone or a faction may know."""
    with current_campaign().settled() as result:
        readers, language = Album(result, Readers(request.args.get("faction"))).readers, result.language
        sheets = published_sheets(result, readers.faction)
    return download(content_of(sheets), file_name(_PUBLISHED, ".xlsx", readers, language))


@routes.get("/results")
def results() -> Response:
    result = resolve(_campaign())  # putting every ruling into words is too slow to do inside the lock
    sheets = result_sheets(result, is_recorded=result.campaign.has_ready_rows)
    return download(content_of(sheets), file_name(_RESULTS, ".xlsx", _ORGANISERS, result.language))


@routes.get("/reveal")
def reveal() -> Response:
    result = resolve(_campaign())
    return download(content_of(reveal_sheets(result)), file_name(_REVEAL, ".xlsx", _EVERYONE, result.language))


@routes.get("/backup")
def backup() -> Response:
    """A campaign on the disk is copied as it is, even if it can't be read. A Google Sheet becomes a workbook."""
    campaign = current_campaign()
    if campaign.kind == "sheet":
        return _as_one_workbook(_BACKUP)
    return download(backup_of(campaign), _dated(_BACKUP, ".zip"))


@routes.get("/copy")
def copy() -> Response:
    return _as_one_workbook(_COPY)


@routes.get("/season")
def season() -> Response:
    sheets = campaign_sheets(new_season(current_campaign().with_own_tabs()))
    return download(content_of(sheets), file_name(_SEASON, ".xlsx", _ORGANISERS, page_language()))


@routes.get("/wording")
def wording() -> Response:
    """Only that tab, to be copied into the campaign, since the desk never saves over a workbook."""
    campaign = replace(current_campaign().with_own_tabs(), lists_messages=True)
    sheet = wording_sheet(campaign, campaign.language)
    assert sheet
    return download(content_of([sheet]), file_name(_WORDING, ".xlsx", _ORGANISERS, page_language()))


def _as_one_workbook(what: Text) -> Response:
    return download(content_of(campaign_sheets(current_campaign().with_own_tabs())), _dated(what, ".xlsx"))


def _dated(what: Text, suffix: str) -> str:
    return file_name(what(time=f"{datetime.now():%Y-%m-%d %H%M}"), suffix, _ORGANISERS, page_language())
