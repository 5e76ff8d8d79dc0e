"""The output streams, made to behave when their reader goes away or their disk fills."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


class _Stream:
    """An output stream that outlives its reader, so that a command piped to `head` still writes its files."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would be CP949, which lacks emoji and some Hangul
            stream.reconfigure(encoding="utf-8", errors="replace")

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, step: Callable[..., object], *arguments: str) -> None:
        try:
            step(*arguments)
        except OSError as error:
            # The rest is dropped, or Python would meet the same error as it exits, and print it.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if error.errno not in _READER_GONE:
                raise


@contextmanager
def guarded_streams() -> Iterator[None]:
    with redirect_stdout(cast(TextIO, _Stream(sys.stdout))), redirect_stderr(cast(TextIO, _Stream(sys.stderr))):
        yield


def ignore_failed_clean_up() -> None:
    """Silence errors during garbage collection: on a full disk, openpyxl's half-written parts fail again there."""
    sys.unraisablehook = lambda failure: None
