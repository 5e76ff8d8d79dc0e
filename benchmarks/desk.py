"""A pasted message on the desk, through its HTTP routes, beside a replay of the whole log."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from time import process_time
from unittest import mock
from zoneinfo import ZoneInfo

from benchmarks.logs import long_campaign
from benchmarks.measuring import Figure
from jeongsan import load_campaign, resolve
from jeongsan.desk.app import make_app
from jeongsan.desk.desk import Desk
from jeongsan.gsheets.connection import WALL_CLOCK
from jeongsan.tables.reader import read_campaign
from jeongsan.workbook.files import write_folder

ROWS, MESSAGES, REPLAYS = 5_000, 50, 3
_SENT_CELLS = ("actor", "action", "target", "value", "dice")


def measure(system: str, rows: int) -> Iterator[Figure]:
    tabs = long_campaign(rows + MESSAGES, system)
    header, later = tabs["log"][0], tabs["log"][rows + 1 :]
    times = [row.time.replace(tzinfo=ZoneInfo("Asia/Seoul")).timestamp() for row in read_campaign(tabs).log[rows:]]
    clock = mock.Mock(return_value=times[0])
    with (
        tempfile.TemporaryDirectory() as place,
        mock.patch("jeongsan.gsheets.connection.WALL_CLOCK", WALL_CLOCK._replace(now=clock)),
    ):
        write_folder(read_campaign(tabs | {"log": tabs["log"][: rows + 1]}), folder := Path(place, "campaign"))
        campaign = load_campaign(folder)
        replay = min(_seconds(lambda: resolve(campaign)) for _ in range(REPLAYS))
        desk = Desk(Path(place, "home"))
        desk.open(str(folder))
        client = make_app(desk).test_client()

        def get(*paths: str) -> None:
            assert all(client.get(path).status_code == 200 for path in paths)

        def send(number: int) -> None:
            cells = {key: cell for key, cell in zip(header, later[number], strict=True) if key in _SENT_CELLS}
            reply = client.post("/api/tonight/send", json={"ticket": str(number), "cells": cells, "trustsDice": True})
            assert reply.json["row"], reply.json

        runs = []
        for number, time in enumerate(times):
            clock.return_value = time
            message = _seconds(partial(send, number))
            screen = _seconds(lambda: get("/api/tonight/now", "/api/tonight/log"))
            runs.append((message, screen, _seconds(lambda: get("/api/pulse"))))
        desk.close()
    message, screen, pulse = map(mean, zip(*runs, strict=True))
    yield f"the desk at {rows:,} rows, a pasted message's ruling", message, "s"
    yield "  baseline: a replay", replay, "s"
    yield "  ratio (at most 0.1)", message / replay, "times"
    yield "  drawing Tonight again", screen, "s"
    yield "  an idle pulse", pulse, "s"


def _seconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return process_time() - started
