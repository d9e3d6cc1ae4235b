from base64 import b64encode
from functools import lru_cache
from typing import Annotated, Any

import cv2
from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from edge_ear.terminal.attempts.watcher import Preview
from edge_ear.terminal.picture import measure_picture
from edge_ear.types import Ear, Frame, Side
from edge_ear.vision.geometry import OUTLINE
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.problems import Refused
from edge_ear.web.routes.samples import JPEG

router = APIRouter(
    tags=["preview"], dependencies=[needs("kiosk", "verify", "candidates", "enroll")]
)
LONGEST_SIDE = 640


class SeenEar(BaseModel):
    box: tuple[int, int, int, int]
    side: Side
    quality: float
    flaw: str | None = Field(description="Why it could be checked but not enrolled, as a hint.")
    outline: list[tuple[float, float]]


class View(BaseModel):
    number: int
    width: int = Field(description="Of the camera's picture, in whose pixels the ear is given.")
    height: int
    hint: str | None
    ear: SeenEar | None
    jpeg: str = Field(description="Base64, at most 640 pixels a side.")


class Aim(BaseModel):
    size: list[int] = Field(description="Width and height.")
    brightness: int
    clipped: float
    sharpness: float | None
    dark: bool
    washed_out: bool
    soft: bool
    depth: bool
    ear: str | None = Field(description="What is wrong with the ear in view; null if nothing.")


def seen(ear: Ear) -> SeenEar:
    outline = ear.landmarks[OUTLINE].astype(float).round(1).tolist()
    return SeenEar(box=ear.box, side=ear.side, quality=ear.quality, flaw=ear.flaw, outline=outline)


def newest(here: Backend) -> Preview:
    preview = here.terminal.preview()
    if preview is None:
        raise Refused(503, "no_camera", "the camera is sending no pictures")
    return preview


@lru_cache(maxsize=1)  # once a frame, however many are watching
def _jpeg(frame: Frame) -> bytes:
    image, scale = frame.image, LONGEST_SIDE / max(frame.image.shape[:2])
    if scale < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()


@router.get("/preview")
async def view(
    here: Here,
    after: Annotated[int | None, Query(description="Wait up to 1 s for another number.")] = None,
) -> View:
    """The newest picture, with the ear in it. Right: any that uses the camera."""
    await here.until(lambda: newest(here).number != after, 1)
    preview = newest(here)
    ear, (height, width) = preview.ear, preview.frame.image.shape[:2]
    return View(
        number=preview.number,
        width=width,
        height=height,
        hint=preview.hint,
        ear=seen(ear) if ear else None,
        jpeg=b64encode(await run_in_threadpool(_jpeg, preview.frame)).decode(),
    )


@router.get("/preview.jpg", **JPEG)
def picture(here: Here) -> Response:
    """The newest picture alone. Right: any that uses the camera."""
    return Response(_jpeg(newest(here).frame), media_type="image/jpeg")


@router.get("/preview/aim", response_model=Aim)
def aim(here: Here) -> Any:
    """Light and focus, for aiming the camera. Right: any that uses the camera."""
    preview = newest(here)
    return measure_picture(preview.frame, preview.hint)
