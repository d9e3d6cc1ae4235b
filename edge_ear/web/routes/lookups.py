"""What a form asks while it is being filled in."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from edge_ear.errors import AlreadyTaken
from edge_ear.gallery import Change
from edge_ear.people import Person, format_schedule, parse_schedule
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Here
from edge_ear.web.inputs import Fields, Hours, Name
from edge_ear.web.routes.people import Search, applied

router = APIRouter(tags=["people"])


class Named(BaseModel):
    """Enough to tell namesakes apart."""

    id: str
    name: str
    number: str | None
    label: str
    department: str | None
    samples: int


class Names(BaseModel):
    total: int
    names: list[str]
    people: list[Named]


class Wanted(Fields):
    name: Name
    number: Name | None = None


class NameCheck(BaseModel):
    name: str = Field(description="As it would be stored.")
    free: bool = Field(description="Whether someone new could have this name and number.")
    message: str | None
    people: list[Named] = Field(description="Who has that name or that number.")


class InUse(BaseModel):
    fields: list[str]
    departments: list[str]


class Reading(BaseModel):
    schedule: str


def named(person: Person) -> Named:
    return Named.model_validate(person, from_attributes=True)


@router.get("/names", dependencies=[needs("verify")])
def list_names(here: Here, search: Annotated[Search, Query()]) -> Names:
    """Whom one can verify, without their cards or rights. Right: `verify`."""
    total, people = here.gallery.directory.search(
        search.q, search.offset, search.limit, public=True
    )
    return Names(total=total, names=[one.name for one in people], people=list(map(named, people)))


@router.get("/name-check", dependencies=[needs("enroll")])
def check_name(here: Here, wanted: Annotated[Wanted, Query()]) -> NameCheck:
    """Names that differ only in case, spacing or invisible marks are one. Right: `enroll`."""
    people, message = here.gallery.people, None
    try:
        applied(here, Change(values={"name": wanted.name, "number": wanted.number}), dry_run=True)
    except AlreadyTaken as taken:
        message = str(taken)
    holders = [
        *(people.numbered(wanted.number) if wanted.number else ()),
        *people.named(wanted.name),
    ]
    distinct = {person.id: named(person) for person in holders}
    return NameCheck(
        name=wanted.name, free=not message, message=message, people=[*distinct.values()]
    )


@router.get("/fields", response_model=InUse, dependencies=[needs("enroll")])
def list_fields(here: Here) -> Any:
    """The custom fields and the departments that anyone has. Right: `enroll`."""
    fields, departments = here.gallery.directory.in_use()
    return {"fields": fields, "departments": departments}


@router.get("/schedule", dependencies=[needs()])
def read_schedule(text: Hours) -> Reading:
    """How some hours are understood, or why they are ambiguous."""
    return Reading(schedule=format_schedule(parse_schedule(text)))
