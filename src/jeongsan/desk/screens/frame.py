"""What the frame round every screen asks: the pulse, the switches in its header, and the chooser of files."""

from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request

from jeongsan import limits
from jeongsan.desk import failures, files
from jeongsan.desk.campaign import OpenCampaign, place_id
from jeongsan.desk.jobs.running import RunningJob
from jeongsan.desk.web import Json, current_desk, problem_json, said, sent
from jeongsan.wording import LANGUAGES, Text

routes = Blueprint("frame", __name__)

_SWITCHES = {"language": LANGUAGES, "theme": ("light", "dark")}


@routes.get("/pulse")
def pulse() -> Json:
    """What every page asks each second. A screen draws itself again when the revision changes."""
    desk = current_desk()
    campaign, failure = desk.campaign, list[Text]()
    try:
        if campaign:
            campaign.refresh()
    except Exception as error:  # the frame must go on working, if only to open another campaign
        failure = failures.explained(error)
    return {
        "revision": campaign and campaign.revision,
        "campaign": campaign and _campaign_json(campaign),
        "failure": "\n".join(map(said, failure)),
        "jobs": list(map(_job_json, desk.jobs.all())),
        "notices": [{"text": said(notice.text), "isBad": notice.is_bad} for notice in desk.notices],
    }


def _job_json(job: RunningJob) -> Json:
    return {
        "place": job.place,
        "name": job.connection.name,
        "kind": job.connection.job,
        "state": job.state,
        "failure": "\n".join(map(said, job.failure)),
    }


def _campaign_json(campaign: OpenCampaign) -> Json:
    return {
        "id": place_id(campaign.place),
        "place": campaign.place,
        "name": campaign.name,
        "kind": campaign.kind,
        "problems": [problem_json(each) for each in campaign.problems],
    }


@routes.post("/dismiss")
def dismiss_notices() -> Json:
    current_desk().notices = []
    return {}


@routes.post("/switch/<name>")
def switch(name: str) -> Json:
    if (value := sent("value", str)) not in _SWITCHES.get(name, ()):
        abort(400)
    current_desk().preferences.set(name, value)
    return {}


@routes.post("/quit")
def quit_desk() -> Response:
    response = jsonify({})
    response.call_on_close(current_desk().has_quit.set)
    return response


@routes.get("/folder")
def folder() -> Json:
    """A folder's contents, for the chooser. A file's path shows its folder."""
    places, typed = files.usual_places(), request.args.get("path")
    asked = files.existing(files.typed_path(typed)) if typed else places[0][1]
    shown = (asked if asked.is_dir() else asked.parent).resolve()
    folders, found = files.entries(shown, request.args.get("suffixes", "").split())
    return {
        "path": str(shown),
        "file": None if asked.is_dir() else str(asked),
        "parent": None if shown.parent == shown else str(shown.parent),
        "places": [{"name": said(name), "path": str(path)} for name, path in places],
        "folders": _listed(folders),
        "files": _listed(found),
        "isCut": max(len(folders), len(found)) > limits.LISTED_FILES,
    }


def _listed(paths: list[Path]) -> list[Json]:
    return [{"name": each.name, "path": str(each)} for each in paths[: limits.LISTED_FILES]]
