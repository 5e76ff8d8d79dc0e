"""Reading the replies. A long table is read once, however often the campaign is read around it."""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.numbered_rows import NumberedRows
from jeongsan.engine.schema.setup import Problem
from jeongsan.tables.cells import frozen
from jeongsan.tables.table import Table
from jeongsan.tables.table_rows import each_row


class _Reading(NamedTuple):
    cells: object
    rows: NumberedRows
    problems: Sequence[Problem]
    warnings: Sequence[Problem]


_last: list[_Reading] = []  # a cache of one


def read_replies(table: Table, fields: Sequence[Field]) -> NumberedRows:
    findings, cells = table.findings, (table.tab, type(table.grid), frozen(table.grid))
    if known := next((each for each in _last if each.cells == cells), None):
        findings.problems += known.problems
        findings.warnings += known.warnings
        return known.rows
    problems, warnings = len(findings.problems), len(findings.warnings)
    rows = NumberedRows(each_row(table, fields, is_played=lambda name: False))
    _last[:] = [_Reading(cells, rows, findings.problems[problems:], findings.warnings[warnings:])]
    return rows
