"""Who may know what. Messages, `[status]` and published views are all filtered here."""

from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.state import Character, Description
from jeongsan.wording import Language, Term, Text

PUBLIC = Term("public", "전체 공지")
ORGANISERS = Term("organisers", "총괄")

Audience = tuple[str, ...] | Term  # characters' names, or PUBLIC, or ORGANISERS
Hearers = Character | Battle | Iterable[Character] | Term

_SEND_TO = Text("Send to {names}: {news}", "{names}에게 전달: {news}", key="audience.send_to")

# What a character's own faction is told of them, besides their pools; and of itself.
_KNOWN_TO_ALLIES = frozenset("status zone position in_battle conditions money items ammo sg pawn next_move".split())
_KNOWN_TO_MEMBERS = frozenset({"money", "exp", "drops"})


class Line(NamedTuple):
    text: str
    audience: Audience


class Message(NamedTuple):
    to: Audience
    text: str


class Witnesses(tuple[str, ...]):
    """The audience of a line that is told to a whole battle, and not just to some who happen to be in it."""

    battle: Battle
    turn: int  # in which the line was told


@lru_cache(maxsize=64)  # rulings keep their audiences, so all the lines of a turn share one
def _witnesses(battle: Battle, names: tuple[str, ...], turn: int) -> Witnesses:
    witnesses = Witnesses(names)
    witnesses.battle, witnesses.turn = battle, turn
    return witnesses


def audience_of(hearers: Hearers) -> Audience:
    """The names of the characters who hear a line. A line that nobody would hear goes to the organisers."""
    if isinstance(hearers, Battle):
        return _witnesses(hearers, hearers.witnesses, hearers.turn) or ORGANISERS
    if isinstance(hearers, Character):
        return (hearers.name,)
    return hearers if isinstance(hearers, Term) else tuple([character.name for character in hearers]) or ORGANISERS


def includes(audience: Audience, names: Sequence[str]) -> bool:
    if isinstance(audience, Term) or isinstance(names, Term):
        return False
    return names[0] in audience if len(names) == 1 else all(map(audience.__contains__, names))


def heard_by(names: Sequence[str], lines: Sequence[Line]) -> list[Line]:
    """The lines that every one of these characters hears.

    Once they hear a line, they get the row's later public lines too, since organisers may never post those.
    """
    heard: list[Line] = []
    for line in lines:
        if includes(line.audience, names) or (heard and line.audience is PUBLIC):
            heard.append(line)
    return heard


def messages(lines: Sequence[Line], in_full: Sequence[Line], npcs: Set[str]) -> list[Message]:
    """The messages to send: one for each set of characters who hear alike, the public's and the organisers'.

    The organisers' message also has each line that any of the `npcs` hears, `in_full`: with a boss's numbers.
    """
    audiences = dict.fromkeys([to for _, to in lines if not isinstance(to, Term)])
    within: dict[str, list[int]] = {}  # the audiences that each runner is in
    for number, audience in enumerate(audiences):
        for name in audience:
            if name not in npcs:
                within.setdefault(name, []).append(number)
    alike: dict[tuple[int, ...], list[str]] = {}
    for name, numbers in within.items():
        alike.setdefault(tuple(numbers), []).append(name)
    said = [Message(tuple(names), joined(heard_by(names[:1], lines))) for names in alike.values()]
    if public := [line for line in lines if line.audience is PUBLIC]:
        said.append(Message(PUBLIC, joined(public)))
    if for_staff := [line for line in in_full if _is_for_staff(line.audience, npcs)]:
        said.append(Message(ORGANISERS, joined(for_staff)))
    return [message for message in said if message.text]


def _is_for_staff(audience: Audience, npcs: Set[str]) -> bool:
    return audience is ORGANISERS if isinstance(audience, Term) else not npcs.isdisjoint(audience)


def is_for_staff_alone(audience: Audience, npcs: Set[str]) -> bool:
    return audience is ORGANISERS if isinstance(audience, Term) else npcs >= set(audience)


def without_npcs(lines: Iterable[Line], npcs: Set[str]) -> list[Line]:
    """The lines, each for its runners alone. One that only NPCs hear is the organisers'."""
    return [
        Line(text, to if isinstance(to, Term) else tuple(name for name in to if name not in npcs) or ORGANISERS)
        for text, to in lines
    ]


def for_organisers(lines: Iterable[Line], language: Language) -> list[str]:
    """The lines as an organiser reads them. Those for runners are joined by audience, and begin with its names."""
    said: list[str] = []
    for audience, run in groupby(lines, lambda line: line.audience):
        texts = [line.text for line in run]
        for_runners = not isinstance(audience, Term)
        said += [_SEND_TO(names=audience, news=" ".join(texts)).say(language)] if for_runners else texts
    return said


def known_to_allies(described: Description, pools: Iterable[str]) -> Description:
    allowed = _KNOWN_TO_ALLIES.union(pools)
    return {key: value for key, value in described.items() if key in allowed}


def known_to_members(described: Description) -> Description:
    return {key: value for key, value in described.items() if key in _KNOWN_TO_MEMBERS}


def joined(lines: Iterable[Line]) -> str:
    return "\n".join([line.text for line in lines])
