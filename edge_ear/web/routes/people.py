import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Annotated, Any, Literal, cast

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from edge_ear.access import explaining
from edge_ear.access.failures import any_locked_out
from edge_ear.access.policy import standing
from edge_ear.access.rules import mode_of
from edge_ear.errors import AlreadyTaken, BadInput, StorageFault
from edge_ear.events import Kind, Reason
from edge_ear.gallery import Change, Values
from edge_ear.gallery.change import MAX_FIELDS
from edge_ear.gallery.site_rules import MAX_GROUPS, clean_door
from edge_ear.people import Person, Rights, parse_schedule
from edge_ear.people.person import MAX_CARDS
from edge_ear.web.auth.callers import Enroller
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Card, Code, Day, Edit, Fields, Hours, Id, Moment, Name, Note, Pin

router = APIRouter(prefix="/people", tags=["people"])
State = Literal[
    "active",
    "suspended",
    "expired",
    "not_yet_valid",
    "locked_out",
    "unknown_right",
    "clock_untrusted",
]
Cards = Annotated[list[Card], Field(max_length=MAX_CARDS)]
Groups = Annotated[list[Name], Field(max_length=MAX_GROUPS)]
CustomFields = Annotated[dict[str, Code | None], Field(max_length=2 * MAX_FIELDS)]
DryRun = Annotated[bool, Query(description="Check it and show the outcome, but store nothing.")]


class Search(Fields):
    q: Code = Field("", description="Words of a name, number, department or field; or a card.")
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=1000)


class PeopleSearch(Search):
    group: Name | None = None
    state: State | None = None


class PersonRecord(BaseModel):
    id: str
    name: str
    number: str | None
    label: str = Field(description="The name, with the number that tells namesakes apart.")
    department: str | None
    fields: dict[str, str]
    groups: list[str]
    samples: int
    cards: list[str]
    has_pin: bool
    valid_from: date | None
    valid_until: date | None
    visit_from: str | None
    visit_until: str | None
    schedule: str
    suspended: bool
    longer_unlock: bool
    card_and_pin: bool
    enrolled: str
    operator: str | None
    consent: str | None
    version: str = Field(description="Send it back with a change.")
    conflicts: list[str] = Field(description="What two devices changed differently.")
    state: State
    warnings: list[str] = Field(description="Why they can never get in as they are.")


class People(BaseModel):
    total: int
    people: list[PersonRecord]


class _Values(Edit):
    number: Code | None = None
    department: Code | None = None
    fields: CustomFields = Field({}, description="Only those named are set. Null deletes one.")
    consent: Note | None = None
    groups: Groups = Field([], description="A new person is in Everyone unless this is given.")
    cards: Cards = Field([])
    pin: Pin | None = None
    valid_from: Day | None = None
    valid_until: Day | None = None
    visit_from: Moment | None = Field(None, examples=["2031-03-04T09:00"])
    visit_until: Moment | None = None
    schedule: Hours = Field("always", examples=["Mon-Fri 08:00-18:00"])
    suspended: bool = False
    longer_unlock: bool = False
    card_and_pin: bool = False

    def values(self) -> Values:
        given = self.given("version")
        if "schedule" in given:
            given["schedule"] = parse_schedule(self.schedule)
        return cast(Values, given)


class NewPerson(_Values):
    name: Name


class Changes(_Values):
    """What is left out stays as it is. Null clears a number, a PIN, a date or a note."""

    version: Code | None = Field(
        None, description="The one that you read. A change that undoes a later one then gets 409."
    )
    name: Name = ""
    add_cards: Cards = Field([])
    remove_cards: Cards = Field([])
    add_groups: Groups = Field([])
    remove_groups: Groups = Field([])


class Why(BaseModel):
    person: str
    person_id: str
    door: str | None
    at: str
    granted: bool
    reason: str | None
    group: str | None = Field(description="The one that admits them.")
    lockdown: bool = Field(description="Whether one is in force there now, whatever their rights.")
    message: str


class Occasion(Fields):
    door: Code | None = Field(None, description="Left out: this device's, or else any door.")
    at: Moment | None = Field(None, description="Left out: now.")


