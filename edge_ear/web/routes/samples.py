"""A person's enrolled ears, one at a time."""

from typing import Any

import cv2
from fastapi import APIRouter, Response
from pydantic import BaseModel

from edge_ear.gallery import Change, PackedSample
from edge_ear.types import Sample, Side
from edge_ear.web.auth.callers import Enroller
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Id
from edge_ear.web.problems import Refused
from edge_ear.web.routes.people import Somebody

router = APIRouter(prefix="/people/{who:path}/samples", tags=["people"])
JPEG: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"image/jpeg": {}}}},
}


class ListedSample(BaseModel):
    id: str
    side: Side
    quality: float
    has_picture: bool
    has_scan: bool


class Samples(BaseModel):
    samples: list[ListedSample]


def picture_of(sample: Sample | None) -> Response:
    """The way round that it was seen: a right ear is stored mirrored."""
    if sample is None or sample.crop is None:
        raise Refused(404, "no_picture", "there is no picture of that sample")
    crop = cv2.flip(sample.crop, 1) if sample.side == "right" else sample.crop
    return Response(cv2.imencode(".jpg", crop)[1].tobytes(), media_type="image/jpeg")


def _stored(here: Backend, person_id: str, sample_id: str) -> PackedSample:
    for sample in here.gallery.samples.of(person_id).values():
        if sample and sample.digest == sample_id:
            return sample
    raise Refused(404, "unknown_sample", "they have no such sample: it may have been deleted")


@router.get("")
def list_samples(here: Here, person: Somebody) -> Samples:
    """Right: `enroll`."""
    return Samples(
        samples=[
            ListedSample(
                id=s.id, side=s.side, quality=s.quality, has_picture=s.picture, has_scan=s.scan
            )
            for s in here.gallery.samples.listed(person.id)
        ]
    )


@router.get("/{sample_id}/picture", **JPEG)
def show_sample(here: Here, person: Somebody, sample_id: Id) -> Response:
    """The crop that is stored. Right: `enroll`."""
    return picture_of(_stored(here, person.id, sample_id).unpacked())


@router.delete("/{sample_id}", status_code=204)
def delete_sample(here: Here, caller: Enroller, person: Somebody, sample_id: Id) -> None:
    """Erases it, here and at every terminal. Right: `enroll`."""
    unwanted = [_stored(here, person.id, sample_id).digest]
    here.gallery.changes.apply(Change(person.id, remove_samples=unwanted, operator=caller.name))
