"""Tables in their plain form, read back into what a game starts from."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import UNDATED, Cells, PlainTables
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.numbered_rows import NO_ROWS, NumberedRows
from jeongsan.engine.schema.setup import CampaignError, Problem, TableRow, language_of
from jeongsan.systems import system_named
from jeongsan.tables import table_rows
from jeongsan.tables.table import Findings
from jeongsan.wording import Complaint, Term

Texts = tuple[tuple[str, str], ...]  # cells, as a cache can have them


class Undated(NamedTuple):
    """What is in no plain form, and is always as it is today."""

    settings: Cells = {}
    own_wording: Mapping[tuple[str, str], str] = {}

    @classmethod
    def of(cls, settings: TableRow, own_wording: Mapping[tuple[str, str], str]) -> "Undated":
        return cls({field.key: settings.texts.get(field.key, "") for field in UNDATED}, own_wording)


_NOTHING = Undated()
_last_replies: list[tuple[list[tuple[str, Cells]], NumberedRows]] = []  # a cache of one


def read_plain(plain: PlainTables, trial: bool = True, undated: Undated = _NOTHING) -> Campaign:
    """A campaign with no log, or a `CampaignError`. A setting or a column that the system lacks is left out."""
    typed = {key: cells.get(terms.VALUE, "") for key, cells in plain.get(terms.SETTINGS, {}).items()}
    typed.update(undated.settings)
    system = _system_for(tuple(typed.items()), tuple(table for table, rows in plain.items() if rows))
    settings = _read_row(system, terms.SETTINGS, "", typed)
    settings[terms.SYSTEM] = system.key
    rows = {
        table: [_read_row(system, table, name, cells) for name, cells in plain.get(table, {}).items()]
        for table in system.tables
        if table != terms.REPLIES
    }
    findings = Findings()
    table_rows.link_names(rows, system.tables, findings)
    table_rows.fill_pools(rows[terms.ROSTER], system.pools, settings, findings)
    table_rows.check_places(rows.get(terms.MAP, ()), findings)
    replies = _read_replies(system, plain.get(terms.REPLIES, {}))
    campaign = Campaign(
        system,
        settings,
        roster=rows[terms.ROSTER],
        map=rows.get(terms.MAP, ()),
        skills=rows.get(terms.SKILLS, ()),
        items=rows.get(terms.ITEMS, ()),
        replies=replies,
        own_wording=undated.own_wording,
        read_plain=partial(read_plain, undated=undated),
    )
    if problems := findings.problems or system.problems(campaign, trial):
        raise CampaignError(problems, language_of(settings))
    return campaign


# A replay reads the tables again at each edit, so what the edit left alone is remembered.


def _read_replies(system: System, rows: Mapping[str, Cells]) -> NumberedRows:
    """There may be thousands, so the last that were read are kept whole."""
    if not (rows and terms.REPLIES in system.tables):
        return NO_ROWS
    if known := next((read for cells, read in _last_replies if cells == list(rows.items())), None):
        return known
    fields = system.tables[terms.REPLIES]
    read = NumberedRows(_row_of(fields, cells, f"{terms.REPLIES}, {name}") for name, cells in rows.items())
    _last_replies[:] = [(list(rows.items()), read)]
    return read


@lru_cache(maxsize=8)
def _system_for(settings: Texts, tables: tuple[str, ...]) -> System:
    typed = dict(settings)
    try:
        system = system_named(typed.get(terms.SYSTEM, ""))
    except Complaint as complaint:
        raise CampaignError([Problem(terms.SETTINGS, complaint.text)]) from None
    return system.tailor(typed, tables) if system.tailor else system


def _read_row(system: System, table: Term, name: str, cells: Cells) -> TableRow:
    row = _remembered_row(system, table, name, tuple(cells.items()))
    return TableRow(row, row.where, row.texts)


@lru_cache(maxsize=4096)
def _remembered_row(system: System, table: Term, name: str, cells: Texts) -> TableRow:
    if table == terms.SETTINGS:
        return _row_of(system.settings, dict(cells), table)
    fields = system.tables[table]
    return _row_of(fields, {**dict(cells), fields[0].key: name}, f"{table}, {name}")


def _row_of(fields: Sequence[Field], texts: Cells, place: str) -> TableRow:
    row = TableRow({}, partial("{}, {}".format, place), texts)
    for field in fields:
        try:
            row[field.key] = field.read(texts.get(field.key, ""))
        except Complaint as complaint:
            raise CampaignError([row.problem(field.key, complaint.text)]) from None
        if field.required and row[field.key] is None:
            raise CampaignError([row.problem(field.key, table_rows.BLANK(column=field.key))])
    return row
