"""The tables' problems and warnings, and their dated edits."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from flask import Blueprint

from jeongsan.desk.files import open_in_system
from jeongsan.desk.web import Json, changes_json, current_campaign, one_page, problem_json, said, sent
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.result import Result
from jeongsan.session import history
from jeongsan.session.history import ListedEdit

routes = Blueprint("checks", __name__)

_MOST_LISTED = 100  # problems or warnings
_EDITS_ON_A_PAGE = 20


@routes.get("/checks")
def checks() -> Json:
    """It answers even if the campaign has never been readable."""
    campaign = current_campaign()
    problems, warnings, contents = campaign.problems, [], None
    with suppress(CampaignError), campaign.settled() as result:
        # With problems, the rows and the warnings would be those of an earlier save.
        contents = {"system": said(result.campaign.system.title), "tables": [] if problems else _tables(result)}
        if not problems:
            warnings = [each for each in result.warnings if each not in campaign.recorder.news]
    return {
        "place": str(campaign.workbook or campaign.place),
        "form": "sheet" if campaign.kind == "sheet" else "workbook" if campaign.workbook else "csv",
        "savedAt": _saved_at(campaign.workbook),
        "contents": contents,
        "problems": {"count": len(problems), "first": list(map(problem_json, problems[:_MOST_LISTED]))},
        "warnings": {"count": len(warnings), "first": list(map(problem_json, warnings[:_MOST_LISTED]))},
        "isRecordUnusable": campaign.record_is_unusable,
        "canPutRecordBack": campaign.can_put_record_back,
    }


def _saved_at(workbook: Path | None) -> str:
    with suppress(OSError):  # a spreadsheet program saves by replacing the file
        if workbook:
            return f"{datetime.fromtimestamp(workbook.stat().st_mtime):%Y-%m-%d %H:%M:%S}"
    return ""


def _tables(result: Result) -> list[Json]:
    """What was read, so that an organiser can see that a save has arrived."""
    campaign = result.campaign
    rows = {key: campaign.replies if key == terms.REPLIES else campaign.rows_of(key) for key in campaign.system.tables}
    return [{"name": said(heading(key, result.language)), "rows": len(each)} for key, each in rows.items() if each]


@routes.post("/open")
def open_tables() -> Json:
    """Open the workbook in its program, or a folder of CSV files in the file manager. A Sheet is only a link."""
    campaign = current_campaign()
    open_in_system(campaign.workbook or Path(campaign.place))
    return {}


@routes.get("/edits")
def edits() -> Json:
    campaign = current_campaign()
    with campaign.settled() as result:
        newest_first = list(history.listed(campaign.recorder.record, result.campaign))[::-1]
        return one_page(newest_first, _EDITS_ON_A_PAGE, lambda each: _edit_json(each, result))


def _edit_json(listed: ListedEdit, result: Result) -> Json:
    return {
        "number": listed.number,
        "what": said(history.described(listed.edit, result.campaign)),
        "after": listed.after and listed.after.number,
        "time": stamp(listed.after.time) if listed.after and listed.after.time else "",
        "isBackdated": listed.is_backdated,
    }


@routes.post("/backdate")
def backdate() -> Json:
    """Backdate some edits or undo that. With `preview`, only say which rulings would change."""
    which = ",".join(map(str, sent("numbers", list)))
    changes = current_campaign().backdate(which, sent("undo", bool), preview=sent("preview", bool)).changes
    return changes_json(changes)


@routes.post("/put-record-back")
def put_record_back() -> Json:
    current_campaign().put_record_back()
    return {}


@routes.post("/start-afresh")
def start_afresh() -> Json:
    current_campaign().start_record_afresh()
    return {}
