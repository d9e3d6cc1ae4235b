from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from edge_ear.errors import UnknownPerson
from edge_ear.gallery import Person
from edge_ear.people.person import MAX_CARDS, MAX_NAME_LENGTH
from edge_ear.people.schedule import MAX_SCHEDULE_LENGTH, parse_schedule
from edge_ear.web.problems import Refused
from edge_ear.web.site import Body, Code, Enroller, Here, Name, Note, Site, Verifier

router = APIRouter(tags=["people"])
PersonId = Annotated[str, Path(max_length=64)]
# Left to itself, pydantic would also read a number as a date.
Day = Annotated[date, BeforeValidator(lambda v: date.fromisoformat(v) if type(v) is str else v)]


class Search(BaseModel):
    q: str = Field("", max_length=MAX_NAME_LENGTH, description="Part of a name.")
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=1000)


class PersonRecord(BaseModel):
    id: str
    name: str
    samples: int
    cards: list[str]
    has_pin: bool
    valid_from: date | None
    valid_until: date | None
    schedule: str
    suspended: bool
    longer_unlock: bool
    card_and_pin: bool
    enrolled: str
    operator: str | None
    consent: str | None


class People(BaseModel):
    total: int
    people: list[PersonRecord]


class Names(BaseModel):
    total: int
    names: list[str]


class NewPerson(Body):
    name: Name
    consent: Note | None = None


def _without_defaults(schema: dict[str, Any]) -> None:
    """A generated client that sent them would lift a suspension."""
    for field in schema["properties"].values():
        field.pop("default", None)


class Changes(Body):
    """What is left out stays as it is. Null clears a PIN, a date or the note of consent."""

    name: Name = ""
    consent: Note | None = None
    cards: list[Code] = Field([], max_length=MAX_CARDS)
    pin: Code | None = None
    valid_from: Day | None = None
    valid_until: Day | None = None
    schedule: str = Field(
        "always", max_length=MAX_SCHEDULE_LENGTH, examples=["Mon-Fri 08:00-18:00"]
    )
    suspended: bool = False
    longer_unlock: bool = False
    card_and_pin: bool = False

    model_config = ConfigDict(json_schema_extra=_without_defaults)


def _found(site: Site, search: Search) -> tuple[int, list[Person]]:
    total, ids = site.directory.ids(search.q, search.offset, search.limit)
    with site.listings.database.read():
        return total, [person for one in ids if (person := site.listings.person(one))]


def _person(site: Site, person_id: str) -> Person:
    person = site.gallery.person(person_id)
    if person is None:
        raise UnknownPerson("nobody has that id")
    return person


@router.get("/names")
def list_names(site: Here, _: Verifier, search: Annotated[Search, Query()]) -> Names:
    """Whom one can verify, with nothing else about them. Right: `verify`."""
    total, people = _found(site, search)
    return Names(total=total, names=[person.name for person in people])


@router.get("/people", response_model=People)
def list_people(site: Here, _: Enroller, search: Annotated[Search, Query()]) -> Any:
    """In order of name. Right: `enroll`."""
    total, people = _found(site, search)
    return {"total": total, "people": [person.as_dict() for person in people]}


@router.post("/people", status_code=201, response_model=PersonRecord)
def add_person(site: Here, caller: Enroller, new: NewPerson) -> Any:
    """Someone with no ear yet. Right: `enroll`."""
    with site.gallery.transaction():
        if known := site.gallery.find(new.name):
            raise Refused(409, "exists", f"{known.name} is already there")
        return site.gallery.add_person(
            new.name, operator=caller.name, consent=new.consent
        ).as_dict()


@router.get("/people/{person_id}", response_model=PersonRecord)
def show_person(site: Here, _: Enroller, person_id: PersonId) -> Any:
    """Right: `enroll`."""
    return _person(site, person_id).as_dict()


@router.patch("/people/{person_id}", response_model=PersonRecord)
def change_person(site: Here, caller: Enroller, person_id: PersonId, changes: Changes) -> Any:
    """Cards, PIN, dates, schedule or name: all of the changes, or none. Right: `enroll`."""
    given = changes.model_dump(exclude_unset=True)
    if "name" in given:
        given["new_name"] = given.pop("name")
    if "schedule" in given:
        given["schedule"] = parse_schedule(given["schedule"])
    with site.gallery.transaction():
        name = _person(site, person_id).name
        return site.gallery.update(name, operator=caller.name, **given).as_dict()


@router.delete("/people/{person_id}", status_code=204)
def remove_person(site: Here, caller: Enroller, person_id: PersonId) -> None:
    """Erases them for good. Right: `enroll`."""
    site.gallery.remove_id(_person(site, person_id).id, operator=caller.name)


@router.delete("/people/{person_id}/lockout", status_code=204)
def clear_lockout(site: Here, caller: Enroller, person_id: PersonId) -> None:
    """Forgets their failed attempts. Right: `enroll`."""
    with site.gallery.transaction():
        site.gallery.lockouts.clear(_person(site, person_id).id)
        site.gallery.log("lockout_cleared", person_id, operator=caller.name)
