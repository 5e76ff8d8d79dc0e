"""A campaign: its tables, read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import DatedEdits, Past, PlainTables
from jeongsan.engine.schema.setup import Problem, Row, Setup, TypedTable


class PlainReader(Protocol):
    def __call__(self, plain: PlainTables, trial: bool = True) -> "Campaign":
        """A campaign of these tables, with no log, or a `CampaignError`. For `trial`, see `System.problems`."""


@dataclass(frozen=True, eq=False)
class Campaign(Setup):
    system: System
    log: Sequence[Row] = ()
    warnings: Sequence[Problem] = ()
    upgraded_log: TypedTable | None = None  # if the upgrade rewrote rows; `typed` has the person's own log
    rewordings: Mapping[str, object] = field(default_factory=dict)  # as typed, by key
    lists_messages: bool = False  # a workbook that is written of it offers every message to reword
    own_tabs: Mapping[str, Sequence[Sequence[object]]] = field(default_factory=dict)
    tabs: Mapping[str, Sequence[Sequence[object]]] = field(default_factory=dict, repr=False)  # all that was read
    past: Past | None = None  # if the tables were not always as they are today
    refused: Mapping[int, Refusal] = field(default_factory=dict)  # by number, the rows that must stay refused
    read_plain: PlainReader = field(kw_only=True, repr=False)  # for the tables of other days

    @property
    def dated_edits(self) -> Sequence[DatedEdits]:
        return self.past.edits if self.past else ()

    @property
    def has_ready_rows(self) -> bool:
        return any(row.ready for row in self.log)

    @property
    def log_to_copy(self) -> TypedTable | None:
        return self.upgraded_log or self.typed.get(terms.LOG)
