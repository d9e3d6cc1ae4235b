from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from edge_ear.terminal.door.entrance import LONGEST_MANUAL_UNLOCK
from edge_ear.web.auth.accounts import Account
from edge_ear.web.site import Body, Here, needs

router = APIRouter(prefix="/door", tags=["door"])
Keyholder = Annotated[Account, needs("unlock")]


class Door(BaseModel):
    configured: bool
    pins: Literal["real", "mock", "none"]
    unlocked: bool
    open: bool | None = Field(description="Null with no door contact.")
    lockdown: bool
    alarms: list[str]


class Unlock(Body):
    seconds: float | None = Field(None, gt=0, le=LONGEST_MANUAL_UNLOCK)


@router.get("", response_model=Door, dependencies=[needs("unlock", "monitor")])
async def door_state(site: Here) -> Any:
    """Right: `unlock` or `monitor`."""
    return site.terminal.door_state()


@router.post("/unlock", status_code=204)
def unlock(site: Here, caller: Keyholder, command: Unlock | None = None) -> None:
    """Refused in lockdown. Right: `unlock`."""
    site.terminal.unlock(caller.name, command.seconds if command else None)


@router.post("/lockdown", status_code=204)
def lockdown(site: Here, caller: Keyholder) -> None:
    """Admits nobody until released, even after a restart. The exit works. Right: `unlock`."""
    site.terminal.lockdown(caller.name)


@router.post("/release", status_code=204)
def release(site: Here, caller: Keyholder) -> None:
    """Ends a lockdown. Right: `unlock`."""
    site.terminal.release(caller.name)
