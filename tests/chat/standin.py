"""A stand-in for Mastodon 4.4 on loopback, from its documentation and source. It was never compared with a real one.

It is strict where that is worse for a bot: a stranger's direct post is filtered unless `include_filtered` is sent, any
`@name` in a post's text can read it, an idempotency key lasts an hour, a post with no visibility is public, and the
limits on length, posts, requests and paging are enforced. Whatever it doesn't implement is noted in `problems`.

Runners have the default notification policy, which `notified` applies. With `is_longwhile`, it has that fork's
differences: direct posts are missing from an account's own list, and have an hourly limit of their own, whose headers
are those of the other limit; public posts become private; and a post holds 1,000 characters.
"""

import contextlib
import html
import json
import random
import re
import socket
import socketserver
import threading
import traceback
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler
from itertools import count
from urllib.parse import parse_qs, urlsplit

DOMAIN, BOT, TOKEN = "war.example", "bot", "very-secret-token"
FAULTS = ("500", "html_502", "html_200", "429", "drop", "lost_reply")
MENTION = re.compile(r"(?<![=/\w])@([A-Za-z0-9_]+(?:[.-]+[A-Za-z0-9_]+)*)(@[\w.-]*\w)?")
LINK = re.compile(r"https?://\S+")


@dataclass
class Status:
    id: str
    author: str
    time: float
    text: str
    mentions: list
    visibility: str = "direct"
    spoiler: str = ""
    reply_to: str | None = None
    media: list = field(default_factory=list)
    earlier: list = field(default_factory=list)
    deleted: bool = False

    @property
    def body(self):
        """Without the mentions that it starts with."""
        return re.sub(r"^(@\S+\s+)+", "", self.text)


