"""What a command costs with a long table of replies, beside a short one. Only the job's own CPU time counts."""

import csv
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import thread_time
from unittest import mock

from benchmarks.measuring import Figure
from jeongsan import Session, load_campaign
from jeongsan.chat.bot import EVERY, Bot
from jeongsan.chat.folder import FolderStore
from jeongsan.chat.mastodon import Mastodon
from jeongsan.chat.sheet import SheetStore
from jeongsan.chat.store import Store
from jeongsan.gsheets.connection import Clock, Google
from jeongsan.gsheets.set_up import set_up
from jeongsan.gsheets.signin import sign_in
from jeongsan.workbook.files import write_folder
from tests.chat import standin as chat
from tests.gsheets.standin import StandIn, network

FEW, MANY, COMMANDS, RUNNERS = 50, 5_000, 20, 30
_PROSE = "먼지가 내려앉은 {number}번째 방이다. {{캐릭터}}은(는) 한참을 둘러보았다.\n\n창밖에서 종소리가 들린다."


def measure() -> Iterator[Figure]:
    stores = {"a CSV folder": _csv_folder, "a workbook's folder": _workbook_folder, "a Google Sheet": _google_sheet}
    routes = {f"chat on {kind}, from mention to answer": partial(_in_chat, store) for kind, store in stores.items()}
    for route, cost in {"Session.play": _in_a_session, **routes}.items():
        costs = []
        for replies in (FEW, MANY):
            with tempfile.TemporaryDirectory() as folder:
                _write_campaign(Path(folder), replies)
                costs.append(cost(Path(folder)))
        yield f"{route}, baseline: {FEW} replies", costs[0] * 1000, "ms"
        yield f"  {MANY:,} replies", costs[1] * 1000, "ms"
        yield "  ratio (target: 2 or less)", costs[1] / costs[0], "times"


def _write_campaign(folder: Path, replies: int) -> None:
    """Half of the replies have a keyword each, and the other half are one random table."""
    rooms = [
        [
            "search",
            f"room{n}",
            f"clue >= {n % 3}" if n % 3 else "",
            "",
            _PROSE.format(number=n),
            f"clue + 1; money + {n}",
        ]
        for n in range(replies // 2)
    ]
    prizes = [["draw", "", "", 1 + n % 9, _PROSE.format(number=n), f"money + {n}"] for n in range(replies // 2)]
    settings = {"system": "custom", "seed": "js-replies", "purse": "personal", "counters": "clue"}
    tabs = {
        "settings": [["key", "value"], *settings.items(), ["chat_organisers", "gm"]],
        "roster": [["name", "account"], *([f"R{n}", f"runner{n}"] for n in range(RUNNERS))],
        "skills": [["name", "effect", "amount"], ["Hit", "damage", "d6"]],
        "replies": [["command", "keyword", "requires", "weight", "text", "changes"], *rooms, *prizes],
        "log": [["id", "time", "actor", "action", "target", "value", "dice", "ready"]],
    }
    for name, grid in tabs.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(grid)


def _commands() -> Iterator[tuple[int, str]]:
    for n in range(COMMANDS):
        yield n % RUNNERS, "[draw]" if n % 2 else f"[search/room{n // 3 * 3}]"


def _in_a_session(folder: Path) -> float:
    session, spent = Session(load_campaign(folder)), []
    for number, (runner, action) in enumerate(_commands(), 1):
        started = thread_time()
        assert session.play(id=number, actor=f"R{runner}", action=action)["status"] == "ok"
        spent.append(thread_time() - started)
    return median(spent)


def _in_chat(store_of, folder: Path) -> float:
    with StandIn() as standin, network.routed_to(standin.url):
        clock = Clock(standin.clock.now, standin.clock.sleep)
        with chat.Mastodon(clock) as server:
            server.sign_up("gm", *(f"runner{n}" for n in range(RUNNERS)))
            store, spent = store_of(folder, standin, clock), []
            bot = Bot(store, Mastodon(server.url, chat.TOKEN, clock), lambda text: None)
            bot.poll()
            for runner, action in _commands():
                message, seconds = server.say(f"runner{runner}", action), 0.0
                while not server.replies(message):
                    clock.sleep(EVERY)
                    started = thread_time()  # the stand-in answers in other threads
                    bot.poll()
                    seconds += thread_time() - started
                spent.append(seconds)
            store.close()
    return median(spent)


def _csv_folder(folder: Path, standin: StandIn, clock: Clock) -> Store:
    return FolderStore(folder, clock)


def _workbook_folder(folder: Path, standin: StandIn, clock: Clock) -> Store:
    write_folder(load_campaign(folder), folder / "desk")
    return FolderStore(folder / "desk", clock)


def _google_sheet(folder: Path, standin: StandIn, clock: Clock) -> Store:
    (key := folder / "key.json").write_text(json.dumps(standin.accounts.service_account()))
    google = Google(sign_in(key), lambda text: None, clock)
    google.http.set_timeout(600)  # the stand-in is slow to take so long a sheet
    spreadsheet = google.open(standin.create().url)
    with mock.patch("jeongsan.workbook.campaign.SPARE_LOG_ROWS", 1):
        set_up(spreadsheet, load_campaign(folder))
    clock.sleep(60)  # set-up has spent most of this minute's quota
    return SheetStore(spreadsheet, (), lambda text: None)
