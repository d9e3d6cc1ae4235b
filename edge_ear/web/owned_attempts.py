"""Camera attempts, each visible only to the account that started it."""

import threading
import time
from typing import NamedTuple

from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.web.auth.accounts import Account
from edge_ear.web.problems import Refused

RESULT_SECONDS = 180.0
CAPTURE_SECONDS = 600.0
"""Long enough to go through both ears' poses before they are enrolled together."""
MOST_KEPT = 128


class _Entry(NamedTuple):
    attempt: Attempt
    owner: str
    expires: float


class OwnedAttempts:
    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def keep(self, attempt: Attempt, owner: Account) -> None:
        seconds = CAPTURE_SECONDS if attempt.kind == "capture" else RESULT_SECONDS
        with self._lock:
            self._entries.setdefault(
                attempt.id, _Entry(attempt, owner.id, time.monotonic() + seconds)
            )
            if len(self._entries) > MOST_KEPT:
                del self._entries[next(iter(self._entries))]

    def get(self, attempt_id: str, owner: Account) -> Attempt:
        now = time.monotonic()
        with self._lock:
            self._entries = {key: e for key, e in self._entries.items() if e.expires > now}
            entry = self._entries.get(attempt_id)
        if entry is None or entry.owner != owner.id:
            raise Refused(404, "unknown_attempt", "you have no such attempt, or it has expired")
        return entry.attempt

    def forget(self, attempt_id: str) -> None:
        with self._lock:
            self._entries.pop(attempt_id, None)
