"""Things that end at a time, in order with the triggers that wait for one."""

from abc import abstractmethod
from datetime import datetime

from jeongsan.engine.play.play import Play


class Expiring:
    """A part with things that end at a time. `Triggers` ends them, in order with its own timers."""

    @abstractmethod
    def start_clocks(self, now: datetime) -> None:
        """The log has given its first time. Whatever began before that is counted from here."""

    @abstractmethod
    def next_end(self) -> datetime | None: ...

    @abstractmethod
    def end_by(self, play: Play, now: datetime) -> None:
        """End whatever has run out by this time."""
