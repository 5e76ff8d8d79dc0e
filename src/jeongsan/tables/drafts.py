"""Writing a file whole or not at all: as a draft, which then takes its place."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

_TRIES, _PAUSE = 5, 0.05  # seconds
_ANYBODY = 0o666


def replace_file(path: Path, content: bytes, mode: int = _ANYBODY) -> None:
    """Write a file in one step, so that a kill or a full disk leaves the old one whole."""
    with draft_of(path, content, mode) as draft:
        move_over(draft, path)


@contextmanager
def draft_of(path: Path, content: bytes, mode: int = _ANYBODY) -> Iterator[Path]:
    """A hidden file beside `path`, whose content is on the disk. It is deleted afterwards, unless it was moved."""
    draft = draft_beside(path)
    try:
        write_through(draft, content, mode)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(4)}.jeongsan.tmp")


def write_through(path: Path, content: bytes, mode: int) -> None:
    """Write a new file, and wait until it is on the disk."""
    with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def move_over(draft: Path, path: Path) -> None:
    """Put a draft in a file's place. Windows refuses while anybody is reading the file, which is soon over."""
    for _ in range(_TRIES - 1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_PAUSE)
    draft.replace(path)
