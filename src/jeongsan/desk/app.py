"""The desk's Flask app.

A request passes `RequestGuard`, and then a screen's function in `screens` answers it in JSON. That screen's script in
`static/screens` draws the answer. Whatever a function raises becomes a message on the page.
"""

import mimetypes

from flask import Flask, Response, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from jeongsan import limits, pages
from jeongsan.desk import failures
from jeongsan.desk.desk import Desk
from jeongsan.desk.screens import connect, fight, frame, people, publish, rules, start, tonight
from jeongsan.desk.web import Json, current_desk, said
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.wording import LANGUAGES, Complaint, Text

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# Windows's registry may call any of these text/plain, which a browser would refuse to use.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}

_TOO_LARGE = Text(
    "That is too large: the desk takes {megabytes} MB at a time.",
    "너무 큽니다. 한 번에 {megabytes} MB까지 보낼 수 있습니다.",
)
_MALFORMED = Text(
    "The desk didn't understand that request ({code}). Reload the page, and try again.",
    "데스크가 요청을 이해하지 못했습니다({code}). 페이지를 새로 고친 뒤 다시 해 주세요.",
)


def make_app(desk: Desk) -> Flask:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("jeongsan.desk", template_folder="static")
    app.config.update(DESK=desk, MAX_CONTENT_LENGTH=limits.REQUEST_BYTES)
    app.register_blueprint(frame.routes, url_prefix="/api")
    for screen in (start, tonight, rules, fight, people, publish, connect):
        app.register_blueprint(screen.routes, url_prefix=f"/api/{screen.routes.name}")
    app.get("/")(_page)
    app.get("/pages/<path:name>")(_shared_file)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(Exception, _failure)
    app.after_request(_with_headers)
    return app


def _page() -> str:
    """The one page. Its language and theme are kept here, since a browser forgets them when the port changes."""
    preferences = current_desk().preferences
    language = preferences.get("language", "") or request.accept_languages.best_match(LANGUAGES, "en")
    return render_template("index.html", language=language, theme=preferences.get("theme", ""))


def _shared_file(name: str) -> Response:
    return send_from_directory(pages.FOLDER, name)


def _refusal(error: HTTPException) -> tuple[Json, int]:
    if isinstance(error, RequestEntityTooLarge):
        return {"message": said(_TOO_LARGE(megabytes=limits.REQUEST_BYTES // 10**6))}, 413
    return {"message": said(_MALFORMED(code=error.code))}, error.code or 400


def _failure(error: Exception) -> tuple[Json, int]:
    status = 400 if isinstance(error, Complaint | CampaignError) else 500
    return {"message": "\n".join(map(said, failures.explained(error)))}, status


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
