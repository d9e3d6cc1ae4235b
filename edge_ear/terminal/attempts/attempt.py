"""One request's attempt, as its owner sees it. Safe to use from any thread."""

import secrets
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from edge_ear.errors import EdgeEarError
from edge_ear.events import Reason

if TYPE_CHECKING:
    from edge_ear.terminal.attempts.capture import CaptureOrder
    from edge_ear.types import Sample

Allowed = Callable[[], bool]


class Busy(EdgeEarError):
    """The camera is serving another attempt."""


class Attempt:
    """The handle on an attempt: its progress, its outcome, and the way to cancel it.

    `subject` is the person's id to verify, or the card or PIN that was given. `order` is for a
    capture. `allowed` is asked again until the decision, and cancels the attempt by saying no.
    """

    def __init__(
        self,
        kind: str,
        subject: str,
        started: float,
        seconds: float,
        wanted: int,
        order: "CaptureOrder | None" = None,
        allowed: Allowed | None = None,
    ) -> None:
        self.id = secrets.token_urlsafe(16)
        self.kind, self.subject, self.order = kind, subject, order
        self.started, self.seconds, self.wanted = started, seconds, wanted
        self.pin: str | None = None
        self.samples: list[Sample] = []
        self._conditions = [allowed] if allowed else []
        self._status: dict[str, Any] = {"id": self.id, "kind": kind, "state": "need_ear"}
        self._status |= {"hint": Reason.NO_EAR, "quality": None, "frames": 0, "wanted": wanted}
        self._status |= {"missing": [], "reason": None, "decision": None}
        self._lock = threading.Lock()
        self._settled = False
        self._finished = threading.Event()

    @property
    def withdrawn(self) -> bool:
        """Whether it was cancelled, or whoever asked for it may no longer do so."""
        return self.finished or not all(allowed() for allowed in self._conditions)

    def continue_with(self, pin: "Attempt") -> None:
        """Takes the first PIN that follows this attempt's card."""
        if self.pin is None:
            self._conditions = self._conditions + pin._conditions
            self.pin = pin.subject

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
            self.finish(Reason.CANCELLED, reason=Reason.CANCELLED)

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
