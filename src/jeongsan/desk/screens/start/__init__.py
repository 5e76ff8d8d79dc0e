"""The Start screen: making a campaign, opening one, and seeing a sample in play."""

import os
import re
from pathlib import Path

import platformdirs
from flask import Blueprint, abort

from jeongsan.desk import files
from jeongsan.desk.desk import whole_place
from jeongsan.desk.screens.start.games import GAMES, GameOnOffer
from jeongsan.desk.screens.start.in_play import in_play
from jeongsan.desk.web import Json, current_desk, page_language, said, sent
from jeongsan.engine.play.campaign import Campaign
from jeongsan.gsheets import connection, is_url
from jeongsan.tables.bundled import samples
from jeongsan.wording import LANGUAGES, Complaint, Language, Text
from jeongsan.workbook.files import write_folder

routes = Blueprint("start", __name__)

_LONGEST_NAME = 60
# What Windows refuses is refused everywhere, since a campaign's folder is passed among its organisers.
_BAD_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.|\.$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)', re.IGNORECASE)

_NO_NAME = Text("Give it a name of up to {longest} letters.", "이름을 {longest}자 이내로 적어 주세요.")
_BAD_NAME = Text(
    "The name is its folder's too, so it can't have '{part}' there.",
    "폴더 이름으로도 쓰이므로 그 자리에 '{part}' 글자는 쓸 수 없습니다.",
)
_TAKEN = Text(
    "There is a '{name}' in that place already. Choose another name, or open that one.",
    "그 위치에 '{name}' 폴더가 이미 있습니다. 다른 이름을 적거나, 그 커뮤를 열어 주세요.",
)
_SAMPLE = Text("{game} sample", "{game} 예제")


@routes.get("/choices")
def choices() -> Json:
    desk, in_samples = current_desk(), {each.name for each in samples(page_language())}
    return {
        "games": [_game_json(game) | {"hasSample": game.key in in_samples} for game in GAMES.values()],
        "recent": [each | {"isGone": _is_gone(each["place"])} for each in desk.recent.all()],
        "folder": str(usual_folder()),
    }


def _game_json(game: GameOnOffer) -> Json:
    title, description = said(game.title), said(game.description)
    return {"key": game.key, "title": title, "description": description, "isSystem": game.is_a_system}


def _is_gone(place: str) -> bool:
    return not is_url(place) and not os.path.exists(place)  # noqa: PTH110, which raises for a drive that is away


@routes.post("/open")
def open_campaign() -> Json:
    desk, typed = current_desk(), sent("place", str)
    place = whole_place(typed if is_url(typed) else str(files.existing(files.typed_path(typed))))
    if not desk.campaign or desk.campaign.place != place:
        desk.open(place)
    return {}


@routes.post("/open-sheet")
def open_sheet() -> Json:
    current_desk().open(connection.sheet_url(sent("url", str)))
    return {}


@routes.post("/forget")
def forget() -> Json:
    current_desk().recent.forget(sent("place", str))
    return {}


@routes.post("/new")
def new_campaign() -> Json:
    campaign, name = sent_game().new_campaign(sent_language()), _folder_name(sent("name", str))
    parent = files.typed_path(sent("folder", str))
    if (parent / name).exists():
        raise Complaint(_TAKEN(name=name))
    _make(campaign, parent / name)
    current_desk().preferences.set("folder", str(parent))
    return {}


@routes.post("/sample")
def sample_in_play() -> Json:
    """Each look gets a copy of its own, since an earlier one may have been played on."""
    game = sent_game()
    sample = next((each for each in samples(page_language()) if each.name == game.key), None) or abort(400)
    _make(in_play(sample, connection.WALL_CLOCK.now()), files.free_path(usual_folder(), said(_SAMPLE(game=game.title))))
    return {}


def sent_game() -> GameOnOffer:
    return GAMES.get(sent("game", str)) or abort(400)


def sent_language() -> Language:
    return next((each for each in LANGUAGES if each == sent("language", str)), None) or abort(400)


def usual_folder() -> Path:
    return Path(current_desk().preferences.get("folder", "") or platformdirs.user_documents_path() / "Jeongsan")


def _folder_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise Complaint(_NO_NAME(longest=_LONGEST_NAME))
    if bad := _BAD_IN_A_NAME.search(name):
        raise Complaint(_BAD_NAME(part=bad[0]))
    return name


def _make(campaign: Campaign, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    write_folder(campaign, folder)
    current_desk().open(str(folder))
