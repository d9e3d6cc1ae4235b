"""Uploads go to the recognizer alone, which has no way to a door."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, File, UploadFile
from pydantic import BaseModel, Field

from edge_ear.capture.files import MemoryFile
from edge_ear.errors import BadInput
from edge_ear.recognizer.recognizer import MAX_CANDIDATES
from edge_ear.types import Result, Sample, SiteCheck
from edge_ear.web.auth.accounts import Account
from edge_ear.web.auth.callers import Verifier, needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Body, Code, Fields, Name
from edge_ear.web.routes.people import find_person
from edge_ear.web.uploads import ear_files

router = APIRouter(tags=["recognition"])
Searcher = Annotated[Account, needs("candidates")]
Count = Annotated[int, Field(ge=1, le=MAX_CANDIDATES)]
Mirrored = Annotated[bool, Field(description="For photos that a front camera has mirrored.")]


class Pictures(Fields):
    files: list[UploadFile] = Field(description="Up to 32 photos, or PLY or .abs scans.")
    mirrored: Mirrored = False

    def ears(self) -> list[MemoryFile]:
        return ear_files(self.files, self.mirrored)


class Captures(Body):
    attempts: list[Code] = Field(min_length=1, max_length=16, description="Ids of `capture`s.")

    def ears(self, here: Backend, caller: Account) -> list[Sample]:
        attempts = [here.attempts.get(one, caller) for one in dict.fromkeys(self.attempts)]
        if any(attempt.status()["state"] != "captured" for attempt in attempts):
            raise BadInput("every attempt must be a `capture` in the state `captured`")
        return [sample for attempt in attempts for sample in attempt.samples]


class Claim(Pictures):
    name: Name = Field(description="An id, a number or a name.")


class PicturesToRank(Pictures):
    count: Count = 3


class CapturesToRank(Captures):
    count: Count = 3


class Candidate(BaseModel):
    """Someone whom the ear resembles, with the facts to ask them for. It is no match."""

    person: str
    person_id: str
    score: float
    label: str
    number: str | None
    department: str | None
    fields: dict[str, str]


class Candidates(BaseModel):
    candidates: list[Candidate] = Field(description="Best first. Empty if nobody is likely.")


def _with_rights(here: Backend, caller: Account, result: Result, claimed: str | None) -> Result:
    details = {"source": "upload", "operator": caller.name}
    return here.recognizer.apply_rights(result, here.now(), claimed, **details)


def _ranked(
    here: Backend, caller: Account, ears: Sequence[MemoryFile | Sample], count: int
) -> Candidates:
    listed = []
    for found in here.recognizer.candidates(ears, count, operator=caller.name):
        if person := here.gallery.people.get(found.person_id):
            facts = {name: getattr(person, name) for name in ("label", "department")}
            listed.append(Candidate(**vars(found), **facts, fields=dict(person.fields)))
    return Candidates(candidates=listed)


@router.post("/verify")
def verify(here: Here, caller: Verifier, claim: Annotated[Claim, File()]) -> Result:
    """Is this that person, and do their rights hold? The files are one attempt. Right: `verify`."""
    claimed = find_person(here, claim.name)
    result = here.recognizer.verify(claimed, claim.ears(), log=False)
    return _with_rights(here, caller, result, claimed.id)


@router.post("/identify")
def identify(here: Here, caller: Verifier, pictures: Annotated[Pictures, File()]) -> Result:
    """Who is this, if anyone? The files are one attempt. Right: `verify`."""
    return _with_rights(here, caller, here.recognizer.identify(pictures.ears(), log=False), None)


@router.post("/candidates")
def list_candidates(
    here: Here, caller: Searcher, asked: Annotated[PicturesToRank, File()]
) -> Candidates:
    """Whom the ear resembles, to be confirmed by other facts. Logged. Right: `candidates`."""
    return _ranked(here, caller, asked.ears(), asked.count)


@router.post("/candidates/captured")
def list_candidates_captured(here: Here, caller: Searcher, asked: CapturesToRank) -> Candidates:
    """The same, for what your `capture` attempts took. Right: `candidates`."""
    return _ranked(here, caller, asked.ears(here, caller), asked.count)


@router.get("/site-check", dependencies=[needs("admin")])
def check_site(here: Here) -> SiteCheck:
    """How often the enrolled people pass for each other. It takes seconds. Right: `admin`."""
    return here.recognizer.check_site()
