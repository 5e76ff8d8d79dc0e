"""Serving the desk on loopback."""

import secrets
import socket
from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from jeongsan import limits
from jeongsan.desk.access.guard import LOOPBACK, RequestGuard
from jeongsan.desk.app import make_app
from jeongsan.desk.desk import Desk
from jeongsan.wording import Complaint, Text

_THREADS = 8
_LONGEST_BODY = 10 * limits.REQUEST_BYTES  # up to here the app refuses in words, and beyond it nothing is read
_WAKES_EVERY = 0.5  # seconds. On Windows, Ctrl-C can't interrupt a wait

_NO_PORT = Text(
    "Port {port} can't be used: another program may have it. Choose another, or leave out --port.",
    "{port}번 포트를 쓸 수 없습니다. 다른 프로그램이 쓰고 있을 수 있으니, 다른 번호를 고르거나 --port를 빼 주세요.",
)


class DeskServer:
    _server: Any  # waitress's stubs lack its port and its trigger

    def __init__(self, desk: Desk, port: int = 0) -> None:
        self._desk, self._sockets, key = desk, dict[int, socket.socket](), secrets.token_hex(16)
        app = RequestGuard(make_app(desk), key)
        try:
            socket.create_server((LOOPBACK, port)).close()  # on Windows, waitress would share a port that is taken
            self._server = create_server(
                app, self._sockets, host=LOOPBACK, port=port, threads=_THREADS, max_request_body_size=_LONGEST_BODY
            )
        except (OSError, OverflowError):
            raise Complaint(_NO_PORT(port=port)) from None
        self.url = f"http://{LOOPBACK}:{self._server.effective_port}/{key}/"

    def run(self) -> None:
        """Answer requests until the organiser quits, or presses Ctrl-C. Those under way are finished first."""
        loop = Thread(target=self._server.run, daemon=True)
        loop.start()
        try:
            while not self._desk.has_quit.wait(_WAKES_EVERY):
                pass
        finally:
            self._server.task_dispatcher.shutdown()
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
            loop.join()

    def close(self) -> None:
        self._desk.has_quit.set()
