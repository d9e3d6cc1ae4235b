"""Samples from the camera for a command: through the daemon if it holds the camera."""

import base64
import io
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from edge_ear.capture.sources import open_source
from edge_ear.errors import HINTS, DeviceFault, NoUsableEar
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.enrolment_screen import Flaws
from edge_ear.terminal.attempts.frames import PATIENT, Looks
from edge_ear.terminal.attempts.watcher import Watcher
from edge_ear.terminal.control import channel as control
from edge_ear.types import Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

HOLD_STILL = "good: stay there, and turn your head a very little"
ARRAYS = ("crop", "landmarks", "cloud")


def camera_samples(
    ears: "Recognizer",
    folder: Path,
    count: int = 5,
    seconds: float = 30,
    source: str | None = None,
    on_hint: Callable[[str], object] = lambda _text: None,
    to_enrol: bool = False,
) -> list[Sample]:
    """Up to `count` samples, and at least one. `on_hint` gets the guidance when it changes."""
    last = ""

    def guide(hint: str) -> None:
        nonlocal last
        if (text := HINTS.get(hint, HOLD_STILL)) != last:
            last = text
            on_hint(text)

    if source is None:
        with suppress(control.NoDaemon):
            packed = control.ask(
                folder, "capture", guide, samples=count, seconds=seconds, to_enrol=to_enrol
            )
            return [_unpacked(sample) for sample in packed]
    return _own_samples(ears, source, count, seconds, guide, to_enrol)


def _own_samples(
    ears: "Recognizer",
    spec: str | None,
    count: int,
    seconds: float,
    guide: control.OnHint,
    to_enrol: bool,
) -> list[Sample]:
    watcher = Watcher(ears, ears.settings.attempts.absence_seconds)
    looks, problem = Looks(count, 1, PATIENT), "no_ear"
    flaws = Flaws(looks)
    with closing(open_source(spec, ears.settings.camera)) as source:
        deadline = time.monotonic() + seconds
        while not looks.full and (not source.live or time.monotonic() < deadline):
            if frame := source.read():
                sight = watcher.look(frame)
                sight = flaws.screen(sight) if to_enrol else sight
                looks.add(sight)
                guide(sight.hint or "good")
                problem = problem if sight.hint in (None, "no_ear") else sight.hint
            elif not source.live:
                break
    if not looks.samples:
        raise NoUsableEar(problem) if watcher.frames else DeviceFault("the camera sent no picture")
    return looks.samples


def captured(attempt: Attempt, on_hint: control.OnHint) -> list[dict[str, Any]]:
    """The daemon's side. Sending a hint fails once the command has gone, which frees the camera."""
    try:
        while not attempt.wait(0.1):
            on_hint(attempt.status()["hint"] or "good")
    finally:
        attempt.cancel()
    status = attempt.status()
    if status["state"] == "try_again":
        raise NoUsableEar(status["reason"])
    if status["state"] == "cancelled":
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