class _Standings:
    """Everyone's state at one moment."""

    def __init__(self, here: Backend) -> None:
        settings, runs = here.device.settings, here.gallery.lockouts.everyone()
        self._now, self._site = here.now(), here.gallery.site.get()
        self._mode = mode_of(settings) if here.device.guards_a_door else None
        self._locked_out = {
            one for one in runs if any_locked_out(runs[one], settings.access, time.time())
        }

    def state(self, person_id: str, rights: Rights) -> str:
        otherwise = Reason.LOCKED_OUT if person_id in self._locked_out else "active"
        return str(standing(rights, self._now) or otherwise)

    def record(self, person: Person) -> dict[str, Any]:
        return person.as_dict() | {
            "label": person.label,
            "state": self.state(person.id, person.rights),
            "warnings": explaining.obstacles(person, self._site, self._mode),
        }


def find_person(here: Backend, who: str) -> Person:
    """An id is tried first, so that nobody's name can stand in for another's id."""
    return here.gallery.people.get(who) or here.gallery.people.require(who)


def _person_in_path(here: Here, _: Enroller, who: Id) -> Person:
    return find_person(here, who)


Somebody = Annotated[Person, Depends(_person_in_path)]


class _Rehearsed(Exception):
    pass


@contextmanager
def _transaction(here: Backend, undone: bool) -> Iterator[None]:
    with suppress(_Rehearsed), here.gallery.transaction():
        yield
        if undone:
            raise _Rehearsed


def applied(here: Backend, change: Change, dry_run: bool) -> dict[str, Any]:
    standings = _Standings(here)
    with _transaction(here, undone=dry_run):
        person = here.gallery.changes.apply(change).person
    return standings.record(person)


@router.get("", response_model=People)
def list_people(here: Here, _: Enroller, search: Annotated[PeopleSearch, Query()]) -> Any:
    """Exact names and numbers first, then in order of name. Right: `enroll`."""
    standings, directory = _Standings(here), here.gallery.directory
    group = here.gallery.site.get().group(search.group).id if search.group else None
    among = None
    if search.state:
        rights = directory.rights()
        among = {one for one in rights if standings.state(one, rights[one]) == search.state}
    total, people = directory.search(search.q, search.offset, search.limit, group, among)
    return {"total": total, "people": [standings.record(person) for person in people]}


@router.post(
    "",
    status_code=201,
    response_model=PersonRecord,
    responses={200: {"model": PersonRecord, "description": "A dry run"}},
)
def add_person(
    here: Here, caller: Enroller, response: Response, new: NewPerson, dry_run: DryRun = False
) -> Any:
    """Someone new, with no ear yet: all of it, or nothing. Right: `enroll`."""
    response.status_code = 200 if dry_run else 201
    return applied(here, Change(values=new.values(), operator=caller.name), dry_run)


@router.delete("/{who:path}/lockout", status_code=204)
def clear_lockout(here: Here, caller: Enroller, person: Somebody) -> None:
    """Forgets their failed attempts. Right: `enroll`."""
    with here.gallery.transaction():
        here.gallery.lockouts.clear(person.id)
        here.gallery.log(Kind.LOCKOUT_CLEARED, person.id, operator=caller.name)


@router.get("/{who:path}/why", response_model=Why)
def explain_access(here: Here, person: Somebody, occasion: Annotated[Occasion, Query()]) -> Any:
    """Whether their rights admit them at a door and time, and why. Right: `enroll`."""
    door = here.door if occasion.door is None else clean_door(occasion.door)
    at = cast(datetime | None, occasion.at)
    locked_out = at is None and here.gallery.locked_out(person.id, here.device.settings)
    return explaining.why(person, here.gallery.site.get(), door, at or datetime.now(), locked_out)


# A number such as HR/17 holds a slash, so these take any path, and must come last.
@router.get("/{who:path}", response_model=PersonRecord)
def show_person(here: Here, person: Somebody) -> Any:
    """`who` is an id, a number or a name, here and below. Right: `enroll`."""
    return _Standings(here).record(person)


@router.patch("/{who:path}", response_model=PersonRecord)
def change_person(
    here: Here, caller: Enroller, person: Somebody, changes: Changes, dry_run: DryRun = False
) -> Any:
    """All of the changes, or none. Right: `enroll`."""
    change = Change(person.id, changes.values(), version=changes.version, operator=caller.name)
    try:
        return applied(here, change, dry_run)
    except AlreadyTaken as taken:  # `exists` is for what is being created
        raise BadInput(str(taken)) from taken


@router.delete("/{who:path}", status_code=204)
def remove_person(here: Here, caller: Enroller, who: Id) -> None:
    """Erases them for good. Right: `enroll`."""
    try:
        person_id = find_person(here, who).id
    except StorageFault:
        person_id = here.gallery.people.id_of(who)  # a damaged record can still be erased
    here.gallery.changes.remove(person_id, operator=caller.name)
