"""The log. A cell that can't be read refuses its own row, and no other."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from jeongsan.engine.play.dice import read_dice
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.reading.chat_times import chat_moment
from jeongsan.engine.reading.clock import has_a_date, is_dated, moment_of, stamp
from jeongsan.engine.reading.dice_replies import holds_dice, pasted_dice
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.kinds import Choice, Flag, split_list
from jeongsan.engine.schema.setup import Problem, Row, TypedTable
from jeongsan.tables.cells import is_blank, label_of, readable_text, text_of
from jeongsan.tables.row_order import check_order
from jeongsan.tables.table import SPILT, Table
from jeongsan.wording import Complaint, Term, Text, verbatim

COLUMNS = (
    terms.ID,
    terms.TIME,
    terms.ACTOR,
    terms.ACTION,
    terms.TARGET,
    terms.VALUE,
    terms.DICE,
    terms.READY,
    terms.NOTE,
)
# Optional. A row with anything in it is refused, whatever could be made of it: `bad_target`, or `bad_target: why`.
KEPT_REFUSED = Term("kept_refused", "거부_유지")
WAIVERS = Term("waivers", "예외")  # optional too
ALL_COLUMNS = (*COLUMNS, KEPT_REFUSED, WAIVERS)

_MISSED_SILENTLY = (terms.DICE, terms.TIME)  # without these columns, a result would still look right
_ROWS_LOOKED_OVER, _MOST_WARNINGS = 200, 50
_OUT_OF_ORDER, _OVER_MIDNIGHT = timedelta(hours=1), timedelta(hours=3)  # more than these is likely a slip
_READY, _WAIVER = Flag(), Choice(*waivers.ALL)
# BCDice's (2B6) > 2,5. Released logs rolled such rows from the seed, so it can't be read without changing their dice.
_UNREAD_REPLY = re.compile(r"\([0-9]{1,3}B[0-9]{1,7}[^()]{0,20}\) ?> ?[0-9]", re.IGNORECASE)
_CODE_AND_WHY = re.compile(r"([a-z]+(?:_[a-z]+)*)(?:: *(.*))?", re.DOTALL)
_CODES: dict[str, str] = {terms.TIME: "bad_time", terms.DICE: "bad_dice"}
_IN_COLUMN = Text("The {column} can't be read. {what}", "{column} 칸을 읽지 못했습니다. {what}")
_IN_CELL = Text("The cell to correct is {cell}.", "고칠 셀은 {cell}입니다.")
_DICE_DISAGREE = Reason(
    "dice_disagree",
    "The dice bot's reply shows {pasted}, but the dice cell has {typed}. Keep one of them.",
    "다이스봇의 결과는 {pasted}인데 다이스 칸에는 {typed:이/가} 적혀 있습니다. 하나만 남겨 주세요.",
)
_DICE_IGNORED = Text(
    "The dice bot's reply in this message is not used. To use its faces, type them in the dice cell.",
    "이 메시지에 있는 다이스봇의 결과는 쓰지 않았습니다. 그 눈을 쓰려면 다이스 칸에 적어 주세요.",
)
_FIRST_DATE = Text(
    "This is the first date in the log, so the times above count as an earlier day. If they aren't, date the first.",
    "기록에서 처음 나오는 날짜이므로 위쪽 시각은 그 전의 날로 계산합니다. "
    "같은 날이라면 첫 시각에도 날짜를 적어 주세요.",
)
_LEAP = Text(
    "This is read as {moment}, after {above} above it. If that is wrong, correct it; on a new day, give the date.",
    "위 행은 {above}인데 이 행은 {moment:으로/로} 읽었습니다. 오타라면 고치고, 날이 바뀌었다면 날짜도 적어 주세요.",
)
_KEPT_REFUSED = Text("This row was refused, and stays so.", "거부되었던 행이라 그대로 거부합니다.")
_NO_ACTION = Text(
    "This row is ticked but has no action, so it does nothing.", "확정했지만 행동이 비어 있어 건너뛰었습니다."
)
_TWICE = Text(
    "Row {row} is just the same, id included, and both are played. Delete one, or give it a new id.",
    "{row}행과 번호까지 똑같은 행이라 두 번 정산됩니다. 하나를 지우거나 번호를 바꿔 주세요.",
)
_UNDER_ANOTHER_NAME = Text(
    "This column is being left alone. If it holds the {column}, name it '{column}'.",
    "이 열은 읽지 않았습니다. {column} 열이라면 머리글에 {column:이라고/라고} 적어 주세요.",
)


Faces = tuple[int | None, ...]


def read_log(table: Table, settings: Mapping[str, object]) -> list[Row]:
    reader = RowReader(table, settings)
    rows = [row for number, cells in table.rows() if (row := reader.read(number, cells))]
    reader.finish(rows)
    return rows


def columns_of(typed: TypedTable | None) -> tuple[Term, ...]:
    """The usual columns, and any optional one that this log has."""
    return tuple(key for key in ALL_COLUMNS if key in COLUMNS or (typed and key in typed.columns))


def kept_refused(row: Row, code: str, why: str = "") -> Row:
    """The row, made to fire its timers and then be refused with this code."""
    return row._replace(dice=None, sides=(), fault=refusal_as_typed(code, why))


def refusal_as_typed(code: str, why: str) -> Refusal:
    return Refusal(code, verbatim(why) if why else _KEPT_REFUSED)


def has_an_action(cell: object) -> bool:
    """Whether an action cell makes its row one to rule on. An unreadable cell does, and refuses the row."""
    return readable_text(cell) != ""


class RowReader:
    """Reads a log's rows, which must come from the top down, since a time is read from the one above it."""

    def __init__(self, table: Table, settings: Mapping[str, object]) -> None:
        self.table = table
        self.uses_pasted_dice = settings[terms.PASTED_DICE] == terms.USE
        self.above: datetime | None = None
        self.typed_above = ""
        self.seen: dict[tuple[object, ...], int] = {}
        self.warnings: list[Problem] = []
        self.number = 0
        self.cells: Sequence[object] = ()
        self.fault: Refusal | None = None

    def read(self, number: int, cells: Sequence[object]) -> Row | None:
        """The next row, or None if it has no action."""
        self.number, self.cells, self.fault = number, cells, None
        action = self.text(terms.ACTION)
        if not action and not self.fault:
            if self.text(terms.ACTOR) and terms.READY in self.table.columns and self.ready():
                self.warn(terms.ACTION, _NO_ACTION)
            return None
        if not action:
            action = label_of(cells[self.table.columns[terms.ACTION]])
        if self.table.spills(cells):
            self.complain(terms.ACTION, Complaint(SPILT))
        ready = self.ready()
        time = self.time() if ready else None  # a pending row does nothing at all, not even give the date
        row_id, actor, target = self.text(terms.ID), self.text(terms.ACTOR), self.text(terms.TARGET)
        value, (dice, sides) = self.text(terms.VALUE), self.dice(action, ready)
        if ready and row_id and self.seen.setdefault((row_id, actor, action, target, value, dice), number) != number:
            self.warn(terms.ID, _TWICE(row=self.seen[row_id, actor, action, target, value, dice]))
        mark, waived = self.text(KEPT_REFUSED), self.waivers() if WAIVERS in self.table.columns else ()
        row = Row(number, row_id, time, actor, action, target, value, dice, ready, self.fault, sides, waivers=waived)
        return _marked(row, mark) if mark else row

    def warn(self, key: Term, text: Text) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(Problem(self.table.cell(self.number, key), text))

    def finish(self, rows: Sequence[Row]) -> None:
        """Add the warnings to the table's findings."""
        found = self.table.findings.warnings
        found += self.warnings[: max(_MOST_WARNINGS - len(found), 0)]
        check_order(rows, self.table)
        if rows and (absent := [key for key in _MISSED_SILENTLY if key not in self.table.columns]):
            self.look_for(absent)

    def look_for(self, absent: Sequence[Term]) -> None:
        """Warn of a column that seems to hold the dice or times under another header, since it would be passed over."""
        table, warned = self.table, {warning.where for warning in self.table.findings.warnings}
        rows = [row for _, row in islice(table.rows(), _ROWS_LOOKED_OVER)]
        for column in sorted(set(range(max(map(len, rows)))) - set(table.columns.values())):
            cells = [row[column] for row in rows if column < len(row) and not is_blank(row[column])]
            where = table.address(table.header_row, column)
            for key in absent:
                if cells and where not in warned and all(_could_be(key, cell) for cell in cells):
                    table.findings.warnings.append(Problem(where, _UNDER_ANOTHER_NAME(column=key)))

    def text(self, key: Term) -> str:
        column = self.table.columns.get(key)
        if column is None or (cell := self.cells[column]) is None or cell == "":
            return ""
        try:
            return text_of(cell, key is terms.TIME)
        except Complaint as complaint:
            self.complain(key, complaint)
            return ""

    def complain(self, key: Term, complaint: Complaint) -> None:
        text = complaint.text if key in _CODES else _IN_COLUMN(column=key, what=complaint.text)
        self.refuse(key, Refusal(_CODES.get(key, "bad_cell"), text))

    def refuse(self, key: Term, refusal: Refusal) -> None:
        where = _IN_CELL(cell=self.table.cell(self.number, key))
        self.fault = self.fault or Refusal(refusal.code, refusal.text, where)

    def ready(self) -> bool:
        if terms.READY not in self.table.columns:
            return True
        try:
            return _READY.read(text_of(self.cells[self.table.columns[terms.READY]]) or "no")
        except Complaint as complaint:
            self.complain(terms.READY, complaint)
            return True  # so that it is refused, with the reason, rather than waiting for ever

    def waivers(self) -> tuple[Term, ...]:
        try:
            return tuple(map(_WAIVER.read, split_list(self.text(WAIVERS))))
        except Complaint as complaint:
            self.complain(WAIVERS, complaint)
            return ()

    def time(self) -> datetime | None:
        if text := self.text(terms.TIME):
            try:
                moment = self.moment(text)
            except Complaint as complaint:
                self.complain(terms.TIME, complaint)
                return self.above
            if self.above and not is_dated(self.above) and is_dated(moment):
                self.warn(terms.TIME, _FIRST_DATE)
            elif self.above and _is_a_leap(self.above, moment, text):
                self.warn(terms.TIME, _LEAP(above=stamp(self.above), moment=stamp(moment)))
            self.above, self.typed_above = moment, text
        return self.above

    def moment(self, text: str) -> datetime:
        try:
            return moment_of(text, self.above)
        except Complaint:
            try:
                moment = chat_moment(text, self.above, self.typed_above)
            except Complaint:
                moment = None
            if moment is None:
                raise
            return moment

    def dice(self, action: str, ready: bool) -> tuple[Faces | None, Faces]:
        """The row's faces, and the sides that a dice bot named for them."""
        try:
            typed, sides = self.typed_dice()
        except Complaint as complaint:
            self.complain(terms.DICE, complaint)
            return None, ()
        if not holds_dice(action):
            if ready and not typed and _UNREAD_REPLY.search(action):
                self.warn(terms.ACTION, _DICE_IGNORED)
            return typed, sides
        try:
            pasted = pasted_dice(action)
            assert pasted is not None
            if typed and (len(typed) != len(pasted.faces) or not all(map(_agrees, typed, pasted.faces))):
                raise _DICE_DISAGREE(pasted=pasted.faces, typed=self.text(terms.DICE)[:60])
            if self.uses_pasted_dice or typed == pasted.faces:
                return pasted.faces, pasted.sides if self.uses_pasted_dice and any(pasted.sides) else sides
        except Refusal as refusal:
            if self.uses_pasted_dice:
                self.refuse(terms.ACTION, refusal)
                return None, ()
        if ready:
            self.warn(terms.ACTION, _DICE_IGNORED)
        return typed, sides

    def typed_dice(self) -> tuple[Faces | None, Faces]:
        """The faces and sides in the dice cell, which may hold a dice bot's reply."""
        text = self.text(terms.DICE)
        try:
            return read_dice(text) if text else None, ()
        except Refusal:
            if not (pasted := pasted_dice(text)):
                raise
            return pasted


