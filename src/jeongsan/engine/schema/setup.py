"""A campaign's tables as they are read: their rows, and what is wrong with them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.numbered_rows import NO_ROWS, NumberedRows
from jeongsan.engine.schema.schema import Schema
from jeongsan.wording import LANGUAGES, Language, Term, Text


class Problem(NamedTuple):
    """Something wrong with the tables, and the tab and cell where it is."""

    where: str
    text: Text

    def say(self, language: Language) -> str:
        return f"{self.where}: {self.text.say(language)}" if self.where else self.text.say(language)


class CampaignError(Exception):
    """The campaign can't be read. It holds every problem that was found."""

    def __init__(self, problems: Iterable[Problem], language: Language | None = None) -> None:
        self.problems, self.language = list(problems), language
        super().__init__(self.problems)

    def __str__(self) -> str:
        """In the campaign's language or, where that couldn't be read, in both."""
        languages = [self.language] if self.language else LANGUAGES
        return "\n".join(problem.say(language) for problem in self.problems for language in languages)


class TableRow(dict[str, Any]):
    """One row of a table, or all the settings, by English key.

    `where` gives the cell that a key came from, and `texts` has what each cell said.
    """

    def __init__(
        self, values: Mapping[str, object], where: Callable[[str], str], texts: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(values)
        self.where, self.texts = where, dict(texts or {})

    def problem(self, key: str, text: Text) -> Problem:
        return Problem(self.where(key), text)


class Row(NamedTuple):
    """A row of the log that has an action."""

    number: int
    id: str = ""
    time: datetime | None = None
    actor: str = ""
    action: str = ""
    target: str = ""
    value: str = ""
    dice: tuple[int | None, ...] | None = None  # None is a blank cell; a None inside is a `?`
    ready: bool = True
    fault: Refusal | None = None  # a cell of it can't be read, or the log says that it stays refused
    sides: tuple[int | None, ...] = ()  # of the dice, where a dice bot's reply names them
    as_typed: "Row | None" = None  # if the upgrade rewrote it
    waivers: tuple[Term, ...] = ()  # the rules that are set aside for it


class TypedTable(NamedTuple):
    """A table as its author typed it, from the header down, so that it can be copied with nothing lost."""

    tab: str
    header_row: int
    header: Sequence[object]
    columns: Mapping[str, int]  # where each known key is, from 0
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True, eq=False)
class Setup:
    """The tables that a game starts from: all but the log."""

    system: Schema
    settings: TableRow
    roster: Sequence[TableRow]
    map: Sequence[TableRow] = ()
    skills: Sequence[TableRow] = ()
    items: Sequence[TableRow] = ()
    replies: NumberedRows = NO_ROWS
    typed: Mapping[str, TypedTable] = field(default_factory=dict)
    own_wording: Mapping[tuple[str, str], str] = field(default_factory=dict)  # see `in_own_words`

    @property
    def language(self) -> Language:
        return language_of(self.settings)

    def rows_of(self, table: str) -> Sequence[TableRow]:
        """The rows of any table but the settings and the replies, by its English key."""
        rows: Sequence[TableRow] = getattr(self, table)
        return rows

    def settings_shown(self) -> list[Field]:
        """The settings, without the optional ones that are left as they were."""
        return [each for each in self.system.settings if not each.optional or self.settings[each.key] != each.read("")]


def language_of(settings: Mapping[str, object]) -> Language:
    return "en" if settings.get(terms.LANGUAGE) == "en" else "ko"
