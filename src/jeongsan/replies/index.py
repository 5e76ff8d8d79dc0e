"""The replies, grouped by what reaches them. Nothing here depends on the other tables, or on play."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import accumulate

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.numbered_rows import NumberedRows
from jeongsan.engine.schema.setup import TableRow
from jeongsan.own_rules import words
from jeongsan.replies import columns
from jeongsan.wording import fold

Occasion = datetime | str  # a date and time, or one of a trigger's moments as it was typed


class Reply:
    """A row of the replies. Its `name` has its keyword, so it is never shown to a runner."""

    def __init__(self, name: str, row: TableRow) -> None:
        self.name, self.row = name, row
        self.command: str = row[terms.COMMAND]
        self.keywords: tuple[str, ...] = row[terms.KEYWORD]
        self.weight: Decimal = Decimal(1) if row[columns.WEIGHT] is None else row[columns.WEIGHT]
        self.stock: int | None = row[columns.STOCK]
        self.uses: int | None = row[terms.USES]
        self.is_limited = self.stock is not None or self.uses is not None
        self.is_conditional = self.is_limited or bool(row[words.REQUIRES])
        self.comes_first = self.is_limited and row[columns.WEIGHT] is None  # it is given with no draw, while it lasts

    @property
    def occasions(self) -> Sequence[Occasion]:
        when = self.row[words.WHEN]
        return [when] if isinstance(when, datetime) else when or ()


class Lottery:
    """Replies to draw among, with one die whose faces are counted down the table."""

    def __init__(self, replies: Sequence[Reply]) -> None:
        self.replies = replies
        scale = 1  # makes every weight whole
        for weight in {reply.weight for reply in replies}:
            while weight * scale % 1:
                scale *= 10
        self.faces = [int(reply.weight * scale) for reply in replies]
        self._last_faces = list(accumulate(self.faces))

    @property
    def sides(self) -> int:
        return self._last_faces[-1]

    def shown_by(self, face: int) -> Reply:
        return self.replies[bisect_left(self._last_faces, face)]


@dataclass(eq=False)
class ReplyGroup:
    """The rows that one command and keyword reach, or one occasion, in the order of the table."""

    replies: list[Reply] = field(default_factory=list)

    @cached_property
    def conditional(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.is_conditional]

    @cached_property
    def whole(self) -> Lottery:
        """The lottery when every row counts, as in a long list of fortunes."""
        return Lottery(self.replies)


@dataclass(eq=False)
class CommandReplies:
    """All that one command can answer."""

    name: str
    first_row: TableRow
    by_keyword: dict[str, ReplyGroup] = field(default_factory=dict)  # by each keyword's `fold`
    otherwise: ReplyGroup = field(default_factory=ReplyGroup)  # the rows with a blank keyword
    has_weights: bool = False

    @cached_property
    def with_requirements(self) -> Collection[Reply]:
        """One reply for each different `requires` that it has."""
        replies = (reply for group in (*self.by_keyword.values(), self.otherwise) for reply in group.replies)
        return {reply.row[words.REQUIRES]: reply for reply in replies if reply.row[words.REQUIRES]}.values()

    @cached_property
    def has_numeric_keywords(self) -> bool:
        return any(map(str.isdecimal, self.by_keyword))


class ReplyIndex:
    """A row whose weight is 0 is switched off, so it is in no group."""

    def __init__(self, rows: NumberedRows) -> None:
        self.replies = list(map(Reply, rows.names, rows))
        self.commands: dict[str, CommandReplies] = {}  # by each one's `fold`
        self.unprompted: dict[tuple[Occasion, str], ReplyGroup] = {}  # by occasion and command
        for reply in self.replies:
            groups = list(self._groups_of(reply))
            if reply.weight:
                for group in groups:
                    group.replies.append(reply)

    def _groups_of(self, reply: Reply) -> Iterator[ReplyGroup]:
        key = fold(reply.command)
        if reply.occasions:
            for occasion in dict.fromkeys(reply.occasions):
                yield self.unprompted.setdefault((occasion, key), ReplyGroup())
            return
        command = self.commands.setdefault(key, CommandReplies(reply.command, reply.row))
        command.has_weights |= reply.row[columns.WEIGHT] is not None
        for keyword in dict.fromkeys(map(fold, reply.keywords)):
            yield command.by_keyword.setdefault(keyword, ReplyGroup())
        if not reply.keywords:
            yield command.otherwise

    def groups(self) -> Iterator[ReplyGroup]:
        for command in self.commands.values():
            yield from (*command.by_keyword.values(), command.otherwise)
        yield from self.unprompted.values()

    def is_a_keyword(self, word: str) -> bool:
        return any(fold(word) in command.by_keyword for command in self.commands.values())


@lru_cache(maxsize=4)
def index_of(rows: NumberedRows) -> ReplyIndex:
    return ReplyIndex(rows)
