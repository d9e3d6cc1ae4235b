"""A queue with a thread of its own, so that whoever fills it never waits."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

QUEUED = 10_000

log = logging.getLogger(__name__)


class Courier(Generic[T]):
    """Calls `deliver` with each item, in order, on a thread of its own. Drops the oldest."""

    def __init__(self, deliver: Callable[[T], object], name: str) -> None:
        self._deliver = deliver
        self._items: deque[T] = deque(maxlen=QUEUED)
        self._changed = threading.Condition()
        self._busy = self._closed = False
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def put(self, item: T) -> None:
        with self._changed:
            self._items.append(item)
            self._changed.notify_all()

    def drain(self, timeout: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (self._items or self._busy), timeout)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._busy = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._items or self._closed)
                if not self._items:
                    return
                item, self._busy = self._items.popleft(), True
            try:
                self._deliver(item)
            except Exception:
                log.exception("an event could not be handled")
