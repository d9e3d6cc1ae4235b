"""Every door of the site. Orders are stored in the gallery, and the fleet carries them."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from edge_ear.fleet import status
from edge_ear.people import EVERY_DOOR
from edge_ear.web.auth.callers import Admin, Keyholder, needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Edit, Id, Note
from edge_ear.web.problems import Refused
from edge_ear.web.routes.door import Deadline, require_fresh
from edge_ear.web.routes.groups import READERS

router = APIRouter(tags=["site"])


class Doors(BaseModel):
    lockdown: bool = Field(description="Whether the whole site is ordered into lockdown.")
    editable: bool = Field(description="False at a terminal, which has its station's rules.")
    doors: list[status.Door]


class DoorChanges(Edit):
    direction: Literal["in", "out"] | None = Field(None, description="For attendance.")
    open_hours: Note | None = Field(None, description="In which it stands open after a grant.")


def _doors(here: Backend) -> list[status.Door]:
    health = here.device.health()
    if not (health["door"]["configured"] or here.device.guards_a_door):
        return status.doors(here.gallery)
    doors = status.doors(here.gallery, (here.door or "", health))
    next(door for door in doors if door.state == "here").door = health["door"]
    return doors


def _known(here: Backend, name: str) -> str:
    """A lockdown of a misspelt door would look as if it had been done."""
    doors = [door.name for door in _doors(here)]
    if name.lower() not in doors:
        known = f"the doors are {', '.join(doors)}" if any(doors) else "no door has a name yet"
        raise Refused(404, "unknown_door", f"there is no door called {name!r}: {known}")
    return name.lower()


@router.get("/doors", response_model=Doors, dependencies=READERS)
def list_doors(here: Here) -> Any:
    """Right: `enroll`, `monitor` or `unlock`."""
    lockdown = EVERY_DOOR in here.gallery.site.get().lockdowns
    return {"lockdown": lockdown, "editable": not here.gallery.is_terminal, "doors": _doors(here)}


@router.patch("/doors/{door}")
def change_door(here: Here, caller: Admin, door: Id, changes: DoorChanges) -> status.Door:
    """Null clears a rule. Right: `admin`."""
    name, rules = _known(here, door), here.gallery.site
    with here.gallery.transaction():
        if "direction" in changes.model_fields_set:
            rules.set_direction(name, changes.direction, operator=caller.name)
        if "open_hours" in changes.model_fields_set:
            hours = status.parse_open_hours(changes.open_hours or "")
            rules.set_open_hours(name, hours, operator=caller.name)
    return next(one for one in _doors(here) if one.name == name)


@router.post("/doors/{door}/lockdown", status_code=204)
def lock_down_door(here: Here, caller: Keyholder, door: Id) -> None:
    """`/doors` shows when it is `confirmed`. Right: `unlock`."""
    here.gallery.site.set_lockdown(_known(here, door), True, operator=caller.name)


@router.post("/doors/{door}/release", status_code=204)
def release_door(here: Here, caller: Keyholder, deadline: Deadline, door: Id) -> None:
    """Refused if it is over 5 s old. Right: `unlock`."""
    _release(here, _known(here, door), caller.name, deadline)


@router.post("/site/lockdown", status_code=204)
def lock_down_site(here: Here, caller: Keyholder) -> None:
    """Every door, also those that are offline, as soon as they are back. Right: `unlock`."""
    here.gallery.site.set_lockdown(EVERY_DOOR, True, operator=caller.name)


@router.post("/site/release", status_code=204)
def release_site(here: Here, caller: Keyholder, deadline: Deadline) -> None:
    """Ends every lockdown that was ordered here. Refused if over 5 s old. Right: `unlock`."""
    _release(here, EVERY_DOOR, caller.name, deadline)


def _release(here: Backend, door: str, operator: str, deadline: float) -> None:
    with here.gallery.transaction():
        require_fresh(deadline)
        here.gallery.site.set_lockdown(door, False, operator=operator)


@router.get("/pending", dependencies=[needs("verify", "enroll", "monitor")])
def list_pending(here: Here) -> status.Waiting:
    """What has not yet reached the station. Right: `verify`, `enroll` or `monitor`."""
    return status.waiting(here.gallery)
