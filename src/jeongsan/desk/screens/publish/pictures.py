"""The overview and the cards."""

from pathlib import Path

from flask import Blueprint, Response, request

from jeongsan.desk.screens.publish.backup import zip_of
from jeongsan.desk.web import Json, current_campaign, download, file_name, said
from jeongsan.engine.play.game import Game
from jeongsan.engine.schema.fields import SALT
from jeongsan.engine.telling.fingerprint import fingerprint
from jeongsan.pictures import picture_of
from jeongsan.pictures.portraits import Portraits, folder_of
from jeongsan.reports.album import Album, Readers
from jeongsan.reports.frames import fingerprints
from jeongsan.reports.profiles import Profiles
from jeongsan.wording import Text, say

routes = Blueprint("pictures", __name__)

_PICTURES, _ALT_TEXTS = Text("pictures", "그림"), Text("alt text", "대체 텍스트")
_ADD_A_SALT = Text(
    "To get a fingerprint, add the setting {salt}, with twenty or more random letters. No die changes.",
    "지문을 만들려면 설정에 {salt} 항목을 추가하고 아무 글자나 스무 자 이상 적어 주세요. 다이스는 바뀌지 않습니다.",
)


@routes.get("/choices")
def choices() -> Json:
    """What there is to publish."""
    with current_campaign().settled() as result:
        game, of_staff = result.game, Profiles(result.game, result.campaign).of_staff
        runners = [each for each in game.characters.values() if each.name not in of_staff]
        return {
            "factions": [
                {"name": str(name), "label": say(name, result.language)}
                for name in dict.fromkeys(each.faction for each in runners)
            ],
            "people": [
                {"name": name, "faction": str(each.faction), "isNpc": name in of_staff}
                for name, each in game.characters.items()
            ],
            "fingerprints": fingerprints(game),
            "seedAdvice": said(_seed_advice(game)),
            "isFinished": game.finished,
        }


def _seed_advice(game: Game) -> Text | None:
    is_too_short = game.seeds and not fingerprint(game.seeds[-1], game.settings.get(SALT.key))
    return _ADD_A_SALT(salt=SALT.key.say(game.language)) if is_too_short else None


@routes.get("/picture")
def picture() -> Response:
    """The overview, or the card that is named."""
    name, portraits = request.args.get("card"), _portraits()
    with current_campaign().settled() as result:
        album = Album(result, _asked_readers())
        view, named = album.view(name), album.file_name(name)
    png, alt = picture_of(view, portraits)
    return download(png, named, map(said, portraits.problems), alt=alt)


@routes.get("/pictures")
def all_pictures() -> Response:
    """The overview and every card that the readers may see, with their alt text."""
    portraits = _portraits()
    with current_campaign().settled() as result:
        album, language = Album(result, _asked_readers()), result.language
        views = {named: album.view(name) for name, named in album.file_names().items()}
    drawn = {named: picture_of(view, portraits) for named, view in views.items()}
    alt_texts = "\n\n".join(f"[{named}]\n{each.alt}" for named, each in drawn.items())
    files = {named: each.png for named, each in drawn.items()}
    files[album.readers.file_name(_ALT_TEXTS.say(language), ".txt", language)] = alt_texts.encode("utf-8-sig")
    return download(zip_of(files), file_name(_PICTURES, ".zip", album.readers, language), map(said, portraits.problems))


def _asked_readers() -> Readers:
    """Everyone, unless the request names others."""
    if request.args.get("organisers") == "true":
        return Readers(organisers=True)
    return Readers(request.args.get("faction"))


def _portraits() -> Portraits:
    campaign = current_campaign()
    return Portraits(None if campaign.kind == "sheet" else folder_of(Path(campaign.place)))
