"""What repeated failures cost: a credential's lock-out, or a slower terminal."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Protocol

from edge_ear.settings.access import AccessSettings


@dataclass(frozen=True)
class Lockout:
    """A credential's run of failures. The times are seconds since the epoch, or 0 if unknown."""

    failures: int = 0
    last_failure: float = 0.0
    until: float = 0.0


class LockoutStore(Protocol):
    """Where runs of failures outlive a restart."""

    def get(self, credential: str, person_id: str) -> Lockout: ...

    def put(self, credential: str, lockout: Lockout, person_id: str) -> None: ...


def any_locked_out(lockouts: Iterable[Lockout], settings: AccessSettings, wall: float) -> bool:
    """For lists and checks outside the daemon, which have only the time of day to go by."""
    return any(
        one.failures >= settings.max_failures and not 0 < one.until <= wall for one in lockouts
    )


def pause_after(failures: int, settings: AccessSettings) -> float:
    """Nothing at first, then 2, 4, 8... seconds, up to the limit."""
    excess = failures - settings.max_failures + 1
    return min(2.0 ** min(excess, 20), settings.slowest_retry_seconds) if excess > 0 else 0.0


class Slowdown:
    """For failures with no credential to blame: unknown ears and unknown PINs."""

    def __init__(self, settings: AccessSettings) -> None:
        self.not_before = -inf
        self._settings = settings
        self._failures = 0

    def failed(self, now: float) -> None:
        if now - self.not_before > self._settings.lockout_seconds:
            self._failures = 0
        self._failures += 1
        self.not_before = now + pause_after(self._failures, self._settings)

    def passed(self) -> None:
        self._failures, self.not_before = 0, -inf


class Lockouts:
    """Stored in the gallery, but timed on the monotonic `now`, so no clock change ends one.

    `wall` is the time of day in epoch seconds. After a restart it says how much is left, if it
    is trusted; if not, the whole lock-out is served again.
    """

    def __init__(self, store: LockoutStore, settings: AccessSettings, started: float) -> None:
        self._store = store
        self._settings = settings
        self._started = started
        self._ends: dict[str, float] = {}

    def is_locked(self, credential: str, person_id: str, now: float, wall: float | None) -> bool:
        stored = self._store.get(credential, person_id)
        if stored.failures < self._settings.max_failures:
            return False
        if credential not in self._ends:
            end = self._started + self._settings.lockout_seconds
            if wall and stored.until:
                end = min(end, now + stored.until - wall)
            self._ends[credential] = end
        if now < self._ends[credential]:
            return True
        self.passed(credential, person_id)
        return False

    def failed(self, credential: str, person_id: str, now: float, wall: float | None) -> bool:
        """Whether this failure locked the credential out."""
        failures = self._store.get(credential, person_id).failures + 1
        locked, until = failures >= self._settings.max_failures, 0.0
        if locked:
            self._ends[credential] = now + self._settings.lockout_seconds
            until = wall + self._settings.lockout_seconds if wall else 0.0
        self._store.put(credential, Lockout(failures, wall or 0.0, until), person_id)
        return locked

    def passed(self, credential: str, person_id: str) -> None:
        self._ends.pop(credential, None)
        if self._store.get(credential, person_id).failures:
            self._store.put(credential, Lockout(), person_id)
