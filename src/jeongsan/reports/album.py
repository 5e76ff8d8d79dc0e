"""The pictures that some readers may be given, and what their files are called."""

from itertools import chain, count
from typing import NamedTuple

from jeongsan.engine.telling.result import Result
from jeongsan.reports import cards, publish
from jeongsan.reports.file_names import for_a_file
from jeongsan.reports.posters import Card, Poster
from jeongsan.reports.profiles import Profiles
from jeongsan.wording import LANGUAGES, Language, Text

_OVERVIEW, _CARD = Text("overview", "현황"), Text("card {name}", "카드 {name}")
_FOR_FACTION, _FOR_ORGANISERS = Text(" ({name} only)", " ({name} 전용)"), Text(" (organisers only)", " (총괄 전용)")


class Readers(NamedTuple):
    """Everyone, unless it names a faction or the organisers."""

    faction: str | None = None
    organisers: bool = False

    @property
    def are_everyone(self) -> bool:
        return self.faction is None and not self.organisers

    def file_name(self, stem: str, suffix: str, language: Language) -> str:
        """A file that isn't for everyone says so in its name."""
        if self.organisers:
            stem += _FOR_ORGANISERS.say(language)
        elif self.faction is not None:
            stem += _FOR_FACTION(name=for_a_file(self.faction)).say(language)
        return stem + suffix


def without_organisers_mark(name: str) -> str:
    """The name of a file that was saved for the organisers, such as a backup, as that of the campaign in it."""
    for language in LANGUAGES:
        name = name.replace(_FOR_ORGANISERS.say(language), "")
    return name


class Album:
    """The overview and the cards, for some readers. An unknown faction is refused."""

    def __init__(self, result: Result, readers: Readers) -> None:
        if readers.faction is not None:
            readers = readers._replace(faction=result.game.faction_names.find(readers.faction).name)
        self._result, self.readers = result, readers

    def file_names(self) -> dict[str | None, str]:
        """The file of each card that the readers may see, by the name on it. The overview's is under None."""
        named: dict[str | None, str] = {None: self.file_name(None)}
        taken = set[str]()
        for name in self._names():
            numbered = (self.file_name(name, f" {number}") for number in count(2))
            named[name] = next(each for each in chain([self.file_name(name)], numbered) if each.casefold() not in taken)
            taken.add(named[name].casefold())
        return named

    def file_name(self, name: str | None, ending: str = "") -> str:
        stem, language = _OVERVIEW if name is None else _CARD(name=for_a_file(name)), self._result.language
        return self.readers.file_name(stem.say(language) + ending, ".png", language)

    def view(self, name: str | None) -> Poster | Card:
        """What is on a character's card or, with no name, on the overview."""
        result, (faction, organisers) = self._result, self.readers
        if name is None:
            return publish.organisers_poster(result) if organisers else publish.publication(result, faction).poster
        if self.readers.are_everyone:
            return cards.public_card(result, name)
        return cards.card(result, name, faction, organisers)

    def _names(self) -> list[str]:
        game, (faction, organisers) = self._result.game, self.readers
        if organisers:
            return list(game.characters)
        of_staff = Profiles(game, self._result.campaign).of_staff
        members = game.characters.values() if faction is None else game.members(faction)
        return [each.name for each in members if each.name not in of_staff]
