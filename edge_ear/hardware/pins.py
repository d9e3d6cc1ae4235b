"""The door's relay, lamps and switches, by what they mean rather than by their level."""

import contextlib
import fcntl
import os
import time
from pathlib import Path
from typing import Any

from gpiozero import Factory, InputDevice, OutputDevice

from edge_ear.errors import DeviceFault
from edge_ear.hardware.pin_drivers import open_driver
from edge_ear.settings.door import DoorSettings

DYING_SECONDS = 0.5  # for a process that was killed to let go of the pins
HANDOVER_SECONDS = 5.0  # for the stand-by service to do so


def claim(kind: type, number: int | None, factory: Factory, **options: object) -> Any:
    if number is None:
        return None
    try:
        return kind(number, pin_factory=factory, **options)
    except Exception as error:  # lgpio's errors share no narrower base
        raise DeviceFault(
            f"GPIO{number} cannot be used ({error}): stop the program or overlay that holds it, "
            "or choose another pin"
        ) from error


class DoorPins:
    """Claiming them locks the relay and stops the buzzer."""

    def __init__(self, settings: DoorSettings, factory: Factory) -> None:
        self.factory = factory
        # On means unlocked, whatever the wiring, so the relay is claimed at its locked level.
        relay = claim(OutputDevice, settings.relay_pin, factory, active_high=settings.high_unlocks)
        lamps = (settings.green_pin, settings.red_pin, settings.buzzer_pin)
        self._outputs = [relay, *(claim(OutputDevice, number, factory) for number in lamps)]
        self._written = [False] * len(self._outputs)
        switches = (
            (settings.exit_pin, settings.exit_normally_closed),
            (settings.contact_pin, settings.contact_normally_closed),
            (settings.tamper_pin, settings.tamper_normally_closed),
        )
        self._switches = [
            (claim(InputDevice, number, factory, pull_up=True), normally_closed)
            for number, normally_closed in switches
        ]

    def read(self) -> list[bool]:
        """Exit pressed, door open, case open."""
        return [
            switch is not None and switch.is_active != normally_closed
            for switch, normally_closed in self._switches
        ]

    def write(self, unlocked: bool, green: bool, red: bool, buzzer: bool) -> None:
        wanted = [unlocked, green, red, buzzer]
        for output, on, before in zip(self._outputs, wanted, self._written, strict=True):
            if output is not None and on != before:
                output.value = on
        self._written = wanted


def take_pins(settings: DoorSettings, driver: str, folder: Path) -> DoorPins:
    """Claims the pins, and waits a little for whoever had them last."""
    shared = "EDGE_EAR_PINS_LOCK" in os.environ
    give_up = time.monotonic() + (HANDOVER_SECONDS if shared else DYING_SECONDS)
    while True:
        factory = open_driver(driver, folder, settings.gpio_chip)
        try:
            return DoorPins(settings, factory)
        except DeviceFault:
            factory.close()
            if time.monotonic() > give_up:
                raise
            time.sleep(0.02)


def ask_for_pins() -> None:
    """The stand-by service lets go of the pins for as long as this process lives."""
    give_up = time.monotonic() + DYING_SECONDS
    with contextlib.suppress(KeyError, OSError):
        held = os.open(os.environ["EDGE_EAR_PINS_LOCK"], os.O_RDONLY)
        while time.monotonic() < give_up:  # locking the door never waits for long
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(0.003)
