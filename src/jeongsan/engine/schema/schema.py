"""What a campaign of one system may hold: its settings, its tables' columns and its verbs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import COMMON_SETTINGS
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.verbs import Verb
from jeongsan.wording import Term, Text


class Pool(NamedTuple):
    """A roster column that stays between 0 and another, whose blank is a setting."""

    current: Term
    maximum: Term
    default: Term

    def filled(self, row: Mapping[str, Any], usual: int) -> dict[str, int]:
        """Its two cells of a roster row, with blanks filled in. `usual` is the maximum where the row gives none."""
        value, most = row.get(self.current), row.get(self.maximum)
        if most is None:
            most = max(value or 0, usual)
        return {self.current: most if value is None else min(value, most), self.maximum: most}


HP_POOL = Pool(terms.HP, terms.MAX_HP, terms.DEFAULT_HP)


@dataclass(frozen=True, eq=False, kw_only=True)
class Schema:
    key: Term
    title: Text
    verbs: tuple[Verb, ...]
    own_settings: tuple[Field, ...]
    tables: Mapping[Term, tuple[Field, ...]]  # the columns of the roster, and of the map, skills and items it has
    steps: Mapping[str, str] = field(default_factory=dict)  # the named formulas that aren't settings
    pools: tuple[Pool, ...] = (HP_POOL,)
    character_fields: tuple[Field, ...] = ()  # what `adjust` can change of a character, if not the roster's columns
    faction_fields: tuple[Field, ...] = ()  # what `adjust` can change of a faction
    numbers_beside_dice: bool = False  # a row that rolls may have a number as its value or target
    skills_take_value: bool = False
    chains: bool = False  # one message may hold several commands, which are played in order, all or none
    repeats_in_battle: bool = False  # the system decides whether a `battle` row may list somebody twice
    has_finds: bool = False  # a faction can discover things, which are its own secret
    grid: Literal["square", "hex"] = "square"
    log_help: Mapping[Term, Text] = field(default_factory=dict)  # for the log's columns that work otherwise here

    def verb(self, key: str) -> Verb:
        return next(verb for verb in self.verbs if verb.key == key)

    @cached_property
    def pool_columns(self) -> tuple[Term, ...]:
        """Each pool's column, followed by its maximum's."""
        return tuple(key for pool in self.pools for key in (pool.current, pool.maximum))

    @cached_property
    def settings(self) -> tuple[Field, ...]:
        """Those of every system, which one of its own may replace, and then its own."""
        return tuple({each.key: each for each in (*COMMON_SETTINGS, *self.own_settings)}.values())
