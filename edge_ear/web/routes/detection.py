"""Finding ears in uploaded pictures. Nobody is compared, and nothing is stored or logged."""

from typing import Annotated

from fastapi import APIRouter, File, UploadFile
from pydantic import BaseModel, Field

from edge_ear.capture.images import image_size, read_grey
from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.types import Ear, Side
from edge_ear.vision.picture import judge_picture
from edge_ear.web.auth.callers import Anyone, needs
from edge_ear.web.backend import Here
from edge_ear.web.fed_capture import FedCapture
from edge_ear.web.inputs import Code, Fields
from edge_ear.web.routes.attempts import Status, status_of
from edge_ear.web.routes.preview import SeenEar, seen
from edge_ear.web.routes.recognition import Mirrored, Pictures
from edge_ear.web.uploads import ear_files

router = APIRouter(tags=["recognition"], dependencies=[needs("verify", "candidates", "enroll")])
LONGEST_LIVE_SIDE = 1920


class FoundEar(BaseModel):
    box: tuple[int, int, int, int] = Field(description="Left, top, width and height.")
    side: Side
    quality: float
    problem: str | None = Field(description="Why it cannot be used.")
    flaw: str | None = Field(description="Why it could be checked but not enrolled.")
    landmarks: list[tuple[float, float]]


class Searched(BaseModel):
    input: str
    ears: list[FoundEar] = Field(description="Best first.")


class Detections(BaseModel):
    pictures: list[Searched]


class LivePicture(Fields):
    file: UploadFile = Field(description=f"Up to {LONGEST_LIVE_SIDE} pixels a side.")
    mirrored: Mirrored = False
    attempt: Code | None = Field(None, description="A `fed` capture of yours, to give it to.")


class Guidance(BaseModel):
    width: int
    height: int
    hint: str | None = Field(description="What to change, such as `too_far`. Null if usable.")
    ear: SeenEar | None
    dark: bool
    washed_out: bool
    soft: bool
    attempt: Status | None = Field(description="How that capture stands now.")


def _found(ear: Ear) -> FoundEar:
    return FoundEar(**vars(ear) | {"landmarks": ear.landmarks.astype(float).round(1).tolist()})


@router.post("/detect")
def detect(here: Here, pictures: Annotated[Pictures, File()]) -> Detections:
    """In pixels of the upright, unmirrored picture. Right: `verify`, `candidates` or `enroll`."""
    return Detections(
        pictures=[
            Searched(input=file.name, ears=list(map(_found, here.recognizer.detect(file))))
            for file in pictures.ears()
        ]
    )


@router.post("/guide")
def guide(here: Here, caller: Anyone, live: Annotated[LivePicture, File()]) -> Guidance:
    """Advice on one frame of a phone's camera. Right: `verify`, `candidates` or `enroll`."""
    attempt = here.attempts.get(live.attempt, caller) if live.attempt else None
    if attempt and not isinstance(attempt, FedCapture):
        raise BadInput("only a capture that was started with `fed` takes uploaded pictures")
    (file,) = ear_files([live.file], live.mirrored)
    if max(image_size(file)) > LONGEST_LIVE_SIDE:
        raise BadInput(f"a live picture has at most {LONGEST_LIVE_SIDE} pixels a side")
    grey, sample, hint = read_grey(file), None, None
    try:
        sample = here.recognizer.extract(grey)
    except NoUsableEar as unusable:
        hint = unusable.reason
    if isinstance(attempt, FedCapture):
        attempt.feed(sample, hint)
    return Guidance(
        width=grey.shape[1],
        height=grey.shape[0],
        hint=hint,
        ear=seen(sample.ear) if sample and sample.ear else None,
        attempt=status_of(here, attempt, caller) if attempt else None,
        **vars(judge_picture(grey, hint)),
    )
