"""Checks a device, and gives a remedy for whatever is wrong. It never moves the relay.

Each check loads its own libraries, so that one that is broken is a finding like any other.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from edge_ear.access import rules
from edge_ear.diagnostics.finding import Finding
from edge_ear.errors import DeviceFault, StorageFault
from edge_ear.hardware import system
from edge_ear.hardware.panel import read_key
from edge_ear.hardware.wiring import pins_in_use
from edge_ear.settings import Settings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.control import channel as control
from edge_ear.terminal.events import reason_and_remedy

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

LOW_DISK, NO_DISK = 200e6, 10e6
KEY_FAULTS = ("wrong_key", "missing_key", "locked")


def _failure(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, "failed", detail, remedy)


class Doctor:
    """`open_gallery` is called only if there is one, so that a check never creates it."""

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        source: str | None,
        open_gallery: Callable[[], "Gallery"],
    ) -> None:
        self._settings, self._folder, self._source = settings, folder, source
        self._open_gallery = open_gallery
        self._health: dict[str, Any] | None = None
        self._intact: Gallery | None = None

    def findings(self) -> Iterator[Finding]:
        checks = (self._daemon, self._models, self._camera, self._pins, self._access)
        for check in (*checks, self._readers, self._clock, self._disk, self._gallery, self._site):
            try:
                yield from check()
            except Exception as error:
                # Our own messages end with their remedy.
                detail, _, remedy = reason_and_remedy(error)[1].rpartition(": ")
                yield _failure(check.__name__[1:], detail or remedy, remedy)

    def _daemon(self) -> Iterator[Finding]:
        with suppress(control.NoDaemon):
            self._health = control.ask(self._folder, "status")
        if (health := self._health) is None:
            yield Finding("daemon", "ok", "not running")
            return
        if health.get("started"):
            yield Finding("daemon", "ok", f"running, in mode {health['mode']}")
        else:
            yield Finding("daemon", "warning", "it admits nobody yet", "mend its faults, or wait")
        for part, fault in health["faults"].items():
            yield _failure("daemon", f"{part}: {fault['reason']}", fault["message"])
        for alarm in health["door"]["alarms"]:
            yield _failure("daemon", f"alarm: {alarm}", "check the door, the case and the switches")
        if health["door"]["lockdown"]:
            at_the_station = health["door"].get("site_lockdown")
            remedy = "release it at the station" if at_the_station else "`edge-ear door release`"
            yield Finding("daemon", "warning", "the door is in lockdown", remedy)

    def _models(self) -> Iterator[Finding]:
        from edge_ear.diagnostics.sight import check_models

        yield from check_models(self._settings)

    def _camera(self) -> Iterator[Finding]:
        from edge_ear.diagnostics.sight import check_picture, look

        if self._health and self._health.get("started") and self._source is None:
            seen = control.ask(self._folder, "picture")
        else:
            seen = look(self._settings, self._source)
        if seen is None:
            raise DeviceFault("the daemon has no picture: check the camera's cable and power")
        yield from check_picture(seen, self._settings)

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
        for port in filter(None, (*readers.ports.values(), readers.osdp.port)):
            if os.access(port, os.R_OK):
                yield Finding("readers", "ok", str(port))
            else:
                remedy = "plug it in, and join the groups input and dialout"
                yield _failure("readers", f"{port} cannot be read", remedy)
        if (readers.usb_card or readers.usb_keypad) and not find_spec("evdev"):
            yield _failure("readers", "USB readers need evdev", "sudo apt install python3-evdev")
        if readers.osdp.port and readers.osdp.key_file:
            read_key(readers.osdp.key_file)

    def _clock(self) -> Iterator[Finding]:
        now, own = time.strftime("%Y-%m-%d %H:%M %Z"), Clock(self._settings.access)
        if self._health["clock_trusted"] if self._health else own.wall():
            witness = system.clock_witness() or "settings or an earlier check"
            yield Finding("clock", "ok", f"{now}, by {witness}")
        else:
            detail = f"{now} is not trusted, so people with dates or hours are denied"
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
        from edge_ear.storage.opening import DATABASE, key_path

        key = key_path(self._folder, self._settings.storage)
        if not (key.exists() or (self._folder / DATABASE).exists()):
            yield Finding("key", "ok", "none yet: it is made with the gallery")
            yield Finding("gallery", "warning", f"none in {self._folder}", "run `edge-ear enroll`")
            return
        from edge_ear.diagnostics.stored import check_gallery, check_key

        try:
            gallery = self._open_gallery()
        except StorageFault as fault:
            if fault.reason not in KEY_FAULTS:
                raise
            yield _failure("key", str(fault), "give its passphrase, put the key back, or restore")
            return
        yield from check_key(gallery, self._settings, rules.guards_a_door(self._settings))
        for finding in check_gallery(gallery):
            self._intact = gallery if finding.status == "ok" else None
            yield finding

    def _site(self) -> Iterator[Finding]:
        if self._intact:
            from edge_ear.diagnostics.stored import check_site

            yield from check_site(self._intact, self._settings)
