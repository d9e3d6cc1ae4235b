"""The terminal's two clocks: a steady one for durations, and the time of day if it is trusted."""

import threading
import time
from datetime import datetime

from edge_ear.access.clock_trust import ClockTrust
from edge_ear.hardware import system
from edge_ear.settings.access import AccessSettings


class Clock:
    """A recording has a steady clock of its own, which is moved by setting `played`."""

    def __init__(self, settings: AccessSettings, live: bool = True) -> None:
        self.live = live
        self.played = 0.0
        self._settings = settings
        self._trust = ClockTrust()
        self._lock = threading.Lock()

    def now(self) -> float:
        """Monotonic if live, else how far the recording has come."""
        return time.monotonic() if self.live else self.played

    def at(self, monotonic: float) -> float:
        """A time on `time.monotonic()`, on this clock."""
        return monotonic if self.live else self.played + monotonic - time.monotonic()

    def wall(self) -> float | None:
        """Epoch seconds, or None while they are not trusted."""
        with self._lock:
            witness, wall = system.clock_witness(), time.time()
            vouched = self._settings.trust_clock or witness is not None
            trusted = self._trust.update(wall, system.uptime(), vouched, witness == system.NETWORK)
            return wall if trusted else None

    def local(self) -> datetime | None:
        wall = self.wall()
        return None if wall is None else datetime.fromtimestamp(wall)
