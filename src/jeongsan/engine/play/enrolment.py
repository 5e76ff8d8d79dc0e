"""Joining late and leaving early: the organiser's `enrol` and `retire`."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress

from jeongsan.engine.play import refusal
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.play.roster import Roster
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import DatedEdits
from jeongsan.engine.schema.setup import Row
from jeongsan.wording import Text

EnrolmentRows = tuple[tuple[str, str], ...]  # the verb and the target of each `enrol` and `retire` row

_VERBS = re.compile("|".join((*terms.ENROL.spellings, *terms.RETIRE.spellings)), re.IGNORECASE)

_ENROLS = Text("{name} joins the game.", "{name:이/가} 합류했습니다.", key="enrolment.enrols")
_RETIRES = Text("{name} retires from the game.", "{name:이/가} 하차했습니다.", key="enrolment.retires")
_AFTER_THE_BATTLE = Text(
    "{name} is in a battle, and retires when it ends.",
    "{name:은/는} 전투 중이라 그 전투가 끝나면 하차합니다.",
    key="enrolment.after_the_battle",
)
_STAYS = Text("{name} stays in the game.", "{name}의 하차를 취소했습니다.", key="enrolment.stays")
_NOT_ON_THE_ROSTER = Reason(
    "retired",
    "{name} was deleted from the roster. Put their row back, and they return.",
    "{name:은/는} 명단에서 지워진 캐릭터입니다. 명단에 행을 다시 적으면 돌아옵니다.",
    key="enrolment.not_on_the_roster",
)
_PARTNER_FIGHTS = Reason(
    "in_battle",
    "{name}'s partner is in a battle. Enrol them when it is over.",
    "{name}의 파트너가 전투 중입니다. 전투가 끝난 뒤에 합류시켜 주세요.",
)
_IS_HERE = Reason(
    "bad_target", "{name} has joined already.", "{name:은/는} 이미 합류했습니다.", key="enrolment.is_here"
)


class Enrolment(Part):
    """Plays `enrol` and `retire`. Every system has this part."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.leaving: tuple[Character, ...] = ()  # once their battles end
        self._deleted: tuple[Character, ...] = ()  # those who are absent only because their rows are

    @plays(terms.ENROL)
    def enrol(self, play: Play) -> None:
        for character in self._listed(play):
            if character in self.leaving:
                self.leaving = tuple(each for each in self.leaving if each is not character)
                play.tell(_STAYS(name=character.name), to=character)
            elif character in self.game.absent:
                if all(row[terms.NAME] != character.name for row in self.game.setup.roster):
                    raise _NOT_ON_THE_ROSTER(name=character.name)
                if self.game.is_engaged(character):
                    raise _PARTNER_FIGHTS(name=character.name)
                del self.game.absent[character]
                self.game.regroup_all()
                play.tell(_ENROLS(name=character.name), to=character)
            else:
                raise _IS_HERE(name=character.name)

    @plays(terms.RETIRE)
    def retire(self, play: Play) -> None:
        for character in self._listed(play):
            if character in self.game.absent:
                raise self.game.absence_refusal(character)
            self.leaving = (*self.leaving, character)
            if self.game.is_engaged(character):
                play.notify(_AFTER_THE_BATTLE(name=character.name))
        self.retire_leavers(play)

    def can_retire_any(self) -> bool:
        """Whether the battle of anybody who is `leaving` has ended."""
        return not all(map(self.game.is_engaged, self.leaving))

    def retire_leavers(self, play: Play) -> bool:
        """Retire whoever was only waiting for a battle to end. Says whether there was anybody."""
        before = self.leaving
        for character in dict.fromkeys(self.leaving):
            if not self.game.is_engaged(character):
                self.leaving = tuple(each for each in self.leaving if each is not character)
                self.game.absent[character] = as_retired(self.game, character)
                self.game.regroup_all()
                play.tell(_RETIRES(name=character.name), to=character)
        return self.leaving != before

    def mark_awaited(self, rows: EnrolmentRows, among: Container[Character]) -> None:
        """Mark as absent each of these new characters who has an `enrol` row to come."""
        if waiting := [each for each in _awaited(rows, self.game) if each in among]:
            self.game.absent.update(dict.fromkeys(waiting))
            self.game.regroup_all()

    def keep_deleted(self, deleted: Mapping[Character, Description | None]) -> None:
        """Retire the characters whose rows were deleted, and bring back those whose rows have returned.

        A deleted character is forgotten altogether if somebody else now has their name.
        """
        game = self.game
        back = [each for each in self._deleted if each not in deleted]
        kept = {each: described for each, described in deleted.items() if each.name not in game.roster}
        self._deleted = tuple(each for each in kept if each in self._deleted or each not in game.absent)
        self.leaving = tuple(each for each in self.leaving if each not in deleted)
        absent = {each: described for each, described in game.absent.items() if each not in (*back, *deleted)}
        game.roster, game.absent = Roster(game.roster | {each.name: each for each in kept}), absent | kept

    def _listed(self, play: Play) -> list[Character]:
        if not play.target:
            raise refusal.NO_TARGET()
        names = self.game.roster_names()
        return list(dict.fromkeys(each for name in names.split(play.target) for each in names.find(name)))


def as_retired(game: Game, character: Character) -> Description | None:
    """What the results show of a character from their retirement on. Of one who never enrolled, nothing."""
    if character in game.absent:
        return game.absent[character]
    return game.describe(character) | {terms.STATUS: terms.RETIRED, terms.ZONE: None}


def enrolment_rows(log: Iterable[Row], game: Game, edits: Iterable[DatedEdits] = ()) -> EnrolmentRows:
    """The log's `enrol` rows, and the retirements among them, by a row or by deletion from the roster.

    A row that isn't ready counts too, so that ticking it changes nothing above it.
    """
    found = list(_rows_in(log, game))
    for after, group in edits:
        deleted = [edit.name for edit in group if edit.table == terms.ROSTER and edit.deletes]
        found += [(after + 0.5, str(terms.RETIRE), name) for name in deleted]  # between that row and the next
    found.sort()
    while found and found[-1][1] == terms.RETIRE:  # a retirement matters here only if an `enrol` follows it
        found.pop()
    return tuple((verb, target) for _, verb, target in found)


def _rows_in(log: Iterable[Row], game: Game) -> Iterator[tuple[float, str, str]]:
    """The number, verb and target of each `enrol` and `retire` row."""
    for row in log:
        if row.actor or row.fault or not _VERBS.search(row.action.replace(" ", "")):
            continue
        play = Play(row, game.settings, {})
        with suppress(Refusal):
            ActionReader(game).read(play)
        if play.verb in (terms.ENROL, terms.RETIRE) and not play.value:
            yield row.number, str(play.verb), play.target


def _awaited(rows: EnrolmentRows, game: Game) -> Iterator[Character]:
    """The characters who are absent until an `enrol` row. One whose `retire` comes first was there from the start."""
    names, seen = game.roster_names(), set[Character]()
    for verb, target in rows:
        for name in names.split(target):
            if len(names.matches(name)) != 1:
                continue
            for character in names.find(name):
                if character not in seen and verb == terms.ENROL:
                    yield character
                seen.add(character)
