"""Samples from the camera for a command: through the daemon if it holds the camera."""

import base64
import io
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from edge_ear.capture.sources import open_source
from edge_ear.errors import HINTS, DeviceFault, NoUsableEar
from edge_ear.events import Reason
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.attempts.watcher import Watcher
from edge_ear.terminal.control import channel as control
from edge_ear.types import Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

GOOD = "good"
ARRAYS = ("crop", "landmarks", "cloud")


def _guidance(hint: str) -> str:
    return "good: stay there" if hint == GOOD else HINTS.get(hint) or Reason.in_words(hint).lower()


def camera_samples(
    recognizer: "Recognizer",
    folder: Path,
    order: CaptureOrder,
    seconds: float = 30,
    source: str | None = None,
    on_hint: Callable[[str], object] = lambda _text: None,
) -> list[Sample]:
    """At least one sample. `on_hint` gets the guidance when it changes."""
    last = ""

    def guide(hint: str) -> None:
        nonlocal last
        if hint != last:
            last = hint
            on_hint(_guidance(hint))

    if source is None:
        with suppress(control.NoDaemon):
            packed = control.ask(folder, "capture", guide, seconds=seconds, **asdict(order))
            return [_unpacked(sample) for sample in packed]
    return _own_samples(recognizer, source, order, seconds, guide)


def _own_samples(
    recognizer: "Recognizer",
    spec: str | None,
    order: CaptureOrder,
    seconds: float,
    guide: control.OnHint,
) -> list[Sample]:
    watcher = Watcher(recognizer, recognizer.settings.attempts.absence_seconds)
    capture = order.start(recognizer.likeness)
    with closing(open_source(spec, recognizer.settings.camera)) as source:
        deadline = time.monotonic() + seconds
        while not capture.complete and (not source.live or time.monotonic() < deadline):
            if frame := source.read():
                capture.add(watcher.look(frame))
                guide(capture.hint or GOOD)
            elif not source.live:
                break
    if not watcher.frames:
        raise DeviceFault("the camera sent no picture")
    if not capture.samples:
        raise NoUsableEar(capture.problem)
    return capture.samples


def captured(attempt: Attempt, on_hint: control.OnHint) -> list[dict[str, Any]]:
    """The daemon's side. Sending a hint fails once the command has gone, which frees the camera."""
    try:
        while not attempt.wait(0.1):
            on_hint(attempt.status()["hint"] or GOOD)
    finally:
        attempt.cancel()
    status = attempt.status()
    if status["state"] == "try_again":
        raise NoUsableEar(status["reason"])
    if status["state"] == Reason.CANCELLED:
        raise DeviceFault("somebody used the door meanwhile: try again")
    if status["state"] != "captured":
        raise DeviceFault("the daemon's camera is not working: run `edge-ear doctor`")
    return [_packed(sample) for sample in attempt.samples]


def _packed(sample: Sample) -> dict[str, Any]:
    arrays, file = {name: getattr(sample, name) for name in ARRAYS}, io.BytesIO()
    np.savez(file, **{name: array for name, array in arrays.items() if array is not None})
    text = base64.b64encode(file.getvalue()).decode()
    return {"side": sample.side, "quality": sample.quality, "flaw": sample.flaw, "arrays": text}


def _unpacked(packed: dict[str, Any]) -> Sample:
    with np.load(io.BytesIO(base64.b64decode(packed["arrays"]))) as arrays:
        return Sample(packed["side"], packed["quality"], flaw=packed["flaw"], **arrays)
