"""Knowing whether this user has a desk open already, so that a second double-click shows that one."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from jeongsan.desk.home import make_private, write_privately

_TRIES, _PAUSE = 20, 0.1  # seconds


class FirstDesk:
    """A lock that the first desk holds, and a file with its address. The system frees the lock however a desk ends."""

    def __init__(self, home: Path) -> None:
        self._home, self._address = home, home / "address.txt"
        self._lock = FileLock(home / "desk.lock", mode=0o600)

    def claim(self) -> bool:
        """Become the first desk. False if another is."""
        try:
            make_private(self._home)
            self._lock.acquire(blocking=False)
            self._address.unlink(missing_ok=True)  # of a desk that was killed
        except Timeout:
            return False
        except OSError:
            pass  # a desk that can't keep its own files can still be used
        return True

    def announce(self, url: str) -> None:
        with suppress(OSError):
            write_privately(self._address, url)

    def address(self) -> str | None:
        """That of the first desk, which may have begun only a moment ago."""
        for _ in range(_TRIES):
            with suppress(OSError):
                return self._address.read_text(encoding="utf-8")
            time.sleep(_PAUSE)
        return None

    def release(self) -> None:
        if self._lock.is_locked:
            self._address.unlink(missing_ok=True)
            self._lock.release()
