"""Stores events and hands them to subscribers, so that whoever reports one never waits."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput, EdgeEarError, StorageFault
from edge_ear.events import Event, Kind
from edge_ear.terminal.courier import Courier

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

Record = dict[str, Any]

UNSTORED = 1_000


def reason_and_remedy(error: Exception) -> tuple[str, str]:
    """A fault's code and message, for any error."""
    if isinstance(error, EdgeEarError):
        code = "settings" if isinstance(error, BadInput) else "device"
        return getattr(error, "reason", code), str(error)
    if isinstance(error, OSError):
        return "system_error", f"{error}: check the disk, and who owns that file"
    first_line = str(error).strip().partition("\n")[0]
    return "broken_install", f"{type(error).__name__} ({first_line}): reinstall edge-ear"


class Events:
    """A device's events, and the faults that it has now.

    What cannot be stored is still published, with no `seq`, and stored once that is possible.
    """

    def __init__(self) -> None:
        self.gallery: Gallery | None = None
        self._door: str | None = None
        self._counts: Counter[str] = Counter()
        self._faults: dict[str, Record] = {}
        self._lock = threading.RLock()
        self._listeners: list[Courier[Event]] = []
        self._unstored: deque[Event] = deque(maxlen=UNSTORED)
        self._writer: Courier[Event | None] = Courier(self._write, "events")

    def listen(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Calls back with each event, on a thread of its own. Gives the call that ends this."""
        courier = Courier(callback, "subscriber")
        with self._lock:
            self._listeners.append(courier)

        def unsubscribe() -> None:
            with self._lock:
                self._listeners = [other for other in self._listeners if other is not courier]
            courier.close()

        return unsubscribe

    def subscribe(self, callback: Callable[[Record], object]) -> Callable[[], None]:
        """As `listen`, with each event in the form that programs get."""
        return self.listen(lambda event: callback(event.as_dict()))

    def emit(self, kind: Kind, **details: object) -> None:
        self._writer.put(Event(0, time.time(), kind, details=details, door=self._door))

    def record(self, kind: Kind, **details: Any) -> None:
        """Returns only once it is on the disk, for what must not happen without a record."""
        refusal = "nothing was done, because it could not be logged"
        if self.gallery is None:
            raise StorageFault("not_open", f"{refusal}: the gallery is not open")
        self.flush(0.5)
        try:
            self.announce(self.gallery.log(kind, **details))
        except StorageFault as fault:
            self.fault("storage", fault.reason, str(fault))
            raise StorageFault(fault.reason, f"{refusal}: {fault}") from fault

    def announce(self, event: Event) -> Record:
        """For an event that the caller has logged itself. One with no `seq` is logged later."""
        with self._lock:
            if event.seq:
                self._door = self._door if event.remote else event.door
            else:
                self._unstored.append(event)
            self._counts[str(event.event)] += 1
            for listener in self._listeners:
                listener.put(event)
        return event.as_dict()

    def fault(self, part: str, reason: str, message: str) -> None:
        """One event for each change, however often it is reported."""
        with self._lock:
            if self._faults.get(part, {}).get("reason") != reason:
                self._faults[part] = {"reason": reason, "message": message}
                self.emit(Kind.FAULT, part=part, reason=reason, message=message)

    def recovered(self, part: str) -> None:
        with self._lock:
            if self._faults.pop(part, None):
                self.emit(Kind.RECOVERED, part=part)

    def faults(self) -> dict[str, Record]:
        with self._lock:
            return dict(self._faults)

    def counts(self) -> dict[str, int]:
        with self._lock:
            return dict(self._counts)

    def retry(self) -> None:
        if self._unstored:
            self._writer.put(None)

    def flush(self, timeout: float = 2.0) -> None:
        self._writer.drain(timeout)

    def close(self) -> None:
        couriers: list[Courier[Any]] = [self._writer, *self._listeners]
        for courier in couriers:
            courier.drain(10)
            courier.close()

    def _write(self, event: Event | None) -> None:
        try:
            if gallery := self.gallery:
                while self._unstored:
                    gallery.log_event(self._unstored[0])
                    self._unstored.popleft()
                event = event and gallery.log_event(event)
                self.recovered("storage")
        except Exception as error:
            self.fault("storage", *reason_and_remedy(error))
        if event:
            self.announce(event)
