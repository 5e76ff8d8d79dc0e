"""What a results workbook remembers of its rulings, so that the next one can list those that changed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.result import Result
from jeongsan.reports import views
from jeongsan.session.changes import CHANGES, HEADERS, RulingEntry, changes_since, content_of
from jeongsan.session.record import Record
from jeongsan.session.record_text import record_in
from jeongsan.tables.cells import Grid
from jeongsan.wording import LANGUAGES
from jeongsan.workbook.reader import open_workbook, read_tab

_HIDDEN = "hidden"  # the column after the last header
_RECORDED = ":recorded"
_STATUSES = {each: str(status) for status in (terms.OK, terms.REFUSED, terms.PENDING) for each in status.spellings}


class EarlierResults(NamedTuple):
    changes: Report  # the rulings that differ now
    lost_their_record: bool  # they are of this log, and were given under a record that the campaign no longer has


def compared_with(path: Path, result: Result) -> EarlierResults:
    """Compare a result with the results workbook at `path`. There are no changes if there is no such workbook."""
    names = [heading(views.RULINGS, language) for language in LANGUAGES]
    rows: Grid = ()
    if path.is_file():
        with suppress(CampaignError), open_workbook(path) as book:
            rows = next((read_tab(book, name) for name in names if name in book.tabs), ())
    earlier = _entries(rows[1:], result) if rows else []
    is_recorded = any(_by_header(row)[_HIDDEN].endswith(_RECORDED) for row in rows[1:2])
    changes = Report(CHANGES, HEADERS[1:], changes_since(earlier, result))
    return EarlierResults(changes, is_recorded and _has_unrecorded_rows(earlier, result))


def _has_unrecorded_rows(earlier: Sequence[RulingEntry], result: Result) -> bool:
    """Whether the earlier results gave more of this log's rows than its record has. They may be of another log."""
    rows = {(ruling.row.id, content_of(ruling.row)) for ruling in result.rulings}
    kept = [entry for entry in earlier if (entry.id, entry.content) in rows]
    record = record_in(result.campaign.tabs) or Record()
    return 2 * len(kept) > len(earlier) and sum(bool(entry.given) for entry in kept) > len(record.rows)


def remembered(entry: RulingEntry, is_recorded: bool) -> str:
    """The text of the hidden cell beside a ruling."""
    return f"{entry.content}:{entry.gist}:{entry.edition}{_RECORDED if is_recorded else ''}"


def _entries(rows: Grid, result: Result) -> list[RulingEntry]:
    """The rulings in a results workbook. The first release's has no hidden column, so its rows go by their cells."""
    language, entries = result.language, []
    shown = views.plain_rows(views.rulings(result), language)[1:]
    now = {_asked(_by_header(row)): ruling for row, ruling in zip(shown, result.rulings, strict=True)}
    for row in rows:
        cells = _by_header(row)
        if not cells[terms.ROW].isdecimal() or cells[views.OUTCOME] not in _STATUSES:
            continue
        content, gist, edition = [*cells[_HIDDEN].split(":"), "", ""][:3]
        ruling = now.get(_asked(cells))
        if ruling and not cells[_HIDDEN]:
            content = content_of(ruling.row)
        status, text, notices = _STATUSES[cells[views.OUTCOME]], cells[terms.RULING], cells[views.NOTICES]
        line = views.line_of(status, text, [notices] if notices else [], language)
        if ruling and (text, notices) == (ruling.text, "\n".join(ruling.notices)):
            line = views.line_of(status, text, ruling.notices, language)  # the cell doesn't say where a notice ends
        row_id, actor, action = cells[terms.ID], cells[terms.ACTOR], cells[terms.ACTION]
        entries.append(
            RulingEntry(int(cells[terms.ROW]), "", line, status, row_id, content, actor, action, "", gist, edition)
        )
    return entries


def _by_header(row: Sequence[object]) -> dict[str, str]:
    texts = chain(("" if cell is None else str(cell) for cell in row), repeat(""))
    return dict(zip((*views.RULING_HEADERS, _HIDDEN), texts, strict=False))


def _asked(cells: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(cells[key] for key in (terms.ID, terms.ACTOR, terms.ACTION, terms.TARGET, terms.DICE))
