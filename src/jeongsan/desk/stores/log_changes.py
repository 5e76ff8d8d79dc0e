"""From what an organiser asks for to an edit of the log's cells. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from jeongsan import limits
from jeongsan.desk.stores.lost_rows import LostRow
from jeongsan.desk.stores.typed_log import TypedLog, id_in, new_id, ticket_tag
from jeongsan.engine.play.dice import BAD_ID
from jeongsan.engine.reading.clock import has_a_date, moment_of
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Flag
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.result import Result
from jeongsan.session.longer_log import NO_ACTION
from jeongsan.session.wall_clock import LEEWAY
from jeongsan.tables import log
from jeongsan.tables.cells import text_of
from jeongsan.tables.log_edit import CellEdit, GridEdit, under_header
from jeongsan.tables.table import TOO_MANY_ROWS
from jeongsan.wording import Complaint, Text, clean, fold

_COLUMNS = {str(key): key for key in log.ALL_COLUMNS}
_HALF_A_DAY, _MINUTE = timedelta(hours=12), timedelta(minutes=1)

_ROW_CHANGED = Text(
    "That row has been changed or deleted since this page showed it, so nothing was done. Look at it again.",
    "이 화면에 표시된 뒤에 그 행이 바뀌었거나 지워져서 아무것도 하지 않았습니다. 행을 다시 확인해 주세요.",
)
_NOT_YET = Text(
    "{typed} hasn't come yet: it is {now} in the campaign. For an earlier day, give the date too.",
    "{typed:은/는} 아직 오지 않은 시각입니다. 커뮤의 지금 시각은 {now}입니다. 지난 날이라면 날짜도 적어 주세요.",
)
_NO_SUCH_COLUMN = Text("The desk can't fill in '{column}'.", "'{column}' 칸은 데스크에서 적을 수 없습니다.")


@dataclass(frozen=True)
class LogChange:
    """One row to add, to insert above `row`, to correct or to delete."""

    kind: Literal["add", "insert", "correct", "delete"]
    ticket: str  # made by the page. A change is made once, however often its ticket is sent
    cells: Mapping[str, str] = field(default_factory=dict)  # by English key. A correction leaves the others alone
    row: int = 0
    mark: str = ""  # of that row, as the page saw it

    @property
    def is_a_new_row(self) -> bool:
        return self.kind in ("add", "insert")


class PlannedEdit(NamedTuple):
    edit: GridEdit
    number: int  # of the row that was asked for, once the edit is made
    ticket: str
    target: Row | None = None  # the row that is corrected or deleted


class NextIds:
    """The id of each actor's next row. It decides the dice, so it is drawn once: a second preview is no second roll."""

    def __init__(self) -> None:
        self._next: dict[str, str] = {}

    def next_for(self, actor: str, taken: set[str]) -> str:
        if fold(actor) not in self._next or self._next[fold(actor)] in taken:
            self._next[fold(actor)] = new_id()
        return self._next[fold(actor)]


def time_cell(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S}"  # Excel drops the seconds of what it takes for a time


