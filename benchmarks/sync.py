"""A poll of `sync` on a long log, against the tests' stand-in for Google. Only the job's own CPU time counts."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import thread_time
from unittest import mock

from benchmarks.logs import long_campaign
from benchmarks.measuring import Figure
from jeongsan.gsheets import set_up
from jeongsan.gsheets.connection import Clock, Google
from jeongsan.gsheets.job import EVERY, Job
from jeongsan.gsheets.signin import sign_in
from jeongsan.tables.reader import read_campaign
from tests.gsheets.standin import StandIn, network

ROWS, RUNS = 5_000, 3


def measure(system: str, rows: int) -> Iterator[Figure]:
    tabs = long_campaign(rows + RUNS, system)
    log, later = tabs["log"][: rows + 1], tabs["log"][rows + 1 :]
    with StandIn() as standin, network.routed_to(standin.url), tempfile.TemporaryDirectory() as folder:
        (key := Path(folder, "key.json")).write_text(json.dumps(standin.accounts.service_account()))
        google = Google(sign_in(key), print, Clock(standin.clock.now, standin.clock.sleep))
        spreadsheet = google.open((book := standin.create()).url)
        with mock.patch("jeongsan.workbook.campaign.SPARE_LOG_ROWS", RUNS):
            set_up.set_up(spreadsheet, read_campaign(tabs | {"log": log}), None)

        def poll(job: Job) -> float:
            standin.clock.sleep(EVERY)
            started = thread_time()  # the stand-in answers in other threads
            assert job.poll()
            return thread_time() - started

        runs = []
        for number, cells in enumerate(later, rows + 2):
            job = Job(spreadsheet, (), lambda text: None)
            first, idle = poll(job), poll(job)
            book.type_row(f"{job.outcome.campaign.typed['log'].tab}!A{number}", cells)
            runs.append((first, idle, poll(job)))
            assert job.outcome.counts["ok"] == number - 1
    first, idle, new_row = map(min, zip(*runs, strict=True))
    yield f"sync at {rows:,} rows, a poll with one new row", new_row, "s"
    yield "  an idle poll", idle, "s"
    yield "  baseline: the first poll", first, "s"
    yield "  ratio of the slower (at most 0.33)", max(idle, new_row) / first, "times"
