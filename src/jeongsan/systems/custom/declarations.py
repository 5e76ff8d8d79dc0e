"""Reads the cells in which an organiser names things: stats, lookups, the second pool and named formulas."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import SIGNED, SIGNED_DECIMAL, split_lines, split_list
from jeongsan.engine.schema.schema import Pool
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.grammar import tokens
from jeongsan.systems.custom import vocabulary as words
from jeongsan.wording import Complaint, Term, Text, digits, squash

MOST_NAMES = 60  # in one cell

_NAMED = re.compile(r"([^=:<>!]+)[=:](?!=)(.+)")
_RANGED = re.compile(r"(.+?)(?<![\s(:])[\s(:]++([-−]?[0-9]++)\s*+(?:~|∼|\.\.|-|to)\s*+([-−]?[0-9]++)\s*+\)?")
_LOOKUP = re.compile(r"([^():=]++)(?:\(([^():=]++)\))?\s*+:(.+)")
_INTEGER = re.compile(r"[-−]?[0-9]+")

# Names that already mean something in the roster, the results, formulas or messages.
_BUILT_IN_NAMES = (
    *(terms.NAME, terms.FACTION, terms.HP, terms.MAX_HP, terms.ZONE, terms.STATUS, terms.IN_BATTLE, terms.CONDITIONS),
    *(terms.TURN, terms.DUE, terms.STANDING, terms.ACTOR, terms.ACTION, terms.TARGET, words.DAMAGE, words.SHIELD),
    *(words.COVERED_BY, words.COOLDOWNS, words.INCOMING, words.BLOCKED, *words.RESULTS.values()),
)
_TAKEN = {squash(spelling) for term in _BUILT_IN_NAMES for spelling in (term, term.ko)}

_NOT_A_NAME = Text(
    "'{name}' can't be a name. Start with a letter, use no signs, and avoid what reads as dice (d6).",
    "'{name}' 표기는 이름으로 쓸 수 없습니다. 글자로 시작하고, 기호나 다이스 표기(d6)는 피해 주세요.",
    key="custom.declarations.not_a_name",
)
_RESERVED = Text(
    "'{name}' already has a meaning in Jeongsan. Choose another name.",
    "{name:은/는} 정산이 이미 쓰는 이름입니다. 다른 이름을 골라 주세요.",
    key="custom.declarations.reserved",
)
TWICE = Text(
    "'{name}' is given two meanings. Rename one.",
    "'{name}' 이름이 두 번 쓰였습니다. 하나를 바꿔 주세요.",
    key="custom.declarations.twice",
)
_TOO_MANY = Text(
    "One cell can name at most {limit} things.",
    "한 칸에는 이름을 {limit}개까지 적을 수 있습니다.",
    key="custom.declarations.too_many",
)
_NOT_NAMED = Text(
    "Write '{line}' as name = formula, like roll = d20, with a new line or ; before the next.",
    "'{line}' 부분을 눈 = d20처럼 이름 = 수식으로 적어 주세요. 여러 개는 줄을 바꾸거나 ;로 나눕니다.",
    key="custom.declarations.not_named",
)
_BACKWARDS = Text(
    "Write the range of {name} with the least first.",
    "{name}의 범위는 작은 수부터 적어 주세요.",
    key="custom.declarations.backwards",
)
_NOT_A_BAND = Text(
    "Write '{line}' as the band's least HP, a colon and its sentence, like 70: Only scratched.",
    "'{line}' 부분을 70: 긁힌 상처뿐이다처럼 구간의 최솟값, 콜론, 문장 순서로 적어 주세요.",
    key="custom.declarations.not_a_band",
)
_NOT_A_LOOKUP = Text(
    "Write '{line}' like grade: S=5, A=3, or like bonus(grade): S=5, A=3.",
    "'{line}' 부분을 등급: S=5, A=3 또는 보너스(등급): S=5, A=3처럼 적어 주세요.",
    key="custom.declarations.not_a_lookup",
)


class Stat(NamedTuple):
    name: Term
    low: int = 0
    high: int = limits.NUMBER

    @property
    def blank(self) -> int:
        """The value of a blank cell: 0, or the nearest to it in the range."""
        return min(max(0, self.low), self.high)


class Lookup(NamedTuple):
    """A stat that `table` gives for the word in the roster's `column` or, if it is `by_number`, for that stat."""

    name: Term
    column: Term
    table: dict[str, Exact]

    @property
    def by_number(self) -> bool:
        return self.name != self.column and all(map(_INTEGER.fullmatch, self.table))

    def as_formula(self) -> str:
        """A lookup by number, as a sum of steps. Each entry holds up to the next, and the first also holds below it."""
        (_, last), *steps = sorted((SIGNED.read(start), value) for start, value in self.table.items())
        source, column = digits(last), self.column.replace(" ", "_")
        for start, value in steps:
            step = digits(value - last) if value < last else f"+{digits(value - last)}"
            source, last = f"{source}{step}*({column}>={start})", value
        return source


