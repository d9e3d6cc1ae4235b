"""Lets a door's write in between the batches of bulk work, from any thread or process.

Neither threads' locks nor files' are fair: whoever has just let go takes them again first.
"""

import fcntl
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from edge_ear.storage.files import open_private
from edge_ear.storage.writer_lock import POLL_SECONDS

LONG_SECONDS = 0.02
PATIENCE_SECONDS = 0.5
"""For a waiter to take its turn: its process may have been stopped."""


class WriterQueue:
    """Waiters hold a shared lock on an empty file. It is only a courtesy, and guards no data."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = threading.local()

    @contextmanager
    def joined(self) -> Iterator[Callable[[], None]]:
        """Around a whole write. Call what it gives once the locks are held."""
        self._give_way(until=getattr(self._thread, "gives_way_until", 0.0))
        with ExitStack() as waiting:
            with suppress(OSError):
                waiting.enter_context(self._locked(fcntl.LOCK_SH))
            began = time.monotonic()

            def served() -> None:
                nonlocal began
                waiting.close()
                began = time.monotonic()

            yield served
        # Counted from now, so that a door's next write, long after a slow one, waits for nobody.
        if (ended := time.monotonic()) - began > LONG_SECONDS:
            self._thread.gives_way_until = ended + PATIENCE_SECONDS

    def _give_way(self, until: float) -> None:
        while time.monotonic() < until and self._anyone_waits():
            time.sleep(POLL_SECONDS)

    def _anyone_waits(self) -> bool:
        try:
            with self._locked(fcntl.LOCK_EX):
                return False
        except OSError as error:
            return isinstance(error, BlockingIOError)

    @contextmanager
    def _locked(self, how: int) -> Iterator[None]:
        descriptor = open_private(self._path, os.O_WRONLY)
        try:
            fcntl.flock(descriptor, how | fcntl.LOCK_NB)
            yield
        finally:
            os.close(descriptor)
