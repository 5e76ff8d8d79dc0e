"""`odds` of a duel, a raid and a roster of 40, beside `resolve` on a long log of the same system."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.logs import Tabs, long_campaign
from benchmarks.measuring import Command, Figure, resolve_command, run, write_workbook

ROWS, FIGHTERS = 10_000, 40
_VARIED = {"hp", "max_hp", "attack", "strength"}  # columns
_BOSS_HP = {"sentinel": 6, "wizard": 4, "chess": 6, "alshard": 6, "gauge": 5, "custom": 6}  # times a fighter's


def measure(system: str, rows: int) -> Iterator[Figure]:
    tabs = long_campaign(rows, system)
    with tempfile.TemporaryDirectory() as folder:
        baseline = resolve_command(write_workbook(Path(folder, "campaign.xlsx"), tabs), "--json")
        waited, used = min(_seconds(baseline) for _ in range(3))
        yield f"baseline: resolve --json, {rows:,} rows", waited, "s"
        for what, limit, played, sides in cases(tabs, system):
            book = write_workbook(Path(folder, "odds.xlsx"), played)
            odds_waited, odds_used = _seconds(["-m", "jeongsan", "odds", book, *sides, "--json"])
            yield f"odds of {what}", odds_waited, "s"
            yield f"  ratio (at most {limit})", odds_waited / waited, "times"
            yield "  ratio of the CPU time, of all cores together", odds_used / used, "times"


def cases(tabs: Tabs, system: str) -> Iterator[tuple[str, int, Tabs, list[str]]]:
    """Each is a title, its limit, the campaign and the sides. Everyone has all the template's skills."""
    header, *rows = tabs["roster"]
    members = 2 if system == "sentinel" else 1
    roster = [dict(zip(header, row, strict=True)) for row in rows[: FIGHTERS * members]]
    for number, fighter in enumerate(roster):
        fighter.setdefault("max_hp" if system == "alshard" else "hp", "100" if system != "custom" else "50")
        for column in _VARIED.intersection(fighter):
            fighter[column] = str(int(fighter[column]) * (100 - number // members) // 100)
    names = [fighter.get("pair", fighter["name"]) for fighter in roster[::members]]

    def campaign(fighters: list[dict[str, str]]) -> Tabs:
        return tabs | {
            "roster": [list(fighters[0]), *(list(each.values()) for each in fighters)],
            "log": tabs["log"][:1],
        }

    yield "a duel", 5, campaign(roster), [names[0], names[1]]
    party, boss = names[0 : 4 if system == "wizard" else 6 : 2], names[1]  # wizards are at most two a side
    hp = ("max_hp", "hp") if system != "alshard" else ("max_hp",)
    raid = [each | dict.fromkeys(hp, each[hp[-1]]) for each in roster]
    for member in raid[members : 2 * members]:
        member |= dict.fromkeys(hp, str(int(member[hp[-1]]) * _BOSS_HP[system]))
    yield f"a raid of {len(party)}, with the boss's HP", 5, campaign(raid), [", ".join(party), boss]
    yield f"{FIGHTERS} different fighters", 15, campaign(roster), []


def _seconds(command: Command) -> tuple[float, float]:
    """The time that is waited, and the CPU time."""
    start, used = perf_counter(), run(command)
    return perf_counter() - start, used
