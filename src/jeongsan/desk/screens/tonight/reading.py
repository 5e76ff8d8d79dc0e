"""What the Tonight screen asks to be shown. No answer takes longer for a longer log, unless it is a search."""

from itertools import islice
from weakref import WeakKeyDictionary

from flask import Blueprint, abort, request

from jeongsan.desk.campaign import OpenCampaign
from jeongsan.desk.screens.tonight import battles, cautions, forms, rows
from jeongsan.desk.screens.tonight.changing import new_folder
from jeongsan.desk.sent.unsent import places_in
from jeongsan.desk.web import Json, current_campaign, problem_json, said
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.wording import Text

routes = Blueprint("reading", __name__)

PAGE = 20  # rows of the log, or of those with messages to send
_MOST_WARNINGS = 50
_NAMING_A_ROW = (terms.ACTOR, terms.ACTION, terms.TARGET)
_ROW = Text("Row {number}", "{number}행")
_FLAGGED: WeakKeyDictionary[OpenCampaign, rows.FlaggedRows] = WeakKeyDictionary()


@routes.get("/now")
def now() -> Json:
    """Everything but the log."""
    campaign = current_campaign()
    with campaign.settled() as result:
        timers, flagged = campaign.timers.status(), _flagged(campaign, result)
        warnings, due = _warnings(result, flagged), timers.due and stamp(timers.due.replace(second=0))
        return {
            "canChangeLog": campaign.can_change_log,
            "newFolder": None if campaign.can_change_log else str(new_folder(campaign)),
            "hasBot": campaign.has_bot,
            "rollsDice": cautions.rolls_dice(result.game),
            "isFinished": result.game.finished,
            "timers": {"state": timers.state, "due": due, "trouble": said(timers.trouble)},
            "lostRows": [" ".join(filter(None, map(each.get, _NAMING_A_ROW))) for each in campaign.lost_rows],
            "isNew": not result.rulings,
            "closedHours": battles.closed_hours_json(result.game, campaign.now()),
            "people": battles.senders_json(result),
            "battles": battles.battles_json(result, campaign.now()),
            "orders": forms.orders_json(result.game),
            "columns": forms.columns_json(),
            "latest": _latest_json(campaign, result),
            "unsent": _unsent_json(campaign, result),
            "pendingCount": sum(not each.row.ready for each in flagged),
            "warningCount": len(warnings),
            "warnings": list(map(problem_json, warnings[:_MOST_WARNINGS])),
        }


@routes.get("/log")
def log() -> Json:
    campaign, only = current_campaign(), request.args.get("only")
    with campaign.settled() as result:
        among = result.rulings
        if only == "pending":
            among = [each for each in _flagged(campaign, result) if not each.row.ready]
        elif only == "warned":
            among = [each for each in _flagged(campaign, result) if each.warnings]
        found = rows.newest_first(result, among, request.args.get("before", type=int), request.args.get("search", ""))
        if only == "refused":
            found = (each for each in found if each.status == terms.REFUSED)
        page = [rows.row_json(campaign, result, each) for each in islice(found, PAGE)]
        return {"rows": page, "hasOlder": any(found)}


@routes.get("/options")
def options() -> Json:
    campaign = current_campaign()
    with campaign.settled():
        # Stopped timers time nobody out, so nor must the trial of an option.
        time = None if campaign.timers.are_stopped else campaign.now()
        return {"options": forms.options_json(campaign.replay, request.args["actor"], time)}


@routes.get("/targets")
def targets() -> Json:
    with current_campaign().settled() as result:
        verb = next((each for each in result.game.system.verbs if each.key == request.args["verb"]), None)
        return {"groups": forms.targets_json(result.game, (verb or abort(404)).subjects)}


@routes.get("/fields")
def fields() -> Json:
    with current_campaign().settled() as result:
        return {"fields": forms.fields_json(result.game, request.args["target"].strip())}


def _flagged(campaign: OpenCampaign, result: Result) -> list[Ruling]:
    return _FLAGGED.setdefault(campaign, rows.FlaggedRows()).of(result)


def _warnings(result: Result, flagged: list[Ruling]) -> list[Problem]:
    """Those of the log's rows, newest first, and then those of reading the campaign."""
    played = (Problem(said(_ROW(number=each.row.number)), text) for each in reversed(flagged) for text in each.warnings)
    return [*played, *reversed(result.campaign.warnings), *result.unmade_edits]


def _latest_json(campaign: OpenCampaign, result: Result) -> Json | None:
    """The row that the tab last added, while it is where it was."""
    ruling = rows.ruling_numbered(result, request.args.get("latest", 0, type=int))
    return rows.row_json(campaign, result, ruling) if ruling and ruling.row.id == request.args.get("id") else None


def _unsent_json(campaign: OpenCampaign, result: Result) -> Json:
    """The oldest rows with messages to send, and any that the tab asks to `keep` in its list."""
    unsent, waiting = campaign.unsent, campaign.unsent.waiting
    kept = places_in(request.args.get("keep", "").split()[-PAGE:])
    places = sorted({*waiting[:PAGE], *filter(unsent.messages, kept)})
    return {
        "keys": unsent.keys,
        "rows": [rows.place_json(campaign, result, place) for place in places],
        "laterRows": len(waiting[PAGE:]),
    }
