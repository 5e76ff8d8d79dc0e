"""Reading the cells of a log as format 1 read them."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from jeongsan.engine.play import dice
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.reading.chat_times import chat_moment
from jeongsan.engine.reading.clock import moment_of
from jeongsan.engine.reading.dice_replies import pasted_dice
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.tables import log
from jeongsan.tables.table import Table
from jeongsan.tables.upgrade.first_rows import FirstFormatRows
from jeongsan.tables.upgrade.old_log import OldLogReader
from jeongsan.tables.upgrade.rewrites import Rewrite
from jeongsan.wording import Complaint, Term


class FirstFormatReader(OldLogReader):
    def __init__(self, table: Table, campaign: Campaign) -> None:
        super().__init__(table, campaign)
        self._rows = FirstFormatRows(campaign)

    def upgrade(self, typed: Row) -> tuple[Row, Rewrite | None]:
        return self._rows.upgrade(typed, self._cells_read_only_today())

    def moment(self, text: str) -> datetime:
        """Read a time, but not as a chat app writes one."""
        return moment_of(text, self.above)

    def dice(self, action: str, ready: bool) -> tuple[log.Faces | None, log.Faces]:
        """Read the dice cell, but no dice bot's reply, there or in the message."""
        try:
            return dice.read_dice(text) if (text := self.text(terms.DICE)) else None, ()
        except Refusal as refusal:
            self.complain(terms.DICE, refusal)
            return None, ()

    def _cells_read_only_today(self) -> dict[Term, str]:
        """The time and dice cells that refused the row in format 1, but wouldn't today."""
        cells = {}
        if self.fault:
            time, faces = self.text(terms.TIME), self.text(terms.DICE)
            if _reads(partial(chat_moment, time, self.above)) and not _reads(partial(moment_of, time, self.above)):
                cells[terms.TIME] = time
            if _reads(partial(pasted_dice, faces)):
                cells[terms.DICE] = faces
        return cells


def _reads(read: Callable[[], object]) -> bool:
    try:
        return read() is not None
    except Complaint:
        return False