class LogPlanner:
    """Plans edits of one result's log."""

    def __init__(self, result: Result, deleted: Sequence[str], ids: NextIds) -> None:
        self._result, self._deleted, self._ids = result, deleted, ids
        self.log = TypedLog(result.campaign)
        self.last_ready = next((row for row in reversed(self.log.rows) if row.ready), None)

    @property
    def end(self) -> int:
        """The row that new ones go below. Pending rows stay under them, so that ticking one doesn't change the past."""
        return self.last_ready.number if self.last_ready else self.log.table.header_row

    def made_already(self, change: LogChange) -> int | None:
        """The row's number, if the log shows that this change has been made."""
        if change.is_a_new_row:
            return self.log.number_of_ticket(change.ticket)
        if self.log.row_marked(change.row, change.mark):
            return None
        rows = [row for row in self.log.rows_with_id_of(change.mark) if row.id or row.number == change.row]
        if change.kind == "delete":
            return change.row if id_in(change.mark) in self._deleted and not rows else None
        return next((row.number for row in rows if not self._differences(row, change.cells)), None)

    def plan(self, change: LogChange, now: datetime, before: Sequence[Mapping[str, str]] = ()) -> PlannedEdit:
        """The edit for a change, with the rows `before` just above a new one."""
        cells = _checked(change.cells)
        if change.is_a_new_row:
            if not cells.get(terms.ACTION):
                raise Complaint(NO_ACTION)
            below, time = self._place(change, cells.get(terms.TIME, ""), now)
            cells |= {terms.ID: self._free_id(cells.get(terms.ACTOR, "")), terms.TIME: time}
            return self.new_rows([*before, cells], change.ticket, below)
        row = self._marked(change)
        if change.kind == "delete":
            return PlannedEdit(GridEdit(self.log.table, deleted=row.number), row.number, change.ticket, row)
        return PlannedEdit(self._correction(row, cells), row.number, change.ticket, row)

    def new_rows(self, rows: Sequence[Mapping[str, str]], ticket: str, below: int) -> PlannedEdit:
        """The edit that adds these rows, each with an id if it has none. The last carries the ticket, if any."""
        if len(self.log.rows) + len(rows) > limits.LOG_ROWS:
            raise Complaint(TOO_MANY_ROWS(limit=f"{limits.LOG_ROWS:,}"))
        filled: list[dict[str, str]] = [{terms.ID: new_id(), **row} for row in rows]
        if ticket:
            filled[-1][terms.NOTE] = f"{filled[-1].get(terms.NOTE, '')} {ticket_tag(ticket)}".lstrip()
        edit, columns = self._with_columns({key for row in filled for key, text in row.items() if text})
        ready = {str(terms.READY): self._ready("yes")}
        cells = [under_header(ready | row, columns) for row in map(self._with_own_tick, filled)]
        return PlannedEdit(edit._replace(new_rows=cells, below=below), below + len(rows), ticket)

    def putting_back(self, lost: Sequence[LostRow]) -> PlannedEdit:
        """The edit that returns rows which stood together to their place or, if that is gone, to the end."""
        below = self.log.table.header_row
        if above := lost[0].above:
            below = next((row.number for row in self.log.rows if row.id == above), self.end)
        numbers = {row.number for row in self.log.rows if row.ready and not row.id}
        while below + 1 in numbers:  # they can't be told apart, and were most likely there first
            below += 1
        rows = [{key: text for key, text in row.cells.items() if key != terms.READY} for row in lost]
        return self.new_rows(rows, "", below)

    def _correction(self, row: Row, cells: Mapping[str, str]) -> GridEdit:
        changed = self._with_own_tick(self._differences(row, cells))
        if changed.get(terms.ACTION) == "":
            raise Complaint(NO_ACTION)
        if terms.NOTE in changed:
            changed[terms.NOTE] = f"{changed[terms.NOTE]} {self.log.tag_of(row.number)}".strip()
        if any(each.row is row and each.code == BAD_ID.code for each in self._result.rulings):
            changed[terms.ID] = self._free_id(changed.get(terms.ACTOR, row.actor))  # it has rolled nothing yet
        edit, columns = self._with_columns(set(changed))
        edits = [CellEdit(row.number, columns[key], text) for key, text in changed.items()]
        return edit._replace(cells=edits)

    def _differences(self, row: Row, cells: Mapping[str, str]) -> dict[str, str]:
        now = self.log.cells_of(row.number)
        changed = {key: text for key, text in _checked(cells).items() if text != now.get(key, "")}
        if terms.READY in changed and Flag().read(changed[terms.READY] or "no") == row.ready:
            del changed[terms.READY]
        return changed

    def _with_own_tick(self, cells: Mapping[str, str]) -> dict[str, str]:
        return {key: self._ready(text) if key == terms.READY else text for key, text in cells.items()}

    def _ready(self, typed: str) -> str:
        """In the words of a Sheet's checkboxes."""
        return str(Flag().write(Flag().read(typed or "no"), self._result.language))

    def _with_columns(self, keys: set[str]) -> tuple[GridEdit, dict[str, int]]:
        """An edit that adds whichever of these columns the log lacks, and where each column then is."""
        table = self.log.table
        absent = [key for key in log.ALL_COLUMNS if key in keys and key not in table.columns]
        if not table.header:
            absent = list(log.COLUMNS)
        elif terms.READY in absent:  # every row above would become pending
            raise Complaint(_NO_SUCH_COLUMN(column=terms.READY))
        columns = dict(table.columns) | {key: column for column, key in enumerate(absent, len(table.header))}
        return GridEdit(table, [key.say(self._result.language) for key in absent]), columns

    def _free_id(self, actor: str) -> str:
        named = self._result.game.characters_named(actor)
        return self._ids.next_for(named[0].name if named else "", {*(row.id for row in self.log.rows), *self._deleted})

    def _marked(self, change: LogChange) -> Row:
        row = self.log.row_marked(change.row, change.mark)
        if row is None:
            raise Complaint(_ROW_CHANGED)
        return row

    def _place(self, change: LogChange, typed: str, now: datetime) -> tuple[int, str]:
        """The row that a new one goes below, and its time. An inserted row with none has that of the row above."""
        if change.kind == "insert":
            row = self._marked(change)
            return row.number - 1, typed and time_cell(moment_of(typed, row.time or now))
        if not typed:
            return self.end, time_cell(now)
        sent = _time_sent(typed, now)
        # A chat shows no seconds, so a message follows the others of its minute. It still comes before a tick.
        latest = sent if sent.second else sent + _MINUTE - timedelta(seconds=1)
        actions, below = ActionReader(self._result.game), self.end
        for row in reversed([row for row in self.log.rows if row.ready]):
            if not row.time or row.time <= sent:
                break
            if row.time > latest or actions.verb_in(row.action) == terms.TICK:
                below = row.number - 1
        return below, time_cell(sent)


def _time_sent(typed: str, now: datetime) -> datetime:
    """The time of a message that has been sent. With no date, it is in the last twelve hours."""
    moment, latest = moment_of(typed, now), now + timedelta(seconds=LEEWAY)
    if moment > latest and not has_a_date(typed) and moment - now >= _HALF_A_DAY:
        moment -= timedelta(days=1)
    if moment > latest:
        raise Complaint(_NOT_YET(typed=typed, now=f"{now:%H:%M}"))
    return moment


def _checked(cells: Mapping[str, str]) -> dict[str, str]:
    """The cells as a spreadsheet's would be read. An id is the desk's to give."""
    checked = {}
    for key, text in cells.items():
        if key not in _COLUMNS:
            raise Complaint(_NO_SUCH_COLUMN(column=key[:60]))
        if key != terms.ID:
            checked[key] = text_of(clean(text.encode(errors="replace").decode()))
    return checked
