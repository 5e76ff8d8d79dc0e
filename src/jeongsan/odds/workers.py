"""Shares the work of a simulation among processes. No result depends on which of them does a task."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property
from threading import Thread
from typing import Self, TypeVar

from jeongsan.battle.duel import Duels
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema.edits import PlainTables, plain_tables
from jeongsan.odds.arena import Arena
from jeongsan.systems import part_of
from jeongsan.tables.plain import read_plain
from jeongsan.wording import Complaint, Text

T = TypeVar("T")

ROWS_FOR_A_PROCESS = 6_000  # fewer are played sooner than a process starts
_MOST_PROCESSES = 61  # Windows allows no more

_NO_DUELS = Text(
    "The {system} system doesn't describe a duel, so it has no odds.",
    "{system} 시스템에는 결투 규칙이 없어 승률을 계산할 수 없습니다.",
)


def duels_of(campaign: Campaign) -> Duels:
    module = part_of(campaign.system, "duel")
    if module is None:
        raise Complaint(_NO_DUELS(system=campaign.system.key))
    build: Callable[[Campaign], Duels] = module.DUELS
    return build(campaign)


def all_cores() -> int:
    """How many cores this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Workers:
    """Runs tasks in this process until there is enough work to start others. Use it in a `with`."""

    def __init__(self, duels: Duels, cores: int) -> None:
        self.duels, self._cores = duels, min(cores, _MOST_PROCESSES)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @cached_property
    def arena(self) -> Arena:
        return Arena(self.duels)

    def expect(self, rows: float) -> None:
        """Start as many processes as this many rows are worth, unless some are running."""
        processes = min(self._cores, int(rows // ROWS_FOR_A_PROCESS))
        if not self._pool and processes > 1:
            # Spawned on every platform, since a fork is unsafe beside threads, and Windows has none.
            spawning, tables = multiprocessing.get_context("spawn"), plain_tables(self.duels.campaign)
            self._pool = ProcessPoolExecutor(processes, spawning, _start, (tables,))

    def run(self, tasks: Sequence[Callable[[Arena], T]]) -> Iterator[T]:
        """Each task's result, in order. Tasks must be picklable."""
        if not self._pool:
            yield from (task(self.arena) for task in tasks)
            return
        for task, result in zip(tasks, self._pool.map(_run, tasks), strict=True):
            yield task(self.arena) if result is None else result


# In a worker process.

_arenas: list[Arena] = []


def _start(tables: PlainTables) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    Thread(target=_exit_with_parent, daemon=True).start()
    _arenas.append(Arena(duels_of(read_plain(tables))))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: Callable[[Arena], T]) -> T | None:
    """None if the rules can't be played. The parent then plays the task again, to raise the complaint itself."""
    try:
        return task(_arenas[0])
    except Complaint:
        return None
