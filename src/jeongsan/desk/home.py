"""The desk's own small files, which only this user can read."""

import json
from pathlib import Path
from threading import RLock
from typing import TypeVar

from jeongsan.tables.drafts import replace_file

T = TypeVar("T")


def make_private(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.chmod(0o700)


def write_privately(path: Path, text: str) -> None:
    make_private(path.parent)
    replace_file(path, text.encode(), mode=0o600)


class Preferences:
    """What the desk remembers, as one JSON file. It is read each time, since a second desk may have changed it."""

    def __init__(self, home: Path) -> None:
        self._path = home / "desk.json"
        self.lock = RLock()  # hold it from a `get` to the `set` that depends on it

    def get(self, name: str, default: T) -> T:
        value = self._read().get(name)
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: object) -> None:
        with self.lock:
            write_privately(self._path, json.dumps(self._read() | {name: value}, indent=1))

    def _read(self) -> dict[str, object]:
        """A missing or damaged file counts as empty: no campaign depends on it."""
        try:
            with self.lock:  # Windows can't replace a file that is being read
                return dict(json.loads(self._path.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return {}
