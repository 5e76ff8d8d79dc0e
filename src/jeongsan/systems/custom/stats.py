"""A character's stats and pools, as the settings declare them, and the roster's columns for them."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor
from typing import Any, TypeVar

from jeongsan import limits
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Choice, DecimalNumber, Field, Number
from jeongsan.engine.schema.schema import HP_POOL
from jeongsan.engine.schema.setup import TableRow
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.bounds import Bounds
from jeongsan.formula.word_table import WordTable
from jeongsan.own_rules.columns import read_counters
from jeongsan.own_rules.words import COUNTERS
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.declarations import Lookup, Stat, read_lookups, read_named, read_pool, read_stats
from jeongsan.wording import Complaint, Term, Text, spells, squash

T = TypeVar("T")


_STAT = Text(
    "A stat from the settings. Blank is {blank}.", "설정에 적은 능력치. 비우면 {blank}.", key="custom.stats.stat"
)
_WIDEN = Text(
    " To allow it, give the stat that range in the 'stats' setting: {name} {low}~{high}.",
    " 이 값을 쓰려면 설정의 '능력치'에 {name} {low}~{high}처럼 범위를 적어 주세요.",
    key="custom.stats.widen",
)
_WORD = Text(
    "A word from the lookups in the settings. Blank is 0.",
    "설정의 환산표에 있는 값. 비우면 0.",
    key="custom.stats.word",
)
_POOL = Text("At the start. Blank is full.", "시작할 때의 양. 비우면 최대치.", key="custom.stats.pool")
_MAX_POOL = Text(
    "Blank is the default, or the start if larger.", "비우면 기본값과 시작 값 중 큰 쪽.", key="custom.stats.max_pool"
)
_FACTION = Text(
    "The side they fight for. Blank is a side of their own.",
    "소속 진영. 비우면 혼자 한 진영.",
    key="custom.stats.faction",
)


class _StatValue(DecimalNumber):
    """Reads a stat's cell. A number outside its range gets advice on widening the range."""

    def __init__(self, stat: Stat) -> None:
        super().__init__(stat.low, stat.high, ("%",))
        self.name = stat.name
        self.is_a_percentage = 100 <= stat.high < limits.NUMBER  # any stat may be typed with %, but few are one

    def way_round(self, number: Exact) -> Text | None:
        if not -limits.NUMBER <= number <= limits.NUMBER:
            return None
        high = max(ceil(number), 100 if self.high == limits.NUMBER else self.high)
        return _WIDEN(name=self.name, low=min(floor(number), self.low), high=high)


class _Count(Number):
    """Reads a counter's cell, which may be typed with %, as a stat's may."""

    def __init__(self) -> None:
        super().__init__(units=("%",))
        self.is_a_percentage = False


