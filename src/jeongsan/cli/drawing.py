"""The pictures of `publish`: one, or a folder of them all."""

from collections.abc import Mapping
from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import is_url
from jeongsan.pictures import card_picture, map_picture
from jeongsan.pictures.portraits import Portraits, folder_of
from jeongsan.reports.album import Album, Readers
from jeongsan.wording import Text
from jeongsan.workbook.writer import save

_ALT = Text("Alt text to post with it:\n{alt}", "함께 올릴 대체 텍스트:\n{alt}")


def draw(call: Invocation, result: Result, pictures: Mapping[Path, str | None], public: bool) -> None:
    """Write each picture, given by its path and the name on its card. One with no name is the overview."""
    faction, organisers, portraits = call.options.faction, call.options.organisers, Portraits(_portraits_folder(call))
    for path, name in pictures.items():
        if name is None:
            drawn = map_picture(result, faction, organisers=organisers, portraits=portraits)
        else:
            drawn = card_picture(result, name, faction, organisers=organisers, public=public, portraits=portraits)
        save(drawn.png, path)
        call.wrote(path)
        call.say(_ALT(alt=drawn.alt))
    for problem in portraits.problems:
        call.complain(problem)


def draw_everything(call: Invocation, result: Result, folder: Path) -> None:
    """Write the overview, and every card that the readers may see. A file that isn't public says so in its name."""
    readers = Readers(call.options.faction, call.options.organisers)
    pictures = {folder / file_name: name for name, file_name in Album(result, readers).file_names().items()}
    for path in pictures:
        call.writable(path, [".png"])
    draw(call, call.give(result), pictures, public=readers.are_everyone)


def _portraits_folder(call: Invocation) -> Path | None:
    """The folder that was named, or else the campaign's own. A Google Sheet has none."""
    named: Path | None = call.options.portraits
    if named or is_url(call.options.campaign):
        return named
    return folder_of(Path(call.options.campaign))
