"""The commands that write workbooks."""

from dataclasses import replace
from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.play.campaign import Campaign
from jeongsan.gsheets import is_url
from jeongsan.session.record_file import RecordFile
from jeongsan.tables.bundled import new_season
from jeongsan.wording import Text
from jeongsan.workbook import files

_MADE = Text(
    'Made the folder {path}. To run it: jeongsan open "{path}"',
    '{path} 폴더를 만들었습니다. 진행하려면: jeongsan open "{path}"',
)
_NO_BATTLE_TAB = Text(
    "{why} For whole fights under all your rules, make the fight page: give --out a name that ends in .html.",
    "{why} 모든 규칙대로 전투 전체를 계산하려면 전투 페이지를 만들어 주세요. "
    "--out에 .html로 끝나는 이름을 적으면 됩니다.",
)


def new(call: Invocation) -> None:
    campaign = call.campaign_or_template(own_tabs=True)
    if call.options.wording:
        campaign = replace(campaign, lists_messages=True)
    if call.options.season:
        campaign = new_season(campaign)
    if is_url(call.options.out):
        from jeongsan.cli.sync import set_up_sheet

        set_up_sheet(call, campaign, call.options.out)
        return
    if call.out_is_a_folder:
        folder = Path(call.options.out)
        with call.busy():
            files.write_folder(campaign, folder, language=call.language)
        call.report(_MADE(path=str(folder)))
        return
    path = call.out(".xlsx", ".xlsm", replace=False)
    if path.suffix.lower() == ".xlsm":
        from jeongsan.excel.workbook import write_xlsm

        write_xlsm(campaign, path, call.language)
        warn_if_not_stored(call)
    else:
        with call.busy():
            files.write_campaign(campaign, path, language=call.language)
    RecordFile(path).set_aside()  # it was of whatever had this name before
    call.wrote(path)


def calculator(call: Invocation) -> None:
    from jeongsan.calculator.discretion import unmarked_npcs

    campaign, path = call.campaign_or_template(), call.out(".xlsx", ".html")
    if path.suffix.lower() == ".html":
        _write_fight_page(call, campaign, path)
        return
    with call.busy():
        why = files.write_calculator(campaign, path, language=call.language, roster=call.options.roster)
    if call.options.roster and (left_out := unmarked_npcs(campaign)):
        call.tell(left_out)
    if why:
        call.tell(_NO_BATTLE_TAB(why=why))
    warn_if_not_stored(call)
    call.wrote(path)


def _write_fight_page(call: Invocation, campaign: Campaign, path: Path) -> None:
    from jeongsan.fight.page.html import fight_page
    from jeongsan.workbook.writer import save

    with call.busy():
        page = fight_page(campaign, call.language, call.options.roster)
        save(page.content, path)
    for note in page.notes:
        call.complain(note)
    call.wrote(path)


def warn_if_not_stored(call: Invocation) -> None:
    from jeongsan.workbook.stored import NOT_STORED, can_store_results

    if not can_store_results():
        call.complain(NOT_STORED)