class Stats:
    """The declared stats. A setting that can't be read counts as blank here, since its own reader reports it."""

    def __init__(self, settings: Mapping[str, Any], classes: Sequence[str] = ()) -> None:
        """Given the roster's `classes`, `class` is one more lookup by a word, unless a stat has that name."""

        def read(key: Term, reader: Callable[[str], T]) -> T | None:
            try:
                return reader(settings[key]) if settings.get(key) else None
            except Complaint:
                return None

        lookups = read(words.LOOKUPS, read_lookups) or []
        self.lookups = [lookup for lookup in lookups if not lookup.by_number]  # by a word
        self.scales = [lookup for lookup in lookups if lookup.by_number]  # by another stat
        self.choices: dict[Term, list[Term]] = {}  # the roster's columns that hold a word
        for lookup in self.lookups:
            self.choices.setdefault(lookup.column, list(map(Term, lookup.table)))
        worded = set(map(squash, self.choices))
        self.numbers = [stat for stat in read(words.STATS, read_stats) or [] if squash(stat.name) not in worded]
        counters = read(COUNTERS, read_counters) or []
        self.counters = [each.name for each in counters if each.holder == terms.ROSTER]  # stats that need no column
        self.faction_counters = [each.name for each in counters if each.holder == terms.FACTION]
        self.numbers += map(Stat, self.counters)
        self.derived = read(words.DERIVED, read_named) or {}
        self.pool = read(words.POOL, read_pool)
        self.pools = (HP_POOL, self.pool) if self.pool else (HP_POOL,)
        self.class_words = WordTable(classes)
        if classes and self.class_is_free:
            column = next((each for each in self.choices if spells(each, terms.CLASS)), terms.CLASS)
            options = self.choices.setdefault(column, list(map(Term, self.class_words.words)))
            numbers: dict[str, Exact] = {str(word): WordTable([word]).number_of(word) or 0 for word in options}
            self.lookups.append(Lookup(terms.CLASS, column, numbers))
        self.typed = [*(stat.name for stat in self.numbers), *self.choices]  # the stats that the roster holds

    @property
    def class_is_free(self) -> bool:
        """Whether no stat is called `class`, so that it means a character's class."""
        return not any(spells(name, terms.CLASS) for name in self.names())

    def basic_ranges(self) -> dict[Term, Bounds]:
        """The ranges of the stats that come straight from the roster."""
        looked_up = {each.name: (min(0, *each.table.values()), max(0, *each.table.values())) for each in self.lookups}
        return {stat.name: (stat.low, stat.high) for stat in self.numbers} | looked_up

    def state_ranges(self) -> dict[Term, Bounds]:
        """The ranges of the turn and the pools."""
        ranges: dict[Term, Bounds] = {terms.TURN: (1, limits.NUMBER)}
        for pool in self.pools:
            ranges |= {pool.current: (0, limits.NUMBER), pool.maximum: (1, limits.NUMBER)}
        return ranges

    def names(self) -> list[Term]:
        """All the names. The organiser's come last, to win over built-in spellings: 체력 may be a stat, and not HP."""
        return [*self.state_ranges(), *self.basic_ranges(), *(each.name for each in self.scales), *self.derived]

    def basics(self, typed: Mapping[str, Any]) -> dict[str, Exact]:
        """The values of the stats in `basic_ranges`, from a character's cells."""
        numbers: dict[str, Exact] = {stat.name: typed[stat.name] for stat in self.numbers}
        for lookup in self.lookups:
            numbers[lookup.name] = lookup.table.get(typed[lookup.column], 0)
        return numbers

    def starting_pools(self, table_row: TableRow, settings: TableRow) -> dict[str, int]:
        """Each pool and its maximum, from a row of the roster and the settings' defaults."""
        pools: dict[str, int] = {}
        for pool in self.pools:
            usual = settings[pool.default]
            if table_row[pool.maximum] is None and isinstance(usual, Formula):
                usual = self.usual_maximum(usual, table_row)
            pools |= pool.filled(table_row, usual)
        return pools

    def usual_maximum(self, formula: Formula, typed: Mapping[str, Any]) -> int:
        """What the formula for a pool's maximum gives, from a character's cells."""
        return min(max(formula.total(self.basics(typed)), 1), limits.NUMBER)

    def columns(self) -> tuple[Field, ...]:
        """The roster's columns."""
        built_in = [fields.NAME, fields.FACTION._replace(help=_FACTION), fields.HP, fields.MAX_HP]
        if self.pool:
            built_in += [Field(self.pool.current, Number(), _POOL), Field(self.pool.maximum, Number(1), _MAX_POOL)]
        taken = set(map(squash, [*self.typed, *(self.pool or ())]))
        return (
            *(field._replace(key=_without(field.key, taken)) for field in built_in),
            *map(self._column_of, self.numbers),
            *(Field(column, Choice(*options), _WORD) for column, options in self.choices.items()),
            *(field for field in fields.OTHER_NAMES if taken.isdisjoint(map(squash, field.key.spellings))),
        )

    def _column_of(self, stat: Stat) -> Field:
        """A stat may have decimals, whereas a counter counts."""
        is_counter = stat.name in self.counters
        kind = _Count() if is_counter else _StatValue(stat)
        return Field(stat.name, kind, _STAT(blank=stat.blank), str(stat.blank), optional=is_counter)


def _without(key: Term, taken: set[str]) -> Term:
    """A column's key, without the other spellings that the organiser has taken for stats."""
    return Term(key, key.ko, *(spelling for spelling in key.also if squash(spelling) not in taken))
