"""One recalculation in Excel, through xlwings' own `call_udf`. Excel's own time, and COM's, are not in it."""

from time import process_time

from benchmarks.logs import Tabs, long_campaign
from benchmarks.measuring import Figure
from tests.excel.windows import cells, table

ROWS, SPARE_ROWS, RUNS = 1_000, 500, 30
FUNCTIONS = ("js_resolve", "js_outbox", "js_status", "js_battles", "js_zones", "js_score")


def _recalculation(tabs: Tabs, rows: int, first_id: str) -> float:
    """The seconds that the functions take on a log of so many rows. Its spare rows have ids, as a workbook's do."""
    header, first, *others = tabs["log"][: rows + 1]
    log = [header, [first_id, *first[1:]], *others, *([str(n + 1)] for n in range(rows, ROWS + SPARE_ROWS))]
    ranges = [cells(tabs["settings"]), cells(tabs["roster"]), cells(log)]
    start = process_time()
    rulings, *_ = [table(function, *ranges) for function in FUNCTIONS]
    spent = process_time() - start
    assert sum(bool(row[0]) and not row[0].startswith("✗") for row in rulings) == rows + 1
    return spent


def measure() -> list[Figure]:
    tabs = long_campaign(ROWS)
    in_turns = [
        (_recalculation(tabs, ROWS - 1, f"edit {n}"), _recalculation(tabs, ROWS, f"edit {n}")) for n in range(RUNS)
    ]
    edited, added = (min(times) for times in zip(*in_turns, strict=True))
    return [
        (f"Six Excel functions at {ROWS:,} rows, after a new row", added, "s"),
        ("  after an edit in the first row", edited, "s"),
    ]
