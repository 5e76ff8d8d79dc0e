"""Dice bots' replies, found in whatever was pasted. A number counts only after dice notation or a word for dice.

Every repeat here is bounded or possessive, so that a full cell takes linear time.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.play.refusal import Reason

_GAP = r"[ *_`~]{0,8}+"  # spaces, and a chat app's bold, code and struck-out marks
_WORD = r"(?:주사위|다이스|dice|die|roll(?:ed|s)?)"
_RESULT = r"(?:결과값?|굴림|눈|값|results?|rolls?)"
_DIE = r"[0-9]{0,3}+d[0-9]{1,7}+(?:k[hl]?[0-9]{1,3}+)?+"
_EXPRESSION = rf"{_DIE}(?: ?[-+] ?(?:{_DIE}|[0-9]{{1,9}}+)){{0,20}}+"
_POINTER = r"(?:[-=]{0,2}>|[:=→⇒➔➜▶≫])"
_NUMBER = r"[0-9]{1,9}+(?![.:][0-9]|%)(?:(?!\w)|(?=입니다|이에요|예요|[이가] ?나왔))"
_FACES = rf"{_NUMBER}(?:{_GAP}[,+/、]?{_GAP}{_NUMBER}){{0,{limits.DICE}}}+"

_HEAD = re.compile(
    rf"(?:(?<![a-z0-9@_])(?P<dice>{_EXPRESSION})(?:[<>]=?[0-9]{{1,9}}(?=\)))?(?P<closed>[\])】])?"
    rf"|(?P<sign>🎲\ufe0f?|:game_die:|⟵)|(?<!\w)(?P<word>{_WORD})\]?)"
    rf"(?:\s{{1,4}}@[\w.@-]{{1,100}}+)?{_GAP}(?P<result>(?:{_RESULT}[은는]?{_GAP}){{1,2}})?"
    rf"(?P<pointer>{_POINTER})?{_GAP}(?P<below>\n{_GAP})?",
    re.IGNORECASE,
)
_OPENER = re.compile(rf"[\[(【] ?(?:{_WORD} ?/? ?)?$", re.IGNORECASE)
_DIGITS = re.compile(r"[0-9]+")
_LISTED = re.compile(_FACES)
# The faces in brackets, perhaps after their total: 9[4,5] or (8, 15).
_BRACKETED = re.compile(rf"(?: ?\+ ?)?(?P<total>[0-9]{{1,9}}+)? ?[\[(]{_GAP}(?P<faces>{_FACES}){_GAP}[\])]")
_TOTAL = re.compile(rf"(?: ?[-+] ?[0-9]{{1,9}}+){{0,20}}+{_GAP}{_POINTER}{_GAP}(?P<total>{_NUMBER})")
_NOTATION_AFTER = re.compile(rf" ?(?:[\[(](?P<closed>{_DIE})[\])]|(?P<bare>{_DIE}))(?= *+(?:$|\n|\[\D))", re.I)
_NO_PROSE_FOLLOWS = re.compile(r"[ *_`~.!]{0,20}+(?:$|[\n\[\]【()@=🎲]|입니다)")
_A_RANGE = re.compile(r" ?(?:중|사이|가운데|정도|쯤|or\b|and\b|to\b)")
_TERM = re.compile(r"(-?) ?(?:([0-9]{0,3}+)d([0-9]{1,7}+)(k[hl]?[0-9]{1,3}+)?|([0-9]{1,9}+))", re.IGNORECASE)
_COMMAND = re.compile(rf"[\[【〔](?! ?{_WORD} ?/)[^\[\]【】〔〕/0-9][^\[\]【】〔〕/]*+/[^\[\]【】〔〕]*+[\]】〕]", re.I)
_ANY_SIGN = re.compile(rf"d[0-9]|[🎲⟵]|{_WORD}", re.IGNORECASE)

_UNCLEAR = Reason(
    "bad_dice",
    "'{reply}' doesn't show the face of each die. Give the faces themselves, like [2d6] 4, 5.",
    "'{reply}'만으로는 다이스 하나하나의 눈을 알 수 없습니다. [2d6] 4, 5처럼 눈을 그대로 적어 주세요.",
    key="dice_replies.unclear",
)


class Rolled(NamedTuple):
    faces: tuple[int, ...]
    sides: tuple[int | None, ...]  # for each face, the die that the bot says it rolled


class _Dice(NamedTuple):
    """What notation such as 2d6+3 asks for."""

    sides: list[int]
    bonuses: list[int]
    is_a_sum: bool  # of the faces alone


class _Reply(NamedTuple):
    start: int
    end: int
    rolled: Rolled | None  # None if it gives only a total, or doesn't add up


def holds_dice(text: str) -> bool:
    return any(_replies(text))


def pasted_dice(text: str) -> Rolled | None:
    """The dice of every reply in the text, in order. One that hides its faces is refused."""
    faces: list[int] = []
    sides: list[int | None] = []
    for start, end, rolled in _replies(text):
        if rolled is None:
            raise _UNCLEAR(reply=text[start:end][:60])
        faces += rolled.faces
        sides += rolled.sides
    return Rolled(tuple(faces), tuple(sides)) if faces else None


def without_dice(text: str) -> str:
    kept, place = [], 0
    for start, end, _ in _replies(text):
        kept.append(text[place:start])
        place = end
    return " ".join([*kept, text[place:]]).strip()


def _replies(text: str) -> Iterator[_Reply]:
    if not _ANY_SIGN.search(text):  # nearly every row
        return
    text = _COMMAND.sub(lambda command: "[".ljust(len(command[0]), "]"), text)  # its 2d6 is a value, not a roll
    place = 0
    while head := _HEAD.search(text, place):
        reply = _reply(text, head)
        place = reply.end if reply else head.end()
        if reply:
            yield reply


def _reply(text: str, head: re.Match[str]) -> _Reply | None:
    opener = _OPENER.search(text, max(head.start() - 12, 0), head.start()) if "]" in head[0] or head["closed"] else None
    if head["closed"] and not opener:  # [강타 2d6] describes a skill
        return None
    dice = _dice_of(head["dice"] or "")
    faces, end = _bracketed_faces(text, head.end(), dice)
    listed = None if faces else _LISTED.match(text, head.end())
    if listed:
        faces, end = _numbers(listed[0]), listed.end()
    if not faces or ((listed or not dice.sides) and _is_prose(text, head, end, len(faces))):
        return None
    total = _TOTAL.match(text, end)
    end = total.end() if total else end
    if not dice.sides and (after := _NOTATION_AFTER.match(text, end)):
        dice, end = _dice_of(after["closed"] or after["bare"]), after.end()
    if listed:
        faces = _faces_among(faces, dice, "+" in listed[0], int(total["total"]) if total else None)
    unnamed = [None] * (len(faces) - len(dice.sides))
    shown = faces and len(faces) >= len(dice.sides)
    return _Reply((opener or head).start(), end, Rolled(tuple(faces), (*dice.sides, *unnamed)) if shown else None)


def _faces_among(numbers: list[int], dice: _Dice, added: bool, total: int | None) -> list[int]:
    """The faces that a reply shows. `1d20+5: 12+5 = 17` shows its die; `1d20+5: 17` and a wrong sum show none."""
    count = len(dice.sides)
    if dice.is_a_sum:
        return [] if added and total not in (None, sum(numbers)) else numbers
    if added:
        return numbers[:count] if numbers[count:] == dice.bonuses else []
    return numbers if count > 1 else []


def _dice_of(expression: str) -> _Dice:
    sides, bonuses, is_a_sum = [], [], True
    for sign, count, size, kept, number in _TERM.findall(expression):
        if size:
            sides += [int(size)] * min(int(count or 1), limits.DICE + 1)
        elif sign != "-":
            bonuses.append(int(number))
        is_a_sum &= not (sign == "-" or kept or number)
    return _Dice(sides, bonuses, is_a_sum)


def _bracketed_faces(text: str, start: int, dice: _Dice) -> tuple[list[int], int]:
    faces: list[int] = []
    while (not faces or len(faces) < len(dice.sides)) and (group := _BRACKETED.match(text, start)):
        inside = _numbers(group["faces"])
        if group["total"] and dice.is_a_sum and int(group["total"]) != sum(inside):
            break  # a face, and then something else in brackets
        faces += inside
        start = group.end()
    return faces, start


def _is_prose(text: str, head: re.Match[str], end: int, count: int) -> bool:
    """Whether a lone number is part of a sentence, as in `주사위 6 나와라`. It is a result only if it ends its line."""
    marked = head["closed"] or head["sign"] or head["result"] or head["pointer"]
    if head["word"] and head["word"].isascii() and head["word"].lower() != "dice" and not marked:
        return True
    if marked and not head["below"]:
        return False
    return bool(_A_RANGE.match(text, end)) if count > 1 else not _NO_PROSE_FOLLOWS.match(text, end)


def _numbers(listed: str) -> list[int]:
    return [int(number) for number in _DIGITS.findall(listed)]
