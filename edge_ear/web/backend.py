"""What the routes share, and how a route asks for it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Annotated

from fastapi import Depends, Request

from edge_ear.access.rules import door_of
from edge_ear.errors import EdgeEarError
from edge_ear.events import Event, Kind
from edge_ear.recognizer.depth_worker import WorkerMatcher
from edge_ear.terminal import Terminal
from edge_ear.web.auth.accounts import Accounts
from edge_ear.web.auth.sessions import Sessions
from edge_ear.web.host import Device, Stage
from edge_ear.web.limits import Limit
from edge_ear.web.owned_attempts import OwnedAttempts
from edge_ear.web.problems import Refused
from edge_ear.web.stalls import Stalls
from edge_ear.web.wording import Wording

SIGN_IN_SECONDS = 300
TICK = 0.02


class Backend:
    """One server's gallery, recognizer, sessions and limits, and the device that it serves."""

    def __init__(self, device: Device, wording: Wording, stage: Stage | None) -> None:
        self.device, self.wording, self.stage = device, wording, stage
        self.settings, self.recognizer = device.settings.web, device.recognizer
        self.gallery = self.recognizer.gallery
        self.accounts = Accounts(self.gallery)
        self.sessions = Sessions(self.accounts)
        self.attempts = OwnedAttempts()
        self.stalls = Stalls()
        self.pins = Limit("PINs and cards", 30, 60)
        self.sign_ins = Limit("wrong passwords", 5, SIGN_IN_SECONDS)
        self.sign_ins_in_all = Limit("wrong passwords", 30, SIGN_IN_SECONDS)
        # Not the door's own worker, which must not queue behind other terminals' scans.
        self.depth_matcher = WorkerMatcher(device.settings.depth)
        self.closing = False
        self.events_heard = 0
        self.door_decision: tuple[int, float, Event] | None = None
        self._stop_listening = device.events.listen(self._hear)

    @property
    def has_camera(self) -> bool:
        return isinstance(self.device, Terminal)

    @property
    def terminal(self) -> Terminal:
        """For the routes that need a camera or a door."""
        if not isinstance(self.device, Terminal):
            message = "this server has no camera and no door of its own: use a terminal's address"
            raise Refused(409, "no_camera", message)
        return self.device

    @property
    def door(self) -> str | None:
        """This device's door, as the policy names it."""
        return door_of(self.device.settings, self.gallery.name)

    def now(self) -> datetime | None:
        """Local time, or None while the clock is not trusted."""
        return datetime.now() if self.device.health()["clock_trusted"] else None

    def warm_up(self) -> None:
        """Else the first search, or another terminal's first scan, would wait for this."""
        with suppress(EdgeEarError):
            if any("depth" in account.rights for account in self.accounts.everyone()):
                self.depth_matcher.start()
            self.gallery.directory.search(limit=0)
            self.gallery.directory.rights()

    def close(self) -> None:
        self._stop_listening()
        self.depth_matcher.close()

    async def until(self, happened: Callable[[], object], seconds: float) -> None:
        """Holds no thread, so any number of waiting clients leave the others served."""
        deadline = time.monotonic() + seconds
        while not (happened() or self.closing) and time.monotonic() < deadline:
            await asyncio.sleep(TICK)

    def _hear(self, event: Event) -> None:
        self.events_heard += 1
        decided_here = event.event in (Kind.GRANTED, Kind.DENIED) and not event.remote
        if decided_here and event.details.get("via") != "request":
            self.door_decision = (self.events_heard, time.monotonic(), event)


async def _backend(request: Request) -> Backend:
    return request.app.state.backend


Here = Annotated[Backend, Depends(_backend)]
