"""One process at a time writes to the database or checkpoints it.

SQLite allows a checkpoint beside a write, and before version 3.51.3 the two can race when the
write-ahead log starts again, which corrupts the database. Debian ships such versions.
"""

import fcntl
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from edge_ear.errors import StorageFault
from edge_ear.storage.files import file_faults, open_private

POLL_SECONDS = 0.001


@contextmanager
def unsuspended() -> Iterator[None]:
    """Puts Ctrl-Z off until the end: a command stopped with the lock would shut the door."""
    in_main = threading.current_thread() is threading.main_thread()
    if not in_main or signal.getsignal(signal.SIGTSTP) != signal.SIG_DFL:
        yield
        return
    asked: list[int] = []
    signal.signal(signal.SIGTSTP, lambda number, _frame: asked.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        if asked:
            signal.raise_signal(signal.SIGTSTP)


class WriterLock:
    """For one thread at a time. Its file is its own: closing the database's would drop SQLite's
    locks."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        descriptor = self._acquire(time.monotonic() + patience)
        try:
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _acquire(self, deadline: float) -> int:
        if self._descriptor is None:
            with file_faults(self._path):
                self._descriptor = open_private(self._path, os.O_WRONLY)
        while True:
            try:
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return self._descriptor
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    message = "the gallery is being written by another program: try again"
                    raise StorageFault("busy", message) from None
                time.sleep(POLL_SECONDS)
