"""Polls of `chat` on a long log, against the tests' stand-ins. Only the job's own CPU time counts."""

import csv
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import thread_time
from unittest import mock

from benchmarks.logs import long_campaign
from jeongsan.chat.bot import EVERY, Bot
from jeongsan.chat.folder import FolderStore
from jeongsan.chat.mastodon import Mastodon
from jeongsan.chat.sheet import SheetStore
from jeongsan.chat.store import Store
from jeongsan.gsheets import set_up
from jeongsan.gsheets.connection import Clock, Google
from jeongsan.gsheets.signin import sign_in
from jeongsan.tables.reader import read_campaign
from tests.chat import standin as chat
from tests.gsheets.standin import StandIn, network

ROWS, RUNS = 5_000, 2
Figure = tuple[str, float, str]


def measure() -> Iterator[Figure]:
    tabs = long_campaign(ROWS + RUNS)
    tabs["log"], later = tabs["log"][: ROWS + 1], tabs["log"][ROWS + 1 :]
    tabs["settings"] += [["format", "2"], ["chat_organisers", "gm"]]
    header, *roster = tabs["roster"]
    tabs["roster"] = [[*header, "account"], *([*row, f"runner{n}"] for n, row in enumerate(roster))]
    commands = [(next(row[-1] for row in tabs["roster"] if row[2] == cells[2]), cells[3]) for cells in later]
    with StandIn() as standin, network.routed_to(standin.url), tempfile.TemporaryDirectory() as folder:
        clock = Clock(standin.clock.now, standin.clock.sleep)
        for name, grid in tabs.items():
            with Path(folder, f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(grid)
        yield from _polls("a CSV folder", lambda: FolderStore(Path(folder), clock), clock, commands)
        (key := Path(folder, "key.json")).write_text(json.dumps(standin.accounts.service_account()))
        google = Google(sign_in(key), lambda text: None, clock)
        google.http.set_timeout(600)  # the stand-in is slow to recalculate so long a sheet
        spreadsheet = google.open(standin.create().url)
        with mock.patch("jeongsan.workbook.campaign.SPARE_LOG_ROWS", RUNS):
            set_up.set_up(spreadsheet, read_campaign(tabs), None)
        clock.sleep(60)  # set-up has spent most of this minute's quota
        yield from _polls("a Google Sheet", lambda: SheetStore(spreadsheet, (), lambda text: None), clock, commands)


def _polls(kind: str, new_store, clock: Clock, commands: list[tuple[str, str]]) -> Iterator[Figure]:
    with chat.Mastodon(clock) as server:
        server.sign_up("gm", *(f"runner{n}" for n in range(60)))

        def start() -> tuple[Store, Bot]:
            return (store := new_store()), Bot(store, Mastodon(server.url, chat.TOKEN, clock), lambda text: None)

        def poll(bot: Bot) -> float:
            clock.sleep(EVERY)
            started = thread_time()  # the stand-ins answer in other threads
            bot.poll()
            return thread_time() - started

        start()[1].run(once=True)
        runs, slowest = [], 0
        for account, action in commands:
            store, bot = start()
            first, idle = poll(bot), poll(bot)
            message, spent = server.say(account, action if "[" in action else f"[{action}]"), []
            while not server.replies(message):
                spent.append(poll(bot))
            runs.append((first, idle, sum(spent)))
            slowest = max(slowest, len(spent))
            store.close()
    first, *polls = map(min, zip(*runs, strict=True))
    yield f"chat on {kind}, {ROWS:,} rows, baseline: the first poll", first, "s"
    for what, seconds in zip(("an idle poll", "a poll that plays and answers a command"), polls, strict=True):
        yield f"  {what}", seconds, "s"
        yield "    of the first poll's CPU", seconds / first, "times"
    yield "  from a command to its answer (target: 2 or less)", slowest, "polls"
