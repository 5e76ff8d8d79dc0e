"""What runners may know. It is filtered by `engine.audience`, as their messages are."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.state import Character, Description, Report, Standings
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.telling.audience import known_to_allies, known_to_members
from jeongsan.engine.telling.chronicle import ANNOUNCEMENT
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.turns_left import TurnsLeft
from jeongsan.reports import views
from jeongsan.reports.frames import (
    FOR_FACTION,
    FOR_ORGANISERS,
    announcement,
    as_of_latest,
    as_of_publication,
    fingerprints,
    frame_of,
    title_of,
)
from jeongsan.reports.posters import (
    BOSS_STEPS,
    Bar,
    Boss,
    Frame,
    PartyMember,
    Person,
    Place,
    Poster,
    PosterFaction,
    Profile,
    Raid,
)
from jeongsan.reports.profiles import Profiles
from jeongsan.reports.raids import RaidBattle, raids
from jeongsan.reports.views import MapView, Tile
from jeongsan.wording import Language, Term, Text, fold, say

FALLEN = Term("fallen", "사망·전투 불능")
OURS = Term("our faction", "우리 진영")
FUNDS = Term("our funds", "진영 자금")
FINGERPRINT = Term("fingerprint", "시드_지문")
_READERS = Term("confidential", "대외비")
_ONLY_FOR = Text(
    "For {faction} alone. It holds their positions and HP, so don't post it in public.",
    "{faction} 진영 전용입니다. 위치와 HP가 들어 있으니 공개된 곳에 올리지 마세요.",
)
_IN_BATTLE = Text("Battle, {turn}", "전투 {turn}")
_WON, _OVER = Text("{faction} won", "{faction} 승리"), Text("over", "종료")
_BOSS_STATES = (
    Text("Defeated", "쓰러졌다"),
    Text("Close to falling", "쓰러지기 직전이다"),
    Text("Badly hurt", "크게 다쳤다"),
    Text("Hurt", "상처를 입었다"),
    Text("Still strong", "아직 건재하다"),
)
_BODY = "body"  # the sentence for a band of HP


class Publication(NamedTuple):
    reports: list[Report]
    picture: MapView  # the workbook's map
    poster: Poster


def publication(result: Result, faction: str | None = None) -> Publication:
    """Zone owners, scores and deaths; with a faction's name, also what is its own. Refuses an unknown faction."""
    game = result.game
    standings = owners, scores, fallen = game.standings()
    ours = None if faction is None else game.faction_names.find(faction)
    runners = [member for member in game.members(ours.name) if member.name not in game.npcs] if ours else []
    members = {member.name: for_allies(game, member) for member in runners}
    frame = frame_of(result, FOR_FACTION(faction=ours.name) if ours else None, as_of_publication(result, members))
    said = [frame.as_of, *announcement(game), *fingerprints(game)]
    reports = [
        Report(
            views.SCORE,
            (terms.FACTION, terms.SCORE, views.WINNER),
            [(name, scores.get(name), name == game.winner) for name in game.scored_factions()],
        ),
        Report(FALLEN, (terms.NAME, terms.FACTION), [(name, game.characters[name].faction) for name in fallen]),
        Report(ANNOUNCEMENT, (ANNOUNCEMENT,), [(line,) for line in said]),
    ]
    if terms.MAP in game.system.tables:
        reports.insert(1, Report(views.ZONES, (terms.ZONE, terms.OWNER), list(owners.items())))
    if ours:
        funds = known_to_members(game.describe_faction(ours))
        reports.insert(0, Report(_READERS, (_READERS,), [(_ONLY_FOR(faction=ours.name),)]))
        reports.append(views.report_of(OURS, [{terms.NAME: name} | own for name, own in members.items()], terms.NAME))
        if funds:
            reports.append(views.report_of(FUNDS, [{terms.FACTION: ours.name, **funds}]))
        if game.system.has_finds:
            reports.append(Report(terms.FINDS, (terms.FINDS,), [(find,) for find in ours.finds]))
    poster = _poster(game, frame, standings, _in_the_open(game) | members)
    poster = _with_raid_or_roster(poster, result, standings, ours.name if ours else None)
    here: dict[str | None, list[str]] = {}
    for person in poster.people:
        if person.hp is None or person.hp.value:
            here.setdefault(person.zone, []).append(person.name)
    tiles = [
        Tile(row, col, zone.name, owners[zone.name], [", ".join(here[zone.name])] if zone.name in here else [])
        for (row, col), zone in game.board.squares.items()
    ]
    return Publication(reports, MapView(game.board.grid, tiles, views.faction_colours(game)), poster)


