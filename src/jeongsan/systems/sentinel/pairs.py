"""Members, their pairs, and a battle of pairs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from jeongsan.engine.play.battle import Battle, Fighter
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.systems.sentinel import tables
from jeongsan.systems.sentinel.combat import COMBAT
from jeongsan.wording import Term, Text

_TWO_OF_A_KIND = Text(
    "The pair {pair} can have one sentinel and one guide, and {other} has this part already. Change the role or pair.",
    "{pair} 페어에는 센티넬과 가이드가 한 명씩만 들어가는데 {other:이/가} 이미 그 자리에 있습니다. "
    "역할이나 페어를 고쳐 주세요.",
    key="sentinel.pairs.two_of_a_kind",
)
_APART = Text(
    "Both members of {pair} must have the same {column}, and {other} has {value}.",
    "{pair} 페어의 두 사람은 {column:이/가} 같아야 합니다. {other}의 값은 {value}입니다.",
    key="sentinel.pairs.apart",
)


@dataclass(eq=False, kw_only=True)
class Member(Character):
    pair: str
    role: Term
    grade: Term
    imprinted: bool
    level: int
    wp: int
    max_wp: int
    npc: bool
    rampage_left: int = 0  # still to come
    unconscious: int = 0

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.unconscious

    @property
    def status(self) -> Term:
        if not self.hp:
            return terms.DOWN
        return tables.UNCONSCIOUS if self.unconscious else tables.RAMPAGE if self.rampage_left else terms.ACTIVE


class Pair(State):
    answered = answer = had_turn = began_in_rampage = 0  # kept by the rules in `combat`
    duelling = 0  # whether it is somebody who fights without their partner
    side: str | None = None  # in a duel, which knows no factions

    def __init__(self, name: str, members: Sequence[Member]) -> None:
        self.set_members(name, members)
        self.fled = False
        self.investigations = 0  # made one after another

    def set_members(self, name: str, members: Sequence[Member]) -> None:
        self.name, self.members = name, members
        self.sentinel = next((member for member in members if member.role == tables.SENTINEL), None)
        self.guide = next((member for member in members if member.role != tables.SENTINEL), None)

    @property
    def faction(self) -> str:
        return self.side or self.members[0].faction

    @property
    def zone(self) -> str | None:
        return self.members[0].zone

    @property
    def standing(self) -> list[Member]:
        return [member for member in self.members if member.hp and not member.unconscious]


class PairBattle(Battle[Pair]):
    incoming = guiding_tried = 0  # the variables of `combat`

    def __init__(self, pairs: Sequence[Pair]) -> None:
        super().__init__(pairs, COMBAT.turns)
        self.is_duel = bool(pairs[0].side)

    def place(self) -> str | None:
        zones = {pair.zone for pair in self.fighters}
        return zones.pop() if len(zones) == 1 else None

    def remove(self, fighter: Fighter) -> None:
        """A pair that leaves during its own turn still has that turn ended."""
        acting = self.acting
        super().remove(fighter)
        self.acting = acting


def read_members(roster: Sequence[TableRow]) -> list[Member]:
    """The members. A blank faction or zone is the partner's; with neither, the pair is a faction of its own."""
    groups = _by_pair(roster)

    def member(table_row: TableRow) -> Member:
        pair = _pair_name(table_row)
        faction, zone = (next((r[key] for r in groups[pair] if r[key]), None) for key in (terms.FACTION, terms.ZONE))
        values: dict[str, Any] = table_row | {"pair": pair, "faction": faction or pair, "zone": zone}
        return Member.of(values)

    return [member(table_row) for table_row in roster]


def pairs_of(members: Iterable[Member]) -> dict[str, Pair]:
    groups: dict[str, list[Member]] = {}
    for member in members:
        groups.setdefault(member.pair, []).append(member)
    return {name: Pair(name, group) for name, group in groups.items()}


def check_pairs(campaign: Setup) -> Iterator[Problem]:
    for pair, table_rows in _by_pair(campaign.roster).items():
        parts: dict[bool, TableRow] = {}
        for table_row in table_rows:
            if (other := parts.setdefault(table_row[tables.ROLE] == tables.SENTINEL, table_row)) is not table_row:
                yield table_row.problem(tables.ROLE, _TWO_OF_A_KIND(pair=pair, other=other[terms.NAME]))
            for key in (terms.FACTION, terms.ZONE):
                first = table_rows[0][key]
                if first and table_row[key] and table_row[key] != first:
                    yield table_row.problem(
                        key, _APART(pair=pair, column=key, other=table_rows[0][terms.NAME], value=first)
                    )


def _pair_name(table_row: TableRow) -> str:
    return str(table_row[tables.PAIR] or table_row[terms.NAME])


def _by_pair(roster: Sequence[TableRow]) -> dict[str, list[TableRow]]:
    groups: dict[str, list[TableRow]] = {}
    for table_row in roster:
        groups.setdefault(_pair_name(table_row), []).append(table_row)
    return groups