def _marked(row: Row, mark: str) -> Row:
    """The row, as its `kept_refused` cell makes it. A person may have ticked that, or typed only a reason."""
    with suppress(Complaint):
        return kept_refused(row, str(terms.REFUSED)) if _READY.read(mark) else row
    if found := _CODE_AND_WHY.fullmatch(mark):
        return kept_refused(row, found[1], found[2] or "")
    return kept_refused(row, str(terms.REFUSED), mark)


def _agrees(typed: int | None, pasted: int) -> bool:
    return typed in (None, pasted)


def _is_a_leap(above: datetime, moment: datetime, typed: str) -> bool:
    """Whether a time is so far from the one above as to be a slip: 2:34 for 22:34 would fire every timer."""
    if moment.day == above.day or moment < above:
        return above - moment > _OUT_OF_ORDER
    return moment - above > _OVER_MIDNIGHT and not has_a_date(typed)


def _could_be(key: Term, cell: object) -> bool:
    """Whether a cell would be read without fault in the time or the dice column."""
    try:
        text = text_of(cell, key == terms.TIME)
        if not text:
            return True
        if key == terms.TIME:
            return bool(chat_moment(text, None) or moment_of(text, None))
        return bool(holds_dice(text) or read_dice(text))
    except Complaint:
        return False
