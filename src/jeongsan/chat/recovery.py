"""Undoing what saving a file did to the log: rows that an older copy wiped out, and ids that were shortened."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from math import inf
from urllib.parse import unquote

from jeongsan.chat import wording
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import Ledger, NewRow, ToldRow
from jeongsan.chat.store import Repair
from jeongsan.chat.told import NO_ID, content_of, key_of, key_without_id
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem, Row

_KEPT_DIGITS = 15  # of a number, by a spreadsheet
_LONG_NUMBER = re.compile(r"[0-9]{12,30}")  # which Excel shows, and saves, with an exponent
_SHORTENED = re.compile(r"[0-9](?:[.,][0-9]{1,20})?E\+0?[12][0-9]|[0-9]{16,30}", re.IGNORECASE)


def lost_rows(ledger: Ledger, community: Community, ids: Sequence[str] = ()) -> list[NewRow]:
    """The rows with these ids that were announced and not withdrawn, but are no longer in the log.

    With no ids, those not deleted on the desk: of today's log or, if it has lost none, of the last that was cleared.
    """
    missing = {unquote(key): each for key, each in ledger.told.items() if each.is_missing and key[0] != NO_ID}
    lost = {id: each for id, each in missing.items() if each.cells}
    if not ids:
        cleared_at = {id: each.cleared_at or inf for id, each in lost.items() if id not in community.deleted}
        latest = max(cleared_at.values(), default=0)
        ids = [id for id, time in cleared_at.items() if time == latest]
    wanted = set(ids)
    return [_as_it_was(id, each) for id, each in lost.items() if id in wanted]


def _as_it_was(id: str, told: ToldRow) -> NewRow:
    time, action, actor, target, value, dice = told.cells
    return NewRow(id, time, action, actor, target, value, dice, is_restored=True)


def old_places(ledger: Ledger, campaign: Campaign) -> dict[str, int]:
    """By id, the row that each lost row goes back below: the lowest of those that were announced before it."""
    numbers = {key_of(row.id): row.number for row in reversed(campaign.log)}
    numbers |= {key_without_id(row): row.number for row in reversed(campaign.log) if not row.id}
    places, below = {}, campaign.typed[terms.LOG].header_row
    for key in ledger.told:
        if key in numbers:
            below = max(below, numbers[key])
        else:
            places[unquote(key)] = below
    return places


def repairs(ledger: Ledger, campaign: Campaign, can_repair: bool) -> list[Repair]:
    """The cells to put back, if a spreadsheet program has shortened the long ids that the first bot gave its rows.

    An id decides its row's dice, so a `CampaignError` is raised for one that can't be put back for certain.
    """
    log = campaign.log
    unknown = (row for row in log if _SHORTENED.fullmatch(row.id) and key_of(row.id) not in ledger.told)
    shortened = [row for row in unknown if all(row.id != each.id for each in ledger.state.adding)]
    if not shortened:
        return []
    missing = _missing_ids(ledger, log)
    pairs = [(row, id) for row, id in _paired(shortened, missing) if _is_shortened_from(row.id, id)]
    if pairs and can_repair:
        return [*(Repair(row.number, terms.ID, id) for row, id in pairs), *_times(ledger, log, dict(pairs))]
    for row in shortened:
        if ids := [id for id in missing if _is_shortened_from(row.id, id)]:
            where = f"{campaign.typed[terms.LOG].tab}!{row.number}:{row.number}"
            raise CampaignError([Problem(where, wording.ID_SHORTENED(ids=ids[:5]))], campaign.language)
    return []


def _missing_ids(ledger: Ledger, log: Sequence[Row]) -> dict[str, str]:
    """The long ids that should be in the log and aren't, in order, each with the digest of its row's cells."""
    contents = {key: each.content for key, each in ledger.told.items() if _LONG_NUMBER.fullmatch(key)}
    for new in ledger.state.adding:
        if _LONG_NUMBER.fullmatch(new.id):
            contents[new.id] = content_of(Row(0, actor=new.actor, action=new.action))
    present = {row.id for row in log}
    return {id: content for id, content in contents.items() if content and id not in present}


def _paired(rows: Sequence[Row], missing: dict[str, str]) -> Iterator[tuple[Row, str]]:
    """Each row with the id that it had, judging by its cells and its place. Staff may have edited or deleted some."""
    ids, before, after = list(missing), list(missing.values()), [content_of(row) for row in rows]
    if before == after:
        yield from zip(rows, ids, strict=True)
        return
    for _, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if end - start == last - first:
            yield from zip(rows[first:last], ids[start:end], strict=True)


def _is_shortened_from(cell: str, id: str) -> bool:
    number = Decimal(cell.replace(",", "."))
    digits = min(len(number.as_tuple().digits), _KEPT_DIGITS)
    return abs(number - int(id)) <= Decimal(10) ** (number.adjusted() + 1 - digits)


def _times(ledger: Ledger, log: Sequence[Row], ids: dict[Row, str]) -> Iterator[Repair]:
    """The times that the same save has spoilt. Excel drops their seconds, and may swap the day and the month."""
    for row in log:
        entry = ledger.told.get(key_of(ids.get(row, row.id)))
        told = entry.time if entry else ""
        has_lost_seconds = row.time and told.startswith(f"{stamp(row.time)}:")
        if told and (has_lost_seconds or (row.fault and row.fault.code == "bad_time")):
            yield Repair(row.number, terms.TIME, told.replace(" ", "T"))
