"""A replay with dated edits all through its log, beside the same log with none."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from benchmarks.logs import long_campaign
from benchmarks.measuring import Figure
from jeongsan import resolve
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.edits import ADDED, DatedEdits, Edit, Past, plain_tables
from jeongsan.tables.reader import read_campaign

ROWS, RUNS, ROWS_AN_EDIT = 5000, 3, 25


def measure(system: str, rows: int) -> Iterator[Figure]:
    plain = read_campaign(long_campaign(rows, system))
    edited = with_edits_throughout(plain)
    rounds = [[_seconds(edited), _seconds(plain)] for _ in range(RUNS)]
    long, short = map(min, zip(*rounds, strict=True))
    yield f"replay of {rows:,} rows, with {rows // ROWS_AN_EDIT} dated edits", long, "s"
    yield "  baseline: with none", short, "s"
    yield "  ratio (at most 2)", long / short, "times"


def with_edits_throughout(campaign: Campaign) -> Campaign:
    """Of every ten edits, one adds a character, three change a skill if there is any, and the rest a newcomer's HP.

    None changes how a battle goes, so both replays play the same rows.
    """
    tables = plain_tables(campaign)
    fighters, skill = cycle(tables["roster"].values()), next(iter(tables.get("skills", ())), None)
    dated = []
    for count, row in enumerate(campaign.log[::ROWS_AN_EDIT]):
        cells = next(fighters)
        if count % 10 == 0:
            own = {column: text for column, text in cells.items() if column not in ("pair", "zone")}
            edit = Edit("roster", f"late{count}", "", "", ADDED, own | {"max_hp": "1000"})
        elif count % 10 < 4 and skill:
            edit = Edit("skills", skill, "uses", "", str(1000 + count))
        else:
            edit = Edit("roster", f"late{count - count % 10}", "max_hp", "", str(1000 + count))
        dated.append(DatedEdits(row.number, [edit]))
    return replace(campaign, past=Past(tables, dated))


def _seconds(campaign: Campaign) -> float:
    start = time.process_time()
    result = resolve(campaign)
    seconds = time.process_time() - start
    assert not result.refused, result.refused[0].text
    return seconds
