"""Checks a device, and gives a remedy for whatever is wrong. It never moves the relay."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from edge_ear.access import rules
from edge_ear.capture.sources import open_source
from edge_ear.errors import HINTS, DeviceFault, EdgeEarError, NoUsableEar, StorageFault
from edge_ear.gallery import Gallery
from edge_ear.hardware import system
from edge_ear.hardware.wiring import pins_in_use
from edge_ear.recognizer import Recognizer
from edge_ear.recognizer.inputs import Reader
from edge_ear.settings import Settings
from edge_ear.simulator import SimulatedPerson
from edge_ear.storage.opening import DATABASE, key_path
from edge_ear.terminal import picture
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.control import channel as control
from edge_ear.types import Frame

SETTLE_SECONDS = 1.5  # for exposure and autofocus
LOW_DISK, NO_DISK = 200e6, 10e6
KEY_FAULTS = ("wrong_key", "missing_key", "locked")


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str | None = None


def _failure(check: str, error: EdgeEarError | str, remedy: str) -> Finding:
    return Finding(check, "failed", str(error), remedy)


class Doctor:
    def __init__(
        self, settings: Settings, folder: Path, source: str | None, gallery: Callable[[], Gallery]
    ) -> None:
        self._settings, self._folder, self._source = settings, folder, source
        self._open_gallery = gallery
        self._health: dict[str, Any] | None = None

    def findings(self) -> Iterator[Finding]:
        checks = (self._daemon, self._models, self._camera, self._pins, self._access)
        for check in (*checks, self._readers, self._clock, self._disk, self._gallery):
            try:
                yield from check()
            except (EdgeEarError, OSError) as error:
                # Our own messages end with their remedy.
                detail, _, remedy = str(error).rpartition(": ")
                yield _failure(check.__name__[1:], detail or remedy, remedy)

    def _daemon(self) -> Iterator[Finding]:
        with suppress(control.NoDaemon):
            self._health = control.ask(self._folder, "status")
        if self._health is None:
            yield Finding("daemon", "ok", "not running")
            return
        yield Finding("daemon", "ok", f"running, in mode {self._health['mode']}")
        for part, fault in self._health["faults"].items():
            yield _failure("daemon", f"{part}: {fault['reason']}", fault["message"])
        for alarm in self._health["door"]["alarms"]:
            yield _failure("daemon", f"alarm: {alarm}", "check the door, the case and the switches")

    def _models(self) -> Iterator[Finding]:
        person = SimulatedPerson(1)
        try:
            with (
                TemporaryDirectory() as scratch,
                Recognizer.open(scratch, settings=Settings(self._settings.recognition)) as ears,
            ):
                ears.enroll("drawn", [person.photo(0)])
                same = ears.verify("drawn", person.photo(1)).score
                other = ears.verify("drawn", SimulatedPerson(2).photo(1)).score
        except Exception as error:  # a damaged model fails inside whichever library reads it
            yield _failure("models", str(error).partition("\n")[0], "reinstall edge-ear")
            return
        if same > other or self._settings.recognition.matcher == "surface":
            yield Finding("models", "ok", "they find and compare drawn ears")
        else:
            yield _failure("models", "they confuse two drawn ears", "reinstall edge-ear")

    def _camera(self) -> Iterator[Finding]:
        if self._health and self._source is None:
            seen = control.ask(self._folder, "picture")
        else:
            frame, hint = self._settled_frame(), None
            try:
                Reader().extract(frame)
            except NoUsableEar as problem:
                hint = problem.reason
            seen = picture.measure_picture(frame, hint)
        if seen is None:
            raise DeviceFault("the daemon has no picture: check the camera's cable and power")
        width, height = seen["size"]
        yield Finding("camera", "ok", f"{width}x{height}" + (" with depth" * seen["depth"]))
        if self._settings.depth.mode == "required" and not seen["depth"]:
            yield _failure("camera", "depth is required, but it has none", "use a range sensor")
        yield _light(seen)
        yield _focus(seen)

    def _settled_frame(self) -> Frame:
        with closing(open_source(self._source, self._settings.camera)) as source:
            first = frame = source.read()
            while source.live and not (
                first and frame and frame.time > first.time + SETTLE_SECONDS
            ):
                frame = source.read()
                first = first or frame
        if frame is None:
            raise DeviceFault("the recording is empty: give another --source")
        return frame

    def _pins(self) -> Iterator[Finding]:
        used, door = pins_in_use(self._settings), self._settings.door
        if not used:
            yield Finding("pins", "ok", "none are set, so none are driven")
        elif door.pin_driver == "mock":
            yield Finding("pins", "warning", "the pins are mocks", 'set door.pin_driver = "lgpio"')
        else:
            from edge_ear.hardware.pin_drivers import unusable_pins

            busy = [] if self._health else unusable_pins(used, door.gpio_chip)
            for number in busy:
                remedy = f"stop the program or overlay that holds it, or change {used[number]}"
                yield _failure(
                    "pins", f"GPIO{number} is in use, or the chip has no such line", remedy
                )
            if not busy:
                yield Finding("pins", "ok", ", ".join(f"GPIO{number}" for number in used))

    def _access(self) -> Iterator[Finding]:
        settings = self._settings
        rules.check_photos_cannot_open(settings)
        mode, readers = rules.mode_of(settings), settings.readers
        cards = readers.pins or readers.usb_card or readers.serial_card
        keys = readers.pins or readers.usb_keypad or readers.serial_keypad
        if mode != "ear" and not (cards if mode == "card_and_ear" else keys):
            remedy = "set one in [readers], unless the on-screen keypad is used"
            yield Finding("access", "warning", f"{mode}, with no reader for it", remedy)
        elif mode == "ear" and rules.guards_a_door(settings) and settings.depth.mode != "required":
            yield Finding("access", "warning", "a photo opens this door", "add a card or PIN")
        else:
            yield Finding("access", "ok", mode)

    def _readers(self) -> Iterator[Finding]:
        readers = self._settings.readers
        ports = (readers.usb_card, readers.usb_keypad, readers.serial_card, readers.serial_keypad)
        for port in filter(None, (*ports, readers.osdp.port)):
            if os.access(port, os.R_OK):
                yield Finding("readers", "ok", str(port))
            else:
                remedy = "plug it in, and join the groups input and dialout"
                yield _failure("readers", f"{port} cannot be read", remedy)
        if readers.osdp.port and readers.osdp.key_file:
            from edge_ear.hardware.panel import read_key

            read_key(readers.osdp.key_file)

    def _clock(self) -> Iterator[Finding]:
        now, own = time.strftime("%Y-%m-%d %H:%M %Z"), Clock(self._settings.access)
        if self._health["clock_trusted"] if self._health else own.wall():
            witness = system.clock_witness() or "settings or an earlier check"
            yield Finding("clock", "ok", f"{now}, by {witness}")
        else:
            detail = f"{now} is not trusted, so timed rights deny and nothing is purged"
            remedy = "turn on network time or fit a battery clock; after a jump, restart edge-ear"
            yield Finding("clock", "warning", detail, remedy)

    def _disk(self) -> Iterator[Finding]:
        folder = self._folder.absolute()
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        free = shutil.disk_usage(nearest).free
        detail = f"{free / 1e6:,.0f} MB free"
        if not os.access(nearest, os.W_OK):
            yield _failure("disk", f"{nearest} cannot be written", "check its owner and its mount")
        elif free < LOW_DISK:
            remedy = "free some space, or set storage.keep_events_days"
            yield Finding("disk", "failed" if free < NO_DISK else "warning", detail, remedy)
        else:
            yield Finding("disk", "ok", detail)

    def _gallery(self) -> Iterator[Finding]:
        key = key_path(self._folder, self._settings.storage)
        if not (key.exists() or (self._folder / DATABASE).exists()):
            yield Finding("key", "ok", "none yet: it is made with the gallery")
            yield Finding("gallery", "warning", f"none in {self._folder}", "run `edge-ear enroll`")
            return
        try:
            gallery = self._open_gallery()
        except StorageFault as fault:
            if fault.reason not in KEY_FAULTS:
                raise
            yield _failure("key", fault, "give its passphrase, put the key back, or restore")
            return
        if key.stat().st_mode & 0o077:
            yield _failure("key", f"others can read {key}", f"chmod 600 {key}")
        else:
            yield Finding("key", "ok", "under a passphrase" if gallery.protected else str(key))
        problems = gallery.check()
        for problem in problems:
            yield _failure("gallery", problem, "run `edge-ear restore` with a backup")
        if not problems:
            yield Finding("gallery", "ok", f"{gallery.count()} enrolled; it and its log are intact")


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
    return Finding("focus", "warning", "cannot be judged", HINTS.get(ear))
