"""A picture in words, for those who can't see it. What matters most comes first, since a long one is cut."""

from collections.abc import Iterable, Iterator

from jeongsan.pictures import wording
from jeongsan.reports.posters import Card, Frame, Poster, Raid
from jeongsan.wording import Language, abridged, say

LONGEST = 1500  # Mastodon's limit


def of_poster(poster: Poster) -> str:
    language = poster.frame.language
    lines = []
    for side in poster.sides:
        score = None if side.score is None else wording.SCORE(score=side.score)
        said = [score, poster.places and wording.ZONES(count=side.zones), side.won and wording.WINNER]
        if any(said):
            lines.append(f"{side.name}: {say([each for each in said if each], language)}")
    if poster.raid:
        lines += _of_raid(poster.raid, language)
    members: dict[str, list[str]] = {}
    for profile in poster.roster:
        members.setdefault(profile.side.name, []).append(_described(profile.name, profile.character_class))
    listed: dict[str, list[str]] = {}
    for place in poster.places:
        owner = place.owner.name if place.owner else wording.UNOWNED.say(language)
        listed.setdefault(owner, []).append(_described(place.name, place.kind, *place.notes))
    people = [_described(each.name, each.zone, each.hp and f"HP {each.hp.value}") for each in poster.people]
    groups = [(wording.FALLEN, poster.fallen), (wording.PEOPLE, people), *members.items(), *listed.items()]
    lines += [f"{say(label, language)}: {', '.join(names)}" for label, names in groups if names]
    return _joined(poster.frame, lines)


def _of_raid(raid: Raid, language: Language) -> Iterator[str]:
    yield wording.RAID(stage=raid.stage).say(language)
    yield from (f"{boss.profile.name}: {boss.state}" for boss in raid.bosses)
    for profile, hp, is_due, notes in raid.party:
        due = wording.DUE.say(language) if is_due else None
        yield _described(profile.name, profile.character_class, hp and f"HP {hp.value}/{hp.most}", *notes, due)


def of_card(card: Card) -> str:
    profile = card.profile
    lines = [f"{_described(profile.name, profile.side.name, profile.character_class)} {card.status}".strip()]
    lines += [f"{bar.label} {bar.value}/{bar.most}" for bar in card.bars]
    lines += [f"{label}: {', '.join(entries)}" for label, entries in card.lists]
    return _joined(card.frame, [*lines, *(f"{label} {value}" for label, value in [*card.stats, *card.details])])


def _described(name: str, *details: str | None) -> str:
    return f"{name}({', '.join(filter(None, details))})" if any(details) else name


def _joined(frame: Frame, lines: Iterable[str]) -> str:
    text = "\n".join(filter(None, [frame.readers, " · ".join(filter(None, [frame.title, frame.as_of])), *lines]))
    return abridged(text, LONGEST)
