"""The heading and footer of what is published: its title, its readers, its moment and the seed's fingerprint."""

from collections.abc import Collection, Iterable
from datetime import datetime

from jeongsan.engine.play.events import Fell, ZoneTaken
from jeongsan.engine.play.game import Game
from jeongsan.engine.reading.clock import is_dated, stamp
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.telling.audience import PUBLIC
from jeongsan.engine.telling.fingerprint import fingerprint
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.parts.territory import Territory
from jeongsan.reports import views
from jeongsan.reports.posters import Frame
from jeongsan.wording import Term, Text, say

FOR_FACTION = Text("For {faction} only · don't post in public", "{faction} 진영 전용 · 공개 금지")
FOR_ORGANISERS = Text("For organisers only · don't post in public", "총괄 전용 · 공개 금지")
_MAP, _STANDINGS = Text("The war map", "전황도"), Text("Standings", "현황")
_FINAL, _AT_START = Text("Final result", "최종 결과"), Text("As of the start", "시작 시점 기준")
_AS_OF, _AS_OF_ROW = Text("As of {time}", "{time} 기준"), Text("As of log row {id}", "기록 {id}번 기준")
_AS_OF_CLOSE = Text("As of the close of {day}", "{day} 마감 기준")
_AS_OF_LAST_CLOSE = Text("As of the last close", "지난 마감 기준")
_OURS_AS_OF = Text("{public} · our people: {own}", "{public} · 우리 진영은 {own}")
_FINGERPRINT = Text("Seed fingerprint {hex}", "시드 지문 {hex}")
_LATER_FINGERPRINT = Text("Fingerprint of seed {number}: {hex}", "{number}번째 시드의 지문 {hex}")
_NO_FINGERPRINT = Text("(none: the seed is too short)", "없음(시드가 짧음)")


def frame_of(result: Result, readers: Text | None, as_of: Text) -> Frame:
    game, language = result.game, result.language
    title = title_of(game, has_map=bool(game.board))
    latest = fingerprints(game)[-1:]
    return Frame(language, title, say(readers, language), as_of.say(language), "".join(latest))


def title_of(game: Game, has_map: bool) -> str:
    return game.settings.get(fields.TITLE.key) or (_MAP if has_map else _STANDINGS).say(game.language)


def fingerprints(game: Game) -> list[str]:
    """The fingerprint of each seed that there has been, so that a change of seed is public too."""
    salt = game.settings.get(fields.SALT.key)
    return [
        (_LATER_FINGERPRINT if number > 1 else _FINGERPRINT)(
            number=number, hex=fingerprint(seed, salt) or _NO_FINGERPRINT
        ).say(game.language)
        for number, seed in enumerate(game.seeds, 1)
    ]


def _territory(game: Game) -> Territory | None:
    return next((part for part in game.hooks if isinstance(part, Territory)), None)


def announcement(game: Game) -> list[str]:
    territory = _territory(game)
    return [line.say(game.language) for line in territory.chronicle_now().lines(game)] if territory else []


def as_of_publication(result: Result, members: Collection[str]) -> Text:
    """The moment that a publication shows. A secret row's time is never used, as it would show that an enemy acted."""
    territory = _territory(result.game)
    if result.game.finished:
        return _FINAL
    if not (territory and territory.announced()):
        return as_of_latest(result.rulings, members)
    chronicle = territory.chronicle
    closed = _AS_OF_CLOSE(day=chronicle.day) if chronicle.day and is_dated(chronicle.day) else _AS_OF_LAST_CLOSE
    public = closed if chronicle.has_closed else _AT_START
    own = heard_by(result, members) if members else []
    return _OURS_AS_OF(public=public, own=as_of_latest(own)) if own else public


def heard_by(result: Result, names: Collection[str]) -> list[Ruling]:
    """The last ruling that told these characters anything, as a list of one or none."""
    heard = (ruling for ruling in reversed(result.rulings) if _tells(ruling, names))
    return [ruling] if (ruling := next(heard, None)) else []


def _tells(ruling: Ruling, names: Collection[str]) -> bool:
    return any(not isinstance(to, Term) and any(name in names for name in to) for _, to in ruling.events)


def _is_public(ruling: Ruling) -> bool:
    by_organiser = ruling.status == terms.OK and not ruling.row.actor
    return by_organiser or any(to is PUBLIC or isinstance(event, ZoneTaken | Fell) for event, to in ruling.events)


def as_of_latest(rulings: Iterable[Ruling], known_to: Collection[str] | None = None) -> Text:
    """The time of the last row that was played, or of the last that the public or these characters know of."""
    for ruling in reversed(list(rulings)):
        if ruling.status != terms.PENDING and (known_to is None or _is_public(ruling) or _tells(ruling, known_to)):
            time: datetime | None = ruling.row.time
            return _AS_OF(time=stamp(time)) if time else _AS_OF_ROW(id=views.row_label(ruling))
    return _AT_START
