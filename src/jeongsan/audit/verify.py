"""Checking a reveal, from nothing but the file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from jeongsan.audit import reveal
from jeongsan.engine.play.dice import seeded_face
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Number
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.engine.telling.fingerprint import fingerprint
from jeongsan.systems import system_named
from jeongsan.tables.cells import Grid, bare, text_of
from jeongsan.tables.table import Findings, Table
from jeongsan.wording import Complaint, Language, Term, Text, spells

_MOST_LINES = 1_048_576  # of a worksheet
_WHOLE = Number(0, 10**15)
_SOURCES = Choice(reveal.OWN, reveal.TIMER, reveal.STREAM, reveal.PASSED)

_NOT_A_REVEAL = Text(
    "There is no '{tab}' tab with anything in it. Give the file that publish --reveal wrote.",
    "'{tab}' 탭이 없거나 비어 있습니다. publish --reveal로 만든 파일을 지정해 주세요.",
)
_WRONG_FINGERPRINT = Text("The fingerprint is not this seed's.", "지문이 이 시드의 것이 아닙니다.")
_WRONG_COUNT = Text("There should be {said} lines, but there are {found}.", "{said}줄이 있어야 하는데 {found}줄입니다.")
_OUT_OF_ORDER = Text("A line is missing, repeated or moved here.", "여기서 줄이 빠졌거나 겹쳤거나 순서가 바뀌었습니다.")
_NO_SUCH_SEED = Text("No seed has this number.", "이 순번의 시드가 없습니다.")
_OTHER_ID = Text("The row's id is {id}, but it was rolled as {key}.", "행의 번호({id})와 굴림 번호({key})가 다릅니다.")
_WRONG_FACE = Text(
    "The face is {face}, but the seed gives {true}.", "적힌 눈은 {face}, 시드에서 나오는 눈은 {true}입니다."
)
_NO_SUCH_DIE = Text("This system can't have rolled this.", "이 시스템에서 나올 수 없는 굴림입니다.")


class Verdict(NamedTuple):
    language: Language
    dice: int
    fingerprints: list[str | None]  # worked out from each seed
    odd_ids: list[str]  # of rows that rolled, and are out of sequence
    timer_keys: list[str]  # what timers were rolled as, which no row's id vouches for
    faults: list[Problem]


class _Line(NamedTuple):
    table: Table
    number: int
    cells: dict[str, str]

    def whole(self, key: Term) -> int:
        return _WHOLE.read(self.cells[key])

    def problem(self, text: Text) -> Problem:
        return Problem(f"{self.table.tab}!{self.number}:{self.number}", text)


def verify(tabs: Mapping[str, Grid]) -> Verdict:
    """Check every die of a reveal against its seed. Raises `CampaignError` if the tabs aren't a reveal at all."""
    seeds, lines = _read(tabs, reveal.SEEDS, reveal.SEED_HEADERS), _read(tabs, reveal.ROLLS, reveal.ROLL_HEADERS)
    prints = [fingerprint(seed.cells[terms.SEED], seed.cells[reveal.SALT]) for seed in seeds]
    faults = []
    for seed, true in zip(seeds, prints, strict=True):
        if seed.cells[reveal.FINGERPRINT].lower() != (true or ""):
            faults.append(seed.problem(_WRONG_FINGERPRINT))
        try:
            if seed.whole(reveal.LINES) != len(lines):
                raise Complaint(_WRONG_COUNT(said=seed.cells[reveal.LINES], found=len(lines)))
        except Complaint as complaint:
            faults.append(seed.problem(complaint.text))
    checker = _Checker(seeds)
    for line in lines:
        try:
            checker.check(line)
        except Complaint as complaint:
            faults.append(line.problem(complaint.text))
    language: Language = "en" if seeds[0].table.tab.isascii() else "ko"
    return Verdict(language, checker.dice, prints, list(_odd_ids(lines)), list(checker.timer_keys), faults)


