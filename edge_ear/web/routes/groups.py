"""Groups and holidays. A terminal has its station's, and refuses changes to them."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from edge_ear.people import EVERYONE, Group, parse_date, parse_schedule
from edge_ear.web.auth.callers import Enroller, needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Body, Code, Day, Edit, Hours, Id, Name
from edge_ear.web.problems import Refused

router = APIRouter(tags=["site"])
READERS = [needs("enroll", "monitor", "unlock")]
Doors = Annotated[
    list[Code], Field(min_length=1, max_length=1000, description="`*` is every door.")
]


class GroupRecord(BaseModel):
    id: str
    name: str
    doors: list[str]
    schedule: str
    on_holidays: bool
    members: int
    built_in: bool


class Groups(BaseModel):
    version: str = Field(description="Send it back with a change.")
    groups: list[GroupRecord]


class NewGroup(Body):
    name: Name
    doors: Doors
    schedule: Hours = "always"
    on_holidays: bool = Field(False, description="Whether it admits on holidays too.")


class GroupChanges(Edit):
    version: Code | None = None
    name: Name = ""
    doors: Doors = Field([])
    schedule: Hours = "always"
    on_holidays: bool = False


class Holiday(BaseModel):
    date: date
    name: str


class Holidays(BaseModel):
    holidays: list[Holiday]


class NewHoliday(Body):
    date: Day
    name: Code = ""


def _records(here: Backend, *groups: Group) -> list[dict[str, Any]]:
    sizes = here.gallery.directory.group_sizes()
    return [g.as_dict() | {"members": sizes[g.id], "built_in": g is EVERYONE} for g in groups]


def _id_of(here: Backend, group: str) -> str:
    if found := here.gallery.site.get().find_group(group):
        return found.id
    raise Refused(404, "unknown_group", "there is no such group: it may have been removed")


@router.get("/groups", response_model=Groups, dependencies=READERS)
def list_groups(here: Here) -> Any:
    """Right: `enroll`, `monitor` or `unlock`."""
    site = here.gallery.site.get()
    groups = sorted(site.groups.values(), key=lambda g: (g is not EVERYONE, g.name.casefold()))
    return {"version": site.version, "groups": _records(here, *groups)}


@router.post("/groups", status_code=201, response_model=GroupRecord)
def add_group(here: Here, caller: Enroller, new: NewGroup) -> Any:
    """Right: `enroll`."""
    hours = parse_schedule(new.schedule)
    group = here.gallery.site.add_group(
        new.name, new.doors, hours, on_holidays=new.on_holidays, operator=caller.name
    )
    return _records(here, group)[0]


@router.patch("/groups/{group:path}", response_model=GroupRecord)
def change_group(here: Here, caller: Enroller, group: Id, changes: GroupChanges) -> Any:
    """`group` is its id or its name. Right: `enroll`."""
    given = changes.given()
    if "schedule" in given:
        given["schedule"] = parse_schedule(changes.schedule)
    changed = here.gallery.site.set_group(_id_of(here, group), operator=caller.name, **given)
    return _records(here, changed)[0]


@router.delete("/groups/{group:path}", status_code=204)
def remove_group(here: Here, caller: Enroller, group: Id) -> None:
    """Its members lose what it gave them. Right: `enroll`."""
    here.gallery.site.remove_group(_id_of(here, group), operator=caller.name)


@router.get("/holidays", dependencies=READERS)
def list_holidays(here: Here) -> Holidays:
    """Right: `enroll`, `monitor` or `unlock`."""
    holidays = here.gallery.site.get().holidays
    return Holidays(holidays=[Holiday(date=day, name=name) for day, name in holidays.items()])


@router.post("/holidays", status_code=201)
def add_holiday(here: Here, caller: Enroller, new: NewHoliday) -> Holiday:
    """It closes every group that does not say `on_holidays`. Right: `enroll`."""
    with here.gallery.transaction():
        here.gallery.site.add_holiday(new.date, new.name, operator=caller.name)
        return Holiday(date=new.date, name=here.gallery.site.get().holidays[new.date])


@router.delete("/holidays/{day}", status_code=204)
def remove_holiday(here: Here, caller: Enroller, day: Id) -> None:
    """Right: `enroll`."""
    here.gallery.site.remove_holiday(parse_date(day), operator=caller.name)
