"""What every screen's functions need of the request that they are answering."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import Any, TypeVar

from flask import Response, abort, current_app, request

from jeongsan.desk.campaign import OpenCampaign, place_id
from jeongsan.desk.desk import Desk
from jeongsan.desk.wording import DESK_LANGUAGES
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.reading.message import bracketed
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.reports.album import Readers
from jeongsan.reports.file_names import for_a_file
from jeongsan.session.changes import RulingChange
from jeongsan.wording import Complaint, Language, Text, say

T = TypeVar("T")
Json = dict[str, Any]

_MOST_NOTES = 10  # they travel in a header
_MOST_CHANGES = 100

_ROW = Text("Row {number} · {actor} {command}", "{number}행 · {actor} {command}")
_NO_CAMPAIGN = Text("Open a campaign first.", "먼저 커뮤를 열어 주세요.")
_ANOTHER_CAMPAIGN = Text(
    "Nothing was done: the desk now has another campaign open, '{name}'.",
    "데스크에 다른 커뮤('{name}')가 열려 있어 아무것도 처리하지 않았습니다.",
)


def current_desk() -> Desk:
    desk: Desk = current_app.config["DESK"]
    return desk


def current_campaign() -> OpenCampaign:
    """The open campaign, provided that it is the one that the page shows. Another tab may have opened another."""
    campaign = current_desk().campaign
    if campaign is None:
        raise Complaint(_NO_CAMPAIGN)
    if request.headers.get("X-Campaign") not in (None, place_id(campaign.place)):
        raise Complaint(_ANOTHER_CAMPAIGN(name=campaign.name))
    return campaign


def readable_campaign() -> OpenCampaign:
    """The open campaign, provided that its tables can be read as last saved. Older ones mustn't pass for them."""
    campaign = current_campaign()
    if campaign.problems:
        raise CampaignError(campaign.problems)
    return campaign


def tables_today() -> Campaign:
    with readable_campaign().settled() as result:
        return replace(result.campaign, past=None, refused={})


def sent(name: str, kind: type[T]) -> T:
    """One field of the request's JSON. The request is refused if the field is missing, or of another type."""
    try:
        body = request.get_json()
    except RecursionError:
        abort(400)
    value = body.get(name) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        abort(400)
    return value


def page_language() -> Language:
    """The language of the page's labels. Whatever is meant for runners is in the campaign's instead."""
    return DESK_LANGUAGES["en" if request.headers.get("Accept-Language") == "en" else "ko"]


def said(value: object) -> str:
    return say(value, page_language())


def problem_json(problem: Problem) -> dict[str, str]:
    return {"where": problem.where, "text": said(problem.text)}


def commands_in(typed: str) -> str:
    """A message without its prose."""
    return " ".join(each[0] for each in bracketed(typed)) or typed[:100]


def changes_json(changes: Sequence[RulingChange]) -> Json:
    """Rulings that would change, for `changes.js`."""
    shown = [
        {
            "heading": said(_ROW(number=each.row, actor=each.actor, command=commands_in(each.action))),
            "before": each.old,
            "after": each.new,
        }
        for each in changes[:_MOST_CHANGES]
    ]
    return {"changes": shown, "changeCount": len(changes)}


def one_page(things: Sequence[T], size: int, as_json: Callable[[T], Json]) -> Json:
    """The page of a long list that the request asks for, or else the nearest that there is."""
    pages = max(ceil(len(things) / size), 1)
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    listed = list(map(as_json, things[(page - 1) * size : page * size]))
    return {"listed": listed, "page": page, "pages": pages, "count": len(things)}


def file_name(what: Text, suffix: str, readers: Readers, language: Language) -> str:
    stem = f"{for_a_file(current_campaign().name)} {what.say(language)}".lstrip(". ")
    return readers.file_name(stem, suffix, language)


def download(content: bytes, name: str, notes: Iterable[str] = (), **more: str) -> Response:
    """A file for `downloads.js` to save. The `notes` are for the organiser, and are no part of it."""
    about = json.dumps({"name": name, "notes": list(notes)[:_MOST_NOTES], **more})
    kind = "image/png" if name.endswith(".png") else "application/octet-stream"
    return Response(content, mimetype=kind, headers={"X-About-File": about})