def organisers_poster(result: Result) -> Poster:
    """The map as it truly stands, secrets and all."""
    game = result.game
    everyone = {name: game.describe(character) for name, character in game.characters.items()}
    poster = _poster(
        game, frame_of(result, FOR_ORGANISERS, as_of_latest(result.rulings)), game.true_standings(), everyone
    )
    turns = {
        battle.place(): [_IN_BATTLE(turn=result.campaign.system.turn_name(turn=battle.turn))] for battle in game.battles
    }
    places = []
    for place, zone in zip(poster.places, game.board, strict=True):
        marks = [*turns.get(zone.name, ()), *(mark for mark in game.zone_marks(zone) if mark != zone.kind)]
        notes = tuple(say(mark, game.language) for mark in marks)
        places.append(place._replace(kind=_kind(game, zone, secrets=True), notes=notes))
    profiles = Profiles(game, result.campaign)
    running = next((each for each in raids(result, profiles.of_staff) if not each.ending), None)
    raid = _raid(result, running, profiles, sides_of(game, game.true_standings())) if running else None
    return poster._replace(places=places, news=[], raid=raid)


def _with_raid_or_roster(poster: Poster, result: Result, standings: Standings, faction: str | None) -> Poster:
    """Add a raid that the readers may know of. With none, and a map that has nothing on it, add the roster instead."""
    game = result.game
    profiles, sides = Profiles(game, result.campaign), sides_of(game, standings)
    runners = [each for each in game.characters.values() if each.name not in profiles.of_staff]
    # A party's HP is public only where the runners have no rival factions to keep it from.
    has_rivals = len({each.faction for each in runners if each.faction != each.name}) > 1
    is_marked = any(place.owner or place.kind for place in poster.places) or any(each.zone for each in poster.people)
    if not (is_marked or game.scores()):  # a map that is fought over is worth showing before anybody has a zone
        poster = poster._replace(places=[], frame=poster.frame._replace(title=title_of(game, has_map=False)))
    for found in raids(result, profiles.of_staff):
        if not has_rivals or all(each.faction == faction for each in found.party):
            party = {each.name for each in found.party}
            people = [each for each in poster.people if each.zone or each.name not in party]
            if not game.finished and not game.scores():  # the raid is as of its last row, which may not be public
                as_of = as_of_latest(result.rulings, party).say(game.language)
                poster = poster._replace(frame=poster.frame._replace(as_of=as_of))
            return poster._replace(raid=_raid(result, found, profiles, sides), people=people)
    if poster.places:
        return poster
    listed = {each.name for each in poster.people}
    return poster._replace(roster=[profile_of(each, profiles, sides) for each in runners if each.name not in listed])


def _raid(result: Result, found: RaidBattle, profiles: Profiles, sides: dict[str, PosterFaction]) -> Raid:
    game, language, (battle, bosses, party, ending) = result.game, result.language, found
    due = [] if ending else battle.due()
    members = []
    for each in party:
        known = {} if each.name in profiles.of_staff else for_allies(game, each)
        hp = bar_of(terms.HP, each.hp, each.max_hp, language) if known else None
        notes = [] if each.status == terms.ACTIVE else [say(each.status, language)]
        if isinstance(conditions := known.get(terms.CONDITIONS), list | tuple | dict):
            notes += entries_of(conditions, language)
        members.append(PartyMember(profile_of(each, profiles, sides), hp, game.acts_as(each) in due, notes))
    stage = result.campaign.system.turn_name(turn=battle.turn)
    if ending and ending.winner:
        stage = _WON(faction=ending.winner)
    elif ending:
        stage = _OVER
    return Raid(stage.say(language), [_boss(game, each, profile_of(each, profiles, sides)) for each in bosses], members)


