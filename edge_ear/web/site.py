"""What the routes share, and how a route asks for it and for a right."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any, Protocol

from fastapi import Depends, Request, Security
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, StringConstraints

from edge_ear.access.rules import mode_of
from edge_ear.errors import EdgeEarError
from edge_ear.people.person import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from edge_ear.recognizer.depth_worker import WorkerMatcher
from edge_ear.terminal import Terminal
from edge_ear.web.auth.accounts import Account, Accounts, Right
from edge_ear.web.auth.sessions import Sessions
from edge_ear.web.directory import Directory
from edge_ear.web.limits import Limit
from edge_ear.web.owned_attempts import OwnedAttempts
from edge_ear.web.problems import Refused

SIGN_IN_SECONDS = 300
TICK = 0.02

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_LENGTH)]
Code = Annotated[str, StringConstraints(max_length=200)]


class Body(BaseModel):
    """A misspelt field is refused: ignoring `suspend` would leave somebody their access."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Stage(Protocol):
    """The demo's say in who stands before the simulated camera."""

    visitor: str

    @property
    def visitors(self) -> Sequence[str]: ...


class Site:
    def __init__(self, terminal: Terminal, wording: dict[str, str], stage: Stage | None) -> None:
        self.terminal, self.wording, self.stage = terminal, wording, stage
        self.settings, self.ears = terminal.settings.web, terminal.ears
        self.gallery = self.ears.gallery
        self.accounts = Accounts(self.gallery)
        self.sessions = Sessions(self.accounts, self.settings.console_idle_seconds)
        self.listings = self.gallery
        self.directory = Directory(self.listings)
        self.attempts = OwnedAttempts()
        self.uploads = Limit("uploads", self.settings.uploads_per_minute, 60)
        self.pins = Limit("PINs and cards", 30, 60)
        self.sign_ins = Limit("wrong passwords", 5, SIGN_IN_SECONDS)
        self.sign_ins_in_all = Limit("wrong passwords", 30, SIGN_IN_SECONDS)
        # Not the door's own worker, which must not queue behind other terminals' scans.
        self.depth_matcher = WorkerMatcher(terminal.settings.depth)
        # At a door, that would say "Welcome" and open nothing.
        self.kiosk_may_identify = mode_of(terminal.settings) == "ear" and not terminal.guards_a_door
        self.closing = False
        self.events_heard = 0
        self.door_decision: tuple[int, float, dict[str, Any]] | None = None
        self._unsubscribe = terminal.subscribe(self._hear)

    def warm_up(self) -> None:
        """Else another terminal's first scan would time out while our 3D matcher loads."""
        with suppress(EdgeEarError):
            if any("depth" in account.rights for account in self.accounts.everyone()):
                self.depth_matcher.start()

    def close(self) -> None:
        self._unsubscribe()
        self.depth_matcher.close()

    async def until(self, happened: Callable[[], object], seconds: float) -> None:
        """Holds no thread, so any number of waiting clients leave the others served."""
        deadline = time.monotonic() + seconds
        while not (happened() or self.closing) and time.monotonic() < deadline:
            await asyncio.sleep(TICK)

    def _hear(self, event: dict[str, Any]) -> None:
        self.events_heard += 1
        if event["event"] in ("granted", "denied") and event["via"] != "request":
            self.door_decision = (self.events_heard, time.monotonic(), event)


def require(caller: Account, *any_of: Right) -> None:
    if any_of and not caller.may(*any_of):
        raise Refused(403, "forbidden", f"this needs the right {' or '.join(any_of)}")


_bearer = HTTPBearer(scheme_name="token", auto_error=False)


def needs(*any_of: Right) -> Any:
    """The caller, whom `guard` has identified. With no rights named, any caller will do."""

    async def caller(request: Request, _: Annotated[object, Depends(_bearer)]) -> Account:
        require(request.state.caller, *any_of)
        return request.state.caller

    return Security(caller)


async def _site(request: Request) -> Site:
    return request.app.state.site


Here = Annotated[Site, Depends(_site)]
Anyone = Annotated[Account, needs()]
Verifier = Annotated[Account, needs("verify")]
Enroller = Annotated[Account, needs("enroll")]
