"""A record's edits, as organisers are told of them. Runners never are: an edit may be of a trap or a boss."""

from collections.abc import Iterator
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit
from jeongsan.engine.schema.setup import Problem, Row
from jeongsan.session.record import Record
from jeongsan.wording import Complaint, Term, Text

HISTORY = Term("history", "이력")
BACKDATED = Term("backdated", "소급됨")
_EDIT, _AFTER, _WHAT = Term("edit", "수정"), Term("counts_after_id", "기준_번호"), Term("what_changed", "내용")
_MOST_NEWS = 20
_LONGEST_CELL = 120

# Each says how to backdate edit {number}, by one route.
BY_COMMAND = Text("run jeongsan history CAMPAIGN --backdate {number}", "jeongsan history 커뮤 --backdate {number}")
BY_TICK = Text("tick edit {number} in the ▶ history tab", "▶ 이력 탭에서 수정 {number}번에 체크")
BY_POST = Text("send me [backdate/{number}]", "[소급/{number}]")

NO_EDITS = Text("No table has been edited since rulings were first given.", "판정이 나온 뒤에 수정한 표가 없습니다.")
_NEWS = Text(
    "Edit {number} ({what}) counts after {row}, and earlier rulings stand. To make it count from the start, {how}",
    "수정 {number}번({what})은 {row} 다음부터 적용하며, 이미 나온 판정은 그대로 둡니다. 처음부터 적용하려면: {how}",
)
_MORE_NEWS = Text(
    "So do {count} more edits, which the history lists.", "수정이 {count}건 더 있습니다. 이력을 확인해 주세요."
)
_PERHAPS_RENAMED = Text(
    "{new} starts afresh, and {old} retires. If it is only a new name, type {old} in the '{column}' column of {new} "
    "before the next row, and they keep all they had.",
    "{new:은/는} 새로 시작하고 {old:은/는} 하차합니다. 이름만 바꾼 것이라면 다음 행을 적기 전에 {new}의 "
    "'{column}' 열에 {old:을/를} 적어 주세요. 가진 것이 그대로 이어집니다.",
)
_DATED = Text("{number}. {what} (after {row})", "{number}. {what} ({row} 다음부터)")
_FROM_THE_START = Text("{number}. {what} (backdated from {row})", "{number}. {what} ({row} 다음에 수정, 소급됨)")
_ID, _ROW, _START = Text("id {id}", "{id}번 행"), Text("row {number}", "{number}행"), Text("the header", "머리글")
_CHANGED = Text("{place}: {was} → {now}", "{place}: {was} → {now}")
_ADDED, _DELETED = Text("{place}: added", "{place}: 추가"), Text("{place}: deleted", "{place}: 삭제")
_SECRET = Text("{place}: changed", "{place}: 변경")
_BLANK = Text("blank", "빈칸")


class ListedEdit(NamedTuple):
    """An edit, and the last row that was given before it. That is None if every such row has been deleted."""

    number: int
    edit: Edit
    is_backdated: bool
    after: Row | None


def listed(record: Record | None, campaign: Campaign) -> Iterator[ListedEdit]:
    """The edits of a record that is up to date with this campaign, by number."""
    if record is None or terms.LOG not in campaign.typed:
        return
    for group in record.groups:
        after = campaign.log[group.rows_above - 1] if group.rows_above else None
        yield from (ListedEdit(*each, after) for each in sorted(group.edits))


def news(record: Record, stored: Record, campaign: Campaign, how_to_backdate: Text) -> list[Problem]:
    """A warning for each edit that isn't stored yet, or that no row has been given under."""
    known = {each.number: each.edit for each in stored.edits}
    last_given = next((row.number for row in reversed(campaign.log) if row.ready), 0)
    edits = [
        each
        for each in listed(record, campaign)
        if known.get(each.number) != each.edit or (each.after and each.after.number >= last_given)
    ]
    return [Problem("", text) for text in announced(edits, campaign, how_to_backdate)]


def announced(edits: list[ListedEdit], campaign: Campaign, how_to_backdate: Text) -> list[Text]:
    """Lines that say what has changed, and how to backdate it."""
    edits = [each for each in edits if not each.is_backdated]
    lines = [
        _NEWS(number=number, what=described(edit, campaign), row=row_label(after), how=how_to_backdate(number=number))
        for number, edit, _, after in edits[:_MOST_NEWS]
    ]
    if len(edits) > _MOST_NEWS:
        lines.append(_MORE_NEWS(count=len(edits) - _MOST_NEWS))
    of_roster = [each.edit for each in edits if each.edit.table == terms.ROSTER]
    new, old = [edit.name for edit in of_roster if edit.adds], [edit.name for edit in of_roster if edit.deletes]
    if len(new) == len(old) == 1:
        lines.append(_PERHAPS_RENAMED(new=new[0], old=old[0], column=terms.ALIASES))
    return lines


def lines(record: Record | None, campaign: Campaign) -> list[Text]:
    """A line for each edit."""
    return [
        (_FROM_THE_START if is_backdated else _DATED)(
            number=number, what=described(edit, campaign), row=row_label(after)
        )
        for number, edit, is_backdated, after in listed(record, campaign)
    ]


def report(record: Record | None, campaign: Campaign) -> Report:
    rows = [
        (number, after and (after.id or row_label(after)), described(edit, campaign), is_backdated)
        for number, edit, is_backdated, after in listed(record, campaign)
    ]
    return Report(HISTORY, (_EDIT, _AFTER, _WHAT, BACKDATED), rows)


def to_json(record: Record | None, campaign: Campaign) -> list[dict[str, object]]:
    """The edits, with English keys and values. A secret's values are null."""
    entries = []
    for number, edit, is_backdated, after in listed(record, campaign):
        field = edit.field(campaign.system)
        default = field.default if field else ""
        was, now = (None, None) if field and field.secret else (edit.was or default, edit.now or default)
        place = {"table": str(edit.table), "name": str(edit.name), "column": str(edit.column)}
        dates = {"after": after.number if after else 0, "after_id": after.id if after else ""}
        entries.append({"number": number, **dates, **place, "was": was, "now": now, "backdated": is_backdated})
    return entries


def row_label(row: Row | None) -> Text:
    if row is None:
        return _START
    return _ID(id=row.id) if row.id else _ROW(number=row.number)


def described(edit: Edit, campaign: Campaign) -> Text:
    """What an edit changed. A secret's values are left out."""
    field = edit.field(campaign.system)
    table = next((each for each in (*terms.TABLES, *campaign.system.tables) if each == edit.table), edit.table)
    if edit.adds or edit.deletes:
        return (_ADDED if edit.adds else _DELETED)(place=[table, edit.name])
    if edit.table == terms.SETTINGS:
        place = [table, field.key if field else edit.name]
    else:
        place = [table, edit.name, field.key if field else edit.column]
    if field and field.secret:
        return _SECRET(place=place)
    was, now = (_shown(text, edit, campaign) for text in (edit.was, edit.now))
    return _CHANGED(place=place, was=was, now=now)


def _shown(text: str, edit: Edit, campaign: Campaign) -> str | Text:
    """A cell on one line, as it would be typed in the campaign's language."""
    if field := edit.field(campaign.system):
        try:
            value = field.read(text)
            text = "" if value is None else str(field.kind.write(value, campaign.language))
        except Complaint:  # it names a stat that is gone, say
            pass
    text = " ".join(text.split())
    return (text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…") or _BLANK
