"""The roster, map, skills and items: each row read, and the names that they share checked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.reading.names import Names, other_names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import IN_ROSTER
from jeongsan.engine.schema.kinds import Field, Word, Words, listed_names
from jeongsan.engine.schema.schema import Pool
from jeongsan.engine.schema.setup import TableRow
from jeongsan.tables.settings import read_and_check
from jeongsan.tables.stray_rows import real_rows
from jeongsan.tables.table import SPILT, Findings, Table, cell_text
from jeongsan.wording import Complaint, Term, Text, fold

BLANK = Text(
    "'{column}' can't be blank. Fill it in, or delete the row.",
    "'{column}' 칸이 비어 있습니다. 채우거나 행을 지워 주세요.",
)
_REPEATED = Text(
    "'{name}' is also in {other}. Give each its own name.",
    "'{name}' 이름이 {other}에도 있습니다. 서로 다르게 적어 주세요.",
)
_OVER_MAXIMUM = Text(
    "{value} is over the maximum, so {maximum} is used.",
    "{value:은/는} 최대치를 넘으므로 {maximum:으로/로} 계산합니다.",
)
_HALF_PLACED = Text("Give both row and col, or neither.", "행과 열은 둘 다 적거나 둘 다 비워 주세요.")
_SAME_PLACE = Text("Zone {other} is already at this row and col.", "같은 행과 열에 이미 {other} 구역이 있습니다.")
_NO_MAP = Text("There is no map, so zones are being left out.", "지도가 없으므로 구역은 읽지 않았습니다.")
_COLUMN = Text("the {column} column of {table}", "{table}의 {column} 열")

MOST_SUGGESTIONS = 50  # finding the nearest name is slow, and nobody reads more problems than this


def read_rows(table: Table, fields: Sequence[Field], is_played: Callable[[str], bool]) -> list[TableRow]:
    """The real rows of a table. The first of `fields` is its name, which must be unique."""
    table_rows: dict[str, TableRow] = {}
    problems, identity = table.findings.problems, fields[0].key
    for table_row in each_row(table, fields, is_played):
        if (name := table_row.get(identity)) in table_rows:
            problems.append(table_row.problem(identity, _REPEATED(name=name, other=table_rows[name].where(identity))))
        elif name is not None:
            table_rows[name] = table_row
    return list(table_rows.values())


def each_row(table: Table, fields: Sequence[Field], is_played: Callable[[str], bool]) -> Iterator[TableRow]:
    """Each real row, with its cells read. A cell that can't be is reported, and left out."""
    problems, identity = table.findings.problems, fields[0].key
    for number, row in real_rows(table, fields, is_played):
        table_row = TableRow({}, partial(table.cell, number))
        if table.spills(row):
            problems.append(table_row.problem(identity, SPILT))
        for field in fields:
            try:
                cell = row[table.columns[field.key]] if field.key in table.columns else None
                table_row[field.key] = read_and_check(table, field, cell, table_row.where(field.key))
                if cell is not None:
                    table_row.texts[field.key] = cell_text(field, cell)
            except Complaint as complaint:
                problems.append(table_row.problem(field.key, complaint.text))
        problems += [
            table_row.problem(field.key, BLANK(column=field.key))
            for field in fields
            if field.required and table_row.get(field.key, "unreadable") is None
        ]
        yield table_row


def link_names(
    tables: Mapping[Term, Sequence[TableRow]], fields: Mapping[Term, Sequence[Field]], findings: Findings
) -> None:
    """Respell each name that refers to another cell as that cell spells it, or report that there is none."""
    for table, table_rows in tables.items():
        for field in fields.get(table, ()):
            kind = field.kind
            if not isinstance(kind, Word) or not kind.among:
                continue
            using = [table_row for table_row in table_rows if table_row.get(field.key)]
            if using and kind.among == ((terms.MAP, terms.ZONE),) and not tables.get(terms.MAP):
                findings.warnings.append(using[0].problem(field.key, _NO_MAP))
                for table_row in using:
                    table_row[field.key] = field.read("")
            elif using:
                _link(using, field.key, kind, _known(kind, tables, fields), findings)


def _known(kind: Word, tables: Mapping[Term, Sequence[TableRow]], fields: Mapping[Term, Sequence[Field]]) -> Names[str]:
    """The names that a cell of this kind may refer to."""
    names: dict[str, str] = {}
    for table, column in kind.among:
        names_rows = fields[table][0].key == column
        listed = [str(name) for field in fields[table] if field.key == column for name in listed_names(field.kind)]
        for name in filter(None, (*listed, *(table_row.get(column) for table_row in tables.get(table, ())))):
            names.setdefault(name if names_rows else fold(name), name)  # "north" and "North" may be two characters
    table, column = kind.among[0]
    others: list[tuple[str, str]] = []
    if IN_ROSTER in kind.among:
        for table_row in tables[terms.ROSTER]:
            others += [(name, table_row[terms.NAME]) for name in other_names(table_row, fields[terms.ROSTER])]
    return Names(_COLUMN(table=table, column=column), ((name, name) for name in names.values()), others)


def _link(table_rows: Sequence[TableRow], key: str, kind: Word, known: Names[str], findings: Findings) -> None:
    complaints = findings.problems if kind.strict else findings.warnings
    for table_row in table_rows:
        try:
            typed = table_row[key]
            table_row[key] = tuple(known.find_all(", ".join(typed))) if isinstance(kind, Words) else known.find(typed)
        except Refusal as unknown:
            if len(complaints) >= MOST_SUGGESTIONS:
                return
            complaints.append(table_row.problem(key, unknown.text))


def fill_pools(roster: Sequence[TableRow], pools: Sequence[Pool], settings: TableRow, findings: Findings) -> None:
    """Fill in each blank HP, pool and maximum, and keep a value within its maximum."""
    for table_row in roster:
        for pool in pools:
            value = table_row.get(pool.current)
            table_row.update(pool.filled(table_row, settings[pool.default]))
            if value is not None and value > (most := table_row[pool.maximum]):
                findings.warnings.append(table_row.problem(pool.current, _OVER_MAXIMUM(value=value, maximum=most)))


def check_places(zones: Sequence[TableRow], findings: Findings) -> None:
    """Report a zone that has only half of its row and col, or the same as another zone."""
    taken: dict[tuple[int, int], str] = {}
    for zone in zones:
        if terms.ROW not in zone or terms.COL not in zone:
            continue
        place = zone[terms.ROW], zone[terms.COL]
        if place.count(None) == 1:
            findings.problems.append(zone.problem(terms.ROW if place[0] is None else terms.COL, _HALF_PLACED))
        elif None not in place and taken.setdefault(place, zone[terms.ZONE]) != zone[terms.ZONE]:
            findings.problems.append(zone.problem(terms.ROW, _SAME_PLACE(other=taken[place])))
