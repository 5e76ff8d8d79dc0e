"""Finding odds in a process of their own, so that a server goes on answering while every core is busy.

The question goes to that process's standard input, and its progress and its answer come back by its standard output.
It stops when nobody reads that any more, so cancelling it and the end of this process are the same thing.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Thread
from typing import IO, NamedTuple

from jeongsan.engine.schema.edits import PlainTables
from jeongsan.odds.balance import Balance, balance
from jeongsan.odds.duel import Duel, duel
from jeongsan.odds.simulation import Progress, SimulationOptions
from jeongsan.odds.workers import all_cores
from jeongsan.tables.plain import read_plain
from jeongsan.wording import Complaint, Text

# With warnings on, a cancelled job would tell the desk's window of the semaphores that were tidied up after it.
_COMMAND = [sys.executable, "-P", "-W", "ignore", "-c", f"from {__name__} import answer_parent; answer_parent()"]
_BEAT = 0.2  # seconds between two reports of progress

_CANCELLED = Text("The calculation was cancelled.", "계산을 취소했습니다.")
_STOPPED = Text(
    "The calculation stopped unexpectedly. Try again, or with fewer fights.",
    "계산이 도중에 멈췄습니다. 다시 실행하거나 전투 횟수를 줄여 보세요.",
)


class OddsQuestion(NamedTuple):
    """The odds of two sides or, with none, of the whole roster."""

    tables: PlainTables
    sides: tuple[str, str] | None = None
    chance: float | None = None  # that is wanted for a party, against a boss
    fights: int | None = None
    plain: bool = False


class OddsJob:
    """It starts at once, and goes on while it `is_wanted`.

    `answer` is None until it is done, and a `Text` if it says why there are no odds.
    """

    def __init__(self, question: OddsQuestion, is_wanted: Callable[[], bool] = lambda: True) -> None:
        self.question, self.progress = question, 0.0
        self.answer: Duel | Balance | Text | None = None
        self._is_wanted, self._is_cancelled = is_wanted, False
        self._thread = Thread(target=self._follow, daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._is_cancelled = True

    def wait(self) -> None:
        """Wait until its process has ended."""
        self._thread.join()

    def _follow(self) -> None:
        try:
            with subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
                assert process.stdin and process.stdout
                with process.stdin:
                    pickle.dump(self.question, process.stdin)
                self.answer = self._read_answer(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.answer = _STOPPED

    def _read_answer(self, output: IO[bytes]) -> Duel | Balance | Text:
        while self._is_wanted() and not self._is_cancelled:
            message: float | Duel | Balance | Text = pickle.load(output)
            if not isinstance(message, float):
                return message
            self.progress = max(self.progress, message)
        return _CANCELLED


# In the job's own process.


def answer_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    question, done = pickle.load(sys.stdin.buffer), deque([0.0], maxlen=1)
    with ThreadPoolExecutor(1) as thread:
        answer = thread.submit(_answer, question, done.append)
        while not wait([answer], _BEAT).done:
            _send(float(done[0]))
    _send(answer.result())


def _send(message: object) -> None:
    try:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)  # nobody is reading. Any workers end with this process


def _answer(question: OddsQuestion, progress: Progress) -> Duel | Balance | Text:
    options = SimulationOptions(question.fights, plain=question.plain, cores=all_cores(), progress=progress)
    try:
        campaign = read_plain(question.tables)
        if question.sides is None:
            return balance(campaign, options)
        return duel(campaign, *question.sides, options, question.chance)
    except Complaint as complaint:
        return complaint.text
