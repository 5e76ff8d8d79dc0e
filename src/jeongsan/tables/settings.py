"""The settings table, which also says which system reads the others."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from jeongsan.engine.play.system import System
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.fields import with_help
from jeongsan.engine.schema.kinds import SHORTENED, WAS_A_PERCENTAGE, DecimalNumber, Field, Number, is_shortened
from jeongsan.engine.schema.setup import CampaignError, Problem, TableRow, language_of
from jeongsan.formula.grammar import UnknownName
from jeongsan.systems import NAMES, system_named
from jeongsan.tables.cells import Grid, is_blank, is_markup, label_of, readable_text, text_of
from jeongsan.tables.table import SPILT, Rewording, Table, cell_text, read_cell
from jeongsan.tables.tabs import tab_of, unchecked_table
from jeongsan.wording import Complaint, Language, Term, Text, spells, squash, suggestion

COLUMNS = (terms.KEY, terms.VALUE)
_MESSAGE_KEY = re.compile(r"[a-z_]+(\.[\w ]+)+", re.IGNORECASE)

_NO_SYSTEM = Text(
    "Add a row with the key 'system' and one of these values: {systems}.",
    "항목에 '시스템', 값에 다음 중 하나를 적은 행이 필요합니다: {systems}.",
)
_NEWER = Text(
    "This campaign is in format {format}, from a newer Jeongsan. Update Jeongsan to open it.",
    "이 커뮤는 더 새로운 정산의 형식({format})입니다. 정산을 업데이트해 주세요.",
)
_UNKNOWN = Text("'{key}' is not a setting.{hint}", "'{key}' 설정은 없습니다.{hint}")
_DELETE_IT = Text(" Delete the row, or move it to a tab of your own.", " 행을 지우거나 다른 탭으로 옮겨 주세요.")
_NO_KEY = Text(
    "This value has no key beside it. Add one, or delete the row.",
    "값만 있고 항목이 없습니다. 항목을 적거나 행을 지워 주세요.",
)
_REPEATED = Text(
    "'{key}' is also set in {other}. Delete one.", "'{key}' 설정이 {other}에도 있습니다. 하나를 지워 주세요."
)
_ONE_PER_CENT = Text("This is read as 1%. {advice}", "1%로 읽었습니다. {advice}")


class Setting(NamedTuple):
    """A row of the settings, as it was typed."""

    number: int
    key: str
    value: object


def settings_table(tabs: Mapping[str, Grid]) -> Table:
    """The settings among these tabs, unchecked."""
    tab = tab_of(terms.SETTINGS, tabs)
    return unchecked_table(tab, tabs.get(tab, ()), COLUMNS, COLUMNS)


def read_settings(table: Table, filled: Collection[str] = ()) -> tuple[System, TableRow]:
    """The system and the settings. `filled` are the tables with anything in them, which may shape the system."""
    entries, problems = typed_settings(table), table.findings.problems
    system = _system(table, entries)
    entries = [_with_the_key_meant(entry, system) for entry in entries]
    if system.tailor:
        system = system.tailor({entry.key: _text_or_error(entry.value) for entry in entries}, filled)
    values: dict[str, object] = {field.key: field.read("") for field in system.settings}
    known = fields_by_spelling(system)
    rows: dict[str, int] = {}
    texts: dict[str, str] = {}
    given: set[str] = set()
    for number, key, cell in entries:
        field, where = known.get(squash(key)), table.cell(number, terms.KEY)
        if field is None and _MESSAGE_KEY.fullmatch(key):
            table.findings.rewordings.append(Rewording(table.cell(number, terms.VALUE), key, cell))
        elif field is None:
            hint = suggestion(key, values) or _DELETE_IT
            problems.append(Problem(where, _UNKNOWN(key=key, hint=hint) if key else _NO_KEY))
        elif field.key in rows and is_blank(cell):
            continue
        elif field.key in given:  # a blank row doesn't count, since a workbook supplies many
            problems.append(Problem(where, _REPEATED(key=key, other=table.cell(rows[field.key], terms.KEY))))
        else:
            rows[field.key] = number
            if not is_blank(cell):
                given.add(field.key)
            try:
                values[field.key] = read_and_check(table, field, cell, table.cell(number, terms.VALUE))
                texts[field.key] = cell_text(field, cell)
            except Complaint as complaint:
                if isinstance(complaint, UnknownName):
                    table.findings.unknown_names[len(problems)] = complaint.name
                problems.append(Problem(table.cell(number, terms.VALUE), complaint.text))
    values[terms.SYSTEM] = system.key
    return system, TableRow(values, lambda key: table.cell(rows[key], terms.VALUE) if key in rows else table.tab, texts)


def _with_the_key_meant(entry: Setting, system: System) -> Setting:
    """Where settings share a spelling, as `purse` and `currency` do in Korean, a row is the first that can read it."""
    sharing = [field for field in system.settings if spells(entry.key, field.key)]
    if len(sharing) > 1:
        for field in sharing:
            with suppress(Complaint):
                read_cell(field, entry.value)
                return entry if field is sharing[0] else entry._replace(key=field.key.ko)
    return entry


def fields_by_spelling(system: System) -> dict[str, Field]:
    return {squash(spelling): field for field in reversed(system.settings) for spelling in field.key.spellings}


def read_and_check(table: Table, field: Field, cell: object, where: str) -> object:
    """Read a cell, and warn if it may not mean what its author thinks. A bad number's error gains the help."""
    try:
        value = read_cell(field, cell)
    except Complaint as complaint:
        if isinstance(field.kind, Number):
            complaint.text = with_help(complaint.text, field)
        raise
    if not is_blank(cell) and value is not None:
        if isinstance(value, str) and is_shortened(value):
            table.findings.warn(where, [SHORTENED])
        if table.is_unformatted and type(cell) is float and 0 < cell <= 1:
            _check_lost_percentage(table, field, cell, where)
    return value