def _boss(game: Game, boss: Character, profile: Profile) -> Boss:
    """A boss's HP is given only to the next quarter, and in words: the campaign's own, if it has `hp_bands`."""
    steps = min(ceil(BOSS_STEPS * boss.hp / boss.max_hp), BOSS_STEPS)
    own_words = next((value for key, value in game.describe(boss).items() if key == _BODY and value), None)
    return Boss(profile, steps, say(own_words or _BOSS_STATES[steps], game.language))


def profile_of(character: Character, profiles: Profiles, sides: dict[str, PosterFaction]) -> Profile:
    name = character.name
    return Profile(name, sides[character.faction], profiles.class_as_registered(name), profiles.portraits.get(name, ""))


def entries_of(value: Iterable[object], language: Language) -> list[str]:
    if isinstance(value, TurnsLeft):
        return [entry for entry in value.say(language).split(", ") if entry]
    return [
        say(name, language) + (f" ×{count}" if count != 1 else "") for name, count in Counter(value).items() if count
    ]


def bar_of(key: Term, value: object, most: object, language: Language) -> Bar:
    assert isinstance(value, int) and isinstance(most, int)
    return Bar(heading(key, "ko" if key.ko.isascii() else language), value, most)


def _in_the_open(game: Game) -> dict[str, Description]:
    """Where people are, if the rules let everyone know. An NPC is shown only while it fights."""
    shown = (each for each in game.characters.values() if each.name not in game.npcs or each in game.fighting)
    placed = (each for each in shown if each.zone and each.standing)
    return {each.name: {terms.ZONE: each.zone} for each in placed if game.is_on_show(each)}


def for_allies(game: Game, character: Character) -> Description:
    pools = [key for pool in game.system.pools for key in (pool.current, pool.maximum)]
    known, secret = known_to_allies(game.describe(character), pools), game.secret_names()
    for key, held in known.items():
        if isinstance(held, dict) and not secret.isdisjoint(held):  # their items, or their conditions
            public = {name: count for name, count in held.items() if name not in secret}
            known[key] = TurnsLeft(public, held.said) if isinstance(held, TurnsLeft) else public
    return known


def _poster(game: Game, frame: Frame, standings: Standings, known: dict[str, Description]) -> Poster:
    """The poster for some readers. `known` is what they may know of each character whom they see."""
    sides, language = sides_of(game, standings), game.language
    places = [
        Place(z.name, z.row, z.col, z.links, sides.get(standings.owners[z.name] or ""), _kind(game, z), ())
        for z in game.board
    ]
    people = [
        Person(
            name,
            sides[game.characters[name].faction],
            say(own.get(terms.ZONE), language) or None,
            bar_of(terms.HP, own[terms.HP], own[terms.MAX_HP], language) if terms.HP in own else None,
        )
        for name, own in known.items()
    ]
    news = announcement(game)[1:]  # without its title
    scored = [sides[name] for name in game.scored_factions()]
    return Poster(frame, game.board.grid, scored, places, people, list(standings.fallen), news)


def sides_of(game: Game, standings: Standings) -> dict[str, PosterFaction]:
    colours = views.faction_colours(game)
    held = Counter(standings.owners.values())
    return {
        name: PosterFaction(
            say(name, game.language), colours[name], number, standings.scores.get(name), held[name], name == game.winner
        )
        for number, name in enumerate(game.factions)
    }


def _kind(game: Game, zone: Zone, secrets: bool = False) -> str:
    """The zone's kind as it may be shown. An organiser's own may be `trap`, so it is secret unless listed."""
    if not zone.kind or zone.kind == terms.NORMAL:
        return ""
    if isinstance(zone.kind, Term):
        return heading(zone.kind, game.language)
    return (
        zone.kind if secrets or fold(zone.kind) in map(fold, game.settings.get(fields.PUBLIC_KINDS.key) or ()) else ""
    )
