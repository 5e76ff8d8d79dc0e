"""`resolve` on a long workbook, beside openpyxl reading the same file's cells."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.logs import long_campaign
from benchmarks.measuring import Figure, quickest, resolve_command, run, write_workbook

ROWS, RUNS = 10_000, 3
_READ_CELLS = """import sys, openpyxl
for tab in openpyxl.load_workbook(sys.argv[1], read_only=True, data_only=True):
    for row in tab.iter_rows(values_only=True): pass"""


def measure(system: str, rows: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        book = write_workbook(Path(folder, "campaign.xlsx"), long_campaign(rows, system))
        to_workbook = resolve_command(book, "--out", Path(folder, "results.xlsx"))
        run(to_workbook)  # so that each timed run has earlier results to replace
        as_json, read, written = quickest(RUNS, resolve_command(book, "--json"), ["-c", _READ_CELLS, book], to_workbook)
    yield f"resolve --json, {rows:,} rows", as_json, "s"
    yield "  baseline: openpyxl reading the cells", read, "s"
    yield "  ratio (at most 3)", as_json / read, "times"
    yield f"resolve --out, {rows:,} rows", written, "s"
