"""What the Tonight screen changes: the log, which messages are sent, the timers, and the draft."""

import json
from pathlib import Path
from typing import Any, Final

from flask import Blueprint, abort, request

from jeongsan import limits
from jeongsan.desk.campaign import LogChange, OpenCampaign, Preview, place_id
from jeongsan.desk.files import free_path
from jeongsan.desk.home import write_privately
from jeongsan.desk.screens.start import usual_folder
from jeongsan.desk.screens.tonight import cautions, rows
from jeongsan.desk.web import Json, changes_json, current_campaign, current_desk, said, sent
from jeongsan.engine.reading.dice_replies import without_dice
from jeongsan.engine.schema import terms
from jeongsan.tables.bundled import is_bundled
from jeongsan.wording import Complaint, Text, clean

routes = Blueprint("changing", __name__)

_EDITS: Final = ("insert", "correct", "delete")
_TOO_LONG = Text(
    "A message can be {limit} characters long at most. Paste only the part with the command.",
    "메시지는 {limit}자까지 받을 수 있습니다. 명령이 있는 부분만 붙여 넣어 주세요.",
)
_SENT_EARLIER = Text(
    "At that time it comes before other rows, whose rulings then change.",
    "보낸 시각에 맞춰 다른 행보다 앞에 들어가므로, 이미 나온 판정이 바뀝니다.",
)
_REACHES_BACK = Text("This changes rulings that were already given.", "이미 나온 판정이 바뀝니다.")


@routes.post("/send")
def send() -> Json:
    """Play a pasted message, or ask about it first. A refused one is a row too, since its sender must hear why."""
    campaign, change = current_campaign(), _addition()
    if _is_set("isConfirmed") or campaign.has_made(change):
        return _added(campaign, change)
    typed = (terms.ACTOR, terms.ACTION, terms.TIME, terms.DICE)
    actor, action, time, dice = (clean(change.cells.get(key, "")) for key in typed)
    with campaign.settled() as result:
        asked = list(cautions.of_staff_values(result.game, actor, action))
        of_dice = [] if dice or _is_set("trustsDice") else list(cautions.of_own_dice(result.game, actor, action))
        may_need_a_look = time or dice or not cautions.rolls_dice(result.game)
    preview = campaign.preview(change) if may_need_a_look else Preview(None)
    asked += [*of_dice, *cautions.of_wrong_dice(preview.ruling), *([_SENT_EARLIER] if preview.changes else [])]
    if time and campaign.timers.are_stopped:
        asked += cautions.of_lateness(preview.ruling)
    if asked:
        rolled_afresh = without_dice(action) if of_dice else None
        return {"question": _question_json(asked, preview) | {"withoutDice": rolled_afresh}}
    return _added(campaign, change)


@routes.post("/order")
def order() -> Json:
    """Play a form's order. It is tried first, so that one which is refused leaves no row."""
    campaign, change = current_campaign(), _addition()
    if campaign.has_made(change):
        return _added(campaign, change)
    preview = campaign.preview(change)
    assert preview.ruling
    if preview.ruling.refusal:
        raise Complaint(preview.ruling.refusal.text)
    asked = [*cautions.of_endings([preview.ruling], battles_meant=1), *([_REACHES_BACK] if preview.changes else [])]
    if asked and not _is_set("isConfirmed"):
        return {"question": _question_json(asked, preview) | {"ruling": preview.ruling.text}}
    return _added(campaign, change)


@routes.post("/preview")
def preview() -> Json:
    campaign, change = current_campaign(), _edit()
    seen, asked = campaign.preview(change), list[Text]()
    if not seen.ruling:
        return _question_json(asked, seen)
    with campaign.settled() as result:
        row = seen.ruling.row
        if not {terms.ACTOR, terms.ACTION, terms.READY}.isdisjoint(change.cells):
            asked += cautions.of_staff_values(result.game, row.actor, row.action)
            asked += cautions.of_own_dice(result.game, row.actor, row.action)
        if terms.TIME in change.cells:
            asked += cautions.of_a_later_time(row, campaign.now())
        return _question_json(asked, seen) | {"ruling": rows.whole_line(seen.ruling)}


@routes.post("/change")
def change() -> Json:
    return {"number": current_campaign().change_log(_edit())}


@routes.post("/mark")
def mark() -> Json:
    campaign = current_campaign()
    with campaign.settled():
        campaign.unsent.mark(map(str, sent("keys", list)), sent("isSent", bool))
    campaign.touch()
    return {}


@routes.post("/pause")
def pause() -> Json:
    current_campaign().timers.pause()
    return {}


@routes.post("/resume")
def resume() -> Json:
    """Time given back doesn't reopen the battle hours, nor stop a rule's own timer, so those are asked about."""
    timers, extend = current_campaign().timers, sent("extend", bool)
    rulings = [] if _is_set("isConfirmed") else timers.resuming_would_give(extend)
    if asked := list(cautions.of_endings(rulings, battles_meant=0)):
        return {"question": _question_json(asked, Preview(None)) | {"ruling": "\n".join(each.text for each in rulings)}}
    timers.resume(extend)
    return {}


@routes.post("/lost")
def lost_rows() -> Json:
    campaign = current_campaign()
    if sent("putBack", bool):
        campaign.put_lost_rows_back()
    else:
        campaign.forget_lost_rows()
    return {}


@routes.post("/folder")
def make_folder() -> Json:
    campaign = current_campaign()
    if not campaign.can_change_log:  # or else this is the second of two clicks
        campaign.as_folder(folder := new_folder(campaign))
        current_desk().open(str(folder))
    return {}


def new_folder(campaign: OpenCampaign) -> Path:
    """A free name beside a lone workbook or, for a sample, where new campaigns go."""
    place = Path(campaign.place)
    return free_path(usual_folder() if is_bundled(place) else place.parent, campaign.name)


@routes.get("/draft")
def draft() -> Json:
    try:
        return dict(json.loads(_draft_file().read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


@routes.post("/draft")
def keep_draft() -> Json:
    """Keep what is being typed, for the page that a restarted desk opens at another address."""
    write_privately(_draft_file(), json.dumps({"ticket": sent("ticket", str), "cells": sent("cells", dict)}))
    return {}


def _draft_file() -> Path:
    return current_desk().home / f"{place_id(current_campaign().place)}-draft.json"


def _is_set(name: str) -> bool:
    return request.get_json().get(name) is True


def _cells() -> dict[str, str]:
    cells: dict[str, Any] = sent("cells", dict)
    if not all(isinstance(each, str) for each in cells.values()) or not sent("ticket", str):
        abort(400)
    if any(len(each) > limits.CELL_LENGTH for each in cells.values()):
        raise Complaint(_TOO_LONG(limit=f"{limits.CELL_LENGTH:,}"))
    return cells


def _addition() -> LogChange:
    return LogChange("add", sent("ticket", str), _cells())


def _edit() -> LogChange:
    kind = next((each for each in _EDITS if each == sent("kind", str)), None) or abort(400)
    return LogChange(kind, sent("ticket", str), _cells(), sent("row", int), sent("mark", str))


def _added(campaign: OpenCampaign, change: LogChange) -> Json:
    campaign.change_log(change)
    with campaign.settled() as result:  # another tab or the bot may have moved the row already
        ruling = rows.ruling_numbered(result, campaign.number_of(change))
        return {"row": ruling and rows.row_json(campaign, result, ruling)}


def _question_json(asked: list[Text], preview: Preview) -> Json:
    return {"cautions": list(map(said, asked)), **changes_json(preview.changes)}
