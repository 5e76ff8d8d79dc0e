"""What a character's card shows to each kind of reader."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from jeongsan.engine.play.state import Description
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.schema import Pool
from jeongsan.engine.telling.plain import heading, plain
from jeongsan.engine.telling.result import Result
from jeongsan.reports.frames import FOR_FACTION, FOR_ORGANISERS, as_of_latest, as_of_publication, frame_of, heard_by
from jeongsan.reports.posters import Bar, Card, Frame
from jeongsan.reports.profiles import Profiles
from jeongsan.reports.publish import bar_of, entries_of, for_allies, profile_of, sides_of
from jeongsan.wording import Complaint, Language, Text, say

_NOT_THEIRS = Text(
    "{name} is not of {faction}, who may not see that card.",
    "{name:은/는} {faction} 진영이 아니어서 이 진영용 카드를 만들 수 없습니다.",
)
OF_STAFF = Text(
    "{name} is an NPC, whose card is for the organisers only. Add --organisers, or --public for one with no numbers.",
    "{name:은/는} NPC입니다. 총괄용 카드는 --organisers를, 수치 없는 공개용은 --public을 붙여 주세요.",
)
_STATS, _REGISTERED = Text("Stats", "능력치"), Text("Stats, as registered", "등록 능력치")

_WHEREABOUTS = (terms.ZONE, "position", "next_move")
# A flag that says how something of theirs is, and not how they are, with its words when set and when not.
_OF_A_COMPANION = {"pawn": (Text("alive", "생존"), Text("lost", "사망"))}


class CardBody(NamedTuple):
    status: list[str]  # with each flag that is set
    bars: list[Bar]
    lists: list[tuple[str, list[str]]]
    details: list[tuple[str, str]]


def public_card(result: Result, name: str) -> Card:
    """A card that no secret row can change. It has what the roster says, and of an NPC not even the stats."""
    game, language = result.game, result.language
    character, profiles, standings = game.names.find(name), Profiles(result.game, result.campaign), game.standings()
    stats = [] if character.name in profiles.of_staff else profiles.stats_as_registered(character.name)
    status = say(character.status, language) if character.name in standings.fallen and not character.hp else ""
    frame = _card_frame(result, None, as_of_publication(result, ()))
    profile = profile_of(character, profiles, sides_of(game, standings))
    return Card(frame, profile, status, [], [], [], _REGISTERED.say(language), stats)


def card(result: Result, name: str, faction: str | None = None, organisers: bool = False) -> Card:
    """What a character's own faction may know of them. Where they are is shown only if the readers are named."""
    game, language = result.game, result.language
    character, profiles = game.names.find(name), Profiles(game, result.campaign)
    if faction is not None and (readers := game.faction_names.find(faction).name) != character.faction:
        raise Complaint(_NOT_THEIRS(name=character.name, faction=readers))
    if character.name in game.npcs and not organisers:
        raise Complaint(OF_STAFF(name=character.name))
    everything = game.describe(character)
    if organisers:
        described, frame = everything, _card_frame(result, FOR_ORGANISERS, as_of_latest(result.rulings))
    else:
        described = for_allies(game, character)
        as_of = as_of_latest(heard_by(result, [member.name for member in game.members(character.faction)]))
        frame = _card_frame(result, FOR_FACTION(faction=character.faction), as_of)
    left_out: set[str] = {terms.FACTION, *profiles.class_columns, *profiles.stat_columns}
    if not (organisers or faction):
        left_out.update(_WHEREABOUTS)
    status, bars, lists, details = laid_out(described, game.system.pools, left_out, language)
    profile = profile_of(character, profiles, sides_of(game, game.standings()))
    profile = profile._replace(character_class=profiles.class_now(character))
    stats = profiles.stats_now(character, everything)
    return Card(frame, profile, " · ".join(status), bars, lists, details, _STATS.say(language), stats)


def laid_out(described: Description, pools: Sequence[Pool], left_out: Container[str], language: Language) -> CardBody:
    """A description, sorted by how each value is shown. Empty values are left out too."""
    bars = [bar_of(each.current, described[each.current], described[each.maximum], language) for each in pools]
    in_bars = {key for pool in pools for key in (pool.current, pool.maximum)}
    is_active = described.get(terms.STATUS, terms.ACTIVE) == terms.ACTIVE
    status, lists, details = [] if is_active else [say(described[terms.STATUS], language)], [], []
    for key, value in described.items():
        if key in left_out or key in in_bars or key == terms.STATUS:
            continue
        if key in _OF_A_COMPANION:
            details.append((heading(key, language), _OF_A_COMPANION[key][not value].say(language)))
        elif value is True:
            status.append(heading(key, language))
        elif isinstance(value, list) and value and all(isinstance(each, int) for each in value):
            details.append((heading(key, language), say(value, language)))
        elif isinstance(value, list | tuple | dict):
            if entries := entries_of(value, language):
                lists.append((heading(key, language), entries))
        elif (shown := str(plain(value, language))) != "":
            details.append((heading(key, language), shown))
    return CardBody(status, bars, lists, details)


def _card_frame(result: Result, readers: Text | None, as_of: Text) -> Frame:
    """A card has the campaign's own title or none, since it isn't a map."""
    return frame_of(result, readers, as_of)._replace(title=result.game.settings.get(fields.TITLE.key) or "")