class _Checker:
    """Checks the lines of a reveal, which must come in order."""

    def __init__(self, seeds: Sequence[_Line]) -> None:
        self._seeds = dict(enumerate(seeds, 1))
        self._line = self._row = 0
        self._last: dict[tuple[int, str | None], int] = {}  # the place last taken, by seed and what was rolled as
        self.dice = 0
        self.timer_keys: dict[str, None] = {}

    def check(self, line: _Line) -> None:
        number, row = line.whole(reveal.LINE), line.whole(terms.ROW)
        follows = number == self._line + 1 and row >= self._row
        self._line, self._row = number, row
        if any(line.cells[key] for key in (reveal.SEED_NUMBER, reveal.SOURCE, reveal.FACE)):
            self._check_roll(line)
        if not follows:
            raise Complaint(_OUT_OF_ORDER)

    def _check_roll(self, line: _Line) -> None:
        number, place, face = map(line.whole, (reveal.SEED_NUMBER, reveal.PLACE, reveal.FACE))
        if number not in self._seeds:
            raise Complaint(_NO_SUCH_SEED)
        source, seed = _SOURCES.read(line.cells[reveal.SOURCE]), self._seeds[number]
        if source == reveal.PASSED:
            self._advance_stream(number, place, face)
            return
        self.dice += 1
        if source == reveal.STREAM:
            self._advance_stream(number, place, 1)
            if (stream := system_named(seed.cells[terms.SYSTEM]).stream) is None:
                raise Complaint(_NO_SUCH_DIE)
            true = stream(seed.whole(terms.SEED), place)
        else:
            key, sides = line.cells[reveal.KEY], line.whole(reveal.SIDES)
            if not sides:
                raise Complaint(_NO_SUCH_DIE)
            if source == reveal.TIMER:
                self.timer_keys[key] = None
            else:
                self._check_own(line, number, key, place)
            true = seeded_face(seed.cells[terms.SEED], key, place, sides)
        if face != true:
            raise Complaint(_WRONG_FACE(face=face, true=true))

    def _check_own(self, line: _Line, seed: int, key: str, place: int) -> None:
        """Check that a row's die was rolled as that row, and only once. Places may skip, past typed dice."""
        last, self._last[seed, key] = self._last.get((seed, key), -1), place
        if key != line.cells[terms.ID]:
            raise Complaint(_OTHER_ID(id=line.cells[terms.ID], key=key))
        if place <= last:
            raise Complaint(_OUT_OF_ORDER)

    def _advance_stream(self, seed: int, place: int, count: int) -> None:
        """Take `count` places of a stream, and check that none was skipped. It starts again when its seed is set."""
        last, self._last[seed, None] = self._last.get((seed, None), -1), place + count - 1
        if place not in (0, last + 1):
            raise Complaint(_OUT_OF_ORDER)


def _odd_ids(lines: Sequence[_Line]) -> Iterator[str]:
    rows = [list(run) for _, run in groupby(lines, lambda line: line.cells[terms.ROW])]
    for row, is_odd in zip(rows, reveal.out_of_sequence(row[0].cells[terms.ID] for row in rows), strict=True):
        if is_odd and row[0].cells[reveal.FACE]:
            yield row[0].cells[terms.ID]


def _read(tabs: Mapping[str, Grid], title: Term, headers: Sequence[Term]) -> list[_Line]:
    lines, findings = [], Findings()
    name = next((name for name in tabs if spells(name, title)), title)
    table = Table(name, tabs.get(name, ()), headers, headers, _MOST_LINES, findings)
    for number, row in table.rows():
        try:
            lines.append(_Line(table, number, {key: text_of(bare(row[at])) for key, at in table.columns.items()}))
        except Complaint as complaint:
            findings.problems.append(_Line(table, number, {}).problem(complaint.text))
    if findings.problems or not lines:
        raise CampaignError(findings.problems or [Problem(title, _NOT_A_REVEAL(tab=title))])
    return lines
