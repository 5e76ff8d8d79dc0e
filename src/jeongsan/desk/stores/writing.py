"""Writing to a campaign: read it afresh, decide, write unless somebody else just has, and settle it again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from threading import RLock

from jeongsan.desk.stores.log_changes import LogPlanner, NextIds, PlannedEdit
from jeongsan.desk.stores.settling import OVERTAKEN, TRIES, Given, Settling
from jeongsan.desk.stores.store import DeskStore
from jeongsan.engine.schema import fields
from jeongsan.gsheets.doctor import located
from jeongsan.session.record import Record
from jeongsan.session.wall_clock import BAD_ZONE, local_time, time_zone
from jeongsan.wording import Complaint, Text

_ONLY_SHOWN = Text(
    "The desk never saves over a workbook or a sample. Make a folder of it, and play there.",
    "데스크는 워크북이나 예제를 덮어쓰지 않습니다. 폴더로 만든 뒤에 그 폴더에서 진행해 주세요.",
)
_NOT_NOW = Text("Nothing was changed. {why}", "아무것도 바꾸지 않았습니다. {why}")
_SAVED_UNSETTLED = Text(
    "The log has been changed, so don't enter this anew. Its ruling will appear once this is mended. {why}",
    "기록에는 반영했으니 새로 입력하지 마세요. 다음 문제가 풀리면 판정이 나옵니다. {why}",
)


class LogWriter:
    def __init__(self, store: DeskStore, clock: Callable[[], float]) -> None:
        self.store, self.clock, self.settling = store, clock, Settling(store, clock)
        self.turn = RLock()  # whoever holds it may use the store. It is taken before `settling.shown`, never within
        self.made: dict[str, int] = {}  # by ticket, the row of each change that this desk has made
        self._ids = NextIds()
        self._planner: tuple[Given, LogPlanner] | None = None

    def local(self, seconds: float) -> datetime:
        """In the campaign's zone or, if its setting names none, in this computer's."""
        with self.settling.shown() as given:
            return local_time(seconds, time_zone(given.result.campaign))

    def now(self) -> datetime:
        return self.local(self.clock())

    def planner(self) -> LogPlanner:
        """Of the result on show."""
        with self.settling.shown() as given:
            if not self._planner or self._planner[0] is not given:
                self._planner = given, LogPlanner(given.result, given.record.deleted if given.record else (), self._ids)
            return self._planner[1]

    def write(self, plan: Callable[[LogPlanner], PlannedEdit | None]) -> PlannedEdit | None:
        """Make the edit that is planned on the log as it now is, if any."""
        if not self.store.can_change_log:
            raise Complaint(_ONLY_SHOWN)
        with self.turn, self.store.turn_to_write():
            for _ in range(TRIES):
                with self.up_to_date() as given:
                    if not time_zone(given.result.campaign):
                        raise Complaint(BAD_ZONE(zone=given.result.campaign.settings[fields.TIME_ZONE.key]))
                    planned = plan(self.planner())
                if planned is None:
                    return None
                if self.store.edit_log(planned.edit, _noting_deletion(given.record, planned)):
                    if planned.ticket:
                        self.made[planned.ticket] = planned.number
                    self._update(_SAVED_UNSETTLED)
                    return planned
        raise Complaint(OVERTAKEN)

    @contextmanager
    def up_to_date(self) -> Iterator[Given]:
        """The result as the store now stands. A `Complaint` if it can't be settled."""
        with self.turn:
            self._update(_NOT_NOW)
            with self.settling.shown() as given:
                yield given

    def _update(self, failure: Text) -> None:
        self.settling.update()
        if self.settling.error:
            raise Complaint(failure(why=located(self.settling.error.problems[0])))


def _noting_deletion(record: Record | None, planned: PlannedEdit) -> Record | None:
    """The record to store with a deletion, so that no bot takes the row for one that was lost."""
    if record and planned.edit.deleted and planned.target and planned.target.id:
        return replace(record, deleted=(*record.deleted, planned.target.id))
    return None
