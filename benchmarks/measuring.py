"""What the benchmarks share: a figure, and the timing of a whole command."""

import os
import subprocess
import sys
from pathlib import Path

from openpyxl import Workbook

from benchmarks.logs import Tabs

Figure = tuple[str, float, str]  # what was measured, its value, and its unit
Command = list[object]  # the arguments of `python`


def resolve_command(book: Path, *flags: object) -> Command:
    return ["-m", "jeongsan", "resolve", book, *flags]


def run(command: Command) -> float:
    """Runs a command in a new process, and gives its CPU seconds. It needs Linux."""
    process = subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def quickest(runs: int, *commands: Command) -> list[float]:
    """The seconds of each command's quickest run. They take turns, so that a busy moment falls on all alike."""
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    return [min(each) for each in zip(*rounds, strict=True)]


def write_workbook(path: Path, tabs: Tabs) -> Path:
    book = Workbook()
    for name, grid in tabs.items():
        tab = book.create_sheet(name)
        for row in grid:
            tab.append([cell or None for cell in row])
    book.save(path)
    return path
