"""What the desk remembers of each campaign's runners' sheets and bot."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from jeongsan.chat.mastodon import Mastodon
from jeongsan.chat.mastodon.tokens import stored_token
from jeongsan.desk.home import Preferences
from jeongsan.gsheets.connection import Clock

JobKind = Literal["sync", "bot"]


@dataclass(frozen=True)
class Connection:
    name: str = ""  # the campaign's, for when it isn't open
    runners_sheets: Sequence[tuple[str, str]] = ()  # a faction, or "" for everyone, and the URL of its spreadsheet
    server: str = ""  # the bot's
    token_file: str = ""  # blank if the token is where `jeongsan chat` looks for it
    job: JobKind | None = None  # what was started, and hasn't been stopped. The desk starts it again when it opens

    def mastodon(self, clock: Clock) -> Mastodon:
        return Mastodon(self.server, stored_token(Path(self.token_file) if self.token_file else None), clock)


class Connections:
    """A `Connection` for each campaign, by its path or URL."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def all(self) -> dict[str, Connection]:
        connections = {}
        for place, fields in self._preferences.get("connections", dict[str, Any]()).items():
            with suppress(TypeError):  # a damaged entry
                connections[place] = Connection(**fields)
        return connections

    def of(self, place: str) -> Connection:
        return self.all().get(place, Connection())

    def change(self, place: str, **changes: Any) -> Connection:
        with self._preferences.lock:
            changed = self.all() | {place: replace(self.of(place), **changes)}
            self._preferences.set("connections", {each: asdict(kept) for each, kept in changed.items()})
        return changed[place]
