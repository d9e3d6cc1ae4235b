"""Follows what the site's rules ask of this door: a lockdown, or hours in which it stands open."""

import threading
from collections.abc import Callable
from datetime import datetime
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from edge_ear.access.rules import door_of
from edge_ear.errors import StorageFault
from edge_ear.settings import Settings
from edge_ear.terminal.clock import Clock

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

POLL_SECONDS = 0.1
LEASE_SECONDS = 10.0  # a door that stands open locks this long after it was last told to


class Orders(NamedTuple):
    """`lockdown` is None if the rules cannot be read. `open_until` is on the steady clock."""

    lockdown: bool | None = None
    open_until: float = -inf


class SiteWatch:
    """The rules are in the gallery, where the fleet, the console or a command may change them."""

    def __init__(self, gallery: "Gallery", settings: Settings, clock: Clock) -> None:
        self._gallery, self._settings, self._clock = gallery, settings, clock
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def orders(self) -> Orders:
        try:
            site, door = self._gallery.site.get(), door_of(self._settings, self._gallery.name)
        except StorageFault:
            return Orders()
        lockdown, wall = site.locked_down(door), self._clock.wall()
        if wall is None or not self._clock.live:
            return Orders(lockdown)
        # Hours begin and end on whole minutes. No lease runs past their end.
        now, to_next_minute = datetime.fromtimestamp(wall), 60 - wall % 60
        if not site.may_stand_open(door, now):
            return Orders(lockdown)
        goes_on = site.may_stand_open(door, datetime.fromtimestamp(wall + to_next_minute + 1))
        lease = LEASE_SECONDS if goes_on else min(LEASE_SECONDS, to_next_minute)
        return Orders(lockdown, self._clock.now() + lease)

    def start(self, obey: Callable[[Orders], None]) -> None:
        def follow() -> None:
            while not self._closed.wait(POLL_SECONDS):
                obey(self.orders())

        obey(self.orders())
        self._thread = threading.Thread(target=follow, name="site", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join(5)
