"""`resolve` on a very long workbook, beside the first tenth of the same log."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.logs import long_campaign
from benchmarks.measuring import Figure, quickest, resolve_command, write_workbook

ROWS, RUNS = 100_000, 2


def measure(system: str, rows: int) -> Iterator[Figure]:
    tabs = long_campaign(rows, system)
    with tempfile.TemporaryDirectory() as folder:
        whole = write_workbook(Path(folder, "whole.xlsx"), tabs)
        tenth = write_workbook(Path(folder, "tenth.xlsx"), tabs | {"log": tabs["log"][: rows // 10 + 1]})
        long, short = quickest(RUNS, resolve_command(whole, "--json"), resolve_command(tenth, "--json"))
    yield f"resolve --json, {rows:,} rows", long, "s"
    yield f"  baseline: its first {rows // 10:,} rows", short, "s"
    yield "  ratio (at most 12)", long / short, "times"
