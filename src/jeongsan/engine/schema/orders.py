"""The orders in which fighters can take turns. A new one is a function and a line of `Order`, here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol, TypeVar

from jeongsan.formula import Formula
from jeongsan.wording import Term, Text


class _OfAFaction(Protocol):
    @property
    def faction(self) -> str: ...


F = TypeVar("F", bound=_OfAFaction)


def one_by_one(fighters: Sequence[F]) -> list[tuple[F, ...]]:
    return [(fighter,) for fighter in fighters]


def all_at_once(fighters: Sequence[F]) -> list[tuple[F, ...]]:
    return [tuple(fighters)]


def side_by_side(fighters: Sequence[F]) -> list[tuple[F, ...]]:
    """Each faction has one turn, in the order of its first fighter."""
    factions = dict.fromkeys(fighter.faction for fighter in fighters)
    return [tuple(fighter for fighter in fighters if fighter.faction == faction) for faction in factions]


def interleaved(fighters: Sequence[F]) -> list[tuple[F, ...]]:
    """One of each faction in turn, until the largest has all had theirs. A smaller one goes round again."""
    sides = side_by_side(fighters)
    return [(side[place % len(side)],) for place in range(max(map(len, sides))) for side in sides]


class _Grouping(Protocol):
    def __call__(self, fighters: Sequence[F], /) -> list[tuple[F, ...]]: ...


class Order(Enum):
    """How a round's line-up is grouped into turns. An organiser chooses one by its word, in `custom`'s `turns`."""

    ONE_BY_ONE = one_by_one, Term("alternate", "교대"), Text("as listed in the battle row", "전투 행에 적은 순서")
    SPEED = one_by_one, Term("speed", "속도순", "속도"), Text("fastest first", "빠른 쪽부터")
    TOGETHER = (
        all_at_once,
        Term("together", "동시"),
        Text("collected, then settled at once", "모두의 행동을 모아 한꺼번에 정산"),
    )
    DECLARED = (
        all_at_once,
        Term("declared", "선언 후 속도순"),
        Text("collected, then played fastest first", "모두의 행동을 모은 뒤 빠른 쪽부터"),
    )
    SIDES = side_by_side, Term("sides", "진영별"), Text("a faction at a time", "한 진영씩")
    FREE = all_at_once, Term("free", "자유"), Text("in any order", "순서 없이")
    INTERLEAVED = interleaved, Term("interleaved", "번갈아"), Text("one of each faction in turn", "진영마다 한 명씩")
    LISTED = one_by_one, Term("listed", "적은 순서"), Text("a name may come twice", "같은 이름을 여러 번")
    # Only for alshard, which has minor and free actions. The fallen keep their turn, and no turn clears the variables.
    INITIATIVE = one_by_one, Term("initiative"), None

    def __init__(self, group: _Grouping, word: Term, help: Text | None) -> None:
        self.group, self.word, self.help = group, word, help


ORDER_BY_WORD = {order.word: order for order in Order if order.help}
BY_SPEED = (Order.SPEED, Order.DECLARED, Order.SIDES, Order.INTERLEAVED)  # those whose line-up a speed may order


@dataclass(frozen=True, kw_only=True)
class Turns:
    """How one battle goes. In each round everybody has a turn, which is over when all in it have acted and answered."""

    order: Order = Order.ONE_BY_ONE
    by_round: bool = False  # it is a round, not each turn in it, that is settled and that `turn` counts
    answers_wait: bool = False  # everybody in a turn acts before anybody answers
    open_start: bool = False  # the side of whoever acts first has the first turn
    swap_lead: bool = False  # the side that went second in a round goes first in the next
    passes_lead: bool = False  # a round is the leading side's turn alone, after which that side goes to the back

    # Only a calculator reads these. In the engine, a system's `line_up` and the map do the same.
    priority: str | Formula = "0"  # of the roster's columns: the highest goes first, and ties are as listed
    reorder: str | Formula | None = None  # the same, of the state as it is whenever a turn begins
    rejoin: bool = False  # somebody who is out comes in whenever `fighting` holds again
    returns: str | Formula = "0"  # when a fallen fighter may still get up, which holds the round open
    endless: bool = False  # it goes on with one faction left
