"""A record as it is stored: one JSON text, which is a file, or is cut into the cells of a hidden tab.

Every reader hands it on as that tab, among the campaign's others. People's files hold these keys, so never rename one.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import Any

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.edits import Edit
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.session.record import EditGroup, NumberedEdit, Record
from jeongsan.session.row_marks import RowMark, words_of
from jeongsan.tables.cells import Grid
from jeongsan.tables.tabs import RECORD, newest_record, record_number
from jeongsan.wording import Text

_KIND, _VERSION = "jeongsan_record", 1
_CELL_LENGTH = 8_000
_EDGE = "|"  # at both ends of a cell, so that no spreadsheet trims it or takes it for a number
_HEAD = f'{{"{_KIND}":{_VERSION},"record":{{"oldest":'
_last_oldest: list[tuple[object, str]] = []  # a cache of one: some tables, and their text

START_AFRESH = Text(
    "Or go on without it, which settles every row again under today's tables: jeongsan history CAMPAIGN --reset",
    "이력 없이 계속하면 모든 행을 지금의 표로 다시 정산합니다: jeongsan history 커뮤 --reset",
)
MISSING = Text(
    "The record of past edits is missing, though {witness} shows that there was one. Put it back from a backup. "
    "{afresh}",
    "수정 이력이 있었다는 표시가 {witness}에 남아 있는데 이력이 없습니다. 백업에서 되돌려 주세요. {afresh}",
)
_DAMAGED = Text(
    "The record of past edits is damaged. Put it back from a backup or from the version history. {afresh}",
    "수정 이력이 손상되었습니다. 백업이나 버전 기록에서 되돌려 주세요. {afresh}",
)
_NEWER = Text(
    "The record of past edits was written by a newer Jeongsan. Install the latest.",
    "더 새로운 버전의 정산이 쓴 수정 이력입니다. 최신 버전을 설치해 주세요.",
)


class UnusableRecord(CampaignError):
    """The record is damaged, missing or another campaign's. Putting it back mends that, and so does starting afresh."""


class RecordCells(list[Sequence[object]]):
    """The grid of a record that isn't really in a tab. `where` names its file, for messages."""

    where: str
    record: Record | None  # if it is known without parsing the cells


def text_of_record(record: Record) -> str:
    """The record's text, in ASCII. What grows comes last, so that one more row changes only a tab's last cell."""
    body = {
        "oldest": record.oldest,
        "order": record.order,
        "groups": record.groups,
        "first_rows": [record.first_rows, record.last_first_row],
        **({"deleted": record.deleted} if record.deleted else {}),
        "rows": record.rows,
        "refusals": record.refusals,
    }
    text = _dumped_body(body)
    return f'{{"{_KIND}":{_VERSION},"record":{text},"sha256":"{sha256(text.encode()).hexdigest()}"}}'


def _dumped_body(body: Mapping[str, object]) -> str:
    """As `_dumped`. The oldest tables may hold thousands of replies, and seldom change, so their text is kept."""
    oldest, rest = body["oldest"], {key: value for key, value in body.items() if key != "oldest"}
    dumped = next((text for tables, text in _last_oldest if tables is oldest), None) or _dumped(oldest)
    _last_oldest[:] = [(oldest, dumped)]  # another thread may replace it at once
    return f'{{"oldest":{dumped},{_dumped(rest)[1:]}'


def _loaded(text: str) -> Any:
    """As `json.loads`, without parsing the oldest tables again if they are those last written."""
    for oldest, dumped in _last_oldest:
        if text.startswith(_HEAD) and text.startswith(dumped, len(_HEAD)):
            whole = json.loads(f"{_HEAD}null{text[len(_HEAD) + len(dumped) :]}")
            whole["record"]["oldest"] = oldest
            return whole
    return json.loads(text)


def _dumped(body: object) -> str:
    return json.dumps(body, separators=(",", ":"))


def cells_of_text(text: str) -> list[list[object]]:
    return [[_EDGE + text[start : start + _CELL_LENGTH] + _EDGE] for start in range(0, len(text), _CELL_LENGTH)]


def with_record(
    tabs: Mapping[str, Grid], text: str, where: str = RECORD, record: Record | None = None
) -> dict[str, Grid]:
    """The tabs, with this text in place of any record that they hold. Whoever has its `record` saves parsing it."""
    cells = RecordCells(cells_of_text(text))
    cells.where, cells.record = where, record
    return without_record(tabs) | {RECORD: cells}


def without_record(tabs: Mapping[str, Grid]) -> dict[str, Grid]:
    return {title: grid for title, grid in tabs.items() if not record_number(title)}


def place_of_record(tabs: Mapping[str, Grid]) -> str:
    """The file or the tab that holds the record."""
    title = newest_record(tabs) or RECORD
    grid = tabs.get(title)
    return grid.where if isinstance(grid, RecordCells) else title


def record_in(tabs: Mapping[str, Grid]) -> Record | None:
    """The record among a campaign's tabs, if it has one. A `CampaignError` if that can't be read."""
    title = newest_record(tabs)
    if title is None:
        return None
    if isinstance(cells := tabs[title], RecordCells) and cells.record:
        return cells.record
    try:
        record = _parsed("".join(str(row[0])[1:-1] for row in cells if row and row[0]))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise UnusableRecord([Problem(place_of_record(tabs), _DAMAGED(afresh=START_AFRESH))]) from None
    if record is None:
        raise CampaignError([Problem(place_of_record(tabs), _NEWER)])
    return record


def record_for_a_copy(campaign: Campaign) -> Record | None:
    """The stored record, if any, for a copy of the campaign. That holds each old row as it was upgraded."""
    record = record_in(campaign.tabs)
    if record is None:
        return None
    upgraded = {(row.id, words_of(row.as_typed)): words_of(row) for row in campaign.log if row.as_typed}
    rows = tuple(mark._replace(words=upgraded.get((mark.id, mark.words), mark.words)) for mark in record.rows)
    return replace(record, rows=rows)


@lru_cache(maxsize=2)  # a job reads the same text at every poll
def _parsed(text: str) -> Record | None:
    """None if the text is of a later version."""
    whole = _loaded(text)
    if whole[_KIND] > _VERSION:
        return None
    body = whole["record"]
    if sha256(_dumped_body(body).encode()).hexdigest() != whole["sha256"]:
        raise ValueError("the digest differs")
    groups = tuple(
        EditGroup(
            rows_above,
            tuple(NumberedEdit(number, Edit(*edit), is_backdated) for number, edit, is_backdated in edits),
            tuple(map(RowMark._make, withdrawn)),
        )
        for rows_above, edits, withdrawn in body["groups"]
    )
    refusals = {trail: (code, why) for trail, (code, why) in body["refusals"].items()}
    first_rows, last_first_row = body["first_rows"]
    rows = tuple(map(RowMark._make, body["rows"]))
    deleted = tuple(body.get("deleted", ()))
    return Record(body["oldest"], rows, groups, refusals, first_rows, last_first_row, body["order"], deleted)
