"""What a system tells the builder, beside its `Combat`: labels, columns and sizes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from jeongsan.battle.combat import Combat, Source
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.schema import Pool
from jeongsan.wording import Term, Text

Values = Mapping[str, Any]  # a row of the roster or the skills, by column


@dataclass(frozen=True, kw_only=True)
class Regrouping:
    """Roster columns that change the groups for this battle. Whoever is left behind is a fighter of their own."""

    anew: Field  # the name of a new group
    alone: Field  # a flag for the two who fight one against one, whatever their groups and factions
    bond: Field  # a flag that holds for a whole group, and keeps it from being formed anew


@dataclass(frozen=True, kw_only=True)
class Plan:
    combat: Combat
    columns: Sequence[Field]  # of the roster tab: numbers, flags and choices. Those `required` are put first
    examples: Sequence[Values]  # who fights while the roster tab is empty
    rows: int
    group: Field | None = None  # the column whose name gathers members into one fighter
    regrouping: Regrouping | None = None
    roster_row: Callable[[Values], Values] = dict  # a row of the campaign's roster, by the keys of `columns`
    for_skills: Sequence[str] = ()  # the columns that must be filled in once there are any skills
    roster_hint: Text | None = None
    skill_columns: Sequence[Field] = ()  # beside the name, owner, effect, amount and uses; read as `skill.KEY`
    skills: Sequence[Values] | None = None  # the rows that the skills tab starts with, if not the campaign's
    items: bool = False  # its skills are items, which have just a name, an amount and their holders
    statuses: Mapping[Term | Text, Source] = field(default_factory=dict)  # shown beside a fighter while its test holds
    amounts: Mapping[Term | Text, Source] = field(default_factory=dict)  # shown beside a fighter while it isn't 0
    given: Mapping[str, Source] = field(default_factory=dict)  # for names that the engine gets from the game's code
    roster_checks: Mapping[str, Text] = field(default_factory=dict)  # more tests of a wrong row, with their messages
    modifiers: bool = False  # an action may end in one, like `attack +2`, which is `typed.modifier`
    hint: Text | None = None  # in place of the usual one, on the battle tab
    pools: Sequence[Pool] | None = None  # if they aren't the system's
    per_fighter: Sequence[str] = ()  # named formulas of the roster's columns alone, to be worked out just once
    lost_turns: int = 0  # how many turns running can be lost with no row typed for them
    most_cells: int = 100  # hidden ones in each row. Fewer take longer formulas
    fighters: int = 12  # the most in a battle
    per_side: int | None = None  # the most of one faction, if the rules have a limit
    blows: int = 4  # the most attacks that one fighter answers together
    turn_ends_for: Source | None = None  # a formula of the settings: only that many fighters get `turn_ends`
    reach: int = 1  # the most fighters, beside the actor, whose own state one action changes
