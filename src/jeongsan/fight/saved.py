"""A fight as a small plain value, and as the text of a link. Whatever is read here may come from anybody."""

import base64
import json
import os
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeVar

from jeongsan import limits
from jeongsan.fight.rules import Json
from jeongsan.wording import Complaint, Text, clean

T = TypeVar("T")

_SEEDS = 2**31
_LONGEST_TEXT = 2_000
_MOST_ENTRIES = 500  # in any list but the rows

DAMAGED = Text(
    "This isn't a whole fight. If it came by link, ask for the link again: it may have been cut short.",
    "전투 내용을 읽을 수 없습니다. 링크로 받았다면 중간에 잘렸을 수 있으니 다시 받아 주세요.",
)
TOO_LONG = Text(
    "A fight can have {fighters} fighters and {rows} rows at most. Start a new one from where this stands.",
    "한 전투에는 참가자 {fighters}명, 행동 {rows}개까지 넣을 수 있습니다. 지금 상태로 새 전투를 시작해 주세요.",
)(fighters=limits.FIGHTERS, rows=limits.FIGHT_ROWS)


class Participant(NamedTuple):
    """One of the fighters, as far as the roster doesn't say it."""

    name: str
    cells: Mapping[str, str]  # of the roster, by English key
    skills: Sequence[str]  # of the campaign's, those that they say they have too
    own_skills: Sequence[Mapping[str, str]]  # rows of the skills table, that they entered themselves
    conditions: Mapping[str, str]  # those that they come under already, each with a yes or its stacks

    @classmethod
    def from_json(cls, given: object) -> Self:
        given = expect(given, dict)
        skills = [text_of(each) for each in _list_of(given.get("skills", []))]
        own_skills = [_cells_of(each) for each in _list_of(given.get("own_skills", []), limits.OWN_SKILLS)]
        cells, conditions = (_cells_of(given.get(key, {})) for key in ("cells", "conditions"))
        return cls(text_of(given.get("name")), cells, skills, own_skills, conditions)


class FightRow(NamedTuple):
    """The cells of a row of the log. The first of a fight opens its battle."""

    actor: str
    action: str
    target: str
    value: str
    dice: tuple[int | None, ...] | None  # as in `Row`: whatever wasn't typed is rolled from the fight's seed

    @classmethod
    def from_json(cls, given: object) -> Self:
        given = expect(given, dict)
        actor, action, target, value = (text_of(given.get(key, "")) for key in ("actor", "action", "target", "value"))
        dice = tuple(None if face is None else _number_of(face) for face in _list_of(given.get("dice", [])))
        return cls(actor, action, target, value, dice or None)


class SavedFight(NamedTuple):
    """All that is needed to play a fight again. Its seed is its own and no secret: undoing a roll doesn't change it."""

    sides: Sequence[Sequence[Participant]]  # the leading one first
    rows: tuple[FightRow, ...]
    seed: int
    mark: str  # of the rules that it was last played under

    @classmethod
    def from_json(cls, given: object) -> Self:
        """One that has no seed yet gets a new one."""
        given = expect(given, dict)
        sides, rows = [_list_of(side) for side in _list_of(given.get("sides"))], expect(given.get("rows", []), list)
        if sum(map(len, sides)) > limits.FIGHTERS or len(rows) > limits.FIGHT_ROWS:
            raise Complaint(TOO_LONG)
        return cls(
            [[Participant.from_json(each) for each in side] for side in sides if side],
            tuple(map(FightRow.from_json, rows)),
            _number_of(given["seed"]) if "seed" in given else int.from_bytes(os.urandom(8)) % _SEEDS,
            text_of(given.get("mark", "")),
        )

    def to_json(self) -> Json:
        sides = [[_filled(each._asdict()) for each in side] for side in self.sides]
        rows = [_filled(row._asdict() | {"dice": list(row.dice or ())}) for row in self.rows]
        return {"sides": sides, "rows": rows, "seed": self.seed, "mark": self.mark}

    @classmethod
    def from_link(cls, link: str) -> Self:
        if len(link) > limits.FIGHT_BYTES:
            raise Complaint(TOO_LONG)
        try:
            unpacker = zlib.decompressobj()
            unpacked = unpacker.decompress(base64.urlsafe_b64decode(link + "=="), limits.FIGHT_BYTES)
            given = json.loads(unpacked) if unpacker.eof else None
        except (ValueError, zlib.error, RecursionError):
            given = None
        return cls.from_json(given)

    def to_link(self) -> str:
        text = json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":"))
        return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")

    @property
    def participants(self) -> list[Participant]:
        return [each for side in self.sides for each in side]


def expect(given: object, kind: type[T]) -> T:
    if type(given) is not kind:
        raise Complaint(DAMAGED)
    return given


def text_of(given: object) -> str:
    """Cleaned text, without the characters that could hide or reorder what is shown beside them."""
    text = clean(expect(given, str))
    if len(text) > _LONGEST_TEXT:
        raise Complaint(DAMAGED)
    return "".join(each for each in text if each.isprintable() or each in "\n\N{ZERO WIDTH JOINER}")


def _number_of(given: object) -> int:
    if not 0 <= (number := expect(given, int)) < _SEEDS:
        raise Complaint(DAMAGED)
    return number


def _list_of(given: object, most: int = _MOST_ENTRIES) -> list[Any]:
    if len(entries := expect(given, list)) > most:
        raise Complaint(DAMAGED)
    return entries


def _cells_of(given: object) -> dict[str, str]:
    return {text_of(key): text_of(text) for key, text in _list_of(list(expect(given, dict).items()))}


def _filled(values: Json) -> Json:
    return {key: value for key, value in values.items() if value}
