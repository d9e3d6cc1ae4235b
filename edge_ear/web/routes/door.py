"""This device's own door."""

import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from edge_ear.terminal.door.entrance import COMMAND_SECONDS, LONGEST_MANUAL_UNLOCK, CommandExpired
from edge_ear.web.auth.callers import Keyholder, needs
from edge_ear.web.backend import Here
from edge_ear.web.inputs import Body

router = APIRouter(prefix="/door", tags=["door"])


class Door(BaseModel):
    configured: bool
    pins: Literal["real", "mock", "none"]
    unlocked: bool | None = Field(description="Null while that is not known.")
    open: bool | None = Field(description="Null with no door contact.")
    standing_open: bool
    lockdown: bool = Field(description="Its own, or the site's.")
    site_lockdown: bool
    alarms: list[str]


class Unlock(Body):
    seconds: float | None = Field(None, gt=0, le=LONGEST_MANUAL_UNLOCK)


async def _deadline(request: Request) -> float:
    return request.state.given + COMMAND_SECONDS


Deadline = Annotated[float, Depends(_deadline)]


def require_fresh(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise CommandExpired("the request took too long to arrive, so nothing was done: try again")


@router.get("", response_model=Door, dependencies=[needs("unlock", "monitor")])
async def door_state(here: Here) -> Any:
    """Right: `unlock` or `monitor`."""
    return here.device.door_state()


@router.post("/unlock", status_code=204)
def unlock(
    here: Here, caller: Keyholder, deadline: Deadline, command: Unlock | None = None
) -> None:
    """Refused in lockdown, and if it is over 5 s old. Right: `unlock`."""
    here.terminal.unlock(caller.name, command.seconds if command else None, deadline)


@router.post("/lockdown", status_code=204)
def lockdown(here: Here, caller: Keyholder) -> None:
    """Admits nobody until released, even after a restart. The exit works. Right: `unlock`."""
    here.terminal.lockdown(caller.name)


@router.post("/release", status_code=204)
def release(here: Here, caller: Keyholder, deadline: Deadline) -> None:
    """Ends this door's own lockdown. Refused if it is over 5 s old. Right: `unlock`."""
    here.terminal.release(caller.name, deadline)
