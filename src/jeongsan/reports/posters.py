"""What a picture shows, as plain data. Whoever draws from it can give away nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.wording import Language

BOSS_STEPS = 4  # in the gauge of a boss's HP, which is all that is shown of it


class Frame(NamedTuple):
    """The heading and the footer of a picture."""

    language: Language
    title: str
    readers: str  # who may see it, or empty if everyone may
    as_of: str
    fingerprint: str  # with its label


class PosterFaction(NamedTuple):
    name: str
    colour: str
    emblem: int  # its place among the factions, which decides its shape
    score: int | None
    zones: int
    won: bool


class Place(NamedTuple):
    name: str
    row: int | None
    col: int | None
    links: tuple[str, ...]
    owner: PosterFaction | None
    kind: str
    notes: tuple[str, ...]


class Bar(NamedTuple):
    label: str
    value: int
    most: int


class Person(NamedTuple):
    name: str
    side: PosterFaction
    zone: str | None
    hp: Bar | None


class Profile(NamedTuple):
    """Who somebody is, as anyone may know it."""

    name: str
    side: PosterFaction
    character_class: str
    portrait: str  # a path, as it was typed


class Boss(NamedTuple):
    profile: Profile
    steps: int  # of BOSS_STEPS
    state: str


class PartyMember(NamedTuple):
    profile: Profile
    hp: Bar | None
    is_due: bool
    notes: list[str]  # their status and conditions


class Raid(NamedTuple):
    stage: str  # its turn, or how it ended
    bosses: list[Boss]
    party: list[PartyMember]


class Poster(NamedTuple):
    """The score, with whichever of a map, a raid and the roster there is to show."""

    frame: Frame
    grid: str
    sides: list[PosterFaction]
    places: list[Place]
    people: list[Person]
    fallen: list[str]
    news: list[str]
    raid: Raid | None = None
    roster: Sequence[Profile] = ()


class Card(NamedTuple):
    frame: Frame
    profile: Profile
    status: str
    bars: list[Bar]
    lists: list[tuple[str, list[str]]]  # conditions, items and the like, each under its heading
    details: list[tuple[str, str]]
    stats_title: str
    stats: list[tuple[str, str]]
