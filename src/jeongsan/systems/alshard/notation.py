"""The cells that this game writes in its own way: `slash 3, fire 1`, `mp 5`, `poison 3`, `*`."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Formulas, Kind, Words, split_list
from jeongsan.formula import Formula, FormulaError
from jeongsan.systems.alshard import words
from jeongsan.wording import Complaint, Language, Term, Text, fold, say

_WORD = r"(?P<word>[^\W\d](?:[^\d:=+*/]*[^\W\d])?)"
_NUMBER = r"(?P<number>[0-9]{1,9})"
_ENTRIES = [re.compile(each) for each in (rf"{_WORD}?[\s:=+]*{_NUMBER}?", rf"{_NUMBER}\s*{_WORD}")]
_EVERY_TYPE = ("", "all", "전체", "모두")
_POOLS = Choice(words.MP, terms.HP, words.AMMO)

_NOT_ARMOR = Text(
    "'{text}' can't be read as armour. Write 3 for every type, or each type once, like slash 3, fire 1.",
    "'{text}'에서 방어 수정을 읽을 수 없습니다. 모든 속성이면 3, 속성별이면 참격 3, 화염 1처럼 한 번씩 적어 주세요.",
    key="alshard.notation.not_armor",
)
_NOT_A_COST = Text(
    "'{text}' can't be read as a cost. Write it like mp 5, hp 3 or ammo 1.",
    "'{text}'에서 소모를 읽을 수 없습니다. MP 5, HP 3, 마법탄 1처럼 적어 주세요.",
    key="alshard.notation.not_a_cost",
)
_NOT_A_STATUS = Text(
    "'{text}' can't be read as a condition. Write its name, and any strength as a number, like poison 3.",
    "'{text}'에서 상태 이상을 읽을 수 없습니다. 사독 3처럼 이름을 적고, 강도가 있으면 숫자로 덧붙여 주세요.",
    key="alshard.notation.not_a_status",
)


def _entries(text: str, complaint: Text) -> list[tuple[str, int | None]]:
    """Each word and number of a list, either of which may be missing. No word may come twice."""
    entries = []
    for part in split_list(text):
        found = next(filter(None, (pattern.fullmatch(part) for pattern in _ENTRIES)), None)
        if not found:
            raise Complaint(complaint(text=text))
        entries.append((found["word"] or "", int(found["number"]) if found["number"] else None))
    if len({fold(word) for word, _ in entries}) < len(entries):
        raise Complaint(complaint(text=text))
    return entries


class Armor(NamedTuple):
    """Armour by type of damage. `general` holds against every type that isn't listed."""

    general: int = 0
    by_type: tuple[tuple[str, int], ...] = ()

    def against(self, damage_type: str | None) -> int:
        return next((value for each, value in self.by_type if fold(each) == fold(damage_type or "")), self.general)

    def __str__(self) -> str:
        general = [str(self.general)] if self.general or not self.by_type else []
        return ", ".join([*general, *(f"{each} {value}" for each, value in self.by_type)])


def near_misses(damage_type: str, others: Iterable[str]) -> list[str]:
    """The listed types that hold a damage type or are part of it, as 참 is of 참격. Empty if one is that very type."""
    key, by_key = fold(damage_type), {fold(each): each for each in others}
    return [] if key in by_key else [each for other, each in by_key.items() if key in other or other in key]


class Armors(Kind):
    def read(self, text: str) -> Armor:
        general, by_type = 0, []
        for word, number in _entries(text, _NOT_ARMOR):
            if number is None:
                raise Complaint(_NOT_ARMOR(text=text))
            if fold(word) in _EVERY_TYPE:
                general = number
            else:
                by_type.append((word, number))
        return Armor(general, tuple(by_type))

    def write(self, value: Armor, language: Language) -> str | int:
        return str(value) if value.by_type else value.general


class ArmorAmount(Formula):
    """An `amount` that lists armour by type. `complaint` is what is wrong with it as a formula."""

    def __init__(self, armor: Armor, complaint: Text) -> None:
        super().__init__("0")
        self.armor, self.complaint, self.source = armor, complaint, str(armor)


class Amounts(Formulas):
    def read(self, text: str) -> Formula:
        try:
            return super().read(text)
        except FormulaError as error:
            try:
                return ArmorAmount(Armors().read(text), error.text)
            except Complaint:
                raise error from None


class Costs(Kind):
    """What is paid from each pool. A number alone is MP."""

    def read(self, text: str) -> dict[Term, int]:
        entries = _entries(text, _NOT_A_COST)
        costs = {_POOLS.read(word or words.MP): number for word, number in entries if number is not None}
        if len(costs) < len(entries):
            raise Complaint(_NOT_A_COST(text=text))
        return costs

    def write(self, value: dict[Term, int], language: Language) -> str:
        return ", ".join(f"{pool.say(language)} {number}" for pool, number in value.items())


class Status(NamedTuple):
    name: str
    strength: int | None


def condition_named(name: str) -> str:
    """The condition that a word names. Poison is the same in either language; any other is the campaign's own word."""
    return words.POISON if fold(name) in words.POISON.spellings else name


class Statuses(Kind):
    def read(self, text: str) -> tuple[Status, ...]:
        entries = _entries(text.replace("[", "").replace("]", ""), _NOT_A_STATUS)
        if not all(word for word, _ in entries):
            raise Complaint(_NOT_A_STATUS(text=text))
        return tuple(Status(condition_named(word), number) for word, number in entries)

    def write(self, value: tuple[Status, ...], language: Language) -> str:
        return ", ".join(f"{say(name, language)} {say(strength, language)}".strip() for name, strength in value)


class Opposed(Words):
    """The names of blessings, or None for `*`, which sets no limit."""

    def read(self, text: str) -> Any:
        names = super().read(text)
        return None if "*" in names else names

    def write(self, value: tuple[str, ...] | None, language: Language) -> str:
        return "*" if value is None else ", ".join(value)
