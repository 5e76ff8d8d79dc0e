"""Who holds which zone, the score, sudden victory, and what the public is told of them."""

from collections import Counter
from collections.abc import Iterable

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Finished, NightClosed, Subject, ZoneTaken
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Faction, Report, Standings
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import SIGNED, Field
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.telling.audience import PUBLIC, Hearers
from jeongsan.engine.telling.chronicle import ANNOUNCEMENT, Chronicle
from jeongsan.engine.telling.factions import FACTIONS, check_factions, faction_names
from jeongsan.wording import Text

_TAKES = Text("{faction} takes zone {zone}.", "{faction:이/가} {zone} 구역을 점령했습니다.", key="territory.takes")
_KEEPS = Text("{faction} keeps zone {zone}.", "{faction:이/가} {zone} 구역을 지켰습니다.", key="territory.keeps")
_SCORES = Text("Score: {scores}.", "점수: {scores}.", key="territory.scores")
_SCORE = Text("{faction} {score}", "{faction} {score}점", key="territory.score")

SCORE = Field(terms.SCORE, SIGNED, Text("Its zones' worth, and what it has earned.", "구역의 가치와 따로 얻은 점수."))


class Territory(Part):
    own_settings = (FACTIONS,)
    columns = {terms.MAP: (fields.ZONE, fields.OWNER), terms.FACTION: (SCORE,)}
    secret_until_announced = False  # owners, scores and deaths are public only as of the last close

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.earned = Counter[str]()  # points that aren't for zones
        game.add_factions(faction_names(game.setup))
        self.chronicle = Chronicle(game.true_standings()._replace(scores=self.points()))

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        """Report a faction that the settings do not name, if they name two. Otherwise any number may play."""
        return check_factions(setup) if setup.settings[FACTIONS.key] else ()

    def regroup(self) -> None:
        self.chronicle.restate(self.game.true_standings(), self.game.characters)

    # What a system may change.

    def worth(self, faction: str) -> int:
        """A faction's score from its zones, apart from what it has `earned`."""
        return len(self.held(faction))

    def check_victory(self, play: Play) -> None:
        """Called once zones have finished changing hands. A system with a sudden victory calls `win` from here."""

    # The score.

    def points(self) -> dict[str, int]:
        return {faction: self.worth(faction) + self.earned[faction] for faction in self.game.scored_factions()}

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(subject, Faction) and key == terms.SCORE

    def get(self, subject: Faction, key: str) -> int:
        return self.worth(subject.name) + self.earned[subject.name]

    def put(self, play: Play, subject: Faction, key: str, value: int) -> None:
        self.earned[subject.name] += value - self.get(subject, key)

    # Zones.

    def held(self, faction: str) -> list[Zone]:
        return [zone for zone in self.game.board if zone.owner == faction]

    def take(self, play: Play, zone: Zone, faction: str, to: Hearers | None = None) -> None:
        if zone.owner == faction:
            play.tell(_KEEPS(faction=faction, zone=zone.label), to)
        else:
            zone.owner = faction
            play.emit(ZoneTaken(zone, faction, line=_TAKES(faction=faction, zone=zone.label)), to)

    def win(self, play: Play, winners: Iterable[str], why: Text) -> None:
        """End the war there and then."""
        for battle in self.game.battles:
            self.game.end_battle(play, battle)
        play.tell(why, to=PUBLIC)
        self.game.conclude(play, winners)

    def after_row(self, play: Play) -> None:
        if not play.actor and not self.game.finished:
            self.check_victory(play)

    # The announcement.

    @on(NightClosed)
    def announce(self, play: Play, event: NightClosed) -> None:
        self.chronicle.close(self.game.true_standings(), event.day)
        for line in self.chronicle.lines(self.game):
            play.tell(line, to=PUBLIC)
        if not self.game.finished:
            self.check_victory(play)

    @on(Finished)
    def give_final_scores(self, play: Play, event: Finished) -> None:
        scores = [_SCORE(faction=faction, score=score) for faction, score in self.points().items()]
        play.tell(_SCORES(scores=scores), to=PUBLIC)
        if self.secret_until_announced:
            self.chronicle.close(self.game.true_standings(), self.chronicle.day)

    def announced(self) -> Standings | None:
        return self.chronicle.latest if self.secret_until_announced else None

    def own_reports(self) -> list[Report]:
        return [Report(ANNOUNCEMENT, (ANNOUNCEMENT,), [(line,) for line in self.chronicle_now().lines(self.game)])]

    def chronicle_now(self) -> Chronicle:
        """The chronicle that the results show."""
        return self.chronicle
