"""Writing a file whole or not at all: as a draft, which then takes its place."""

import os
import time
from contextlib import suppress
from pathlib import Path

_TRIES, _PAUSE = 5, 0.05  # seconds


def move_over(draft: Path, path: Path) -> None:
    """Put a draft in a file's place. Windows refuses while anybody is reading the file, which is soon over."""
    for _ in range(_TRIES - 1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_PAUSE)
    draft.replace(path)


def write_through(path: Path, content: bytes) -> None:
    """Write a new file, and wait until it is on the disk."""
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
