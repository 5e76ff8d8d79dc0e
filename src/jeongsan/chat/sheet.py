"""A Google Sheet: the sync job, whose one atomic write also carries the ledger and the new rows."""

from collections.abc import Callable, Sequence

from jeongsan.chat.ledger import SavedLedger
from jeongsan.chat.store import Decider, cells_of
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import health
from jeongsan.gsheets.audiences import RunnersSpreadsheet
from jeongsan.gsheets.connection import Spreadsheet
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.own_tabs import PendingWrite, Snapshot
from jeongsan.session.recorder import Playable
from jeongsan.sheet import hidden_sheet
from jeongsan.tables.log_edit import GridEdit
from jeongsan.tables.tabs import marked
from jeongsan.wording import Text

_STATE, _TOLD = marked("chat"), marked("chat told")
HEARTBEAT = marked("bot seen")  # a hidden tab, with the time at which a bot last wrote
_MISSED_BEATS = 2.5


def is_served(seen: Snapshot, now: float) -> bool:
    """Whether a bot is serving this Sheet, or was until a moment ago."""
    return abs(now - last_beat(seen)) < _MISSED_BEATS * health.HEARTBEAT


def last_beat(seen: Snapshot) -> float:
    times = (cell for row in seen.own_rows(HEARTBEAT) for cell in row if isinstance(cell, int | float))
    return next(times, 0)


class SheetStore(Job):
    can_repair = False  # the job never writes to a cell that people can type in

    def __init__(
        self, spreadsheet: Spreadsheet, audiences: Sequence[RunnersSpreadsheet], tell: Callable[[Text], None]
    ) -> None:
        super().__init__(spreadsheet, audiences, tell)
        self._since = self._clock.now(), self._google.reads

    def update(self, decider: Decider) -> bool:
        self._decider = decider
        return self.poll()

    def rest(self, seconds: float) -> None:
        self._publish(visits=1)
        self._rest(*self._since, seconds)
        self._since = self._clock.now(), self._google.reads

    def close(self) -> None:
        """Nothing is held between polls."""

    def _prepare(self, seen: Snapshot) -> Playable:
        def lines(title: str) -> list[str]:
            return [str(row[0]) if row else "" for row in seen.own_rows(title)[1:]]

        def read() -> SavedLedger:
            """With only the tab of announced rows deleted, the whole log would be announced again."""
            return SavedLedger(state, lines(_TOLD)) if _TOLD in seen.own else SavedLedger()

        state = lines(_STATE)
        self._decider.load("".join(state[:1]), read)
        return self._decider.playable

    def _amend(self, outcome: Result | CampaignError, seen: Snapshot, draft: PendingWrite) -> Sequence[Text]:
        ledger, edit, warnings, record = self._decider.decide(outcome, self._follower.recorder)
        self._record = record or self._record
        for title, lines in zip((_STATE, _TOLD), ledger, strict=True):
            draft.show(hidden_sheet(title, [[title]]), whole=True, below=[[line] for line in lines])
        if edit.rows:
            assert isinstance(outcome, Result)
            log = outcome.campaign.typed[terms.LOG]
            # Rows that staff are still typing stay below, so ticking one doesn't change the past.
            last_ready = next((row.number for row in reversed(outcome.campaign.log) if row.ready), log.header_row)
            rows = [cells_of(row, log, outcome.language) for row in edit.rows]
            draft.log_edit = GridEdit(log, new_rows=rows, below=edit.below or last_ready)
        if draft.requests or draft.log_edit or self._clock.now() - last_beat(seen) >= health.HEARTBEAT:
            draft.show(hidden_sheet(HEARTBEAT, [[int(self._clock.now())]]), whole=True)
        return warnings
