"""What the desk needs of the place where a campaign is kept."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, Protocol

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.setup import Problem
from jeongsan.session.record import Record
from jeongsan.tables.cells import Grid
from jeongsan.tables.log_edit import GridEdit

Kind = Literal["folder", "workbook", "sheet"]


class DeskStore(Protocol):
    """One thread uses it at a time. A failure that may pass is a `Complaint`."""

    kind: Kind
    place: str
    name: str
    workbook: Path | None  # where the tables are edited, if that is a file
    keeps_a_record: bool
    can_change_log: bool
    has_bot: bool  # as of the last `look`

    def bot_last_seen(self) -> float:
        """When a bot last served it, in seconds since the epoch; 0 if none has."""

    def is_time_to_look(self) -> bool:
        """Whether a quota allows a `look` that nobody is waiting for."""

    def turn_to_write(self) -> AbstractContextManager[object]:
        """Keeps other jobs from writing, where that can be done."""

    def look(self) -> bool:
        """Whether anything has changed since `read`."""

    def read(self) -> tuple[Mapping[str, Grid], Sequence[Problem]]:
        """The tabs, with the record, and any warnings of the store's own."""

    def check(self, campaign: Campaign) -> Sequence[Problem]:
        """Raise a `CampaignError` if the record was lost. Gives warnings of one that may have been."""

    def keep(self, record: Record) -> bool:
        """Store the record. False if somebody has written since `read`."""

    def edit_log(self, edit: GridEdit, record: Record | None) -> bool:
        """Edit the log, storing `record` no later. False, with the log as it was, if somebody has written since."""

    def whole(self) -> Campaign:
        """The campaign, read afresh with the organiser's own tabs."""
