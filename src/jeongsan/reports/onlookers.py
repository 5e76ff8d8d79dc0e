"""What may be repeated of a battle: the lines that were told to all of its fighters, less every secret in them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, takewhile

from jeongsan.engine.play import events
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import Event
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Past, PlainTables, with_edits
from jeongsan.engine.telling.audience import Audience, Witnesses
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.withheld import for_runners
from jeongsan.reports.profiles import Profiles
from jeongsan.wording import Text, fold

_NEVER_SHOWN = (events.Moved, events.Met, events.Reinforced, events.ZoneTaken, events.Found, events.Paid)
_NAMES_A_PLACE = re.compile(r"zone|place|where")  # among a message's fields
# A zone's number is like any other, unless a word beside it says what it is.
_NUMBERED_ZONE = r"(?i:zone|square|hex|구역)\s*#?{number}(?!\d)|(?<!\d){number}\s*+(?:번?\s*구역|번\s*칸)"
_DIGIT = re.compile(r"\d")
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])\s")

_BEGINS = Text("A battle begins: {sides}", "전투 시작: {sides}")
_ENDS, _WON = (
    Text("The battle is over.", "전투 종료."),
    Text("The battle is over. {side} won.", "전투 종료. {side} 승리!"),
)
_DAMAGED = Text("{name} takes {amount} damage.", "{name:이/가} {amount}의 피해를 입었습니다.")
_HURT = Text("{name} takes damage.", "{name:이/가} 피해를 입었습니다.")
_HEALED = Text("{name} is healed.", "{name:이/가} 회복했습니다.")
_TIMED_OUT = Text("Time ran out for {names}.", "{names}의 제한 시간이 지났습니다.")


def battle_of(event: Event, to: Audience) -> Battle | None:
    """The battle that an event opens or ends, or to the whole of which it is told."""
    if isinstance(event, events.BattleOpened | events.BattleEnded):
        return event.battle
    return to.battle if isinstance(to, Witnesses) else None


class Onlookers:
    """An old row's lines have the names of their own day, so what was secret under another name counts too."""

    def __init__(self, result: Result) -> None:
        game, past = result.game, result.campaign.past
        self._language = result.language
        self._of_staff = _with_former_names(Profiles(game, result.campaign).of_staff, past)
        things = {*game.secret_names(), *_deleted_secrets(result)}
        zones = {*game.board.zones, *(name for tables in _versions(past) for name in tables.get(terms.MAP, {}))}
        self._secrets = {name: fold(name) for name in things | zones}
        # A zone named by one syllable is in too many words for a log to lose them all, and its fighters were there.
        too_short = {name for name in zones - things if len(name) == 1 and not name.isascii()}
        self._secrets_of_a_log = {name: letters for name, letters in self._secrets.items() if name not in too_short}
        self._open_names = {*game.roster, *game.skills, *game.items} - things

    def has_a_boss(self, battle: Battle) -> bool:
        return not self._of_staff.isdisjoint(battle.entrants)

    def line(self, event: Event, battle: Battle) -> str:
        """The words for an event, or none. A battle's own first and last lines may say where it is."""
        if isinstance(event, events.BattleOpened):
            sides: dict[str, list[str]] = {}
            for fighter in event.fighters:
                sides.setdefault(fighter.faction, []).append(fighter.name)
            return _BEGINS(sides=" vs ".join(map(", ".join, sides.values()))).say(self._language)
        if isinstance(event, events.BattleEnded):
            return (_WON(side=event.winner) if event.winner else _ENDS).say(self._language)
        if plain := self._without_working(event, battle):
            return plain
        line = self._unless_secret(event, self._secrets)
        return "" if self._has_numbers(line, battle) and not isinstance(event, events.RoundBegan) else line

    def line_for_fighters(self, event: Event, battle: Battle) -> str:
        """As `line`, but of one with a boss's numbers it keeps the start, which says who did what."""
        if plain := self._without_working(event, battle):
            return plain
        line = self._unless_secret(event, self._secrets_of_a_log)
        if not line and isinstance(event, events.TimedOut):
            return _TIMED_OUT(names=[each.name for each in event.fighters]).say(self._language)
        if not (event.line and self._has_numbers(line, battle)):
            return line
        if "action" in event.line.fields:  # its working follows a colon
            line = line.partition(": ")[0]
        return " ".join(takewhile(lambda each: not self._has_numbers(each, battle), _AFTER_A_SENTENCE.split(line)))

    def _without_working(self, event: Event, battle: Battle) -> str:
        if isinstance(event, events.Damaged) and self.has_a_boss(battle):
            # An own rule may take half of a boss's HP, or all of it, so only an attack's amount is told.
            said = _DAMAGED if event.by else _HURT
            return said(name=event.character.name, amount=event.amount).say(self._language)
        if isinstance(event, events.Healed) and self.has_a_boss(battle):
            return _HEALED(name=event.character.name).say(self._language)
        return ""

    def _unless_secret(self, event: Event, secrets: Mapping[str, str]) -> str:
        if not event.line or isinstance(event, _NEVER_SHOWN) or _names_a_place(event.line):
            return ""
        line: str = for_runners(event.line).say(self._language)
        folded = fold(line)
        suspects = (name for name, letters in secrets.items() if letters in folded)  # a map may have thousands
        return "" if any(self._gives_away(line, name) for name in suspects) else line

    def _gives_away(self, line: str, secret: str) -> bool:
        """It doesn't where the secret is only part of a longer name, as the zone Elm is of the runner Elm Root."""
        for name in self._open_names:
            if secret in name and secret != name:
                line = line.replace(name, " ")
        return bool(_pattern_of(secret).search(line))

    def _has_numbers(self, text: str, battle: Battle) -> bool:
        """Any working may hold a boss's number, even that of a runner's roll, so against one no number is shown."""
        if not self.has_a_boss(battle):
            return False
        for name in sorted(battle.entrants, key=len, reverse=True):
            text = text.replace(name, " ")
        return bool(_DIGIT.search(text))


def _with_former_names(names: set[str], past: Past | None) -> set[str]:
    names = set(names)
    for dated in reversed(past.edits if past else ()):
        names |= {edit.was for edit in dated.edits if edit.table == terms.ROSTER and edit.renames and edit.now in names}
    return names


def _versions(past: Past | None) -> Iterable[PlainTables]:
    return accumulate((dated.edits for dated in past.edits), with_edits, initial=past.oldest) if past else ()


def _deleted_secrets(result: Result) -> Iterator[str]:
    """The secret skills and items that the tables once had, and no longer have."""
    for tables in _versions(result.campaign.past):
        for table, today in ((terms.SKILLS, result.game.skills), (terms.ITEMS, result.game.items)):
            rows = tables.get(table, {})
            yield from (name for name, cells in rows.items() if cells.get(terms.SECRET) and name not in today)


def _pattern_of(name: str) -> re.Pattern[str]:
    """Matches a name in a sentence, in any case and spacing. A Korean particle may follow, but no Latin letter."""
    if name.isdecimal():
        return re.compile(_NUMBERED_ZONE.format(number=name))
    letters = r"\s*".join(map(re.escape, name.replace(" ", "")))
    if len(name) > 1:  # or zone A would be every "a"
        letters = f"(?i:{letters})"
    return re.compile(rf"(?<![A-Za-z]){letters}(?![A-Za-z])")


def _names_a_place(value: object) -> bool:
    if isinstance(value, Text):
        return any(_NAMES_A_PLACE.search(key) or _names_a_place(each) for key, each in value.fields.items() if each)
    return isinstance(value, list | tuple) and any(map(_names_a_place, value))
