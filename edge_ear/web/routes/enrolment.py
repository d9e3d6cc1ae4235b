"""Adding ears to a person, who may be new."""

from collections.abc import Sequence
from typing import Annotated, cast

from fastapi import APIRouter, File
from pydantic import BaseModel, Field

from edge_ear.capture.files import MemoryFile
from edge_ear.errors import UnknownPerson
from edge_ear.gallery import Values
from edge_ear.people import Person
from edge_ear.types import Enrolment, Sample, Side
from edge_ear.web.auth.accounts import Account
from edge_ear.web.auth.callers import Enroller
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Code, Name, Note, json_field
from edge_ear.web.problems import Refused
from edge_ear.web.routes.people import CustomFields, Groups
from edge_ear.web.routes.recognition import Captures, Pictures

router = APIRouter(prefix="/enroll", tags=["recognition"])


class Whom(BaseModel):
    name: Name | None = Field(None, description="Whom to add to, by name or number, or to create.")
    person_id: Code | None = Field(None, description="In place of `name`. It never creates.")
    number: Name | None = Field(None, description="With `name`, it tells namesakes apart.")
    create_only: bool = Field(False, description="Refuse with `exists` instead of adding.")
    department: Code | None = None
    groups: Groups | None = Field(None, description="For a new person only. Default: Everyone.")
    consent: Note | None = None
    override: bool = Field(False, description="Enrol despite `duplicate` or `mixed_people`.")


class Uploaded(Pictures, Whom):
    fields: str = Field("{}", max_length=10_000, description="Custom fields, as JSON.")
    side: Side | None = Field(None, description="Of a bare point cloud.")


class Captured(Captures, Whom):
    fields: CustomFields = Field({})


def _who(here: Backend, whom: Whom) -> Person | str:
    if whom.name and not whom.person_id:
        if not (whom.number or whom.create_only or here.gallery.people.find(whom.name)):
            here.gallery.people.check_is_no_number(whom.name)
        return whom.name
    if whom.name or not whom.person_id or whom.create_only:
        message = "give a name, or the person_id of someone to add to, but not both"
        raise Refused(400, "bad_input", message, field="name")
    if person := here.gallery.people.get(whom.person_id):
        return person
    raise UnknownPerson("nobody has that id: they may have been removed")


def _is_here(here: Backend, who: Person | str, number: str | None) -> bool:
    """Adding a photo must not set their groups back to what an old form says."""
    people = here.gallery.people
    if isinstance(who, Person) or not number:
        return isinstance(who, Person) or people.find(who) is not None
    return bool(people.numbered(number)) or any(not one.number for one in people.named(who))


def _enrol(
    here: Backend,
    caller: Account,
    whom: Whom,
    fields: dict[str, str | None],
    ears: Sequence[MemoryFile | Sample],
    side: Side | None = None,
) -> Enrolment:
    facts = {"department": whom.department, "fields": fields}
    values: dict[str, object] = {name: value for name, value in facts.items() if value}
    who = _who(here, whom)
    if grouped := whom.groups is not None and not _is_here(here, who, whom.number):
        values["groups"] = whom.groups
    return here.recognizer.enroll(
        who,
        ears,
        override=whom.override,
        operator=caller.name,
        consent=whom.consent,
        side=side,
        number=whom.number,
        values=cast(Values, values),
        new=whom.create_only or grouped,
    )


@router.post("")
def enroll(here: Here, caller: Enroller, sent: Annotated[Uploaded, File()]) -> Enrolment:
    """Adds samples, and says whether it `created` the person. Right: `enroll`."""
    fields = json_field("fields", sent.fields, CustomFields, '{"Ward": "7"}')
    return _enrol(here, caller, sent, fields, sent.ears(), sent.side)


@router.post("/captured")
def enroll_captured(here: Here, caller: Enroller, captured: Captured) -> Enrolment:
    """Enrols what your `capture` attempts took. A refusal keeps them. Right: `enroll`."""
    done = _enrol(here, caller, captured, captured.fields, captured.ears(here, caller))
    for attempt_id in captured.attempts:
        here.attempts.forget(attempt_id, caller)
    return done
