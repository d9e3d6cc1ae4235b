"""Uploads go to the recognizer alone, which has no way to a door."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from pydantic import Field

from edge_ear.access import rules
from edge_ear.errors import BadInput
from edge_ear.gallery import Person
from edge_ear.types import Enrolment, Result, Side, Skipped
from edge_ear.web.auth.accounts import Account
from edge_ear.web.site import Body, Code, Enroller, Here, Name, Note, Site, Verifier
from edge_ear.web.uploads import uploaded

router = APIRouter(tags=["recognition"])
Files = Annotated[list[UploadFile], File(description="Up to 32 photos, or PLY or .abs scans.")]


class Captured(Body):
    name: Name
    attempts: list[Code] = Field(min_length=1, max_length=16, description="Ids of `capture`s.")
    consent: Note | None = None
    override: bool = Field(False, description="Enrol despite `duplicate` or `mixed_people`.")


def _concluded(
    site: Site, caller: Account, event: str, result: Result, claimed: Person | None = None
) -> Result:
    """A matching ear is still refused if its owner is suspended or outside their hours."""
    now = datetime.now() if site.terminal.health()["clock_trusted"] else None
    with site.gallery.transaction():
        person = site.gallery.find(result.person) if result.person else None
        if result.accepted and (
            reason := rules.refusal(person.rights, now) if person else "removed"
        ):
            result = replace(result, accepted=False, person=None, reason=reason)
        about = claimed or person
        site.gallery.log(
            event,
            about.id if about else None,
            accepted=result.accepted,
            reason=result.reason,
            score=round(result.score, 2),
            source="upload",
            operator=caller.name,
        )
    return result


@router.post("/verify")
def verify(site: Here, caller: Verifier, name: Annotated[Name, Form()], files: Files) -> Result:
    """Is this the person of that name? The files are one attempt. Right: `verify`."""
    claimed = site.gallery.require(name)
    with uploaded(files) as batch:
        result = site.ears.verify(name, batch.paths, log=False)
    return _concluded(site, caller, "verified", result, claimed)


@router.post("/identify")
def identify(site: Here, caller: Verifier, files: Files) -> Result:
    """Who is this, if anyone? The files are one attempt. Right: `verify`."""
    with uploaded(files) as batch:
        result = site.ears.identify(batch.paths, log=False)
    return _concluded(site, caller, "identified", result)


@router.post("/enroll")
def enroll(
    site: Here,
    caller: Enroller,
    name: Annotated[Name, Form()],
    files: Files,
    consent: Annotated[Note | None, Form()] = None,
    override: Annotated[bool, Form(description="Despite `duplicate` or `mixed_people`.")] = False,
    side: Annotated[Side | None, Form(description="Of a bare point cloud.")] = None,
) -> Enrolment:
    """Adds samples to that name, which may be new. Right: `enroll`."""
    with uploaded(files) as batch:
        done = site.ears.enroll(
            name, batch.paths, override=override, operator=caller.name, consent=consent, side=side
        )
    theirs = batch.in_senders_words
    skipped = (Skipped(theirs(one.input), one.reason, theirs(one.message)) for one in done.skipped)
    return replace(done, skipped=tuple(skipped))


@router.post("/enroll/captured")
def enroll_captured(site: Here, caller: Enroller, captured: Captured) -> Enrolment:
    """Enrols what your `capture` attempts took from the camera, once. Right: `enroll`."""
    attempts = [site.attempts.get(one, caller) for one in dict.fromkeys(captured.attempts)]
    if any(attempt.status()["state"] != "captured" for attempt in attempts):
        raise BadInput("every attempt must be a `capture` in the state `captured`")
    done = site.ears.enroll(
        captured.name,
        [sample for attempt in attempts for sample in attempt.samples],
        override=captured.override,
        operator=caller.name,
        consent=captured.consent,
    )
    for attempt in attempts:
        site.attempts.forget(attempt.id)
    return done
