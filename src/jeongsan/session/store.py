"""What a command needs of the place where a campaign and its record are kept."""

from typing import Protocol

from jeongsan.engine.play.campaign import Campaign
from jeongsan.session.record import Record
from jeongsan.session.recorder import Recorder


class RecordStore(Protocol):
    def load(self, recorder: Recorder, own_tabs: bool = False, with_record: bool = True) -> Campaign:
        """Read the campaign through `recorder`. A `CampaignError` if its record is unusable, or was lost."""

    def keep(self, record: Record) -> bool:
        """Store the record. False, with nothing written, if another job has changed it since `load`."""
