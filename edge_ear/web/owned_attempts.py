"""Camera attempts, each visible only to the accounts that took part in it."""

import threading
import time
from typing import NamedTuple

from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.web.auth.accounts import Account
from edge_ear.web.fed_capture import FedCapture
from edge_ear.web.problems import Refused

RESULT_SECONDS = 180.0
CAPTURE_SECONDS = 600.0
"""Long enough to go through both ears' poses before they are enrolled together."""
MOST_KEPT = 128


class _Entry(NamedTuple):
    attempt: Attempt
    expires: float


class OwnedAttempts:
    """A card from one token and a PIN from another are one attempt, which both may read."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._lock = threading.Lock()

    def keep(self, attempt: Attempt, owner: Account) -> None:
        seconds = CAPTURE_SECONDS if attempt.kind == "capture" else RESULT_SECONDS
        with self._lock:
            self._entries[attempt.id, owner.id] = _Entry(attempt, time.monotonic() + seconds)
            if len(self._entries) > MOST_KEPT:
                del self._entries[next(iter(self._entries))]

    def get(self, attempt_id: str, owner: Account) -> Attempt:
        entry = self._current().get((attempt_id, owner.id))
        if entry is None:
            raise Refused(404, "unknown_attempt", "you have no such attempt, or it has expired")
        return entry.attempt

    def forget(self, attempt_id: str, owner: Account) -> None:
        with self._lock:
            self._entries.pop((attempt_id, owner.id), None)

    def end_lapsed(self) -> None:
        """Those whose token no longer counts, and those that a phone has stopped feeding."""
        for attempt, _ in self._current().values():
            if isinstance(attempt, FedCapture):
                attempt.step()
            elif attempt.withdrawn:
                attempt.cancel()

    def _current(self) -> dict[tuple[str, str], _Entry]:
        now = time.monotonic()
        with self._lock:
            self._entries = {key: e for key, e in self._entries.items() if e.expires > now}
            return dict(self._entries)
