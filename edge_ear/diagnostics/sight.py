"""Checks on the models, the camera, its light and its focus."""

import time
from collections.abc import Iterator
from contextlib import closing
from tempfile import TemporaryDirectory
from typing import Any

from edge_ear.capture.cameras import OPENING_SECONDS
from edge_ear.capture.sources import open_source
from edge_ear.diagnostics.finding import Finding
from edge_ear.errors import HINTS, DeviceFault, NoUsableEar
from edge_ear.recognizer import Recognizer
from edge_ear.recognizer.inputs import Reader
from edge_ear.settings import Settings
from edge_ear.simulator import SimulatedPerson
from edge_ear.terminal.picture import measure_picture
from edge_ear.types import Frame

SETTLE_SECONDS = 1.5  # for exposure and autofocus
SMALLEST_SIDE = 120  # an ear needs 40 pixels, and some head around it


def check_models(settings: Settings) -> Iterator[Finding]:
    person = SimulatedPerson(1)
    with (
        TemporaryDirectory() as scratch,
        Recognizer.open(scratch, settings=Settings(settings.recognition)) as recognizer,
    ):
        recognizer.enroll("drawn", [person.photo(0)])
        same = recognizer.verify("drawn", person.photo(1)).score
        other = recognizer.verify("drawn", SimulatedPerson(2).photo(1)).score
    if same > other or settings.recognition.matcher == "surface":
        yield Finding("models", "ok", "they find and compare drawn ears")
    else:
        yield Finding("models", "failed", "they confuse two drawn ears", "reinstall edge-ear")


def look(settings: Settings, source: str | None) -> dict[str, Any]:
    """Opens the camera, and measures one picture as the daemon would."""
    frame, hint = _settled_frame(settings, source), None
    _require_a_picture(frame.image.shape)
    try:
        Reader.of(settings.recognition).extract(frame)
    except NoUsableEar as problem:
        hint = problem.reason
    return measure_picture(frame, hint)


def check_picture(seen: dict[str, Any], settings: Settings) -> Iterator[Finding]:
    width, height = seen["size"]
    _require_a_picture((height, width))
    yield Finding("camera", "ok", f"{width}x{height}" + (" with depth" * seen["depth"]))
    if settings.depth.mode == "required" and not seen["depth"]:
        yield Finding(
            "camera", "failed", "depth is required, but it has none", "use a range sensor"
        )
    yield _light(seen)
    yield _focus(seen)


def _require_a_picture(shape: tuple[int, ...]) -> None:
    if len(shape) < 2 or min(shape[:2]) < SMALLEST_SIDE or shape[2:] not in ((), (1,), (3,), (4,)):
        raise DeviceFault(
            f"its frames have the shape {shape}, in which no ear can be found: "
            "try another camera.width and camera.height"
        )


def _settled_frame(settings: Settings, spec: str | None) -> Frame:
    with closing(open_source(spec, settings.camera)) as source:
        frame, end = source.read(), time.monotonic() + OPENING_SECONDS + 10
        if frame is None and not source.live:
            raise DeviceFault("the recording is empty: give another --source")
        while frame is None:
            if time.monotonic() > end:
                raise DeviceFault("it sends no new picture: move in front of it, and try again")
            frame = source.read()
        end = time.monotonic() + SETTLE_SECONDS
        while source.live and time.monotonic() < end:
            frame = source.read() or frame
    return frame


def _light(seen: dict[str, Any]) -> Finding:
    if seen["dark"]:
        return Finding("light", "warning", "too dark", "add soft light from the camera's side")
    if seen["washed_out"]:
        return Finding("light", "warning", "washed out", "face the camera away from the light")
    return Finding("light", "ok", f"level {seen['brightness']} of 255")


def _focus(seen: dict[str, Any]) -> Finding:
    ear, sharpness = seen["ear"], seen["sharpness"]
    if seen["soft"]:
        return Finding("focus", "warning", "blurred", "clean the lens; set camera.focus_metres")
    if ear is None:
        return Finding("focus", "ok", "the ear in view is usable")
    if ear == "no_ear" and sharpness is not None:
        return Finding("focus", "ok", "the scene is sharp; run this with an ear in view to be sure")
    return Finding(
        "focus", "warning", "cannot be judged", HINTS.get(ear, "show one ear to the camera")
    )