def _check_lost_percentage(table: Table, field: Field, cell: float, where: str) -> None:
    """Without its format, 0.15 may have been typed as 15%, which a stat reads as 15."""
    advice = WAS_A_PERCENTAGE(share=round(cell * 100), number=text_of(cell))
    if cell == 1 and _is_a_percentage(field):
        table.findings.warn(where, [_ONE_PER_CENT(advice=advice)])
    elif cell < 1 and isinstance(field.kind, DecimalNumber):
        if _is_a_percentage(field):
            raise Complaint(advice)
        table.findings.warn(where, [advice])


def _is_a_percentage(field: Field) -> bool:
    return isinstance(field.kind, Number) and field.kind.is_a_percentage


def typed_settings(table: Table) -> list[Setting]:
    """Each row that has a key or a value."""
    entries = []
    for number, row in table.rows():
        key, value = row[table.columns[terms.KEY]], row[table.columns[terms.VALUE]]
        if table.spills(row):
            table.findings.problems.append(Problem(table.cell(number, terms.VALUE), SPILT))
        elif (_text_or_error(key) or _text_or_error(value)) and not is_markup(row):
            entries.append(Setting(number, _text_or_error(key), value))
    return entries


def setting_named(key: Term, entries: list[Setting]) -> Setting | None:
    return next((each for each in entries if spells(each.key, key)), None)


def named_system(table: Table) -> System:
    """The system that the settings name, before they shape it."""
    return _system(table, typed_settings(table))


def _system(table: Table, entries: list[Setting]) -> System:
    """The system that the settings name. Nothing can be checked without one, so a problem here is raised at once."""

    def failure(found: Setting | None, text: Text) -> CampaignError:
        where = table.cell(found.number, terms.VALUE) if found else table.tab
        return CampaignError([*table.findings.problems, Problem(where, text)], _language(entries))

    version, named = setting_named(terms.FORMAT, entries), setting_named(terms.SYSTEM, entries)
    if version and (text := _text_or_error(version.value)).isdecimal() and int(text[:9]) > fields.LATEST_FORMAT:
        raise failure(version, _NEWER(format=text))
    if not named or not _text_or_error(named.value):
        raise failure(named, _NO_SYSTEM(systems=NAMES.options))
    try:
        return system_named(text_of(named.value))
    except Complaint as complaint:
        raise failure(named, complaint.text) from None


def _language(entries: list[Setting]) -> Language | None:
    entry = setting_named(terms.LANGUAGE, entries)
    try:
        return language_of({terms.LANGUAGE: read_cell(fields.LANGUAGE, entry.value)}) if entry else None
    except Complaint:
        return None


def _text_or_error(cell: object) -> str:
    """A cell's text or, if it can't be read, what it shows."""
    text = readable_text(cell)
    return (label_of(cell) or str(cell)) if text is None else text
