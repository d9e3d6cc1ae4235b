"""One request's attempt, as its owner sees it. Safe to use from any thread."""

import secrets
import threading
from typing import TYPE_CHECKING, Any

from edge_ear.errors import EdgeEarError

if TYPE_CHECKING:
    from edge_ear.types import Sample


class Busy(EdgeEarError):
    """The camera is serving another attempt."""


class Attempt:
    """`subject` is the person's id to verify, or the card or PIN that was given."""

    def __init__(
        self,
        kind: str,
        subject: str,
        started: float,
        seconds: float,
        wanted: int,
        to_enrol: bool = False,
    ) -> None:
        self.id = secrets.token_urlsafe(16)
        self.kind, self.subject = kind, subject
        self.started, self.seconds, self.wanted = started, seconds, wanted
        self.to_enrol = to_enrol
        self.pin: str | None = None
        self.samples: list[Sample] = []
        self._status: dict[str, Any] = {"id": self.id, "kind": kind, "state": "need_ear"}
        self._status |= {"hint": "no_ear", "quality": None, "frames": 0, "wanted": wanted}
        self._status |= {"reason": None, "decision": None}
        self._lock = threading.Lock()
        self._settled = False
        self._finished = threading.Event()

    @property
    def finished(self) -> bool:
        return self._finished.is_set()

    def status(self) -> dict[str, Any]:
        return dict(self._status)

    def wait(self, timeout: float | None = None) -> bool:
        return self._finished.wait(timeout)

    def cancel(self) -> None:
        """At once, unless the decision has already been taken."""
        if self.settle():
            self.finish("cancelled", reason="cancelled")

    def settle(self) -> bool:
        """Wins the right to end this attempt. Only the first caller does."""
        with self._lock:
            first, self._settled = not self._settled, True
        return first

    def show(self, **progress: object) -> None:
        with self._lock:
            if not self._settled:
                self._status = self._status | progress

    def finish(self, state: str, **outcome: object) -> None:
        self._status = self._status | {"state": state, "hint": None, **outcome}
        self._finished.set()
