"""Where a campaign and the bot's ledger are kept."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from jeongsan.chat.ledger import NewRow, SavedLedger
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Flag
from jeongsan.engine.schema.setup import CampaignError, TypedTable
from jeongsan.engine.telling.result import Result
from jeongsan.session.record import Record
from jeongsan.session.recorder import Recorder
from jeongsan.tables.log_edit import under_header
from jeongsan.wording import Language, Text

NEEDED_COLUMNS = (terms.ID, terms.TIME, terms.ACTOR, terms.ACTION)


class Repair(NamedTuple):
    """A cell of the log that a spreadsheet program has spoilt, and what it held."""

    row: int
    column: str
    text: str


class LogEdit(NamedTuple):
    """What the bot does to the log in one step: it adds rows, or else repairs cells."""

    rows: Sequence[NewRow] = ()
    below: int | None = None  # the number of the row above the new ones; None for the store's usual place
    repairs: Sequence[Repair] = ()


class Decision(NamedTuple):
    ledger: SavedLedger
    edit: LogEdit
    warnings: Sequence[Text]
    record: Record | None  # None if no ruling is given now


class Decider(Protocol):
    """What a store calls in each update, in this order."""

    def load(self, revision: str, read: Callable[[], SavedLedger]) -> None:
        """Take the stored ledger, unless that revision is in hand already."""

    def playable(self, campaign: Campaign) -> Campaign:
        """The campaign with the rows that must wait unticked; the very same one if there are none."""

    def decide(self, outcome: Result | CampaignError, recorder: Recorder) -> Decision:
        """`recorder` is the one that read the campaign."""


class Store(Protocol):
    can_repair: bool

    def update(self, decider: Decider) -> bool:
        """Read, decide, and write. False if it must be done again before anything is posted.

        The rows are never added without the ledger, nor the ledger without the record. None is written if
        another copy has written meanwhile.
        """

    def rest(self, seconds: float) -> None:
        """Sleep until that long after the last rest ended, or longer if a quota needs it."""

    def close(self) -> None: ...


def cells_of(row: NewRow, log: TypedTable, language: Language) -> list[str | None]:
    """A row's cells, under the log's own header. Without a target column, the target goes in brackets."""
    has_column_for_target = terms.TARGET in log.columns or not row.target
    cells: dict[str, str] = {
        terms.ID: row.id,
        terms.TIME: row.time,
        terms.ACTOR: row.actor,
        terms.ACTION: row.action if has_column_for_target else f"[{row.action}/{row.target}]",
        terms.TARGET: row.target,
        terms.VALUE: row.value,
        terms.DICE: row.dice,
        terms.READY: str(Flag().write(True, language)),
        terms.NOTE: f"chat: {row.sender}" if row.sender else "chat",
    }
    return under_header(cells, log.columns)
