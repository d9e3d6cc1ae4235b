"""Stores events and hands them to subscribers, so that whoever reports one never waits."""

import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from edge_ear.errors import BadInput, EdgeEarError, StorageFault
from edge_ear.gallery import Event
from edge_ear.gallery.values import iso_time

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

log = logging.getLogger(__name__)

T = TypeVar("T")
Record = dict[str, Any]

QUEUED = 10_000
UNSTORED = 1_000


def reason_and_remedy(error: Exception) -> tuple[str, str]:
    """A fault's code and message, for any error."""
    if isinstance(error, EdgeEarError):
        code = "settings" if isinstance(error, BadInput) else "device"
        return getattr(error, "reason", code), str(error)
    first_line = str(error).strip().partition("\n")[0]
    return "broken_install", f"{type(error).__name__} ({first_line}): reinstall edge-ear"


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


class Events:
    """What cannot be stored is still published, with no `seq`, and stored once that is possible."""

    def __init__(self) -> None:
        self.gallery: Gallery | None = None
        self._counts: Counter[str] = Counter()
        self._faults: dict[str, Record] = {}
        self._lock = threading.RLock()
        self._subscribers: list[Courier[Record]] = []
        self._unstored: deque[tuple[str, Record]] = deque(maxlen=UNSTORED)
        self._writer: Courier[tuple[str, Record] | None] = Courier(self._write, "events")

    def subscribe(self, callback: Callable[[Record], object]) -> Callable[[], None]:
        courier = Courier(callback, "subscriber")
        with self._lock:
            self._subscribers.append(courier)

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers = [other for other in self._subscribers if other is not courier]
            courier.close()

        return unsubscribe

    def emit(self, event: str, **details: object) -> None:
        self._writer.put((event, details))

    def record(self, event: str, **details: object) -> None:
        """Returns only once it is on the disk, for what must not happen without a record."""
        try:
            if self.gallery is None:
                raise StorageFault("not_open", "the gallery is not open")
            self.flush(0.5)
            self.publish(event, self.gallery.log(event, None, **details), details)
        except StorageFault as fault:
            if self.gallery:
                self.fault("storage", fault.reason, str(fault))
            message = f"nothing was done, because it could not be logged: {fault}"
            raise StorageFault(fault.reason, message) from fault

    def publish(self, event: str, stored: Event | None, details: Record) -> Record:
        """For an event that the caller has stored itself."""
        when = iso_time(stored.time if stored else time.time())
        record = {"event": event, "time": when, "seq": stored.seq if stored else None, **details}
        with self._lock:
            self._counts[event] += 1
            for subscriber in self._subscribers:
                subscriber.put(dict(record))
        return record

    def fault(self, part: str, reason: str, message: str) -> None:
        """One event for each change, however often it is reported."""
        with self._lock:
            if self._faults.get(part, {}).get("reason") != reason:
                self._faults[part] = {"reason": reason, "message": message}
                self.emit("fault", part=part, reason=reason, message=message)

    def recovered(self, part: str) -> None:
        with self._lock:
            if self._faults.pop(part, None):
                self.emit("recovered", part=part)

    def faults(self) -> dict[str, Record]:
        with self._lock:
            return dict(self._faults)

    def counts(self) -> dict[str, int]:
        with self._lock:
            return dict(self._counts)

    def store_later(self, event: str, details: Record) -> None:
        self._unstored.append((event, details | {"happened": iso_time(time.time())}))

    def retry(self) -> None:
        if self._unstored:
            self._writer.put(None)

    def flush(self, timeout: float = 2.0) -> None:
        self._writer.drain(timeout)

    def close(self) -> None:
        couriers: list[Courier[Any]] = [self._writer, *self._subscribers]
        for courier in couriers:
            courier.drain(10)
            courier.close()

    def _write(self, item: tuple[str, Record] | None) -> None:
        stored = None
        try:
            if gallery := self.gallery:
                while self._unstored:
                    gallery.log(self._unstored[0][0], **self._unstored[0][1])
                    self._unstored.popleft()
                stored = gallery.log(item[0], **item[1]) if item else None
                self.recovered("storage")
        except StorageFault as fault:
            self.fault("storage", fault.reason, str(fault))
        if item:
            self.publish(item[0], stored, item[1])
            if stored is None:
                self.store_later(*item)
