"""Knowing the replies again. They have no names, only places, and sorting them or deleting one changes those."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Cells, PlainTables
from jeongsan.replies.columns import STOCK, WEIGHT

Replies = Mapping[str, Cells]


def with_known_reply_names(today: PlainTables, known: PlainTables) -> PlainTables:
    """Today's tables, with each reply called what it is called in the `known` ones."""
    new, old = today.get(terms.REPLIES, {}), known.get(terms.REPLIES, {})
    if not (new and old) or new == old:
        return today
    names: dict[str, str] = {}
    old_groups = _by_keyword(old)
    for keyword, group in _by_keyword(new).items():
        old_group = old_groups.get(keyword, {})
        names.update(zip(group, _by_cells(group, old_group) or _by_place(keyword, old_group), strict=False))
    return {**today, str(terms.REPLIES): {names[name]: cells for name, cells in new.items()}}


def _by_keyword(replies: Replies) -> dict[str, dict[str, Cells]]:
    groups: dict[str, dict[str, Cells]] = {}
    for name, cells in replies.items():
        groups.setdefault(name.rpartition(" #")[0], {})[name] = cells
    return groups


def _by_cells(group: Replies, old_group: Replies) -> Sequence[str]:
    """The old names of a keyword's rows, if none is new or edited, and their order changes no chance."""
    names: dict[object, list[str]] = {}
    for name, cells in old_group.items():
        names.setdefault(frozenset(cells.items()), []).append(name)
    found = [same.pop(0) for cells in group.values() if (same := names.get(frozenset(cells.items())))]
    in_turn = [name for name in found if _is_given_in_turn(old_group[name])]
    keeps_order = in_turn == list(filter(set(in_turn).__contains__, old_group))
    return found if len(found) == len(group) and keeps_order else ()


def _is_given_in_turn(cells: Cells) -> bool:
    """Whether it is a limited reply with no weight. Those aren't drawn, but given from the top while they last."""
    return (STOCK in cells or terms.USES in cells) and WEIGHT not in cells


def _by_place(keyword: str, old_group: Replies) -> Iterator[str]:
    """The old names from the top, and then new ones."""
    numbered = (f"{keyword} #{number}" for number in count(1))
    return chain(old_group, (name for name in numbered if name not in old_group))
