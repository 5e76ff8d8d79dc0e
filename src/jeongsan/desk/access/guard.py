"""Letting nobody in but the browser that was given the desk's address."""

import hmac
import secrets
import time
from collections.abc import Iterable
from urllib.parse import urljoin, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug import Request, Response
from werkzeug.utils import redirect

from jeongsan.wording import LANGUAGES, Text

LOOPBACK = "127.0.0.1"
_INVITATION_LASTS = 300 * 10**9  # nanoseconds

_REFUSED = Text(
    "Open the desk by the address that its window shows, or start Jeongsan again.",
    "정산 창에 표시된 주소로 열거나, 정산을 다시 시작해 주세요.",
)


def invitation(url: str) -> str:
    """An address that leads to the desk's, once and soon. Other users can read what a browser was started with."""
    made = str(time.time_ns())
    return urljoin(url, f"/{made}-{_signature(urlsplit(url).path.strip('/'), made)}")


def _signature(key: str, made: str) -> str:
    return hmac.new(key.encode(), made.encode(), "sha256").hexdigest()[:32]


class RequestGuard:
    """Passes on a request only if its path starts with the key, and it was made by the desk's own pages.

    A key in the path needs no cookie, which browsers would also send to every other port of this computer.
    """

    def __init__(self, app: WSGIApplication, key: str) -> None:
        self._app, self._key = app, key
        self._used_invitations: set[str] = set()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = shift_path_info(environ) or ""
        if _is_from_the_desk(Request(environ)):
            if secrets.compare_digest(given.encode(), self._key.encode()):
                return self._app(environ, start_response)
            if self._takes_invitation(given):
                return redirect(f"/{self._key}/", 303)(environ, start_response)
        return Response("\n".join(map(_REFUSED.say, LANGUAGES)), 403)(environ, start_response)

    def _takes_invitation(self, given: str) -> bool:
        made, _, signature = given.partition("-")
        if not secrets.compare_digest(signature.encode(), _signature(self._key, made).encode()):
            return False
        is_new = made not in self._used_invitations
        self._used_invitations.add(made)
        return is_new and abs(time.time_ns() - int(made)) < _INVITATION_LASTS


def _is_from_the_desk(request: Request) -> bool:
    host, port = request.headers.get("Host"), request.environ["SERVER_PORT"]
    return (
        host in [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]
        and request.origin in (None, f"http://{host}")
        and (request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin") or _follows_the_link(request))
    )


def _follows_the_link(request: Request) -> bool:
    """Whether the desk's address was clicked, as in a note or a web terminal. Showing the page changes nothing."""
    return request.method == "GET" and request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
