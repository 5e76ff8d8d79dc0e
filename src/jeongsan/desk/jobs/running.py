"""The sync jobs and bots that the desk runs. Each is the command's own, in a thread, with a clock that can stop it."""

from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Literal

from jeongsan.chat.bot import Bot
from jeongsan.chat.folder import FolderStore
from jeongsan.chat.sheet import SheetStore
from jeongsan.desk import failures
from jeongsan.desk.jobs.connections import Connection, Connections, JobKind
from jeongsan.gsheets import connection as google_connection
from jeongsan.gsheets import is_url
from jeongsan.gsheets.audiences import RunnersSpreadsheet
from jeongsan.gsheets.connection import Clock, Google, Spreadsheet
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.signin import sign_in
from jeongsan.wording import Text

JobState = Literal["starting", "running", "retrying", "stopping", "failed"]

_LINES_KEPT = 50
_STOPS_WITHIN = 5  # seconds, unless a request is hanging. A job is safe to kill at any point

_TIMED = Text("{time} {line}", "{time} {line}")


class _StopRequested(BaseException):
    """Ends a job at its next pause, as Ctrl-C ends the command."""


class RunningJob:
    """One campaign's sync job or bot. It begins once the job that it takes `over` from has ended."""

    def __init__(self, place: str, connection: Connection, over: "RunningJob | None" = None) -> None:
        self.place, self.connection = place, connection
        self.lines = deque[Text](maxlen=_LINES_KEPT)
        self.failure: list[Text] = []  # why it ended by itself
        self._state: JobState = "starting"
        self._is_retrying = False
        self._stop, self._clock = Event(), Clock(google_connection.WALL_CLOCK.now, self._pause)
        self._thread = Thread(target=self._run, args=[over], daemon=True)
        self._thread.start()

    @property
    def state(self) -> JobState | None:
        """None once it has been stopped."""
        if self._stop.is_set():
            return "stopping" if self._thread.is_alive() else None
        return "failed" if self.failure else self._state

    def stop(self) -> None:
        self._stop.set()

    def wait(self, seconds: float | None) -> None:
        self._thread.join(seconds)

    def _run(self, over: "RunningJob | None") -> None:
        if over:
            over.wait(None)
        try:
            with suppress(_StopRequested):
                if not self._stop.is_set():
                    self._job().run()
        except Exception as error:
            self.failure = failures.explained(error)

    def _job(self) -> Job | Bot:
        if self.connection.job == "sync":
            return Job(*self._sheets(), self._tell)
        platform = self.connection.mastodon(self._clock)
        if is_url(self.place):
            return Bot(SheetStore(*self._sheets(), self._tell), platform, self._tell)
        return Bot(FolderStore(Path(self.place), self._clock), platform, self._tell)

    def _sheets(self) -> tuple[Spreadsheet, list[RunnersSpreadsheet]]:
        google = Google(sign_in(), self._tell, self._clock)
        runners = self.connection.runners_sheets
        return google.open(self.place), [RunnersSpreadsheet(google.open(url), name or None) for name, url in runners]

    def _tell(self, text: Text) -> None:
        time = datetime.fromtimestamp(self._clock.now()).strftime("%H:%M:%S")
        self.lines.append(text if "time" in text.fields else _TIMED(time=time, line=text))
        self._is_retrying = "failure" in text.fields  # "{failure} Trying again in…", just before the pause

    def _pause(self, seconds: float) -> None:
        self._state, self._is_retrying = "retrying" if self._is_retrying else "running", False
        if self._stop.wait(seconds):
            raise _StopRequested


class Jobs:
    """At most one for each campaign. It goes on while another campaign is open, and ends with the desk."""

    def __init__(self, connections: Connections) -> None:
        self._connections, self._lock = connections, RLock()
        self._jobs: dict[str, RunningJob] = {}

    def all(self) -> list[RunningJob]:
        with self._lock:
            return [job for job in self._jobs.values() if job.state]

    def start(self, place: str, kind: JobKind) -> None:
        """Start a job as the campaign's connection now is, in place of any other."""
        with self._lock:
            connection = self._connections.change(place, job=kind)
            if before := self._jobs.get(place):
                before.stop()
            self._jobs[place] = RunningJob(place, connection, over=before)

    def restart(self, place: str) -> None:
        """Have a campaign's job, if it has one, take up a change to its connection."""
        with self._lock:
            if place in self._jobs and (kind := self._connections.of(place).job):
                self.start(place, kind)

    def stop(self, place: str) -> None:
        with self._lock:
            if job := self._jobs.get(place):
                job.stop()
                self._connections.change(place, job=None)

    def resume(self) -> list[Connection]:
        """Start those that were running when the desk last closed."""
        left_on = {place: each for place, each in self._connections.all().items() if each.job}
        with self._lock:
            self._jobs |= {place: RunningJob(place, each) for place, each in left_on.items()}
        return list(left_on.values())

    def close(self) -> None:
        jobs = self.all()
        for job in jobs:
            job.stop()
        for job in jobs:
            job.wait(_STOPS_WITHIN)