def name_of(text: str) -> Term:
    """Reads a new name, which must be usable in a formula and not have a meaning already."""
    name = " ".join(text.split())
    if [token.kind for token in tokens(name.replace(" ", "_"))] != ["name"] or "." in name or name[0] == "_":
        raise Complaint(_NOT_A_NAME(name=name))
    check_free(name)
    return Term(name)


def check_free(name: str) -> None:
    if squash(name) in _TAKEN:
        raise Complaint(_RESERVED(name=name))


def check_distinct(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if squash(name) in seen:
            raise Complaint(TWICE(name=name))
        seen.add(squash(name))


def lines_of(text: str) -> list[str]:
    return _within_limit(split_lines(text))


def items_of(text: str) -> list[str]:
    """As `lines_of`, but commas divide them too."""
    return _within_limit([item for line in split_lines(text) for item in split_list(line)])


def _within_limit(named: list[str]) -> list[str]:
    if len(named) > MOST_NAMES:
        raise Complaint(_TOO_MANY(limit=MOST_NAMES))
    return named


def split_named(line: str) -> tuple[str, str] | None:
    """Splits `name = text` or `name: text`."""
    found = _NAMED.fullmatch(line)
    return (found[1].strip(), found[2].strip()) if found else None


def read_named(text: str) -> dict[Term, str]:
    """Reads `roll = d20; power = strength + roll`, leaving each formula as text."""
    named = []
    for line in lines_of(text):
        if not (parts := split_named(line)):
            raise Complaint(_NOT_NAMED(line=line[:60]))
        named.append((name_of(parts[0]), parts[1]))
    check_distinct(name for name, _ in named)
    return dict(named)


def read_stats(text: str) -> list[Stat]:
    """Reads `strength, luck 1~10`."""
    stats = []
    for item in items_of(text):
        ranged = _RANGED.fullmatch(item)
        stat = Stat(name_of(ranged[1]), *map(SIGNED.read, ranged.group(2, 3))) if ranged else Stat(name_of(item))
        if stat.low > stat.high:
            raise Complaint(_BACKWARDS(name=stat.name))
        stats.append(stat)
    check_distinct(stat.name for stat in stats)
    return stats


def read_lookups(text: str) -> list[Lookup]:
    """Reads `grade: S=5, A=3; bonus(strength): 0=0, 10=1`."""
    lookups = []
    for line in lines_of(text):
        found = _LOOKUP.fullmatch(line)
        entries = [split_named(entry) for entry in items_of(found[3])] if found else []
        if not found or not entries or None in entries:
            raise Complaint(_NOT_A_LOOKUP(line=line[:60]))
        check_distinct(word for word, _ in filter(None, entries))
        table = {word: SIGNED_DECIMAL.read(number) for word, number in filter(None, entries)}
        lookups.append(Lookup(name_of(found[1]), name_of(found[2] or found[1]), table))
        if lookups[-1].by_number:
            for start in table:
                SIGNED.read(start)  # refuses a number that is too large
    check_distinct(lookup.name for lookup in lookups)
    return lookups


def read_bands(text: str) -> list[tuple[int, str]]:
    """Reads `90: Unhurt; 0: Out cold`, and puts the highest band first."""
    bands = []
    for line in lines_of(text):
        least, colon, sentence = (part.strip() for part in line.partition(":"))
        if not (colon and sentence and _INTEGER.fullmatch(least)):
            raise Complaint(_NOT_A_BAND(line=line[:60]))
        bands.append((SIGNED.read(least), sentence))
    return sorted(bands, reverse=True)


def read_pool(text: str) -> Pool:
    """`MP` gives the columns `mp` and `max_mp`, named as HP's are."""
    name = name_of(text).replace(" ", "_")
    key = name.lower()
    return Pool(Term(key, name), Term(f"max_{key}", f"최대_{name}"), words.DEFAULT_POOL)
