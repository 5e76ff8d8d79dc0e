"""The announcement at the end of a war's night."""

from collections.abc import Container, Iterator, Mapping
from datetime import date

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.state import Standings
from jeongsan.engine.reading.clock import is_dated
from jeongsan.wording import Term, Text

ANNOUNCEMENT = Term("announcement", "공지")
_NOT_YET = Text("There is nothing to announce yet.", "아직 공지할 내용이 없습니다.", key="chronicle.not_yet")
_TITLE = Text("[War report]", "[점령전 결과]", key="chronicle.title")
_DATED_TITLE = Text("[War report, {day}]", "[{day} 점령전 결과]", key="chronicle.dated_title")
_TOOK = Text("Taken by {faction}: {zones}", "{faction} 점령: {zones}", key="chronicle.took")
_FROM = Text("{zone} (from {faction})", "{zone}({faction}에게서 빼앗음)", key="chronicle.from")
_GIVEN_UP = Text("Now held by nobody: {zones}", "주인이 없어진 구역: {zones}", key="chronicle.given_up")
_NO_ZONES = Text("No zone changed hands.", "주인이 바뀐 구역은 없습니다.", key="chronicle.no_zones")
_DIED = Text("Deaths: {names}", "사망: {names}", key="chronicle.died")
_MEMBER = Text("{name} ({faction})", "{name}({faction})", key="chronicle.member")
_NO_DEATHS = Text("Nobody died.", "사망자는 없습니다.", key="chronicle.no_deaths")
_REVIVED = Text("Back among the living: {names}", "부활: {names}", key="chronicle.revived")
_OF_DEATHS = (_DIED, _NO_DEATHS, _REVIVED)
_OF_KNOCK_OUTS = (
    Text("Knocked out: {names}", "전투 불능: {names}", key="chronicle.knocked_out"),
    Text("Nobody was knocked out.", "전투 불능이 된 캐릭터는 없습니다.", key="chronicle.no_knock_outs"),
    Text("Back on their feet: {names}", "복귀: {names}", key="chronicle.recovered"),
)
_SCORE = Text(
    "{faction}: score {score}, zones held {zones}", "{faction}: {score}점, 보유 구역 {zones}곳", key="chronicle.score"
)
_WON = Text("The war is over. {faction} wins.", "점령전이 끝났습니다. {faction}의 승리입니다.", key="chronicle.won")
_DRAWN = Text("The war is over, in a draw.", "점령전이 무승부로 끝났습니다.", key="chronicle.drawn")


class Chronicle(State):
    """The zones taken and the deaths of a night: the difference between two `Standings`.

    Those are what everyone may know, so the announcement can hold no secret, and nothing has to be recorded in play.
    """

    def __init__(self, start: Standings) -> None:
        self.latest = start  # as of the last close
        self._before: Standings | None = None
        self.day: date | None = None

    @property
    def has_closed(self) -> bool:
        return self._before is not None

    def close(self, standings: Standings, day: date | None = None) -> None:
        """End a night. Closing the same day again extends its announcement."""
        if self._before is None or day != self.day:
            self._before = self.latest
        self.latest, self.day = standings, day

    def restate(self, today: Standings, present: Container[str]) -> None:
        """Fit the stored standings to today's zones, factions and characters, as if a new one had always been there."""

        def restated(standings: Standings) -> Standings:
            return Standings(
                {zone: standings.owners.get(zone, owner) for zone, owner in today.owners.items()},
                {faction: standings.scores.get(faction, score) for faction, score in today.scores.items()},
                [name for name in standings.fallen if name in present],
            )

        self.latest, self._before = restated(self.latest), self._before and restated(self._before)

    def lines(self, game: Game) -> list[Text]:
        """The announcement of the night last closed."""
        return list(self._lines(game, self._before, self.latest)) if self._before else [_NOT_YET]

    def _lines(self, game: Game, before: Standings, after: Standings) -> Iterator[Text]:
        def members(names: list[str]) -> list[Text]:
            return [_MEMBER(name=name, faction=game.characters[name].faction) for name in names]

        yield _DATED_TITLE(day=self.day) if self.day and is_dated(self.day) else _TITLE
        yield from list(_zone_lines(before.owners, after.owners)) or [_NO_ZONES]
        died = [name for name in after.fallen if name not in before.fallen]
        fell, nobody_fell, rose = _OF_DEATHS if game.falls_are_deaths else _OF_KNOCK_OUTS
        yield fell(names=members(died)) if died else nobody_fell
        if revived := [name for name in before.fallen if name not in after.fallen]:
            yield rose(names=members(revived))
        for faction, score in after.scores.items():
            yield _SCORE(faction=faction, score=score, zones=list(after.owners.values()).count(faction))
        if game.finished:
            yield _WON(faction=game.winner) if game.winner else _DRAWN


def _zone_lines(before: Mapping[str, str | None], after: Mapping[str, str | None]) -> Iterator[Text]:
    changed: dict[str | None, list[Text | str]] = {}
    for zone, owner in after.items():
        if owner != (former := before[zone]):
            changed.setdefault(owner, []).append(_FROM(zone=zone, faction=former) if former else zone)
    for owner, zones in changed.items():
        yield _TOOK(faction=owner, zones=zones) if owner else _GIVEN_UP(zones=zones)
