"""Dice: as typed in a cell, and as rolled from the seed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Text

_BETWEEN = re.compile(r"[\s,+/;、]+|(?<=[0-9])-(?=[0-9])")
_FACE = re.compile(r"[0-9]{1,9}|\?")

NOT_DICE = Reason(
    "bad_dice",
    "'{text}' can't be read as dice. Write the faces like 8 20, with ? for one to roll.",
    "'{text}'에서 다이스를 읽을 수 없습니다. 8 20처럼 눈만 적고, 굴릴 다이스는 ?로 적어 주세요.",
    key="dice.not_dice",
)
WRONG_COUNT = Reason(
    "dice_count",
    "This takes {needed} dice ({dice}), but {typed} were typed.",
    "다이스 {needed}개({dice})가 필요한데 {typed}개가 적혀 있습니다.",
    key="dice.wrong_count",
)
NO_DICE = Reason(
    "dice_count",
    "This takes no dice. Leave them out.",
    "다이스가 필요 없는 행동입니다. 다이스는 빼 주세요.",
    key="dice.no_dice",
)
_WRONG_DIE = Reason(
    "wrong_die",
    "The dice bot rolled a d{rolled}, but this takes a d{needed}. Roll again.",
    "d{needed:을/를} 굴려야 하는데 d{rolled:을/를} 굴렸습니다. 다시 굴려 주세요.",
    key="dice.wrong_die",
)
IMPOSSIBLE_FACE = Reason(
    "impossible_face",
    "A d{sides} can't show {face}. Write a face from 1 to {sides}.",
    "d{sides}에서는 {face:이/가} 나올 수 없습니다. 1부터 {sides}까지의 눈을 적어 주세요.",
    key="dice.impossible_face",
)
DICE_NEEDED = Reason(
    "dice_needed",
    "Type the dice ({dice}): this campaign doesn't roll them.",
    "다이스({dice})를 적어 주세요. 이 커뮤는 자동으로 굴리지 않습니다.",
    key="dice.dice_needed",
)
NO_SEED = Reason(
    "no_seed",
    "Type the dice ({dice}), or put a seed in the settings to have them rolled.",
    "다이스({dice})를 적어 주세요. 자동으로 굴리려면 설정에 시드가 있어야 합니다.",
    key="dice.no_seed",
)
BAD_ID = Reason(
    "bad_id",
    "To roll dice, a row needs an id that no row above has. Use {free}, or type the dice.",
    "굴리려면 위쪽 행과 겹치지 않는 번호가 필요합니다. 번호를 {free:으로/로} 적거나 다이스를 적어 주세요.",
    key="dice.bad_id",
)
MISPLACED = Reason(
    "misplaced_dice",
    "'{text}' means nothing where it is. If it is the dice, put it in the dice column; if not, delete it.",
    "'{text}' 값은 이 자리에서 쓰이지 않습니다. 다이스 눈이라면 다이스 칸에 적고, 아니라면 지워 주세요.",
    key="dice.misplaced",
)
# The codes of mistakes in a row's dice or id. Correcting one keeps the row's seeded dice, so it is no second roll.
NO_SEEDED_DICE = frozenset({DICE_NEEDED.code, NO_SEED.code})
MISTAKES = NO_SEEDED_DICE | {each.code for each in (WRONG_COUNT, _WRONG_DIE, IMPOSSIBLE_FACE, BAD_ID, MISPLACED)}
_ALL_ROLLED = Text("(Dice rolled automatically.)", "(다이스 자동 굴림)", key="dice.all_rolled")
_SOME_ROLLED = Text("(Rolled automatically: die {places}.)", "({places}번째 다이스 자동 굴림)", key="dice.some_rolled")


class SeededDie(NamedTuple):
    """A die that came from the seed, with all that is needed to check it."""

    seed: str
    key: str | None  # the id that it was rolled as; None for a draw from a system's stream
    place: int
    sides: int  # 0 for a stretch of the stream that isn't listed, whose length is then `face`
    face: int


class WantedDie(NamedTuple):
    """A die that a row needed and its dice cell didn't have, so that a screen can ask for it."""

    low: int
    high: int
    name: object = None  # whose it is or what it is for, as anything that can be said


def rolled_mark(rolled: Sequence[bool]) -> Text:
    """The line that says which dice came from the seed. It hides their faces and their count, which can be secret."""
    return _ALL_ROLLED if all(rolled) else _SOME_ROLLED(places=[n for n, each in enumerate(rolled, 1) if each])


def are_faces(text: str) -> bool:
    return all(map(_FACE.fullmatch, _BETWEEN.split(text)))


@lru_cache(maxsize=4096)
def read_dice(text: str) -> tuple[int | None, ...]:
    """The faces in `8 20`, `8,20` or `8+20`. A `?` is None."""
    parts = [part for part in _BETWEEN.split(text.strip("[]()")) if part]
    if not parts or not all(map(_FACE.fullmatch, parts)):
        raise NOT_DICE(text=text[:60])
    return tuple(None if part == "?" else int(part) for part in parts)


def seeded_face(seed: str, row_id: str, place: int, sides: int) -> int:
    """The face of a seeded die. It depends only on its own row, so correcting other rows never changes it."""
    return 1 + int.from_bytes(sha256(f"{seed}\n{row_id}\n{place}".encode()).digest(), "big") % sides


def notation(sides: Sequence[int]) -> str:
    """The dice as people write them: `2d20, d6`."""
    runs = [(len(list(run)), each) for each, run in groupby(sides)]
    return ", ".join(f"{count if count > 1 else ''}d{each}" for count, each in runs)


def check_sides(rolled: Sequence[int | None], needed: Sequence[int]) -> None:
    for named, sides in zip(rolled, needed, strict=False):
        if named not in (None, sides):
            raise _WRONG_DIE(rolled=named, needed=sides)


def check_faces(typed: Sequence[int | None], sides: Sequence[int], more_may_follow: bool = False) -> None:
    if len(typed) < len(sides) or (len(typed) > len(sides) and not more_may_follow):
        raise WRONG_COUNT(needed=len(sides), dice=notation(sides), typed=len(typed)) if sides else NO_DICE()
    for face, most in zip(typed, sides, strict=False):
        if face is not None and not 1 <= face <= most:
            raise IMPOSSIBLE_FACE(face=face, sides=most)