class Refused(Exception):
    pass


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Mastodon:
    def __init__(self, clock):
        self.clock, self.problems = clock, []
        self.accounts, self.statuses, self.notifications, self.media = {BOT: "1"}, {}, [], {}
        self.scopes, self.bots = ["read", "write"], set()
        self.post_limit, self.longest, self.remembers_keys = 300, 500, True
        self.version, self.is_longwhile, self.direct_limit = "4.4.0", False, 1000
        self.not_following, self.unmet, self.account_trouble = set(), set(), ""
        self.refused_requests = 0  # for being over a limit
        self.fault = lambda method, path: None
        self._filtered = set()  # of a post's id and a reader
        self._numbers, self._keys, self._counts, self._lock = count(1), {}, {}, threading.RLock()
        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads, self._server.standin = True, self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    # What people do.

    def sign_up(self, *names):
        for name in names:
            self.accounts.setdefault(name, str(len(self.accounts) + 1))

    def become_longwhile(self):
        self.is_longwhile, self.longest = True, 1000

    def say(self, author, text, visibility="direct", **rest):
        """Mentions the bot."""
        return self.write(author, f"@{BOT} {text}", visibility, **rest)

    def write(self, author, text, visibility="direct", **rest):
        self.sign_up(author)
        with self._lock:
            status = self._create(author, text, visibility=visibility, **rest)
            if BOT in status.mentions:
                self.notify({"type": "mention", "status": status})
        return status

    def reply(self, author, parent, text):
        """As the web client does, which copies the content warning."""
        return self.say(author, text, reply_to=parent.id, spoiler=parent.spoiler)

    def notify(self, notification):
        self.notifications.append({"id": str(len(self.notifications) + 95), "time": self.clock.now(), **notification})

    def edit(self, status, text):
        """Only somebody whom the edit adds is notified."""
        status.earlier.append(status.text)
        status.text, before = f"@{BOT} {text}", status.mentions
        status.mentions = self._mentioned(status.text)
        if BOT not in before:
            self.notify({"type": "mention", "status": status})

    def fail_randomly(self, seed, one_in=5):
        dice = random.Random(seed)
        self.fault = lambda method, path: None if dice.randrange(one_in) else dice.choice(FAULTS)

    @property
    def posts(self):
        return [each for each in self.statuses.values() if each.author == BOT]

    def read_by(self, name):
        return [each for each in self.posts if name in each.mentions or each.visibility != "direct"]

    def notified(self, name):
        """The bot's posts that reach this account's notifications."""
        return [each for each in self.posts if name in each.mentions and (each.id, name) not in self._filtered]

    def replies(self, status):
        return [each for each in self.posts if each.reply_to == status.id]

    # The API.

    def respond(self, method, url, headers, payload):
        """A status code, a body and headers; or None to drop the connection."""
        parts = urlsplit(url)
        fault = self.fault(method, parts.path)
        if fault == "drop":
            return None
        if fault in ("html_502", "html_200"):
            return int(fault[-3:]), "<html>Bad gateway</html>", {}
        if fault in ("500", "429"):
            return int(fault), {"error": "Try again"}, {"X-RateLimit-Reset": iso(self.clock.now() + 4)}
        self._headers = {}
        try:
            with self._lock:
                reply = self._route(method, parts.path.rstrip("/"), self._params(parts, headers, payload), headers)
        except Refused as refused:
            reply = refused.args[0], {"error": refused.args[1]}
        return None if fault == "lost_reply" else (*reply, self._headers)

    def _params(self, parts, headers, payload):
        kind = headers.get("Content-Type", "")
        if "json" in kind:
            return json.loads(payload)
        if "multipart" in kind:
            described = re.search(rb'name="description"\r\n\r\n(.*?)\r\n--', payload, re.DOTALL)
            return {"description": described and described[1].decode(), "is_png": b"\x89PNG\r\n" in payload}
        pairs = parse_qs(f"{parts.query}&{payload.decode()}").items()
        return {key.removesuffix("[]"): values if key.endswith("[]") else values[-1] for key, values in pairs}

    def _route(self, method, path, params, headers):
        if path == "/api/v1/instance":
            self._headers = {"Deprecation": "@1668384000"}
        if path in ("/api/v1/instance", "/api/v2/instance"):
            limits = {"statuses": {"max_characters": self.longest}}
            return 200, {"uri" if "v1" in path else "domain": DOMAIN, "version": self.version, "configuration": limits}
        if headers.get("Authorization") != f"Bearer {TOKEN}":
            raise Refused(401, "The access token is invalid")
        if self.account_trouble:
            raise Refused(403, self.account_trouble)
        self._count("requests", 300, 300)
        if params.keys() & {"min_id", "max_id", "since_id"}:
            self._count("paging", 300, 900)
        match method, path.split("/")[3:]:
            case "GET", ["apps", "verify_credentials"]:
                return 200, {"name": "bot", "scopes": self.scopes}
            case "GET", ["accounts", "verify_credentials"]:
                return self._allowed("read:accounts"), self._account(BOT)
            case "GET", ["accounts", "lookup"]:
                if (name := params["acct"].removesuffix(f"@{DOMAIN}")) not in self.accounts.keys() - self.unmet:
                    raise Refused(404, "Record not found")
                return 200, self._account(name)
            case "GET", ["accounts", "search"]:
                if params.get("resolve") in ("1", "true"):
                    self.unmet.discard(params["q"])
                found = [name for name in self.accounts if name.startswith(params["q"]) and name not in self.unmet]
                return self._allowed("read:accounts"), list(map(self._account, found))
            case "GET", ["accounts", "1", "followers"]:
                names = [name for name in self.accounts if name not in {BOT, *self.not_following}]
                page = self._linked_page(names, self.accounts.get, params, 40, 80)
                return self._allowed("read:accounts"), list(map(self._account, page))
            case "GET", ["conversations"]:
                page = self._linked_page(self._conversations(), lambda each: each["last_status"]["id"], params, 20, 40)
                return self._allowed("read:statuses"), page
            case "GET", ["statuses", id]:
                return self._allowed("read:statuses"), self._status(self._visible(id))
            case "GET", ["statuses", id, "context"]:
                status = self._visible(id)
                below = [each for each in self.statuses.values() if status in self._ancestors(each)]
                parts = {"ancestors": self._ancestors(status)[::-1], "descendants": below}
                return 200, {key: [self._status(s) for s in part if self._can_see(s)] for key, part in parts.items()}
            case "GET", ["accounts", "1", "statuses"]:
                listed = [each for each in self.posts if not (self.is_longwhile and each.visibility == "direct")]
                page = self._page(listed, lambda each: each.id, params, 20, 40)
                return self._allowed("read:statuses"), list(map(self._status, page))
            case "GET", ["notifications"]:
                return self._allowed("read:notifications"), self._notifications(params)
            case "GET", ["statuses", id, "history"]:
                status = self._visible(id)
                texts = map(self._html, [*status.earlier, status.text])
                return self._allowed("read:statuses"), [{"content": t, "spoiler_text": status.spoiler} for t in texts]
            case "POST", ["statuses"]:
                return self._allowed("write:statuses"), self._status(self._post(params, headers["Idempotency-Key"]))
            case "POST", ["media"]:
                self._allowed("write:media")
                self.media[id := str(next(self._numbers))] = params | {"ready": self.clock.now() + 2}
                return 202, {"id": id, "url": None}
            case "GET", ["media", id]:
                is_ready = self.clock.now() >= self.media[id]["ready"]
                return (200, {"id": id, "url": f"https://{DOMAIN}/{id}.png"}) if is_ready else (206, {"id": id})
        raise NotImplementedError(f"{method} {path}")

    def _allowed(self, scope):
        if scope not in self.scopes and scope.partition(":")[0] not in self.scopes:
            raise Refused(403, "This action is outside the authorized scopes")
        return 200

    def _count(self, family, limit, period):
        """Windows are fixed, and start at multiples of their length."""
        key = family, int(self.clock.now() // period)
        is_over = self._counts.get(key, 0) >= limit
        self._counts[key] = min(self._counts.get(key, 0) + 1, limit)
        if family == "direct":
            self._report("posts", self.post_limit, 3 * 3600, always=is_over)
        else:
            self._report(family, limit, period)
        if is_over:
            self.refused_requests += 1
            raise Refused(429, "Too many requests")

    def _report(self, family, limit, period, always=False):
        """The headers are those of the limit with least left."""
        window = int(self.clock.now() // period)
        left = max(limit - self._counts.get((family, window), 0), 0)
        if always or left <= self._headers.get("X-RateLimit-Remaining", left):
            reset = iso((window + 1) * period)
            self._headers = {"X-RateLimit-Limit": limit, "X-RateLimit-Remaining": left, "X-RateLimit-Reset": reset}

    def _linked_page(self, items, id_of, params, usual, most):
        page = self._page(items, id_of, params, usual, most)
        if len(page) == min(int(params.get("limit", usual)), most):
            self._headers["Link"] = f'<https://{DOMAIN}/api/v1/more?max_id={id_of(page[-1])}>; rel="next"'
        return page

    def _can_see(self, status):
        is_open = status.visibility in ("public", "unlisted")
        return not status.deleted and (is_open or BOT in (status.author, *status.mentions))

    def _visible(self, id):
        if id not in self.statuses or not self._can_see(self.statuses[id]):
            raise Refused(404, "Record not found")
        return self.statuses[id]

    def _ancestors(self, status):
        """Nearest first."""
        above = []
        while status := self.statuses.get(status.reply_to):
            above.append(status)
        return above

    def _conversations(self):
        """One for each thread and set of people, with only its last post. Oldest first."""
        last = {}
        for status in self.statuses.values():
            if status.visibility == "direct" and self._can_see(status):
                root = [status, *self._ancestors(status)][-1]
                last[root.id, frozenset({status.author, *status.mentions} - {BOT})] = status
        return [
            {"id": status.id, "accounts": list(map(self._account, names)), "last_status": self._status(status)}
            for (_, names), status in sorted(last.items(), key=lambda item: int(item[1].id))
        ]

    def _is_filtered(self, post, name):
        """A direct post from an account that one doesn't follow is, unless one wrote to it directly up the thread."""
        if self.version < "4.3" or post.visibility != "direct" or name not in self.not_following:
            return False
        above = self._ancestors(post)
        return not any(each.author == name and each.visibility == "direct" and BOT in each.mentions for each in above)

    def _page(self, items, id_of, params, usual, most):
        """Newest first. `min_id` gives the page just after it, and `since_id` the newest."""
        limit, low = min(int(params.get("limit", usual)), most), int(params.get("min_id") or params.get("since_id", 0))
        items = [each for each in items if low < int(id_of(each)) < int(params.get("max_id", 10**30))]
        return (items[:limit] if "min_id" in params else items[-limit:])[::-1]

    def _notifications(self, params):
        def is_shown(each):
            status = each.get("status")
            is_filtered = status and status.visibility == "direct" and params.get("include_filtered") != "true"
            return each["type"] in params.get("types", [each["type"]]) and not (
                is_filtered or (status and status.deleted)
            )

        page = self._page(filter(is_shown, self.notifications), lambda each: each["id"], params, 40, 80)
        return [
            {"id": each["id"], "type": each["type"], "created_at": iso(each["time"])}
            | ({"status": self._status(s), "account": self._account(s.author)} if (s := each.get("status")) else {})
            for each in page
        ]

    def _post(self, params, key):
        made = self._keys.get(key)
        if made and self.remembers_keys and self.clock.now() - made.time < 3600:
            return made
        text, spoiler, reply_to = params["status"], params.get("spoiler_text", ""), params.get("in_reply_to_id")
        if reply_to and (reply_to not in self.statuses or self.statuses[reply_to].deleted):
            raise Refused(404, "The post you are trying to reply to does not appear to exist.")
        if len(spoiler + MENTION.sub(r"@\1", LINK.sub("x" * 23, text))) > self.longest:
            raise Refused(422, f"Validation failed: Text character limit of {self.longest} exceeded")
        allowed = params.get("allowed_mentions")
        if allowed is not None and any(self.accounts[name] not in allowed for name in self._mentioned(text)):
            raise Refused(422, "Post would be sent to unexpected accounts")
        media = [self.media[id] for id in params.get("media_ids", ())]
        if any(self.clock.now() < each["ready"] for each in media):
            raise Refused(422, "Cannot attach files that have not finished processing.")
        visibility = params.get("visibility", "public")
        if self.is_longwhile and visibility == "direct":
            self._count("direct", self.direct_limit, 3600)
        else:
            self._count("posts", self.post_limit, 3 * 3600)
        if self.is_longwhile and visibility == "public":
            visibility = "private"
        made = self._create(BOT, text, visibility=visibility, spoiler=spoiler, reply_to=reply_to, media=media)
        self._filtered |= {(made.id, name) for name in made.mentions if self._is_filtered(made, name)}
        if key:
            self._keys[key] = made
        return made

    def _create(self, author, text, **rest):
        id = str((int(self.clock.now() * 1000) << 16) + next(self._numbers))
        status = self.statuses[id] = Status(id, author, self.clock.now(), text, self._mentioned(text), **rest)
        return status

    def _mentioned(self, text):
        names = (name.lower() + host.removesuffix(f"@{DOMAIN}") for name, host in MENTION.findall(text))
        return [name for name in dict.fromkeys(names) if name in self.accounts]

    def _account(self, name):
        return {"id": self.accounts[name], "username": name.partition("@")[0], "acct": name, "bot": name in self.bots}

    def _html(self, text):
        link = rf'<span class="h-card"><a href="https://{DOMAIN}/@\1" class="u-url mention">@<span>\1</span></a></span>'
        paragraphs = MENTION.sub(link, html.escape(text)).split("\n\n")
        return "".join("<p>" + each.replace("\n", "<br />") + "</p>" for each in paragraphs)

    def _status(self, status):
        return {
            "id": status.id,
            "created_at": iso(status.time),
            "edited_at": iso(self.clock.now()) if status.earlier else None,
            "account": self._account(status.author),
            "content": self._html(status.text),
            "spoiler_text": status.spoiler,
            "visibility": status.visibility,
            "in_reply_to_id": status.reply_to,
            "mentions": list(map(self._account, status.mentions)),
        }


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass

    def do_GET(self):
        standin = self.server.standin
        payload = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            reply = standin.respond(self.command, self.path, self.headers, payload)
        except Exception:
            standin.problems.append(traceback.format_exc())
            reply = 401, {"error": "The stand-in failed"}, {}  # which stops the job
        if reply is None:
            self.close_connection = True
            self.connection.shutdown(socket.SHUT_RDWR)
            return
        code, body, headers = reply
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response_only(code)
        kind = "text/html" if isinstance(body, str) else "application/json"
        date = formatdate(standin.clock.now(), usegmt=True)
        for name, value in {"Date": date, "Content-Type": kind, "Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_PUT = do_DELETE = do_GET
