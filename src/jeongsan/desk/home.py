"""The desk's own small files, which only this user can read."""

import json
import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import RLock
from typing import TypeVar

T = TypeVar("T")


def make_private(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.chmod(0o700)


def write_privately(path: Path, text: str) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole."""
    make_private(path.parent)
    draft = NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False)  # noqa: SIM115
    try:
        with draft:
            draft.write(text)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    finally:
        Path(draft.name).unlink(missing_ok=True)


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
